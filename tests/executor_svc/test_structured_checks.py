"""Checks on tables, cards, values, fields, dialogs and pages, and their subtly wrong twins."""

import pytest

from tests.support.judging import checks_of, evaluate, judge, record, wrong
from tests.support.sketches import (
    button,
    cards,
    el,
    field,
    form,
    group,
    link,
    screen,
    section,
    table,
    value,
)
from trodden_core.datamodel.selectors import format_selector, parse_selector
from trodden_core.v1.planner_pb2 import LocateResponse

pytestmark = pytest.mark.asyncio

COLUMNS = ["Name", "Price", "Stock", "Sown", "State", ""]
FERN = ["Fern", "$9.50", "12", "Mar 3, 2024", "Dry", button("Remove")]
POT = ["Fern pot", "$20.00", "7", "Jan 15, 2024", "Wet", button("Remove")]
YUCCA = ["Yucca", "$1,200.00", "0", "Dec 1, 2023", "Dry", button("Remove")]


def plants(*rows, **more):
    stock = table(COLUMNS, *(rows or (FERN, POT, YUCCA)), title="Plants", **more)
    return screen(stock, value("Total", "$1,229.50"), value("Balance", "-$4"), title="Nursery")


async def test_a_cell_is_read_by_its_row_and_column():
    holding = """
        {type: number, target: price of Fern, value: 9.5}
        {type: number, target: "Fern's price", value: $9.50}
        {type: number, target: Price column of the "Fern pot" row, value: 20 dollars}
        {type: number, target: price of the last plant, value: 1200}
        {type: number, target: stock in row 2 of the Plants table, value: 8, mode: less_than}
        {type: number, target: Sown of Yucca, value: 2024-01-01, mode: less_than}
        {type: number, target: stock of Fern, value: 7, not: true}
        {type: text, target: state of Fern pot, value: Wet, mode: exact}
        {type: text, target: state of Fern, value: Wet, mode: exact, not: true}
        {type: text, target: name of the row whose stock is 7, value: Fern pot, mode: exact}
        {type: text, target: '"Fern" row', value: Dry}
        {type: text, target: first row, value: Fern, mode: exact}
        {type: text, target: second to last row of the table, value: Fern pot, mode: exact}
        {type: text, target: State column, value: Wet}
        {type: state, target: Yucca row, value: visible}
        """
    failing = """
        {type: number, target: price of Fern, value: 20}
        {type: number, target: price of Fern, value: €9.50}
        {type: number, target: price of Fern, value: -9.5}
        {type: number, target: price of Tree Fern, value: 9.5}
        {type: number, target: discount of Fern, value: 12}
        {type: number, target: price of Cactus, value: 3, not: true}
        {type: number, target: price, value: 9.5}
        {type: number, target: Sown of Fern, value: 2024-01-01, mode: less_than}
        {type: text, target: discount of Fern, value: 12}
        {type: text, target: state of Fern, value: Wet}
        {type: text, target: state of Fern, value: State}
        {type: text, target: State, value: Dry, mode: exact}
        {type: text, target: state of Cactus, value: Wet, mode: exact, not: true}
        {type: text, target: '"Fern" row', value: Wet}
        {type: text, target: '"Fern" row', value: Stock}
        {type: text, target: second row, value: Fern, mode: exact}
        {type: text, target: fourth row, value: Fern, mode: absent}
        {type: text, target: first wet plant, value: Fern, mode: exact}
        {type: text, target: State column, value: Wet, mode: absent}
        {type: state, target: Yucca row, value: hidden}
        """
    assert await wrong(plants(), holding, failing) == ""


