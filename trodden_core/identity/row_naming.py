"""Decides whether a step's text means an element's row, by its name or by its position."""

from itertools import pairwise

from trodden_core.datamodel.roles import TOGGLES
from trodden_core.identity.controls import is_entry, is_twin, may_change_data
from trodden_core.identity.labels import fit, names_of
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.rows import Row, row_of, serves_a_row
from trodden_core.identity.words import PLACES, Word, words_in
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS
from trodden_core.text import same
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.tree_pb2 import ROLE_HEADING


def another_row(found: Mentions, element: Element, value: frozenset[int]) -> str | None:
    """The name of a row that the clause gives, if the element lies in a different one.

    The tokens of a `value` that is to be entered name no row.
    """
    if not element.list or element.navigation:
        return None
    own = found.of_row(element) | fit(found.clause, element.label).tokens
    own |= value if found.of_row(element) else frozenset()
    for span, rows in found.named_rows.items():
        if not own.issuperset(span) and not _says_something_else(found, span):
            rivals = (row for row in rows if row[0] == element.list and row != row_of(element))
            if any(_could_be_meant(found, row, element) for row in rivals):
                return found.clause.text(span)
    return None


def missing_row(found: Mentions, element: Element, label: frozenset[int]) -> str | None:
    """A name in the clause that is not the row's. `label` are the tokens of its command."""
    clause, own = found.clause, found.of_row(element)
    words = [
        word
        for word in found.unstruck(own | label | found.kind_nouns(own, element))
        if word != clause.verb
    ]
    left = found.unexplained(words, element)
    if own:
        spans = [span for span, rows in found.named_rows.items() if row_of(element) in rows]
        longer = [_longer_name(found, span, left, own) for span in spans if own.issuperset(span)]
        # Opening a row does no harm, so one plain mention of it is enough.
        return None if is_entry(element) and not all(longer) else next(filter(None, longer), None)
    if clause.ordinals:
        return None
    left = [word for word in left if not _is_singular_of_row(found, word, element)]
    return clause.text([at for word in left for at in word.span]) if left else None


def named_instead(found: Mentions, element: Element, own: frozenset[int]) -> Element | None:
    """Another control of its row that the clause asks for, outside the element's `own` tokens."""
    clause, row = found.clause, found.rows.members.get(row_of(element), [])
    asked = {at for word in found.unstruck(own) for at in word.span} & found.head
    for other in (each for each in row if asked and each.id != element.id and serves_a_row(each)):
        for label in (fit(clause, name) for name in names_of(other)):
            if label.tokens & asked and not label.unsaid and not label.tokens < own:
                return other
    return None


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


def misplaced(found: Mentions, element: Element) -> str | None:
    """How the clause puts a cell in another column, or the element under another heading."""
    clause = found.clause
    cells: list[tuple[range, Element]] = []
    for span in sorted(found.labels, key=lambda span: span.start):
        own = found.labels_by_row.get((span, row_of(element)), ())
        texts = (each for each in own if is_entry(each) and each.role not in TOGGLES)
        cells += [(span, each) for each in texts if each.id != element.id][:1]
        if _is_another_heading(found, span, element):
            return f'is not under "{clause.text(span)}"'
    if section := _other_section(found, element):
        return f'is not under "{section}"'
    for span, cell in cells:
        if (head := _column_before(found, span, element)) and not _is_under(found, cell, head):
            return f'has no "{cell.label}" under "{head.label}"'
    for (one, first), (other, second) in pairwise(cells):
        linked = {"to", "到", "至"} & set(clause.tokens[one.stop : other.start])
        backwards = (first.bounds.top, first.x) > (second.bounds.top, second.x)
        if linked and backwards and not _column_before(found, other, element):
            return f'has "{second.label}" before "{first.label}"'
    return None


def _other_section(found: Mentions, element: Element) -> str:
    """That of its namesakes, if the clause names it and not the element's own."""
    clause = found.clause
    # One list may run on under later headings, and has only the first for its title.
    lists = {t for each in found.holders(element) if each.kind in LISTS for t in each.titles}
    own = [element.section, *set(found.headings(element)) - lists, *found.titles]
    if not element.section or clause.tokens_of(element.section):
        return ""
    said = fit(clause, element.label).tokens | found.of_row(element)
    sections = {each.section for each in found.screen.elements if is_twin(each, element)}
    said |= {at for word in clause.plain if "in_menu" in word.lists for at in word.span}
    return next((s for s in sorted(sections - set(own)) if clause.tokens_of(s) - said), "")


def _is_another_heading(found: Mentions, span: range, element: Element) -> bool:
    """One of the same size as the element's own heading, which the clause names instead."""
    bearers = found.labels[span]
    if any(each.role != ROLE_HEADING or each.label in found.titles for each in bearers):
        return False
    own = found.heading_over(element)
    in_its_row = (each.list and row_of(each) == row_of(element) for each in bearers)
    if any(each.id == own.id for each in bearers) or any(in_its_row):
        return False
    named = set(span) & fit(found.clause, element.label).tokens or own.label in found.titles
    return not named and Box.of(own.bounds).height in (Box.of(e.bounds).height for e in bearers)


def _column_before(found: Mentions, cell: range, element: Element) -> Element | None:
    """The column heading that the clause names just before a cell, as in "whose owner is Ann"."""
    row = found.rows.members[row_of(element)]
    for span, bearers in found.labels.items():
        between = found.clause.tokens[span.stop : cell.start]
        if span.stop <= cell.start and set(between) <= {"is", "the", ":", "为", "是"}:
            above = (e for e in bearers if e.y < element.y and e.role != ROLE_HEADING)
            has_columns = any(region.columns for region in found.holders(element))
            heads = (e for e in above if (found.is_header(e) if has_columns else not e.list))
            for head in heads:
                if has_columns or sum(_is_under(found, each, head) for each in row) == 1:
                    return head
    return None


def _is_under(found: Mentions, cell: Element, head: Element) -> bool:
    if titles := [t for each in found.holders(cell) if each.kind == "cell" for t in each.titles]:
        return any(same(title, head.label) for title in titles)
    ours, theirs = cell.bounds, head.bounds
    return min(ours.right, theirs.right) > max(ours.left, theirs.left)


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
    is_other = plain or counts or (span, None) in found.labels_by_row
    return is_other and span not in found.referred_rows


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
