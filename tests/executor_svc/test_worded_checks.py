"""Sentences that give the sense of a screen, judged on right and subtly wrong screens."""

import pytest

from perception_svc.screen import perceive
from tests.support import trees
from tests.support.judging import judge, wrong
from tests.support.sketches import (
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


def page(line):
    return screen(section("Garden", line))


@pytest.mark.parametrize(
    ("sentence", "holding", "failing"),
    [
        (
            "The page says the plant names don't match",
            "The two plant names didn't match.",
            [
                "The plant names match.",
                "The bed names do not match.",
                "Plant names match, not beds",
            ],
        ),
        (
            "The page asks whether to delete Fern",
            "Do you want to delete the plant Fern?",
            ["Delete Fern", "Delete Moss?", "Could not delete it. Keep Fern?"],
        ),
        (
            "The page says the gate opens on Mondays at 9",
            "The gate opens on Mondays at 9.",
            ["The gate opens on Fridays at 9.", "The gate opens on Mondays at 10."],
        ),
        (
            'A message says the bed "has been sown"',
            "Bed 'Herbs' has been sown.",
            ["The lawn has been sown", "The bed has not been sown"],
        ),
        ("提示信息指出名称没有填写", "必填的 名称 没有被填写", ["名称已填写，价格没有保存"]),
        (
            "A message says the bed is now marked as sown",
            'The bed "Herbs" is now marked as sown',
            ["The bed will be marked as sown", "The bed is not marked as sown"],
        ),
    ],
)
async def test_a_reported_clause_denies_what_the_line_does(sentence, holding, failing):
    assert await wrong(page(holding), sentence, before=page("Beds")) == ""
    for line in failing:
        assert await wrong(page(line), failing=sentence, before=page("Beds")) == ""


async def test_a_row_that_tells_of_replies_is_no_reply():
    shown = screen(section("Frost", cards([link("More", link="/f"), link("4 replies", link="/r")])))
    assert await wrong(shown, '"Frost" has 4 replies', '"Frost" has 1 reply') == ""


async def test_a_count_that_the_page_gives_is_read_where_no_list_is_found():
    shown = screen(section("Frost", "3 replies", "Cover the beds."))
    failing = 'The topic has 2 replies\n"Drought" has 3 replies'
    assert await wrong(shown, "The topic has 3 replies", failing) == ""
    several = screen(section("Frost", "3 replies"), section("Hail", "1 reply"))
    assert await wrong(several, failing="The topic has 3 replies") == ""


@pytest.mark.parametrize(
    ("part", "sentence", "holds"),
    [
        ("Add up to 5 photos", "The album has 5 photos", False),
        ("Wishlist: 3 items", "The cart has 3 items", False),
        ("10 results per page", "There are 10 results", False),
        ("1-10 results", "There are 10 results", False),
        (el("button", "Load 3 replies"), "The topic has 3 replies", False),
        (el("button", "5"), "There are 5 buttons", False),
        ("Album (5 photos)", "The album has 5 photos", True),
        ("By Ann · 3 replies", "The topic has 3 replies", True),
        ("Found 10 results.", "There are 10 results", True),
    ],
)
async def test_a_limit_an_offer_or_another_things_number_is_no_count(part, sentence, holds):
    assert (await judge(sentence, screen(section("Shed", part)))).held == holds


async def test_a_reply_that_speaks_of_replies_does_not_give_their_number():
    shown = screen(section("Replies", cards(["Ann", "I got 3 replies last time"])))
    assert await wrong(shown, failing="There are 3 replies") == ""


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        (link("Your price: $5"), True),
        (link("Price before discount: $5"), False),
        ("Old price: $5", False),
    ],
)
async def test_an_amount_is_not_read_after_the_caption_of_another_thing(line, holds):
    assert (await judge('the price is "$5"', screen(section("Shed", line)))).held == holds


async def test_the_pager_is_known_by_its_markup():
    shown = screen(
        section("Beds", "Bed 2 of 9"), group("section", "Page 1 of 2", keys=["pagination"])
    )
    assert await wrong(shown, 'The pager reads "Page 1 of 2"', 'The pager reads "Bed 2 of 9"') == ""


async def test_a_name_that_is_called_so_or_written_in_full_may_be_absent():
    shown = screen(link("New bed", link="/n"), table(["Bed", "Keeper"], ["North", "Ann Lee"]))
    holding = 'There is no bed called "South"\nBo Lee is not in the results'
    assert await wrong(shown, holding, 'There is no bed called "North"') == ""


async def test_a_caption_that_goes_on_names_another_amount():
    assert await wrong(page("Total savings: $5"), failing="The total is $5") == ""
    assert await wrong(page("Total due: $5"), "The total is $5") == ""


async def test_a_count_of_notes_is_not_the_note():
    shown = screen(section("Ann", value("Notes", "4")))
    assert await wrong(shown, "Notes is 4", 'The note says "4"') == ""


