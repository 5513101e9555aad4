import pytest

from trodden import InputError
from trodden.files.requirements import read_requirements


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.md").write_text(text, encoding="utf-8")
        return [(each.heading, each.words) for each in read_requirements(tmp_path / "a.md")]

    return read


@pytest.mark.parametrize("after", ["    ", "\t\t\t"])
def test_a_line_of_spaces_underlines_nothing(read, after):
    assert read(f"Loans\n---\nA book is lent.\n{after}\n| It is due. |\n{after}\n") == [
        ("Loans", "A book is lent."),
        ("Loans", "It is due."),
    ]


def test_a_rule_under_a_list_does_not_make_its_last_item_a_heading(read):
    assert read("- Lend\n- Renew\n---\n- Return") == [("", "Lend"), ("", "Renew"), ("", "Return")]


def test_a_terminals_colour_codes_are_refused(read):
    with pytest.raises(InputError, match=r"a\.md:2: remove the control character U\+001B"):
        read("- Lend\n\x1b[32m- Renew\x1b[0m\n")
