"""The written form of a selector: `button[name=Delete][row=Old news]`.

A text that holds brackets, quotes or outer spaces is written as a JSON string. A CSS selector or a
regular expression may also stand bare if its brackets pair up.
"""

import json
import re
from collections.abc import Callable, Iterator

from trodden_core.datamodel.enums import ROLES
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.text import templates
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Selector, Target
from trodden_core.v1.script_pb2 import ScriptStep

ROW_SEPARATOR = " | "
"""Between the texts of a row that takes several to name."""
REGIONS = (
    *("table", "list", "row", "cell", "value", "form", "section", "dialog"),
    *("article", "navigation", "header", "aside", "footer"),
)
NODE = "node"
"""The kind of selector that is matched against the device's own tree."""
RELATIONS = ("inside", "has", "below", "above", "left_of", "right_of", "beside")
STATES = (
    *("checked", "unchecked", "selected", "focused"),
    *("enabled", "disabled", "expanded", "collapsed", "unselected", "unfocused"),
)
TEXT_FIELDS = {"name": "name", "id": "key", "testid": "test_id", "css": "css"} | {
    each: each for each in ("icon", "text", "value", "link", "row", "column", "form", "section")
}
_WITHOUT_PATTERNS = ("testid", "css", "icon")
_NUMBER_FIELDS = ("item", "index")
_FLAGS = ("dialog", "pixels")
_KINDS = (*ROLES.values, *REGIONS, NODE)
_ATTRIBUTES = (*TEXT_FIELDS, *_NUMBER_FIELDS, *RELATIONS, *STATES, *_FLAGS, "at")
_NODE_FIELDS = {"region", "text", "key", "patterns", "relations", "states", "index", "at"}
_DEEPEST = 6

_KIND = re.compile(r"\s*([A-Za-z_]*)\s*")
_OPENING = re.compile(r"\[\s*([\w-]+)\s*(?:([*~]?=)\s*)?")
_CLOSING = re.compile(r"\s*\]\s*")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"(?=\s*\])')
_BARE = re.compile(r"[^\[\]]*")
_BRACKET = re.compile(r"\\.|[\[\]]")
_NUMBER = re.compile(r"-?[1-9][0-9]{0,5}")
_POINT = re.compile(r"\s*,\s*".join([r"([0-9]{1,5}(?:\.[0-9]{1,3})?)\s*(%?)"] * 2))
_NEEDS_QUOTES = re.compile(r'[\[\]"\\]|[^\S ]|^ | $')
_WRITTEN = re.compile(
    rf"(?<![A-Za-z0-9_])(?i:[a-z_]+\[\s*[a-z_-]+\s*[*~^$]?="
    rf"|(?:{'|'.join(_KINDS)})\[(?:{'|'.join((*STATES, *_FLAGS))})\]"
    rf"|\[(?:{'|'.join(TEXT_FIELDS)})[*~]?=)"
)
_QUOTATION_OR_SELECTOR = re.compile(rf"{QUOTED.pattern}|\w+://\S+|(?P<selector>{_WRITTEN.pattern})")


class SelectorError(ValueError):
    """A selector that cannot be used."""


def selector_for(kind: str) -> Selector:
    """The selector that is this word alone, such as `button` or `table`."""
    return Selector(role=ROLES.values[kind]) if kind in ROLES.values else Selector(region=kind)


def kind_word(selector: Selector) -> str:
    return selector.region or ROLES.word(selector.role)


def row_texts(row: str) -> list[str]:
    return row.split(ROW_SEPARATOR) if row else []


def targets_in(action: Action) -> list[Target]:
    """The action's own messages: its target, and where a drag ends."""
    targets = [action.target] if action.HasField("target") else []
    return [*targets, action.drag.to] if action.HasField("drag") else targets


def targets_of(step: ScriptStep) -> list[Target]:
    """The step's own messages, so that changing one changes the step."""
    actions = [entry.action for entry in step.actions]
    dropped_on = [action.drag.to for action in actions if action.HasField("drag")]
    checks = [each for check in step.checks for each in check.any.checks or [check]]
    return [each.target for each in actions] + dropped_on + [each.target for each in checks]


def nested(selector: Selector) -> Iterator[Selector]:
    """The selector, and every one that its relations hold."""
    yield selector
    for relation in selector.relations:
        yield from nested(relation.other)


def is_node(selector: Selector) -> bool:
    return selector.region == NODE


def names_something(selector: Selector) -> bool:
    own = (selector.name, selector.key, selector.icon, selector.test_id, selector.css)
    return any((*own, selector.text, selector.value, selector.link, selector.patterns))


