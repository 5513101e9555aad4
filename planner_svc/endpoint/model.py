"""Asks a model until its answer is valid, and remembers the form of request that worked."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from opentelemetry.trace import SpanKind

from planner_svc.endpoint.connection import Connection
from planner_svc.endpoint.dialect import THINKING_TOKENS, Dialect
from planner_svc.endpoint.errors import (
    ContextOverflow,
    ModelError,
    PicturesRefused,
    RequestRefused,
    UnusableAnswer,
)
from planner_svc.endpoint.messages import Message, assistant, fewest_tokens, has_picture, user
from planner_svc.endpoint.replies import Answer, InvalidAnswer, Reply
from planner_svc.settings import CONTEXT_TOKENS, Endpoint, ModelSettings
from trodden_core.datamodel.enums import RUNGS
from trodden_core.rpc.telemetry import MODEL_CALLS, MODEL_SECONDS, MODEL_TOKENS, span
from trodden_core.text import shorten
from trodden_core.v1 import planner_pb2 as pb


class Model:
    def __init__(
        self, endpoint: Endpoint, rung: pb.Rung.ValueType, settings: ModelSettings
    ) -> None:
        self.endpoint, self.rung = endpoint, rung
        self.name = endpoint.name
        """Empty until the first question, if the settings name none."""
        self.dialect = Dialect(format=endpoint.format)
        self.connection = Connection(endpoint, settings)
        self._temperature = settings.model_temperature

    async def close(self) -> None:
        await self.connection.close()

    async def ask(
        self,
        messages: Sequence[Message],
        answer: type[Answer],
        usage: pb.Usage,
        *,
        max_tokens: int = 500,
    ) -> Answer:
        """Asks once more after an invalid answer. Raises `ModelError`.

        `max_tokens` is for the answer alone. An endpoint that enforces the schema need not show
        it to the model, so the messages must explain the keys.
        """
        self.name = self.name or await self._only_model()
        dialect = known = self.dialect
        corrected = False
        while True:
            reply, dialect = await self._reply(dialect, messages, answer, usage, max_tokens)
            if reply.withheld:
                raise UnusableAnswer(f"the model would not answer: {shorten(reply.withheld, 200)}")
            try:
                valid = reply.read(answer)
            except InvalidAnswer as error:
                invalid = error
            else:
                # Kept only now, so that one bad request cannot degrade the later ones.
                dialect = replace(dialect, thinks=dialect.thinks or reply.thought)
                if dialect != known:
                    self.dialect = dialect
                return valid
            if reply.cut_off:
                if dialect.thinks and 0 < reply.completion_tokens < THINKING_TOKENS // 2:
                    raise ContextOverflow("the prompt leaves the model no room for its answer")
                if not dialect.thinks and reply.ran_out_thinking(max_tokens):
                    dialect = replace(dialect, thinks=True)
                elif not dialect.thinks and not corrected:
                    max_tokens, corrected = max_tokens * 2, True
                else:
                    raise UnusableAnswer("the model's answer was cut off at the token limit")
                continue
            if corrected:
                raise UnusableAnswer(f"the model's answer cannot be used: {invalid}")
            corrected = True
            if invalid.ignores_schema:
                dialect = replace(dialect, ignores_schema=True)
            messages = [
                *messages,
                assistant(reply.text[:2000] or "(nothing)"),
                user(f"That answer is invalid: {invalid}. Give the whole answer again."),
            ]

    async def listed(self) -> dict[str, dict[str, Any]]:
        """What the endpoint says of each model that it serves, by name."""
        reply = await self.connection.get("/models")
        try:
            return {str(each["id"]): each for each in reply["data"] or []}
        except (LookupError, TypeError):
            raise self.connection.not_the_api() from None

    async def _only_model(self) -> str:
        names, host = list(await self.listed()), self.endpoint.host
        if not names:
            raise ModelError(f"{host} serves no model; load one")
        if len(names) > 1:
            raise ModelError(
                f"{host} serves {len(names)} models; "
                f"set {self.endpoint.variable} to one of {shorten(', '.join(names), 300)}"
            )
        return names[0]

    async def _reply(
        self,
        dialect: Dialect,
        messages: Sequence[Message],
        answer: type[Answer],
        usage: pb.Usage,
        max_tokens: int,
    ) -> tuple[Reply, Dialect]:
        """Steps down from the dialect until the endpoint takes the request."""
        refused = set()
        while True:
            body = dialect.request(messages, answer, max_tokens, self._temperature)
            try:
                return await self._complete(body, usage), dialect
            except RequestRefused as refusal:
                refused.add(dialect)
                if plainer := dialect.after_refusal(refusal.reason, refused):
                    dialect = plainer
                elif has_picture(messages):
                    # It is all that is left to give up.
                    raise PicturesRefused(str(refusal)) from None
                else:
                    raise
            except ContextOverflow:
                if not (dialect.thinks and dialect.limit_field):
                    raise
                # The room for thinking may be what does not fit. With no limit it gets the rest.
                dialect = replace(dialect, limit_field=None)

    async def _complete(self, body: dict[str, Any], usage: pb.Usage) -> Reply:
        body = {"model": self.name, **body, **self.endpoint.extra_body}
        rung, started, outcome = RUNGS.word(self.rung), time.monotonic(), "error"
        with span("planner", "chat", kind=SpanKind.CLIENT) as chat:
            chat.set_attributes(
                {
                    "gen_ai.operation.name": "chat",
                    "gen_ai.provider.name": "openai",  # The API that it speaks, whoever serves it.
                    "gen_ai.request.model": self.name,
                    "trodden.rung": rung,
                }
            )
            try:
                completion = await self.connection.complete(body)
                try:
                    reply = Reply.of(completion)
                except (LookupError, TypeError, AttributeError):
                    raise self.connection.not_the_api() from None
                outcome = "ok"
            finally:
                seconds = time.monotonic() - started
                MODEL_CALLS.labels("planner").inc()
                MODEL_SECONDS.labels(rung, outcome).observe(seconds)
                usage.model_ms += round(seconds * 1000)
            chat.set_attribute("gen_ai.usage.input_tokens", reply.prompt_tokens)
            chat.set_attribute("gen_ai.usage.output_tokens", reply.completion_tokens)
        MODEL_TOKENS.labels(rung, "prompt").inc(reply.prompt_tokens)
        MODEL_TOKENS.labels(rung, "completion").inc(reply.completion_tokens)
        usage.model_calls += 1
        usage.prompt_tokens += reply.prompt_tokens
        usage.completion_tokens += reply.completion_tokens
        if reply.from_ollama and 0 < reply.prompt_tokens < fewest_tokens(body["messages"]):
            # It drops what does not fit, and only its count shows that.
            raise ContextOverflow(
                f"Ollama read only {reply.prompt_tokens} tokens of the prompt; "
                f"start it with OLLAMA_CONTEXT_LENGTH={CONTEXT_TOKENS}"
            )
        return reply


class Models:
    """The models that the settings name."""

    def __init__(self, settings: ModelSettings) -> None:
        small, vision = settings.small_endpoint, settings.vision_endpoint
        self.large = Model(settings.endpoint, pb.RUNG_MODEL, settings)
        self.small = Model(small, pb.RUNG_SMALL_MODEL, settings) if small else None
        self.vision = Model(vision, pb.RUNG_SCREENSHOT, settings) if vision else None

    def __iter__(self) -> Iterator[Model]:
        return filter(None, (self.large, self.small, self.vision))

    async def close(self) -> None:
        for model in self:
            await model.close()
