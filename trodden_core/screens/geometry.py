"""Boxes on a screen, lighter to work with than `Rect` messages."""

from typing import NamedTuple

from trodden_core.v1.tree_pb2 import Rect


class Box(NamedTuple):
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
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def has_centre_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) // 2, (other.top + other.bottom) // 2
        return self.left <= x < self.right and self.top <= y < self.bottom

    def level_with(self, other: "Box") -> bool:
        """Whether the two are on one line."""
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return 2 * shared > min(self.bottom - self.top, other.bottom - other.top)

    def clip(self, to: "Box") -> "Box":
        left, top, right, bottom = to  # `min` and `max` take three times as long.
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

    def rect(self) -> Rect:
        return Rect(left=self.left, top=self.top, right=self.right, bottom=self.bottom)
