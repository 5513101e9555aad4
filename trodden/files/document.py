"""Parses YAML into nodes, within limits, with errors that say how to fix the file.

Built on libyaml's events: ruamel.yaml takes 20 times as long, and pydantic knows no line numbers.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml
from yaml import events
from yaml.error import MarkedYAMLError, YAMLError
from yaml.reader import ReaderError

from trodden.errors import InputError
from trodden.files.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_VALUES, TOO_DEEP, TOO_LARGE
from trodden.files.nodes import Extent, List, Map, Node, Scalar
from trodden.files.text import read_text, require_plain
from trodden_core.text import shorten

_CUT_BY_COMMENT = re.compile(r" #\d")
_ODD_LINE_ENDS = "\x85\u2028\u2029"
"""The parser would end a line at these, where an editor does not."""
_ENDS = (events.MappingEndEvent, events.SequenceEndEvent)
_HINTS = {
    r"^ *\t|:\t": "indent with spaces, not tabs",
    r"^[ -]*[\u00a0\u3000]": "indent with plain spaces",
    r"^[ -]*\w+:[\u00a0\u3000]": "the space after the colon is a special one; type a plain one",
    r"^```": "remove the Markdown fence",
    r"^[ -]*[A-Za-z_]+(：|:[^ /])": 'a key must be followed by ": ", a plain colon and a space',
    r"[{\[][^\"']*\$\{": 'inside {…} or […], put a text with a placeholder in quotes: "${name}"',
    r'"[^"]*\\': "a text with a backslash goes in single quotes",
    r"(: |- )([\"']).*\2\s*[^\s#,}\]]": "wrap the whole text in the other kind of quotes",
    r": [^{\[]*: ": 'put a text that holds ": " in quotes',
    r"(: |- )[@`%*&!]": "put a text that starts with a sign in quotes",
}


@dataclass
class Document:
    text: str
    root: Node
    scalar_spans: list[tuple[int, int]] = field(repr=False)
    """Of those, at least, that hold a "#"."""

    def comments(self) -> dict[int, str]:
        """The comment on each line that has one."""
        bare = list(self.text)
        for start, end in self.scalar_spans:
            bare[start:end] = self.text[start:end].replace("#", " ")
        lines = enumerate("".join(bare).split("\n"), start=1)
        return {number: line[line.index("#") :] for number, line in lines if "#" in line}


def read_document(path: Path, encoding: str | None = None) -> Document:
    return parse_document(read_text(path, encoding).text, path)


def parse_document(text: str, path: Path | None = None) -> Document:
    if any(odd in text for odd in _ODD_LINE_ENDS):
        require_plain(text, path, also=_ODD_LINE_ENDS)
    # libyaml is many times faster. The Python parser explains more, and reads all of JSON.
    if yaml.__with_libyaml__:
        with suppress(YAMLError, ValueError):
            return _Builder(text, path, yaml.CBaseLoader).document()
    try:
        return _Builder(text, path, yaml.BaseLoader).document()
    except ReaderError as error:
        require_plain(text, path, also=text[error.position])
        raise
    except MarkedYAMLError as error:
        raise _syntax_error(error, text, path) from None
    # The parser lets the others through, for a bad escape or %YAML line.
    except (YAMLError, ValueError, OverflowError, AssertionError):
        raise InputError("not valid YAML: a bad escape or directive", path) from None


def _syntax_error(error: MarkedYAMLError, text: str, path: Path | None) -> InputError:
    """The parser's own message quotes the line, which may hold a password, so it is not used."""
    lines = text.split("\n")
    line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
    opened = error.context_mark.line + 1 if error.context_mark else line
    if re.search("quoted|flow|simple key", error.context or ""):
        line = opened
    cause = f"not valid YAML: {error.problem}"
    for number in (line, max(line - 1, 1)):
        for pattern, hint in _HINTS.items():
            if re.search(pattern, lines[number - 1][:300]):
                return InputError(f"{cause}; {hint}", path, number)
    return InputError(f"{cause}; check the indentation, quotes and brackets", path, line)


