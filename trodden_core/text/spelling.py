"""Suggests the closest known word for a misspelt one ("did you mean")."""

from collections.abc import Iterable


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error's message, or nothing if no known word is close."""
    from rapidfuzz import fuzz, process

    close = process.extractOne(word[:100], list(known), scorer=fuzz.ratio, score_cutoff=60)
    return f'; did you mean "{close[0]}"?' if close else ""
