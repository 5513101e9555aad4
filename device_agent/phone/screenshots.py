"""Keeps a phone's recent screenshots, with secrets painted over."""

import io
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce

from device_agent.driver import Frame
from device_agent.footage import Footage
from device_agent.phone.controller import AppController
from device_agent.phone.nodes import box_of
from device_agent.phone.watcher import ScreenWatcher
from trodden_core.screens.geometry import Box
from trodden_core.screens.painting import area_of, painted_over
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1.tree_pb2 import Tree

_KEPT = 24
_LONGEST_TOAST_SECONDS = 4


@dataclass(frozen=True)
class Screenshot:
    tree: Tree
    still: bool
    """The screen was at rest, so this is a picture of that tree."""
    time: float
    unpainted: bytes = field(repr=False)
    secrets: set[Box]

    @cached_property
    def frame(self) -> Frame | None:
        """Painting is slow, so it is left until now, when the phone need not wait for it."""
        image = _painted(self.unpainted, self.tree, self.secrets)
        return None if image is None else Frame(image, self.time)


class ScreenshotHistory:
    """Every method but `conceal` runs on the phone's command queue."""

    def __init__(
        self, controller: AppController, watcher: ScreenWatcher, video_seconds: int
    ) -> None:
        self.footage: Footage[Screenshot] = Footage(video_seconds)
        self._controller, self._watcher = controller, watcher
        self._shots: deque[Screenshot] = deque(maxlen=_KEPT)
        self._redactor = Redactor()
        self._prefetched: Screenshot | None = None
        self._last_filmed = b""
        self.present: Tree | None = None
        """The last tree that was reported, until an action begins."""

    def conceal(self, secrets: Iterable[str]) -> None:
        redactor = Redactor()  # A new one, since the phone's thread may be reading the old.
        known = {*self._redactor.secrets, *secrets}
        redactor.add({f"${{{number}}}": secret for number, secret in enumerate(known)})
        self._redactor = redactor

    def of(self, tree: Tree) -> Screenshot | None:
        """A screen that still shows is pictured anew, since pixels change where no node does."""
        prefetched, self._prefetched = self._prefetched, None
        if prefetched and prefetched.tree is tree:
            return prefetched
        kept = [shot for shot in self._shots if shot.still and shot.tree is tree]
        showing = tree is self._watcher.tree and self._watcher.still
        if tree is self.present and (showing or not kept):
            return self.take()
        return kept[-1] if kept else None

    def seconds_since_last(self) -> float:
        return time.monotonic() - self._shots[-1].time if self._shots else float("inf")

    def take(self) -> Screenshot | None:
        if self._redactor.secrets:
            return self._filmed(self._between_dumps())
        return self._filmed(self._keep(self._controller.screenshot(), set()))

    def prefetch(self) -> None:
        """Looks at the screen and pictures it on the way, for `of` to hand out if it is still.

        A picture taken afterwards would leave the dump too old for the next action to rely on.
        """
        self._prefetched = self._between_dumps()
        if self._prefetched and not self._prefetched.still:
            self._shots.pop()  # Nobody asked for it, and what moves is hard to paint over.
            self._prefetched = None
        self._filmed(self._prefetched)

    def drop_prefetched(self) -> None:
        self._prefetched = None

    def _filmed(self, shot: Screenshot | None) -> Screenshot | None:
        if shot and shot.unpainted != self._last_filmed:
            self._last_filmed = shot.unpainted
            self.footage.add(shot)
        return shot

    def _between_dumps(self) -> Screenshot | None:
        """A secret may be where either dump has it, or on its way from one place to the other."""
        before, after = self._watcher.tree, self._watcher.look(pictured=True)
        if not self._redactor.secrets:
            return self._keep(self._watcher.screenshot, set())
        # No tree says where a toast is.
        toasted, toast = self._watcher.last_toast
        showing = toast if time.monotonic() - toasted < _LONGEST_TOAST_SECONDS else ""
        if not (before.nodes and after.nodes) or self._redactor.text(showing) != showing:
            return None
        was, now = self._secret_boxes(before), self._secret_boxes(after)
        boxes = now if was <= now else {reduce(Box.union, was | now)}
        return self._keep(self._watcher.screenshot, boxes)

    def _keep(self, image: bytes | None, secrets: set[Box]) -> Screenshot | None:
        if image is None:
            return None
        watcher = self._watcher
        self._shots.append(
            Screenshot(watcher.tree, watcher.still, time.monotonic(), image, secrets)
        )
        return self._shots[-1]

    def _secret_boxes(self, tree: Tree) -> set[Box]:
        hidden = Tree()
        hidden.CopyFrom(tree)
        self._redactor.tree(hidden)
        return {
            box_of(node)
            for node, shown in zip(tree.nodes, hidden.nodes, strict=True)
            # A password field shows its last character for a moment.
            if (node.input_type == "password" and node.value)
            or node != shown
            or any(secret in f"{node.text}\n{node.value}" for secret in self._redactor.secrets)
        }


def _painted(image: bytes, tree: Tree, boxes: set[Box]) -> bytes | None:
    if not boxes:
        return image
    from PIL import Image

    try:
        width, height = Image.open(io.BytesIO(image)).size
        if (width > height) != (tree.width > tree.height):
            return None
        # Android's tree may leave out a bar at the bottom.
        down = tree.width * height / width
        return painted_over(image, [area_of(box, tree.width, down) for box in boxes])
    except OSError:
        return None
