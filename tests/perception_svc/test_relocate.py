import pytest

from perception_svc.locating.relocate import relocate
from perception_svc.locating.selectors import describe
from perception_svc.screen import perceive
from tests.support.trees import (
    box,
    button,
    checkbox,
    field,
    heading,
    line,
    link,
    node,
    switch,
    table,
    text,
    tree,
)
from trodden_core.v1.perception_pb2 import DescribeRequest, RelocateRequest


def healed(label, before, after, **options):
    """The element of `after` that the first one labelled so in `before` is taken to be."""
    return relocated("element", label, before, after, **options)


def successor(label, before, after, **options):
    return getattr(relocated("successor", label, before, after, **options), "label", None)


def relocated(answer, label, before, after, **options):
    old, new = (perceive(tree(box(*nodes))) for nodes in (before, after))
    position = next(n for n, e in enumerate(old.elements) if e.label == label)
    target = describe(DescribeRequest(screen=old, element=position, **options))
    response = relocate(RelocateRequest(screen=new, target=target))
    assert response.reason
    return new.elements[getattr(response, answer)] if response.HasField(answer) else None


def rows(action, *titles):
    return [table(*([link(title), action] for title in titles))]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (link("Prices"), button("Prices")),
        (button("Sign in"), button("Log in")),
        (button("登录"), button("登入")),
        (link("Inbox (3)"), link("Inbox (12)")),
        (link("1 draft"), link("4 drafts")),
        (button("Search"), button(class_name="icon-magnifier")),
        (button(class_name="icon-trash"), button("Remove")),
        (button("Add a booking"), button("+", name="Add a booking")),
        (button("Buy"), button("Buy now")),
        (button("支付"), button("立即支付")),
        (link("Post 2", key="post"), link("Post 3", key="post")),
        (link("Choirs", link="/choirs/"), link("Ensembles", link="/choirs/")),
        (link("Edit", link="/hall/7?tab=rooms"), link("Amend", link="/hall/7?tab=rooms")),
        (link("Rota", link="/#/rota"), link("Shifts", link="/#/rota")),
        (field(name="Town", key="town"), field(name="City", key="place")),
        (checkbox(name="Remind me"), switch(name="Remind me")),
        (button(key="stamp"), button("Stamp it", key="stamp")),
    ],
)
def test_a_harmless_change_is_survived(old, new):
    before, after = [old, button("Help")], [new, button("Help")]
    label = perceive(tree(old)).elements[0].label
    assert healed(label, before, after).node == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Log in", "Log out"),
        ("关注", "取消关注"),
        ("Save", "Don't save"),
        ("Save", "Delete"),
        ("Save", "Save and publish"),
        ("Delete", "Delete all"),
        ("Delete", "Delete account"),
        ("Add to cart", "Cart"),
        ("Pay", "Pay later"),
        ("Pay €5", "Pay €50"),
        ("Send", "Wobble"),
        ("Print", "Archive"),
        ("Save", "Save booking"),
        ("Restart worker", "Restart"),
        ("Copy to archive", "Copy from archive"),
        ("Move left hand", "Move right hand"),
        ("+10", "-10"),
        ("Alerts on", "Alerts"),
        ("Hide my posts", "Hide their posts"),
        ("Close ticket", "Close tickets"),
        ("Delete (2)", "Delete (20)"),
        ("推送到测试机", "推送到正式机"),
    ],
)
def test_the_same_id_and_place_never_outweigh_a_new_meaning(old, new):
    before, after = ([button(label, key="primary"), button("Help")] for label in (old, new))
    assert healed(old, before, after) is None


def test_a_control_that_was_already_there_is_not_the_missing_one():
    before = [heading("Draft"), button("Save"), button("Save draft")]
    assert healed("Save", before, [heading("Draft"), button("Save draft")]) is None


def test_a_label_that_a_lookalike_could_as_well_have_become_is_not_taken():
    before = [button("Weekly report"), button("Monthly report"), button("Help")]
    assert healed("Weekly report", before, [button("Report"), button("Help")]) is None


