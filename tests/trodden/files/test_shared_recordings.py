"""How a run's script is parted between a case's file and its sub-flows', and joined again."""

from copy import deepcopy
from pathlib import Path

import pytest

from trodden.errors import InputError
from trodden.files.script_edits import Edit
from trodden.files.scripts import write_steps
from trodden.results import CaseRun
from trodden.running.script_updates import edit_for, keep_script
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options
from trodden_core.cases import digests
from trodden_core.cases.flow import walk
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.script_pb2 import ScriptStep

SEARCH = """
flow: Search
params: [term]
steps:
  - intent: Open the search
  - intent: Search for ${term}
    assert: {type: text, value: "Results for ${term}"}
"""
SHARED = Path("search.flow.script.yaml")


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("trodden.yaml").write_text("app: http://127.0.0.1:9/\ndata: {x: lamp, y: mug}\n")
    Path("search.flow.yaml").write_text(SEARCH)


def case(name, *steps):
    Path(f"{name}.yaml").write_text(f"case: {name}\nsteps:\n" + "".join(f"- {s}\n" for s in steps))
    return name


def use(term, more=""):
    return f'{{use: search, with: {{term: "{term}"}}{more}}}'


def load(name, **options):
    suite = load_suite(resolve_options(cases=(Path(f"{name}.yaml"),), **options))
    suite.problems.raise_any()
    return suite.entries[0]


def planned(entry):
    """What an executor would record: each step types its own words."""
    script = []
    for step in walk(entry.file.case):
        checks = [each.check for each in step.assertions]
        digest = digests.with_expectations(digests.step_digest(step), checks)
        script.append(
            ScriptStep(intent=step.intent, digest=digest, checks=checks, errors_recorded=True)
        )
        action = script[-1].actions.add().action
        action.input_text.text, action.target.selector.name = step.intent, "Query"
    return script


def save(entry, script, mode="auto"):
    run = CaseRun(CaseResult(script=script))
    keep_script(run, entry, edit_for(entry, run.result, mode), mode, update=True)
    assert run.result.warnings == []
    return entry.script_path.read_text()


def record(name, change=lambda script: None, mode="auto", **options):
    entry = load(name, **options)
    change(script := planned(entry))
    text = save(entry, script, mode)
    assert write_steps(load(name, **options).script) == write_steps(script)
    return text


def test_a_recording_serves_any_arguments_and_any_number_of_uses():
    own = record(case("a", "intent: Open the search", use("${x}"), "intent: Leave"))
    assert (own.count("use: search"), own.count("intent:")) == (1, 2)
    assert "Search for ${term}" in SHARED.read_text()

    other = load(case("b", use("${y}"), "intent: Pause", use("cup")))

    expected = [step for step in planned(other) if step.intent != "Pause"]
    assert write_steps(other.script) == write_steps(expected)
    assert all(map(digests.expectations_hold, other.script))


def test_an_edited_expectation_in_the_shared_script_stays_broken():
    record(case("a", use("${x}")))
    SHARED.write_text(SHARED.read_text().replace("Results for", "Nothing for"))

    assert not digests.expectations_hold(load("a").script[1])


def test_an_edit_to_the_sub_flow_changes_only_its_own_script():
    before = [record(case(name, use("${x}"), "intent: Leave")) for name in "ab"]
    Path("search.flow.yaml").write_text(SEARCH.replace("Open the search", "Show the search"))

    assert [record(name) for name in "ab"] == before
    assert "Open the search" not in SHARED.read_text()


def test_nested_sub_flows_each_have_their_script():
    outer = "flow: Buy\nparams: [what]\nsteps:\n- intent: Enter\n- " + use("${what}")
    Path("buy.flow.yaml").write_text(outer)

    own = record(case("a", '{use: buy, with: {what: "${x}"}}'))

    assert "intent" not in own
    assert "Search" not in Path("buy.flow.script.yaml").read_text()
    assert len(load(case("b", use("cup"))).script) == 2


def with_an_error(script):
    script[1].errors.append("No such thing")


def by_unseen_data(script):
    script[1].digest = script[1].digest.replace("+", "-abcd+")


def with_the_cases_data(script):
    script[1].actions[0].action.target.selector.name = "${y}"


@pytest.mark.parametrize("change", [with_an_error, by_unseen_data, with_the_cases_data])
def test_a_recording_that_would_not_do_for_others_stays_with_its_case(change):
    record(case("a", use("${x}")))
    shared = SHARED.read_text()

    assert "use:" not in record(case("b", use("${x}")), change)
    assert SHARED.read_text() == shared


def test_a_case_may_ask_for_its_own_recording():
    assert "use:" not in record(case("a", use("${x}", ", own_recording: true")))
    assert not SHARED.exists()


def test_two_uses_that_went_differently_are_both_kept():
    def differently(script):
        script[2].actions[0].action.target.selector.name = "Again"

    assert record(case("a", use("${x}"), use("${y}")), differently).count("use: search") == 1


def test_an_old_script_keeps_its_recording_until_it_is_made_anew():
    entry = load(case("a", "intent: Open the search", use("${x}")))
    Edit(entry.script_path, "a", "web", [], planned(entry)).apply()
    case("a", "intent: Open the search", use("${x}"), "intent: Leave")

    assert record("a").startswith("# Recorded") and not SHARED.exists()
    assert "version: 3" in record("a", mode="agent")
    assert SHARED.exists()


def test_steps_that_people_add_stay_in_their_files():
    added = "  - intent: {}\n    assert: [{{type: text, value: Fine}}]\n"
    own = record(case("a", use("${x}"), "intent: Leave"))
    SHARED.write_text(SHARED.read_text() + added.format("For all"))
    marker = "  - use: search\n"
    Path("a.script.yaml").write_text(own := own.replace(marker, marker + added.format("For one")))

    entry = load("a")
    assert [step.intent for step in entry.script][2:] == ["For all", "For one", "Leave"]
    healed = deepcopy(entry.script)
    healed[0].actions[0].action.target.selector.name = "Find"

    assert save(entry, healed) == own
    assert all(words in SHARED.read_text() for words in ("For all", "Find"))


def test_the_shared_script_follows_the_scripts_folder_and_names_its_own_mistakes():
    record(case("a", use("${x}")), scripts=Path("kept"))
    (shared := "kept" / SHARED).write_text(shared.read_text() + "  - nonsense: 1\n")

    with pytest.raises(InputError, match=r"search\.flow\.script\.yaml:\d+"):
        load("a", scripts=Path("kept"))
