"""The fuzzer's own parts still work, and what it has found stays mended."""

from pathlib import Path

import pytest

from tests.fuzz.parsers import PARSERS
from tests.fuzz.seeds import seeds_of
from trodden import InputError
from trodden.files.document import parse_document


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", PARSERS)
def test_each_parser_has_seeds_and_stands_them(name):
    first, *_, last = seeds_of(name) * 2
    PARSERS[name](first)
    PARSERS[name](last)


@pytest.mark.parametrize("odd", "\x85\u2028\u2029")
def test_a_line_end_that_only_the_parser_would_see_is_refused_on_its_own_line(odd):
    with pytest.raises(InputError, match=r"^a:2: remove the control character"):
        parse_document(f"a: b\n# {odd * 3}c: 'd", Path("a"))
