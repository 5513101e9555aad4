"""The policy on sketched screens: every control is proposed, and only the named one may pass."""

import pytest

from executor_svc.policy.plans import is_counted, unasked_for, unfinished
from tests.support.policy import TAP, allowed, table, typing
from tests.support.sketches import button, carry_out, el, field, link, request, rows, screen, text
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move

RECORDS = [
    ("Remove 12/01/2031", "12/01/2031", ["01/12/2031", "12/01/20311", "12-01-2031"]),
    ('Remove "F#"', "F#", ["F", "F++", "F#m"]),
    ("Remove Oslo to Lima", "Oslo to Lima", ["Lima to Oslo", "Oslo from Lima", "Oslo", "Lima"]),
    ("Remove Trolley", "Trolley", ["Cart", "Trolleys", "Trolley wheel", "Old Trolley"]),
    ("remove kelp", "Kelp", ["Kelp (2)", "Sea kelp", "Kelp-free"]),
    ("remove oslo to lima", "Oslo to Lima", ["Oslo", "Lima"]),
    ("remove sea kelp", "Sea kelp", ["Kelp", "Sea", "Kelp sea"]),
    ("Remove the red buoy", "Red buoy", ["Buoy", "Green buoy"]),
    ("Tap Remove next to j.doe@port.example", "j.doe@port.example", ["jdoe@port.example"]),
    ("Remove -40", "-40", ["40", "+40", "-400", "-4.0"]),
    ("Remove Berth 7", "Berth 7", ["Berth 70", "Berth 7A", "Berth", "Berth 7.1"]),
    ("Remove v2.1", "v2.1", ["v2.10", "v1.2", "v21"]),
    ("Remove O-", "O-", ["O+", "O"]),
    ("Remove Plan A", "Plan A", ["Plan", "Plan B"]),
    ("Remove Third mate", "Third mate", ["Cook", "Bosun", "Pilot"]),
    ("Remove Log", "Log", ["Logs", "Sign"]),
    ("Remove Summary", "Summary", ["Overview", "Details"]),
    ('Remove "Mei"', "Mei", ["Mei Lin", "Meike"]),
    ("In the Skiff row, tap Remove", "Skiff", ["Skiff 2", "Sloop"]),
    ("删除王明", "王明", ["王明亮", "小王明", "明王", "王"]),
    ("删除王明亮", "王明亮", ["王明", "明亮"]),
    ("点击青岛到大连这一行的删除", "青岛到大连", ["大连到青岛", "青岛", "大连"]),
    ("把“潮汐表（一）”删掉", "潮汐表（一）", ["潮汐表", "潮汐表（二）"]),
    ("删除购物袋", "购物袋", ["购物车"]),
]


@pytest.mark.parametrize(("intent", "name", "lookalikes"), RECORDS)
def test_a_row_is_only_itself(intent, name, lookalikes):
    among = table(*lookalikes, name, "Anchor")
    for judged in (False, True):
        assert allowed(intent, among, judged=judged) == [f"Remove@{name}"]
        assert allowed(intent, table(*lookalikes, "Anchor"), judged=judged) == []
        for other in lookalikes:
            assert allowed(intent, table(other), judged=judged) == []
    assert carry_out(intent, among) == [f"tap Remove@{name}"]


COMMANDS = [
    ("Tap Ship to Hull", "Ship to Hull", ["Ship to Kiel", "Ship from Hull", "Ship", "Ship all"]),
    ("ship to hull", "Ship to Hull", ["Ship to Kiel", "Ship"]),
    ("Tap Remove", "Remove", ["Remove harbour", "Remove all", "Remove page"]),
    ("Tap Remove all", "Remove all", ["Remove"]),
    ("Tap Sound test alarm", "Sound test alarm", ["Sound alarm", "Sound fire alarm"]),
    ("tap sound test alarm", "Sound test alarm", ["Sound alarm", "Alarm"]),
    ('Tap "+10"', "+10", ["-10", "10", "+100"]),
    ("Tap Pay $15", "Pay $15", ["Pay $150", "Pay €15", "Pay $1.5"]),
    ("Tap Clock in", "Clock in", ["Clock out", "Clock"]),
    ("Tap Clock", "Clock", ["Clock in"]),
    ("Remove my charts", "Remove my charts", ["Remove their charts", "Remove my chart"]),
    ("Tap Save", "Save", ["Submit", "Save and publish", "Don't save"]),
    ("Tap Update", "Update", ["Upgrade"]),
    ("Tap Convert knots to mph", "Convert knots to mph", ["Convert mph to knots"]),
    ("Tap Moor", "Moor", ["Unmoor", "Moor all boats"]),
    ("点击发往天津", "发往天津", ["发往厦门", "发往", "发往天津港"]),
    ("点击通过", "通过", ["不通过", "全部通过"]),
    ("点击发送测试短信", "发送测试短信", ["发送短信", "发送"]),
    ("退出账号", "退出账号", ["注销账号", "注销"]),
]


