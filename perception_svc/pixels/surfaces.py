"""Finds the texts, buttons and icons drawn on a canvas or similar surface. Boxes are in pixels."""

from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np

from perception_svc.pixels import ink, ocr
from perception_svc.pixels.pictograms import Pictogram, read_pictogram
from perception_svc.pixels.screenshot import Pixels
from trodden_core.screens.geometry import Box

_MOST_ICONS = 40
# In points.
_SMALLEST_ICON, _LARGEST_ICON, _ICON_GAP = 14, 72, 2
_FAINTEST_BORDER = 6


@dataclass(eq=False)
class DrawnItem:
    box: Box
    text: str = ""
    sure: bool = True
    pictogram: Pictogram = field(default_factory=Pictogram)
    button: bool = False
    panel: Box | None = None
    """The patch of one colour that it lies on, if that is not the whole surface."""


def read_surface(pixels: Pixels, density: float, wanted: ink.Mask) -> list[DrawnItem]:
    """In reading order. `wanted` leaves out what the tree has laid over the surface."""
    lines = ocr.read(pixels, density, wanted)
    words = [line for line in lines if _is_text(line, pixels)]
    pieces = [DrawnItem(line.box, line.text, line.sure) for line in words]
    panels = _Panels(pixels, density)
    around = [panels.around(piece.box) for piece in pieces]
    sharing = Counter(around)
    for piece, panel in zip(pieces, around, strict=True):
        if panel and sharing[panel] == 1 and _is_button(panel, piece.box, pixels):
            piece.box, piece.button = panel, True
    pieces += _pictograms(pixels, density, wanted, pieces)
    for piece in pieces:
        piece.panel = panels.around(piece.box)
    pieces.sort(key=lambda piece: (piece.box.top + piece.box.bottom, piece.box))
    return ink.reading_order(pieces, lambda piece: piece.box)


def _is_text(line: ocr.Line, pixels: Pixels) -> bool:
    """OCR takes a magnifier for a Q, and a menu for 三."""
    if len(line.text) > 2 or (line.text.isdigit() and line.sure):
        return True
    if line.box.width > 1.6 * line.box.height and len(line.text) == 2:
        return True
    return line.sure and line.text.isalnum() and not _pictogram_at(pixels, line.box).icon


def _pictogram_at(pixels: Pixels, box: Box) -> Pictogram:
    return read_pictogram(ink.cut(pixels, box.grown(max(2, max(box.width, box.height) // 8))))


def _is_button(panel: Box, text: Box, pixels: Pixels) -> bool:
    centred = abs(panel.top + panel.bottom - text.top - text.bottom) <= text.height
    spans = panel.width >= pixels.shape[1] - 4
    return centred and panel.height <= 6 * text.height and not spans


def _pictograms(
    pixels: Pixels, density: float, wanted: ink.Mask, taken: list[DrawnItem]
) -> list[DrawnItem]:
    marks = ink.without_rules(ink.edges(pixels) & wanted, round(_LARGEST_ICON * density))
    gap = round(_ICON_GAP * density)
    for piece in taken:
        ink.cut(marks, piece.box.grown(gap + 2))[:] = False
    boxes = [
        box
        for box in (blob.grown(-gap) for blob in ink.blobs(marks, gap, gap))
        if _SMALLEST_ICON <= max(box.width, box.height) / density <= _LARGEST_ICON
        if ink.whole(pixels).grown(-1).clip(box) == box
    ]
    if len(boxes) > 4 * _MOST_ICONS:  # A photograph, or a chart.
        return []
    outer = [b for b in boxes if not any(o.area > b.area and o.has_centre_of(b) for o in boxes)]
    bare = (box for box in outer if not any(box.has_centre_of(piece.box) for piece in taken))
    found = [(box, _pictogram_at(pixels, box)) for box in list(bare)[:_MOST_ICONS]]
    return [DrawnItem(box, pictogram=icon, button=True) for box, icon in found if icon.look]


class _Panels:
    """The patches of a picture within which the colour changes only gently."""

    def __init__(self, pixels: Pixels, density: float) -> None:
        flat = (~ink.edges(pixels, _FAINTEST_BORDER)).astype(np.uint8)
        _, self._numbers, self._stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
        self._whole, self._reach = ink.whole(pixels), round(3 * density) + 3

    def around(self, box: Box) -> Box | None:
        counts = np.bincount(ink.cut(np.asarray(self._numbers), box.grown(self._reach)).ravel())
        for number in np.argsort(-counts[1:], kind="stable")[:4] + 1:
            left, top, width, height, _ = self._stats[number].tolist()
            panel = Box(left, top, left + width, top + height).grown(1).clip(self._whole)
            if counts[number] and panel.grown(-2).clip(box) == box:
                return panel if 2 * panel.area < self._whole.area else None
        return None
