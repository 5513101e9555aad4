"""Regular expressions that compare as literal text does, and cannot run for ever."""

import time
from collections.abc import Callable

import regex

from trodden_core.text import fold_glyphs, templates, tidy

MAX_PATTERN_LENGTH = 1000
MAX_WRITTEN_OUT = 200_000
"""Characters, with data filled in and counted repeats written out, as compiling does."""
MATCH_SECONDS = 1.0

_LINE_BREAK = regex.compile(r"(?<!\[\^[^\]]*)(?:\\n|\n)|\(\?s\)")
_PIECE = regex.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\\\]])*\]|\{\s*(?P<count>\d[\d\s]*)[\d\s,]*\}"
    r"|(?P<recursion>\(\?(?:R|[-+]?\s*\d|&|P>|P&))|.",
    regex.DOTALL,
)


def compile_pattern(template: str, shown: Callable[[str], str]) -> regex.Pattern[str]:
    """Data in the pattern are literal. Raises `ValueError` for a pattern that cannot be used."""
    if len(template) > MAX_PATTERN_LENGTH:
        raise ValueError(f"it is longer than the limit of {MAX_PATTERN_LENGTH:,} characters")
    literals = {
        name: regex.escape(fold_glyphs(shown(templates.placeholder(name))))
        for name in templates.names(template)
    }
    folded = "".join(
        character if (plain := fold_glyphs(character)) == character else regex.escape(plain)
        for character in templates.render(template, literals)
    )
    _limit_regex_size(folded)
    try:
        return regex.compile(folded, regex.IGNORECASE | regex.MULTILINE)
    except (regex.error, RecursionError) as error:
        raise ValueError(str(error)) from error


def _limit_regex_size(source: str) -> None:
    """The time-out bounds neither the memory of compiling nor that of recursion."""
    open_groups, last = [0], 0
    for piece in _PIECE.finditer(source):
        if piece["recursion"]:
            raise ValueError("a group cannot call itself or another")
        if piece["count"]:
            added = last * max(0, int("".join(piece["count"].split())) - 1)
            last += added
        elif piece[0] == "(":
            open_groups.append(added := 0)
        elif piece[0] == ")" and len(open_groups) > 1:
            added = last = open_groups.pop()
        elif piece[0].isspace():  # In verbose mode it may stand between a group and its count.
            added, last = 1, max(last, 1)
        else:
            added = last = 1
        open_groups[-1] += added
        if sum(open_groups) > MAX_WRITTEN_OUT:
            limit = f"the limit of {MAX_WRITTEN_OUT:,} characters"
            raise ValueError(f"with its counted repeats written out, it is longer than {limit}")


def matches_anything(pattern: regex.Pattern[str]) -> bool:
    try:
        return all(pattern.search(sample, timeout=MATCH_SECONDS) for sample in ("", "\x01"))
    except TimeoutError:
        raise ValueError(f"it takes longer than the limit of {MATCH_SECONDS:g} s") from None


def search(pattern: regex.Pattern[str], rows: list[str]) -> str | None:
    """The first text that matches within a row or one of its lines. Raises `TimeoutError`.

    Only a pattern that spells out a line break, as `\\n`, is tried across rows.
    """
    deadline = time.monotonic() + MATCH_SECONDS
    texts = [fold_glyphs("\n".join(map(tidy, row.split("\n")))) for row in rows]
    if _LINE_BREAK.search(pattern.pattern):
        texts = ["\n".join(texts)]
    for text in texts:
        for each in dict.fromkeys([text, text.replace("\n", " ")]):
            if match := pattern.search(each, timeout=max(0.001, deadline - time.monotonic())):
                return match[0]
        if time.monotonic() > deadline:
            raise TimeoutError
    return None
