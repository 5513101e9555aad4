"""Reads and writes the actions of scripts and exact steps, as the table of actions lays down."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from trodden.files.emit import Inline, Plain, item_lines
from trodden.files.nodes import Fields, Map, Node, Scalar
from trodden_core.datamodel.actions import (
    ACTION_TYPES,
    ActionType,
    Parameter,
    Trait,
    fill_text,
    malformed,
    type_of,
)
from trodden_core.datamodel.enums import CHANGES
from trodden_core.datamodel.keys import Chord
from trodden_core.datamodel.selectors import (
    SelectorError,
    format_selector,
    parse_selector,
    rewrite_sources,
    targets_in,
)
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptAction


def keys_of(row: ActionType) -> list[str]:
    """What may be written beside the verb."""
    keys = [each.name for each in row.parameters[bool(row.argument) :]]
    return [*keys, "target"] if row.optional_target else keys


VERBS = {
    verb: row
    for row in ACTION_TYPES.values()
    for verb in (row.verbs.choices if row.verbs else [row.name])
}
ACTION_KEYS = dict.fromkeys([*VERBS, *(key for row in VERBS.values() for key in keys_of(row))])
_COMMON_KEYS = ("was", "effect", "reveals")
_RECORDED_KEYS = (*_COMMON_KEYS, "to_was")
_DURATION = re.compile(r"([0-9]{1,7}(?:\.[0-9]+)?) *(ms|s)")
_LONGEST_WAIT_MS = 3_600_000
# Written name, then field of Fingerprint.
_WAS_TEXTS = {"name": "label", "id": "key"} | {
    key: key for key in ("icon", "link", "section", "place", "look", "question")
}
_WAS_LISTS = ("near", "rivals", "row_words")
_WAS_KEYS = (*_WAS_TEXTS, *_WAS_LISTS)


def read_action(node: Node, recorded: ScriptAction) -> None:
    fields = as_a_map(node).fields("an action", (*ACTION_KEYS, *_RECORDED_KEYS))
    _read_action(fields, recorded.action)
    recorded.line, recorded.reveals = node.line, fields.flag("reveals")
    if "effect" in fields:
        _read_effect(fields["effect"], recorded.effect)


def read_exact_action(fields: Fields, template: Callable[[Node, str], str]) -> ScriptAction:
    """One that a case gives. `fields` may be a whole step's."""
    own = Fields(fields.node, fields.what)
    own.update({key: node for key, node in fields.items() if key in ACTION_KEYS})
    entry = ScriptAction(line=fields.node.line)
    verb = _read_action(own, action := entry.action)
    entry.line = own[verb].line or entry.line

    def fill(key: str, text: str) -> str:
        node = own.get(key, own[verb])
        return template(Scalar(node.path, node.line, value=text, quoted=True), f'"{key}"')

    for key, target in zip(("target", "to"), targets_in(action), strict=False):
        rewrite_sources(target.selector, partial(fill, key))
    row = type_of(action)
    for each in (each for each in row.parameters if each.type == "text"):
        text = fill(each.name, row.value(action, each))
        setattr(getattr(action, row.name), each.name, text)
        if not (text.strip() or each.name == "text"):
            raise own.get(each.name, own[verb]).error(f'"{verb}" needs a value that is not empty')
    for each in (each for each in type_of(action).parameters if each.type == "texts"):
        fill_text(action, partial(fill, each.name))
    if why := malformed(action):
        raise own[verb].error(why)
    return entry


def as_a_map(node: Node) -> Node:
    """A verb that takes nothing may stand alone, as in "- back"."""
    if isinstance(node, Scalar) and node.value.isidentifier():
        return Map(node.path, node.line, entries=[(node, Scalar(node.path, node.line))])
    return node


def _read_action(fields: Fields, action: Action) -> str:
    """Returns its verb."""
    verbs = fields.keys() & VERBS.keys()
    if len(verbs) != 1:
        raise fields.node.error('an action has one verb, as in "- tap: button[name=Save]"')
    row = VERBS[verb := verbs.pop()]
    fields.what = f'"{verb}"'
    ends = (f"{each.name}_was" for each in row.parameters if each.type == "target")
    fields.allow_only((verb, *keys_of(row), *ends, *_COMMON_KEYS), fields.what)
    message, needs_target = getattr(action, row.name), Trait.NEEDS_TARGET in row.traits
    message.SetInParent()
    read_target(fields, verb if needs_target else "target", "was", action.target)
    if not (needs_target or row.argument or fields[verb].missing):
        raise fields[verb].error(f'"{verb}" takes no value')
    if row.verbs:
        setattr(message, row.verbs.name, row.verbs.choices[verb])
    for each in row.parameters:
        _read_parameter(fields, verb if each is row.argument else each.name, each, message)
    return verb


