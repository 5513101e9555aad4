"""report.html: one file, with its style, script, pictures and videos inside it."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from trodden.pages import Page
from trodden.reports import wording
from trodden.reports.document import Document
from trodden.reports.evidence import Evidence
from trodden.reports.html import drawing
from trodden.reports.html.media import Media

OPEN_AT_FIRST = 3
LOG_LINES = 200


def render_html(run: Document, evidence: Evidence) -> Iterator[str]:
    """The page in pieces: as one string, a single emoji would quadruple its size in memory."""
    cases = wording.worst_first(run["cases"])
    notable = sum(case["status"] in ("failed", "blocked", "healed") for case in cases)
    labels = partial(wording.labels, with_device=wording.devices_differ(run))
    page = Page(__name__, styles=("page.css", "case.css"), script="page.js")
    return page.render(
        run=run,
        cases=cases,
        attempts=[attempt for case in cases for attempt in (*case["attempts"], case)],
        opened=1 if len(cases) == 1 else min(notable, OPEN_AT_FIRST),
        started=datetime.fromisoformat(run["started"]).strftime("%Y-%m-%d %H:%M %Z"),
        labels=labels,
        every_label=sorted({label for case in cases for label in labels(case)}),
        read_log=lambda name: evidence.read(name).decode().splitlines(),
        media=Media(evidence),
        wording=wording,
        drawing=drawing,
        LOG_LINES=LOG_LINES,
    )
