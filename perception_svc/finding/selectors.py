"""Finds the elements that a selector names, and names an element by a selector."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from perception_svc.building.views import DIALOGS, INPUTS
from perception_svc.finding.fingerprints import fingerprint
from perception_svc.finding.looks import ALIKE, likeness
from perception_svc.wording import (
    caption,
    is_called,
    numbers,
    stable_key,
    volatile,
    wordy,
)
from trodden_core.drawn_text import same_name
from trodden_core.text import contains, mask_numbers, normalize, same
from trodden_core.v1.perception_pb2 import DescribeRequest, FindRequest, FindResponse
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target

_LONGEST_TEXT = 80
_Fields = dict[str, Any]


def find(request: FindRequest) -> FindResponse:
    elements, selector = request.screen.elements, request.selector
    found = matches(elements, selector)
    if found and selector.index and request.look and _miscounts(request, found[0]):
        found = []
    return FindResponse(
        elements=found, covered_elements=matches(request.screen.covered_elements, selector)
    )


def _miscounts(request: FindRequest, position: int) -> bool:
    """Whether the recorded look belongs to another element than the one that was counted to."""
    elements, look = request.screen.elements, request.look
    if likeness(look, elements[position].look) >= ALIKE:
        return False
    # A node may have been given a new picture. What is only drawn has nothing but its picture.
    return elements[position].drawn or any(likeness(look, e.look) >= ALIKE for e in elements)


def by_tree(element: Element) -> Element:
    """The element without what a screenshot has added."""
    if not element.pixels:
        return element
    plain = Element()
    plain.CopyFrom(element)
    for added in ("label", "aliases", "icon_hint", "pixels"):
        plain.ClearField(added)
    return plain


def _as_seen_by(selector: Selector, elements: Sequence[Element]) -> Sequence[Element]:
    """A selector names the same elements whether or not a screenshot has been read."""
    return elements if selector.pixels else [by_tree(element) for element in elements]


def matches(elements: Sequence[Element], selector: Selector) -> list[int]:
    elements = _as_seen_by(selector, elements)
    if index := selector.index:
        found = _counted(elements, selector)
        return [found[index - (index > 0)]] if abs(index) <= len(found) else []
    found = _candidates(elements, selector)
    if _by_place_alone(selector):
        found = _main_of_each_row(elements, found)
    return _one_of_equal_links(elements, found)


def _candidates(elements: Sequence[Element], selector: Selector) -> list[int]:
    role, key, icon = selector.role, selector.key, selector.icon
    name, row, section = map(normalize, (selector.name, selector.row, selector.section))
    found = [
        position
        for position, element in enumerate(elements)
        if (not role or element.role == role)
        and (element.pixels if selector.pixels else not element.drawn)
        and (not name or is_called(element.label, name) or _reads(element, selector.name))
        and (not key or element.key == key)
        and (not icon or element.icon_hint == icon)
        and (not row or row in map(normalize, element.row) or _drawn_in(element, selector.row))
        and (not section or normalize(element.section) == section)
        and (element.window in DIALOGS) == selector.dialog
    ]
    if _by_place_alone(selector):
        found = [position for position in found if not elements[position].navigation]
    return at_item(elements, found, selector.item)


def _reads(element: Element, name: str) -> bool:
    labels = (element.label, mask_numbers(element.label)) if "#" in name else (element.label,)
    return element.pixels and any(same_name(label, name) for label in labels)


def _drawn_in(element: Element, row: str) -> bool:
    return element.drawn and any(same_name(text, row) for text in element.row)


def _counted(elements: Sequence[Element], selector: Selector) -> list[int]:
    """`button[index=2]` counts only the buttons that have no name, id or icon to go by."""
    elements = _as_seen_by(selector, elements)
    found = _candidates(elements, selector)
    if _names_something(selector) or selector.item:
        return found
    return [position for position in found if _anonymous(elements[position])]


def _anonymous(element: Element) -> bool:
    return not (element.label or stable_key(element.key) or element.icon_hint)


def _names_something(selector: Selector) -> bool:
    return bool(selector.name or selector.key or selector.icon)


def at_item(elements: Sequence[Element], found: list[int], item: int) -> list[int]:
    """Those that lie in this row of their list. Negative numbers count from its end."""
    if item >= 0:
        return [position for position in found if item in (0, elements[position].item)]
    lengths: dict[int, int] = {}
    for element in elements:
        lengths[element.list] = max(lengths.get(element.list, 0), element.item)
    return [
        position
        for position in found
        if 0 < elements[position].item == lengths[elements[position].list] + 1 + item
    ]


def _by_place_alone(selector: Selector) -> bool:
    """`link[item=1]` is the first result itself: not a menu entry, and not its Delete button."""
    return bool(selector.item) and not _names_something(selector)


def _main_of_each_row(elements: Sequence[Element], found: list[int]) -> list[int]:
    return [position for position in found if names_its_row(elements[position])]


def names_its_row(element: Element) -> bool:
    """Whether the row is known by this element's text."""
    if not element.row:
        return False
    title = normalize(caption(element.row[0]))
    return any(normalize(caption(name)) == title for name in (element.label, *element.aliases))


