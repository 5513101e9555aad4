"""Waits, up to a deadline, for a condition that event handlers change."""

import asyncio
import time
from collections.abc import Callable


class Signal:
    """Handlers call `notify` after any change; waiters then test their own condition."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()

    def notify(self, *_: object) -> None:
        self._changed.set()  # Wakes all who wait now, though it is cleared at once.
        self._changed.clear()

    async def until(self, condition: Callable[[], object], deadline: float) -> bool:
        """Whether the condition came to hold before the deadline, by `time.monotonic`."""
        while not condition():
            if (remaining := deadline - time.monotonic()) <= 0:
                return False
            alarm = asyncio.get_running_loop().call_later(remaining, self.notify)
            try:
                await self._changed.wait()
            finally:
                alarm.cancel()
        return True
