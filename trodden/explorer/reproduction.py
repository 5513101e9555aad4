"""Finds the shortest known route to a fault, and turns it into a case."""

import hashlib
import re
from dataclasses import dataclass

from trodden.explorer.app_map import RouteStep
from trodden.explorer.controls import Control
from trodden.explorer.faults import KINDS
from trodden.explorer.navigator import FoundFault, Navigator
from trodden.files.emit import Plain, lines_of
from trodden.results import CaseRun
from trodden_core.text import shorten
from trodden_core.v1 import result_pb2

_MOST_REPLAYS = 6


@dataclass
class Reproduction:
    found: FoundFault
    intents: list[str]
    verified: bool = False
    """Its case has been run from a clean start, and failed on this fault."""

    @property
    def name(self) -> str:
        fault = self.found.fault
        return f"{KINDS[fault.kind]}: {shorten(fault.detail, 100)}"

    @property
    def file_name(self) -> str:
        fault = self.found.fault
        words = re.findall(r"[^\W_]+", f"{fault.kind} {self.found.place.title}".lower())
        digest = hashlib.sha256(fault.key.encode()).hexdigest()[:6]
        return f"{'-'.join(words)[:40]}-{digest}.yaml"

    def case(self, app: str) -> str:
        steps: list[dict[str, Plain]] = [{"intent": intent} for intent in self.intents] or [{}]
        steps[-1]["assert"] = self.found.fault.assertion
        content: dict[str, Plain] = {"case": self.name, "app": app, "steps": [*steps]}
        return "".join(f"{line}\n" for line in lines_of({k: v for k, v in content.items() if v}))

    def is_shown_by(self, run: CaseRun) -> bool:
        """Whether the run reached its last step, and failed there because of this fault."""
        *before, last = run.result.steps
        if run.status != "failed" or any(s.status != result_pb2.STATUS_PASSED for s in before):
            return False
        refuted = any(not check.held for check in last.checks)
        stuck = bool(last.actions) and self.found.fault.kind == "dead"
        return refuted or stuck or (self.found.fault.fatal and "crash" in run.result.triage.reason)


def shortest_path(navigator: Navigator, found: FoundFault) -> list[str]:
    """Replays candidate routes. Each failure updates the map, so the next route differs."""
    if len(found.steps_taken) <= 1:
        return found.steps_taken
    for _ in range(_MOST_REPLAYS):
        if (route := _route(navigator, found.fault.key)) is None:
            break
        navigator.launch()
        step, control = route
        if navigator.follow(step.route):
            navigator.use(control)
        if navigator.fault and navigator.fault.key == found.fault.key:
            return min(list(navigator.steps_taken), found.steps_taken, key=len)
    return found.steps_taken


def _route(navigator: Navigator, fault: str) -> tuple[RouteStep, Control] | None:
    app_map = navigator.app_map
    assert app_map.start is not None
    for step in app_map.reachable([RouteStep(app_map.start, frozenset())], with_writes=True):
        for control in step.state.controls.values():
            if any(
                transition.fault == fault
                for transition in app_map.predicted(control, step.writes, step.state)
            ):
                return step, control
    return None
