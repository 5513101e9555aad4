from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.runs import Runs, result
from trodden.reports.junit import render_junit
from trodden.results import CaseRun


def suite(run):
    return ElementTree.fromstring(render_junit(run.to_dict()).encode()).find("testsuite")


def test_failed_is_a_failure_and_blocked_an_error(runs):
    tests = suite(runs.mixed())
    assert [tests.get(key) for key in ("tests", "failures", "errors")] == ["5", "1", "1"]
    outcomes = [
        [child.tag for child in case if child.tag not in ("properties", "system-out")]
        for case in tests
    ]
    assert outcomes == [[], ["flakyFailure"], [], ["error"], ["failure"]]
    assert tests[1].find("properties/property[@name='flaky']").get("value") == "true"
    assert (tests[4].get("classname"), tests[4].get("time")) == ("cases.reserve", "1.000")


def test_a_failure_explains_itself(runs):
    failure = suite(runs.of(runs.failed())).find("testcase/failure")
    assert failure.get("type") == "app"
    assert "Reserve it" in failure.get("message")
    for part in ("expected: the message Reserved", "actual: Out of order", "HTTP 500"):
        assert part in failure.text


def test_a_run_that_is_empty_or_cut_short_is_not_green(runs):
    skipped = CaseRun(result("Later", "skipped"))
    assert suite(runs.of()).get("errors") == "1"
    tests = suite(runs.of(runs.passed(), skipped, interrupted=True))
    assert (tests.get("errors"), tests.get("skipped")) == ("1", "1")


@pytest.fixture(scope="module")
def shared_runs(tmp_path_factory):
    return Runs(tmp_path_factory.mktemp("runs"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.sampled_from("<>&\"']]\0\x1b\x0b\ufffe\n\t a登😀")))
def test_any_text_gives_well_formed_xml_and_loses_only_what_xml_forbids(shared_runs, text):
    case = suite(shared_runs.of(CaseRun(result(text, "failed", error=text))))[0]
    assert case.get("name") == "".join(c for c in text if c not in "\0\x1b\x0b\ufffe")


def test_an_apps_text_cannot_attach_a_file(runs):
    xml = render_junit(runs.saying("[[ATTACH\0MENT|private.key]]").to_dict())
    assert "private.key" in xml
    assert "[[ATTACHMENT|" not in xml
