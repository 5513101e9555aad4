"""The form of request that an endpoint takes, and the next to try after a refusal."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from planner_svc.endpoint.messages import Message, with_instruction, without_system_role
from planner_svc.endpoint.schema import strict_schema
from planner_svc.settings import Format

THINKING_TOKENS = 8192

_REMEDIES: Sequence[tuple[str, dict[str, Any]]] = (
    (r"use .?max_completion_tokens", {"limit_field": "max_completion_tokens"}),
    (r"output limit was reached", {"thinks": True}),
    (r"max_(completion_|output_|new_)?tokens", {"limit_field": None}),
    (r"temperature", {"temperature": False}),
    (r"enable_thinking.*restricted to true", {"thinking_off": False, "format": "text"}),
    (r"enable_thinking", {"thinking_off": True}),
    (r"system role|role.*'system'|developer instruction|must alternate", {"system_role": False}),
)
"""What a refusal says, and the change that it calls for."""


@dataclass(frozen=True)
class Dialect:
    """The defaults are tried first."""

    format: Format = "json_schema"
    bounds: bool = True
    """The schema may limit lengths."""
    ignores_schema: bool = False
    """It takes `json_schema`, and does not enforce it."""
    temperature: bool = True
    limit_field: str | None = "max_tokens"
    """First the one that Ollama and older servers read. OpenAI's refusal names the other."""
    system_role: bool = True
    thinks: bool = False
    """Thinking counts towards the token limit."""
    thinking_off: bool = False
    """DashScope thinks only while streaming, and wants to be told not to."""

    @property
    def enforces_schema(self) -> bool:
        return self.format == "json_schema" and not self.ignores_schema

    def request(
        self,
        messages: Sequence[Message],
        answer: type[BaseModel],
        max_tokens: int,
        temperature: float,
    ) -> dict[str, Any]:
        if not self.enforces_schema:
            text = json.dumps(strict_schema(answer), ensure_ascii=False, separators=(",", ":"))
            instruction = f"Answer with one JSON object of this JSON Schema, and no more:\n{text}"
            messages = with_instruction(messages, instruction)
        body: dict[str, Any] = {
            "messages": list(messages) if self.system_role else without_system_role(messages)
        }
        if self.format == "json_schema":
            schema = strict_schema(answer, bounds=self.bounds)
            described = {"name": "answer", "schema": schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        elif self.format == "json_object":
            body["response_format"] = {"type": "json_object"}
        if self.temperature:
            body["temperature"] = temperature
        if self.limit_field:
            body[self.limit_field] = max_tokens + THINKING_TOKENS * self.thinks
        if self.thinking_off:
            body["enable_thinking"] = False
        return body

    def after_refusal(self, reason: str, refused: Collection["Dialect"]) -> "Dialect | None":
        """Gives up what the reason names, or else the next thing. None if nothing is left."""
        changes = [change for words, change in _REMEDIES if re.search(words, reason, re.I)]
        if not re.search("json|schema|format|grammar", reason, re.I):
            changes.append({"temperature": False})
        if self.format == "json_schema":
            changes += [{"bounds": False}, {"format": "json_object"}]
        changes.append({"format": "text"})
        plainer = (replace(self, **change) for change in changes)
        return next((each for each in plainer if each not in refused), None)
