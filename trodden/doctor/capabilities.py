"""Tries a driver's capabilities on an app's first screen, and leaves the app as it was."""

import io
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import grpc

from trodden.doctor.diagnosis import Diagnosis, State
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_UP, Action
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub

SAMPLE = "Trodden é 测试"
_SECONDS = 300
_LEASE = "doctor"
_NOT_TRIED = "long press, drag, back, deep links, install and clearing data could change the app"


class CapabilityFailed(Exception):
    """A capability does not work."""

    def __init__(self, detail: str, log: str = "") -> None:
        super().__init__(detail)
        self.log = log


class CannotTry(Exception):
    """The screen offers no harmless way to try a capability."""


class CapabilityCheck:
    def __init__(self, agent: DeviceServiceStub, device: str, app: str) -> None:
        self._agent, self._device, self._app = agent, device, app
        self._session, self._seen, self._tree = "", pb.Observation(), tree_pb2.Tree()

    def run(self) -> Iterator[Diagnosis]:
        remedy = "Check the app's id or address, and that it is installed."
        yield _attempt("launch", self._launch, remedy)
        if not self._session:
            return
        try:
            for subject, check, remedy in self._checks():
                yield _attempt(subject, check, remedy)
        finally:
            closed = _attempt("log", self._close, "Check the device's connection.")
        yield closed
        yield Diagnosis("not tried", State.SKIPPED, _NOT_TRIED)

    def _checks(self) -> list[tuple[str, Callable[[], str], str]]:
        return [
            ("screen", self._read, "Unlock the device. A game or a canvas has no nodes to read."),
            ("network", self._network, "Connect the device to Wi-Fi or mobile data."),
            ("picture", self._picture, "Use a build of the app that allows screenshots."),
            ("tap and type", self._type, "Allow simulated input in the developer options."),
            (
                "hide keyboard",
                self._hide_keyboard,
                "Have cases scroll to what the keyboard covers.",
            ),
            ("scroll", self._scroll, "Allow simulated input in the developer options."),
            ("rotate", self._rotate, "Turn the device's rotation lock off."),
            ("video", self._video, "Use a build of the app that allows screenshots."),
        ]

    def _launch(self) -> str:
        app = pb.App(id=self._app, keep_data=True, keep_permissions=True)
        request = pb.OpenRequest(device=self._device, app=app, lease=_LEASE, video_seconds=10)
        opened = self._agent.Open(request, timeout=_SECONDS)
        self._session = opened.session
        self._take(opened.observation)
        if self._seen.foreign_app:
            raise CapabilityFailed(f"{self._seen.foreign_app} is in front")
        return " ".join([f"{self._app} is in front.", *opened.missing_capabilities])

    def _read(self) -> str:
        started = time.monotonic()
        request = pb.ObserveRequest(session=self._session, revision=self._seen.revision)
        self._take(self._agent.Observe(request, timeout=_SECONDS).observation)
        if not any(node.text or node.name for node in self._tree.nodes):
            raise CapabilityFailed("nothing on the screen can be read")
        took = round((time.monotonic() - started) * 1000)
        return f"{len(self._tree.nodes)} nodes, {self._tree.width}x{self._tree.height}, {took} ms"

    def _network(self) -> str:
        if self._tree.platform == tree_pb2.PLATFORM_IOS:
            raise CannotTry("WebDriverAgent cannot tell")
        if self._seen.offline:
            raise CapabilityFailed("the device is offline")
        return "online"

    def _picture(self) -> str:
        from PIL import Image

        width, height = Image.open(io.BytesIO(self._capture(video=False))).size
        return f"{width}x{height}, {width / max(1, self._tree.width):.3g} pixels to a unit"

    def _type(self) -> str:
        """Finding the text in that very field also shows that taps land where they are aimed."""
        fields = self._plain_fields()
        if not fields or any(node.window in DIALOGS for node in self._tree.nodes):
            raise CannotTry("the first screen has no free text field")
        before = self._tree.nodes[fields[0]].value
        self._act(fields[0], input_text={"text": SAMPLE, "clear_first": True})
        holding = [
            index for index in self._plain_fields() if self._tree.nodes[index].value == SAMPLE
        ]
        if fields := holding or self._plain_fields():
            self._act(fields[0], input_text={"text": before, "clear_first": True})
        if not holding:
            raise CapabilityFailed(f'"{SAMPLE}" was typed, but the field does not hold it')
        return f'"{SAMPLE}" was typed, read back and taken out again'

    def _hide_keyboard(self) -> str:
        if not self._keyboard_is_up():
            raise CannotTry("no keyboard is up")
        self._act(hide_keyboard={})
        if self._keyboard_is_up():
            raise CapabilityFailed("the keyboard stayed up")
        return "it went down"

    def _scroll(self) -> str:
        before = self._seen.revision
        self._act(scroll={"direction": DIRECTION_DOWN})
        if self._seen.revision == before:
            raise CannotTry("the gesture was sent, but this screen does not scroll")
        self._act(scroll={"direction": DIRECTION_UP})
        return "down and up again"

    def _rotate(self) -> str:
        wide = self._tree.width > self._tree.height
        self._act(rotate={"landscape": not wide})
        turned = (self._tree.width > self._tree.height) != wide
        self._act(rotate={"landscape": wide})
        if not turned:
            raise CannotTry("the app keeps to one orientation")
        return "turned and turned back"

    def _video(self) -> str:
        return f"{len(self._capture(video=True)):,} bytes"

    def _close(self) -> str:
        closed = self._agent.Close(pb.CloseRequest(session=self._session), timeout=_SECONDS)
        return f"lines kept: {len(closed.log)}"

    def _plain_fields(self) -> list[int]:
        return [
            index
            for index, node in enumerate(self._tree.nodes)
            if node.role == tree_pb2.ROLE_FIELD and node.input_type in ("", "text", "search")
            if not (node.state.disabled or node.state.read_only or node.covered)
        ]

    def _keyboard_is_up(self) -> bool:
        return any(node.window == tree_pb2.WINDOW_KEYBOARD for node in self._tree.nodes)

    def _act(self, node: int | None = None, **kind: Any) -> None:
        request = pb.ActRequest(
            session=self._session,
            lease=_LEASE,
            action_id=uuid.uuid4().hex,
            revision=self._seen.revision,
            action=Action(**kind),
            node=node,
        )
        reply = self._agent.Act(request, timeout=_SECONDS)
        self._take(reply.observation)
        if reply.delivery != pb.DELIVERY_DELIVERED:
            raise CapabilityFailed(reply.detail)

    def _take(self, observation: pb.Observation) -> None:
        self._seen = observation
        if observation.HasField("tree"):
            self._tree = observation.tree
        for incident in observation.incidents:
            if incident.kind in (pb.Incident.KIND_CRASH, pb.Incident.KIND_NOT_RESPONDING):
                raise CapabilityFailed("the app crashed or froze", incident.detail)

    def _capture(self, *, video: bool) -> bytes:
        request = pb.CaptureRequest(
            session=self._session, revision=self._seen.revision, video=video
        )
        data = b"".join(part.chunk.data for part in self._agent.Capture(request, timeout=_SECONDS))
        if not data:
            raise CapabilityFailed("the device gave no picture")
        return data


def _attempt(subject: str, check: Callable[[], str], remedy: str) -> Diagnosis:
    try:
        return Diagnosis(subject, State.OK, check())
    except CannotTry as reason:
        return Diagnosis(subject, State.SKIPPED, str(reason))
    except CapabilityFailed as failure:
        return Diagnosis(subject, State.FAILED, str(failure), remedy, failure.log)
    except grpc.RpcError as error:
        return Diagnosis(subject, State.FAILED, error.details() or error.code().name, remedy)
