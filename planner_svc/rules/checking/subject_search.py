"""Finds the parts of a screen whose own names, and those of what holds them, make up a subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote, urlsplit

from planner_svc.rules.checking.subject_words import (
    NEWEST,
    Mention,
    Place,
    Rest,
    SubjectWords,
    Tokens,
)
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.identity.kinds import is_kind
from trodden_core.language.names import covers
from trodden_core.language.page_parts import Part as NamedPart
from trodden_core.language.part_finder import find_part, is_messages, main_lists
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import nth
from trodden_core.lexicon.terms import is_han
from trodden_core.screens.contents import VALUES, Part, captioned, own_lists, row_texts
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import mask_numbers, same
from trodden_core.text.quantities import dates, is_price
from trodden_core.v1.screen_pb2 import Element, Region, Screen, Selector

CONTROLS = ("button", "link", "toggle", "tab", "image")
_NOUNS = {
    "list": {"list", "result"},
    "table": {"list", "result"},
    "row": {"row", "result"},
    "cell": {"value", "column", "field"},
    "value": {"value", "field", "row", "section", "option"},
    "section": {"section", "form", "option", "column"},
    "form": {"form", "section"},
    "article": {"section", "row"},
}
"""The nouns that may stand for a kind of region, if not only its own."""
_OF_A_TABLE = re.compile(r"\b(?:table|rows?|columns?)\b|表格|行")
_PRICE = ("price", "价格", "售价", "单价")
_MOST_WAYS = 12
_BY_A_NOUN, _BY_TOPIC, _BY_ANY_WORD = 1, 2, 6
"""What it costs to account for a word that is no name."""


@dataclass(frozen=True)
class Way:
    """How the words are spent on a part and on those that hold it."""

    used: Tokens = frozenset()
    cost: int = 0
    nouns: frozenset[str] = frozenset()  # Those that may stand for one of these parts.
    titles: tuple[str, ...] = ()  # Of the parts that hold it.
    scope: Region | None = None  # The innermost one that the words name.
    row: Tokens = frozenset()  # Those that chose its row.
    positional: bool = False

    def spend(self, mention: Mention) -> "Way":
        return replace(self, used=self.used | mention.tokens, cost=self.cost + mention.cost)


@dataclass(frozen=True)
class Reading:
    """One thing that the words may mean."""

    parts: list[Part]
    way: Way
    by_noun: bool  # The words say what kind of thing it is.
    every: Selector | None = None  # It is all that fits this, in the way's scope.
    is_value: bool = False  # It is a text that stands for a captioned value.


class SubjectSearch:
    """With `many`, a list is also named by its rows: "the tickets", "the rows of the table"."""

    def __init__(self, words: SubjectWords, screen: Screen, *, many: bool) -> None:
        self._words, self._screen, self._many = words, screen, many
        self.structure = Structure(screen)
        self._own: dict[str, list[Element]] = {}
        for element in screen.elements:
            holder = self.structure.parent(element)
            self._own.setdefault(holder.id if holder else "", []).append(element)
        self._rows_by_list: dict[str, list[Region]] = {}
        self._main: dict[str, list[Region]] = {}

    def readings(self) -> list[Reading]:
        nouns = frozenset({"dialog"} if self._screen.HasField("dialog") else ())
        return list(self._below(None, [Way(nouns=nouns)]))

    def _below(self, outer: Region | None, ways: list[Way]) -> Iterator[Reading]:
        for element in self._own.get(outer.id if outer else "", ()):
            yield from self._of_element(element, ways)
        for region in self.structure.children(outer):
            nouns = _NOUNS.get(region.kind, {region.kind})
            titles = () if region.kind in ("row", *VALUES) else (*region.titles, *region.keys)
            passing = [replace(w, nouns=w.nouns | nouns, titles=w.titles + titles) for w in ways]
            naming = [each for way in passing for each in self._name(region, way)]
            for way in (*naming, *passing):
                yield from self._of_region(region, way, named=way in naming)
            inner = sorted([*naming, *passing], key=lambda way: (-len(way.used), way.cost))
            yield from self._below(region, [*inner[: _MOST_WAYS - 1], *passing[-1:]][: len(inner)])

    def _name(self, region: Region, way: Way) -> Iterator[Way]:
        """The ways in which words that are still free name it, or count to it."""
        if region.kind == "row":
            yield from self._name_row(region, way)
            return
        mentions = [each for title in region.titles for each in self._words.caption(title)]
        if region.kind == "value" and len(region.titles) > 1:  # 合计 金额 is also 金额合计.
            turned = (" ".join(reversed(title.split())) for title in region.titles[1:])
            mentions += [each for title in turned for each in self._words.caption(title)]
        if region.kind == "value" and region.guessed:
            mentions = [Mention(each.tokens, each.cost + 1) for each in mentions]
        if region.kind not in VALUES:
            mentions += [each for title in region.titles for each in self._words.opening(title)]
            keyed = (each for key in region.keys for each in self._words.caption(key))
            mentions += [Mention(each.tokens, each.cost + _BY_TOPIC) for each in keyed]
        for place in self._words.places:
            if self._is_at(region, place, way):
                mentions.append(Mention(place.tokens))
        for mention in (each for each in mentions if way.used.isdisjoint(each.tokens)):
            yield replace(way.spend(mention), scope=way.scope if region.kind in VALUES else region)

    def _name_row(self, row: Region, way: Way) -> Iterator[Way]:
        words = self._words
        texts = dict.fromkeys([*row.titles, *row_texts(self.structure, row)])
        cells = captioned(self.structure, row)
        # A text of a list in the row names that list's row.
        inner = (self.structure.lines(each) for each in self.structure.within(row, "row"))
        captions = (t for t, cell in cells.items() if not (cell.guessed and t in row.titles[:1]))
        others = {*captions, *(line for lines in inner for line in lines)}
        mentions = [each for text in texts if text not in others for each in words.datum(text)]
        # "The first row" is not the pager's First.
        mentions = [m for m in mentions if not any(m.tokens <= p.tokens for p in words.places)]
        if mentions:
            mentions += [m for title, cell in cells.items() for m in words.pair(title, cell.text)]
        places = [place for place in words.places if self._is_at(row, place, way)]
        starts = [(Mention(place.tokens, _BY_A_NOUN), True) for place in places]
        for first, counted in [*starts, *((mention, False) for mention in mentions)]:
            if way.used.isdisjoint(first.tokens):
                own = replace(way.spend(first), row=first.tokens, positional=counted, scope=row)
                yield own
                # Where one text does not tell a row from others, a second one may.
                second = (m for m in mentions if not counted and own.used.isdisjoint(m.tokens))
                yield from (own.spend(Mention(each.tokens, _BY_TOPIC)) for each in second)

    def _is_at(self, region: Region, place: Place, way: Way) -> bool:
        """Whether an ordinal counts to it. A noun beside the ordinal says what is counted."""
        if region.kind == "row" and (not place.counts or place.counts & _NOUNS["row"]):
            outer = self.structure.holders(region, *LISTS)[:1]
            peers = [self._rows(each) for each in outer if self._is_meant(each, way)]
        elif region.kind == "cell" and place.counts & {"column", "value"}:
            peers = [self.structure.cells(row) for row in self.structure.holders(region, "row")[:1]]
        elif region.kind in LISTS and place.counts == {"list"}:
            peers = [[r for r in self.structure.within(None, region.kind) if not r.peripheral]]
        else:
            return False
        if place.number == NEWEST:
            return region.kind == "row" and any(self._newest(each) == [region] for each in peers)
        return any(
            each[at].id == region.id for each in peers for at in nth(range(len(each)), place.number)
        )

    def _newest(self, rows: list[Region]) -> list[Region]:
        """Each row that may be the latest. All may be, unless each gives one date."""
        dated = [[*filter(None, map(dates, row_texts(self.structure, row)))] for row in rows]
        if any(len(own) != 1 or own[0].keys() != dated[0][0].keys() for own in dated):
            return rows
        latest = {way: max(own[0][way] for own in dated) for way in dated[0][0]} if rows else {}
        pairs = zip(rows, dated, strict=True)
        return [row for row, (own,) in pairs if any(own[way] == latest[way] for way in own)]

    def _rows(self, region: Region) -> list[Region]:
        if region.id not in self._rows_by_list:
            self._rows_by_list[region.id] = self.structure.rows(region)
        return self._rows_by_list[region.id]

    def _is_meant(self, region: Region, way: Way) -> bool:
        """A list that the words do not name must be the main one of the place that they do."""
        scope = way.scope
        if scope and scope.id == region.id:
            return True
        if (key := scope.id if scope else "") not in self._main:
            self._main[key] = self._main_lists(scope)
        return region in self._main[key]

    def _main_lists(self, scope: Region | None) -> list[Region]:
        lists = [r for r in own_lists(self.structure, scope) if not self._is_no_list(r)]
        nouns = self._words.rest(frozenset()).nouns
        if not scope and any("result" in kinds for kinds in nouns):
            return find_part(NamedPart("results", ""), self._screen, lexicon())
        if any("aside" in kinds for kinds in nouns):
            return [each for each in lists if self.structure.holders(each, "aside")]
        if _OF_A_TABLE.search(self._words.text):
            lists = [each for each in lists if each.kind == "table"] or lists
        for kind in ("footer", "navigation"):
            if frozenset({kind}) in nouns:
                return [each for each in lists if self.structure.holders(each, kind)]
        return main_lists(lists) or (lists if scope else [])

    def _is_no_list(self, region: Region) -> bool:
        """Messages, and captions with their values, may be marked up as one."""
        rows = self.structure.rows(region)
        values = (self.structure.within(row, "value") for row in rows)
        captions = [own[0].titles[0] for own in values if len(own) == 1 and own[0].titles]
        return is_messages(region, self._screen) or len(set(captions)) == len(rows) > 1

    def _of_region(self, region: Region, way: Way, *, named: bool) -> Iterator[Reading]:
        own = _NOUNS.get(region.kind, {region.kind})
        if region.kind == "value" and region.guessed and self.structure.holders(region, "row"):
            own = {"value"}
        if region.kind in ("row", *LISTS):
            yield from self._prices(region, way)
        if region.kind in LISTS:
            yield from self._columns(region, way)
            if self._is_meant(region, way):
                rows = {"row"} if self._many else set()
                yield from self._reading([region], way, own | rows, named or self._many, whole=True)
        elif self._is_no_subject(region, way):
            return
        elif named or (region.kind not in ("row", "section", *VALUES) and not way.row):
            own = {region.kind} if not named else own
            yield from self._reading([region], way, own, named)

    def _is_no_subject(self, region: Region, way: Way) -> bool:
        """A cell whose row is not given, or one that only names its row: "the row with ID 7"."""
        if region.kind not in VALUES or not way.row:
            return region.kind == "cell"
        pairs = (each for title in region.titles for each in self._words.pair(title, region.text))
        return any(way.row <= each.tokens for each in pairs)

    def _prices(self, region: Region, way: Way) -> Iterator[Reading]:
        """Cards give a price with no caption: it is the one text that is a sum of money."""
        mentions = [
            m for word in _PRICE for m in self._words.caption(word) if not m.tokens & way.used
        ]
        rows = self.structure.rows(region) if region.kind in LISTS else [region] * bool(way.row)
        if not (mentions and rows) or any(self.structure.cells(row) for row in rows):
            return
        found = [[e for e in self.structure.elements(row) if is_price(e.label)] for row in rows]
        prices = [price for own in found for price in own]
        forms = {(each.role, mask_numbers(each.label)) for each in prices}
        every = None
        if region.kind in LISTS:
            if len(forms) != 1 or any(len(own) != 1 for own in found):
                return
            every, way = (
                Selector(role=prices[0].role, name=forms.pop()[1]),
                replace(way, scope=region),
            )
        way = way.spend(Mention(mentions[0].tokens, _BY_ANY_WORD))
        for each in (
            self._reading([*prices], way, {"value", "row"}, True, whole=bool(every))
            if prices
            else ()
        ):
            yield replace(each, every=every, is_value=True)

    def _columns(self, region: Region, way: Way) -> Iterator[Reading]:
        """A table's column, or the values of one caption in a list of cards."""
        rows = self.structure.rows(region)
        for title, first in captioned(self.structure, rows[0]).items() if rows else ():
            for mention in (m for m in self._words.caption(title) if not way.used & m.tokens):
                cells = [c for row in rows if (c := captioned(self.structure, row).get(title))]
                if first.kind == "value" and len(cells) < len(rows):
                    continue
                every = Selector(region=first.kind)
                setattr(every, "column" if first.kind == "cell" else "name", title)
                own = replace(way.spend(mention), scope=region)
                nouns = {"column", "value", "row"}
                for reading in self._reading(list(cells), own, nouns, True, whole=True):
                    yield replace(reading, every=every)

    def _of_element(self, element: Element, ways: list[Way]) -> Iterator[Reading]:
        if element.role in HOLD_A_VALUE:
            nouns = {"field", "option", "value"}
        else:
            nouns = {kind for kind in CONTROLS if is_kind(element, kind)}
        for way in ways if nouns else ():
            for mention in self._words.caption(element.label):
                if way.used.isdisjoint(mention.tokens):
                    every = Selector(role=element.role, name=element.label)
                    for reading in self._reading([element], way.spend(mention), nouns, True):
                        yield replace(reading, every=every if self._many else None)
            for reading in self._reading([element], way, nouns - {"value"}, False):
                yield replace(reading, every=Selector(role=element.role) if self._many else None)

    def _reading(
        self, parts: list[Part], way: Way, own: set[str], named: bool, *, whole: bool = False
    ) -> Iterator[Reading]:
        """The reading, if nothing is left over. `whole` is for a list or a column."""
        rest = self._words.rest(way.used)
        by_noun = any(kinds & own for kinds in rest.nouns)
        if not (named or by_noun) or not all(kinds & (way.nouns | own) for kinds in rest.nouns):
            return
        if whole and not (way.used or rest.nouns or rest.unknown):
            return
        cost = way.cost + _BY_A_NOUN * len(rest.nouns) + (not named)
        for tokens in rest.unknown:
            if (more := self._cost_of(tokens, rest, way, parts[0], whole=whole)) is None:
                return
            cost += more
        yield Reading(parts, replace(way, cost=cost), by_noun)

    def _cost_of(
        self, tokens: range, rest: Rest, way: Way, part: Part, *, whole: bool
    ) -> int | None:
        """For words that say what the page, the list or its rows are about. None for others."""
        words, written = self._words, self._words.written(tokens)
        is_row = isinstance(part, Region) and part.kind == "row"
        before, after = tokens.start - 1 in way.row, tokens.stop in way.row
        # "The discount of Fern" is no row, whatever the page is about.
        heads = words.written([tokens.stop]) in ("of", "for") or (
            tokens.stop == len(words.all) and words.written([tokens.start - 1]) in ("s", "的")
        )
        if (is_row and heads) or not words.quoted.isdisjoint(tokens):
            return None
        if any(covers(title, written, lexicon()) for title in (*way.titles, *self._topics)):
            return _BY_TOPIC
        only_noun = words.is_one_word(tokens) and not any("row" in kinds for kinds in rest.nouns)
        listed = covers(" ; ".join(lexicon().grammar["listed"]), written, lexicon())
        # The "wet" of "wet plants" is no noun.
        modifies = tokens.stop in way.used - way.row or any(
            tokens.stop == noun.start for noun in rest.noun_spans
        )
        if modifies and not listed and (whole or not is_han(written)):
            return None
        if (before or after) and only_noun:
            quoted = way.row <= words.quoted and (after or not is_row)
            return _BY_ANY_WORD if listed or quoted or (before and way.positional) else None
        alone = len(rest.unknown) == 1 or tokens == rest.unknown[-1 if is_han(written) else 0]
        if (
            whole
            and alone
            and (listed or not heads or is_han(written))
            and words.is_one_word(tokens)
        ):
            return self._cost_as_rows(written, listed)
        return None

    def _cost_as_rows(self, noun: str, listed: bool) -> int | None:
        """A noun may stand for the rows, unless it is another part of the screen, or a message."""
        screen = self._screen
        others = (t for r in screen.regions if r.kind not in ("row", "cell") for t in r.titles)
        if any(
            covers(title, noun, lexicon()) and covers(noun, title, lexicon()) for title in others
        ):
            return None
        if any(same(each.text, noun) for each in screen.regions if each.kind == "cell"):
            return _BY_ANY_WORD if listed else None
        labels = (each.label for each in screen.elements if not each.item or each.navigation)
        if listed or any(covers(label, noun, lexicon()) for label in labels):
            return _BY_ANY_WORD
        return _BY_ANY_WORD + 1 if self._many and not lexicon().sounds_like_error(noun) else None

    @cached_property
    def _topics(self) -> list[str]:
        current = [each.label for each in self._screen.elements if each.state.selected]
        path = unquote(urlsplit(self._screen.location.replace("[", "")).path)
        return [*self._screen.titles, self._screen.dialog.title, *current, path]
