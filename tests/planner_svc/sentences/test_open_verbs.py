"""Sentences with verbs that the grammar does not list, judged on right and subtly wrong screens."""

import pytest

from planner_svc.rules import split_goal
from tests.support.judging import wrong
from tests.support.sketches import el, screen, section
from trodden_core.v1.planner_pb2 import SplitGoalRequest


def page(line):
    return screen(section("Garden", line))


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        ('The bed "Herbs" has been added.', True),
        ("The bed could not be added", False),
        ("The bed will be added", False),
        ("The plant has been added.", False),
        ("Add a bed", False),
    ],
)
async def test_a_reported_clause_needs_a_line_that_states_it(said, holds):
    sentence = "Garden confirms that the bed was added"
    listed = (sentence, "") if holds else ("", sentence)
    assert await wrong(page(said), *listed, before=page("Beds")) == ""


async def test_a_quoted_error_is_no_success():
    saved, before = page("Your bed was saved successfully"), page("Beds")
    assert await wrong(saved, 'A message says "saved"', 'An error says "saved"', before) == ""


async def test_a_setting_that_is_off_is_not_enabled():
    shown = screen(el("switch", "Frost alert"), el("switch", "Watering", checked=True))
    holding = "Watering is enabled\nThe Frost alert switch is clickable"
    failing = "Frost alert is enabled\nThe Frost alert switch is enabled"
    assert await wrong(shown, holding, failing) == ""


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ('Tap Save, after which the header must show "Ivy"', ["Tap Save"]),
        ('Tap Edit and save it; after saving, "Ivy" is shown', ["Tap Edit", "save it"]),
        ("新建苗床，名称为“甲”，之后列表应显示“甲”", ["新建苗床，名称为“甲”"]),
        ("点击编辑并保存，保存后列表应显示“绿萝”", ["点击编辑", "保存"]),
    ],
)
def test_a_goal_does_not_repeat_the_action_that_frames_its_check(goal, steps):
    split = split_goal(SplitGoalRequest(goal=goal)).steps
    assert [step.intent for step in split] == steps
    assert len(split[-1].assertions) == 1
