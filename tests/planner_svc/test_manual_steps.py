"""Steps as a manual tester writes them, on tables, forms and menus."""

import pytest

from planner_svc.rules import plan_next
from tests.support.policy import allowed
from tests.support.sketches import (
    button,
    carry_out,
    el,
    field,
    form,
    link,
    request,
    rows,
    screen,
    section,
    table,
)


def plants():
    lines = [("4", "Fern", "7"), ("7", "Ivy", "2"), ("9", "Moss", "4")]
    return screen(
        link("My plant", link="/mine", navigation=True),
        link("Sort", link="#sort"),
        link("Edit", link="/query"),
        table(
            ["", "Number", "Name", "Stock", ""],
            *(
                [el("checkbox"), n, link(name, link=f"/{n}"), stock, button("Edit")]
                for n, name, stock in lines
            ),
        ),
        title="Plant list",
    )


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Click Edit in the row with number 7", ["tap Edit@7"]),
        ("Click Edit on the last row", ["tap Edit@9"]),
        ("Click the name of the second plant", ["tap Ivy@7"]),
        ("Find Moss and click its Edit link", ["tap Edit@9"]),
        ("In the table, find the Moss row and click Edit", ["tap Edit@9"]),
        ("在列表里找到“Moss”并点击", ["tap Moss@9"]),
        ("点击名称为“Moss”的 plant", ["tap Moss@9"]),
        ("Tick the checkboxes next to Fern and Moss", ["check @4", "check @9"]),
        ("分别勾选第一行和第三行", ["check @4", "check @9"]),
        ("点击列表中第二条的 Name", ["tap Ivy@7"]),
        ("勾选 Fern 和 Moss 两条记录", ["check @4", "check @9"]),
    ],
)
def test_rows(intent, done):
    assert carry_out(intent, plants()) == done


def order():
    sizes = ["Small", "Large"]
    return screen(
        form(
            el("select", "Pot", options=sizes),
            el("select", "Tray", options=sizes),
            field("Width"),
            field("Height"),
            field("Notes", input_type="multiline", value="Water daily."),
            button("Select", input_type="submit"),
        )
    )


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Click the Tray dropdown and choose Large", ["select Tray Large"]),
        ("点击“Pot”下拉框，选择“Large”", ["select Pot Large"]),
        ("Press the Select button", ["tap Select"]),
        ("Type 5 into Width and Height", ["type Width 5", "type Height 5"]),
        ("Type 5 in the Width field, replacing the old value", ["type Width 5"]),
        ('Select all the text in Notes and type "Dry"', ["type Notes Dry"]),
        ("In the form, type 5 in Width and click Select", ["type Width 5", "tap Select"]),
        ("Clear the Width filter", ["clear_text Width"]),
        ("Leave Pot unchanged and set Width to 5", ["type Width 5"]),
    ],
)
def test_forms(intent, done):
    assert carry_out(intent, order()) == done


@pytest.mark.parametrize(
    ("intent", "replaces"),
    [
        ('Add the line "Mist" at the end of the notes', False),
        ('Type "Mist" at the end of Notes', False),
        ("在 Notes 末尾追加“Mist”", False),
        ('Type "Mist at the end" in Notes', True),
    ],
)
def test_text_added_at_the_end_keeps_what_is_there(intent, replaces):
    typing = plan_next(request(intent, order())).proposal.action.input_text
    assert typing.text.lstrip("\n").startswith("Mist")
    assert typing.clear_first == replaces


def test_a_suggestion_is_not_taken_from_another_select():
    shown = screen(field("Tags"), el("select", "Town", options=["Faro", "Porto"]))
    assert carry_out("Type Por into Tags and choose Porto", shown) == ["type Tags Por", "abstain"]
    assert carry_out("Type wine into Tags and choose Porto", shown)[1] == "select Town Porto"


@pytest.mark.parametrize("intent", ["Open the Herbs shelf", "打开 Herbs 书架", "Go to Herbs"])
def test_opening_taps_nothing_that_takes_something_off(intent):
    chip = screen(section("Shelf 书架", button("Herbs", aliases=["remove Herbs"])))
    over_a_link = screen(section("Shelf 书架", button("Herbs")), dialog="Details")
    assert allowed(intent, over_a_link) == ["Herbs"]
    over_a_link.covered_elements.append(link("Herbs", link="/shelf/1"))
    crossed = screen(section("Shelf 书架", button("× Herbs", id="Herbs")))
    for shown in (chip, crossed, over_a_link):
        assert carry_out(intent, shown) == ["abstain"]
        assert allowed(intent, shown) == []
        assert allowed("Tap Herbs", shown) == ["Herbs"]


def test_logging_in_uses_the_forms_only_button():
    def page(label):
        secret = field("Password", input_type="password")
        return screen(form(field("Username"), secret, button(label, input_type="submit")))

    data = {"username": "ivy", "password": "x"}
    assert carry_out("Log in", page("Off we go"), data=data)[-1] == "tap Off we go"
    for password in ("x", {"password": "x"}):
        done = carry_out("Log in as ivy", page("Log in"), data=password)
        assert (done[0], done[1][:13]) == ("type Username ivy", "type Password")
    assert "tap Register" not in carry_out("Log in", page("Register"), data=data)


def test_an_icon_is_known_by_its_fonts_name_for_it():
    shown = screen([button("More", id=name, aliases=[f"{name} icon"]) for name in ("file", "lock")])
    assert carry_out("Tap the button with the padlock icon", shown) == ["tap lock"]
    assert carry_out("Tap the page icon", shown) == ["tap file"]


def test_completing_a_form_does_not_send_it():
    shown = screen(form(field("Width"), button("Save", input_type="submit")))
    assert carry_out("Complete the form", shown, data={"width": "5"}) == [
        "type Width ${data.width}"
    ]


def test_the_way_to_log_in_is_sought_in_the_users_menu_first():
    menus = [button(name, icon_hint="menu", navigation=True) for name in ("Main menu", "User menu")]
    done = carry_out("Log in", screen(menus), data={"username": "ivy", "password": "x"})
    assert done[0] == "tap? User menu"


def books():
    view = link("View record", icon_hint="show", link="/view")
    delete = button("Delete record", icon_hint="delete")
    return screen(*rows(["Emma", "New Moon"], view, delete, role="text"), link(">", link="/2"))


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Click the eye icon of Emma", "tap View record@Emma"),
        ("Open the details of Emma", "tap View record@Emma"),
        ("Click the trash can icon for New Moon", "tap Delete record@New Moon"),
        ('Click the ">" button', "tap >"),
    ],
)
def test_icons_in_rows(intent, done):
    assert carry_out(intent, books()) == [done]


def test_going_to_a_page_ticks_no_box():
    shown = screen(form(el("checkbox", "Staff only"), el("label", "Staff only", interactive=False)))
    assert carry_out("Go back to the Staff page", shown) == ["abstain"]
    assert carry_out("打开 Staff only", shown) != ["abstain"]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ('Choose "above" as the operator and enter 5', ["select op above", "type operand 5"]),
        ('Enter 5 in the box next to "equals"', ["type operand 5"]),
        ("Type 5 in Title and close the calendar", ["type Title 5"]),
    ],
)
def test_a_condition_of_nameless_controls(intent, done):
    operator = el("select", id="op", value="equals", options=["equals", "above"])
    shown = screen(field("Title"), [operator, field(id="operand")], button("Cancel"))
    assert carry_out(intent, shown) == done
