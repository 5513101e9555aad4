"""Image helpers that separate the foreground ("ink") from the background. Boxes are in pixels."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from perception_svc.pixels.screenshot import Pixels
from trodden_core.screens.geometry import Box

Mask: TypeAlias = NDArray[Any]
Item = TypeVar("Item")

_FAINTEST = 20


def cut(pixels: Pixels, box: Box) -> Pixels:
    return pixels[max(0, box.top) : max(0, box.bottom), max(0, box.left) : max(0, box.right)]


def whole(pixels: Pixels) -> Box:
    return Box(0, 0, pixels.shape[1], pixels.shape[0])


def distance(one: Pixels, other: Pixels) -> Mask:
    """How far apart two pictures are at each pixel, in the colour where they differ most."""
    red, green, blue = cv2.split(cv2.absdiff(one, other))
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def edges(pixels: Pixels, least: int = _FAINTEST) -> Mask:
    kernel = np.ones((3, 3), np.uint8)
    lightest, darkest = cv2.dilate(pixels, kernel), cv2.erode(pixels, kernel)
    return distance(np.asarray(lightest), np.asarray(darkest)) >= least


def backdrop(pixels: Pixels) -> Pixels:
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return np.asarray(np.median(rim, axis=0), np.uint8)


def ink(pixels: Pixels) -> Mask:
    """What stands out from the colour around the picture's rim."""
    apart = distance(pixels, np.full_like(pixels, backdrop(pixels)))
    return np.asarray(apart >= max(_FAINTEST, int(apart.max()) // 4))


def bounding(mask: Mask) -> Box:
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return Box(left, top, left + width, top + height)


def without_rules(mask: Mask, length: int) -> Mask:
    """Borders and dividers run on for longer than any stroke of a letter."""
    marks = mask.astype(np.uint8)
    across, down = (
        cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones(shape, np.uint8), borderValue=(0,))
        for shape in ((1, length | 1), (length | 1, 1))
    )
    return np.asarray(mask & (across == 0) & (down == 0))


def bands(mask: Mask, gap: int) -> Iterator[Box]:
    """The marked strips, top to bottom, that at least `gap` empty rows part."""
    rows = np.flatnonzero(mask.any(axis=1))
    for run in np.split(rows, np.flatnonzero(np.diff(rows) > gap) + 1) if rows.size else ():
        top, bottom = int(run[0]), int(run[-1]) + 1
        yield bounding(mask[top:bottom])._replace(top=top, bottom=bottom)


def blobs(mask: Mask, across: int, down: int) -> list[Box]:
    """The boxes of the marks once each has grown by so much, with those that then touch as one."""
    joined = cv2.dilate(mask.astype(np.uint8), np.ones((2 * down + 1, 2 * across + 1), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats(joined)
    return [Box(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:].tolist()]


def reading_order(from_the_top: Iterable[Item], box_of: Callable[[Item], Box]) -> list[Item]:
    lines: list[list[Item]] = []
    for item in from_the_top:
        if lines and box_of(lines[-1][0]).level_with(box_of(item)):
            lines[-1].append(item)
        else:
            lines.append([item])
    return [item for line in lines for item in sorted(line, key=box_of)]
