"""Regular expressions that compare as literal text does, and cannot run for ever."""

from collections.abc import Callable

import regex

from trodden_core import templates
from trodden_core.text import fold_glyphs

MAX_PATTERN_LENGTH = 1000
MAX_REPEAT = 1000
MATCH_SECONDS = 1.0


def compile_pattern(template: str, shown: Callable[[str], str]) -> regex.Pattern[str]:
    """Data in the pattern are literal. Raises `ValueError` for a pattern that cannot be used."""
    if len(template) > MAX_PATTERN_LENGTH:
        raise ValueError(f"it is longer than {MAX_PATTERN_LENGTH} characters")
    repeats = 1
    for count in regex.findall(r"(?<![\\$])\{(\d+)", template):
        repeats *= max(1, int(count))
    if repeats > MAX_REPEAT**2:
        raise ValueError("its counted repeats are too large")
    literals = {
        name: regex.escape(fold_glyphs(shown(templates.placeholder(name))))
        for name in templates.names(template)
    }
    folded = "".join(
        character if (plain := fold_glyphs(character)) == character else regex.escape(plain)
        for character in templates.render(template, literals)
    )
    try:
        return regex.compile(folded, regex.IGNORECASE | regex.MULTILINE)
    except (regex.error, RecursionError) as error:
        raise ValueError(str(error)) from error


def search(pattern: regex.Pattern[str], lines: list[str]) -> str | None:
    """The first text that matches, within a line or across lines. Raises `TimeoutError`."""
    for separator in "\n ":
        page = fold_glyphs(separator.join(" ".join(line.split()) for line in lines))
        if match := pattern.search(page, timeout=MATCH_SECONDS):
            return match[0]
    return None
