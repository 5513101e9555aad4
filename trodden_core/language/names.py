"""The forms in which a tester may write the name of a row, a caption or a column."""

import re
from collections.abc import Iterable
from functools import lru_cache

from trodden_core.lexicon import Lexicon
from trodden_core.lexicon.terms import is_han, spelling, stem, units
from trodden_core.text import fold_glyphs, same, tidy

BETWEEN_TITLES = re.compile(r" +(?:[-–—|·•»]|::) +|\|")
_SERIAL = re.compile(
    r"^(?:\d{1,6}[.)、] +|#\d+:? +|\[[\w-]*\d\] *|[a-z]+-\d+[.:] +)| +(?:#\d+|\[[\w-]*\d\])$",
    re.IGNORECASE,
)
_COUNT = re.compile(r" ?[(\[] ?\d+\+? ?[)\]]$")
_ADORNMENT = re.compile(r"^[*\W]+|[ :*?▲▼△▽↑↓⇅↕]+$")
_NOTE = re.compile(r" ?[(\[][^()\[\]]{1,80}[)\]]$")
_SUMS = ("amount", "sum", "price", "cost", "金额", "价格", "费用", "价钱")
_ANSWERS = {
    "howmuch": _SUMS,
    "多少": _SUMS,
    "多少钱": _SUMS,
    "when": ("date", "time", "day"),
    "什么时候": ("日期", "时间"),
    "howmany": ("quantity", "count", "number"),
}
_OF_A_PERSON = frozenset({"by", "who", "to"})
_PAST = {"paid": "pay", "sent": "send", "sold": "sell", "bought": "buy", "written": "write"}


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


def is_a_sum(noun: str) -> bool:
    return spelling(noun) in _SUMS


def asks_the_same(caption: str, words: str) -> bool:
    """As Owner and "owned by" do, "Who paid?" and "payer", or "How much?" and "amount"."""
    answered = spelling(words) in _ANSWERS.get(spelling(caption), ())
    return answered or _doer(caption) == _doer(words) != ""


@lru_cache(maxsize=16384)
def _doer(text: str) -> str:
    """The verb of a name for the person who did something. Empty for other names."""
    said = units(text)
    verbs = [word for word in said if word not in _OF_A_PERSON]
    if len(verbs) != 1:
        return ""
    if len(said) == 2 and (verbs[0] in _PAST or verbs[0].endswith("ed") or "who" in said):
        verb = stem(_PAST.get(verbs[0], verbs[0]))
    elif len(said) == 1 and (agent := re.fullmatch(r"(.{3,})(?:er|or|ee)", verbs[0])):
        verb = stem(agent[1])
    else:
        return ""
    # The payee is paid to, and the payer pays.
    return verb + " to" * ("to" in said or said[0].endswith("ee"))


def caption_meant(words: str, captions: Iterable[str], lexicon: Lexicon) -> list[str]:
    """The captions that the words are, else those they mean, else those they are a part of."""
    captions = list(dict.fromkeys(captions))
    tests = (same, same_spelling, lexicon.same_meaning, asks_the_same)
    for fits in (*tests, lambda caption, own: covers(caption, own, lexicon)):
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
