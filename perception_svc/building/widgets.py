"""Groups tree nodes into widgets (controls, texts and images), and labels each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.texts import caption, distinct, has_word, readable, tokens
from trodden_core.datamodel.roles import (
    BUTTONS,
    DATE,
    DIALOGS,
    FORM_CONTROLS,
    PICTURES,
    TIME,
    TOGGLES,
)
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_CONTAINERS = frozenset({pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR})
_CONTROL_ROLES = FORM_CONTROLS | BUTTONS | {pb.ROLE_ROW}
_TITLE_TOKENS = frozenset({"title", "name", "headline", "heading", "subject"})
_BADGE_TOKENS = frozenset({"badge", "tag", "chip", "pill", "count", "counter"})
_SWITCH_TEXTS = frozenset({"on", "off", "yes", "no", "是", "否", "开", "关", "开启", "关闭"})
_SEPARATORS = " /|›»·•"
_ICON_CLASS = re.compile(r"icon|glyph|^(fa|bi|mdi|ic)[-_]|\.\w{3,4}$|^\W+$", re.IGNORECASE)
_FONT_ICON = re.compile(
    r"(?:fa|bi|mdi|glyphicon|(?:el-|layui-|ant)?icon)-"
    r"(?!(?:solid|regular|light|brands|fw|sm|lg|xs|xl|md|only|btn|button|wrap|wrapper|white)$)"
    r"([a-z]{3,}(?:-[a-z]{3,})?)(?:-o|-alt|-fill|-outline)?"
)
_STYLING = re.compile(
    r"\w:|overflow-(hidden|auto|visible|scroll|clip|[xy]\b)|text-ellipsis|clearfix"
)
_LINE_BREAK = re.compile(r"\n+")
_LONGEST_FIELD_NAME = 60
_MOST_TEXTS_IN_A_CONTROL = 16
_MOST_NODES_IN_A_CONTROL = 128


@dataclass(slots=True, eq=False)
class Widget:
    """A screen's `Element` while it is being built."""

    view: View
    """The node to act on."""
    role: pb.Role.ValueType
    interactive: bool = False
    parts: list[View] = field(default_factory=list)
    """Its own node, then those that were folded into it."""
    label: str = ""
    aliases: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    """The lines that it shows, its label first."""
    value: str = ""
    icon: str = ""
    editable: bool = False
    """It is a form control: a field, a select, a toggle or a slider."""
    titled: bool = False
    """Its markup says that its label is a title."""
    owner: "Widget | None" = None
    """The control that it lies in."""
    row: list[str] = field(default_factory=list)
    list_number: int = 0
    item: int = 0
    section: str = ""
    form: int = 0
    navigation: bool = False
    spoken: str = ""
    """Another name that a selector may give it."""
    invalid: bool = False
    error: str = ""


def find_widgets(page: Page) -> list[Widget]:
    """In the order of their views."""
    widgets = _gather(page)
    for widget in widgets:
        _name(widget, page)
    return _fold_wrappers([widget for widget in widgets if _worth_keeping(widget, page)], page)


def _gather(page: Page) -> list[Widget]:
    widgets: list[Widget] = []
    owners: list[Widget] = []
    open_line: Widget | None = None
    for view in page.views:
        while owners and not (owners[-1].view.holds(view) and owners[-1].view.layer is view.layer):
            owners.pop()
        owner = owners[-1] if owners else None
        if _is_control(view, owner, page) and not _is_wrapper(view, page):
            role = view.role if view.role in _CONTROL_ROLES else pb.ROLE_BUTTON
            editable = role in FORM_CONTROLS
            owners.append(Widget(view, role, True, [view], owner=owner, editable=editable))
            widgets.append(owners[-1])
            open_line = None
            if role == pb.ROLE_SELECT and view.node.input_type in (DATE, TIME) and not page.web:
                owners.pop()  # Its texts and controls stay what they are.
        elif owner:
            owner.parts.append(view)
        elif open_line and view.node.inline:
            open_line.parts.append(view)
        elif view.text or view.name or view.role in PICTURES:
            role = view.role if view.role in PICTURES else view.text_role
            widgets.append(Widget(view, role, parts=[view]))
            open_line = widgets[-1] if view.text else open_line
    return widgets


