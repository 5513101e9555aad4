"""One exploration, from the first launch to the verified cases."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from trodden.errors import InputError, ModelUnavailable, Unreachable
from trodden.explorer.atlas import Place
from trodden.explorer.caution import Caution
from trodden.explorer.controls import Control
from trodden.explorer.curiosity import Curiosity
from trodden.explorer.forms import Filler
from trodden.explorer.guide import Guide
from trodden.explorer.reproducing import Finding, shortest_way
from trodden.explorer.walker import Spent, Walker
from trodden.files.data import leaves
from trodden.files.text import encode_new
from trodden.hosting.stack import Stack
from trodden.running.progress import Progress
from trodden.running.session import Session
from trodden.suites.loading import load_suite
from trodden.suites.options import new_seed
from trodden.suites.visit import Visit

MOST_ACTIONS = 10_000


@dataclass(frozen=True)
class Brief:
    """The flags of `trodden explore`, by the same names."""

    visit: Visit
    budget: int = 200
    goal: str | None = None
    caution: Caution = field(default_factory=Caution)

    def __post_init__(self) -> None:
        if not 1 <= self.budget <= MOST_ACTIONS:
            raise InputError(f"--budget must be from 1 to {MOST_ACTIONS:,}")


@dataclass
class Exploration:
    brief: Brief
    stopped: str = "nothing_new"
    """Or "budget", "interrupted" or "blocked"."""
    error: str = ""
    actions: int = 0
    checking_actions: int = 0
    """Those that it took to shorten and to verify the cases, which the budget does not cover."""
    places: list[Place] = field(default_factory=list)
    links: dict[tuple[Place, Place], str] = field(default_factory=dict)
    avoided: list[tuple[Control, Place, str]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    guide: Guide | None = None

    @property
    def exit_code(self) -> int:
        return 1 if self.findings else 3 if self.stopped in ("blocked", "interrupted") else 0


def explore(
    brief: Brief, stack: Stack | None = None, note: Callable[[str], None] = lambda _: None
) -> Exploration:
    """Raises `InputError` for bad input. Whatever else stops it, it gives what it has found."""
    explorer = _Explorer(brief, note)
    result = explorer.result
    with ExitStack() as exits:
        try:
            explorer.run(stack or exits.enter_context(Stack()))
        except KeyboardInterrupt:
            result.stopped = "interrupted"
        except (Unreachable, ModelUnavailable) as error:
            result.stopped, result.error = "blocked", str(error)
    return result


class _Explorer:
    def __init__(self, brief: Brief, note: Callable[[str], None]) -> None:
        if not brief.visit.place.app.id:
            raise InputError("which app? Give --app, so that exploration can start it again")
        guide = None if brief.goal is None else Guide(brief.goal, brief.visit)
        self.result = Exploration(brief, guide=guide)
        self._brief, self._note = brief, note
        names = [".".join(keys) for keys, _ in leaves(brief.visit.tree)]
        self._filler = Filler(names, brief.caution)

    def run(self, stack: Stack) -> None:
        brief, result = self._brief, self.result
        launch = partial(brief.visit.live, stack, afresh=True)
        walker = Walker(launch, brief.caution, self._filler, brief.budget)
        try:
            self._walk(walker)
            walker.budget = None
            for finding in result.findings:
                self._note(f"shortening the way to {finding.name}")
                finding.intents = shortest_way(walker, finding.encounter)
                result.checking_actions = walker.actions - result.actions
        finally:
            with suppress(Unreachable):
                walker.close()
        for finding in result.findings:
            with suppress(InputError):  # A long way may be past the limits of a case.
                self._verify(finding, stack)

    def _walk(self, walker: Walker) -> None:
        result, guide = self.result, self.result.guide
        curiosity = Curiosity(walker, self._filler, self._brief.goal or "")
        try:
            walker.launch()
            while True:
                self._take_stock(walker)
                start = walker.spot.place
                if guide and (led := guide.lead(walker)):
                    curiosity.went(led, start, arrived=True, used=True)
                elif errand := curiosity.next_errand():
                    arrived = walker.follow(errand.at.route)
                    used = arrived and walker.use(errand.control)
                    curiosity.went(errand.control, errand.at.spot.place, arrived=arrived, used=used)
                else:
                    break
        except Spent:
            result.stopped = "budget"
        finally:
            self._take_stock(walker)
            if guide:
                guide.close()

    def _take_stock(self, walker: Walker) -> None:
        result = self.result
        for place in list(walker.atlas.places.values())[len(result.places) :]:
            result.places.append(place)
            self._note(f"action {place.found_at}: {place.title or place.location or 'a screen'}")
        for encounter in list(walker.encounters.values())[len(result.findings) :]:
            result.findings.append(Finding(encounter, encounter.trail))
            self._note(f"action {encounter.found_at}: {result.findings[-1].name}")
        result.actions, result.links = walker.actions, dict(walker.atlas.links)
        result.avoided = [
            each for each in walker.avoided.values() if not walker.atlas.tried(each[0])
        ]

    def _verify(self, finding: Finding, stack: Stack) -> None:
        visit = self._brief.visit
        self._note(f"running the case for {finding.name}")
        with tempfile.TemporaryDirectory() as folder:
            case = Path(folder, finding.file_name)
            case.write_bytes(encode_new(finding.case(visit.place.app.id), visit.options.encoding))
            options = replace(
                visit.options,
                cases=(case,),
                device=visit.place.devices[0],
                scripts=None,
                retries=0,
                seed=new_seed(),
            )
            ran = Session(load_suite(options), options, Progress()).run(stack)
        if ran.interrupted:
            raise KeyboardInterrupt
        run = ran.cases[0]
        finding.verified = finding.is_shown_by(run)
        steps = run.result.steps
        self.result.checking_actions += 1 + sum(
            len(s.actions) + len(s.interruptions) for s in steps
        )
