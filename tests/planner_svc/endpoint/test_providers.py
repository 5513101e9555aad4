"""One question works on every provider's stand-in."""

from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from planner_svc.endpoint import ContextOverflow, PicturesRefused, system, user
from tests.support import providers as p
from trodden_core.v1.planner_pb2 import Usage


class Tap(BaseModel):
    do: Literal["tap"]
    on: int
    times: Literal[1, 2] = 1


class Pick(BaseModel):
    do: Literal["pick"]
    option: Literal['the "Tern"', "", "海鸥"] | None = None


class Plan(BaseModel):
    actions: list[Annotated[Tap | Pick, Field(discriminator="do")]] = Field(max_length=5)


PLAN = {"actions": [{"do": "tap", "on": 3}, {"do": "pick", "option": 'the "Tern"'}]}
QUESTION = [system("Steer."), user("Choose a boat.")]
# The requests for the first answer, and whether the schema ends up in the prompt.
PROVIDERS = {
    p.Vllm: (1, False),
    p.VllmThinking: (3, False),
    p.LlamaServer: (1, False),
    p.Ollama: (2, False),
    p.OpenAi: (1, False),
    p.OpenAiReasoning: (4, False),
    p.Anthropic: (3, False),
    p.AnthropicAsDocumented: (3, True),
    p.Gemini: (2, False),
    p.DashScope: (4, True),
    p.DashScopeThinking: (4, True),
    p.DeepSeek: (3, True),
}


@pytest.mark.parametrize("kind", PROVIDERS)
async def test_it_answers_and_the_second_question_takes_one_request(kind, serve, connect):
    provider = serve(kind, PLAN)
    model, usage = connect(provider).large, Usage()

    first = await model.ask(QUESTION, Plan, Usage(), max_tokens=200)
    requests = len(provider.requests)
    second = await model.ask(QUESTION, Plan, usage, max_tokens=200)

    assert first == second == Plan.model_validate(PLAN)
    assert (requests, "JSON Schema" in p.text_of(provider.requests[-1])) == PROVIDERS[kind]
    assert (len(provider.requests), usage.model_calls) == (requests + 1, 1)
    assert (usage.completion_tokens > p.THOUGHTS) == kind.thinks


@pytest.mark.parametrize("kind", PROVIDERS)
async def test_a_prompt_that_is_too_long_is_an_overflow(kind, serve, connect):
    model = connect(serve(kind, PLAN)).large

    with pytest.raises(ContextOverflow):
        await model.ask([user("berth " * 30_000)], Plan, Usage())

    assert await model.ask(QUESTION, Plan, Usage())


@pytest.mark.parametrize("kind", [p.LlamaServer, p.VllmThinking])
async def test_a_prompt_that_leaves_no_room_is_an_overflow(kind, serve, connect):
    with pytest.raises(ContextOverflow):
        await connect(serve(kind, PLAN)).large.ask([user("berth " * 8188)], Plan, Usage())


@pytest.mark.parametrize("kind", PROVIDERS)
async def test_a_picture_is_sent_or_its_refusal_is_told_apart(kind, serve, connect):
    provider = serve(kind, PLAN)
    model = connect(provider).large
    await model.ask(QUESTION, Plan, Usage())
    dialect, before = model.dialect, len(provider.requests)
    asking = model.ask([user("This one.", b"jpeg")], Plan, Usage())

    if kind.picture_refusal:
        with pytest.raises(PicturesRefused):
            await asking
    else:
        assert await asking

    assert "data:image/jpeg;base64,anBlZw==" in str(provider.requests[-1])
    assert (model.dialect, len(provider.requests)) == (dialect, before + 1)
