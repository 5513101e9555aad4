"""Parses the little JavaScript that can be carried over: texts, comparisons and assignments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_BLANK = r"(?>\s+|//.*|/\*(?s:.*?)\*/)*+"
_TOKEN = re.compile(
    rf"""{_BLANK}(?:(?P<text>'[^'\\]*'|"[^"\\]*")|(?P<number>\d+(?:\.\d+)?)"""
    r"|(?P<name>[A-Za-z_](?:[\w.]|\[\d+\])*)|(?P<sign>[=!]==?|&&|\|\||[!+()=;,:{}\[\]]))"
)
_LEVELS = (("||",), ("&&",), ("==", "!=", "===", "!=="), ("+",))
_WORDS = ("true", "false", "null", "undefined")
_LONGEST_EXPRESSION = 60
Tokens = list[tuple[str, str]]


class Unsupported(ValueError):
    """JavaScript that only an engine could run."""


@dataclass(frozen=True)
class Expression:
    kind: str
    """"text", "number", "word" or "name", each with a value; or an operator, with operands."""
    value: str = ""
    operands: tuple["Expression", ...] = ()


def parse(source: str) -> Expression:
    tokens = _tokens(source)
    if len(tokens) > _LONGEST_EXPRESSION:
        raise Unsupported
    expression = _binary(tokens, 0)
    if tokens:
        raise Unsupported
    return expression


def assignments(source: str) -> list[tuple[str, Expression]]:
    """Of a script that only assigns. An object or a list gives one for each value in it."""
    tokens, found = _tokens(source), list[tuple[str, Expression]]()
    try:
        while tokens:
            kind, name = tokens.pop()
            if kind != "name" or not _take(tokens, "="):
                raise Unsupported
            found += _values(name, tokens)
            _take(tokens, ";")
    except RecursionError:
        raise Unsupported from None
    return found


def _values(name: str, tokens: Tokens) -> Iterator[tuple[str, Expression]]:
    end = "}" if _take(tokens, "{") else "]" if _take(tokens, "[") else ""
    if not end:
        left = len(tokens)
        yield name, _binary(tokens, 0)
        if left - len(tokens) > _LONGEST_EXPRESSION:
            raise Unsupported
    index = 0
    while end and not _take(tokens, end):
        key = tokens.pop()[1].strip("'\"") if tokens and end == "}" else str(index)
        if not re.fullmatch(r"\w+", key) or (end == "}" and not _take(tokens, ":")):
            raise Unsupported
        yield from _values(f"{name}.{key}", tokens)
        index += 1
        if not _take(tokens, ",") and tokens[-1:] != [("sign", end)]:
            raise Unsupported


def _tokens(source: str) -> Tokens:
    """The last comes first."""
    tokens, position = [], 0
    while (match := _TOKEN.match(source, position)) and (kind := match.lastgroup):
        word = re.sub(r"\[(\d+)\]", r".\1", match[kind]) if kind == "name" else match[kind]
        tokens.append((kind, word))
        position = match.end()
    if not re.fullmatch(_BLANK, source[position:]):
        raise Unsupported
    return tokens[::-1]


def _take(tokens: Tokens, sign: str) -> bool:
    return tokens[-1:] == [("sign", sign)] and bool(tokens.pop())


def _binary(tokens: Tokens, level: int) -> Expression:
    if level == len(_LEVELS):
        return _operand(tokens)
    left = _binary(tokens, level + 1)
    while tokens and tokens[-1][1] in _LEVELS[level]:
        sign = tokens.pop()[1]
        left = Expression(sign, operands=(left, _binary(tokens, level + 1)))
    return left


def _operand(tokens: Tokens) -> Expression:
    match tokens.pop() if tokens else None:
        case "sign", "!":
            return Expression("!", operands=(_operand(tokens),))
        case "sign", "(":
            inner = _binary(tokens, 0)
            if _take(tokens, ")"):
                return inner
        case "text", quoted:
            return Expression("text", quoted[1:-1])
        case ("name" | "number") as kind, word:
            return Expression("word" if word in _WORDS else kind, word)
    raise Unsupported
