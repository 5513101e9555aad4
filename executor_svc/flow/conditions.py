"""Evaluates the condition of an `if` or `until`. One that cannot be decided fails the step."""

import time
from copy import deepcopy
from dataclasses import replace

from executor_svc.checks.observer import AppObserver
from executor_svc.checks.verifying import verify
from executor_svc.compiled_case import RECORD
from executor_svc.context import Attempt, Run
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.steps.environment import outside_the_app, screens
from trodden_core import text
from trodden_core.cases.checks import kind_of
from trodden_core.cases.text_check import OPPOSITE_MODES
from trodden_core.screens.state import unreadable
from trodden_core.v1 import check_pb2
from trodden_core.v1.case_pb2 import Branch, Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.result_pb2 import CheckResult

_FALSE_IF_MISSING = ("text", "state", "toast", "message", "reaction", "url", "page", "dialog")
"""Any other kind must be read and found untrue, for a condition to be false."""


def wait_of(step: Step, default: float) -> float:
    return step.wait_ms / 1000 if step.HasField("wait_ms") else default


def data_allows(run: Run, branch: Branch) -> bool:
    """The part of a condition that needs no screen."""
    return (not branch.platforms or run.app.screen.platform in branch.platforms) and all(
        _data_fits(run, each) for each in branch.comparisons
    )


def _data_fits(run: Run, test: Branch.Comparison) -> bool:
    real = run.values.real
    if wanted := [test.equals] if test.HasField("equals") else test.any_of:
        return any(text.same(real(test.value), real(each)) for each in wanted)
    return not any(text.same(real(test.value), real(each)) for each in test.none_of or [""])


async def condition_holds(run: Run, attempt: Attempt, wait: float) -> bool:
    """Whether the step's checks hold together within `wait`. It reports none of them."""
    if not attempt.checks:
        return True
    attempt.acting, short_wait, doubt = False, Deadline(wait), "the screen did not settle"
    async for _ in screens(run, attempt, Deadline(max(wait, run.limits.timeout))):
        # Until the quiet period has passed, what is absent may merely not have come yet.
        if time.monotonic() - run.app.acted_at < run.limits.quiet_period:
            continue
        if why := unreadable(run.app.screen) or outside_the_app(run):
            doubt = why
            continue
        outcomes = [await _outcome(run, attempt, check) for check in attempt.checks]
        if all(outcome is True for outcome in outcomes):
            return True
        if False in outcomes and short_wait.passed:
            return False
        doubt = next((outcome for outcome in outcomes if isinstance(outcome, str)), "")
    if not doubt:
        return False
    if not run.may_plan and any(
        kind_of(c).has_subject and not c.HasField("target") for c in attempt.checks
    ):
        raise Blocked(f"the condition's target has never been seen, and may be here; {RECORD}")
    raise StepFailure(Cause.CHECK, f"the condition cannot be decided: {doubt}")


async def _outcome(run: Run, attempt: Attempt, check: Check) -> bool | str:
    """True, false, or why it is neither: an element must be surely there or surely gone."""
    kind = kind_of(check)
    kind.fold_negation()
    if check.any.checks:
        outcomes = [await _outcome(run, attempt, each) for each in check.any.checks]
        return True in outcomes or next((each for each in outcomes if each), False)
    if check.WhichOneof("kind") not in _FALSE_IF_MISSING or check.negated or check.each:
        result = await _evaluate_once(run, attempt, check)
        return result.held or (not await _is_refuted(run, attempt, check) and result.actual)
    if not kind.has_subject:
        return await _read(run, attempt, check)
    gone = await _evaluate_once(run, attempt, _requiring(check_pb2.CONDITION_HIDDEN, check))
    if not gone.held and not check.HasField("target") and run.may_plan:
        # With no selector, any likeness counted as the subject; the planner can look closer.
        afresh = replace(attempt, task=replace(attempt.task, recorded=None))
        gone = await _evaluate_once(run, afresh, _requiring(check_pb2.CONDITION_HIDDEN, check))
    found = gone
    if not gone.held:
        found = await _evaluate_once(run, attempt, _requiring(check_pb2.CONDITION_VISIBLE, check))
        if not found.held:
            return f"{run.values.shown(check.subject)}: {found.actual}"
    # A text check finds its own selector, which must not name the text that it reads.
    if found.check.HasField("target") and check.HasField("state"):
        check.target.CopyFrom(found.check.target)
    if gone.held:
        return check.state.condition == check_pb2.CONDITION_HIDDEN
    outcome = await _read(run, attempt, check)
    if outcome is False and not check.HasField("target"):
        await _is_refuted(run, attempt, check)
    return outcome


async def _is_refuted(run: Run, attempt: Attempt, check: Check) -> bool:
    """Whether it is read and untrue. Its subject is recorded, so that a replay can decide too."""
    observer = AppObserver(run, attempt, check)
    reading = await observer.evaluate()
    found = observer.found
    if found.target and not check.HasField("target") and (reading.refuted or not found.not_one):
        check.target.CopyFrom(found.target)
    return reading.refuted


async def _read(run: Run, attempt: Attempt, check: Check) -> bool | str:
    """A drawn text too must be surely there or surely gone, since OCR fails what it doubts."""
    result = await _evaluate_once(run, attempt, check)
    opposite = OPPOSITE_MODES.get(check.text.mode) if check.HasField("text") else None
    if result.held or opposite is None or not run.app.screen.gaps:
        return result.held
    twin = deepcopy(check)
    twin.text.mode = opposite
    other = await _evaluate_once(run, attempt, twin)
    if other.held or not (result.pixels or other.pixels):
        return False
    return result.actual if result.pixels else other.actual


def _requiring(condition: check_pb2.Condition.ValueType, check: Check) -> Check:
    twin = Check(subject=check.subject, state=Check.InState(condition=condition))
    if check.HasField("target"):
        twin.target.CopyFrom(check.target)
    return twin


async def _evaluate_once(run: Run, attempt: Attempt, check: Check) -> CheckResult:
    """Evaluates one check on the present screen, as an assertion would be."""
    at_once = replace(run, limits=replace(run.limits, timeout=0), emit=lambda event: None)
    try:
        await verify(at_once, replace(attempt, checks=[check], in_a_condition=True))
    except StepFailure as failure:
        if failure.cause is not Cause.CHECK:
            raise
    return attempt.result.checks.pop()
