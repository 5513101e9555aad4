from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sketches import button, rows, screen
from trodden_core.identity import Clause, Naming
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import normalize

QUICK = settings(max_examples=150, deadline=None, derandomize=True, database=None)
NAMES = (
    st.lists(st.sampled_from([*"ab12+-.@ 甲乙", "to", "Cart"]), min_size=1, max_size=6)
    .map("".join)
    .filter(lambda name: any(map(str.isalnum, name)))
)


@QUICK
@given(NAMES)
def test_tokens_lose_nothing_but_white_space(text):
    assert "".join(tokenize(text)) == normalize(text).replace(" ", "")


@QUICK
@given(NAMES, NAMES)
def test_a_quoted_name_reaches_only_the_row_that_is_written_so(asked, shown):
    page = screen(*rows([shown], button("Remove"), role="text"))
    named = Naming(Clause.of(f'Remove "{asked}"'), page).objection(page.elements[1]) is None
    assert named == (tokenize(asked) == tokenize(shown))


@QUICK
@given(st.text("ab 1,.“”\"'${}的第二最后 to and", max_size=30))
def test_any_words_can_be_held_against_a_screen(words):
    page = screen(*rows(["ab", "1"], button("Remove")))
    for part in Clause.of(words).parts():
        why = Naming(part, page).objection(page.elements[1])
        assert why is None or why.startswith('button "Remove"')
