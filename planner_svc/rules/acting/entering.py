"""Chooses the action that puts a value into a field, and recognises it once it is done."""

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, propose, tap, toggle
from planner_svc.rules.acting.field_matching import as_boolean
from planner_svc.rules.locating.scoring import text_score
from planner_svc.rules.locating.search import Match
from planner_svc.rules.locating.special_controls import caption_of_select, option
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import DATE, INPUTS, TIME, TOGGLES, WHEEL
from trodden_core.identity import Clause
from trodden_core.identity.implied import is_a_picker
from trodden_core.text import same
from trodden_core.text.written_dates import is_day, moments
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_MAY_SUGGEST = ("", "text", "search", "email", "multiline")


def enter(step: StepContext, words: str, template: str, target: Match) -> Decision:
    element, value = target.element, step.masked.fill(template)
    reason = f"the {describe_element(element)} takes this value"
    if element.role in TOGGLES:
        is_choice = bool(text_score(element.label, value))
        return toggle(target, is_choice or bool(as_boolean(value)), reason)
    if action := _for_a_widget(step, words, template, element):
        return propose(action, target, reason)
    if drops_down(step, element) and (
        element.role in INPUTS or not text_score(element.label, value)
    ):
        return tap(target, "its options show once it is open", reveals=True)
    if element.role not in INPUTS:
        return tap(target, reason)
    if element.input_type == "file":
        action = Action(upload=Action.Upload(file=template))
    elif element.options and element.role == tree_pb2.ROLE_SELECT:
        if not option(element, value):
            return abstain(f'"{value}" is not among its options', [target])
        action = Action(select=Action.Select(option=template))
    elif not value:
        action = Action(clear_text=Action.ClearText())
    else:
        replaces = not pattern("<appending>").search(words.replace(value, " "))
        if words.startswith("append the line ") and _ends_within_a_line(element):
            template = f"\n{template}"
        action = Action(input_text=Action.InputText(text=template, clear_first=replaces))
    return propose(action, target, reason)


def _ends_within_a_line(field: Element) -> bool:
    return field.input_type == "multiline" and field.value[-1:] not in ("", "\n")


def _for_a_widget(step: StepContext, words: str, template: str, element: Element) -> Action | None:
    """The action for a slider, or for a drop-down or picker that the driver works whole."""
    value, state = step.masked.fill(template), element.state
    if element.role == tree_pb2.ROLE_SLIDER:
        return Action(set_slider=Action.SetSlider(value=template))
    if not value or element.options:
        return None
    if element.role == tree_pb2.ROLE_SELECT:
        return Action(select=Action.Select(option=template))
    if step.screen.platform != tree_pb2.PLATFORM_WEB:
        return None
    if element.role != tree_pb2.ROLE_FIELD or element.input_type not in _MAY_SUGGEST:
        return None
    if moments(value) and (is_day(value) or not state.read_only):
        typing = Action.InputText(text=template, clear_first=True)
        return Action(input_text=typing) if state.has_popup else None
    if state.read_only:
        return None
    # "Type" asks for no more than that: the next step may be about the suggestions.
    clause = Clause.of(words, step.masked.fill)
    chooses = clause.verb is not None and "choose" in clause.verb.lists
    keyed = any(datum.key and datum.value == template for datum in step.request.data)
    sets = (keyed or not clause.says("type")) and not clause.means(frozenset({"search"}))
    if chooses or (sets and state.has_popup):
        return Action(
            select=Action.Select(option=template, or_type=not (chooses and state.has_popup))
        )
    return None


def enters(step: StepContext, move: Move, template: str) -> bool:
    action, fill = move.action, step.masked.fill
    value = fill(template)
    if given := action.input_text.text or action.upload.file or action.set_slider.value:
        return fill(given) in (value, f"\n{value}")
    if action.HasField("select"):
        return same(fill(action.select.option), value)
    if action.HasField("clear_text"):
        return not value
    if action.HasField("toggle") and as_boolean(value) is not None:
        return True
    touched = action.WhichOneof("kind") in ("tap", "toggle")
    return touched and bool(text_score(move.element.label, value))


def drops_down(step: StepContext, element: Element) -> bool:
    """Whether its options are tapped, after a tap that opens it."""
    if element.role == tree_pb2.ROLE_SELECT:
        return not element.options
    if element.role == tree_pb2.ROLE_FIELD:
        return element.state.read_only
    return caption_of_select(element, step.screen) is not None


def only_picker(step: StepContext, template: str) -> Match | None:
    """The phone's one date or time picker for a date or a time, or else its one wheel."""
    kinds = (DATE, TIME) if moments(step.masked.fill(template)) else (WHEEL,)
    found = step.controls(lambda e: is_a_picker(e) and e.input_type in kinds)
    return found[0] if len(found) == 1 else None
