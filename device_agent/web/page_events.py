"""Collects what a page does between snapshots: new text, errors and console lines."""

from collections import deque

from playwright.async_api import ConsoleMessage, Error, Request, WebError

from device_agent.web.action_effects import Activities, is_app_request, request_name, writes
from device_agent.web.site import Site
from device_agent.web.tab import Json
from trodden_core.text import normalize, shorten
from trodden_core.v1.device_pb2 import Incident, Origin, Trace
from trodden_core.v1.tree_pb2 import Tree

_MOST_TEXTS = 1000
_MOST_INCIDENTS = 50
_LOG_LINES = 200
_LINE_LENGTH = 500


class PageEvents:
    def __init__(self, site: Site) -> None:
        self.log: deque[str] = deque(maxlen=_LOG_LINES)
        self.action = 0
        """The number of the latest action."""
        self._site = site
        self._appeared: dict[tuple[str, int], tuple[Origin, bool]] = {}
        self._incidents: list[Incident] = []
        self._thrown: dict[str, Origin] = {}
        self._posted = ""
        """Where the latest action has sent a form."""
        self._left: dict[str, float] = {}
        """The writes that had no answer when their page began to leave, with that document."""
        self._activities = Activities(site)

    def begin_action(self) -> int:
        self.action, self._posted = self.action + 1, ""
        return self.action

    def take_appeared(self, before: Tree | None) -> list[tuple[str, Origin]]:
        """A new document cannot know what the last one showed, so new text is checked here."""
        appeared, self._appeared = self._appeared, {}
        shown = ""
        if before is not None and any(early for _, early in appeared.values()):
            shown = normalize("".join(n.text if n.inline else f" {n.text}" for n in before.nodes))
        return [
            (text, origin)
            for (text, _), (origin, early) in appeared.items()
            if not (early and normalize(text) in shown)
        ]

    def take_incidents(self) -> list[Incident]:
        """The page says who threw, and the browser what was thrown, in either order."""
        incidents, self._incidents = self._incidents, []
        for incident in incidents:
            for message, origin in self._thrown.items():
                if incident.kind == Incident.KIND_SCRIPT_ERROR and message in incident.detail:
                    incident.origin.CopyFrom(origin)
        self._thrown = {}
        return incidents

    def take_trace(self, appeared: list[Origin], navigating: bool) -> Trace:
        trace = self._activities.take()
        if navigating and self._posted:
            name = request_name(self._site, "POST", self._posted)
            trace.activities.add(action=self.action, open_writes=[name])
        elif self._posted:
            trace.activities.add(action=self.action, wrote=True, worked=True)
        trace.action = self.action
        trace.appeared.extend(appeared)
        return trace

    def receive(self, kind: str, facts: Json) -> None:
        """Takes a report from the scripts in `page/`."""
        match kind:
            case "appeared":
                self._note_texts(facts["texts"], facts["early"])
            case "failed":
                self._request_refused(facts)
            case "page":
                self._page_refused(facts["url"], facts["status"], facts["top"])
            case "posted":
                self._posted = facts["url"]
            case "thrown" if len(self._thrown) < _MOST_INCIDENTS:
                message = shorten(_line(facts["message"]), 200).rstrip("…")
                self._thrown[message] = self._origin(facts)
            case "left" if is_app_request(self._site, facts):
                self._left[self._name(facts)] = facts["document"]
            case "landed":
                self._left.pop(self._name(facts), None)
            case "state":
                if facts["top"] and not facts["leaving"]:
                    self._note_abandoned(facts["document"])
                self._activities.receive_state(facts, self.action)
            case "listed":
                self._activities.lists = Trace(listed=facts["lines"], listed_all=facts["complete"])

    def incident(
        self,
        kind: Incident.Kind.ValueType,
        detail: str,
        page: bool = False,
        write: bool = False,
        origin: Origin | None = None,
        heeded: bool = True,
    ) -> None:
        origin = origin or Origin(action=self.action, incidental=not (page or write))
        incident = Incident(
            kind=kind, detail=_line(detail), page=page, write=write, origin=origin, heeded=heeded
        )
        known = [(each.detail, each.origin.action) for each in self._incidents]
        # Noise must not crowd out the failure of a write.
        room = len(known) < _MOST_INCIDENTS * (2 if origin.action and (page or write) else 1)
        if room and (incident.detail, origin.action) not in known:
            self._incidents.append(incident)

    async def request_failed(self, request: Request) -> None:
        failure = request.failure or ""
        if refusal := self._site.allowed_hosts.refusal(request.url):
            failure = refusal
            self.log.append(_line(f"refused: {refusal}"))
            if _is_top_navigation(request):
                self.incident(Incident.KIND_REQUEST_FAILED, refusal, page=True)
                return
        wanted = request.resource_type in ("document", "fetch", "xhr")
        if not wanted or "ERR_ABORTED" in failure or self._site.foreign_host(request.url):
            return
        page, write = request.resource_type == "document", writes(request.method)
        if "ERR_HTTP_RESPONSE_CODE_FAILURE" in failure:  # An error status with an empty page.
            if response := await request.response():
                self._page_refused(request.url, response.status, top=True)
        elif page or not write:  # The page itself reports a write, with its cause.
            detail = f"{request_name(self._site, request.method, request.url)} got no answer"
            self.incident(Incident.KIND_REQUEST_FAILED, f"{detail}: {failure}", page, write)

    def script_failed(self, failure: WebError) -> None:
        detail = f"{failure.error.name or 'Uncaught'}: {failure.error.message}"
        self.log.append(_line(f"error: {detail}"))
        self.incident(Incident.KIND_SCRIPT_ERROR, detail, origin=Origin(action=self.action))

    def console(self, message: ConsoleMessage) -> None:
        self.log.append(_line(f"{message.type}: {message.text}"))

    def _origin(self, facts: Json) -> Origin:
        origin = Origin(**facts["origin"])
        if facts["origin"]["action"] is None:
            origin.action = self.action
        return origin

    def _name(self, request: Json) -> str:
        return request_name(self._site, request["method"], request["url"])

    def _note_abandoned(self, shown: float) -> None:
        """A download also begins to leave, and then the same document goes on."""
        for name, document in self._left.items():
            if document < shown:
                detail = f"{name} got no answer before the page was left"
                self.incident(Incident.KIND_REQUEST_FAILED, detail, write=True, heeded=False)
        self._left = {}

    def _note_texts(self, texts: list[Json], early: bool) -> None:
        for each in texts:
            origin = self._origin(each)
            key = each["text"], origin.action
            self._appeared[key] = origin, early and self._appeared.get(key, (origin, True))[1]
        while len(self._appeared) > _MOST_TEXTS:
            del self._appeared[next(iter(self._appeared))]

    def _request_refused(self, request: Json) -> None:
        if not is_app_request(self._site, request):
            return
        name, status = self._name(request), request["status"]
        self.incident(
            _kind_of(status),
            f"{name} was answered with {status}" if status else f"{name} got no answer",
            write=writes(request["method"]),
            origin=self._origin(request),
            heeded=request["heeded"] or not status,
        )

    def _page_refused(self, url: str, status: int, top: bool) -> None:
        if not self._site.foreign_host(url):
            name = request_name(self._site, "page" if top else "frame", url)
            write = url == self._posted
            self.incident(_kind_of(status), f"{name} was answered with {status}", top, write)


def _kind_of(status: int) -> Incident.Kind.ValueType:
    if not status:
        return Incident.KIND_REQUEST_FAILED
    return Incident.KIND_SERVER_ERROR if status >= 500 else Incident.KIND_PAGE_REFUSED


def _is_top_navigation(request: Request) -> bool:
    try:
        return request.is_navigation_request() and request.frame.parent_frame is None
    except Error:  # A new tab has no frame yet.
        return True


def _line(text: str) -> str:
    return shorten(text.encode(errors="replace").decode(), _LINE_LENGTH)
