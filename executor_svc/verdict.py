"""The one place where a case's status is derived from its steps."""

from collections.abc import Sequence

from executor_svc.context import Attempt
from executor_svc.errors import Cause, StepFailure
from trodden_core.v1 import result_pb2
from trodden_core.v1.result_pb2 import Status, StepResult

GREEN = (result_pb2.STATUS_PASSED, result_pb2.STATUS_HEALED)


def case_status(steps: Sequence[StepResult]) -> Status.ValueType:
    statuses = {step.status for step in steps}
    if result_pb2.STATUS_FAILED in statuses:
        return result_pb2.STATUS_FAILED
    if not statuses or not statuses.issubset(GREEN):
        return result_pb2.STATUS_BLOCKED
    return result_pb2.STATUS_HEALED if result_pb2.STATUS_HEALED in statuses else GREEN[0]


def objection(attempts: Sequence[Attempt], strict: bool) -> tuple[Attempt, StepFailure] | None:
    """Why a case whose steps all went through is red after all, and at which step."""
    for index, attempt in enumerate(attempts):
        later = (result for each in attempts[index:] for result in each.result.checks)
        if attempt.doubts and not any(r.held and not r.check.soft and not r.weak for r in later):
            message = f"{attempt.doubts[0]}, and no strict assertion after it shows that it worked"
            return attempt, StepFailure(Cause.OTHER_EFFECT, message)
    for attempt in attempts:
        if strict and attempt.heals:
            message = f"the step had to be healed, which strict mode forbids: {attempt.heals[0]}"
            return attempt, StepFailure(Cause.HEALED, message)
    return None