class _Builder:
    def __init__(self, text: str, path: Path | None, loader: Any) -> None:
        self._text = text
        self._path = path
        self._events: Iterator[Any] = iter(loader(text).get_event, None)
        self._anchors: dict[str, tuple[Node, Extent]] = {}
        self._is_simple = (
            len(text) < MAX_VALUES and "&" not in text and not _CUT_BY_COMMENT.search(text)
        )
        """It cannot pass a limit of size, and no comment cuts a text short."""
        self._values = 0
        self._size = 0
        self._scalar_spans: list[tuple[int, int]] = []

    def document(self) -> Document:
        found: list[Node] = []
        for event in self._events:
            if isinstance(event, events.NodeEvent) and not (node := self._node(event, 0)).missing:
                if found:
                    raise node.error(
                        'a file holds one document; remove the "---" or split the file'
                    )
                found.append(node)
        return Document(
            self._text, found[0] if found else Scalar(self._path, 1), self._scalar_spans
        )

    def _node(self, event: Any, depth: int) -> Node:
        line, column = event.start_mark.line + 1, event.start_mark.column
        if (kind := type(event)) is events.AliasEvent:
            return self._alias(event.anchor, line, column, depth)
        if event.tag:
            raise InputError('put a text that starts with "!" in quotes', self._path, line)
        node: Node
        if kind is events.ScalarEvent:
            self._count(1, len(event.value), line)
            node = self._scalar(event, line, column)
        else:
            self._count(1, 0, line)
            node = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = (node, node.extent())
        return node

    def _collection(self, opening: Any, depth: int) -> Node:
        """Most of the time of reading a suite is spent here, so the usual takes a short cut."""
        path, is_simple, line = self._path, self._is_simple, opening.start_mark.line + 1
        if depth >= MAX_DEPTH:
            raise InputError(TOO_DEEP, path, line)
        children: list[Node] = []
        for event in self._events:
            if (kind := type(event)) is events.ScalarEvent:
                value = event.value
                if is_simple and value and not (event.style or event.tag or "#" in value):
                    start, last = event.start_mark, event.end_mark.line + 1
                    children.append(Scalar(path, start.line + 1, start.column, last, value))
                    continue
            elif kind in _ENDS:
                break
            elif is_simple and kind is not events.AliasEvent and not event.tag:
                children.append(self._collection(event, depth + 1))
                continue
            children.append(self._node(event, depth + 1))
        if flow := bool(opening.flow_style):
            last = event.end_mark.line + 1
        else:
            last = children[-1].last_line or max(line, *(child.last_line for child in children))
        if kind is events.SequenceEndEvent:
            return List(path, line, opening.start_mark.column, last, children, flow)
        return Map(path, line, opening.start_mark.column, last, _pairs(children), flow)

    def _scalar(self, event: Any, line: int, column: int) -> Scalar:
        start, end, value = event.start_mark.index, event.end_mark.index, event.value
        if not event.style:
            node = Scalar(self._path, line, column, event.end_mark.line + 1 if value else 0, value)
            if "#" in value:
                self._scalar_spans.append((start, end))
            if value and _CUT_BY_COMMENT.match(self._text, end):
                raise node.error(
                    '" #" starts a comment; put the text in quotes, or a space after "#"'
                )
            return node
        self._scalar_spans.append((start, end))
        last = line + self._text[start:end].rstrip().count("\n")
        node = Scalar(self._path, line, column, last, value, quoted=True)
        try:
            # JSON writes a character beyond U+FFFF as two escapes.
            node.value = value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise node.error("an escape here is only half of a character") from None
        return node

    def _alias(self, anchor: str, line: int, column: int, depth: int) -> Node:
        if anchor not in self._anchors:
            cause = 'no earlier anchor has this name; put a text that starts with "*" in quotes'
            raise InputError(cause, self._path, line)
        node, extent = self._anchors[anchor]
        if depth + extent.depth > MAX_DEPTH:
            raise InputError(f"{TOO_DEEP}, with aliases written out", self._path, line)
        self._count(extent.values, extent.size, line)
        return replace(node, line=line, column=column, last_line=line)

    def _count(self, values: int, size: int, line: int) -> None:
        self._values += values
        self._size += size
        if self._values > MAX_VALUES or self._size > MAX_FILE_BYTES:
            raise InputError(f"{TOO_LARGE}, with aliases written out", self._path, line)


def _pairs(children: list[Node]) -> list[tuple[Scalar, Node]]:
    merged: dict[str, tuple[Scalar, Node]] = {}
    own: dict[str, tuple[Scalar, Node]] = {}
    nodes = iter(children)
    for key in nodes:
        if type(key) is not Scalar:
            raise key.error("a key must be a text; a placeholder is written ${name}")
        name, value = key.value, next(nodes)
        if name in own:
            first = own[name][0].line
            raise key.error(
                f'duplicate key "{shorten(name, 40)}", first given on line {first}; '
                'remove one, or start a new list entry with "- "'
            )
        if not value.last_line:
            value.line = key.line
        if name == "<<" and not key.quoted:
            for source in reversed(value.one_or_many()):
                merged.update((pair[0].value, pair) for pair in source.pairs('"<<"'))
        else:
            own[name] = (key, value)
    return list((merged | own if merged else own).values())
