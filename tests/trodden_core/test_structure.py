"""The walks over a screen's regions."""

from tests.support.sketches import button, cards, field, form, screen, section, table, value
from trodden_core.screens.structure import Structure

SHOWN = screen(
    table(["Name", "Stock", ""], ["Fern", "3", button("Sell")], ["Moss", "", button("Sell")]),
    section("Beds", cards(["North", cards("Ivy", "Rue")], ["South", value("Size", "2 m")])),
    form(field("Town", error="Required"), title="Billing"),
)
STRUCTURE = Structure(SHOWN)


def test_a_table_has_rows_of_cells():
    rows = STRUCTURE.rows(STRUCTURE.within(None, "table")[0])
    assert [[STRUCTURE.text(cell) for cell in STRUCTURE.cells(row)] for row in rows] == [
        ["Fern", "3", "Sell"],
        ["Moss", "", "Sell"],
    ]
    assert [element.id for element in STRUCTURE.elements(rows[1])] == ["Moss", "Sell@Moss"]


def test_the_rows_of_a_nested_list_are_not_the_outer_one_s():
    outer, inner = STRUCTURE.within(None, "list")
    assert [STRUCTURE.text(row) for row in STRUCTURE.rows(outer)] == [
        "North Ivy Rue",
        "South Size 2 m",
    ]
    assert len(STRUCTURE.rows(inner)) == 2


def test_the_regions_that_hold_an_element_come_innermost_first():
    size = next(element for element in SHOWN.elements if element.label == "2 m")
    assert [each.kind for each in STRUCTURE.holders(size)] == ["value", "row", "list", "section"]
    assert [each.kind for each in STRUCTURE.children()] == ["table", "section", "form"]
    assert STRUCTURE.holders(SHOWN.elements[-1], "form")[0].titles == ["Billing"]
