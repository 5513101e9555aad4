"""What a model that points at a subject is told, and what its answer may overturn."""

from types import SimpleNamespace

import pytest

from executor_svc.checks.wording import antecedents
from planner_svc.service import PlannerService
from tests.support.judging import checks_of, evaluate
from tests.support.sketches import screen, section, table, value
from trodden_core.cases.values import Values
from trodden_core.v1.case_pb2 import Assertion, Step
from trodden_core.v1.planner_pb2 import LocateResponse


class Pointing(PlannerService):
    """The rules, and a model that points at the elements with these labels."""

    def __init__(self, *labels, area=False):
        super().__init__()
        self._labels, self._area = labels, area

    async def Locate(self, request, context):
        if request.ask_model:
            labels = [each.label for each in request.screen.elements]
            return LocateResponse(elements=map(labels.index, self._labels), area=self._area)
        located = await super().Locate(request, context)
        located.model_may_know = True
        return located


async def holds(written, shown, *pointed, area=False):
    (check,) = checks_of(written)
    return (await evaluate(check, shown, planner=Pointing(*pointed, area=area))).checks[0].held


@pytest.mark.parametrize("written", ["the total is $5", 'the total is "$5"', 'Total contains "$5"'])
async def test_a_value_under_the_subjects_own_caption_is_not_overturned(written):
    shown = screen(section("Bill", value("Subtotal", "$5"), value("Total", "$7")))
    assert not await holds(written, shown, "$5")


async def test_the_cells_of_a_column_are_not_their_table():
    rows = [[f"B-{number}", f"Due {number}"] for number in range(12)]
    rows[5][1] = "Paid"
    shown, written = (
        screen(table(["Bill", "State"], *rows)),
        "{type: text, target: it, value: Paid}",
    )
    assert await holds(written, shown, "Paid")
    assert not await holds(written, shown, "Due 0", "Due 11")


NOTES = [f"Note {number}" for number in range(8)]
LETTER = screen(
    section("Mail", *NOTES, "From Ann", "Water the ferns", "Sent today", "Feed the cat")
)


@pytest.mark.parametrize(
    ("written", "held"),
    [
        ('the letter says "Water the ferns"', True),
        ('the letter reads "Water the ferns"', True),
        ('the letter says "Feed the cat"', False),
        ('the letter does not contain "Water the ferns"', False),
        ('the letter does not contain "Prune the roses"', True),
    ],
)
async def test_an_area_with_no_region_is_read_from_its_first_part_to_its_last(written, held):
    assert await holds(written, LETTER, "From Ann", "Sent today", area=True) == held


async def test_nothing_is_read_between_several_things():
    assert not await holds('the letter says "Water the ferns"', LETTER, "From Ann", "Sent today")


def told(earlier, intent, sentence):
    values = Values([])
    step = values.enter(Step(intent=intent, assertions=[Assertion(sentence=sentence)]), intent)
    attempt = SimpleNamespace(step=step, checks=checks_of(sentence), performed=[])
    return antecedents(SimpleNamespace(values=values, finished=[earlier]), attempt)


def test_no_word_or_number_of_what_is_expected_is_told():
    assert told("Open bill 17", "Set Fee to 12.5", 'the fee is "$12.50"') == [
        "Open bill 17",
        "Set Fee to …",
    ]
    assert told("Open bill 17", "Assign it to Ann", 'the owner is "Ann Lee"')[1] == "Assign it to …"


def test_an_earlier_steps_password_is_not_filled_in_from_this_steps_assertion():
    earlier = "Log in with ${words[22:27]}"
    assert told(earlier, "Tap Pay", 'the state is "Settled"')[0] == earlier
