"""Runs an exploration, from the first launch to the verified cases."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import grpc

from trodden.authoring.session import Session
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError, Unreachable
from trodden.explorer.app_map import MappedScreen
from trodden.explorer.controls import Control
from trodden.explorer.forms import FormFiller
from trodden.explorer.goal import GoalFollower
from trodden.explorer.log_in import LogIn
from trodden.explorer.navigator import BudgetSpent, Navigator
from trodden.explorer.reproduction import Reproduction, shortest_path
from trodden.explorer.safety import SafetyRules
from trodden.explorer.strategy import Strategy
from trodden.files.data import leaves
from trodden.files.text import encode_new
from trodden.hosting.in_process import InProcess
from trodden.hosting.stack import Stack
from trodden.suites.options import new_seed

MOST_ACTIONS = 10_000


@dataclass(frozen=True)
class ExploreSettings:
    """The flags of `trodden explore`, by the same names."""

    workspace: Workspace
    budget: int = 200
    goal: str | None = None
    safety: SafetyRules = field(default_factory=SafetyRules)

    def __post_init__(self) -> None:
        if not 1 <= self.budget <= MOST_ACTIONS:
            raise InputError(f"--budget must be from 1 to {MOST_ACTIONS:,}")


@dataclass
class Exploration:
    settings: ExploreSettings
    stopped: str = "nothing_new"
    """Or "budget", "interrupted" or "blocked"."""
    error: str = ""
    actions: int = 0
    checking_actions: int = 0
    """Those that it took to shorten and to verify the cases, which the budget does not cover."""
    places: list[MappedScreen] = field(default_factory=list)
    links: dict[tuple[MappedScreen, MappedScreen], str] = field(default_factory=dict)
    avoided: list[tuple[Control, MappedScreen, str]] = field(default_factory=list)
    findings: list[Reproduction] = field(default_factory=list)
    follower: GoalFollower | None = None
    log_in: LogIn = field(default_factory=lambda: LogIn(account=False))

    @property
    def exit_code(self) -> int:
        incomplete = self.stopped in ("blocked", "interrupted") or self.log_in.failed
        return 1 if self.findings else 3 if incomplete else 0


def explore(
    settings: ExploreSettings,
    stack: Stack | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> Exploration:
    """Raises `InputError` for bad input. Whatever else stops it, it gives what it has found."""
    options = settings.workspace.options
    with ExitStack() as exits:
        services = exits.enter_context(InProcess(options.model_url, options.model_name))
        explorer = _Explorer(settings, services, note)
        result = explorer.result
        try:
            explorer.run(stack or exits.enter_context(Stack(options.server)))
        except KeyboardInterrupt:
            result.stopped = "interrupted"
        except grpc.RpcError as error:  # The model cannot be reached.
            result.stopped, result.error = "blocked", error.details() or ""
        except Unreachable as error:
            result.stopped, result.error = "blocked", str(error)
    return result


class _Explorer:
    def __init__(
        self, settings: ExploreSettings, services: InProcess, note: Callable[[str], None]
    ) -> None:
        if not settings.workspace.place.app.id:
            raise InputError("which app? Give --app, so that exploration can start it again")
        self.result = Exploration(settings)
        if settings.goal is not None:
            self.result.follower = GoalFollower(settings.goal, settings.workspace, services)
        self._settings, self._note = settings, note
        names = [".".join(keys) for keys, _ in leaves(settings.workspace.tree)]
        self._filler = FormFiller(names, settings.safety)

    def run(self, stack: Stack) -> None:
        settings, result = self._settings, self.result

        def launch() -> Session:
            options = replace(settings.workspace.options, seed=new_seed())
            restarted = replace(settings.workspace, options=options, start={"restart": "true"})
            return Session(restarted, stack)

        navigator = Navigator(launch, settings.safety, self._filler, settings.budget)
        try:
            self._walk(navigator)
            navigator.budget = None
            for finding in result.findings:
                self._note(f"shortening the way to {finding.name}")
                finding.intents = shortest_path(navigator, finding.found)
                result.checking_actions = navigator.actions - result.actions
        finally:
            with suppress(Unreachable):
                navigator.close()
        for finding in result.findings:
            with suppress(InputError):  # A long way may be past the limits of a case.
                self._verify(finding, stack)

    def _walk(self, navigator: Navigator) -> None:
        result, follower = self.result, self.result.follower
        strategy = Strategy(navigator, self._filler, self._settings.goal or "")
        try:
            navigator.launch()
            while True:
                self._update_result(navigator)
                start = navigator.state.place
                if follower and (led := follower.advance(navigator)):
                    strategy.record(led, start, arrived=True, used=True)
                elif candidate := strategy.next_candidate():
                    arrived = navigator.follow(candidate.at.route)
                    used = arrived and navigator.use(candidate.control)
                    strategy.record(
                        candidate.control, candidate.at.state.place, arrived=arrived, used=used
                    )
                else:
                    break
        except BudgetSpent:
            result.stopped = "budget"
        finally:
            self._update_result(navigator)

    def _update_result(self, navigator: Navigator) -> None:
        result = self.result
        if navigator.log_in.at and not result.log_in.at:
            self._note(f"action {navigator.log_in.at}: logged in")
        result.log_in = replace(navigator.log_in)
        for place in list(navigator.app_map.places.values())[len(result.places) :]:
            result.places.append(place)
            self._note(f"action {place.found_at}: {place.title or place.location or 'a screen'}")
        for found in list(navigator.faults.values())[len(result.findings) :]:
            result.findings.append(Reproduction(found, found.steps_taken))
            self._note(f"action {found.found_at}: {result.findings[-1].name}")
        result.actions, result.links = navigator.actions, dict(navigator.app_map.links)
        result.avoided = [
            each for each in navigator.avoided.values() if not navigator.app_map.tried(each[0])
        ]

    def _verify(self, finding: Reproduction, stack: Stack) -> None:
        workspace = self._settings.workspace
        options = replace(workspace.options, scripts=None)
        self._note(f"running the case for {finding.name}")
        with tempfile.TemporaryDirectory() as folder:
            case = Path(folder, finding.file_name)
            case.write_bytes(encode_new(finding.case(workspace.place.app.id), options.encoding))
            run = Session(Workspace(options, case), stack).verify()
        finding.verified = finding.is_shown_by(run)
        steps = run.result.steps
        self.result.checking_actions += 1 + sum(
            len(s.actions) + len(s.interruptions) for s in steps
        )
