"""Waits, up to a deadline, for a condition that event handlers change."""

import asyncio
import time
from collections.abc import Callable


class Signal:
    """Handlers call `notify` after any change; waiters then test their own condition."""

    def __init__(self) -> None:
        self._waiters: set[asyncio.Future[None]] = set()

    def notify(self, *_: object) -> None:
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, condition: Callable[[], object], deadline: float) -> bool:
        """Whether the condition came to hold before the deadline, by `time.monotonic`."""
        loop = asyncio.get_running_loop()
        while not condition():
            if (remaining := deadline - time.monotonic()) <= 0:
                return False
            waiter = loop.create_future()
            self._waiters.add(waiter)
            alarm = loop.call_later(remaining, self.notify)
            try:
                await waiter
            finally:
                alarm.cancel()
                self._waiters.discard(waiter)
        return True
