import pytest

from perception_svc.building.views import TreeError
from perception_svc.screen import perceive
from tests.support.trees import (
    box,
    button,
    checkbox,
    field,
    heading,
    image,
    line,
    link,
    node,
    switch,
    table,
    text,
    tree,
)
from trodden_core.datamodel.enums import ROLES, WINDOWS
from trodden_core.v1.tree_pb2 import Node, Tree


def see(*nodes, **options):
    return perceive(tree(box(*nodes), **options))


def controls(screen):
    return [(ROLES.word(e.role), e.label) for e in screen.elements if e.interactive]


def named(screen, label):
    return [e for e in screen.elements if e.label == label][-1]


def test_a_card_is_named_by_its_main_text_and_keeps_its_own_buttons():
    card = box(
        text("Sale", class_name="badge"),
        text("€4.50"),
        text("Green tea"),
        button("Buy"),
        clickable=True,
    )
    screen = see(card)
    assert controls(screen) == [("button", "Green tea"), ("button", "Buy")]
    assert set(named(screen, "Green tea").aliases) == {"Sale", "€4.50"}


def test_a_child_that_only_states_its_parents_role_is_folded_in():
    compose = box(box(name="Share"), button(clickable=False), clickable=True)
    assert controls(see(compose, platform="android")) == [("button", "Share")]


def test_a_page_wide_tap_listener_and_an_empty_mask_are_no_controls():
    page = box(text("Hello"), button("Go"), clickable=True, at=(0, 0, 400, 800))
    screen = see(page, box(clickable=True, at=(0, 0, 400, 800)))
    assert [e.label for e in screen.elements] == ["Hello", "Go"]


def test_a_row_whose_switch_it_toggles_is_one_element():
    row = line(text("Night mode"), switch("OFF", clickable=False), clickable=True)
    assert controls(see(row, platform="android")) == [("switch", "Night mode")]


@pytest.mark.parametrize(
    ("nodes", "label"),
    [
        ([field(name="Town *")], "Town"),
        ([text("城市："), field()], "城市"),
        ([line(text("Town"), field(hint="Where you live"))], "Town"),
        ([text("Town"), field(hint="e.g. Leeds"), field(hint="Street")], "Town"),
        ([heading("Welcome back"), field(hint="Town"), field(hint="Street")], "Town"),
        ([text("That town is unknown."), field(hint="Town")], "Town"),
        ([box(field(name="Street"), text("With its number")), box(field())], ""),
    ],
)
def test_a_field_is_named_as_a_person_would(nodes, label):
    labels = [name for role, name in controls(see(*nodes)) if name != "Street"]
    assert labels == [label]


def test_a_checkbox_is_named_by_the_text_that_follows_it():
    screen = see(line(checkbox(), text("Milk")), line(checkbox(), text("Sugar")))
    assert controls(screen) == [("checkbox", "Milk"), ("checkbox", "Sugar")]


def test_a_spinner_shows_a_value_and_takes_its_label_from_beside_it():
    spinner = node("select", text("Weekly"), clickable=True)
    select = named(see(line(text("Repeat:"), spinner), platform="android"), "Repeat")
    assert (ROLES.word(select.role), select.value) == ("select", "Weekly")


@pytest.mark.parametrize(
    ("control", "label", "icon"),
    [
        (button("×"), "×", "close"),
        (button("×", name="Dismiss"), "Dismiss", "close"),
        (button("\ue90b", class_name="glyph glyph-trash"), "", "delete"),
        (link(image(class_name="basket.svg"), text("3")), "", "cart"),
        (button(key="btnSearch"), "", "search"),
        (button("Old orders", class_name="icon-trash"), "Old orders", ""),
        (link("2"), "2", ""),
        (button(name="Pin", class_name="overflow-hidden more-contrast:border"), "Pin", ""),
    ],
)
def test_an_icon_hint_is_given_only_where_no_words_show(control, label, icon):
    (element,) = see(control).elements
    assert (element.label, element.icon_hint) == (label, icon)


