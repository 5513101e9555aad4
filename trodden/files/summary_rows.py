"""Detects a row of totals or of units in a data table, which must not run as a case."""

import re
from collections.abc import Sequence
from decimal import Decimal

from trodden_core.text import normalize

_NUMBER = re.compile(r"\W{0,2}?(-?)\W?([0-9][0-9.,' ]{0,30}?)(?:[.,]([0-9]{1,2}))? ?[^\d\s]{0,3}")
_TOTAL = re.compile(
    r"(((grand|sub)[ -]?)?totals?|sum|average|[合总總小共累][计計]|总和|平均值?)( ?\(.*\))?:?"
)
_UNIT = re.compile(
    r"\([^()]{1,12}\)|\[[^\[\]]{1,12}\]|units?:?|[单單]位(:.*)?|[%$€£¥]|°[cf]|usd|eur|gbp|cny|rmb"
    r"|[mk]?g|[mck]?m|m?l|m?s|min|h|[kmg]b|pcs|万?元|[个件克米天秒]|千克|公斤|分钟|小时"
)
_LONGEST_UNIT = 12
_FEWEST_ADDENDS = 3
"""Of a sum that is the only sign of a total. Test data is often 1, 2, 3."""

_Table = Sequence[Sequence[str]]


def find_summary_row(rows: _Table) -> tuple[int, str] | None:
    """The index of the first such row, and what to tell its author."""
    if len(rows) < 2:
        return None
    table = [[normalize(cell) for cell in row] for row in rows]
    if _gives_units(table[0], table[1:]):
        return 0, "this row looks like units; remove it or, if it is a case, move it down"
    start = 0
    for index, row in enumerate(table):
        named = any(map(_TOTAL.fullmatch, row))
        if index == len(table) - 1:
            total = _is_clearly_a_sum(row, table[:index]) or (named and _only_figures(row))
        else:
            total = named and any(_sums(row, table[start:index] if index else table[1:]))
        if total:
            return index, "this row looks like a total; remove it or, if it is a case, move it up"
        start = index + 1 if named else start
    return None


def _gives_units(row: Sequence[str], below: _Table) -> bool:
    """Short words stand above columns of numbers, and the row says nothing else."""
    columns = list(zip(*below, strict=True))
    above_numbers = [
        bool(cell) and len(cell) <= _LONGEST_UNIT and _number(cell) is None and _is_numeric(column)
        for cell, column in zip(row, columns, strict=True)
    ]
    said = [
        (cell, fits) for cell, fits in zip(row, above_numbers, strict=True) if cell.strip("-–—/")
    ]
    if any(above_numbers) and _has_gap(row, below):
        return all(fits or _UNIT.fullmatch(cell) for cell, fits in said)
    return any(fits for _, fits in said) and all(_UNIT.fullmatch(cell) for cell, _ in said)


def _only_figures(row: Sequence[str]) -> bool:
    return sum(bool(cell.strip("-–—/")) and _number(cell) is None for cell in row) == 1


def _is_clearly_a_sum(row: Sequence[str], above: _Table) -> bool:
    """Whatever it is called, and in whichever language."""
    sums = _sums(row, above)
    if _has_gap(row, above):
        return any(sums)
    return bool(sums) and min(sums) >= _FEWEST_ADDENDS


def _sums(row: Sequence[str], others: _Table) -> list[int]:
    """For each number in the row: how many of its column add up to it, or 0 if they do not."""
    found = []
    for index, cell in enumerate(row):
        if (total := _number(cell)) is not None:
            addends = [number for other in others if (number := _number(other[index]))]
            found.append(len(addends) if len(addends) > 1 and sum(addends) == total else 0)
    return found


def _has_gap(row: Sequence[str], others: _Table) -> bool:
    """It leaves empty a column that all other rows fill."""
    return any(not cell and all(other[i] for other in others) for i, cell in enumerate(row))


def _is_numeric(column: Sequence[str]) -> bool:
    return any(column) and all(_number(cell) is not None for cell in column if cell)


def _number(cell: str) -> Decimal | None:
    """Only for these comparisons, so a mark before three digits may be taken for grouping."""
    if not (match := _NUMBER.fullmatch(cell)):
        return None
    return Decimal(f"{match[1]}{re.sub('[^0-9]', '', match[2])}.{match[3] or 0}")
