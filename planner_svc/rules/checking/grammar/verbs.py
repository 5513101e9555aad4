"""Cuts a clause at its verb, and takes out the words of tense, mood and negation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Claim
from planner_svc.rules.checking.grammar.words import says

_MAX_SUBJECT = 120
_NEGATION = w.any_of(
    "never, cannot, (?:does|do|did|should|must|wo|ca|would|has|have)n['’]t",
    # In "Status is Not Started" it is part of the value.
    "(?-i:not|NOT|Not(?= [a-z]))",
    "不(?!再|[少小低早多大高晚]于|超过|足|到|见), 没, 未, 无法, 无(?=[^效法])",
    "没有(?=被|显示|出现|勾选|选中|弹出|关闭|消失|跳转|提示|[找搜查]到|找)",
)
_COPULA = w.any_of(
    "is, are, am, was, were, be, been, being, becomes?, became, remains?, remained, stays?, turns?",
    r"(?:gets?|got)(?= [a-z]+ed\b)",
)
_TENSE = w.any_of(
    "should, must, shall, will, would, can, does, do, did, needs? to, ought to, continues? to",
    "expects? to, to(?= be)",
    "ha(?:s|ve|d)(?= (?:not |now |also |already )?(?:been|gone|become|left|(?!selected)[a-z]+ed))",
    "(?-i:now|still|also|already|then|currently|again|initially|automatically|successfully)",
    "应该, 应当, 应, 必须, 将会?, 会, 已经, 已, 仍然, 仍旧, 仍, 依然, 依旧, 还, 也, 就, 则",
    "现在, 此时, 暂时, 目前, 当前, 默认",
    "成功(?!的?(?:提示|消息)), 自动, 同步, 随之, 重新, 再次, 被",
    "(?:能够?|可以?)(?=[看找搜查在]|正常|成功)",
)
_AS_STATED = w.any_of("(?-i:correctly|properly), 正常, 正确")
"""These add nothing where the clause itself says what is right."""
_VERB_GROUP = (
    rf"(?P<no_longer>no\slonger|不再)|(?P<not>{_NEGATION})|(?P<isnt>(?:is|are|was|were)n['’]t)"
    rf"|(?P<is>{_COPULA})|{_TENSE}|(?P<each>(?-i:all|both|each)|[都均]|全部|全都)"
    rf"|(?P<only>(?-i:only)(?=\s[a-z])|[只仅])|(?P<as_stated>{_AS_STATED})"
)
_AFTERTHOUGHT = w.any_of(
    "now, again, too, as well, as expected, any ?more, any longer, by default, at all, yet",
    "instead, successfully, anywhere, somewhere, to the user, (?<![为不])了, 即可",
)


class Cut(NamedTuple):
    subject: str
    predicate: str
    """With "is" for any copula."""
    claim: Claim


def cuts(text: str) -> Iterator[Cut]:
    """Each way to read a clause, the likeliest first."""
    formerly = bool(w.mentions(r"any\s?more|any\slonger", text))
    is_concrete = bool(re.search(r"\d", text) or w.mentions("§", text))
    last = f"{_AFTERTHOUGHT}|{_AS_STATED}" if is_concrete else _AFTERTHOUGHT
    while shorter := says(f"(.+?),? {w.lower(f'(?:{last})')}", text):
        text = shorter[1]
    starts = [m.start() for m in re.finditer(r"(?<=\s)\S|[^ -~]|(?<=[^ -~])\S|[:=<>]", text)]
    # Chinese often leaves the subject out. In English, a first "List" or "Display" is a noun.
    for at in dict.fromkeys([0, *starts] if w.is_chinese(text) else [*starts, 0]):
        subject = text[:at].strip()
        if at > _MAX_SUBJECT or not w.may_begin_a_predicate(text, at) or _is_cut_short(subject):
            continue
        if w.starts("§|and|n?or|but|[，、和]", text[at:]):
            continue
        said, rest = _verb_group(text[at:])
        denials = [at for at, kind in enumerate(said) if kind in ("not", "isnt", "no_longer")]
        # 不都是 denies only some.
        partly = denials and "each" in said[denials[0] :]
        if len(denials) > 1 or partly or ("as_stated" in said and not is_concrete):
            continue
        claim = Claim(
            negated=bool(denials),
            formerly=formerly or "no_longer" in said,
            each="each" in said,
            only="only" in said,
        )
        yield Cut(subject, f"is {rest}".strip() if {"is", "isnt"} & set(said) else rest, claim)


def _verb_group(text: str) -> tuple[list[str], str]:
    """The kinds of the words that come before the main verb, and the rest."""
    said: list[str] = []
    while word := w.starts(_VERB_GROUP, text):
        is_all = word.end() == len(text) and not word["is"]
        if is_all or (len(word[0]) == 1 and w.plain(text[:2]) != text[:2]):
            break
        said.append(word.lastgroup or "")
        text = "有" * (word[0].strip() == "无") + text[word.end() :]
    return said, text


def _is_cut_short(subject: str) -> bool:
    """Whether it is half a word, or holds words of the verb, or says when."""
    of_the_verb = rf"(?:(?>{_TENSE}|{_NEGATION}|不再|能|可以) )+|.*[被已]|.*被标记"
    of_a_time = ".+(?<![最售])后|.+[败功录存交除击]时"
    unfinished = r"漢(?<![我它值其])|.*(?:\s(?-i:and|or|now|still|also)|[,，、])"
    return bool(says(f"{unfinished}|{of_the_verb}|{of_a_time}", subject))