def test_a_numbered_sibling_is_not_a_changed_count():
    before = [button("10 tickets"), button("20 tickets")]
    assert healed("10 tickets", before, before[1:]) is None
    assert healed("Room 1", [button("Room 1")], [button("Room 2")]) is None


def test_a_rows_control_is_found_only_in_its_row():
    before = rows(button("Delete"), "Fair", "Supper")
    assert healed("Delete", before, rows(button("Remove"), "Supper", "Fair")).row[0] == "Fair"
    assert healed("Delete", before, rows(button("Delete"), "Supper", "Fair trade")) is None


def test_a_rows_control_may_come_to_spell_out_its_row():
    titles = ("Old hall", "New hall")
    after = [table(*([link(title), button(name=f"Delete “{title}”")] for title in titles))]
    assert healed("Delete", rows(button("Delete"), *titles), after).label == "Delete “Old hall”"


def test_a_rows_tick_box_may_gain_a_name_of_its_own():
    before = [table(*([checkbox(), link(title)] for title in ("Fair", "Quiz")))]
    after = [table(*([checkbox(name=f"Mark {title}"), link(title)] for title in ("Quiz", "Fair")))]
    assert healed("Fair", before, after).label == "Mark Fair"


def test_a_pages_own_control_does_not_become_a_rows():
    assert healed("Delete", [button("Delete")], rows(button("Remove"), "Fair")) is None


def test_a_missing_row_is_not_replaced_by_one_with_a_shorter_title():
    before, after = rows(button("Edit"), "Summer fair"), rows(button("Edit"), "Fair")
    assert healed("Summer fair", before, after) is None


def test_the_first_row_is_still_the_first_row():
    after = [table([button("Quiz"), text("Friday")], [button("Fair"), text("Monday")])]
    before = [table([link("Fair"), text("Monday")])]
    assert healed("Fair", before, after, positional=True).label == "Quiz"


def test_two_equal_candidates_are_no_answer():
    assert healed("Sign in", [button("Sign in")], [link("Log in"), link("Login")]) is None


def test_a_twin_in_another_section_is_not_taken():
    billing, delivery = (box(heading(t), field(name="Town")) for t in ("Billing", "Delivery"))
    assert healed("Town", [billing, delivery], [delivery]) is None


def test_a_dialogs_answer_and_the_pages_button_are_not_swapped():
    dialog = box(button("Delete"), button("Cancel"), window="app_dialog")
    assert healed("Delete", [dialog], [button("Delete")]) is None
    assert healed("Cancel", [dialog], [button("Cancel")]) is None
    assert healed("Delete", [button("Delete")], [dialog]) is None


def test_a_menus_entry_may_move_onto_the_screen():
    menu = box(button("Settings"), window="app_dialog")
    assert healed("Settings", [menu], [button(name="Settings")]).label == "Settings"


def test_position_alone_finds_nothing():
    assert healed("Submit", [button("Submit"), link("Help")], [button(), link("Help")]) is None


@pytest.mark.parametrize("now", ["Booking failed", "Booking", "No booking confirmed"])
def test_a_message_that_says_something_else_is_not_the_same_text(now):
    before, after = ([text(words, key="status")] for words in ("Booking confirmed", now))
    assert healed("Booking confirmed", before, after) is None


def test_a_number_in_a_text_or_one_that_the_step_names_may_not_change():
    assert healed("3 items", [text("3 items", key="n")], [text("4 items", key="n")]) is None
    for now in ("Basket (3)", "Basket"):
        assert healed("Basket (2)", [link("Basket (2)")], [link(now)]).label == now
        assert (
            healed("Basket (2)", [link("Basket (2)")], [link(now)], anchors=["Basket (2)"]) is None
        )


def test_a_reworded_link_to_the_same_place_is_found_beside_its_lookalike():
    def tabs(label, place):
        return [link("Register by mail", link="/join/mail"), link(label, link=place)]

    before = tabs("Register by voucher", "/join/voucher")
    assert healed("Register by voucher", before, tabs("Register by invitation", "/join/voucher"))
    assert not healed("Register by voucher", before, tabs("Register by invitation", "/join/other"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#", "#"),
        ("/hall#", "/hall#"),
        ("/#more", "/#more"),
        ("javascript:go()", "javascript:go()"),
        ("/hall/7", "/hall/8"),
        ("/hall?wing=east", "/hall?wing=west"),
    ],
)
def test_only_a_real_and_equal_address_makes_a_reworded_link_the_same(old, new):
    assert not healed("East wing", [link("East wing", link=old)], [link("West wing", link=new)])


