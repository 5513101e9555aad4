"""One open app: numbers its screens, refuses stale or repeated actions and hides secrets."""

import asyncio
import time
from collections.abc import Mapping

import grpc

from device_agent.driver import (
    DeviceError,
    Driver,
    Frame,
    Launch,
    Refused,
    ReplyLost,
    ScrolledTo,
    Snapshot,
    TargetMoved,
)
from device_agent.leases import slot_of
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.queries import all_nodes
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.rpc.security import remote_caller
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Rect, Tree

ENDED = "the session has ended, or another run has taken the device"
_KEPT_TREES = 16
_LONGEST_CLIPBOARD = 100_000


class Session:
    def __init__(self, driver: Driver, request: pb.OpenRequest, launch: Launch) -> None:
        self.driver, self.app = driver, request.app.id
        self.slot, self.epoch, self.lease = slot_of(request), request.epoch, request.lease
        self.closing: asyncio.Task[list[str]] | None = None
        self.closed = asyncio.Event()
        self.last_used = time.monotonic()
        self.redactor = Redactor()
        self._timeout = launch.timeout
        self._call_lock, self._action_lock = asyncio.Lock(), asyncio.Lock()
        self._revision = 0
        self._trees: dict[int, Tree] = {}
        self._action_ids: set[str] = set()
        self._scrolled: dict[str, ScrolledTo] = {}

    @property
    def is_leased(self) -> bool:
        return bool(self.epoch) and not self.closed.is_set()

    def conceal(self, secrets: Mapping[str, str]) -> None:
        if secrets:
            self.redactor.add(secrets)
            self.driver.conceal(list(self.redactor.secrets))

    async def observe(self, revision: int = 0, wait: float = 0) -> pb.Observation:
        async with self._call_lock:
            self._require_open()
            if wait and revision == self._revision:
                await self.driver.wait_for_change(wait)
                self._require_open()
            return self._report(await self.driver.observe(self._timeout), revision)

    async def act(self, request: pb.ActRequest) -> pb.ActResponse:
        async with self._call_lock:
            async with self._action_lock:
                self._validate(request)
                self.conceal(request.secrets)
                response = await self._perform(request)
            self._require_open()
            timeout = request.timeout_ms / 1000 or self._timeout
            snapshot = await self.driver.observe(timeout, request.pictured)
            self.redactor.message(response)
            response.observation.CopyFrom(self._report(snapshot, request.revision))
            return response

    async def login(self, lease: str) -> pb.Login:
        async with self._call_lock:
            self._require_lease(lease)
            login = await self.driver.login()
        self.conceal({f"${{secret:token {n}}}": each for n, each in enumerate(login.secrets, 1)})
        return login

    async def clipboard(self) -> str | None:
        async with self._call_lock:
            self._require_open()
            try:
                text = await self.driver.clipboard()
            except Refused:
                return None
        return self.redactor.whole(text) if len(text) <= _LONGEST_CLIPBOARD else None

    async def picture(self, request: pb.CaptureRequest) -> Frame | None:
        if request.fresh:
            return await self.driver.screenshot()
        if request.action_id:
            scrolled = self._scrolled.get(request.action_id)
            return await scrolled.picture() if scrolled else None
        tree = self._trees.get(request.revision or self._revision)
        return None if tree is None else await self.driver.picture(tree)

    def close(self) -> asyncio.Task[list[str]]:
        """No action begins from now on. The task ends once none is under way, with the log."""
        self.closing = self.closing or asyncio.create_task(self._close_driver())
        return self.closing

    def _require_open(self) -> None:
        if self.closing:
            raise ServiceError(grpc.StatusCode.NOT_FOUND, ENDED)

    async def _close_driver(self) -> list[str]:
        try:
            async with self._action_lock:
                return self.redactor.texts(await self.driver.close())
        except DeviceError:
            return []
        finally:
            self.closed.set()

    def _require_lease(self, lease: str) -> None:
        self._require_open()
        if lease != self.lease:
            raise ServiceError(grpc.StatusCode.PERMISSION_DENIED, "the lease is stale")

    def _validate(self, request: pb.ActRequest) -> None:
        self._require_lease(request.lease)
        if not request.action_id or has_trait(request.action, Trait.EXECUTOR_ONLY):
            details = "an action needs an id, and a kind that a device can perform"
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, details)
        if remote_caller.get() and _is_a_file(request.action.open_link.url):
            details = "a device agent opens no file: address for a remote caller"
            raise ServiceError(grpc.StatusCode.PERMISSION_DENIED, details)
        if request.action_id in self._action_ids:
            raise ServiceError(grpc.StatusCode.ALREADY_EXISTS, "this action was already received")
        self._action_ids.add(request.action_id)

    async def _perform(self, request: pb.ActRequest) -> pb.ActResponse:
        if request.revision != self._revision:
            return pb.ActResponse(delivery=pb.DELIVERY_STALE, detail="the screen has changed")
        node = self._node(request.node, request.part) if request.HasField("node") else None
        to = self._node(request.to_node, request.to_part) if request.HasField("to_node") else None
        try:
            read_back = await self.driver.perform(request.action, node, to)
        except TargetMoved as error:
            return pb.ActResponse(delivery=pb.DELIVERY_STALE, detail=str(error))
        except Refused as error:
            return pb.ActResponse(delivery=pb.DELIVERY_REFUSED, detail=str(error))
        except ReplyLost as error:
            return pb.ActResponse(delivery=pb.DELIVERY_UNKNOWN, detail=str(error))
        response = pb.ActResponse(delivery=pb.DELIVERY_DELIVERED, read_back=read_back)
        if scrolled := self.driver.scrolled_to:
            earlier = list(self._scrolled.items())[-_KEPT_TREES:]
            self._scrolled = dict([*earlier, (request.action_id, scrolled)])
            response.scrolled_to.CopyFrom(scrolled.bounds)
        return response

    def _node(self, index: int, part: Rect) -> Node:
        nodes = all_nodes(self._trees[self._revision])
        if not 0 <= index < len(nodes):
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, f"the screen has no node {index}")
        node = Node(part=part if part.ByteSize() else None)
        node.MergeFrom(nodes[index])
        return node

    def _report(self, snapshot: Snapshot, known_revision: int) -> pb.Observation:
        last = self._trees.get(self._revision)
        if snapshot.tree is not last and snapshot.tree != last:
            self._revision += 1
            self._trees.pop(self._revision - _KEPT_TREES, None)
        self._trees[self._revision] = snapshot.tree
        observation = pb.Observation(
            revision=self._revision,
            tree=None if known_revision == self._revision else snapshot.tree,
            appeared=snapshot.appeared,
            incidents=snapshot.incidents,
            foreign_app=snapshot.foreign_app,
            offline=snapshot.offline,
            pending=snapshot.pending,
            resting_ms=round(snapshot.resting * 1000),
            trace=snapshot.trace,
            gestures=snapshot.gestures,
            traffic=snapshot.traffic,
            reads_whole_lists=snapshot.reads_whole_lists,
            whole_list=snapshot.whole_list,
        )
        for gesture in observation.gestures:
            self.redactor.tree(gesture.tree)
        self.redactor.tree(observation.tree)
        self.redactor.tree(observation.whole_list.tree)
        self.redactor.message(observation)
        return observation


def _is_a_file(url: str) -> bool:
    return "".join(char for char in url if char > " ").lower().startswith("file:")
