"""Refuses a model's reading of a tester's words where it drops or adds something."""

import re
from collections.abc import Iterator, Sequence

from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.identity import Clause
from trodden_core.identity.words import KINDS, PLACES, RELATIONS, Word, words_in
from trodden_core.language.numbers import spelt_in
from trodden_core.lexicon.quotations import QUOTATION, data_in
from trodden_core.lexicon.terms import is_han
from trodden_core.text import contains, has_phrase, signed_numbers, templates
from trodden_core.text.negation import is_negated
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_MOST_UNREAD = 3
"""How many words may go into a check's type and operator, as "tops" does in "A tops the list"."""
_DENIAL = re.compile(r"\b(?:nowhere|without)\b|[不没未无]")
_OR = re.compile(r"\b(?:or|either)\b|或|要么")
_ONLY = re.compile(r"\b(?:only|exactly|just|solely|but)\b(?!.*\bnot\b)|只|仅|恰好|正好")
_EVERY = re.compile(r"\b(?:all|every|each)\b|所有|全部|每|都|均")
_MORE = re.compile(
    r"\b(?:more|over|above|exceeds?|at least|after|(?:great|high|larg|bigg|lat)er|between)\b"
    r"|[>≥]|至少|最少|[大多高晚]于|超过|以上|之[后间]"
)
_LESS = re.compile(
    r"\b(?:less|fewer|under|below|at most|up to|before|(?:low|small|earli|cheap)er|between)\b"
    r"|[<≤]|至多|最多|[小少低早]于|不足|不到|以[下内]|之[前间]"
)
_DIRECTED = re.compile(r"scend|\b(?:high|low|first|last|a to z|z to a|\w+est)\b|[升降从最]")
_REPORTS = re.compile(r"^[^\d]*?(?:\b(?:that|saying)\b|提示|告知)", re.IGNORECASE)
_A_FULL_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_DETERMINERS = ("the", "a", "an", "its", "their", "my", "our", "his", "her", "的", "是", "为")
_PLACED = re.compile(r"(?:in|inside|within|under|below|above|beside)$")
_FRAMING = frozenset(
    {*KINDS, *RELATIONS, *CONDITIONS.values, "generic", "lead_in", "then", "named", "page", "title"}
    | {"verify", "contains", "equals", "matches", "appears", "arrived", "empty", "dialog", "listed"}
    | {"message", "success_message", "error_message"}
)
"""The lexicon's lists of words that a check's type, operator or subject can stand for."""
_AFTER_A_PLACE = frozenset("中里内")


def unfaithful(sentence: str, checks: Sequence[Check], *, either: bool = False) -> str | None:
    """Why the checks may say less than the sentence, or something else.

    A denied text that the sentence does not quote is marked as one that must have been seen.
    """
    plain = templates.PLACEHOLDER.sub(" ", re.sub(QUOTATION, " ", sentence)).casefold()
    for check in checks:
        denied = kind_of(check).expected_text or check.subject
        check.seen = _denies_presence(check) and not (
            _is_quoted(denied, sentence) or _A_FULL_NAME.fullmatch(denied)
        )
    return next(
        filter(
            None,
            [
                *(_invented(sentence, plain, check) for check in checks),
                dropped_data(sentence, [text for check in checks for text in _texts(check)]),
                _other_logic(plain, checks, either),
                _dropped_words(sentence, checks),
            ],
        ),
        None,
    )


def dropped_data(words: str, texts: Sequence[str]) -> str | None:
    """A quotation, placeholder or number of the words that none of the texts has."""
    whole = "\n".join(texts)
    for datum in data_in(words):
        if not contains(whole, datum):
            return f'"{datum}" is left out'
    lost = signed_numbers(re.sub(QUOTATION, " ", words)) - signed_numbers(whole)
    return f"{min(lost)} is left out" if lost else None


def _operands(check: Check) -> Iterator[str]:
    kind = kind_of(check)
    for operand in kind.operands:
        held = getattr(kind.message, operand.field)
        if operand.type in ("text", "words", "texts", "cells"):
            listed = [held] if isinstance(held, str) else held
            yield from filter(None, (getattr(each, "value", each) for each in listed))


def _texts(check: Check) -> list[str]:
    return [check.subject, *_operands(check)]


def _is_quoted(text: str, sentence: str) -> bool:
    return any(contains(text, datum) for datum in data_in(sentence))


def _denies_presence(check: Check) -> bool:
    return check.text.mode == pb.TEXT_MODE_ABSENT or check.state.condition == pb.CONDITION_HIDDEN


def _is_negative(check: Check) -> bool:
    off = check.state.condition in (pb.CONDITION_DISABLED, pb.CONDITION_UNCHECKED)
    nothing = check.count.value == "0" or (check.HasField("text") and not check.text.value)
    return kind_of(check).negative or off or nothing or _compares(check)


def _compares(check: Check) -> bool:
    return max(check.number.mode, check.count.mode) > pb.RELATION_EQUAL


def _invented(sentence: str, plain: str, check: Check) -> str | None:
    numbers = spelt_in(plain) | signed_numbers(sentence) | {"0"}
    for text in _operands(check):
        is_amount = check.HasField("count") or check.HasField("number")
        if not (contains(sentence, text) or (is_amount and text in numbers)):
            return f'"{text}" is not in it'
    # Whoever finds the subject must not learn from it what is expected.
    expected = kind_of(check).expected_text or check.number.value
    if expected and has_phrase(check.subject, expected) and not check.HasField("count"):
        return f'the subject "{check.subject}" gives away what is expected'
    return None


