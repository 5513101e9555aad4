"""Rewords a clause without what its writer only remarks, for when it names nothing as it stands.

A word is commentary unless it binds: a name, a text of the screen, a condition, a count, another
action, or a word that makes another name of the one beside it.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from trodden_core.identity.clause import Clause, Token
from trodden_core.identity.controls import destination, is_entry, may_change_data
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.words import KINDS, RELATIONS, VERBS, Word, words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han
from trodden_core.lexicon.tokens import tokenize
from trodden_core.v1.tree_pb2 import ROLE_HEADING

_PAUSES = frozenset(",(-—–:;.。")
_LIGHT_VERBS = frozenset({"apply", "start", "submit", "continue"})
_MEANS = frozenset({"with", "using", "via", "by"})
_INTO = frozenset({"to", "成", "到", "为", "至"})
_TAP, _ICON, _BESIDE = (Token("tap"),), (Token("icon"),), (Token("beside"),)
_FINISHED = frozenset({"don", "complet", "finish"})
_ANSWERS = frozenset({"confirm", "cancel"})
_POINTING = frozenset({"tap", "choose", "check", "uncheck"})
_LEADING = frozenset({"the", "to", "into", "at", "到", "回", "下"})
_JOINING = frozenset({"and", "和", "与", "及", "、", "并", "&"})
_LONGEST_NAME = 5


def rewordings(found: Mentions) -> list[Clause]:
    """The plainer ways to read the clause, the one that keeps most first."""
    conditions = (w for w in found.clause.plain if "condition" in w.lists)
    if any("occasion" not in word.lists and word.text not in ("only", "只") for word in conditions):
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
        yield from self._by_its_verb()
        yield from self._by_its_means()
        yield from self._by_its_destination()
        clause = self.clause
        target = [word for word in clause.words if word.span.start < clause.purpose]
        purpose = clause.pieces[clause.purpose :]
        is_only_pictured = any(map(self._is_a_picture, target)) and not self._has_a_name(target)
        if clause.points and purpose and is_only_pictured:
            yield Clause(purpose[purpose[0].text == "to" :], abridged=True)

    def _by_its_verb(self) -> Iterator[Clause]:
        """From the verb that matters: "Apply the filter", "Finish by clicking Send"."""
        clause, verb = self.clause, self.clause.verb
        marks = clause.tokens[:1] == ("mark",) and clause.tokens[-2:-1] == ("as",)
        if marks and clause.words[-1].stem in _FINISHED:
            yield Clause((Token("tick"), *clause.pieces[1:-2]))
        if verb and verb.concepts & _LIGHT_VERBS:
            later = (w for w in clause.plain if w.span.start >= verb.span.stop)
            deed = next((word for word in later if "article" not in word.lists), None)
            if deed and deed.is_verb:
                yield Clause(clause.pieces[deed.span.start :])
        for word in clause.plain:
            before = clause.words[: clause.words.index(word)]
            follows = before and (before[-1].text == "by" or is_han(word.text))
            points = word.lists & _POINTING and word.span.start not in self._shown
            if (
                follows
                and points
                and not any(self._binds(w) or w.lists & _POINTING for w in before)
            ):
                yield Clause(clause.pieces[word.span.start :], abridged=True)

    def _by_its_means(self) -> Iterator[Clause]:
        """Either half of "Save the note with the tick at the top"."""
        clause = self.clause
        for word in (word for word in clause.plain[1:] if word.text in _MEANS):
            at = clause.words.index(word)
            before, after = clause.words[:at], clause.words[at + 1 :]
            is_a_control = any(map(self._is_a_control, after))
            if is_a_control and not self._has_a_name(after):
                yield Clause(clause.pieces[: word.span.start])
            is_quoted = any(map(clause.is_quoted, after)) and clause.means(_ANSWERS)
            if (is_a_control or is_quoted) and not any(map(self._binds, before)):
                yield Clause((*_TAP, *clause.pieces[word.span.stop :]), abridged=True)

    def _by_its_destination(self) -> Iterator[Clause]:
        """Any verb may lead to a link or a tab: "Hop over to Reports", "Review the Help page"."""
        clause, labels = self.clause, self._found.labels
        if clause.tokens[:1] == ("switch",) or clause.says("flip"):
            into = (word.span.stop for word in clause.plain if word.text in _INTO)
            yield from (Clause((*_TAP, *clause.pieces[at:]), abridged=True) for at in into)
        for span in sorted(labels, key=lambda span: (span.start, -len(span))):
            ways = [each for each in labels[span] if destination(each.link) or each.navigation]
            before = [word for word in clause.words if word.span.start < span.start]
            if not (ways and before) or any(map(may_change_data, ways)):
                continue
            acts = any(word.is_verb and "checkout" not in word.concepts for word in before)
            if acts or any(self._binds(w) or w.lists & VERBS - {"visit", "check"} for w in before):
                continue
            is_a_part = before[-1].text not in _LEADING and len(before) > 1
            is_a_place = clause.says("page", "tab", "link") or any(e.navigation for e in ways)
            moves = before[-1].text in ("into", "at") and len(before) == 2
            if not is_a_part and (is_a_place or moves) and before[0].text not in ("tick", "check"):
                yield Clause((Token("open"), *clause.pieces[span.start :]), abridged=True)

    def _has_a_name(self, words: Sequence[Word]) -> bool:
        return any(map(self.clause.is_name, words))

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
        ends = clause.is_quoted(before[-1]) or self._is_a_control(before[-1])
        goes_on = any(word.lists & RELATIONS or word.text == "的" for word in aside)
        says_why = clause.points and ends and is_han(first.text) and not goes_on
        if not (pauses or says_why or "occasion" in first.lists):
            return False
        is_an_ordinal = any(first.span.start in span for span in clause.ordinals)
        if clause.tokens[at] == "(" and len(aside) > 3 and (is_an_ordinal or first.text == "not"):
            return bool(clause.points or clause.says("visit"))
        # In "Kelp (dried)" the name goes on.
        is_a_phrase = first.is_grammar or (clause.tokens[at] == "," and len(aside) > 1)
        if pauses and not (is_a_phrase or clause.is_quoted(before[-1])):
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
        if self._relates(word):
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
