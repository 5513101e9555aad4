"""Makes one subject of several parts that a model has pointed at, so that it can be recorded."""

from collections.abc import Callable

from trodden_core.screens.contents import Part
from trodden_core.screens.structure import Structure
from trodden_core.v1.planner_pb2 import LocateResponse
from trodden_core.v1.screen_pb2 import Element, Region, Screen

_SPARE_ELEMENTS = 1


class Area:
    """All that lies from the first of the parts to the last, in reading order."""

    def __init__(self, located: LocateResponse, screen: Screen) -> None:
        self._located, self._screen, self._structure = located, screen, Structure(screen)
        self._parts: list[Part] = [screen.elements[at] for at in located.elements]
        self._parts += [screen.regions[at] for at in located.regions]
        self._places = {each.id: at for at, each in enumerate(screen.elements)}
        own = [at for part in self._parts for at in self._span(part)]
        self._whole = range(min(own, default=0), max(own, default=-1) + 1)

    def choose(self, holds: Callable[[Part], bool] | None, *, denies: bool) -> None:
        """Leaves one part in the reply, if one is no looser a subject than the area.

        That is the region that holds little else. Failing that, a text that must be absent is
        looked for in a larger region, and one that must be there in the part where it `holds`.
        """
        if len(self._parts) < 2 or self._are_of_one_column():
            return
        around, size = self._region_around(), len(self._whole)
        spare = len(self._span(around)) - size if around else 0
        if around and (spare <= max(_SPARE_ELEMENTS, size // 4) or (denies and self._located.area)):
            self._keep(around)
        elif holds and self._located.area and not denies and self._whole:
            inner = self._inner_parts()
            self._keep(next(filter(holds, inner), max(inner, key=lambda p: len(self._span(p)))))

    def _span(self, part: Part) -> list[int]:
        held = [part] if isinstance(part, Element) else self._structure.elements(part)
        return [self._places[each.id] for each in held]

    def _regions_of(self, part: Part) -> list[Region]:
        return [*([part] if isinstance(part, Region) else []), *self._structure.holders(part)]

    def _region_around(self) -> Region | None:
        first, *others = map(self._regions_of, self._parts)
        return next((region for region in first if all(region in each for each in others)), None)

    def _inner_parts(self) -> list[Part]:
        """Its regions, the largest first, since a selector names them best; then its elements."""
        elements = self._screen.elements[self._whole.start : self._whole.stop]
        around = {r.id: r for each in elements for r in self._structure.holders(each)}
        inside = [r for r in around.values() if all(at in self._whole for at in self._span(r))]
        return [*sorted(inside, key=lambda region: -len(self._span(region))), *elements]

    def _are_of_one_column(self) -> bool:
        """Such cells are rivals for the subject, and not the ends of an area."""
        around = map(self._regions_of, self._parts)
        cells = [next((each for each in own if each.kind == "cell"), None) for own in around]
        known = [cell for cell in cells if cell and cell.titles]
        one_title = len(known) == len(cells) and len({cell.titles[0] for cell in known}) == 1
        return one_title and len({cell.id for cell in known}) > 1

    def _keep(self, part: Part) -> None:
        located = self._located
        del located.elements[:], located.regions[:]
        if isinstance(part, Element):
            located.elements.append(self._places[part.id])
        else:
            located.regions.append([each.id for each in self._screen.regions].index(part.id))
