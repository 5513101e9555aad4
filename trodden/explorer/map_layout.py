"""Lays out the map: each screen below the one from which it is reached soonest."""

from dataclasses import dataclass, field

from rich.cells import cell_len, set_cell_size

from trodden.reports.json_report import Document

WIDTH, HEIGHT = 112, 168
_ACROSS, _DOWN = WIDTH + 16, HEIGHT + 56
_CAPTION_CELLS = 17


@dataclass
class Box:
    screen: Document
    faulty: bool
    x: float = 0
    y: float = 0
    below: list["Box"] = field(default_factory=list)
    elsewhere: list["Box"] = field(default_factory=list)
    """The other screens that it leads to."""

    @property
    def caption(self) -> str:
        text: str = self.screen["title"] or self.screen["location"] or "(no title)"
        fits = cell_len(text) <= _CAPTION_CELLS
        return text if fits else set_cell_size(text, _CAPTION_CELLS - 1).rstrip() + "…"

    def path_to(self, other: "Box") -> str:
        x, y = self.x + WIDTH / 2, self.y + HEIGHT
        end_x, end_y = other.x + WIDTH / 2, other.y
        return f"M{x} {y}C{x} {y + 44} {end_x} {end_y - 44} {end_x} {end_y}"


@dataclass(frozen=True)
class Chart:
    boxes: list[Box]
    width: float
    height: float
    box_width: int = WIDTH
    box_height: int = HEIGHT


def draw(found: Document) -> Chart:
    faulty = {finding["screen"] for finding in found["findings"]}
    boxes = {screen["id"]: Box(screen, screen["id"] in faulty) for screen in found["screens"]}
    leads: dict[int, list[int]] = {number: [] for number in boxes}
    for link in found["links"]:
        leads[link["from"]].append(link["to"])
    placed: set[int] = set()
    columns = 0
    for root in boxes:
        if root not in placed:
            placed.add(root)
            queue = [root]
            for number in queue:
                for other in leads[number]:
                    box = boxes[number]
                    (box.elsewhere if other in placed else box.below).append(boxes[other])
                    if other not in placed:
                        boxes[other].y = box.y + _DOWN
                        placed.add(other)
                        queue.append(other)
            columns = _spread(boxes[root], columns)
    height = max((box.y for box in boxes.values()), default=0) + HEIGHT
    return Chart(list(boxes.values()), max(1, columns) * _ACROSS - 16, height)


def _spread(root: Box, columns: int) -> int:
    """Gives each leaf a column, and returns how many are in use.

    The others stand over their first, so that a map that is wider than the window shows its start.
    """
    order, waiting = [], [root]
    while waiting:
        order.append(box := waiting.pop())
        waiting += box.below
    for box in reversed(order):
        if box.below:
            box.x = box.below[0].x
        else:
            box.x, columns = columns * _ACROSS, columns + 1
    return columns
