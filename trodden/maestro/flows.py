"""Reads a Maestro flow: a heading, a line of three dashes, and a list of commands."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from trodden.errors import InputError
from trodden.files.document import parse_document
from trodden.files.nodes import Fields, Node, Scalar
from trodden.files.text import UTF_8, read_text
from trodden_core.text import shorten

_DASHES = re.compile(r"^(?=---(?:\s|$))", re.M)


@dataclass(frozen=True)
class Flow:
    path: Path
    heading: dict[str, Node]
    commands: Node


def read_flow(path: Path) -> Flow | None:
    """None for other YAML, such as a workspace's config.yaml. Raises `InputError`."""
    documents = read_documents(path)
    heading = keys_of(documents[0], "a flow's heading") if len(documents) > 1 else {}
    if len(documents) > 2:
        raise documents[2].error('a flow has one "---", between its heading and its commands')
    if heading.keys() & {"appId", "url"}:
        return Flow(path, heading, documents[1])
    if len(documents) > 1 or (documents and documents[0].one_or_many() != documents):
        raise InputError('a flow starts with "appId:" or "url:", and then a line "---"', path, 1)
    return None


def read_documents(path: Path) -> list[Node]:
    documents, lines = [], 0
    for part in _DASHES.split(read_text(path, UTF_8, "save it as UTF-8").text):
        documents.append(parse_document("\n" * lines + part, path).root)
        lines += part.count("\n")
    return [each for each in documents if not each.missing]


def keys_of(node: Node, what: str) -> dict[str, Node]:
    """Maestro's keys keep their letter case."""
    return {key.value: value for key, value in node.pairs(what)}


def options_of(node: Node, what: str, known: Collection[str], alone: str = "") -> Fields:
    """A command's keys. `alone` is the one that a bare text stands for."""
    fields = Fields(node, what)
    if alone and isinstance(node, Scalar) and not node.missing:
        fields[alone] = node
    elif not node.missing:
        fields.update({k: v for k, v in keys_of(node, what).items() if not v.missing})
    for key, value in fields.items():
        if key not in known:
            raise value.error(f'"{shorten(key, 40)}" of {what} has no counterpart')
    return fields


def items_of(node: Node | None, what: str) -> list[Node]:
    return [] if node is None or node.missing else node.items(what)
