"""Reads a chat completion, and the JSON answer in its text."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from trodden_core.text import shorten

Answer = TypeVar("Answer", bound=BaseModel)

_THINKING_STARTS = re.compile(r"\s*(<(think|thinking|thought)>|\[THINK\])")
_THINKING_ENDS = re.compile(r"</(think|thinking|thought)>|\[/THINK\]")
_OBJECT_STARTS = re.compile(r"""\{\s*(["'}]|\w+\s*:)""")
_ERRORS_OF_SHAPE = re.compile(r"missing|extra_forbidden|union_tag_\w+|\w+_type")
_MOST_ERRORS = 6


class InvalidAnswer(Exception):
    def __init__(self, problem: str, *, ignores_schema: bool = True) -> None:
        super().__init__(problem)
        self.ignores_schema = ignores_schema
        """An endpoint that enforced the schema could not have sent it."""


@dataclass(frozen=True)
class Reply:
    text: str
    """Without the thinking."""
    thought: bool
    cut_off: bool
    withheld: str
    """Why the model or its provider would not answer."""
    prompt_tokens: int
    completion_tokens: int
    from_ollama: bool

    @classmethod
    def of(cls, completion: Any) -> "Reply":
        """Raises `LookupError`, `TypeError` or `AttributeError` for what is no completion."""
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        # Gemini leaves the message out when thinking took every token.
        message, finish = choice.get("message") or {}, choice.get("finish_reason")
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        # A cut may leave half a surrogate pair, which could not be sent back.
        content = content.encode(errors="replace").decode()
        text = _after_thinking(content)
        reasoning = message.get("reasoning_content") or message.get("reasoning") or ""
        if not text and finish == "stop" and reasoning.lstrip().startswith("{"):
            # LM Studio applies the schema to some models' thinking.
            text = reasoning
        read, written, total = (
            _count(usage, f"{kind}_tokens") for kind in ("prompt", "completion", "total")
        )
        # Gemini counts thinking only in the total.
        unseen = max(total - read - written, 0)
        hidden = unseen + _count(usage.get("completion_tokens_details") or {}, "reasoning_tokens")
        filtered = "its content filter stopped it" if finish == "content_filter" else ""
        return cls(
            text=text,
            thought=bool(reasoning or hidden or text != content.strip()),
            cut_off=finish == "length",
            withheld=str(message.get("refusal") or filtered),
            prompt_tokens=read,
            completion_tokens=written + unseen,
            from_ollama=completion.get("system_fingerprint") == "fp_ollama",
        )

    def ran_out_thinking(self, max_tokens: int) -> bool:
        """Whether a reply that was cut off spent its tokens on something besides the answer."""
        return self.thought or "{" not in self.text or self.completion_tokens < max_tokens // 2

    def read(self, answer: type[Answer]) -> Answer:
        """Raises `InvalidAnswer`."""
        try:
            # If unknown keys were dropped, any object would pass for an answer of defaults.
            return answer.model_validate_json(_only_object(self.text), extra="forbid")
        except ValidationError as error:
            errors = error.errors()
        problems = (
            shorten(f"{'.'.join(map(str, each['loc'])) or 'the answer'}: {each['msg']}", 400)
            for each in errors[:_MOST_ERRORS]
        )
        # In a union, the members that were not meant always have errors of shape.
        of_shape = all(each["type"] != "value_error" for each in errors) and any(
            _ERRORS_OF_SHAPE.fullmatch(each["type"]) for each in errors
        )
        raise InvalidAnswer("; ".join(problems), ignores_schema=of_shape)


def _count(usage: dict[str, Any], name: str) -> int:
    count = usage.get(name)
    return count if isinstance(count, int) and 0 <= count < 10**8 else 0


def _after_thinking(content: str) -> str:
    opened = _THINKING_STARTS.match(content)
    # Some chat templates put the opening tag in the prompt, so a closing one counts alone.
    for end in _THINKING_ENDS.finditer(content):
        line = content[: end.start()].rpartition("\n")[2]
        # In a JSON string it is a screen's text.
        quoted = re.sub(r"\\.", "", line).count('"') % 2
        if opened or not quoted:
            return content[end.end() :].strip()
    return "" if opened else content.strip()


def _only_object(text: str) -> str:
    """The JSON object in a text, whatever prose or code fence stands around it."""
    found, position = set(), 0
    while start := _OBJECT_STARTS.search(text, position):
        try:
            value, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except (ValueError, RecursionError):
            # Searching on would take a part of the broken object for the whole.
            raise InvalidAnswer("it is not valid JSON") from None
        found.add(json.dumps(value))
    if len(found) > 1:
        raise InvalidAnswer("it holds several JSON objects, not one")
    if not found:
        raise InvalidAnswer("it is not a JSON object" if text else "it is empty")
    return found.pop()
