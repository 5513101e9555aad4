"""Describes a step's next tap or field for a model, and tells when it is plainly absent."""

from dataclasses import dataclass
from functools import cached_property

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.filling import FillTask
from planner_svc.rules.acting.planning import progress
from planner_svc.rules.acting.tapping import TapTask
from planner_svc.rules.acting.task_list import Unplannable
from planner_svc.rules.parsing.masked_text import MAX_LENGTH
from planner_svc.rules.parsing.targets import Reference, readings
from trodden_core.lexicon import lexicon


@dataclass(frozen=True)
class PendingTask:
    """A control to touch, or a field for one value."""

    task: TapTask | FillTask
    last: bool

    @property
    def words(self) -> str:
        return self.task.words

    @property
    def value(self) -> str:
        return self.task.entries[0].value if isinstance(self.task, FillTask) else ""

    @property
    def verb(self) -> str:
        return self.task.clause.verb if isinstance(self.task, TapTask) else "type"

    @cached_property
    def readings(self) -> list[Reference]:
        if isinstance(self.task, TapTask):
            return self.task.readings
        entry = self.task.entries[0]
        # A data key says what a field means, not what it shows.
        return readings(self.task.step.masked, entry.field) if entry.said and entry.field else []

    @property
    def text(self) -> str:
        if isinstance(self.task, TapTask):
            # With its purpose, which the rules pass over and which may be all that it says.
            return self.task.step.masked.value(self.task.clause.text)
        masked, words = self.task.step.masked, self.words
        field = masked.value(self.task.entries[0].field)
        # The model only picks the field, and a value may yet turn out to be a password.
        for value in filter(None, (masked.fill(entry.value) for entry in self.task.entries)):
            words = words.replace(value, "…")
        if self.task.openers or not field:
            return f"{words}: type the {field or 'value'}"
        return words if field in words else f"type the {field}"


def pending_task(step: StepContext) -> PendingTask | None:
    """None where there is no control to choose: a gesture, an empty value, nothing left to do."""
    try:
        tasks = progress(step)[0] if len(step.request.intent) <= MAX_LENGTH else []
    except Unplannable:
        return None
    task = next(iter(tasks), None)
    if isinstance(task, TapTask):
        return PendingTask(task, len(tasks) == 1)
    if isinstance(task, FillTask) and task.entries[0].value:
        return PendingTask(task, len(tasks) == len(task.entries) == 1)
    return None


def is_ruled_out(step: StepContext, pending: PendingTask) -> bool:
    """Whether the screen shows that the target is not there: its opposite, or another row's."""
    if not isinstance(pending.task, TapTask):
        return False
    known, result = lexicon(), step.search().find(pending.task.readings)
    opposite = step.controls(lambda e: known.opposed(pending.words, e.label))
    size = len(known.terms(pending.words))
    brief = any(len(known.terms(match.element.label)) <= size for match in opposite)
    return not result.best and (brief or any(match.elsewhere for match in result.near))
