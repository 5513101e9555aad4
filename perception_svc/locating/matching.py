"""Finds the elements that match a selector."""

from collections.abc import Sequence

from perception_svc.texts import is_called, stable_key
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.identity.controls import destination
from trodden_core.identity.healing import in_row, names_its_row
from trodden_core.lexicon.ordinals import nth
from trodden_core.text import mask_numbers, normalize, same
from trodden_core.text.ocr_text import same_name
from trodden_core.v1.screen_pb2 import Element, Selector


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
    if selector.index:
        return nth(counted(elements, selector), selector.index)
    found = _candidates(elements, selector)
    if _by_place_alone(selector):
        found = [position for position in found if names_its_row(elements[position])]
    return _one_of_equal_links(elements, found)


def _candidates(elements: Sequence[Element], selector: Selector) -> list[int]:
    role, key, icon = selector.role, selector.key, selector.icon
    name, section = normalize(selector.name), normalize(selector.section)
    found = [
        position
        for position, element in enumerate(elements)
        if (not role or element.role == role)
        and (element.pixels if selector.pixels else not element.drawn)
        and (not name or is_called(element.label, name) or _reads(element, selector.name))
        and (not key or element.key == key)
        and (not icon or element.icon_hint == icon)
        and (not selector.row or in_row(element, selector.row))
        and (not section or normalize(element.section) == section)
        and (element.window in DIALOGS) == selector.dialog
    ]
    if _by_place_alone(selector):
        found = [position for position in found if not elements[position].navigation]
    if "#" in name:  # Where a label has the sign itself, as "C#" does, it stands for no number.
        found = [position for position in found if same(elements[position].label, name)] or found
    return at_item(elements, found, selector.item)


def _reads(element: Element, name: str) -> bool:
    labels = (element.label, mask_numbers(element.label)) if "#" in name else (element.label,)
    return element.pixels and any(same_name(label, name) for label in labels)


def counted(elements: Sequence[Element], selector: Selector) -> list[int]:
    """`button[index=2]` counts only the buttons that have no name, id or icon to go by."""
    elements = _as_seen_by(selector, elements)
    found = _candidates(elements, selector)
    if names_something(selector) or selector.item:
        return found
    return [position for position in found if _anonymous(elements[position])]


def _anonymous(element: Element) -> bool:
    return not (element.label or stable_key(element.key) or element.icon_hint)


def names_something(selector: Selector) -> bool:
    return bool(selector.name or selector.key or selector.icon)


def at_item(elements: Sequence[Element], found: list[int], item: int) -> list[int]:
    """Those that lie in this row of their list. Negative numbers count from its end."""
    if item >= 0:
        return [position for position in found if item in (0, elements[position].item)]
    lengths: dict[int, int] = {}
    for element in elements:
        lengths[element.list] = max(lengths.get(element.list, 0), element.item)
    return [at for at in found if 0 < elements[at].item == lengths[elements[at].list] + 1 + item]


def _by_place_alone(selector: Selector) -> bool:
    """`link[item=1]` is the first result itself: not a menu entry, and not its Delete button."""
    return bool(selector.item) and not names_something(selector)


def _one_of_equal_links(elements: Sequence[Element], found: list[int]) -> list[int]:
    if len(found) < 2 or not destination((first := elements[found[0]]).link):
        return found
    if not all(
        elements[n].link == first.link and same(elements[n].label, first.label) for n in found
    ):
        return found
    # Rows may share one address and still act on their own item.
    if len({elements[n].item for n in found if not names_its_row(elements[n])} - {0}) > 1:
        return found
    return [min(found, key=lambda position: elements[position].navigation)]