async def test_a_word_for_the_kind_of_row_is_not_its_name():
    shown = screen(table(["Ref", "Buyer", "Plants"], ["B-17", "Ann Lee", "3"], ["B-18", "Bo", "1"]))
    holding = """
        Order B-17 is in the table
        Customer Ann Lee is in the table
        Order B-19 is not in the table
        "Bo Lee" is not in the table
        Ann Smith is not in the table
        In the table, Bo has 1 plants
    """
    failing = """
        Order B-17 is not in the table
        Customer Ann Lee is not in the table
        The B-17 order is not in the table
        The Ann Lee booking is not in the table
        Gardener Ann Lee is not in the table
        The table does not contain the Ann Lee order
        Order B-19 is in the table
        Customer Lee is in the table
        In the table, Bo has 2 plants
    """
    assert await wrong(shown, holding, failing) == ""


async def test_a_status_is_read_in_the_rows():
    def orders(*stages):
        rows = ([f"B-{at}", stage] for at, stage in enumerate(stages, 11))
        return screen(table(["Ref", "Stage"], *rows), title="Orders")

    before, now = orders("shipped", "pending", "cancelled"), orders("shipped", "pending", "pending")
    holding = """
        B-11 is shipped
        Two orders are pending
        There are 2 pending orders
        No order is cancelled
    """
    failing = """
        Order B-12 is now shipped
        There are 3 pending orders
        There are no pending orders
        There are no open orders
    """
    assert await wrong(now, holding, failing, before) == ""


@pytest.mark.parametrize(
    ("sown", "newest"),
    [
        (["2024-03-01 09:00", "2024-03-01 11:30", "2024-02-09 12:00"], "Oak"),
        (["2 hours ago", "3 days ago", "5 minutes ago"], "Elm"),
        (["2024-03-01", "2024-03-01", "2024-02-09"], None),
        (["01/03/2024", "02/02/2024", "01/01/2024"], None),
    ],
)
async def test_the_newest_row_is_known_by_its_date(sown, newest):
    names = ["Ivy", "Oak", "Elm"]
    shown = screen(table(["Plant", "Sown"], *map(list, zip(names, sown, strict=True))))
    for name in names:
        claim = f'The newest entry says "{name}"'
        assert await wrong(shown, *((claim, "") if name == newest else ("", claim))) == ""


async def test_a_search_for_an_article_or_a_link_to_it_does_not_open_it():
    claims = "The Pruning article is open\nThe Pruning article is displayed"
    assert await wrong(screen(link("Edit"), title="Pruning"), claims) == ""
    for title in ("Search results for: Pruning", "Guides"):
        assert await wrong(screen(link("Pruning"), title=title), failing=claims) == ""


async def test_a_dialog_asks_for_what_its_field_is_called():
    asking = "A dialog asks for a reason"
    shown = screen(form(field("Reason")), dialog="Remove Fern")
    assert await wrong(shown, asking, "A dialog asks for a password") == ""
    assert await wrong(screen(form(field("Reason"))), failing=asking) == ""


async def test_a_box_is_named_by_its_row_and_column():
    def box(column, checked):
        return el("checkbox", column, checked=checked)

    shown = screen(
        table(
            ["Name", "Sown", "Shaded"],
            ["Red Kale", box("Sown", True), box("Shaded", False)],
            ["Leek", box("Sown", False), box("Shaded", True)],
        )
    )
    holding = """
        Red Kale is ticked as Sown
        Red Kale is not ticked as Shaded
        {type: state, target: Red Kale Sown, value: checked}
    """
    failing = """
        Leek is ticked as Sown
        Leek is not ticked as Shaded
        Moss is not ticked as Sown
    """
    assert await wrong(shown, holding, failing) == ""


async def test_results_that_count_their_matches_are_still_results():
    def result(name):
        title = trees.link(name, link=f"/{name}"), trees.text(" (1 match found)", inline=True)
        return trees.heading(*title, across=True, level=2), trees.text("Likes shade")

    heading = trees.heading("Fern matched 2 pages:", level=1)
    shown = perceive(trees.tree(trees.box(heading, *result("Moss"), *result("Ivy"))))
    holding, failing = "The results include Moss and Ivy", "The results include Fern"
    assert await wrong(shown, holding, f'{failing}\nThe results do not include "Moss"') == ""


async def test_a_counter_is_the_one_line_of_its_wording():
    shown = screen(section("Beds", "12 plants in 3 beds", "4 wishes", "Sown: 2", "Sown: 5"))
    right = ['The summary reads "12 plants in 3 beds"', 'The wish counter shows "4 wishes"']
    assert await wrong(shown, right[0], 'The summary reads "12 plants in 4 beds"') == ""
    assert await wrong(shown, right[1], 'The cart counter shows "4 wishes"') == ""
    assert await wrong(shown, 'The counter says "4 wishes"', 'The counter says "Sown: 2"') == ""
