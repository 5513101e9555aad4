"""Aligns two lists of names, as a diff does."""

from collections.abc import Sequence
from typing import NamedTuple


class Stretch(NamedTuple):
    """Positions in both lists, at which they are either the same or have nothing in common."""

    same: bool
    old: range
    new: range


def align(old: Sequence[str], new: Sequence[str]) -> list[Stretch]:
    """Keeps as many as it can. difflib would take cubic time over names that are repeated."""
    if old == new:
        return [Stretch(True, range(len(old)), range(len(new)))]
    from rapidfuzz.distance import Indel

    stretches, old_end, new_end = [], 0, 0
    for old_start, new_start, size in Indel.editops(old, new).as_matching_blocks():
        if (old_end, new_end) != (old_start, new_start):
            stretches.append(Stretch(False, range(old_end, old_start), range(new_end, new_start)))
        old_end, new_end = old_start + size, new_start + size
        if size:
            stretches.append(Stretch(True, range(old_start, old_end), range(new_start, new_end)))
    return stretches
