"""Walks a screen's regions: what each holds, and what holds an element."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from trodden_core.v1.screen_pb2 import Element, Region, Screen

LISTS = ("list", "table")


class Structure:
    """An index of one screen. Everything comes in reading order."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @cached_property
    def _children(self) -> dict[str, list[Region]]:
        found = defaultdict(list)
        for region in self.screen.regions:
            parent = self.parent(region)
            found[parent.id if parent else ""].append(region)
        return found

    @cached_property
    def _elements(self) -> dict[str, list[tuple[int, Element]]]:
        found, ids = defaultdict(list), [region.id for region in self.screen.regions]
        for position, element in enumerate(self.screen.elements):
            if element.HasField("region"):
                found[ids[element.region]].append((position, element))
        return found

    def parent(self, part: Element | Region) -> Region | None:
        """The innermost region that holds it."""
        if isinstance(part, Element):
            return self.screen.regions[part.region] if part.HasField("region") else None
        return self.screen.regions[part.parent] if part.HasField("parent") else None

    def holders(self, part: Element | Region, *kinds: str) -> list[Region]:
        """The regions that hold it, the innermost first, and only of these kinds if any."""
        found = []
        while outer := self.parent(part):
            found.append(part := outer)
        return [region for region in found if not kinds or region.kind in kinds]

    def children(self, region: Region | None = None) -> list[Region]:
        """The regions directly in it, or else the screen's outermost ones."""
        return self._children.get(region.id if region else "", [])

    def within(self, region: Region | None, *kinds: str) -> list[Region]:
        """The regions in it or on the screen, at any depth, and only of these kinds if any."""
        return [each for each in self._below(region, ()) if not kinds or each.kind in kinds]

    def rows(self, region: Region) -> list[Region]:
        """A list's or a table's own rows, without those of the lists in them."""
        rows = [each for each in self._below(region, ("row", *LISTS)) if each.kind == "row"]
        # A virtual table moves its rows about, and leaves their markup where it was.
        stacked = region.kind == "table" and len({row.bounds.top for row in rows}) == len(rows)
        return sorted(rows, key=lambda row: row.bounds.top) if stacked else rows

    def cells(self, row: Region) -> list[Region]:
        return [each for each in self._below(row, ("cell", *LISTS)) if each.kind == "cell"]

    def elements(self, region: Region) -> list[Element]:
        """The elements in it at any depth, its heading or caption among them."""
        regions = (region, *self._below(region, ()))
        found = [pair for each in regions for pair in self._elements.get(each.id, ())]
        return [element for _, element in sorted(found, key=lambda pair: pair[0])]

    def lines(self, region: Region) -> list[str]:
        """What it reads, without its heading or caption."""
        if region.kind in ("cell", "value"):
            return [region.text] if region.text else []
        return self.screen.lines[region.start : region.end]

    def text(self, region: Region) -> str:
        return " ".join(self.lines(region))

    def _below(self, region: Region | None, closed: tuple[str, ...]) -> Iterator[Region]:
        pending = self.children(region)[::-1]
        while pending:
            yield (each := pending.pop())
            if each.kind not in closed:
                pending += self.children(each)[::-1]