def _is_wrapper(view: View, page: Page) -> bool:
    """Whether it listens for taps but is a backdrop, or holds too much to be one control."""
    if view.role in FORM_CONTROLS or view.role in BUTTONS:
        return False
    if view.role in _CONTAINERS or view.end - view.order > _MOST_NODES_IN_A_CONTROL:
        return True
    below = page.below(view)
    if view.window in DIALOGS and view.content == view.layer.content:
        # A dialog's box listens for taps to keep them from the backdrop, or to be dragged.
        inner = below[1:]
        if any(part.role in BUTTONS or part.role in FORM_CONTROLS for part in inner):
            return True
    texts = sum(bool(part.text or part.name) for part in below)
    if 2 * view.box.area > page.area:
        holds_more = any(
            p.clickable or p.role in _CONTAINERS or p.role in BUTTONS for p in below[1:]
        )
        return holds_more or texts > 4 or (not texts and view.role != pb.ROLE_IMAGE)
    return texts > _MOST_TEXTS_IN_A_CONTROL or sum(part.role in FORM_CONTROLS for part in below) > 1


def _is_control(view: View, owner: Widget | None, page: Page) -> bool:
    if view.role in FORM_CONTROLS:
        return True
    if view.role in BUTTONS:
        # Compose adds a child that only states its parent's role.
        return owner is None or view.clickable or page.web or bool(view.text and view.name)
    if not view.clickable or view.role == pb.ROLE_LABEL:
        return False
    return not (page.web and owner and owner.view.role in BUTTONS)


def _name(widget: Widget, page: Page) -> None:
    view = widget.view
    shown = _shown_lines(widget, page)
    only_text = not view.name and not view.node.hint and not view.node.value
    if page.web and not widget.interactive:
        shown = [text for line in shown if (text := line.strip(_SEPARATORS))]
    if len(widget.parts) == 1 and has_word(view.text) and not widget.editable and only_text:
        widget.label, widget.texts = shown[0], shown
        return
    names = [
        line
        for part in (widget.parts[:1] if widget.role == pb.ROLE_FIELD else widget.parts)
        if part.name
        for line in map(readable, _LINE_BREAK.split(part.node.name))
        if line
    ]
    hints = [readable(hint) for part in widget.parts if (hint := part.node.hint)]
    widget.value = view.node.value if widget.role != pb.ROLE_TEXT else ""
    if widget.role == pb.ROLE_SELECT and shown:
        widget.value, shown = widget.value or shown[0], []
    if widget.role == pb.ROLE_SWITCH:
        shown, names = ([t for t in ts if t.lower() not in _SWITCH_TEXTS] for ts in (shown, names))
    # A glyph or a badge is not what a control is called, if anything else names it.
    glyphs = widget.interactive and not any(map(_says_something, shown))
    if glyphs or (widget.role == pb.ROLE_IMAGE and view.box.area < 0.02 * page.area):
        widget.icon = _icon(widget, shown, names + hints, page)
    if widget.editable:
        named_first = page.web or widget.role not in TOGGLES
        ordered = [*map(caption, names + shown if named_first else shown + names), *hints]
        ordered.sort(
            key=lambda name: len(name) > _LONGEST_FIELD_NAME and widget.role == pb.ROLE_FIELD
        )
    elif glyphs:
        badge = widget.icon and len(widget.parts) > 1 and all(line.isdigit() for line in shown)
        ordered = names + hints + ([] if badge else shown)
    else:
        ordered = shown + names + hints
    drawn_names = not page.web and not widget.icon and widget.role != pb.ROLE_FIELD
    widget.texts = shown or (names if drawn_names else [])
    widget.label, *widget.aliases = distinct(ordered) or [""]
    if page.web and widget.role in BUTTONS:
        widget.aliases += _drawings(widget, alone=glyphs)
    if view.node.spoken:
        widget.spoken = caption(readable(view.node.spoken))
    elif shown[:1] == [widget.label] and any(part.node.apart for part in widget.parts):
        widget.spoken = _shown_lines(widget, page, gap="")[0]


def _says_something(line: str) -> bool:
    return has_word(line) or (any(map(str.isalnum, line)) and not _badge_or_cross(line))


def _badge_or_cross(line: str) -> bool:
    return line in ("x", "X") or (len(line) <= 3 and line.rstrip("+").isdigit())


def _shown_lines(widget: Widget, page: Page, gap: str = " ") -> list[str]:
    """Its lines of text, the main one first."""
    if len(widget.parts) == 1:
        view = widget.view
        widget.titled = bool(view.text) and _rank(view, view.text, view, page) == 0
        return [view.text] if view.text else []
    lines: list[tuple[View, str]] = []
    for part in widget.parts:
        if lines and part.node.inline:
            lines[-1] = (lines[-1][0], lines[-1][1] + gap * part.node.apart + part.node.text)
        elif part.text:
            lines.append((part, part.node.text))
    ranked = [
        (_rank(part, text, widget.view, page), text)
        for part, raw in lines
        if (text := readable(raw))
    ]
    ranked.sort(key=lambda pair: pair[0])
    widget.titled = bool(ranked) and ranked[0][0] == 0
    return [text for _, text in ranked]


