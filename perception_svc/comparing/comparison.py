"""Compares a screenshot with its baseline, and gives a similarity and a diff image."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from perception_svc.comparing import masks
from perception_svc.comparing.baseline import SECRET, Baseline, Notes, png
from perception_svc.comparing.digits import Label, Picture, changed_digit
from perception_svc.comparing.similarity import similarities
from perception_svc.pixels import ink
from perception_svc.pixels.ocr import digits_of
from perception_svc.pixels.screenshot import Pixels, Screenshot, ScreenshotError
from trodden_core.cases.baselines import THRESHOLD
from trodden_core.rpc.blobs import picture_type
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.visual_pb2 import CompareRequest, CompareResponse

# Pictures are compared at one pixel to a point. Android counts pixels, and gives no density.
_POINTS_ACROSS_ANDROID = 420
_SIZE_SLACK = 2.5
_LEAST_UNMASKED = 0.05
_PAINT, _MASKED, _DIFFERENT = (68, 68, 68), (150, 190, 235), (230, 0, 60)


@dataclass(frozen=True, eq=False)
class _View:
    """What is to be compared. Its boxes are in the screen's units, from the screen's top left."""

    pixels: Pixels
    region: Box
    masks: dict[str, list[Box]]
    zoom: float
    """Points to a unit."""
    labels: list[Label]

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.region.width * self.zoom, self.region.height * self.zoom
        return max(1, round(width)), max(1, round(height))

    def notes(self) -> Notes:
        left, top = -self.region.left, -self.region.top
        return Notes(
            size=(self.region.width, self.region.height),
            masks={
                key: [box.moved(left, top) for box in boxes if box.clip(self.region).area]
                for key, boxes in self.masks.items()
            },
            digits=[(box.moved(left, top), digits) for box, digits in self.labels],
        )

    def cut(self, picture: Pixels, box: Box, scale: float, margin: int = 0) -> Pixels:
        """The box in a picture of the region that has `scale` pixels to a unit."""
        inside = box.moved(-self.region.left, -self.region.top)
        return ink.cut(picture, inside.scaled(scale).grown(margin))


def compare(request: CompareRequest) -> CompareResponse:
    try:
        view = _view(request)
    except ScreenshotError as error:
        return CompareResponse(problem=str(error))
    response = CompareResponse()
    if request.HasField("baseline"):
        try:
            response = _compared(view, Baseline.read(request.baseline), request)
        except ScreenshotError as error:
            response = CompareResponse(problem=str(error), bad_baseline=True)
    if not response.HasField("similarity") or response.similarity < request.threshold:
        response.picture = png(view.pixels, view.notes())
    return response


def _view(request: CompareRequest) -> _View:
    screen = request.screen
    screenshot = Screenshot.of(request.screenshot, screen)
    whole = screenshot.box
    region = Box.of(request.region).clip(whole) if request.HasField("region") else whole
    if not region.area or not (pixels := screenshot.crop(region).copy()).size:
        raise ScreenshotError("it lies outside the screen; scroll to it first")
    areas = {"system bars": masks.system_bars(screen, whole)}
    for mask in request.masks:
        areas.setdefault(SECRET if mask.secret else mask.key, []).extend(map(Box.of, mask.bounds))
    android = screen.platform == tree_pb2.PLATFORM_ANDROID
    zoom = min(1, _POINTS_ACROSS_ANDROID / min(whole.width, whole.height)) if android else 1
    if android and min(whole.width, whole.height) > 0.7 * max(whole.width, whole.height):
        zoom = min(1, 2 * zoom)  # A tablet.
    masked = [box for boxes in areas.values() for box in boxes]
    view = _View(pixels, region, areas, zoom, _labels(screen, region, masked))
    for box in areas.get(SECRET, ()):
        view.cut(pixels, box, screenshot.scale, margin=1)[:] = _PAINT
    _ignored(view, masked)
    return view


def _labels(screen: Screen, region: Box, masked: list[Box]) -> list[Label]:
    """None of an element that a mask touches, since it may be what changes, or a secret."""
    return [
        Label(box, digits)
        for element in (*screen.elements, *screen.covered_elements)
        if not (element.offscreen or element.pixels)
        and region.has_centre_of(box := Box.of(element.bounds))
        and (digits := digits_of(element.label + element.value))
        and not any(box.clip(mask).area for mask in masked)
    ]


def _ignored(view: _View, boxes: Sequence[Box]) -> Pixels:
    ignored = np.zeros(view.size[::-1], np.uint8)
    for box in boxes:
        if box.area:
            view.cut(ignored, box, view.zoom, margin=2)[:] = 1
    if 1 - ignored.mean() < _LEAST_UNMASKED:
        raise ScreenshotError("masks cover nearly all of it, so a comparison would prove nothing")
    return ignored


def _compared(view: _View, baseline: Baseline, request: CompareRequest) -> CompareResponse:
    if problem := _misfit(view, baseline):
        if request.HasField("region"):
            return CompareResponse(problem=problem)  # It may still be growing.
        raise ScreenshotError(problem)
    if not baseline.pixels.any() and view.pixels.any():
        raise ScreenshotError("the baseline is black")
    expected, actual = (
        cv2.resize(pixels, view.size, interpolation=cv2.INTER_AREA).astype(np.uint8, copy=False)
        for pixels in (baseline.pixels, view.pixels)
    )
    boxes = [box for boxes in view.masks.values() for box in boxes]
    for key, former in baseline.notes.masks.items() if baseline.notes else ():
        if key in view.masks or key == SECRET:
            boxes += [Box(*box).moved(view.region.left, view.region.top) for box in former]
    ignored = _ignored(view, boxes)
    for field in request.screen.elements:
        if field.role == tree_pb2.ROLE_FIELD and field.state.focused:
            box = Box.of(field.bounds)
            old, new, mask = (
                view.cut(each, box, view.zoom) for each in (expected, actual, ignored)
            )
            if new.size and (line := masks.caret(old, new)):
                ink.cut(mask, line.grown(1))[:] = 1
    alike = similarities(expected, actual, ignored)
    response = CompareResponse()
    passes = alike.min() >= request.threshold
    if passes and (digit := _changed_digit(view, baseline, ignored, request)):
        response.digit_changed = True
        alike[digit.top : digit.bottom, digit.left : digit.right] = 0
    response.similarity = float(alike.min())
    if response.similarity < request.threshold:
        different = (alike < request.threshold).astype(np.uint8)
        _, parts, extents, _ = cv2.connectedComponentsWithStats(different)
        left, top, width, height = extents[int(parts.flat[alike.argmin()])][:4]
        worst = Box(*(round(side / view.zoom) for side in (left, top, left + width, top + height)))
        response.worst.CopyFrom(worst.moved(view.region.left, view.region.top).rect())
        response.difference = png(_difference(expected, actual, ignored, different))
    return response


def _changed_digit(
    view: _View, baseline: Baseline, ignored: Pixels, request: CompareRequest
) -> Box | None:
    def in_points(notes: Notes | None) -> list[Label]:
        noted = notes.digits if notes else []
        return [Label(Box(*box).scaled(view.zoom), digits) for box, digits in noted]

    then = Picture(baseline.pixels, in_points(baseline.notes), _is_lossy(request.baseline))
    now = Picture(view.pixels, in_points(view.notes()), _is_lossy(request.screenshot))
    # A lowered threshold allows small changes, so only what is known to be a digit counts.
    return changed_digit(then, now, ignored, strict=round(request.threshold, 4) >= THRESHOLD)


def _is_lossy(picture: bytes) -> bool:
    return picture_type(picture) != "image/png"


def _misfit(view: _View, baseline: Baseline) -> str:
    """A picture from elsewhere may have any density, so only its shape can be held against it."""
    height, width = baseline.pixels.shape[:2]
    wide, high = view.region.width, view.region.height
    slack = _SIZE_SLACK / view.zoom
    scale = max(width, height) / max(wide, high)
    then: tuple[float, float] = (width / scale, height / scale)
    if baseline.notes:
        width, height = then = baseline.notes.size
    if abs(then[0] - wide) <= slack and abs(then[1] - high) <= slack and scale >= view.zoom / 2:
        return ""
    return f"it measures {wide}x{high}, and the baseline {width}x{height}"


def _difference(expected: Pixels, actual: Pixels, ignored: Pixels, different: Pixels) -> Pixels:
    """The screen in pale grey, with the masks in blue and what differs in red."""
    pale = 170 + cv2.cvtColor(actual, cv2.COLOR_RGB2GRAY) // 3
    picture = np.repeat(pale[..., None], 3, axis=2).astype(np.uint8)
    picture[ignored > 0] = _MASKED
    around = cv2.dilate(different, np.ones((9, 9), np.uint8))
    changed = cv2.absdiff(expected, actual).max(axis=2) > 8
    picture[changed & (around > ignored)] = _DIFFERENT
    outlines, _ = cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        cv2.rectangle(picture, cv2.boundingRect(outline), _DIFFERENT)
    return picture
