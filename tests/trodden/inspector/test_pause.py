import pytest
from playwright.sync_api import expect

from tests.support.person import Command, point_at, press, served, settled
from tests.support.standins.devices import stand_in
from tests.support.standins.phone import APP
from trodden import InputError, Runner
from trodden.authoring.workspace import Workspace
from trodden.inspector.pause import open_paused

pytestmark = pytest.mark.slow

NOTES = """<h1>Notes</h1><label>Title <input id=t></label>
<button onclick="did('save');say('Stored ' + t.value)">{}</button>
<button onclick="say('Nothing')">Pass</button><button onclick="say('Shut')">Lock</button>"""
STEPS = """
data: {title: Plan}
steps:
  - intent: Type "${title}" into Title and tap Save
  - intent: Tap Lock
    assert: page contains "Stored Plan"
"""


def mend_with(tab, label):
    point_at(tab, label)
    press(tab, "#mend")
    return tab.inner_text("#pause h2")


def test_debug_pauses_at_the_failed_step_and_only_a_right_mend_is_saved(tab, lab, tmp_path):
    lab.record(NOTES.format("Save"), STEPS)
    case, script = lab.case_file.read_text(), lab.script_file.read_text()
    lab.pages["/"] = NOTES.format("Shelve")
    with Command(tmp_path, "run", "case.yaml", "--app", lab.url, "--timeout=2", "--debug") as run:
        tab.goto(run.page_url())
        settled(tab)
        assert tab.inner_text("#pause h2") == "Step 1 failed"
        assert mend_with(tab, "Pass") == "Step 2 failed"
        assert lab.script_file.read_text() == script
        press(tab, "#pause button:text-is('Start again')")
        assert mend_with(tab, "Shelve") == "Every step has passed"
        run.interrupt()
        assert run.wait() == 1
    assert lab.case_file.read_text() == case
    assert "button[name=Shelve]" in lab.script_file.read_text()
    assert (lab.run(mode="replay", timeout=5)["status"], lab.did) == ("passed", ["save"])


def test_a_step_with_no_recording_is_pointed_out_action_by_action(tab, lab):
    lab.pages["/"] = NOTES.format("Shelve")
    lab.write(STEPS)
    workspace = Workspace.to_replay(lab.case_file, app=lab.url, timeout=2)
    with pytest.raises(InputError, match="no step 9"), open_paused(workspace, 9, lab.stack):
        pass
    with open_paused(workspace, 1, lab.stack) as paused, served(paused) as server:
        tab.goto(server.url)
        tab.fill("#intent", "Tap Pass")
        settled(tab)
        press(tab, "#perform")
        expect(tab.locator("#pause")).to_contain_text("no longer where the case left it")
        press(tab, ".progress li:first-child button")
        point_at(tab, "Title", "field")
        assert tab.input_value("#mending input") == "${title}"
        press(tab, "#point")
        assert mend_with(tab, "Shelve") == "Every step has passed"
    assert "Pass]" not in lab.script_file.read_text()
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"


def test_on_a_phone_it_pauses_before_a_chosen_step(tab, tmp_path, stack):
    (case := tmp_path / "mug.yaml").write_text(
        "case: Mug\nsteps:\n  - intent: Tap Ceramic Mug\n  - intent: Make it mine\n"
        "    assert: {type: toast, value: Added}\n"
    )
    with stand_in("android") as phone:
        flags = {"app": APP, "device": phone.url, "timeout": 5}
        with (
            open_paused(Workspace.to_replay(case, **flags), 2, stack) as paused,
            served(paused) as server,
        ):
            tab.goto(server.url)
            settled(tab)
            assert tab.inner_text("#pause h2") == "Paused before step 2 of 2"
            assert mend_with(tab, "Add to cart") == "Every step has passed"
        assert Runner(case, mode="replay", stack=stack, **flags).run().status == "passed"


def test_the_terminal_answers_at_a_step_and_says_if_it_was_not_reached(lab, tmp_path):
    lab.write(STEPS)
    asking = ("--case=case.yaml", "--at=2", "--assert", 'page contains "Notes"', "--timeout=2")
    for label, code, said in (("Save", 0, "paused before step 2"), ("Shelve", 1, "step 1 failed")):
        lab.pages["/"] = NOTES.format(label)
        with Command(tmp_path, "inspect", "--app", lab.url, *asking) as command:
            assert (command.wait(), said in command.said) == (code, True), command.said
