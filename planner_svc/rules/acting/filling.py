"""The task that fills in a form, opening the form first if it is not on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote_plus, urlsplit

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import (
    Decision,
    abstain,
    done,
    guessed,
    propose,
    tap,
    unsure,
)
from planner_svc.rules.acting.entering import drops_down, enter, enters, only_picker
from planner_svc.rules.acting.field_matching import Fields, is_field, offers_choices
from planner_svc.rules.acting.hidden_targets import open_any_menu, scroll
from planner_svc.rules.acting.steppers import is_step, step_towards
from planner_svc.rules.locating.scoring import text_score
from planner_svc.rules.locating.search import Match, SearchResult
from planner_svc.rules.locating.special_controls import caption_of_select
from planner_svc.rules.parsing.field_values import FieldValue
from planner_svc.rules.parsing.masked_text import masks
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, POP_UPS, TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.controls import may_change_data, meaning
from trodden_core.identity.implied import AUTH, ends_a_picker, is_a_picker
from trodden_core.identity.kinds import is_kind, opens_a_search, sends_form
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.text import has_phrase
from trodden_core.text.written_dates import moments
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_OPENER_CONCEPTS = AUTH | {"search", "add", "edit", "reply", "comment", "rename"}
_MAX_OPENERS = 3


@dataclass(frozen=True)
class FillTask:
    step: StepContext
    words: str
    entries: Sequence[FieldValue]
    """Those still to be entered."""
    filled: Sequence[Element] = ()
    opener: str = ""
    """Masked words for a control that leads to the form."""

    @cached_property
    def _fields(self) -> Fields:
        return Fields(self.step, self.words, self.filled)

    @property
    def _counts(self) -> bool:
        return self.step.masked.fill(self.entries[0].value).isdecimal()

    def after(self, move: Move) -> "FillTask | None":
        """What is left once the move is made, if it entered one of the values."""
        fitting = [entry for entry in self.entries if enters(self.step, move, entry.value)]
        if not fitting:
            return self if len(self.entries) == 1 and is_step(move) and self._counts else None
        left = list(self.entries)
        left.remove(self._meant_for(move.element, fitting))
        return replace(self, entries=left, filled=[*self.filled, move.element])

    def picks(self, move: Move) -> bool:
        """Whether the move chose in a sheet that this step opened from a field on the page."""
        at = next(at for at, made in enumerate(self.step.history) if made == move)
        opened = [m for m in self.step.history[:at] if m.action.HasField("tap")][-1:]
        if is_a_picker(move.element):
            return any(m.reveals for m in opened)
        return move.element.window in POP_UPS and any(
            m.reveals and m.element.window != move.element.window
            for m in opened
            if drops_down(self.step, m.element)
        )

    def _meant_for(self, field: Element, entries: Sequence[FieldValue]) -> FieldValue:
        if tied := [entry for entry in entries if entry.element == field.id]:
            return tied[0]
        if caption := caption_of_select(field, self.step.screen):
            field = caption
        alone = Screen(elements=[field])
        namings = {e: self.step.naming(f"type {e.field}", alone) for e in entries}
        return max(entries, key=lambda e: self.step.search(namings[e], for_a_value=True).score)

    def decide(self) -> Decision:
        drop_down = next((e for e in reversed(self.step.opened) if drops_down(self.step, e)), None)
        if drop_down:
            decision = self._pick(self._meant_for(drop_down, self.entries))
        else:
            decision = self._fill()
        target = self.step.screen.elements[decision.proposal.element :][:1]
        to_confirm = self.step.opened and any(map(is_a_picker, target))
        if decision.HasField("proposal") and (len(self.entries) > 1 or to_confirm):
            decision.proposal.last = False
        return decision

    def _fill(self) -> Decision:
        step, fields = self.step, self._fields.assign(self.entries)
        unplaced = [entry for at, entry in enumerate(self.entries) if at not in fields]
        if len(self.entries) == 1 and not any(is_field(m.element) for m in fields.values()):
            field, value = step.masked.value(self.entries[0].field), self.entries[0].value
            if stepping := step_towards(step, field, step.masked.fill(value)):
                return stepping
        asked, offered = self._auth_concepts()
        here = bool(fields and asked & offered)
        elsewhere = not (self.filled or here) and (unplaced or (asked and offered))
        if opener := self._opener(bool(fields)) if elsewhere else None:
            if picking := self._in_its_picker(opener):
                return picking
            reason = f"the form may be behind the {describe_element(opener.element)}"
            return tap(guessed(opener), reason, reveals=True)
        more_may_come = self.filled or (step.screen.scrollable and not step.screen.whole_page)
        if fields and (more_may_come or len(fields) > len(unplaced)):
            at = min(fields, key=lambda at: fields[at].index)
            if offers_choices(fields[at].element) and fields[at].element.state.expanded:
                return self._pick(self.entries[at])
            return enter(step, self.words, self.entries[at].value, fields[at])
        result = self._fields.find(unplaced[0])
        if not result.best and step.opened and (picker := only_picker(step, unplaced[0].value)):
            return enter(step, self.words, unplaced[0].value, guessed(picker))
        wanted = step.masked.value(unplaced[0].field) or self.words
        if result.best:
            return unsure(wanted, result)
        near = result.near or step.controls(lambda element: element.role in INPUTS)
        if looking := scroll(step) or (open_any_menu(step) if self.opener and not fields else None):
            return looking
        decision = abstain(f'no field on the screen surely fits "{wanted}"', near)
        clause = self._fields.naming(unplaced[0]).clause
        is_named = any(map(clause.is_name, clause.words)) or (fields or self.filled)
        decision.abstain.needs_judgement = not is_named
        return decision

    def _in_its_picker(self, opener: Match) -> Decision | None:
        """A phone's value is often set through a button or a row, whose picker the driver works."""
        step, entry = self.step, self.entries[0]
        if step.screen.platform == tree_pb2.PLATFORM_WEB or len(self.entries) > 1 or self.opener:
            return None
        if lexicon().concepts(f"{self.words} ; {meaning(opener.element)}") & _OPENER_CONCEPTS:
            return None
        # Any other value may have a form behind it, which is looked at first where that is safe.
        if not (moments(step.masked.fill(entry.value)) or may_change_data(opener.element)):
            return None
        action = Action(select=Action.Select(option=entry.value))
        return propose(action, opener, f"the {describe_element(opener.element)} opens a picker")

    def _auth_concepts(self) -> tuple[frozenset[str], frozenset[str]]:
        """Which of logging in and registering was asked for, and which this form does."""
        asked = lexicon().concepts(self.words) & AUTH
        buttons = self.step.controls(lambda element: sends_form(element, self.step.form_top))
        offered = lexicon().concepts(" ; ".join(match.element.label for match in buttons))
        return asked, offered & AUTH

    def _opener(self, partly_here: bool) -> Match | None:
        """The control that leads to the form, which is never the form's own button."""
        step = self.step
        if len(step.opened) >= _MAX_OPENERS or step.screen.loading:
            return None
        asked = lexicon().concepts(self.words) & _OPENER_CONCEPTS
        if self._fields.naming(self.entries[0]).clause.says("search_field"):
            asked |= {"search"}
        wanted = [self.opener] * bool(asked and self.opener)
        if not masks(self.opener):
            wanted += [f"tap {concept.replace('_', ' ')}" for concept in sorted(asked)]
        if not partly_here and len(self.entries) == 1 and self.entries[0].field:
            wanted.append(f"tap {self.entries[0].field}")
        found = (step.search(step.naming(words), self._may_open_form).one for words in wanted)
        # "Log in / Register" leads to both forms.
        shared = asked & AUTH
        both = step.controls(
            lambda e: shared & lexicon().concepts(e.label) and self._may_open_form(e)
        )
        return next(filter(None, found), None) or SearchResult(both).one

    def _may_open_form(self, element: Element) -> bool:
        known, label = lexicon(), meaning(element)
        sends = element.input_type == "submit" and not opens_a_search(element, self.step.screen)
        if element.role in (*INPUTS, *TOGGLES) or sends:
            return False
        if element.state.selected or self.step.has_opened(element):
            return False
        if not known.commits(label):
            return element.interactive or is_kind(element, "search_field")
        acts = known.destructive(label) or known.concepts(label) & {"cart", "favorite", "save"}
        opens = element.interactive and known.concepts(label) & _OPENER_CONCEPTS
        return bool(opens) and not (acts or sends_form(element, self.step.form_top))

    def _pick(self, entry: FieldValue) -> Decision:
        """The option of a drop-down that this step has opened."""
        value = self.step.masked.fill(entry.value)
        naming = self.step.naming(f"choose {self.step.masked.quote(entry.value)}")
        opened = {each.id for each in self.step.opened}
        result = self.step.search(
            naming,
            lambda e: e.role not in (*INPUTS, tree_pb2.ROLE_SWITCH) and e.id not in opened,
            named=lambda e: (
                text_score(unnumbered(e.label), value) >= 0.9 or not naming.objection(e)
            ),
        )
        if result.one:
            return tap(result.one, f'"{value}" is one of its options')
        return (None if result.best else scroll(self.step)) or unsure(value, result)