def test_table_rows_are_counted_without_their_header():
    screen = see(
        table(
            [heading("Title"), heading("State"), heading("Actions")],
            [text("Draft"), text("Spring fair"), button("Delete")],
            [text("Draft"), text("Harvest supper"), button("Delete")],
        )
    )
    deletes = [e for e in screen.elements if e.label == "Delete"]
    assert [(e.item, list(e.row)) for e in deletes] == [
        (1, ["Spring fair", "Draft"]),
        (2, ["Harvest supper", "Draft"]),
    ]
    assert named(screen, "Title").item == 0


def test_repeated_siblings_are_rows():
    screen = see(heading("Pets"), *(line(text(pet), button("Feed")) for pet in ("Cat", "Dog")))
    assert [e.row[0] for e in screen.elements if e.label == "Feed"] == ["Cat", "Dog"]


def test_twins_with_no_container_take_their_line_as_a_row():
    screen = see(
        text("Cat", at=(0, 200, 200, 230)),
        button("Feed", at=(300, 200, 400, 230)),
        text("Dog", at=(0, 240, 200, 270)),
        button("Feed", at=(300, 240, 400, 270)),
    )
    assert [e.row[0] for e in screen.elements if e.label == "Feed"] == ["Cat", "Dog"]


def test_a_list_of_actions_belongs_to_the_row_around_it():
    actions = node("list", node("row", link("Edit")), node("row", link("Copy")))
    assert named(see(table([text("Spring fair"), actions])), "Copy").row[0] == "Spring fair"


def test_a_menu_opened_in_a_row_belongs_to_that_row():
    menu = node("list", node("row", button("More"), link("Preview"), link("Delete")))
    screen = see(table([link("Fair"), menu], [link("Quiz"), button("More")]))
    assert named(screen, "Delete").row[0] == "Fair"


def test_a_tables_head_is_no_item_though_its_cells_are_plain():
    head = node("row", link("Title"), link("Day"), across=True)
    body = box(*(node("row", link(t), text("Friday"), across=True) for t in ("Fair", "Quiz")))
    assert [e.item for e in see(node("list", head, body)).elements] == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    "nodes",
    [
        [line(text(name), field()) for name in ("Street", "Town", "County")],
        [table([text("Street"), field()], [text("Town"), field()], [button("Save")])],
        [node("list", *(node("row", link(t)) for t in ("All", "Open", "Shut")), across=True)],
        [box(text("Made by "), link(who, inline=True)) for who in ("Ann", "Bo", "Cy")],
    ],
    ids=["form", "form as a list", "filters", "sentences"],
)
def test_not_everything_that_repeats_is_a_list(nodes):
    assert {e.list for e in see(*nodes).elements} == {0}


def test_fields_that_share_a_placeholder_go_by_their_captions():
    nodes = text("Street"), field(hint="Type here"), text("Town"), field(hint="Type here")
    assert controls(see(*nodes, text("Thanks"))) == [("field", "Street"), ("field", "Town")]


def test_sections_forms_navigation_and_titles():
    screen = see(
        node("bar", heading("Parish hall"), link("Home")),
        heading("Booking"),
        box(heading("Billing"), node("form", field(name="Street"))),
        node("section", node("form", field(name="Town")), name="Delivery"),
        title="Booking | Hall",
    )
    assert screen.titles == ["Parish hall", "Booking", "Booking | Hall"]
    assert [(e.section, e.form, e.navigation) for e in screen.elements if e.interactive] == [
        ("", 0, True),
        ("Billing", 1, False),
        ("Delivery", 2, False),
    ]


def test_the_button_that_opens_a_section_is_its_title():
    parts = (
        node("section", button(title, state={"expanded": True}), link("All"))
        for title in ("By day", "By room")
    )
    screen = see(node("navigation", *parts))
    assert [e.section for e in screen.elements if e.label == "All"] == ["By day", "By room"]


def test_inline_runs_are_one_line_and_keep_their_own_spaces():
    runs = text("The room “"), link("Loft", inline=True), text("” is booked.", inline=True)
    assert see(box(*runs), text("Next")).lines == ["The room “Loft” is booked.", "Next"]


def test_a_name_is_text_on_a_phone_but_not_on_the_web():
    nodes = button(name="Saved"), field(value="typed", hint="hinted")
    assert see(*nodes).lines == []
    assert see(*nodes, platform="ios").lines == ["Saved"]


