"""Nests a screen's regions, and gives each its id and its lines."""

from collections import Counter
from dataclasses import dataclass, field

from perception_svc.building.contents import Contents
from perception_svc.building.widgets import Widget
from perception_svc.texts import slug
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS
from trodden_core.v1.screen_pb2 import Screen

_MOST_SECTIONS = 6
"""Between a list and its row."""
_DEPTHS = {"dialog": 0, "list": 2, "table": 2, "row": 3, "cell": 4, "value": 5}
"""Which of two regions with the same views is the inner one. Other kinds have 1."""


@dataclass(slots=True, eq=False)
class Area:
    """A screen's `Region` while it is being built. It holds the views from `first` up to `end`."""

    kind: str
    first: int
    end: int
    box: Box
    titles: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    lines: tuple[int, int] | None = None
    """Its lines, if they are not all those of its views."""
    text: str = ""
    columns: list[str] = field(default_factory=list)
    peripheral: bool = False
    guessed: bool = False
    partial: bool = False
    owner: "Area | None" = None
    """A row's list or a cell's row, which holds it whatever the order of their views."""


def add_regions(screen: Screen, areas: list[Area], contents: Contents) -> dict[Widget, int]:
    """Gives the index of each widget's innermost region."""
    areas = sorted(
        areas,
        key=lambda area: (area.first, area.first < area.end, -area.end, _DEPTHS.get(area.kind, 1)),
    )
    indices = {area: index for index, area in enumerate(areas)}
    pending = contents.widgets[::-1]
    homes: dict[Widget, int] = {}
    opened: list[int] = []
    ids = Counter(element.id for element in (*screen.elements, *screen.covered_elements))

    def place_widgets(before: int) -> None:
        while pending and (order := pending[-1].view.order) < before:
            while opened and areas[opened[-1]].end <= order:
                opened.pop()
            widget = pending.pop()
            if opened:
                homes[widget] = opened[-1]

    for index, area in enumerate(areas):
        place_widgets(area.first)
        while opened and area.first < area.end and not _holds(areas[opened[-1]], area):
            opened.pop()
        region = screen.regions.add(kind=area.kind, titles=area.titles, text=area.text)
        name = slug(next(iter(area.titles or area.keys), ""))
        if outer := _outer(area, [areas[at] for at in opened[-_MOST_SECTIONS:]]):
            region.parent = indices[outer]
            if outer is not area.owner:
                area.end = min(area.end, outer.end)
            area.peripheral |= outer.peripheral and area.kind != "dialog"
            if area.kind == "cell" and outer.titles:
                name += f"/{slug(outer.titles[0])}"
        ids[name := f"{area.kind}@{name}"] += 1
        region.id = name if ids[name] == 1 else f"{name}~{ids[name]}"
        region.start, region.end = area.lines or contents.span(area.first, area.end)
        area.box.write_to(region.bounds)
        region.size = area.box.area / (screen.width * screen.height or 1)
        region.peripheral = area.peripheral
        if area.kind != "cell":
            region.keys.extend(area.keys)
            region.columns.extend(area.columns)
            region.guessed, region.partial = area.guessed, area.partial
        if area.first < area.end:
            opened.append(index)
    place_widgets(pending[0].view.order + 1 if pending else 0)
    return homes


def _outer(area: Area, opened: list[Area]) -> Area | None:
    if not area.owner:
        return opened[-1] if opened else None
    around = (each for each in reversed(opened) if each.kind in (*LISTS, "row", "cell"))
    return opened[-1] if area.first < area.end and next(around, None) is area.owner else area.owner


def _holds(outer: Area, inner: Area) -> bool:
    """Where two overlap, a section or a value ends early. Any other cuts the later one short."""
    if inner.first >= outer.end:
        return False
    if outer.kind == inner.kind == "value":
        return (outer.first, outer.end) != (inner.first, inner.end)
    return inner.end <= outer.end or outer.kind not in ("section", "value")
