"""Finds the elements and regions that match a selector."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from perception_svc.locating.attributes import Attributes, Part
from perception_svc.locating.directions import Distance, distance
from perception_svc.texts import is_called, stable_key
from trodden_core.datamodel.queries import css_of
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.datamodel.selectors import (
    REGIONS,
    SelectorError,
    kind_word,
    names_a_dialog,
    names_something,
)
from trodden_core.identity.controls import destination
from trodden_core.identity.healing import in_row, names_its_row
from trodden_core.lexicon.ordinals import nth
from trodden_core.screens.geometry import Box
from trodden_core.screens.state import unreadable
from trodden_core.screens.structure import Structure
from trodden_core.text import mask_numbers, normalize, same
from trodden_core.text.ocr_text import same_name
from trodden_core.v1.screen_pb2 import CssMatches, Element, Region, Screen, Selector
from trodden_core.v1.tree_pb2 import PLATFORM_WEB


class Matcher:
    """Matches selectors on one screen. Raises `SelectorError` for one that cannot be used there.

    Elements are given by their positions in the selector's `pool`.
    """

    def __init__(self, screen: Screen, *, uploading: bool = False) -> None:
        self._uploading = uploading
        self._found_regions: dict[bytes, list[int]] = {}
        self.screen, self.structure = screen, Structure(screen)
        self.attributes = Attributes(self.structure)

    def elements(self, selector: Selector) -> list[int]:
        if selector.index:
            return nth(self.counted(selector), selector.index)
        elements, found = self.pool(selector), self._candidates(selector)
        if _by_place_alone(selector):
            found = [position for position in found if names_its_row(elements[position])]
        found = self._related(elements, found, selector)
        return found if css_of(selector) else one_of_equal_links(elements, found)

    def counted(self, selector: Selector) -> list[int]:
        """`button[index=2]` counts only the buttons that have no name, id or icon to go by."""
        elements = self.pool(selector)
        found = self._related(elements, self._candidates(selector), selector)
        if names_something(selector) or selector.item or selector.relations or selector.states:
            return found
        return [position for position in found if _anonymous(elements[position])]

    def covered(self, selector: Selector) -> list[int]:
        """What is covered lies in no region, so where it lies is not compared."""
        answer = self.answer_to(selector)
        if not (covered := self.screen.covered_elements if answer is None else answer.covered):
            return []
        anywhere = Selector()
        anywhere.CopyFrom(selector)
        for field in ("column", "form", "relations"):
            anywhere.ClearField(field)
        if anywhere != selector and not names_something(selector):
            return []
        if answer is not None:
            return list(range(len(covered)))
        return Matcher(Screen(platform=self.screen.platform, elements=covered)).elements(anywhere)

    def regions(self, selector: Selector) -> list[int]:
        found = self.counted_regions(selector)
        return nth(found, selector.index) if selector.index else found

    def counted_regions(self, selector: Selector) -> list[int]:
        if (key := selector.SerializeToString()) not in self._found_regions:
            self._found_regions[key] = self._find_regions(selector)
        return self._found_regions[key]

    def _find_regions(self, selector: Selector) -> list[int]:
        """`list` alone is no menu: what lies in a bar or a footer is counted after all others."""
        kind, regions = kind_word(selector), self.screen.regions
        by_css = self.answer_to(selector) is not None
        if by_css or not _fits_window(selector, self.screen.HasField("dialog")):
            return []
        # A phone's container that has an id is no element.
        any_kind = kind == "element" and selector.test_id and not self.elements(selector)
        found = list(range(len(regions))) if any_kind else self._by_kind.get(kind, [])
        found = [at for at in found if self.attributes.region_fits(regions[at], selector)]
        if not (names_something(selector) or selector.row or selector.relations):
            central = [at for at in found if not regions[at].peripheral]
            if selector.index > 0:
                found = sorted(found, key=lambda at: regions[at].peripheral)
            elif central or kind in ("list", "row"):
                found = central
        return self._related(regions, found, selector)

    def in_place(self, found: list[int], selector: Selector) -> list[int]:
        """Those of the screen's elements that fit all of the selector that no heal may change."""
        if selector.css or selector.test_id or selector.region:
            return []
        elements = self.screen.elements
        return self._related(elements, self.attributes.fitting(elements, found, selector), selector)

    def answer_to(self, selector: Selector) -> CssMatches | None:
        """What the page has found for its CSS or test id. None if the page has no say in it."""
        if self.screen.platform != PLATFORM_WEB and selector.css:
            raise SelectorError("only a web page has CSS")
        if self.screen.platform != PLATFORM_WEB or not (css := css_of(selector)):
            return None
        answer = next((each for each in self.screen.queries if each.css == css), None)
        if answer is not None and answer.problem:
            raise SelectorError(answer.problem)
        if answer is None and selector.css:
            # A browser's own dialog has no CSS, and hides the page that has.
            if not (unreadable(self.screen) or self.screen.HasField("dialog")):
                raise SelectorError("CSS is resolved in a live page, and this screen is not of one")
            return CssMatches(covered=[Element()] * self.screen.HasField("dialog"))
        return answer

    def pool(self, selector: Selector) -> Sequence[Element]:
        """A selector names the same elements whether or not a screenshot has been read."""
        if (answer := self.answer_to(selector)) is None:
            return self.screen.elements if selector.pixels else self._by_tree
        found = [*answer.elements, *(answer.hidden if self._uploading else ())]
        standing_in = (self._control_in(each, selector) for each in found)
        return list({each.node: each for each in standing_in}.values())

    def _control_in(self, match: Element, selector: Selector) -> Element:
        """A kit puts the test id on a wrapper, so `field[testid=town]` is the one field in it."""
        if selector.role in (0, match.role) or kind_word(selector) in REGIONS:
            return match
        inner = [e for e in self._by_tree if e.role == selector.role and self._holds(match, e)]
        return inner[0] if len(inner) == 1 else match

    @cached_property
    def _by_kind(self) -> dict[str, list[int]]:
        kinds = defaultdict(list)
        for at, region in enumerate(self.screen.regions):
            kinds[region.kind].append(at)
        return kinds

    @cached_property
    def _by_tree(self) -> list[Element]:
        return [by_tree(each) if each.pixels else each for each in self.screen.elements]

    def _candidates(self, selector: Selector) -> list[int]:
        by_css = self.answer_to(selector) is not None
        if selector.region and not by_css:
            return []
        elements, key, icon = self.pool(selector), selector.key, selector.icon
        role = 0 if by_css and kind_word(selector) in REGIONS else selector.role
        name, section = normalize(selector.name), normalize(selector.section)
        pixels, row = selector.pixels, selector.row
        test_id = "" if by_css else selector.test_id
        windows = {in_dialog for in_dialog in (True, False) if _fits_window(selector, in_dialog)}
        found = [
            position
            for position, element in enumerate(elements)
            if (not role or element.role == role)
            and (element.pixels if pixels else not element.drawn)
            and (not name or _has_name(element, name) or _reads(element, selector.name))
            and (not key or element.key == key)
            and (not test_id or _has_test_id(element, test_id))
            and (not icon or element.icon_hint == icon)
            and (not row or in_row(element, row))
            and (not section or _is_under(element, section))
            and (element.window in DIALOGS) in windows
        ]
        found = self.attributes.fitting(elements, found, selector)
        if name:
            found = [at for at in found if is_called(elements[at].label, name)] or found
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
        return regions or [self.pool(anchor)[at] for at in self.elements(anchor)]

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
    return not in_dialog or names_a_dialog(selector) or _by_markup(selector)