def names_a_dialog(selector: Selector) -> bool:
    """Whether it says that it is a dialog, or lies in one."""
    outer = (each.other for each in selector.relations if each.kind == "inside")
    return selector.dialog or selector.region == "dialog" or any(map(names_a_dialog, outer))


def is_selector(text: str) -> bool:
    """Whether a text is written as a selector, well or badly, and not in words."""
    return bool(_WRITTEN.match(text.lstrip()))


def selectors_in(words: str) -> Iterator[tuple[str, Selector]]:
    """Those outside a sentence's quotations, each as it is written. Raises `SelectorError`."""
    position = 0
    while match := _QUOTATION_OR_SELECTOR.search(words, position):
        position = match.end()
        if match["selector"]:
            parser = _Parser(words[match.start() :])
            selector, position = parser.selector(depth=0), match.start() + parser.position
            yield words[match.start() : position].rstrip(), selector


def rewrite_texts(selector: Selector, rewrite: Callable[[str], str]) -> None:
    """Changes its texts in place. What fills a placeholder in a pattern or in CSS stays text."""
    for holder, field, escape in _texts(selector):
        text = getattr(holder, field)
        setattr(holder, field, _fill(text, rewrite, escape) if escape else rewrite(text))


def rewrite_sources(selector: Selector, rewrite: Callable[[str], str]) -> None:
    """Changes its texts in place, as they are written."""
    for holder, field, _ in _texts(selector):
        setattr(holder, field, rewrite(getattr(holder, field)))


def _texts(selector: Selector) -> Iterator[tuple[object, str, Callable[[str], str] | None]]:
    """Each field that holds a text, with how data is escaped in it."""
    for each in nested(selector):
        for field in TEXT_FIELDS.values():
            if getattr(each, field):
                yield each, field, escape_css if field == "css" else None
        for pattern in each.patterns:
            yield pattern, "value", re.escape if pattern.regex else None


def _fill(source: str, rewrite: Callable[[str], str], escape: Callable[[str], str]) -> str:
    def filled(match: re.Match[str]) -> str:
        text = rewrite(match[0])
        return escape(text) if match[1] and text != match[0] else text

    return templates.PLACEHOLDER.sub(filled, source)


def escape_css(text: str) -> str:
    """Good in an identifier and in a string. Digits are left as they are, for `:nth-child()`."""
    return re.sub(r"[^\w-]", lambda match: f"\\{ord(match[0]):x} ", text)


def format_selector(selector: Selector) -> str:
    parts = [
        f"{written}={_quote(value)}"
        for written, field in TEXT_FIELDS.items()
        if (value := getattr(selector, field))
    ]
    parts += [
        f"{p.attribute}{'~' if p.regex else '*'}={_quote(p.value)}" for p in selector.patterns
    ]
    parts += [f"{each.kind}={format_selector(each.other)}" for each in selector.relations]
    parts += selector.states
    parts += [f"{field}={n}" for field in _NUMBER_FIELDS if (n := getattr(selector, field))]
    parts += [flag for flag in _FLAGS if getattr(selector, flag)]
    if selector.HasField("at"):
        at = selector.at
        parts.append(f"at={at.x:.8g}{'%' * at.x_percent},{at.y:.8g}{'%' * at.y_percent}")
    return kind_word(selector) + "".join(f"[{part}]" for part in parts)


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if _NEEDS_QUOTES.search(text) else text


