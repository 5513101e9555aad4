"""Runs an optional step, or skips it if its target is not on the screen."""

from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.flow.conditions import wait_of
from executor_svc.limits import Deadline
from executor_svc.peers import call
from executor_svc.policy import healing
from executor_svc.steps.environment import outside_the_app, screens
from executor_svc.steps.ocr_setup import reads_pixels
from executor_svc.steps.step import run_step
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.selectors import format_selector
from trodden_core.screens.state import unreadable
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.script_pb2 import ScriptStep


async def run_optional_step(run: Run, attempt: Attempt) -> ScriptStep | None:
    if attempt.task.recorded is None and not run.may_plan:
        attempt.result.passed_over = "it is optional, and no run has recorded what to look for"
        return None
    if reads_pixels(run, attempt.task.recorded):
        await run.app.use_ocr()
    wait = wait_of(attempt.step, run.limits.short_timeout)
    short_wait, why = Deadline(wait), None
    async for _ in screens(run, attempt, Deadline(max(wait, run.limits.timeout))):
        if why := unreadable(run.app.screen) or outside_the_app(run):
            continue
        if not (missing := await _missing(run, attempt)):
            return await run_step(run, attempt)
        if why := _may_be_drawn(run, attempt):
            continue
        if short_wait.passed:
            attempt.result.passed_over = f"it is optional, and {missing}"
            return None
    raise StepFailure(Cause.CHECK, f"cannot tell whether the optional step applies: {why}")


async def _missing(run: Run, attempt: Attempt) -> str:
    """No model is asked: where nothing fits, its best guess would be a wrong tap."""
    recorded = attempt.task.recorded
    if recorded is None:
        return await _unplannable(run, attempt)
    if not recorded.actions or not (action := recorded.actions[0].action).HasField("target"):
        return ""
    found = await run.app.find(action.target)
    if found.elements or found.covered_elements:
        return ""
    # A control that was only renamed is not gone.
    again, elements = await run.app.relocate(action.target), run.app.screen.elements
    element = elements[again.element] if again.HasField("element") else None
    if element and not healing.bad_substitute([action.target], element, run, attempt):
        return ""
    missing = f"{format_selector(run.values.shown_target(action.target).selector)} is not there"
    if again.HasField("successor"):
        return f"{missing}; {describe_element(elements[again.successor])} may have replaced it"
    return missing


def _may_be_drawn(run: Run, attempt: Attempt) -> str:
    """Why a target that was recorded from pixels cannot be taken for gone."""
    actions = attempt.task.recorded.actions if attempt.task.recorded else ()
    return run.app.ocr.problem if actions and actions[0].action.target.selector.pixels else ""


async def _unplannable(run: Run, attempt: Attempt) -> str:
    request = PlanNextRequest(
        intent=attempt.step.intent,
        data=attempt.step.data,
        variables=run.values.for_planner(),
        screen=run.app.screen,
        budget=run.limits.step_actions,
    )
    decision = await call(run.peers.planner.PlanNext, request)
    if decision.proposal.reveals:
        return "nothing in view fits it"
    if decision.HasField("abstain") and not decision.abstain.ambiguous:
        return decision.reason or "nothing fits it"
    return ""
