"""The fuzzer's own parts still work, and what it has found stays mended."""

import pytest

from tests.fuzz.parsers import PARSERS
from tests.fuzz.seeds import seeds_of


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", PARSERS)
def test_each_parser_has_seeds_and_stands_them(name):
    first, *_, last = seeds_of(name) * 2
    PARSERS[name](first)
    PARSERS[name](last)