@pytest.mark.parametrize(("intent", "label", "lookalikes"), COMMANDS)
def test_a_command_needs_its_whole_label(intent, label, lookalikes):
    among = screen(*map(button, [*lookalikes, label]), title="Harbour")
    assert allowed(intent, among) == [label]
    assert carry_out(intent, among) == [f"tap {label}"]
    for other in lookalikes:
        assert allowed(intent, screen(button(other), title="Harbour")) == []


@pytest.mark.parametrize(
    ("intent", "label"),
    [
        ("Sign in", "登录"),
        ("Tap Pay", "Pay $15.00"),
        ("Tap Order", "Order now"),
        ("Save the logbook entry", "Save"),
        ("Save", "Save changes"),
        ("Add a berth", "Add berth"),
        ("Tap Archive to tidy up", "Archive"),
        ("Click the blue Launch button at the bottom", "Launch"),
        ("Tap Messages", "Messages (4)"),
        ("保存航海日志", "保存"),
    ],
)
def test_grammar_counts_and_true_synonyms_change_nothing(intent, label):
    assert allowed(intent, screen(button(label), button("Scuttle"))) == [label]


def test_a_row_may_be_named_by_a_part_where_all_rows_have_such_parts():
    assert allowed("Remove Kelp", table("Kelp · 3 kg", "Dulse · 5 kg")) == ["Remove@Kelp · 3 kg"]
    assert allowed("Remove 208", table("Voyage #208", "Voyage #209")) == ["Remove@Voyage #208"]


def test_the_named_row_does_not_excuse_another_command():
    assert allowed("Remove Kelp", table("Kelp", "Dulse", label="Harvest")) == []


def test_a_page_wide_command_is_not_a_rows():
    shown = screen(*rows(["Kelp", "Dulse"], role="text"), button("Remove"))
    assert allowed("Remove Kelp", shown) == []


def test_a_position_is_checked_and_a_name_is_no_position():
    crew = table("Cook", "Bosun", "Pilot", "Second mate")
    assert allowed("Tap the second Remove button", crew) == ["Remove@Bosun"]
    assert allowed("删除最后一行", crew) == ["Remove@Second mate"]
    assert allowed("Tap Remove", crew) == []
    assert is_counted(request("Tap the second Remove button", crew), crew.elements[3])
    assert not is_counted(request("remove second mate", crew), crew.elements[7])
    assert carry_out("remove second mate", crew) == ["tap Remove@Second mate"]


def test_a_record_is_opened_only_by_its_own_name():
    def fleet(*names):
        return screen(*rows(names, button("Remove")))

    assert allowed("Open Gull", fleet("Sea Gull", "Gull", "Gulls")) == ["Gull"]
    assert carry_out("Open Gull", fleet("Sea Gull", "Gulls", "Gull (old)")) == ["abstain"]


@pytest.mark.parametrize(
    ("intent", "label", "lookalikes"),
    [
        ("Tick Join the rota", "Join the rota", ["Leave the rota", "Do not join the rota"]),
        (
            "Tick Shore leave",
            "Shore leave",
            ["No shore leave", "Sick leave", "Shore leave (unpaid)"],
        ),
        ("勾选接收通知", "接收通知", ["不接收通知", "接收广告通知"]),
        ("Choose Trolley", "Trolley", ["Basket"]),
    ],
)
def test_a_toggle_needs_its_whole_label(intent, label, lookalikes):
    tick = Action(toggle={"checked": True})
    for other in lookalikes:
        assert allowed(intent, screen(el("radio", other)), tick) == []
    assert allowed(intent, screen(el("radio", label)), tick) == [label]


