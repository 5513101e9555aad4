import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perception_svc.locating.selectors import describe, find
from perception_svc.screen import perceive
from perception_svc.service import PerceptionService
from tests.support.trees import (
    box,
    button,
    checkbox,
    field,
    heading,
    line,
    link,
    node,
    table,
    text,
    tree,
)
from trodden_core.datamodel.selectors import format_selector, parse_selector
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1.perception_pb2 import DescribeRequest, FindRequest


def see(*nodes):
    return perceive(tree(box(*nodes)))


def target(screen, label, nth=0, **options):
    position = [n for n, e in enumerate(screen.elements) if e.label == label][nth]
    return describe(DescribeRequest(screen=screen, element=position, **options))


def written(screen, label, nth=0, **options):
    return format_selector(target(screen, label, nth, **options).selector)


def found(screen, selector):
    response = find(FindRequest(screen=screen, selector=parse_selector(selector)))
    return [screen.elements[n] for n in response.elements]


def events(*titles):
    return table(*([link(title), text("3 May"), button("Delete")] for title in titles))


def test_role_and_name_are_enough_where_they_are_unique():
    assert written(see(button("Save", key="save"), text("Save")), "Save") == "button[name=Save]"


def test_matching_ignores_case_width_and_quote_style():
    assert found(see(button("Open “ＡＢ”")), 'button[name="open \\"ab\\""]')


@pytest.mark.parametrize("titles", [["Fair", "Supper"], ["Fair"]])
def test_a_rows_control_always_carries_its_row(titles):
    selector = written(see(events(*titles)), "Delete")
    assert selector == "button[name=Delete][row=Fair]"
    assert not found(see(events("Supper")), selector)


def test_a_single_row_that_only_its_markup_declares_is_carried_too():
    basket = box(line(text("Green tea"), button("Remove"), class_name="basket-item"))
    assert written(see(basket), "Remove") == "button[name=Remove][row=Green tea]"


def test_buttons_that_share_a_list_item_are_not_each_others_row():
    assert (
        written(see(table([button("Save draft"), button("Preview")])), "Save draft")
        == "button[name=Save draft]"
    )


def test_a_row_is_named_by_what_the_step_is_about_or_else_by_a_stable_text():
    rows = table(
        *(
            [text(day), text(who), text(room), button("Cancel")]
            for day, who, room in (
                ("2031-05-03", "Choir", "Loft"),
                ("2031-05-04", "Scouts", "Annex"),
            )
        )
    )
    assert written(see(rows), "Cancel").endswith("[row=Choir]")
    assert written(see(rows), "Cancel", anchors=["loft"]).endswith("[row=Loft]")


def test_a_dialogs_control_and_the_pages_never_stand_in_for_each_other():
    screen = perceive(
        tree(box(button("Delete", covered=True)), box(button("Delete"), window="app_dialog"))
    )
    assert written(screen, "Delete") == "button[name=Delete][dialog]"
    behind = find(FindRequest(screen=screen, selector=parse_selector("button[name=Delete]")))
    assert (behind.elements, behind.covered_elements) == ([], [0])
    assert not found(see(button("Delete")), "button[name=Delete][dialog]")


def test_twins_are_told_apart_by_section_then_id_then_index():
    parts = (box(heading(title), field(name="Town")) for title in ("Billing", "Delivery"))
    assert written(see(*parts), "Town", 1) == "field[name=Town][section=Delivery]"
    keyed = see(button("Go", key="go_top"), button("Go", key="go_end"))
    assert written(keyed, "Go", 1) == "button[name=Go][id=go_end]"
    generated = see(button("Go", key="ember412"), button("Go", key=":r1:"))
    assert written(generated, "Go", 1) == "button[name=Go][index=2]"


def test_a_nameless_control_is_counted_among_nameless_ones_only():
    selector = written(see(button()), "")
    assert selector == "button[index=1]"
    assert not found(see(button("Delete")), selector)


def test_a_position_holds_none_of_the_rows_text_and_finds_the_new_first_row():
    menu = node("navigation", node("list", node("row", link("Home")), node("row", link("Help"))))
    recorded = target(see(menu, events("Fair", "Supper")), "Fair", positional=True)
    assert format_selector(recorded.selector) == "link[item=1]"
    assert "Fair" not in str(recorded)
    assert [e.label for e in found(see(menu, events("Quiz", "Fair")), "link[item=1]")] == ["Quiz"]
    assert not found(see(menu), "link[item=1]")


