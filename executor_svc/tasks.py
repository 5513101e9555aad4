"""The tree of a case's steps, each with its digest, recording and checks."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from executor_svc.errors import Blocked, StepFailure
from trodden_core.cases import digests
from trodden_core.cases.checks import with_alternatives
from trodden_core.cases.flow import MAIN, body_of
from trodden_core.cases.step_titles import heading
from trodden_core.datamodel.selectors import is_selector, targets_in
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.live_pb2 import Pointed
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


@dataclass(eq=False)
class Task:
    """One step to run."""

    step: Step
    source: str
    """The words that a person wrote: the intent, or the whole goal."""
    digest: str
    """Empty for a step that a person added to the script."""
    recorded: ScriptStep | None = None
    checks: list[Check] = field(default_factory=list)
    unchecked: dict[str, str] = field(default_factory=dict)
    """Why no check could be made of each of these sentences. "" stands for a goal with none."""
    obstacle: StepFailure | Blocked | None = None
    """Why it cannot be taken, such as that a model made no sense of it. Those before it run."""
    number: int = 0
    """Its place in the script, from 1."""
    stage: str = MAIN
    parent: "Task | None" = None
    body: list["Task"] = field(default_factory=list)
    otherwise: list["Task"] = field(default_factory=list)
    untried: bool = False
    """The script knows of it, and no green run has taken it yet."""
    reads: list[str] = field(default_factory=list)
    """The values read from the screen that it uses."""
    pointed: Sequence[Pointed] = ()
    """The actions that a live session's caller has chosen for its intent."""

    @property
    def actions(self) -> Sequence[ScriptAction]:
        """Those that are known before it is taken: its recording's, or else the case's own."""
        return self.step.actions if self.recorded is None else self.recorded.actions

    @property
    def written_targets(self) -> list[Target]:
        """The selectors that the case itself gives, in its actions and its checks."""
        acted_on = [each for entry in self.step.actions for each in targets_in(entry.action)]
        checks = with_alternatives(self.checks)
        return [*acted_on, *(check.target for check in checks if is_selector(check.subject))]

    @property
    def conditional(self) -> bool:
        """A green run may leave it out."""
        return self.step.optional or self._inside("branch")

    @property
    def looped(self) -> bool:
        return self._inside("loop")

    @property
    def logs_in(self) -> bool:
        """It is a session step or one of its steps, which test nothing of the case's."""
        return self.step.HasField("session") or self._inside("session")

    @property
    def asserts(self) -> bool:
        """It has a check that can fail the case. A condition or a reading is none."""
        if self.step.WhichOneof("control") in ("branch", "read") or self.logs_in:
            return False
        written = [each.soft or each.check.soft for each in self.step.assertions]
        return not all([*written, *(check.soft for check in self.checks)])

    def _inside(self, control: str) -> bool:
        parent = self.parent
        while parent and parent.step.WhichOneof("control") != control:
            parent = parent.parent
        return parent is not None


def tasks_of(steps: Iterable[Step], stage: str, parent: Task | None = None) -> list[Task]:
    tasks = [
        Task(_titled(step), step.intent, digests.step_digest(step), stage=stage, parent=parent)
        for step in steps
    ]
    for task in tasks:
        if task.step.WhichOneof("control"):
            task.body = tasks_of(body_of(task.step), stage, task)
            task.otherwise = tasks_of(task.step.branch.otherwise, stage, task)
    return tasks


def _titled(step: Step) -> Step:
    """A step with no intent is taken for one that only asserts, so an exact step gets one."""
    if (step.actions or step.HasField("beside")) and not step.intent:
        step = deepcopy(step)
        step.intent = heading(step)
    return step


def descend(tasks: Iterable[Task]) -> Iterator[Task]:
    for task in tasks:
        yield task
        yield from descend([*task.body, *task.otherwise])


def insert(
    task: Task, before: Task | None, after: Task | None, stages: dict[str, list[Task]]
) -> None:
    """Puts a task between two others, outside a branch or loop that merely ends there."""
    above = after.parent if after else None
    if after and above and above.otherwise[:1] == [after]:
        block, after = above.body, None
    elif after and above:
        block = above.body if after in above.body else above.otherwise
    else:
        block = stages[(before or after or task).stage]
    task.step.actor = (before or after or task).step.actor
    task.stage, task.parent = (before or after or task).stage, above
    block.insert(block.index(after) if after in block else len(block), task)
