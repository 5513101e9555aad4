"""Runs one phone's commands one at a time on a thread, and keeps its connection alive."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from device_agent.driver import DeviceError
from device_agent.phone.controller import Phone

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class CommandQueue:
    def __init__(self, phone: Phone, heartbeat: float) -> None:
        self.phone = phone
        self.holder: object = None
        """The driver that launched an app last."""
        # Unlike a lock, one thread keeps the phone busy even when a caller is cancelled.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="phone")
        self._last_used = time.monotonic()
        self._heartbeat = asyncio.create_task(self._keep_alive(heartbeat))

    async def run(self, job: Callable[[], Result]) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._last_used = time.monotonic()

    async def close(self) -> None:
        self._heartbeat.cancel()
        await self.run(self.phone.disconnect)
        self._thread.shutdown(wait=False)

    async def _keep_alive(self, interval: float) -> None:
        """Finds a dropped connection while the phone is idle, so that no case pays for it."""
        was_alive = True
        while True:
            await asyncio.sleep(self._last_used + interval - time.monotonic())
            if time.monotonic() - self._last_used < interval:
                continue
            try:
                await self.run(self.phone.connect)
                was_alive = True
            except DeviceError as error:
                if was_alive:
                    log.warning("A phone missed its heartbeat: %s", error)
                was_alive = False
