"""Reads a step as an agent sends it: a case's step, whose actions may name controls by number."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trodden.authoring.pointing import POINTED, point
from trodden.errors import InputError
from trodden.files.actions import ACTION_KEYS, VERBS
from trodden.files.beside_keys import COMMANDS
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.nodes import node_of
from trodden.files.text import read_text
from trodden.files.variables import Data
from trodden.suites.loading import without_passwords
from trodden_core.datamodel.actions import Trait, text_of
from trodden_core.screen_outline import quote
from trodden_core.secrecy.passwords import may_type, veiled
from trodden_core.text import has_phrase, templates
from trodden_core.v1.live_pb2 import Pointed
from trodden_core.v1.screen_pb2 import Element

Written = dict[str, Any]
"""A step with the keys of a case file, and only texts for values."""

_PLAIN_KEYS = {"actor", "intent", "data", "assert", "actions", *ACTION_KEYS}
_NUMBER = re.compile(r"\[?([0-9]{1,9})\]?")
_ENTERING = ("input_text", "select", "set_slider")


@dataclass
class SentStep:
    written: Written
    """What the case will hold."""
    actions: list[Any]
    """What only its script will."""

    @property
    def continues(self) -> bool:
        """It has no words of its own, and so adds to the step before it."""
        return self.written.keys() <= {"actor", "assert"} and bool(
            self.written.keys() - {"actor"} or self.actions
        )


def read_step(sent: str | Mapping[str, Any]) -> SentStep:
    """A text is an intent. Actions are pointed if they have an intent, a list or a number."""
    step = {"intent": sent} if isinstance(sent, str) else {k.casefold(): v for k, v in sent.items()}
    own = {key: value for key, value in step.items() if key in ACTION_KEYS}
    points = "intent" in step or "actions" in step or any(_number(own, key) for key in own)
    of_the_device = any(Trait.WRITTEN_ONLY in VERBS[key].traits for key in own.keys() & VERBS)
    if of_the_device or not (points and is_plain(step)):
        return SentStep(step, [])
    if own and "actions" in step:
        raise InputError('a step has one action or "actions", not both')
    words = {key: step[key] for key in ("actor", "intent", "data", "assert") if key in step}
    return SentStep(words, [own] if own else listed(step.get("actions")))


def as_written(value: object, hide: Callable[[str], str]) -> Any:
    """JSON as a case file would hold it, with each text passed through `hide`."""
    if isinstance(value, Mapping):
        typed = {"request", "stub"} & value.keys() and isinstance(value.get("json"), dict | list)
        body = {"json": json.dumps(value["json"], ensure_ascii=False)} if typed else {}
        return {str(key): as_written(each, hide) for key, each in {**value, **body}.items()}
    if isinstance(value, list):
        return [as_written(each, hide) for each in value]
    if value is None:
        return None
    return hide(value) if isinstance(value, str) else json.dumps(value)


def read_content(path: Path, encoding: str) -> tuple[str, Written]:
    """A case file's text, and what it says."""
    text = read_text(path, encoding).text
    content = plain(parse_document(text, path).root)
    return text, {k.casefold(): v for k, v in content.items()} if isinstance(content, dict) else {}


def is_plain(step: Written) -> bool:
    return step.keys() <= _PLAIN_KEYS


def title(step: Written) -> str:
    """Without text that may turn out to be a password."""
    words = without_passwords(str(step.get("intent") or step.get("use") or next(iter(step), "")))
    return quote(veiled(words) if may_type(words) else words, 60)


def is_visual(part: object) -> bool:
    """Whether a step or any part of it is a visual check."""
    if not isinstance(part, dict):
        return isinstance(part, list) and any(map(is_visual, part))
    keys = {key.casefold(): value for key, value in part.items() if key.casefold() != "data"}
    return str(keys.get("type")).strip().casefold() == "visual" or is_visual([*keys.values()])


def runs_a_command(step: object) -> bool:
    """Whether a step or one within it does. A sub-flow's file is the user's own."""
    if not isinstance(step, dict):
        return isinstance(step, list) and any(map(runs_a_command, step))
    keys = [(key.strip().lower(), value) for key, value in step.items()]
    return any(
        k in COMMANDS or (k in ("steps", "then", "else") and runs_a_command(v)) for k, v in keys
    )


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def pointed_actions(step: SentStep, data: Data, element: Callable[[int], Element]) -> list[Pointed]:
    """A value that the step's words lack becomes its data, so that the case shows it."""
    found = []
    for action in step.actions:
        keys = action if isinstance(action, dict) else {}
        named = {key: element(number) for key in keys if (number := _number(keys, key))}
        to = named.get("to")
        target = next((each for key, each in named.items() if key != "to"), None)
        written = keys | dict.fromkeys(named, POINTED) if named else action
        found.append(
            pointed := point(data, written, target.id if target else "", to.id if to else "")
        )
        if to and not target:
            raise InputError("a drag has numbers at both ends, or selectors at both")
        if (kind := pointed.action.WhichOneof("kind")) in (*_ENTERING, "open_link", "upload"):
            selector = pointed.action.target.selector
            label = (target.label or target.key) if target else selector.name or selector.key
            key = label if kind in _ENTERING else "address" if kind == "open_link" else "file"
            _add_datum(step.written, key, text_of(pointed.action), data)
    return found


def _number(action: Mapping[str, Any], key: str) -> int:
    """Of the control that this key names, or 0."""
    targets = key in ("target", "to") or (key in VERBS and Trait.NEEDS_TARGET in VERBS[key].traits)
    found = _NUMBER.fullmatch(str(action[key]).strip()) if targets else None
    return int(found[1]) if found else 0


def _add_datum(step: Written, label: str, value: str, data: Data) -> None:
    given = step.get("data", {})
    if not value or not isinstance(given, dict) or value in given.values():
        return
    words = data.template(node_of(step.get("intent")), '"intent"')
    if value in words if templates.names(value) else has_phrase(words, value):
        return
    name = re.sub(r"[{}:：*]", "", label).strip()[:60] or "text"
    names = (name + f" {count}" * (count > 1) for count in range(1, len(given) + 2))
    step["data"] = given | {next(each for each in names if each not in given): value}
    if "assert" in step:
        step["assert"] = step.pop("assert")  # It reads best at the end.
