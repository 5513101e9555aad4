"""The check on the state of a control, and on whether something is there."""

import re
from functools import partial

from trodden_core.cases.check_base import CheckKind, Observer, Reading, Variables, judged
from trodden_core.cases.operands import Operand
from trodden_core.cases.rows import read_each
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.datamodel.roles import HOLD_A_VALUE, TOGGLES
from trodden_core.lexicon import fixed_lexicon
from trodden_core.screens.contents import Part, describe_part
from trodden_core.text import normalize
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Element

_PAIRS = (
    (pb.CONDITION_ENABLED, pb.CONDITION_DISABLED),
    (pb.CONDITION_CHECKED, pb.CONDITION_UNCHECKED),
    (pb.CONDITION_VISIBLE, pb.CONDITION_HIDDEN),
)
_OPPOSITES = dict(_PAIRS) | {other: one for one, other in _PAIRS}
_TICKED = _PAIRS[1]


class StateCheck(CheckKind):
    """Whether an element is enabled, checked, selected, focused or visible."""

    name = "state"
    takes_each = True
    takes_subject = "required"
    operands = (
        Operand("value", "condition", "choice", "The state.", CONDITIONS.values, label="a state"),
    )

    def claim(self) -> str:
        return f"{self.subject_words} is {CONDITIONS.word(self.check.state.condition)}"

    async def evaluate(self, app: Observer) -> Reading:
        if self.check.each and not self.wants_it_gone:
            return await read_each(self, app, partial(self._read_part, app))
        return await super().evaluate(app)

    async def read(self, app: Observer) -> Reading:
        subject = await app.subject()
        if self.wants_it_gone and not (subject.parts or subject.doubt):
            return Reading(True, "it is not on the screen")
        any_will_do = self._by_presence and subject.parts
        failure = None if any_will_do else subject.not_one
        return failure or self._read_part(app, (subject.elements or subject.regions)[0])

    def _read_part(self, app: Observer, part: Part) -> Reading:
        if isinstance(part, Element):
            return self.state_of(part)
        held = app.structure.elements(part)
        if self._by_presence:
            if held and all(each.obscured for each in held):
                return Reading(False, f"{describe_part(part)} lies under another element")
            return judged(not self.wants_it_gone, f"{describe_part(part)} is visible")
        controls = [each for each in held if each.interactive or each.state.disabled]
        toggles = [each for each in controls if each.role in TOGGLES]
        if len(own := toggles if self.check.state.condition in _TICKED else controls) != 1:
            return Reading(False, f"{describe_part(part)} has no state; name one of its controls")
        return self.state_of(own[0])

    def state_of(self, element: Element) -> Reading:
        condition, state = self.check.state.condition, element.state
        name = describe_element(element)
        if condition == pb.CONDITION_VISIBLE and (hidden := covered(element)):
            return hidden
        if element.drawn and not self._by_presence:
            return Reading(False, f"{name} is only drawn, so its state cannot be read", pixels=True)
        if element.unsure and condition == pb.CONDITION_VISIBLE:
            return Reading(False, f"OCR is unsure of {name}", pixels=True)
        if condition == pb.CONDITION_ENABLED and self._may_mean_on(element) and not state.checked:
            return Reading(False, f'{name} is off; if it only has to be usable, write "clickable"')
        match condition:
            case pb.CONDITION_ENABLED | pb.CONDITION_DISABLED:
                word = "disabled" if state.disabled else "enabled"
            case pb.CONDITION_CHECKED | pb.CONDITION_UNCHECKED:
                otherwise = "unchecked" if element.role in TOGGLES else "not checkable"
                word = "checked" if state.checked else otherwise
            case pb.CONDITION_SELECTED:
                word = "selected" if state.selected or state.checked else "not selected"
            case pb.CONDITION_FOCUSED:
                word = "focused" if state.focused else "not focused"
            case _:
                word = "visible"
        held = word == CONDITIONS.word(condition)
        stateful = element.interactive or state.disabled or self._by_presence
        return Reading(held, f"{name} is {word}", element.drawn, refuted=stateful and not held)

    def _may_mean_on(self, element: Element) -> bool:
        """A sentence that calls a setting "enabled" says that it is on."""
        says_so = re.search("enabled|active|启用", self.check.sentence, re.IGNORECASE)
        of_the_box = re.search("box|radio|button|框|按钮", self.check.subject, re.IGNORECASE)
        return bool(element.role in TOGGLES and says_so and not of_the_box)

    def fold_negation(self) -> None:
        state = self.check.state
        if self.check.negated and (opposite := _OPPOSITES.get(state.condition)):
            self.check.negated, state.condition = False, opposite

    def operand_problem(self, values: Variables) -> str | None:
        subject, words = f" {normalize(self.check.subject)}", fixed_lexicon().grammar["dialog"]
        # A dialog that is called otherwise would be hidden even while it is open.
        thing = re.split(r" (?:in|on|inside|within) the ", subject)[0]
        if self._by_presence and any(thing.endswith(" " * w.isascii() + w) for w in words):
            return (
                "a dialog is no element; write {type: dialog}, "
                'or name the kind of element, as in "Price alert switch"'
            )
        return None if self.check.state.condition else "a state assertion needs a value"

    @property
    def negative(self) -> bool:
        return self.wants_it_gone or self.check.negated

    @property
    def wants_it_gone(self) -> bool:
        return self.check.state.condition == pb.CONDITION_HIDDEN

    @property
    def sought(self) -> planner_pb2.Sought.ValueType:
        if self.check.each or self._by_presence:
            return super().sought
        if self.check.state.condition == pb.CONDITION_FOCUSED:
            return planner_pb2.SOUGHT_FIELD
        ticked = self.check.state.condition in _TICKED
        return planner_pb2.SOUGHT_TOGGLE if ticked else planner_pb2.SOUGHT_CONTROL

    @property
    def _by_presence(self) -> bool:
        return self.check.state.condition in (pb.CONDITION_VISIBLE, pb.CONDITION_HIDDEN)


def covered(element: Element) -> Reading | None:
    if element.obscured and element.role not in HOLD_A_VALUE:
        return Reading(False, f"{describe_element(element)} lies under another element")
    return None
