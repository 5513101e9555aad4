"""report.html: one file, with its style, script, pictures and videos inside it."""

import base64
import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from trodden.reports import wording
from trodden.reports.document import Document
from trodden.reports.evidence import Evidence
from trodden.reports.html import drawing
from trodden.reports.html.media import Media
from trodden.results import format_duration, plural

if TYPE_CHECKING:
    from jinja2 import Template

OPEN_AT_FIRST = 3
LOG_LINES = 200
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")


def render_html(run: Document, evidence: Evidence) -> Iterator[str]:
    """The page in pieces: as one string, a single emoji would quadruple its size in memory."""
    style, script = _asset("page.css") + _asset("case.css"), _asset("page.js")
    cases = wording.worst_first(run["cases"])
    notable = sum(case["status"] in ("failed", "blocked", "healed") for case in cases)
    return _template().generate(
        run=run,
        cases=cases,
        attempts=[attempt for case in cases for attempt in (*case["attempts"], case)],
        opened=1 if len(cases) == 1 else min(notable, OPEN_AT_FIRST),
        started=datetime.fromisoformat(run["started"]).strftime("%Y-%m-%d %H:%M %Z"),
        labels=sorted({label for case in cases for label in _labels(case)}),
        style=style,
        script=script,
        policy=_policy(style, script),
        read_log=lambda name: evidence.read(name).decode().splitlines(),
        media=Media(evidence),
    )


@cache
def _template() -> "Template":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        duration=format_duration, plural=plural, language=_language, labels=_labels
    )
    environment.globals.update(wording=wording, drawing=drawing, LOG_LINES=LOG_LINES)
    return environment.get_template("page.html")


def _asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text(encoding="utf-8")


def _policy(style: str, script: str) -> str:
    """Nothing is fetched, and only the page's own style and script apply."""

    def source(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {source(style)}; script-src {source(script)}; "
        "img-src data:; media-src data:; base-uri 'none'; form-action 'none'"
    )


def _labels(case: Document) -> list[str]:
    return [label for label in (case["priority"], *case["tags"], case["platform"]) if label]


def _language(text: str) -> str:
    """Browsers choose the shapes of Han characters, and screen readers a voice, by language."""
    return "ja" if _KANA.search(text) else "zh" if _HAN.search(text) else "en"