async def test_chinese_words_name_cells_and_rows():
    rows = [["绿萝", "12", "8.5"], ["花盆", "35", "20"], ["大花盆", "4", "100"]]
    shown = screen(table(["名称", "库存", "单价（元）"], *rows), title="园艺用品")
    holding = """
        {type: number, target: 花盆的库存, value: 35}
        {type: number, target: 大花盆库存, value: 4}
        {type: number, target: 绿萝的单价, value: 8.5元}
        {type: number, target: 第二行的单价, value: 20}
        {type: text, target: 表格最后一行, value: 大花盆, mode: exact}
        {type: text, target: 第一条记录的名称, value: 绿萝, mode: exact}
        {type: count, target: 表格中的行, value: 3}
        {type: count, target: 用品, value: 3}
        {type: sorted, by: 单价, value: ascending}
        """
    failing = """
        {type: number, target: 小花盆的库存, value: 35}
        {type: number, target: 绿萝的库存, value: 12元}
        {type: text, target: 表格最后一行, value: 花盆, mode: exact}
        {type: count, target: 缺货用品, value: 3}
        {type: sorted, by: 库存}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_rows_are_counted_ordered_and_sorted():
    holding = """
        {type: count, target: rows of the table, value: 3}
        {type: count, target: plants, value: 2, mode: more_than}
        {type: count, target: Remove buttons, value: 3}
        {type: count, target: Edit buttons, value: 0}
        {type: count, target: State column, containing: Dry, value: 2}
        {type: count, containing: Dry, value: 2}
        {type: order, value: [Fern, Fern pot, Yucca]}
        {type: order, value: [Yucca, Fern], not: true}
        {type: sorted, by: price, value: ascending}
        {type: sorted, target: Stock column, value: descending}
        {type: sorted, target: Plants table, by: date, value: descending}
        {type: sorted, value: ascending}
        {type: row, value: [Fern, {price: 9.5, State: Dry}]}
        {type: row, target: Plants table, value: Cactus, not: true}
        {type: number, target: prices, value: 5, mode: more_than, each: true}
        {type: text, target: rows, value: Remove, each: true}
        {type: state, target: Remove buttons, value: enabled, each: true}
        """
    failing = """
        {type: count, target: rows of the table, value: 4}
        {type: count, target: wet plants, value: 3}
        {type: count, target: errors, value: 3}
        {type: count, target: Tools table, value: 0}
        {type: count, target: Tools table, value: 3, not: true}
        {type: count, target: Remove buttons, value: 0}
        {type: order, value: [Fern pot, Fern]}
        {type: order, value: [Fern, Cactus]}
        {type: order, value: [Cactus, Fern], not: true}
        {type: sorted, by: price, value: descending}
        {type: sorted, by: Sown, value: ascending}
        {type: sorted, by: State}
        {type: sorted, by: Height}
        {type: row, value: [Fern, {State: Wet}]}
        {type: row, value: [Fern, {Price: 12}]}
        {type: row, value: [Fern, {Height: 12}], not: true}
        {type: row, value: pot}
        {type: text, target: State column, value: Dry, mode: exact, each: true}
        {type: text, target: rows, value: Wet, mode: absent, each: true}
        """
    assert await wrong(plants(), holding, failing) == ""


async def test_numbers_in_the_order_of_their_digits_are_not_sorted():
    assert not (await judge("{type: sorted, by: Price}", plants(YUCCA, FERN, POT))).held
    by_text = plants(YUCCA, POT, FERN)
    assert not (await judge("{type: sorted, by: Price, value: ascending}", by_text)).held


async def test_a_list_that_is_drawn_in_part_is_not_judged_by_that_part():
    holding = """
        {type: count, target: rows, value: 3, mode: at_least}
        {type: row, value: Fern}
        {type: text, target: first row, value: Fern}
        """
    failing = """
        {type: count, target: rows, value: 3}
        {type: count, target: rows, value: 5, mode: at_most}
        {type: sorted, by: Price}
        {type: row, value: Cactus, not: true}
        {type: text, target: last row, value: Yucca}
        {type: text, target: rows, value: Remove, each: true}
        {type: text, target: State column, value: Frozen, mode: absent}
        """
    assert await wrong(plants(partial=True), holding, failing) == ""


async def test_rows_are_in_the_order_in_which_they_are_drawn():
    shown = screen(cards("Fern", "Moss"))
    first, second = (each.bounds for each in shown.regions if each.kind == "row")
    first.top, first.bottom = second.bottom, second.bottom + 40
    failing = "{type: order, value: [Fern, Moss]}\n{type: text, target: first row, value: Fern}"
    assert await wrong(shown, "{type: sorted, value: descending}", failing) == ""


@pytest.mark.parametrize("note", ["Loading plants", "Failed to load plants"])
async def test_a_table_that_has_not_loaded_is_not_empty(note):
    empty = table(COLUMNS)
    empty.heading.append([el("text", note)])
    failing = "{type: count, target: rows, value: 0}\n{type: row, value: Fern, not: true}"
    assert await wrong(screen(empty), failing=failing) == ""


async def test_a_list_under_a_later_heading_is_not_the_results():
    seen = section("Seen lately", cards("Oak", "Ash", title="Trees"))
    shown = screen(group("section", section("Matches", "Fern"), seen, keys=["search results"]))
    failing = """
        {type: count, target: search results, value: 2}
        {type: text, target: search results, value: Oak}
        {type: text, target: first search result, value: Oak}
        """
    assert await wrong(shown, "{type: text, target: search results, value: Fern}", failing) == ""


async def test_a_pager_is_no_row_and_a_caption_no_value():
    pager = cards("First", "1", "2", "Last", peripheral=True)
    shown = screen("Due date", table(COLUMNS, FERN, POT), pager)
    holding = (
        "{type: text, target: last row, value: Fern pot}\n{type: text, target: row 1, value: Dry}"
    )
    failing = r"""
        {type: text, target: due date, value: \S, mode: regex}
        {type: text, target: due date, value: today, mode: exact, not: true}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_one_page_of_results_is_not_their_number():
    shown = screen(table(COLUMNS, FERN, POT), "Showing 1 to 2 of 57 entries", title="Plants")
    holding = "{type: count, target: rows, value: 2}"
    assert await wrong(shown, holding, "{type: count, target: results, value: 2}") == ""


