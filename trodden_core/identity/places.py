"""Finds the phrases that say where a target is, such as "next to Fern" or 表格上方的."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from trodden_core.identity.clause import Clause
from trodden_core.identity.words import KINDS, VERBS, Word

_FRONTING = frozenset({"在", "从", "对", "给", "找"})
_SAY_NOTHING = VERBS | {"filler", "lead_in", "particle"}
_OWNING = frozenset({"的", "s"})
_MEANS = frozenset({"by", "with", "using", "via", "as"})


@dataclass(frozen=True)
class Place:
    relation: str
    """"within", "beside", "below", "above", or "by" for a means."""
    span: range


def places(clause: Clause, names: Sequence[range]) -> list[Place]:
    """A preposition begins one, and a Chinese postposition ends one, unless it is in a name."""
    ends = {span.stop for span in names} | {
        w.span.stop for w in clause.words if w.is_grammar or clause.is_quoted(w)
    }
    inside = {at for span in names if len(span) > 1 for at in span}
    found: list[Place] = []
    start, is_open, headed, joined = 0, False, False, False
    verb = clause.verb.span.start if clause.verb else -1
    for word in (word for word in clause.words if word.span.start < clause.purpose):
        at, stop = word.span.start, word.span.stop
        piece = clause.pieces[at]
        free = not (piece.quotation or at in inside or (piece.capital and at))
        relation = _relation(word) if free else ""
        # The 下 of 下架 says nothing of a place.
        is_bounded = (
            at in ends or stop == verb or clause.tokens[stop : stop + 1] in (("的",), (",",), ())
        )
        if (
            len(word.text) == 1
            and word.text not in _OWNING
            and not (is_bounded or joined or _goes_on(clause, word))
        ):
            relation = ""
        if word.text == "的" and _links_a_noun(clause, word):
            relation = ""
        if at == verb or (clause.tokens[at - 1 : at] == (",",) and at not in inside):
            start, is_open = (clause.verb_tokens.stop if at == verb else at), False
        if clause.tokens[at - 1 : at] == ("(",) and at not in inside and headed:
            found.append(Place("within", word.span))
            is_open = True
        elif relation and word.text.isascii() and word.text not in _OWNING:
            if is_open and joined:
                found[-1] = _merged(found[-1], relation)
            elif headed or at < verb:
                found.append(Place(relation, word.span))
                is_open = True
        elif relation and found and found[-1].span.stop == at and joined:
            found[-1], start = _merged(found[-1], relation, stop), stop
        elif relation and at > start - (word.text not in _OWNING):
            found[len(found) - is_open :] = [Place(relation, range(start, stop))]
            start, is_open = stop, False
        elif free and word.text in _FRONTING and at < verb:
            found.append(Place("within", word.span))
            is_open = True
        else:
            is_a_label = at > verb >= 0 and not word.is_filler and word.span in names
            is_idle = word.lists & _SAY_NOTHING and not (word.is_verb or is_a_label)
            headed |= clause.is_name(word) or not is_idle
        if is_open:
            found[-1] = replace(found[-1], span=range(found[-1].span.start, stop))
        joined = bool(relation)
    return found


def _relation(word: Word) -> str:
    if word.text in _MEANS:
        return "by"
    if word.text in _OWNING:
        return "within"
    return next((r for r in ("beside", "below", "above", "within") if r in word.lists), "")


def _links_a_noun(clause: Clause, link: Word) -> bool:
    """In 名为“绿萝”的植物 the name is that of the thing itself, and no place."""
    before = [word for word in clause.words if word.span.stop <= link.span.start]
    name = list(takewhile(clause.is_quoted, reversed(before)))
    after = [word for word in clause.words if word.span.start >= link.span.stop]
    is_named = name and any("named" in word.lists for word in before[: -len(name)][-1:])
    return bool(is_named and after) and not any(
        word.is_verb or word.lists & (KINDS - {"row"}) or clause.is_name(word) for word in after[:1]
    )


def _goes_on(clause: Clause, word: Word) -> bool:
    """As the 上 of 上方 does."""
    return any(each.span.start == word.span.stop and _relation(each) for each in clause.words)


def _merged(place: Place, relation: str, stop: int = 0) -> Place:
    """Of the words of "to the left of" or 旁边的, the one that says most."""
    span = range(place.span.start, max(stop, place.span.stop))
    return Place(relation if place.relation == "within" else place.relation, span)
