"""Extracts an icon's shape from a control's picture, without its colours, padding and button."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

SIDE = 32

Pixels = NDArray[Any]

_WORKING_SIDE = 112
_LEAST_SIDE = 6
_LEAST_CONTRAST = 18
_MOST_PLATES = 2
_CROSS = np.ones((3, 3), np.uint8)


def glyph(crop: Pixels) -> Pixels | None:
    """Two planes of SIDE x SIDE bytes: the shape, and the plate that it was found on, if any.

    A plate is a disc or a box. It may be a button or a part of the icon, as a clock's face is,
    so the classifier gets both. None means that the picture shows no shape.
    """
    if min(crop.shape[:2]) < _LEAST_SIDE:
        return None
    if (scale := _WORKING_SIDE / max(crop.shape[:2])) < 1:
        size = [max(_LEAST_SIDE, round(side * scale)) for side in crop.shape[1::-1]]
        crop = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    backdrop = _backdrop(crop)
    ink = _ink(crop, np.ones(crop.shape[:2], np.uint8), backdrop)
    if ink is None:
        return None
    plate = np.zeros((SIDE, SIDE), np.uint8)
    for _ in range(_MOST_PLATES):
        inside = _inside_of_plate(ink)
        if inside is None or not inside.any():
            break
        rim = _rim(inside)
        colour = _commonest(crop[rim])
        inner = _ink(crop, inside, colour)
        if inner is None or np.mean(inner[rim] > 64) > 0.06:
            break
        # An empty ring holds nothing but the noise of compression.
        if _contrast(crop, inner, colour) < 0.25 * _contrast(crop, ink, backdrop):
            break
        plate, ink, backdrop = _framed(ink), inner, colour
    return np.stack([_framed(ink), plate])


def unframed(crop: Pixels) -> Pixels | None:
    """What lies inside a thin border, if the picture has one."""
    if min(crop.shape[:2]) < 4 * _LEAST_SIDE:
        return None
    inset = max(3, min(crop.shape[:2]) // 20)
    inside = crop[inset:-inset, inset:-inset]
    colour = _commonest(_edge(inside))
    outer, inner = (np.abs(_edge(part) - colour).max(axis=1) > 32 for part in (crop, inside))
    return inside if outer.mean() > 0.7 and inner.mean() < 0.4 else None


def _edge(crop: Pixels) -> Pixels:
    return np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])


def _backdrop(crop: Pixels) -> Pixels:
    """The corners say it best: a shape that fills the picture covers much of its edge."""
    corners = crop[[0, 0, -1, -1], [0, -1, 0, -1]].astype(int)
    alike = (np.abs(corners[:, None] - corners).max(axis=2) < _LEAST_CONTRAST).sum(axis=1)
    if alike.max() >= 3:
        return np.asarray(corners[alike.argmax()])
    return _commonest(_edge(crop))


def _commonest(colours: Pixels) -> Pixels:
    some = colours[:: len(colours) // 24 + 1].astype(int)
    return np.asarray(some[np.abs(some[:, None] - some).sum(axis=(1, 2)).argmin()])


def _contrast(crop: Pixels, ink: Pixels, backdrop: Pixels) -> float:
    return float(np.abs(_commonest(crop[ink > 200]) - backdrop).max())


def _rim(region: Pixels) -> Pixels:
    core = cv2.erode(region, _CROSS, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return np.asarray(region > core)


def _ink(crop: Pixels, region: Pixels, backdrop: Pixels) -> Pixels | None:
    """How far each pixel of the region is from the backdrop, from 0 to 255."""
    red, green, blue = cv2.split(cv2.absdiff(crop, (*map(float, backdrop), 0.0)))  # type: ignore[call-overload]
    distance = np.maximum(np.maximum(red, green), blue) * region
    _erase_badge(crop, distance)
    ink = _stretched(distance)
    if ink is not None and (intruders := _intruders(crop, ink, region)) is not None:
        distance[intruders] = 0
        return _stretched(distance)
    return ink


def _stretched(distance: Pixels) -> Pixels | None:
    peak = int(distance.max())
    if peak < _LEAST_CONTRAST:
        return None
    marked = distance[distance > max(peak // 4, _LEAST_CONTRAST // 2)]
    full = float(np.partition(marked, rank := len(marked) * 2 // 3)[rank])
    levels = np.clip((np.arange(256) / full - 0.2) * 255 / 0.7, 0, 255).astype(np.uint8)
    return cv2.LUT(distance, levels)


def _erase_badge(crop: Pixels, distance: Pixels) -> None:
    """A red spot at the top right counts unread things, and is no part of the icon."""
    marked = distance > _LEAST_CONTRAST
    red = cv2.inRange(crop, (200, 0, 0), (255, 100, 100)) * marked
    left, top, width, height = cv2.boundingRect(red)
    if not width or np.count_nonzero(red) < 0.4 * width * height:
        return
    x, y, wide, high = cv2.boundingRect(marked.view(np.uint8))
    in_the_corner = left + width >= x + 0.85 * wide and top <= y + 0.15 * high
    if in_the_corner and left > x + 0.3 * wide and top + height < y + 0.65 * high:
        spot = cv2.convexHull(cv2.findNonZero(cv2.dilate(red, _CROSS)))
        cv2.fillConvexPoly(distance, spot, (0,))


def _intruders(crop: Pixels, ink: Pixels, region: Pixels) -> Pixels | None:
    """What reaches in from the edge, around a centred shape: dividers, frames and neighbours."""
    solid = ink > 64
    at_the_edge = solid & _rim(region)
    if not at_the_edge.any():
        return None
    count, labels = cv2.connectedComponents(solid.view(np.uint8))
    parts: Pixels = labels
    touches = np.zeros(count, bool)
    touches[parts[at_the_edge]] = True
    outer = touches[parts]
    core = solid & ~outer
    left, top, width, height = cv2.boundingRect(core.view(np.uint8))
    x, y, wide, high = cv2.boundingRect(region)
    off_centre = max(
        abs(2 * (left - x) + width - wide) / wide, abs(2 * (top - y) + height - high) / high
    )
    if max(width / wide, height / high) < 0.2 or off_centre > 0.3:
        return None
    # Where there is no padding, the icon's own strokes reach the edge. They share its colour.
    colours = [cv2.mean(crop, (part & (ink > 200)).view(np.uint8)) for part in (core, outer)]
    if np.abs(np.subtract(colours[0], colours[1])).max() < 40:
        x, y, wide, high = cv2.boundingRect(outer.view(np.uint8))
        gap = max(x - left - width, left - x - wide, y - top - height, top - y - high)
        if gap < 0.15 * max(width, height):
            return None
    return np.asarray(cv2.dilate(outer.view(np.uint8), _CROSS, iterations=2).view(bool) & ~core)


def _inside_of_plate(ink: Pixels) -> Pixels | None:
    outlines, _ = cv2.findContours(
        (ink > 64).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    outline = max(outlines, key=cv2.contourArea)
    area = cv2.contourArea(outline)
    _, _, width, height = cv2.boundingRect(outline)
    convex = area >= 0.955 * cv2.contourArea(cv2.convexHull(outline))
    if (
        min(width, height) < 14
        or area < 0.72 * (width - 1) * (height - 1)
        or not (convex or area > 0.7 * ink.size)
        or area < 0.85 * sum(map(cv2.contourArea, outlines))
    ):
        return None
    hull = cv2.fillConvexPoly(np.zeros_like(ink), cv2.convexHull(outline), (1,))
    padded = cv2.copyMakeBorder(hull, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1]
    # A badge may have bitten a piece out of it.
    whole = cv2.erode(cv2.fillPoly(np.zeros_like(ink), [outline], (1,)), _CROSS, iterations=2)
    return np.asarray(whole * (depth > 1 + 0.1 * min(width, height)))


def _framed(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect((ink > 96).view(np.uint8))
    scale = (SIDE - 4) / max(width, height)
    wide, high = max(1, round(width * scale)), max(1, round(height * scale))
    frame = np.zeros((SIDE, SIDE), np.uint8)
    x, y = (SIDE - wide) // 2, (SIDE - high) // 2
    frame[y : y + high, x : x + wide] = cv2.resize(
        ink[top : top + height, left : left + width],
        (wide, high),
        interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR,
    )
    return frame
