"""Asks an OpenAI-compatible endpoint for JSON that fits a schema."""

import asyncio
import base64
import json
import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Prefix

from planner_svc.model.schemas import Schema, misfit
from planner_svc.settings import ModelSettings
from trodden_core.datamodel.enums import RUNGS
from trodden_core.rpc.telemetry import (
    MODEL_CALLS,
    MODEL_SECONDS,
    MODEL_TOKENS,
    span,
    trace_metadata,
)
from trodden_core.text import shorten
from trodden_core.v1 import planner_pb2 as pb

if TYPE_CHECKING:
    from openai import AsyncOpenAI
    from openai.types.chat import ChatCompletion, ChatCompletionMessageParam


class ModelError(Exception):
    """The model is down, slow, rate-limited or answers nonsense."""


@dataclass(frozen=True)
class Question:
    instructions: str
    """The same for every question of its kind, so that the server can cache it."""
    examples: Sequence[tuple[str, dict[str, Any]]]
    text: str
    schema: Schema
    max_tokens: int
    picture: bytes = b""
    """A JPEG."""


@dataclass(frozen=True)
class Answer:
    fields: dict[str, Any]
    tokens: Sequence[tuple[str, float]]
    """Each with its logprob. Empty if the endpoint gives none."""

    def confidence(self, name: str, following: str, choices: Iterable[str] = ()) -> float:
        """The probability of one field's value, which stands before the field `following`.

        Once only one of the `choices` is left, the rest of it is forced and says nothing.
        """
        value = self.fields[name]
        rivals = (Prefix.similarity(value, other) for other in choices if other != value)
        shared = max(rivals, default=len(value))
        telling = json.dumps(value[: shared + 1], ensure_ascii=False)[:-1]
        written, logprob, inside = "", 0.0, False
        for token, chance in self.tokens:
            written += token
            if f'"{following}' in written:
                break
            # The punctuation around a value is forced by the schema, and says nothing of it.
            if inside and token.strip(' \n",:'):
                logprob += chance
            inside = f'"{name}"' in written
            if inside and shared < len(value) and telling in written.partition(f'"{name}"')[2]:
                break
        return math.exp(logprob)


class Model:
    def __init__(
        self, url: str, name: str, rung: pb.Rung.ValueType, settings: ModelSettings
    ) -> None:
        self.rung, self.settings = rung, settings
        self._url, self._name = url, name
        self._slots = asyncio.Semaphore(settings.model_concurrency)

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.close()

    async def ask(
        self,
        question: Question,
        usage: pb.Usage,
        objection: Callable[[dict[str, Any]], str | None] = lambda _: None,
    ) -> Answer:
        """An answer that fits the schema. One that meets an objection is asked for once more."""
        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": question.instructions}
        ]
        for text, fields in question.examples:
            messages += [
                {"role": "user", "content": text},
                {"role": "assistant", "content": json.dumps(fields, ensure_ascii=False)},
            ]
        messages.append(_asking(question))
        tries, objected = self.settings.model_retries + 1, False
        while True:
            tries -= 1
            text, tokens = _content(await self._complete(messages, question, usage))
            try:
                fields = json.loads(text)
                problem = misfit(fields, question.schema)
            except (ValueError, RecursionError):
                fields, problem = {}, "it is not JSON"
            if problem and not tries:
                raise ModelError(f"the model's answer cannot be used: {problem}")
            if not problem:
                if objected or not tries or not (problem := objection(fields)):
                    return Answer(fields, tokens)
                objected = True
            messages += [
                {"role": "assistant", "content": text[:1000]},
                {"role": "user", "content": f"That will not do: {problem}. Answer again."},
            ]

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        from openai import AsyncOpenAI

        # It backs off between retries, and honours Retry-After.
        return AsyncOpenAI(
            base_url=self._url,
            api_key=self.settings.model_api_key.get_secret_value() or "none",
            timeout=self.settings.model_timeout,
            max_retries=self.settings.model_retries,
        )

    async def _complete(
        self, messages: "list[ChatCompletionMessageParam]", question: Question, usage: pb.Usage
    ) -> "ChatCompletion":
        import openai

        rung, started, outcome = RUNGS.word(self.rung), time.monotonic(), "error"
        with span("planner", "chat") as chat:
            try:
                async with self._slots:
                    reply = await self._request(messages, question)
                outcome = "ok"
            except openai.OpenAIError as error:
                raise ModelError(self._explain(error)) from None
            except (ValueError, TypeError, AttributeError, LookupError):
                raise ModelError("the model's address does not answer as OpenAI's API") from None
            finally:
                seconds = time.monotonic() - started
                MODEL_CALLS.labels("planner").inc()
                MODEL_SECONDS.labels(rung, outcome).observe(seconds)
            read, written = (
                count if isinstance(count := getattr(reply.usage, name, 0), int) else 0
                for name in ("prompt_tokens", "completion_tokens")
            )
            chat.set_attributes(
                {
                    "gen_ai.request.model": self._name,
                    "gen_ai.usage.input_tokens": read,
                    "gen_ai.usage.output_tokens": written,
                    "trodden.rung": rung,
                }
            )
        MODEL_TOKENS.labels(rung, "prompt").inc(read)
        MODEL_TOKENS.labels(rung, "completion").inc(written)
        usage.model_calls += 1
        usage.prompt_tokens += read
        usage.completion_tokens += written
        usage.model_ms += round(seconds * 1000)
        return reply

    async def _request(
        self, messages: "list[ChatCompletionMessageParam]", question: Question
    ) -> "ChatCompletion":
        self._name = self._name or (await self._client.models.list()).data[0].id
        reply = await self._client.chat.completions.create(
            model=self._name,
            messages=messages,
            temperature=self.settings.model_temperature,
            max_completion_tokens=question.max_tokens,
            logprobs=True,
            top_logprobs=1,
            extra_headers=dict(trace_metadata()),
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": question.schema, "strict": True},
            },
        )
        _content(reply)
        return reply

    def _explain(self, error: Exception) -> str:
        import openai

        if isinstance(error, openai.APITimeoutError):
            seconds = self.settings.model_timeout
            return f"the model gave no answer in {seconds:g} s; see TRODDEN_MODEL_TIMEOUT"
        if isinstance(error, openai.RateLimitError):
            return "the model is rate-limited (HTTP 429)"
        if isinstance(error, openai.AuthenticationError):
            return "the model refused the key (HTTP 401); see TRODDEN_MODEL_API_KEY"
        if isinstance(error, openai.APIStatusError):
            return f"the model answered HTTP {error.status_code}: {shorten(str(error.body), 200)}"
        address = self._client.base_url
        return f"the model at {address.netloc.decode()} cannot be reached; check --model-url"


def _asking(question: Question) -> "ChatCompletionMessageParam":
    if not question.picture:
        return {"role": "user", "content": question.text}
    url = f"data:image/jpeg;base64,{base64.b64encode(question.picture).decode()}"
    return {
        "role": "user",
        "content": [
            {"type": "image_url", "image_url": {"url": url}},
            {"type": "text", "text": question.text},
        ],
    }


def _content(reply: "ChatCompletion") -> tuple[str, list[tuple[str, float]]]:
    choice = reply.choices[0]
    tokens = (choice.logprobs and choice.logprobs.content) or []
    return str(choice.message.content or ""), [(t.token, float(t.logprob)) for t in tokens]
