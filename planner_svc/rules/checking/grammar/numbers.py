"""Reads numbers in digits and in English and Chinese words, and the bounds put on them."""

import re

from planner_svc.rules.checking.grammar.words import PLACEHOLDER, any_of, says
from trodden_core.v1 import check_pb2 as pb

Bound = tuple[pb.Relation.ValueType, str]

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_ONES = [*_UNITS.split(), "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ENGLISH = {word: n for n, word in enumerate(_ONES)} | {"single": 1, "once": 1, "twice": 2}
_ENGLISH |= {word: 10 * n for n, word in enumerate(_TENS, start=2)}
_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000}
_DIGIT = "[一二两三四五六七八九]"

IN_WORDS = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[-\s](?:{'|'.join(_ONES[1:10])}))?|{'|'.join(_ONES[::-1])}"
    rf"|(?:a\s)?single|零|(?=[一二两三四五六七八九十])(?:{_DIGIT}百零?)?(?:{_DIGIT}?十)?{_DIGIT}?)"
)
WHOLE = rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}|{IN_WORDS}|{PLACEHOLDER})"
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
    if number.isascii():
        return str(sum(_ENGLISH.get(word, 0) for word in re.split(r"[-\s]", number.lower())))
    total = digit = 0
    for character in number:
        if character in _HAN_SCALES:
            total, digit = total + (digit or 1) * _HAN_SCALES[character], 0
        else:
            digit = _HAN_DIGITS[character]
    # 一百五 is 150.
    return str(total + digit * (10 if number[-2:-1] == "百" else 1))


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
