"""Changes to an app's pages and replies, applied on their way to the browser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import lxml.html
from lxml.html import HtmlElement

from trodden.demo.shop import Response, Variant

View = Callable[[Any], Response]  # It takes the shop's request or the proxy's.
Fault = Callable[[Any, View], Response]
Action = Callable[[HtmlElement], object]


@dataclass(frozen=True, eq=False)
class Edit:
    """Act on every element at ``xpath`` in the pages whose path matches the glob ``page``."""

    page: str
    xpath: str
    action: Action
    after: str | None = None  # Lie dormant until this request, such as "POST cart/remove".


@dataclass(frozen=True, eq=False)
class Intercept:
    """Let ``fault`` answer the requests that match a glob such as ``POST cart/*``."""

    request: str
    fault: Fault
    after: str | None = None


Change = Edit | Intercept | Variant


class Release:
    """Applies edits and intercepts, and logs the requests and which changes they met."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self.requests: list[str] = []
        self.unmet = [change for change in changes if not isinstance(change, Variant)]
        self._changes = changes

    @property
    def reached(self) -> bool:
        return not self.unmet

    @property
    def posts(self) -> list[str]:
        return [request for request in self.requests if request.startswith("POST ")]

    def around(self, request: Any, view: View) -> Response:
        line, awake = f"{request.method} {request.path}", self._awake()
        self.requests.append(line)
        for change in awake:
            if isinstance(change, Intercept) and fnmatchcase(line, change.request):
                self._meet(change)
                return change.fault(request, view)
        return view(request)

    def html(self, request: Any, html: str) -> str:
        edits = [
            change
            for change in self._awake()
            if isinstance(change, Edit) and fnmatchcase(request.path, change.page)
        ]
        if not edits:
            return html
        whole = "<html" in html
        root = lxml.html.fromstring(html if whole else f"<div>{html}</div>")
        for edit in edits:
            for element in select(root, edit.xpath):
                edit.action(element)
                self._meet(edit)
        return ("<!doctype html>" if whole else "") + str(lxml.html.tostring(root, encoding=str))

    def _awake(self) -> list[Edit | Intercept]:
        return [
            change
            for change in self._changes
            if not isinstance(change, Variant) and change.after in (None, *self.requests)
        ]

    def _meet(self, change: Change) -> None:
        self.unmet = [other for other in self.unmet if other is not change]


def select(element: HtmlElement, xpath: str) -> list[HtmlElement]:
    found: Any = element.xpath(xpath)
    return list(found)
