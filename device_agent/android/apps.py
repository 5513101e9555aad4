"""Installs, cleans and starts an Android app. uiautomator2's own calls ignore every failure."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from device_agent.android.automator import Automator
from device_agent.driver import Launch, ReplyLost, Unreachable
from trodden_core.datamodel.device_state import Argument
from trodden_core.text import shorten

_PACKAGE = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", re.ASCII)
_RUNTIME_PERMISSIONS = re.compile(r"runtime permissions:((?:\s+[\w.]+: granted=.*)*)")
_PERMISSION = re.compile(r"([\w.]+): granted=(true|false)(.*)")
_FAILURE = re.compile(r"^(Error|Exception|Failure|Security exception)|Exception:", re.MULTILINE)
_EXTRAS = {"": "--es", "bool": "--ez", "int": "--ei", "float": "--ef"}
_APK = "/data/local/tmp/trodden.apk"
_INSTALL_SECONDS = 180
_LAUNCHER = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
_ASKS_FIRST = (
    'Xiaomi, OPPO and vivo ask on the screen first: in the developer options, turn "Install via '
    'USB" on and "Verify apps over USB" off.'
)
_INSTALL_REMEDIES = {
    "INSTALL_FAILED_USER_RESTRICTED": _ASKS_FIRST,
    "INSTALL_FAILED_ABORTED": _ASKS_FIRST,
    "INSTALL_FAILED_UPDATE_INCOMPATIBLE": "The installed build has another key: uninstall it.",
    "INSTALL_FAILED_VERSION_DOWNGRADE": "The installed build is newer: uninstall it.",
}
NO_RESET = "this Android forgets an answer to a permission prompt only with the app's data"


def failure(text: str, status: int) -> str:
    """What `am` or `pm` complained of. Older versions exit with 0 all the same."""
    found = _FAILURE.search(text)
    if found is None and status == 0:
        return ""
    start = text.rfind("\n", 0, found.start() + 1) + 1 if found else 0
    return shorten(text[start:], 240) or f"exit status {status}"


def full_permission(name: str) -> str:
    return name if "." in name else f"android.permission.{name.upper()}"


def _extras(arguments: Sequence[Argument]) -> Iterator[str]:
    for name, kind, value in arguments:
        is_long = kind == "int" and abs(int(value)) >= 2**31
        yield from ("--el" if is_long else _EXTRAS[kind], name, value)


class AppLauncher:
    def __init__(self, automator: Automator, launch: Launch) -> None:
        self._automator, self._launch, self._app = automator, launch, launch.app
        self.missing_capabilities: list[str] = []
        if not _PACKAGE.fullmatch(self._app.id):
            raise ValueError(f"{self._app.id!r} is not an Android package, such as com.example.app")

    def clean(self) -> None:
        app = self._app
        kept = self._permissions(granted_only=True) if app.keep_permissions else []
        if app.install:
            if app.install not in self._launch.files:
                raise ValueError(f"the file to install, {app.install}, was not sent")
            self._install(self._launch.files[app.install])
        if not self._automator.shell("pm", "path", app.id).text.startswith("package:"):
            raise Unreachable(f"{app.id} is not installed. Install it, or give its APK to install.")
        if not app.keep_running:
            self._try("The app could not be stopped", "am", "force-stop", app.id)
        cleared = not app.keep_data and self._clear()
        if not cleared and not app.keep_permissions:
            self._reset_permissions()
        for permission in [*(kept if cleared else ()), *app.grant]:
            name = full_permission(permission)
            self._try(f"{name} could not be granted", "pm", "grant", app.id, name)

    def start(self, arguments: Sequence[Argument] = ()) -> None:
        app = self._app
        component = self._component(app.activity) if app.activity else self._launcher()
        # A launcher's intent brings a running app forward where a bare one would stack a screen.
        options = (*(() if app.activity else _LAUNCHER), *_extras(arguments))
        command = ("am", "start", "-W", *options, "-n", component)
        status, text = self._automator.shell(*command, timeout=self._launch.timeout)
        if problem := failure(text, status):
            raise Unreachable(f"{component} could not be started: {problem}")
        shown = re.search(rf"^Activity: ({re.escape(app.id)}/\S+)", text, re.MULTILINE)
        if not (app.activity and shown) or self._component(shown[1]) == component:
            return
        # A launcher activity is often a splash screen, which forwards at once.
        if component not in self._launchers():
            raise Unreachable(f"{component} was started, but {shown[1]} came to the front.")

    def _install(self, apk: Path) -> None:
        self._automator.device.put(apk, _APK)
        text = self._run_installer()
        clash = re.search(rf"UPDATE_INCOMPATIBLE.* {re.escape(self._app.id)}\s", text)
        if clash and not self._app.keep_data:
            self._automator.shell("pm", "uninstall", self._app.id)
            text = self._run_installer()
        self._automator.shell("rm", "-f", _APK)
        if "Success" not in text:
            remedies = (remedy for code, remedy in _INSTALL_REMEDIES.items() if code in text)
            problem = " ".join([shorten(text, 240), *remedies])
            raise Unreachable(f"{self._app.install} could not be installed: {problem}")

    def _run_installer(self) -> str:
        """Only once, since each try may put a question on the screen."""
        command = ("pm", "install", "-r", "-t", "-d", _APK)
        try:
            return self._automator.device.run(*command, timeout=_INSTALL_SECONDS).text
        except ReplyLost as error:
            return f"{error}. {_ASKS_FIRST}"

    def _clear(self) -> bool:
        """This also stops the app and resets its permissions."""
        text = self._automator.shell("pm", "clear", self._app.id).text
        if not text.endswith("Success"):
            self.missing_capabilities.append(
                f"The app's data could not be cleared ({shorten(text, 160)}). Some makers allow it "
                'only with "Disable permission monitoring" on in the developer options.'
            )
            return False
        if self._app.keep_running:
            self.missing_capabilities.append("The app was stopped, since its data was cleared.")
        return True

    def _reset_permissions(self) -> None:
        names = self._permissions(granted_only=False)
        for name in names:
            self._try("A permission could not be reset", "pm", "revoke", self._app.id, name)
        if not all(map(self.forget_answer, names)):
            self.missing_capabilities.append(f"A permission may stay denied: {NO_RESET}.")

    def forget_answer(self, permission: str) -> bool:
        """Whether the app may ask for it again."""
        flags = ("user-set", "user-fixed")
        command = ("pm", "clear-permission-flags", self._app.id, permission, *flags)
        status, text = self._automator.shell(*command)
        return not failure(text, status)

    def _permissions(self, *, granted_only: bool) -> list[str]:
        """The runtime permissions that have been granted, or else answered either way."""
        answered = (
            name
            for name, granted, flags in self._listed()
            if granted == "true" or (not granted_only and re.search("USER_(SET|FIXED)", flags))
        )
        return list(dict.fromkeys(answered))

    def runtime_permissions(self) -> list[str]:
        return list(dict.fromkeys(name for name, _, _ in self._listed()))

    def _listed(self) -> list[tuple[str, str, str]]:
        text = self._automator.shell("dumpsys", "package", self._app.id).text
        first_user = _RUNTIME_PERMISSIONS.search(text)
        return _PERMISSION.findall(first_user[1]) if first_user else []

    def _launcher(self) -> str:
        if launchers := self._launchers():
            return launchers[0]
        raise Unreachable(f"{self._app.id} has no launcher activity. Name its activity.")

    def _launchers(self) -> list[str]:
        """LeakCanary adds one of its own to a debug build."""
        command = ("cmd", "package", "query-activities", "--brief", *_LAUNCHER, self._app.id)
        words = self._automator.shell(*command).text.split()
        found = (self._component(word) for word in words if word.startswith(f"{self._app.id}/"))
        return [each for each in found if "leakcanary." not in each.partition("/")[2]]

    def _component(self, activity: str) -> str:
        package, name = self._app.id, activity.rpartition("/")[2]
        if "." not in name:
            name = f".{name}"
        return f"{package}/{package + name if name.startswith('.') else name}"

    def _try(self, trouble: str, *command: str) -> None:
        status, text = self._automator.shell(*command)
        if problem := failure(text, status):
            self.missing_capabilities.append(f"{trouble}: {problem}")
