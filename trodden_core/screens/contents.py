"""What a row, a cell, a captioned value or a field shows."""

import re
from collections import Counter
from itertools import pairwise

from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import HOLD_A_VALUE, TEXTS, TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import shorten, tidy
from trodden_core.text.quantities import without_note
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Region

Part = Element | Region
VALUES = ("cell", "value")


def shown_by(element: Element) -> str:
    """A field's value or another element's text. What is masked or covered shows nothing."""
    if element.role in HOLD_A_VALUE:
        return "" if element.input_type == "password" else tidy(element.value)
    return "" if element.obscured else element.label


def row_texts(structure: Structure, row: Region) -> list[str]:
    """Each text of a row by itself: its cells, its lines and its elements."""
    values = (each.text for each in structure.within(row, *VALUES))
    # A box's or an icon's name is no text of the row.
    elements = (
        shown_by(each)
        for each in structure.elements(row)
        if each.role in (*TEXTS, *HOLD_A_VALUE, tree_pb2.ROLE_LINK)
    )
    return list(filter(None, dict.fromkeys([*values, *structure.lines(row), *elements])))


def captioned(structure: Structure, row: Region) -> dict[str, Region]:
    """A row's cells by their columns, and its values by their captions, unless two share one."""
    parts = structure.within(row, *VALUES)
    own = [each for each in parts if structure.holders(each, "row")[0].id == row.id]
    uses = Counter(title for each in own for title in set(each.titles))
    return {title: each for each in own for title in each.titles if uses[title] == 1}


def as_drawn(rows: list[Region], right_to_left: bool) -> list[Region]:
    """In the order in which a person reads them, where a style has changed that of the markup."""
    boxes = [Box.of(row.bounds) for row in rows]
    side = -1 if right_to_left else 1

    def is_before(one: Box, other: Box) -> bool:
        if one.level_with(other):
            return side * one.left < side * other.left
        return one.bottom <= other.top and one.left < other.right and other.left < one.right

    if not any(is_before(later, earlier) for earlier, later in pairwise(boxes)):
        return rows
    return sorted(rows, key=lambda row: (row.bounds.top, side * row.bounds.left))


def own_lists(structure: Structure, region: Region | None) -> list[Region]:
    """The lists in a region, without those under a later heading, such as "Recently viewed"."""
    lists = structure.within(region, *LISTS)
    headed = [each for each in structure.children(region) if each.kind == "section" and each.titles]
    if region is None or len(headed) < 2:
        return lists
    first = headed[0].start <= region.start + 1 and not region.titles
    others = {each.id for each in headed[first:]}
    return [each for each in lists if others.isdisjoint(h.id for h in structure.holders(each))]


def choices(structure: Structure, region: Region) -> list[Element]:
    return [each for each in structure.elements(region) if each.role in TOGGLES]


def changed_to(text: str) -> str:
    """The "closed" of "new → closed". Any other text as it is."""
    return re.split(r"(?:^| )(?:→|⇒|->|=>) ", text)[-1]


def value_texts(structure: Structure, region: Region) -> list[str]:
    """The ways to read a value: whole, without its buttons, and by its first line alone.

    A group of radio buttons reads as the one that is chosen.
    """
    if radios := [e for e in choices(structure, region) if e.role == tree_pb2.ROLE_RADIO]:
        return [" ".join(each.label for each in radios if each.state.checked)]
    whole = structure.text(region)
    if region.kind == "value" and changed_to(whole) != whole:
        return [whole, changed_to(whole)]
    held = [e for e in structure.elements(region) if shown_by(e) and shown_by(e) in whole]
    held = [e for e in held if e.label not in region.titles or e.role in HOLD_A_VALUE]
    if not (plain := [each for each in held if each.role != tree_pb2.ROLE_BUTTON]):
        return [whole]
    bare = whole
    for button in (each for each in held if each.role == tree_pb2.ROLE_BUTTON):
        bare = tidy("".join(bare.rpartition(button.label)[::2]))
    first, *rest = plain
    above = rest and not any(Box.of(first.bounds).level_with(Box.of(e.bounds)) for e in rest)
    leads = above and bare.startswith(shown_by(first))
    return list(
        dict.fromkeys(
            [whole, bare or whole, without_note(whole), *([shown_by(first)] if leads else [])]
        )
    )


def is_covered(structure: Structure, region: Region) -> bool:
    return any(e.obscured and e.role not in HOLD_A_VALUE for e in structure.elements(region))


def describe_part(part: Part) -> str:
    if isinstance(part, Element):
        return describe_element(part)
    name = f'{part.kind} "{shorten(part.titles[0], 60)}"' if part.titles else f"a {part.kind}"
    return f'{name} that reads "{shorten(part.text, 40)}"' if part.text else name
