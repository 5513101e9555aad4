"""What checks, effects and secrets make of text that OCR has read."""

import pytest

from executor_svc.checks.text import read_page
from executor_svc.flow.read_value import unsure_rival
from executor_svc.policy.usability import unusable
from executor_svc.scripts.effects import effect_of
from executor_svc.secrecy.ocr_masking import hide_secrets
from trodden_core.cases.state_check import StateCheck
from trodden_core.cases.values import Values
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text.ocr_text import outline, reading_states
from trodden_core.text.patterns import compile_pattern
from trodden_core.v1 import action_pb2, check_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Element, Gap, Screen


def lines(*texts):
    """A leading question mark says that OCR is unsure."""
    return [DrawnLine(text=text.lstrip("?"), unsure=text[0] == "?") for text in texts]


@pytest.mark.parametrize(
    ("read", "mode", "value", "held"),
    [
        (["Total:$18.50"], "contain", "Total: $18.50", True),
        (["合计: ¥4"], "exact", "合计：¥4", True),
        (["lnbox", "3 new"], "contain", "Inbox 3 new", True),
        (["Total $18.50"], "contain", "$13.50", False),
        (["Total $1850"], "contain", "$18.50", False),
        (["Room 1O"], "contain", "Room 10", False),
        (["Rooms 1", "2"], "contain", "12", False),
        (["Mall"], "contain", "Mail", False),
        (["?Total $18.50"], "contain", "$18.50", False),
        (["Paid", "?not", "in full"], "contain", "Paid in full", False),
        (["Total $18.50"], "regex", r"\$\d+\.50", True),
        (["Total", "?$18.50"], "regex", r"Total .+", False),
        (["Welcome back"], "absent", "Payment failed", True),
        (["Seat 13"], "absent", "Seat 12", True),
        (["?Seat 13"], "absent", "Seat 12", False),
        (["Err0r: n o stock"], "absent", "Error no stock", False),
        (["Paynent failed"], "absent", "Payment failed", False),
        (["Payment", "failed"], "absent", "Payment failed", False),
        (["Fil in the form"], "absent", "Fill", False),
        (["Appy now"], "absent", "Apply", False),
        (["Mirror"], "absent", "Error", True),
        (["?支付失收"], "absent", "支付失败", False),
    ],
)
def test_a_wavering_reading_may_fail_a_check_but_never_pass_one(read, mode, value, held):
    check = Check.Text(value=value, mode=check_pb2.TextMode.Value(f"TEXT_MODE_{mode.upper()}"))
    reading = read_page(check, Screen(lines=["Shop"], drawn_lines=lines(*read)), Values([]))
    assert reading.held == held
    assert reading.pixels or not held


def test_what_the_tree_holds_does_not_rest_on_pixels():
    screen = Screen(lines=["Shop"], drawn_lines=lines("Shop"))
    reading = read_page(Check.Text(value="Shop"), screen, Values([]))
    assert (reading.held, reading.pixels) == (True, False)


@pytest.mark.parametrize("condition", ["ENABLED", "DISABLED", "UNCHECKED"])
def test_a_drawn_button_has_no_state(condition):
    check = Check(state=Check.InState(condition=f"CONDITION_{condition}"))
    reading = StateCheck(check).state_of(Element(label="Pay", pixels=True, drawn=True))
    assert not reading.held
    assert "state cannot be read" in reading.actual


def test_wavering_keeps_the_outline_that_ids_are_made_of():
    assert len(set(map(outline, ["Sign in 10", "SignIn 1O", "S1gn ln l0."]))) == 1


def drawing(digest, *texts):
    surface = Gap(kind=Gap.KIND_SURFACE, bounds={"right": 9, "bottom": 9}, digest=digest)
    elements = [Element(label=text, pixels=True, drawn=True) for text in texts]
    return Screen(gaps=[surface], elements=elements, seen=bool(texts))


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        (drawing("a", "Seats"), drawing("b", "Seats"), True),
        (drawing("", "Score 4"), drawing("", "Score 7"), True),
        (drawing("a", "Seats"), drawing("a", "Seats"), False),
        (drawing("", "Hello"), drawing("", "HeIl0"), False),
        (drawing("a", "0:59"), drawing("b", "0:58"), False),
        (drawing(""), drawing("a", "Seats"), False),
    ],
    ids=["redrawn", "restless", "same", "wavering", "clock", "first not read"],
)
def test_a_drawing_shows_an_effect_only_if_it_has_changed(before, after, changed):
    effect = effect_of(Action(tap={}), before, after, [], Values([]))
    assert (effect.change == action_pb2.CHANGE_CONTENT, effect.pixels) == (changed, changed)


@pytest.mark.parametrize(
    ("read", "shown"),
    [
        ("Key: Walnut-9041-pine", "Key: ${key}"),
        ("Key: WaInut 9O41-pime", "${key}"),
        ("Walnut-904", "${key}"),
        ("PIN 7I05", "${pin}"),
        ("Walnuts and pines", "Walnuts and pines"),
    ],
)
def test_a_secret_is_hidden_even_when_misread_or_wrapped(read, shown):
    redactor = Redactor()
    redactor.add({"${key}": "Walnut-9041-pine", "${pin}": "7105"})
    drawn, element = lines(read), Element(label=read, row=[read], pixels=True, drawn=True)
    hide_secrets(redactor, drawn, [element])
    assert [drawn[0].text, element.label, *element.row] == [shown] * 3


def test_an_unsure_reading_is_neither_tapped_nor_visible_nor_hidden():
    element = Element(label="Seat 18", pixels=True, drawn=True, unsure=True)
    tap = Action(tap={}, target={"selector": {"name": "Seat 18", "pixels": True}})
    assert "unsure" in unusable(tap, element)
    for condition in (check_pb2.CONDITION_VISIBLE, check_pb2.CONDITION_HIDDEN):
        assert not StateCheck(Check(state={"condition": condition})).state_of(element).held


@pytest.mark.parametrize(
    ("other", "rival"),
    [("Order 4418", True), ("0rder 44I8", True), ("Order 4413", False), ("Thank you", False)],
)
def test_a_value_is_not_read_beside_an_unsure_line_that_may_give_another(other, rival):
    pattern = compile_pattern(r"Order (\d+)", str)
    assert unsure_rival(pattern, lines("Order 4413", f"?{other}"), "4413") == other * rival


def test_a_drawn_promise_is_no_outcome():
    assert reading_states("Your draft was saved", "saved")
    assert not reading_states("Your draft will be saved", "saved")
