"""Turns a Maestro selector into a `node[…]` selector, which matches by the same rules."""

import re

from trodden.files.emit import Inline
from trodden.files.nodes import Fields, Node
from trodden.maestro.flows import items_of, options_of
from trodden.maestro.variables import PATTERN_SIGNS, Scope, Value, joined
from trodden_core.datamodel.selectors import NODE, SelectorError, format_selector, parse_selector
from trodden_core.text import templates
from trodden_core.text.patterns import compile_pattern
from trodden_core.v1.screen_pb2 import Selector

_RELATIONS = {"below": "below", "above": "above", "leftOf": "left_of", "rightOf": "right_of"} | {
    "childOf": "inside",
    "containsChild": "has",
}
_STATES = {
    "enabled": "disabled",
    "checked": "unchecked",
    "selected": "unselected",
    "focused": "unfocused",
}
_FINDING = ("text", "id", "css", "index", "containsDescendants", *_RELATIONS, *_STATES)
KEYS = (*_FINDING, "optional", "label")


def selector_in(node: Node, what: str) -> Fields:
    return options_of(node, what, KEYS, alone="text")


def selector_of(fields: Fields, scope: Scope, point: Node | None = None) -> str:
    if not (point or fields.keys() & _FINDING):
        raise fields.node.error(f"{fields.what} names no element")
    written = format_selector(_selector(fields, scope))
    if point:
        written += f"[at={scope.template(point, 'a point').replace(' ', '')}]"
    try:
        parse_selector(written)
    except SelectorError as error:
        raise fields.node.error(f"the selector has no counterpart: {error}") from None
    return written


def presence(fields: Fields, scope: Scope, *, visible: bool) -> Inline:
    target = selector_of(fields, scope)
    return Inline(type="state", target=target, value="visible" if visible else "hidden")


def _selector(fields: Fields, scope: Scope) -> Selector:
    selector = Selector(region=NODE)
    if "css" in fields:
        if (fields.keys() & _FINDING) - {"css", "index"}:
            raise fields["css"].error('"css" beside other keys has no counterpart')
        selector = Selector(css=scope.template(fields["css"], '"css"'), index=1)
    for key, field in (("text", "text"), ("id", "key")):
        if key in fields:
            text, is_pattern = _matcher(fields[key], scope)
            if is_pattern:
                selector.patterns.add(attribute=key, value=text, regex=True)
            else:
                setattr(selector, field, text)
    for key, opposite in _STATES.items():
        if key in fields:
            selector.states.append(key if fields.flag(key) else opposite)
    related = [(kind, fields[key]) for key, kind in _RELATIONS.items() if key in fields]
    descendants = items_of(fields.get("containsDescendants"), '"containsDescendants"')
    for kind, node in (*related, *(("has", each) for each in descendants)):
        selector.relations.add(kind=kind, other=_selector(selector_in(node, "a selector"), scope))
    if "index" in fields:
        index = scope.value(fields["index"], '"index"').known or ""
        if not re.fullmatch(r"-?[0-9]{1,5}", index):
            raise fields["index"].error('"index" must be a whole number that is written out')
        selector.index = int(index) + (int(index) >= 0)
    return selector


def _matcher(node: Node, scope: Scope) -> tuple[str, bool]:
    """A template, and whether it is a pattern. Data in a pattern is text, so a value that is
    itself a pattern is written out."""
    parts = [
        Value.of(value.known or "") if value.is_a_pattern else value
        for value in scope.parts(node, "a selector's text")
    ]
    whole = joined(parts)
    if not whole.template.strip():
        return r"\s*", True
    scope.needs.in_selectors.update(templates.names(whole.template))
    if not any(PATTERN_SIGNS.search(each.known or "") for each in parts):
        return whole.template, False
    source = re.sub(r"\\Q(.*?)(?:\\E|$)", lambda quoted: re.escape(quoted[1]), whole.template)
    try:
        compile_pattern(source, lambda _: "x")
    except ValueError as error:
        if "limit" in str(error):
            raise node.error(f"the pattern cannot be used: {error}") from None
        return whole.template, False  # Maestro too takes a broken pattern for a text.
    return source, True
