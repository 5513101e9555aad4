"""The checks on the rows of a list or table: their number, their order and their cells."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trodden_core.cases.check_base import (
    RELATION,
    RELATION_WORDS,
    CheckKind,
    Observer,
    Operand,
    Reading,
    Subject,
    Variables,
    judged,
    quoted,
    some_of,
)
from trodden_core.cases.rows import Rows, content_lists, rows_in, rows_of, texts_of
from trodden_core.cases.value_checks import holds, read_number
from trodden_core.datamodel.enums import SORT_ORDERS
from trodden_core.language.names import caption_meant, row_names
from trodden_core.language.part_finder import main_lists, says_empty
from trodden_core.language.phrases import speaks_of
from trodden_core.screens.contents import Part, captioned
from trodden_core.text import fold_lines, has_phrase, phrase_spans, same
from trodden_core.text.negation import states, times_stated
from trodden_core.text.quantities import dates, is_price, quantity
from trodden_core.text.sorting import sort_keys
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Element, Region

_PAGE_OF = re.compile(
    r"(?P<first>\d+) ?(?:-|to|至|到) ?(?:第 ?)?(?P<last>\d+)"
    r"\D{0,12}?(?:of|/|共) ?(?P<total>\d[\d,]*)"
)
_ON_THIS_PAGE = re.compile(r"\b(?:rows?|lines?|shown|displayed|visible|page)\b|[行页]|显示|\[")
_CONTROLS = ("button", "link", "toggle", "tab", "image")


class CountCheck(CheckKind):
    """How many rows, options or elements there are, or how often a text is shown."""

    name = "count"
    seeks = planner_pb2.SOUGHT_MANY
    operands = (
        Operand("containing", "containing", "text", "Count only what has this text.", default=""),
        Operand("value", "value", "words", "The number."),
        RELATION,
    )

    def claim(self) -> str:
        count = self.check.count
        amount = f"{RELATION_WORDS.get(count.mode, '')}{count.value}"
        if not self.subject_words:
            return f'the page shows "{count.containing}" {amount} times'
        having = f' with "{count.containing}"' if count.containing else ""
        return f"the count of {self.subject_words}{having} is {amount}"

    async def read(self, app: Observer) -> Reading:
        count, text = self.check.count, app.values.shown(self.check.count.containing)
        if (wanted := _whole_number(app.values.shown(count.value))) is None:
            return Reading(False, "what is expected is no whole number")
        if not self.has_subject:
            if any(has_phrase(line, text) for line in app.screen.covered_lines):
                return Reading(False, "the text also lies behind a dialog or another element")
            times = sum(times_stated(line, text) for line in app.screen.lines)
            page = Rows(partial=app.screen.scrollable and not app.screen.whole_page)
            return self._judge(times, wanted, page, f"it is shown {times} times")
        subject = await app.subject()
        if value := self._captioned_count(app, subject):
            if says_empty(value.text):
                return self._judge(0, wanted, Rows(), f'it reads "{value.text}"')
            return read_number(app, self.check.subject, value, count.value, count.mode)
        if (
            len(subject.parts) == 1
            and subject.elements
            and (options := subject.elements[0].options)
        ):
            own = [option for option in options if not text or states(option, text)]
            return self._judge(len(own), wanted, Rows(), f"it has {len(own)}: {some_of(own)}")
        gone = self.wants_it_gone and not (subject.parts or subject.doubt)
        rows = Rows() if gone else rows_of(self, app, subject)
        found = [texts_of(app, part) or [""] for part in rows.parts]
        names = [texts[0] for texts in found if not text or any(states(t, text) for t in texts)]
        actual = f"there are {len(names)}: {some_of(names)}" if names else "there are none"
        reading = self._judge(len(names), wanted, rows, actual)
        total = self._total(app, len(found))
        if total and (text or holds(total, count.mode, wanted) != reading.held):
            pages = f'this page has {len(found)} of {total}; count its "rows", or check that text'
            return Reading(False, pages)
        return rows.failure or reading

    def _judge(self, found: int, wanted: int, rows: Rows, actual: str) -> Reading:
        """More rows cannot change the outcome once there are more than expected."""
        reading = judged(holds(found, self.check.count.mode, wanted), actual)
        enough = found > wanted or (
            found == wanted and self.check.count.mode == pb.RELATION_AT_LEAST
        )
        return reading if enough else rows.whole(reading)

    def _captioned_count(self, app: Observer, subject: Subject) -> Region | None:
        """As in "Topics: 5"."""
        only = subject.regions[0] if len(subject.regions) == 1 else Region()
        alone = only.kind == "value" and not self.check.count.containing
        selector = (subject.target or self.check.target).selector
        return (
            only
            if alone and not (selector.relations and app.structure.holders(only, "row"))
            else None
        )

    def _total(self, app: Observer, shown: int) -> int:
        """Of a list that says it is one of several pages, unless only that page is counted."""
        if not _ON_THIS_PAGE.search(fold_lines(self.subject_words)):
            for found in filter(None, (_PAGE_OF.search(fold_lines(x)) for x in app.screen.lines)):
                total = int(found["total"].replace(",", "")[:12])
                if int(found["last"][:12]) - int(found["first"][:12]) + 1 == shown < total:
                    return total
        return 0

    def operand_problem(self, values: Variables) -> str | None:
        count = self.check.count
        if not (self.has_subject or count.containing):
            return 'a count assertion needs a "target" or "containing"'
        wanted = _whole_number(count.value)
        if wanted is None and "${" not in count.value:
            return f'a count is a whole number, not "{count.value}"'
        if wanted == 0 and count.mode in (pb.RELATION_AT_LEAST, pb.RELATION_LESS_THAN):
            return "no count is less than 0, so the assertion would test nothing"
        return None

    @property
    def negative(self) -> bool:
        count = self.check.count
        wanted = _whole_number(count.value)
        return holds(0, count.mode, 1 if wanted is None else wanted) != self.check.negated

    @property
    def wants_it_gone(self) -> bool:
        """No Delete button is a count of 0, though no list may be the wrong page."""
        of_controls = speaks_of(self.check.subject, *_CONTROLS, fixed=True)
        return self.negative and of_controls and not self.check.HasField("target")


def _whole_number(text: str) -> int | None:
    found = quantity(text)
    return (
        int(found.amount) if found and 0 <= found.amount < 10**12 and not found.amount % 1 else None
    )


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
        tables = [[texts_of(app, row) for row in app.structure.rows(each)] for each in lists]
        readings = [_in_order(wanted, rows) for rows in tables]
        told = [reading for reading in readings if reading.held or reading.refuted]
        if len({reading.held for reading in told}) > 1:
            return Reading(False, "several lists have them, in different orders; name one")
        return told[0] if told else _in_order(wanted, [[line] for line in lines])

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
        held = any(
            keys == sorted(keys, reverse=reverse)
            for keys in ways
            for reverse in directions.get(order, [False, True])
        )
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
    rows = [row for each in lists for row in app.structure.rows(each)]
    return Rows(rows, any(each.partial for each in lists))