def _rank(part: View, text: str, within: View, page: Page) -> int:
    markup = tokens(f"{part.node.key} {part.node.class_name}" if page.web else part.node.key)
    if not _says_something(text) or (len(text) == 1 and text.isascii()):
        return 4
    if part.text_role == pb.ROLE_HEADING or not _TITLE_TOKENS.isdisjoint(markup):
        return 0
    if part is not within and not _BADGE_TOKENS.isdisjoint(markup):
        return 3
    return 1 if has_word(text) or text.isdigit() else 2


def _icon(widget: Widget, shown: list[str], names: list[str], page: Page) -> str:
    if widget.editable and (widget.role != pb.ROLE_CHECKBOX or not names or shown):
        return ""
    icon, parts, box = lexicon().icon, widget.parts[:8], widget.view.box
    # On a phone, a wide control's description is usually the text that it draws.
    if names and not page.web and box.width > 3 * box.height:
        return ""
    clues = [
        *shown,
        *(name for name in names if len(lexicon().words(name)) <= 2),
        *(_icon_classes((*parts[1:], parts[0])) if page.web else ()),
        *(part.node.key for part in parts),
    ]
    return next((meaning for clue in clues if clue and (meaning := icon(clue))), "")


def _drawings(widget: Widget, *, alone: bool) -> list[str]:
    """What an icon font calls its icon, if that says more than its label and its meaning do.

    Beside a text only a sign of removal does, as on a chip that takes its tag off.
    """
    classes = (name for part in widget.parts[:8] for name in part.node.class_name.split())
    drawn = [found[1] for name in classes if (found := _FONT_ICON.fullmatch(name))]
    if not alone:
        removes = any(lexicon().icon(name) == "delete" for name in drawn)
        return [f"remove {widget.label}"] * (removes and not lexicon().commits(widget.label))
    unknown = [name for name in drawn if not lexicon().icon(name)]
    return [f"{name.replace('-', ' ')} icon" for name in unknown[:1]]


def _icon_classes(parts: Iterable[View]) -> list[str]:
    """The CSS classes that may name an icon, the likeliest first."""
    names = [name for part in parts for name in reversed(part.node.class_name.split())]
    kept = (name for name in names if not _STYLING.search(name))
    return sorted(kept, key=lambda name: not _ICON_CLASS.search(name))


def _worth_keeping(widget: Widget, page: Page) -> bool:
    view = widget.view
    if not view.box.area and not view.node.offscreen:
        return False
    if widget.role == pb.ROLE_PROGRESS:
        return True
    if widget.role == pb.ROLE_FIELD and view.node.state.read_only and view.parent:
        # An autocomplete shows its hint in a second field, under the one that is typed in.
        twins = (each for each in view.parent.children[:4] if each.role == pb.ROLE_FIELD)
        if any(each.box == view.box and not each.node.state.read_only for each in twins):
            return False
    if widget.interactive:
        divider = view.box.width > 40 * view.box.height
        return bool(widget.label) or widget.editable or not divider
    if widget.role == pb.ROLE_IMAGE:
        return bool(widget.label or widget.icon or (not page.web and view.node.key))
    if view.text:
        return bool(widget.texts)
    # On the web a container's name is not drawn; on a phone it often repeats its children's text.
    inside = page.views[view.order + 1 : min(view.end, view.order + 30)]
    return not page.web and not any(part.text or part.name for part in inside)


def _fold_wrappers(widgets: list[Widget], page: Page) -> list[Widget]:
    """A control and a wrapper that does the same are one widget."""
    inner: dict[Widget, list[Widget]] = {}
    for widget in widgets:
        if widget.owner:
            inner.setdefault(widget.owner, []).append(widget)
    dropped = set()
    for owner, held in inner.items():
        if owner.editable:
            continue
        only = held[0] if len(held) == 1 else None
        repeats = only and only.label and normalize(only.label) == normalize(owner.label)
        toggles = [each for each in held if each.role in TOGGLES]
        if len(toggles) == 1 and (repeats or not (toggles[0].view.clickable or page.web)):
            _take_names(toggles[0], owner)
            dropped.add(owner)
        elif repeats and not owner.aliases:
            dropped.add(owner)
        elif not owner.label or (page.web and not owner.texts and owner.view.role not in BUTTONS):
            filled = only and 2 * only.view.box.area > owner.view.box.area
            if filled or page.web or any(each.editable for each in held):
                dropped.add(owner)
    return [widget for widget in widgets if widget not in dropped]


def _take_names(toggle: Widget, row: Widget) -> None:
    names = (toggle.label, row.label, *toggle.aliases, *row.aliases)
    toggle.label, *toggle.aliases = distinct(names) or [""]
    toggle.texts = toggle.texts or row.texts
