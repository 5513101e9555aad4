"""Holds a replayed action to the effect that it had when it was recorded."""

import time

from executor_svc.context import Attempt, Performed, ProofNeeded, Run
from executor_svc.dialogs.library import reports_an_error
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.scripts.effects import as_recorded, describe_effect
from executor_svc.steps.effect_wait import effects
from trodden_core.datamodel.describe import describe_action
from trodden_core.screens.state import unreadable
from trodden_core.v1 import action_pb2
from trodden_core.v1.script_pb2 import ScriptAction


async def await_recorded_effect(
    run: Run, attempt: Attempt, entry: ScriptAction, performed: Performed
) -> str:
    """Empty once that has come. Else what came instead, if a later assertion may justify it."""
    app = run.app
    run.recorded_dialog = entry.effect.title * (entry.effect.change == action_pb2.CHANGE_DIALOG)
    if entry.action.HasField("hover") and attempt.acting:
        return ""  # The next action's target tells whether it has worked.
    seen, short_wait = performed.move.effect, Deadline(run.limits.short_timeout)
    async for seen in effects(run, attempt, performed):
        if as_recorded(entry.effect, seen, app.screen):
            return ""
        # The last round of a loop often ends on another screen than the first.
        changed = seen.change != action_pb2.CHANGE_NONE and not unreadable(app.screen)
        if attempt.task.looped and changed:
            if seen.change > action_pb2.CHANGE_CONTENT:
                attempt.proofs_needed.append(
                    ProofNeeded(_failure_text(entry, performed), astray=True)
                )
            return ""
        quiet = time.monotonic() - app.acted_at >= run.limits.quiet_period
        arrived = seen.change > action_pb2.CHANGE_CONTENT and quiet
        waited = seen.change == action_pb2.CHANGE_CONTENT and short_wait.passed
        if run.may_plan and (arrived or waited) and not unreadable(app.screen):
            break
    message = _failure_text(entry, performed)
    if seen.change == action_pb2.CHANGE_NONE:
        raise StepFailure(Cause.NO_EFFECT, message)
    if why := unreadable(app.screen):
        raise StepFailure(Cause.OTHER_EFFECT, f"after {describe_action(entry.action)}, {why}")
    if not run.may_plan or (app.screen.HasField("dialog") and reports_an_error(app.screen)):
        raise StepFailure(Cause.OTHER_EFFECT, message)
    attempt.proofs_needed.append(ProofNeeded(message, astray=True))
    return message


def _failure_text(entry: ScriptAction, performed: Performed) -> str:
    what = f"{describe_action(performed.move.action)} {describe_effect(performed.move.effect)}"
    return f"{what}; when recorded, it {describe_effect(entry.effect)}"
