"""What a picture without words looks like, and which icon it is."""

from typing import NamedTuple

import cv2
import numpy as np

from perception_svc import looks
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
    grid = cv2.resize(shape[1:-1, 1:-1], (looks.SIDE,) * 2, interpolation=cv2.INTER_AREA)
    levels = np.rint(3 * (grid / max(1, int(grid.max())))).astype(int)
    marks = ink.ink(crop)
    colour = np.median(crop[marks], axis=0) if marks.any() else ink.backdrop(crop)
    return looks.write_look([int(part) & 0xF0 for part in colour], levels.ravel().tolist())
