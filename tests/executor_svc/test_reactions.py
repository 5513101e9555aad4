import pytest

PAGE = '<h1>Kiln</h1><button onclick="{}">Fire</button>'
STEPS = "steps: [{{intent: Tap Fire, assert: {{type: reaction, value: {}}}}}]"


@pytest.mark.parametrize(
    ("script", "reaction", "actual"),
    [
        ("", "change", "the action changed nothing"),
        ("say('Hot'); missing()", "no_error", "ReferenceError: missing is not defined"),
        ("say('Hot'); did('fire')", "no_error", "POST /did/fire was answered with 500"),
    ],
)
def test_a_reaction_fails_on_its_fault(lab, script, reaction, actual):
    lab.statuses["/did/fire"] = 500
    case = lab.run(PAGE.format(script), STEPS.format(reaction), timeout=0.4)
    assert case["status"] == "failed"
    assert case["steps"][0]["assertions"][0]["actual"] == actual


def test_reactions_hold_on_a_sound_page_as_weak_checks_and_replay(lab):
    steps = """
        steps:
          - intent: Tap Fire
            assert: [{type: reaction, value: change}, {type: reaction, value: no_error}]
        """
    step = lab.record(PAGE.format("say('Hot')"), steps)["steps"][0]
    assert all(check["held"] and check["weak"] for check in step["assertions"])
    assert step["phases"]["act"] > 0
    assert sum(step["phases"].values()) <= step["duration_ms"]
    assert lab.run(mode="replay")["status"] == "passed"
