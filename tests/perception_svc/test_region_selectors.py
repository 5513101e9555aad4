"""Selectors that name regions, and those that go by patterns, relations and states."""

import pytest

from perception_svc.locating.relocate import relocate
from perception_svc.locating.selectors import describe, find
from tests.support.sketches import (
    button,
    cards,
    el,
    field,
    form,
    group,
    rows,
    screen,
    section,
    table,
    text,
    value,
)
from trodden_core.datamodel.selectors import format_selector, parse_selector
from trodden_core.screens.structure import Structure
from trodden_core.v1.perception_pb2 import DescribeRequest, FindRequest, RelocateRequest
from trodden_core.v1.screen_pb2 import Target

SHOP = screen(
    table(
        ["Plant", "Price", "Today", "Later"],
        ["Fern", "$5", button("Book"), button("Book")],
        ["Moss", "$7", button("Book"), button("Book")],
        title="Orders",
    ),
    table(["Plant", "Price"], ["Fern", "$2"], ["Ivy", "$3"], ["Rue", "$4"], title="Returns"),
    value("Total", "$12"),
    section("Beds", cards(["North", value("Size", "2 m")], ["South", value("Size", "3 m")])),
    form(field("Town", value="Oslo"), button("Save"), keys=["billing"]),
    form(field("Town"), button("Save", disabled=True), keys=["shipping"]),
)


def read(selector, shown=SHOP):
    found = find(FindRequest(screen=shown, selector=parse_selector(selector)))
    return [Structure(shown).text(shown.regions[at]) for at in found.regions]


def ids(selector, shown=SHOP):
    found = find(FindRequest(screen=shown, selector=parse_selector(selector)))
    return [shown.elements[at].id for at in found.elements]


def written(kind, reads, **options):
    at = next(
        at
        for at, region in enumerate(SHOP.regions)
        if region.kind == kind and Structure(SHOP).text(region).startswith(reads)
    )
    return format_selector(describe(DescribeRequest(screen=SHOP, region=at, **options)).selector)


@pytest.mark.parametrize(
    ("selector", "texts"),
    [
        ("cell[row=Moss][column=Price]", ["$7"]),
        ("cell[row=Fern][column=Price]", ["$5", "$2"]),
        ("cell[row=Fern][column=Price][inside=table[name=Returns]]", ["$2"]),
        ("cell[column=Plant][item=-1][section=Returns]", ["Rue"]),
        ("cell[row=Fer][column=Price]", []),
        ("row[name=Fern | $2]", ["Fern $2"]),
        ("row[item=3]", ["Rue $4"]),
        ("row[has=text[name=$3]]", ["Ivy $3"]),
        ("row[text*=ivy $]", ["Ivy $3"]),
        ("value[name=total]", ["$12"]),
        ("value[name=Size][row=South]", ["3 m"]),
        ("list", ["North Size 2 m South Size 3 m"]),
        ("table[name=Stock]", []),
        ("dialog", []),
    ],
)
def test_a_region_is_found(selector, texts):
    assert read(selector) == texts


@pytest.mark.parametrize(
    ("kind", "reads", "options", "selector"),
    [
        ("cell", "$7", {}, "cell[row=Moss][column=Price]"),
        ("cell", "$2", {}, "cell[row=Fern][column=Price][inside=table[name=Returns]]"),
        ("cell", "Ivy", {}, "cell[row=$3][column=Plant]"),
        (
            "cell",
            "$3",
            {"anchors": ["Ivy in Returns"]},
            "cell[row=Ivy][column=Price][inside=table[name=Returns]]",
        ),
        (
            "row",
            "Rue",
            {"anchors": ["the last row"], "positional": True},
            "row[inside=table[name=Returns]][item=-1]",
        ),
        ("value", "$12", {}, "value[name=Total]"),
        ("value", "3 m", {}, "value[name=Size][row=South]"),
        ("table", "Fern $5", {}, "table[name=Orders]"),
    ],
)
def test_a_region_is_named_by_what_it_does_not_read(kind, reads, options, selector):
    assert written(kind, reads, **options) == selector


