"""Installs apps, clears data and sets permissions with Xcode's tools, as WebDriverAgent cannot."""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Literal

from device_agent.driver import DeviceError
from trodden_core.text import shorten

_SECONDS = 180
PrivacyVerb = Literal["grant", "revoke", "reset"]


class Xcode:
    """Each method raises `DeviceError` with the reason if it cannot do what it says."""

    def __init__(self, udid: str, *, simulator: bool) -> None:
        self._udid, self._simulator = udid, simulator

    def install(self, archive: Path, *, in_place_of: str = "") -> None:
        """The archive is an .ipa or a zipped .app. An app that it replaces loses its data."""
        with tempfile.TemporaryDirectory() as folder:
            app = str(_unpack(archive, Path(folder)))
            if in_place_of:
                self._manage("uninstall", in_place_of)
            self._manage("install", app)

    def clear_data(self, bundle: str) -> None:
        if not self._simulator:
            raise DeviceError("on an iPhone only installing the app anew does that")
        container = Path(self._run("simctl", "get_app_container", self._udid, bundle, "data"))
        if container.parent.parts[-3:] != ("Containers", "Data", "Application"):
            raise DeviceError(f"{container} is not an app's data folder")
        for name in ("Documents", "Library", "tmp"):
            shutil.rmtree(container / name, ignore_errors=True)
            (container / name).mkdir(exist_ok=True)

    def privacy(self, verb: PrivacyVerb, permission: str, bundle: str) -> None:
        if not self._simulator:
            raise DeviceError("only a simulator allows it")
        self._run("simctl", "privacy", self._udid, verb, permission, bundle)

    def _manage(self, verb: str, app: str) -> None:
        if self._simulator:
            self._run("simctl", verb, self._udid, app)
        else:
            self._run("devicectl", "device", verb, "app", "--device", self._udid, app)

    def _run(self, *command: str) -> str:
        if not self._udid:
            raise DeviceError("that needs Xcode here, and ?udid=UDID after the device's URL")
        try:
            done = subprocess.run(
                ["xcrun", *command], capture_output=True, text=True, timeout=_SECONDS, check=False
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise DeviceError(f"Xcode's xcrun cannot be run ({error})") from error
        if done.returncode:
            raise DeviceError(f"{command[0]} failed ({shorten(done.stderr, 240)})")
        return done.stdout.strip()


def _unpack(archive: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                path = Path(zipped.extract(member, folder))
                if member.external_attr >> 16 & 0o100:  # zipfile forgets what is executable.
                    path.chmod(0o755)
    except zipfile.BadZipFile as error:
        raise DeviceError("it is neither an .ipa nor a zipped .app") from error
    apps = [*folder.glob("*.app"), *folder.glob("Payload/*.app")]
    if len(apps) != 1:
        raise DeviceError(f"it holds {len(apps)} apps, not one")
    return apps[0]
