"""Reconnects after a failed phone command. A read is sent again; an action never is."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tenacity import Retrying, retry_if_exception_type, stop_before_delay, wait_exponential

from device_agent.driver import ReplyLost, TargetMoved, Unreachable

Result = TypeVar("Result")


class NotSent(Unreachable):
    """The command certainly did not run."""


def retry_read(read: Callable[[], Result], reconnect: Callable[[], None], seconds: float) -> Result:
    """Run a command that is safe to repeat, reconnecting for this long if it fails."""
    with suppress(NotSent, ReplyLost):
        return read()

    def again() -> Result:
        reconnect()
        return read()

    failed = retry_if_exception_type((Unreachable, ReplyLost))
    stop, wait = stop_before_delay(seconds), wait_exponential(0.05)
    try:
        return Retrying(retry=failed, stop=stop, wait=wait, reraise=True)(again)
    except (Unreachable, ReplyLost) as error:
        raise Unreachable(str(error)) from error


def send_once(act: Callable[[], Result], reconnect: Callable[[], None], seconds: float) -> Result:
    """Send an action. If it could not be sent, the screen may differ by the time that it can."""
    try:
        return act()
    except NotSent as error:
        retry_read(reconnect, lambda: None, seconds)
        raise TargetMoved("the connection had to be made again, so nothing was sent") from error
