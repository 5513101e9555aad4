"""Finds small, faint differences ("marks") between two images, such as one changed character.

A mark differs if no shift, even by a part of a pixel, makes its two pictures agree. What remains
is measured against the mark's own contrast. The pictures have one pixel to a point.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from perception_svc.comparing.similarity import Levels, steepness
from perception_svc.pixels import ink
from trodden_core.screens.geometry import Box

# Levels are of brightness, from 0 to 255.
FAINTEST = 3
_BLUR, _LEAST_CONTRAST = 0.8, 1.5
_ROUNDING, _COMPRESSION = 0.4, 3.0
_WINDOW, _TILE, _MARGIN, _BACKGROUND = 9, 64, 10, 21
_SHIFTS = sorted(product(np.arange(-12, 13) / 4, np.arange(-4, 5) / 2), key=lambda s: np.hypot(*s))
_LEAST_CHANGE, _LEAST_TRACE = 0.15, 0.05
_LEAST_ALONE = (0.08, 0.3)
_SLIGHT_IN_NOISE, _MUCH_OF_THE_INK = 0.02, 0.4
_A_FEW_DIGITS, _A_WORD, _A_LINE = 400, 1500, 4000
"""Areas of change. Less than these says nothing about the renderer."""


@dataclass(frozen=True)
class Mark:
    box: Box
    contrast: float
    """In the picture where it has less."""
    change: float
    """The most that no shift explains, as a part of the contrast at that place."""


@dataclass(frozen=True)
class Changes:
    marks: list[Mark]
    """Those that differ most come first."""
    touched: ink.Mask
    """Where anything differs, even slightly."""
    noisy: bool
    """Many marks differ, and others nearly do, as when the renderer is another."""


def find_changes(
    old: Levels, new: Levels, masked: ink.Mask, *, lossy: bool, rescaled: bool
) -> Changes:
    change = _changes(old, new, masked, _COMPRESSION if lossy else _ROUNDING)
    noisy = _is_noisy(change, old, resampled=lossy or rescaled)
    # The less else has changed, the less a mark may.
    touched = change >= _LEAST_TRACE
    alone = np.interp(touched.sum(), (_A_FEW_DIGITS, _A_WORD), _LEAST_ALONE)
    least = _LEAST_CHANGE if noisy else alone
    _, parts, extents, _ = cv2.connectedComponentsWithStats((change >= least).astype(np.uint8))
    found = []
    for part, (left, top, width, height, _) in enumerate(extents.tolist()[1:], start=1):
        box = Box(left, top, left + width, top + height)
        inside = np.s_[box.top : box.bottom, box.left : box.right]
        peak = float(change[inside][parts[inside] == part].max())
        core = box.grown(-min(_WINDOW // 2 - 1, (min(width, height) - 1) // 2))
        contrast = min(float(np.ptp(ink.cut(levels, core))) for levels in (old, new))
        found.append(Mark(core, contrast, peak))
    return Changes(sorted(found, key=lambda mark: -mark.change), touched, noisy)


def _is_noisy(change: Levels, old: Levels, *, resampled: bool) -> bool:
    """Another renderer changes much of the ink, or changes some of it only slightly."""

    def around(mask: ink.Mask, window: int) -> ink.Mask:
        return cv2.dilate(mask.astype(np.uint8), np.ones((window, window), np.uint8)) > 0

    marked = change >= _LEAST_CHANGE
    area, slight = marked.sum(), ((change >= _LEAST_TRACE) & ~around(marked, 5)).sum()
    much = _MUCH_OF_THE_INK * around(steepness(old) >= FAINTEST, _WINDOW).sum()
    least = _A_FEW_DIGITS if resampled else np.clip(much, _A_WORD, _A_LINE)
    return bool(area + slight > least and (slight > _SLIGHT_IN_NOISE * area or area > much))


def _changes(old: Levels, new: Levels, masked: ink.Mask, floor: float) -> Levels:
    """For the window around each pixel, under the shift that suits that window best."""
    tint = cv2.medianBlur(np.clip(new - old + 128.5, 0, 255).astype(np.uint8), _BACKGROUND)
    one, other = (
        np.pad(cv2.GaussianBlur(levels, (0, 0), _BLUR), _MARGIN, mode="edge")
        for levels in (old, new - np.clip(tint.astype(np.float32) - 128, -FAINTEST, FAINTEST))
    )
    # What comes in from beyond the picture's edge cannot be compared either.
    counted = np.pad(~masked, _MARGIN).astype(np.float32)
    change = np.zeros(old.shape, np.float32)
    for top, left in product(*(range(0, side, _TILE) for side in old.shape)):
        around = np.s_[top : top + _TILE + 2 * _MARGIN, left : left + _TILE + 2 * _MARGIN]
        tile = _tile_changes(one[around], other[around], counted[around], floor)
        change[top : top + _TILE, left : left + _TILE] = tile
    return change


def _tile_changes(one: Levels, other: Levels, counted: Levels, floor: float) -> Levels:
    inner, window = np.s_[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], np.ones((_WINDOW,) * 2, np.uint8)
    steep, least = steepness(one), np.full(one[inner].shape, np.inf, np.float32)
    for across, down in _SHIFTS:
        move = np.array([[1, 0, across], [0, 1, down]], np.float32)
        moved = cv2.warpAffine(other, move, one.shape[::-1], flags=cv2.INTER_CUBIC)
        contrast = np.maximum(steep, steepness(moved)) + _LEAST_CONTRAST
        apart = (cv2.absdiff(one, moved) - floor) * counted / contrast
        np.minimum(least, cv2.dilate(apart, window)[inner], out=least)
        if least.max() < _LEAST_TRACE:
            break
    return np.maximum(least, 0)
