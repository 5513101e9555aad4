"""Lists the iPhones and simulators that run WebDriverAgent, and connects to them."""

import re
from collections.abc import Sequence

from device_agent.driver import Unreachable
from device_agent.phone.backend import PhoneBackend
from device_agent.phone.controller import Phone
from device_agent.phone.settings import PhoneSettings
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.tree_pb2 import PLATFORM_IOS

_URL = re.compile(
    r"ios://(?P<host>[\w.-]+|\[[\da-fA-F:]+\])(:(?P<port>\d{1,5}))?/?(\?udid=(?P<udid>\w[\w-]*))?",
    re.ASCII,
)
_PROBE_SECONDS = 3


class IosBackend(PhoneBackend):
    def find(self, settings: PhoneSettings) -> Sequence[Device]:
        return [probe(url.strip()) for url in settings.ios_devices.split(",") if url.strip()]

    def identify(self, url: str, settings: PhoneSettings) -> tuple[str, Phone]:
        from device_agent.ios.controller import IosPhone
        from device_agent.ios.webdriveragent import WebDriverAgent

        address, udid = _parse(url)
        agent = WebDriverAgent(
            address, settings.phone_command_seconds, settings.phone_reconnect_seconds
        )
        return f"{address}/{udid}", IosPhone(agent, udid)


def probe(url: str) -> Device:
    """Asks only for the status, which leaves another client's session alone."""
    from device_agent.ios.webdriveragent import WebDriverAgent

    device = Device(url=url, platform=PLATFORM_IOS)
    try:
        system = WebDriverAgent(_parse(url)[0], _PROBE_SECONDS, 0).status()["os"]
        device.name = f"{system.get('name', 'iOS')} {system.get('version', '')}".strip()
    except (Unreachable, ValueError) as error:
        device.problem = str(error)
    return device


def _parse(url: str) -> tuple[str, str]:
    match = _URL.fullmatch(url)
    if match is None or not 0 < int(match["port"] or 8100) < 65536:
        raise ValueError(f"{url!r} is not ios://HOST:PORT, the address of WebDriverAgent")
    return f"{match['host']}:{match['port'] or 8100}", match["udid"] or ""
