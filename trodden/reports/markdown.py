"""report.md: what needs attention first, short enough for a pull-request comment."""

import re
from collections.abc import Iterator

from trodden.reports.json_report import Document
from trodden.reports.shared_text import (
    accept_command,
    blame,
    devices_differ,
    further_evidence,
    headline,
    place,
    red_step,
    soft_failures,
    title,
    worst_first,
)
from trodden.results import GREEN, format_duration, plural
from trodden_core.text import shorten

# GitHub refuses a comment of more than 65,536 characters.
DETAILS_LIMIT = 40_000
TABLE_LIMIT = 20_000
_DIFF_LIMIT = 4_000
_MARKS = {"passed": "✅", "healed": "🩹", "failed": "❌", "blocked": "⛔", "skipped": "⏭️"}
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]")
# Forges turn these into mentions, links and emoji even when they are escaped.
_LINKED = re.compile(r"@(?=\w)|[#!](?=\d)|:(?=//|[\w+-]+:)|www(?=\.)", re.IGNORECASE | re.ASCII)
_WORD_JOINER = "\u2060"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render_markdown(run: Document) -> str:
    with_device = devices_differ(run)
    cases = [{**case, "name": _name(case, with_device)} for case in worst_first(run["cases"])]
    parts = [f"## {_MARKS[run['status']]} Trodden: {run['status']}", run["summary"] + "."]
    details = [text for case in cases if (text := _details(case))]
    parts += _within(DETAILS_LIMIT, details)
    if cases:
        parts.append(_table(cases, folded=len(cases) > 10))
    return "\n\n".join(parts) + "\n"


def literal(text: str, limit: int = 400) -> str:
    """The text on one line, with nothing in it that Markdown or a forge would act on."""
    text = _LINKED.sub(rf"\g<0>{_WORD_JOINER}", shorten(_CONTROLS.sub(" ", text), limit))
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _name(case: Document, with_device: bool) -> str:
    unproved = case["draft"] and not case["proved"]
    return f"{case['name']}{' (draft)' * unproved}" + f" on {case['device']}" * with_device


def _details(case: Document) -> str:
    points = list(_points(case))
    if not points:
        return ""
    parts = [
        f"### {_MARKS[case['status']]} {literal(case['name'], 120)}",
        "\n".join(f"- **{label}:** {literal(text)}" for label, text in points[:40]),
    ]
    if exact_steps := [each for step in case["steps"] for each in step["exact_steps"]]:
        parts += ["Exact steps that may fit:", _fenced("\n".join(exact_steps), "yaml")]
    if diff := case["script"]["diff"]:
        parts.append(_fenced(diff[:_DIFF_LIMIT] + "…" * (len(diff) > _DIFF_LIMIT), "diff"))
    if case["script"]["state"] == "proposed" or case["proposed_baselines"]:
        doubted = any(step["successor"] for step in case["steps"])
        advice = "If it is the same control:" if doubted else "To keep this change:"
        advice = "If the model has judged rightly:" if case["awaits_review"] else advice
        parts += [advice, _fenced(accept_command(case), "sh")]
    return "\n\n".join(parts)


def _points(case: Document) -> Iterator[tuple[str, str]]:
    if case["status"] not in (*GREEN, "skipped"):
        yield from _failure(case)
    for number, step in enumerate(case["steps"], 1):
        if step["heal"]:
            yield f"Step {number} healed", f"{step['intent']}: {step['heal']['reason']}"
    for number, check in soft_failures(case):
        found = f"{check['description']}; actual: {check['actual']}"
        yield f"Step {number}, soft assertion did not hold", found
    yield from (("New baseline", path) for path in case["proposed_baselines"])
    if case["flaky"]:
        for number, attempt in enumerate(case["attempts"], 1):
            yield f"Flaky, attempt {number} {attempt['status']}", headline(attempt)


def _failure(case: Document) -> Iterator[tuple[str, str]]:
    error, triage = headline(case), case["triage"]
    if error != triage["reason"]:
        yield case["status"].title(), error
    if stopped := red_step(case):
        number, step = stopped
        written = place(case, step)
        yield f"Step {number}", title(step) + f" ({written})" * bool(written)
        for action in step["actions"]:
            yield "Action", " — ".join(filter(None, [action["description"], action["reason"]]))
        for check in step["assertions"]:
            if not (check["held"] or check["soft"]):
                keys = ("expected", "actual", "suggestion", "note")
                yield from ((key.title(), check[key]) for key in keys if check[key])
        if successor := step["successor"]:
            yield "Recorded", successor["old"]
            yield "Likely successor", f"{successor['new']} ({successor['reason']})"
        if step["candidates"]:
            yield "Nearest", "; ".join(step["candidates"])
    if triage["reason"]:
        yield blame(case), triage["reason"]
    yield from (("Evidence", fact) for fact in further_evidence(case))


def _table(cases: list[Document], *, folded: bool) -> str:
    rows = [
        f"| {_MARKS[case['status']]} {case['status']}{', flaky' * case['flaky']} "
        f"| {literal(case['name'], 120)} | {format_duration(case['duration_ms'])} "
        f"| {case['model_calls']} |"
        for case in cases
    ]
    head = ["| Status | Case | Time | Model calls |", "| --- | --- | ---: | ---: |"]
    table = "\n".join(head + _within(TABLE_LIMIT, rows))
    if not folded:
        return table
    return f"<details><summary>All {len(cases)} cases</summary>\n\n{table}\n\n</details>"


def _within(limit: int, entries: list[str]) -> list[str]:
    """As many entries, one a case, as fit, and then a line about the rest."""
    for index, entry in enumerate(entries):
        limit -= len(entry) + 2
        if limit < 0:
            rest = plural(len(entries) - index, "more case")
            return [*entries[:index], f"\nSee report.html for {rest}."]
    return entries


def _fenced(text: str, language: str) -> str:
    text = _CONTROLS.sub("", text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