def parse_selector(text: str) -> Selector:
    parser = _Parser(text)
    selector = parser.selector(depth=0)
    if parser.position < len(text):
        raise parser.unexpected(parser.position)
    return selector


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self.position = text, 0

    def selector(self, depth: int) -> Selector:
        if depth > _DEEPEST:
            raise SelectorError(f"selectors can be nested only {_DEEPEST} deep")
        rest, head = self._text[self.position :], self._take(_KIND)
        if (kind := head[1].lower() if head else "") not in _KINDS:
            raise SelectorError(
                f'a selector starts with a role, as in button[name=Save], not "{rest[:40]}"'
                + _advice(rest, kind)
            )
        selector, seen = selector_for(kind), set()
        while opening := self._take(_OPENING):
            name, operator = opening[1].lower().replace("-", "_"), opening[2] or ""
            if name in seen and operator in ("", "=") and name not in RELATIONS:
                raise SelectorError(f'the selector gives "{name}" twice')
            if operator in ("", "="):
                seen.add(name)
            if name in RELATIONS and operator == "=":
                selector.relations.add(kind=name, other=self.selector(depth + 1))
                value = None
            else:
                value = self._value(paired=name == "css" or operator == "~=") if operator else ""
            if not self._take(_CLOSING):
                raise self.unexpected(opening.start())
            if value is not None:
                _set(selector, name, operator, value)
        _check_node(selector)
        if selector.css and selector.test_id:
            raise SelectorError("a selector has [css=…] or [testid=…], not both")
        return selector

    def unexpected(self, position: int) -> SelectorError:
        return SelectorError(f'expected [attribute=value] at "{self._text[position:][:40]}"')

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self.position):
            self.position = match.end()
        return match

    def _value(self, *, paired: bool) -> str:
        start = self.position
        if not self._take(_QUOTED):
            if paired:
                self._skip_paired_brackets()
            else:
                self._take(_BARE)
        return self._text[start : self.position].strip()

    def _skip_paired_brackets(self) -> None:
        depth = 0
        for bracket in _BRACKET.finditer(self._text, self.position):
            depth += {"[": 1, "]": -1}.get(bracket[0], 0)
            if depth < 0:
                self.position = bracket.start()
                return


def _check_node(selector: Selector) -> None:
    if any(is_node(each.other) != is_node(selector) for each in selector.relations):
        raise SelectorError("a node can be related only to another node")
    given = {field.name for field, _ in selector.ListFields()}
    patterns = {each.attribute for each in selector.patterns}
    if is_node(selector) and (given - _NODE_FIELDS or patterns - {"text", "id"}):
        raise SelectorError("a node takes only text, id, states, relations, index and at")


def _advice(text: str, first_word: str) -> str:
    """For a text that does not start with a role."""
    if text.lstrip().startswith("[") and is_selector(text):
        return '; "element" is any role'
    if "[" in text and (role := did_you_mean(first_word, _KINDS)):
        return role
    if re.match(r"\s*(?:[#.\[]|[a-z]+[#.:\[][\w-]|[a-z]+ *>)", text):
        return "; write CSS as element[css=…]"
    return "; for whatever has this label, write element[name=…]"


def _set(selector: Selector, name: str, operator: str, value: str) -> None:
    if name not in _ATTRIBUTES:
        hint = did_you_mean(name, _ATTRIBUTES)
        raise SelectorError(f'unknown selector attribute "{name}"{hint}')
    if operator in ("*=", "~=") and (name not in TEXT_FIELDS or name in _WITHOUT_PATTERNS):
        raise SelectorError(f"[{name}] takes no pattern, so it cannot have {operator}")
    if name in TEXT_FIELDS:
        if not (text := _unquote(value)):
            raise SelectorError(f"[{name}=…] needs a value")
        if operator == "~=":
            _check_regex(text)
        if operator in ("*=", "~="):
            selector.patterns.add(attribute=name, value=text, regex=operator == "~=")
        else:
            setattr(selector, TEXT_FIELDS[name], text)
    elif name in _NUMBER_FIELDS:
        if not _NUMBER.fullmatch(value):
            raise SelectorError(f'[{name}=…] counts from 1, or is -1 for the last, not "{value}"')
        setattr(selector, name, int(value))
    elif name == "at":
        selector.at.CopyFrom(_point(value))
    elif name in RELATIONS:
        raise SelectorError(f"[{name}=…] needs a selector, as in [{name}=text[name=Total]]")
    elif value:
        raise SelectorError(f"[{name}] takes no value")
    elif name in STATES:
        selector.states.append(name)
    else:
        setattr(selector, name, True)


def _check_regex(source: str) -> None:
    from trodden_core.text.patterns import compile_pattern

    try:
        compile_pattern(source, lambda _: "x")
    except ValueError as error:
        raise SelectorError(f'"{source[:40]}" is no usable regular expression: {error}') from error


def _point(value: str) -> Selector.Point:
    if not (match := _POINT.fullmatch(value)):
        raise SelectorError(f'[at=…] is a point such as 25%,50% or 10,20, not "{value}"')
    x, x_percent, y, y_percent = match.groups()
    if (x_percent and float(x) > 100) or (y_percent and float(y) > 100):
        raise SelectorError(f"[at={value}] lies outside the element")
    return Selector.Point(
        x=float(x), y=float(y), x_percent=bool(x_percent), y_percent=bool(y_percent)
    )


def _unquote(value: str) -> str:
    try:
        text = str(json.loads(value)) if value.startswith('"') else value
        text.encode()
    except ValueError as error:
        raise SelectorError(f"{value!r} is not a well-formed quoted text") from error
    return text
