"""Spots an expected text that seems only to have been reworded. It suggests, and passes nothing."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from trodden_core.lexicon import lexicon
from trodden_core.text import normalize

_LIKENESS = 60


def reworded(expected: str, lines: Iterable[str]) -> str | None:
    """The line that says nearly the same, with the same numbers and no change of meaning."""
    scored = [(_likeness(expected, line), line) for line in dict.fromkeys(lines)]
    score, nearest = max(scored, key=lambda pair: pair[0], default=(0, ""))
    return nearest if score >= _LIKENESS else None


def _likeness(expected: str, line: str) -> float:
    wanted, seen = normalize(expected), normalize(line)
    if len(seen) > 3 * len(wanted) + 40 or wanted.startswith(seen) or wanted in seen:
        return 0
    words = lexicon()
    if (
        re.findall(r"\d+", wanted) not in ([], re.findall(r"\d+", seen))
        or words.opposed(expected, line)
        or words.sounds_like_error(line) != words.sounds_like_error(expected)
    ):
        return 0
    if words.same_meaning(expected, line):
        return 100
    ours, theirs = words.terms(expected), words.terms(line)
    shared = sum(any(term.same(other) for other in theirs) for term in ours)
    return max(
        fuzz.token_sort_ratio(wanted, seen) - 10, 200 * shared / (len(ours) + len(theirs) or 1)
    )
