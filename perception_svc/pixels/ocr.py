"""Reads Chinese and English lines with RapidOCR, and says when it is unsure of one.

Only the strips of a picture that show something are searched, and each strip and each line is
remembered by its pixels, so a redrawn screen costs no more than what changed on it.
"""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from perception_svc.pixels import ink
from perception_svc.pixels.cache import by_pixels
from perception_svc.pixels.screenshot import Pixels, ScreenshotError
from trodden_core.screens.geometry import Box
from trodden_core.text import fold_glyphs, tidy

MOST_LINES = 300
# Lengths are in points, of which a phone's screen has about 390 across.
_SMALLEST_TEXT, _LONGEST_STROKE, _LINE_GAP, _MARGIN = 6, 64, 7, 8
_SEARCHED_AT = 1.15
"""Pixels to a point."""
_MOST_SEARCHED = 1_500_000
_LEGIBLE, _SURE, _SURE_DIGIT = 0.6, 0.8, 0.85
_SOME_LETTERS = 0.5
"""Enough to tell that a line holds letters, if not which."""
_NUMBERS = re.compile(r"[-−–]?[$¥€£]?\.?\d+(?:[.,:/]\d+)*")
_loading = threading.Lock()


class Line(NamedTuple):
    box: Box
    """Around its ink, in pixels."""
    text: str
    sure: bool


def read(pixels: Pixels, density: float, wanted: ink.Mask | None = None) -> list[Line]:
    """The lines in reading order. `density` is pixels to a point, `wanted` where to look."""
    marks = ink.edges(pixels) if wanted is None else ink.edges(pixels) & wanted
    marks = ink.without_rules(marks, round(_LONGEST_STROKE * density))
    boxes: list[Box] = []
    for band in ink.bands(marks, round(_LINE_GAP * density)):
        if band.height >= _SMALLEST_TEXT * density:
            boxes += _search(pixels, band, density)
    boxes = [box for box in boxes if wanted is None or ink.cut(wanted, box).mean() > 0.5]
    if len(boxes) > MOST_LINES:
        raise ScreenshotError(f"the screenshot shows over {MOST_LINES} lines that no tree holds")
    lines = (read_line(pixels, box) for box in _joined(boxes))
    return [line for line in lines if line]


def _search(pixels: Pixels, band: Box, density: float) -> list[Box]:
    area = band.grown(round(_MARGIN * density)).clip(ink.whole(pixels))
    zoom = min(_SEARCHED_AT / density, (_MOST_SEARCHED / area.area) ** 0.5)
    how = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    strip = cv2.resize(ink.cut(pixels, area), None, fx=zoom, fy=zoom, interpolation=how)
    found = (Box(*(round(side / zoom) for side in box)) for box in _detect(strip.astype(np.uint8)))
    placed = (box.moved(area.left, area.top).clip(area) for box in found)
    return [box for box in placed if box.area and band.has_centre_of(box)]


@by_pixels
def _detect(strip: Pixels) -> list[Box]:
    # The detector would stretch a picture to a multiple of 32.
    below, beside = (-side % 32 for side in strip.shape[:2])
    padded = cv2.copyMakeBorder(strip, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    corners = _models()[0](padded[..., ::-1]).boxes
    if corners is None:
        return []
    return [Box(*each.min(0).tolist(), *each.max(0).tolist()) for each in corners]


def _joined(boxes: list[Box]) -> list[Box]:
    """In reading order, with the pieces of one line as one: "$1" and "8.50" are no two numbers."""
    boxes = sorted(boxes, key=lambda box: box.top + box.bottom)
    joined: list[Box] = []
    for box in ink.reading_order(boxes, lambda box: box):
        last = joined[-1] if joined else None
        if last and last.level_with(box) and last.left <= box.left <= last.right + box.height // 5:
            joined[-1] = last.union(box)
        else:
            joined.append(box)
    return joined


def read_line(pixels: Pixels, found: Box) -> Line | None:
    marks = ink.ink(ink.cut(pixels, found))
    box = ink.bounding(marks).moved(found.left, found.top)
    if not box.area:
        return None
    # Cut to its ink, a line has the same pixels wherever it is and however it was found.
    colour = ink.backdrop(ink.cut(pixels, found))
    text, confidence, of_digits = _recognise(_framed(ink.cut(pixels, box.grown(1)), colour))
    if not text or confidence < _LEGIBLE:
        return None
    whole = ink.whole(pixels).grown(-1).clip(box) == box
    sure = whole and confidence >= _SURE and of_digits >= _SURE_DIGIT
    if sure and _numbers(text):
        # Numbers must read the same in other proportions, and with what stands next to them.
        wider = ink.cut(pixels, box.grown(box.height // 2, 1))
        sure = _numbers(_recognise(_framed(wider, colour, 0.2, 1))[0]) == _numbers(text)
    return Line(box, text, sure)


def read_digits(line: Pixels) -> tuple[str, bool]:
    """The digits in a picture of one line, and whether they can be relied on."""
    colour = ink.backdrop(line)
    text, confidence, of_digits = _recognise(_framed(line, colour))
    if not (digits := digits_of(text)):
        return "", len(text) > 1 and confidence >= _SOME_LETTERS
    sure = confidence >= _LEGIBLE and of_digits >= _SURE_DIGIT
    return digits, sure and digits_of(_recognise(_framed(line, colour, 0.2, 1))[0]) == digits


def digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, fold_glyphs(text)))


def _numbers(text: str) -> list[str]:
    return _NUMBERS.findall(re.sub(r"(?<!\d) | (?!\d)", "", fold_glyphs(text)))


def _framed(line: Pixels, colour: Pixels, share: float = 0.1, stretch: float = 1.25) -> Pixels:
    """Stretched a little, narrow letters are less often run together."""
    line = np.asarray(cv2.resize(line, None, fx=stretch, fy=1, interpolation=cv2.INTER_CUBIC))
    margin = max(2, round(share * line.shape[0]))
    sides = (margin, margin, 2 * margin, 2 * margin)
    return np.asarray(cv2.copyMakeBorder(line, *sides, cv2.BORDER_CONSTANT, value=colour.tolist()))


@by_pixels
def _recognise(line: Pixels) -> tuple[str, float, float]:
    """The text, the mean confidence in its characters, and the least in any of its digits."""
    from rapidocr.ch_ppocr_rec import TextRecInput

    if line.shape[1] > 100 * line.shape[0]:
        return "", 0, 0
    result = _models()[1](TextRecInput(img=[line[..., ::-1]], return_word_box=True))
    text, confidences = result.txts[0], result.word_results[0].confs
    digits = (sure for char, sure in zip(text, confidences, strict=False) if char.isdigit())
    return tidy(text), float(result.scores[0]), min(digits, default=1.0)


def _models() -> tuple[Any, Any]:
    with _loading:
        return _load()


@cache
def _load() -> tuple[Any, Any]:
    """The detector and the recogniser, which come with the package."""
    from rapidocr import RapidOCR

    engine = RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            # Strips come at the size that they should have, and short lines need no padding.
            "Det.limit_type": "max",
            "Det.limit_side_len": 1 << 16,
            "Rec.rec_img_shape": [3, 48, 48],
        }
    )
    # It loads each model on first use.
    for detecting in (True, False):
        blank = np.zeros((32, 32, 3), np.uint8)
        engine(blank, use_det=detecting, use_cls=False, use_rec=not detecting)
    return engine.text_det, engine.text_rec
