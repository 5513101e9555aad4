"""Pages of plain tables and links, whose markup says little."""

from perception_svc.screen import perceive
from tests.support.trees import box, button, checkbox, field, line, link, node, table, text, tree


def labels(*roots):
    return [each.label for each in perceive(tree(*roots)).elements if each.interactive]


def test_a_caption_names_the_field_and_not_its_operator():
    rows = [[text(name), node("select", options=["=", "<"]), field()] for name in ("Size", "Age")]
    assert labels(table(*rows)) == ["", "Size", "", "Age"]


def test_a_link_that_every_row_has_names_no_row_and_no_box():
    names = ["ferns", "import_log", "mosses"]
    rows = [[line(checkbox(), link("browse")), link(name)] for name in names]
    shown = perceive(tree(table(*rows))).elements
    assert [list(each.row) for each in shown if each.label == "browse"] == [[n] for n in names]


def test_icon_fonts_say_what_a_control_shows_and_that_a_chip_removes():
    def drawn(name):
        return box(class_name=f"fa fa-fw fa-{name}")

    controls = (
        button(drawn("sitemap"), name="Pages"),
        button(drawn("remove"), text("Herbs")),
        button(drawn("leaf"), text("Trees")),
    )
    shown = perceive(tree(*controls)).elements
    assert [list(each.aliases) for each in shown] == [["sitemap icon"], ["remove Herbs"], []]


def test_a_bar_of_tabs_with_a_search_box_is_no_list_of_the_content():
    tabs = [node("row", link(name)) for name in ("All", "New", "Tools")]
    search = node("row", field(), button("Go"), across=True)
    shown = perceive(tree(node("list", *tabs, search, across=True, class_name="nav nav-tabs")))
    assert not any(each.row for each in shown.elements)
    assert [each.peripheral for each in shown.regions if each.kind == "list"] == [True]


def test_a_title_in_the_top_bar_does_not_make_the_page_a_bar():
    rows = [[text("Fern"), text("5")], [text("Moss"), text("7")]]
    shown = perceive(tree(box(node("bar", node("heading", text="Beds")), table(*rows))))
    kinds = {each.kind for each in shown.regions if each.peripheral}
    assert kinds == {"header"} and len(shown.regions) > 2


def test_the_content_between_two_equal_bars_is_no_row():
    def bar():
        return box(line(link("Newest"), link("Oldest")), class_name="grid")

    content = box(node("heading", text="Beds"), field(name="Find"), class_name="grid")
    shown = perceive(tree(box(bar(), content, bar())))
    assert "Beds" in shown.titles and not any(each.list for each in shown.elements)


def test_two_links_that_touch_are_two_words():
    assert list(perceive(tree(line(link("ferns"), link("2", inline=True)))).lines) == ["ferns 2"]


def test_a_row_is_known_by_its_name_without_its_age():
    ages = ["Ann 5 minutes ago", "Bo · 1 day, 2 hours ago"]
    shown = perceive(tree(table(*([text(age), button("Reply")] for age in ages)))).elements
    assert [each.row[0] for each in shown if each.label == "Reply"] == ["Ann", "Bo"]


def test_a_table_that_lays_out_the_page_has_no_rows():
    cells = [
        box(link("Beds"), landmark="cell", at=(0, 0, 100, 700)),
        box(node("heading", text="Ferns"), landmark="cell", at=(100, 0, 400, 700)),
    ]
    row = node("row", *cells, at=(0, 0, 400, 700))
    shown = perceive(tree(node("list", row, landmark="table", at=(0, 0, 400, 700))))
    assert not any(each.row for each in shown.elements)
    assert "row" not in [each.kind for each in shown.regions]


def test_a_footnotes_mark_is_no_part_of_a_name_and_an_ions_sign_is():
    assert labels(link("Sow the beans⁺"), link("Na⁺")) == ["Sow the beans", "Na⁺"]


def test_one_result_is_a_list_and_its_pager_is_none():
    result = box(link("Ferns"), text("5 left"), class_name="shop-plant")
    pager = node("list", node("row", text("Page 1")), class_name="paginator")
    shown = perceive(tree(box(box(result, class_name="shop-plants"), pager)))
    lists = [each for each in shown.regions if each.kind == "list"]
    assert [each.peripheral for each in lists] == [False, True]
