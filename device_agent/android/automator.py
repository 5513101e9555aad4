"""Calls the uiautomator2 server on a device. Its own client would resend a failed action."""

import atexit
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any

import adbutils
from uiautomator2 import core, exceptions

from device_agent.android.adb import FAILURES, Device, Output
from device_agent.driver import Refused, ReplyLost, Unreachable
from device_agent.phone.exchanges import noted
from device_agent.phone.retries import NotSent, retry_read, send_once

Call = tuple[str, Sequence[object]]
"""A method and its arguments."""

_FAILURES = (*FAILURES, HTTPException, exceptions.BaseException, AssertionError)
_DEAD = ("DeadObjectException", "DeadSystem", "UiAutomation not connected")
_SERVER_PROCESS = "[c]om.wetest.uia2.Main"  # The brackets keep it from matching pkill's own shell.


class Automator:
    def __init__(self, device: Device, reconnect_seconds: float) -> None:
        self.device = device
        self._seconds = reconnect_seconds
        self._server: Any = None
        self._dead = False
        """The server is there but does not work, so it has to be replaced."""

    def connect(self) -> None:
        if not self._dead:
            with suppress(NotSent, ReplyLost):
                if self._server and self._request("GET", "/ping") == b"pong":
                    return
        try:
            try:
                self._start(afresh=self._dead)
            except exceptions.AccessibilityServiceAlreadyRegisteredError:
                self._start(afresh=True)
        except exceptions.UiAutomationError as error:
            raise NotSent(
                f"uiautomator2 does not start on {self.device.serial}: {str(error)[-300:]} Stop "
                "any other automation tool, such as Appium, or restart the device."
            ) from error
        except (*_FAILURES, ReplyLost) as error:
            self._dead |= isinstance(error, TimeoutError)
            raise self.device.lost(error) from error

    def disconnect(self) -> None:
        if self._server:
            atexit.unregister(self._server.stop_uiautomator)
            self._server.stop_uiautomator(wait=False)
            self._server = None

    def read(self, *calls: Call) -> list[Any]:
        """The results of calls that change nothing, in one round trip."""
        return retry_read(lambda: self._batch(calls), self.connect, self._seconds)

    def act(self, *calls: Call) -> list[Any]:
        """The same for calls that are sent at most once."""
        return send_once(lambda: self._batch(calls), self.connect, self._seconds)

    def shell(self, *words: str, timeout: float = 0) -> Output:
        """A command that is safe to repeat."""
        return retry_read(
            lambda: self.device.run(*words, timeout=timeout), self.connect, self._seconds
        )

    def shell_once(self, *words: str) -> Output:
        return send_once(lambda: self.device.run(*words), self.connect, self._seconds)

    def _start(self, *, afresh: bool) -> None:
        self.disconnect()
        if afresh:
            # Closing its stream stops only a server that this client started.
            self.device.run("pkill", "-f", _SERVER_PROCESS)
        self._server = core.BasicUiautomatorServer(self.device)
        self._dead = False

    def _batch(self, calls: Sequence[Call]) -> list[Any]:
        """The server runs a JSON-RPC batch in order."""
        batch: list[dict[str, object]] = [
            {"jsonrpc": "2.0", "id": number, "method": method, "params": list(arguments) or {}}
            for number, (method, arguments) in enumerate(calls)
        ]
        with noted("rpc", batch) as exchange:
            body = exchange.reply = self._request("POST", "/jsonrpc/0", batch)
        try:
            replies = {reply["id"]: reply for reply in core.HTTPResponse(body).json()}
            ordered = [replies[number] for number in range(len(calls))]
        except (ValueError, TypeError, KeyError) as error:
            raise ReplyLost(f"the reply of {self.device.serial} was cut short") from error
        return [self._result(call[0], reply) for call, reply in zip(calls, ordered, strict=True)]

    def _result(self, method: str, reply: dict[str, Any]) -> Any:
        if "error" not in reply:
            return reply.get("result")
        name, whole = reply["error"].get("message", ""), str(reply["error"])
        if "INJECT_EVENTS" in whole:
            raise Unreachable(
                f"{self.device.serial} forbids simulated input. In its developer options, turn on "
                '"USB debugging (Security settings)" or "Disable permission monitoring".'
            )
        if "UiObjectNotFoundException" in name:
            raise Refused("the field lost the focus, so nothing was typed")
        self._dead |= any(sign in whole for sign in _DEAD)
        if method == "takeScreenshot" and not self._dead:
            return None  # A missing picture must not cost the dump that travels with it.
        # The rest of the message and the trace may quote typed text.
        raise ReplyLost(f"uiautomator2 on {self.device.serial} failed: {name.partition(':')[0]}")

    def _request(self, method: str, path: str, data: object = None) -> bytes:
        try:
            reply = core._http_request(self.device, core.DEFAULT_SERVER_PORT, method, path, data)
        except _FAILURES as error:
            if isinstance(error.__cause__, adbutils.AdbError):
                raise self.device.lost(error.__cause__) from error
            self._dead |= isinstance(error, TimeoutError)
            raise ReplyLost(f"{self.device.serial} gave no answer: {error}") from error
        return bytes(reply.content)
