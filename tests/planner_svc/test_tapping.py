import pytest

from planner_svc.rules import plan_next
from tests.support.sketches import button, carry_out, el, field, link, request, rows, screen, text
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move

HOME = screen(
    [
        button(icon_hint="menu", navigation=True),
        el("heading", "Plant care"),
        button(icon_hint="search"),
    ],
    field("Filter plants", input_type="search"),
    [link("Watering plan", link="/plan"), link("Terms of use", link="/terms")],
    [button("Add plant"), button("Backup & restore"), button("First aid")],
    [link("Basket (3)", link="/basket"), link("12 Reminders", link="/reminders")],
    [button("Log in"), button("导出数据"), text("Tip of the day")],
    [el("tab", "Garden", navigation=True), el("tab", "Settings", navigation=True)],
    title="Plant care",
)
PLANTS = screen(
    el("heading", "Plants"),
    *rows(
        ["Fern", "Snake plant", "绿萝"], button("Edit"), button("Delete"), el("checkbox", id="box")
    ),
    title="Plants",
)


@pytest.mark.parametrize(
    ("intent", "target"),
    [
        ("Tap Watering plan", "Watering plan"),
        ("please click on the “Watering plan” link.", "Watering plan"),
        ("The user opens the watering plan page", "Watering plan"),
        ("Open Terms of use", "Terms of use"),
        ("Open backup and restore", "Backup & restore"),
        ("Tap First aid", "First aid"),
        ("Add a new plant", "Add plant"),
        ("Create a plant", "Add plant"),
        ("Go to the shopping cart", "Basket (3)"),
        ("打开购物车", "Basket (3)"),
        ("Show the reminders", "12 Reminders"),
        ("Sign in", "Log in"),
        ("点一下登录按钮", "Log in"),
        ("请点击“导出数据”", "导出数据"),
        ("切换到设置标签页", "Settings"),
        ("Settings tab in the bottom bar", "Settings"),
        ("the search field at the top", "Filter plants"),
        ("Tap the magnifying glass icon in the top right corner", "search"),
        ("Open the hamburger menu", "menu"),
        ("点击左上角的菜单图标", "menu"),
        ("Tap the green Add plant button to begin a new record of it", "Add plant"),
        ("The button labeled 'Log in' located near the bottom of the screen", "Log in"),
        ("Tapping the Garden tab will show my plants", "Garden"),
        ("Tap Tip of the day", "Tip of the day"),
        ("Open the app and go to the Garden tab", "Garden"),
    ],
)
def test_many_wordings_reach_one_control(intent, target):
    assert carry_out(intent, HOME) == [f"tap {target}"]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Delete Fern", "tap Delete@Fern"),
        ("Remove the “Snake plant” row", "tap Delete@Snake plant"),
        ("Tap Edit next to Snake plant", "tap Edit@Snake plant"),
        ("In the Fern row, tap Edit", "tap Edit@Fern"),
        ("Tap Fern's Edit button", "tap Edit@Fern"),
        ("Edit the second plant", "tap Edit@Snake plant"),
        ("Tap the last Delete button", "tap Delete@绿萝"),
        ("Delete the first item", "tap Delete@Fern"),
        ("删除绿萝", "tap Delete@绿萝"),
        ("把绿萝删掉", "tap Delete@绿萝"),
        ("点击绿萝那一行的编辑", "tap Edit@绿萝"),
        ("点击倒数第二个删除按钮", "tap Delete@Snake plant"),
        ("Open the first result", "tap Fern"),
        ("Open the first search result", "tap Fern"),
        ("Open the second plant", "tap Snake plant"),
        ("打开第3个结果", "tap 绿萝"),
        ("Open Fern", "tap Fern"),
        ("Long press Fern", "long_press Fern"),
        ("Tick the checkbox next to “Fern”", "check box@Fern"),
        ("Uncheck Snake plant", "uncheck box@Snake plant"),
        ("取消勾选绿萝", "uncheck box@绿萝"),
        ("Tap Delete", "ambiguous"),
        ("Delete Cactus", "abstain"),
        ("Open the fourth result", "abstain"),
        ("Archive Fern", "abstain"),
        ("Water Fern", "abstain"),
    ],
)
def test_rows_and_ordinals_tell_twins_apart(intent, done):
    assert carry_out(intent, PLANTS) == [done]


def test_a_quoted_row_is_not_tapped_in_place_of_its_control():
    assert carry_out("Open the Share menu of the “Fern” row", PLANTS) == ["abstain"]


def test_a_rows_name_counts_for_more_than_its_other_texts():
    listed = rows(["Herbs", "Basil"], button("Edit"))
    listed[1][1].row.append("Herbs")
    assert carry_out("Tap Edit under Herbs", screen(*listed)) == ["tap Edit@Herbs"]


