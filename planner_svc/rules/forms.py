"""Puts a step's values into a form, going to the form first if it is not on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_svc.rules import layout
from planner_svc.rules.entries import Entry
from planner_svc.rules.finding import Finding, Match, is_kind
from planner_svc.rules.matching import INPUTS, SURE, TOGGLES, holds, meaning, telling
from planner_svc.rules.references import Anchor, Reference, readings
from planner_svc.rules.seeking import scroll
from planner_svc.rules.tapping import Touch, option
from planner_svc.rules.turn import Decision, Turn, abstain, propose, tap, unsure
from planner_svc.rules.wording import whole
from trodden_core.describe import describe_element
from trodden_core.lexicon import lexicon
from trodden_core.templates import escape
from trodden_core.text import normalize, same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_DOORS = frozenset({"log_in", "register", "search", "add", "edit", "reply", "comment", "rename"})


@dataclass(frozen=True)
class Filling:
    turn: Turn
    words: str
    entries: Sequence[Entry]
    """Those still to be entered."""
    filled: Sequence[Element] = ()
    purpose: Touch | None = None
    """What the values are for, such as logging in."""

    def after(self, move: Move) -> "Filling | None":
        """What is left once the move is made, if it entered one of the values."""
        fitting = [entry for entry in self.entries if self._enters(move, entry)]
        if not fitting:
            return None
        screen = type(self.turn.screen)(elements=[move.element])
        search = replace(self.turn.search(), screen=screen)
        entered = max(fitting, key=lambda entry: search.find(self._readings(entry)).score)
        left = list(self.entries)
        left.remove(entered)
        return replace(self, entries=left, filled=[*self.filled, move.element])

    def _enters(self, move: Move, entry: Entry) -> bool:
        action, value = move.action, self.turn.wording.fill(entry.value)
        given = action.input_text.text or action.select.option or action.upload.file
        if given:
            return given == entry.value or lexicon().same_meaning(
                self.turn.wording.fill(given), value
            )
        if action.HasField("clear_text"):
            return not value
        if action.HasField("toggle") and _truth(value) is not None:
            return True
        return action.WhichOneof("kind") in ("tap", "toggle") and bool(
            holds(move.element.label, value)
        )

    def decide(self) -> Decision:
        fields = self._assign()
        homeless = [entry for at, entry in enumerate(self.entries) if at not in fields]
        if (
            not self.filled
            and (homeless or self._is_another_form())
            and (door := self._door(fields))
        ):
            return tap(
                door, f"the form may be behind the {describe_element(door.element)}", reveals=True
            )
        may_come = self.filled or (self.turn.screen.scrollable and not self.turn.screen.whole_page)
        if fields and (not homeless or may_come or len(fields) > len(homeless)):
            at = min(fields, key=lambda at: fields[at].index)
            decision = self._enter(self.entries[at], fields[at])
            if decision.HasField("proposal") and len(self.entries) > 1:
                decision.proposal.last = False
            return decision
        finding = self._fields(homeless[0], ())
        wanted = self.turn.wording.value(homeless[0].field) or self.words
        if len(finding.best) > 1:
            return unsure(wanted, finding)
        near = finding.near or self.turn.controls(lambda element: element.role in INPUTS)
        return scroll(self.turn) or abstain(f'no field on the screen surely fits "{wanted}"', near)

    def _readings(self, entry: Entry) -> list[Reference]:
        described = readings(self.turn.wording, entry.field) if entry.field else []
        # A data key is set aside like a quotation, but says what a field means, not what it shows.
        return [r if entry.said else replace(r, quoted=False) for r in described]

    def _assign(self) -> dict[int, Match]:
        """A field for as many entries as possible, the surest pair first."""
        fields: dict[int, Match] = {}
        while True:
            taken = [match.element for match in fields.values()]
            found = {
                at: match
                for at, entry in enumerate(self.entries)
                if at not in fields and (match := self._fields(entry, taken).one)
            }
            if not found:
                break
            surest = max(found, key=lambda at: found[at].score)
            fields[surest] = found[surest]
        left = [at for at in range(len(self.entries)) if at not in fields]
        if len(left) == 1 and (only := self._by_elimination(self.entries[left[0]], fields)):
            fields[left[0]] = only
        return fields

    def _free(self, element: Element, taken: Sequence[Element]) -> bool:
        return all(element.id != other.id for other in (*taken, *self.filled))

    def _fields(self, entry: Entry, taken: Sequence[Element]) -> Finding:
        value, described = self.turn.wording.fill(entry.value), self._readings(entry)
        form = self.filled[-1].form if self.filled else taken[0].form if taken else None

        def takes(element: Element) -> bool:
            fits = element.role in INPUTS or (element.role in TOGGLES and _truth(value) is not None)
            return fits and self._free(element, taken)

        search = self.turn.search(takes, lambda e: 0.04 * (e.form == form) + 0.01 * e.state.focused)
        finding = search.find(described)
        if not finding.one and entry.also and not any(r.kind and r.name for r in described):
            also = search.find(readings(self.turn.wording, entry.also))
            finding = also if also.one else finding
        if finding.best or not described:
            return finding
        if (captioned := self._by_caption(described, taken)).one:
            return captioned
        # One of a group of radio buttons or chips, under a caption that the entry names.
        captions = [Anchor(r.name, "below", firm=True) for r in described if r.name]
        choices = [Reference(value, quoted=True, anchors=(caption,)) for caption in captions]
        search = self.turn.search(
            lambda e: e.interactive and e.role not in INPUTS and not lexicon().commits(e.label)
        )
        chosen = search.find(choices)
        return chosen if chosen.one and chosen.one.grade > 0.85 else finding

    def _by_caption(self, described: Sequence[Reference], taken: Sequence[Element]) -> Finding:
        """A field that does not itself say what it is for, close to a text that does."""
        names = [name for r in described for name in (r.name, *(a.text for a in r.anchors)) if name]
        named = {normalize(e.label) for e in self.turn.screen.elements if e.role in INPUTS}
        captions = [
            element
            for element in self.turn.screen.elements
            if not element.interactive and normalize(element.label.rstrip(":：")) not in named
            if any(holds(element.label, name) for name in names if telling(lexicon().terms(name)))
        ]
        fields = self.turn.controls(lambda e: e.role in INPUTS)
        nearest = [_captioned(caption, fields) for caption in captions]
        return Finding(
            [
                replace(match, score=SURE)
                for match in fields
                if match in nearest and self._free(match.element, taken)
                if not lexicon().has_trait(
                    f"{match.element.label} {match.element.input_type}", "datum"
                )
            ]
        )

    def _by_elimination(self, entry: Entry, fields: dict[int, Match]) -> Match | None:
        """The only field that is left, unless it is plainly for something else."""
        taken = [match.element for match in fields.values()]
        described = self._readings(entry)
        known, said = lexicon(), self.turn.wording.value(entry.field)
        free = self.turn.controls(
            lambda e: (
                e.role == tree_pb2.ROLE_FIELD and self._free(e, taken) and not e.state.read_only
            )
        )
        others = [*taken, *self.filled]
        if others:
            free = [
                m
                for m in free
                if m.element.form == others[0].form and m.element.input_type != "password"
            ]
            signing_in = any(other.input_type == "password" for other in others)
            identity = known.has_trait(said, "identity") and len(free) == 1
            fits = (
                signing_in
                and identity
                and (
                    known.has_trait(meaning(free[0].element), "identity")
                    or not free[0].element.label
                )
            )
            return free[0] if fits else None
        if not known.concepts(f"{said} {self.words}") & {"search", "keyword", "filter"}:
            focused = [m for m in free if m.element.state.focused and not said]
            free = (
                focused
                or [m for m in free if not is_kind(m.element, "search_field")]
                or free * (not said)
            )
        if len(free) != 1:
            return None
        element = free[0].element
        asked = known.concepts(said) & known.trait("datum")
        offered = known.concepts(f"{element.label} {element.input_type}") & known.trait("datum")
        if "password" in asked ^ offered and said:
            return None
        if not element.label:
            return free[0]
        named = any(
            r.name and (r.kind or r.specific or (r.quoted and entry.said)) for r in described
        )
        loose = asked <= {"search", "keyword", "name", "title"} and not (
            asked and offered - {"search", "title", "name"}
        )
        return free[0] if loose and not named else None

    def _is_another_form(self) -> bool:
        """Whether this is the log-in form where registering was asked for, or the reverse."""
        asked = lexicon().concepts(self.words) & {"log_in", "register"}
        buttons = self.turn.controls(lambda e: e.role == tree_pb2.ROLE_BUTTON and not e.navigation)
        offered = {c for m in buttons for c in lexicon().concepts(m.element.label)}
        return bool(asked and offered & {"log_in", "register"}) and not asked & offered

    def _door(self, fields: dict[int, Match]) -> Match | None:
        """The control that leads to the form: never the form's own button."""
        turn = self.turn
        asked = lexicon().concepts(self.words) & _DOORS
        described = [r for entry in self.entries[:1] for r in self._readings(entry)]
        if any(r.kind == "search_field" for r in described):
            asked |= {"search"}
        if len(turn.opened) >= 2 or turn.screen.loading:
            return None
        inputs = [
            e for e in turn.screen.elements if e.role in INPUTS and not is_kind(e, "search_field")
        ]

        def leads_on(element: Element) -> bool:
            if element.role in (*INPUTS, *TOGGLES) or element.input_type == "submit":
                return False
            if any(element.id == opener.id for opener in turn.opened) or element.state.selected:
                return False
            label = meaning(element)
            if not lexicon().commits(label):
                return element.interactive or lexicon().means(label, "search")
            sends = element.role == tree_pb2.ROLE_BUTTON and any(e.y < element.y for e in inputs)
            harmless = lexicon().concepts(label) & _DOORS and not lexicon().means(label, "cart")
            return (
                bool(harmless)
                and element.interactive
                and not sends
                and not lexicon().destructive(label)
            )

        wanted = [
            *(self.purpose.readings if self.purpose and asked else ()),
            *(Reference(c.replace("_", " ")) for c in asked),
        ]
        if not fields and len(self.entries) == 1:
            wanted += [r for r in described if r.name]
        door = turn.search(leads_on).find(wanted).one
        if door or not asked & {"log_in", "register"}:
            return door
        # "Log in / Register" is one door to both forms.
        both = turn.controls(lambda e: leads_on(e) and asked & lexicon().concepts(e.label))
        return Finding(both).one

    def _enter(self, entry: Entry, target: Match) -> Decision:
        element, value = target.element, self.turn.wording.fill(entry.value)
        reason = f"the {describe_element(element)} takes this value"
        if element.role in TOGGLES:
            return propose(
                Action(toggle=Action.Toggle(checked=_truth(value) is not False)), target, reason
            )
        if element.role not in INPUTS:
            return tap(target, reason)
        if element.input_type == "file":
            return propose(Action(upload=Action.Upload(file=entry.value)), target, reason)
        if element.options:
            if not (chosen := option(element, value)):
                return abstain(f'"{value}" is not among its options', [target])
            written = entry.value if same(chosen, value) else escape(chosen)
            return propose(Action(select=Action.Select(option=written)), target, reason)
        if element.role == tree_pb2.ROLE_SELECT or (element.state.read_only and value):
            return self.pick(entry) or tap(target, "its options show once it is open", reveals=True)
        if not value:
            return propose(Action(clear_text=Action.ClearText()), target, reason)
        replaces = not whole(r"(?:append|追加).*", self.words)
        return propose(
            Action(input_text=Action.InputText(text=entry.value, clear_first=replaces)),
            target,
            reason,
        )

    def pick(self, entry: Entry) -> Decision | None:
        """The option of a drop-down that this step has opened."""
        if not any(opener.role in INPUTS for opener in self.turn.opened):
            return None
        value = self.turn.wording.fill(entry.value)
        search = self.turn.search(lambda element: element.role not in INPUTS)
        finding = search.find([Reference(value, quoted=True)])
        if finding.one:
            decision = tap(finding.one, f'"{value}" is one of its options')
            decision.proposal.last = len(self.entries) == 1
            return decision
        return (None if finding.best else scroll(self.turn)) or unsure(value, finding)


def _captioned(caption: Element, fields: Sequence[Match]) -> Match | None:
    """The nearest field on the caption's line or within a few lines of it."""
    line = caption.bounds.bottom - caption.bounds.top

    def distance(field: Match) -> float:
        across, down = layout.gap(caption, field.element)
        above = field.element.y < caption.y and not layout.level(caption, field.element)
        return across / 2 + down * (4 if above else 1)

    return min(
        (field for field in fields if distance(field) <= 2 * line), key=distance, default=None
    )


def _truth(value: str) -> bool | None:
    return True if whole("<affirmative>", value) else False if whole("<negative>", value) else None
