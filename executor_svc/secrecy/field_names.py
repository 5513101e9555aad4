"""Tells whether a step's own words name a field, and which of its words go with which value."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trodden_core.lexicon import lexicon
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.lexicon.terms import Term, is_han
from trodden_core.secrecy.passwords import names_a_password
from trodden_core.text import normalize
from trodden_core.text.templates import PLACEHOLDER
from trodden_core.v1.screen_pb2 import Element, Screen

_ATOM = re.compile(f"{QUOTED.pattern}|{PLACEHOLDER.pattern}")
_CONJUNCTION = re.compile(r"[,;，；、]|\b(?:and|then)\b|然后|并且?|再|和", re.IGNORECASE)
_WITH = re.compile(r"\b(?:with|using)\b", re.IGNORECASE)
_REMARK = re.compile(r"[(（\[].*?[)）\]]|(?<=\w)\s+(?:for|of|to|from|by|on|in)\s.*", re.IGNORECASE)
_NUMBER = re.compile(r"(?<=\w)\s+number$", re.IGNORECASE)
_PARTICLES = re.compile(r"\b(?:as|field|box)\b|[在把将向往]|(?:输入|文本)?[框栏][中里内]?")


def clauses(words: str) -> list[str]:
    """Its parts between conjunctions. "with" parts two values, but not a field and its value."""
    masked = _ATOM.sub(lambda atom: "\0" * len(atom[0]), words)
    cuts = [found.span() for found in _CONJUNCTION.finditer(masked)]
    for found in _WITH.finditer(masked):
        start = max((end for _, end in cuts if end <= found.start()), default=0)
        if PLACEHOLDER.search(words[start : found.start()]):
            cuts.append(found.span())
    edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(words)]
    return [words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def words_about(own: Sequence[str], all_clauses: Sequence[str]) -> list[str]:
    """A clause that names nothing, as in "Tap Token and type it", leans on the one before."""
    before = {clause: earlier for earlier, clause in pairwise(all_clauses)}
    leaned_on = [before.get(clause, "") for clause in own if not _nouns(_terms(clause))]
    return [*own, *(clause for clause in leaned_on if not PLACEHOLDER.search(clause))]


def names_field(words: str, field: Element, screen: Screen) -> bool:
    """By the last noun of its label: "the token" names "API token", but not "Token name"."""
    return any(_names(PLACEHOLDER.sub(" ", words), name) for name in _names_of(field, screen))


def _names(words: str, name: str) -> bool:
    said = _terms(words)
    if names_a_password(name) and any(names_a_password(term.text) for term in said):
        return True
    quotations = (normalize(found["text"]) for found in QUOTED.finditer(words))
    if normalize(name).rstrip(":* ") in quotations:
        return True
    name = _NUMBER.sub("", _REMARK.sub(" ", name).strip(" :：*"))
    label = _terms(name)
    if not label and not lexicon().means(name, "log_in"):  # Such as "Value" or "Card".
        nouns = {term.text for term in _nouns(lexicon().terms(words))}
        return bool(name) and all(term.text in nouns for term in lexicon().terms(name))
    shared = [term for term in label if any(map(term.same, said))]
    if not label or label[-1] not in shared:
        return False
    nothing_else = all(any(map(term.same, label)) for term in _nouns(said))
    return len(shared) >= min(2, len(label)) or nothing_else


def _names_of(field: Element, screen: Screen) -> list[str]:
    names = [field.label, *field.aliases, field.key, field.input_type]
    if field.input_type == "text":
        names.pop()
    if not field.label or field.label in field.aliases or not _terms(field.label):
        names += [*field.row[:1], _caption(field, screen)]
    return list(filter(None, names))


def _caption(field: Element, screen: Screen) -> str:
    """The text just before a field, or before the row of like boxes that it stands in."""
    at = next((i for i, each in enumerate(screen.elements) if each.id == field.id), 0)
    for each in reversed(screen.elements[:at]):
        if each.role != field.role or each.bounds.top != field.bounds.top:
            return "" if each.interactive else each.label
    return ""


def _terms(text: str) -> list[Term]:
    """Chinese that the lexicon lacks has no known word ends, so it is taken in pairs."""
    terms = []
    for term in lexicon().terms(_PARTICLES.sub(" , ", PLACEHOLDER.sub(" ", text))):
        if is_han(term.text) and not term.concepts and len(term.text) > 2:
            terms += [Term(a + b, a + b, frozenset()) for a, b in pairwise(term.text)]
        elif not term.generic and "log_in" not in term.concepts:
            terms.append(term)
    return terms


def _nouns(terms: Sequence[Term]) -> list[Term]:
    verbs = {"".join(verb.split()) for name in ("type", "set") for verb in lexicon().grammar[name]}
    spoken = {word for verb in lexicon().grammar["type"] for word in verb.split()} | verbs
    return [t for t in terms if t.text in ("key", "name") or t.text not in spoken]
