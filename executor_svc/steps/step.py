"""One step from start to end: act, by script or by plan, then assert."""

from collections.abc import Sequence

from executor_svc.beside.taking import take_beside
from executor_svc.checks.verifying import prepare_checks, verify
from executor_svc.context import Attempt, Performed, ProofNeeded, Run
from executor_svc.errors import StepFailure
from executor_svc.outcome.phases import counted_into, phase
from executor_svc.scripts.recording import record
from executor_svc.steps.backtracking import backtrack
from executor_svc.steps.environment import check_environment
from executor_svc.steps.exact import carry_out_exactly
from executor_svc.steps.ocr_setup import set_up_ocr
from executor_svc.steps.old_screens import remember_screens
from executor_svc.steps.performing import note_effect
from executor_svc.steps.planning import Planning
from executor_svc.steps.pointing import carry_out_pointed
from executor_svc.steps.replaying import Replay
from executor_svc.steps.reviews import propose_checks
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.language.phrases import speaks_of
from trodden_core.lexicon import fixed_lexicon
from trodden_core.text import shorten
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


async def run_step(run: Run, attempt: Attempt) -> ScriptStep:
    """Returns the step as the script should hold it. Raises `StepFailure` or `Blocked`."""
    with counted_into(attempt.result):
        return await _run_step(run, attempt)


async def _run_step(run: Run, attempt: Attempt) -> ScriptStep:
    recorded = attempt.task.recorded
    done: Sequence[ScriptAction | Performed] = attempt.performed
    if attempt.task.obstacle:
        raise attempt.task.obstacle
    intent = attempt.step.intent
    if not (beside := attempt.step.HasField("beside")):
        run.may_leave_app |= "://" in intent or speaks_of(intent, "elsewhere", fixed=True)
    await set_up_ocr(run, attempt)
    if beside:
        await take_beside(run, attempt)
        await _assert(run, attempt)
    elif attempt.task.pointed:
        done = await carry_out_pointed(run, attempt)
        await _assert(run, attempt)
    elif not attempt.acting:  # It amends a step that has done all of its actions.
        await _assert(run, attempt)
    elif attempt.step.actions:
        await prepare_checks(run, attempt)
        done = await carry_out_exactly(run, attempt)
        await _assert(run, attempt)
    elif recorded is not None and (recorded.actions or attempt.task.digest or not run.may_plan):
        if recorded.actions:
            await prepare_checks(run, attempt)
        replay = Replay(run, attempt, recorded)
        await replay.carry_out()
        done = replay.kept
        await _assert(run, attempt)
    elif intent:
        await prepare_checks(run, attempt)
        await _plan(run, attempt)
    else:
        await _assert(run, attempt)
    if attempt.performed and not attempt.scrolled:
        # What the checks waited for belongs to the last action's effect, and their scrolling not.
        attempt.result.actions[-1].effect.CopyFrom(note_effect(run, attempt.performed[-1]))
    _note_errors(run, attempt)
    script = record(attempt, done, run.app.screen, run.values)
    if recorded is None:
        remember_screens(run, attempt)
    if attempt.step.sub_goal.proves and not attempt.proves_earlier:
        attempt.proofs_needed.append(ProofNeeded("a model split the goal", reviewable=True))
    if any(each.held and not (each.weak or each.check.soft) for each in attempt.result.checks):
        run.cached_plans.confirm()
    return script


async def _plan(run: Run, attempt: Attempt) -> None:
    while True:
        try:
            await Planning(run, attempt).carry_out()
            break
        except StepFailure as failure:
            if not await backtrack(run, attempt, failure):
                raise
    await _assert(run, attempt)


async def _assert(run: Run, attempt: Attempt) -> None:
    attempt.acting = False
    await check_environment(run, attempt)
    with phase("check"):
        await propose_checks(run, attempt)
        await verify(run, attempt)


def _note_errors(run: Run, attempt: Attempt) -> None:
    if not attempt.performed:
        return
    for incident in run.app.incidents[attempt.start.incidents :][:5]:
        attempt.warn(shorten(incident.detail, 200))
    for incident in (each for each in faults(run, attempt) if each.page and not each.write):
        reason = f"the step met an error ({shorten(incident.detail, 200)})"
        attempt.proofs_needed.append(ProofNeeded(reason, astray=True, fault=True))


def faults(run: Run, attempt: Attempt) -> list[Incident]:
    """The errors, up to now, that may be the answer to what a step did."""
    saves = any(
        fixed_lexicon().commits(done.move.element.label)
        or has_trait(done.move.action, Trait.MAY_SAVE)
        for done in attempt.performed
    )
    incidents = run.app.incidents[attempt.start.incidents :] if attempt.performed else []
    return [incident for incident in incidents if incident.page or (saves and incident.write)]