def test_a_dialog_covers_the_app():
    dialog = box(heading("Leave?"), button("Stay"), window="app_dialog", key="leave_prompt")
    screen = perceive(tree(box(button("Exit")), dialog, platform="android"))
    assert (screen.lines, screen.covered_lines) == (["Leave?", "Stay"], ["Exit"])
    assert [e.label for e in screen.covered_elements] == ["Exit"]
    assert (screen.dialog.title, screen.dialog.keys) == ("Leave?", ["leave_prompt"])
    assert screen.summary == 'Dialog "Leave?": 1 button'


def test_a_system_dialog_lies_over_the_apps_dialog():
    system = box(button("Allow"), window="system_dialog", owner="os")
    screen = perceive(tree(system, box(button("OK"), window="app_dialog"), platform="android"))
    assert controls(screen) == [("button", "Allow")]
    assert (WINDOWS.word(screen.dialog.window), screen.dialog.owner) == ("system_dialog", "os")


def test_the_keyboard_covers_what_lies_under_its_keys_and_adds_no_text():
    app = box(field(name="Note"), button("Send", at=(0, 700, 400, 740)))
    keys = box(button("Saved", at=(0, 500, 400, 800)), window="keyboard", at=(0, 0, 400, 800))
    screen = perceive(tree(app, keys, platform="android"))
    assert screen.keyboard
    assert (screen.lines, screen.covered_lines) == (["Note"], ["Send"])


def test_a_row_scrolled_under_a_phones_tab_bar_cannot_be_reached():
    rows = (button(label, at=(0, top, 400, top + 50)) for label, top in (("A", 650), ("B", 750)))
    tabs = line(*map(button, ("Home", "Shop", "Me")), at=(0, 740, 400, 800))
    screen = see(node("list", *rows, at=(0, 100, 400, 800)), tabs, platform="android")
    assert [(e.label, e.navigation) for e in screen.elements][:2] == [("A", False), ("Home", True)]
    assert "B" not in screen.lines


def test_what_is_covered_with_no_dialog_on_top_is_gone():
    screen = see(text("Paid", covered=True), button("Pay", covered=True), text("Basket"))
    assert (screen.lines, len(screen.elements)) == (["Basket"], 1)
    assert not screen.covered_lines and not screen.covered_elements


@pytest.mark.parametrize(
    ("nodes", "loading"),
    [
        ([node("progress")], True),
        ([node("bar", text("Orders"), button("Back")), text("加载中…")], True),
        ([heading("Orders"), box(class_name="spinner"), text("Fetching…")], True),
        ([button("Yes"), button("No")], False),
        ([text("Nothing here yet")], False),
        ([heading("Loading bay")], False),
        ([text("Order placed"), button("Home"), node("progress")], False),
        ([node("progress", value="100")], False),
    ],
)
def test_loading_means_little_but_a_sign_of_waiting(nodes, loading):
    assert see(*nodes).loading is loading


def test_a_screen_with_nothing_to_read_or_use_is_blank():
    assert see(box(), image()).blank and perceive(Tree()).blank
    assert not see(text("Hi")).blank


def test_ids_are_unique_and_outlast_a_new_row():
    def ids(*pets):
        rows = table(*([text(pet), button("Feed")] for pet in pets))
        return [e.id for e in see(button("Go", key="home_search"), rows).elements]

    before, after = ids("Cat", "Dog"), ids("Eel", "Cat", "Dog", "Dog")
    assert before[0] == "button@home_search"
    assert len(set(after)) == len(after)
    assert {"button@feed/cat", "button@feed/dog"} <= set(before) & set(after)


def test_a_very_deep_tree_is_read():
    nodes = [Node(parent=n - 1, bounds={"right": 9, "bottom": 9}) for n in range(3000)]
    nodes[-1].text = "Deep"
    assert perceive(Tree(nodes=nodes)).lines == ["Deep"]


def test_a_parent_that_comes_later_is_refused():
    with pytest.raises(TreeError, match="node 0 has parent 1"):
        perceive(Tree(nodes=[Node(parent=1), Node(parent=-1)]))