def test_a_link_to_the_same_address_may_not_come_to_destroy():
    assert not healed("Details", [link("Details", link="/hall/7")], [link("Erase", link="/hall/7")])


def menu(*labels):
    return [table(*([button(label)] for label in labels))]


@pytest.mark.parametrize("shape", [menu, lambda *titles: rows(button("Delete"), *titles)])
@pytest.mark.parametrize(
    ("old", "new"),
    [("Minutes (1)", "Minutes"), ("Minutes", "Minutes (1)"), ("Town", "City"), ("2 kg", "5 kg")],
)
def test_an_entry_of_a_list_neither_heals_nor_has_a_successor(shape, old, new):
    before, after = (shape("Fair", label, "Quiz") for label in (old, new))
    assert (healed(old, before, after), successor(old, before, after)) == (None, None)


def test_an_entry_is_not_replaced_by_a_synonym_outside_its_list():
    after = [link("City"), *rows(button("Edit"), "Fair", "Quiz")]
    assert healed("Town", rows(button("Edit"), "Fair", "Town", "Quiz"), after) is None


def test_a_list_of_commands_has_synonyms_and_counts():
    before, after = menu("Post (2)", "Help", "Log out"), menu("Sign out", "Post (5)", "Help")
    assert healed("Log out", before, after).label == "Sign out"
    assert healed("Post (2)", before, after).label == "Post (5)"
    assert healed("Post (2)", before, after, anchors=["Open Post (2)"]) is None


def test_a_list_whose_other_entries_are_commands_holds_no_data():
    before, after = (menu("Profile", label, "Help", "Log out") for label in ("Town", "City (2)"))
    assert healed("Town", before, after).label == "City (2)"


def test_a_link_with_a_badge_is_known_by_its_address():
    tiles = (link(text("3"), text(name), link=f"/{name}") for name in ("Halls", "Rooms"))
    before = [table(*([tile] for tile in tiles))]
    assert healed("Halls", before, [link("3 Halls", link="/Halls")])


def test_an_option_has_no_synonym():
    assert healed("Town", [node("radio", name="Town")], [node("radio", name="City")]) is None


def test_an_icon_is_not_taken_where_its_own_name_says_more():
    assert not healed("Delete", [button("Delete")], [button(name="Delete hall", key="trash")])


def test_a_successor_stands_where_the_control_stood_and_was_not_there_before():
    def bar(*labels):
        return [heading("Hall"), line(*map(button, labels))]

    before = bar("Print", "Reserve", "Help")
    assert successor("Reserve", before, bar("Print", "Hold", "Help")) == "Hold"
    assert successor("Reserve", before, bar("Print", "Help")) is None
    assert successor("Accept", bar("Accept"), bar("Decline")) is None


def test_a_rows_control_has_a_successor_only_in_its_row():
    def listed(*controls, titles=("Fair", "Quiz")):
        return [table(*([link(title), *map(button, controls)] for title in titles))]

    before = listed("Edit", "Postpone")
    assert relocated("successor", "Postpone", before, listed("Edit", "Defer")).row[0] == "Fair"
    assert successor("Postpone", before, listed("Edit")) is None
    assert successor("Postpone", before, listed("Edit", "Defer", titles=["Quiz", "Fairs"])) is None


def test_a_twin_under_a_new_heading_is_only_a_successor():
    def form(first):
        parts = ((first, "bill"), ("Delivery", "ship"))
        return [heading("Hire"), *(box(heading(t), field(name="Town", key=k)) for t, k in parts)]

    before, after, named = form("Billing"), form("Invoice"), {"anchors": ["Town under Billing"]}
    assert healed("Town", before, after, **named) is None
    assert relocated("successor", "Town", before, after, **named).section == "Invoice"
