"""Regular expressions over masked text, in which `<tap>` is any phrase of that grammar list."""

import re
from functools import lru_cache

from trodden_core.lexicon import Lexicon, lexicon

MASK = "[\U000f0000-\U000fffff]"
"""Matches the private-use character that stands for a quotation or a placeholder. So does `§`."""


def trim(part: str) -> str:
    return " ".join(part.split()).strip(" ,，;；:：、")


def pattern(source: str) -> re.Pattern[str]:
    return _compiled(lexicon(), source)


def fullmatch(source: str, text: str) -> re.Match[str] | None:
    return pattern(source).fullmatch(text)


def first_of(text: str, *sources: str) -> re.Match[str] | None:
    return next(filter(None, (fullmatch(source, text) for source in sources)), None)


@lru_cache(maxsize=1024)
def _compiled(words: Lexicon, source: str) -> re.Pattern[str]:
    def any_phrase(slot: re.Match[str]) -> str:
        phrases = {phrase for name in slot[1].split("|") for phrase in words.grammar[name]}
        ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        latin = "|".join(_spellings(phrase) for phrase in ordered if phrase.isascii())
        han = [re.escape(phrase) for phrase in ordered if not phrase.isascii()]
        bounded = [rf"(?<![a-z0-9'-])(?:{latin})(?![a-z0-9'-])"] if latin else []
        return f"(?:{'|'.join([*bounded, *han])})"

    # A group's name also stands in angle brackets, after "?P".
    expanded = re.sub(r"(?<!\?P)<([a-z_|]+)>", any_phrase, source)
    return re.compile(expanded.replace("§", f"(?-i:{MASK})"), re.IGNORECASE | re.ASCII)


def _spellings(phrase: str) -> str:
    """Lets a phrase be hyphenated, and drop its articles as terse testers do."""
    written = "[ -]".join(map(re.escape, re.split("[ -]", phrase)))
    return re.sub(r"\[ -\](the|a)(?=\[)", r"(?: \1)?", written)
