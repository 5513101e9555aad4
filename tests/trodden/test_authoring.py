import pytest

from trodden import InputError
from trodden.authoring.pointing import POINTED, point
from trodden.authoring.session import Session
from trodden.authoring.workspace import Workspace
from trodden.files.scripts import read_script
from trodden_core.datamodel.describe import describe_action
from trodden_core.v1.live_pb2 import Pointed

pytestmark = pytest.mark.slow

NOTES = """<h1>Notes</h1><label>Title <input id=t></label><label>PIN <input type=password></label>
<button onclick="did('save');say('Stored ' + t.value)">{}</button>
<button onclick="did('wipe')">Delete all</button>"""
CASE = """case: Notes
app: {}
steps:
  - intent: Type "Plan" into Title and tap Save
    assert: page contains "Stored Plan"
  - intent: Type "Other" into Title
"""


def element(session, label):
    return next(e.id for e in session.state.screen.elements if e.interactive and e.label == label)


def test_pointed_actions_become_the_recording_of_the_testers_words(lab):
    lab.pages["/"] = NOTES.format("Keep")
    with Session(Workspace.for_tool(app=lab.url, timeout=1), lab.stack) as session:

        def at(label, action, **more):
            return [point(session.entry.file.data, action, element(session, label), **more)]

        step = {"intent": "Jot down a note", "data": {"heading": "Plan"}}
        refused = session.perform(step, pointed=at("Delete all", {"tap": POINTED}))
        assert refused.red and lab.did == []
        invented = at("Title", {"input_text": POINTED, "text": "Else"})
        assert "neither in the step" in session.perform(step, pointed=invented, amends=True).error
        password = at("PIN", {"input_text": POINTED, "text": "k3y-9-long"}, by_person=True)
        assert "must come from" in session.perform(step, pointed=password, amends=True).error
        typing = at("Title", {"input_text": POINTED, "text": "Plan"})
        assert not session.perform(step, pointed=typing, amends=True).red
        wrong = step | {"assert": 'page contains "Saved"'}
        assert session.perform(wrong, pointed=at("Keep", {"tap": POINTED}), amends=True).red
        with pytest.raises(InputError, match="has acted"):
            session.perform({"intent": "Something else"}, amends=True)
        mended = session.perform(step | {"assert": 'page contains "Stored Plan"'}, amends=True)
        assert (mended.status, mended.message.checks[0].weak) == ("passed", "")
        assert session.review(final=True) == []
        (recorded,) = session.state.script
        assert session.close().green
    assert lab.did == ["save"]
    assert recorded.intent == "Jot down a note"
    assert [each.action.input_text.text for each in recorded.actions] == ["${data.heading}", ""]
    assert all(each.action.target.HasField("fingerprint") for each in recorded.actions)


def test_a_case_is_replayed_up_to_its_red_step_and_mended_there(lab, tmp_path):
    (case := tmp_path / "notes.yaml").write_text(CASE.format(lab.url))
    lab.pages["/"] = NOTES.format("Save")
    with Session(Workspace.to_replay(case, timeout=1), lab.stack) as session:
        assert session.replay() is None
        script = session.save_script().script_path
    lab.pages["/"] = NOTES.format("Shelve")
    with Session(Workspace.to_replay(case, timeout=1), lab.stack) as session:
        assert "Save" in session.replay().error
        with pytest.raises(InputError, match="a step is red"):
            session.save_script()
        outcome = session.mend([Pointed(element=element(session, "Shelve"), by_person=True)])
        assert (outcome.status, session.taken) == ("passed", 1)
        session.save_script()
    first, second = read_script(script).sections["web"]
    assert "Shelve" in describe_action(first.actions[1].action)
    assert second.actions and lab.did == ["save", "save"]
    with Session(Workspace.to_replay(case), lab.stack) as session:
        assert session.replay(1) is None
        assert (session.taken, session.state.steps[0].heal.reason) == (1, "")
