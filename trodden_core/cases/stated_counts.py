"""Finds where a page says in words how many things there are, as in "4 replies"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from trodden_core.text import fold_lines, has_phrase

_COUNTED = re.compile(r"[a-z]+(?= (?:in|of|on|for|under) )|[a-z]+$|(?<=的)[^的]+$|^[^的 -~]+$")
"""The noun of a subject, which stands before its place in English and after it in Chinese."""
_OF_THE_PAGE = re.compile(
    r"[a-z]+(?: (?:in|of|on|for) the [a-z]+)?|(?:[该这此]\w{1,3}的)?[^的 -~]{2,3}"
)
_ANY_ROWS = re.compile(r"(?:row|item|entrie|entry|record|result|line)s?|记录|结果|数据")
_ENDING = "(?:ies|es|s|y|e)"
_BETWEEN_FACTS = re.compile(r"[\n|·•/]| [-–—] ")
_ONLY_STATES = re.compile(
    r"\b(?:there|is|are|has|have|with|the|this|your?|in|of|all|total|found|showing)\b"
    r"|[总一]?共|[计有]|找到|全部|[\s.:()。]"
)


class StatedCount(NamedTuple):
    number: int
    phrase: str
    plain: bool
    """It is no limit, offer or remark: the words around it add nothing to the subject's."""


def stated_counts(subject: str, texts: Iterable[str]) -> list[StatedCount]:
    words = fold_lines(subject)
    if not (noun := _COUNTED.search(words)):
        return []
    stem = re.escape(re.sub(f"{_ENDING}$", "", noun[0]))
    told = re.compile(rf"(?<![a-z\d.,])(\d{{1,9}}) ?[条个篇]?{stem}{_ENDING}?(?![a-z])")
    counts = []
    for fact in (fact for text in texts for fact in _BETWEEN_FACTS.split(fold_lines(text))):
        for found in told.finditer(fact):
            rest = _ONLY_STATES.sub(" ", f"{fact[: found.start()]} {fact[found.end() :]}")
            plain = all(has_phrase(words, word) for word in rest.split())
            counts.append(StatedCount(int(found[1]), found[0], plain))
    return list(dict.fromkeys(counts))


def names_no_owner(subject: str) -> bool:
    """As "replies" and "the replies of the topic" do, which may be any that a page counts."""
    return bool(_OF_THE_PAGE.fullmatch(subject))


def counts_any_rows(subject: str) -> bool:
    noun = _COUNTED.search(fold_lines(subject))
    return bool(noun and _ANY_ROWS.fullmatch(noun[0]))
