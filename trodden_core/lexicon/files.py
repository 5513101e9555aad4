"""Reads lexicon files: sections of named lists, such as `concepts: {cart: basket, trolley}`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import webencodings

from trodden_core.spelling import did_you_mean

Entries = dict[str, dict[str, list[str]]]
"""Section, then name, then the phrases or concepts listed under it."""

SECTIONS = ("concepts", "icons", "opposites", "related", "traits", "grammar")
MAX_BYTES = 1_000_000
_LISTS_CONCEPTS = ("opposites", "related", "traits")
_FIXED_NAMES = ("traits", "grammar")
_COMMA = re.compile(r"[,，、]")


class LexiconError(ValueError):
    """A lexicon file that cannot be used. The message names the file, the line and the cause."""


def read_entries(built_in: Iterable[Path], own: Iterable[Path] = ()) -> Entries:
    entries: Entries = {section: {} for section in SECTIONS}
    for path in built_in:
        for section, name, items in _plain_lists(path):
            entries[section].setdefault(name, []).extend(items)
    added = [entry for path in own for entry in _lists(path)]
    for place, section, name, items in added:
        if section in _FIXED_NAMES:
            _require(place, name, entries[section], f"name under {section}")
        entries[section].setdefault(name, []).extend(items)
    for place, section, name, items in added:
        if section in _LISTS_CONCEPTS:
            for concept in items if section == "traits" else [name, *items]:
                _require(place, concept, entries["concepts"], "concept")
    return entries


def _require(place: str, word: str, known: Iterable[str], what: str) -> None:
    if word not in known:
        raise LexiconError(f'{place}: unknown {what} "{word}"{did_you_mean(word, known)}')


def _plain_lists(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The built-in files keep each list on one line, as parsing YAML would slow every start."""
    section = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        name, _, listed = line.strip().partition(":")
        if name and not name.startswith("#"):
            if listed:
                yield section, name, _items(listed)
            else:
                section = name


def _items(listed: str) -> list[str]:
    return [item for item in map(str.strip, _COMMA.split(listed)) if item]


def _lists(path: Path) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each list of a file as (place, section, name, items). Events keep `no` and `on` as text."""
    from yaml import events

    keys: list[str] = []
    depth, in_list = 0, False
    for event in _events(path):
        place = f"{path}:{event.start_mark.line + 1}"
        if isinstance(event, events.MappingStartEvent) and depth == len(keys) < 2:
            depth += 1
        elif isinstance(event, events.SequenceStartEvent) and len(keys) == 2 and not in_list:
            in_list = True
        elif isinstance(event, events.CollectionEndEvent):
            depth, in_list, keys = depth - (not in_list), False, keys[:-1]
        elif isinstance(event, events.ScalarEvent) and len(keys) < depth:
            if not keys:
                _require(place, event.value, SECTIONS, "section")
            keys.append(event.value)
        elif isinstance(event, events.ScalarEvent) and len(keys) == 2:
            yield place, keys[0], keys[1], _items(event.value)
            keys = keys if in_list else keys[:-1]
        elif isinstance(event, events.ScalarEvent) and not event.value:
            keys = []
        elif isinstance(event, events.NodeEvent):
            raise LexiconError(
                f"{place}: expected sections of named lists, as in "
                '"concepts:" followed by "  cart: basket, trolley"'
            )


def _events(path: Path) -> Iterator[Any]:
    from yaml import BaseLoader, MarkedYAMLError, YAMLError, parse

    try:
        yield from parse(_text(path), BaseLoader)
    except YAMLError as error:
        if isinstance(error, MarkedYAMLError) and error.problem_mark:
            raise LexiconError(f"{path}:{error.problem_mark.line + 1}: {error.problem}") from error
        raise LexiconError(f"{path}:1: not a YAML text file") from error


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LexiconError(f"{path}: cannot read this lexicon file: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise LexiconError(f"{path}: a lexicon file may hold at most {MAX_BYTES:,} bytes")
    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"not valid {error.encoding.upper()}; save it as UTF-8"
        raise LexiconError(f"{path}:{line}: {cause}") from None
