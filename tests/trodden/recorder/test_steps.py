import os
from unittest import mock

import pytest

from tests.support.sketches import button, el, field, screen, text
from trodden.assertions import assertion_on
from trodden.recorder.recording import Act, Recording
from trodden.recorder.steps import StepWriter
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Region

TAP = Action(tap=Action.Tap())


@pytest.fixture(autouse=True)
def _own_environment():
    with mock.patch.dict(os.environ):
        yield


def typing(words):
    return Action(input_text=Action.InputText(text=words, clear_first=True))


def written(*acts):
    recording = Recording()
    for act in acts:
        recording.add(act)
    return [step.written for step in StepWriter(recording).steps()]


def test_a_form_is_one_step_in_its_own_language_without_its_corrections():
    form = screen(
        field("名称", form=1), field("备注", form=1), button("发布", form=1), text("帮助")
    )
    steps = written(
        Act(form, TAP, 3),
        Act(form, TAP, 0),
        Act(form, typing("绿罗"), 0),
        Act(form, typing("${price}"), 1),
        Act(form, typing("绿萝"), 0),
        Act(form, TAP, 2),
    )
    assert steps == [{"intent": "发布", "data": {"备注": "$${price}", "名称": "绿萝"}}]


def test_a_password_is_a_secret_wherever_it_shows_and_keeps_its_variable():
    os.environ["SHED_PASSWORD"] = os.environ["EDITOR"] = password = "Tr0wel-and-twine"
    form = screen(field("Combination", input_type="password"), text(f"Hello {password}"))
    by_selector = Act(form, index=1, check=assertion_on(form, 1))
    form.lines[:] = [f"Hello {password}"]
    by_text = Act(form, index=1, check=assertion_on(form, 1))
    steps = written(Act(form, typing(password), 0), by_selector, by_text)
    assert steps == [
        {
            "intent": 'Fill in "Combination"',
            "data": "${secret:SHED_PASSWORD}",
            "assert": 'page contains "Hello ${secret:SHED_PASSWORD}"',
        }
    ]
    assert assertion_on(form, 0) is None


def test_what_no_words_name_is_an_exact_step_and_a_press_that_opens_something_counts():
    before = screen(field("Due"), button(), button())
    after = screen(field("Due"), button(), button(), button("Today"))
    assert written(Act(before, TAP, 0), Act(after, TAP, 3), Act(before, TAP, 2)) == [
        {"intent": 'Tap "Due"'},
        {"intent": 'Tap "Today"'},
        {"tap": "button[index=2]"},
    ]


def test_pointing_at_a_caption_does_not_check_its_value():
    shown = screen(el("heading", "Order"), text("#13"))
    shown.lines[:] = ["Order", "#13"]
    shown.elements[0].region = shown.elements[1].region = 0
    shown.regions.append(Region(kind="value", id="order", titles=["Order"], text="#13"))
    assert assertion_on(shown, 0) == 'page contains "Order"'
    assert assertion_on(shown, 1) == 'the "Order" is "#13"'
