"""Steps that have no pattern of their own: the screen's names say how each is to be read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner_svc.rules import plan_next
from tests.support.policy import allowed
from tests.support.sketches import (
    button,
    carry_out,
    el,
    field,
    link,
    request,
    rows,
    screen,
    table,
    text,
)

BOATS = screen(
    [link("Boats", link="/boats", navigation=True), field("Search", id="all", navigation=True)],
    field("Search", id="these"),
    table(
        ["Boat", "Length (m)", "Actions"],
        *(
            [link(name, link=f"/boats/{length}"), text(length), button("Moor")]
            for name, length in (("1. Sea Gull", "7"), ("2. Tern", "9"), ("3. 海燕", "12"))
        ),
    ),
)
CARDS = screen(*rows(["Tern", "Gull"], button("Rename boat"), button("Delete boat")))
BOOKING = screen(
    el("heading", "Book a berth"),
    *(
        field(label, form=1, section="Book a berth")
        for label in ("Name of the boat", "Skipper's e-mail", "Home port", "船员人数")
    ),
    el("select", "Urgency", options=["1. Today", "2. This week"], form=1, section="Book a berth"),
    field("Source editor", input_type="multiline", form=1, section="Book a berth"),
    button("Book", input_type="submit", form=1, section="Book a berth"),
    el("heading", "Harbour news"),
    field("Skipper's e-mail", id="news", form=2, section="Harbour news"),
    button("Subscribe", input_type="submit", form=2, section="Harbour news"),
)


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ('Moor the boat "Tern"', "tap Moor@2. Tern"),
        ("Click Moor in the Sea Gull row", "tap Moor@1. Sea Gull"),
        ('In the row for "Tern" click Moor', "tap Moor@2. Tern"),
        ("Locate Tern and click Moor", "tap Moor@2. Tern"),
        ("点击名为 海燕 的记录的 Moor", "tap Moor@3. 海燕"),
        ("Click Moor for the last boat", "tap Moor@3. 海燕"),
        ('Open the vessel "Tern"', "tap 2. Tern"),
        ("Open the second boat", "tap 2. Tern"),
        ("Type tern in the search box above the table", "type these tern"),
        ('Moor the boat "Gull"', "abstain"),
        ('Open the boat "Petrel"', "abstain"),
        ("Scuttle Tern", "abstain"),
    ],
)
def test_a_table_is_worked_by_the_names_in_it(intent, done):
    assert carry_out(intent, BOATS) == [done]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Type Salt in the Wind into the name field", ["type Name of the boat Salt in the Wind"]),
        ("Set the Port to Isle of Man", ["type Home port Isle of Man"]),
        ("Type Drop in as the home port", ["type Home port Drop in"]),
        ("Enter home port Oban", ["type Home port Oban"]),
        ("Change Home port from Oban to Port Ellen", ["type Home port Port Ellen"]),
        ("In the Home port box write Oban!", ["type Home port Oban!"]),
        ("船员人数输入 4", ["type 船员人数 4"]),
        ("输入船员人数4", ["type 船员人数 4"]),
        ('Write "Ahoy" as the body', ["type Source editor Ahoy"]),
        ("Set the urgency to This week", ["select Urgency This week"]),
        ("Choose urgency Today", ["select Urgency Today"]),
        ("Enter a@b.c as the e-mail on the Harbour news form", ["type news a@b.c"]),
        ("Enter a@b.c as the e-mail", ["ambiguous"]),
        ("Set the urgency to Week", ["abstain"]),
        ("Type 5 in the phone field", ["abstain"]),
        ("Type Oban into Next port", ["abstain"]),
    ],
)
def test_a_value_is_what_is_left_beside_the_fields_name(intent, done):
    assert carry_out(intent, BOOKING) == done


def test_a_steps_words_and_data_choose_among_forms():
    assert carry_out("Subscribe", BOOKING, data={"email": "a"}) == [
        "type news ${data.email}",
        "tap Subscribe",
    ]
    done = carry_out("Fill in the form", BOOKING, data={"email": "a", "homePort": "b"})
    assert sorted(done) == [
        "type Home port ${data.homePort}",
        "type Skipper's e-mail ${data.email}",
    ]


@pytest.mark.parametrize("intent", ["Tap the menu button at the top", "点击右上角菜单按钮"])
def test_a_corner_and_a_kind_do_not_stand_in_for_a_name(intent):
    assert carry_out(intent, screen([text("Harbour"), button("Search")])) == ["abstain"]


def test_a_lone_field_takes_no_value_of_another_kind():
    assert carry_out("Type a@b.c in the email field", screen(field("PIN code"))) == ["abstain"]


@pytest.mark.parametrize(
    ("earlier", "intent", "done"),
    [
        (['Type "Gull" into Name', "Tap Save"], "Delete it", "tap Delete boat@Gull"),
        (["Open Tern", "Go back"], "Delete that boat", "tap Delete boat@Tern"),
        (["Open Tern", "Edit it", "Go back"], "Delete it", "tap Delete boat@Tern"),
        (["Open Tern", "Open Gull"], "删除该记录", "tap Delete boat@Gull"),
        (["Open Tern", 'Add the boat "Petrel"'], "Delete it", "ambiguous"),
        (["Open Tern", 'Type "Petrel" into Name'], "Delete it", "ambiguous"),
        (['Type "Gull" into Name', 'Type "Tern" into Tender'], "Delete it", "ambiguous"),
        (["Open Tern II"], "Delete it", "ambiguous"),
        ([], "Delete it", "ambiguous"),
    ],
)
def test_a_pronoun_means_the_row_of_the_latest_step_that_named_one(earlier, intent, done):
    assert carry_out(intent, CARDS, finished=earlier) == [done]


def test_on_a_records_own_page_a_pronoun_means_no_row_of_it():
    page = screen(*rows(["Tern", "Gull"], button("Delete")), title="Petrel")
    assert carry_out("Delete it", page, finished=["Tap Tern", "Tap Petrel"]) == ["ambiguous"]


def test_the_policy_holds_a_planner_to_the_control_of_the_row_that_is_named():
    shown = screen(*rows(["Tern", "Gull"], button("Edit"), button("Delete"), button("Share")))
    for intent in ("Click Delete in the Tern row", "Remove Tern", "点击 Tern 的删除"):
        assert allowed(intent, shown) == ["Delete@Tern"]


@pytest.mark.parametrize("opener", [link("New boat", link="/new"), button("New boat")])
def test_a_filled_form_is_sent_by_its_button_and_not_by_what_opened_it(opener):
    form = screen(opener, field("Name", form=1), button("Submit boat", input_type="submit", form=1))
    assert carry_out("Create a new boat", screen(opener), form, data={"name": "Tern"}) == [
        "tap? New boat",
        "type Name ${data.name}",
        "tap Submit boat",
    ]


def test_again_is_no_part_of_a_name():
    assert carry_out("Open the menu again", screen(button(icon_hint="menu"))) == ["tap menu"]


def test_renaming_opens_the_rows_form_and_sends_it():
    asking = screen(field("Boat name"), [button("Cancel"), button("Rename")], dialog="Rename")
    assert carry_out('Rename the boat "Gull" to "Petrel"', CARDS, asking) == [
        "tap? Rename boat@Gull",
        "type Boat name Petrel",
        "tap Rename",
    ]


@pytest.mark.parametrize(
    ("title", "labels", "answer"),
    [
        ("Delete Tern", ["No, keep it", "Yes, I am sure"], "tap Yes, I am sure"),
        ("Delete Tern", ["Back", "Delete for good"], "tap Delete for good"),
        ("Delete Tern", ["Back", "Delete all"], "abstain"),
        ("Boats", ["Delete"], "abstain"),
    ],
)
def test_confirm_answers_the_page_that_the_step_brought_up(title, labels, answer):
    page = screen(text("Tern"), *map(button, labels), title=title)
    assert carry_out("Delete Tern and confirm", CARDS, page) == ["tap Delete boat@Tern", answer]


@pytest.mark.parametrize(
    "clause", ["wait for the list to update", "wait until the results have loaded", "等待列表刷新"]
)
def test_waiting_for_nothing_by_name_needs_no_action(clause):
    assert carry_out(f"Tap Tern, {clause}", CARDS) == ["tap Tern"]


def test_a_search_button_that_shows_no_field_opens_the_search():
    narrow = screen(button("Search", input_type="submit", form=1))
    wide = screen([field("Search", id="q", form=1), button("Go", input_type="submit", form=1)])
    assert carry_out('Search for "tern"', narrow, wide) == ["tap? Search", "type q tern", "tap Go"]


@pytest.mark.parametrize(
    ("intent", "shown", "guess"),
    [
        ('Moor the boat "Tern"', BOATS, False),
        ("Sign in", screen(button("Log in")), False),
        ("Type Oban into Home port", BOOKING, False),
        ("Type Oban into the port", BOOKING, True),
        (
            "Save",
            screen(field("Name", form=1), button("Create", input_type="submit", form=1)),
            True,
        ),
        ("Open Tides", screen(button(icon_hint="menu")), True),
        ("Open Tides from the Charts menu", screen(button("Charts", expanded=False)), False),
    ],
)
def test_a_proposal_says_whether_it_is_a_guess(intent, shown, guess):
    decision = plan_next(request(intent, shown))
    assert decision.HasField("proposal")
    assert decision.proposal.guess is guess


@pytest.mark.parametrize(
    ("intent", "judgement"),
    [
        ("Tap Tides", False),
        ('Moor the boat "Petrel"', False),
        ("Type 4 into Draught", False),
        ("Scuttle Tern", True),
        ("pick the longest boat", True),
    ],
)
def test_abstaining_tells_a_missing_name_from_a_step_for_a_model(intent, judgement):
    decision = plan_next(request(intent, BOATS))
    assert decision.HasField("abstain")
    assert decision.abstain.needs_judgement is judgement


PIECES = [
    *("Tap", "type", "set", "choose", "in", "to", "as", "the", "and", "of", "it", "first", "row"),
    *(
        "Moor",
        "Tern",
        "Search",
        "Home port",
        '"x"',
        "(",
        ")",
        ",",
        ":",
        "的",
        "在",
        "把",
        "输入",
        "中",
    ),
]


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join))
def test_any_words_get_an_answer(intent):
    for shown in (BOATS, BOOKING):
        assert plan_next(request(intent, shown)).reason


def test_a_link_that_is_named_in_part_does_not_stand_in_for_a_filled_forms_button():
    page = screen(
        link("Create berth", link="/new"),
        field("Vessel", form=1),
        button("Create and moor", form=1, input_type="submit"),
    )
    done = carry_out("Fill in the form and tap Create", page, data={"Vessel": "Tern"})
    assert done[0].startswith("type Vessel") and "tap Create berth" not in done


def test_a_command_beside_real_tabs_is_no_tab():
    page = screen([el("tab", "Moored"), el("tab", "At sea")], button("Archive", navigation=True))
    assert carry_out("Go to the Archive tab", page) == ["abstain"]
    assert carry_out("Tap Archive", page) == ["tap Archive"]
