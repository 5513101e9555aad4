"""A phone's recent screenshots, with secrets painted over."""

import io
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from device_agent.driver import Frame
from device_agent.phone.handset import Handset
from device_agent.phone.nodes import box_of
from device_agent.phone.watcher import Watcher
from trodden_core.geometry import Box
from trodden_core.v1.tree_pb2 import Tree

_KEPT = 24


@dataclass(frozen=True)
class _Shot:
    tree: Tree
    frame: Frame


class Album:
    """Every method but `conceal` runs on the phone's line."""

    def __init__(self, handset: Handset, watcher: Watcher) -> None:
        self._handset, self._watcher = handset, watcher
        self._shots: deque[_Shot] = deque(maxlen=_KEPT)
        self._secrets: frozenset[str] = frozenset()

    def conceal(self, secrets: Iterable[str]) -> None:
        self._secrets |= set(filter(None, secrets))

    def of(self, tree: Tree) -> Frame | None:
        """A screen that still shows is pictured anew, since pixels change where no node does."""
        kept = [shot.frame for shot in self._shots if shot.tree is tree]
        showing = tree is self._watcher.tree and self._watcher.still
        return kept[-1] if kept and not showing else self.take()

    def seconds_since_last(self) -> float:
        return time.monotonic() - self._shots[-1].frame.time if self._shots else float("inf")

    def take(self) -> Frame | None:
        before = self._watcher.tree
        image, taken = self._handset.screenshot(), time.monotonic()
        if image is None:
            return None
        if self._secrets:
            # The picture lies between two dumps, and a secret may be where either has it.
            after = self._watcher.present()
            if not after.nodes:
                return None
            image = _painted(image, after, self._exposed(before) | self._exposed(after))
            if image is None:
                return None
        frame = Frame(image, taken)
        self._shots.append(_Shot(before if self._watcher.still else Tree(), frame))
        return frame

    def last(self, seconds: float) -> Sequence[Frame]:
        """Those of the last seconds, led by the one that was showing when they began."""
        start = time.monotonic() - seconds
        frames = [shot.frame for shot in self._shots]
        earlier = [Frame(frame.image, start) for frame in frames if frame.time < start]
        return earlier[-1:] + [frame for frame in frames if frame.time >= start]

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
