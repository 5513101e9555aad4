"""Reads the rows of a data-driven case, from YAML, CSV or a workbook, and labels them."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from trodden.files.data import Tree, leaves, read_tree
from trodden.files.document import read_document
from trodden.files.limits import MAX_ROWS, NO_ROWS, TOO_MANY_ROWS
from trodden.files.nodes import Map, Node, Scalar
from trodden.files.tables import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, read_csv, read_xlsx, spelt
from trodden.files.text import UTF_8
from trodden_core.text import shorten

_SHEET = re.compile(r"(.*?\.xls[xm])#(.+)", re.I)


@dataclass(frozen=True)
class Row:
    label: str
    """What a person knows it by. No two rows of a case have the same."""
    key: str
    """The name of its script. It does not depend on the row's place."""
    values: Tree


def rows_file(node: Node) -> tuple[Path, str]:
    """And the sheet, if it is named as in "book.xlsx#Prices"."""
    path = node.file('"rows"')
    named = _SHEET.fullmatch(path.name)
    return (path.with_name(named[1]), named[2]) if named else (path, "")


def read_rows(
    node: Node, names: Collection[str], defaults: Collection[str] = (), encoding: str = UTF_8
) -> list[Row]:
    """`names` are those that the case mentions; a column may spell one in another letter case."""
    spellings = {name.casefold(): name for name in names}
    known = set(spellings.values())
    if isinstance(node, Scalar) and not node.missing:
        path, sheet = rows_file(node)
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            return _labelled([("", row) for row in read_xlsx(path, sheet, spellings)], Node(path))
        if path.suffix.lower() in TABLE_SUFFIXES:
            return _labelled([("", row) for row in read_csv(path, spellings, encoding)], Node(path))
        if path.suffix.lower() not in (".yaml", ".yml", ".json"):
            raise node.error('"rows" names an .xlsx, .csv or .yaml file; save this one as .xlsx')
        node = read_document(path, encoding).root
    if isinstance(node, Map):
        named = [(key.words("a row's name"), value) for key, value in node.entries]
    else:
        named = [] if node.missing else [("", value) for value in node.items('"rows"')]
    if len(named) > MAX_ROWS:
        raise named[MAX_ROWS][1].error(TOO_MANY_ROWS)
    rows = [(name, _read_row(value, spellings)) for name, value in named]
    needed = dict.fromkeys(key for _, row in rows for key in row if key in known)
    for (_, row), (_, written) in zip(rows, named, strict=True):
        if lacking := [key for key in needed if key not in row and key not in defaults]:
            raise written.error(f'this row lacks "{lacking[0]}"; add it, or a default under "data"')
    return _labelled(rows, node)


def _read_row(node: Node, spellings: dict[str, str]) -> Tree:
    if not (tree := read_tree(node, "a row")):
        raise node.error("this row is empty; give it values, or remove it")
    row = {spelt(key, spellings): value for key, value in tree.items()}
    if len(row) < len(tree):
        raise node.error("this row has the same key twice, in another letter case")
    return row


def _labelled(rows: list[tuple[str, Tree]], node: Node) -> list[Row]:
    if not rows:
        raise node.error(NO_ROWS)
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
    from trodden_core.secrecy.passwords import names_a_password

    for keys, cell in leaves(values):
        words = re.split(r"[\W\d_]+", " ".join(keys))  # As in "password2" and "password.new".
        if not any(map(names_a_password, [keys[-1], *words])):
            return cell.value
    return "row"