def _read_parameter(fields: Fields, key: str, parameter: Parameter, message: Any) -> None:
    name, what = parameter.name, f'"{key}"'
    match parameter.type:
        case "flag":
            setattr(message, name, fields.flag(key, True))
        case _ if parameter.optional and key not in fields:
            pass
        case "text":
            setattr(message, name, fields[key].text(what))
        case "texts":
            getattr(message, name).extend(fields.texts(key))
        case "choice" if parameter.choices.keys() == {"true"}:
            setattr(message, name, fields.flag(key))
        case "choice":
            setattr(message, name, fields[key].choice(what, parameter.choices))
        case "key":
            try:
                setattr(message, name, str(Chord.parse(fields[key].words(what))))
            except ValueError as error:
                raise fields[key].error(str(error)) from None
        case "duration":
            setattr(message, name, _read_duration(fields[key], what))
        case "target":
            fields[key].words(what)
            read_target(fields, key, f"{key}_was", getattr(message, name))


def _read_duration(node: Node, what: str) -> int:
    if match := _DURATION.fullmatch(node.words(what).lower()):
        duration_ms = round(float(match[1]) * (1000 if match[2] == "s" else 1))
        if duration_ms <= _LONGEST_WAIT_MS:
            return duration_ms
    raise node.error(f'{what} takes up to an hour, written as "2 s" or "500 ms"')


def _read_effect(node: Node, effect: Effect) -> None:
    if not isinstance(node, Map):
        effect.change = node.choice('"effect"', CHANGES.values)
        return
    fields = node.fields('"effect"', CHANGES.values)
    if len(fields) != 1:
        raise node.error('"effect" names one change, as in {screen: Welcome}')
    (change,) = fields
    effect.change, effect.title = CHANGES.values[change], fields.text(change)


def read_target(fields: Fields, selector_key: str, was_key: str, target: Target) -> None:
    """Leaves `target` unset if there is no selector."""
    if selector_key not in fields:
        if was_key in fields:
            raise fields[was_key].error(f'"{was_key}" needs a selector; remove it')
        return
    node = fields[selector_key]
    if node.missing:
        raise node.error(f'"{selector_key}" needs a selector, such as button[name=Save]')
    try:
        target.selector.CopyFrom(parse_selector(node.text("a selector")))
    except SelectorError as error:
        bare = node.value if isinstance(node, Scalar) and not node.quoted else ""
        hint = '; if it holds " #", put it in quotes' * (bare.count("[") > bare.count("]"))
        raise node.error(f"{error}{hint}") from None
    if was_key in fields:
        was, fingerprint = fields[was_key].fields(f'"{was_key}"', _WAS_KEYS), target.fingerprint
        fingerprint.SetInParent()
        for key in was:
            if key in _WAS_TEXTS:
                setattr(fingerprint, _WAS_TEXTS[key], was.text(key))
            else:
                getattr(fingerprint, key).extend(was.texts(key))


def write_action(recorded: ScriptAction) -> dict[str, Plain]:
    action, row = recorded.action, type_of(recorded.action)
    verb, selector = row.verb(action), format_selector(action.target.selector)
    written: dict[str, Plain] = {verb: selector if Trait.NEEDS_TARGET in row.traits else None}
    for each in row.parameters:
        key = verb if each is row.argument else each.name
        written |= _write_parameter(key, each, row.value(action, each))
    if row.optional_target and action.HasField("target"):
        written["target"] = selector
    if recorded.reveals:
        written["reveals"] = "true"
    if change := CHANGES.word(recorded.effect.change):
        title = recorded.effect.title
        written["effect"] = Inline({change: title}) if title else change
    return written | write_fingerprint(action.target, "was")


def _write_parameter(key: str, parameter: Parameter, value: Any) -> dict[str, Plain]:
    match parameter.type:
        case "flag":
            return {} if value else {key: "false"}
        case "texts":
            return {key: list(value)} if value else {}
        case "duration":
            return {key: f"{value} ms" if value % 1000 else f"{value // 1000} s"}
        case "target":
            return {key: format_selector(value.selector), **write_fingerprint(value, f"{key}_was")}
    return {} if parameter.optional and not value else {key: parameter.word(value)}


def write_fingerprint(target: Target, key: str) -> dict[str, Plain]:
    known = target.fingerprint
    was = Inline({name: text for name, f in _WAS_TEXTS.items() if (text := getattr(known, f))})
    was.update({field: list(texts) for field in _WAS_LISTS if (texts := getattr(known, field))})
    return {key: was} if was else {}


def exact_step(action: Action) -> str:
    """The lines to paste into a case's steps."""
    written = write_action(ScriptAction(action=action))
    return "\n".join(item_lines(written))
