"""The geometry of the page's drawings, in percent: targets on pictures, and bars."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from trodden.reports.document import PHASES, Document


@dataclass
class Mark:
    """An action's target."""

    number: int
    x: float
    y: float
    width: float
    height: float


@dataclass
class Shot:
    """A picture, with the targets of the actions that were planned on it."""

    picture: str
    marks: list[Mark] = field(default_factory=list)


def shots(step: Document) -> list[Shot]:
    """The screens that a step acted on or asked to keep, in order."""
    found: list[Shot] = []
    for number, action in enumerate(step["actions"], 1):
        mark = _mark(number, action["bounds"], action["viewport"])
        if action["picture"] and (mark or action["kind"] == "screenshot"):
            if not found or found[-1].picture != action["picture"]:
                found.append(Shot(action["picture"]))
            if mark:
                found[-1].marks.append(mark)
    return found


def _mark(number: int, bounds: list[int] | None, viewport: list[int] | None) -> Mark | None:
    """The part of the target that the picture shows, if any."""
    if not (bounds and viewport):
        return None
    left, top = max(bounds[0], viewport[0]), max(bounds[1], viewport[1])
    right, bottom = min(bounds[2], viewport[2]), min(bounds[3], viewport[3])
    if left >= right or top >= bottom:
        return None
    width, height = viewport[2] - viewport[0], viewport[3] - viewport[1]
    return Mark(
        number,
        _percent(left - viewport[0], width),
        _percent(top - viewport[1], height),
        _percent(right - left, width),
        _percent(bottom - top, height),
    )


def segments(sizes: Iterable[int]) -> list[tuple[float, float]]:
    """Where each size starts on a bar that they fill together, and how wide it is."""
    sizes = list(sizes)
    total, start, found = sum(sizes) or 1, 0, []
    for size in sizes:
        found.append((_percent(start, total), _percent(size, total)))
        start += size
    return found


def time_spent(*attempts: Document) -> dict[str, int]:
    """Milliseconds by phase, from opening the app to what no phase accounts for."""
    steps = [step for attempt in attempts for step in attempt["steps"]]
    in_steps = sum(step["duration_ms"] for step in steps)
    phases = {name: sum(step["phases"][name] for step in steps) for name in PHASES}
    return {
        "open": max(0, sum(attempt["duration_ms"] for attempt in attempts) - in_steps),
        **phases,
        "other": max(0, in_steps - sum(phases.values())),
    }


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 2)
