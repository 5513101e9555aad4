"""Routes a request to its view and renders the answer, through a variant's hooks."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from trodden.demo.shop.catalog import PRODUCTS, total
from trodden.demo.shop.state import DEMO_ACCOUNT, Address, Session, State
from trodden.demo.shop.variants import Variant
from trodden.demo.shop.views import ROUTES
from trodden.demo.shop.web import Request, Response, not_found
from trodden.demo.shop.wording import LANGUAGES, standard_wording

TEMPLATES = Path(__file__).with_name("templates")


class App:
    def __init__(self, variant: Variant) -> None:
        self.state = State()
        self.wording = {**standard_wording(), **variant.wording}
        self._variant = variant
        folders = [variant.templates, TEMPLATES] if variant.templates else [TEMPLATES]
        self._templates = Environment(
            loader=FileSystemLoader(folders), autoescape=True, trim_blocks=True, lstrip_blocks=True
        )

    def session(self, session_id: str, language: str) -> Session:
        if session := self.state.sessions.get(session_id):
            return session
        saved = self.wording["saved_addresses"][LANGUAGES.index(language)]
        rows = (row.split(",") for row in saved.split(";"))
        return self.state.open_session(
            [Address(label, DEMO_ACCOUNT.phone, city, street) for label, city, street in rows]
        )

    def handle(self, request: Request) -> Response:
        view = ROUTES.get((request.method, request.path), lambda _: not_found())
        response = self._variant.around(request, view)
        if response.template:
            html = self._render(request, response.template, response.context)
            response.body = self._variant.html(request, html)
        return response

    def _render(self, request: Request, template: str, context: dict[str, object]) -> str:
        def take_toast() -> str:
            key, request.session.toast = request.session.toast, None
            return request.text(key) if key else ""

        shared = {
            "t": request.text,
            "money": lambda cents: f"{request.text('currency')}{cents / 100:,.2f}",
            "take_toast": take_toast,
            "language": request.language,
            "session": request.session,
            "form": request.fields,
            "errors": {},
            "catalog": PRODUCTS,
            "total": total,
        }
        return self._templates.get_template(template).render(shared | context)
