import pytest

from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1.check_pb2 import TEXT_MODE_REGEX, Check

UUID = r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}"


def test_counts_that_follow_each_other_do_not_multiply():
    line = " ".join(["0a0a0a0a-1111-2222-3333-444455556666"] * 3)
    assert search(compile_pattern(" ".join([UUID] * 3), str), [line]) == line


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("(a{1000}){1000}", "written out"),
        ("(?x) (a{ 1 000 }) { 1000 }", "written out"),
        (r"([)]{1000}\)){1000}", "written out"),
        ("a|(?R)b", "call itself"),
        ("(?P<n>(?&n))", "call itself"),
        ("a" * 1001, "limit of 1,000"),
    ],
)
def test_a_pattern_that_would_eat_memory_is_refused(pattern, said):
    check = Check(text=Check.Text(value=pattern, mode=TEXT_MODE_REGEX))
    assert said in kind_of(check).problem(Values([]))
