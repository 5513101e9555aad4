"""Stand-in phones that cost next to nothing: each shows a counter, and logs what is done to it.

They stand behind the real device agent, which this module runs as a process:

    python -m benchmarks.pool.counters NAME LISTEN EXECUTOR PHONES LOG_FOLDER
"""

import asyncio
import json
import sys
import time
import uuid
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from device_agent.backends import Backends
from device_agent.driver import Backend, Driver, Frame, Launch, Snapshot
from device_agent.membership import Membership
from device_agent.offered_devices import OfferedDevices
from device_agent.service import DeviceService
from trodden_core.rpc.serving import Exposure, serving
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Assertion, Case, Step
from trodden_core.v1.device_pb2 import App, Device, Login
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.tree_pb2 import Node, Rect, Tree

Note = dict[str, Any]
"""A "prepare", "open", "tap" or "close": when, where, and in which app and session."""
Witness = Callable[[Note], Awaitable[None]]

PICTURE_BYTES = 30_000
_TAP_SECONDS = 0.05
_SHELVES = ("Fiction", "History", "Poetry", "Travel", "Science", "Drama", "Essays", "Atlases")


def counting_job(app: str, taps: int, **case: Any) -> Job:
    steps = [
        Step(intent="Tap Add", assertions=[Assertion(sentence=f'page contains "{n} in the tin"')])
        for n in range(1, taps + 1)
    ]
    return Job(case=Case(name=app, steps=steps, **case), device="android://", app=App(id=app))


class Counters(Backends):
    def __init__(self, serials: Sequence[str], witness: Witness) -> None:
        super().__init__()
        self._serials, self._witness = serials, witness

    def of(self, url: str) -> Backend:
        return self

    async def devices(self) -> Sequence[Device]:
        return [Device(url=f"android://{serial}", name="Counter") for serial in self._serials]

    async def prepare(self, url: str) -> None:
        await self._witness({"what": "prepare", "at": time.time(), "device": url})

    async def launch(self, url: str, launch: Launch) -> Driver:
        files = {name: path.read_text() for name, path in launch.files.items()}
        session = {"device": url, "app": launch.app.id, "session": uuid.uuid4().hex}
        counter = _Counter(session, self._witness)
        await counter.tell("open", files=files)
        return counter


class _Counter:
    missing_capabilities: Sequence[str] = ()
    scrolled_to = None

    def __init__(self, session: Note, witness: Witness) -> None:
        self._session, self._witness = session, witness
        self._count, self._tree = 0, _screen(0)

    async def tell(self, what: str, **more: object) -> None:
        await self._witness({"what": what, "at": time.time(), **self._session, **more})

    async def observe(self, timeout: float, pictured: bool = False) -> Snapshot:
        return Snapshot(self._tree)

    async def wait_for_change(self, timeout: float) -> None:
        await asyncio.sleep(timeout)

    async def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
        await self.tell("tap")
        if action.HasField("input_text"):
            return "•" * len(action.input_text.text)
        self._count += node is not None and node.text == "Add"
        self._tree = _screen(self._count)
        return None

    def conceal(self, secrets: Sequence[str]) -> None:
        """Its pictures show nothing."""

    def query(self, css: Sequence[str]) -> None:
        """It has no CSS."""

    async def picture(self, tree: Tree) -> Frame | None:
        return Frame(tree.SerializeToString().ljust(PICTURE_BYTES), time.monotonic())

    async def screenshot(self) -> Frame | None:
        return None

    async def clipboard(self) -> str:
        return ""

    async def login(self) -> Login:
        return Login()

    async def recent_frames(self) -> Sequence[Frame]:
        return ()

    async def close(self) -> Sequence[str]:
        await self.tell("close")
        return ()


def _screen(count: int) -> Tree:
    tree = Tree(platform=tree_pb2.PLATFORM_ANDROID, width=1080, height=2400, title="Tin")
    tree.nodes.add(parent=-1, window=tree_pb2.WINDOW_APP, bounds=Rect(right=1080, bottom=2400))
    rows = [
        Node(role=tree_pb2.ROLE_TEXT, text=f"{count} in the tin"),
        Node(role=tree_pb2.ROLE_FIELD, name="Combination", input_type="password"),
        *(Node(role=tree_pb2.ROLE_BUTTON, text=t, clickable=True) for t in ("Add", *_SHELVES)),
    ]
    for index, node in enumerate(rows, start=1):
        node.bounds.CopyFrom(Rect(left=40, top=200 * index, right=1040, bottom=200 * index + 120))
    tree.nodes.extend(rows)
    return tree


async def _serve(name: str, listen: str, executor: str, phones: str, folder: str) -> None:
    # Unbuffered, so that a line outlasts a kill.
    log = await asyncio.to_thread(Path(folder, f"{name}.jsonl").open, "ab", buffering=0)

    async def witness(note: Note) -> None:
        log.write(json.dumps(note).encode() + b"\n")
        if note["what"] == "tap":
            await asyncio.sleep(_TAP_SECONDS)

    await witness({"what": "boot", "at": time.time()})
    counters = Counters([f"{name}-{number}" for number in range(int(phones))], witness)
    agent = DeviceService(
        OfferedDevices({"android://": []}), Membership(executor, name=name), counters
    )
    async with serving(agent, listen, exposure=Exposure()):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
