"""Installs apps, clears data and sets permissions with Xcode's tools, as WebDriverAgent cannot."""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any, Literal

from device_agent.driver import DeviceError, Unreachable
from trodden_core.text import shorten

_SECONDS = 180
_DEVICECTL_FROM = 17
PrivacyVerb = Literal["grant", "revoke", "reset"]


class Xcode:
    """Each method raises `DeviceError` with the reason if it cannot do what it says."""

    def __init__(self, udid: str, status: dict[str, Any]) -> None:
        """The status is WebDriverAgent's."""
        self._udid, self._simulator = udid, "simulatorVersion" in status.get("ios", {})
        self._version = str(status["os"].get("version", ""))

    def install(self, archive: Path, *, in_place_of: str = "") -> None:
        """The archive is an .ipa or a zipped .app. An app that it replaces loses its data."""
        with tempfile.TemporaryDirectory() as folder:
            app = str(_unpack(archive, Path(folder)))
            if in_place_of:
                self._manage("uninstall", in_place_of)
            self._manage("install", app)

    def clear_data(self, bundle: str, *, keep_permissions: bool = False) -> None:
        if not self._simulator:
            raise DeviceError("on an iPhone only installing the app anew does that")
        if keep_permissions:
            self._empty_folders(bundle)
        else:
            self._reinstall(bundle)

    def privacy(self, verb: PrivacyVerb, permission: str, bundle: str) -> None:
        if not self._simulator:
            raise DeviceError("only a simulator allows it")
        self._run("simctl", "privacy", self._udid, verb, permission, bundle)

    def add_photo(self, file: Path, name: str) -> None:
        if not self._simulator:
            raise DeviceError("only a simulator can be given a photo")
        with tempfile.TemporaryDirectory() as folder:  # Its type is told by its name.
            self._run("simctl", "addmedia", self._udid, str(shutil.copy(file, Path(folder, name))))

    def _reinstall(self, bundle: str) -> None:
        """Only this reaches the preferences that the system has cached, and app groups."""
        installed = self._container(bundle, "app")
        if installed.parts[-5:-2] != ("Containers", "Bundle", "Application"):
            raise DeviceError("it is built in, so it cannot be installed anew")
        with tempfile.TemporaryDirectory() as folder:
            try:
                copy = shutil.copytree(installed, Path(folder, installed.name), symlinks=True)
            except OSError as error:
                raise DeviceError(f"it cannot be copied ({shorten(str(error), 240)})") from error
            self._manage("uninstall", bundle)
            try:
                self._manage("install", str(copy))
            except DeviceError as error:
                raise Unreachable(
                    f"{bundle} was removed to clear its data, and has to be installed again: "
                    f"{error}."
                ) from error

    def _empty_folders(self, bundle: str) -> None:
        container = self._container(bundle, "data")
        if container.parts[-4:-1] != ("Containers", "Data", "Application"):
            raise DeviceError(f"{container} is not an app's data folder")
        for name in ("Documents", "Library", "tmp"):
            shutil.rmtree(container / name, ignore_errors=True)
            (container / name).mkdir(exist_ok=True)

    def _container(self, bundle: str, kind: str) -> Path:
        return Path(self._run("simctl", "get_app_container", self._udid, bundle, kind))

    def _manage(self, verb: str, app: str) -> None:
        major = self._version.partition(".")[0]
        if self._simulator:
            self._run("simctl", verb, self._udid, app)
        elif major.isdecimal() and int(major) < _DEVICECTL_FROM:
            raise DeviceError(
                f"Xcode's devicectl needs iOS {_DEVICECTL_FROM}, and this iPhone has "
                f"{self._version}; install the app yourself, and leave out `install`"
            )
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
        # macOS writes names in UTF-8 without saying so.
        with zipfile.ZipFile(archive, metadata_encoding="utf-8") as zipped:
            for member in zipped.infolist():
                path = Path(zipped.extract(member, folder))
                if member.external_attr >> 16 & 0o100:  # zipfile forgets what is executable.
                    path.chmod(0o755)
    except zipfile.BadZipFile as error:
        raise DeviceError("it is neither an .ipa nor a zipped .app") from error
    except UnicodeDecodeError as error:
        raise DeviceError("the names of its files are not in UTF-8") from error
    apps = [*folder.glob("*.app"), *folder.glob("Payload/*.app")]
    if len(apps) != 1:
        raise DeviceError(f"it holds {len(apps)} apps, not one")
    return apps[0]