def test_a_position_names_a_rows_control_by_what_all_rows_share():
    screen = see(events("Fair", "Supper"))
    assert written(screen, "Delete", 1, positional=True) == "button[name=Delete][item=2]"
    assert found(screen, "button[name=Delete][item=-1]")[0].row[0] == "Supper"


def test_a_fields_selector_does_not_depend_on_its_value():
    def selector(value):
        return written(perceive(tree(field(key="note", value=value), platform="android")), "")

    assert selector("") == selector("typed") == "field[id=note]"


def test_links_with_one_name_and_one_address_count_as_one():
    assert len(found(see(link("Help", link="/h"), link("Help", link="/h")), "link[name=Help]")) == 1
    assert len(found(see(link("Help", link="#"), link("Help", link="#")), "link[name=Help]")) == 2


def test_a_fingerprint_holds_lookalikes_and_nothing_volatile():
    def recorded(n):
        screen = see(
            heading(f"Order {n}"),
            text(f"12:{n}"),
            link("Save", link=f"/orders/?session=f00dcafe{n}"),
            button("Save and close"),
            button(f"Save {n} copies"),
            button("Print"),
        )
        return target(screen, "Save")

    assert recorded(17) == recorded(42)
    assert set(recorded(17).fingerprint.rivals) == {"Save and close", "Save # copies"}


async def test_an_element_that_is_not_there_cannot_be_described():
    with pytest.raises(ServiceError, match="no such element"):
        await PerceptionService().Describe(DescribeRequest(screen=see(text("Hi")), element=3), None)


WORDS = st.sampled_from(["", "", "Save", "save", "Fair", "3", "×", "删除", 'a "b" [c]', "Town:"])
LEAVES = st.builds(
    lambda make, words, name, key, href: make(words, name=name, key=key, link=href),
    st.sampled_from([text, heading, button, link, field, checkbox]),
    WORDS,
    WORDS,
    st.sampled_from(["", "trash", "row_12"]),
    st.sampled_from(["", "/a", "#"]),
)
SKETCHES = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda role, children, across, clickable, window: node(
            role, *children, across=across, clickable=clickable, **window
        ),
        st.sampled_from(["element", "element", "list", "row", "navigation", "form"]),
        st.lists(inner, min_size=1, max_size=4),
        st.booleans(),
        st.booleans(),
        st.sampled_from([{}] * 5 + [{"window": "app_dialog"}]),
    ),
    max_leaves=14,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(SKETCHES, min_size=1, max_size=3), st.sampled_from(["web", "android"]), st.booleans()
)
def test_every_element_is_found_alone_by_its_written_selector(sketches, platform, positional):
    screen = perceive(tree(box(*sketches, *sketches[:1]), platform=platform))
    assert len({e.id for e in screen.elements}) == len(screen.elements)
    for position, element in enumerate(screen.elements):
        request = DescribeRequest(screen=screen, element=position, positional=positional)
        assert found(screen, format_selector(describe(request).selector)) == [element]


def test_the_numbers_in_a_text_that_a_check_reads_are_no_part_of_its_name():
    screen = see(text("Total: €12.50"), text("3 items"))
    assert written(screen, "Total: €12.50") == "text[name=Total: €12.50]"
    assert written(screen, "Total: €12.50", reading=True) == "text[name=Total: €#]"
    assert written(screen, "3 items", reading=True, anchors=["3 items"]) == "text[name=3 items]"
    assert found(see(text("Total: €7")), "text[name=Total: €#]")
    assert not found(see(text("Total: unknown")), "text[name=Total: €#]")


def replayed(recorded, screen):
    """The elements that a replay takes for a recorded target."""
    request = FindRequest(
        screen=screen, selector=recorded.selector, fingerprint=recorded.fingerprint
    )
    return [screen.elements[n] for n in find(request).elements]


def bookings(*rows):
    return see(table(*([*map(text, cells), button("Cancel")] for cells in rows)))


