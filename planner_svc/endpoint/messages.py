"""Builds chat messages in OpenAI's form."""

import base64
from collections.abc import Sequence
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
    lists = (each["content"] for each in messages if isinstance(each["content"], list))
    return any(part["type"] == "image_url" for parts in lists for part in parts)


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
