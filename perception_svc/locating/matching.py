"""Finds the elements and regions that match a selector."""

from collections.abc import Sequence
from functools import cached_property

from perception_svc.locating.attributes import Attributes, Part
from perception_svc.locating.directions import Distance, distance
from perception_svc.texts import is_called, stable_key
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.datamodel.selectors import REGIONS, kind_word
from trodden_core.identity.controls import destination
from trodden_core.identity.healing import in_row, names_its_row
from trodden_core.lexicon.ordinals import nth
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import Structure
from trodden_core.text import mask_numbers, normalize, same
from trodden_core.text.ocr_text import same_name
from trodden_core.v1.screen_pb2 import Element, Region, Screen, Selector


class Matcher:
    """Matches selectors on one screen. Raises `SelectorError` for a pattern that takes too long."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.structure = screen, Structure(screen)
        self.attributes = Attributes(self.structure)

    def elements(self, selector: Selector) -> list[int]:
        if selector.index:
            return nth(self.counted(selector), selector.index)
        elements, found = self._as_seen_by(selector), self._candidates(selector)
        if _by_place_alone(selector):
            found = [position for position in found if names_its_row(elements[position])]
        return one_of_equal_links(elements, self._related(elements, found, selector))

    def counted(self, selector: Selector) -> list[int]:
        """`button[index=2]` counts only the buttons that have no name, id or icon to go by."""
        elements = self._as_seen_by(selector)
        found = self._related(elements, self._candidates(selector), selector)
        if names_something(selector) or selector.item or selector.relations or selector.states:
            return found
        return [position for position in found if _anonymous(elements[position])]

    def covered(self, selector: Selector) -> list[int]:
        """What is covered lies in no region, so where it lies is not compared."""
        if not self.screen.covered_elements:
            return []
        anywhere = Selector()
        anywhere.CopyFrom(selector)
        for field in ("column", "form", "relations"):
            anywhere.ClearField(field)
        if anywhere != selector and not names_something(selector):
            return []
        return Matcher(Screen(elements=self.screen.covered_elements)).elements(anywhere)

    def regions(self, selector: Selector) -> list[int]:
        kind, regions = kind_word(selector), self.screen.regions
        in_dialog = self.screen.HasField("dialog")
        if kind not in REGIONS or not _fits_window(selector, in_dialog):
            return []
        found = [at for at, each in enumerate(regions) if each.kind == kind]
        found = [at for at in found if self.attributes.region_fits(regions[at], selector)]
        if not (names_something(selector) or selector.row or selector.relations):
            found = [at for at in found if not regions[at].peripheral] or (
                [] if kind in ("list", "row") else found
            )
        found = self._related(regions, found, selector)
        return nth(found, selector.index) if selector.index else found

    def in_place(self, found: list[int], selector: Selector) -> list[int]:
        """Those of some elements that lie in the selector's column and form, and as it relates."""
        elements = self.screen.elements
        found = [at for at in found if self.attributes.is_placed(elements[at], selector)]
        return self._related(elements, found, selector)

    def _as_seen_by(self, selector: Selector) -> Sequence[Element]:
        """A selector names the same elements whether or not a screenshot has been read."""
        return self.screen.elements if selector.pixels else self._by_tree

    @cached_property
    def _by_tree(self) -> list[Element]:
        return [by_tree(element) for element in self.screen.elements]

    def _candidates(self, selector: Selector) -> list[int]:
        if selector.region:
            return []
        elements = self._as_seen_by(selector)
        role, key, icon = selector.role, selector.key, selector.icon
        name, section = normalize(selector.name), normalize(selector.section)
        found = [
            position
            for position, element in enumerate(elements)
            if (not role or element.role == role)
            and (element.pixels if selector.pixels else not element.drawn)
            and (not name or _has_name(element, name) or _reads(element, selector.name))
            and (not key or element.key == key)
            and (not icon or element.icon_hint == icon)
            and (not selector.row or in_row(element, selector.row))
            and (not section or normalize(element.section) == section)
            and _fits_window(selector, element.window in DIALOGS)
            and self.attributes.element_fits(element, selector)
        ]
        if _by_place_alone(selector):
            found = [position for position in found if not elements[position].navigation]
        if "#" in name:  # Where a label has the sign itself, as "C#" does, it stands for no number.
            found = [at for at in found if same(elements[at].label, name)] or found
        return at_item(elements, found, selector.item)

    def _related(self, parts: Sequence[Part], found: list[int], selector: Selector) -> list[int]:
        """Those that lie as the relations say: the nearest, unless an index counts them all."""
        directed = []
        for relation in selector.relations if found else ():
            others = self._others(relation.other)
            if relation.kind == "inside":
                found = [at for at in found if any(self._holds(o, parts[at]) for o in others)]
            elif relation.kind == "has":
                found = [at for at in found if any(self._holds(parts[at], o) for o in others)]
            else:
                away = [_distances(relation.kind, parts, found, other) for other in others]
                found = [at for at in found if any(at in each for each in away)]
                directed.append(away)
        if selector.index or not directed:
            return found
        nearest = set()
        for each in directed[0]:
            least = min((each[at] for at in found if at in each), default=None)
            nearest |= {at for at in found if at in each and each[at] == least}
        return sorted(nearest)

    def _others(self, selector: Selector) -> list[Part]:
        """What a relation refers to, which needs no [dialog] of its own."""
        anchor = Selector()
        anchor.CopyFrom(selector)
        anchor.dialog |= self.screen.HasField("dialog")
        regions: list[Part] = [self.screen.regions[at] for at in self.regions(anchor)]
        return regions or [self.screen.elements[at] for at in self.elements(anchor)]

    def _holds(self, outer: Part, inner: Part) -> bool:
        if isinstance(outer, Region):
            return any(each.id == outer.id for each in self.structure.holders(inner))
        around, box = Box.of(outer.bounds), Box.of(inner.bounds)
        return outer != inner and around.has_centre_of(box) and around.area >= box.area


