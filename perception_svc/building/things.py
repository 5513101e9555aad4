"""Folds nodes into the things that a person sees: controls with their text, texts and images."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from perception_svc.building.views import BUTTONS, INPUTS, TOGGLES, Page, View
from perception_svc.wording import caption, distinct, readable, tokens, wordy
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_CONTAINERS = frozenset({pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR})
_CONTROL_ROLES = INPUTS | BUTTONS | {pb.ROLE_ROW}
_PICTURES = frozenset({pb.ROLE_IMAGE, pb.ROLE_PROGRESS})
_TITLE_TOKENS = frozenset({"title", "name", "headline", "heading", "subject"})
_BADGE_TOKENS = frozenset({"badge", "tag", "chip", "pill", "count", "counter"})
_SWITCH_TEXTS = frozenset({"on", "off", "yes", "no", "是", "否", "开", "关", "开启", "关闭"})
_SEPARATORS = " /|›»·•"
_ICON_CLASS = re.compile(r"icon|glyph|^(fa|bi|mdi|ic)[-_]|\.\w{3,4}$|^\W+$", re.IGNORECASE)
_STYLING = re.compile(
    r"\w:|overflow-(hidden|auto|visible|scroll|clip|[xy]\b)|text-ellipsis|clearfix"
)
_LINE_BREAK = re.compile(r"\n+")
_LONGEST_FIELD_NAME = 60
_MOST_TEXTS_IN_A_CONTROL = 16
_MOST_NODES_IN_A_CONTROL = 128


@dataclass(slots=True, eq=False)
class Thing:
    """An element while it is being worked out."""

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
    titled: bool = False
    """Its markup says that its label is a title."""
    owner: "Thing | None" = None
    """The control that it lies in."""
    row: list[str] = field(default_factory=list)
    list_number: int = 0
    item: int = 0
    section: str = ""
    form: int = 0
    navigation: bool = False


def find_things(page: Page) -> list[Thing]:
    things = _gather(page)
    for thing in things:
        _name(thing, page)
    return _fold_wrappers([thing for thing in things if _worth_keeping(thing, page)], page)


def _gather(page: Page) -> list[Thing]:
    things: list[Thing] = []
    owners: list[Thing] = []
    open_line: Thing | None = None
    for view in page.views:
        while owners and not (owners[-1].view.holds(view) and owners[-1].view.layer is view.layer):
            owners.pop()
        owner = owners[-1] if owners else None
        if _is_control(view, owner, page) and not _is_wrapper(view, page):
            role = view.role if view.role in _CONTROL_ROLES else pb.ROLE_BUTTON
            owners.append(Thing(view, role, True, [view], owner=owner))
            things.append(owners[-1])
            open_line = None
        elif owner:
            owner.parts.append(view)
        elif open_line and view.node.inline:
            open_line.parts.append(view)
        elif view.text or view.name or view.role in _PICTURES:
            role = view.role if view.role in _PICTURES else view.text_role
            things.append(Thing(view, role, parts=[view]))
            open_line = things[-1] if view.text else open_line
    return things


def _is_wrapper(view: View, page: Page) -> bool:
    """Whether it listens for taps but is a backdrop, or holds too much to be one control."""
    if view.role in INPUTS or view.role in BUTTONS:
        return False
    if view.role in _CONTAINERS or view.end - view.order > _MOST_NODES_IN_A_CONTROL:
        return True
    below = page.below(view)
    texts = sum(bool(part.text or part.name) for part in below)
    if 2 * view.box.area > page.area:
        holds_more = any(
            p.clickable or p.role in _CONTAINERS or p.role in BUTTONS for p in below[1:]
        )
        return holds_more or texts > 4 or (not texts and view.role != pb.ROLE_IMAGE)
    return texts > _MOST_TEXTS_IN_A_CONTROL or sum(part.role in INPUTS for part in below) > 1


def _is_control(view: View, owner: Thing | None, page: Page) -> bool:
    if view.role in INPUTS:
        return True
    if view.role in BUTTONS:
        # Compose adds a child that only states its parent's role.
        return owner is None or view.clickable or page.web or bool(view.text and view.name)
    if not view.clickable or view.role == pb.ROLE_LABEL:
        return False
    return not (page.web and owner and owner.view.role in BUTTONS)


def _name(thing: Thing, page: Page) -> None:
    view = thing.view
    shown = _shown_lines(thing, page)
    only_text = not view.name and not view.node.hint and not view.node.value
    if page.web and not thing.interactive:
        shown = [text for line in shown if (text := line.strip(_SEPARATORS))]
    if len(thing.parts) == 1 and wordy(view.text) and thing.role not in INPUTS and only_text:
        thing.label, thing.texts = shown[0], shown
        return
    names = [
        line
        for part in (thing.parts[:1] if thing.role == pb.ROLE_FIELD else thing.parts)
        if part.name
        for line in map(readable, _LINE_BREAK.split(part.node.name))
        if line
    ]
    hints = [readable(hint) for part in thing.parts if (hint := part.node.hint)]
    thing.value = view.node.value if thing.role != pb.ROLE_TEXT else ""
    if thing.role == pb.ROLE_SELECT and shown:
        thing.value, shown = thing.value or shown[0], []
    if thing.role == pb.ROLE_SWITCH:
        shown, names = ([t for t in ts if t.lower() not in _SWITCH_TEXTS] for ts in (shown, names))
    # A glyph or a badge is not what a control is called, if anything else names it.
    glyphs = thing.interactive and not any(map(_says_something, shown))
    if glyphs or (thing.role == pb.ROLE_IMAGE and view.box.area < 0.02 * page.area):
        thing.icon = _icon(thing, shown, names + hints, page)
    if thing.role in INPUTS:
        named_first = page.web or thing.role not in TOGGLES
        ordered = [*map(caption, names + shown if named_first else shown + names), *hints]
        ordered.sort(
            key=lambda name: len(name) > _LONGEST_FIELD_NAME and thing.role == pb.ROLE_FIELD
        )
    elif glyphs:
        badge = thing.icon and len(thing.parts) > 1 and all(line.isdigit() for line in shown)
        ordered = names + hints + ([] if badge else shown)
    else:
        ordered = shown + names + hints
    drawn_names = not page.web and not thing.icon and thing.role != pb.ROLE_FIELD
    thing.texts = shown or (names if drawn_names else [])
    thing.label, *thing.aliases = distinct(ordered) or [""]


def _says_something(line: str) -> bool:
    return wordy(line) or (any(map(str.isalnum, line)) and not _badge_or_cross(line))


def _badge_or_cross(line: str) -> bool:
    return line in ("x", "X") or (len(line) <= 3 and line.rstrip("+").isdigit())


def _shown_lines(thing: Thing, page: Page) -> list[str]:
    """Its lines of text, the main one first."""
    lines: list[tuple[View, str]] = []
    for part in thing.parts:
        if lines and part.node.inline:
            lines[-1] = (lines[-1][0], lines[-1][1] + part.node.text)
        elif part.text:
            lines.append((part, part.node.text))
    ranked = [
        (_rank(part, text, thing.view, page), text)
        for part, raw in lines
        if (text := readable(raw))
    ]
    ranked.sort(key=lambda pair: pair[0])
    thing.titled = bool(ranked) and ranked[0][0] == 0
    return [text for _, text in ranked]


def _rank(part: View, text: str, within: View, page: Page) -> int:
    markup = tokens(f"{part.node.key} {part.node.class_name}" if page.web else part.node.key)
    if not _says_something(text) or (len(text) == 1 and text.isascii()):
        return 4
    if part.text_role == pb.ROLE_HEADING or not _TITLE_TOKENS.isdisjoint(markup):
        return 0
    if part is not within and not _BADGE_TOKENS.isdisjoint(markup):
        return 3
    return 1 if wordy(text) or text.isdigit() else 2


def _icon(thing: Thing, shown: list[str], names: list[str], page: Page) -> str:
    if thing.role in INPUTS and (thing.role != pb.ROLE_CHECKBOX or not names or shown):
        return ""
    icon, parts, box = lexicon().icon, thing.parts[:8], thing.view.box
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


def _icon_classes(parts: Iterable[View]) -> list[str]:
    """The CSS classes that may name an icon, the likeliest first."""
    names = [name for part in parts for name in reversed(part.node.class_name.split())]
    kept = (name for name in names if not _STYLING.search(name))
    return sorted(kept, key=lambda name: not _ICON_CLASS.search(name))


def _worth_keeping(thing: Thing, page: Page) -> bool:
    view = thing.view
    if not view.box.area and not view.node.offscreen:
        return False
    if thing.role == pb.ROLE_PROGRESS:
        return True
    if thing.interactive:
        divider = view.box.width > 40 * view.box.height
        return bool(thing.label) or thing.role in INPUTS or not divider
    if thing.role == pb.ROLE_IMAGE:
        return bool(thing.label or thing.icon or (not page.web and view.node.key))
    if view.text:
        return bool(thing.texts)
    # On the web a container's name is not drawn; on a phone it often repeats its children's text.
    inside = page.views[view.order + 1 : min(view.end, view.order + 30)]
    return not page.web and not any(part.text or part.name for part in inside)


def _fold_wrappers(things: list[Thing], page: Page) -> list[Thing]:
    """A control and a wrapper that does the same are one thing."""
    inner: dict[Thing, list[Thing]] = {}
    for thing in things:
        if thing.owner:
            inner.setdefault(thing.owner, []).append(thing)
    dropped = set()
    for owner, held in inner.items():
        if owner.role in INPUTS:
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
            if filled or page.web or any(each.role in INPUTS for each in held):
                dropped.add(owner)
    return [thing for thing in things if thing not in dropped]


def _take_names(toggle: Thing, row: Thing) -> None:
    names = (toggle.label, row.label, *toggle.aliases, *row.aliases)
    toggle.label, *toggle.aliases = distinct(names) or [""]
    toggle.texts = toggle.texts or row.texts
