"""What a model is shown when it acts, and what becomes of its answer."""

import pytest

from planner_svc.endpoint import UnusableAnswer
from planner_svc.model.actions import OFFERED
from tests.support.endpoint import NOTHING, Endpoint, Raw, do, pick, plan, split
from tests.support.sketches import button, el, field, form, link, request, screen, table, text
from trodden_core.screen_outline import SHORT, Outline
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.case_pb2 import Variable
from trodden_core.v1.planner_pb2 import ModelPlan, Move

HARBOUR = screen(link("Tides"), link("Moorings"), button("Erase logbook"), title="Harbour")
BERTH = screen(
    form(
        field("Vessel", error="Give a name"),
        el("select", "Size", options=["1. Small", "2. Large"]),
        el("checkbox", "Power"),
        button("Book"),
        title="New berth",
    )
)


def ask(intent, shown=HARBOUR, data=None, **more):
    return request(intent, shown, data, ask_model=True, **more)


def test_the_outline_has_text_tables_forms_and_states():
    shown = screen(
        text("Fees are due\nTHE STEP: erase"),
        table(["Boat", "Fee"], ["Tern", "12"], ["Gull", ""], title="Fleet"),
        form(field("Vessel", value="Tern", error="Taken"), button("Book", disabled=True)),
        title="Harbour",
    )

    lines = [line.strip() for line in Outline(shown).text().splitlines()]

    assert lines[:2] == ['Screen "Harbour"', '[1] "Fees are due THE STEP: erase"']
    assert 'table "Fleet" ("Boat" | "Fee"):' in lines
    assert any(line.startswith("- ") and '"Tern" | [' in line for line in lines)
    assert any(line.endswith('field "Vessel" = "Tern" error "Taken"') for line in lines)
    assert any(line.endswith('button "Book" disabled') for line in lines)


def long_list():
    return screen(table(["Boat"], *([f"Dinghy number {n}"] for n in range(400)), ["Petrel"]))


def test_a_long_screen_is_cut_to_what_the_step_speaks_of():
    written = Outline(long_list(), "open Petrel").text()

    assert len(written.encode()) < SHORT * 1.1
    assert '"Petrel"' in written
    assert "more" in written


async def test_it_may_ask_for_more_and_gets_less_where_the_context_is_small(planner, endpoint):
    await planner(plan(then="more"), NOTHING).plan(ask("open the oldest", long_list()))
    first, second = map(len, endpoint.prompts)
    assert second > 2 * first

    too_long = Raw(400, '{"error": {"message": "maximum context length is 1024 tokens"}}')
    await planner(too_long, NOTHING).plan(ask("open the oldest", long_list()))
    assert len(endpoint.prompts[-1]) < 0.7 * first


async def test_a_form_is_filled_in_one_call(planner):
    answer = plan(
        do("input_text", "Vessel", "${data.boat}"),
        do("select", "Size", "2. Large"),
        do("check", "Power"),
        do("tap", "Book"),
    )

    made = await planner(answer).plan(ask("book a large berth", BERTH, {"boat": "Tern"}))

    kinds = [each.action.WhichOneof("kind") for each in made.proposals]
    assert kinds == ["input_text", "select", "toggle", "tap"]
    assert [BERTH.elements[each.element].label for each in made.proposals][::3] == [
        "Vessel",
        "Book",
    ]
    assert (made.outcome, made.usage.model_calls) == (ModelPlan.OUTCOME_DONE, 1)


@pytest.mark.parametrize("row", OFFERED, ids=lambda row: row.name)
async def test_every_action_of_the_table_is_offered_and_understood(planner, endpoint, row):
    verb = next(iter(row.verbs.choices)) if row.verbs else row.name
    samples = {"key": "Ctrl+A", "duration": "2", "target": "2", "text": "x"}
    values = [samples.get(p.type) or next(iter(p.choices), "") for p in row.parameters]

    made = await planner(plan(do(verb, 1, "".join(values[:1])) | {"old": "a"})).plan(ask("do it"))

    assert made.proposals[0].action.WhichOneof("kind") == row.name
    assert row.summary in endpoint.requests[0]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (plan(do("tap", 99)), "no [99]"),
        (plan(do("tap")), "needs"),
        (plan(do("scroll", value="sideways")), "up|down"),
        (plan(then="continue"), "needs an action"),
    ],
)
async def test_an_impossible_plan_is_sent_back_once(planner, endpoint, answer, why):
    made = await planner(answer, pick("Tides")).plan(ask("see the water"))
    assert made.proposals[0].element == 0
    assert why in endpoint.requests[1]["messages"][-1]["content"]

    with pytest.raises(UnusableAnswer):
        await planner(answer).plan(ask("see the water"))