def _one_of_equal_links(elements: Sequence[Element], found: list[int]) -> list[int]:
    if len(found) < 2:
        return found
    first = elements[found[0]]
    leads_somewhere = first.link and not first.link.endswith("#")
    if not leads_somewhere or first.link.startswith("javascript:"):
        return found
    if any(
        elements[n].link != first.link or not same(elements[n].label, first.label) for n in found
    ):
        return found
    # Rows may share one address and still act on their own item.
    if len({elements[n].item for n in found if not names_its_row(elements[n])} - {0}) > 1:
        return found
    return [min(found, key=lambda position: elements[position].navigation)]


def describe(request: DescribeRequest) -> Target:
    """Raises `ValueError` if the screen has no such element."""
    screen, position = request.screen, request.element
    if not 0 <= position < len(screen.elements):
        raise ValueError(f"the screen has no element {position}")
    element = screen.elements[position]
    if element.pixels and not element.drawn:
        # Where the tree can name it, a replay needs no screenshot.
        target = _describe(request, by_tree(element))
        if (target.selector.key or target.selector.item) and not target.selector.index:
            return target
    return _describe(request, element)


def _describe(request: DescribeRequest, element: Element) -> Target:
    screen, position = request.screen, request.element
    positional = request.positional and element.item > 0 and not element.navigation
    if positional:
        required, optional = _by_position(element, screen)
    else:
        required, optional = _by_meaning(element, screen, request.anchors)
    required |= {"role": element.role, "dialog": element.window in DIALOGS}
    required["pixels"] = element.pixels
    selector = _shortest(screen.elements, position, required, optional)
    quoted = any(numbers(anchor) & numbers(element.label) for anchor in request.anchors)
    if request.reading and not quoted and not positional:
        selector = _for_reading(screen.elements, position, required, optional) or selector
    known = fingerprint(position, selector, screen, numbers_matter=quoted)
    return Target(selector=selector, fingerprint=known)


def _for_reading(
    elements: Sequence[Element], position: int, required: _Fields, optional: _Fields
) -> Selector | None:
    """`text[name=Total: $#]`, if that still names it alone and is not how its row is known."""
    element = elements[position]
    if not numbers(element.label) or element.role in INPUTS or names_its_row(element):
        return None
    masked = required | {"name": mask_numbers(element.label)}
    if not wordy(element.label) and optional["key"]:
        masked["key"] = optional["key"]
    selector = _shortest(elements, position, masked, optional)
    return None if selector.index else selector


def _by_meaning(
    element: Element, screen: Screen, anchors: Sequence[str]
) -> tuple[_Fields, _Fields]:
    key, row = stable_key(element.key), _row_text(element, screen, anchors)
    required: _Fields = {}
    rambling = element.role in INPUTS and len(element.label) > _LONGEST_TEXT and (key or row)
    if element.label and not rambling:
        required["name"] = element.label
    elif key and not element.pixels:
        required["key"] = key
    elif element.icon_hint:
        required["icon"] = element.icon_hint
    if row and not names_its_row(element):
        required["row"] = row
    optional = {"row": row, "section": _section(element), "key": key, "icon": element.icon_hint}
    return required, optional


def _by_position(element: Element, screen: Screen) -> tuple[_Fields, _Fields]:
    """Only what every row would share may be named."""
    others = [e for e in screen.elements if e.list == element.list and e.item != element.item]
    shared_label = any(same(other.label, element.label) for other in others)
    shared_key = not others or any(other.key == element.key for other in others)
    key = stable_key(element.key) if shared_key else ""
    required: _Fields = {"item": element.item}
    if not names_its_row(element):
        command = element.interactive and not others and not volatile(element.label)
        if element.label and (shared_label or command or element.label not in element.row):
            required["name"] = element.label
        elif key:
            required["key"] = key
        elif element.icon_hint:
            required["icon"] = element.icon_hint
    return required, {"section": _section(element), "key": key}


def _section(element: Element) -> str:
    return "" if volatile(element.section) else element.section


def _row_text(element: Element, screen: Screen, anchors: Sequence[str]) -> str:
    """The text that best tells its row from the others, today and at replay."""
    elsewhere = {
        normalize(text)
        for other in screen.elements
        if other.list == element.list and other.item != element.item
        for text in other.row
    }

    def weakness(text: str) -> tuple[bool, ...]:
        anchored = any(anchor.strip() and contains(text, anchor) for anchor in anchors)
        leading = text == element.row[0] and wordy(text)
        return (
            normalize(text) in elsewhere,
            not anchored,
            len(text) > _LONGEST_TEXT,
            volatile(text) and not leading,
        )

    texts = [text for text in element.row if not same(caption(text), element.label)]
    return min(texts, key=weakness, default="")


def _shortest(
    elements: Sequence[Element], position: int, required: _Fields, optional: _Fields
) -> Selector:
    extras = {name: value for name, value in optional.items() if value and name not in required}
    selectors = [Selector(**required, **chosen) for chosen in _subsets(extras)]
    for selector in selectors:
        # A bare `button` would fit whichever button is left on another day.
        specific = _names_something(selector) or selector.item or selector.role in INPUTS
        if specific and matches(elements, selector) == [position]:
            return selector
    selector = min(selectors, key=lambda each: len(_counted(elements, each)))
    selector.index = _counted(elements, selector).index(position) + 1
    return selector


def _subsets(fields: _Fields) -> Iterator[_Fields]:
    for size in range(len(fields) + 1):
        for chosen in combinations(fields.items(), size):
            yield dict(chosen)