@dataclass(frozen=True)
class ApplyTask:
    """Presses Enter in a filter that has been emptied, where emptying it is not enough."""

    step: StepContext
    words: str
    may_need_no_action = True

    def is_done_by(self, move: Move) -> bool:
        return move.action.press_key.key == "enter"

    def decide(self) -> Decision:
        step = self.step
        cleared = [move.element for move in step.history if move.action.HasField("clear_text")]
        field = next(iter(step.controls(lambda e: e.id in [c.id for c in cleared[-1:]])), None)
        if field is None or not (value := cleared[-1].value):
            return done("the filter is empty")
        in_the_address = has_phrase(unquote_plus(urlsplit(step.screen.location).query), value)
        set_by_enter = any(
            has_phrase(intent, value) and Clause.of(intent).says("key_enter")
            for intent in step.request.finished
        )
        form = field.element.form
        has_a_button = form and step.controls(lambda e: e.form == form and e.input_type == "submit")
        if has_a_button or not (in_the_address or set_by_enter):
            return done("the filter is empty")
        action = Action(press_key=Action.PressKey(key="enter"))
        return propose(action, field, "the filter takes effect only on Enter")


@dataclass(frozen=True)
class ConfirmTask:
    """Closes a picker that stays open after its choice, so that the step can go on."""

    step: StepContext
    words: str
    option: Element
    may_need_no_action = True

    def is_done_by(self, move: Move) -> bool:
        return move.action.HasField("tap") and ends_a_picker(move.element, self.option)

    def decide(self) -> Decision:
        found = self.step.controls(lambda element: ends_a_picker(element, self.option))
        still_open = self.step.controls(
            lambda e: (e.label, e.window) == (self.option.label, self.option.window)
        )
        if not still_open or len(found) != 1:
            return done("the picker has closed")
        return tap(found[0], "the picker keeps its choice only once that is confirmed")
