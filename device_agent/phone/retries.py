"""Which commands may be sent again: reads always, actions never."""

import time
from collections.abc import Callable
from typing import TypeVar

from device_agent.driver import ReplyLost, TargetMoved, Unreachable

Result = TypeVar("Result")


class NotSent(Unreachable):
    """The command certainly did not run."""


def insist(read: Callable[[], Result], reconnect: Callable[[], None], seconds: float) -> Result:
    """Run a command that is safe to repeat, reconnecting for this long if it fails."""
    try:
        return read()
    except (NotSent, ReplyLost):
        deadline, pause = time.monotonic() + seconds, 0.05
    while True:
        try:
            reconnect()
            return read()
        except (Unreachable, ReplyLost) as error:
            if time.monotonic() + pause > deadline:
                raise Unreachable(str(error)) from error
        time.sleep(pause)
        pause *= 2


def once(act: Callable[[], Result], reconnect: Callable[[], None], seconds: float) -> Result:
    """Send an action. If it could not be sent, the screen may differ by the time that it can."""
    try:
        return act()
    except NotSent as error:
        insist(reconnect, lambda: None, seconds)
        raise TargetMoved("the connection had to be made again, so nothing was sent") from error
