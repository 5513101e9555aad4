"""Pairing a case with a script that a person has edited."""

import re

import pytest

from executor_svc.scripts.pairing import pair
from trodden import InputError
from trodden_core.v1.script_pb2 import ScriptStep

PAGE = "<title>Drafts</title><h1>Drafts</h1><button onclick=\"did('sort')\">Sort</button>"


def remove_the_actions(lab):
    recorded = lab.script_file.read_text()
    lab.script_file.write_text(re.sub(r"    actions:\n(      .*\n)+", "", recorded))
    return recorded


@pytest.mark.slow
@pytest.mark.parametrize(
    "steps",
    [
        'steps: [{intent: Tap Sort}, {assert: page contains "Drafts"}]',
        'goal: tap Sort, check that the page contains "Drafts"',
    ],
)
def test_a_step_whose_actions_were_removed_is_planned_again_or_refused(lab, steps):
    lab.record(PAGE, steps)
    recorded = remove_the_actions(lab)
    with pytest.raises(InputError, match=r"script\.yaml:5: this step's actions have been removed"):
        lab.run(mode="replay")
    case = lab.run(timeout=5)
    assert (case["status"], lab.did) == ("passed", ["sort"])
    assert any("actions have been removed" in warning for warning in case["warnings"])
    assert lab.script_file.read_text() == recorded


@pytest.mark.slow
def test_a_goal_that_has_lost_a_step_is_planned_again_or_refused(lab):
    lab.record(PAGE, 'goal: tap Sort, wait 0.1 seconds, check that the page contains "Drafts"')
    head, _, *rest = lab.script_file.read_text().split("\n  - intent")
    lab.script_file.write_text("\n  - intent".join([head, *rest]))
    with pytest.raises(InputError, match="one of the goal's steps has been removed"):
        lab.run(mode="replay")
    assert (lab.run(timeout=5)["status"], lab.did) == ("passed", ["sort"])
    assert (lab.run(mode="replay", timeout=5)["status"], lab.did) == ("passed", ["sort"])


@pytest.mark.slow
def test_a_step_that_needed_no_action_replays(lab):
    lab.record(PAGE, 'steps: [{intent: Open the app, assert: page contains "Drafts"}]')
    assert "actions" not in lab.script_file.read_text()
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"


def test_an_edit_among_a_thousand_repeated_steps_costs_only_that_steps_recording():
    old = ["aaaaaaaa", "bbbbbbbb"] * 500
    script = [ScriptStep(digest=digest, line=line) for line, digest in enumerate(old)]
    pairing = pair(script, [*old[:500], "cccccccc", *old[501:]])
    assert {at: step.line for at, step in pairing.recorded.items()} == {
        at: at for at in range(1000) if at != 500
    }
