"""Reads numbers in digits and in English and Chinese words, and the bounds put on them."""

from planner_svc.rules.checking.grammar.words import PLACEHOLDER, any_of, says
from trodden_core.language.numbers import IN_WORDS, spelt
from trodden_core.v1 import check_pb2 as pb

Bound = tuple[pb.Relation.ValueType, str]

WHOLE = rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}|{IN_WORDS}|{PLACEHOLDER})"
AMOUNT = r"[-+$€£¥]*\d(?:[\d.,]*\d)?%?"
MEASURE = "[个条项件张篇位款首本名行列笔份种台人页门部只家组封道则]"

_BEFORE = {
    pb.RELATION_AT_LEAST: any_of(
        "at least, a minimum of, (?:no|not) (?:less|fewer|lower) than, >=, ≥, on or after",
        "(?:greater|more|higher) than or equal to, 至少[有为是]?, 最少[有为是]?, 大于或?等于",
        "不[少小低早]于",
    ),
    pb.RELATION_AT_MOST: any_of(
        "at most, a maximum of, (?:no|not) (?:more|greater|higher) than, up to, <=, ≤",
        "(?:less|fewer|lower) than or equal to, on or before, 至多[有为是]?, 最多[有为是]?",
        "小于或?等于, 不[多大高晚]于, 不超过",
    ),
    pb.RELATION_MORE_THAN: any_of(
        "(?:more|greater|higher|larger|bigger|later) than, over, above, after, exceeds?, >",
        "[大多高晚]于, 超过",
    ),
    pb.RELATION_LESS_THAN: any_of(
        "(?:less|fewer|lower|smaller|earlier|cheaper) than, under, below, before, <",
        "[小少低早]于, 不足, 不到",
    ),
    pb.RELATION_EQUAL: any_of("exactly, only, just, a total of, all, 正好, 恰好, 总?共计?"),
}
_AFTER = {
    pb.RELATION_AT_LEAST: any_of("or (?:more|higher|above|greater|later), [及或]?以上"),
    pb.RELATION_AT_MOST: any_of("or (?:less|fewer|lower|below|earlier), [及或]?以[下内]"),
}
BOUND = f"(?:{'|'.join(_BEFORE.values())}|between)"
TIMES = rf"(?:{BOUND} )?(?:once|twice|{WHOLE}(?:\stimes| 次))"
OR_BEYOND = f"(?:{'|'.join(_AFTER.values())})"


def digits(number: str) -> str:
    """A whole number in digits. Anything else is left as it is."""
    if not says(IN_WORDS + "|once|twice", number):
        return number.replace(",", "") if says(WHOLE, number) else number
    return spelt(number)


def bounds(words: str) -> list[Bound]:
    """What "at least 3", "5 or more" or "between 2 and 4" requires. Any other words must equal."""
    ranged = r"(?:between|from|在|介于) (.+?) (?:and|to|[到至和与~]) (.+?) (?:之间)?"
    if both := says(ranged, words):
        return [(pb.RELATION_AT_LEAST, both[1]), (pb.RELATION_AT_MOST, both[2])]
    for relation, phrase in _AFTER.items():
        if found := says(f"在?(.+?) {phrase}", words):
            return [(relation, found[1])]
    for relation, phrase in _BEFORE.items():
        if found := says(rf"(?>{phrase})(?: |(?<=[<>=]))(.+)", words):
            return [(relation, found[1])]
    return [(pb.RELATION_EQUAL, words)]
