"""Parses the little JavaScript that can be carried over: names, texts, comparisons and logic."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""\s*(?:(?P<text>'[^'\\]*'|"[^"\\]*")|(?P<number>\d+(?:\.\d+)?)"""
    r"|(?P<name>[A-Za-z_][\w.]*)|(?P<sign>[=!]==?|&&|\|\||[!+()]))"
)
_LEVELS = (("||",), ("&&",), ("==", "!=", "===", "!=="), ("+",))
_WORDS = ("true", "false", "null", "undefined")
_MOST_TOKENS = 60


class Unsupported(ValueError):
    """JavaScript that only an engine could run."""


@dataclass(frozen=True)
class Expression:
    kind: str
    """"text", "number", "word" or "name", each with a value; or an operator, with operands."""
    value: str = ""
    operands: tuple["Expression", ...] = ()


def parse(source: str) -> Expression:
    tokens, position, source = [], 0, source.strip()
    while match := _TOKEN.match(source, position):
        tokens.append((match.lastgroup or "", match[0].strip()))
        position = match.end()
    if position < len(source) or len(tokens) > _MOST_TOKENS:
        raise Unsupported
    tokens.reverse()
    expression = _binary(tokens, 0)
    if tokens:
        raise Unsupported
    return expression


def _binary(tokens: list[tuple[str, str]], level: int) -> Expression:
    if level == len(_LEVELS):
        return _operand(tokens)
    left = _binary(tokens, level + 1)
    while tokens and tokens[-1][1] in _LEVELS[level]:
        sign = tokens.pop()[1]
        left = Expression(sign, operands=(left, _binary(tokens, level + 1)))
    return left


def _operand(tokens: list[tuple[str, str]]) -> Expression:
    match tokens.pop() if tokens else None:
        case "sign", "!":
            return Expression("!", operands=(_operand(tokens),))
        case "sign", "(":
            inner = _binary(tokens, 0)
            if tokens and tokens.pop()[1] == ")":
                return inner
        case "text", quoted:
            return Expression("text", quoted[1:-1])
        case ("name" | "number") as kind, word:
            return Expression("word" if word in _WORDS else kind, word)
    raise Unsupported
