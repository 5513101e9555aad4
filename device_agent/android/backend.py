"""Lists the Android devices of one adb server, and connects to them."""

import re
from collections.abc import Sequence

from device_agent.driver import Unreachable
from device_agent.phone.backend import PhoneBackend
from device_agent.phone.controller import Phone
from device_agent.phone.settings import PhoneSettings
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID

_URL = re.compile(r"android://([^\s/?#]*)/?")
_PROBLEMS = {
    "device": "",
    "unauthorized": "It has not allowed this computer. Accept the USB debugging prompt on it.",
    "offline": "It is offline. Plug it in again, or run `adb reconnect offline`.",
    "no": "adb has no permission to use it. Add a udev rule for it and join the plugdev group.",
}


class AndroidBackend(PhoneBackend):
    def find(self, settings: PhoneSettings) -> Sequence[Device]:
        try:
            return _attached(settings)
        except Unreachable as error:
            return [Device(url="android://", platform=PLATFORM_ANDROID, problem=str(error))]

    def identify(self, url: str, settings: PhoneSettings) -> tuple[str, Phone]:
        from device_agent.android.adb import Server
        from device_agent.android.controller import AndroidPhone

        match = _URL.fullmatch(url)
        if match is None:
            raise ValueError(f"{url!r} is not android://SERIAL, or android:// for the only device")
        serial = match[1] or _only_serial(settings)
        server = Server(settings.phone_command_seconds)
        return f"{server.host}:{server.port}/{serial}", AndroidPhone(server, serial, settings)


def _attached(settings: PhoneSettings) -> list[Device]:
    from device_agent.android.adb import Server

    return [
        Device(
            url=f"android://{info.serial}",
            platform=PLATFORM_ANDROID,
            name=info.tags.get("model", "").replace("_", " "),
            problem=_PROBLEMS.get(info.state, f"It is in {info.state} mode. Restart it."),
        )
        for info in Server(settings.phone_command_seconds).attached()
    ]


def _only_serial(settings: PhoneSettings) -> str:
    devices = _attached(settings)
    if not devices:
        raise Unreachable("No Android device is attached. Plug one in with USB debugging on.")
    if len(devices) > 1:
        urls = ", ".join(device.url for device in devices)
        raise ValueError(f"several Android devices are attached, so name one: {urls}")
    if devices[0].problem:
        raise Unreachable(f"{devices[0].url} cannot be used. {devices[0].problem}")
    return devices[0].url.removeprefix("android://")
