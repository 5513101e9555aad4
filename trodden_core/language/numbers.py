"""Reads whole numbers that are spelt out in English or Chinese."""

import re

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
_SPELT = re.compile(rf"(?<![a-z])(?:{IN_WORDS}|once|twice)(?![a-z])", re.IGNORECASE)


def spelt(number: str) -> str:
    """The digits of a number that `IN_WORDS` matches."""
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


def spelt_in(text: str) -> set[str]:
    return {spelt(found) for found in _SPELT.findall(text) if found}
