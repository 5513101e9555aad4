"""Reads the `json` of a request or a stub, where, unlike in the rest of a case, types count."""

import json
import re

from trodden.files.nodes import List, Map, Node, Scalar
from trodden_core.beside.filling import JSON_LITERAL
from trodden_core.text import templates

_WORDS = {"~": "null", "": "null"} | {
    spelt: word for word in ("true", "false", "null") for spelt in (word.title(), word.upper())
}


def json_text(node: Node) -> str:
    """A text is JSON already. Its placeholders stay as they are."""
    return node.value if isinstance(node, Scalar) else _value(node)


def is_json_of(parent: Map, key: Scalar) -> bool:
    keys = {each.value.lower() for each, _ in parent.entries}
    return key.value.lower() == "json" and bool(keys & {"request", "stub"})


def _value(node: Node) -> str:
    if isinstance(node, Map):
        pairs = (f"{_string(key.value)}: {_value(value)}" for key, value in node.entries)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(node, List):
        return "[" + ", ".join(map(_value, node.entries)) + "]"
    assert isinstance(node, Scalar)
    word = _WORDS.get(node.value, node.value)
    typed = JSON_LITERAL.fullmatch(word) or (
        re.match(r"\$\{", word) and templates.PLACEHOLDER.fullmatch(word)
    )
    return word if typed and not node.quoted else _string(node.value)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
