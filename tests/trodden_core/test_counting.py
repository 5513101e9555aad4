import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden_core.language.counting import ordinal


@pytest.mark.parametrize(
    ("words", "number", "name", "title"),
    [
        ("Open the first search result", 1, "", ""),
        ("Tap the last Rota link in the menu", -1, "Rota", ""),
        ("Log in and open the 12th invoice", 12, "invoice", ""),
        ("Tap Edit next to Third floor", 3, "floor", "Third floor"),
        ('Delete "last orders"', -1, "", "last orders"),
        ("点击倒数第二个排班链接", -2, "排班", ""),
        ("打开最后一条评论", -1, "", ""),
    ],
)
def test_what_an_ordinal_counts(words, number, name, title):
    read = ordinal(words)
    assert (read.number, read.name, read.title) == (number, name, title)


@pytest.mark.parametrize("words", ["Tap Blast", "Wait 5 seconds", "回到首页"])
def test_a_part_of_a_word_is_no_ordinal(words):
    assert ordinal(words) is None


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.sampled_from(["第", "0", "十", "th", "LAST", "ſecond", '"', " ", "and", "首"])))
def test_any_words_can_be_read(parts):
    read = ordinal("".join(parts))
    assert read is None or isinstance(read.number, int)
