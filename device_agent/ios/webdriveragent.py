"""Calls WebDriverAgent over HTTP. facebook-wda's own client would resend a failed action."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import wda
from wda.usbmux.exceptions import HTTPError

from device_agent.driver import DeviceError, Refused, ReplyLost
from device_agent.phone.exchanges import noted
from device_agent.phone.retries import NotSent, retry_read, send_once

_SETTINGS: dict[str, object] = {
    # The driver settles the screen itself; an endless animation would stall every command.
    "waitForIdleTimeout": 0,
    "animationCoolOffTimeout": 0,
    "snapshotMaxDepth": 62,  # XCTest fails beyond this.
}
_NOTHING_DONE = ("unknown command", "invalid argument", "invalid element state", "no such element")
Body = dict[str, Any] | None


class Rejected(DeviceError):
    """WebDriverAgent answered with an error."""

    def __init__(self, kind: str, message: str) -> None:
        self.kind, self.message = kind, message[:300]
        super().__init__(f"WebDriverAgent: {kind}: {self.message}")


class _TimedOut(ReplyLost):
    pass


class TooSlow(DeviceError):
    """No answer came in time. WebDriverAgent may still be working on it."""


class WebDriverAgent:
    """A path that starts with ~ belongs to the session."""

    def __init__(self, address: str, timeout: float, reconnect_seconds: float) -> None:
        self.address, self.timeout, self._seconds = address, timeout, reconnect_seconds
        self._session, self._settings = "", _SETTINGS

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
            # With no app of its own, a session neither restarts one nor hides its crash, and its
            # source is SpringBoard's while a system alert shows.
            value = self._send("POST", "/session", {"capabilities": {"alwaysMatch": {}}})["value"]
            self._session = value["sessionId"]
            self._send("POST", "~/appium/settings", {"settings": self._settings})
        except (ReplyLost, Rejected, KeyError, TypeError) as error:
            self._session = ""
            raise self._lost(error) from error

    @contextmanager
    def aimed_at(self, bundle: str) -> Iterator[None]:
        """Requests for the active app go to this one, even while a system alert lies over it."""
        try:
            self._set_active_app(bundle)
            yield
        finally:
            self._set_active_app("auto")

    def _set_active_app(self, bundle: str) -> None:
        self._settings = _SETTINGS | {"defaultActiveApplication": bundle}
        try:
            self.read("~/appium/settings", {"settings": self._settings})
        except DeviceError:
            self._session = ""  # Its settings are unknown, so the next request starts another.
            raise

    def read(
        self, path: str, body: Body = None, timeout: float = 0, *, again_if_slow: bool = True
    ) -> Any:
        """A request that is safe to repeat."""

        def ask() -> Any:
            try:
                return self._send("POST" if body else "GET", path, body, timeout)["value"]
            except _TimedOut as error:
                if again_if_slow:
                    raise
                raise TooSlow(str(error)) from error

        return retry_read(ask, self.connect, self._seconds)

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
        with noted("wda", (method, path, body)) as exchange:
            try:
                reply = self._request(method, path, body, timeout)
            except Rejected as error:
                exchange.reply = {"error": error.kind, "message": error.message}
                raise
            exchange.reply = reply.get("value")
            return reply

    def _request(self, method: str, path: str, body: Body, timeout: float) -> Any:
        if path.startswith("~"):
            if not self._session:
                raise self._lost("it has no session")
            path = f"/session/{self._session}{path[1:]}"
        url = f"http://{self.address}{path}"
        try:
            return wda.httpdo(url, method, body, max(timeout, self.timeout))
        except wda.WDAInvalidSessionIdError as error:
            self._session = ""
            raise self._lost("another client took its session") from error
        except wda.WDARequestError as error:
            raise Rejected(str(error.value["error"]), str(error.value.get("message"))) from error
        except HTTPError as error:
            if isinstance(error.args[0], ConnectionRefusedError | socket.gaierror):
                raise self._lost(error) from error
            lost = _TimedOut if isinstance(error.args[0], TimeoutError) else ReplyLost
            raise lost(f"WebDriverAgent at {self.address} gave no answer: {error}") from error
        except (wda.WDAError, AttributeError, TypeError, ValueError, RecursionError) as error:
            raise ReplyLost(f"the reply from {self.address} cannot be read") from error

    def _lost(self, cause: object) -> NotSent:
        return NotSent(
            f"WebDriverAgent at {self.address} cannot be reached ({cause}). Start it from Xcode "
            "or with xcodebuild, and forward its port, such as with `iproxy 8100 8100`."
        )
