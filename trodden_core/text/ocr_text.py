"""Compares text that OCR has read, tolerating only the mistakes that are safe to ignore.

OCR wavers over spaces, dashes and characters that look alike. A check that passes on its reading
forgives the least; a check that must not miss a text, or the hiding of a secret, the most.
"""

import re
from functools import lru_cache
from itertools import groupby

import regex

from trodden_core.text import fold_glyphs, is_whole, tidy
from trodden_core.text.negation import is_denied, is_yet_to_be

_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"。": ".", "、": ",", "•": "·"})
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_SAME_STROKE = str.maketrans("I|", "ll")
_LIKE_LETTERS = str.maketrans("01", "ol")
_LOOKALIKES = str.maketrans("i|!01582", "lllolsbz")
_DECORATION = re.compile(r"(?<!\d)[^\w#+](?!\d)")
_SIGNS = re.compile(r"[\W_]+")


def reads_as(read: str, wanted: str, *, whole: bool = False) -> bool:
    """Whether a reading holds a text, or is it. Every digit and sign has to agree."""
    pairs = (
        (_unspaced(read).casefold(), _unspaced(wanted).casefold()),
        (_drawn(read), _drawn(wanted)),
    )
    return any(text == part if whole else part in text for text, part in pairs)


def reading_states(read: str, wanted: str) -> bool:
    """Whether a reading holds a text as whole words and numbers, and does not deny it."""
    text = "\n".join(tidy(fold_glyphs(line)) for line in read.split("\n")).translate(_MARKS)
    letters = ["[Il|]" if each == "|" else re.escape(each) for each in _unspaced(wanted)]
    alike = [f"(?:{each}|(?-i:[Il|]))" if each in "Il" else each for each in letters]
    pattern = r"\s?".join(alike).replace("\\ ", r"\s")
    folded = "".join(each.lower()[0] for each in text)
    return bool(letters) and any(
        reads_as(found[1], wanted, whole=True)
        and is_whole(folded, *found.span(1))
        and not is_denied(folded, *found.span(1))
        and not is_yet_to_be(folded, *found.span(1))
        for found in re.finditer(f"(?=({pattern}))", text, re.IGNORECASE)
    )


def same_name(read: str, name: str) -> bool:
    """Whether two readings are of one label. "#" in the name is kept, to stand for a number."""
    return reads_as(read, name, whole=True) or _name(read) == _name(name)


def outline(text: str) -> str:
    """What is left of a text however OCR wavers. Different texts may share it."""
    plain = _unspaced(text).casefold()
    return _SIGNS.sub("", plain.translate(_LOOKALIKES)) or plain


def with_slips(text: str) -> "regex.Pattern[str]":
    """Finds a text in the outline of a reading that has slipped, as in "Appy" for "Apply".

    A long text may have any one character wrong. "Seat 13" is no slip for "Seat 12".
    """
    wanted = outline(text)
    if len(wanted) < 4 or any(map(str.isdigit, text)):
        return regex.compile(regex.escape(wanted))
    first, middle, last = map(regex.escape, (wanted[0], wanted[1:-1], wanted[-1]))
    if len(wanted) < 10:
        doubles = "".join(f"{regex.escape(letter)}+" for letter, _ in groupby(wanted))
        shorter = f"|{first}(?:{middle}){{d<=1}}{last}" * (len(wanted) > 4)
        return regex.compile(doubles + shorter)
    return regex.compile(f"(?:{regex.escape(wanted)}){{e<=1}}")


@lru_cache(maxsize=4096)
def _unspaced(text: str) -> str:
    """A space between two digits is kept: "1 2" is not twelve."""
    return _IDLE_SPACE.sub("", tidy(fold_glyphs(text)).translate(_MARKS))


def _drawn(text: str) -> str:
    """Most screen fonts draw a capital I and a small L alike."""
    return _unspaced(text).translate(_SAME_STROKE).casefold()


def _name(text: str) -> str:
    plain = _drawn(text)
    # In "A-" the dash is half of the name.
    wordy = sum(map(str.isalnum, plain)) > 3 or not plain.isascii()
    return (_DECORATION.sub("", plain) if wordy else plain).translate(_LIKE_LETTERS) or plain
