"""What the rules do for the gestures and widgets, in English and Chinese."""

import pytest

from planner_svc.rules import plan_next
from tests.support.sketches import button, carry_out, el, field, link, request, rows, screen, text

SHOWN = screen(
    el("slider", "Warmth"),
    el("slider", "音量"),
    el("select", "Soil"),
    field("Plant", has_popup=True),
    field("城市", has_popup=True),
    field("Sown", has_popup=True, read_only=True),
    field("Notes"),
    *rows(["Fern", "报告"]),
    button("F1"),
)


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Hover over Fern", "hover Fern"),
        ("Move the mouse over Fern", "hover Fern"),
        ("将鼠标悬停在报告上", "hover 报告"),
        ("鼠标移到“报告”上方", "hover 报告"),
        ("Double-click Fern", "double_tap Fern"),
        ("Double click on the Notes field", "double_tap Notes"),
        ("双击报告", "double_tap 报告"),
        ("Right-click on Fern", "right_click Fern"),
        ("Right-click Fern to open its context menu", "right_click Fern"),
        ("右键点击报告", "right_click 报告"),
        ("在报告上点击右键", "right_click 报告"),
        ("在报告上双击", "double_tap 报告"),
        ("Press Ctrl+A", "press_key ctrl+a"),
        ('Press "Ctrl + Enter" in the Notes field', "press_key Notes ctrl+enter"),
        ("In the Notes field, press Shift+Tab", "press_key Notes shift+tab"),
        ("Use the shortcut Ctrl+S to save", "press_key ctrl+s"),
        ("Press F2", "press_key f2"),
        ("Press F1", "tap F1"),
        ("Press Page Down", "press_key pagedown"),
        ("Press the down arrow key", "press_key down"),
        ("按下 Ctrl+Z", "press_key ctrl+z"),
        ("使用快捷键Ctrl+S", "press_key ctrl+s"),
        ("按 Shift+回车", "press_key shift+enter"),
        ("Set Warmth to 40", "set_slider Warmth 40"),
        ("Drag the Warmth slider to 40%", "set_slider Warmth 40%"),
        ('Slide Warmth to "High"', "set_slider Warmth High"),
        ("把音量滑块拖到80", "set_slider 音量 80"),
        ("将音量调到 80", "set_slider 音量 80"),
        ("Move the slider to 3", "ambiguous"),
        ("Choose Peat from Soil", "select Soil Peat"),
        ("Choose Rose from the Plant dropdown", "select Plant Rose"),
        ('Select "Rose" in the Plant field', "select Plant Rose"),
        ("在城市中选择“杭州”", "select 城市 杭州"),
        ("在城市中选择杭州", "select 城市 杭州"),
        ("在城市下拉框里选择杭州", "select 城市 杭州"),
        ("Choose Peat and sand from Soil", "select Soil Peat and sand"),
        ('Set Plant to "Rose"', "select Plant Rose True"),
        ('Type "Ros" into Plant', "type Plant Ros"),
        ('Set Notes to "Rose"', "type Notes Rose"),
        ("Set Sown to 2031-05-03", "type Sown 2031-05-03"),
        ('Pick "3 May 2031" in the Sown date picker', "type Sown 3 May 2031"),
    ],
)
def test_wordings(intent, done):
    assert carry_out(intent, SHOWN) == [done]


@pytest.mark.parametrize(
    "intent",
    ['Select "Mon" and "Wed" in Days', "Choose Mon, Wed from Days", "在Days中选择“Mon”和“Wed”"],
)
def test_several_options_go_to_the_one_select_that_is_named(intent):
    shown = screen(el("select", "Soil"), el("select", "Days", options=["Mon", "Tue", "Wed"]))
    assert carry_out(intent, shown) == ["select Days Mon", "select Days Wed"]


def test_a_stepper_on_a_right_to_left_page():
    shown = screen([button("+"), text("1"), button("−")], right_to_left=True)
    assert plan_next(request("Set the quantity to 2", shown)).reason.startswith("it stands")
    assert carry_out("Set the quantity to 1", shown) == []


def test_only_a_named_row_is_hovered_in_search_of_its_action():
    shown = screen(*rows(["Fern", "Yucca"]), link("Tools", navigation=True))
    for element in shown.elements:
        element.state.hover_shows = True
    assert carry_out("Tap Repot next to Yucca", shown)[0] == "hover? Yucca"
    assert carry_out("Tap Repot", shown) == ["hover? Tools", "abstain"]
