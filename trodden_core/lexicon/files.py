"""Reads lexicon files: sections of named lists, such as `concepts: {cart: basket, trolley}`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import webencodings
import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from trodden_core.text.spelling import did_you_mean

Entries = dict[str, dict[str, list[str]]]
"""Section, then name, then the phrases or concepts listed under it."""

SECTIONS = ("concepts", "icons", "opposites", "related", "traits", "grammar")
MAX_BYTES = 1_000_000
_LISTS_CONCEPTS = ("opposites", "related", "traits")
_FIXED_NAMES = ("traits", "grammar")
_COMMA = re.compile(r"[,，、]")
_WRONG_SHAPE = (
    'expected sections of named lists, as in "concepts:" followed by "  cart: basket, trolley"'
)


class LexiconError(ValueError):
    """A lexicon file that cannot be used. The message names the file, the line and the cause."""


def read_entries(built_in: Iterable[Path], own: Iterable[Path] = ()) -> Entries:
    entries: Entries = {section: {} for section in SECTIONS}
    for path in built_in:
        for _, section, name, items in _lists(path, _compose(path, yaml.CBaseLoader)):
            entries[section].setdefault(name, []).extend(items)
    added = [entry for path in own for entry in _lists(path, _compose(path))]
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


def _lists(path: Path, documents: list[Node]) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each list of a file as (place, section, name, items)."""
    seen: set[Node] = set()

    def value(node: Node, kind: type[Node]) -> Any:
        blank = isinstance(node, ScalarNode) and not node.value
        if node in seen or not (blank or isinstance(node, kind)):  # Seen again by an alias.
            raise LexiconError(f"{path}:{node.start_mark.line + 1}: {_WRONG_SHAPE}")
        seen.add(node)
        return node.value

    for key, lists in (entry for root in documents for entry in value(root, MappingNode)):
        section = value(key, ScalarNode)
        _require(f"{path}:{key.start_mark.line + 1}", section, SECTIONS, "section")
        for name_node, listed in value(lists, MappingNode):
            name = value(name_node, ScalarNode)
            for node in value(listed, Node) if isinstance(listed, SequenceNode) else [listed]:
                items = filter(None, map(str.strip, _COMMA.split(value(node, ScalarNode))))
                yield f"{path}:{node.start_mark.line + 1}", section, name, list(items)


def _compose(path: Path, loader: Any = yaml.BaseLoader) -> list[Node]:
    """Nodes keep `no` and `on` as text. The fast C loader would crash on endless nesting."""
    try:
        return list(yaml.compose_all(_text(path), loader))
    except (yaml.YAMLError, RecursionError) as error:
        if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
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