def _distances(
    direction: str, parts: Sequence[Part], found: list[int], other: Part
) -> dict[int, Distance]:
    anchor = Box.of(other.bounds)
    boxes = ((at, Box.of(parts[at].bounds)) for at in found if parts[at].id != other.id)
    return {at: away for at, box in boxes if (away := distance(direction, box, anchor))}


def _fits_window(selector: Selector, in_dialog: bool) -> bool:
    """A selector reaches into a dialog only if it says so, or goes by the page's own markup."""
    if selector.dialog:
        return in_dialog
    return not in_dialog or _may_be_in_a_dialog(selector)


def _may_be_in_a_dialog(selector: Selector) -> bool:
    outer = (each.other for each in selector.relations if each.kind == "inside")
    own = selector.dialog or selector.css or selector.test_id or kind_word(selector) == "dialog"
    return bool(own) or any(map(_may_be_in_a_dialog, outer))


def by_tree(element: Element) -> Element:
    """The element without what a screenshot has added."""
    if not element.pixels:
        return element
    plain = Element()
    plain.CopyFrom(element)
    for added in ("label", "aliases", "icon_hint", "pixels"):
        plain.ClearField(added)
    return plain


def _has_name(element: Element, name: str) -> bool:
    return is_called(element.label, name) or bool(
        element.spoken and is_called(element.spoken, name)
    )


def _reads(element: Element, name: str) -> bool:
    labels = (element.label, mask_numbers(element.label)) if "#" in name else (element.label,)
    return element.pixels and any(same_name(label, name) for label in labels)


def _anonymous(element: Element) -> bool:
    return not (element.label or stable_key(element.key) or element.icon_hint)


def names_something(selector: Selector) -> bool:
    own = (selector.name, selector.key, selector.icon, selector.test_id, selector.css)
    return any((*own, selector.text, selector.value, selector.link, selector.patterns))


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
    return bool(selector.item) and not (names_something(selector) or selector.column)


def one_of_equal_links(elements: Sequence[Element], found: list[int]) -> list[int]:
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
