"""The request that a view receives and the response that it returns."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus

from trodden.demo.shop.state import Session
from trodden.demo.shop.wording import LANGUAGES, Wording


@dataclass
class Request:
    method: str
    language: str
    path: str  # Below the language: "" is the home page, "cart/add" an action.
    fields: dict[str, str]  # The query string and the posted form.
    session: Session
    wording: Wording

    def field(self, name: str) -> str:
        return self.fields.get(name, "")

    def text(self, key: str, **values: object) -> str:
        return self.wording[key][LANGUAGES.index(self.language)].format(**values)


@dataclass
class Response:
    """A body, or a template that the app renders into one after the view has returned."""

    body: str = ""
    status: int = HTTPStatus.OK
    headers: dict[str, str] = field(default_factory=dict)
    template: str | None = None
    context: dict[str, object] = field(default_factory=dict)


Handler = Callable[[Request], Response]


def page(template: str, **context: object) -> Response:
    return Response(template=f"{template}.html", context=context)


def not_found() -> Response:
    return Response(status=HTTPStatus.NOT_FOUND, template="not_found.html")


def redirect(request: Request, path: str, toast: str | None = None) -> Response:
    """Go to another page, which shows the toast with that wording key."""
    request.session.toast = toast
    location = f"/{request.language}/{path}"
    return Response(status=HTTPStatus.SEE_OTHER, headers={"Location": location})


def reply(**values: object) -> Response:
    return Response(json.dumps(values), headers={"Content-Type": "application/json"})
