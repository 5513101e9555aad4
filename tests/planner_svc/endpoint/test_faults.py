"""Refusals, retries, keys and settings."""

import asyncio
import threading
from email.utils import formatdate

import pytest
from pydantic import BaseModel

from planner_svc.endpoint import (
    ModelError,
    PicturesRefused,
    UnusableAnswer,
    connection,
    system,
    user,
)
from planner_svc.endpoint.dialect import Dialect
from tests.support.providers import OpenAi, Provider, Refusal, format_of, text_of
from trodden.errors import InputError
from trodden.hosting.services import model_settings
from trodden_core.v1.planner_pb2 import Usage


class Berth(BaseModel):
    name: str


def ask(model, picture=b"", **options):
    return model.ask([system("Steer."), user("Where?", picture)], Berth, Usage(), **options)


def ending(finish, **message):
    return {"choices": [{"message": message, "finish_reason": finish}]}


@pytest.fixture
def provider(serve):
    return serve(Provider, {"name": "North"})


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each wait, which is skipped."""
    asked = []

    class NoWaiting:
        Semaphore, timeout = asyncio.Semaphore, staticmethod(asyncio.timeout)

        async def sleep(seconds):
            asked.extend([seconds] if seconds else [])

    monkeypatch.setattr(connection, "asyncio", NoWaiting)
    return asked


async def test_an_invalid_answer_is_asked_for_once_more_with_the_error(provider, connect):
    model = connect(provider).large
    provider.script = ['{"name": 7}']
    assert (await ask(model)).name == "North"
    assert "name: Input should be a valid string" in text_of(provider.requests[1])

    provider.script = ["no \ud83d", "never", "not at all"]
    with pytest.raises(UnusableAnswer, match="not a JSON object"):
        await ask(model)
    assert provider.script == ["not at all"]


async def test_a_long_answer_gets_twice_the_room_once(provider, connect):
    model = connect(provider).large
    provider.answer = {"name": "far " * 15}
    assert await ask(model, max_tokens=10)
    with pytest.raises(UnusableAnswer, match="cut off"):
        await ask(model, max_tokens=4)
    assert [each["max_tokens"] for each in provider.requests] == [10, 20, 4, 8]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Refusal(401, "Incorrect API key: k-123"), r"refused the key.*\*\*\*.*MODEL_API_KEY"),
        (Refusal(400, "API key not valid."), "refused the key"),
        (Refusal(404, "The model `pilot` does not exist."), "not found.*TRODDEN_MODEL and"),
        (Refusal(429, "Check your plan and billing.", code="insufficient_quota"), "no credit"),
        (Refusal(429, "Slow down", {"Retry-After": "3600"}), "rate-limited.*try in 3600 s"),
        (Refusal(429, "Slow", {"Retry-After": formatdate(4e9, usegmt=True)}), r"try in \d{9,}"),
        (Refusal(400, "Bad text", code="data_inspection_failed"), "would not answer"),
        (ending("stop", content=None, refusal="I cannot."), "would not answer: I cannot"),
        (ending("content_filter"), "content filter"),
        ({"error": {"code": 402, "message": "Add credits"}}, "no credit"),
        (b"<html>", "does not answer as OpenAI"),
        (b"[" * 100_000, "does not answer as OpenAI"),
        ({"choices": []}, "does not answer as OpenAI"),
        (ending("stop", content=7), "does not answer as OpenAI"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_fault_that_will_last_fails_at_once(provider, connect, reply, cause):
    provider.script = [reply]
    with pytest.raises(ModelError, match=cause):
        await ask(connect(provider, model_api_key="k-123").large)
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("refusal", "seconds"),
    [
        (Refusal(429, "Slow down", {"Retry-After": "70"}), 70),
        (Refusal(529, "Overloaded", {"Retry-After-Ms": "90000", "Retry-After": "1"}), 90),
        (Refusal(429, "Check your plan and billing details. Please retry in 41.5s."), 41.5),
        (Refusal(503, "Loading model", {"Retry-After": "nan"}), 0.5),
    ],
)
async def test_a_busy_endpoint_is_waited_for(provider, connect, waits, refusal, seconds):
    provider.script = [refusal]
    assert await ask(connect(provider).large)
    assert waits == [pytest.approx(seconds, rel=0.3)]


async def test_retry_after_holds_back_the_next_question_too(provider, connect, waits):
    model = connect(provider, model_retries=0).large
    provider.script = [Refusal(429, "Slow down", {"Retry-After": "60"})]
    with pytest.raises(ModelError, match="rate-limited"):
        await ask(model)
    await ask(model)
    assert waits == [pytest.approx(60, rel=0.3)]


async def test_retries_end(provider, connect):
    provider.script = [Refusal(500, "out of memory")] * 9
    with pytest.raises(ModelError, match="HTTP 500: out of memory"):
        await ask(connect(provider).large)
    assert len(provider.requests) == 3


async def test_a_model_that_hangs_is_not_asked_again(provider, connect, waits):
    released = threading.Event()
    provider.script = [lambda: released.wait() and None]
    with pytest.raises(ModelError, match=r"no answer in 0\.05 s"):
        await ask(connect(provider, model_timeout=0.05).large)
    released.set()
    assert not waits


async def test_a_model_that_is_down_is_named_without_its_password(provider, connect):
    provider.close()
    model = connect(provider, model_url=provider.url.replace("//", "//me:hunter2@")).large
    with pytest.raises(ModelError, match=r"model at 127\S+ cannot be reached"):
        await ask(model)


async def test_unexplained_refusals_step_down_and_only_a_success_is_kept(provider, connect):
    model = connect(provider).large
    provider.script = [Refusal(422, "No.")] * 10
    with pytest.raises(ModelError, match="refused the request"):
        await ask(model)
    tried = [(format_of(each), "temperature" in each) for each in provider.requests]
    plain = [(name, False) for name in ("json_schema", "json_schema", "json_object", None)]
    assert tried == [("json_schema", True), *plain]
    with pytest.raises(PicturesRefused):
        await ask(model, b"jpeg")
    assert model.dialect == Dialect()


@pytest.mark.parametrize("picture", [b"", b"jpeg"])
async def test_instructions_move_when_the_system_role_is_refused(provider, connect, picture):
    provider.script = [Refusal(400, "System role not supported")]
    await ask(connect(provider).large, picture)
    assert [each["role"] for each in provider.requests[1]["messages"]] == ["user"]
    assert text_of(provider.requests[1]).split() == ["Steer.", "Where?"]


async def test_a_name_is_needed_only_when_several_models_are_listed(provider, serve, connect):
    await ask(connect(provider, model="").large)
    assert provider.requests[0]["model"] == "pilot"
    with pytest.raises(ModelError, match="set TRODDEN_MODEL to one of embedder, pilot"):
        await ask(connect(serve(OpenAi), model="").large)


async def test_a_key_goes_only_to_its_own_address(provider, serve, connect, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: private\nAuthorization: Bearer private")
    other = serve(Provider, provider.answer)
    shared = {"model_api_key": "main", "small_model": "little", "vision_model_url": other.url}
    for own in ({}, {"small_model_api_key": "small", "vision_model_api_key": "eyes"}):
        for model in connect(provider, **shared, **own):
            await ask(model)

    def keys(server):
        return [each.get("Authorization", "").removeprefix("Bearer ") for each in server.headers]

    assert keys(provider) == ["main", "main", "main", "small"]
    assert keys(other) == ["", "", "eyes", "eyes"]
    assert "private" not in "".join(map(str, provider.headers + other.headers))


async def test_a_key_does_not_follow_a_redirect(provider, serve, connect):
    other = serve(Provider, provider.answer)
    provider.script = [Refusal(307, "Moved", {"Location": f"{other.url}/chat/completions"})]
    await ask(connect(provider, model_api_key="main").large)
    assert other.headers[0]["Authorization"] is None


async def test_settings_choose_the_format_and_add_fields(provider, connect, monkeypatch):
    monkeypatch.setenv("TRODDEN_MODEL_FORMAT", "json_object")
    monkeypatch.setenv("TRODDEN_MODEL_EXTRA_BODY", '{"reasoning_effort": "none"}')
    for model in connect(provider, small_model="little"):
        await ask(model)
    sent = [(format_of(each), each.get("reasoning_effort")) for each in provider.requests]
    assert sent == [("json_object", "none"), ("json_schema", None)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MODEL_EXTRA_BODY", "{thinking: off}"),
        ("VISION_MODEL_EXTRA_BODY", "[1]"),
        ("MODEL_FORMAT", "yaml"),
        ("SMALL_MODEL_API_KEY", "“k-123”"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"TRODDEN_{name}", value)
    with pytest.raises(InputError, match=f"^TRODDEN_{name}: "):
        model_settings("http://127.0.0.1/v1", None)