def _by_markup(selector: Selector) -> bool:
    outer = (each.other for each in selector.relations if each.kind == "inside")
    return bool(selector.css or selector.test_id) or any(map(_by_markup, outer))


def by_tree(element: Element) -> Element:
    """The element without what a screenshot has added."""
    if not element.pixels:
        return element
    plain = Element()
    plain.CopyFrom(element)
    for added in ("label", "aliases", "icon_hint", "pixels"):
        plain.ClearField(added)
    return plain


def _is_under(element: Element, heading: str) -> bool:
    """A card's heading is the first text of its row."""
    return heading in map(normalize, (element.section, *element.row[:1]))


def _has_name(element: Element, name: str) -> bool:
    return is_called(element.label, name) or bool(
        element.spoken and is_called(element.spoken, name)
    )


def _reads(element: Element, name: str) -> bool:
    if not element.pixels:
        return False
    labels = (element.label, mask_numbers(element.label)) if "#" in name else (element.label,)
    return any(same_name(label, name) for label in labels)


def _has_test_id(element: Element, test_id: str) -> bool:
    """Android keeps an accessibility id in the content description, which becomes a label."""
    return test_id in (element.key, element.label, *element.aliases)


def _anonymous(element: Element) -> bool:
    return not (element.label or stable_key(element.key) or element.icon_hint)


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
