"""Reads a position such as "second", "3rd", "last" or 倒数第二个."""

import re
from collections.abc import Sequence

NUMERALS = "一二三四五六七八九十"
_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
ORDINAL = (
    # Before Chinese, an English ordinal is a label quoted from the screen.
    rf"(?:(?P<word>{'|'.join(_WORDS)}|tenth|last|final)\b(?! ?[^ -~]{{2}})"
    r"|(?P<digits>\d{1,3})(?:st|nd|rd|th)\b"
    rf"|(?P<back>倒数)?第 ?(?P<numeral>[{NUMERALS}]|\d{{1,3}}) ?[个条项件张篇位款首]?"
    r"|(?P<end>最后一?[个条项件张篇位款首]?)|首个)"
)


def position(ordinal: re.Match[str]) -> int:
    """From 1 for the first, or back from -1 for the last."""
    word = (ordinal["word"] or "").lower()
    if word in ("last", "final") or ordinal["end"]:
        return -1
    if word:
        return (*_WORDS, "tenth").index(word) + 1
    written = ordinal["digits"] or ordinal["numeral"] or "1"
    number = int(written) if written.isdigit() else NUMERALS.index(written) + 1
    return -number if ordinal["back"] else number


def nth(items: Sequence[int], ordinal: int) -> list[int]:
    """The item at such a position, if there is one."""
    return [items[ordinal - (ordinal > 0)]] if 0 < abs(ordinal) <= len(items) else []
