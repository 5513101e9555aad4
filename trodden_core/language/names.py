"""The forms in which a tester may write the name of a row, a caption or a column."""

import re
from collections.abc import Iterable
from functools import lru_cache

from trodden_core.lexicon import Lexicon
from trodden_core.lexicon.terms import is_han, spelling
from trodden_core.text import fold_glyphs, same, tidy

_SERIAL = re.compile(
    r"^(?:\d{1,6}[.)、] +|#\d+:? +|\[[\w-]*\d\] *|[a-z]+-\d+[.:] +)| +(?:#\d+|\[[\w-]*\d\])$",
    re.IGNORECASE,
)
_COUNT = re.compile(r" ?[(\[] ?\d+\+? ?[)\]]$")
_ADORNMENT = re.compile(r"^[*\W]+|[ :*?▲▼△▽↑↓⇅↕]+$")
_NOTE = re.compile(r" ?[(\[][^()\[\]]{1,80}[)\]]$")


@lru_cache(maxsize=16384)
def row_names(text: str) -> tuple[str, ...]:
    """A row's text, and the same without a serial number, as in "3. Fern" or "[IT-3] Fern"."""
    bare = _SERIAL.sub("", tidy(fold_glyphs(text)))
    return tuple(dict.fromkeys([text, *([bare] if any(map(str.isalpha, bare)) else [])]))


@lru_cache(maxsize=16384)
def caption_names(text: str) -> tuple[str, ...]:
    """A caption, and the same without its colon, its count or a note in brackets: "Price ($)"."""
    bare = _ADORNMENT.sub("", tidy(fold_glyphs(text)))
    return tuple(filter(None, dict.fromkeys([text, bare, _NOTE.sub("", _COUNT.sub("", bare))])))


def same_spelling(one: str, other: str) -> bool:
    """Equal but for spaces, hyphens and plurals. Digits make data, which must be the same."""
    has_digits = any(map(str.isdigit, one + other))
    return same(one, other) or (not has_digits and spelling(one) == spelling(other) != "")


def caption_meant(words: str, captions: Iterable[str], lexicon: Lexicon) -> list[str]:
    """The captions that the words are, else those they mean, else those they are a part of."""
    captions = list(dict.fromkeys(captions))
    for fits in (same, same_spelling, lexicon.same_meaning, lambda c, w: covers(c, w, lexicon)):
        if found := [c for c in captions if any(fits(name, words) for name in caption_names(c))]:
            return found
    return []


def covers(text: str, words: str, lexicon: Lexicon) -> bool:
    """Whether a text has each of the words that tell something, or a synonym of it."""
    said, terms = lexicon.terms(text), lexicon.terms(words)
    return bool(terms) and all(
        any(term.same(other) or term.stem == other.stem for other in said)
        or (is_han(term.text) and term.text in text)
        for term in [term for term in terms if not term.generic] or terms
    )
