"""What any endpoint must do, however poor its judgement. See `make test-model`."""

import os
from contextlib import suppress
from typing import Literal

import pytest
from pydantic import BaseModel

from planner_svc.endpoint import Models, UnusableAnswer, system, user
from tests.support.endpoint import Endpoint, pick, point, split
from tests.support.sketches import button, link, request, screen, text
from trodden.hosting.services import model_planner, model_settings
from trodden_core.v1 import planner_pb2 as pb

# Read now, since the suite hides them from every test.
REAL = os.environ.get("TRODDEN_MODEL_URL"), os.environ.get("TRODDEN_MODEL", "")
HARBOUR = screen(text("Berth booked"), link("Tides"), button("Delete all"), title="Harbour")


@pytest.fixture
def address(pytestconfig):
    """A function of the answer that a stand-in gives where there is no real model."""
    endpoint = Endpoint()

    def address(answer):
        endpoint.script(answer)
        return REAL if pytestconfig.getoption("--real-model") else (endpoint.url, "")

    yield address
    endpoint.close()


@pytest.fixture
async def asked(address):
    """The reply, or None where the endpoint works and its model talks nonsense."""

    async def asked(method, message, answer):
        with_model = model_planner(*address(answer))
        try:
            with suppress(UnusableAnswer):
                reply = await getattr(with_model, method)(message)
                assert reply.usage.model_calls
                assert 0 < reply.usage.prompt_tokens / reply.usage.model_calls <= 2500
                return reply
        finally:
            await with_model.close()

    return asked


class Word(BaseModel):
    word: Literal["qzx", "熔炉 (甲)", "£5 & {more}"]


@pytest.mark.parametrize("named", [True, False])
async def test_the_schema_binds_whatever_the_question(address, named):
    url, name = address({"word": "qzx"})
    models, usage = Models(model_settings(url, name * named)), pb.Usage()

    answer = await models.large.ask([system("Be brief."), user("Name a river.")], Word, usage)
    await models.close()

    assert isinstance(answer, Word)
    assert usage.model_calls == 1


async def test_a_plan_names_only_elements_of_the_screen(asked):
    question = request("see how high the sea is", HARBOUR, ask_model=True)

    if made := await asked("plan", question, pick("Tides")):
        assert made.outcome
        assert all(each.element < len(HARBOUR.elements) for each in made.proposals)


async def test_a_sentence_gives_checks_or_goes_to_a_review(asked):
    sentence = pb.CompileRequest(sentence='we are greeted with "Ahoy"')
    answer = {"checks": [{"type": "text", "value": ["Ahoy"]}]}

    if reply := await asked("compile_sentence", sentence, answer):
        assert bool(reply.review) != bool(reply.checks)
        assert all("Ahoy" in str(check) for check in reply.checks)


async def test_a_goal_gives_steps_that_keep_its_data(asked):
    goal = pb.SplitGoalRequest(goal='get rid of the ticket "Dover"')

    if reply := await asked("split_goal", goal, split('Delete the ticket "Dover"')):
        assert "Dover" in str(reply.steps)


async def test_evidence_is_a_text_of_the_screen(asked):
    question = pb.SuggestRequest(intent="book it", screen=HARBOUR)

    if reply := await asked("suggest", question, point("Berth booked")):
        assert {check.text.value for check in reply.checks} <= {e.label for e in HARBOUR.elements}
