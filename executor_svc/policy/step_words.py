"""A step's text in clauses, with its screen and earlier actions, for the policy to judge by."""

from collections.abc import Sequence
from functools import cached_property

from trodden_core.identity import Clause, Naming
from trodden_core.text import templates
from trodden_core.v1.planner_pb2 import Move, PlanNextRequest
from trodden_core.v1.screen_pb2 import Element


class StepWords:
    """The executor makes the request, so nothing in it comes from a planner."""

    def __init__(self, request: PlanNextRequest) -> None:
        self.request, self.screen = request, request.screen
        self.history: Sequence[Move] = request.history
        self._values = {each.name: each.value for each in request.variables if not each.secret}
        self.whole = Clause.of(request.intent, self.fill)

    def fill(self, template: str) -> str:
        return templates.render(template, self._values)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The intent's parts. A single datum may name the target, as after "Open"."""
        parts = list(self.whole.parts())
        lone = [self.fill(datum.value) for datum in self.request.data if not datum.key]
        return [*parts, *(part.quoting(value) for part in parts for value in lone)]

    @cached_property
    def opened(self) -> list[Element]:
        """What the step has tapped, such as a row's menu."""
        return [move.element for move in self.history if move.action.HasField("tap")]

    @property
    def has_entered(self) -> bool:
        return any(move.action.HasField("input_text") for move in self.history)

    def naming(self, clause: Clause) -> Naming:
        return Naming(clause, self.screen, self.history, self.fill)

    def key(self, words: str) -> Clause:
        """A datum's key says what a field means, so its capitals and underscores say nothing."""
        return Clause.of(templates.escape(words.replace("_", " ").lower()))
