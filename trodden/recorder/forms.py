"""Makes one step of the values that went into a form and of the button that sent it."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import takewhile

from trodden.files.emit import Plain
from trodden.hosting.in_process import InProcess
from trodden.intents import quoted
from trodden.pages import language
from trodden.recorder.recording import Act
from trodden.screens import allowed
from trodden_core.datamodel.actions import text_of
from trodden_core.lexicon import lexicon
from trodden_core.text import templates, tidy
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Element

_ENTERS = ("input_text", "select", "toggle")


def form_at(acts: Sequence[Act]) -> list[Act]:
    """The first acts, as far as they fill in one form and send it."""
    first = acts[0]

    def belongs(act: Act) -> bool:
        there = act.screen.location == first.screen.location
        return there and act.element.form == first.element.form and not act.element.item

    values = list(takewhile(lambda act: act.kind in _ENTERS and belongs(act), acts))
    if all(act.kind == "toggle" for act in values):
        return []
    rest = acts[len(values) :]
    goes_on = any(a.kind in _ENTERS and a.screen.lines == first.screen.lines for a in rest[1:2])
    return values + [act for act in rest[:1] if _sends(act) and belongs(act) and not goes_on]


def form_step(acts: Sequence[Act], actions: Sequence[Action]) -> dict[str, Plain] | None:
    """None unless the rules would put each value where it went, and send the form the same way."""
    last = acts[-1]
    data = {
        _key(act.element): _value(action)
        for act, action in zip(acts, actions, strict=True)
        if act.kind in _ENTERS
    }
    if "" in data or len(data) < len(acts) - _sends(last):
        return None
    with InProcess() as services:
        for intent in _intents(last, chinese=language("".join(data)) == "zh"):
            if _is_planned(services, intent, acts, data):
                return {"intent": intent, "data": dict(data)}
    return None


def _sends(act: Act) -> bool:
    is_a_button = act.element.role == tree_pb2.ROLE_BUTTON and bool(act.element.label)
    return (act.kind == "tap" and is_a_button) or act.action.press_key.key == "enter"


def _key(element: Element) -> str:
    """Without the signs that mean something in YAML."""
    return tidy(re.sub(r"[^\w/()'-]", " ", element.label or element.key)).strip("'- ")


def _value(action: Action) -> str:
    if action.HasField("toggle"):
        return "yes" if action.toggle.checked else "no"
    return text_of(action)


def _intents(last: Act, chinese: bool) -> Iterator[str]:
    label = templates.escape(last.element.label)
    if last.kind == "tap":
        if not lexicon().means(label, "confirm"):  # "OK" alone would tell a reader nothing.
            yield label
        yield f"填写表单并点击“{label}”" if chinese else f"Fill in the form and tap {quoted(label)}"
    elif _sends(last):
        yield "填写表单并按回车键" if chinese else "Fill in the form and press Enter"
    else:
        yield "填写表单" if chinese else "Fill in the form"


def _is_planned(
    services: InProcess, intent: str, acts: Sequence[Act], data: dict[str, str]
) -> bool:
    """Plans the step on the last screen, from which the form's values have been taken out."""
    request = PlanNextRequest(intent=intent, screen=acts[-1].screen, budget=2 * len(acts) + 2)
    by_id = {element.id: element for element in request.screen.elements}
    wanted: dict[tuple[str, str], str] = {}
    for act, (key, value) in zip(acts, data.items(), strict=False):
        if not (element := by_id.get(act.element.id)):
            return False
        element.value, element.state.checked = "", act.element.state.checked
        secret = bool(templates.names(value))
        variable = request.variables.add(name=f"data.{key}", secret=secret)
        variable.value = "" if secret else templates.render(value, {})
        request.data.add(key=key, value=templates.placeholder(variable.name))
        wanted[element.id, act.kind] = variable.value
    sending = [(act.element.id, act.kind) for act in acts[len(data) :]]
    while (plan := services.planner.PlanNext(request)).HasField("proposal"):
        proposal, action = plan.proposal, plan.proposal.action
        element = request.screen.elements[proposal.element]
        move = element.id, action.WhichOneof("kind") or ""
        if move[1] == "press_key" and not proposal.HasField("element"):
            move = acts[-1].element.id, move[1]
        elif not allowed(services, request, plan):
            return False
        if move not in wanted:
            return not wanted and [move] == sending and proposal.last
        own = templates.placeholder(f"data.{_key(element)}")
        if move[1] == "input_text" and text_of(action) != own:
            return False
        request.history.add(action=action, element=deepcopy(element))
        element.value, element.state.checked = wanted.pop(move) or "•", action.toggle.checked
    return plan.HasField("done") and not (wanted or sending)
