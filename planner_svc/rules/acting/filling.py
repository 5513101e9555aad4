"""The task that fills in a form, opening the form first if it is not on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, propose, tap, toggle, unsure
from planner_svc.rules.acting.field_matching import Fields, as_boolean
from planner_svc.rules.acting.hidden_targets import open_any_menu, scroll
from planner_svc.rules.acting.steppers import is_step, step_towards
from planner_svc.rules.locating.scoring import AUTH_CONCEPTS, text_score
from planner_svc.rules.locating.search import Match, Search, SearchResult
from planner_svc.rules.locating.special_controls import caption_of_select, option
from planner_svc.rules.parsing.field_values import FieldValue
from planner_svc.rules.parsing.patterns import fullmatch
from planner_svc.rules.parsing.targets import Reference
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.identity.kinds import is_kind, sends_form
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.text.templates import escape
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_OPENER_CONCEPTS = AUTH_CONCEPTS | {"search", "add", "edit", "reply", "comment", "rename"}
_MAX_OPENERS = 3


@dataclass(frozen=True)
class FillTask:
    step: StepContext
    words: str
    entries: Sequence[FieldValue]
    """Those still to be entered."""
    filled: Sequence[Element] = ()
    openers: Sequence[Reference] = ()
    """What a control that leads to the form may say."""

    @property
    def _fields(self) -> Fields:
        return Fields(self.step, self.words, self.filled)

    @property
    def _counts(self) -> bool:
        return self.step.masked.fill(self.entries[0].value).isdecimal()

    def after(self, move: Move) -> "FillTask | None":
        """What is left once the move is made, if it entered one of the values."""
        fitting = [entry for entry in self.entries if self._enters(move, entry)]
        if not fitting:
            return self if len(self.entries) == 1 and is_step(move) and self._counts else None
        left = list(self.entries)
        left.remove(self._meant_for(move.element, fitting))
        return replace(self, entries=left, filled=[*self.filled, move.element])

    def picks(self, move: Move) -> bool:
        """Whether the move chose in a sheet that this step opened from a field on the page."""
        at = next(at for at, made in enumerate(self.step.history) if made == move)
        opened = [m for m in self.step.history[:at] if m.action.HasField("tap")][-1:]
        return move.element.window == tree_pb2.WINDOW_APP_DIALOG and any(
            m.reveals and self._drops_down(m.element) and m.element.window != move.element.window
            for m in opened
        )

    def _enters(self, move: Move, entry: FieldValue) -> bool:
        action, fill = move.action, self.step.masked.fill
        value = fill(entry.value)
        if given := action.input_text.text or action.upload.file:
            return fill(given) == value
        if action.HasField("select"):
            return same(fill(action.select.option), value)
        if action.HasField("clear_text"):
            return not value
        if action.HasField("toggle") and as_boolean(value) is not None:
            return True
        touched = action.WhichOneof("kind") in ("tap", "toggle")
        return touched and bool(text_score(move.element.label, value))

    def _meant_for(self, field: Element, entries: Sequence[FieldValue]) -> FieldValue:
        if caption := caption_of_select(field, self.step.screen):
            field = caption
        alone = Search(Screen(elements=[field]))
        return max(entries, key=lambda entry: alone.find(self._fields.described(entry)).score)

    def decide(self) -> Decision:
        drop_down = next(filter(self._drops_down, reversed(self.step.opened)), None)
        if drop_down:
            decision = self._pick(self._meant_for(drop_down, self.entries))
        else:
            decision = self._fill()
        if decision.HasField("proposal") and len(self.entries) > 1:
            decision.proposal.last = False
        return decision

    def _fill(self) -> Decision:
        step, fields = self.step, self._fields.assign(self.entries)
        unplaced = [entry for at, entry in enumerate(self.entries) if at not in fields]
        if len(self.entries) == 1 and not any(m.element.role in INPUTS for m in fields.values()):
            field, value = step.masked.value(self.entries[0].field), self.entries[0].value
            if stepping := step_towards(step, field, step.masked.fill(value)):
                return stepping
        asked, offered = self._auth_concepts()
        here = bool(fields and asked & offered)
        elsewhere = not (self.filled or here) and (unplaced or (asked and offered))
        if opener := self._opener(bool(fields)) if elsewhere else None:
            reason = f"the form may be behind the {describe_element(opener.element)}"
            return tap(opener, reason, reveals=True)
        more_may_come = self.filled or (step.screen.scrollable and not step.screen.whole_page)
        if fields and (more_may_come or len(fields) > len(unplaced)):
            at = min(fields, key=lambda at: fields[at].index)
            return self._enter(self.entries[at], fields[at])
        result = self._fields.find(unplaced[0])
        wanted = step.masked.value(unplaced[0].field) or self.words
        if result.best:
            return unsure(wanted, result)
        near = result.near or step.controls(lambda element: element.role in INPUTS)
        looking = scroll(step) or (open_any_menu(step) if self.openers and not fields else None)
        return looking or abstain(f'no field on the screen surely fits "{wanted}"', near)

    def _auth_concepts(self) -> tuple[frozenset[str], frozenset[str]]:
        """Which of logging in and registering was asked for, and which this form does."""
        asked = lexicon().concepts(self.words) & AUTH_CONCEPTS
        buttons = self.step.controls(lambda element: sends_form(element, self.step.form_top))
        offered = lexicon().concepts(" ; ".join(match.element.label for match in buttons))
        return asked, offered & AUTH_CONCEPTS

    def _opener(self, partly_here: bool) -> Match | None:
        """The control that leads to the form, which is never the form's own button."""
        step = self.step
        if len(step.opened) >= _MAX_OPENERS or step.screen.loading:
            return None
        described = self._fields.described(self.entries[0])
        asked = lexicon().concepts(self.words) & _OPENER_CONCEPTS
        if any(reference.kind == "search_field" for reference in described):
            asked |= {"search"}
        wanted = [*(self.openers if asked else ()), *(Reference(c) for c in sorted(asked))]
        if not partly_here and len(self.entries) == 1:
            wanted += [reference for reference in described if reference.name]
        # "Log in / Register" leads to both forms.
        shared = asked & AUTH_CONCEPTS
        both = step.controls(
            lambda e: shared & lexicon().concepts(e.label) and self._may_open_form(e)
        )
        return step.search(self._may_open_form).find(wanted).one or SearchResult(both).one

    def _may_open_form(self, element: Element) -> bool:
        known, label = lexicon(), meaning(element)
        if element.role in (*INPUTS, *TOGGLES) or element.input_type == "submit":
            return False
        if element.state.selected or any(element.id == opener.id for opener in self.step.opened):
            return False
        if not known.commits(label):
            return element.interactive or is_kind(element, "search_field")
        acts = known.destructive(label) or known.concepts(label) & {"cart", "favorite", "save"}
        opens = element.interactive and known.concepts(label) & _OPENER_CONCEPTS
        return bool(opens) and not (acts or sends_form(element, self.step.form_top))

    def _enter(self, entry: FieldValue, target: Match) -> Decision:
        element, value = target.element, self.step.masked.fill(entry.value)
        reason = f"the {describe_element(element)} takes this value"
        if element.role in TOGGLES:
            is_choice = bool(text_score(element.label, value))
            return toggle(target, is_choice or bool(as_boolean(value)), reason)
        if self._drops_down(element) and (
            element.role in INPUTS or not text_score(element.label, value)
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
            replaces = not fullmatch(r"(?:append|追加).*", self.words)
            action = Action(input_text=Action.InputText(text=entry.value, clear_first=replaces))
        return propose(action, target, reason)

    def _pick(self, entry: FieldValue) -> Decision:
        """The option of a drop-down that this step has opened."""
        value = self.step.masked.fill(entry.value)
        search = self.step.search(lambda e: e.role not in (*INPUTS, tree_pb2.ROLE_SWITCH))
        result = search.find([Reference(value, quoted=True)])
        if result.one:
            return tap(result.one, f'"{value}" is one of its options')
        return (None if result.best else scroll(self.step)) or unsure(value, result)

    def _drops_down(self, element: Element) -> bool:
        if element.role == tree_pb2.ROLE_SELECT:
            return not element.options
        if element.role == tree_pb2.ROLE_FIELD:
            return element.state.read_only
        return caption_of_select(element, self.step.screen) is not None
