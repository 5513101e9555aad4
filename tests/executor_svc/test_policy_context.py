"""The policy holds a control to the row, column, heading or question around it."""

import pytest

from executor_svc.policy.questions import another_question
from tests.support.policy import allowed, table, typing
from tests.support.sketches import button, carry_out, el, field, rows, screen, text
from trodden_core.v1.action_pb2 import Action


def test_a_value_or_a_step_up_goes_only_to_the_named_row():
    fields = screen(*rows(["Rope", "Oar"], field("Quantity"), role="text"))
    assert allowed("Set the quantity of Oar to 3", fields, typing("3")) == ["Quantity@Oar"]
    assert allowed("Set the quantity of Rope ladder to 3", fields, typing("3")) == []
    steppers = screen(*rows(["Rope", "Oar"], button("Increase"), role="text"))
    assert allowed("Set the quantity of Oar to 3", steppers) == ["Increase@Oar"]
    assert allowed("Set the quantity of Rope ladder to 3", steppers) == []


def test_a_gesture_goes_only_to_the_named_row():
    press = Action(long_press={})
    assert allowed("Long press Rope", screen(*rows(["Rope", "Oar"])), press) == ["Rope"]
    assert allowed("Long press Rope ladder", screen(*rows(["Rope", "Oar"])), press) == []


def test_the_label_that_shows_outranks_a_shorter_name():
    shown = screen(button("Save and notify the crew", aliases=["Save"]))
    assert allowed("Tap Save", shown) == []
    assert allowed("Tap Save and notify the crew", shown) == ["Save and notify the crew"]


def test_a_cell_counts_only_in_its_column():
    def trips(*pairs):
        lines = [[text(start), text(end), button("Remove")] for start, end in pairs]
        for item, (line, pair) in enumerate(zip(lines, pairs, strict=True), 1):
            for element in line:
                element.row.extend(pair)
                element.list, element.item = 1, item
        return screen([text("Origin"), text("Destination"), text("Actions")], *lines)

    intent = "Remove the trip whose destination is Hull"
    assert allowed(intent, trips(("Hull", "Kiel"), ("Oslo", "Lima"))) == []
    assert allowed(intent, trips(("Kiel", "Hull"), ("Oslo", "Lima"))) == ["Remove@Kiel"]


def test_a_row_counts_only_under_its_heading():
    aboard, ashore = el("heading", "Aboard"), el("heading", "Ashore")
    crew = rows(["Mei", "Ola"], button("Remove"), role="text")
    shown = screen(aboard, text("Nobody"), ashore, *crew)
    assert allowed("Remove Mei under Aboard", shown) == []
    assert allowed("Remove Mei under Ashore", shown) == ["Remove@Mei"]


@pytest.mark.parametrize(
    ("question", "refused"),
    [
        ("Remove this chart?", False),
        ("Do you really want to remove Baltic?", False),
        ("Remove this chart and its backups?", True),
        ("Remove your account?", True),
    ],
)
def test_a_recorded_answer_is_given_only_to_its_question(question, refused):
    shown = screen(button("Cancel"), button("OK"), dialog=question)
    cancel, ok = shown.elements
    recorded, context = "Remove this chart?", ["Baltic"]
    assert bool(another_question(recorded, ok, shown, context, whole=True)) == refused
    assert not another_question(recorded, cancel, shown, context, whole=True)


@pytest.mark.parametrize(
    ("intent", "label", "heading"),
    [
        ("Close the berth plan", "Close berth", "Berth plan"),
        ("Reset the engine alarm", "Reset engine", "Status"),
        ("关闭泊位图纸", "关闭泊位", "泊位图纸"),
    ],
)
def test_a_longer_object_is_another_thing(intent, label, heading):
    assert allowed(intent, screen(el("heading", heading), button(label))) == []


def test_a_title_that_begins_with_an_ordinal_follows_any_verb():
    loans = table("Mate", "Cook", "First Mate II", "First Mate", label="Promote")
    assert carry_out("Promote First Mate", loans) == ["tap Promote@First Mate"]


def test_a_fields_name_may_hold_a_verb_of_one_character():
    choices = [el("radio", name, section="传输方式") for name in ("蓝牙", "有线")]
    assert carry_out("传输方式选择有线", screen(text("传输方式"), *choices)) == ["check 有线"]


def test_one_of_a_line_of_buttons_counts_only_under_its_heading():
    def berths(item, *names):
        return [button(name, row=names, list=1, item=item) for name in names]

    east, west = el("heading", "East quay"), el("heading", "West quay")
    shown = screen(east, berths(1, "A1", "A2"), west, berths(2, "B1", "B2"))
    assert allowed("Choose B2 on East quay", shown) == []
    assert carry_out("Choose B2 on West quay", shown) == ["tap B2@B1"]


def test_a_word_for_the_kind_of_record_is_no_heading_to_look_under():
    ships = rows(["Skiff", "Sloop"])
    shown = screen(el("heading", "Vessel"), text("Filters"), el("heading", "Fleet"), *ships)
    for element in shown.elements[3:]:
        element.link = f"/{element.label}"
    assert allowed("Open vessel Sloop", shown) == ["Sloop"]
