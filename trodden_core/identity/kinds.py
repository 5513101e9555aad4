"""Tells what kind of control an element is, such as a search field or a submit button."""

from trodden_core.datamodel.roles import INPUTS, TEXTS, TOGGLES
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen


def is_kind(element: Element, kind: str) -> bool:
    role = element.role
    match kind:
        case "field":
            return role in INPUTS
        case "search_field":
            names = " ".join([element.label, element.key, element.input_type, *element.aliases])
            return lexicon().means(names, "search") and role not in TOGGLES
        case "multiline":
            return role == tree_pb2.ROLE_FIELD and element.input_type == "multiline"
        case "toggle":
            return role in TOGGLES
        case "dropdown":
            return role == tree_pb2.ROLE_SELECT or element.state.HasField("expanded")
        case "tab":
            return role == tree_pb2.ROLE_TAB or (element.navigation and element.interactive)
        case "link":
            return role == tree_pb2.ROLE_LINK
        case "image":
            return role == tree_pb2.ROLE_IMAGE
        case "icon":
            drawn = element.icon_hint or not element.label or role == tree_pb2.ROLE_IMAGE
            return element.interactive and role not in (*INPUTS, *TOGGLES) and bool(drawn)
        case "button":
            return role == tree_pb2.ROLE_BUTTON
        case "caption":
            return role in TEXTS
        case "row":
            return bool(element.list) and element.role not in TOGGLES
    return element.interactive


def opens_a_search(element: Element, screen: Screen) -> bool:
    """Whether it is a search form's button that shows without its field, as on a narrow page."""
    fields = (each for each in screen.elements if each.role in INPUTS and each.form == element.form)
    return lexicon().same_meaning(element.label or element.icon_hint, "search") and not any(fields)


def form_top(screen: Screen) -> float:
    """How far down the first field of any form lies."""
    fields = (e for e in screen.elements if e.role in INPUTS and not is_kind(e, "search_field"))
    return min((field.y for field in fields), default=float("inf"))


def sends_form(element: Element, form_top: float) -> bool:
    if element.input_type == "submit":
        return True
    button = element.role == tree_pb2.ROLE_BUTTON and not element.navigation
    return button and form_top < element.y and lexicon().commits(element.label)
