"""report.html: the run as data, the script that shows it, and its pictures, in one file."""

from collections.abc import Iterator

from trodden.pages import Page, as_json, as_text
from trodden.reports import shared_text
from trodden.reports.evidence import Evidence, evidence_named_in
from trodden.reports.html.media import embedded
from trodden.reports.json_report import Document
from trodden.results import plural

LOG_LINES = 200

_SCRIPTS = ("parts.js", "step.js", "case.js", "page.js")
_EVIDENCE = "data: 'self' file:"


def render_html(run: Document, evidence: Evidence) -> Iterator[str]:
    """The page in pieces: as one string, a single emoji would quadruple its size in memory."""
    page = Page(__file__, ("page.css", "case.css"), _SCRIPTS, img=_EVIDENCE, media=_EVIDENCE)
    cases, with_device = shared_text.worst_first(run["cases"]), shared_text.devices_differ(run)
    named: dict[str, None] = {}

    def body() -> Iterator[str]:
        yield f"<noscript><pre>{as_text(_without_scripts(run, cases))}</pre></noscript>\n"
        yield page.read("page.html")
        yield f'<script type="application/json" id="run">[{as_json(run | {"cases": None})}'
        for case in cases:
            text = as_json(_case(case, with_device, evidence))
            named.update(dict.fromkeys(evidence_named_in(text)))
            yield f",\n{text}"
        yield "]</script>\n"

    title = f"Trodden: {run['status']}, {plural(len(cases), 'case')}"
    return page.around(title, body(), embedded(named, evidence))


def _case(case: Document, with_device: bool, evidence: Evidence) -> Document:
    """With the sentences that the other reports use too."""
    draft, device = "draft" * case["draft"], case["device"] * with_device
    labels = draft, case["priority"], *case["tags"], case["platform"], device
    return _attempt(case, evidence) | {
        "labels": list(filter(None, labels)),
        "soft_failures": len(shared_text.soft_failures(case)),
        "accept_command": shared_text.accept_command(case),
        "attempts": [_attempt(attempt, evidence) for attempt in case["attempts"]],
    }


def _attempt(attempt: Document, evidence: Evidence) -> Document:
    lines = evidence.read(attempt["log"]).decode().splitlines() if attempt["log"] else []
    triage = attempt["triage"] and attempt["triage"] | {
        "headline": shared_text.headline(attempt),
        "blame": shared_text.blame(attempt),
        "evidence": shared_text.further_evidence(attempt),
    }
    return attempt | {"triage": triage, "log_length": len(lines), "log_end": lines[-LOG_LINES:]}


def _without_scripts(run: Document, cases: list[Document]) -> str:
    red = (f"{c['status']}: {c['name']}: {shared_text.headline(c)}" for c in cases if c["triage"])
    advice = "The rest needs scripts. If a CI server forbids them, download this file and open it."
    return "\n\n".join([run["summary"], *red, advice])
