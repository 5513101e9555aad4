"""The state of the step being planned: its intent, its screen and the actions done so far."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

from planner_svc.rules.locating import layout
from planner_svc.rules.locating.search import Match, Search, SearchResult
from planner_svc.rules.parsing.masked_text import MaskedText
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.identity import Clause, Naming
from trodden_core.identity.kinds import form_top
from trodden_core.identity.rows import Row, Rows
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.tree_pb2 import ROLE_FIELD

Wanted = Callable[[Element], bool]


class StepContext:
    def __init__(self, request: pb.PlanNextRequest) -> None:
        self.request = request
        self.screen = request.screen
        self.history: Sequence[pb.Move] = request.history
        self.masked = MaskedText(request.intent, request.variables)
        self._rows = Rows(self.screen)
        self._excluded = frozenset(request.excluded)
        self._namings: dict[Clause, Naming] = {}

    @cached_property
    def looking(self) -> list[pb.Move]:
        """The moves since the last one that carried out part of the intent."""
        done = [at for at, move in enumerate(self.history) if not move.reveals]
        return list(self.history[done[-1] + 1 if done else 0 :])

    @cached_property
    def opened(self) -> list[Element]:
        return [move.element for move in self.looking if move.action.HasField("tap")]

    def has_opened(self, element: Element) -> bool:
        return bool(self.opened) and any(element.id == opener.id for opener in self.opened)

    @cached_property
    def seen(self) -> Screen:
        """What is here or was acted on, so that a clause reads the same throughout its step."""
        here = {element.id for element in self.screen.elements}
        touched = {m.element.id: m.element for m in self.history if m.HasField("element")}
        if touched.keys() <= here:
            return self.screen
        seen = deepcopy(self.screen)
        for element in (each for each in touched.values() if each.id not in here):
            seen.elements.append(element)
            seen.elements[-1].ClearField("region")
        return seen

    @cached_property
    def form_top(self) -> float:
        return form_top(self.screen)

    @cached_property
    def begun_forms(self) -> set[int]:
        return {e.form for e in self.screen.elements if e.role == ROLE_FIELD and e.value}

    @cached_property
    def acts_in_bulk(self) -> bool:
        """Whether rows are ticked here in order to act on several, as by Delete selected."""
        controls = (e for e in self.screen.elements if e.interactive)
        texts = (text[:80] for each in controls for text in (each.label, *each.options[:20]))
        return any(map(pattern("<in_bulk>|^select all|^全选").search, texts))

    @cached_property
    def in_open_menu(self) -> set[str]:
        """The controls that hang in a column under the one that has just been opened."""
        tapped = {move.element.id for move in self.history[-1:]}
        found, last = set(), None
        for each in self.screen.elements:
            if last and each.interactive and _hangs_under(last, each):
                found.add(each.id)
                last = each
            else:
                is_opener = each.state.expanded and (each.id in tapped or each.state.focused)
                last = each if is_opener else None
        return found

    @property
    def rows(self) -> dict[Row, list[Element]]:
        return self._rows.members

    def nth_rows(self, ordinals: Iterable[int]) -> set[Row]:
        return {row for at in ordinals for row in layout.nth_rows(self._rows, at)}

    def usable(self, element: Element) -> bool:
        return not self._excluded or element.id not in self._excluded

    def search(self, naming: Naming, allowed: Wanted = lambda _: True, **how: Any) -> SearchResult:
        """`how` is the rest of a `Search`."""
        return Search(naming, lambda e: self.usable(e) and allowed(e), **how).result

    def find(self, part: str, allowed: Wanted = lambda _: True) -> SearchResult:
        """The elements that a part of the masked intent describes, for a gesture or a wait."""
        naming = self.naming(f"tap {part}")
        return self.search(naming, allowed, named=naming.is_mentioned, bias=_as_plain_text)

    def naming(self, part: str | Clause, screen: Screen | None = None) -> Naming:
        """A part of the intent, held against the screen as the executor's policy will hold it."""
        fill = self.masked.fill
        clause = Clause.of(self.masked.quoted(part), fill) if isinstance(part, str) else part
        earlier = [*self.request.finished, self.request.intent]
        if screen is not None and screen is not self.screen:
            return Naming(clause, screen, self.history, fill, earlier)
        if clause not in self._namings:
            naming = Naming(clause, self.screen, self.history, fill, earlier, self._rows)
            self._namings[clause] = naming
        return self._namings[clause]

    def controls(self, wanted: Callable[[Element], object]) -> list[Match]:
        return [
            Match(index, element, 1.0, 1.0) for index, element in self._controls if wanted(element)
        ]

    @cached_property
    def _controls(self) -> list[tuple[int, Element]]:
        elements = enumerate(self._rows.elements)
        return [(at, each) for at, each in elements if each.interactive and self.usable(each)]


def _hangs_under(upper: Element, lower: Element) -> bool:
    one, other = upper.bounds, lower.bounds
    near = -2 <= other.top - one.bottom < one.bottom - one.top
    return near and other.left < one.right and one.left < other.right


def _as_plain_text(element: Element) -> float:
    return 0.15 * (not element.interactive)
