"""Calls WebDriverAgent over HTTP. facebook-wda's own client would resend a failed action."""

import socket
from typing import Any

import wda
from wda.usbmux.exceptions import HTTPError

from device_agent.driver import DeviceError, Refused, ReplyLost
from device_agent.phone.retries import NotSent, retry_read, send_once

_SETTINGS = {
    # The driver settles the screen itself; an endless animation would stall every command.
    "waitForIdleTimeout": 0,
    "animationCoolOffTimeout": 0,
    "respectSystemAlerts": True,
    "snapshotMaxDepth": 62,  # XCTest fails beyond this.
}
_NOTHING_DONE = ("unknown command", "invalid argument", "invalid element state", "no such element")
Body = dict[str, Any] | None


class Rejected(DeviceError):
    """WebDriverAgent answered with an error."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(f"WebDriverAgent: {kind}: {message[:300]}")
        self.kind = kind


class WebDriverAgent:
    """A path that starts with ~ belongs to the session."""

    def __init__(self, address: str, timeout: float, reconnect_seconds: float) -> None:
        self.address, self._timeout, self._seconds = address, timeout, reconnect_seconds
        self._session = ""

    def status(self) -> dict[str, Any]:
        try:
            reply = self._send("GET", "/status")
        except (ReplyLost, Rejected) as error:
            raise self._lost(error) from error
        if not isinstance(reply["value"], dict) or "os" not in reply["value"]:
            raise self._lost("something else answers there")
        return {"sessionId": reply.get("sessionId"), **reply["value"]}

    def connect(self) -> None:
        current = self.status()["sessionId"]
        if self._session and current == self._session:
            return
        try:
            # With no app of its own, a session neither restarts one nor hides its crash.
            value = self._send("POST", "/session", {"capabilities": {"alwaysMatch": {}}})["value"]
            path = f"/session/{value['sessionId']}/appium/settings"
            self._send("POST", path, {"settings": _SETTINGS})
        except (ReplyLost, Rejected, KeyError, TypeError) as error:
            raise self._lost(error) from error
        self._session = value["sessionId"]

    def read(self, path: str, body: Body = None, timeout: float = 0) -> Any:
        """A request that is safe to repeat."""
        method = "POST" if body else "GET"
        reply = retry_read(
            lambda: self._send(method, path, body, timeout), self.connect, self._seconds
        )
        return reply["value"]

    def delete(self, path: str) -> None:
        retry_read(lambda: self._send("DELETE", path), self.connect, self._seconds)

    def act(self, path: str, body: Body = None, timeout: float = 0) -> None:
        try:
            send_once(lambda: self._send("POST", path, body, timeout), self.connect, self._seconds)
        except Rejected as error:
            if error.kind in _NOTHING_DONE or error.kind == "stale element reference":
                raise Refused(str(error)) from error
            raise ReplyLost(str(error)) from error

    def _send(self, method: str, path: str, body: Body = None, timeout: float = 0) -> Any:
        if path.startswith("~"):
            path = f"/session/{self._session}{path[1:]}"
        url = f"http://{self.address}{path}"
        try:
            return wda.httpdo(url, method, body, max(timeout, self._timeout))
        except wda.WDAInvalidSessionIdError as error:
            self._session = ""
            raise self._lost("another client took its session") from error
        except wda.WDARequestError as error:
            raise Rejected(str(error.value["error"]), str(error.value.get("message"))) from error
        except HTTPError as error:
            if isinstance(error.args[0], ConnectionRefusedError | socket.gaierror):
                raise self._lost(error) from error
            raise ReplyLost(f"WebDriverAgent at {self.address} gave no answer: {error}") from error
        except (wda.WDAError, AttributeError, TypeError, ValueError, RecursionError) as error:
            raise ReplyLost(f"the reply from {self.address} cannot be read") from error

    def _lost(self, cause: object) -> NotSent:
        return NotSent(
            f"WebDriverAgent at {self.address} cannot be reached ({cause}). Start it from Xcode "
            "or with xcodebuild, and forward its port, such as with `iproxy 8100 8100`."
        )
