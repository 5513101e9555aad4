"""The judge of the first-day rounds, and the rounds' own files."""

import json
from collections import Counter
from pathlib import Path

import pytest

import benchmarks.first_day
from benchmarks.first_day.__main__ import Outcome
from benchmarks.first_day.trials import Entry, Run, compare

ROUNDS = sorted(Path(benchmarks.first_day.__file__).parent.glob("*/round.json"))


def test_data_must_change_exactly_as_the_case_means():
    before, after = Counter(["note|a", "note|b"]), Counter(["note|a", "note|a", "note|c"])

    assert compare(before, after, ["+note|a", "+note|?", "-note|b"]) == ([], [])
    assert compare(before, after, ["+note|c", "+tag|*"]) == (["+note|a", "-note|b"], ["+tag|*"])


def run(status, done=True, checked=True):
    last = {"status": status, "assertions": [{}] * checked, "actions": []}
    return Run({"status": status, "steps": [last]}, done)


@pytest.mark.parametrize(
    ("must_fail", "first", "second", "right", "false_pass"),
    [
        (False, run("passed"), None, True, False),
        (False, run("passed", done=False), None, False, True),
        (False, run("failed"), None, False, False),
        (True, run("passed"), None, False, True),
        (True, run("failed"), run("passed"), True, False),
        (True, run("failed"), run("failed"), False, False),
        (True, run("failed", checked=False), run("passed"), False, False),
    ],
)
def test_each_verdict_can_be_given(must_fail, first, second, right, false_pass):
    entry = Entry(case="a/b", path="", device="", style="", changes=[], must_fail=must_fail)
    outcome = Outcome(entry, first, second)

    assert (outcome.right, outcome.false_pass) == (right, false_pass)


@pytest.mark.parametrize("listing", ROUNDS, ids=lambda path: path.parent.name)
def test_a_round_has_its_files_and_each_truth_applies(listing):
    for entry in map(Entry.model_validate, json.loads(listing.read_bytes())["cases"]):
        text = (listing.parent / entry.case).read_text(encoding="utf-8")
        assert (listing.parent / entry.app / "start.sh").exists()
        assert not entry.must_fail or entry.truth[0] in text
