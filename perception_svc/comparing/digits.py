"""Finds a changed digit between two pictures that are otherwise alike.

The tree settles it where the baseline has noted its digits. OCR reads each other mark that differs.
One that it cannot read counts as a digit, unless the whole picture was rendered another way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from perception_svc.comparing.similarity import Levels, steepness
from perception_svc.comparing.small_changes import FAINTEST, Changes, Mark, find_changes
from perception_svc.pixels import ink
from perception_svc.pixels.ocr import read_digits
from perception_svc.pixels.screenshot import Pixels
from trodden_core.screens.geometry import Box

# Lengths are in points.
_WORD_GAP, _LONGEST_STROKE, _LARGEST_DIGIT, _LOWEST_LINE = 2, 40, 120, 6
_LEGIBLE = 11
"""The height of a line, with its edges, under which OCR can be sure and wrong."""
_CLEAR, _LEAST_OF_A_DIGIT = 40, 0.3
"""A legible digit of this contrast changes by more than this when it becomes another."""


class Label(NamedTuple):
    """The digits that the tree gives an element."""

    box: Box
    digits: str


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Pixels
    """At any density."""
    labels: Sequence[Label]
    lossy: bool

    def grey(self, size: Sequence[int]) -> Levels:
        grey = cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
        return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)

    def read(self, line: Box, masked: ink.Mask) -> tuple[str, bool]:
        """At full contrast, and blank where it is masked."""
        scale, line = self.pixels.shape[1] / masked.shape[1], line.grown(1)
        crop = ink.cut(self.pixels, line.scaled(scale))
        if not crop.size:
            return "", False
        grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
        hidden = cv2.resize(ink.cut(masked, line).astype(np.uint8), grey.shape[::-1])
        grey[hidden > 0] = np.median(grey)
        cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)
        return read_digits(np.dstack([grey.astype(np.uint8)] * 3))


def changed_digit(then: Picture, now: Picture, ignored: Pixels, *, strict: bool) -> Box | None:
    """`ignored` has one pixel to a point, and the labels and the answer are in points.

    Unless `strict`, a mark counts only where the tree or OCR finds a digit.
    """
    masked = ignored > 0
    old, new = then.grey(masked.shape[::-1]), now.grey(masked.shape[::-1])
    new = np.where(masked, old, new)
    if not (differs := old != new).any():
        return None
    for box, digits in now.labels:
        former = {each.digits for each in then.labels if _coincide(each.box, box)}
        # The digits of a name that is not drawn may change.
        if former and digits not in former and ink.cut(differs, box).any():
            return box
    rescaled = abs(then.pixels.shape[1] / now.pixels.shape[1] - 1) > 0.1
    changes = find_changes(old, new, masked, lossy=then.lossy or now.lossy, rescaled=rescaled)
    lines = _lines(old, new, masked) if changes.marks else []
    for mark in changes.marks:
        touched = [line for line in lines if line.clip(mark.box).area]
        verdicts = [_reads_otherwise(then, now, line, masked, changes.noisy) for line in touched]
        if True in verdicts:
            return mark.box
        if changes.noisy or not _is_like_a_digit(mark):
            continue
        legible = _shows_well(mark, touched, new)
        if legible and mark.change < _LEAST_OF_A_DIGIT and mark.contrast >= _CLEAR:
            continue
        read = legible and None not in verdicts
        if strict:
            counts = not (read and all(_differs_all_along(line, changes) for line in touched))
        else:
            counts = not read and any(label.box.has_centre_of(mark.box) for label in now.labels)
        if counts:
            return mark.box
    return None


def _coincide(one: Box, other: Box) -> bool:
    return one.has_centre_of(other) and other.has_centre_of(one)


def _reads_otherwise(
    then: Picture, now: Picture, line: Box, masked: ink.Mask, noisy: bool
) -> bool | None:
    """None if OCR cannot tell. Among noise, a line that now has no digit is not read again."""
    after, sure_after = now.read(line, masked)
    if noisy and not (after and sure_after):
        return None
    before, sure_before = then.read(line, masked)
    if sure_before and sure_after:
        return before != after
    return True if not noisy and before and after and before != after else None


def _shows_well(mark: Mark, lines: list[Box], levels: Levels) -> bool:
    """OCR misses what is tiny, or faint beside the rest of its line, and is sure all the same."""
    return bool(lines) and all(
        line.height >= _LEGIBLE and 2 * mark.contrast >= np.ptp(ink.cut(levels, line))
        for line in lines
    )


def _differs_all_along(line: Box, changes: Changes) -> bool:
    """As a line that was drawn another way does. A changed digit leaves its neighbours alone."""
    return bool(ink.cut(changes.touched, line).any(axis=0).mean() > 0.6)


def _is_like_a_digit(mark: Mark) -> bool:
    return mark.contrast > FAINTEST + 1 and max(mark.box.width, mark.box.height) <= _LARGEST_DIGIT


def _lines(old: Levels, new: Levels, masked: ink.Mask) -> list[Box]:
    """Around the marks of both pictures, with those that stand side by side as one."""
    steep = np.maximum(steepness(old), steepness(new))
    # JPEG leaves faint ripples around strong marks.
    nearby = cv2.dilate(steep, np.ones((9, 9), np.uint8))
    marks = ink.without_rules(
        (steep >= np.maximum(FAINTEST, nearby / 4)) & ~masked, _LONGEST_STROKE
    )
    words = ink.blobs(marks, _WORD_GAP, 0)
    boxes = [box for box in words if _LOWEST_LINE <= box.height <= _LARGEST_DIGIT]
    # The inner strokes of a Chinese character may touch nothing else of their line.
    return [
        box
        for box in boxes
        if box.height > _LOWEST_LINE or sum(box.clip(other) == box for other in boxes) == 1
    ]