def test_a_toggle_goes_only_the_way_that_was_asked():
    on = screen(el("checkbox", "Fog horn", checked=True))
    assert allowed("Tick Fog horn", on) == []
    assert allowed("Tick Fog horn", on, Action(toggle={"checked": False})) == []
    assert allowed("Untick Fog horn", on) == ["Fog horn"]


@pytest.mark.parametrize(
    ("question", "labels", "harmless"),
    [
        ("Leave the convoy?", ["Cancel passage", "Close berth", "Decline", "Not now"], ["Not now"]),
        ("Cancel this passage?", ["Cancel", "No"], ["No"]),
        ("Scuttle the boat?", ["OK"], []),
        ("The tide has turned.", ["Got it"], ["Got it"]),
        ("要退订吗", ["取消订阅", "关闭账户", "取消"], ["取消"]),
    ],
)
def test_dismissing_uses_only_a_button_that_does_nothing(question, labels, harmless):
    shown = screen(text(question), *map(button, labels), dialog=question)
    for intent in ("Dismiss the dialog", "Close the dialog", "关闭弹窗"):
        assert allowed(intent, shown) == harmless
        assert carry_out(intent, shown) == ([f"tap {each}" for each in harmless] or ["abstain"])


def test_a_named_kind_binds():
    shown = screen(
        el("select", "Flag", options=["Malta", "Panama"]),
        link("Malta", link="/malta"),
        el("checkbox", "Malta", id="box"),
    )
    assert allowed("Choose Malta from the Flag dropdown", shown) == ["Flag"]
    assert carry_out("Choose Malta from the Flag dropdown", shown) == ["select Flag Malta"]
    assert "refused" in carry_out("Choose Malta from the Registry dropdown", shown)[0]
    assert allowed("Open the Archive tab", screen(button("Archive"))) == []


@pytest.mark.parametrize(
    ("wanted", "others"),
    [("GMT+3", ["GMT-3", "GMT", "GMT+3:30"]), ("New Haven", ["Haven"]), ("Bag", ["Cart"])],
)
def test_an_option_is_only_itself(wanted, others):
    intent = f"Choose {wanted} from the Zone dropdown"
    for other in others:
        shown = screen(el("select", "Zone", options=[other]))
        assert allowed(intent, shown, Action(select={"option": other})) == []
    among = screen(el("select", "Zone", options=[*others, wanted]))
    assert carry_out(intent, among) == [f"select Zone {wanted}"]


def test_a_value_goes_only_to_its_field():
    form = screen(field("Least depth"), field("Greatest depth"), field("Notes"))
    assert allowed('Type "4" into Least depth', form, typing("4")) == ["Least depth"]
    data = {"least depth": "4", "notes": "calm"}
    assert allowed("Fill in the form", form, typing("${data.notes}"), data) == ["Notes"]
    for intent in ('Type "4" into Depth in fathoms', "type 4 into depth in fathoms"):
        assert allowed(intent, screen(field("Depth in metres")), typing("4")) == []


@pytest.mark.parametrize("value", ["4", "sea", "400", "${rate}", "${nothing}"])
def test_a_value_comes_whole_from_the_step(value):
    form, intent = screen(field("Notes")), 'Type "sea state 40" into Notes'
    assert allowed(intent, form, typing(value), variables={"rate": "9"}) == []


@pytest.mark.parametrize("label", ["Save", "Scuttle vessel", "Remove", "凿沉"])
@pytest.mark.parametrize("judged", [False, True])
def test_looking_around_touches_nothing_that_may_change_data(label, judged):
    ways = [
        button(icon_hint="more"),
        link("Charts", link="/charts"),
        button("Gear", expanded=False),
    ]
    shown = screen(button(label), el("checkbox", "Alarm"), *ways)
    assert allowed("Open Tides", shown, reveals=True, judged=judged) == ["more", "Charts", "Gear"]


