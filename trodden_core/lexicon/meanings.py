"""The `Lexicon`: splits text into words, and looks up what words and icon names mean."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import pairwise

from trodden_core.lexicon.files import Entries
from trodden_core.lexicon.terms import Segmenter, Term, units
from trodden_core.lexicon.tokens import is_literal, point_apart, tokenize
from trodden_core.text import normalize

_COUNT = re.compile(r"[(（\[]\s*\d+\+?\s*[)）\]]")
_NUMBERED = re.compile(r"^(?:#\d+[.:]? |\d{1,6}(?:[.)] |\.(?=\D)|、))\s*(?=\S)")


def unnumbered(label: str) -> str:
    """The label without the number that a list gives it, as in "2. High"."""
    return _NUMBERED.sub("", label)


def without_count(label: str) -> str:
    """The label without a count in brackets, as in "Inbox (3)"."""
    return _COUNT.sub("", label).strip()


class Lexicon:
    def __init__(self, entries: Entries) -> None:
        self.grammar: Mapping[str, Sequence[str]] = entries["grammar"]
        self.synonyms: Mapping[str, Sequence[str]] = entries["concepts"]
        self._traits = {name: frozenset(listed) for name, listed in entries["traits"].items()}
        self.verbs = self._traits["verb"] | self._traits["commits"] | self._traits["destructive"]
        filler, generic = self.grammar["filler"], self.grammar["generic"]
        segmenter = Segmenter(entries["concepts"], filler, generic, self.verbs)
        self.terms = lru_cache(maxsize=16384)(segmenter.cut)
        self.concepts = lru_cache(maxsize=16384)(self._concepts)
        self.opposed = lru_cache(maxsize=4096)(self._opposed)
        self.concepts_of = segmenter.concepts_of
        leads = "|".join(map(re.escape, self.grammar["leads_to"]))
        self._lead = re.compile(rf"^\s*(?:{leads})(?![a-z])\s*(?=\w)", re.IGNORECASE)
        opposites = _pairs(entries["opposites"])
        self._opposites = opposites | {(other, one) for one, other in opposites}
        self._related = _pairs(entries["related"])
        self._icons = {
            units(name) or (name,): meaning
            for meaning, names in entries["icons"].items()
            for name in names
        }
        self._icon_meanings = frozenset(self._icons.values())

    def words(self, text: str) -> tuple[str, ...]:
        """The meaningful words: English stemmed, Chinese segmented, identifiers split."""
        return tuple(term.stem for term in self.terms(text))

    def _concepts(self, text: str) -> frozenset[str]:
        return frozenset(concept for term in self.terms(text) for concept in term.concepts)

    def means(self, text: str, concept: str) -> bool:
        return concept in self.concepts(text)

    def destination(self, label: str) -> str:
        """The label without a leading "Proceed to" or 前往."""
        return self._lead.sub("", label)

    def same_meaning(self, one: str, other: str) -> bool:
        """Whether two commands say the same, a count in brackets and filler aside.

        Numbers, signs and the order of the nouns count. Data has no synonyms: use `text.same`.
        """
        one, other = (without_count(self.destination(text)) or text for text in (one, other))
        ours, theirs = self.terms(one), self.terms(other)
        if not ours or not theirs:
            return normalize(one) == normalize(other) != ""
        if not (_covers(ours, theirs) and _covers(theirs, ours)) or self.opposed(one, other):
            return False
        written = tokenize(one), tokenize(other)
        literals = [list(filter(is_literal, tokens)) for tokens in written]
        nouns = [[term for term in terms if not self.is_verb(term)] for terms in (ours, theirs)]
        return (
            literals[0] == literals[1] and not point_apart(*written) and all(map(Term.same, *nouns))
        )

    def lists_with(self, phrase: tuple[str, ...]) -> Set[str]:
        """The names of the grammar lists that have a phrase, given as its units."""
        return self._lists.get(phrase, frozenset())

    @cached_property
    def _lists(self) -> dict[tuple[str, ...], set[str]]:
        found: dict[tuple[str, ...], set[str]] = {}
        for name, phrases in self.grammar.items():
            for phrase in phrases:
                found.setdefault(units(phrase), set()).add(name)
        return found

    def related(self, asked: Term, offered: Term) -> bool:
        """Whether `offered` will do where nothing fits better, as Done does for Save."""
        return any((a, b) in self._related for a in asked.concepts for b in offered.concepts)

    def _opposed(self, asked: str, offered: str) -> bool:
        """Whether `offered` is the opposite of what was asked, rather than what was asked."""
        ours, theirs = self.terms(asked), self.terms(offered)
        if self._negates(ours, theirs) or self._negates(theirs, ours):
            return True
        only_ours = [a for a in ours if not any(a.same(b) for b in theirs)]
        only_theirs = [b for b in theirs if not any(b.same(a) for a in ours)]
        return any(self._opposite(a, b) for a in only_ours for b in only_theirs)

    def destructive(self, text: str) -> bool:
        return self.has_trait(text, "destructive")

    def commits(self, text: str) -> bool:
        """Whether tapping a control with this label may change data."""
        return self.destructive(text) or self.has_trait(text, "commits")

    def is_verb(self, term: Term) -> bool:
        """Whether it says what to do rather than naming a thing."""
        return not term.concepts.isdisjoint(self.verbs)

    def sounds_like_error(self, text: str) -> bool:
        return self.has_trait(text, "error")

    def has_trait(self, text: str, trait: str) -> bool:
        return not self._traits[trait].isdisjoint(self.concepts(text))

    def trait(self, name: str) -> frozenset[str]:
        return self._traits.get(name, frozenset())

    def icon(self, identifier: str) -> str:
        """What an icon means, from an id, a class, a file name or a glyph; else ""."""
        parts = units(identifier) or (identifier.strip().rstrip("\ufe0f"),)
        if parts == ("x",):
            return "close"
        for size in (3, 2, 1):
            # The last word says most: search_clear clears, and toolbar_menu_share shares.
            for start in range(len(parts) - size, -1, -1):
                if meaning := self._icons.get(parts[start : start + size]):
                    return meaning
        return ""

    def is_an_icon(self, meaning: str) -> bool:
        return meaning in self._icon_meanings

    def pictured(self, description: str) -> str:
        """What the icon means that these very words describe, as "paper plane" does; else ""."""
        return self._icons.get(units(description), "")

    def _opposite(self, one: Term, other: Term) -> bool:
        if one.stem == "un" + other.stem or other.stem == "un" + one.stem:
            return True
        return any((a, b) in self._opposites for a in one.concepts for b in other.concepts)

    def _negates(self, one: Sequence[Term], other: Sequence[Term]) -> bool:
        """Whether `one` says no to something that `other` plainly says."""
        negations = self._traits["negation"]
        if any(term.concepts & negations for term in other):
            return False
        denied = [term for before, term in pairwise(one) if before.concepts & negations]
        plain = [t for t in one if t not in denied and not t.concepts & negations]
        return any(a.same(b) for a in denied for b in other) and not _covers(plain, other)


def _covers(terms: Sequence[Term], wanted: Sequence[Term]) -> bool:
    return all(any(term.same(other) for other in terms) for term in wanted)


def _pairs(listed: Mapping[str, Sequence[str]]) -> frozenset[tuple[str, str]]:
    return frozenset((one, other) for one, others in listed.items() for other in others)
