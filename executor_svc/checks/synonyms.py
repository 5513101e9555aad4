"""Compares texts by their words and synonyms, for `means`, subjects and rewording hints."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from executor_svc.checks.vocabulary import vocabulary
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import Term, is_han
from trodden_core.text import NUMBER, fold_lines, normalize, signed_numbers
from trodden_core.text.negation import is_denied, is_negated, is_yet_to_be, states

_LIKENESS = 60
_APART = re.compile(rf"{NUMBER.pattern}|(?<=[^ -~]) ")
_PROMISES = re.compile(r"\b(?:be|being|will|if|once|part\w*)\b|[将可才若待]|部分|正在", re.I)
_DENIAL = re.compile(
    r'(?:\b(?:(?:do|does|did|can|could) )?(?:not|never|no longer|cannot|[a-z]+n"t)(?: be| been)? '
    r"|(?:没有?|未能?|无法|不能?)被?)(?P<denied>.+)"
)
_WORD = re.compile(r"[a-z]+|(?=([\u3400-\u9fff]{2}))")


def mentions(line: str, value: str) -> bool:
    """Whether the line has each word of the value or a synonym, and each of its numbers whole."""
    return _mentions(line, signed_numbers(value), _terms(value))


def lines_mentioning(lines: Iterable[str], value: str) -> list[str]:
    numbers, wanted = signed_numbers(value), _terms(value)
    return [line for line in dict.fromkeys(lines) if _mentions(line, numbers, wanted)]


def line_meaning(lines: Iterable[str], value: str) -> str | None:
    """The first that `means` the value."""
    denies = _DENIAL.search(fold_lines(value))
    likely = dict.fromkeys(lines) if denies else lines_mentioning(lines, value)
    return next((line for line in likely if means(line, value)), None)


def _mentions(line: str, numbers: set[str], wanted: list[Term]) -> bool:
    if numbers and not numbers <= signed_numbers(line):
        return False
    said = vocabulary().terms(line)
    return bool(wanted or numbers) and all(
        any(_alike(term, other) for other in said) or (is_han(term.text) and term.text in line)
        for term in wanted
    )


def means(line: str, value: str) -> bool:
    """Whether the line mentions the value, and denies a word only where the value does."""
    folded, denial = fold_lines(line), _DENIAL.search(fold_lines(value))
    if denial and mentions(line, denial.string[: denial.start()] + " " + denial["denied"]):
        places = (span for term in _terms(denial["denied"])[:1] for span in _spans(term, folded))
        return any(is_denied(folded, *span) for span in places) or states(line, value)
    if not mentions(line, value):
        return False
    if is_negated(value) or vocabulary().sounds_like_error(value):
        return True
    for term in _terms(value):
        own = _spans(term, folded)
        # A synonym of several words has no place of its own, so any negation counts.
        if all(is_denied(folded, *span) for span in own) and (own or is_negated(line)):
            return False
        if own and not _PROMISES.search(value) and all(is_yet_to_be(folded, *s) for s in own):
            return False
    return True


def _spans(term: Term, folded: str) -> list[tuple[int, int]]:
    """Where a line has the word or a synonym."""
    written = re.finditer(re.escape(term.text), folded) if is_han(term.text) else ()
    words = (found.span(found.lastindex or 0) for found in _WORD.finditer(folded))
    return [found.span() for found in written] + [
        (start, end)
        for start, end in words
        if any(_alike(term, other) for other in vocabulary().terms(folded[start:end]))
    ]


def _terms(value: str) -> list[Term]:
    terms = [term for part in _APART.split(value) for term in vocabulary().terms(part)]
    return [term for term in terms if not term.generic] or terms


def _alike(one: Term, other: Term) -> bool:
    """Synonyms, or forms of one word, as "cancel" and "cancelled" are."""
    return one.same(other) or one.stem.replace("ll", "l") == other.stem.replace("ll", "l")


def reworded(expected: str, lines: Iterable[str]) -> str | None:
    """The line that says nearly the same, with the same numbers and no change of meaning."""
    scored = [(_likeness(expected, line), line) for line in dict.fromkeys(lines)]
    score, nearest = max(scored, key=lambda pair: pair[0], default=(0, ""))
    return nearest if score >= _LIKENESS else None


def _likeness(expected: str, line: str) -> float:
    wanted, seen = normalize(expected), normalize(line)
    if len(seen) > 3 * len(wanted) + 40 or wanted.startswith(seen) or wanted in seen:
        return 0
    words = lexicon()
    if (
        re.findall(r"\d+", wanted) not in ([], re.findall(r"\d+", seen))
        or words.opposed(expected, line)
        or is_negated(expected) != is_negated(line)
        or words.sounds_like_error(line) != words.sounds_like_error(expected)
    ):
        return 0
    if words.same_meaning(expected, line):
        return 100
    ours, theirs = words.terms(expected), words.terms(line)
    shared = sum(any(term.same(other) for other in theirs) for term in ours)
    return max(
        fuzz.token_sort_ratio(wanted, seen) - 10, 200 * shared / (len(ours) + len(theirs) or 1)
    )