@pytest.mark.parametrize(
    "action",
    [
        {"press_key": {"key": "enter"}},
        {"back": {}},
        {"refresh": {}},
        {"swipe": {}},
        {"long_press": {}},
        {"clear_text": {}},
        {"open_link": {"url": "/wipe"}},
    ],
)
def test_a_gesture_has_to_be_asked_for(action):
    assert allowed("Tap Charts", screen(link("Charts")), Action(**action)) == []


def test_a_model_may_read_other_words_but_no_other_data():
    shown = screen(button("Brightness"), button("Ship to Kiel"), button("Erase logbook"))
    assert "Brightness" in allowed("make the screen dimmer", shown, judged=True)
    assert "Erase logbook" not in allowed("make the screen dimmer", shown, judged=True)
    assert allowed("Tap Ship to Hull", shown, judged=True) == []


def test_a_goal_has_to_ask_for_the_harm_that_its_step_does():
    shown = screen(button("Erase logbook"))
    assert allowed("Erase logbook", shown, goal="read the logbook") == []
    assert allowed("Erase logbook", shown, goal="wipe the logbook") == ["Erase logbook"]


def test_a_command_is_used_as_often_as_it_was_asked():
    shown = screen(button("Pay"))
    for intent, refused in (("Tap Pay", True), ("Tap Pay twice", False)):
        asked = request(intent, shown, history=[Move(action=TAP, element=shown.elements[0])])
        assert bool(unasked_for(asked, TAP, [shown.elements[0]])) is refused


def test_a_step_is_not_done_because_a_planner_says_so():
    form = screen(field("Name"), field("Port"))
    assert unfinished(request("Tap Save", form))
    half = [Move(action=typing("${data.name}"))]
    assert unfinished(request("Fill in the form", form, {"name": "a", "port": "b"}, history=half))
    assert not unfinished(request("Open the app", form))


def test_an_arrow_says_nothing_on_a_right_to_left_page():
    shown = screen(button("→"), button("←"), right_to_left=True)
    assert allowed("Tap Next", shown, role=tree_pb2.ROLE_BUTTON) == []


@pytest.mark.parametrize(
    ("intent", "other"),
    [
        ('Type "4" into Draught', "Draught limit"),
        ('Type "4" into Sale price', "Price"),
        ("在数量输入框填写4", "最大数量"),
    ],
)
def test_a_field_that_is_named_by_its_label_needs_all_of_it(intent, other):
    assert allowed(intent, screen(field(other)), typing("4")) == []


@pytest.mark.parametrize("label", ["Name:", "Name (as in passport)", "Vessel name", "Enter a name"])
def test_a_fields_label_may_have_an_aside_a_prompt_or_the_pages_subject(label):
    assert allowed('Type "4" into Name', screen(field(label), title="New vessel"), typing("4"))


def test_a_menus_entry_is_a_command_and_an_option_is_data():
    entries = screen(*rows(["Ship to Kiel", "New Haven"], role="link"))
    assert allowed("Tap Ship", entries) == allowed("Choose Haven", entries) == []
    bar = screen(link("Scuttle", link="#", navigation=True))
    assert carry_out("Open Tides", bar) == ["abstain"]


def test_a_page_about_another_record_is_not_the_named_one():
    for title, intent in (("王明亮", "删除王明"), ("Kelp forest", "Remove Kelp")):
        assert allowed(intent, screen(button("Remove"), title=title)) == []
    assert allowed("删除王明", screen(button("Remove"), title="王明")) == ["Remove"]


def test_confirming_one_thing_confirms_no_other():
    shown = screen(button("Cancel"), button("Publish"), dialog="Publish the log?")
    assert allowed("Confirm the deletion", shown) == []


def test_a_tooltip_that_says_the_whole_step_wins():
    heads = [
        link('Rank by "%"', aliases=["%"]),
        link("Depth", aliases=['Rank by "Depth"'], link="/b"),
    ]
    assert allowed("Rank by Depth", screen(heads)) == ["Depth"]
    assert carry_out("Rank by Depth", screen(heads)) == ["tap Depth"]