def test_a_proposal_says_whether_it_counted():
    by_name = plan_next(request("Delete ${plant}", PLANTS, variables={"plant": "Fern"})).proposal
    assert not by_name.positional
    assert plan_next(request("Open the first result", PLANTS)).proposal.positional


def test_a_variable_is_a_name_even_when_it_reads_like_a_command():
    shown = screen(*rows(["Fern", "first and delete all"], button("Delete")), button("Delete all"))
    done = carry_out("Open ${name}", shown, variables={"name": "first and delete all"})
    assert done == ["tap first and delete all"]


@pytest.mark.parametrize(
    ("intent", "left"),
    [
        ("Log out", button("Log in")),
        ("Tap Follow", button("Unfollow")),
        ("Follow", button("Following")),
        ("点击关注", button("取消关注")),
        ("Save", button("Don't save")),
        ("Save", button("Save and add another")),
        ("Save the changes", button("Save as template")),
        ("Delete", button("Delete all")),
        ("Delete the note", button("Delete account")),
        ("Open the cart", button("Add to cart")),
        ("Open the menu", button("Close menu")),
        ("Tap “Export photos”", button("Export")),
        ("Tap Night Light", button("Night")),
        ("Turn off alerts", button("Alerts")),
        ("Confirm the deletion", button("Delete")),
        ("Add Fern to the cart", button("Add to cart", row=["Cactus"], list=1, item=1)),
        ("Delete “Fern”", button("Delete", row=["Fern food"], list=1, item=1)),
        ("删除绿萝", button("删除", row=["吊兰"], list=1, item=1)),
        ("Tap Delete next to Fern", button("Delete")),
    ],
)
def test_what_remains_of_a_lost_target_is_not_tapped(intent, left):
    assert carry_out(intent, screen(text("Welcome"), left)) == ["abstain"]


@pytest.mark.parametrize(
    ("intent", "title"),
    [
        ("Swipe left on Fern", "Fern food"),
        ('Type 3 into Quantity for "Fern"', "Fern food"),
        ("Type 3 into Red mug", "Blue mug"),
    ],
)
def test_gestures_and_typing_leave_a_row_with_a_similar_title_alone(intent, title):
    assert carry_out(intent, screen(*rows([title], el("field", "Quantity")))) == ["abstain"]


def test_abstaining_names_the_nearest_candidates():
    answer = plan_next(request("Save", screen(button("Help"), button("Save and add another"))))
    assert list(answer.abstain.candidates) == ['button "Save and add another"']


def test_links_to_one_place_are_one_candidate():
    twice = [link("Help", link="/help", id="a"), link("Help", link="/help", id="b")]
    assert carry_out("Open Help", screen(*twice)) == ["tap a"]
    twice[1].link = "/forum"
    assert carry_out("Open Help", screen(*twice)) == ["ambiguous"]
    assert carry_out("Tap Help at the bottom", screen(*twice)) == ["tap b"]


def test_a_control_outranks_text_and_is_proposed_even_if_disabled():
    shown = screen(el("heading", "Send", id="title"), button("Send", disabled=True))
    assert carry_out("Tap Send", shown) == ["tap Send"]


def test_a_neighbour_that_reads_like_a_purpose_is_still_a_neighbour():
    footer = [button("Send later"), button(icon_hint="dropdown")]
    shown = screen(button(icon_hint="menu"), text("Dear Ivy"), footer)
    assert carry_out("Open the menu next to send later", shown) == ["tap dropdown"]


def test_an_excluded_element_is_never_proposed():
    assert carry_out("Tap Send", screen(button("Send")), excluded=["Send"]) == ["abstain"]


def test_under_picks_the_twin_below_a_heading():
    shown = screen(
        el("heading", "Herbs"),
        link("See all", id="herbs"),
        el("heading", "Trees"),
        link("See all", id="trees"),
    )
    assert carry_out("Tap See all under Trees", shown) == ["tap trees"]
    assert carry_out("Tap See all under Herbs", shown) == ["tap herbs"]


