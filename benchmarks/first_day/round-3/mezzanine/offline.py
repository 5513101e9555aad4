"""Middleware that keeps the browser from loading anything from another host."""

from collections.abc import Callable
from typing import Any


def middleware(get_response: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def respond(request: Any) -> Any:
        response = get_response(request)
        response["Content-Security-Policy"] = (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
        )
        return response

    return respond
