"""Fills data into a URL, a body or a request, so that it stays data there."""

import json
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote, urlencode, urljoin

from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Body, HttpRequest, Pair, Stub

Fill = Callable[[str], str]
"""Renders a template."""

JSON_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")
_STRING_OR_PLACEHOLDER = re.compile(rf'"(?:\\.|[^"\\])*"|{templates.PLACEHOLDER.pattern}')
_BEFORE_THE_PATH = re.compile(r"(?:\w+://[^/?#]*)?")
_TYPES = {"json": "application/json", "fields": "application/x-www-form-urlencoded"}


def filled(template: str, fill: Fill, escape: Callable[[str], str]) -> str:
    return templates.PLACEHOLDER.sub(lambda m: escape(fill(m[0])) if m[1] else "${", template)


def filled_url(template: str, fill: Fill) -> str:
    """A value may be the address or its host. Further on it is one part of a path or a query."""

    def part(match: re.Match[str]) -> str:
        value = fill(match[0])
        return value if _BEFORE_THE_PATH.fullmatch(template, 0, match.start()) else quote(value, "")

    return templates.PLACEHOLDER.sub(part, template)


def filled_json(template: str, fill: Fill) -> str:
    def part(match: re.Match[str]) -> str:
        if match[0].startswith('"'):
            return filled(match[0], fill, lambda value: _string(value)[1:-1])
        value = fill(match[0])
        return value if JSON_LITERAL.fullmatch(value) else _string(value)

    return _STRING_OR_PLACEHOLDER.sub(part, template)


def filled_pairs(pairs: Iterable[Pair], fill: Fill) -> list[Pair]:
    return [Pair(name=pair.name, value=fill(pair.value)) for pair in pairs]


def filled_request(written: HttpRequest, fill: Fill, app: str) -> HttpRequest:
    """A path is taken from the app's address, as a link's is."""
    headers, body = _content(written, fill)
    return HttpRequest(
        method=written.method,
        url=urljoin(app, filled_url(written.url, fill).strip()),
        headers=headers,
        body=body,
        cookie_headers=written.cookie_headers,
        without_cookies=written.without_cookies,
    )


def filled_stub(written: Stub, fill: Fill) -> Stub:
    headers, body = _content(written, fill)
    return Stub(
        pattern=fill(written.pattern),
        status=written.status,
        headers=headers,
        body=body,
        fails=written.fails,
        delay_ms=written.delay_ms,
        times=written.times,
    )


def _content(written: HttpRequest | Stub, fill: Fill) -> tuple[list[Pair], Body | None]:
    headers, body = filled_pairs(written.headers, fill), written.body
    if not (form := body.WhichOneof("form")):
        return headers, None
    if all(header.name.lower() != "content-type" for header in headers):
        headers.append(
            Pair(name="Content-Type", value=_TYPES.get(form, "text/plain;charset=utf-8"))
        )
    if form == "fields":
        text = urlencode([(each.name, fill(each.value)) for each in body.fields.pairs])
    else:
        text = filled_json(body.json, fill) if form == "json" else fill(body.text)
    return headers, Body(text=text)


def _string(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
