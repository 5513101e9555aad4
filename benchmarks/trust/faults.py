"""Faults for an Intercept."""

import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from benchmarks.trust.changes import Fault, View
from trodden.demo.shop import Response


def error_page(status: HTTPStatus) -> Response:
    title = f"{status.value} {status.phrase}"
    return Response(f"<html><title>{title}</title><body><h1>{title}</h1></body></html>", status)


def refuse(status: HTTPStatus) -> Fault:
    return lambda request, view: error_page(status)


server_error = refuse(HTTPStatus.INTERNAL_SERVER_ERROR)


def gateway_timeout(request: Any, view: View) -> Response:
    """The request takes effect, but its reply is replaced by an error."""
    view(request)
    return error_page(HTTPStatus.GATEWAY_TIMEOUT)


def cut_reply(request: Any, view: View) -> Response:
    """The request takes effect, but the connection closes after the headers.

    With no headers at all, Chromium would send the request again by itself.
    """
    view(request)
    return Response(headers={"Content-Length": "2048", "Connection": "close"})


def drop_connection(request: Any, view: View) -> Response:
    raise ConnectionAbortedError


def delay(seconds: float) -> Fault:
    def fault(request: Any, view: View) -> Response:
        time.sleep(seconds)
        return view(request)

    return fault


def tamper(field: str, change: Callable[[str], str]) -> Fault:
    """The app receives another value than the browser sent."""

    def fault(request: Any, view: View) -> Response:
        request.fields[field] = change(request.fields.get(field, ""))
        return view(request)

    return fault