async def test_an_app_that_says_it_has_no_rows_has_none():
    none, some = "{type: count, target: results, value: 0}", "{type: count, target: rows, value: 1}"
    for empty in (cards("No data"), section("Search", "No results found")):
        assert await wrong(screen(empty), none, some) == ""
    for other in (
        section("Search", "Try later"),
        section("Search", "No connection, request failed"),
    ):
        assert await wrong(screen(other), failing=none) == ""
    each = "{type: text, target: rows, value: Fern, mode: absent, each: true}"
    assert await wrong(screen(cards("No data")), failing=each) == ""


async def test_a_captioned_value_is_read_without_its_caption():
    shown = screen(
        section("Billing", value("Total", "$5"), value("Paid", "No"), value("Code", "007")),
        section("Shipping", value("Total", "$2")),
        section("Seedlings", "1,204"),
        section("Stage", link("Sown"), link("Potted")),
        "Beds 4 • Paths 9",
        cards(["1. Moss", value("Price", "$3")], ["2. Ivy", value("Price", "$8")]),
    )
    holding = """
        {type: number, target: Total in Billing, value: 5}
        {type: number, target: shipping total, value: 2}
        {type: number, target: Seedlings, value: 1204}
        {type: number, target: Paths, value: 9}
        {type: number, target: price on the Ivy card, value: 8}
        {type: text, target: Paid, value: "Paid: No"}
        {type: text, target: Moss card, value: "Price: $3"}
        {type: text, target: first card, value: Moss, mode: exact}
        {type: sorted, by: price, value: ascending}
        {type: any, of: [{type: number, target: Paths, value: 1}, {type: text, value: Ivy}]}
        """
    failing = """
        {type: number, target: Total, value: 5}
        {type: number, target: Paths, value: 4}
        {type: number, target: Code, value: 7}
        {type: text, target: Paid, value: Paid}
        {type: text, target: Stage, value: Potted, mode: exact}
        {type: text, target: Stage, value: Potted, mode: exact, not: true}
        {type: text, target: Moss card, value: "Price: $8"}
        {type: any, of: [{type: number, target: Paths, value: 1}, {type: text, value: Oak}]}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_fields_have_errors_options_and_choices():
    sizes = [el("radio", "Small"), el("radio", "Large", checked=True)]
    soil = el("select", "Soil", value="Clay", options=["Choose…", "Clay", "Sand"])
    shown = screen(
        form(field("Town", error="Town is already used"), field("Street"), title="Billing"),
        form(
            field("Town", value="Leeds"), soil, group("section", *sizes, title="Size"), title="Bed"
        ),
    )
    holding = """
        {type: error, target: Town field in the Billing form, value: already used}
        {type: error, target: Billing form}
        {type: error, target: Street, not: true}
        {type: text, target: Town in Bed, value: Leeds, mode: exact}
        {type: text, target: Soil, value: Clay, mode: exact}
        {type: text, target: Size, value: Large, mode: exact}
        {type: options, target: Soil dropdown, value: [Sand, Clay], mode: exact}
        {type: options, target: Soil, value: Peat, not: true}
        {type: options, target: Size, value: [Small, Large]}
        {type: count, target: options of the Soil select, value: 3}
        """
    failing = """
        {type: error, target: Town field in the Bed form}
        {type: error, target: Town field in the Billing form, value: required}
        {type: error, target: Town field, not: true}
        {type: error, target: Country field, not: true}
        {type: text, target: Soil, value: Sand, mode: exact}
        {type: text, target: Size, value: Small, mode: exact}
        {type: options, target: Soil, value: [Sand, Peat]}
        {type: options, target: Soil, value: [Sand, Peat], not: true}
        {type: options, target: Soil, value: Sand, mode: exact}
        {type: message, value: error, not: true}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_a_dialog_is_known_by_its_title():
    opened, closed = screen(section("Rename bed", "New bed name"), dialog="Rename bed"), plants()
    holding = "{type: dialog}\n{type: dialog, value: rename}"
    failing = """
        {type: dialog, not: true}
        {type: dialog, value: New bed}
        {type: dialog, value: Edit, not: true}
        """
    assert await wrong(opened, holding, failing) == ""
    gone = "{type: dialog, value: Rename bed, not: true, seen: true}"
    never = "{type: dialog}\n{type: dialog, value: Edit, not: true, seen: true}"
    assert await wrong(closed, gone, never, before=opened) == ""


