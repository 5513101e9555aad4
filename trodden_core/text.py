"""Literal text comparison that ignores case, width, quote style and runs of white space."""

import re
import unicodedata
from functools import lru_cache

_QUOTES = str.maketrans(dict.fromkeys("'`‘’‚‛“”„‟«»‹›「」『』〝〞", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")


def tidy(text: str) -> str:
    """The text on one line, as a person would copy it."""
    return " ".join(_INVISIBLE.sub("", text).split())


def fold_glyphs(text: str) -> str:
    """The text with one width and one style of quotes. Case and spacing are kept."""
    return unicodedata.normalize("NFKC", text).translate(_QUOTES)


@lru_cache(maxsize=16384)
def normalize(text: str) -> str:
    """The form in which two texts are compared."""
    return tidy(fold_glyphs(text)).casefold()


def same(one: str, other: str) -> bool:
    return normalize(one) == normalize(other)


def contains(text: str, part: str) -> bool:
    return normalize(part) in normalize(text)


def mask_numbers(text: str) -> str:
    return NUMBER.sub("#", text)


def shorten(text: str, limit: int = 80) -> str:
    text = tidy(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
