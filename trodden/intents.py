"""Writes an intent for an element, and has the planner confirm that it means that element."""

import re

from trodden.hosting.in_process import InProcess
from trodden.pages import language
from trodden.screens import STEP_BUDGET, allowed
from trodden_core.datamodel.actions import Trait, has_trait, text_of, type_of
from trodden_core.datamodel.enums import DIRECTIONS
from trodden_core.text import same, templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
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
_WORD_OF_AN_ID = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
# By the verb of an exact step: in English, and for a Chinese label. "{}" is the target.
_WORDINGS = {
    "tap": ("Tap {}", "点击{}"),
    "double_tap": ("Double-click {}", "双击{}"),
    "right_click": ("Right-click {}", "右键点击{}"),
    "hover": ("Hover over {}", "鼠标悬停在{}上"),
    "check": ("Tick {}", "勾选{}"),
    "uncheck": ("Untick {}", "取消勾选{}"),
    "input_text": ("Fill in {}", "填写{}"),
    "clear_text": ("Clear {}", "清空{}"),
    "select": ("Choose {value} from {}", "在{}中选择{value}"),
    "set_slider": ("Set {} to {value}", "把{}拖到{value}"),
    "upload": ("Upload {value} to {}", "在{}上传{value}"),
    "press_key": ("Press {value}", ""),
    "scroll": ("Scroll {value}", ""),
    "open_link": ("Open {value}", ""),
    "back": ("Go back", ""),
    "refresh": ("Refresh the page", ""),
    "tap_outside": ("Tap outside", ""),
    "hide_keyboard": ("Hide the keyboard", ""),
}


def intent_for(screen: Screen, index: int, verb: str = "Tap") -> str | None:
    """The plainest intent that a run would carry out on this very element, as a template."""
    element = screen.elements[index]
    chinese = _in_chinese("点击{}", element) if verb == "Tap" else []
    names = _names(screen, element)
    return _confirmed(screen, index, [*chinese, *(f"{verb} {name}" for name in names)])


def intent_to(screen: Screen, index: int | None, action: Action) -> str | None:
    """The same for this very action. What it types is to be the step's data."""
    if not (wording := _WORDINGS.get(_verb(action))):
        return None
    value = in_quotes(text_of(action))
    if action.HasField("open_link"):
        value = text_of(action)
    elif action.HasField("press_key"):
        value = action.press_key.key.title()
    elif action.HasField("scroll"):
        value = DIRECTIONS.word(action.scroll.direction)
    english, chinese = (each.replace("{value}", value) for each in wording)
    if "{}" not in english or index is None:
        return _confirmed(screen, index, [english], action)
    element = screen.elements[index]
    names = _names(screen, element)
    if not element.label and (words := _WORD_OF_AN_ID.findall(element.key)):
        names.append(f"the {' '.join(words).lower()} {_KINDS.get(element.role, '')}".strip())
        names.append(quoted(" ".join(words).lower()))
    intents = [*_in_chinese(chinese, element), *(english.replace("{}", name) for name in names)]
    return _confirmed(screen, index, intents, action)


def _confirmed(
    screen: Screen, index: int | None, intents: list[str], action: Action | None = None
) -> str | None:
    element = Element() if index is None else screen.elements[index]
    if element.state.disabled:
        return None
    request = PlanNextRequest(screen=screen, budget=STEP_BUDGET)
    if action and action.HasField("input_text"):
        action = Action(input_text=Action.InputText(text=request.data.add(value="${data}").value))
    with InProcess() as services:
        for intent in intents:
            request.intent = intent
            names = templates.names(intent) + ["data"] * len(request.data)
            del request.variables[:]
            request.variables.extend(Variable(name=name, secret=True) for name in names)
            plan = services.planner.PlanNext(request)
            proposal = plan.proposal
            as_asked = plan.HasField("proposal") and (not action or _alike(proposal.action, action))
            if as_asked and action and not has_trait(action, Trait.NEEDS_TARGET):
                return intent
            direct = proposal.HasField("element") and proposal.last and not proposal.reveals
            on_it = as_asked and direct and proposal.element == index
            if on_it and allowed(services, request, plan):
                return intent
            # Saying where it is helps only against a namesake, and is slow on a full screen.
            namesake = direct and same(screen.elements[proposal.element].label, element.label)
            hopeless = not (namesake or plan.abstain.ambiguous or action)
            if hopeless and intent.endswith(f" the {_noun(element)}"):
                break
    return None


def _verb(action: Action) -> str:
    return type_of(action).verb(action)


def _alike(one: Action, other: Action) -> bool:
    return _verb(one) == _verb(other) and same(text_of(one), text_of(other))


def _in_chinese(wording: str, element: Element) -> list[str]:
    label = f"“{templates.escape(element.label)}”"
    return [wording.replace("{}", label)] if language(element.label) == "zh" else []


def quoted(text: str) -> str:
    return templates.escape(in_quotes(text))


def in_quotes(template: str) -> str:
    return f"“{template}”" if '"' in template else f'"{template}"'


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
