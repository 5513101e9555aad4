"""Scores how well an element lies where a clause says: under a heading, beside a text, on top."""

from functools import cache, cached_property, partial

from planner_svc.rules.locating import layout
from planner_svc.rules.locating.layout import Spot
from trodden_core.datamodel.roles import FORM_CONTROLS
from trodden_core.identity.controls import is_entry
from trodden_core.identity.labels import Reading
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.places import Place
from trodden_core.identity.words import AREAS, PLACES, Word, words_in
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.tree_pb2 import ROLE_HEADING

OUT_OF_PLACE = 2.0
"""The price of not being beside what it should be, which leaves no score."""
_ASTRAY, _OF_THE_TARGET, _OFF_SIDE = 0.2, 0.08, 0.12
"""The prices of a place that does not fit, of more words for the target, and of a wrong side."""
_APART = ("beside", "below", "above")


class Whereabouts:
    def __init__(self, found: Mentions) -> None:
        self._found, self._screen, self._clause = found, found.screen, found.clause
        self._showing: dict[tuple[Word, ...], list[Spot]] = {}
        self._members: dict[str, list[Spot]] = {}
        self._holds = cache(_holds)
        self._sides, self._areas = cache(self._sides_beyond), cache(self._areas_beyond)

    def price(self, element: Element, reading: Reading) -> float:
        """What the clause's other words cost it: 0 if all that they say is true of it."""
        price = 0.0
        for place in (None, *self._found.places):
            span, relation = (place.span, place.relation) if place else (self._found.head, "within")
            # A noun such as "address" may be passed over, and still tells namesakes apart.
            matter = place or (element.role in FORM_CONTROLS and not reading.row)
            nouns = [w for w in self._nouns if matter and w.span.start not in reading.label.tokens]
            words = tuple(word for word in reading.words if word.span.start in span)
            if not words and (nouns := [word for word in nouns if word.span.start in span]):
                price += (
                    _OFF_SIDE * (1 - self.fit(tuple(nouns), relation, element)) * (not reading.row)
                )
            if words:
                fit = self.fit(words, relation, element)
                price += _ASTRAY * (1 - fit) if fit or relation != "beside" else OUT_OF_PLACE
                price += (0.0 if place else _OF_THE_TARGET) + 0.01 * (len(words) - 1)
            elif place and (heading := self._title_in(place)):
                fit = self._closeness(Spot.of(element), [Spot.of(heading)], relation)
                price += _ASTRAY * (1 - fit) if fit or relation != "beside" else OUT_OF_PLACE
            for area in self._areas(place, reading.label.tokens):
                price += _OFF_SIDE * (1 - self._by_area(area, relation, element))
        if not reading.label.as_written and reading.label.tokens & self._found.head:
            # "New item above the table" does not say New table.
            beyond = (place.span for place in self._found.places if place.relation in _APART)
            price += _OFF_SIDE * any(not reading.label.tokens.isdisjoint(span) for span in beyond)
        price += _OF_THE_TARGET * bool(self._found.of_a_longer_label(reading.label.tokens, element))
        if reading.row and not is_entry(element) and element.row:
            price += 0.04 * reading.row.isdisjoint(
                self._clause.tokens_of(unnumbered(element.row[0]))
            )
        if not element.offscreen and layout.towards(element, self.sides(reading)) < 0.45:
            price += _OFF_SIDE if reading.name or reading.row else OUT_OF_PLACE
        return price

    def sides(self, reading: Reading) -> frozenset[str]:
        """The sides of the screen that it names. "Left of Fern" names none."""
        return self._sides(reading.label.tokens)

    def _sides_beyond(self, label: frozenset[int]) -> frozenset[str]:
        taken = label.union(*(place.span for place in self._relative))
        free = (word for word in self._clause.plain if word.span.start not in taken)
        return frozenset(side for word in free for side in word.lists & PLACES)

    def fit(self, words: tuple[Word, ...], relation: str, element: Element) -> float:
        """How well it goes with what these words name."""
        found = self._found
        headings = () if relation == "beside" else (element.section, *found.headings(element))
        fits = [
            (1.0 if self._clause.tokens_of(text) else 0.8) - 0.2 * min(depth, 2)
            for depth, text in enumerate(filter(None, dict.fromkeys(headings)))
            if self._holds(text, words)
        ]
        own = (element.label, *element.aliases[:6], *element.row, element.key.replace("_", " "))
        fits += [0.75 for text in own if self._holds(text, words)]
        fits += [
            0.4
            for text in found.around
            if self._holds(text, words) and (relation != "beside" or found.tapped)
        ]
        spot = Spot.of(element)
        if near := [each for each in layout.around(spot, self._shown(words)) if each.id != spot.id]:
            fits.append(self._closeness(spot, near, relation))
        return max(fits, default=0.0)

    def _title_in(self, place: Place) -> Element | None:
        """The page's heading, for "next to the title" where nothing is called Title."""
        words = tuple(w for w in self._clause.plain if w.span.start in place.span)
        titles = tuple(word for word in words if "title" in word.lists)
        if place.relation not in _APART or not titles or self._shown(titles):
            return None
        if any(self._found.is_telling(word) for word in words if word not in titles):
            return None
        own = (e for e in self._screen.elements if e.role == ROLE_HEADING and not e.item)
        return next((each for each in own if each.label in self._screen.titles), None)

    def _closeness(self, element: Spot, others: list[Spot], relation: str) -> float:
        """What is in a part of the screen lies beside or below its name."""
        if relation in _APART:
            return 0.9 * max(layout.closeness(element, others, relation, self._screen))
        ways = (layout.closeness(element, others, way, self._screen) for way in ("beside", "below"))
        return 0.7 * max(map(max, ways))

    def _shown(self, words: tuple[Word, ...]) -> list[Spot]:
        """The elements that show the words, from the top. Those that show no more come first."""
        if words not in self._showing:
            holds = cache(partial(_holds, words=words))
            holding = [each for each in self._found.rows.elements if any(map(holds, _texts(each)))]
            whole = [e for e in holding if any(map(self._clause.tokens_of, _texts(e)))]
            self._showing[words] = layout.from_the_top(whole or holding)
        return self._showing[words]

    @cached_property
    def _nouns(self) -> list[Word]:
        return [word for word in self._clause.plain if word.is_a_thing]

    @cached_property
    def _relative(self) -> list[Place]:
        words = [
            w for w in self._clause.words if self._found.is_telling(w) or "in_table" in w.lists
        ]
        places = (each for each in self._found.places if each.relation not in ("within", "by"))
        return [place for place in places if any(w.span.start in place.span for w in words)]

    def _areas_beyond(self, place: Place | None, label: frozenset[int]) -> set[str]:
        span = place.span if place else self._found.head
        words = (w for w in self._clause.plain if w.span.start not in label)
        areas = {area for w in words if w.span.start in span for area in w.lists & AREAS}
        return areas & {"in_column"} or (areas if place else set())

    def _by_area(self, area: str, relation: str, element: Element) -> float:
        if self._is_in(area, element):
            return float(relation not in ("above", "below") or area == "in_menu")
        if area not in self._members:
            members = (each for each in self._screen.elements if self._is_in(area, each))
            self._members[area] = layout.from_the_top(members)
        ways = ("above", "below") if relation in ("within", "by") else (relation,)
        near = layout.around(spot := Spot.of(element), self._members[area])
        fits = [fit for way in ways for fit in layout.closeness(spot, near, way, self._screen)]
        # A table's own search box lies outside it, and no menu has it.
        near_will_do = area == "in_table" and not element.navigation
        return max(fits, default=0.0) * (1.0 if len(ways) == 1 else 0.6 * near_will_do)

    def _is_in(self, area: str, element: Element) -> bool:
        regions = self._found.holders(element)
        in_menu = element.navigation or any(r.kind in ("navigation", "aside") for r in regions)
        if area == "in_column":
            return self._found.is_header(element)
        if area == "in_menu":
            return in_menu
        main = element.list and element.list == self.main_list and element.role not in FORM_CONTROLS
        return bool(main) or any(region.kind == "table" for region in regions)

    @cached_property
    def main_list(self) -> int:
        return layout.main_list(self._screen)


def _texts(element: Element) -> list[str]:
    return [element.label, element.value, *element.aliases[:6]]


def _holds(text: str, words: tuple[Word, ...]) -> bool:
    own = words_in(text)
    spelt = "".join(each.text for each in own)
    return all(
        any(word.same(each) or word.stem == each.stem for each in own)
        or (not word.text.isascii() and word.text in spelt)
        for word in words
    )
