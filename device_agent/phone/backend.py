"""The base of the Android and iOS backends: keeps one connection to each phone."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence

from device_agent.driver import Driver, Launch
from device_agent.phone.command_queue import CommandQueue
from device_agent.phone.controller import Phone
from device_agent.phone.driver import PhoneDriver
from device_agent.phone.settings import PhoneSettings
from trodden_core.v1.device_pb2 import Device


class PhoneBackend(ABC):
    def __init__(self) -> None:
        self._queues: dict[str, CommandQueue] = {}

    @abstractmethod
    def find(self, settings: PhoneSettings) -> Sequence[Device]:
        """The phones that are attached. Blocks."""

    @abstractmethod
    def identify(self, url: str, settings: PhoneSettings) -> tuple[str, Phone]:
        """A name that all of a phone's URLs share, and the phone, not yet connected. Blocks."""

    async def devices(self) -> Sequence[Device]:
        return await asyncio.to_thread(self.find, PhoneSettings())

    async def prepare(self, url: str) -> None:
        await self._connected(url, PhoneSettings())

    async def launch(self, url: str, launch: Launch) -> Driver:
        settings = PhoneSettings()
        queue = await self._connected(url, settings)
        controller = await queue.run(lambda: queue.phone.launch(launch))
        return PhoneDriver(queue, controller, launch, settings)

    async def close(self) -> None:
        queues, self._queues = self._queues, {}
        await asyncio.gather(*(queue.close() for queue in queues.values()))

    async def _connected(self, url: str, settings: PhoneSettings) -> CommandQueue:
        name, phone = await asyncio.to_thread(self.identify, url, settings)
        if name not in self._queues:
            self._queues[name] = CommandQueue(phone, settings.phone_heartbeat_seconds)
        queue = self._queues[name]
        await queue.run(queue.phone.connect)
        return queue
