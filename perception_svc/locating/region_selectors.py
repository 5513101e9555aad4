"""Generates the selector for a region, and names the regions around an element."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from perception_svc.locating.matching import Matcher
from perception_svc.texts import has_word, is_volatile, stable_key
from trodden_core.datamodel.selectors import ROW_SEPARATOR, selector_for
from trodden_core.language.counting import ordinal
from trodden_core.screens.structure import LISTS
from trodden_core.text import has_phrase, mask_numbers, same
from trodden_core.v1.screen_pb2 import Element, Region, Selector

Fields = dict[str, Any]
_LONGEST_TEXT = 80
_MOST_ROW_TEXTS = 6
_OF_A_ROW = ("row", "cell", "value")


def describe_region(
    matcher: Matcher, region: Region, anchors: Sequence[str] = (), *, positional: bool = False
) -> Selector:
    return _Naming(matcher, anchors, positional=positional).selector(region)


def enclosing(matcher: Matcher, element: Element) -> Iterator[Fields]:
    """Attributes that say where it lies: in a column, a form, or a region that has a name."""
    naming = _Naming(matcher, (), positional=False)
    if (cell := matcher.attributes.innermost(element, "cell")) and cell.titles:
        yield {"column": cell.titles[0]}
    form = matcher.attributes.innermost(element, "form")
    if form and (name := naming.title(form) or _key(form)):
        yield {"form": name}
    for outer in filter(None, map(naming.by_name, matcher.structure.holders(element))):
        yield {"relations": [Selector.Relation(kind="inside", other=outer)]}


class _Naming:
    def __init__(self, matcher: Matcher, anchors: Sequence[str], *, positional: bool) -> None:
        self._matcher, self._attributes, self._screen = matcher, matcher.attributes, matcher.screen
        self._holders = matcher.structure.holders
        self._anchors, self._positional = anchors, positional

    def selector(self, region: Region, *, nested: bool = True) -> Selector:
        """What the step gave is always named, so that replay cannot reach another's twin."""
        own = list(self._own_fields(region))
        for outer in self._scopes(region) if nested else [None]:
            for fields in own:
                if self._found(selector := self._build(region, fields, outer)) == [region.id]:
                    return selector
        selector = self._build(region, own[0], next(self._scopes(region)) if nested else None)
        selector.index = 1
        found = [self._screen.regions[at].id for at in self._matcher.counted_regions(selector)]
        selector.index += found.index(region.id) if region.id in found else 0
        return selector

    def by_name(self, region: Region) -> Selector | None:
        """For a region that its own title or id tells from all others."""
        if region.kind in (*_OF_A_ROW, "dialog"):
            return None
        for fields in ({"name": self.title(region)}, {"key": _key(region)}):
            selector = self._build(region, fields, None)
            if all(fields.values()) and self._found(selector) == [region.id]:
                selector.dialog = False
                return selector
        return None

    def title(self, region: Region) -> str:
        """The one that the step gave, else its first, with "#" for a count that may change."""
        titles = [title for title in region.titles if len(title) <= _LONGEST_TEXT]
        if given := max(filter(self._is_given, titles), key=len, default=""):
            return given
        if region.kind in _OF_A_ROW:
            return next(iter(region.titles), "")
        return next((mask_numbers(title) for title in titles if has_word(title)), "")

    def _scopes(self, region: Region) -> Iterator[Selector | None]:
        """What to put it inside: what the step names, or nothing, and then each that holds it."""
        holders = [each for each in self._holders(region) if each.kind not in _OF_A_ROW]
        named = [self.by_name(each) for each in holders if self._is_named(each)]
        yield next(filter(None, named), None)
        yield from filter(None, map(self.by_name, holders))
        if region.kind in _OF_A_ROW and (row := self._attributes.innermost(region, "row")):
            # The row of an outer list, or else its own list, which has no name.
            around = self._holders(row, "row")[:1] + self._holders(row, *LISTS)[:1]
            for outer in (self.selector(each, nested=False) for each in around):
                outer.dialog = False
                yield outer

    def _own_fields(self, region: Region) -> Iterator[Fields]:
        row, title = self._attributes.innermost(region, "row"), self.title(region)
        if region.kind == "row":
            yield from self._row_fields(region, "name", without="")
        elif region.kind in _OF_A_ROW and row is not None:
            own = {"column" if region.kind == "cell" else "name": title}
            yield from (own | each for each in self._row_fields(row, "row", without=region.text))
        elif region.kind == "dialog":
            yield {"name": title if self._is_given(title) else ""}
        else:
            yield {"name": title, "key": "" if title else _key(region)}
            yield {"name": title, "key": _key(region)}

    def _row_fields(self, row: Region, field: str, without: str) -> Iterator[Fields]:
        texts = [t for t in self._attributes.texts(row, "row") if len(t) <= _LONGEST_TEXT]
        # A title may be made of several cells, the one to be read among them.
        texts = [t for t in texts if not (without and (same(t, without) or has_phrase(t, without)))]
        if self._positional or not texts:
            first, last = self._attributes.items(row)
            asked = next(filter(None, map(ordinal, self._anchors)), None)
            yield {"item": last if asked and asked.number == last else first}
            return
        given = list(filter(self._is_given, texts))
        others = [text for text in texts if text not in given]
        others.sort(key=lambda t: is_volatile(t) and not (t == texts[0] and has_word(t)))
        for count in (0, 1, 2) if given else (1, 2):
            for more in combinations(others[:_MOST_ROW_TEXTS], count):
                yield {field: ROW_SEPARATOR.join([*given, *more])}

    def _is_named(self, region: Region) -> bool:
        title = self.title(region)
        return self._is_given(title) and not any(same(title, t) for t in self._screen.titles)

    def _is_given(self, text: str) -> bool:
        return bool(text) and any(has_phrase(anchor, text) for anchor in self._anchors)

    def _build(self, region: Region, fields: Fields, outer: Selector | None) -> Selector:
        selector = selector_for(region.kind)
        selector.MergeFrom(Selector(**fields))
        if outer is not None:
            selector.relations.add(kind="inside", other=outer)
        selector.dialog = self._screen.HasField("dialog") and region.kind != "dialog"
        return selector

    def _found(self, selector: Selector) -> list[str]:
        return [self._screen.regions[at].id for at in self._matcher.regions(selector)]


def _key(region: Region) -> str:
    return next(filter(None, map(stable_key, region.keys)), "")
