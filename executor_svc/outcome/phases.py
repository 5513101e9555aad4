"""Times the phases of a step, such as observing, planning and acting."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from trodden_core.v1.result_pb2 import StepResult

OF_REQUESTS = {
    **dict.fromkeys(("Perceive", "See", "ReadNewText", "Find", "Describe", "Relocate"), "perceive"),
    **dict.fromkeys(("PlanNext", "PlanWithModel", "Locate", "Suggest"), "plan"),
    "Act": "act",
    "Observe": "wait",
}

_seconds: ContextVar[dict[str, float] | None] = ContextVar("seconds", default=None)


@contextmanager
def counted_into(step: StepResult) -> Iterator[None]:
    seconds: dict[str, float] = defaultdict(float)
    outer = _seconds.set(seconds)
    try:
        yield
    finally:
        _seconds.reset(outer)
        for name, spent in seconds.items():
            step.phases[name] += int(spent * 1000)


@contextmanager
def phase(name: str | None) -> Iterator[None]:
    """All the time inside counts for this phase, whichever others it holds."""
    seconds, started = _seconds.get(), time.monotonic()
    if seconds is None or name is None:
        yield
        return
    outer = _seconds.set(None)
    try:
        yield
    finally:
        _seconds.reset(outer)
        seconds[name] += time.monotonic() - started
