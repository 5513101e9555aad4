"""The two halves of a session step: try the kept log-in, and keep a new one."""

from copy import deepcopy
from dataclasses import replace

from executor_svc.actors import Actor
from executor_svc.checks.verifying import verify
from executor_svc.context import Attempt, Mark, Run
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.kept_logins import KeptLogins
from executor_svc.steps.step import run_step
from trodden_core.v1.device_pb2 import Login
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.script_pb2 import ScriptStep
from trodden_core.v1.tree_pb2 import PLATFORM_WEB

REUSED = "the kept log-in is reused"
_NONE, _EXPIRED = "it has to log in", "the kept log-in has expired"


async def resume(actor: Actor, logins: KeptLogins, run: Run, attempt: Attempt) -> ScriptStep | None:
    """Leaves the app logged in, with the note REUSED, or else at a clean start."""
    task = attempt.task
    if task.obstacle:
        raise task.obstacle
    if actor.opened_for is not task:
        await _require_no_objection(actor)
        await _restart(actor, attempt, logins.find(task))
    actor.opened_for = None
    on_a_phone = run.app.screen.platform != PLATFORM_WEB
    own_data = on_a_phone and run.job.app.keep_data
    attempt.result.note = _EXPIRED if run.app.restored else _NONE
    if (run.app.restored or own_data) and await _holds(run, attempt, run.limits.short_timeout):
        attempt.result.note = REUSED
        return await run_step(run, attempt)
    if run.app.restored:
        await _restart(actor, attempt, None)
    # A phone that cannot clear its data may still hold anybody's log-in.
    if not (on_a_phone and actor.lacking) and await _holds(run, attempt, 0):
        message = 'its "valid" holds before any log-in, so it cannot tell when one has expired'
        raise StepFailure(Cause.NOT_PLANNED, message)
    return None


async def keep(actor: Actor, logins: KeptLogins, run: Run, attempt: Attempt) -> ScriptStep:
    """The app starts again from what is kept, so a case meets the same screen either way."""
    await _require_no_objection(actor)
    try:
        login = await run.app.save_login(logins.id_for(attempt.task))
    except Blocked as blocked:
        attempt.warn(f"the log-in could not be kept: {blocked}")
        return await run_step(run, attempt)
    logins.conceal(login)
    await _restart(actor, attempt, login, in_place=login.launch_is_enough)
    try:
        script = await run_step(run, attempt)
    except StepFailure as failure:
        message = f"after logging in, and starting the app again: {failure}"
        raise StepFailure(failure.cause, message) from None
    logins.keep(attempt.task, login)
    attempt.result.note = "it has logged in"
    return script


async def _require_no_objection(actor: Actor) -> None:
    """What is still pending would never be seen once the app has been closed."""
    if objection := await actor.review.objection(final=True):
        actor.review.forget()
        earlier, failure = objection
        raise StepFailure(failure.cause, f'"{earlier.result.intent}" failed after all: {failure}')


async def _restart(
    actor: Actor, attempt: Attempt, login: Login | None, *, in_place: bool = False
) -> None:
    actor.review.forget()
    if not (in_place and await actor.run.app.launch_again()):
        await actor.restart(login)
    await actor.run.app.query(check.target for check in attempt.checks)
    attempt.start = Mark.now(actor.run.app)


async def _holds(run: Run, attempt: Attempt, wait: float) -> bool:
    """It reports nothing. To be wrong about no costs only a log-in."""
    quietly = replace(run, limits=replace(run.limits, timeout=wait), emit=lambda event: None)
    trial = replace(
        attempt, checks=deepcopy(attempt.checks), result=StepResult(), acting=False, heals=[]
    )
    try:
        await verify(quietly, trial)
    except StepFailure as failure:
        if failure.cause is Cause.CRASH:
            raise
        return False
    finally:
        attempt.result.interruptions.extend(trial.result.interruptions)
        attempt.spend(trial.result.usage)
    return True
