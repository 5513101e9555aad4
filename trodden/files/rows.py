"""The rows of data that one case runs over: a YAML list or map, or a table from a spreadsheet."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from trodden.errors import InputError
from trodden.files.data import Tree, check_name, leaves, overlay, read_tree
from trodden.files.document import read_document
from trodden.files.limits import MAX_COLUMNS, MAX_DATUM_LENGTH, MAX_DEPTH, MAX_ROWS, TOO_DEEP
from trodden.files.nodes import Map, Node, Scalar
from trodden.files.text import read_text, require_plain
from trodden.results import plural
from trodden_core.text import shorten, tidy

_DELIMITERS = ",;\t|"
_LINES_BEFORE_THE_HEADER = 20
_NO_ROWS = "there are no rows, so the case would never run"
_TOO_MANY = f"more rows than the limit of {MAX_ROWS:,}; split the case"

_Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Row:
    label: str
    """What a person knows it by. No two rows of a case have the same."""
    key: str
    """The name of its script. It does not depend on the row's place."""
    values: Tree


def read_rows(node: Node, names: Collection[str], defaults: Collection[str] = ()) -> list[Row]:
    """`names` are those that the case mentions; a column may spell one in another letter case."""
    spellings = {name.casefold(): name for name in names}
    known = set(spellings.values())
    if isinstance(node, Scalar) and not node.missing:
        path = node.file('"rows"')
        if path.suffix.lower() in (".csv", ".tsv", ".txt"):
            return _labelled([("", row) for row in _read_table(path, spellings)], Node(path))
        if path.suffix.lower() not in (".yaml", ".yml", ".json"):
            raise node.error('"rows" names a .csv or .yaml file; save a spreadsheet as CSV')
        node = read_document(path).root
    if isinstance(node, Map):
        named = [(key.words("a row's name"), value) for key, value in node.entries]
    else:
        named = [] if node.missing else [("", value) for value in node.items('"rows"')]
    if len(named) > MAX_ROWS:
        raise named[MAX_ROWS][1].error(_TOO_MANY)
    rows = [(name, _read_row(value, spellings)) for name, value in named]
    needed = dict.fromkeys(key for _, row in rows for key in row if key in known)
    for (_, row), (_, written) in zip(rows, named, strict=True):
        if lacking := [key for key in needed if key not in row and key not in defaults]:
            raise written.error(f'this row lacks "{lacking[0]}"; add it, or a default under "data"')
    return _labelled(rows, node)


def _read_row(node: Node, spellings: dict[str, str]) -> Tree:
    if not (tree := read_tree(node, "a row")):
        raise node.error("this row is empty; give it values, or remove it")
    row = {_spelt(key, spellings): value for key, value in tree.items()}
    if len(row) < len(tree):
        raise node.error("this row has the same key twice, in another letter case")
    return row


def _spelt(name: str, spellings: dict[str, str]) -> str:
    return spellings.get(name.casefold(), name)


def _read_table(path: Path, spellings: dict[str, str]) -> Iterator[Tree]:
    text = "\n".join(line.rstrip(" \u00a0\u3000") for line in read_text(path).text.split("\n"))
    require_plain(text, path, also="\v\f")
    if fence := re.search("^```", text, re.M):
        raise InputError("remove the Markdown fence", path, text.count("\n", 0, fence.start()) + 1)
    delimiter, start = _find_header(text, path, spellings)
    lines = (line for line in _lines(text, delimiter, path) if line[0] >= start)
    first, header = next(lines)
    columns = [_spelt(tidy(name), spellings) for name in header]
    if sum(map(bool, columns)) > MAX_COLUMNS:
        raise InputError(f"more columns than the limit of {MAX_COLUMNS}", path, first)
    for name in columns:
        check_name(name, Node(path, first))
        if name.count(".") >= MAX_DEPTH:
            raise InputError(f"a column's name is {TOO_DEEP}", path, first)
    for name, times in Counter(filter(None, columns)).items():
        if times > 1:
            raise InputError(f'two columns are called "{name}"; rename one', path, first)
    needed = max(index for index, name in enumerate(columns) if name) + 1
    for number, (line, cells) in enumerate(each for each in lines if each[1] != header):
        if number == MAX_ROWS:
            raise InputError(_TOO_MANY, path, line)
        if len(cells) < needed or any(cell.strip() for cell in cells[needed:]):
            has = plural(len(cells), "cell")
            cause = f"this row has {has}, and the header on line {first} has {needed}"
            hint = f'; put a text that holds "{delimiter}" in quotes' if len(cells) > needed else ""
            raise InputError(cause + hint, path, line)
        row: Tree = {}
        for name, cell in zip(columns, cells, strict=False):
            if name:
                row = overlay(row, _nested(name, Scalar(path, line, value=cell, quoted=True)))
        yield row


def _find_header(text: str, path: Path, spellings: dict[str, str]) -> tuple[str, int]:
    """The delimiter and line that give the most names that the case knows, or else most cells."""
    candidates = []
    for rank, delimiter in enumerate(_DELIMITERS):
        for line, cells in islice(_lines(text, delimiter, None), _LINES_BEFORE_THE_HEADER):
            if not re.fullmatch(r"sep=.?", cells[0].strip(), re.I):
                names = {tidy(cell).casefold() for cell in cells} - {""}
                known = sum(n in spellings or n.partition(".")[0] in spellings for n in names)
                candidates.append((known, len(names), -line, -rank))
    if not candidates:
        raise InputError(f"the file is empty; {_NO_ROWS}", path)
    _, _, line, rank = max(candidates)
    return _DELIMITERS[-rank], -line


def _lines(text: str, delimiter: str, path: Path | None) -> Iterator[_Line]:
    """Those that are not blank. With no path, bad quoting is put up with."""
    file = io.StringIO(text)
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


def _labelled(rows: list[tuple[str, Tree]], node: Node) -> list[Row]:
    if not rows:
        raise node.error(_NO_ROWS)
    labels = [shorten(name or _first_value(values), 40) or "empty" for name, values in rows]
    totals = Counter(label.casefold() for label in labels)
    seen: Counter[str] = Counter()
    labelled = []
    for label, (_, values) in zip(labels, rows, strict=True):
        shared = totals[label.casefold()] > 1
        key = re.sub(r"[^\w-]+", "-", label).strip("-")
        if shared or key != label:
            content = sorted((keys, cell.value) for keys, cell in leaves(values)) if shared else []
            key = f"{key}-{hashlib.sha256(repr((label, content)).encode()).hexdigest()[:6]}"
        seen.update([f"label {label.casefold()}", f"key {key}"])
        label += f" #{seen[f'label {label.casefold()}']}" if shared else ""
        key += f"-{seen[f'key {key}']}" if seen[f"key {key}"] > 1 else ""
        labelled.append(Row(label, key.lstrip("-"), values))
    return labelled


def _first_value(values: Tree) -> str:
    """It goes into reports and file names, so it is never a password."""
    from executor_svc.secrecy.passwords import names_a_password

    for keys, cell in leaves(values):
        words = re.split(r"[\W\d_]+", " ".join(keys))  # As in "password2" and "password.new".
        if not any(map(names_a_password, [keys[-1], *words])):
            return cell.value
    return "row"
