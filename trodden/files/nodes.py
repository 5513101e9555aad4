"""Parsed YAML nodes with typed accessors, whose errors name the file and line."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from trodden.errors import InputError
from trodden_core.text import normalize, shorten
from trodden_core.text.spelling import did_you_mean

Choice = TypeVar("Choice")

_YES_OR_NO = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
_LOOKS_LIKE_A_KEY = re.compile(r"\s*[A-Za-z_]+\s*(：|:[^ ])")


def _help_with(word: str, known: Collection[str]) -> str:
    return did_you_mean(word.lower(), known) or f"; use {', '.join(known)}"


class Extent(NamedTuple):
    """How much is written in a node, with its aliases written out."""

    values: int
    size: int
    depth: int

    @staticmethod
    def around(nodes: Iterable["Node"]) -> "Extent":
        values, size, depth = 1, 0, 0
        for node in nodes:
            if type(node) is Scalar:
                values, size = values + 1, size + len(node.value)
            else:
                inner = node.extent()
                values, size = values + inner.values, size + inner.size
                depth = max(depth, inner.depth)
        return Extent(values, size, depth + 1)


@dataclass(eq=False, slots=True)
class Node:
    path: Path | None
    line: int = 0
    column: int = 0
    last_line: int = 0

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path, self.line)

    @property
    def missing(self) -> bool:
        """Nothing at all was written here."""
        return False

    def extent(self) -> Extent:
        return Extent(1, 0, 0)

    def text(self, what: str) -> str:
        raise self.error(f"{what} must be a text; if it is one, put it in quotes")

    def words(self, what: str) -> str:
        """A text that says something."""
        if not (text := self.text(what).strip()):
            raise self.error(f"{what} is empty")
        return text

    def choice(self, what: str, choices: Mapping[str, Choice]) -> Choice:
        word = self.words(what)
        if (key := normalize(word)) not in choices:
            raise self.error(f'{what} cannot be "{shorten(word, 40)}"' + _help_with(word, choices))
        return choices[key]

    def flag(self, what: str) -> bool:
        if (word := normalize(self.words(what))) not in _YES_OR_NO:
            raise self.error(f"{what} must be true or false")
        return _YES_OR_NO[word]

    def file(self, what: str) -> Path:
        """A path in a file is relative to that file, and may have either kind of slash."""
        if "\0" in (name := self.words(what)):
            raise self.error(f"{what} is not a file's name")
        if self.path is None:
            return Path(name)
        return Path(os.path.normpath(self.path.parent / name.replace("\\", "/")))

    def number(self, what: str, low: float, high: float) -> float:
        word = self.text(what).strip()
        if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", word) or not low <= float(word) <= high:
            raise self.error(f"{what} must be a number from {low:g} to {high:g}")
        return float(word)

    def whole_number(self, what: str, low: float, high: float) -> int:
        if not (number := self.number(what, low, high)).is_integer():
            raise self.error(f"{what} must be a whole number")
        return int(number)

    def items(self, what: str) -> list["Node"]:
        raise self.error(f'{what} must be a list, each entry on a line that starts with "- "')

    def one_or_many(self) -> list["Node"]:
        return [self]

    def pairs(self, what: str) -> list[tuple["Scalar", "Node"]]:
        raise self.error(f'{what} must be a map of "key: value" lines')

    def by_key(self, what: str) -> dict[str, tuple["Scalar", "Node"]]:
        """A map's pairs by their keys in lower case, whether or not those are known."""
        return {key.value.strip().lower(): (key, value) for key, value in self.pairs(what)}

    def fields(self, what: str, known: Collection[str]) -> "Fields":
        fields = Fields(self, what)
        for key, value in self.pairs(what):
            name = key.value
            if name not in known and (name := name.strip().lower().replace("-", "_")) not in known:
                hint = _help_with(name, known)
                if value.missing and isinstance(self, Map) and self.flow:
                    hint = did_you_mean(name, known) or "; quote a text that holds a comma"
                raise key.error(f'unknown key "{shorten(key.value, 40)}" in {what}{hint}')
            if name in fields:
                raise key.error(f'duplicate key "{name}"; remove one of the two')
            fields[name] = value
        return fields


