"""Tells an error message from a success message, without knowing the app's wording."""

import re

from executor_svc.checks.reading import Reading, mentions
from executor_svc.context import Attempt, Run
from executor_svc.phrases import complaints
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize, shorten
from trodden_core.v1 import check_pb2
from trodden_core.v1.device_pb2 import Incident

_FAULTS = (Incident.KIND_SERVER_ERROR, Incident.KIND_REQUEST_FAILED)
_DENIAL = re.compile(r"\b(?:not|no|never|nothing)\b|n\"t\b|[不没未]")


def read_message(run: Run, attempt: Attempt, check: check_pb2.Check) -> Reading:
    scene, about = run.scene, run.values.shown(check.subject)
    since = attempt.performed[-1].before if attempt.performed else attempt.start
    # A broken server also shows an error, but not the one that the case is about.
    if fault := next((i for i in scene.incidents[since.incidents :] if i.kind in _FAULTS), None):
        return Reading(False, f"the app met a fault: {shorten(fault.detail, 160)}")
    controls = (element.label for element in scene.screen.elements if element.interactive)
    old = {"", *since.screen.lines, *since.screen.covered_lines, *controls}
    new = [t for t in (*scene.appeared[since.appeared :], *scene.screen.lines) if t not in old]
    errors = complaints(new)
    found = errors or [line for line in new if _reports_success(line, about)]
    if not found:
        return Reading(False, "no such message appeared")
    fitting = [line for line in found if not about or mentions(line, about)]
    held = bool(fitting) and bool(errors) == (check.message.tone == check_pb2.TONE_ERROR)
    return Reading(held, f'the screen said "{shorten((fitting or found)[0], 160)}"')


def _reports_success(line: str, about: str) -> bool:
    said = normalize(line)
    phrases = "|".join(map(re.escape, lexicon().grammar["succeeded"]))
    # "Archived" and 已归档 report that archiving is done.
    past = about and any(mentions(word, about) for word in re.findall(r"[a-z]+ed\b|已\w+", said))
    reported = past or re.search(rf"(?<![a-z])(?:{phrases})(?![a-z])", said)
    return bool(reported) and not _DENIAL.search(said) and not said.endswith("?")