def _other_logic(plain: str, checks: Sequence[Check], either: bool) -> str | None:
    denied = is_negated(plain) or _DENIAL.search(plain)
    told = any(is_negated(text) or _DENIAL.search(text) for c in checks for text in _operands(c))
    failure = any(
        check.message.tone == pb.TONE_ERROR or check.HasField("error") for check in checks
    )
    if denied and not (told or failure or any(map(_is_negative, checks))):
        return "its denial is lost"
    gone = Clause.of(plain).says("hidden", "disabled", "unchecked", "empty")
    if not (denied or gone) and any(
        check.negated and not check.HasField("dialog") for check in checks
    ):
        return "it denies nothing"
    if either and not _OR.search(plain):
        return 'it has no "or"'
    if why := next(filter(None, (_other_operator(plain, bool(denied), c) for c in checks)), None):
        return why
    kinds = {check.WhichOneof("kind") for check in checks}
    exact = any(c.text.mode == pb.TEXT_MODE_EXACT or c.options.exact or c.each for c in checks)
    if (only := _ONLY.search(plain)) and not (exact or kinds & {"count", "number"}):
        return f'"{only[0]}" is lost'
    several = len(checks) > 1 or any(check.each or _is_negative(check) for check in checks)
    every = _EVERY.search(plain)
    if every and not (several or kinds & {"count", "sorted", "order", "options", "row"}):
        return None if _has_word(checks, every[0]) else f'"{every[0]}" is lost'
    return None


def _other_operator(plain: str, denied: bool, check: Check) -> str | None:
    """Each comparison, direction and state has to be a word of the sentence."""
    if _compares(check):
        more = max(check.number.mode, check.count.mode) <= pb.RELATION_AT_LEAST
        # "No more than" is a bound from above.
        turned = denied and not check.negated and not re.search("不足|不到", plain)
        if not (_MORE if more != turned else _LESS).search(plain):
            return "it makes no such comparison"
    if check.HasField("sorted") and not check.sorted.order and _DIRECTED.search(plain):
        return "its direction is lost"
    states = [name for name in CONDITIONS.values if Clause.of(plain).says(name)]
    if check.HasField("state") and states and not denied:
        same = CONDITIONS.word(check.state.condition) in states
        return None if same != check.negated else f'it says "{states[0]}"'
    return None


def _has_word(checks: Sequence[Check], word: str) -> bool:
    return any(has_phrase(text, word) for check in checks for text in _texts(check))


def _dropped_words(sentence: str, checks: Sequence[Check]) -> str | None:
    # Who reports a thing is no part of it, unless a place or a denial is.
    speaker = _REPORTS.match(sentence)
    if speaker and not data_in(speaker[0]):
        lead = Clause.of(speaker[0])
        if not any(_binds(word, lead, checks) for word in lead.words):
            sentence = sentence[speaker.end() :]
    clause = Clause.of(sentence)
    said = [word for check in checks for text in _texts(check) for word in words_in(text)]
    numbers = {text for check in checks for text in _operands(check)}
    left = [
        word
        for word in clause.words
        if not (clause.is_quoted(word) or word.literal or any(map(word.same, said)))
        if not spelt_in(word.text) & numbers
    ]
    counted = (w for w in left if any(w.span.start in span for span in clause.ordinals))
    ordered = any(check.HasField("order") or check.HasField("sorted") for check in checks)
    lost = [word for word in left if _binds(word, clause, checks)] + list(counted) * (not ordered)
    if lost:
        return f'"{clause.text(lost[0].span)}" is lost'
    # These find their text or tone anywhere, so no word of the sentence can be in their operator.
    loose = [c for c in checks if c.HasField("message") or c.HasField("toast") or _is_anywhere(c)]
    unknown = [w for w in left if not (w.is_filler or (w.lists & _FRAMING if loose else w.lists))]
    nouns = [w for w in unknown if set(clause.tokens[: w.span.start][-1:]) & set(_DETERMINERS)]
    quoted = all(_is_quoted(kind_of(check).expected_text, sentence) for check in loose)
    if sum(0.5 if is_han(word.text) else 1 for word in unknown) > (
        _MOST_UNREAD if not loose or (quoted and not nouns) else 0
    ):
        return f'"{" ".join(clause.text(word.span) for word in unknown)}" is not checked'
    return None


def _is_anywhere(check: Check) -> bool:
    return check.HasField("text") and not (check.subject or check.text.title)


def _binds(word: Word, clause: Clause, checks: Sequence[Check]) -> bool:
    """A name, a colour or a place is never a mere way of putting things."""
    if clause.is_name(word) and not word.lists and word.text != "url":
        return True
    if word.is_hue or (spelt_in(word.text) and not is_han(word.text)):
        return True
    anywhere = any(map(_is_anywhere, checks))
    if not anywhere or word.is_filler or word.text in ("page", "screen", "页面", "屏幕"):
        return False
    before = [w.text for w in clause.words if w.span.stop <= word.span.start]
    before = [text for text in before if text not in ("the", "a", "an", "my", "its")]
    after = set(clause.tokens[word.span.stop :][:1])
    placed = (before and _PLACED.match(before[-1])) or after & _AFTER_A_PLACE
    return bool(placed or word.lists & {"row", "dialog", *PLACES})
