"""Writes an exploration's output: exploration.json, map.html and the cases."""

import json
import shlex
from pathlib import Path

import jinja2

from trodden.explorer.exploration import Exploration
from trodden.explorer.faults import KINDS
from trodden.explorer.map_layout import draw
from trodden.explorer.reproduction import Reproduction
from trodden.files.text import encode_new, write_atomically
from trodden.pages import Page, data_url, language
from trodden.pages.pictures import THUMBNAIL_TYPE
from trodden.reports.json_report import Document
from trodden.results import plural
from trodden_core.text import tidy
from trodden_core.text.urls import without_credentials

VERSION = 1
"""Raised only when a key is removed or changes its meaning."""

STOPS = {
    "budget": "the budget is spent",
    "nothing_new": "nothing new is in reach",
    "interrupted": "interrupted",
    "blocked": "blocked",
}


def describe(found: Exploration) -> Document:
    settings, follower = found.settings, found.follower
    counts = (
        plural(len(found.findings), "finding"),
        plural(len(found.places), "screen"),
        plural(found.actions, "action"),
    )
    log_in = found.log_in
    where = ", logged in" if log_in.at else ", not logged in" * bool(log_in.why_outside)
    return {
        "version": VERSION,
        "summary": "{} on {} in {}{}; ".format(*counts, where) + STOPS[found.stopped],
        "logged_in_at": log_in.at or None,
        "stayed_outside": log_in.why_outside,
        "app": without_credentials(settings.workspace.place.app.id),
        "device": without_credentials(settings.workspace.place.devices[0]),
        "goal": follower
        and {"text": settings.goal, "steps": follower.steps, "taken": follower.taken},
        "budget": settings.budget,
        "actions": found.actions,
        "checking_actions": found.checking_actions,
        "model_calls": follower.model_calls if follower else 0,
        "stopped": found.stopped,
        "error": found.error,
        "findings": [_finding(finding) for finding in found.findings],
        "screens": [
            {"id": p.number, "title": p.title, "location": p.location, "found_at": p.found_at}
            for p in found.places
        ],
        "links": [
            {"from": start.number, "to": end.number, "control": name}
            for (start, end), name in found.links.items()
        ],
        "avoided": [
            {"screen": place.number, "control": control.name, "why": why}
            for control, place, why in found.avoided
        ],
    }


def write(found: Exploration, out: Path) -> Document:
    """A case that is already there stays as it is, since a person may have edited it."""
    document = describe(found)
    for finding in found.findings:
        path = out / "cases" / finding.file_name
        if finding.verified and not path.exists():
            text = _heading(found, path) + finding.case(document["app"])
            write_atomically(path, encode_new(text, found.settings.workspace.options.encoding))
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    write_atomically(out / "exploration.json", text.encode(errors="replace"))
    write_atomically(out / "map.html", _map(found, document).encode(errors="replace"))
    return document


def _map(found: Exploration, document: Document) -> str:
    page = Page(__file__, ("page.css",))
    templates = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(language=language)
    pictures = {p.number: data_url(p.picture, THUMBNAIL_TYPE) for p in found.places if p.picture}
    body = templates.from_string(page.read("page.html")).generate(
        found=document,
        complete=found.exit_code != 3,
        pictures=pictures,
        chart=draw(document),
        KINDS=KINDS,
        STOPS=STOPS,
    )
    return "".join(page.around(f"Trodden: {document['summary']}", body))


def _finding(finding: Reproduction) -> Document:
    found = finding.found
    return {
        "kind": found.fault.kind,
        "detail": found.fault.detail,
        "screen": found.place.number,
        "found_at": found.found_at,
        "steps": finding.intents,
        "case": f"cases/{finding.file_name}" if finding.verified else None,
    }


def _heading(found: Exploration, path: Path) -> str:
    flags, command = found.settings.workspace.flags, ["trodden", "run", str(path)]
    for name in ("device", "data", "server"):
        if value := flags.get(name):
            command += [f"--{name}", without_credentials(str(value))]
    return (
        f"# Found by exploring. It fails while the fault is there:\n# {tidy(shlex.join(command))}\n"
    )
