"""The written form of a selector: `button[name=Delete][row=Old news]`.

A value that holds brackets, quotes or outer spaces is written as a JSON string.
"""

import json
import re

from trodden_core.datamodel.enums import ROLES
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1.screen_pb2 import Selector, Target
from trodden_core.v1.script_pb2 import ScriptStep

TEXT_FIELDS = {"name": "name", "id": "key", "icon": "icon", "row": "row", "section": "section"}
ROW_SEPARATOR = " | "
"""Between the texts of a row that takes several to name."""
_NUMBER_FIELDS = ("item", "index")
_FLAGS = ("dialog", "pixels")
_ROLE = re.compile(r"\s*([A-Za-z_]*)")
_ATTRIBUTE = re.compile(r'\s*\[\s*(\w+)\s*(?:=\s*+("(?:[^"\\]|\\.)*"\s*|[^\[\]]*))?\]\s*')
_NUMBER = re.compile(r"-?[1-9][0-9]{0,5}")
_NEEDS_QUOTES = re.compile(r'[\[\]"\\]|[^\S ]|^ | $')


class SelectorError(ValueError):
    """A selector that cannot be read."""


def row_texts(row: str) -> list[str]:
    return row.split(ROW_SEPARATOR) if row else []


def targets_of(step: ScriptStep) -> list[Target]:
    """The step's own messages, so that changing one changes the step."""
    actions = [entry.action for entry in step.actions]
    dropped_on = [action.drag.to for action in actions if action.HasField("drag")]
    return [each.target for each in actions] + dropped_on + [each.target for each in step.checks]


def format_selector(selector: Selector) -> str:
    parts = [ROLES.word(selector.role)]
    for written, field in TEXT_FIELDS.items():
        if value := getattr(selector, field):
            quoted = json.dumps(value, ensure_ascii=False) if _NEEDS_QUOTES.search(value) else value
            parts.append(f"[{written}={quoted}]")
    parts += [f"[{field}={n}]" for field in _NUMBER_FIELDS if (n := getattr(selector, field))]
    parts += [f"[{flag}]" for flag in _FLAGS if getattr(selector, flag)]
    return "".join(parts)


def parse_selector(text: str) -> Selector:
    start = _ROLE.match(text)
    assert start is not None
    role = start[1].lower()
    if role not in ROLES.values:
        raise SelectorError(
            f'a selector starts with a role, as in button[name=Save], not "{text[:40]}"'
            + did_you_mean(role, ROLES.values)
        )
    selector = Selector(role=ROLES.values[role])
    position, end, seen = start.end(), len(text.rstrip()), set()
    while position < end:
        attribute = _ATTRIBUTE.match(text, position)
        if attribute is None:
            raise SelectorError(f'expected [attribute=value] at "{text[position:][:40]}"')
        name = attribute[1].lower()
        if name in seen:
            raise SelectorError(f'the selector gives "{name}" twice')
        seen.add(name)
        _set(selector, name, (attribute[2] or "").strip())
        position = attribute.end()
    return selector


def _set(selector: Selector, name: str, value: str) -> None:
    if name in TEXT_FIELDS:
        if not (text := _unquote(value)):
            raise SelectorError(f"[{name}=…] needs a value")
        setattr(selector, TEXT_FIELDS[name], text)
    elif name in _NUMBER_FIELDS:
        if not _NUMBER.fullmatch(value):
            raise SelectorError(f'[{name}=…] counts from 1, or is -1 for the last, not "{value}"')
        setattr(selector, name, int(value))
    elif name in _FLAGS:
        if value:
            raise SelectorError(f"[{name}] takes no value")
        setattr(selector, name, True)
    else:
        known = [*TEXT_FIELDS, *_NUMBER_FIELDS, *_FLAGS]
        raise SelectorError(f'unknown selector attribute "{name}"' + did_you_mean(name, known))


def _unquote(value: str) -> str:
    try:
        text = str(json.loads(value)) if value.startswith('"') else value
        text.encode()
    except ValueError as error:
        raise SelectorError(f"{value!r} is not a well-formed quoted text") from error
    return text
