import random
from datetime import datetime
from decimal import Decimal

import pytest

from trodden_core.text.quantities import dates, quantities, quantity
from trodden_core.text.sorting import sort_keys


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("-$1,200.50", "-1200.5", "$"),
        ("$-3", "-3", "$"),
        ("−4 kg", "-4", "kg"),
        ("($12.00)", "-12", "$"),
        ("(12)", "12", ""),
        ("1.234,50 €", "1234.5", "€"),
        ("1.234 €", "1234", "€"),
        ("1 234 567", "1234567", ""),
        ("12,5%", "12.5", "%"),
        ("￥１２８", "128", "¥"),
        ("128元", "128", "¥"),
        ("1.5万", "15000", ""),
        ("3 items", "3", "item"),
        ("USD 7", "7", "$"),
        ("1.2e-3", "0.0012", ""),
    ],
)
def test_a_number_is_read_by_value(text, amount, unit):
    found = quantity(text)
    assert (found.amount, found.unit) == (Decimal(amount), unit)


@pytest.mark.parametrize("text", ["", "1.2.3", "2024-03-04", "3/5", "10-20", "12:30", "99+", "A7"])
def test_a_code_a_date_or_a_range_is_no_number(text):
    assert quantity(text) is None and not any(quantities(text))


def test_any_amount_is_read_back_in_each_style_and_no_text_breaks_a_reader():
    chance = random.Random(7)
    for _ in range(300):
        amount = Decimal(chance.randint(-(10**9), 10**9)) / 100
        english = f"{amount:,.2f}"
        european = english.translate(str.maketrans(",.", ".,"))
        for text in (english, f"${english}", f"{european} €", english.replace(",", " ")):
            assert quantity(text).amount == amount, text
        noise = "".join(chance.choices("0019٣²,.:-/ ()$%ek万年月日ago", k=chance.randint(1, 14)))
        quantities(noise), dates(noise), sort_keys([noise, noise[::-1], "5"])


@pytest.mark.parametrize(
    "text",
    ["2024-03-04 15:05", "March 4, 2024, 3:05 p.m.", "4 Mar 2024 15:05", "2024年3月4日 (一) 15:05"],
)
def test_a_date_is_read_in_each_style(text):
    assert set(dates(text).values()) == {datetime(2024, 3, 4, 15, 5)}


@pytest.mark.parametrize(
    ("texts", "ascending"),
    [
        (["9", "10", "—", "200"], True),
        (["10", "200", "9"], False),
        (["900 KB", "1.2 MB"], True),
        (["$5", "€7"], False),
        (["30 min", "45 min", "1 hour"], True),
        (["1 hour", "30 min", "45 min"], False),
        (["1 kg", "250 g"], False),
        (["2天", "3小时"], False),
        (["1 Oak", "2 Ash"], True),
        (["25/01/2024", "03/02/2024"], True),
        (["Apr 1, 2024", "Jan 1, 2024"], False),
        (["3 days ago", "2 hours ago"], True),
        (["apple", "Élan", "Fig"], True),
        (["Bed 2", "Bed 10"], True),
        (["白板", "打印", "订书", "显示"], True),
        (["Fig", "Apple", "Oak"], False),
        (["Fig"], False),
    ],
)
def test_texts_are_sorted_as_what_they_are(texts, ascending):
    assert any(keys == sorted(keys) for keys in sort_keys(texts)) is ascending
