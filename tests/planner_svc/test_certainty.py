"""Which of the rules' readings stand when a model is set."""

import pytest

from planner_svc.rules import locate, split_goal
from planner_svc.rules.checking import certainty
from tests.support.sketches import cards, el, field, screen, section, table, value
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.case_pb2 import Assertion, Step


@pytest.mark.parametrize(
    ("sentence", "literal"),
    [
        ('"Sown in spring" is shown', True),
        ("the status is Pending", True),
        ("the name is Boston Fern", False),
        ("the table has 3 rows", True),
        ("绿萝的状态为“已浇水”", True),
        ("the note is dry at the roots", False),
        ("绿萝的状态为已浇水", False),
        ('the app complains that "Too dry"', False),
    ],
)
def test_a_sentence_is_literal_if_it_expects_only_quotations_and_names(sentence, literal):
    assert certainty.is_literal_sentence(sentence) == literal


def test_a_statement_that_nothing_announces_may_be_a_steps_data():
    goal = 'open Beds, tap Add, and check that "Herbs" is shown'
    assert certainty.is_literal_split(goal, split_goal(pb.SplitGoalRequest(goal=goal)).steps)

    taken = [Step(intent="add a bed", assertions=[Assertion(sentence='its name is "Herbs"')])]
    assert not certainty.is_literal_split('add a bed, its name is "Herbs"', taken)
    assert not certainty.is_literal_split(goal, [Step(intent="colour green")])


PLANTS = table(["Name", "Price"], ["Fern", "4"], ["Ivy", "6"], title="Plants")


@pytest.mark.parametrize(
    ("words", "lines", "literal"),
    [
        ("price of Fern", [PLANTS], True),
        ("Total", [value("Total", "10")], True),
        ("Name field", [section("New", field("Name", value="Oak"))], True),
        ("Plants table", [PLANTS, cards("Moss", "Oak", title="Wishes")], True),
        ("notes", [section("Bed", el("button", "Notes"), "Dry")], False),
        ("Notes button", [section("Bed", el("button", "Notes"), "Dry")], True),
        ("Remarks", [section("Bed", el("heading", "Remarks"), "Dry")], False),
    ],
)
def test_a_subject_is_literal_if_it_has_the_words_and_something_to_read(words, lines, literal):
    request = pb.LocateRequest(description=words, screen=screen(*lines), sought=pb.SOUGHT_TEXT)
    found = locate(request)
    assert found.elements or found.regions
    assert certainty.is_literal_subject(request, found) == literal
