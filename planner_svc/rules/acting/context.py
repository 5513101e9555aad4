"""The state of the step being planned: its intent, its screen and the actions done so far."""

from collections.abc import Callable, Sequence
from functools import cached_property

from planner_svc.rules.locating.search import Match, Search, SearchResult
from planner_svc.rules.parsing.masked_text import MaskedText
from planner_svc.rules.parsing.patterns import pattern
from planner_svc.rules.parsing.targets import readings
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.identity import Clause, Naming
from trodden_core.identity.kinds import form_top
from trodden_core.identity.rows import Row, Rows
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.tree_pb2 import ROLE_FIELD


class StepContext:
    def __init__(self, request: pb.PlanNextRequest) -> None:
        self.request = request
        self.screen = request.screen
        self.history: Sequence[pb.Move] = request.history
        self.masked = MaskedText(request.intent, request.variables)

    @cached_property
    def looking(self) -> list[pb.Move]:
        """The moves since the last one that carried out part of the intent."""
        done = [at for at, move in enumerate(self.history) if not move.reveals]
        return list(self.history[done[-1] + 1 if done else 0 :])

    @cached_property
    def opened(self) -> list[Element]:
        return [move.element for move in self.looking if move.action.HasField("tap")]

    @cached_property
    def seen(self) -> Screen:
        """What is here or was acted on, so that a clause reads the same throughout its step."""
        touched = (move.element for move in self.history if move.HasField("element"))
        return Screen(elements=[*self.screen.elements, *touched])

    @cached_property
    def form_top(self) -> float:
        return form_top(self.screen)

    @cached_property
    def begun_forms(self) -> set[int]:
        return {e.form for e in self.screen.elements if e.role == ROLE_FIELD and e.value}

    @cached_property
    def acts_in_bulk(self) -> bool:
        """Whether rows are ticked here in order to act on several, as by Delete selected."""
        controls = (e for e in self.screen.elements if e.interactive and e.role not in TOGGLES)
        return any(pattern("<in_bulk>").search(element.label[:80]) for element in controls)

    @cached_property
    def rows(self) -> dict[Row, list[Element]]:
        return Rows(self.screen).members

    def usable(self, element: Element) -> bool:
        return element.id not in self.request.excluded

    def search(
        self,
        allowed: Callable[[Element], bool] = lambda _: True,
        bias: Callable[[Element], float] = lambda _: 0.0,
        named: Callable[[Element], bool] = lambda _: True,
    ) -> Search:
        def usable(element: Element) -> bool:
            return self.usable(element) and allowed(element)

        return Search(self.screen, usable, bias, self.opened, named)

    def find(self, part: str, allowed: Callable[[Element], bool] = lambda _: True) -> SearchResult:
        """The elements that a part of the masked intent describes."""
        named = self.naming(part).is_mentioned
        return self.search(allowed, named=named).find(readings(self.masked, part) if part else [])

    def naming(self, part: str) -> Naming:
        """A part of the intent, held against the screen as the executor's policy will hold it."""
        clause = Clause.of(self.masked.quoted(part), self.masked.fill)
        return Naming(clause, self.screen, self.history, self.masked.fill)

    def controls(self, wanted: Callable[[Element], object]) -> list[Match]:
        return [
            Match(index, element, 1.0, 1.0)
            for index, element in enumerate(self.screen.elements)
            if element.interactive and self.usable(element) and wanted(element)
        ]
