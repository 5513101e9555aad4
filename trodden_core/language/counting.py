"""Finds the ordinal in a step and what it counts, as in "the last Priority link"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import ORDINAL, position
from trodden_core.lexicon.terms import is_han
from trodden_core.text import fold_glyphs, tidy

_ORDINAL = re.compile(rf"(?<![a-z0-9]){ORDINAL}", re.IGNORECASE | re.ASCII)
_CLAUSE_END = re.compile(r"\b(?:and|then)\b|[;。]|并且?|然后|再", re.IGNORECASE)
_PHRASE_END = re.compile(
    r"\b(?:of|in|on|at|to|for|from|with|under|next|that|which)\b|[,(的中里]|\"s\b", re.IGNORECASE
)
_KINDS = ("row", "listed", "link", "button", "icon", "tab", "field", "toggle", "dropdown", "image")


class Ordinal(NamedTuple):
    number: int
    """From 1, or from -1 for the last."""
    clause: str
    name: str
    """What it counts, without the words for a kind of thing: "Priority", or "" for "result"."""
    title: str
    """The ordinal with what follows it, where quotes or a capital make a name of them."""

    def is_of(self, texts: Iterable[str]) -> bool:
        """Whether these texts say all that `name` does."""
        terms, said = lexicon().terms(self.name), lexicon().terms(" ; ".join(texts))
        written = "".join(term.text for term in said)
        return all(
            term.generic
            or any(map(term.same, said))
            or (is_han(term.text) and term.text in written)
            for term in terms
        )


def ordinal(words: str) -> Ordinal | None:
    """The last ordinal in a step's words."""
    clauses = _CLAUSE_END.split(tidy(fold_glyphs(words)))
    found = [match for clause in clauses for match in _ORDINAL.finditer(clause)]
    if not found:
        return None
    match = found[-1]
    before, after = match.string[: match.start()], match.string[match.end() :]
    quoted = before.count('"') % 2 == 1
    counted = after.partition('"')[0] if quoted else _PHRASE_END.split(after)[0]
    is_name = quoted or (match[0].istitle() and bool(before.strip()))
    title = f"{match[0]}{counted}".strip() if is_name else ""
    return Ordinal(position(match), match.string, _without_kinds(counted), title)


def _without_kinds(words: str) -> str:
    kinds = sorted((k for name in _KINDS for k in lexicon().grammar[name]), key=len, reverse=True)
    pattern = "|".join(rf"\b{re.escape(k)}s?\b" if k.isascii() else re.escape(k) for k in kinds)
    return tidy(re.sub(f'{pattern}|"', " ", words, flags=re.IGNORECASE)).strip(" .")
