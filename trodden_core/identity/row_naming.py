"""Decides whether a step's text means an element's row, by its name or by its position."""

from trodden_core.datamodel.roles import TOGGLES
from trodden_core.identity.controls import is_entry, is_twin, may_change_data
from trodden_core.identity.labels import fit
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.rows import Row, row_of, serves_a_row
from trodden_core.identity.words import PLACES, Word, words_in
from trodden_core.v1.screen_pb2 import Element


def another_row(found: Mentions, element: Element) -> str | None:
    """The name of a row that the clause gives, if the element lies in a different one."""
    if not element.list or element.navigation:
        return None
    own = found.of_row(element) | fit(found.clause, element.label).tokens
    for span, rows in found.named_rows.items():
        if not own.issuperset(span) and not _says_something_else(found, span):
            rivals = (row for row in rows if row[0] == element.list and row != row_of(element))
            if any(_could_be_meant(found, row, element) for row in rivals):
                return found.clause.text(span)
    return None


def missing_row(found: Mentions, element: Element, label: frozenset[int]) -> str | None:
    """A name in the clause that is not the row's. `label` are the tokens of its command."""
    clause, own = found.clause, found.of_row(element)
    words = [word for word in found.unstruck(own | label) if word != clause.verb]
    left = found.unexplained(words, element)
    if own:
        spans = [span for span, rows in found.named_rows.items() if row_of(element) in rows]
        longer = [_longer_name(found, span, left, own) for span in spans if own.issuperset(span)]
        # Opening a row does no harm, so one plain mention of it is enough.
        return None if is_entry(element) and not all(longer) else next(filter(None, longer), None)
    if clause.ordinals or (clause.says("cheapest", "dearest") and not may_change_data(element)):
        return None
    left = [word for word in left if not _is_singular_of_row(found, word, element)]
    return clause.text([at for word in left for at in word.span]) if left else None


def is_miscounted(found: Mentions, element: Element, named: frozenset[int]) -> bool:
    """Whether the clause gives a position that it has neither among rows nor among its twins."""
    wanted = [at for span, at in found.clause.ordinals.items() if named.isdisjoint(span)]
    if not wanted or not (element.list and may_change_data(element)):
        return False
    members, elements = found.rows.members, found.screen.elements
    rows = [row for row in members if row[0] == element.list]
    twins = [row_of(each) for each in elements if is_twin(each, element)]
    orders = [
        rows,
        [row for row in rows if any(each.interactive for each in members[row])],
        twins,
        [row for row in twins if row in rows],
        [row_of(each) for each in elements if each.role == element.role in TOGGLES],
    ]
    places = (order[at - (at > 0)] for order in orders for at in wanted if abs(at) <= len(order))
    return row_of(element) not in places


def is_one_of_several(found: Mentions, element: Element) -> bool:
    """Whether it may change its row, has twins in other rows, and nothing says which is meant."""
    clause = found.clause
    if found.of_row(element) or clause.ordinals or clause.says(*PLACES) or found.entered:
        return False
    if not (serves_a_row(element) and may_change_data(element)):
        return False
    others = (e for e in found.screen.elements if e.list == element.list and e.item != element.item)
    return any(is_twin(each, element) for each in others)


def _longer_name(found: Mentions, span: range, left: list[Word], own: frozenset[int]) -> str:
    touching = [w for w in found.clause.touching(frozenset(span)) if own.isdisjoint(w.span)]
    more = [word for word in touching if word in left or word.is_hue]
    return found.clause.text([*span, *more[0].span]) if more else ""


def _says_something_else(found: Mentions, span: range) -> bool:
    """A row's text may also be grammar, a position, or the name of something outside the list."""
    clause = found.clause
    words = [word for word in clause.words if word.span.start in span]
    plain = all((word.is_grammar or word.is_verb) and not clause.is_name(word) for word in words)
    counts = len(span) == 1 and any(span.start in ordinal for ordinal in clause.ordinals)
    return plain or counts or any(not each.list for each in found.labels.get(span, ()))


def _could_be_meant(found: Mentions, row: Row, element: Element) -> bool:
    if serves_a_row(element) and may_change_data(element):
        return True
    alike = (each for each in found.rows.members[row] if each.role == element.role)
    return any(is_entry(element) or is_twin(each, element) for each in alike)


def _is_singular_of_row(found: Mentions, word: Word, element: Element) -> bool:
    """As "Add a group" means the Add link beside "Groups"."""
    if found.clause.is_name(word) or may_change_data(element):
        return False
    return any([word.text] == [each.text for each in words_in(text)] for text in element.row)
