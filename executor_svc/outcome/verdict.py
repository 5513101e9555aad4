"""The one place where a case's status is derived from its steps."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from executor_svc.context import Attempt, ProofNeeded
from executor_svc.errors import Cause, StepFailure
from executor_svc.tasks import Task
from trodden_core.cases.checks import kind_of
from trodden_core.cases.flow import MAIN, TEARDOWN
from trodden_core.datamodel.outcomes import GREEN
from trodden_core.v1 import result_pb2
from trodden_core.v1.result_pb2 import CheckResult, Status, StepResult


def case_status(steps: Sequence[StepResult]) -> Status.ValueType:
    statuses = {step.status for step in steps if not step.passed_over}
    if result_pb2.STATUS_FAILED in statuses:
        return result_pb2.STATUS_FAILED
    if not statuses or not statuses.issubset(GREEN):
        return result_pb2.STATUS_BLOCKED
    return result_pb2.STATUS_HEALED if result_pb2.STATUS_HEALED in statuses else GREEN[0]


def objection(attempts: Sequence[Attempt], strict: bool) -> tuple[Attempt, StepFailure] | None:
    """Why a case whose steps all went through is red after all, and at which step."""
    reviews = [(attempt, why) for attempt in attempts for why in attempt.reviews]
    for index, attempt in enumerate(attempts):
        for doubt in attempt.proofs_needed:
            # A tear-down passes nothing, so what a model does there needs no proof.
            exempt = doubt.reviewable and attempt.task.stage == TEARDOWN
            if exempt or _proved(doubt, attempts[index:]):
                continue
            message = f"{doubt.reason}, and no strict assertion after it shows that it worked"
            if not doubt.reviewable:
                return attempt, StepFailure(Cause.OTHER_EFFECT, message)
            reviews.append((attempt, message))
    for attempt in attempts:
        if strict and attempt.heals:
            message = f"the step had to be healed, which strict mode forbids: {attempt.heals[0]}"
            return attempt, StepFailure(Cause.HEALED, message)
    for attempt, why in reviews[:1]:
        return attempt, StepFailure(Cause.UNREVIEWED, f"{why}; review it, then run trodden accept")
    return None


def why_unproved(main: Sequence[Task], taken: Collection[Task]) -> str:
    """Why a run that passed over some of the case's own steps has tested nothing."""
    asserting = [task for task in main if task.asserts]
    if asserting and not any(task in taken for task in asserting):
        return "every strict assertion was passed over, so nothing was tested"
    if main and not any(task in taken and not task.step.HasField("branch") for task in main):
        return "every step was passed over, so nothing was tested"
    return ""


def proves_something(attempts: Sequence[Attempt]) -> bool:
    own = [
        attempt for attempt in attempts if attempt.task.stage == MAIN and not attempt.task.logs_in
    ]
    return any(result.held and not result.weak for result in _strict_checks(own))


def _proved(doubt: ProofNeeded, attempts: Sequence[Attempt]) -> bool:
    """`attempts` begin with the step in doubt."""
    if doubt.reviewable and any(attempt.proved_later for attempt in attempts):
        return True
    step = [attempts[0], *takewhile(lambda attempt: attempt.continues, attempts[1:])]
    # A switch shows what it was set to, whether or not that was saved.
    own = [done.move.action.target.selector for done in attempts[0].performed if doubt.fault]
    return any(
        result.held
        and not result.weak
        and not (doubt.astray and kind_of(result.check).negative)
        and not (result.check.HasField("target") and result.check.target.selector in own)
        for result in (doubt.fault and _strict_checks(step)) or _strict_checks(attempts)
    )


def _strict_checks(attempts: Sequence[Attempt]) -> list[CheckResult]:
    return [r for attempt in attempts for r in attempt.result.checks if not r.check.soft]
