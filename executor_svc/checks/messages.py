"""Tells an error message from a success message, without knowing the app's wording."""

import re
from dataclasses import replace

from executor_svc.checks.reading import Reading, mentions
from executor_svc.checks.validity import has_subject
from executor_svc.context import Attempt, Run
from executor_svc.phrases import complaints
from trodden_core.lexicon import lexicon
from trodden_core.text import contains, normalize, shorten
from trodden_core.v1 import check_pb2
from trodden_core.v1.device_pb2 import Incident

_FAULTS = (Incident.KIND_SERVER_ERROR, Incident.KIND_REQUEST_FAILED)
_DENIAL = re.compile(r"\b(?:not|no|never|nothing)\b|n\"t\b|[不没未]")


async def read_message(run: Run, attempt: Attempt, check: check_pb2.Check) -> Reading:
    scene, about = run.scene, run.values.shown(check.subject)
    since = attempt.performed[-1].before if attempt.performed else attempt.start
    # A broken server also shows an error, but not the one that the case is about.
    if fault := next((i for i in scene.incidents[since.incidents :] if i.kind in _FAULTS), None):
        return Reading(False, f"the app met a fault: {shorten(fault.detail, 160)}")
    controls = (e.label for e in scene.screen.elements if e.interactive and not e.drawn)
    old = {"", *since.screen.lines, *since.screen.covered_lines, *controls}
    new = [t for t in (*scene.appeared[since.appeared :], *scene.screen.lines) if t not in old]
    tone = check.message.tone
    if reading := _judge(new, tone, about):
        return reading
    drawn = await scene.sight.appeared(since_last=True)
    # An error that is hard to read still speaks against a success.
    wary = tone != check_pb2.TONE_ERROR and complaints([line.text for line in drawn])
    texts = wary or [line.text for line in drawn if not line.unsure]
    reading = _judge([text for text in texts if text not in old], tone, about)
    return replace(reading, pixels=True) if reading else Reading(False, "no such message appeared")


def read_faded_error(run: Run, attempt: Attempt, check: check_pb2.Check) -> Reading | None:
    """An error that the step's last action brought is not absent because it has gone since."""
    if check.text.mode != check_pb2.TEXT_MODE_ABSENT or has_subject(check) or check.text.title:
        return None
    # A form may complain of each unfinished word while it is typed.
    if not attempt.performed or attempt.performed[-1].move.action.HasField("input_text"):
        return None
    scene, before = run.scene, attempt.performed[-1].before
    value = run.values.shown(check.text.value)
    awaited = [run.values.shown(each.toast.value) for each in attempt.checks]
    allowed = [*before.screen.lines, *before.screen.covered_lines, *awaited]
    if contains(" ".join([*allowed, *scene.screen.lines]), value):
        return None
    errors = complaints(line for line in scene.appeared[before.appeared :] if contains(line, value))
    return Reading(False, f'"{shorten(errors[0], 160)}" came and went') if errors else None


def _judge(new: list[str], tone: check_pb2.Tone.ValueType, about: str) -> Reading | None:
    errors = complaints(new)
    found = errors or [line for line in new if _reports_success(line, about)]
    if not found:
        return None
    fitting = [line for line in found if not about or mentions(line, about)]
    held = bool(fitting) and bool(errors) == (tone == check_pb2.TONE_ERROR)
    return Reading(held, f'the screen said "{shorten((fitting or found)[0], 160)}"')


def _reports_success(line: str, about: str) -> bool:
    said = normalize(line)
    phrases = "|".join(map(re.escape, lexicon().grammar["succeeded"]))
    # "Archived" and 已归档 report that archiving is done.
    past = about and any(mentions(word, about) for word in re.findall(r"[a-z]+ed\b|已\w+", said))
    reported = past or re.search(rf"(?<![a-z])(?:{phrases})(?![a-z])", said)
    return bool(reported) and not _DENIAL.search(said) and not said.endswith("?")
