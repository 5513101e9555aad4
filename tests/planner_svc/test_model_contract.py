"""What any endpoint must do, however poor its judgement. See `make test-model`."""

import io
import os

import pytest
from PIL import Image

from perception_svc.pixels.model_screenshot import mark
from planner_svc.model import schemas
from planner_svc.model.client import Model, Question
from planner_svc.settings import ModelSettings
from tests.support.endpoint import Endpoint
from tests.support.sketches import button, field, link, request, screen
from trodden.hosting.services import fallback_planner
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.perception_pb2 import MarkRequest

# Read now, since the suite hides them from every test.
REAL = os.environ.get("TRODDEN_MODEL_URL"), os.environ.get("TRODDEN_MODEL", "")
SEES = os.environ.get("TRODDEN_VISION_MODEL")


@pytest.fixture(scope="module")
def address(pytestconfig):
    if pytestconfig.getoption("--real-model"):
        yield REAL
    else:
        endpoint = Endpoint()
        yield endpoint.url, ""
        endpoint.close()


@pytest.fixture
async def with_model(address, monkeypatch):
    monkeypatch.setenv("TRODDEN_MODEL_RETRIES", "0")
    with_model = fallback_planner(*address)
    yield with_model
    await with_model.close()


async def ask(url, name, choices):
    model = Model(url, name, pb.RUNG_MODEL, ModelSettings(model_url=url, model_retries=0))
    schema = schemas.record(word=schemas.one_of(choices), end=schemas.one_of(["."]))
    try:
        return await model.ask(Question("Be brief.", (), "Name a river.", schema, 60), pb.Usage())
    finally:
        await model.close()


def assert_one_counted_call(usage):
    assert usage.model_calls == 1
    assert 0 < usage.prompt_tokens <= 900
    assert usage.completion_tokens > 0


@pytest.mark.parametrize("choices", [["qzx", "vvk"], ["熔炉 (甲)", "£5 & {more}"]])
async def test_the_schema_binds_whatever_the_question(address, choices):
    answer = await ask(*address, choices)

    assert answer.fields["word"] in choices
    assert 0 < answer.confidence("word", "end") <= 1


async def test_the_model_is_found_when_none_is_named(address):
    assert (await ask(address[0], "", ["only"])).fields["word"] == "only"


async def test_an_action_names_a_control_of_the_screen_or_none(with_model):
    shown = screen(link("Tides"), link("风力"), button("Delete all"), title="Harbour")

    decision = await with_model.plan_next(
        request("see how rough the sea is", shown, ask_model=True)
    )

    assert decision.HasField("abstain") or decision.proposal.element in (0, 1)
    assert decision.rung == pb.RUNG_MODEL
    assert decision.reason
    assert_one_counted_call(decision.usage)


async def test_typed_text_is_the_datum_and_nothing_else(with_model):
    shown = screen(field("Vessel"), field("Berth"))

    decision = await with_model.plan_next(
        request("Fill in", shown, {"boat": "Tern"}, ask_model=True)
    )

    assert (
        decision.HasField("abstain") or decision.proposal.action.input_text.text == "${data.boat}"
    )
    assert_one_counted_call(decision.usage)


async def test_a_sentence_gives_checks_or_a_problem(with_model):
    sentence = 'we are greeted with "Ahoy"'

    reply = await with_model.compile_sentence(pb.CompileRequest(sentence=sentence, ask_model=True))

    assert bool(reply.problem) != bool(reply.checks)
    assert all(check.text.value in sentence for check in reply.checks)
    assert_one_counted_call(reply.usage)


async def test_a_goal_gives_steps_that_end_in_a_check_or_a_problem(with_model):
    reply = await with_model.split_goal(pb.SplitGoalRequest(goal="删掉旧船票", ask_model=True))

    assert reply.problem or reply.steps[-1].assertions
    assert_one_counted_call(reply.usage)


async def test_a_suggestion_is_a_line_of_the_screen(with_model):
    lines = ["Berth booked", "Weather"]

    reply = await with_model.suggest(pb.SuggestRequest(intent="book it", new_lines=lines))

    assert {check.text.value for check in reply.checks} <= set(lines)
    assert_one_counted_call(reply.usage)


async def test_a_picture_gives_a_summary_and_a_numbered_control_or_none(
    address, monkeypatch, pytestconfig
):
    if pytestconfig.getoption("--real-model") and not SEES:
        pytest.skip("TRODDEN_VISION_MODEL is not set")
    monkeypatch.setenv("TRODDEN_VISION_MODEL", SEES or "eyes")
    shown, shot = screen([button(), button(), button()], title="Harbour"), io.BytesIO()
    Image.new("RGB", (shown.width, shown.height), "white").save(shot, "PNG")
    picture = mark(MarkRequest(screen=shown, screenshot=shot.getvalue())).picture
    with_model = fallback_planner(*address)

    decision = await with_model.plan_next(
        request("sound it", shown, ask_model=True, picture=picture)
    )
    await with_model.close()

    assert decision.rung == pb.RUNG_SCREENSHOT
    assert decision.HasField("abstain") or decision.proposal.element in (0, 1, 2)
    assert "error banner" in decision.visual_summary
    assert decision.usage.model_calls == 1
