"""What happened between snapshots: text that appeared, incidents and console lines."""

from collections import deque

from playwright.async_api import ConsoleMessage, Error, Request, WebError

from device_agent.web.site import Site
from trodden_core.text import normalize, shorten
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.tree_pb2 import Tree

_MOST_TEXTS = 1000
_MOST_INCIDENTS = 50
_LOG_LINES = 200
_LINE_LENGTH = 500


class Journal:
    def __init__(self, site: Site) -> None:
        self.log: deque[str] = deque(maxlen=_LOG_LINES)
        self._site = site
        self._appeared: dict[str, bool] = {}
        self._incidents: list[Incident] = []

    def take_appeared(self, before: Tree | None) -> list[str]:
        """A new document cannot know what the last one showed, so its news is checked here."""
        appeared, self._appeared = self._appeared, {}
        if before is None or not any(appeared.values()):
            return list(appeared)
        shown = normalize("".join(n.text if n.inline else f" {n.text}" for n in before.nodes))
        return [
            text for text, early in appeared.items() if not (early and normalize(text) in shown)
        ]

    def take_incidents(self) -> list[Incident]:
        incidents, self._incidents = self._incidents, []
        return incidents

    def appeared(self, texts: list[str], early: bool) -> None:
        for text in texts:
            self._appeared[text] = early and self._appeared.get(text, True)
        while len(self._appeared) > _MOST_TEXTS:
            del self._appeared[next(iter(self._appeared))]

    def incident(
        self, kind: Incident.Kind.ValueType, detail: str, page: bool = False, method: str = ""
    ) -> None:
        write = method.upper() not in ("", "GET", "HEAD")
        incident = Incident(kind=kind, detail=_line(detail), page=page, write=write)
        if incident not in self._incidents and len(self._incidents) < _MOST_INCIDENTS:
            self._incidents.append(incident)

    def status(self, what: str, method: str, url: str, status: int) -> None:
        if self._site.foreign_host(url):
            return
        kind = Incident.KIND_SERVER_ERROR if status >= 500 else Incident.KIND_PAGE_REFUSED
        detail = f"{method or what} {self._path(url)} was answered with {status}"
        self.incident(kind, detail, what == "page", method)

    async def request_failed(self, request: Request) -> None:
        failure = request.failure or ""
        if refusal := self._site.fence.refusal(request.url):
            failure = refusal
            self.log.append(_line(f"refused: {refusal}"))
            if _fills_a_tab(request):
                self.incident(Incident.KIND_REQUEST_FAILED, refusal, page=True)
                return
        wanted = request.resource_type in ("document", "fetch", "xhr")
        if not wanted or "ERR_ABORTED" in failure or self._site.foreign_host(request.url):
            return
        if "ERR_HTTP_RESPONSE_CODE_FAILURE" not in failure:
            detail = f"{request.method} {self._path(request.url)} got no answer: {failure}"
            page = request.resource_type == "document"
            self.incident(Incident.KIND_REQUEST_FAILED, detail, page, request.method)
        elif response := await request.response():  # An error status with an empty page.
            self.status("page", "", request.url, response.status)

    def script_failed(self, failure: WebError) -> None:
        detail = f"{failure.error.name or 'Uncaught'}: {failure.error.message}"
        self.log.append(_line(f"error: {detail}"))
        self.incident(Incident.KIND_SCRIPT_ERROR, detail)

    def console(self, message: ConsoleMessage) -> None:
        self.log.append(_line(f"{message.type}: {message.text}"))

    def _path(self, url: str) -> str:
        """Without the query, which may hold what was typed."""
        return self._site.shorten(url).partition("?")[0]


def _fills_a_tab(request: Request) -> bool:
    try:
        return request.is_navigation_request() and request.frame.parent_frame is None
    except Error:  # A new tab has no frame yet.
        return True


def _line(text: str) -> str:
    return shorten(text.encode(errors="replace").decode(), _LINE_LENGTH)