@pytest.mark.parametrize(
    ("intent", "buttons", "done"),
    [
        ("Confirm", ["Keep it", "Remove"], "tap Remove"),
        ("Confirm the deletion", ["No", "Yes, remove it"], "tap Yes, remove it"),
        ("Confirm the deletion", ["Cancel", "Pay now"], "abstain"),
        ("确认删除", ["取消", "删除"], "tap 删除"),
        ("确认删除", ["取消", "确定"], "tap 确定"),
        ("Cancel the deletion", ["Keep it", "Remove"], "tap Keep it"),
        ("Dismiss the dialog", ["Not now", "Remove"], "tap Not now"),
        ("关闭弹窗", ["取消", "删除"], "tap 取消"),
        ("Close the popup", ["OK"], "abstain"),
        ("Dismiss the dialog", ["Cancel watering", "Remove"], "abstain"),
        ("Close the popup", ["Remove"], "abstain"),
        ("在弹窗里点“删除”", ["取消", "删除"], "tap 删除"),
    ],
)
def test_dialogs_are_answered_by_meaning(intent, buttons, done):
    shown = screen(
        text("Remove this plant?"),
        [button(label) for label in buttons],
        dialog="Remove this plant?",
    )
    assert carry_out(intent, shown) == [done]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Turn on Frost alerts", "check Frost alerts"),
        ("Switch frost alerts off", "uncheck Frost alerts"),
        ("Toggle Frost alerts", "tap Frost alerts"),
        ("Disable sync", "uncheck Enable sync"),
        ("Enable Backups", "check unnamed"),
        ("打开蓝牙", "check 蓝牙"),
        ("关闭蓝牙开关", "uncheck 蓝牙"),
        ("Agree to the terms", "check I agree to the terms"),
        ("Choose Metric", "check Metric"),
    ],
)
def test_toggles_are_put_in_a_state(intent, done):
    shown = screen(
        el("switch", "Frost alerts"),
        el("checkbox", "Enable sync"),
        [text("Backups"), el("switch", id="unnamed")],
        el("switch", "蓝牙"),
        el("checkbox", "I agree to the terms"),
        el("radio", "Metric"),
    )
    assert carry_out(intent, shown) == [done]


def test_a_compound_intent_is_carried_out_in_order():
    pages = [
        HOME,
        screen(link("Units"), link("About")),
        screen(button("Save and close"), button("Save")),
    ]
    expected = ["tap Settings", "tap Units", "tap Save and close"]
    assert carry_out("Open Settings, tap Units and then save and close", *pages) == expected
    assert carry_out("进入设置后点击 Units，然后点击“Save and close”", *pages) == expected


def test_going_to_the_present_page_does_not_send_its_form():
    shown = screen(field("Email"), button("Log in", input_type="submit"), title="Log in")
    assert carry_out("Open the app and go to the login page", shown) == []


def test_a_takeover_does_not_count_a_replayed_detour_as_the_target():
    opened = Move(action=Action(tap=Action.Tap()), element=button("Tools", id="Tools"))
    done = carry_out("Open Settings", HOME, history=[opened], replay_failure="its target is gone")
    assert done == ["tap Settings"]


def test_scrolling_goes_down_to_the_end_and_then_up():
    top, lower = screen(link("Fern"), scrollable=True), screen(link("Yucca"), scrollable=True)
    assert carry_out("Open Yucca", top, lower) == ["scroll? down", "tap Yucca"]
    assert carry_out("Open Yucca", top) == ["scroll? down", "scroll? up", "abstain"]


def test_an_obvious_menu_is_looked_into_once():
    opened = screen(button(icon_hint="menu"), link("Imprint"))
    assert carry_out("Open Imprint", HOME, opened) == ["tap? menu", "tap Imprint"]
    assert carry_out("Open Careers", HOME, opened) == ["tap? menu", "abstain"]


def test_nothing_is_opened_while_the_screen_loads():
    assert carry_out("Open Imprint", screen(button(icon_hint="menu"), loading=True)) == ["abstain"]


def test_a_rows_own_menu_is_opened_for_its_action():
    listed = rows(["Fern", "Cactus"], button(icon_hint="more"))
    opened = screen(*listed, button("Rename"), button("Delete"))
    for intent in ("Delete Cactus", "Delete “Cactus”", "Tap Delete next to Cactus"):
        assert carry_out(intent, screen(*listed), opened) == ["tap? more@Cactus", "tap Delete"]
    assert carry_out("Delete Yucca", screen(*listed), opened) == ["abstain"]


@pytest.mark.parametrize(("intent", "found"), [("Delete this plant", 1), ("Delete", None)])
def test_of_two_namesakes_the_one_that_acts_on_the_pages_own_thing_is_meant(intent, found):
    twins = [link("Delete", link=to) for to in ("/plants/7/#", "/plants/7/delete/")]

    decision = plan_next(request(intent, screen(*twins, title="Edit plant")))

    assert (decision.proposal.element if decision.HasField("proposal") else None) == found


def test_on_a_page_a_caption_is_not_tapped_for_a_field():
    shown = screen(text("Search bar"), link("Ferns"))

    assert plan_next(request("Tap the search box", shown)).HasField("abstain")
