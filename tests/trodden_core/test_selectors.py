import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.selectors import SelectorError, format_selector, parse_selector
from trodden_core.v1.screen_pb2 import Selector

QUICK = settings(derandomize=True, deadline=None, max_examples=80, database=None)
TEXTS = st.text('ab登 []="\\\n\u3000${}', max_size=6)
NUMBERS = st.integers(-9, 999)
SELECTORS = st.builds(
    Selector,
    role=st.sampled_from(sorted(ROLES.values.values())),
    name=TEXTS,
    key=TEXTS,
    icon=TEXTS,
    row=TEXTS,
    section=TEXTS,
    item=NUMBERS,
    index=NUMBERS,
    dialog=st.booleans(),
)
PIECES = ["[", "]", "=", '"', "\\", "name", "item", "dialog", "1", " ", "x", "[row=a]", "\\ud800"]


@QUICK
@given(SELECTORS)
def test_a_written_selector_reads_back_the_same(selector):
    assert parse_selector(format_selector(selector)) == selector


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_text_is_refused_or_has_one_written_form(pieces):
    try:
        selector = parse_selector("button" + "".join(pieces))
    except SelectorError as error:
        assert str(error)
    else:
        assert parse_selector(format_selector(selector)) == selector


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("buton[name=Save]", 'did you mean "button"'),
        ("button[nmae=Save]", 'did you mean "name"'),
        ("button[name=a][name=b]", "twice"),
        ("button[item=0]", "counts from 1"),
        ("button[name=Save", r"expected \[attribute=value\]"),
    ],
)
def test_a_mistake_is_explained(text, message):
    with pytest.raises(SelectorError, match=message):
        parse_selector(text)
