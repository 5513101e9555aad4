import pytest

from tests.support.sketches import button, carry_out, el, field, link, rows, screen, text
from trodden_core.lexicon import lexicon

TOOLS = (el("checkbox"), el("switch", "Watered"), button("Edit"), button("Delete"))
BEDS = screen(
    [button(icon_hint="add"), button(icon_hint="menu"), button("Delete selected")],
    [field("Bed or crop", form=1), button("Search", input_type="submit", form=1)],
    [button("Watered"), link("Sown")],
    *rows(["Leek", "Leek seedlings", "Kale"], *TOOLS),
    [field("Name", form=2), field("Width", form=2), field("Description", form=2)],
    [el("checkbox", "Shaded", form=2), button("Save", input_type="submit", form=2)],
)
PLOTS = screen(
    [field("请输入编号", form=1), button("查询", input_type="submit", form=1)],
    [button("新增"), button("批量删除"), text("浇水"), link("1")],
    *rows(["韭菜", "韭菜苗", "芥蓝"], el("checkbox"), el("switch", "浇水"), button("删除")),
    [field("名称", form=2), field("宽度", form=2), field("备注", form=2)],
    button("保存", input_type="submit", form=2),
)


def acts(intent, *screens, **more):
    """What is done beyond looking for the target."""
    shown = screens or [BEDS if intent.isascii() else PLOTS]
    done = carry_out(intent, *shown, **more)
    return [each for each in done if "?" not in each and each not in ("abstain", "ambiguous")]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Click the + menu", ["tap add"]),
        ("Toggle Watered for Kale", ["tap Watered@Kale"]),
        ("Select Kale and click Delete selected", ["check @Kale", "tap Delete selected"]),
        ("Mark it as shaded", ["check Shaded"]),
        ("Follow the Sown link", ["tap Sown"]),
        ("Search for okra", ["type Bed or crop okra", "tap Search"]),
        ("Leave all fields empty and click Save", ["tap Save"]),
        ("Clear Name and Width", ["clear_text Name", "clear_text Width"]),
        ("Set the width to empty", ["clear_text Width"]),
        ('Add a description "Damp"', ["type Description Damp"]),
        ("Set the name to small but open", ["type Name small but open"]),
        ("删除“韭菜”这一行", ["tap 删除@韭菜"]),
        ("删除名称为“芥蓝”的记录", ["tap 删除@芥蓝"]),
        ("点击芥蓝后的删除", ["tap 删除@芥蓝"]),
        ("选中芥蓝", ["check @芥蓝"]),
        ("按编号查询“A1”", ["type 请输入编号 A1", "tap 查询"]),
        ("在搜索框输入秋葵进行查询", ["type 请输入编号 秋葵", "tap 查询"]),
        ("什么都不填，直接保存", ["tap 保存"]),
        ("名称不填，宽度填12", ["clear_text 名称", "type 宽度 12"]),
        ("名称填写为“秋葵”", ["type 名称 秋葵"]),
        ("输入名称为秋葵", ["type 名称 秋葵"]),
        ("备注填播种成功", ["type 备注 播种成功"]),
        ("宽度填12，不输入名称，备注留空", ["type 宽度 12", "clear_text 名称", "clear_text 备注"]),
        ("未保存时点击新增", ["tap 新增"]),
        ("备注输入为什么", ["type 备注 为什么"]),
        ("把宽度从10改成12", ["type 宽度 12"]),
        ("点击新增，进入新增页面", ["tap 新增"]),
    ],
)
def test_everyday_work_on_a_table_and_its_form(intent, done):
    assert acts(intent) == done


@pytest.mark.parametrize(
    "intent",
    [
        "Turn on Watered for Okra",
        "打开秋葵的浇水开关",
        "Mark it as sown",
        "Change Kale's width to 12",
        "Set the width to a negative number",
        "Set the name to something else",
        "宽度输入负数",
        "名称输入任意内容",
    ],
)
def test_nothing_is_done_to_a_stand_in_for_what_was_meant(intent):
    assert acts(intent) == []


