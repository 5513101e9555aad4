"""Runs a coroutine at an interval, in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from executor_svc.store.models import StoreError

_log = logging.getLogger(__name__)


class PeriodicTask:
    """Done every so many seconds, and sooner when woken. One failure does not end it."""

    def __init__(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        self._work, self._seconds = work, seconds
        self._due = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._repeat())

    def wake(self) -> None:
        self._due.set()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _repeat(self) -> None:
        complaint = ""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._due.wait()
            self._due.clear()
            try:
                await self._work()
                complaint = ""
            except StoreError as error:
                if complaint != str(error):
                    _log.warning("%s", complaint := str(error))
            except Exception:
                _log.exception("a task failed")
