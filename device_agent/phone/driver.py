"""The driver that Android and iOS share: waits for the screen to settle, acts, takes pictures."""

import asyncio
import itertools
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from device_agent.driver import DeviceError, Frame, Launch, Snapshot, Unreachable
from device_agent.phone.actions import PhoneActions
from device_agent.phone.command_queue import CommandQueue
from device_agent.phone.controller import AppController
from device_agent.phone.log_redaction import without_typed
from device_agent.phone.phone_input import PhoneInput
from device_agent.phone.screenshots import Screenshot, ScreenshotHistory
from device_agent.phone.settings import PhoneSettings
from device_agent.phone.watcher import FEWEST_LOOKS, ScreenWatcher
from trodden_core.datamodel.queries import FOCUS, VISIBLE
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Incident, Login
from trodden_core.v1.tree_pb2 import Node, Tree

_IDLE_PACE_SECONDS = 0.1
_FRAME_SECONDS = 1.0


class PhoneDriver:
    scrolled_to = None
    """Scrolling is an action of its own on a phone."""

    def __init__(
        self,
        queue: CommandQueue,
        controller: AppController,
        launch: Launch,
        settings: PhoneSettings,
    ) -> None:
        self.missing_capabilities = controller.missing_capabilities
        self._queue, self._controller, self._settings = queue, controller, settings
        self._video_seconds = launch.video_seconds
        self._watcher = ScreenWatcher(controller, settings.phone_pace_seconds)
        self._actions = PhoneActions(PhoneInput(controller, self._watcher, settings), launch)
        self._screenshots = ScreenshotHistory(controller, self._watcher, launch.video_seconds)
        self._typed: set[str] = set()
        self._starting = True
        self._react_by = 0.0
        queue.holder = self

    async def observe(self, timeout: float, pictured: bool = False) -> Snapshot:
        deadline = time.monotonic() + timeout
        if self._starting:
            await self._queue.run(self._watcher.check_network)
            await self._await_app(deadline)
            self._starting = False
        snapshot = await self._settled(deadline, pictured)
        self._screenshots.present = snapshot.tree
        incidents = [
            Incident(kind=incident.kind, detail=without_typed(incident.detail, self._typed))
            for incident in snapshot.incidents
        ]
        whole, self._actions.whole_list = self._actions.whole_list, None
        return replace(snapshot, incidents=incidents, reads_whole_lists=True, whole_list=whole)

    async def wait_for_change(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not self._watcher.has_changes and (left := deadline - time.monotonic()) > 0:
            await asyncio.sleep(min(_IDLE_PACE_SECONDS, left))
            await self._queue.run(self._poll)

    async def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
        if self._queue.holder is not self:
            raise Unreachable("Another run has taken this phone, under another of its URLs.")
        self._typed.update((action.input_text.text, action.select.option * action.select.or_type))
        self._screenshots.present = None
        self._screenshots.footage.note_action()
        self._controller.insist_on_visibility(False)
        try:
            read_back = await self._queue.run(lambda: self._actions.perform(action, node, to))
            self._starting |= action.HasField("launch_app")
            return read_back
        finally:
            self._react_by = time.monotonic() + self._settings.phone_reaction_seconds

    def conceal(self, secrets: Sequence[str]) -> None:
        self._screenshots.conceal(secrets)
        self._typed.update(secrets)

    def query(self, css: Sequence[str]) -> None:
        """A phone's screen has no CSS, but can be asked for its focus and for what shows."""
        if VISIBLE in css:
            self._controller.insist_on_visibility(True)
        if FOCUS in css:
            self._controller.follow_focus()

    async def picture(self, tree: Tree) -> Frame | None:
        return await _painted(await self._queue.run(lambda: self._screenshots.of(tree)))

    async def screenshot(self) -> Frame | None:
        return await _painted(await self._queue.run(self._screenshots.take))

    async def recent_frames(self) -> Sequence[Frame]:
        if not self._video_seconds:
            return ()
        with suppress(DeviceError):  # The frames from before a phone was lost are still evidence.
            await self._queue.run(self._screenshots.take)
        shots = await self._queue.run(self._screenshots.footage.cut)
        return [Frame(frame.image, at) for at, shot in shots if (frame := await _painted(shot))]

    async def clipboard(self) -> str:
        return await self._queue.run(self._controller.state.read_clipboard)

    async def login(self) -> Login:
        return Login()

    async def close(self) -> Sequence[str]:
        try:
            lines = await self._queue.run(self._controller.close)
        except DeviceError as error:
            lines = [f"The device's log could not be read: {error}"]
        return without_typed("\n".join(lines), self._typed).splitlines()

    async def _await_app(self, deadline: float) -> None:
        watcher = self._watcher
        while True:
            tree = await self._queue.run(watcher.look)
            arrived = bool(tree.nodes) and not watcher.foreign_app
            if arrived or watcher.incidents or time.monotonic() > deadline:
                return

    async def _settled(self, deadline: float, pictured: bool) -> Snapshot:
        """Look until two dumps agree, giving an action time to show that it did something."""
        watcher, looks = self._watcher, itertools.count(1)
        give_up = min(deadline, time.monotonic() + self._settings.phone_motion_seconds)
        react_by, self._react_by = min(self._react_by, deadline), 0.0

        def look() -> Snapshot | None:
            if pictured and watcher.on_a_new_screen:
                self._screenshots.prefetch()
            else:
                watcher.look()
            now = time.monotonic()
            late = next(looks) >= FEWEST_LOOKS and now >= give_up
            if watcher.still:
                return watcher.snapshot() if watcher.has_changes or now >= react_by else None
            if late and now < deadline:
                watcher.ignore_motion()
            return watcher.snapshot() if late else None

        # One look at a time, so that a picture need not wait for them all.
        while (snapshot := await self._queue.run(look)) is None:
            continue
        return snapshot

    def _poll(self) -> None:
        """While a run waits, the phone has time for what would slow an action down."""
        self._screenshots.drop_prefetched()
        self._watcher.look()
        if self._watcher.has_changes:
            return
        self._watcher.check_network()
        if self._video_seconds and self._screenshots.seconds_since_last() > _FRAME_SECONDS:
            self._screenshots.take()


async def _painted(shot: Screenshot | None) -> Frame | None:
    return None if shot is None else await asyncio.to_thread(lambda: shot.frame)
