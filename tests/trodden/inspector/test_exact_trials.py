"""Finding and trying exact steps in the inspector."""

import json

import pytest

from tests.trodden.inspector.test_command import inspect
from trodden.authoring.workspace import Workspace
from trodden.inspector.inspector import open_inspector
from trodden.inspector.step_form import StepForm


def test_the_table_gives_each_elements_selector(dump):
    path = dump("Save", "Tags [3]")
    assert 'button[name="Tags [3]"]' in inspect(path).output
    elements = json.loads(inspect(path, "--json").output)["screen"]["elements"]
    assert elements[2]["selector"] == "button[name=Save]"


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("tap: button[name=Save]", 0, "a run would begin with: tap button[name=Save]"),
        ("- tap: button[name=Sav]", 1, "exact steps that may fit:\n  - tap: button[name=Save]"),
        ('Tap "Save all"', 1, "- tap: button[name=Save]"),
    ],
)
def test_a_trial_takes_and_offers_exact_steps(dump, words, code, said):
    result = inspect(dump("Save", "Log out"), "--intent", words)
    assert (result.exit_code, said in result.output) == (code, True), result.output


def test_the_data_box_holds_what_an_exact_step_types():
    step = StepForm("input_text: field[name=Town]", "Oslo: old").step()
    assert step == {"input_text": "field[name=Town]", "text": "Oslo: old"}
    assert StepForm("select: the first plan").step() == {"intent": "select: the first plan"}


@pytest.mark.slow
def test_css_is_tried_on_the_live_page_without_acting(lab):
    lab.pages["/"] = "<h1>Map</h1><b class=pin onclick=\"did('pin')\">Here</b>"
    with open_inspector(Workspace.for_tool(None, app=lab.url), stack=lab.stack) as inspector:
        tried = inspector.try_step(StepForm("tap: element[css=.pin]"))["intent"]
    assert (tried["error"], len(tried["actions"]), lab.did) == ("", 1, [])


@pytest.mark.parametrize(
    ("typed", "data"),
    [
        ("用户名：ivy\n密码： a: b #1", {"用户名": "ivy", "密码": "a: b #1"}),
        ("Town: Oslo\n备注：明天：送到", {"Town": "Oslo", "备注": "明天：送到"}),
        ('"备注：明天送到"', "备注：明天送到"),
        ("12:30", "12:30"),
    ],
)
def test_the_data_box_reads_either_colon(typed, data):
    assert StepForm("Fill in the form", typed).step()["data"] == data


def test_a_control_with_no_name_is_called_by_its_id(dump):
    path = dump("Save", "")
    path.write_text(path.read_text().replace('text=""', 'resource-id="app:id/qx_sprinkler"'))
    with open_inspector(Workspace.for_tool(), path) as inspector:
        assert inspector.suggest(3, 0)["intent"] == "Tap the qx sprinkler button"