STAFF = screen(
    [field("Search", form=1), button("Search", key="submit", input_type="submit", form=1)],
    [button("Add gardener"), button("Export CSV"), button("Publish"), button("发布")],
    *rows(["Ivy", "Rowan"], el("checkbox"), button("Disable")),
    [text("Newsletter"), el("radio", "Yes"), el("radio", "No")],
    title="Gardeners",
)


@pytest.mark.parametrize(
    "intent",
    [
        *(
            "Submit",
            "Add a category",
            "Add a greenhouse",
            "Export as PDF",
            "Choose No for Marketing",
        ),
        *("Publish later", "暂不发布", "Enable Ivy", "Tick the first two rows"),
        *("Check Ivy is listed", "The Publish button is shown", "I should see Publish"),
        *("发布按钮可点击", "点击发布，发布成功"),
    ],
)
def test_a_control_that_does_something_else_is_left_alone(intent):
    assert acts(intent, STAFF) == []


def test_a_row_is_disabled_by_its_button_and_ticked_by_its_box():
    assert acts("Disable Rowan", STAFF) == ["tap Disable@Rowan"]
    assert acts("勾选第1行和第2行", STAFF) == ["check @Ivy", "check @Rowan"]


def test_the_last_row_does_not_stand_in_for_one_that_is_gone():
    last = screen(*rows(["Leek"], *TOOLS))
    assert acts("Click Edit for Kale", last) == acts("Turn on Watered for Kale", last) == []
    assert acts("Click Edit for Leek", last) == ["tap Edit@Leek"]


def test_a_row_is_opened_by_select_where_nothing_acts_on_ticked_rows():
    assert acts("Select Kale", screen(*rows(["Leek", "Kale"], *TOOLS))) == ["tap Kale"]


def test_a_capital_a_in_a_name_is_no_article():
    assert acts("Open Bed A", screen(link("Bed B"), link("Help"))) == []
    assert acts("Tap A4", screen(button("4"), button("A5"))) == []
    assert acts("Add A Bed", screen(button("Add bed"))) == ["tap Add bed"]


def test_the_editor_is_the_field_of_several_lines():
    page = screen(field("Summary"), field(id="body", input_type="multiline"))
    assert acts('Type "Sown" into the editor', page) == ["type body Sown"]


def test_a_colour_tells_one_entry_from_another_but_not_a_button():
    pots = screen(*rows(["Blue pot", "Red pot"], button("Add to cart")), button("Help"))
    assert acts("Add the red pot to the cart", pots) == ["tap Add to cart@Red pot"]
    assert acts("Tap the green Help button", pots) == ["tap Help"]
    blue = screen(*rows(["Blue pot"], button("Add to cart")))
    assert acts("Add the red pot to the cart", blue) == acts("Open the red pot", blue) == []
    assert carry_out("Open the red pot", screen(link("Help"), title="Pots")) == ["abstain"]


@pytest.mark.parametrize("intent", ["弹出确认框", "确认弹窗出现", "点击否"])
def test_a_dialog_is_not_answered_by_words_that_only_resemble_an_answer(intent):
    asking = screen(el("checkbox", "不再提示"), button("确定"), dialog="删除韭菜？")
    assert acts(intent, asking) == []


def test_the_box_is_ticked_and_not_the_link_in_its_label():
    page = screen(el("checkbox", "我已阅读并同意《种植协议》", id="box"), link("《种植协议》"))
    assert acts("勾选种植协议", page) == ["check box"]


def test_but_joins_clauses():
    asking = screen(button("Delete"), button("Cancel"), dialog="Delete it?")
    done = acts("Delete Kale but cancel the dialog", BEDS, asking)
    assert done == ["tap Delete@Kale", "tap Cancel"]


def secret(label):
    return field(label, input_type="password", form=1)


