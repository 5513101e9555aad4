"""Rewords a clause without what its writer only remarks, for when it names nothing as it stands.

A word is commentary unless it binds: a name, a text of the screen, a condition, a count, another
action, or a word that makes another name of the one beside it.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from trodden_core.identity.clause import Clause, Token
from trodden_core.identity.controls import is_entry
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.words import KINDS, RELATIONS, VERBS, Word, words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han
from trodden_core.lexicon.tokens import tokenize
from trodden_core.v1.tree_pb2 import ROLE_HEADING

_PAUSES = frozenset(",(-—–:;")
_LIGHT_VERBS = frozenset({"apply", "start", "submit", "continue"})
_MEANS = frozenset({"with", "using", "via", "by"})
_INTO = frozenset({"to", "成", "到", "为", "至"})
_TAP, _ICON, _BESIDE = (Token("tap"),), (Token("icon"),), (Token("beside"),)
_FINISHED = frozenset({"complet", "finish"})
_JOINING = frozenset({"and", "和", "与", "及", "、", "并", "&"})
_LONGEST_NAME = 5


def rewordings(found: Mentions) -> list[Clause]:
    """The plainer ways to read the clause, the one that keeps most first."""
    if any("condition" in w.lists and w.text not in ("only", "只") for w in found.clause.plain):
        return []
    brief = _Commentary(found.reading(_Commentary(found).without_remarks()))
    ways = [brief.clause, *brief.alternatives()]
    plain = [each for way in ways for each in _Commentary(found.reading(way)).plainly()]
    return [each for each in dict.fromkeys(plain) if each.pieces and each != found.clause]


class _Commentary:
    def __init__(self, found: Mentions) -> None:
        self._found, self.clause = found, found.clause

    def without_remarks(self) -> Clause:
        """Without words such as "as well", and without an aside that follows the target."""
        clause = self.clause
        end = next(filter(self._begins_an_aside, range(1, len(clause.pieces))), len(clause.pieces))
        manner = {at for span in self._manner for at in span}
        return _only(clause, set(range(end)) - manner)

    def alternatives(self) -> Iterator[Clause]:
        """A clause may say one thing twice: what to do, and by which control."""
        clause, verb = self.clause, self.clause.verb
        if clause.tokens[:1] == ("mark",) and clause.tokens[-2:-1] == ("as",):
            if "done" in clause.words[-1].concepts or clause.words[-1].stem in _FINISHED:
                yield Clause((Token("tick"), *clause.pieces[1:-2]))
        if clause.tokens[:1] == ("switch",) or clause.says("flip"):
            into = (word.span.stop for word in clause.plain if word.text in _INTO)
            yield from (Clause((*_TAP, *clause.pieces[at:]), abridged=True) for at in into)
        if verb is None:
            return
        later = [word for word in clause.plain if word.span.start >= verb.span.stop]
        deed = next((word for word in later if "article" not in word.lists), None)
        if verb.concepts & _LIGHT_VERBS and deed and deed.is_verb:  # "Apply the filter".
            yield Clause(clause.pieces[deed.span.start :])
        for word in later:
            before, after = clause.pieces[: word.span.start], clause.pieces[word.span.stop :]
            rest = [each for each in clause.words if each.span.start >= word.span.stop]
            is_unnamed = not any(self._binds(w) for w in clause.words[1 : clause.words.index(word)])
            if word.text == "by" and rest and lexicon().lists_with((rest[0].stem,)) & {"tap"}:
                if is_unnamed:
                    yield Clause((*_TAP, *after[1:]), abridged=True)
            elif word.text in _MEANS and any(self._is_a_control(each) for each in rest):
                if not any(map(clause.is_name, rest)):
                    yield Clause(before)
                if not any(map(clause.is_name, Clause(before).words)):
                    yield Clause((*_TAP, *after), abridged=True)
        target = [word for word in clause.words if word.span.start < clause.purpose]
        if clause.points and any(map(self._is_a_picture, target)):
            purpose = clause.pieces[clause.purpose :]
            if purpose and not any(map(clause.is_name, target)):
                yield Clause(purpose[purpose[0].text == "to" :], abridged=True)

    def plainly(self) -> Iterator[Clause]:
        """With each picture called an icon, and then without the words that bind nothing."""
        yield self._reworded(frozenset())
        if idle := frozenset(word for word in self.clause.plain if self._is_idle(word)):
            yield replace(self._reworded(idle), abridged=True)

    def _reworded(self, idle: Set[Word]) -> Clause:
        clause = self.clause
        parts: list[tuple[Token, ...]] = [(piece,) for piece in clause.pieces]
        for word in clause.plain:
            if word in idle:
                parts[word.span.start : word.span.stop] = [()] * len(word.span)
                parts[word.span.start] = _BESIDE if self._relates(word) else ()
            elif self._is_a_picture(word):
                if self._removes_its_row(word):
                    parts[word.span.start : word.span.stop] = [()] * len(word.span)
                    parts[word.span.start] = (Token("delete"),)
                parts[word.span.stop - 1] += () if clause.says("icon") else _ICON
        return replace(clause, pieces=tuple(piece for part in parts for piece in part))

    @cached_property
    def _manner(self) -> list[range]:
        clause = self.clause
        spans = (s for phrase in lexicon().grammar["manner"] for s in clause.find(tokenize(phrase)))
        return [
            span
            for span in spans
            if not any(clause.pieces[at].quotation or at in self._shown for at in span)
            if not (span.start and clause.pieces[span.start].capital)
        ]

    def _begins_an_aside(self, at: int) -> bool:
        clause = self.clause
        before = [word for word in clause.words if word.span.stop <= at]
        aside = [word for word in clause.words if word.span.start >= at]
        if not (before and aside) or clause.pieces[at].quotation or self._is_inside_a_text(at):
            return False
        if clause.verb is None or clause.verb not in before:
            return False
        pauses, first = clause.tokens[at] in _PAUSES, aside[0]
        if "reason" in first.lists or (pauses and "subject" in first.lists):
            return not clause.is_name(first)
        # In Chinese, whatever follows a whole target says why it is tapped.
        ends = clause.is_name(before[-1]) or self._is_a_control(before[-1])
        goes_on = any(word.lists & RELATIONS or word.text == "的" for word in aside)
        says_why = clause.points and ends and is_han(first.text) and not goes_on
        if not (pauses or says_why or "occasion" in first.lists):
            return False
        has_an_object = any("article" in word.lists for word in aside[1:2])
        if pauses and has_an_object and not (first.is_grammar or first.text.endswith("ing")):
            return False
        manner = {at for span in self._manner for at in span}
        words = [word for word in aside if word.span.start not in manner]
        if "occasion" in first.lists:
            return not any(map(clause.is_name, words))
        acts = first.is_verb and "leave_blank" not in first.lists and first.stem != "leav"
        return not (any(map(self._binds, words)) or (pauses and acts))

    def _binds(self, word: Word) -> bool:
        clause = self.clause
        counts = any(word.span.start in span for span in clause.ordinals)
        return bool(
            clause.is_name(word)
            or counts
            or (word.span.start in self._shown and not word.is_grammar)
            or word.lists & {"condition", "times", "quantifier", "limiting"}
            or word.concepts & lexicon().trait("distinguishes") - {"confirm"}
        )

    def _is_idle(self, word: Word) -> bool:
        """Whether it is an unknown word that neither is the target nor changes a name."""
        clause, found = self.clause, self._found
        at = clause.words.index(word)
        before, after = clause.words[:at], clause.words[at + 1 :]
        if word.is_grammar or self._binds(word) or self._is_a_picture(word) or not before:
            return False
        if clause.verb is None or word == clause.verb or self._is_part_of_a_name(word):
            return False
        if word.is_verb and "article" not in before[-1].lists:
            return False
        earlier = range(word.span.start)
        if any(clause.tokens[at] in _JOINING and at not in self._shown for at in earlier):
            return False
        if word.text.endswith("ly") or self._relates(word):
            return True
        named = [w for w in clause.words if w.span.start in self._shown and not w.is_grammar]
        rows = {at for span in found.named_rows for at in span}
        run = list(takewhile(lambda w: not (w.is_filler or w.lists & RELATIONS), after))
        names = [w for w in run if w in named or clause.is_name(w)][:1]
        marked = all(clause.is_name(w) and w.span.start not in rows for w in names)
        if not (marked or any(map(clause.is_quoted, names))):
            return False
        own = list(takewhile(lambda w: not (w.is_grammar or clause.is_quoted(w)), reversed(before)))
        if any(w in named or clause.is_name(w) or w == clause.verb for w in own):
            return False
        place = next((each for each in found.places if word.span.start in each.span), None)
        phrase = place.span if place else found.head
        words = [w for w in clause.words if w.span.start in phrase]
        if is_han(word.text) and any(w in named and not clause.is_name(w) for w in words):
            return False
        if place is None:
            marking = [w for w in after if w in words]
            marking += [w for w in before if w in words and clause.is_quoted(w)]
            return any(clause.is_name(w) or self._is_a_picture(w) for w in marking)
        if words[0].text == "of" and place.span.start - 1 in self._shown:
            return False
        # "As draft" and "for everyone" make another label, and "at the far end" does not.
        is_bare = word.text.isascii() and not any("article" in w.lists for w in words)
        logs_in = "log_in" in clause.verb.concepts
        leads = words[0].text in ("to", "into", "as") or place.relation == "by"
        return words[0].text == "to" if logs_in and leads else not (is_bare or leads)

    def _relates(self, word: Word) -> bool:
        """As "belonging" does in "the pencil belonging to Fern"."""
        words = self.clause.words
        at = words.index(word)
        if not (at and word.text.isascii() and self._is_a_control(words[at - 1])):
            return False
        name = next((each for each in words[at + 1 :] if not each.is_grammar), None)
        return name is not None and self._binds(name) and not self.clause.is_name(words[at - 1])

    def _is_a_control(self, word: Word) -> bool:
        is_a_kind = bool(word.lists & KINDS - {"row", "caption"}) and word != self.clause.verb
        return is_a_kind or self._is_a_picture(word)

    def _is_a_picture(self, word: Word) -> bool:
        clause = self.clause
        if clause.is_name(word) or word == clause.verb or not lexicon().pictured(word.text):
            return False
        return "picture" in word.lists and not (word.lists & VERBS and word.span.start == 0)

    def _removes_its_row(self, picture: Word) -> bool:
        """A cross in a row that has nothing to close is the row's delete icon."""
        members = self._found.rows.members
        rows = (row for rows in self._found.named_rows.values() for row in rows)
        icons = {each.icon_hint for row in rows for each in members[row] if not is_entry(each)}
        is_a_cross = lexicon().pictured(picture.text) == "close"
        return is_a_cross and "delete" in icons and "close" not in icons

    def _is_inside_a_text(self, at: int) -> bool:
        spans = (*self._found.labels, *self._found.named_rows)
        return any(span.start < at < span.stop for span in spans)

    @cached_property
    def _shown(self) -> frozenset[int]:
        """The tokens of the screen's own texts."""
        spans = (*self._found.labels, *self._found.named_rows)
        return frozenset(at for span in spans for at in span)

    def _is_part_of_a_name(self, word: Word) -> bool:
        """Whether a heading or a row has it, and so may be what is meant."""
        if not is_han(word.text) or len(word.text) > 1:
            return any(word.stem == each.stem for name in self._names for each in name)
        at, tokens = word.span.start, self.clause.tokens
        pairs = {"".join(tokens[start : start + 2]) for start in (at - 1, at)} - {word.text}
        spelt = ("".join(each.text for each in name) for name in self._names)
        return any(pair in name for name in spelt for pair in pairs)

    @cached_property
    def _names(self) -> list[Sequence[Word]]:
        elements = self._found.screen.elements
        texts = {text for each in elements for text in (each.section, *each.row)}
        texts |= {each.label for each in elements if each.role == ROLE_HEADING}
        return [words for text in texts if len(words := words_in(text)) <= _LONGEST_NAME]


def _only(clause: Clause, tokens: Set[int]) -> Clause:
    return Clause(tuple(piece for at, piece in enumerate(clause.pieces) if at in tokens))
