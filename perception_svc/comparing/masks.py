"""The areas that every visual check ignores: the system bars and a blinking caret."""

import cv2
import numpy as np

from perception_svc.pixels import ink
from perception_svc.pixels.screenshot import Pixels
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen

_SHORTEST_CARET, _WIDEST_CARET = 14, 4


def system_bars(screen: Screen, whole: Box) -> list[Box]:
    """From the tree, or else the status bar by the usual height for a screen of this shape."""
    # The window of a bar may be far larger than the bar, as that of a pulled-down shade is.
    bars = [bar for bar in map(Box.of, screen.system_bars) if 0 < bar.area < whole.area / 8]
    if screen.platform == tree_pb2.PLATFORM_WEB or any(bar.top <= 0 for bar in bars):
        return bars
    tall = whole.height > 1.9 * whole.width
    if screen.platform == tree_pb2.PLATFORM_IOS:
        height = 47 if tall else 24 if whole.height > whole.width or whole.height > 500 else 0
    else:
        height = round(min(whole.width, whole.height) * (0.1 if tall else 0.067))
    return [*bars, Box(0, 0, whole.width, height)]


def caret(expected: Pixels, actual: Pixels) -> Box | None:
    """In two pictures of a focused field: a thin, upright line that only one of them has."""
    changed = (cv2.absdiff(expected, actual).max(axis=2) > 48).astype(np.uint8)
    upright = np.ones((_SHORTEST_CARET | 1, 1), np.uint8)
    lines = cv2.morphologyEx(
        changed, cv2.MORPH_OPEN, upright, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)
    )
    line = ink.bounding(lines)
    return line if 0 < line.width <= _WIDEST_CARET else None
