"""Renders a run as JUnit XML. A blocked case is an error; retries use Maven Surefire's format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from trodden.reports.json_report import Document
from trodden.reports.shared_text import blame, further_evidence, headline, red_step, title

_TAGS = {"failed": "failure", "blocked": "error"}
_PROPERTIES = ("status", "flaky", "draft", "platform", "device", "priority", "seed", "model_calls")
_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render_junit(run: Document) -> str:
    runs = Counter((case["path"], case["name"]) for case in run["cases"])
    cases = [_testcase(case, runs[case["path"], case["name"]] > 1) for case in run["cases"]]
    if run["exit_code"] and not (run["counts"]["failed"] or run["counts"]["blocked"]):
        cases.append(_unfinished(run))
    totals = {
        "name": "trodden",
        "tests": str(len(cases)),
        "failures": _count(cases, "failure"),
        "errors": _count(cases, "error"),
        "time": _seconds(run),
    }
    root = Element("testsuites", totals)
    suite = _add(
        root, "testsuite", **totals, skipped=_count(cases, "skipped"), timestamp=run["started"][:19]
    )
    suite.extend(cases)
    ElementTree.indent(root)
    text = _ILLEGAL.sub("", ElementTree.tostring(root, encoding="unicode"))
    # CI servers publish any file that this marker names, so an app's text must not forge one.
    text = text.replace("[[ATTACHMENT|", "[[ATTACHMENT |")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _testcase(case: Document, on_several_devices: bool) -> Element:
    # CI servers tell tests apart by class and name, and two files may hold one name.
    group = re.sub(r"\.ya?ml$", "", case["path"] or "trodden").strip("./").replace("/", ".")
    name = f"{case['name']} on {case['device']}" if on_several_devices else case["name"]
    testcase = Element("testcase", name=name, classname=group, time=_seconds(case))
    if case["path"]:
        testcase.set("file", case["path"])
    properties = _add(testcase, "properties")
    for name in _PROPERTIES:
        if case[name] not in (None, ""):
            value = str(case[name]).lower() if isinstance(case[name], bool) else str(case[name])
            _add(properties, "property", name=name, value=value)
    if tag := _TAGS.get(case["status"]):
        _add(testcase, tag, _explanation(case), **_cause(case))
    elif case["status"] == "skipped":
        _add(testcase, "skipped", message=case["error"] or "The case did not run")
    for attempt in case["attempts"]:
        kind = _TAGS.get(attempt["status"], "error").title()
        retry = _add(testcase, ("flaky" if case["flaky"] else "rerun") + kind, **_cause(attempt))
        _add(retry, "stackTrace", _explanation(attempt))
    _add(testcase, "system-out", _output(case))
    return testcase


def _unfinished(run: Document) -> Element:
    """Keeps a CI server from showing green for a run that was cut short or empty."""
    testcase = Element("testcase", name="The run finishes", classname="trodden", time="0.000")
    _add(testcase, "error", message=run["summary"], type="environment")
    return testcase


def _cause(attempt: Document) -> dict[str, str]:
    kind = attempt["triage"]["blame"] if attempt["triage"] else "unknown"
    return {"message": headline(attempt), "type": kind}


def _explanation(attempt: Document) -> str:
    lines = [headline(attempt)]
    if stopped := red_step(attempt):
        lines += _transcript(*stopped)
    if triage := attempt["triage"]:
        lines.append(": ".join(filter(None, [blame(attempt), triage["reason"]])))
        lines += [f"  - {fact}" for fact in further_evidence(attempt)]
    return "\n".join(lines)


def _output(case: Document) -> str:
    lines = [f"warning: {warning}" for warning in case["warnings"]]
    for number, step in enumerate(case["steps"], 1):
        lines += _transcript(number, step)
    return "\n".join(lines)


def _transcript(number: int, step: Document) -> Iterator[str]:
    yield f"{number}. {title(step)} [{step['status']}]"
    for action in step["actions"]:
        yield f"   {action['description']}" + (f" ({action['reason']})" if action["reason"] else "")
    for check in step["assertions"]:
        verdict = "held" if check["held"] else "did not hold"
        yield f"   {verdict}{' (soft)' if check['soft'] else ''}: {check['description']}"
        for key in (
            ("weak", "note") if check["held"] else ("expected", "actual", "suggestion", "note")
        ):
            if check[key]:
                yield f"     {key}: {check[key]}"
    notes: dict[str, Iterable[str]] = {
        "healed": [step["heal"]["reason"]] if step["heal"] else [],
        "passed over": filter(None, [step["passed_over"]]),
        "outcome": filter(None, [step["note"]]),
        "dismissed": step["interruptions"],
        "warning": step["warnings"],
        "error": filter(None, [step["error"]]),
        "likely successor": [step["successor"]["new"]] if step["successor"] else [],
        "nearest": step["candidates"],
        "exact step": [each.replace("\n", "\n" + " " * 15) for each in step["exact_steps"]],
    }
    for label, texts in notes.items():
        yield from (f"   {label}: {text}" for text in texts)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    child = ElementTree.SubElement(parent, tag, attributes)
    child.text = text
    return child


def _count(cases: list[Element], tag: str) -> str:
    return str(sum(case.find(tag) is not None for case in cases))


def _seconds(timed: Document) -> str:
    return f"{timed['duration_ms'] / 1000:.3f}"
