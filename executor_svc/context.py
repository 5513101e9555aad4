"""The state that the steps of a run share: the run, the current step and its actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from executor_svc.limits import Limits
from executor_svc.observation.app_session import AppSession
from executor_svc.observation.evidence import Evidence
from executor_svc.peers import Peers
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.tasks import Task
from trodden_core.cases.values import Values
from trodden_core.rpc.telemetry import MODEL_CALLS
from trodden_core.v1 import executor_pb2
from trodden_core.v1.beside_pb2 import Reply
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.planner_pb2 import Move, Usage
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep
from trodden_core.v1.tree_pb2 import Tree


@dataclass
class Run:
    """One run of one case."""

    job: Job
    peers: Peers
    values: Values
    limits: Limits
    app: AppSession
    evidence: Evidence
    emit: Callable[[RunEvent], None]
    cached_plans: CachedPlans
    last_target: Element = field(default_factory=Element)
    """The last one outside a dialog, which a confirmation may name."""
    recorded_dialog: str = ""
    """The title of the dialog that the last replayed action opened when it was recorded."""
    planned_actions: int = 0
    may_leave_app: bool = False
    may_search: bool = True
    """The rules may open menus on the chance that one holds a new step's target."""
    guesses: int = 0
    """Actions that a model chose, now or in the run that the cache remembers."""
    finished: list[str] = field(default_factory=list)
    replies: list[tuple[Reply, int]] = field(default_factory=list)
    """The one to the last request or command, if any, and the last action before it."""

    @property
    def may_plan(self) -> bool:
        return self.job.mode != executor_pb2.MODE_REPLAY


@dataclass(frozen=True)
class Mark:
    """A moment of a run, from which to ask what has happened since."""

    screen: Screen
    appeared: int
    incidents: int
    action: int
    """The number of the last action before it."""
    traffic: tuple[int, int] = (0, 0)

    @classmethod
    def now(cls, app: AppSession) -> "Mark":
        seen = len(app.appeared), len(app.incidents)
        return cls(app.screen, *seen, app.history.action, app.traffic.counts)


@dataclass
class Performed:
    """An action that the present step has carried out. `move.action` has its target."""

    move: Move
    before: Mark
    guess: str = ""
    """Its key in the plan cache, if a model chose it."""
    ambient: bool = False
    """Nothing followed it but text that changes by itself."""


@dataclass(frozen=True)
class ProofNeeded:
    """Why a step counts only if a strict assertion that is not weak holds after it."""

    reason: str
    astray: bool = False
    """The app may show any screen now, so that something is absent proves nothing."""
    fault: bool = False
    """If the step asserts anything, the proof must be among its own assertions."""
    reviewable: bool = False
    """With no proof, a person may accept the step."""


@dataclass
class ScrolledList:
    """What scrolling through a phone's list has shown, as one screen."""

    screen: Screen | None
    tree: Tree
    problem: str
    """Why that is not all of it."""
    left_on: object
    """The signature of the screen that the device came back to. None once it is out of date."""


@dataclass
class Attempt:
    """The present step, as far as it has come."""

    task: Task
    step: Step
    """The task's step with its data and passwords named."""
    ahead: Sequence[Task]
    """The steps that will meet the screen which this one leaves."""
    start: Mark
    """Just before its first action. A step with no action continues the one before it."""
    result: StepResult
    checks: list[Check]
    performed: list[Performed] = field(default_factory=list)
    previous: "Attempt | None" = field(default=None, repr=False, compare=False)
    """The step before it, if that was on the same app."""
    proved_later: bool = False
    """A later step's strict assertion, weak where it stands, came true during this one."""
    proves_earlier: bool = False
    """It has such an assertion, and has itself done nothing that may change data."""
    continues: bool = False
    """It only asserts, on what an earlier step did."""
    acting: bool = True
    in_a_condition: bool = False
    scrolled: dict[str, ScrolledList] = field(default_factory=dict)
    """By the id of the list."""
    heals: list[str] = field(default_factory=list)
    proofs_needed: list[ProofNeeded] = field(default_factory=list)
    reviews: list[str] = field(default_factory=list)
    """Why its checks pass nothing until a person accepts them."""
    excluded: list[str] = field(default_factory=list)
    """The ids of elements that a model chose in vain."""
    refused: bool = False
    """The policy has refused a model's action since the last one."""
    known_errors: Sequence[str] | None = None
    """Those that its recording met. None if there is no recording, or it does not say."""
    recording: ScriptStep | None = None
    """What the script will hold, if this is the step's first recording."""
    pending: list[ScriptAction] = field(default_factory=list)
    """The recorded actions that it has yet to perform."""
    cut_short: bool = False
    """A wait of its ended before the timeout, since nothing was pending."""

    @property
    def mentioned(self) -> list[str]:
        return [self.step.intent, *(datum.value for datum in self.step.data)]

    def warn(self, warning: str) -> None:
        if warning not in self.result.warnings:
            self.result.warnings.append(warning)

    def spend(self, usage: Usage) -> None:
        add_usage(self.result.usage, usage)
        MODEL_CALLS.labels("executor").inc(usage.model_calls)


def add_usage(total: Usage, more: Usage) -> None:
    total.model_calls += more.model_calls
    total.prompt_tokens += more.prompt_tokens
    total.completion_tokens += more.completion_tokens
    total.model_ms += more.model_ms


def note_heal(run: Run, attempt: Attempt, reason: str) -> None:
    if not attempt.heals:
        run.evidence.picture(attempt.result.heal.picture)
    attempt.heals.append(reason)
