"""Reads the sheets of an .xlsx file as the text that their cells show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from trodden.errors import InputError
from trodden.files.cell_formats import UnknownText, format_number
from trodden.files.limits import MAX_UNPACKED_BYTES
from trodden.files.text import read_bytes
from trodden_core.text import tidy

_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')
_TOTALLING = re.compile(r"\b(?:SUM|SUBTOTAL|AVERAGE)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?(\d+)\)")
# Dates and money in these built-in formats are shown as the computer's region writes them.
_REGIONAL = {5, 6, 7, 8, 14, 15, 16, 17, 22, 42, 44}


@dataclass
class Sheet:
    title: str
    visible: bool
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """The cells that are not empty, by row and column, each from 1."""
    doubts: dict[int, str] = field(default_factory=dict)
    """Why a row cannot be used. That matters only if it is part of the table."""

    def lines(self) -> Iterator[tuple[int, list[str]]]:
        """The rows that are not blank, all of one width."""
        columns = sorted({column for cells in self.rows.values() for column in cells})
        for number, cells in sorted(self.rows.items()):
            if any(map(tidy, cells.values())):
                yield number, [cells.get(column, "") for column in columns]


class _Parser(WorkSheetParser):
    """Gives a cell's formula together with the value that was saved for it."""

    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element), element.findtext(FORMULA_TAG)


def read_sheets(path: Path) -> list[Sheet]:
    data = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(data) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"{MAX_UNPACKED_BYTES >> 20} MB"
                raise InputError(f"larger, unpacked, than the limit of {limit}", path)
            book = load_workbook(data, read_only=True, keep_links=False)
            uncalculated = bool(_UNCALCULATED.search(archive.read("xl/workbook.xml")))
            return [_read_sheet(sheet, uncalculated) for sheet in book.worksheets]
    except InputError:
        raise
    except Exception as error:  # For a damaged file, openpyxl lets any of its parts' errors out.
        cause = "not an .xlsx workbook, or one that is damaged or has a password; save it again"
        raise InputError(cause, path) from error


def _read_sheet(source: Any, uncalculated: bool) -> Sheet:
    sheet = Sheet(source.title, source.sheet_state == "visible")
    with source._get_source() as xml:
        parser = _Parser(xml, source._shared_strings, data_only=True)
        cells: list[Any] = [cell for _, row in parser.parse() for cell in row]
    for values, formula in cells:
        cell = ReadOnlyCell(source, **values)
        try:
            text = _text(cell, formula, uncalculated)
        except UnknownText as doubt:
            sheet.doubts.setdefault(cell.row, f"the cell {cell.coordinate} {doubt}")
            text = "?"
        if text:
            sheet.rows.setdefault(cell.row, {})[cell.column] = text
    for number, attributes in parser.row_dimensions.items():
        if attributes.get("hidden") in ("1", "true") and int(number) in sheet.rows:
            sheet.doubts[int(number)] = "this row is hidden or filtered out; show it, or delete it"
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        if merged.min_col in sheet.rows.get(merged.min_row, ()):
            cause = f"the cells {merged.coord} are merged; unmerge them, and fill in each"
            sheet.doubts.setdefault(merged.max_row, cause)
    return sheet


def _text(cell: Any, formula: str | None, uncalculated: bool) -> str:
    value = cell.value
    if formula is not None:
        # Programs that write workbooks leave a formula's value out, or put 0 in its place.
        if (value is None and cell.data_type != "str") or (value == 0 and uncalculated):
            raise UnknownText(
                "has a formula with no saved value; open the file in a spreadsheet and save it"
            )
        if (summed := _TOTALLING.search(formula)) and summed[1] == get_column_letter(cell.column):
            raise UnknownText("totals its column, so its row is no case; remove the row")
    if cell.data_type == "e":
        raise UnknownText(f"shows the error {value}")
    if value is None or isinstance(value, str):
        text = unescape(value or "").replace("\r\n", "\n")
        if stray := _CONTROL.search(text):
            raise UnknownText(f"holds the control character U+{ord(stray[0]):04X}; remove it")
        return text
    if isinstance(value, bool):
        return str(value).upper()
    number = cell.style_array.numFmtId
    if number in _REGIONAL or (number < BUILTIN_FORMATS_MAX_SIZE and number not in BUILTIN_FORMATS):
        raise UnknownText(
            "is shown differently in each region; give its column a custom format, "
            'such as yyyy-mm-dd or "$"0.00, or type it as text'
        )
    epoch = cell.parent.parent.epoch
    if cell.data_type == "d":
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    return format_number(value, cell.number_format, epoch)
