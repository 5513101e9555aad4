"""Scores two images' similarity around each pixel, tolerating rendering differences.

Each small window of one picture is laid on the other wherever it fits best within a few pixels.
What is still unexplained there counts against the contrast that the window has, so that a missing
grey icon weighs as much as a black one, and the smoothing of a letter's edge weighs little.
Where fine differences run through the whole picture, as another density or font engine leaves
them, more is forgiven than where all the rest is the same to the pixel.
"""

from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from perception_svc.pixels.screenshot import Pixels

Levels = NDArray[Any]

_WINDOW = 9
_REACH_ACROSS, _REACH_DOWN = 3, 2
# JPEG and the smoothing of text for LCDs are both careless of fine detail in colour.
_BLUR, _COLOUR_BLUR = 0.8, 2.0
_EDGE_SLACK = 0.4
"""The part of an edge's height that half a pixel's shift, or other smoothing, may account for."""
_NOISE = 3.0
_LEAST_CONTRAST = 20.0
_STRICT, _LENIENT = 1.15, 0.36
_CELL, _FEWEST_CELLS, _EDGE = 16, 16, 48
_LEAST_TOUCHED, _MOST_DRIFT = 0.4, 0.15
_BRIGHTNESS = np.array([0.299, 0.587, 0.114], np.float32)
_TILE = 128
_MARGIN = _WINDOW // 2 + _REACH_ACROSS


def similarities(expected: Pixels, actual: Pixels, ignored: Pixels) -> Levels:
    """For each pixel, from 0 to 1. Those that are `ignored` count as equal."""
    actual = np.where(ignored[..., None], expected, actual)
    alike = np.ones(ignored.shape, np.float32)
    if np.array_equal(expected, actual):
        return alike
    old, new = _planes(expected), _planes(actual)
    weight = _LENIENT if _rendered_otherwise(expected, actual) else _STRICT
    counted = np.pad(1 - ignored, _MARGIN, mode="edge").astype(np.float32)
    for top, left in product(*(range(0, side, _TILE) for side in ignored.shape)):
        around = np.s_[top : top + _TILE + 2 * _MARGIN, left : left + _TILE + 2 * _MARGIN]
        if cv2.absdiff(old[around], new[around]).max() > _NOISE:
            tile = 1 - weight * _unexplained(old[around], new[around], counted[around])
            alike[top : top + _TILE, left : left + _TILE] = _inner(tile, _WINDOW // 2)
    return np.maximum(alike, 0)


def _rendered_otherwise(expected: Pixels, actual: Pixels) -> bool:
    """Another renderer touches much of the lettering, and leaves about as much ink as there was.

    A fault in every row of a list leaves the other letters alone, and a faded text has lost ink.
    """
    old = _cells(expected)
    grey, change = old @ _BRIGHTNESS, _cells(actual) - old
    down, across = (np.abs(np.diff(grey, axis=side)).max(axis=(1, 2)) > _EDGE for side in (1, 2))
    lettered, drawn = down & across, np.ptp(grey, axis=(1, 2)) > _EDGE
    changed = drawn & (np.abs(change @ _BRIGHTNESS).max(axis=(1, 2)) > 8)
    if changed.sum() < _FEWEST_CELLS or changed[lettered].sum() < _LEAST_TOUCHED * lettered.sum():
        return False
    ink = np.abs(old[changed] - np.median(old[changed], axis=(1, 2), keepdims=True))
    drift = np.abs(change[changed].sum(axis=(0, 1, 2))).max()
    return bool(drift < _MOST_DRIFT * ink.sum() / 3)


def _cells(pixels: Pixels) -> Levels:
    """A list of squares."""
    rows, columns = (side // _CELL for side in pixels.shape[:2])
    grid = pixels[: rows * _CELL, : columns * _CELL].reshape(rows, _CELL, columns, _CELL, 3)
    return grid.swapaxes(1, 2).reshape(-1, _CELL, _CELL, 3).astype(np.float32)


def _planes(pixels: Pixels) -> Levels:
    """Brightness and two of colour, with a margin."""
    planes = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb).astype(np.float32))
    blurs = (_BLUR, _COLOUR_BLUR, _COLOUR_BLUR)
    soft = [cv2.GaussianBlur(p, (0, 0), blur) for p, blur in zip(planes, blurs, strict=True)]
    return np.pad(cv2.merge(soft), [(_MARGIN, _MARGIN)] * 2 + [(0, 0)], mode="edge")


def _unexplained(old: Levels, new: Levels, counted: Levels) -> Levels:
    """As a part of each window's contrast. It is narrower than the arguments by the reach."""
    reach = _REACH_ACROSS
    old_slack, new_slack = (_NOISE + _EDGE_SLACK * steepness(each) for each in (old, new))
    kept, kept_slack = _inner(old, reach), _inner(old_slack, reach)
    least = np.full(kept.shape[:2], np.inf, np.float32)
    for down, across in product(range(-_REACH_DOWN, _REACH_DOWN + 1), range(-reach, reach + 1)):
        # An edge earns slack only where both pictures have it.
        slack = cv2.min(kept_slack, _inner(new_slack, reach, down, across))
        excess = np.maximum(cv2.absdiff(kept, _inner(new, reach, down, across)) - slack, 0)
        np.minimum(least, _mean(_total(excess * excess) * _inner(counted, reach)), out=least)
    contrast = _inner(np.maximum(_contrast(old), _contrast(new)), reach) + _LEAST_CONTRAST
    return np.asarray(np.sqrt(np.maximum(least, 0)) / contrast)


def steepness(levels: Levels) -> Levels:
    return cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _contrast(planes: Levels) -> Levels:
    return np.asarray(np.sqrt(np.maximum(_total(_mean(planes * planes) - _mean(planes) ** 2), 0)))


def _inner(levels: Levels, margin: int, down: int = 0, across: int = 0) -> Levels:
    height, width = levels.shape[:2]
    return levels[margin + down : height - margin + down, margin + across : width - margin + across]


def _mean(levels: Levels) -> Levels:
    return cv2.blur(levels, (_WINDOW, _WINDOW))


def _total(planes: Levels) -> Levels:
    return cv2.transform(planes, np.ones((1, 3), np.float32))