async def test_the_address_and_the_titles_tell_the_page():
    shown = plants()
    shown.location = "/beds/71/?sort=name%20up#top"
    holding = """
        {type: url, value: beds/71}
        {type: url, value: sort=name up}
        {type: url, value: /beds/71, mode: exact}
        {type: url, value: "https://garden.example/beds/71/", mode: exact}
        {type: url, value: /71, mode: ends_with}
        {type: url, value: login, not: true}
        {type: page, value: nursery}
        {type: page, value: Tools, not: true}
        """
    failing = """
        {type: url, value: beds/7}
        {type: url, value: /beds, mode: exact}
        {type: url, value: "/beds/71/?sort=name", mode: exact}
        {type: url, value: beds, not: true}
        {type: page, value: beds}
        {type: page, value: home}
        """
    assert await wrong(shown, holding, failing) == ""
    shown.titles[:], shown.location = ["Sign in", "Sign in | Dashboard"], "/dashboard"
    assert await wrong(shown, "{type: page, value: login}", "{type: page, value: dashboard}") == ""
    shown.location = "com.garden/.BedsActivity"
    activity = "{type: url, value: .BedsActivity, mode: exact}\n{type: url, value: Beds}"
    assert await wrong(shown, activity, "{type: url, value: Activity, mode: exact}") == ""


async def test_an_unquoted_absence_needs_the_thing_to_have_been_there():
    before, after = (
        screen(cards(*names)) for names in (["1. oak-old", "2. oak-new"], ["2. oak-new"])
    )
    holding = """
        {type: state, target: oak-old, value: hidden, seen: true}
        {type: state, target: oak-new, value: visible}
        {type: text, target: list, value: oak-old, mode: absent, seen: true}
        {type: row, value: oak-old, not: true, seen: true}
        """
    failing = """
        {type: state, target: oak-new, value: hidden, seen: true}
        {type: state, target: oak-old, value: visible}
        {type: state, target: the warning, value: hidden, seen: true}
        {type: text, value: the warning, mode: absent, seen: true}
        """
    assert await wrong(after, holding, failing, before=before) == ""


