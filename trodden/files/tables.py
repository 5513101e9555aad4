"""Reads a table, saved as CSV or in a workbook, into one map of values for each row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from trodden.errors import InputError
from trodden.files.data import Tree, check_name, overlay
from trodden.files.limits import (
    MAX_COLUMNS,
    MAX_DATUM_LENGTH,
    MAX_DEPTH,
    MAX_ROWS,
    NO_ROWS,
    TOO_DEEP,
    TOO_MANY_ROWS,
)
from trodden.files.nodes import Node, Scalar
from trodden.files.summary_rows import find_summary_row
from trodden.files.text import read_text, require_plain
from trodden.results import plural
from trodden_core.text import tidy
from trodden_core.text.spelling import did_you_mean

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)

_DELIMITERS = ",;\t|"
_SPACES = " \u00a0\u3000"
_LINES_BEFORE_THE_HEADER = 20

_Line = tuple[int, list[str]]
_Spellings = Mapping[str, str]
"""The names that the case uses, by their case-folded forms."""


def spelt(name: str, spellings: _Spellings) -> str:
    """As the case spells it: the column "First name" is the value first_name."""
    folded = name.casefold()
    return spellings.get(folded) or spellings.get(re.sub("[ -]", "_", folded), name)


def read_csv(path: Path, spellings: _Spellings, encoding: str) -> list[Tree]:
    """The separator that gives the best header wins. csv.Sniffer fails on a title or one column."""
    text = read_text(path, encoding).text
    text = "\n".join(line.rstrip(_SPACES) for line in text.split("\n"))
    require_plain(text, path, also="\v\f")
    if fence := re.search("^```", text, re.M):
        raise InputError("remove the Markdown fence", path, text.count("\n", 0, fence.start()) + 1)
    headers = [
        (*header, -rank)
        for rank, delimiter in enumerate(_DELIMITERS)
        if (header := _best_header(_lines(text, delimiter, None), spellings))
    ]
    if not headers:
        raise InputError(f"the file is empty; {NO_ROWS}", path)
    _, _, start, rank = max(headers)
    delimiter = _DELIMITERS[-rank]
    lines = (line for line in _lines(text, delimiter, path) if line[0] >= -start)
    return _rows(lines, path, spellings, f'put a text that holds "{delimiter}" in quotes')


def read_xlsx(path: Path, name: str, spellings: _Spellings) -> list[Tree]:
    """From the named sheet, or else the only visible one with a column that the case uses."""
    from trodden.files.workbooks import read_sheets

    sheets = read_sheets(path)
    if name:
        titles = [sheet.title for sheet in sheets]
        if not (sheets := [s for s in sheets if s.title.casefold() == name.casefold()]):
            hint = did_you_mean(name, titles) or f"; it has {', '.join(titles)}"
            raise InputError(f'there is no sheet "{name}"{hint}', path)
    found = [
        (sheet, header)
        for sheet in sheets
        if (name or sheet.visible) and (header := _best_header(sheet.lines(), spellings))
    ]
    if not found:
        raise InputError(f"the sheet is empty; {NO_ROWS}", path)
    found = [(sheet, header) for sheet, header in found if header[0]] or found
    if len(found) > 1:
        first, second = found[0][0].title, found[1][0].title
        cause = f'the sheets "{first}" and "{second}" could both hold the rows'
        raise InputError(f'{cause}; name one, as in rows: "{path.name}#{first}"', path)
    sheet, (_, _, start) = found[0]
    if doubtful := [line for line in sheet.doubts if line >= -start]:
        raise InputError(sheet.doubts[min(doubtful)], path, min(doubtful))
    lines = (line for line in sheet.lines() if line[0] >= -start)
    return _rows(lines, path, spellings, "give each column a name")


def _best_header(lines: Iterable[_Line], spellings: _Spellings) -> tuple[int, int, int] | None:
    """How many of its names the case knows, how many it has, and its line's number negated."""
    candidates = []
    for line, cells in islice(lines, _LINES_BEFORE_THE_HEADER):
        if not re.fullmatch(r"sep=.?", cells[0].strip(), re.I):
            names = {spelt(tidy(cell), spellings).casefold() for cell in cells} - {""}
            known = sum(n in spellings or n.partition(".")[0] in spellings for n in names)
            candidates.append((known, len(names), -line))
    return max(candidates, default=None)


def _rows(lines: Iterator[_Line], path: Path, spellings: _Spellings, if_wide: str) -> list[Tree]:
    first, header = next(lines)
    columns = _columns(header, Node(path, first), spellings)
    needed = max(index for index, name in enumerate(columns) if name) + 1
    body: list[_Line] = []
    for line, cells in (each for each in lines if each[1] != header):
        if len(body) == MAX_ROWS:
            raise InputError(TOO_MANY_ROWS, path, line)
        if len(cells) < needed or any(cell.strip() for cell in cells[needed:]):
            has = plural(len(cells), "cell")
            cause = f"this row has {has}, and the header on line {first} has {needed}"
            raise InputError(cause + f"; {if_wide}" * (len(cells) > needed), path, line)
        body.append((line, cells[:needed]))
    if summary := find_summary_row([cells for _, cells in body]):
        raise InputError(summary[1], path, body[summary[0]][0])
    rows = []
    for line, cells in body:
        row: Tree = {}
        for name, cell in zip(columns, cells, strict=False):
            if name:
                row = overlay(row, _nested(name, Scalar(path, line, value=cell, quoted=True)))
        rows.append(row)
    return rows


def _columns(header: list[str], place: Node, spellings: _Spellings) -> list[str]:
    columns = [spelt(tidy(name), spellings) for name in header]
    if sum(map(bool, columns)) > MAX_COLUMNS:
        raise place.error(f"more columns than the limit of {MAX_COLUMNS}")
    for name in columns:
        check_name(name, place)
        if name.count(".") >= MAX_DEPTH:
            raise place.error(f"a column's name is {TOO_DEEP}")
    for name, times in Counter(filter(None, columns)).items():
        if times > 1:
            raise place.error(f'two columns are called "{name}"; rename one')
    return columns


def _lines(text: str, delimiter: str, path: Path | None) -> Iterator[_Line]:
    """Those that are not blank. With no path, bad quoting is put up with."""
    sign = re.escape(delimiter)
    quoted = rf'(?:^|(?<={sign})) *+"(?:[^"]|"")*+"'
    padding = rf"(?<![{_SPACES}])[{_SPACES}]++(?={sign})"
    file = io.StringIO(re.sub(f"({quoted})|{padding}", r"\1", text, flags=re.M))
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=bool(path))
    line = 1
    try:
        for cells in reader:
            if any(map(tidy, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if path:
            if "field limit" in str(error):
                cause = f"a cell is longer than the limit of {MAX_DATUM_LENGTH:,} characters"
                raise InputError(f"{cause}, or a quote is not closed", path, line) from None
            hint = 'a quote inside quotes is written twice, as ""'
            raise InputError(f"not valid CSV: {error}; {hint}", path, line) from None


def _nested(name: str, cell: Scalar) -> Tree:
    """The column "account.username" is a value in the map "account"."""
    above, dot, below = name.partition(".")
    return {above: _nested(below, cell)} if above and dot and below else {name: cell}
