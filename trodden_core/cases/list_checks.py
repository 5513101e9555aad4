"""The checks on the rows of a list or table: their order and their cells."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from trodden_core.cases.check_base import CheckKind, Observer, Reading, Subject, Variables, judged
from trodden_core.cases.operands import Operand, quoted, some_of
from trodden_core.cases.rows import Rows, content_lists, drawn_rows, rows_in, rows_of, texts_of
from trodden_core.datamodel.enums import SORT_ORDERS
from trodden_core.language.names import caption_meant, row_names
from trodden_core.language.part_finder import main_lists
from trodden_core.screens.contents import Part, captioned
from trodden_core.text import fold_lines, has_phrase, phrase_spans, same
from trodden_core.text.quantities import dates, is_price, quantity
from trodden_core.text.sorting import sort_keys
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Element, Region


class OrderCheck(CheckKind):
    """Whether texts come one after another."""

    name = "order"
    seeks = planner_pb2.SOUGHT_MANY
    operands = (Operand("value", "values", "texts", "The texts, in order."),)

    def claim(self) -> str:
        texts = quoted(self.check.order.values)
        return f"{self.subject_words or 'the page'} has {texts} in this order"

    async def read(self, app: Observer) -> Reading:
        wanted = list(map(app.values.shown, self.check.order.values))
        lists, lines = content_lists(app), list(app.screen.lines)
        if self.has_subject:
            subject = await app.subject()
            if subject.missing:
                return subject.missing
            parts = subject.parts
            if len(parts) == 1 and isinstance(part := parts[0], Element):
                return _in_order(wanted, [[option] for option in part.options])
            if len(parts) == 1 and isinstance(part := parts[0], Region):
                lists = [
                    each for each in (part, *content_lists(app, part)) if app.structure.rows(each)
                ]
                lines = app.structure.lines(part)
            else:
                rows = rows_of(self, app, subject)
                return rows.failure or _in_order(wanted, [texts_of(app, p) for p in rows.parts])
        tables = [[texts_of(app, row) for row in drawn_rows(app, each)] for each in lists]
        readings = [_in_order(wanted, rows) for rows in tables]
        told = [reading for reading in readings if reading.held or reading.refuted]
        if len({reading.held for reading in told}) > 1:
            return Reading(False, "several lists have them, in different orders; name one")
        if told:
            return told[0]
        # A message that names one of them does not stand in for its row.
        rows_in_all = [row for rows in tables for row in rows]
        listed = any(_is(text, each) for row in rows_in_all for text in row for each in wanted)
        return _in_order(wanted, rows_in_all if listed else [[line] for line in lines])

    def operand_problem(self, values: Variables) -> str | None:
        return None if len(self.check.order.values) > 1 else "an order needs two texts or more"


def _in_order(wanted: list[str], rows: Sequence[Sequence[str]]) -> Reading:
    places = [_places(text, rows) for text in wanted]
    if missing := [text for text, found in zip(wanted, places, strict=True) if not found]:
        return Reading(False, f"{quoted(missing)} is not there")
    first = sorted(wanted, key=lambda text: places[wanted.index(text)][0])
    if all(one[-1] < other[0] for one, other in pairwise(places)):
        return Reading(True, f"the order is {some_of(first)}")
    if any(other[-1] < one[0] for one, other in pairwise(places)):
        return judged(False, f"the order is {some_of(first)}")
    return Reading(False, "one of them stands both before and after another; name their list")


def _places(text: str, rows: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
    """The rows that have it as a text of their own, or else where it stands in longer ones."""
    if whole := [(at, 0) for at, row in enumerate(rows) if any(_is(each, text) for each in row)]:
        return whole
    joined = (fold_lines("\n".join(row)) for row in rows)
    return [(at, start) for at, row in enumerate(joined) for start, _ in phrase_spans(row, text)]


def _is(text: str, wanted: str) -> bool:
    return any(same(name, wanted) for name in row_names(text))


class SortedCheck(CheckKind):
    """Whether rows are sorted, as numbers, dates or texts."""

    name = "sorted"
    seeks = planner_pb2.SOUGHT_MANY
    operands = (
        Operand("by", "by", "words", "The column or caption that rows are sorted by.", default=""),
        Operand("value", "order", "choice", "The order.", SORT_ORDERS.values, 0, "an order"),
    )

    def claim(self) -> str:
        own = self.check.sorted
        by, order = f" by {own.by}" * bool(own.by), f", {SORT_ORDERS.word(own.order)}"
        return f"{self.subject_words or 'the list'} is sorted{by}{order if own.order else ''}"

    async def read(self, app: Observer) -> Reading:
        by, order = app.values.shown(self.check.sorted.by), self.check.sorted.order
        if self.has_subject:
            rows = rows_of(self, app, await app.subject())
        else:
            lists = content_lists(app)
            having = [each for each in lists if _columns(app, app.structure.rows(each), by)]
            rows = rows_in(app, main_lists(having or lists))
        if rows.problem:
            return Reading(False, rows.problem)
        if isinstance(texts := _sort_texts(app, rows.parts, by), str):
            return Reading(False, texts)
        if not (ways := sort_keys(texts)):
            return Reading(False, f"there are no two values that can be compared: {some_of(texts)}")
        directions = {pb.SORT_ORDER_ASCENDING: [False], pb.SORT_ORDER_DESCENDING: [True]}
        reversals = directions.get(order, [False, True])
        outcomes = {any(keys == sorted(keys, reverse=r) for r in reversals) for keys in ways}
        if len(outcomes) > 1 and isinstance(ways[0][0], datetime):
            return Reading(False, f"the day cannot be told from the month in {some_of(texts)}")
        held = True in outcomes
        return rows.whole(judged(held, f"it has {some_of(texts)}"), sure_if=False)


def _columns(app: Observer, rows: Sequence[Part], name: str) -> list[str]:
    titles = (t for row in rows if isinstance(row, Region) for t in captioned(app.structure, row))
    return caption_meant(name, titles, app.lexicon) if name else []


def _sort_texts(app: Observer, rows: Sequence[Part], by: str) -> list[str] | str:
    """What each row is sorted by, or why that cannot be told."""
    whole = [row for row in rows if isinstance(row, Region) and row.kind == "row"]
    if not whole:
        return [texts_of(app, part)[0] for part in rows]
    cells = [captioned(app.structure, row) for row in whole]
    if len(columns := _columns(app, whole, by)) == 1:
        return [own[columns[0]].text if columns[0] in own else "" for own in cells]
    if columns:
        return f'several columns fit "{by}": {some_of(columns)}'
    concepts = app.lexicon.concepts(by)
    if not by or re.fullmatch("names?|titles?|名称|名字|标题|书名", by, re.IGNORECASE):
        return [row_names(row.titles[0])[-1] if row.titles else "" for row in whole]
    # With no caption, a date or a price is the one text of each row that is written as one.
    is_date = re.fullmatch("date|time|日期|时间", by, re.IGNORECASE)
    if is_date or "price" in concepts or by.lower() in ("price", "价格"):
        fits = dates if is_date else is_price
        found = [[text for text in texts_of(app, row) if fits(text)] for row in whole]
        keys = [{str(dates(t) if is_date else quantity(t)) for t in texts} for texts in found]
        if all(len(own) == 1 for own in keys):
            return [texts[0] for texts in found]
    known = some_of(list(cells[0]))
    return f'its rows have no "{by}"' + (f", only {known}" if known else "")


class RowCheck(CheckKind):
    """Whether one row has all of some cells."""

    name = "row"
    seeks = planner_pb2.SOUGHT_MANY
    operands = (Operand("value", "cells", "cells", "Texts, or pairs of column: text."),)

    def claim(self) -> str:
        cells = (f'{cell.column} "{cell.value}"'.lstrip() for cell in self.check.row.cells)
        return f"{self.subject_words or 'the page'} has a row with {', '.join(cells)}"

    async def read(self, app: Observer) -> Reading:
        rows = rows_of(self, app, await app.subject()) if self.has_subject else _all_rows(self, app)
        if rows.problem:
            return Reading(False, rows.problem)
        own = [row for row in rows.parts if isinstance(row, Region)]
        shown = app.values.shown
        cells = [(shown(cell.column), shown(cell.value)) for cell in self.check.row.cells]
        titles = [title for row in own for title in captioned(app.structure, row)]
        for column in (name for name, _ in cells if name and titles):
            if len(found := _columns(app, own, column)) != 1:
                known = some_of(found or list(dict.fromkeys(titles)))
                return Reading(False, f'"{column}" is not one of its columns, {known}')
        # Cards without captions have their values all the same.
        wanted = [(_columns(app, own, name)[0] if name and titles else "", v) for name, v in cells]
        grades = [[self._fit(app, row, *cell) for cell in wanted] for row in own]
        if not grades:
            return rows.whole(judged(False, "it has no rows"))
        grade, row = max(zip(grades, own, strict=True), key=lambda g: (min(g[0]), sum(g[0])))
        texts = some_of(texts_of(app, row))
        if min(grade) == _SAME:
            return Reading(True, f"a row has {texts}")
        actual = f"the nearest row has {texts}" if any(grade) else "no row has any of that"
        return rows.whole(Reading(False, actual, refuted=not min(grade)))

    def _fit(self, app: Observer, row: Region, column: str, value: str) -> int:
        part = captioned(app.structure, row).get(column) if column else row
        texts = texts_of(app, part) if part else []
        number = quantity(value)
        if any(_is(t, value) or (column and number and number.same(quantity(t))) for t in texts):
            return _SAME
        return _WITHIN * any(has_phrase(text, value) for text in texts)

    def operand_problem(self, values: Variables) -> str | None:
        filled = any(cell.value for cell in self.check.row.cells)
        return None if filled else "a row assertion needs a text of the row"

    @property
    def expected_text(self) -> str:
        return next((cell.value for cell in self.check.row.cells if cell.value), "")


_WITHIN, _SAME = 1, 2


def _all_rows(kind: CheckKind, app: Observer) -> Rows:
    lists = content_lists(app)
    if app.screen.HasField("dialog") and kind.negative:
        return Rows(problem="a dialog covers the page")
    if not lists:
        return rows_of(kind, app, Subject())
    found = [rows_in(app, [each]) for each in lists]
    problem = next((each.problem for each in found if each.problem and kind.negative), "")
    rows = [row for each in found for row in each.parts]
    return Rows(rows, any(each.partial for each in found), problem)
