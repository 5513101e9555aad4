"""Groups the items drawn on a canvas into list rows, to tell identical buttons apart."""

from collections.abc import Iterator

from perception_svc.pixels.surfaces import DrawnItem
from perception_svc.texts import has_word
from trodden_core.screens.geometry import Box
from trodden_core.text.ocr_text import outline

Row = list[DrawnItem]


def find_lists(pieces: list[DrawnItem]) -> Iterator[list[Row]]:
    """Each list's rows. A row is a twin with its card, or else with what is level with it."""
    twins: dict[str, list[DrawnItem]] = {}
    for piece in pieces:
        if name := piece.pictogram.icon or (outline(piece.text) if has_word(piece.text) else ""):
            twins.setdefault(name, []).append(piece)
    placed: set[DrawnItem] = set()
    for group in sorted(twins.values(), key=lambda group: (not group[0].button, -len(group))):
        if len(group) > 1 and placed.isdisjoint(group):
            free = [piece for piece in pieces if piece not in placed]
            rows = [_row(twin, group, free) for twin in group]
            members = [piece for row in rows for piece in row]
            if len(set(members)) == len(members) and all(map(texts_of, rows)):
                placed.update(members)
                yield rows


def texts_of(row: Row) -> list[str]:
    """The most identifying first."""
    texts = [piece.text for piece in row if piece.text and not piece.button]
    return sorted(texts, key=lambda text: not has_word(text))


def _row(twin: DrawnItem, group: list[DrawnItem], pieces: list[DrawnItem]) -> Row:
    others = [piece.box for piece in group if piece is not twin]
    if (card := twin.panel) and not any(map(card.has_centre_of, others)):
        return [piece for piece in pieces if card.has_centre_of(piece.box)]
    if any(map(twin.box.level_with, others)):
        # Which side of a button its title stands on, nothing here says.
        return [twin]
    return [
        piece
        for piece in pieces
        if _shares_height(piece.box, twin.box)
        and not any(_shares_height(piece.box, other) for other in others)
    ]


def _shares_height(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) > max(one.top, other.top)
