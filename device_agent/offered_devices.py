"""Which of its devices an agent offers to a pool, and under which labels."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from device_agent.backends import SCHEMES, Backends
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.placement import BROWSER, offered_as, platform_of
from trodden_core.v1.device_pb2 import Device

_URL = re.compile(r"web://|android://[^\s/?]*/?|ios://([^\s/?]+:\d+/?)?")


@dataclass(frozen=True)
class OfferedDevices:
    devices: Mapping[str, list[str]] = field(default_factory=lambda: {BROWSER: []})
    """Labels by URL. "android://" and "ios://" stand for every phone that can be found."""
    labels: list[str] = field(default_factory=list)
    browser_slots: int = 1

    async def find(self, backends: Backends) -> list[Device]:
        found: dict[str, Device] = {}
        for scheme in SCHEMES:
            named = [url for url in self.devices if platform_of(url) == scheme]
            every = f"{scheme}://" in named
            # An iPhone is an address, which only a run has reason to call.
            if every or (named and scheme != "ios"):
                attached = await backends.of(f"{scheme}://").devices()
                found |= {each.url: each for each in attached if every or each.url in named}
            for url in set(named) - found.keys() - {f"{scheme}://"}:
                problem = "" if scheme == "ios" else "It is not attached."
                found[url] = Device(url=url, platform=PLATFORMS.values[scheme], problem=problem)
        for url, device in found.items():
            kind = self.devices.get(f"{platform_of(url)}://", [])
            device.labels[:] = sorted({*self.labels, *kind, *self.devices.get(url, [])})
            device.slots = self.browser_slots if url == BROWSER else 1
        return [found[url] for url in sorted(found)]


def parse_devices(text: str) -> dict[str, list[str]]:
    """Such as "web://, android://R5#tablet+os=14". Raises ValueError."""
    devices: dict[str, list[str]] = {}
    for item in words(text.split(",")):
        url, _, labels = map(str.strip, item.partition("#"))
        if not _URL.fullmatch(url):
            raise ValueError(
                f'"{url}" is none of web://, android://, android://SERIAL, ios://, ios://HOST:PORT'
            )
        devices.setdefault(offered_as(url), []).extend(words(labels.split("+")))
    if not devices:
        raise ValueError("it names no device")
    return devices


def words(parts: Iterable[str]) -> list[str]:
    return [part.strip() for part in parts if part.strip()]
