"""Three-way merge of script steps, such as a heal with a person's edit."""

from trodden.files.emit import Plain
from trodden_core.text.alignment import align

_Hunk = tuple[int, int, list[Plain]]


class Conflict(Exception):
    """Both sides changed the same thing in different ways."""


def merge_steps(base: list[Plain], ours: list[Plain], theirs: list[Plain]) -> list[Plain]:
    if ours == theirs or base == theirs:
        return ours
    merged: list[Plain] = []
    position = 0
    previous: _Hunk | None = None
    for hunk in sorted(_hunks(base, ours) + _hunks(base, theirs), key=lambda hunk: hunk[:2]):
        start, end, items = hunk
        if previous and previous[:2] == (start, end):
            if items != previous[2]:
                if not end - start == len(items) == len(previous[2]) == 1:
                    raise Conflict
                merged[-1] = _merge_step(base[start], previous[2][0], items[0])
        elif start < position:
            raise Conflict
        else:
            merged += base[position:start] + items
        position, previous = end, hunk
    return merged + base[position:]


def _hunks(base: list[Plain], changed: list[Plain]) -> list[_Hunk]:
    """Steps are lined up by their digests, so a changed step is a hunk of its own."""
    hunks = []
    for same, was, now in align([*map(_name, base)], [*map(_name, changed)]):
        steps = changed[now.start : now.stop]
        if same:
            hunks += [(at, at + 1, [s]) for at, s in enumerate(steps, was.start) if s != base[at]]
        else:
            hunks.append((was.start, was.stop, steps))
    return hunks


def _name(step: Plain) -> str:
    assert isinstance(step, dict)
    return repr(step.get("digest") or step.get("intent") or step)


def _merge_step(base: Plain, one: Plain, other: Plain) -> Plain:
    """Two changes to one step's actions were never run together, so they conflict."""
    assert isinstance(base, dict) and isinstance(one, dict) and isinstance(other, dict)
    if not _name(base) == _name(one) == _name(other):
        raise Conflict
    merged: dict[str, Plain] = {}
    for key in one | other:
        changes = [side.get(key) for side in (one, other) if side.get(key) != base.get(key)]
        if len(changes) == 2 and changes[0] != changes[1]:
            raise Conflict
        if value := changes[0] if changes else base.get(key):
            merged[key] = value
    return merged