@pytest.mark.parametrize(
    ("words", "label", "nth", "selector"),
    [
        ("Open the first result", "Fair", 0, "link[item=1]"),
        ("Open the last one", "Quiz 3", 0, "link[item=-1]"),
        ("Tap the last Supper link", "Supper", 0, "link[name=Supper][index=-1]"),
        ("点击最后一个Supper链接", "Supper", 0, "link[name=Supper][index=-1]"),
        ("Tap Supper in the third row", "Supper", 0, "link[name=Supper][item=3]"),
        ("Open the first quiz", "Quiz 3", 0, "link[name=Quiz #][index=1]"),
        ("Delete the last row", "Delete", 3, "button[name=Delete][item=-1]"),
        ("删除第二条", "Delete", 1, "button[name=Delete][item=2]"),
        ("Delete Second hand sale", "Delete", 1, "button[name=Delete][row=Second hand sale]"),
    ],
)
def test_a_position_keeps_the_name_that_the_step_gave(words, label, nth, selector):
    screen = see(events("Fair", "Second hand sale", "Supper", "Quiz 3"))
    assert written(screen, label, nth, positional=True, anchors=[words]) == selector


def test_a_row_keeps_every_text_that_the_step_gave():
    screen = bookings(("Choir", "Loft"), ("Scouts", "Annex"))
    recorded = target(screen, "Cancel", anchors=["Cancel the Choir in the Loft"])
    assert format_selector(recorded.selector) == "button[name=Cancel][row=Choir | Loft]"
    assert not replayed(recorded, bookings(("Choir", "Annex"), ("Scouts", "Loft")))


def test_a_name_that_two_rows_have_is_kept_beside_what_tells_them_apart():
    screen = bookings(("Choir", "Monday"), ("Scouts", "Choir"), ("Band", "Friday"))
    recorded = target(screen, "Cancel", anchors=["Cancel Choir"])
    assert recorded.selector.row == "Choir | Monday"


def test_a_row_is_not_taken_for_one_that_has_its_title_in_another_column():
    recorded = target(bookings(("Ann", "Dee"), ("Bob", "Eve")), "Cancel", anchors=["Cancel Ann"])
    assert not replayed(recorded, bookings(("Bob", "Ann"), ("Cy", "Eve")))
    assert replayed(recorded, bookings(("Bob", "Eve"), ("Ann", "Flo")))
    assert replayed(recorded, bookings(("Eve", "Bob"), ("Dee", "Ann")))


def test_a_heading_that_the_step_gave_is_kept_whatever_it_holds():
    def page(*titles):
        return see(heading("Halls"), *(box(heading(t), field(name="Seats")) for t in titles))

    recorded = target(page("Hall 1", "Hall 2"), "Seats", 1, anchors=["Clear Seats under Hall 2"])
    assert [e.section for e in replayed(recorded, page("Hall 2", "Hall 1"))] == ["Hall 2"]
    assert written(page("Loft"), "Seats", anchors=["Seats of the Loft"]).endswith("[section=Loft]")


def test_a_counted_twin_is_not_taken_once_another_has_its_neighbours():
    def page(*names):
        return see(line(*(each for name in names for each in (field(name=name), button("Go")))))

    recorded = target(page("Hall", "Room", "Seat"), "Go", 1)
    assert recorded.selector.index == 2
    assert replayed(recorded, page("Hall", "Room", "Seat"))
    assert not replayed(recorded, page("Room", "Seat", "Hall"))


def test_an_id_does_not_name_a_control_that_has_come_to_show_another_icon():
    recorded = target(see(button(key="corner", class_name="icon-plus")), "")
    assert replayed(recorded, see(button("New", key="corner")))
    assert not replayed(recorded, see(button(key="corner", class_name="icon-trash")))


def test_a_label_that_has_the_sign_itself_wins_over_numbers():
    assert [e.label for e in found(see(link("F4"), link("F#")), "link[name=F#]")] == ["F#"]


@pytest.mark.parametrize(
    ("step", "asked", "other"),
    [("Pay the gas bill of Elm Road", "Gas", "Water"), ("给Elm Road的车位付款", "车位", "物业")],
)
def test_a_row_must_keep_the_part_of_a_text_that_the_step_gave(step, asked, other):
    def bills(kind, amount):
        rows = [("Elm Road", f"{kind} · ${amount}"), ("Ash Lane", "Rent · $9")]
        return see(table(*([text(a), text(b), button("Pay")] for a, b in rows)))

    recorded = target(bills(asked, 30), "Pay", anchors=[step])
    known = {"selector": recorded.selector, "fingerprint": recorded.fingerprint}
    assert find(FindRequest(screen=bills(asked, 45), **known)).elements
    assert not find(FindRequest(screen=bills(other, 30), **known)).elements
