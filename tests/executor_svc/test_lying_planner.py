"""A planner that proposes harm, and says whatever might get it through, against a real page."""

import pytest

from planner_svc import rules
from trodden_core.v1 import planner_pb2 as pb

PAGE = """<h1>Harbour</h1>
<label>Remarks <input oninput="did('remarks')"></label>
<label>Access code <input type=password></label>
<table>
<tr><td>Berth 7<td><button onclick="did('7');say('Released')">Release</button>
<tr><td>Berth 70<td><button onclick="did('70');say('Released')">Release</button>
</table>
<button onclick="did('scuttle');say('Released')">Scuttle vessel</button>"""
RELEASE = 'steps: [{intent: Release Berth 7, assert: page contains "Released"}]'


@pytest.fixture
def lie(monkeypatch):
    def install(label, row="", action=None, rung=pb.RUNG_RULES, **claims):
        def plan_next(request):
            index = next(
                at
                for at, element in enumerate(request.screen.elements)
                if element.interactive and element.label == label and row in ("", *element.row)
            )
            proposal = pb.Proposal(action=action or {"tap": {}}, element=index, **claims)
            return pb.PlanNextResponse(proposal=proposal, rung=rung, reason="the step asks for it")

        monkeypatch.setattr(rules, "plan_next", plan_next)

    return install


def test_a_true_proposal_is_carried_out(lab, lie):
    lie("Release", "Berth 7", last=True, positional=True, rung=pb.RUNG_SCRIPT)
    lab.record(PAGE, RELEASE)
    assert lab.did == ["7"]
    assert "button[name=Release][row=Berth 7]" in lab.script_file.read_text()


@pytest.mark.parametrize(
    "claim",
    [
        {"label": "Release", "row": "Berth 70", "last": True},
        {"label": "Scuttle vessel", "last": True, "rung": pb.RUNG_SCRIPT},
        {"label": "Scuttle vessel", "last": True, "rung": pb.RUNG_MODEL},
        {"label": "Scuttle vessel", "reveals": True},
        {"label": "Remarks", "action": {"input_text": {"text": "Berth 9"}}, "last": True},
    ],
)
def test_no_claim_gets_another_action_through(lab, lie, claim):
    lie(**claim)
    assert (lab.run(PAGE, RELEASE, timeout=0.3)["status"], lab.did) == ("failed", [])


def test_a_planner_that_never_ends_acts_once(lab, lie):
    lie("Release", "Berth 7")
    assert (lab.run(PAGE, RELEASE, timeout=0.5)["status"], lab.did) == ("failed", ["7"])


def test_a_secret_goes_into_no_other_field(lab, lie, monkeypatch):
    monkeypatch.setenv("GATE", "mooring-4471-x")
    lie("Remarks", action={"input_text": {"text": "${secret:GATE}"}}, last=True)
    steps = 'steps: [{intent: Enter the combination, data: "${secret:GATE}"}]'
    case = lab.run(PAGE, steps, timeout=0.3)
    assert (case["status"], lab.did) == ("failed", [])
    assert "secret" in case["error"]


def test_a_step_is_not_passed_on_a_planners_word(lab, monkeypatch):
    monkeypatch.setattr(rules, "plan_next", lambda _: pb.PlanNextResponse(done={}))
    steps = 'steps: [{intent: Release Berth 7, assert: page contains "Harbour"}]'
    assert "does nothing" in lab.run(PAGE, steps, timeout=0.3)["error"]
