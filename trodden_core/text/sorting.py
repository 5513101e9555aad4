"""The keys by which an app may have sorted a column."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from trodden_core.text import normalize
from trodden_core.text.quantities import SECONDS, Quantity, dates, quantities, quantity

_MEASURES: list[dict[str, int]] = [
    {unit: 1024**power for power, unit in enumerate(["b", "kb", "mb", "gb", "tb"])},
    {"ms": 1}
    | {unit: 1000 * seconds for unit, seconds in SECONDS.items()}
    | dict.fromkeys(["s", "second"], 1000)
    | dict.fromkeys(["m", "minute", "分钟"], 60_000)
    | dict.fromkeys(["h", "hr"], 3_600_000),
    {"mg": 1, "g": 1000, "克": 1000, "kg": 10**6, "千克": 10**6, "公斤": 10**6},
    {"mm": 1, "cm": 10, "m": 1000, "米": 1000, "km": 10**6, "千米": 10**6, "公里": 10**6},
    {"ml": 1, "l": 1000},
]
"""The units of one kind, with how many of the smallest each is."""


def sort_keys(texts: Sequence[str]) -> list[list[Any]]:
    """For each order that a person would accept, the key of each text. Blanks are left out.

    Numbers and dates count only by value, so that 10 before 9 is not sorted.
    """
    own = [text for text in texts if any(map(str.isalnum, text))]
    figures = [text for text in own if any(map(str.isdigit, text))]
    if len(figures) > 1 and len(set(own) - set(figures)) <= 1:  # One may say "N/A".
        read = [dates(text) for text in figures]
        if all(read):
            ways = (way for way in read[0] if all(way in each for each in read))
            return [[each[way] for each in read] for way in ways]
        numbers = [quantity(text) or _only_price(text) for text in figures]
        if all(numbers) and (keys := _amounts([each for each in numbers if each])):
            return [keys]
        if any(read) or any(each and each.is_money for each in numbers):
            return []
    folded = [normalize(text) for text in own]
    bare = [
        unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode() for text in folded
    ]
    ways_of_text: list[list[Any]] = [own, folded, [_natural(text) for text in folded]]
    if all(bare) and all(text < "\u0250" for text in folded):
        ways_of_text.append([_natural(text) for text in bare])
    # The common Chinese characters stand in this encoding in the order of their pinyin.
    ways_of_text.append([text.encode("gb18030", "replace") for text in folded])
    return ways_of_text if len(own) > 1 else []


def _only_price(text: str) -> Quantity | None:
    found = quantities(text)
    return found[0] if len(found) == 1 and found[0] and found[0].is_money else None


def _amounts(numbers: list[Quantity]) -> list[Any]:
    for units in _MEASURES:
        if all(each.unit in units for each in numbers):
            return [each.amount * units[each.unit] for each in numbers]
    alike = len({each.unit for each in numbers} - {""}) <= 1
    return [each.amount for each in numbers] if alike else []


def _natural(text: str) -> list[Any]:
    parts = re.split(r"([0-9]{1,30})", text)
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]
