"""Changes an Android phone's state, and notes how to put it back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from device_agent.android.apps import NO_RESET, AppLauncher, failure, full_permission
from device_agent.android.automator import Automator
from device_agent.driver import Refused
from device_agent.phone.state import FOLDER, Undo
from trodden_core.datamodel.device_state import Argument, permission_in

_PROVIDERS = ("gps", "network", "fused")
_MOCKING = ("appops", "set", "com.android.shell", "android:mock_location")
_GROUPS = {
    "location": ("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"),
    "microphone": ("RECORD_AUDIO",),
    "notifications": ("POST_NOTIFICATIONS",),
    "contacts": ("READ_CONTACTS", "WRITE_CONTACTS"),
    "calendar": ("READ_CALENDAR", "WRITE_CALENDAR"),
    "bluetooth": ("BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"),
}


class AndroidState:
    def __init__(self, automator: Automator, launcher: AppLauncher, package: str) -> None:
        self._automator, self._launcher, self._package = automator, launcher, package
        self.undo = Undo()
        self._locale = ""

    def stop_app(self, *, clear_data: bool) -> None:
        self._run("am", "force-stop", self._package)
        if clear_data:
            if not (said := self._run("pm", "clear", self._package)).endswith("Success"):
                raise Refused(f"the app's data could not be cleared: {said}")
            if self._locale:  # It is cleared with the data.
                self.set_locale(self._locale)

    def start_app(self, arguments: Sequence[Argument]) -> None:
        self._launcher.start(arguments)

    def set_permissions(self, answer: str, names: Sequence[str]) -> None:
        """Of a group such as `location`, an app need not have asked for every member."""
        for name in map(permission_in, names):
            refusals = []
            for each in (members := _GROUPS.get(name, (name,))):
                try:
                    self._answer(answer, full_permission(each))
                except Refused as refusal:
                    refusals.append(refusal)
            if len(refusals) == len(members):
                raise refusals[0]
        for name in () if names else self._launcher.runtime_permissions():
            with suppress(Refused):  # The system or a policy has fixed it.
                self._answer(answer, name)

    def _answer(self, answer: str, permission: str) -> None:
        self._run("pm", "grant" if answer == "allow" else "revoke", self._package, permission)
        if answer == "reset" and not self._launcher.forget_answer(permission):
            raise Refused(NO_RESET)

    def set_locale(self, locale: str) -> None:
        command = ("cmd", "locale", "set-app-locales", self._package, "--locales")
        self._run(*command, locale, needs="Android 13")
        self._locale = locale
        self.undo.note("language", lambda: self._run(*command, ""))

    def set_location(self, latitude: float, longitude: float) -> None:
        providers = ("cmd", "location", "providers")
        if "location" not in self.undo:
            self._run(*_MOCKING, "allow")
            self.undo.note("location", self._stop_mocking)
            for name in _PROVIDERS:
                self._run(*providers, "add-test-provider", name, needs="Android 12")
                self._run(*providers, "set-test-provider-enabled", name, "true")
        for name in _PROVIDERS:
            place = f"{latitude:f},{longitude:f}"
            self._run(*providers, "set-test-provider-location", name, "--location", place)

    def _stop_mocking(self) -> None:
        for name in _PROVIDERS:
            self._automator.shell("cmd", "location", "providers", "remove-test-provider", name)
        self._run(*_MOCKING, "default")

    def set_time_zone(self, zone: str) -> None:
        before = self._run("getprop", "persist.sys.timezone")
        self.undo.note("time zone", lambda: self._run("cmd", "alarm", "set-timezone", before))
        self._run("cmd", "alarm", "set-timezone", zone, needs="Android 9")
        if (now := self._run("getprop", "persist.sys.timezone")) != zone:
            raise Refused(f"the phone's time zone is {now}, so it does not know {zone}")

    def set_dark(self, dark: bool) -> None:
        before = self._run("cmd", "uimode", "night", needs="Android 10").rpartition(" ")[2]
        self.undo.note("appearance", lambda: self._run("cmd", "uimode", "night", before))
        wanted = "yes" if dark else "no"
        if not (said := self._run("cmd", "uimode", "night", wanted)).endswith(wanted):
            raise Refused(f"the phone kept its appearance: {said}")

    def set_clipboard(self, text: str) -> None:
        self._empty_clipboard_later()
        self._automator.read(("setClipboard", (None, text)))

    def read_clipboard(self) -> str:
        self._empty_clipboard_later()
        return str(self._automator.read(("getClipboard", ()))[0] or "")

    def _empty_clipboard_later(self) -> None:
        self.undo.note("clipboard", lambda: self._automator.read(("setClipboard", (None, ""))))

    def add_file(self, file: Path, name: str) -> None:
        path = f"/storage/emulated/0/Download/{FOLDER}/{name}"

        def remove() -> None:
            self._run("rm", "-f", path)
            self._scan(path)

        self.undo.note(f"folder {FOLDER}, with {name},", remove)
        self._automator.device.put(file, path)
        self._scan(path)

    def _scan(self, path: str) -> None:
        """The first is for Android 10 and later, and the second for the others."""
        shell, action = self._automator.shell, "android.intent.action.MEDIA_SCANNER_SCAN_FILE"
        shell("content", "call", "--uri", "content://media", "--method", "scan_file", "--arg", path)
        shell("am", "broadcast", "-a", action, "-d", f"file://{quote(path)}")

    def _run(self, *command: str, needs: str = "") -> str:
        status, text = self._automator.shell(*command)
        unknown = re.match("(?i)unknown command|no shell command|.*can't find service", text)
        if problem := failure(text, status or bool(unknown)):
            raise Refused(problem + (f"; it needs {needs} or later" if needs else ""))
        return text
