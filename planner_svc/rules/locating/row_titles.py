"""Tells the named row ("Fern") from one whose title only contains that name ("Fern food")."""

import re

from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant

_PARTS = re.compile(r"[,，:：;；|·•(（\[【\n]|\s[-–—/]\s|(?<=[\u3400-\u9fff])\s")
_PAIRED = re.compile(r"&|\band\b|[和与及]", re.IGNORECASE)


def says_more(title: str, name: str) -> bool:
    """Whether every part of the title is other than the name. A count beside it is nothing."""
    wanted = _words(name)
    return all(_words(part) != wanted for part in (title, *_PARTS.split(title)))


def runs_on(title: str, name: str) -> bool:
    """Whether the title begins with the name and goes on, as "Fern food" does from "Fern"."""
    lead = _PAIRED.split(_PARTS.split(title)[0])[0]
    rest = "".join(term.text for term in significant(lexicon().terms(name)))
    if not rest:
        return False
    terms = significant(lexicon().terms(lead))
    for at, term in enumerate(terms):
        if not rest:
            return not all(later.text.isdigit() for later in terms[at:])
        if not rest.startswith(term.text):
            return not term.text.isascii() and term.text.startswith(rest)
        rest = rest.removeprefix(term.text)
    return False


def _words(text: str) -> str:
    return "".join(word for word in lexicon().words(text) if not word.isdigit())
