"""Reads the prices in a row, and tells whether a row is "the cheapest" or "the most expensive"."""

import re
from collections.abc import Sequence

from trodden_core.identity.clause import Clause
from trodden_core.identity.words import Word, words_in
from trodden_core.v1.screen_pb2 import Element, Screen

_AMOUNT = r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)(?![\d,.]\d|\d)"
_PRICE = re.compile(rf"[$€£¥￥] ?{_AMOUNT}|(?<![\d,.]){_AMOUNT} ?[元€]")
_EXTREMES = {"cheapest": min, "dearest": max}


def prices(element: Element) -> set[float]:
    found = (match for text in element.row for match in _PRICE.finditer(text))
    return {float((match[1] or match[2]).replace(",", "")) for match in found}


def ranking_words(words: Sequence[Word], element: Element) -> list[Word]:
    """The words that choose by price, if the element's row has one."""
    return [word for word in words if word.lists & _EXTREMES.keys() and prices(element)]


def wins_by_price(ranking: Word, clause: Clause, element: Element, screen: Screen) -> bool:
    """Whether it has that price among the rows of its list that fit the clause as well."""
    kind = [word for word in clause.words if not word.is_grammar and _has(element, word)]
    rows = (each for each in screen.elements if each.list == element.list and each.interactive)
    rivals = (prices(each) for each in rows if all(_has(each, word) for word in kind))
    extreme = next(pick for name, pick in _EXTREMES.items() if name in ranking.lists)
    return extreme(prices(element).union(*rivals)) in prices(element)


def _has(element: Element, word: Word) -> bool:
    return any(word.same(own) for text in (element.label, *element.row) for own in words_in(text))
