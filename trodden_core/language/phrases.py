"""Tells whether a text has a phrase, and picks out the lines that report an error."""

import re
from collections.abc import Iterable

from trodden_core.language.sentiment import Sentiment, sentiment_of
from trodden_core.lexicon import fixed_lexicon, lexicon
from trodden_core.text import normalize


def says(text: str, phrase: str) -> bool:
    """Whether a text holds a phrase, and not as a part of a longer English word."""
    phrase, text = normalize(phrase), normalize(text)
    if not phrase or phrase not in text:
        return False
    start = "(?<![a-z])" if re.match("[a-z]", phrase) else ""
    end = "s?(?![a-z])" if re.search("[a-z]$", phrase) else ""
    return re.search(start + re.escape(phrase) + end, text) is not None


def speaks_of(text: str, *lists: str, fixed: bool = False) -> bool:
    """Whether it holds a phrase from one of these lists of the lexicon's grammar."""
    grammar = (fixed_lexicon() if fixed else lexicon()).grammar
    return any(says(text, phrase) for name in lists for phrase in grammar[name])


def complaints(lines: Iterable[str]) -> list[str]:
    """The lines whose words report an error or turn down what was typed."""
    return [line for line in lines if sentiment_of(line) in (Sentiment.BAD, Sentiment.RULE)]