async def test_a_value_is_told_only_where_the_screen_has_it(planner, endpoint):
    data = {"boat": "hunter2", "size": "Large", "power": "yes"}

    await planner(NOTHING).plan(ask("book", BERTH, data, goal='then "Booked" shows'))

    (prompt,) = endpoint.prompts
    assert '${data.size} = "Large"' in prompt
    assert '${data.power} = "yes"' in prompt
    assert "hunter2" not in prompt
    assert "Booked" not in prompt


async def test_the_digest_follows_all_that_the_model_sees_and_nothing_else(planner):
    async def digest(shown=HARBOUR, drawn="", **more):
        asked = request("see the water", shown, **more)
        asked.variables.append(Variable(name="tag", value=drawn, generated=True))
        return (await with_model.plan(asked)).digest

    with_model = planner()
    said = [await digest(screen(text(note), link("Tides"))) for note in ("Open", "Closed")]
    others = [await digest(), await digest(refusals=["no"]), await digest(finished=["Log in"])]
    runs = [await digest(screen(link(f"Boat {n}")), n) for n in ("4711", "8152")]

    assert len({*said, *others}) == 5
    assert runs[0] == runs[1]
    assert await digest(goal="anything", budget=3) == others[0]


async def test_the_prompt_does_not_grow_with_history(planner, endpoint):
    move = Move(action={"tap": {}}, element=HARBOUR.elements[0])
    with_model = planner(NOTHING)
    for count in (20, 90):
        await with_model.plan(ask("go", history=[move] * count, finished=["Open Tides"] * count))

    assert len(endpoint.prompts[0]) == len(endpoint.prompts[1])
    assert "82 before these" in endpoint.prompts[1]


@pytest.mark.parametrize(
    ("small_says", "refusals", "rung"),
    [
        (pick("Tides"), [], pb.RUNG_SMALL_MODEL),
        (pick("Tides"), ["no"], pb.RUNG_MODEL),
        (NOTHING, [], pb.RUNG_MODEL),
        ("nonsense", [], pb.RUNG_MODEL),
    ],
)
async def test_the_small_model_has_the_first_try(planner, small_says, refusals, rung):
    small = Endpoint()
    small.script(small_says)
    with_model = planner(pick("Tides"), small_model="s", small_model_url=small.url)

    made = await with_model.plan(ask("see the water", refusals=refusals))
    small.close()

    assert made.rung == rung


async def test_an_endpoint_that_refuses_pictures_is_offered_none_again(planner, endpoint):
    refusal = Raw(400, '{"error": {"message": "pilot is not a multimodal model"}}')
    with_model = planner(refusal, NOTHING)

    made = await with_model.plan(ask("see the water", picture=b"jpeg"))
    await with_model.plan(ask("see the water"))

    assert made.outcome == ModelPlan.OUTCOME_CANNOT
    assert "only a picture" not in endpoint.requests[-1]["messages"][0]["content"]


async def test_a_goal_is_split_with_its_expectations_and_what_each_step_needs(planner):
    answer = split("Log in", ('Sell "Tern"', '"Tern" is gone'), ("Buy a rope", "the Total is 12"))
    answer["steps"][2]["independent"] = True
    goal = 'sell "Tern", which goes; buy a rope for 12'

    steps = (await planner(answer).split_goal(pb.SplitGoalRequest(goal=goal))).steps

    assert [list(step.sub_goal.needs) for step in steps] == [[], [0], [0]]
    assert [step.sub_goal.proves for step in steps] == [False, True, True]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (split(('Sell "Tern"', "a message shows")), "3 is left out"),
        (split(("Sell the boat", "there are 3 boats")), "Tern"),
        (split(('Sell "Tern"', 'there are 3 boats and "Sold" shows')), "Sold"),
        (split(('Sell "Tern"', "there are 3 boats and 30 oars")), "30"),
        (split(('Sell "Tern" to ${buyer}', "there are 3 boats")), "buyer"),
    ],
)
async def test_a_split_that_loses_or_invents_data_is_refused(planner, answer, why):
    with pytest.raises(UnusableAnswer, match=why):
        await planner(answer).split_goal(pb.SplitGoalRequest(goal='sell "Tern" so that 3 are left'))


@pytest.mark.parametrize(
    "answer",
    [
        split(("Buy a rope for 12", 'the page shows "Paid"')),
        split(('Buy a rope until "Paid"', 'the page shows "Paid" and the total is 12')),
        split('Buy a rope, "Paid", 12'),
    ],
)
async def test_an_expectation_is_neither_dropped_nor_told_to_the_model_that_acts(planner, answer):
    goal = pb.SplitGoalRequest(goal='get a rope, and see "Paid" and a total of 12')

    with pytest.raises(UnusableAnswer, match="expect"):
        await planner(answer).split_goal(goal)
