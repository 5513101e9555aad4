import pytest

from tests.support.sketches import button, carry_out, el, field, link, rows, screen, text
from trodden_core.v1 import tree_pb2


def dropping(label):
    return link(label, id=f"{label} menu", link="/#", navigation=True, expanded=False)


BAR = [link("Beds", link="/", navigation=True), *map(dropping, ["Tools", "Beds", "Ivy", "Help"])]
HOME = screen(BAR)
BEDS_OPEN = screen(BAR, link("List Beds", link="/beds"), link("Sowing plan", link="/plan"))
NURSERY = screen(
    [link("设置"), link("账单"), link("温室-东区")],
    [field("关键词", input_type="search", form=1), button("查询", input_type="submit", form=1)],
    *rows(["绿萝", "文竹"], button("删除")),
    [link("上一页"), link("1"), link("2")],
    [field("Name", form=2), field("Price", form=2)],
    el("select", "状态", options=["在售", "下架"], form=2),
    [text("规格"), el("radio", "小盆", form=2), el("radio", "大盆", form=2)],
    button("Save", input_type="submit", form=2),
)


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Open Beds > Sowing plan", ["tap Beds menu", "tap Sowing plan"]),
        ("Open Beds, then Sowing plan", ["tap Beds menu", "tap Sowing plan"]),
        ("Beds → List Beds", ["tap Beds menu", "tap List Beds"]),
        ("Choose List Beds from the Beds menu", ["tap? Beds menu", "tap List Beds"]),
        ("Go to List Beds", ["tap? Beds menu", "tap List Beds"]),
    ],
)
def test_a_menu_that_is_named_is_the_way_and_not_the_target(intent, done):
    assert carry_out(intent, HOME, BEDS_OPEN) == done


def test_the_menus_of_a_navigation_bar_are_searched():
    done = carry_out("Go to Sowing plan", HOME, HOME, BEDS_OPEN)
    assert done == ["tap? Tools menu", "tap? Beds menu", "tap Sowing plan"]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("依次点击设置、账单", ["tap 设置", "tap 账单"]),
        ("进入设置-账单", ["tap 设置", "tap 账单"]),
        ("进入温室-东区", ["tap 温室-东区"]),
        ("翻到第2页", ["tap 2"]),
        ("跳转到第二页", ["tap 2"]),
        ("找到文竹，点击删除", ["tap 删除@文竹"]),
        ("点击文竹所在行的删除", ["tap 删除@文竹"]),
        ("点击第一条数据的删除按钮", ["tap 删除@绿萝"]),
        ("在搜索框输入“竹”并搜索", ["type 关键词 竹", "tap 查询"]),
        ("按名称搜索“绿萝”", ["type 关键词 绿萝", "tap 查询"]),
        ("Set the name to Ivy and the price to 12", ["type Name Ivy", "type Price 12"]),
        ("Set the name to Back to School", ["type Name Back to School"]),
        ("名称填吊兰，价格填12", ["type Name 吊兰", "type Price 12"]),
        ("价格改为15并保存", ["type Price 15", "tap Save"]),
        ("状态选下架", ["select 状态 下架"]),
        ("选择状态为下架", ["select 状态 下架"]),
        ("规格选择大盆", ["check 大盆"]),
        ("Leave the name empty and click Save", ["clear_text Name", "tap Save"]),
        ("不填名称直接点击保存", ["clear_text Name", "tap Save"]),
        ("删除名称输入框的内容", ["clear_text Name"]),
        ("名称为空，点击保存", ["clear_text Name", "tap Save"]),
        ("Enter special characters in Name", ["ambiguous"]),
        ('Enter "special characters" in Name', ["type Name special characters"]),
        ("名称输入51个字符", ["ambiguous"]),
        ("名称输入已存在的名称", ["ambiguous"]),
        ("Check that 小盆 is there", ["ambiguous"]),
        ("Do not click Save", ["ambiguous"]),
        ("双击绿萝", ["double_tap 绿萝"]),
        ("鼠标悬停在设置上", ["hover 设置"]),
    ],
)
def test_what_a_wording_does(intent, done):
    assert carry_out(intent, NURSERY) == done


@pytest.mark.parametrize(
    ("intent", "label"), [("Go to Orchard", "Go"), ("Switch to Map", "Switch")]
)
def test_half_of_a_verb_is_no_label(intent, label):
    assert carry_out(intent, screen(button(label))) == ["abstain"]


