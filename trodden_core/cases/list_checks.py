"""The checks on the rows of a list or table: their number, their order and their cells."""

from trodden_core.cases.check_base import (
    RELATION,
    RELATION_WORDS,
    CheckKind,
    Observer,
    Operand,
    Reading,
    quoted,
)
from trodden_core.datamodel.enums import SORT_ORDERS


class CountCheck(CheckKind):
    """How many rows, options or elements there are, or how often a text is shown."""

    name = "count"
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
        return Reading(False, "it cannot be read")


class OrderCheck(CheckKind):
    """Whether texts come one after another."""

    name = "order"
    operands = (Operand("value", "values", "texts", "The texts, in order."),)

    def claim(self) -> str:
        texts = quoted(self.check.order.values)
        return f"{self.subject_words or 'the page'} has {texts} in this order"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class SortedCheck(CheckKind):
    """Whether rows are sorted, as numbers, dates or texts."""

    name = "sorted"
    operands = (
        Operand("by", "by", "words", "The column or caption that rows are sorted by.", default=""),
        Operand("value", "order", "choice", "The order.", SORT_ORDERS.values, 0, "an order"),
    )

    def claim(self) -> str:
        own = self.check.sorted
        by, order = f" by {own.by}" * bool(own.by), f", {SORT_ORDERS.word(own.order)}"
        return f"{self.subject_words or 'the list'} is sorted{by}{order if own.order else ''}"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class RowCheck(CheckKind):
    """Whether one row has all of some cells."""

    name = "row"
    operands = (Operand("value", "cells", "cells", "Texts, or pairs of column: text."),)

    def claim(self) -> str:
        cells = (f'{cell.column} "{cell.value}"'.lstrip() for cell in self.check.row.cells)
        return f"{self.subject_words or 'the page'} has a row with {', '.join(cells)}"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")