@pytest.mark.parametrize("positional", [False, True])
def test_every_region_gets_a_selector_that_finds_it_alone(positional):
    twins = cards(["A", cards("B", "B")], ["A", cards("B")])
    nested = screen(twins, group("footer", cards("C", "D")), table(["", ""], ["E", "E"]))
    for shown in (SHOP, nested, screen(group("dialog", value("Due", "$1")), dialog="Pay")):
        for at in range(len(shown.regions)):
            request = DescribeRequest(screen=shown, region=at, positional=positional)
            selector = parse_selector(format_selector(describe(request).selector))
            assert find(FindRequest(screen=shown, selector=selector)).regions == [at]


def test_a_column_or_a_form_tells_namesakes_apart_before_an_index():
    def names(label):
        places = [at for at, element in enumerate(SHOP.elements) if element.label == label]
        targets = (describe(DescribeRequest(screen=SHOP, element=at)) for at in places)
        return [format_selector(target.selector) for target in targets]

    assert names("Book")[-1] == "button[name=Book][row=Moss][column=Later]"
    assert names("Save") == ["button[name=Save][form=billing]", "button[name=Save][form=shipping]"]


LAID_OUT = screen(
    [text("Billing"), text("Shipping")],
    [field(key="a"), field(key="b")],
    [field(key="c"), field(key="d")],
    [el("checkbox", key="e", checked=True), text("Gift (wrapped)"), el("checkbox", key="f")],
    [button("Order 1042"), button("Order again")],
)


@pytest.mark.parametrize(
    ("selector", "found"),
    [
        ("field[below=text[name=Shipping]]", ["b"]),
        ("field[below=text[name=Billing]][index=-1]", ["d"]),
        ("field[above=text[name=Billing]]", []),
        ("field[below=text[name=Returns]]", []),
        ("field[below=text[name~=ing$]]", ["a", "b"]),
        ("checkbox[left_of=text[name*=(WRAP]]", ["e"]),
        ("checkbox[right_of=text[name*=gift]]", ["f"]),
        ("checkbox[beside=text[name*=gift]]", ["e", "f"]),
        ("field[beside=text[name*=gift]]", []),
        ("checkbox[unchecked]", ["f"]),
        (r"button[name~=^order [0-9]+$]", ["Order 1042"]),
        ("button[name*=order]", ["Order 1042", "Order again"]),
    ],
)
def test_patterns_relations_and_states(selector, found):
    assert ids(selector, LAID_OUT) == found


def test_only_a_selector_that_says_so_reaches_into_a_dialog():
    asked = screen(group("dialog", button("OK", window="WINDOW_APP_DIALOG")), dialog="Sure?")
    assert ids("button[name=OK]", asked) == []
    assert ids("button[name=OK][inside=dialog]", asked) == ["OK"]


def test_a_pattern_cannot_run_for_ever(monkeypatch):
    monkeypatch.setattr("perception_svc.locating.attributes._PATTERN_SECONDS", 0.02)
    selector, shown = parse_selector("text[name~=^(a|a)*\\1$]"), screen(text("a" * 60 + "!"))
    assert "takes longer" in find(FindRequest(screen=shown, selector=selector)).problem


def test_on_a_phone_a_test_id_is_a_resource_id_or_an_accessibility_id():
    shown = screen(
        button("Pay", key="pay_button"),
        button("Cart", aliases=["cart_button"]),
        section("Total", text("$5"), keys=["total_box"]),
        platform="PLATFORM_ANDROID",
    )
    assert ids("button[testid=pay_button]", shown) + ids("element[testid=cart_button]", shown) == [
        "Pay",
        "Cart",
    ]
    assert read("element[testid=total_box]", shown) == ["$5"]
    assert find(FindRequest(screen=shown, selector=parse_selector("element[css=a]"))).problem


def test_a_heal_keeps_to_a_selectors_patterns():
    shown = screen(*rows(["Moss"], button("Delete")))
    target = Target(selector=parse_selector("button[name=Delete][row*=Fern]"))
    assert not relocate(RelocateRequest(screen=shown, target=target)).HasField("element")
