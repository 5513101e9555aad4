"""Puts each thing in the row that tells it from its twins, and finds the texts of that row."""

from collections import Counter

from perception_svc.building.lists import MOST_THINGS_READ, Row, find_rows, identity
from perception_svc.building.things import Thing
from perception_svc.building.views import INPUTS, Page, View
from perception_svc.wording import caption, distinct, wordy
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

MOST_TEXTS = 8


def mark_rows(things: list[Thing], page: Page) -> None:
    rows = find_rows(things, page)
    placed = _place(things, rows, page)
    placed |= _flat_rows([thing for thing in things if thing not in placed])
    numbers: dict[int, int] = {}
    items: dict[Row, int] = {}
    for thing in things:
        if row := placed.get(thing):
            if id(row.siblings) not in numbers:
                numbers[id(row.siblings)] = len(numbers) + 1
                kept = [each for each in row.siblings if each.kept]
                items |= {each: item for item, each in enumerate(kept, 1)}
                _name_rows(kept)
            thing.list_number, thing.item = numbers[id(row.siblings)], items[row]
            thing.row = row.texts


def _place(things: list[Thing], rows: dict[View, Row], page: Page) -> dict[Thing, Row]:
    """Each thing's innermost row that tells it from its twins."""
    inside: dict[View, Row] = {}
    for view in page.views:
        outer = inside.get(view.parent) if view.parent and view.layer is not view else None
        if row := rows.get(view):
            row.outer = outer
        if innermost := row or outer:
            inside[view] = innermost
    seen_in: dict[tuple[int, str], set[Row]] = {}
    for row in rows.values():
        if row.outer:
            seen_in.setdefault((id(row.outer.siblings), _lead(row)), set()).add(row.outer)
    resolved: dict[Row, Row | None] = {}
    for row in rows.values():
        if row.outer and row.kept:
            repeats = len(seen_in[id(row.outer.siblings), _lead(row)]) > 1
            crowded = len(row.outer.things) >= MOST_THINGS_READ
            row.kept = crowded or not (repeats or _is_detail(row, row.outer, page))
        resolved[row] = row if row.kept else row.outer and resolved.get(row.outer)
    return {
        thing: home
        for thing in things
        if (nearest := inside.get(thing.view)) and (home := resolved[nearest])
    }


def _is_detail(row: Row, outer: Row, page: Page) -> bool:
    """Whether a row within a row only lays out the outer one's facts or actions."""
    if len(row.siblings) == 1 and len(outer.siblings) > 1:
        return True
    if not row.declared:
        return outer.declared
    return page.web and all(thing.interactive and len(thing.texts) < 2 for thing in row.things)


def _lead(row: Row) -> str:
    return normalize(next((thing.label for thing in row.things if wordy(thing.label)), ""))


def _flat_rows(things: list[Thing]) -> dict[Thing, Row]:
    """Twin controls with no container of their own take the line that they are on as a row."""
    twins: dict[tuple[int, str], list[int]] = {}
    for position, thing in enumerate(things):
        if (thing.interactive or thing.role == pb.ROLE_TEXT) and not thing.view.covered:
            twins.setdefault(identity(thing), []).append(position)
    placed: dict[Thing, Row] = {}
    for positions in twins.values():
        if len(positions) < 2 or any(things[position] in placed for position in positions):
            continue
        siblings: list[Row] = []
        for position in positions:
            box = things[position].view.box
            around = things[max(0, position - 5) : position + 6]
            siblings.append(Row([t for t in around if t.view.box.level_with(box)], siblings))
        leads = {_lead(row) for row in siblings}
        aligned = len({things[position].view.box.right for position in positions}) == 1
        if aligned and len(leads) == len(siblings) and all(len(r.things) > 1 for r in siblings):
            placed |= {thing: row for row in siblings for thing in row.things}
    return placed


def _name_rows(rows: list[Row]) -> None:
    found = [[(thing, line) for thing in row.things for line in _lines(thing, row)] for row in rows]
    counts = Counter(text for lines in found for text in {normalize(line) for _, line in lines})
    for row, lines in zip(rows, found, strict=True):
        ranked = []
        for thing, line in lines:
            repeated = counts[normalize(line)] > 1
            if not _is_command(thing, row, repeated):
                ranked.append((_rank(thing, line, row, repeated), line))
        ranked.sort(key=lambda pair: pair[0])
        row.texts = distinct(caption(line) for _, line in ranked)[:MOST_TEXTS]


def _lines(thing: Thing, row: Row) -> list[str]:
    """A name that is not drawn counts only where it is all that the row has."""
    undrawn = thing.role in INPUTS or thing.role == pb.ROLE_IMAGE or thing.view is row.view
    named = undrawn and not any(each.texts and each.role != pb.ROLE_BUTTON for each in row.things)
    return [line for line in thing.texts or [thing.label] * named if any(map(str.isalnum, line))]


def _rank(thing: Thing, line: str, row: Row, repeated: bool) -> tuple[bool, ...]:
    return (
        repeated,
        thing.role == pb.ROLE_IMAGE or (thing.role in INPUTS and not thing.texts),
        thing.view.role == pb.ROLE_BUTTON and thing is not row.things[0],
        not (thing.titled and line == thing.label),
        not wordy(line) and not (line.isdigit() and len(line) > 3),
    )


def _is_command(thing: Thing, row: Row, repeated: bool) -> bool:
    """What a row's buttons say is what can be done with it, not what it is."""
    if thing.role not in (pb.ROLE_BUTTON, pb.ROLE_LINK) or thing.view is row.view:
        return False
    if len(row.things) == 1 or len(thing.texts) > 1 or thing.titled:
        return False
    lead = next((each for each in row.things if any(map(wordy, each.texts))), thing)
    if thing is lead:
        return thing.view.role == pb.ROLE_BUTTON and (repeated or _sounds_like_action(thing))
    if thing.view.role == pb.ROLE_BUTTON or repeated:
        return True
    return _sounds_like_action(thing)


def _sounds_like_action(thing: Thing) -> bool:
    meanings, label = lexicon(), thing.label
    acts = meanings.commits(label) or meanings.has_trait(label, "negation") or meanings.icon(label)
    return bool(acts) and len(meanings.words(label)) <= 2
