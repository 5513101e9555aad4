"""A step's text in clauses, with its screen and earlier actions, for the policy to judge by."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property

from trodden_core.datamodel.actions import text_of
from trodden_core.identity import Clause, Naming
from trodden_core.identity.implied import YES
from trodden_core.lexicon.quotations import data_in
from trodden_core.text import templates
from trodden_core.v1.planner_pb2 import Move, PlanNextRequest
from trodden_core.v1.screen_pb2 import Element, Screen


class StepWords:
    """The executor makes the request, so nothing in it comes from a planner."""

    def __init__(
        self, request: PlanNextRequest, earlier: Sequence[Screen] = (), expected: Sequence[str] = ()
    ) -> None:
        """`earlier` are the step's other screens, and `expected` the names that its checks read."""
        self.request, self.screen = request, request.screen
        self.screens, self.expected = [*earlier, request.screen], expected
        self.history: Sequence[Move] = request.history
        self._values = {each.name: each.value for each in request.variables if not each.secret}
        self.whole = Clause.of(request.intent, self.fill)

    def fill(self, template: str) -> str:
        return templates.render(template, self._values)

    def reworded(self, intent: str) -> "StepWords":
        request = deepcopy(self.request)
        request.intent = intent
        return StepWords(request, self.screens[:-1], self.expected)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The intent's parts. A single datum may name the target, as after "Open"."""
        parts = list(self.whole.parts())
        lone = [self.fill(datum.value) for datum in self.request.data if not datum.key]
        return [*parts, *(part.quoting(value) for part in parts for value in lone)]

    @cached_property
    def confirmed(self) -> str:
        """The intent, after the step before it if it begins by confirming that one."""
        first = next(iter(self.whole.parts()), self.whole)
        return ". ".join([*self.request.finished[-1:] * first.means(YES), self.request.intent])

    @cached_property
    def quotations(self) -> list[str]:
        """What the intent quotes or takes from data, secrets aside, and a datum with no key."""
        lone = [datum.value for datum in self.request.data if not datum.key]
        texts = map(self.fill, [*data_in(self.request.intent), *lone])
        return [text for text in dict.fromkeys(texts) if text.strip() and not templates.names(text)]

    @cached_property
    def names(self) -> list[str]:
        """Its quotations, and its unquoted identifiers and runs of capitalised words."""
        clause = self.whole
        named = (
            w for w in clause.plain if clause.is_name(w) and not (w.is_verb or w.text.isdecimal())
        )
        return [
            *self.quotations,
            *dict.fromkeys(clause.name_around(w, clause.plain) for w in named),
        ]

    @cached_property
    def used(self) -> list[str]:
        """The texts that the step has entered, and those of what it has acted on."""
        entered = [self.fill(text_of(move.action)) for move in self.history]
        touched = (move.element for move in self.history)
        return entered + [t for e in touched for t in (e.label, *e.aliases, *e.row, e.section)]

    @cached_property
    def opened(self) -> list[Element]:
        """What the step has tapped, such as a row's menu."""
        return [move.element for move in self.history if move.action.HasField("tap")]

    @property
    def has_entered(self) -> bool:
        return any(move.action.HasField("input_text") for move in self.history)

    @property
    def has_emptied_a_filter(self) -> bool:
        emptied = bool(self.history) and self.history[-1].action.HasField("clear_text")
        return emptied and self.whole.means(frozenset({"filter", "search"}))

    def naming(self, clause: Clause) -> Naming:
        earlier = [*self.request.finished, self.request.intent]
        return Naming(clause, self.screen, self.history, self.fill, earlier)

    def key(self, words: str) -> Clause:
        """A datum's key says what a field means, so its capitals and underscores say nothing."""
        return Clause.of(templates.escape(words.replace("_", " ").lower()))
