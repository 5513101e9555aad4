"""Changing a piece of a text, clearing a filter, and words that must not be passed over."""

import pytest

from tests.support.sketches import button, cards, carry_out, el, field, group, link, screen


def diary(**more):
    return screen(
        field("Notes", value="Sow the fern in May"), field("Town", **more), button("Save")
    )


@pytest.mark.parametrize(
    ("intent", "town", "expected"),
    [
        ('Change "fern" to "moss" and save', "", ["replace_text Notes moss fern", "tap Save"]),
        ('Replace the word "fern" with "moss"', "", ["replace_text Notes moss fern"]),
        ('Replace "fern" with "moss"', "Old fern road", ["ambiguous"]),
        ('Replace "fern" with "moss" in Town', "Old fern road", ["replace_text Town moss fern"]),
        ("把“fern”改成“moss”", "", ["replace_text Notes moss fern"]),
        ('Change "Town" to "Oslo"', "Cape Town", ["type Town Oslo"]),
    ],
)
def test_a_piece_of_a_text_is_replaced(intent, town, expected):
    assert carry_out(intent, diary(value=town)) == expected


@pytest.mark.parametrize(
    ("intent", "location", "earlier", "applies"),
    [
        ("Clear the Year filter", "/plants?year=2031", "", True),
        ("Clear the Year filter", "/plants", "Type 2031 into Year and press Enter", True),
        ("Clear the Year filter", "/plants", "Type 2031 into Year", False),
        ("Clear the Year field", "/plants?year=2031", "", False),
    ],
)
def test_a_filter_that_needs_enter_gets_it(intent, location, earlier, applies):
    shown = screen(field("Year", value="2031"), location=location)
    expected = ["clear_text Year", *["press_key Year enter"] * applies]
    assert carry_out(intent, shown, finished=[earlier] if earlier else []) == expected


def test_a_symbol_is_not_passed_over():
    menu = cards([link("Beds"), link("New bed", aliases=["+"])], [link("Tools")])
    assert carry_out("Click the + next to Beds", screen(menu)) == ["tap New bed@Beds"]
    assert "tap Tools" not in carry_out('Click "+" next to Tools', screen(menu))


def test_a_rows_date_is_told_by_its_form():
    days = (("Fern", "2031-05-03"), ("Moss", "2031-06-04"))
    shown = screen(cards(*([link(name), link(day)] for name, day in days)))
    assert carry_out('Click the date of the "Moss" entry', shown) == ["tap 2031-06-04@Moss"]


def test_the_pages_title_names_its_nameless_editor_and_no_field_of_the_bar():
    bar = group("header", [el("heading", "Garden Script"), field("Year", has_popup=True)])
    bar.region.peripheral = True
    shown = screen(bar, field(id="editor", input_type="multiline"), title="Garden Script")
    assert carry_out("Type the script into the script box", shown, data="sow") == [
        "type editor ${data}"
    ]
