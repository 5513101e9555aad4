"""Recognises the icon in a cropped picture, and encodes its appearance."""

from typing import NamedTuple

import cv2
import numpy as np

from perception_svc.icons.glyphs import glyph
from perception_svc.icons.hints import icon_hints
from perception_svc.locating import appearance
from perception_svc.pixels import ink
from perception_svc.pixels.cache import by_pixels
from perception_svc.pixels.screenshot import Pixels


class Pictogram(NamedTuple):
    icon: str = ""
    look: str = ""


@by_pixels
def read_pictogram(crop: Pixels) -> Pictogram:
    planes = glyph(crop) if crop.size else None
    if planes is None:
        return Pictogram()
    return Pictogram(icon_hints([crop])[0] or "", _look(crop, planes[0]))


def _look(crop: Pixels, shape: Pixels) -> str:
    """The shape comes without its padding, its button and its size, so these may change."""
    soft = cv2.GaussianBlur(shape, (0, 0), 1.5)  # Strokes thicken and shift as a picture shrinks.
    grid = cv2.resize(soft[1:-1, 1:-1], (appearance.SIDE,) * 2, interpolation=cv2.INTER_AREA)
    levels = np.rint(3 * (grid / max(1, int(grid.max())))).astype(int)
    return appearance.write_look(_colour(crop), levels.ravel().tolist())


def _colour(crop: Pixels) -> list[int]:
    marks, behind = ink.ink(crop), ink.backdrop(crop).tolist()
    colour = np.median(crop[marks], axis=0).astype(int).tolist() if marks.any() else behind
    # A thin white stroke takes on the tint of what lies behind it.
    return [0, 0, 0] if appearance.same_hue(colour, behind) else [part & 0xF0 for part in colour]
