"""Tells screens and controls apart by their structure, whatever data they show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.kinds import form_top, is_kind, sends_form
from trodden_core.lexicon import lexicon
from trodden_core.secrecy.passwords import is_a_password_field
from trodden_core.text import contains, mask_numbers, normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_NUMBERED = re.compile(r"[^/?&=#]*\d[^/?&=#]*")
_NO_WORD = re.compile(r"[\d\W_]+")
_NEVER_TAPPED = (tree_pb2.ROLE_SLIDER, tree_pb2.ROLE_LABEL)


class Use(Enum):
    TAP = auto()
    TICK = auto()
    CHOOSE = auto()
    ENTER = auto()
    """A field with no button: it is filled and sent with the Enter key."""
    SCROLL = auto()


@dataclass(frozen=True)
class Control:
    id: str
    """The same for a link on every page, and for a button in every row of a list."""
    use: Use
    name: str
    element: Element = field(default_factory=Element, compare=False)
    link_pattern: str = ""
    """Shared by links to the same kind of address."""
    list_group: str = ""
    """Shared by a list's entries, which may all be alike or may each lead somewhere else."""
    form: tuple[Element, ...] = field(default=(), compare=False)
    """The inputs that it sends, or that may enable it."""
    edits: bool = False
    """It may change what a form would send."""

    @property
    def kind(self) -> str:
        """Its role and name, which the same control has on every screen."""
        return _kind(self.element)

    @property
    def has_password(self) -> bool:
        return any(map(is_a_password_field, self.form))

    @property
    def searches(self) -> bool:
        return bool(self.form) and all(is_kind(each, "search_field") for each in self.form)


def place_of(screen: Screen) -> str:
    """A key for the screen, the same in all its states: its path, title and dialog."""
    titles = screen.titles or [""]
    # A heading may go unnoticed at times, and the window's title then stands in for it.
    title = titles[-1] if contains(titles[-1], titles[0]) else titles[0]
    dialog = f"dialog {_words(screen.dialog.title)}" if screen.HasField("dialog") else ""
    return f"{path_of(screen.location)}|{_words(title)}|{dialog}"


def shape_of(screen: Screen) -> frozenset[str]:
    """The kinds of its controls, which the detail pages of a list's entries share."""
    return frozenset(_kind(element) for element in screen.elements if element.interactive)


def controls_of(screen: Screen) -> dict[str, Control]:
    """By id, in reading order. Of those that share an id, the first."""
    found: dict[str, Control] = {}
    for control in _controls(screen, place_of(screen)):
        found.setdefault(control.id, control)
    return found


def _controls(screen: Screen, place: str) -> Iterator[Control]:
    inputs = [e for e in screen.elements if e.role in (*INPUTS, *TOGGLES) and e.interactive]
    forms = {
        element.id: form
        for element in screen.elements
        if element.interactive and (form := _form_of(element, inputs, screen))
    }
    sent = {each.id for form in forms.values() for each in form}
    for element in screen.elements:
        form = forms.get(element.id, ())
        if use := _use(element, screen, sent=element.id in sent, has_form=bool(form)):
            control = _control(element, use, place, (element,) if use is Use.ENTER else form)
            amid = element.form and any(each.form == element.form for each in inputs)
            aside = amid and not (control.form or control.link_pattern)
            yield replace(control, edits=bool(aside) or use in (Use.TICK, Use.CHOOSE))
    if screen.scrollable and not screen.whole_page:
        yield Control(f"{place}|scroll", Use.SCROLL, "scrolling down")


def _form_of(button: Element, inputs: list[Element], screen: Screen) -> tuple[Element, ...]:
    beside = [each for each in inputs if each.form == button.form]
    stays = _document(button.link).rstrip("#") in ("", _document(screen.location).rstrip("#"))
    if stays and _sends_a_log_in(button, beside):
        return tuple(each for each in beside if not is_kind(each, "search_field"))
    if button.role != tree_pb2.ROLE_BUTTON:
        return ()
    if is_kind(button, "search_field"):
        return tuple(each for each in beside if is_kind(each, "search_field"))
    # Where a form names its own buttons, another that says "Add" is none of them.
    named = any(e.form == button.form and e.input_type == "submit" for e in screen.elements)
    submits = button.input_type == "submit"
    sends = submits if named and button.form else sends_form(button, form_top(screen))
    if not (sends or button.state.disabled):
        return ()
    # Where nothing marks a form, as on a phone, a search bar is no part of one.
    return tuple(each for each in beside if button.form or not is_kind(each, "search_field"))


def _sends_a_log_in(element: Element, beside: list[Element]) -> bool:
    """Whatever says "Log in" below a password, since apps make that button of any element."""
    if element.navigation or element.role in (*INPUTS, *TOGGLES, tree_pb2.ROLE_TAB):
        return False
    below = any(
        is_a_password_field(each) and each.bounds.top < element.bounds.top for each in beside
    )
    return below and lexicon().same_meaning(element.label, "log in")


def _use(element: Element, screen: Screen, *, sent: bool, has_form: bool) -> Use | None:
    state = element.state
    if not element.interactive or (state.disabled and not has_form):
        return None
    if element.role in TOGGLES:
        return Use.TICK
    if element.role == tree_pb2.ROLE_FIELD and not state.read_only:
        return Use.ENTER if is_kind(element, "search_field") and not sent else None
    if element.options:
        return None if sent else Use.CHOOSE
    here = not has_form and element.link and _document(element.link) == _document(screen.location)
    chosen = state.selected and not element.link and element.role != tree_pb2.ROLE_BUTTON
    return None if here or chosen or element.role in _NEVER_TAPPED else Use.TAP


def _control(element: Element, use: Use, place: str, form: tuple[Element, ...]) -> Control:
    link_pattern = _NUMBERED.sub("*", element.link)
    entry = element.row and not element.navigation and contains(element.label, element.row[0])
    list_group = f"{place}|{element.role}|{_words(element.section)}" if entry else ""
    alone = Element(role=element.role, label=element.label, icon_hint=element.icon_hint)
    name = describe_element(alone if entry or element.navigation else element)
    if link_pattern:
        own = (
            f"{list_group}|{link_pattern}" if entry else f"{_kind(element)}|{path_of(element.link)}"
        )
    elif entry:
        own = f"{list_group}|{normalize(element.label)}"
    else:
        own = _kind(element) if element.role == tree_pb2.ROLE_TAB else f"{place}|{_kind(element)}"
    return Control(own, use, name, element, link_pattern, list_group, form)


def _kind(element: Element) -> str:
    name = _words(element.label) or element.icon_hint or _words(element.key)
    return f"{element.role}|{name or mask_numbers(element.label)}"


def _words(text: str) -> str:
    return _NO_WORD.sub(" ", normalize(text)).strip()


def _document(address: str) -> str:
    """Without a fragment that only scrolls. One such as #/cart is a route."""
    return re.sub(r"#(?![/!]).+", "", address)


def path_of(address: str) -> str:
    return _NUMBERED.sub("*", re.sub(r"\?[^#]*", "", _document(address)).removesuffix("#"))
