"""Installs, resets and starts an iOS app, and reports what the device cannot do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from device_agent.driver import DeviceError, Launch, Unreachable
from device_agent.ios.webdriveragent import Rejected, WebDriverAgent
from device_agent.ios.xcode import Xcode
from trodden_core.datamodel.device_state import Argument

NOT_RUNNING, IN_FRONT = 1, 4
_BUNDLE = re.compile(r"[A-Za-z0-9][\w-]*(\.[\w-]+)+", re.ASCII)
# XCUIProtectedResource: contacts to HomeKit, then Bluetooth, keyboard network and location.
_RESOURCES = (*range(1, 9), -0x40000000, -0x40000001, -0x40000002)
# Focus, health, tracking and the local network, which came with iOS 14 to 15.4.
_NEWER_RESOURCES = (9, -0x40000003, -0x40000004, -0x40000005)


class AppLauncher:
    def __init__(self, agent: WebDriverAgent, xcode: Xcode, launch: Launch) -> None:
        self._agent, self._xcode, self._launch, self._app = agent, xcode, launch, launch.app
        self._bundle = {"bundleId": launch.app.id}
        self.missing_capabilities: list[str] = []
        if not _BUNDLE.fullmatch(self._app.id):
            raise ValueError(f"{self._app.id!r} is not an iOS bundle id, such as com.example.app")

    def clean(self) -> None:
        app = self._app
        if app.activity:
            self.missing_capabilities.append("iOS has no activities, so the app starts as usual.")
        wiped = bool(app.install) and not app.keep_data and not app.keep_permissions
        if app.install:
            self._install(afresh=wiped)
        if not app.keep_permissions:
            with self._trying("The app's permissions were not reset"):
                self._reset_permissions(uninstalled=wiped)
        if not app.keep_running:
            self._agent.read("~/wda/apps/terminate", self._bundle)
        if not app.keep_data and not wiped:
            with self._trying("The app's data was not cleared"):
                if app.keep_running:
                    raise DeviceError("it has to be stopped for that")
                self._xcode.clear_data(app.id, keep_permissions=app.keep_permissions)
        for permission in app.grant:
            with self._trying(f"The permission {permission} was not granted"):
                self._xcode.privacy("grant", permission, app.id)

    def is_running(self) -> bool:
        return bool(self._agent.read("~/wda/apps/state", self._bundle) != NOT_RUNNING)

    def start(self, arguments: Sequence[Argument] = ()) -> None:
        """An app reads "-NAME VALUE" as one of its user defaults."""
        words = [word for name, _, value in arguments for word in (f"-{name}", value)]
        if locale := self._app.locale:
            words += ["-AppleLanguages", f"({locale})", "-AppleLocale", locale.replace("-", "_")]
        try:
            body = self._bundle | {"shouldWaitForQuiescence": False, "arguments": words}
            self._agent.read("~/wda/apps/launch", body, self._launch.timeout)
        except Rejected as error:
            raise Unreachable(
                f"{self._app.id} could not be launched; is it installed? {error}"
            ) from error

    def _install(self, *, afresh: bool) -> None:
        name = self._app.install
        if name not in self._launch.files:
            raise ValueError(f"the file to install, {name}, was not sent")
        try:
            self._xcode.install(
                self._launch.files[name], in_place_of=self._app.id if afresh else ""
            )
        except DeviceError as error:
            # Going on would pass or fail some other build than the one that was asked for.
            raise Unreachable(f"{name} could not be installed: {error}.") from error

    def _reset_permissions(self, *, uninstalled: bool) -> None:
        with suppress(DeviceError):
            self._xcode.privacy("reset", "all", self._app.id)
            return
        if uninstalled:
            return  # They went with the app, and XCTest's way would use up its first launch.
        if self._app.keep_running:
            raise DeviceError("it has to be stopped for that")
        with self._agent.aimed_at(self._app.id):
            for resource in _RESOURCES:
                self._reset(resource)
            for resource in _NEWER_RESOURCES:
                with suppress(Rejected):
                    self._reset(resource)

    def _reset(self, resource: int) -> None:
        """XCTest resets only an app that is in front, and stops it if it had the permission."""
        if self._agent.read("~/wda/apps/state", self._bundle) != IN_FRONT:
            self.start()
        self._agent.read("~/wda/resetAppAuth", {"resource": resource})

    @contextmanager
    def _trying(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except Unreachable:
            raise
        except DeviceError as error:
            self.missing_capabilities.append(f"{trouble}: {error}.")
