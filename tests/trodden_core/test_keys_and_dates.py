import random
from datetime import datetime, timedelta

import pytest

from trodden_core.datamodel.keys import MODIFIERS, NAMED_KEYS, Chord, keys_in
from trodden_core.text.written_dates import in_format, moments


def test_a_chord_is_read_in_any_order_and_case():
    draw = random.Random(7)
    for _ in range(200):
        held = draw.sample(MODIFIERS, draw.randrange(4))
        key = draw.choice([*NAMED_KEYS, *"az09+-/"])
        chord = Chord.parse(draw.choice(["+", " + "]).join([*held, key]).title())
        assert (set(chord.modifiers), chord.key) == (set(held), key)
        assert Chord.parse(str(chord)) == chord


@pytest.mark.parametrize("written", ["", "ctrl", "ctrl+", "a+b", "f13", "ctrl+save", "键"])
def test_what_is_no_key_is_refused(written):
    with pytest.raises(ValueError, match="is no key"):
        Chord.parse(written)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("Hit Shift-Tab, then Cmd + K", ["shift+tab", "meta+k"]),
        ("按Ctrl＋回车", ["ctrl+enter"]),
        ('Press the "/" key and Page Down', ["/", "pagedown"]),
        ("Open the night shift - east wing, shelf2", []),
    ],
)
def test_keys_are_found_in_a_sentence(words, keys):
    assert keys_in(words) == keys


def test_a_date_is_read_back_from_each_format_that_it_is_written_in():
    draw = random.Random(7)
    for _ in range(100):
        day = datetime(1950, 1, 1) + timedelta(days=draw.randrange(40000))
        for hint in ("YYYY-MM-DD", "d MMMM yyyy", "MMM D, YYYY", "yyyy年M月d日"):
            assert moments(in_format(day, hint)) == [day]
        assert day in moments(in_format(day, "DD.MM.YYYY"))


@pytest.mark.parametrize(
    "text", ["Pay by 2031-05-03", "2031-05-03 - 2031-05-09", "2031-02-30", "May", "12", "0000-01"]
)
def test_other_text_is_no_date(text):
    assert moments(text) == []
