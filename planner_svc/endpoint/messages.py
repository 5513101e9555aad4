"""Builds chat messages in OpenAI's form."""

import base64
import re
from collections.abc import Iterator, Sequence
from typing import Any

Message = dict[str, Any]


def system(text: str) -> Message:
    return {"role": "system", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}


def user(text: str, picture: bytes = b"") -> Message:
    """`picture` is a JPEG."""
    if not picture:
        return {"role": "user", "content": text}
    url = f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
    return {
        "role": "user",
        "content": [
            {"type": "image_url", "image_url": {"url": url}},
            {"type": "text", "text": text},
        ],
    }


def has_picture(messages: Sequence[Message]) -> bool:
    return any(part["type"] == "image_url" for part in _parts(messages))


def fewest_tokens(messages: Sequence[Message]) -> int:
    """A count that tokenizers stay above: one for a word, a number or three Chinese characters."""
    text = " ".join(part.get("text", "") for part in _parts(messages))
    return len(re.findall(r"[A-Za-z]+|\d+|[\u4e00-\u9fff]{1,3}", text))


def _parts(messages: Sequence[Message]) -> Iterator[dict[str, Any]]:
    for content in (each["content"] for each in messages):
        yield from [{"type": "text", "text": content}] if isinstance(content, str) else content


def with_instruction(messages: Sequence[Message], text: str) -> list[Message]:
    """Adds to the system message, since many chat templates allow only one."""
    first, *rest = messages
    if first["role"] == "system":
        return [system(f"{first['content']}\n\n{text}"), *rest]
    return [system(text), *messages]


def without_system_role(messages: Sequence[Message]) -> list[Message]:
    """Moves the system message to the start of the next one."""
    if messages[0]["role"] != "system":
        return list(messages)
    instructions, first, *rest = messages
    text, content = instructions["content"], first["content"]
    if isinstance(content, str):
        return [{**first, "content": f"{text}\n\n{content}"}, *rest]
    return [{**first, "content": [{"type": "text", "text": text}, *content]}, *rest]
