import pytest

from executor_svc.steps.readback import Choice, choice_in, typing_error
from trodden_core.v1.screen_pb2 import Element, Screen

SIZES = ["Small", "2. Large", "Large, boxed"]


@pytest.mark.parametrize(
    ("before", "now", "options", "read_back", "choice"),
    [
        ("Small", "2. Large", SIZES, None, Choice.SHOWN),
        ("", "Small, 2. Large", SIZES, None, Choice.SHOWN),
        ("Small", "Large, boxed", SIZES, None, Choice.OTHER),
        ("Small", "Small", SIZES, None, Choice.OTHER),
        ("", "", SIZES, "", Choice.EMPTIED),
        ("Resize:", "Resize:", ["Resize:", *SIZES], None, Choice.EMPTIED),
        ("", "", [], "Small\nLarge", Choice.SHOWN),
        ("", "Large (9 l)", [], "Large (9 l)", Choice.REWORDED),
        ("Extra Large", "Extra Large", [], "Extra Large", Choice.OTHER),
        ("", "Small", [], "Small", Choice.OTHER),
        ("Size: Small", "Size: Large", [], None, Choice.SHOWN),
        ("Small", "Enlarged", [], None, Choice.OTHER),
        ("Small", "Not large", [], None, Choice.OTHER),
    ],
)
def test_what_a_select_shows_after_a_choice(before, now, options, read_back, choice):
    after = Element(value=now, options=options)
    assert choice_in(Element(value=before), after, read_back, "Large") is choice


@pytest.mark.parametrize(("value", "fits"), [("May 3, 2031", True), ("March 5, 2031", False)])
def test_a_picker_may_write_the_same_day_otherwise(value, fits):
    assert (typing_error("2031-05-03", "2031-05-03", value, False, Screen()) is None) == fits


@pytest.mark.parametrize("value", ["", "Larger"])
def test_a_field_that_suggested_nothing_must_hold_the_text(value):
    after = Element(role="ROLE_FIELD", value=value)
    assert choice_in(Element(), after, None, "Large") is Choice.OTHER
