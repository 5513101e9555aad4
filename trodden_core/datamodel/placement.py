"""Decides which devices of a pool can run a job."""

import json
from dataclasses import dataclass

from trodden_core.datamodel.enums import Words
from trodden_core.v1 import pool_pb2
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.executor_pb2 import Job

BROWSER = "web://"
LOCAL = "local"
"""The name of the agent that runs inside a command."""
MAX_SLOTS = 1000
MAX_ACTORS = 8
DEVICE_STATES = Words(pool_pb2.DeviceState)


def platform_of(url: str) -> str:
    return url.partition("://")[0]


def offered_as(url: str) -> str:
    """The URL under which a pool knows a device. A browser's options belong to the run."""
    platform, _, name = url.partition("://")
    return BROWSER if platform == "web" else f"{platform}://{name.rstrip('/')}"


def shares_the_browser(first: str, other: str) -> bool:
    """Whether an actor on the `other` device needs no lease beside that of the `first`."""
    return offered_as(first) == offered_as(other) == BROWSER


def device_id(agent: str, url: str) -> str:
    return f"{agent}/{url}"


@dataclass(frozen=True)
class Need:
    """What a job asks of its device."""

    device: str
    among: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, job: Job) -> "Need":
        labels = tuple(sorted(set(job.case.labels)))
        return cls(offered_as(job.device), tuple(sorted(set(job.among))), labels)

    @classmethod
    def parse(cls, text: str) -> "Need":
        device, among, labels = json.loads(text)
        return cls(device, tuple(among), tuple(labels))

    def dump(self) -> str:
        return json.dumps([self.device, self.among, self.labels])

    def suits(self, agent: str, device: Device) -> bool:
        return (
            self.device in (device.url, f"{platform_of(device.url)}://")
            and (
                not self.among
                or not {device.url, device_id(agent, device.url)}.isdisjoint(self.among)
            )
            and all(label in device.labels for label in self.labels)
        )

    def __str__(self) -> str:
        labels = f" with the labels {', '.join(self.labels)}" if self.labels else ""
        return (" or ".join(self.among) or self.device) + labels
