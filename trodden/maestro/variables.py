"""Turns Maestro's `${…}` into templates, and notes the variables that a flow gets from outside."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trodden.files.data import SECRET
from trodden.files.emit import Inline, Plain
from trodden.files.javascript import require_syntax
from trodden.files.nodes import Node
from trodden.files.variables import DOLLAR
from trodden.maestro.javascript import Expression, Unsupported, free_names, names_in, parse
from trodden_core.beside.steps import is_secret
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Beside

Step = dict[str, Plain]

UNDEFINED = "undefined"
"""What Maestro gives for a variable that nothing has set."""
COPIED = "copiedText"
SCRIPT = re.compile(r"(?<!\\)\$\{([^$]*)\}")
PATTERN_SIGNS = re.compile(r"[\\.*+?|()\[\]{}^$]")
_BUILT_IN = {"output", "maestro", "faker", "http", "console", "json", "relativePoint"}
_OF_THE_RUN = {"MAESTRO_DEVICE_UDID", "MAESTRO_SHARD_ID", "MAESTRO_SHARD_INDEX"}
_LACKING = {"faker", "Java", "Intl", *_OF_THE_RUN}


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
    pastes: bool = False
    """It uses what was copied, which outlasts a sub-flow."""
    copied: list[Value] = field(default_factory=list)

    def add(self, name: str, default: str | None = None) -> None:
        earlier = self.defaults.get(name)
        if default is not None and earlier not in (None, default):
            raise Unsupported
        self.defaults[name] = earlier if default is None else default
        if name in self.tested and self.defaults[name] is not None:
            raise Unsupported  # The default would change the outcome of the test.


@dataclass
class Computed:
    """The steps that work out one file's `${…}` as the case runs."""

    prefix: str = "js"
    steps: dict[str, Step] = field(default_factory=dict)
    """By the name that each saves."""
    _taken: int = 0

    def add(self, step: Step, *, secret: bool) -> Value:
        name = f"{self.prefix}_{len(self.steps) + 1}"
        if is_secret(Beside.Save(name=name)):  # Only because of what the flow is called.
            name = f"js_{len(self.steps) + 1}"
        self.steps[name] = step | {"save": {name: Inline(secret="true") if secret else None}}
        return Value(templates.placeholder(name))

    def take(self) -> list[Step]:
        """Those that have yet to be put before the step that needs them."""
        taken, self._taken = self._taken, len(self.steps)
        return list(self.steps.values())[taken:]

    def require_texts(self, names: set[str]) -> None:
        """Maestro would match by a computed pattern, and a case must not pass by missing it."""
        for step in (step for name, step in self.steps.items() if name in names):
            step["javascript"] = f"literal({step['javascript']})"


@dataclass(frozen=True)
class Scope:
    needs: Needs
    computed: Computed = field(default_factory=Computed)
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
            if at % 2:
                yield self._result_of(node, piece.strip()) if piece.strip() else Value.of("")
            elif piece:
                yield Value.of(piece.replace("\\${", "${"))

    def _result_of(self, node: Node, code: str) -> Value:
        with self.without_an_engine():
            return self.evaluate(parse(code))
        words = re.findall(r"\w+", code)
        secret = any(is_secret(Beside.Save(name=word)) for word in words)
        return self.computed.add(self.javascript(node, code), secret=secret)

    @contextmanager
    def without_an_engine(self) -> Iterator[None]:
        """Ends quietly, with nothing noted, where the JavaScript turns out to need one."""
        defaults, tested = dict(self.needs.defaults), set(self.needs.tested)
        try:
            yield
        except Unsupported:
            self.needs.defaults, self.needs.tested = defaults, tested

    def javascript(self, node: Node, code: str) -> Step:
        """A step that runs it, with the variables that it uses."""
        require_syntax(code, node)
        free, given = free_names(code), dict[str, Plain]()
        for name in (name for name in names_in(code) if name in free or name in self.values):
            if name in _LACKING:
                raise node.error(f"{name} has no counterpart in a case's JavaScript")
            if name not in self.values and not name.startswith("MAESTRO_"):
                self.needs.tested.add(name)
            try:
                given[name] = self.named(name).template
            except Unsupported:
                raise node.error(f"{name} has a default, and is used without it too") from None
        if COPIED in code:
            given[COPIED] = self.named(f"maestro.{COPIED}").template
            self.needs.tested.add(COPIED)
        return {"javascript": code, **({"with": given} if given else {})}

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
                if fallback.known is not None and not self._is_computed(name):
                    return self.named(name, fallback.template)
        raise Unsupported

    def _is_computed(self, name: str) -> bool:
        template = self.values.get(name, Value("")).template
        return not self.computed.steps.keys().isdisjoint(templates.names(template))

    def named(self, name: str, default: str | None = None) -> Value:
        if name in self.values:
            return self.values[name]
        if name == f"maestro.{COPIED}" and default is None:
            self.needs.pastes = True
            return Value(templates.placeholder(COPIED))
        if "." in name or name in _BUILT_IN or name in _OF_THE_RUN:
            raise Unsupported
        if name.startswith("MAESTRO_") and default is None:  # Maestro reads these from the shell.
            return Value(templates.placeholder(SECRET + name))
        self.needs.add(name, default)
        return Value(templates.placeholder(name))


def _is_text(expression: Expression) -> bool:
    """A variable is always a text, and two numbers would be added."""
    return expression.kind in ("text", "+", "name")


def joined(values: list[Value]) -> Value:
    texts = [each.known for each in values if each.known is not None]
    template = ""
    for each in values:
        if template.endswith("$") and each.template:
            template = template[:-1] + templates.placeholder(DOLLAR)
        template += each.template
    return Value(template, "".join(texts) if len(texts) == len(values) else None)
