"""Parses Android and iOS UI dumps, in XML or JSON, within limits and with entities refused."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

import webencodings

from trodden_core.collector import collector_paused
from trodden_core.screens.geometry import Box
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID, PLATFORM_IOS, Platform

MAX_BYTES = 16 * 1024 * 1024
MAX_NODES = 20_000
MAX_DEPTH = 200
_TOO_DEEP = f"the dump is nested deeper than the limit of {MAX_DEPTH}"
_FARTHEST = 10_000_000

# `adb exec-out uiautomator dump /dev/tty` appends this line, misspelling included.
_TRAILER = re.compile(r"UI hier\w+ dumped to:[^<>]*\Z")
# Android writes an emoji as two references to surrogates, and lets control characters through.
_SURROGATES = re.compile(r"(?:&#5[5-7]\d{3};)+")
_CONTROL_REFERENCE = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]);")
_CONTROL_BYTES = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
_SCALARS = (str, int, float)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class DumpError(ValueError):
    """A dump that cannot be read."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.cause, self.line = cause, line


class DumpTooLarge(DumpError):
    """One that is past a limit, so that asking the phone again is of no use."""


@dataclass(slots=True)
class RawNode:
    """A node as the dump wrote it."""

    tag: str
    attributes: dict[str, str]
    line: int = 0
    children: list["RawNode"] = field(default_factory=list)

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def walk(self) -> Iterator["RawNode"]:
        """This node and all below it, in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.children:
                pending += reversed(node.children)


EVERYWHERE = Box(0, 0, _FARTHEST, _FARTHEST)


@collector_paused()
def read_dump(data: bytes) -> RawNode:
    """The root of a dump in XML, in JSON, or in either inside a `{"value": …}` reply."""
    check_size(len(data))
    text = _decode(data)
    if not text.strip():
        raise DumpError("the dump is empty")
    return _read_json(text) if text.lstrip().startswith("{") else _read_xml(text)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DumpTooLarge(f"the dump is larger than the limit of {MAX_BYTES >> 20} MB")


def platform_of(root: RawNode) -> Platform.ValueType:
    for node in root.walk():
        if node.tag.startswith("XCUIElementType") or {"x", "width"} <= node.attributes.keys():
            return PLATFORM_IOS
        if "bounds" in node.attributes:
            return PLATFORM_ANDROID
    if root.tag in ("hierarchy", "AppiumAUT"):
        raise DumpError("the dump holds no nodes; the screen may have been off", root.line)
    raise DumpError(f"<{root.tag}> starts neither an Android nor an iOS dump", root.line)


def _decode(data: bytes) -> str:
    """A dump that was cut off within a character is left for the parser to name."""
    try:
        return str(webencodings.IncrementalDecoder("utf-8", errors="strict").decode(data))
    except UnicodeDecodeError as error:
        cause = f"the dump is not valid {error.encoding.upper()}; save it as UTF-8"
        raise DumpError(cause, error.object.count(b"\n", 0, error.start) + 1) from None


def _check_limits(nodes: int, depth: int, line: int = 0) -> None:
    if nodes > MAX_NODES:
        raise DumpTooLarge(f"the dump has more nodes than the limit of {MAX_NODES:,}", line)
    if depth > MAX_DEPTH:
        raise DumpTooLarge(_TOO_DEEP, line)


def _read_xml(text: str) -> RawNode:
    body = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(body))
    if not body.startswith("<"):
        raise DumpError(f"expected XML or JSON, found {body[:40]!r}", skipped + 1)
    parser = expat.ParserCreate("utf-8")
    open_nodes = [RawNode("", {})]
    count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        node = RawNode(tag, attributes, skipped + parser.CurrentLineNumber)
        _check_limits(count, len(open_nodes), node.line)
        open_nodes[-1].children.append(node)
        open_nodes.append(node)

    def refuse_doctype(*_: object) -> None:
        raise DumpError(
            "a dump has no DOCTYPE, and entities are never expanded",
            skipped + parser.CurrentLineNumber,
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_nodes.pop()
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(_repair(body), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        cut = cause in ("no element found", "unclosed token", "partial character")
        cause = "the dump is cut short" if cut else f"the XML is malformed: {cause}"
        raise DumpError(cause, skipped + error.lineno) from error
    return open_nodes[0].children[0]


def _repair(xml: str) -> bytes:
    def join(references: re.Match[str]) -> str:
        units = "".join(chr(int(number)) for number in re.findall(r"\d+", references[0]))
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    end = xml.rfind(">") + 1
    if _TRAILER.match(xml[end:].lstrip()):
        xml = xml[:end]
    if "&#" in xml:
        xml = _CONTROL_REFERENCE.sub("", _SURROGATES.sub(join, xml))
    return xml.encode().translate(None, _CONTROL_BYTES)


def _read_json(text: str) -> RawNode:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise DumpError(f"the JSON is malformed or cut short: {error.msg}", error.lineno) from error
    except RecursionError as error:
        raise DumpTooLarge(_TOO_DEEP) from error
    except ValueError as error:
        raise DumpError("the JSON holds a number that is too long") from error
    if "rect" not in document:
        document = document.get("value", document)
    if isinstance(document, str):
        return _read_xml(_scalar(document))
    if not isinstance(document, dict) or "rect" not in document:
        message = document.get("message") if isinstance(document, dict) else None
        raise DumpError(f"the JSON holds no screen{f': {message!s:.200}' if message else ''}")
    return _from_json(document)


def _from_json(document: dict[str, Any]) -> RawNode:
    top = RawNode("", {})
    pending = [(document, top, 1)]
    count = 0
    while pending:
        source, parent, depth = pending.pop()
        count += 1
        _check_limits(count, depth)
        rect, children = source.get("rect") or {}, source.get("children")
        if not isinstance(rect, dict) or (children and not _is_list_of_objects(children)):
            raise DumpError('a node\'s "rect" must be an object and its "children" a list of them')
        attributes = {
            name: _scalar(value)
            for name, value in (source | rect).items()
            if isinstance(value, _SCALARS)
        }
        node = RawNode(attributes.get("type", ""), attributes)
        parent.children.append(node)
        if children:
            pending += [(child, node, depth + 1) for child in reversed(children)]
    return top.children[0]


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _scalar(value: str | float) -> str:
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    return "true" if value is True else "false" if value is False else str(value)
