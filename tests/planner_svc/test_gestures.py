import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner_svc import rules
from tests.support.sketches import button, carry_out, field, request, rows, screen
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import tree_pb2

SHOWN = screen(
    field("Notes"), field("Photo", input_type="file"), *rows(["Fern", "Yucca"]), button("Delete")
)


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Open the app", []),
        ("启动应用", []),
        ("Go back", ["back"]),
        ("返回上一页", ["back"]),
        ("Pull to refresh", ["refresh"]),
        ("刷新页面", ["refresh"]),
        ("Press Enter", ["press_key enter"]),
        ("Hit the Escape key", ["press_key escape"]),
        ("Press Enter in the Notes field", ["press_key Notes enter"]),
        ("按回车键", ["press_key enter"]),
        ("Press Delete", ["tap Delete"]),
        ("Press the Delete key", ["press_key delete"]),
        ("Scroll down", ["scroll down"]),
        ("Scroll up twice", ["scroll up", "scroll up"]),
        ("向下滚动", ["scroll down"]),
        ("Scroll down to Yucca", ["scroll_to Yucca down"]),
        ("Scroll to the bottom of the page", ["scroll_to Delete"]),
        ("Swipe left on Fern", ["swipe Fern left"]),
        ("向左滑动 Fern", ["swipe Fern left"]),
        ("Swipe up", ["swipe up"]),
        ("Drag Fern onto Yucca", ["drag Fern onto Yucca"]),
        ("把 Fern 拖到 Yucca 上", ["drag Fern onto Yucca"]),
        ("Upload “leaf one.png”", ["upload Photo leaf one.png"]),
        ("上传 files/leaf.png", ["upload Photo files/leaf.png"]),
        ("Rotate to landscape", ["rotate True"]),
        ("切换到竖屏", ["rotate"]),
        ("Open /plants?sort=name", ["open_link /plants?sort=name"]),
        ("Go to garden://plant/7", ["open_link garden://plant/7"]),
        ("Wait 1.5 seconds", ["wait 1500"]),
        ("等待 2 秒", ["wait 2000"]),
        ("Wait for Yucca to appear", []),
        ("Wait for “Cactus”", ["abstain"]),
        ("Take a screenshot", ["screenshot"]),
        ("收起键盘", ["hide_keyboard"]),
    ],
)
def test_every_kind_of_action_has_a_wording(intent, done):
    assert carry_out(intent, SHOWN) == done


def test_a_phones_own_back_button_is_preferred():
    shown = screen(button("Navigate up"), platform=tree_pb2.PLATFORM_IOS)
    assert carry_out("Go back", shown) == ["tap Navigate up"]


def test_scrolling_to_the_end_of_a_phones_list_stops_when_nothing_moves():
    shown = screen(button("Fern"), scrollable=True)
    assert carry_out("Scroll to the bottom", shown, shown) == ["scroll? down"] * 2


def test_overlong_text_is_refused():
    assert "400" in rules.plan_next(request("tap " + "a " * 300, SHOWN)).reason
    long = "tap " * 501
    assert "2,000" in rules.plan_next(request(long, SHOWN)).reason
    assert "2,000" in rules.compile_sentence(pb.CompileRequest(sentence=long)).problem
    assert "2,000" in rules.split_goal(pb.SplitGoalRequest(goal=long)).problem
    assert rules.locate(pb.LocateRequest(description=long, screen=SHOWN)).doubtful


PIECES = (
    "tap|type|set|log in|search for|delete|scroll|drag|wait|upload|check that|the|first|and|in|to|"
    "as|with|of|not|is|next to|button|field|Fern|Notes|3|,|\"|'|“|”|"
    "${x}|$${|(|)|在|把|的|里|点击|输入|"
    "改成|第|个|并|不|删除|页面包含|\U000f0003|\n|"
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=9),
    st.sampled_from([" ", ""]),
    st.booleans(),
)
def test_any_words_get_an_answer_and_typed_text_has_a_source(pieces, space, with_data):
    words = space.join(pieces)
    answer = rules.plan_next(request(words, SHOWN, "a" if with_data else None, {"x": "Fern"}))
    assert answer.WhichOneof("decision")
    typed = answer.proposal.action.input_text.text
    assert typed == "${data}" or " ".join(typed.split()) in " ".join(words.split())
    compiled = rules.compile_sentence(pb.CompileRequest(sentence=words))
    assert bool(compiled.checks) != bool(compiled.problem)
    goal = rules.split_goal(pb.SplitGoalRequest(goal=words))
    assert bool(goal.steps) != bool(goal.problem)
    assert rules.locate(pb.LocateRequest(description=words, screen=SHOWN)).reason
