"""Sends a case's HTTP request and follows its redirects, each to an allowed host."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from urllib.parse import urljoin, urlsplit

from trodden_core.text.urls import origin_of, without_credentials
from trodden_core.v1.beside_pb2 import HttpRequest, Pair, Reply

Send = Callable[[HttpRequest], Awaitable[Reply]]
"""Sends one request, and follows no redirect."""

MAX_REPLY_BYTES = 2 * 1024**2
TOO_LARGE = f"the answer is larger than the limit of {MAX_REPLY_BYTES >> 20} MB"
_MOST_REDIRECTS = 10
_KEEP_THE_METHOD = (307, 308)
_REDIRECTS = (301, 302, 303, *_KEEP_THE_METHOD)
_PASSWORD_FIELD = re.compile(r"<input\b[^<>]*\btype=[\"']?password\b", re.IGNORECASE)


async def fetch(
    request: HttpRequest, seconds: float, send: Send, refusal: Callable[[str], str]
) -> Reply:
    """`refusal` says why a URL may not be asked. With no answer, the reply has a `problem`."""
    try:
        async with asyncio.timeout(seconds):
            for redirects in range(_MOST_REDIRECTS):
                if problem := _malformed(request) or refusal(request.url):
                    return Reply(problem=problem)
                reply = await send(request)
                if reply.status not in _REDIRECTS or not (to := header_of(reply, "location")):
                    reply.asks_to_log_in = bool(redirects and _PASSWORD_FIELD.search(reply.text))
                    return reply
                request = _redirected(request, reply.status, urljoin(request.url, to))
    except TimeoutError:
        return Reply(problem=f'no answer came in {seconds:g} s; if it is only slow, give "timeout"')
    except ValueError as error:
        return Reply(problem=str(error))
    return Reply(problem=f"it is redirected more than {_MOST_REDIRECTS} times")


async def send_plainly(request: HttpRequest) -> Reply:
    """With no cookies and no proxy."""
    import httpx2

    if request.cookie_headers:
        return Reply(problem="only a page has cookies to put into a header")
    headers = [(each.name.encode(), each.value.encode()) for each in request.headers]
    content, data = request.body.text.encode() or None, bytearray()
    try:
        async with (
            httpx2.AsyncClient(timeout=None, trust_env=False) as client,
            client.stream(request.method, request.url, headers=headers, content=content) as answer,
        ):
            async for chunk in answer.aiter_bytes():
                data += chunk
                if len(data) > MAX_REPLY_BYTES:
                    return Reply(problem=TOO_LARGE)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        return Reply(problem=f"{origin_of(request.url)} gave no answer ({error or 'it hung up'})")
    return reply_of(answer.status_code, answer.headers.items(), bytes(data))


def reply_of(status: int, headers: Iterable[tuple[str, str]], data: bytes) -> Reply:
    kept = (Pair(name=name.lower(), value=value) for name, value in headers)
    reply = Reply(status=status, headers=[each for each in kept if each.name != "set-cookie"])
    charset = re.search(r'charset="?([\w-]+)', header_of(reply, "content-type") or "")
    try:
        reply.text = data.decode(charset[1] if charset else "utf-8-sig", errors="replace")
    except (LookupError, ValueError):
        reply.text = data.decode(errors="replace")
    return reply


def header_of(reply: Reply, name: str) -> str | None:
    return next((each.value for each in reply.headers if each.name == name.lower()), None)


def _malformed(request: HttpRequest) -> str:
    url = request.url
    # Parsers disagree on the host of an address with these, so the allowed one might not be asked.
    if not origin_of(url) or url.startswith("blob:") or re.search(r"[\\\0-\x1f]", url):
        return f'"{without_credentials(url)}" is no web address; give a whole one with http(s)://'
    if not urlsplit(url).hostname:
        return "the address has no host"
    broken = (each.name for each in request.headers if re.search(r"[\0\r\n]", each.value))
    return next((f"the header {name} holds a line break" for name in broken), "")


def _redirected(request: HttpRequest, status: int, url: str) -> HttpRequest:
    """The case's headers and body may hold secrets, so they stay with the origin that it named."""
    following = HttpRequest(method="GET", url=url, without_cookies=request.without_cookies)
    stays = origin_of(url) == origin_of(request.url)
    if stays:
        following.headers.extend(request.headers)
        following.cookie_headers.extend(request.cookie_headers)
    if status in _KEEP_THE_METHOD or request.method == "HEAD":
        if request.body.text and not stays:
            raise ValueError(f"it is redirected to {origin_of(url)}, which is not given its body")
        following.method = request.method
        following.body.CopyFrom(request.body)
    return following
