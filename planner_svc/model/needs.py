"""What a step needs next, as the rules read its intent."""

from dataclasses import dataclass
from functools import cached_property

from planner_svc.rules.acting.filling import Filling
from planner_svc.rules.acting.planning import progress
from planner_svc.rules.acting.steps import Unplannable
from planner_svc.rules.acting.tapping import Touch
from planner_svc.rules.acting.turn import Turn
from planner_svc.rules.reading.references import Reference, readings
from planner_svc.rules.reading.wording import MAX_LENGTH
from trodden_core.lexicon import lexicon


@dataclass(frozen=True)
class Need:
    """A control to touch, or a field for one value."""

    task: Touch | Filling
    last: bool

    @property
    def words(self) -> str:
        return self.task.words

    @property
    def value(self) -> str:
        return self.task.entries[0].value if isinstance(self.task, Filling) else ""

    @property
    def verb(self) -> str:
        return self.task.clause.verb if isinstance(self.task, Touch) else "type"

    @cached_property
    def readings(self) -> list[Reference]:
        if isinstance(self.task, Touch):
            return self.task.readings
        entry = self.task.entries[0]
        # A data key says what a field means, not what it shows.
        return readings(self.task.turn.wording, entry.field) if entry.said and entry.field else []

    @property
    def text(self) -> str:
        if isinstance(self.task, Touch):
            # With its purpose, which the rules pass over and which may be all that it says.
            return self.task.turn.wording.value(self.task.clause.text)
        wording, words = self.task.turn.wording, self.words
        field = wording.value(self.task.entries[0].field)
        # The model only picks the field, and a value may yet turn out to be a password.
        for value in filter(None, (wording.fill(entry.value) for entry in self.task.entries)):
            words = words.replace(value, "…")
        if self.task.doors or not field:
            return f"{words}: type the {field or 'value'}"
        return words if field in words else f"type the {field}"


def need_of(turn: Turn) -> Need | None:
    """None where there is no control to choose: a gesture, an empty value, nothing left to do."""
    try:
        tasks = progress(turn)[0] if len(turn.request.intent) <= MAX_LENGTH else []
    except Unplannable:
        return None
    task = next(iter(tasks), None)
    if isinstance(task, Touch):
        return Need(task, len(tasks) == 1)
    if isinstance(task, Filling) and task.entries[0].value:
        return Need(task, len(tasks) == len(task.entries) == 1)
    return None


def is_ruled_out(turn: Turn, need: Need) -> bool:
    """Whether the screen shows that the target is not there: its opposite, or another row's."""
    if not isinstance(need.task, Touch):
        return False
    known, finding = lexicon(), turn.search().find(need.task.readings)
    opposite = turn.controls(lambda e: known.opposed(need.words, e.label))
    brief = any(len(known.terms(m.element.label)) <= len(known.terms(need.words)) for m in opposite)
    return not finding.best and (brief or any(match.elsewhere for match in finding.near))
