"""Writes texts, lists and maps as YAML lines, with stable quoting and layout.

Not a YAML library's emitter, whose quoting differs and would change the bytes of stored scripts.
"""

import json
import re
from typing import TypeGuard

Plain = str | list["Plain"] | dict[str, "Plain"] | None


class Inline(dict[str, Plain]):
    """A map that is written on one line."""


_NEEDS_QUOTES = re.compile(r"^$|^[-?:,\[\]{}#&*!|>'\"%@`=<~ ]|[: ]$|: | #")
_NEEDS_QUOTES_INLINE = re.compile(r"[,\[\]{}:?]")


def lines_of(value: list[Plain] | dict[str, Plain]) -> list[str]:
    if isinstance(value, list):
        return [line for item in value for line in item_lines(item)]
    return [line for key, item in value.items() for line in entry_lines(key, item)]


def item_lines(value: Plain) -> list[str]:
    if not _is_block(value):
        return [f"- {_one_line(value, inside=False)}"]
    first, *rest = lines_of(value)
    return [f"- {first}", *indent(rest, 2)]


def entry_lines(key: str, value: Plain) -> list[str]:
    key = _one_line(key, inside=False)
    if not _is_block(value):
        return [f"{key}: {_one_line(value, inside=False)}" if value is not None else f"{key}:"]
    return [f"{key}:", *indent(lines_of(value), 2)]


def indent(lines: list[str], columns: int) -> list[str]:
    return [" " * columns + line for line in lines]


def _is_block(value: Plain) -> TypeGuard[list[Plain] | dict[str, Plain]]:
    return bool(value) and not isinstance(value, str | Inline)


def _one_line(value: Plain, *, inside: bool = True) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_one_line(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_one_line, value)) + "]"
    text = value or ""
    if not text.isprintable():
        return '"' + "".join(map(_escape, text)) + '"'
    if _NEEDS_QUOTES.search(text) or (inside and _NEEDS_QUOTES_INLINE.search(text)):
        return "'" + text.replace("'", "''") + "'"
    return text


def _escape(character: str) -> str:
    return json.dumps(character, ensure_ascii=not character.isprintable())[1:-1]
