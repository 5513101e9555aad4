"""Attributes a red run to the app, the case or the environment, from its evidence alone."""

import re
from collections.abc import Iterator

from executor_svc.checks.text import cover
from executor_svc.context import Attempt, Run
from executor_svc.dialogs.library import reports_an_error
from executor_svc.errors import Cause, NeedsJudgement, StepFailure
from trodden_core.identity.healing import IN_MENU
from trodden_core.language.phrases import complaints, speaks_of
from trodden_core.screens.state import unreadable
from trodden_core.text import shorten, templates
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.result_pb2 import BLAME_APP, BLAME_CASE, BLAME_ENVIRONMENT, Triage

_GATEWAY = re.compile(r"(?<!\S)50[234]\b")


def find_outage(run: Run, attempts: list[Attempt]) -> str | None:
    """Why a failure says nothing about the app, which was never really reached."""
    if run.app.offline and not run.app.traffic.offline:
        return "the device is offline"
    at_launch = run.app.incidents[: attempts[0].start.incidents] if len(attempts) == 1 else []
    for incident in at_launch:
        if incident.kind == Incident.KIND_SERVER_ERROR and _GATEWAY.search(incident.detail):
            return f"the app is unavailable ({shorten(incident.detail, 200)})"
    return None


def triage(run: Run, attempts: list[Attempt], attempt: Attempt, failure: StepFailure) -> Triage:
    verdict = next(_verdicts(run, attempts, attempt, failure))
    verdict.evidence.append(str(failure))
    return verdict


def _verdicts(
    run: Run, attempts: list[Attempt], attempt: Attempt, failure: StepFailure
) -> Iterator[Triage]:
    """Every explanation that fits, the surest first."""
    app, cause = run.app, failure.cause
    if cause is Cause.HEALED:
        yield Triage(blame=BLAME_CASE, reason="the script no longer matches the app")
    if cause is Cause.UNREVIEWED:
        yield Triage(blame=BLAME_CASE, reason="what a model has judged waits for a review")
    if cause is Cause.NO_BASELINE:
        yield Triage(blame=BLAME_CASE, reason="a visual assertion has no baseline that can be used")
    if cause is Cause.BAD_SELECTOR:
        yield Triage(blame=BLAME_CASE, reason="a selector cannot be used")
    if cause is Cause.REPLY:
        yield Triage(reason="a step beside the UI did not go through")
    if cause is Cause.CRASH:
        yield Triage(blame=BLAME_APP, reason="the app crashed or stopped responding")
    # A fault often shows one step after the action that met it.
    since = attempts[max(0, attempts.index(attempt) - 1)].start
    incidents = app.incidents[since.incidents if len(attempts) > 1 else 0 :]
    if app.traffic.offline or any(each.hit for each in app.traffic.placed):
        incidents = [each for each in incidents if each.kind == Incident.KIND_SCRIPT_ERROR]
    yield from _from_incidents(incidents)
    if why := unreadable(app.screen):
        yield Triage(blame=BLAME_APP, reason=why)
    if cause is Cause.LEFT_THE_APP:
        yield Triage(blame=BLAME_APP, reason="the app left the foreground")
    if cause is Cause.WRONG_VALUE:
        yield Triage(blame=BLAME_APP, reason="a control did not keep what it was given")

    old = set(since.screen.lines)
    new = [t for t in (*app.appeared[since.appeared :], *app.screen.lines) if t and t not in old]
    errors = complaints(new)
    typed = any(p.move.action.HasField("input_text") for each in attempts for p in each.performed)
    if typed and (rejections := [line for line in errors if speaks_of(line, "rejection")]):
        reason = "the app turned down the case's data"
        yield Triage(blame=BLAME_CASE, reason=reason, evidence=_said(rejections))
    # An error explains more than a likeness does, unless an error is what was expected.
    alike = (r for r in attempt.result.checks if not errors or complaints([r.expected]))
    if suggestions := [result.suggestion for result in alike if result.suggestion]:
        reason = "the expected text seems to have been reworded"
        yield Triage(blame=BLAME_CASE, reason=reason, evidence=suggestions)
    if app.screen.HasField("dialog") and reports_an_error(app.screen):
        yield Triage(blame=BLAME_APP, reason=f"the app opened {cover(app.screen)}")
    if errors:
        yield Triage(blame=BLAME_APP, reason="the app showed an error", evidence=_said(errors))
    if refused := _details([i for i in incidents if not i.page], Incident.KIND_PAGE_REFUSED):
        yield Triage(blame=BLAME_APP, reason="the app refused a write", evidence=refused)
    if attempt.result.HasField("successor"):
        yield Triage(reason="a control has been renamed, or replaced by another")

    if attempt.task.recorded is None:
        if isinstance(failure, NeedsJudgement):
            yield Triage(reason="the step needs judgement or several screens")
        if cause is Cause.NOT_PLANNED:
            yield Triage(blame=BLAME_CASE, reason="nothing on the screen fits the step as written")
        yield Triage(reason="the step has never passed, so the case or the app may be wrong")
    if cause is Cause.TARGET_GONE and _chosen_by_data(run, attempt):
        yield Triage(blame=BLAME_CASE, reason="the case's data names something that is not there")
    if cause is Cause.TARGET_GONE and _misses_a_menus_entry(attempt):
        yield Triage(reason="an entry of a list has been renamed or removed")
    yield Triage(blame=BLAME_APP, reason=_REGRESSIONS.get(cause, "the step used to pass"))


_REGRESSIONS = {
    Cause.NO_EFFECT: "an action that used to have an effect has none",
    Cause.OTHER_EFFECT: "an action no longer does what it did",
    Cause.TARGET_GONE: "a control that was there is gone, and nothing has taken its place",
    Cause.TARGET_UNUSABLE: "a control that used to work cannot be used",
    Cause.CHECK: "an assertion that used to hold no longer does",
}


def _details(incidents: list[Incident], kind: Incident.Kind.ValueType) -> list[str]:
    return [shorten(incident.detail, 200) for incident in incidents if incident.kind == kind][:5]


def _from_incidents(incidents: list[Incident]) -> Iterator[Triage]:
    if answers := _details(incidents, Incident.KIND_SERVER_ERROR):
        if all(map(_GATEWAY.search, answers)):
            yield Triage(
                blame=BLAME_ENVIRONMENT, reason="the app's server is unavailable", evidence=answers
            )
        yield Triage(
            blame=BLAME_APP, reason="the app's server answered with an error", evidence=answers
        )
    if failed := _details(incidents, Incident.KIND_REQUEST_FAILED):
        yield Triage(blame=BLAME_ENVIRONMENT, reason="a request got no answer", evidence=failed)
    if raised := _details(incidents, Incident.KIND_SCRIPT_ERROR):
        yield Triage(blame=BLAME_APP, reason="the page raised an exception", evidence=raised)
    if refused := _details([i for i in incidents if i.page], Incident.KIND_PAGE_REFUSED):
        yield Triage(blame=BLAME_APP, reason="the app refused one of its pages", evidence=refused)


def _said(lines: list[str]) -> list[str]:
    return [f'the screen said "{shorten(line, 160)}"' for line in list(dict.fromkeys(lines))[:3]]


def _misses_a_menus_entry(attempt: Attempt) -> bool:
    """Nothing tells a list of commands from a list of data, so no successor was looked for."""
    actions = attempt.task.recorded.actions if attempt.task.recorded else ()
    return any(entry.action.target.fingerprint.place == IN_MENU for entry in actions)


def _chosen_by_data(run: Run, attempt: Attempt) -> bool:
    return any(map(run.values.is_steady, templates.names(attempt.step.intent)))
