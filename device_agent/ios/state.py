"""Changes an iPhone's state, and notes how to put it back."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from device_agent.driver import DeviceError, Refused, ReplyLost, Unreachable
from device_agent.ios.apps import AppLauncher
from device_agent.ios.webdriveragent import WebDriverAgent
from device_agent.ios.xcode import PrivacyVerb, Xcode
from device_agent.phone.state import Undo
from trodden_core.datamodel.device_state import Argument, permission_in

_VERBS: dict[str, PrivacyVerb] = {"allow": "grant", "deny": "revoke", "reset": "reset"}


@contextmanager
def _refusing(needs: str = "") -> Iterator[None]:
    try:
        yield
    except (Unreachable, ReplyLost):
        raise
    except DeviceError as error:
        raise Refused(str(error) + (f"; it needs {needs} or later" if needs else "")) from error


class IosState:
    def __init__(
        self, agent: WebDriverAgent, xcode: Xcode, launcher: AppLauncher, bundle: str
    ) -> None:
        self._agent, self._xcode, self._launcher, self._bundle = agent, xcode, launcher, bundle
        self.undo = Undo()
        self.running = True
        """As last seen or asked for. An app that stops while this holds has crashed."""

    @_refusing()
    def stop_app(self, *, clear_data: bool) -> None:
        self.running = False
        self._agent.read("~/wda/apps/terminate", {"bundleId": self._bundle})
        if clear_data:
            self._xcode.clear_data(self._bundle)

    def start_app(self, arguments: Sequence[Argument]) -> None:
        self._launcher.start(arguments)
        self.running = True

    @_refusing()
    def set_permissions(self, answer: str, names: Sequence[str]) -> None:
        for name in map(permission_in, names or ["all"]):
            self._xcode.privacy(_VERBS[answer], name, self._bundle)
        self.running = self.running and self._launcher.is_running()  # Some changes stop it.

    @_refusing("iOS 16.4")
    def set_location(self, latitude: float, longitude: float) -> None:
        self._agent.read("/wda/simulatedLocation", {"latitude": latitude, "longitude": longitude})
        self.undo.note("location", lambda: self._agent.delete("/wda/simulatedLocation"))

    def set_time_zone(self, zone: str) -> None:
        raise Refused("WebDriverAgent cannot change the time zone")

    @_refusing("iOS 15")
    def set_dark(self, dark: bool) -> None:
        was_dark = self._agent.read("/wda/device/info").get("userInterfaceStyle") == "dark"
        self._set_appearance(dark)
        self.undo.note("appearance", lambda: self._set_appearance(was_dark))

    def _set_appearance(self, dark: bool) -> None:
        self._agent.read("/wda/device/appearance", {"name": "dark" if dark else "light"})

    @_refusing()
    def set_clipboard(self, text: str) -> None:
        self._copy(text)
        if self.read_clipboard() != text:
            raise Refused("an iPhone lets only the app in front use the clipboard; use a simulator")

    @_refusing()
    def read_clipboard(self) -> str:
        self.undo.note("clipboard", lambda: self._copy(""))
        content = self._agent.read("~/wda/getPasteboard", {"contentType": "plaintext"})
        return base64.b64decode(content or "").decode(errors="replace")

    def _copy(self, text: str) -> None:
        content = base64.b64encode(text.encode()).decode()
        self._agent.read("~/wda/setPasteboard", {"contentType": "plaintext", "content": content})

    @_refusing()
    def add_file(self, file: Path, name: str) -> None:
        self._xcode.add_photo(file, name)
