"""What observing an unchanged phone screen costs, as a share of a full observation.

A full observation parses the dump, sends the tree and has it perceived. The real phone driver,
device service and perception service run over gRPC. The phone's own time is left out: its place
is taken by a controller that hands over an invented list screen at once.

    python -m benchmarks.observation
"""

import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import Any, cast
from unittest import mock

from device_agent.android import dump as android
from device_agent.driver import Launch
from device_agent.ios import dump as ios
from device_agent.phone.backend import PhoneBackend
from device_agent.phone.controller import AppController, DumpParser, Phone, Reading
from device_agent.phone.settings import PhoneSettings
from device_agent.service import DeviceService
from perception_svc.service import PerceptionService
from trodden_core.rpc.channels import connect
from trodden_core.rpc.serving import serving
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1 import tree_pb2
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.perception_pb2 import PerceiveRequest
from trodden_core.v1.perception_pb2_grpc import PerceptionServiceStub

LIMIT = 0.25
ROWS = (6, 18, 60)
ROUNDS = 200
_FLAGS = "checkable checked focusable focused scrollable long-clickable password selected"


def android_dump(rows: int, edition: int) -> str:
    def node(kind: str, box: tuple[int, int, int, int], text: str = "", inner: str = "") -> str:
        flags = " ".join(f'{name}="false"' for name in _FLAGS.split())
        return (
            f'<node index="0" text="{text}" resource-id="com.example.library:id/{kind.lower()}" '
            f'class="android.widget.{kind}" package="com.example.library" content-desc="" {flags} '
            f'clickable="{str(kind == "Button").lower()}" enabled="true" visible-to-user="true" '
            f'bounds="[{box[0]},{box[1]}][{box[2]},{box[3]}]" hint="">{inner}</node>'
        )

    def row(number: int) -> str:
        top, bottom = 2400 * number // rows, 2400 * (number + 1) // rows
        parts = (
            node("ImageView", (0, top, 100, bottom))
            + node("TextView", (100, top, 600, bottom), f"Volume {number}")
            + node("TextView", (600, top, 800, bottom), f"Due in {edition} days")
            + node("Button", (800, top, 1080, bottom), "Renew")
        )
        return node("LinearLayout", (0, top, 1080, bottom), inner=parts)

    screen = (0, 0, 1080, 2400)
    return (
        f"<hierarchy>{node('ListView', screen, inner=''.join(map(row, range(rows))))}</hierarchy>"
    )


def ios_dump(rows: int, edition: int) -> dict[str, Any]:
    def node(kind: str, box: Sequence[int], label: str = "", *children: object) -> dict[str, Any]:
        rect = dict(zip(("x", "y", "width", "height"), box, strict=True))
        flags = {"isEnabled": "1", "isVisible": "1", "isAccessible": "1", "isFocused": "0"}
        names = {"rawIdentifier": None, "name": label, "label": label, "value": None}
        return {"type": kind, "rect": rect, "children": list(children), **names, **flags}

    def row(number: int) -> dict[str, Any]:
        top, height = 844 * number // rows, 844 // rows
        return node(
            "Cell",
            (0, top, 390, height),
            "",
            node("Image", (0, top, 40, height)),
            node("StaticText", (40, top, 180, height), f"Volume {number}"),
            node("StaticText", (220, top, 90, height), f"Due in {edition} days"),
            node("Button", (310, top, 80, height), "Renew"),
        )

    return node("Table", (0, 0, 390, 844), "", *map(row, range(rows)))


_FORMATS: dict[str, tuple[Callable[[int, int], object], Callable[[Any], tree_pb2.Tree]]] = {
    "android": (android_dump, lambda dump: android.parse_dump(dump.encode())),
    "ios": (ios_dump, lambda source: ios.parse_dump(json.dumps(source).encode())),
}


class InstantPhone(PhoneBackend):
    """A backend, its one phone and that phone's controller, as far as observing needs them."""

    def __init__(self, parse: Callable[[Any], tree_pb2.Tree], dump: object) -> None:
        super().__init__()
        self.dump = dump
        parser = DumpParser(tree_pb2.PLATFORM_UNSPECIFIED, parse)
        self._controller = mock.Mock(missing_capabilities=(), offline=bool, close=list)
        self._controller.read = lambda pictured: Reading(parser.tree(self.dump))

    def find(self, settings: PhoneSettings) -> Sequence[pb.Device]:
        return []

    def identify(self, url: str, settings: PhoneSettings) -> tuple[str, Phone]:
        return url, cast(Phone, mock.Mock(launch=self._launch))

    def _launch(self, launch: Launch) -> AppController:
        return cast(AppController, self._controller)


async def measure(platform: str, rows: int, rounds: int = ROUNDS) -> tuple[int, float, float]:
    """The screen's nodes, and the median CPU seconds of an unchanged and a full observation."""
    render, parse = _FORMATS[platform]
    phone = InstantPhone(parse, render(rows, 0))
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("device_agent.backends.resolve_name", return_value=lambda: phone),
        mock.patch.dict(os.environ, TRODDEN_PHONE_PACE_SECONDS="0"),
    ):
        async with (
            serving(DeviceService(), f"unix:{folder}/device") as device_address,
            serving(PerceptionService(), f"unix:{folder}/perception") as perception_address,
            connect(device_address) as device_channel,
            connect(perception_address) as perception_channel,
        ):
            device: Any = DeviceServiceStub(device_channel)
            perception: Any = PerceptionServiceStub(perception_channel)
            opened = await device.Open(pb.OpenRequest(device=f"{platform}://"))
            request = pb.ObserveRequest(session=opened.session)
            times: dict[bool, list[float]] = {True: [], False: []}
            for turn in range(2, 2 * rounds + 2):
                # Every dump is a new object, so an unchanged one is compared in full.
                phone.dump, changed = render(rows, turn // 2), turn % 2 == 0
                started = time.process_time()
                seen = (await device.Observe(request)).observation
                if seen.HasField("tree"):
                    await perception.Perceive(PerceiveRequest(tree=seen.tree))
                times[changed].append(time.process_time() - started)
                if seen.HasField("tree") != changed:
                    raise AssertionError("a tree was sent for an unchanged screen, or withheld")
                request.revision = seen.revision
    nodes = len(opened.observation.tree.nodes)
    return nodes, statistics.median(times[False]), statistics.median(times[True])


def main() -> int:
    print("platform  nodes  unchanged ms  full ms  share")
    missed = False
    for platform in _FORMATS:
        for rows in ROWS:
            nodes, unchanged, full = asyncio.run(measure(platform, rows))
            share = unchanged / full
            missed |= share > LIMIT
            print(f"{platform:8} {nodes:6} {unchanged * 1e3:13.2f} {full * 1e3:8.2f} {share:6.2f}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
