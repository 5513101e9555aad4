"""Reads the reply to a request or a command: its status, and the parts that a case names."""

import json
from typing import Any

from trodden_core.beside.filling import Fill, filled
from trodden_core.beside.http import header_of
from trodden_core.text import shorten, tidy
from trodden_core.v1.beside_pb2 import Reply


class Missing(Exception):
    """The reply has no such part."""


def succeeded(reply: Reply) -> bool:
    if reply.of_a_command:
        return reply.status == 0
    return reply.status < 400 and not reply.asks_to_log_in


def outcome(reply: Reply) -> str:
    """What a reply says is quoted only if it is a failure, since any other may hold a token."""
    said = f"{'exit ' * reply.of_a_command}status {reply.status}"
    if succeeded(reply):
        return said
    if reply.asks_to_log_in:
        return f"{said} from a log-in page, to which it was redirected"
    reason = tidy(reply.errors)[-300:] or shorten(tidy(reply.text), 300)
    return f"{said}: {reason}" if reason else said


def part_of(reply: Reply, path: str, header: str, fill: Fill) -> Any:
    """A header, a JSON value or the whole text. Raises `Missing`."""
    if header:
        if (value := header_of(reply, header)) is None:
            raise Missing(f"the reply has no header {header}")
        return value
    return json_at(reply.text, path, fill) if path else reply.text.strip()


def json_at(text: str, path: str, fill: Fill) -> Any:
    import jmespath

    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise Missing("it is not JSON") from None
    try:
        found = jmespath.search(filled(path, fill, lambda v: v.replace("'", r"\'")), content)
    except (ValueError, TypeError, RecursionError) as error:
        # The library's message quotes the value.
        raise Missing(f"{path} cannot be applied to it ({type(error).__name__})") from None
    if found is None:
        keys = ", ".join(list(content)[:12]) if isinstance(content, dict) else ""
        raise Missing(f"it has nothing at {path}" + f"; its keys are {keys}" * bool(keys))
    return found


def as_text(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()


def path_problem(path: str) -> str | None:
    import jmespath

    try:
        jmespath.compile(filled(path, lambda _: "0", str))
    except (ValueError, RecursionError):
        return f'"{path}" is no JMESPath expression, such as items[0].id or length(items)'
    return None
