"""Finds the shortest known way to a fault, writes it as a case, and runs that to see it fail."""

import hashlib
import re
from dataclasses import dataclass

from trodden.explorer.atlas import Stop
from trodden.explorer.controls import Control
from trodden.explorer.faults import KINDS
from trodden.explorer.walker import Encounter, Walker
from trodden.files.emit import Plain, lines_of
from trodden.results import CaseRun
from trodden_core.text import shorten
from trodden_core.v1 import result_pb2

_MOST_REPLAYS = 6


@dataclass
class Finding:
    encounter: Encounter
    intents: list[str]
    verified: bool = False
    """Its case has been run from a clean start, and failed on this fault."""

    @property
    def name(self) -> str:
        fault = self.encounter.fault
        return f"{KINDS[fault.kind]}: {shorten(fault.detail, 100)}"

    @property
    def file_name(self) -> str:
        fault = self.encounter.fault
        words = re.findall(r"[^\W_]+", f"{fault.kind} {self.encounter.place.title}".lower())
        digest = hashlib.sha256(fault.key.encode()).hexdigest()[:6]
        return f"{'-'.join(words)[:40]}-{digest}.yaml"

    def case(self, app: str) -> str:
        steps: list[dict[str, Plain]] = [{"intent": intent} for intent in self.intents] or [{}]
        steps[-1]["assert"] = self.encounter.fault.assertion
        content: dict[str, Plain] = {"case": self.name, "app": app, "steps": [*steps]}
        return "".join(f"{line}\n" for line in lines_of({k: v for k, v in content.items() if v}))

    def is_shown_by(self, run: CaseRun) -> bool:
        """It must get to its last step, and fail there for the fault and not for want of a plan."""
        *before, last = run.result.steps
        if run.status != "failed" or any(s.status != result_pb2.STATUS_PASSED for s in before):
            return False
        refuted = any(not check.held for check in last.checks)
        stuck = bool(last.actions) and self.encounter.fault.kind == "dead"
        return (
            refuted or stuck or (self.encounter.fault.fatal and "crash" in run.result.triage.reason)
        )


def shortest_way(walker: Walker, encounter: Encounter) -> list[str]:
    """Each route that fails teaches the atlas why, so the next one is another."""
    if len(encounter.trail) <= 1:
        return encounter.trail
    for _ in range(_MOST_REPLAYS):
        if (found := _route(walker, encounter.fault.key)) is None:
            break
        walker.launch()
        stop, control = found
        if walker.follow(stop.route):
            walker.use(control)
        if walker.fault and walker.fault.key == encounter.fault.key:
            return min(list(walker.trail), encounter.trail, key=len)
    return encounter.trail


def _route(walker: Walker, fault: str) -> tuple[Stop, Control] | None:
    atlas = walker.atlas
    assert atlas.start is not None
    for stop in atlas.stops([Stop(atlas.start, frozenset())], doing=True):
        for control in stop.spot.controls.values():
            if any(
                passage.fault == fault
                for passage in atlas.predicted(control, stop.deeds, stop.spot)
            ):
                return stop, control
    return None
