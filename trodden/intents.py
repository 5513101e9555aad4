"""Writes an intent for an element, and has the planner confirm that it means that element."""

from trodden.hosting.in_process import InProcess
from trodden.pages import language
from trodden.screens import STEP_BUDGET, allowed
from trodden_core.text import same, templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.case_pb2 import Variable
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Element, Screen

_KINDS = {
    tree_pb2.ROLE_BUTTON: "button",
    tree_pb2.ROLE_LINK: "link",
    tree_pb2.ROLE_TAB: "tab",
    tree_pb2.ROLE_FIELD: "field",
    tree_pb2.ROLE_CHECKBOX: "checkbox",
    tree_pb2.ROLE_RADIO: "radio button",
    tree_pb2.ROLE_SWITCH: "switch",
    tree_pb2.ROLE_SELECT: "dropdown",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def intent_for(screen: Screen, index: int, verb: str = "Tap") -> str | None:
    """The plainest intent that a run would carry out on this very element, as a template."""
    element = screen.elements[index]
    if element.state.disabled:
        return None
    intents = [f"{verb} {name}" for name in _names(screen, element)]
    if verb == "Tap" and language(element.label) == "zh":
        intents.insert(0, f"点击“{templates.escape(element.label)}”")
    variables = [Variable(name=name, secret=True) for name in templates.names(verb)]
    with InProcess() as services:
        for intent in intents:
            request = PlanNextRequest(
                intent=intent, variables=variables, screen=screen, budget=STEP_BUDGET
            )
            plan = services.planner.PlanNext(request)
            proposal = plan.proposal
            direct = proposal.HasField("element") and proposal.last and not proposal.reveals
            if direct and proposal.element == index and allowed(services, request, plan):
                return intent
            # Saying where it is helps only against a namesake, and is slow on a full screen.
            namesake = direct and same(screen.elements[proposal.element].label, element.label)
            if intent == f"{verb} the {_noun(element)}" and not (
                namesake or plan.abstain.ambiguous
            ):
                break
    return None


def quoted(text: str) -> str:
    return templates.escape(f"“{text}”" if '"' in text else f'"{text}"')


def _noun(element: Element) -> str:
    if element.label:
        return f"{quoted(element.label)} {_KINDS.get(element.role, '')}".strip()
    return f"{element.icon_hint.replace('_', ' ')} icon"


def _names(screen: Screen, element: Element) -> list[str]:
    if not (element.label or element.icon_hint):
        return []
    noun = _noun(element)
    plain = [quoted(element.label)] * bool(element.label) + [f"the {noun}"]
    rows = [text for text in element.row if text != element.label][:2]
    placed = [f"the {noun} next to {quoted(text)}" for text in rows]
    placed += [f"the {noun} under {quoted(element.section)}"] * bool(element.section)
    placed.append(f"the {noun} at the {'top' if element.y < 0.5 else 'bottom'}")
    twins = [e for e in screen.elements if (e.role, e.label) == (element.role, element.label)]
    counted = [*zip(_ORDINALS, twins, strict=False), ("last", twins[-1])]
    placed += [f"the {ordinal} {noun}" for ordinal, twin in counted if twin.id == element.id]
    # Twins in other rows may do the same today, and differ once the app is mended.
    repeats = sum(twin.list == element.list for twin in twins) > 1
    return placed + plain if rows and repeats else plain + placed
