"""A phone's recent screenshots, with secrets painted over."""

import io
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

from device_agent.driver import Frame
from device_agent.phone.handset import Handset
from device_agent.phone.nodes import box_of
from device_agent.phone.watcher import Watcher
from trodden_core.geometry import Box
from trodden_core.v1.tree_pb2 import Tree

_KEPT = 24


@dataclass(frozen=True)
class Shot:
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


class Album:
    """Every method but `conceal` runs on the phone's line."""

    def __init__(self, handset: Handset, watcher: Watcher) -> None:
        self._handset, self._watcher = handset, watcher
        self._shots: deque[Shot] = deque(maxlen=_KEPT)
        self._secrets: frozenset[str] = frozenset()
        self._ahead: Shot | None = None

    def conceal(self, secrets: Iterable[str]) -> None:
        self._secrets |= set(filter(None, secrets))

    def of(self, tree: Tree) -> Shot | None:
        """A screen that still shows is pictured anew, since pixels change where no node does."""
        ahead, self._ahead = self._ahead, None
        if ahead and ahead.tree is tree:
            return ahead
        kept = [shot for shot in self._shots if shot.still and shot.tree is tree]
        showing = tree is self._watcher.tree and self._watcher.still
        return kept[-1] if kept and not showing else self.take()

    def seconds_since_last(self) -> float:
        return time.monotonic() - self._shots[-1].time if self._shots else float("inf")

    def take(self) -> Shot | None:
        if self._secrets:
            return self._between_dumps()
        return self._keep(self._handset.screenshot(), set())

    def look_ahead(self) -> None:
        """Looks at the screen and pictures it on the way, for `of` to hand out if it is still.

        A picture taken afterwards would leave the dump too old for the next action to rely on.
        """
        self._ahead = self._between_dumps()
        if self._ahead and not self._ahead.still:
            self._shots.pop()  # Nobody asked for it, and what moves is hard to paint over.
            self._ahead = None

    def forget_ahead(self) -> None:
        self._ahead = None

    def last(self, seconds: float) -> Sequence[Shot]:
        """Those of the last seconds, led by the one that was showing when they began."""
        start = time.monotonic() - seconds
        earlier = [replace(shot, time=start) for shot in self._shots if shot.time < start]
        return earlier[-1:] + [shot for shot in self._shots if shot.time >= start]

    def _between_dumps(self) -> Shot | None:
        """A secret may be where either dump has it, or on its way from one place to the other."""
        before, after = self._watcher.tree, self._watcher.look(pictured=True)
        if not self._secrets:
            return self._keep(self._watcher.screenshot, set())
        if not (before.nodes and after.nodes):
            return None
        was, now = self._exposed(before), self._exposed(after)
        boxes = now if was <= now else {reduce(Box.union, was | now)}
        return self._keep(self._watcher.screenshot, boxes)

    def _keep(self, image: bytes | None, secrets: set[Box]) -> Shot | None:
        if image is None:
            return None
        watcher = self._watcher
        self._shots.append(Shot(watcher.tree, watcher.still, time.monotonic(), image, secrets))
        return self._shots[-1]

    def _exposed(self, tree: Tree) -> set[Box]:
        return {
            box_of(node)
            for node in tree.nodes
            # A password field shows its last character for a moment.
            if (node.input_type == "password" and node.value)
            or any(secret in f"{node.text}\n{node.name}\n{node.value}" for secret in self._secrets)
        }


def _painted(image: bytes, tree: Tree, boxes: set[Box]) -> bytes | None:
    if not boxes:
        return image
    from PIL import Image, ImageDraw

    try:
        picture = Image.open(io.BytesIO(image)).convert("RGB")
    except OSError:
        return None
    if (picture.width > picture.height) != (tree.width > tree.height):
        return None
    scale = picture.width / tree.width  # An iPhone's tree is in points, its picture in pixels.
    draw = ImageDraw.Draw(picture)
    for box in boxes:
        draw.rectangle([side * scale for side in box], fill="#444444")
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=80)
    return out.getvalue()
