"""What a picture without words looks like, and which icon it is."""

from typing import NamedTuple

import cv2
import numpy as np

from perception_svc.finding import looks
from perception_svc.icons import icon_hints
from perception_svc.icons.glyphs import glyph
from perception_svc.pixels import ink
from perception_svc.pixels.cache import by_pixels
from perception_svc.pixels.screenshot import Pixels


class Sign(NamedTuple):
    icon: str = ""
    look: str = ""


@by_pixels
def read_sign(crop: Pixels) -> Sign:
    planes = glyph(crop) if crop.size else None
    if planes is None:
        return Sign()
    return Sign(icon_hints([crop])[0] or "", _look(crop, planes[0]))


def _look(crop: Pixels, shape: Pixels) -> str:
    """The shape comes without its padding, its button and its size, so these may change."""
    soft = cv2.GaussianBlur(shape, (0, 0), 1.5)  # Strokes thicken and shift as a picture shrinks.
    grid = cv2.resize(soft[1:-1, 1:-1], (looks.SIDE,) * 2, interpolation=cv2.INTER_AREA)
    levels = np.rint(3 * (grid / max(1, int(grid.max())))).astype(int)
    return looks.write_look(_colour(crop), levels.ravel().tolist())


def _colour(crop: Pixels) -> list[int]:
    marks, behind = ink.ink(crop), ink.backdrop(crop).tolist()
    colour = np.median(crop[marks], axis=0).astype(int).tolist() if marks.any() else behind
    # A thin white stroke takes on the tint of what lies behind it.
    return [0, 0, 0] if looks.same_hue(colour, behind) else [part & 0xF0 for part in colour]
