"""Literal text comparison that ignores case, width, quote style and runs of white space."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_QUOTES = str.maketrans(dict.fromkeys("'`‘’‚‛“”„‟«»‹›「」『』〝〞", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))
_CHINESE_COMMA = re.compile("(?<=[0-9])，(?=[0-9])")
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W\d{_UNSPACED}]"
"""Of a script that ends a word with a space. Korean joins its particles to the word."""
_IS_LETTER = re.compile(_LETTER).match
_CURRENCY = "[$¢£¥\u20a0-\u20bf]"
_WHOLE_NUMBER = re.compile(
    rf"""
    (?P<sign> (?<!{_LETTER})(?<![\d%+-]) [-+±负] (?:[a-z]{{0,2}}{_CURRENCY}[ ]?)?
            | (?:^|(?<=:[ ])) -[ ] {_CURRENCY} | (?<=:[ ]) -[ ] )?
    (?P<digits> \d{{1,3}} (?:[ ]\d{{3}}){{1,6}}
                (?:[.,]\d+ | (?<=000)(?!\d) | (?=[ ]?(?:{_CURRENCY}|eur\b|kr\b|$)))
              | (?:(?<![\w.)])\.)? \d+ (?:[.,:/"⁄-]\d+)* )
    (?P<scale> (?:k|bn|[a-f])(?![a-z]) | [万亿] | 千(?![克米瓦卡]) | [-+](?![\w$¥€£-]) )?
    | [零一二两三四五六七八九十百千万亿]{{2,}}
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORD_GOES_ON = re.compile(r'\d|"t\b|(?:\+\+|[+#-])(?![\w-])')
_IDENTIFIER = re.compile(r"[a-z\d][-.@_][a-z\d]")
_JOINED_AFTER, _JOINED_BEFORE = re.compile(r"[-.+][a-z\d]"), re.compile(r"[a-z\d][-.+]")


def tidy(text: str) -> str:
    """The text on one line, as a person would copy it."""
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def fold_glyphs(text: str) -> str:
    """The text with one width and one style of quotes. Case and spacing are kept."""
    if text.isascii():
        return text.replace("'", '"').replace("`", '"')
    return unicodedata.normalize("NFKC", text).translate(_QUOTES)


@lru_cache(maxsize=16384)
def normalize(text: str) -> str:
    """The form in which two texts are compared."""
    return tidy(fold_glyphs(text)).casefold()


def same(one: str, other: str) -> bool:
    return one == other or normalize(one) == normalize(other)


def contains(text: str, part: str) -> bool:
    return normalize(part) in normalize(text)


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the text holds the phrase as whole words, and whole numbers with their signs."""
    return any(phrase_spans(fold_lines(text), phrase))


@lru_cache(maxsize=16384)
def fold_lines(text: str) -> str:
    """`normalize` for each line, with one kind of dash. The line breaks are kept."""
    if text.isascii() and "\n" not in text:
        return normalize(text)
    lines = map(normalize, _CHINESE_COMMA.sub("， ", text).split("\n"))
    return "\n".join(filter(None, lines)).translate(_DASHES)


def phrase_spans(folded: str, phrase: str) -> Iterator[tuple[int, int]]:
    """Where a text from `fold_lines` holds the phrase whole. A line break reads as a space."""
    wanted, flat = fold_lines(phrase).replace("\n", " "), folded.replace("\n", " ")
    start = flat.find(wanted) if wanted else -1
    while start >= 0:
        if is_whole(folded, start, start + len(wanted)):
            yield start, start + len(wanted)
        start = flat.find(wanted, start + 1)


def is_whole(folded: str, start: int, end: int) -> bool:
    """Whether a part of a text from `fold_lines` cuts no word, number or identifier."""
    part, before, after = folded[start:end], folded[max(0, start - 2) : start], folded[end:][:3]
    if _in_word(before[-1:]) and (_in_word(part[0]) or part[0].isdigit()):
        return False
    if _in_word(part[-1]) and (_in_word(after[:1]) or _WORD_GOES_ON.match(after)):
        return False
    words = part.split() or [""]
    if _IDENTIFIER.search(words[0]) and _in_word(part[0]) and _JOINED_BEFORE.match(before):
        return False
    if _IDENTIFIER.search(words[-1]) and _JOINED_AFTER.match(after) and _in_word(words[-1][0]):
        return False
    inside = _inside_numbers(folded)
    return start not in inside and end not in inside


def signed_numbers(text: str) -> set[str]:
    """Its numbers by value: "-$1,200.50" gives "-1200.5"."""
    found = set()
    for number in _WHOLE_NUMBER.finditer(fold_lines(text)):
        if digits := number["digits"]:
            digits = re.sub(r"[, ](?=\d{3}(?!\d))", "", digits)
            if re.fullmatch(r"\d*\.\d+", digits):
                digits = digits.rstrip("0").rstrip(".")
            sign = "-" if (number["sign"] or "+")[0] in "-负" else ""
            found.add(sign + digits + (number["scale"] or ""))
    return found


def _in_word(character: str) -> bool:
    if not character or _IS_LETTER(character):
        return bool(character)
    # The vowel signs of Indic scripts are marks, not letters.
    return "\u0900" <= character < "\u0e00" and unicodedata.category(character)[0] == "M"


@lru_cache(maxsize=256)
def _inside_numbers(folded: str) -> frozenset[int]:
    numbers = _WHOLE_NUMBER.finditer(folded)
    return frozenset(at for each in numbers for at in range(each.start() + 1, each.end()))


def mask_numbers(text: str) -> str:
    return NUMBER.sub("#", text)


def shorten(text: str, limit: int = 80) -> str:
    text = tidy(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
