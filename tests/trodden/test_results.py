import pytest

from tests.support.runs import Runs, result
from trodden.results import CaseRun, format_duration


@pytest.fixture
def runs(tmp_path):
    return Runs(tmp_path)


@pytest.mark.parametrize(
    ("statuses", "interrupted", "verdict"),
    [
        ("passed passed", False, ("passed", 0)),
        ("passed healed", False, ("healed", 0)),
        ("healed blocked passed", False, ("blocked", 3)),
        ("blocked failed healed", False, ("failed", 1)),
        ("", False, ("blocked", 3)),
        ("passed skipped", False, ("blocked", 3)),
        ("passed unspecified", False, ("blocked", 3)),
        ("passed", True, ("blocked", 3)),
        ("failed", True, ("failed", 1)),
    ],
)
def test_a_run_is_as_bad_as_its_worst_case(runs, statuses, interrupted, verdict):
    cases = [CaseRun(result("A case", status)) for status in statuses.split()]
    run = runs.of(*cases, interrupted=interrupted)
    assert (run.status, run.exit_code) == verdict


def test_only_a_case_that_turned_green_is_flaky():
    red = result("A case", "failed")
    assert CaseRun(result("A case"), attempts=[red]).flaky
    assert not CaseRun(red, attempts=[red]).flaky
    assert not CaseRun(result("A case")).flaky


def test_the_summary_counts_cases_and_the_cost_of_every_attempt(runs):
    assert runs.mixed().summary() == (
        "5 cases: 2 passed, 1 healed, 1 failed, 1 blocked (1 flaky) in 6.0 s, 2 model calls"
    )
    assert runs.of().summary() == "No case ran"
    assert runs.of(runs.passed(), interrupted=True).summary().endswith("; interrupted")


@pytest.mark.parametrize(
    ("ms", "text"),
    [(999, "999 ms"), (1000, "1.0 s"), (59_990, "1 min 0 s"), (754_000, "12 min 34 s")],
)
def test_durations_read_naturally(ms, text):
    assert format_duration(ms) == text