@dataclass(eq=False, slots=True)
class Scalar(Node):
    """Text as it was typed: `0123`, `no` and `1.10` are not converted."""

    value: str = ""
    quoted: bool = False

    @property
    def missing(self) -> bool:
        return not self.value and not self.quoted

    def extent(self) -> Extent:
        return Extent(1, len(self.value), 0)

    def text(self, what: str) -> str:
        if not self.value and not self.quoted:
            raise self.error(f'{what} has no value; quote one that starts with "#" or is empty')
        return self.value

    def pairs(self, what: str) -> list[tuple["Scalar", Node]]:
        if _LOOKS_LIKE_A_KEY.match(self.value):
            raise self.error(
                f'in {what}, a key must be followed by ": ", a plain colon and a space'
            )
        return Node.pairs(self, what)


@dataclass(eq=False, slots=True)
class List(Node):
    entries: list[Node] = field(default_factory=list)
    flow: bool = False

    def extent(self) -> Extent:
        return Extent.around(self.entries)

    def items(self, what: str) -> list[Node]:
        return self.entries

    def one_or_many(self) -> list[Node]:
        return self.entries


@dataclass(eq=False, slots=True)
class Map(Node):
    entries: list[tuple[Scalar, Node]] = field(default_factory=list)
    flow: bool = False

    def extent(self) -> Extent:
        return Extent.around(node for pair in self.entries for node in pair)

    def text(self, what: str) -> str:
        if self.flow:
            return Node.text(self, what)
        raise self.error(f'{what} must be a text; put one that holds ": " in quotes')

    def pairs(self, what: str) -> list[tuple[Scalar, Node]]:
        return self.entries


class Fields(dict[str, Node]):
    """A map's values by their known, lower-case keys."""

    __slots__ = ("node", "what")

    def __init__(self, node: Node, what: str) -> None:
        self.node = node
        self.what = what

    def __missing__(self, key: str) -> Node:
        raise self.node.error(f'{self.what} needs "{key}"')

    def text(self, key: str) -> str:
        return self[key].text(f'"{key}"') if key in self else ""

    def texts(self, key: str) -> list[str]:
        return [node.text(f'"{key}"') for node in self.many(key)]

    def flag(self, key: str, default: bool = False) -> bool:
        return self[key].flag(f'"{key}"') if key in self else default

    def many(self, key: str) -> list[Node]:
        return self[key].one_or_many() if key in self and not self[key].missing else []

    def allow_only(self, keys: Collection[str], where: str) -> None:
        for key, node in self.items():
            if key not in keys:
                raise node.error(f'"{key}" does not apply to {where}; remove it')


def node_of(value: object) -> Node:
    """What a YAML file would give for this Python value."""
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        keys = (Scalar(None, value=str(key), quoted=True) for key in value)
        return Map(None, entries=list(zip(keys, map(node_of, value.values()), strict=True)))
    if isinstance(value, list | tuple):
        return List(None, entries=list(map(node_of, value)))
    quoted = not isinstance(value, int | float)
    return Scalar(None) if value is None else Scalar(None, value=str(value), quoted=quoted)


def check_version(root: Node, newest: int) -> None:
    """Comes before any other check, since a newer file may hold keys that are unknown here."""
    if not isinstance(root, Map) or "version" not in (entries := root.by_key("a file")):
        return
    node = entries["version"][1]
    if not (written := re.fullmatch(r"([1-9][0-9]{0,5})(\.0)?", node.words('"version"'))):
        raise node.error(f'"version" must be a whole number, such as {newest}')
    if int(written[1]) > newest:
        reads = f"this Trodden reads up to version {newest}"
        raise node.error(f"this file has version {written[1]}, and {reads}; upgrade Trodden")
