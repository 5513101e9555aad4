"""Puts a step's values into a form, going to the form first if it is not on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_svc.rules.acting.fields import Fields, truth
from planner_svc.rules.acting.seeking import behind_menus, scroll
from planner_svc.rules.acting.steppers import is_step, step_towards
from planner_svc.rules.acting.turn import Decision, Turn, abstain, propose, tap, toggle, unsure
from planner_svc.rules.finding.kinds import caption_of_select, option
from planner_svc.rules.finding.matching import INPUTS, SIGNING, TOGGLES, holds, meaning
from planner_svc.rules.finding.search import Finding, Match, Search
from planner_svc.rules.reading.entries import Entry
from planner_svc.rules.reading.references import Reference
from planner_svc.rules.reading.wording import whole
from trodden_core.datamodel.describe import describe_element
from trodden_core.identity.kinds import is_kind, sends_form
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.text.templates import escape
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_DOORS = SIGNING | {"search", "add", "edit", "reply", "comment", "rename"}
_MAX_DOORS = 3


@dataclass(frozen=True)
class Filling:
    turn: Turn
    words: str
    entries: Sequence[Entry]
    """Those still to be entered."""
    filled: Sequence[Element] = ()
    doors: Sequence[Reference] = ()
    """What a control that leads to the form may say."""

    @property
    def _fields(self) -> Fields:
        return Fields(self.turn, self.words, self.filled)

    @property
    def _counts(self) -> bool:
        return self.turn.wording.fill(self.entries[0].value).isdecimal()

    def after(self, move: Move) -> "Filling | None":
        """What is left once the move is made, if it entered one of the values."""
        fitting = [entry for entry in self.entries if self._enters(move, entry)]
        if not fitting:
            return self if len(self.entries) == 1 and is_step(move) and self._counts else None
        left = list(self.entries)
        left.remove(self._meant_for(move.element, fitting))
        return replace(self, entries=left, filled=[*self.filled, move.element])

    def picks(self, move: Move) -> bool:
        """Whether the move chose in a sheet that this step opened from a field on the page."""
        at = next(at for at, made in enumerate(self.turn.history) if made == move)
        opened = [m for m in self.turn.history[:at] if m.action.HasField("tap")][-1:]
        return move.element.window == tree_pb2.WINDOW_APP_DIALOG and any(
            m.reveals and self._drops_down(m.element) and m.element.window != move.element.window
            for m in opened
        )

    def _enters(self, move: Move, entry: Entry) -> bool:
        action, fill = move.action, self.turn.wording.fill
        value = fill(entry.value)
        if given := action.input_text.text or action.upload.file:
            return fill(given) == value
        if action.HasField("select"):
            return same(fill(action.select.option), value)
        if action.HasField("clear_text"):
            return not value
        if action.HasField("toggle") and truth(value) is not None:
            return True
        touched = action.WhichOneof("kind") in ("tap", "toggle")
        return touched and bool(holds(move.element.label, value))

    def _meant_for(self, field: Element, entries: Sequence[Entry]) -> Entry:
        if caption := caption_of_select(field, self.turn.screen):
            field = caption
        alone = Search(Screen(elements=[field]))
        return max(entries, key=lambda entry: alone.find(self._fields.described(entry)).score)

    def decide(self) -> Decision:
        drop_down = next(filter(self._drops_down, reversed(self.turn.opened)), None)
        if drop_down:
            decision = self._pick(self._meant_for(drop_down, self.entries))
        else:
            decision = self._fill()
        if decision.HasField("proposal") and len(self.entries) > 1:
            decision.proposal.last = False
        return decision

    def _fill(self) -> Decision:
        turn, fields = self.turn, self._fields.assign(self.entries)
        homeless = [entry for at, entry in enumerate(self.entries) if at not in fields]
        if len(self.entries) == 1 and not any(m.element.role in INPUTS for m in fields.values()):
            field, value = turn.wording.value(self.entries[0].field), self.entries[0].value
            if stepping := step_towards(turn, field, turn.wording.fill(value)):
                return stepping
        asked, offered = self._ways_in()
        here = bool(fields and asked & offered)
        elsewhere = not (self.filled or here) and (homeless or (asked and offered))
        if door := self._door(bool(fields)) if elsewhere else None:
            reason = f"the form may be behind the {describe_element(door.element)}"
            return tap(door, reason, reveals=True)
        more_may_come = self.filled or (turn.screen.scrollable and not turn.screen.whole_page)
        if fields and (more_may_come or len(fields) > len(homeless)):
            at = min(fields, key=lambda at: fields[at].index)
            return self._enter(self.entries[at], fields[at])
        finding = self._fields.find(homeless[0])
        wanted = turn.wording.value(homeless[0].field) or self.words
        if finding.best:
            return unsure(wanted, finding)
        near = finding.near or turn.controls(lambda element: element.role in INPUTS)
        looking = scroll(turn) or (behind_menus(turn) if self.doors and not fields else None)
        return looking or abstain(f'no field on the screen surely fits "{wanted}"', near)

    def _ways_in(self) -> tuple[frozenset[str], frozenset[str]]:
        """Which of logging in and registering was asked for, and which this form does."""
        asked = lexicon().concepts(self.words) & SIGNING
        buttons = self.turn.controls(lambda element: sends_form(element, self.turn.form_top))
        offered = lexicon().concepts(" ; ".join(match.element.label for match in buttons))
        return asked, offered & SIGNING

    def _door(self, partly_here: bool) -> Match | None:
        """The control that leads to the form, which is never the form's own button."""
        turn = self.turn
        if len(turn.opened) >= _MAX_DOORS or turn.screen.loading:
            return None
        described = self._fields.described(self.entries[0])
        asked = lexicon().concepts(self.words) & _DOORS
        if any(reference.kind == "search_field" for reference in described):
            asked |= {"search"}
        wanted = [*(self.doors if asked else ()), *(Reference(c) for c in sorted(asked))]
        if not partly_here and len(self.entries) == 1:
            wanted += [reference for reference in described if reference.name]
        # "Log in / Register" is one door to both forms.
        shared = asked & SIGNING
        both = turn.controls(lambda e: shared & lexicon().concepts(e.label) and self._leads_on(e))
        return turn.search(self._leads_on).find(wanted).one or Finding(both).one

    def _leads_on(self, element: Element) -> bool:
        known, label = lexicon(), meaning(element)
        if element.role in (*INPUTS, *TOGGLES) or element.input_type == "submit":
            return False
        if element.state.selected or any(element.id == door.id for door in self.turn.opened):
            return False
        if not known.commits(label):
            return element.interactive or is_kind(element, "search_field")
        acts = known.destructive(label) or known.concepts(label) & {"cart", "favorite", "save"}
        opens = element.interactive and known.concepts(label) & _DOORS
        return bool(opens) and not (acts or sends_form(element, self.turn.form_top))

    def _enter(self, entry: Entry, target: Match) -> Decision:
        element, value = target.element, self.turn.wording.fill(entry.value)
        reason = f"the {describe_element(element)} takes this value"
        if element.role in TOGGLES:
            is_choice = bool(holds(element.label, value))
            return toggle(target, is_choice or bool(truth(value)), reason)
        if self._drops_down(element) and (
            element.role in INPUTS or not holds(element.label, value)
        ):
            return tap(target, "its options show once it is open", reveals=True)
        if element.role not in INPUTS:
            return tap(target, reason)
        if element.input_type == "file":
            action = Action(upload=Action.Upload(file=entry.value))
        elif element.options and element.role == tree_pb2.ROLE_SELECT:
            if not (chosen := option(element, value)):
                return abstain(f'"{value}" is not among its options', [target])
            written = entry.value if same(chosen, value) else escape(chosen)
            action = Action(select=Action.Select(option=written))
        elif not value:
            action = Action(clear_text=Action.ClearText())
        else:
            replaces = not whole(r"(?:append|追加).*", self.words)
            action = Action(input_text=Action.InputText(text=entry.value, clear_first=replaces))
        return propose(action, target, reason)

    def _pick(self, entry: Entry) -> Decision:
        """The option of a drop-down that this step has opened."""
        value = self.turn.wording.fill(entry.value)
        search = self.turn.search(lambda e: e.role not in (*INPUTS, tree_pb2.ROLE_SWITCH))
        finding = search.find([Reference(value, quoted=True)])
        if finding.one:
            return tap(finding.one, f'"{value}" is one of its options')
        return (None if finding.best else scroll(self.turn)) or unsure(value, finding)

    def _drops_down(self, element: Element) -> bool:
        if element.role == tree_pb2.ROLE_SELECT:
            return not element.options
        if element.role == tree_pb2.ROLE_FIELD:
            return element.state.read_only
        return caption_of_select(element, self.turn.screen) is not None