def test_a_password_is_repeated_in_a_field_that_only_says_again():
    form = screen(
        link("Register"),
        *[field("Username", form=1), secret("Password"), secret("Once more")],
        button("Register", id="send", input_type="submit", form=1),
    )
    data = {"username": "ivy", "password": "x", "repeat password": "x"}
    done = carry_out("Fill in the registration form", form, data=data)
    assert [each.split(" ${")[0] for each in done] == [
        *("type Username", "type Password", "type Once more")
    ]
    lacking = carry_out("Fill in the registration form", form, data={**data, "city": "Leeds"})
    assert "tap? Register" not in lacking


def test_the_current_password_may_be_asked_for_as_a_confirmation():
    form = screen(secret("New password"), secret("Confirm current password"))
    assert acts('Enter "x" as the current password', form) == ["type Confirm current password x"]


def test_closing_a_dialog_leaves_its_checkbox_alone():
    asking = screen(el("checkbox", "遮阴", checked=True), button("取消"), dialog="新建")
    assert acts("关闭弹窗", asking) == ["tap 取消"]


def test_a_question_in_a_bubble_is_answered_like_a_dialog_and_a_form_is_not():
    bubble = screen(*rows(["Leek"], *TOOLS), [button("No"), button("Yes")])
    assert acts("Cancel the confirmation", bubble) == ["tap No"]
    assert not lexicon().opposed("Cancel the confirmation", "No")
    assert acts("Click Yes in the popup", bubble) == ["tap Yes"]
    form = screen(field("Name", form=1), [button("Cancel", form=1), button("OK", form=1)])
    assert acts("Click OK in the popup", form) == []


@pytest.mark.parametrize("intent", ["按编号搜索 K17", "根据编号查找K17", "通过编号查询“K17”"])
def test_a_search_by_a_column_does_not_tap_the_row(intent):
    shown = screen(
        [field("请输入编号", form=1), button("查询", input_type="submit", form=1)],
        *rows(["K17", "K18"], button("删除"), role="text"),
    )
    assert acts(intent, shown) == ["type 请输入编号 K17", "tap 查询"]
    assert "tap K17" not in acts("按编号筛选 K17", shown)


def editor(value):
    return screen(field(id="editor", value=value, input_type="multiline"), button("Save"))


@pytest.mark.parametrize(
    ("intent", "held", "typed"),
    [
        ('Add the line "Mist" at the end of the text', "Sow", "\nMist"),
        ('Add "Mist" at the bottom', "Sow", "\nMist"),
        ('Add the line "Mist" at the end', "Sow\n", "Mist"),
        ('Add "Mist" at the end of the text', "Sow", "Mist"),
    ],
)
def test_an_added_line_begins_a_line(intent, held, typed):
    assert acts(intent, editor(held)) == [f"type editor {typed}"]


def test_a_name_does_not_replace_a_document():
    assert acts('Rename Leek to "Kale"', editor("Sow\nMist")) == []
    assert acts('Set the title to "Kale"', editor("Sow\nMist")) == []
    assert acts('Type "Kale" into the editor', editor("Sow\nMist")) == ["type editor Kale"]


def test_the_menu_that_was_just_opened_goes_before_a_namesake():
    closed = screen(link("Filter"), text("Beds"), link("Width", id="column"))
    opened = screen(
        link("Filter", expanded=True),
        link("Width", id="entry"),
        link("Width", id="column"),
    )
    opened.elements[1].bounds.top, opened.elements[1].bounds.bottom = 62, 90
    assert acts('Click "Filter" and choose "Width"', closed, opened) == ["tap Filter", "tap entry"]


@pytest.mark.parametrize(
    "intent", ['Change the comparison from "is" to "under"', "把比较方式从“is”改为“under”"]
)
def test_a_field_with_no_name_is_known_by_the_value_that_is_changed(intent):
    shown = screen([link("Width"), el("select", id="operator", value="is"), field(id="amount")])
    assert acts(intent, shown) == ["select operator under"]
