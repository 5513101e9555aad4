"""Turns Maestro's `${…}` into templates, and notes the variables that a flow gets from outside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trodden.errors import InputError
from trodden.files.data import SECRET
from trodden.files.nodes import Node
from trodden.files.variables import DOLLAR
from trodden.maestro.javascript import Expression, Unsupported, parse
from trodden_core.text import shorten, templates

UNDEFINED = "undefined"
"""What Maestro gives for a variable that nothing has set."""
COPIED = "copiedText"
SCRIPT = re.compile(r"(?<!\\)\$\{([^$]*?)\}")
PATTERN_SIGNS = re.compile(r"[\\.*+?|()\[\]{}^$]")
_BUILT_IN = {"output", "maestro", "faker", "http", "console", "json", "relativePoint"}
_OF_THE_RUN = {"MAESTRO_DEVICE_UDID", "MAESTRO_SHARD_ID", "MAESTRO_SHARD_INDEX"}


class Value(NamedTuple):
    template: str
    known: str | None = None
    """Its text, if the flows themselves say it."""

    @classmethod
    def of(cls, text: str) -> "Value":
        """A dollar sign that could be taken for the start of a placeholder is spelt out."""
        escaped = re.sub(r"\$(?=[$A-Za-z_])", templates.placeholder(DOLLAR), templates.escape(text))
        return cls(templates.escape(text) if "${" in text else escaped, text)

    @property
    def is_a_pattern(self) -> bool:
        return bool(self.known and PATTERN_SIGNS.search(self.known))


@dataclass
class Needs:
    """What one file takes from whoever runs it."""

    defaults: dict[str, str | None] = field(default_factory=dict)
    """By name, with the text after `||`."""
    tested: set[str] = field(default_factory=set)
    in_selectors: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)
    kept: list[tuple[str, Value]] = field(default_factory=list)
    """This and `read` are of the values that outlast a sub-flow: `output`, and what was copied."""

    def add(self, name: str, default: str | None = None) -> None:
        earlier = self.defaults.get(name)
        if default is not None and earlier not in (None, default):
            raise Unsupported
        self.defaults[name] = earlier if default is None else default
        if name in self.tested and self.defaults[name] is not None:
            raise Unsupported  # The default would change the outcome of the test.


@dataclass(frozen=True)
class Scope:
    needs: Needs
    values: dict[str, Value] = field(default_factory=dict)

    def with_values(self, values: dict[str, Value]) -> "Scope":
        return replace(self, values=self.values | values)

    def environment(self, node: Node | None) -> dict[str, Value]:
        pairs = [] if node is None or node.missing else node.pairs('"env"')
        return {key.value: self.value(value, f'"{key.value}"') for key, value in pairs}

    def template(self, node: Node, what: str) -> str:
        return self.value(node, what).template

    def value(self, node: Node, what: str) -> Value:
        return joined(list(self.parts(node, what)))

    def parts(self, node: Node, what: str) -> Iterator[Value]:
        for at, piece in enumerate(SCRIPT.split(node.text(what))):
            try:
                if at % 2:
                    yield self.evaluate(parse(piece)) if piece.strip() else Value.of("")
                elif piece:
                    yield Value.of(piece.replace("\\${", "${"))
            except Unsupported:
                raise javascript_error(node, piece) from None

    def evaluate(self, expression: Expression) -> Value:
        match expression:
            case Expression("text" | "number" | "word", text):
                return Value.of(text)
            case Expression("name", name):
                return self.named(name)
            case Expression("+", _, operands) if any(map(_is_text, operands)):
                return joined(list(map(self.evaluate, operands)))
            case Expression("||", _, (Expression("name", name), otherwise)):
                fallback = self.evaluate(otherwise)
                if (known := self.values.get(name, Value("")).known) is not None:
                    return self.values[name] if known else fallback
                if fallback.known is not None:
                    return self.named(name, fallback.template)
        raise Unsupported

    def named(self, name: str, default: str | None = None) -> Value:
        if name in self.values:
            return self.values[name]
        if (kept := kept_name(name)) and default is None:
            self.needs.read.add(kept)
            return Value(templates.placeholder(kept))
        if "." in name or name in _BUILT_IN or name in _OF_THE_RUN:
            raise Unsupported
        if name.startswith("MAESTRO_") and default is None:  # Maestro reads these from the shell.
            return Value(templates.placeholder(SECRET + name))
        self.needs.add(name, default)
        return Value(templates.placeholder(name))


def kept_name(name: str) -> str:
    """What a case calls `output.user.name` or `maestro.copiedText`. Empty for any other name."""
    if name == f"maestro.{COPIED}":
        return COPIED
    is_kept = name.startswith("output.") and not name.endswith(".length")
    return name.replace(".", "_") if is_kept else ""


def _is_text(expression: Expression) -> bool:
    """A variable is always a text. What is in `output` may be a number, which would be added."""
    return expression.kind in ("text", "+") or (
        expression.kind == "name" and not kept_name(expression.value)
    )


def joined(values: list[Value]) -> Value:
    texts = [each.known for each in values if each.known is not None]
    template = ""
    for each in values:
        if template.endswith("$") and each.template:
            template = template[:-1] + templates.placeholder(DOLLAR)
        template += each.template
    return Value(template, "".join(texts) if len(texts) == len(values) else None)


def javascript_error(node: Node, source: str) -> InputError:
    return node.error(f"JavaScript cannot be carried over: {shorten(source, 60)}")
