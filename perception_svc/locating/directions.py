"""Measures how far one box lies below, above or beside another."""

from trodden_core.screens.geometry import Box

Distance = tuple[bool, int]
"""What is in line with the other box is nearer than all that is not."""

_OVERLAP = 4


def distance(direction: str, box: Box, other: Box) -> Distance | None:
    """None if it does not lie in that direction. Left, right and beside mean on the same line."""
    if direction in ("below", "above"):
        gap = box.top - other.bottom if direction == "below" else other.top - box.bottom
        aside = max(box.left - other.right, other.left - box.right)
        return (aside >= 0, max(gap, 0) + max(aside, 0)) if gap >= -_OVERLAP else None
    left, right = other.left - box.right, box.left - other.right
    gap = {"left_of": left, "right_of": right, "beside": max(left, right)}[direction]
    return (False, max(gap, 0)) if gap >= -_OVERLAP and box.level_with(other) else None
