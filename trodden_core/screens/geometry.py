"""Boxes on a screen, lighter to work with than `Rect` messages."""

from typing import NamedTuple

from trodden_core.v1.tree_pb2 import Rect


class Box(NamedTuple):
    """The busiest methods avoid `min` and `max`, which take three times as long as comparing."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, rect: Rect) -> "Box":
        return cls(rect.left, rect.top, rect.right, rect.bottom)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        left, top, right, bottom = self
        return (right - left) * (bottom - top) if right > left and bottom > top else 0

    def union(self, other: "Box") -> "Box":
        left, top, right, bottom = other
        return Box(
            left if left < self.left else self.left,
            top if top < self.top else self.top,
            right if right > self.right else self.right,
            bottom if bottom > self.bottom else self.bottom,
        )

    def has_centre_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) // 2, (other.top + other.bottom) // 2
        return self.left <= x < self.right and self.top <= y < self.bottom

    def level_with(self, other: "Box") -> bool:
        """Whether the two are on one line."""
        top, bottom = other.top, other.bottom
        lower = bottom if bottom < self.bottom else self.bottom
        twice_shared = 2 * (lower - (top if top > self.top else self.top))
        return twice_shared > bottom - top or twice_shared > self.bottom - self.top

    def clip(self, to: "Box") -> "Box":
        left, top, right, bottom = to
        return Box(
            left if left > self.left else self.left,
            top if top > self.top else self.top,
            right if right < self.right else self.right,
            bottom if bottom < self.bottom else self.bottom,
        )

    def grown(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def scaled(self, factor: float) -> "Box":
        return Box(*(round(side * factor) for side in self))

    def write_to(self, rect: Rect) -> None:
        rect.left, rect.top, rect.right, rect.bottom = self

    def rect(self) -> Rect:
        return Rect(left=self.left, top=self.top, right=self.right, bottom=self.bottom)
