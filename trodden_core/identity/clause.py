"""A step's text as tokens, with its verb, quotations and ordinals marked."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise

from trodden_core.identity.words import GESTURES, KINDS, RELATIONS, VERBS, Word, words_of
from trodden_core.lexicon.ordinals import ORDINAL, position
from trodden_core.lexicon.quotations import QUOTATION
from trodden_core.lexicon.terms import is_han
from trodden_core.lexicon.tokens import occurrences, spell, tokenize
from trodden_core.text import templates

_SYMBOL = r"(?<=\bthe )(?P<symbol>[^\w\s])(?= (?:next|beside|by|in|on|of|at)\b|$)"
_SET_APART = re.compile(rf"{QUOTATION}|\$\$\{{|(?P<datum>\$\{{[^{{}}]+\}})|{_SYMBOL}")
_ORDINAL = re.compile(rf"(?<![a-z0-9]){ORDINAL}")
_JOINTS = frozenset({",", ";", ".", "。", "、", ">", "->", "=>", "→", "»", "but", "但", "和"})
_POINTING = frozenset({"tap", *GESTURES, "choose", "check", "uncheck", "flip"})
_AFTER_A_VERB = frozenset({"the", "a", "an", "it", "them", "my", "this", "that", "up", "out"})
_LINKS = frozenset({"to", "到", "至", "-", "/", "&", "(", ")"})
_ENDS_A_PLACE = KINDS | RELATIONS | {"page", "dialog"}
_FRONTED = ("在", "从", "找")


@dataclass(frozen=True)
class Token:
    text: str
    capital: bool = False
    quotation: int = 0
    """Which quotation or datum it belongs to, from 1."""


@dataclass(frozen=True)
class Clause:
    pieces: tuple[Token, ...]
    abridged: bool = False
    """Words were left out that might have said which record is meant."""

    @classmethod
    def of(cls, template: str, fill: Callable[[str], str] = str) -> "Clause":
        """`fill` gives a template's text. A datum counts as a quotation, as does "the +"."""
        pieces, end = list[Token](), 0
        for number, found in enumerate(_SET_APART.finditer(template), 1):
            pieces += _tokens(template[end : found.start()])
            pieces += _tokens(fill(found[found.lastgroup or 0]), number * bool(found.lastgroup))
            end = found.end()
        return cls((*pieces, *_tokens(template[end:])))

    def quoting(self, text: str) -> "Clause":
        """The clause, followed by a quotation."""
        number = 1 + max((piece.quotation for piece in self.pieces), default=0)
        return Clause((*self.pieces, *_tokens(text, number)))

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(piece.text for piece in self.pieces)

    @cached_property
    def token_set(self) -> frozenset[str]:
        return frozenset(self.tokens)

    @cached_property
    def words(self) -> list[Word]:
        """No phrase of the lexicon reaches into a quotation or out of one."""
        found, start = [], 0
        for quoted, run in groupby(self.pieces, lambda piece: piece.quotation):
            tokens = [piece.text for piece in run]
            glyph = Word(tokens[0], range(1), frozenset(), frozenset(), literal=True)
            for word in words_of(tokens) or [glyph] * bool(quoted and len(tokens) == 1):
                span = range(start + word.span.start, start + word.span.stop)
                found.append(Word(word.text, span, word.concepts, word.lists, word.literal))
            start += len(tokens)
        return found

    @cached_property
    def naming_words(self) -> list[Word]:
        """Those before any purpose, with the words for a search field last."""
        words = (word for word in self.words if word.span.start < self.purpose)
        return sorted(words, key=lambda word: "search_field" in word.lists)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def compounds(self) -> frozenset[str]:
        """Each two neighbouring tokens, written as one."""
        return frozenset(map("".join, pairwise(self.tokens)))

    @cached_property
    def plain(self) -> list[Word]:
        """The unquoted words before any purpose, as in "to open the summary"."""
        return [w for w in self.words if not self.is_quoted(w) and w.span.start < self.purpose]

    @cached_property
    def verb(self) -> Word | None:
        """The first word that says what to do, after any that say where: "In the filter, tap…"."""
        acting = (w for w in self.plain if (w.lists & VERBS or w.is_verb) and not self.is_name(w))
        objects = {at + 1 for at, token in enumerate(self.tokens) if token in ("把", "将")}
        verbs = [
            w for w in acting if not (w.lists & {"lead_in", "filler"} or w.span.start in objects)
        ]
        if not (verbs and self._begins_with_a_place):
            return next(iter(verbs), None)
        ends = {w.span.stop for w in self.words if w.lists & _ENDS_A_PLACE or self.is_quoted(w)}
        ends |= {at + 1 for at, token in enumerate(self.tokens) if token == ","}
        return max(
            verbs, key=lambda w: (not w.lists & KINDS, w.span.start in ends, bool(w.lists & VERBS))
        )

    @cached_property
    def verb_tokens(self) -> range:
        """All of its verb, which may be several words: "go to", 点击."""
        if self.verb is None:
            return range(0)
        own, stop = self.verb.lists & VERBS, self.verb.span.stop
        for word in self.plain:
            goes_on = (
                word.lists & own
                and not word.lists & KINDS
                and (word.is_filler or not word.concepts)
            )
            stop = word.span.stop if word.span.start == stop and goes_on else stop
        return range(self.verb.span.start, stop)

    @cached_property
    def gesture(self) -> str:
        """The action by which it touches a control."""
        return next((name for name in GESTURES if self.says(name)), "tap")

    @cached_property
    def points(self) -> bool:
        """Whether its verb only points, as "tap" does, so that a label follows."""
        return self.verb is not None and bool(self.verb.lists & _POINTING) and not self.verb.is_verb

    @cached_property
    def chooses(self) -> bool:
        """Whether what it names is an option: after "choose" or "set", or a datum by itself."""
        if self.verb is None:
            return bool(self.pieces) and not self.plain
        return bool(self.verb.lists & {"choose", "set", "becomes"})

    def says(self, *lists: str) -> bool:
        """Whether it has a phrase of one of these grammar lists, outside its quotations."""
        return not self._lists.isdisjoint(lists)

    @cached_property
    def _lists(self) -> frozenset[str]:
        return frozenset(name for word in self.plain for name in word.lists)

    def means(self, concepts: frozenset[str]) -> bool:
        return not self._concepts.isdisjoint(concepts)

    @cached_property
    def _concepts(self) -> frozenset[str]:
        return frozenset(concept for word in self.plain for concept in word.concepts)

    def is_quoted(self, word: Word) -> bool:
        return bool(self.pieces[word.span.start].quotation)

    def is_name(self, word: Word) -> bool:
        """Whether it is quoted, literal or capitalised, and so cannot be passed over."""
        capital = self.pieces[word.span.start].capital and word.span.start > 0
        later = self.pieces[word.span.stop : word.span.stop + 1]
        letter = word.text == "a" and not any(piece.capital for piece in later)  # As in "Plan A".
        small = word.lists & (KINDS | RELATIONS | {"filler", "dialog"}) and not letter
        return self.is_quoted(word) or word.literal or (capital and not small)

    def find(self, phrase: tuple[str, ...]) -> list[range]:
        """Where a phrase stands as written. A part of a quotation is not what was quoted."""
        if self.token_set.isdisjoint(phrase):
            return []
        unquoted = [token for token in phrase if token != '"']
        spans = list(occurrences(self.tokens, phrase)) or occurrences(self.tokens, unquoted)
        return [span for span in spans if not self._cuts(span)]

    def tokens_of(self, text: str) -> frozenset[int]:
        spans = self.find(tokenize(text))
        return frozenset(chain.from_iterable(spans))

    def touching(self, tokens: frozenset[int]) -> list[Word]:
        """The unquoted words beside an unquoted name, which may be part of it."""
        edges = {at for at in tokens if not self.pieces[at].quotation}
        links = (at for at, token in enumerate(self.tokens) if token in _LINKS)
        edges |= {at for at in links if {at - 1, at + 1} & edges}
        outside = (word for word in self.plain if tokens.isdisjoint(word.span))
        return [w for w in outside if {w.span.start - 1, w.span.stop} & edges and w != self.verb]

    def name_around(self, word: Word, words: Sequence[Word]) -> str:
        """The whole quotation that holds it, or its run of names or of unknown Chinese."""
        if number := self.pieces[word.span.start].quotation:
            return join(tuple(piece.text for piece in self.pieces if piece.quotation == number))
        runs = (w for w in words if self.is_name(w) or (is_han(w.text) and not w.concepts))
        names = {at for each in runs if not self.is_quoted(each) for at in each.span}
        start, stop = word.span.start, word.span.stop
        while start - 1 in names:
            start -= 1
        while stop in names:
            stop += 1
        return self.text(range(start, stop))

    def text(self, tokens: Sequence[int]) -> str:
        """From the first of these tokens to the last."""
        return join(self.tokens[min(tokens) : max(tokens) + 1])

    @cached_property
    def purpose(self) -> int:
        """The token at which the clause begins to say why."""
        named = False
        for at, word in enumerate(self.words):
            if named and not self.is_quoted(word) and self._says_why(word, self.words[at + 1 :]):
                return word.span.start
            named |= self.is_name(word) or not word.is_grammar
        return len(self.pieces)

    def _leads_on(self, word: Word) -> bool:
        """As 进入 does in 点击铅笔图标进入编辑, where a second verb follows a whole target."""
        before = self.words[: self.words.index(word)] or [word]
        last = before[-1]
        whole = self.is_quoted(last) or last.lists & {*KINDS, "picture"} or last.text.isascii()
        acts = word.is_verb or word.lists & {"visit", "type"} or "进行" in word.text
        points = any("tap" in each.lists and is_han(each.text) for each in before)
        return bool(points and whole and acts and is_han(word.text) and not word.is_filler)

    def _says_why(self, word: Word, later: Sequence[Word]) -> bool:
        says_where = "beside" in word.lists and not self.pieces[word.span.start - 1].capital
        if self._leads_on(word):
            return True
        if word.text != "to" or not later or says_where:
            return "purpose" in word.lists and not (word.is_filler or "lead_in" in word.lists)
        has_object = any(each.text in _AFTER_A_VERB for each in later[1:2])
        return not self.is_name(later[0]) and ("purpose_verb" in later[0].lists or has_object)

    @cached_property
    def ordinals(self) -> dict[range, int]:
        """Each position that it gives. "Second post" with its capital is a name."""
        shown = [
            '"' if piece.quotation or (piece.capital and at) else piece.text
            for at, piece in enumerate(self.pieces)
        ]
        spaced = [f"{text} " if text.isascii() else text for text in shown]
        starts = [0, *accumulate(map(len, spaced))]
        return {
            range(bisect(starts, m.start()) - 1, bisect(starts, m.end() - 1)): position(m)
            for m in _ORDINAL.finditer("".join(spaced))
        }

    def parts(self) -> Iterator["Clause"]:
        """Every run of up to three of its parts, since a label may itself hold an "and"."""
        cuts = self._cuts_between_parts()
        for first, start in enumerate(cuts[:-1]):
            for stop in cuts[first + 1 : first + 4]:
                part = Clause(_uncapitalised(self.pieces[start:stop], start > 0))
                verb = Clause(self.pieces[:start]).last_verb if part.verb is None else ()
                yield Clause((*verb, *self.pieces[start:stop])) if verb else part

    @property
    def last_verb(self) -> tuple[Token, ...]:
        acting = [word for word in self.plain if word.lists & VERBS and not word.is_filler]
        spans = [w.span for w in acting if not (self.is_name(w) or w.lists & (KINDS | RELATIONS))]
        return tuple(Token(self.tokens[at]) for span in spans[-2:] for at in span)

    def _cuts_between_parts(self) -> list[int]:
        """A part that only says where, as "In the dialog," does, is not cut from the next."""
        joints = [at for at, p in enumerate(self.pieces) if p.text in _JOINTS and not p.quotation]
        joints += [w.span.start for w in self.words if "then" in w.lists and not self.is_quoted(w)]
        cuts = [0]
        for at in sorted(joints):
            before, after = Clause(self.pieces[cuts[-1] : at]), Clause(self.pieces[at + 1 :])
            if before._has_content and after._has_content and not before._only_says_where:
                cuts.append(at)
        return [*cuts, len(self.pieces)]

    @property
    def _has_content(self) -> bool:
        return any(self.is_quoted(w) or not w.lists & {"then", "lead_in"} for w in self.words)

    @property
    def _begins_with_a_place(self) -> bool:
        first = next((w for w in self.plain if not w.lists & {"then", "lead_in"}), None)
        if first is None or first.span.start > 2:
            return False
        leads = first.text.isascii() and first.lists & RELATIONS and not first.lists & VERBS
        return bool(leads) or first.text.startswith(_FRONTED)

    @property
    def _only_says_where(self) -> bool:
        acts = any(w.lists & {"tap", "type", "choose", "check"} for w in self.plain[1:])
        return self._begins_with_a_place and not acts

    def _cuts(self, span: range) -> bool:
        edges = [at for at in (span.start, span.stop) if 0 < at < len(self.pieces)]
        return any(0 != self.pieces[at - 1].quotation == self.pieces[at].quotation for at in edges)

    def __str__(self) -> str:
        return join(self.tokens)


def join(tokens: tuple[str, ...]) -> str:
    """Tokens as a text for a message."""
    spaced = "".join(token if is_han(token) else f" {token} " for token in tokens)
    return " ".join(spaced.replace('"', "'").split())


def _tokens(text: str, quotation: int = 0) -> list[Token]:
    text = text if quotation else templates.render(text, {})
    return [Token(each.casefold(), each[0].isupper(), quotation) for each in spell(text)]


def _uncapitalised(pieces: tuple[Token, ...], joined: bool) -> tuple[Token, ...]:
    """Without the joint that leads it, so that its first word may have a capital."""
    return pieces[1:] if joined and pieces[0].text in _JOINTS else pieces