def test_logging_out_is_sought_in_the_last_menu_first():
    done = carry_out("Log out", HOME, screen(BAR, link("Sign out")))
    assert done == ["tap? Help menu", "tap Sign out"]


def test_several_boxes_are_ticked_only_if_each_is_named():
    shown = screen(*rows(["Fern", "Yucca"], el("checkbox")), el("checkbox", "Salt & pepper"))
    assert carry_out("Tick Fern and Yucca", shown) == ["check @Fern", "check @Yucca"]
    assert carry_out("Tick Salt and pepper", shown) == ["check Salt & pepper"]


def test_the_switch_of_a_row_is_neither_its_checkbox_nor_an_option():
    shown = screen(text("Soil"), *rows(["Fern"], el("checkbox"), el("switch", "Peat")))
    assert carry_out("Tick Fern", shown) == ["check @Fern"]
    assert carry_out("Set Soil to Peat", shown) == ["abstain"]


def test_one_shared_character_makes_no_word():
    assert carry_out("进入会员管理", screen(button("管理员"), title="会议室")) == ["abstain"]


def test_a_button_in_the_place_of_a_field_is_a_drop_down():
    form = [
        [el("label", "Soil", form=1), button("Choose…", form=1)],
        el("row", "Fern", aliases=["Peat"]),
    ]
    done = carry_out(
        "Set Soil to Peat",
        screen(*form),
        screen(*form, el("switch", "Peat", id="other"), button("Peat")),
    )
    assert done == ["tap? Choose…", "tap Peat"]


def test_a_label_that_says_set_as_is_no_value():
    shown = screen(field("姓名"), el("switch", "设为默认"), button("设为封面"))
    assert carry_out("打开设为默认开关", shown) == ["check 设为默认"]
    assert carry_out("点击设为封面", shown) == ["tap 设为封面"]


@pytest.mark.parametrize(
    ("intent", "then"),
    [
        ("Set Soil to Peat", []),
        ("Set Soil to Peat and confirm", ["tap Done"]),
        ("Set Soil to Peat and the name to Ivy", ["tap Done", "type Name Ivy"]),
    ],
)
def test_a_picker_is_confirmed_once_if_the_step_goes_on(intent, then):
    form = screen(field("Soil", read_only=True), field("Name"))
    inside = {"window": tree_pb2.WINDOW_APP_DIALOG}
    picker = screen(
        button("Cancel", **inside),
        button("Done", **inside),
        button("Peat", **inside),
        dialog="Soil",
    )
    assert carry_out(intent, form, picker, picker, form) == ["tap? Soil", "tap Peat", *then]


def test_words_about_the_data_are_not_typed():
    form = screen(
        field("用户名", form=1),
        field("邮箱", form=1),
        button("注册帐号", input_type="submit", form=1),
    )
    assert carry_out(
        "填写注册信息并提交", form, data={"用户名": "ivy", "邮箱": "i@example.com"}
    ) == [
        "type 用户名 ${data.用户名}",
        "type 邮箱 ${data.邮箱}",
        "tap 注册帐号",
    ]


@pytest.mark.parametrize(
    ("label", "done"), [("Create Bed", "tap Create Bed"), ("Save draft", "abstain")]
)
def test_submitting_takes_a_button_that_names_the_same_thing(label, done):
    form = screen(field("Name", form=1), button(label, input_type="submit", form=1))
    assert carry_out("Submit the bed", form) == [done]


def test_the_magnifier_before_a_search_field_does_not_send_it():
    before = screen([button(icon_hint="search"), field("Search")])
    after = screen([field("Search"), button(icon_hint="search")])
    assert carry_out('Search for "fern"', before)[1] == "press_key Search enter"
    assert carry_out('Search for "fern"', after)[1] == "tap search"


def test_a_fields_name_may_be_one_character():
    shown = screen(field("长"), field("宽"))
    assert carry_out("长填“5”，宽填“3”", shown) == ["type 长 5", "type 宽 3"]


@pytest.mark.parametrize("intent", ["Tap Edit next to the title", "点击标题旁边的编辑"])
def test_the_title_is_the_pages_heading(intent):
    own = [el("heading", "Ferns"), link("Edit", link="/page", id="own")]
    shown = screen(own, *rows(["Ann", "Bo"], link("Edit", link="/note")), title="Ferns")
    assert carry_out(intent, shown) == ["tap own"]


def test_a_list_is_not_reached_by_the_link_that_adds_to_it():
    shown = screen(link("New plant", link="/new"))
    assert "tap New plant" not in carry_out("Look at the plant list", shown)
