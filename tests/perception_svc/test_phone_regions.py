"""Regions of phones' trees, and what holds of the regions of any tree."""

import random

import pytest

from perception_svc.screen import perceive
from tests.support.trees import box, button, field, line, node, text, tree
from trodden_core.screens.structure import LISTS, Structure


def parts_of(*roots):
    return Structure(perceive(tree(*roots, platform="android")))


def strip(*texts):
    return line(*map(text, texts))


def test_words_over_numbers_are_the_headers_of_a_table():
    rows = strip("Ash", "12", "$3"), strip("Elm", "4", "$9")
    parts = parts_of(box(strip("Tree", "Left", "Price"), box(*rows)))
    (table,) = parts.within(None, "table")
    assert table.columns == ["Tree", "Left", "Price"]
    assert [cell.text for cell in parts.cells(parts.rows(table)[1])] == ["Elm", "4", "$9"]


def test_captions_beside_their_values_are_no_headers():
    parts = parts_of(box(strip("Status", "Paid"), strip("Total", "$5"), strip("Count", "3")))
    assert not parts.within(None, "table")
    values = {each.titles[0]: each.text for each in parts.within(None, "value")}
    assert values == {"Status": "Paid", "Total": "$5", "Count": "3"}


@pytest.mark.parametrize(("count", "partial"), [(3, False), (20, True)])
def test_a_list_that_fills_its_scroller_may_have_more_rows(count, partial):
    rows = (line(text(f"Tree {n}"), button("Fell")) for n in range(count))
    parts = parts_of(node("list", *rows, scrollable=True, at=(0, 120, 400, 720)))
    assert [each.partial for each in parts.within(None, "list")] == [partial]


def test_a_message_under_a_field_is_its_error():
    refused = box(field(hint="Mail"), text("Not an address", key="textinput_error"))
    elements = parts_of(box(refused, box(field(hint="Town")))).screen.elements
    assert {e.label: e.error for e in elements if e.interactive} == {
        "Mail": "Not an address",
        "Town": "",
    }


def any_view(chance, depth):
    marks = {
        "landmark": chance.choice(["", "", "table", "cell", "header cell", "term", "definition"]),
        "class_name": chance.choice(["", "card", "item", "label", "table-header", "error"]),
    }
    if not depth or chance.random() < 0.2:
        role = chance.choice(["text", "text", "heading", "label", "button", "field", "element"])
        said = chance.choice(["Ash", "Elm", "Total", "Size:", "Size: 4", "12", "No items", ""])
        return node(role, said, bold=chance.random() < 0.3, font_size=14, **marks)
    role = chance.choice(["element", "element", "list", "row", "row", "form"])
    kinds = [any_view(chance, depth - 1) for _ in range(2)]
    children = chance.choices(kinds, k=chance.randint(1, 3))
    return node(role, *children, across=chance.random() < 0.5, **marks)


@pytest.mark.parametrize("platform", ["web", "android"])
def test_any_tree_gives_a_tree_of_regions(platform):
    for seed in range(150):
        screen = perceive(tree(any_view(random.Random(seed), 4), platform=platform))
        parts = Structure(screen)
        ids = [each.id for each in (*screen.regions, *screen.elements)]
        assert len(set(ids)) == len(ids), seed
        for index, region in enumerate(screen.regions):
            assert not region.HasField("parent") or region.parent < index, seed
            assert 0 <= region.start <= region.end <= len(screen.lines), seed
            assert region.kind != "row" or parts.holders(region, *LISTS), seed
            assert region.kind != "cell" or parts.holders(region, "row"), seed
