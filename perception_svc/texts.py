"""Cleans and classifies a screen's texts: words, icon glyphs, changing values, generated ids."""

import re
from collections.abc import Iterable
from functools import lru_cache

from trodden_core.text import NUMBER, mask_numbers, normalize, tidy

# One screen follows another with nearly the same texts.
_REMEMBERED = 8192
_WORD = re.compile(r"[^\W\d_]{2}|[\u3400-\u9fff]")
_HAN = re.compile(r"[\u3400-\u9fff]")
_FONT_GLYPH = re.compile("[\ue000-\uf8ff\ufffc\U000f0000-\U0010ffff]")
_REQUIRED = re.compile(r"^[*＊\s]+|[\s:：*＊]+$")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NOT_IN_IDS = re.compile(r"\W+")
_TOKEN = re.compile(r"[a-z]+")
_FOOTNOTE = re.compile(r"(?<=[^\W\d]{3})[⁺†‡]+(?=\s*$)")
_MOMENT = re.compile(
    r"^(just now|now|today|yesterday|tomorrow|.* ago"
    r"|刚刚|今天|昨天|明天|前天|.+[秒钟时天周月年]前)$"
)
_AGE = re.compile(
    r"(?<=\w)[\s,·•-]+(?:(?:(?:\d+|an?)\s(?:second|minute|hour|day|week|month|year)s?,?\s){1,2}ago"
    r"|just now|\d+ ?(?:秒|分钟|小时|天|周|个月|年)前|刚刚)$"
)
_FIGURE = re.compile(
    r"[-−+(]?[^\w\s]?(?:[A-Z]{3})? ?[-−+]?\d[\d.,/ ]*(?:[^\W\d]{1,3}|[^\w\s]{1,2})?"
)
_NOT_A_CAPTION = re.compile(r"[,，;；。!！=\[]|[:：].|\w{4}\.(?: |$)|^\W*\d+\W|@|://")
_TOTAL = re.compile(
    r"((grand |order |sub-? ?)?totals?|sum|average|[合总小共]计|总和|汇总|平均值?) ?(\(.*\))?"
)
CAPTION_TOKENS = frozenset({"label", "lbl", "caption", "key", "term"})
"""In an id or a class, these mark the caption of a value."""
_GENERATED = re.compile(
    r"\d{2}|^\d|[-_:.\[]\d|\d[a-z]+\d|^:|^«|^_r_|obfuscated|^(?:radix|headlessui|mui)-|^.{0,2}$|.{65}",
    re.IGNORECASE,
)


@lru_cache(maxsize=_REMEMBERED)
def readable(text: str) -> str:
    """The text on one line, without what only an icon font can draw or a footnote's mark."""
    return tidy(_FOOTNOTE.sub("", _FONT_GLYPH.sub("", text)))


@lru_cache(maxsize=_REMEMBERED)
def has_word(text: str) -> bool:
    """Whether it holds a word, as "$5", "A" and "×" do not."""
    return bool(_WORD.search(text))


def distinct(texts: Iterable[str]) -> list[str]:
    """The first of each set of texts that read the same."""
    firsts: dict[str, str] = {}
    for text in filter(None, texts):
        firsts.setdefault(normalize(text), text)
    return list(firsts.values())


@lru_cache(maxsize=_REMEMBERED)
def caption(text: str) -> str:
    """A field's label without its colon and the star that marks it as required."""
    return _REQUIRED.sub("", text[:500])


@lru_cache(maxsize=_REMEMBERED)
def is_caption(text: str) -> bool:
    """Whether it is short and plain enough to say what a value is."""
    text = caption(text)
    short = len(text) <= 40 and text.count(" ") < 6 and (len(text) <= 16 or not _HAN.search(text))
    return short and has_word(text) and not is_figure(text) and not _NOT_A_CAPTION.search(text)


def says_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(normalize(caption(text))))


def is_figure(text: str) -> bool:
    """Whether it is a number with no more than a sign, a currency or a unit."""
    return len(text) <= 24 and bool(_FIGURE.fullmatch(text))


@lru_cache(maxsize=_REMEMBERED)
def tokens(identifier: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(_CAMEL.sub(" ", identifier).lower()))


@lru_cache(maxsize=_REMEMBERED)
def slug(text: str) -> str:
    """The text as a part of an id."""
    return _NOT_IN_IDS.sub("_", normalize(text[:32])).strip("_")


def is_volatile(text: str) -> bool:
    """Whether it is likely to read differently on another day."""
    return bool(NUMBER.search(text) or _MOMENT.match(normalize(text)))


@lru_cache(maxsize=_REMEMBERED)
def without_age(text: str) -> str:
    """The Ann of "Ann 5 minutes ago", which is all of it that stays."""
    return _AGE.sub("", text) or text


def numbers(text: str) -> frozenset[str]:
    return frozenset(NUMBER.findall(normalize(text)))


def is_called(label: str, name: str) -> bool:
    """Whether a label has this normalised name, in which "#" may stand for each number."""
    label = normalize(label)
    return label == name or ("#" in name and mask_numbers(label) == name)


@lru_cache(maxsize=_REMEMBERED)
def stable_key(key: str) -> str:
    """The identifier, unless a framework or a database seems to have made it up."""
    return "" if _GENERATED.search(key) else key
