"""Matches an element's label against a step's text, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity.clause import Clause, join
from trodden_core.identity.words import Word, telling, words_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import unnumbered, without_count
from trodden_core.lexicon.tokens import is_mark, point_apart, tokenize
from trodden_core.v1.screen_pb2 import Element

_LONGEST = 300


class Fit(NamedTuple):
    tokens: frozenset[int] = frozenset()
    """The clause's tokens that the label accounts for."""
    said: tuple[Word, ...] = ()
    unsaid: tuple[Word, ...] = ()
    as_written: bool = False
    reversed: bool = False
    """The clause has its words in another order, or with another sign or direction."""
    loose: bool = False
    """A related word stands in for one of its own."""

    @property
    def words(self) -> tuple[Word, ...]:
        return (*self.said, *self.unsaid)

    def repeats(self, word: Word) -> bool:
        return any(word.same(each) or lexicon().related(word.term, each.term) for each in self.said)

    def is_swapped(self, unsaid: Sequence[Word], words: Sequence[Word]) -> bool:
        """Whether each has its own word in one place, as "Minimum price" and "Maximum price" do."""
        if not (self.tokens and self.said) or any("search" in word.concepts for word in self.said):
            return False
        start, first, last = self.said[0].span.start, min(self.tokens), max(self.tokens)
        theirs = {word.span.start < start for word in unsaid if not word.is_grammar}
        near = [w for w in words if w.span.stop == first or first < w.span.start <= last + 2]
        return bool(theirs & {w.span.start < first for w in near if not self.repeats(w)})


@dataclass(frozen=True)
class Reading:
    """How a clause reads if it is about one element."""

    name: str
    """The element's label, or the other name of it that fits."""
    label: Fit
    row: frozenset[int]
    """The tokens that name its row."""
    words: Sequence[Word]
    """The telling words that are neither of these, nor a noun for the kind of thing."""


def spelt(words: Sequence[Word]) -> str:
    return join(tuple(word.text for word in words))


def names_of(element: Element) -> list[str]:
    """Its label first."""
    label, is_input = element.label[:_LONGEST], element.role in INPUTS
    names = [label]
    if (plain := unnumbered(label)) != label:
        names.append(plain)
    if aliases := element.aliases:
        names += (alias[:_LONGEST] for alias in aliases[:6])
    if icon := element.icon_hint:
        names.append(icon.replace("_", " "))
    if 0 < len(label) <= 3 and (glyph := lexicon().icon(label)):
        names.append(glyph.replace("_", " "))
    if is_input:
        names += filter(None, (element.value[:_LONGEST], element.input_type))
    # The label of a field or a drop-down may only be its value.
    if element.key and (is_input or not label or element.state.HasField("expanded")):
        names.append(" ".join(term.text for term in lexicon().terms(element.key)))
    return names


