"""A browser profile's network: its stubs, what it sends and downloads, and a case's requests."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from playwright.async_api import Download, Error, Page, Request, Route

from device_agent.driver import Unreachable
from device_agent.web.browser import first_line
from device_agent.web.downloads import describe_download
from device_agent.web.page_events import PageEvents
from device_agent.web.profile import Profile
from trodden_core.beside.http import MAX_REPLY_BYTES, TOO_LARGE, reply_of, send_plainly
from trodden_core.beside.patterns import fits_request
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text.urls import origin_of
from trodden_core.v1 import beside_pb2 as pb

_LONGEST_BODY = 100_000
_MOST_BODY_BYTES = 1_500_000
"""Between two observations."""
_TOKEN_LENGTH, _HIDDEN_TOKEN_LENGTH = 16, 8


class Network:
    def __init__(self, profile: Profile, events: PageEvents, watch_requests: bool) -> None:
        self._profile, self._events, self._context = profile, events, profile.context
        self._traffic = pb.Traffic()
        self._body_bytes = 0
        self._stubs: Sequence[pb.Stub] = ()
        self._hits: Counter[int] = Counter()
        self._cookies = Redactor()
        self.downloading = 0
        self.intercepted = False
        if watch_requests:
            self._context.on("request", self._note_request)
        self._context.on("page", self._watch_downloads)
        for page in self._context.pages:
            self._watch_downloads(page)

    async def take_traffic(self) -> pb.Traffic | None:
        traffic, self._traffic, self._body_bytes = self._traffic, pb.Traffic(), 0
        if traffic.requests or traffic.downloads:
            with suppress(Error):
                await self._learn_cookies()
            for request in traffic.requests:
                request.url, request.body = map(self._cookies.whole, (request.url, request.body))
            for file in traffic.downloads:
                file.text = self._cookies.whole(file.text)
        return traffic if traffic.ByteSize() else None

    async def intercept(self, stubs: Sequence[pb.Stub], offline: bool) -> None:
        """Routing turns the browser's cache off, so it lasts only while there are stubs."""
        had, self._stubs, self.intercepted = self._stubs, list(stubs), True
        try:
            if stubs and not had:
                await self._context.route("**/*", self._route)
            elif had and not stubs:
                await self._context.unroute("**/*", self._route)
            await self._context.set_offline(offline)
        except Error as error:
            raise Unreachable(f"The browser's network was not set: {first_line(error)}") from None

    async def send(self, request: pb.HttpRequest) -> pb.Reply:
        """With the page's cookies, which the answer may change."""
        if request.without_cookies:
            return await send_plainly(request)
        headers = {each.name: each.value for each in request.headers}
        try:
            cookies = {c["name"]: c["value"] for c in await self._context.cookies(request.url)}
            for each in request.cookie_headers:
                if each.value not in cookies:
                    return pb.Reply(problem=f"the page has no cookie {each.value} for this address")
                headers[each.name] = cookies[each.value]
            await self._learn_cookies()
            answer = await self._context.request.fetch(
                request.url,
                method=request.method,
                headers=headers,
                data=request.body.text.encode() or None,
                max_redirects=0,
                timeout=0,
            )
            data = await answer.body()
            await answer.dispose()
            await self._learn_cookies()
        except Error as error:  # Its further lines list the request's headers.
            why = first_line(error).removeprefix("APIRequestContext.fetch: ")
            return pb.Reply(problem=f"{origin_of(request.url)} gave no answer ({why})")
        if len(data) > MAX_REPLY_BYTES:
            return pb.Reply(problem=TOO_LARGE)
        return reply_of(answer.status, answer.headers.items(), data)

    def hide_cookies(self, reply: pb.Reply) -> None:
        reply.text = self._cookies.whole(reply.text)
        for header in reply.headers:
            header.value = self._cookies.whole(header.value)

    async def _learn_cookies(self) -> None:
        """Those that may be tokens. A language or a user's name stays readable."""
        for cookie in await self._context.cookies():
            value = cookie["value"]
            least = _HIDDEN_TOKEN_LENGTH if cookie["httpOnly"] else _TOKEN_LENGTH
            if len(value) >= least and "@" not in value and any(map(str.isdigit, value)):
                name = cookie["name"].strip("{}")
                self._cookies.add({f"${{cookie:{name}}}": value})

    async def _route(self, route: Route) -> None:
        request = route.request
        open_stubs = (s for s in reversed(self._stubs) if not 0 < s.times <= self._hits[s.id])
        stub = next(
            (s for s in open_stubs if fits_request(s.pattern, request.method, request.url)), None
        )
        if stub:
            self._hits[stub.id] += 1
            self._traffic.stubs_hit.append(stub.id)
            await asyncio.sleep(stub.delay_ms / 1000)
        with suppress(Error):  # The page may have given up meanwhile.
            if stub and stub.fails:
                await route.abort("connectionfailed")
            elif stub and stub.status:
                headers = {each.name: each.value for each in stub.headers}
                await route.fulfill(status=stub.status, headers=headers, body=stub.body.text)
            else:
                await route.continue_()

    def _note_request(self, request: Request) -> None:
        if not origin_of(request.url):
            return
        body, content_type = request.post_data_buffer, request.headers.get("content-type", "")
        room = _LONGEST_BODY if self._body_bytes < _MOST_BODY_BYTES else 0
        kept = (body or b"")[:room]
        self._body_bytes += len(kept)
        self._traffic.requests.add(
            action=self._events.action,
            method=request.method,
            url=request.url,
            content_type=content_type,
            body=kept.decode(errors="replace"),
            partial=len(body) > room if body else bool(content_type) and request.method != "GET",
        )

    def _watch_downloads(self, page: Page) -> None:
        page.on("download", self._note_download)

    async def _note_download(self, download: Download) -> None:
        action, name = self._events.action, download.suggested_filename
        self.downloading += 1
        try:
            file = await asyncio.to_thread(describe_download, await download.path(), name)
        except (Error, OSError):
            file = pb.Download(name=name, damage="broke off")
        finally:
            self.downloading -= 1
        file.action = action
        self._traffic.downloads.append(file)
        self._profile.changed = True
        self._profile.signal.notify()
