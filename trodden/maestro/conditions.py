"""Turns a Maestro condition on the platform or on variables into conditions of steps."""

from dataclasses import dataclass
from itertools import product

from trodden.files.emit import Inline, Plain
from trodden.files.nodes import Node
from trodden.maestro.javascript import Expression, Unsupported, parse
from trodden.maestro.variables import COPIED, SCRIPT, UNDEFINED, Scope, Step, Value
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.text import templates

_EVERYWHERE = frozenset(PLATFORMS.values)
_FALSE_TEXTS = ("", "false", UNDEFINED, "null", "0")
_PLATFORM = Expression("name", "maestro.platform")
_MOST_CLAUSES = 4


@dataclass(frozen=True)
class Clause:
    """Tests that must all hold."""

    platforms: frozenset[str] = _EVERYWHERE
    data: tuple[Plain, ...] = ()

    def written(self) -> list[Plain]:
        places: list[Plain] = [*sorted(self.platforms)]
        return [*([] if self.platforms == _EVERYWHERE else [Inline(platform=places)]), *self.data]


Condition = list[Clause]
"""It holds if any of them does."""


def constant(holds: bool) -> Condition:
    return [Clause()] if holds else []


def on_platform(node: Node) -> Condition:
    return [Clause(frozenset({node.choice('"platform"', {name: name for name in _EVERYWHERE})}))]


def both(one: Condition, other: Condition) -> Condition:
    clauses = (Clause(a.platforms & b.platforms, a.data + b.data) for a, b in product(one, other))
    return [each for each in clauses if each.platforms]


def _either(one: Condition, other: Condition) -> Condition:
    clauses = [*one, *other]
    anywhere = frozenset(name for each in clauses if not each.data for name in each.platforms)
    with_data = [each for each in clauses if each.data and not each.platforms <= anywhere]
    return [*([Clause(anywhere)] if anywhere else []), *with_data]


def script_condition(node: Node, scope: Scope) -> Condition:
    """Maestro takes the text that results, and calls it false if it reads so."""
    if script := SCRIPT.fullmatch(node.text('"true"').strip()):
        with scope.without_an_engine():
            if (expression := parse(script[1])).kind not in ("name", "text", "number", "word", "+"):
                condition = _truth(expression, scope, wanted=True, as_text=True)
                if len(condition) <= _MOST_CLAUSES:
                    return condition
                raise Unsupported
    try:
        return _is_among(scope.value(node, '"true"'), _FALSE_TEXTS, scope, wanted=False)
    except Unsupported:
        raise node.error("a variable here has a default, and is tested without it too") from None


def script_test(node: Node, scope: Scope) -> Step:
    """A step whose reply is true or false."""
    if not (script := SCRIPT.fullmatch(node.text("a condition").strip())):
        raise node.error("this condition is carried over only as one ${…}")
    step = scope.javascript(node, code := script[1].strip())
    return step | {"javascript": f"isTrue({code})"}


def replies(truth: str) -> Inline:
    return Inline(type="reply", value=truth, mode="exact")


def _truth(expression: Expression, scope: Scope, *, wanted: bool, as_text: bool) -> Condition:
    """When it is true, or with `wanted` false, when it is not."""
    match expression:
        case Expression("!", _, (inner,)):
            return _truth(inner, scope, wanted=not wanted, as_text=False)
        case Expression("&&" | "||" as sign, _, operands):
            # Such an operator gives one of its operands, which "false" would make true and false.
            if as_text and any(each.kind in ("name", "text") for each in operands):
                raise Unsupported
            one, other = (_truth(each, scope, wanted=wanted, as_text=as_text) for each in operands)
            return both(one, other) if (sign == "&&") == wanted else _either(one, other)
        case Expression("==" | "===" | "!=" | "!==" as sign, _, (left, right)):
            if left.kind != "name":
                left, right = right, left
            return _equality(left, right, scope, wanted=sign.startswith("=") == wanted)
        case Expression("word", word):
            return constant((word == "true") == wanted)
        case Expression("name"):
            return _is_among(scope.evaluate(expression), ("", UNDEFINED), scope, wanted=not wanted)
    raise Unsupported


def _equality(left: Expression, right: Expression, scope: Scope, *, wanted: bool) -> Condition:
    if left == _PLATFORM and right.kind == "text":
        named = _EVERYWHERE & {right.value}
        return both([Clause(named if wanted else _EVERYWHERE - named)], constant(True))
    if left.kind == "name" and right.kind == "text":
        return _is_among(scope.evaluate(left), (right.value,), scope, wanted=wanted)
    if left.kind == "name" and right.value in ("null", UNDEFINED):
        return _is_among(scope.evaluate(left), (UNDEFINED,), scope, wanted=wanted)
    raise Unsupported


def _is_among(value: Value, texts: tuple[str, ...], scope: Scope, *, wanted: bool) -> Condition:
    if not (names := templates.names(value.template)):
        known = value.template.lower() if texts == _FALSE_TEXTS else value.template
        return constant((known in texts) == wanted)
    for name in (name for name in names if name in scope.needs.defaults):
        scope.needs.tested |= {name} - scope.values.keys()
        scope.needs.add(name)
    scope.needs.tested |= {COPIED} & set(names)
    written: list[Plain] = [Value.of(text).template for text in texts]
    test = {"equals" if wanted else "not": written if len(written) > 1 else written[0]}
    return [Clause(data=(Inline(data=value.template, **test),))]