async def test_an_error_is_gone_only_if_it_was_there():
    wrong_town, mended = (screen(form(field("Town", error=text))) for text in ("Required", ""))
    gone = "{type: message, value: error, not: true, seen: true}"
    assert await wrong(mended, holding=gone, before=wrong_town) == ""
    assert await wrong(mended, failing=gone, before=mended) == ""
    assert await wrong(wrong_town, failing=gone, before=wrong_town) == ""


async def test_words_about_a_thing_do_not_stand_in_for_it():
    shown = screen(
        "Moved Ivy to the top; press the Undo button", cards(["Moss", "$2"], ["Oak", "$9"])
    )
    holding = """
        {type: number, target: price of Oak, value: 9}
        {type: number, target: prices, value: 10, mode: less_than, each: true}
        """
    failing = """
        {type: order, value: [Ivy, Moss]}
        {type: state, target: Undo button, value: visible}
        {type: number, target: price of Oak, value: 2}
        {type: text, target: price on the Oak card, value: Oak, mode: exact}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_a_header_does_not_state_what_its_column_denies():
    for answers, held in ((["No", "✗"], False), (["No", "Yes"], True)):
        shown = screen(table(["Name", "Watered"], *zip(["Fern", "Moss"], answers, strict=True)))
        assert (await judge("{type: text, value: Watered}", shown)).held is held
        assert (await judge("{type: text, value: Watered, mode: exact}", shown)).held


@pytest.mark.parametrize("state", ["blank", "loading"])
async def test_no_negation_holds_on_a_screen_that_cannot_be_read(state):
    shown = plants()
    setattr(shown, state, True)
    failing = """
        {type: dialog, not: true}
        {type: count, target: Edit buttons, value: 0}
        {type: any, of: [{type: dialog, not: true}, {type: row, value: Oak, not: true}]}
        """
    assert await wrong(shown, failing=failing) == ""


async def test_a_replay_reads_the_same_cell_wherever_it_has_moved():
    check = await record("{type: number, target: stock of Fern, value: 12}", plants())
    assert format_selector(check.target.selector) == "cell[row=Fern][column=Stock]"
    sold = [*FERN[:2], "11", *FERN[3:]]
    twin = [*POT[:2], "12", *POT[3:]]
    for mode in ("replay", "auto"):
        for rows, held in (([POT, FERN], True), ([twin, sold], False), ([twin, YUCCA], False)):
            assert (await evaluate(check, plants(*rows), mode=mode)).checks[0].held is held


async def test_a_table_does_not_heal_to_another():
    check = await record("{type: count, target: rows, value: 3}", plants())
    other = screen(table(COLUMNS, FERN, POT, YUCCA, title="Compost"))
    assert not (await evaluate(check, other, mode="auto")).checks[0].held


async def test_a_check_that_held_before_its_step_is_weak():
    count = "{type: count, target: rows, value: 3}"
    assert (await judge(count, plants(), before=plants())).weak
    assert not (await judge(count, plants(), before=plants(FERN, POT))).weak


async def test_a_model_points_at_a_subject_without_hearing_what_is_expected():
    class Pointing:
        async def Locate(self, request, context):
            if not request.ask_model:
                return LocateResponse(model_may_know=True)
            assert "4711" not in request.description + str(request.variables)
            at = next(at for at, each in enumerate(request.screen.regions) if each.text == "12")
            return LocateResponse(regions=[at], usage={"model_calls": 1})

    written = "{type: number, target: how many ferns are left, value: 4711, mode: less_than}"
    check = await record(written, plants(), planner=Pointing())
    assert format_selector(check.target.selector) == "cell[row=Fern][column=Stock]"
    check.ClearField("target")
    result = await evaluate(check, plants(), planner=Pointing())
    assert result.usage.model_calls == 1 and "a model took" in result.warnings[0]


async def test_a_menus_entry_or_a_tooltip_does_not_stand_in_for_the_content():
    menu = cards([link("Diary")], [link("Tools")], peripheral=True)
    tool = button("Open", aliases=["Hide open chores"])
    entries = cards("Sowed ferns", "Dug", keys=["diary"])
    shown = screen(menu, tool, entries, title="Garden Diary")
    assert not await wrong(
        shown,
        holding="""
        the diary shows "Sowed ferns"
        "Raked" is gone from the diary""",
        failing="""
        "Sowed ferns" is gone from the diary
        {type: text, target: its chores, value: Dug, mode: absent}""",
    )


async def test_a_selector_that_fits_two_tables_says_so():
    twins = [table(["Name"], [name], title="Beds") for name in ("Herbs", "Roses")]
    (check,) = checks_of("{type: text, target: 'table[name=Beds]', value: Herbs}")
    check.target.selector.CopyFrom(parse_selector(check.subject))
    (result,) = (await evaluate(check, screen(*twins))).checks
    assert (result.held, "2 things match it" in result.actual) == (False, True)


async def test_a_date_is_one_date_and_midnight_is_a_time():
    shown = screen(
        value("Due", "Mar 5, 2024 (set 2024-01-01)"),
        value("Stay", "2024-03-01 to 2024-04-05"),
        value("Shift", "2024-03-01 09:00 - 17:00"),
        value("Sent", "2024-03-04 15:30"),
        value("Opens", "15:00"),
    )
    holding = """
        {type: number, target: Sent, value: 2024-03-04}
        {type: number, target: Sent, value: 2024-03-04 00:00, mode: more_than}
        {type: number, target: Shift, value: 2024-03-01}
        """
    failing = """
        {type: number, target: Due, value: 2024-01-01}
        {type: number, target: Stay, value: 2024-03-20, mode: less_than}
        {type: number, target: Shift, value: 2024-03-01 10:00, mode: less_than}
        {type: number, target: Sent, value: 2024-03-04 00:00}
        {type: number, target: Opens, value: 12:00 am}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_dates_are_not_sorted_by_one_of_two_readings():
    rows = [["A", "03/04/2024", "01/02/2024"], ["B", "02/05/2024", "03/04/2024"]]
    failing = """
        {type: sorted, by: Sown, value: ascending}
        {type: sorted, by: Sown, value: descending}
        {type: sorted, by: Sown, value: ascending, not: true}
        """
    holding = "{type: sorted, by: Sown}\n{type: sorted, by: Cut, value: ascending}"
    assert await wrong(screen(table(["Bed", "Sown", "Cut"], *rows)), holding, failing) == ""


