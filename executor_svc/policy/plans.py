"""Refuses a planned action that the step's text does not ask for, whatever the planner claims."""

from executor_svc.policy.step_words import StepWords
from executor_svc.policy.targets import no_way_to_look, wrong_target
from executor_svc.policy.typed_values import invented, wrong_field
from trodden_core.datamodel.actions import Trait, has_trait, type_of
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.datamodel.keys import keys_in
from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity import Clause
from trodden_core.identity.controls import meaning
from trodden_core.lexicon import lexicon
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Element

_NEEDING_NO_ACTION = ("visit", "wait", "start_app", "fill_nothing", "scroll", "set", "becomes")


def unasked_for(
    request: PlanNextRequest,
    action: Action,
    targets: list[Element],
    *,
    reveals: bool = False,
) -> str | None:
    """Why the step does not allow the rules' action on these elements, or None."""
    step, kind = StepWords(request), action.WhichOneof("kind")
    element = next(iter(targets), None)
    if kind is None:
        return "the plan names no action"
    if element is None and has_trait(action, Trait.OPERATES_TARGET):
        return f"{kind} needs a target"
    if has_trait(action, Trait.CHANGES_NOTHING):
        return None
    if why := invented(step, action, element) or _unasked_gesture(step, action, element, reveals):
        return why
    if element is None:
        return None
    if has_trait(action, Trait.TAPS) or kind == "toggle":
        if reveals:
            return no_way_to_look(step, element)
        return _harmful(step, element) or wrong_target(step, action, element)
    if has_trait(action, Trait.MOVES_CONTENT):
        return next(filter(None, (_not_mentioned(step, each) for each in targets)), None)
    if kind == "press_key" or _is_told_by_its_piece(step, action, element):
        return None
    return wrong_field(step, action, element)


def _is_told_by_its_piece(step: StepWords, action: Action, element: Element) -> bool:
    """The text to be replaced names the only field that holds it."""
    old = step.fill(action.replace_text.old)
    return old in step.quotations and [e for e in step.screen.elements if old in e.value] == [
        element
    ]


def unfinished(request: PlanNextRequest) -> str | None:
    """Why a step cannot be done yet, whatever a planner says."""
    step = StepWords(request)
    moves = [move for move in request.history if not move.reveals]
    valued = [datum for datum in request.data if step.fill(datum.value)]
    may_stand = any(step.fill(datum.value).isdecimal() for datum in valued)
    if len(moves) < len(valued) and not may_stand and not request.replay_failure:
        return "the plan ends before all of the step's data has been entered"
    if not moves and not may_stand and not step.whole.says(*_NEEDING_NO_ACTION):
        return "the plan does nothing, and the step asks for an action"
    return None


def is_counted(request: PlanNextRequest, element: Element) -> bool:
    """Whether the step picks the element by a position. A row called "Second post" is none."""
    step = StepWords(request)
    return step.naming(step.whole).counts_to(element)


def _unasked_gesture(
    step: StepWords, action: Action, element: Element | None, reveals: bool
) -> str | None:
    kind, words = action.WhichOneof("kind") or "", step.whole
    if reveals:
        asked = kind in ("tap", "tap_outside")
    elif kind == "press_key":
        asked = _asks_for_the_key(step, action.press_key.key, element)
    else:
        asked = not (lists := type_of(action).asked_by) or words.says(*lists)
        asked |= kind in ("upload", "clear_text") and bool(step.request.data)
        asked |= kind == "clear_text" and words.means(frozenset({"delete"}))
    return None if asked else f"the step does not ask to {describe_action(action)}"


def _asks_for_the_key(step: StepWords, key: str, element: Element | None) -> bool:
    """By its name, or as the way to send a field that this step has filled."""
    if any(f"key_{key}" in word.lists for word in step.whole.words):
        return True
    if key in keys_in(step.fill(step.request.intent)):
        return True
    sends = step.has_entered and step.whole.means(lexicon().trait("submits"))
    in_a_field = element is None or element.role in INPUTS
    return key == "enter" and in_a_field and (sends or step.has_emptied_a_filter)


def _harmful(step: StepWords, element: Element) -> str | None:
    """A goal's steps were written by a planner, so the goal itself has to ask for any harm."""
    known, label, goal = lexicon(), meaning(element), step.request.goal
    if goal and known.destructive(label) and not _may_destroy(Clause.of(goal, step.fill)):
        return (
            f"{describe_element(element)} may destroy something, and the goal does not ask for that"
        )
    return None


def _may_destroy(goal: Clause) -> bool:
    harms = lexicon().trait("destructive") | {"order", "checkout", "cancel"}
    return any(word.concepts & harms for word in goal.words)


def _not_mentioned(step: StepWords, element: Element) -> str | None:
    if step.naming(step.whole).is_mentioned(element):
        return None
    return f"the step does not name {describe_element(element)}"
