"""Reads by OCR the text that appeared between two screenshots and is in no tree, as a toast."""

from collections import Counter

import cv2
import numpy as np

from perception_svc.gaps import app_area
from perception_svc.pixels import ink, ocr
from perception_svc.pixels.screenshot import Screenshot
from trodden_core.text.ocr_text import outline
from trodden_core.v1.perception_pb2 import Shot
from trodden_core.v1.screen_pb2 import DrawnLine

_CHANGED = 24
_REACH = 10
"""Points around a change in which its line may go on."""


def read_new_text(before: Shot, after: Shot) -> list[DrawnLine]:
    """Only the strips that changed are read. Raises `ScreenshotError`."""
    old, new = (Screenshot.of(shot.screenshot, shot.screen) for shot in (before, after))
    wanted: ink.Mask | None = None
    if old.pixels.shape == new.pixels.shape:
        rows = (ink.distance(old.pixels, new.pixels) >= _CHANGED).any(axis=1, keepdims=True)
        reach = np.ones((2 * round(_REACH * new.density) + 1, 1), np.uint8)
        wanted = np.broadcast_to(
            cv2.dilate(np.asarray(rows, np.uint8), reach) > 0, new.pixels.shape[:2]
        )
    top = app_area(after.screen.platform, *new.pixels.shape[1::-1]).top
    lines = [line for line in ocr.read(new.pixels, new.density, wanted) if line.box.bottom > top]
    # What a tree holds is judged by the tree, which makes no reading mistakes.
    screens = (before.screen, after.screen)
    known = [outline(text) for s in screens for text in (*s.lines, *s.covered_lines)]
    known += [outline(text) for s in screens for e in s.elements for text in (e.label, e.value)]
    lines = [line for line in lines if not any(outline(line.text) in text for text in known)]
    earlier = ocr.read(old.pixels, old.density, wanted) if lines else []
    # Text that has only moved, or been dimmed, is not new.
    spent = Counter(outline(line.text) for line in earlier)
    new_lines = []
    for line in lines:
        spent[outline(line.text)] -= 1
        if spent[outline(line.text)] < 0:
            new_lines.append(DrawnLine(text=line.text, unsure=not line.sure))
    return new_lines
