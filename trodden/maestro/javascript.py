"""Parses the JavaScript that needs no engine, and finds the variables that any other uses."""

import re
from dataclasses import dataclass

_BLANK = r"(?>\s+|//.*|/\*(?s:.*?)\*/)*+"
_TOKEN = re.compile(
    rf"""{_BLANK}(?:(?P<text>'[^'\\]*'|"[^"\\]*")|(?P<number>\d+(?:\.\d+)?)"""
    r"|(?P<name>[A-Za-z_][\w.]*)|(?P<sign>[=!]==?|&&|\|\||[!+()]))"
)
_LEVELS = (("||",), ("&&",), ("==", "!=", "===", "!=="), ("+",))
_WORDS = ("true", "false", "null", "undefined")
_LONGEST_EXPRESSION = 60
_NAME = re.compile(r"(?<![\w$.\\])[A-Za-z_]\w*+(?!\$)", re.ASCII)
_NOT_CODE = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+"|`(?s:\\.|[^`\\])*+`"""
    r"|(?<=[(=,])\s*/(?![*/])(?:\\.|[^/\\\n])++/[a-z]*"
)
_INSERTED = re.compile(r"\$\{([^{}]*)\}")
_DECLARING = re.compile(
    r"\b(?:const|let|var|class)\s*(?:\w+|\{[^{}]*\}|\[[^\[\]]*\])"
    r"|\b(?:function\s*\w*|catch)\s*\([^()]*\)|(?:\([^()]*\)|\b\w++)\s*=>|,\s*+\w++\s*=(?!=)"
)
_KEY = re.compile(r"(?<=[{,])\s*+\w++\s*:")
_OF_THE_LANGUAGE = frozenset(
    """arguments async await break case catch class const continue default delete do else extends
    false finally for function if in instanceof let new null of return static super switch this
    throw true try typeof undefined var void while yield globalThis Infinity NaN eval isFinite isNaN
    parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent Array BigInt
    Boolean Date Error Function JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp
    Set String Symbol TypeError Uint8Array WeakMap WeakSet
    console http json maestro output relativePoint""".split()  # noqa: SIM905
)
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


def free_names(source: str) -> list[str]:
    """Those that it seems to use and not to declare. One too many only becomes a parameter."""
    code = _code_of(source).replace("...", " ")
    declared = {name for each in _DECLARING.finditer(code) for name in _NAME.findall(each[0])}
    return [name for name in names_in(_KEY.sub(" ", code)) if name not in declared]


def _code_of(source: str) -> str:
    """Without comments, texts and patterns, but with what a text inserts."""
    return _NOT_CODE.sub(
        lambda text: " ".join(["''", *map(_code_of, _INSERTED.findall(text[0]))]), source
    )


def names_in(source: str) -> list[str]:
    names = dict.fromkeys(_NAME.findall(source.replace("...", " ")))
    return [name for name in names if name not in _OF_THE_LANGUAGE]


def _tokens(source: str) -> Tokens:
    """The last comes first."""
    tokens, position = [], 0
    while (match := _TOKEN.match(source, position)) and (kind := match.lastgroup):
        tokens.append((kind, match[kind]))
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
