"""Finds the noun that only says what a name is, as "ticket" does in 'Delete the ticket "X"'."""

from collections.abc import Sequence

from trodden_core.identity.clause import Clause
from trodden_core.identity.words import Word
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han


def kind_nouns(clause: Clause, name: frozenset[int], *, harmless: bool) -> frozenset[int]:
    """The tokens of such nouns, beside the tokens that name the element or its row.

    Quotes, a capital or another script show where the name begins. A capital does not show where
    it ends, so only a `harmless` control, which changes nothing, may be "the Rides forum".
    """
    if not (name and clause.words):
        return frozenset()
    first, last = min(name), max(name)
    one, other = clause.pieces[first], clause.pieces[last]
    verb = clause.verb or clause.words[0]  # An unknown one, such as "water", comes first.
    plain = [word for word in clause.plain if word != verb and not clause.is_name(word)]
    before = _noun([w for w in reversed(plain) if w.span.stop <= first], first, -1)
    after = _noun([w for w in plain if w.span.start > last], last + 1, 1)
    begins = one.quotation or one.capital or one.text[0].isdigit() or _differ(one.text, before)
    is_a_pronoun = any("pronoun" in word.lists and name == set(word.span) for word in plain)
    has_an_article = one.capital and clause.tokens[first - 1] == "the"
    ends = other.quotation or is_a_pronoun or _differ(other.text, after)
    ends = ends or (has_an_article and harmless)
    nouns = [*(before if begins else ()), *(after if ends else ())]
    return frozenset(at for word in nouns for at in word.span)


def _noun(words: Sequence[Word], edge: int, way: int) -> list[Word]:
    """The one noun that stands at a name's edge, of words that lead away from it."""
    found: list[Word] = []
    for word in words:
        if (word.span.start if way > 0 else word.span.stop) != edge:
            break
        edge += way * len(word.span)
        if not found and word.lists & {"named", "article", "pronoun"}:
            continue
        if word.is_grammar or word.is_verb or word.concepts & lexicon().trait("distinguishes"):
            break
        found.append(word)
    return (
        found if len(found) == 1 or (len(found) < 5 and all(is_han(w.text) for w in found)) else []
    )


def _differ(token: str, noun: Sequence[Word]) -> bool:
    return bool(noun) and not is_han(token) and is_han(noun[0].text)
