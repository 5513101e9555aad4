"""The headlines, step titles and order of cases that the JUnit, Markdown and HTML reports share."""

import shlex

from trodden.reports.json_report import Document

BLAMES = {
    "app": "The app is at fault",
    "case": "The case is at fault",
    "environment": "The environment is at fault",
    "unknown": "The cause is unknown",
}
_ORDER = ("failed", "blocked", "healed", "flaky", "skipped", "passed")


def worst_first(cases: list[Document]) -> list[Document]:
    def rank(case: Document) -> int:
        only_flaky = case["flaky"] and case["status"] == "passed"
        return _ORDER.index("flaky" if only_flaky else case["status"])

    return sorted(cases, key=rank)


def devices_differ(run: Document) -> bool:
    """Whether a case's device says more than its platform."""
    devices = {case["device"] for case in run["cases"]}
    return len(devices) > len({device.partition(":")[0] for device in devices})


def title(step: Document) -> str:
    """A step's intent after the set-up, tear-down, sub-flows or rounds that hold it."""
    words = " › ".join([*step["within"], step["intent"] or "Check"])
    return f"{step['actor']}: {words}" if step["actor"] else words


def place(case: Document, step: Document) -> str:
    """Where a step is written, as `file:line`."""
    file = step["file"] or case["path"]
    return f"{file}:{step['line']}" if file and step["line"] else ""


def red_step(attempt: Document) -> tuple[int, Document] | None:
    """The step that stopped an attempt, with its number."""
    for number, step in enumerate(attempt["steps"], 1):
        if step["status"] in ("failed", "blocked"):
            return number, step
    return None


def headline(attempt: Document) -> str:
    """Why an attempt is red, in a sentence."""
    if attempt["error"]:
        return str(attempt["error"])
    if stopped := red_step(attempt):
        number, step = stopped
        return f"Step {number}, {title(step)}: {step['error'] or step['status']}"
    return str(attempt["status"])


def blame(attempt: Document) -> str:
    return (
        "It waits for your review"
        if attempt.get("awaits_review")
        else BLAMES[attempt["triage"]["blame"]]
    )


def further_evidence(attempt: Document) -> list[str]:
    """The triage's evidence, without what the error has already said."""
    return [fact for fact in attempt["triage"]["evidence"] if fact != attempt["error"]]


def soft_failures(case: Document) -> list[tuple[int, Document]]:
    """The soft assertions that did not hold, each with its step's number."""
    return [
        (number, assertion)
        for number, step in enumerate(case["steps"], 1)
        for assertion in step["assertions"]
        if assertion["soft"] and not assertion["held"]
    ]


def accept_command(case: Document) -> str:
    path = case["path"] or case["script"]["path"]
    return shlex.join(["trodden", "accept", *filter(None, [path])])
