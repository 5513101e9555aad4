import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.selectors import selectors
from trodden_core.datamodel.selectors import (
    SelectorError,
    format_selector,
    parse_selector,
    rewrite_texts,
    selectors_in,
)
from trodden_core.text import templates

QUICK = settings(derandomize=True, deadline=None, max_examples=80, database=None)
TEXTS = st.text('ab登 []="\\\n\u3000${}', max_size=6)
PIECES = [
    *'[]="\\ x1(%,',
    *("name", "item", "dialog", "[row=a]", "\\ud800", "[css=", "[name~=", "[id*=", "[at=1,"),
    *("[inside=", "[below=row", "table", "[checked]"),
]


@QUICK
@given(selectors(TEXTS, 2))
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
        ("input[name=q]", r"write CSS as element\[css="),
        ("保存", r"write element\[name="),
        ("[name=Save]", '"element" is any role'),
        ("link[name~=(a]", "no usable regular expression"),
        ("link[name^=a]", "expected"),
        ("link[icon*=a]", "takes no pattern"),
        ("field[below=Town]", "starts with a role"),
        ("field[below]", "needs a selector"),
        ("image[at=50]", "is a point"),
        ("image[at=101%,0]", "outside"),
        ("element[css=a][testid=b]", "not both"),
        ("row" + "[has=row" * 500, "nested only"),
    ],
)
def test_a_mistake_is_explained(text, message):
    with pytest.raises(SelectorError, match=message):
        parse_selector(text)


def test_css_and_regular_expressions_may_hold_brackets_that_pair_up():
    selector = parse_selector(r'field[css=input[name="a[b]"] > b][name~=[0-9]\]][index=2]')
    assert (selector.css, selector.index) == ('input[name="a[b]"] > b', 2)
    assert selector.patterns[0].value == r"[0-9]\]"


def test_data_stays_text_wherever_it_is_filled_in():
    datum = 'a"] [b.*${y}'
    selector = parse_selector("row[name=${x}][css=#p${x}][id~=^${x}$][has=text[name*=${x}]]")
    rewrite_texts(selector, lambda text: templates.render(text, {"x": datum, "y": "no"}))
    assert selector.name == selector.relations[0].other.patterns[0].value == datum
    assert re.match(selector.patterns[0].value, datum)
    assert not re.match(selector.patterns[0].value, 'a"] [bb${y}')
    assert selector.css == r"#pa\22 \5d \20 \5b b\2e \2a \24 \7b y\7d "


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("Tap button[name=A b][row=C] twice", ["button[name=A b][row=C]"]),
        ('点击link[name="x]"]和checkbox[checked]', ['link[name="x]"]', "checkbox[checked]"]),
        ('Type "a[b=c]" into user[name], then open http://x.test/?f[a=1]', []),
    ],
)
def test_selectors_are_told_from_the_words_around_them(words, found):
    assert [written for written, _ in selectors_in(words)] == found
