"""Keeps one line to each phone of a platform."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence

from device_agent.driver import Driver, Launch
from device_agent.phone.driver import PhoneDriver
from device_agent.phone.handset import Phone
from device_agent.phone.line import Line
from device_agent.phone.settings import PhoneSettings
from trodden_core.v1.device_pb2 import Device


class PhoneBackend(ABC):
    def __init__(self) -> None:
        self._lines: dict[str, Line] = {}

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
        line = await self._connected(url, settings)
        handset = await line.run(lambda: line.phone.launch(launch))
        return PhoneDriver(line, handset, launch, settings)

    async def close(self) -> None:
        lines, self._lines = self._lines, {}
        await asyncio.gather(*(line.close() for line in lines.values()))

    async def _connected(self, url: str, settings: PhoneSettings) -> Line:
        name, phone = await asyncio.to_thread(self.identify, url, settings)
        if name not in self._lines:
            self._lines[name] = Line(phone, settings.phone_heartbeat_seconds)
        line = self._lines[name]
        await line.run(line.phone.connect)
        return line