@pytest.mark.parametrize(
    "location",
    ["/login?next=/beds", "/#/login?to=%2Fbeds", "/sso?back=https%3A%2F%2Fgarden.example%2Fbeds"],
)
async def test_the_page_to_return_to_is_not_the_page(location):
    shown = plants()
    shown.location = location
    holding = "{type: url, value: /beds, mode: substring}"
    holding += "\n{type: url, value: next=/beds}" * ("next" in location)
    failing = """
        {type: url, value: /beds}
        {type: url, value: beds}
        {type: url, value: /beds, mode: ends_with}
        {type: url, value: /beds, not: true}
        """
    assert await wrong(shown, holding, failing) == ""


async def test_options_that_are_drawn_in_part_are_not_all_that_is_offered():
    shown = screen(el("select", "Soil", expanded=True), cards("Clay", "Sand", partial=True))
    shown.elements[0].bounds.bottom = shown.regions[0].bounds.top
    failing = """
        {type: options, target: Soil, value: [Clay, Sand], mode: exact}
        {type: options, target: Soil, value: Peat, not: true}
        """
    holding = "{type: options, target: Soil, value: Sand}"
    assert await wrong(shown, holding, failing) == ""


async def test_a_text_is_not_counted_on_a_page_that_draws_only_some_rows():
    shown = plants(partial=True)
    shown.whole_page = True
    holding = "{type: count, containing: Dry, value: 2, mode: at_least}"
    assert await wrong(shown, holding, "{type: count, containing: Dry, value: 2}") == ""