def fit(
    clause: Clause,
    label: str,
    taken: frozenset[int] = frozenset(),
    *,
    loosely: bool = False,
    exactly: bool = False,
) -> Fit:
    """`taken` tokens belong to something else.

    `loosely` lets related words stand in. `exactly` is for data, whose nouns have no synonyms.
    """
    for text in dict.fromkeys((label, without_count(label))):
        if clause.token_set.isdisjoint(tokens := tokenize(text)):
            continue
        for phrase in dict.fromkeys((tokens, _trimmed(tokens))):
            for span in reversed(clause.find(phrase)):
                if span.start < clause.purpose and not taken.issuperset(span):
                    said = telling(words_of(phrase))
                    if not said and clause.pieces[span.start].quotation:  # A glyph, such as "»".
                        said = [Word(text, range(len(phrase)), frozenset(), frozenset(), True)]
                    return Fit(frozenset(span), tuple(said), as_written=True)
    tokens = tokenize(without_count(lexicon().destination(label)))
    free = [word for word in clause.naming_words if word.span.start not in taken]
    pairs: list[tuple[Word, Word]] = []
    unsaid = []
    for word in telling(words_of(tokens)):
        if not word.concepts and word.stem not in clause.stems:
            unsaid.append(word)
            continue
        equal = (each for each in free if each.text == word.text)
        alike = (each for each in free if each.same(word))
        near = (e for e in free if loosely and not clause.is_quoted(e) and _will_do(e, word))
        others = () if exactly and not word.is_verb else chain(alike, near)
        if found := next(chain(equal, others), None):
            free.remove(found)
            pairs.append((word, found))
        else:
            unsaid.append(word)
    if unsaid and loosely and not pairs and (compound := _compound(clause, unsaid[0], taken)):
        return Fit(frozenset(compound), tuple(unsaid[:1]), tuple(unsaid[1:]))
    if unsaid and (drawn := _pictured(clause, label)):
        return Fit(frozenset(drawn), tuple(words_of(tokens)))
    if not pairs:
        return Fit(unsaid=tuple(unsaid), reversed=point_apart(clause.tokens, tokens))
    aside = tokens.index("(") if "(" in tokens else len(tokens)
    ordered = [(word, found) for word, found in pairs if word.span.start < aside]
    nouns = [found.span.start for word, found in ordered if not (word.is_verb or word.is_grammar)]
    translated = any(word.text.isascii() != found.text.isascii() for word, found in pairs)
    half_said = {word.span for word in free if not word.is_grammar}
    return Fit(
        frozenset(at for _, found in pairs if found.span not in half_said for at in found.span),
        tuple(word for word, _ in pairs),
        tuple(unsaid),
        reversed=(nouns != sorted(nouns) and not translated and not _of_form(clause, nouns))
        or point_apart(clause.tokens, tokens),
        loose=any(not word.same(found) for word, found in pairs),
    )


def _compound(clause: Clause, word: Word, taken: frozenset[int]) -> range | None:
    """Where the clause writes it as two words, as "file name" for Filename."""
    if word.text not in clause.compounds:
        return None
    pairs = (range(at, at + 2) for at in range(clause.purpose - 1) if at not in taken)
    return next((s for s in pairs if "".join(clause.tokens[s.start : s.stop]) == word.text), None)


def _pictured(clause: Clause, label: str) -> range | None:
    """Where the clause describes the icon of this meaning, or counts to this number."""
    known, icon = lexicon(), label.replace(" ", "_")
    if known.is_an_icon(icon):
        size = min(len(clause.tokens), clause.purpose)
        for span in (range(a, b) for a in range(size) for b in range(min(size, a + 4), a, -1)):
            text = join(clause.tokens[span.start : span.stop])
            if icon in (known.pictured(text), known.icon(text) if len(text) == 1 else ""):
                return span
    if label.endswith(" icon"):
        shapes = _shapes(label)
        for word in (each for each in clause.words if each.lists & shapes):
            if clause.tokens[word.span.stop : word.span.stop + 1] in (("icon",), ("图",)):
                return word.span
    for span, at in clause.ordinals.items():
        if str(at) == label:
            return span
    return None


def _shapes(label: str) -> set[str]:
    """The lists of words for what an icon's name, such as "file icon", draws."""
    words = words_of(tokenize(label))
    return {name for word in words[:1] for name in word.lists if name.startswith("shape_")}


def _trimmed(tokens: tuple[str, ...]) -> tuple[str, ...]:
    """Without the marks that only decorate a label, as in "Name:" or "Next ›"."""
    kept = [at for at, token in enumerate(tokens) if not is_mark(token) or token in "+-()"]
    return tokens[kept[0] : kept[-1] + 1] if kept else tokens


def _will_do(asked: Word, offered: Word) -> bool:
    inflected = asked.stem == offered.stem and not (offered.is_verb or asked.is_verb)
    if inflected or not (asked.concepts and offered.concepts):
        return inflected
    known = lexicon()
    harmful = offered.concepts & known.trait("destructive")
    return not harmful and known.related(asked.term, offered.term)


def _of_form(clause: Clause, nouns: list[int]) -> bool:
    """ "The name of the group" says "Group name"."""
    return bool({"of", "for", "的"} & set(clause.tokens[min(nouns) : max(nouns)]))
