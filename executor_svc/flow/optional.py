"""Runs an optional step, or skips it if its target is not on the screen."""

from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.flow.conditions import wait_of
from executor_svc.limits import Deadline
from executor_svc.peers import call
from executor_svc.policy import healing
from executor_svc.steps.environment import outside_the_app, screens
from executor_svc.steps.ocr_setup import reads_pixels
from executor_svc.steps.scrolling import search
from executor_svc.steps.step import run_step
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.selectors import format_selector
from trodden_core.screens.state import unreadable
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.script_pb2 import ScriptStep


async def run_optional_step(run: Run, attempt: Attempt) -> ScriptStep | None:
    if attempt.task.recorded is None and not (run.may_plan or attempt.step.actions):
        attempt.result.passed_over = "it is optional, and no run has recorded what to look for"
        return None
    if reads_pixels(run, attempt.task.recorded) or _is_drawn(attempt):
        await run.app.use_ocr()
    wait = wait_of(attempt.step, run.limits.short_timeout)
    short_wait, why = Deadline(wait), None
    async for _ in screens(run, attempt, Deadline(max(wait, run.limits.timeout))):
        if why := unreadable(run.app.screen) or outside_the_app(run):
            continue
        if not (missing := await _missing(run, attempt)):
            return await run_step(run, attempt)
        if why := run.app.ocr.problem if _is_drawn(attempt) else "":
            continue
        if short_wait.passed:
            attempt.result.passed_over = f"it is optional, and {missing}"
            return None
    raise StepFailure(Cause.CHECK, f"cannot tell whether the optional step applies: {why}")


async def _missing(run: Run, attempt: Attempt) -> str:
    """No model is asked: where nothing fits, its best guess would be a wrong tap."""
    actions = attempt.task.actions
    if attempt.task.recorded is None and not actions:
        return await _unplannable(run, attempt)
    if not actions or not (action := actions[0].action).HasField("target"):
        return ""
    if attempt.step.actions and action.HasField("scroll_to"):
        await search(run, attempt, action)
    found = await run.app.find(action.target, uploading=action.HasField("upload"))
    if found.elements or found.regions or found.css_matches or found.covered_elements:
        return ""
    missing = f"{format_selector(run.values.shown_target(action.target).selector)} is not there"
    if attempt.step.actions:
        unrecorded = attempt.task.recorded is None
        return "" if unrecorded and await run.app.in_dialog(action.target) else missing
    # A control that was only renamed is not gone.
    again, elements = await run.app.relocate(action.target), run.app.screen.elements
    element = elements[again.element] if again.HasField("element") else None
    if element and not healing.bad_substitute([action.target], element, run, attempt):
        return ""
    if again.HasField("successor"):
        return f"{missing}; {describe_element(elements[again.successor])} may have replaced it"
    return missing


def _is_drawn(attempt: Attempt) -> bool:
    """A target that only pixels show cannot be taken for gone where they cannot be read."""
    return any(entry.action.target.selector.pixels for entry in attempt.task.actions[:1])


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
