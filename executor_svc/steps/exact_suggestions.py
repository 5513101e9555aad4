"""Suggests exact steps to write in place of a step whose target was not found."""

from copy import deepcopy

from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from trodden_core.datamodel.usual_actions import UNKNOWN_TEXT, usual_action
from trodden_core.screens.state import unreadable
from trodden_core.text.templates import PLACEHOLDER
from trodden_core.v1.action_pb2 import Action


async def exact_steps_for(run: Run, attempt: Attempt, failure: StepFailure) -> list[Action]:
    step = attempt.step
    if step.actions:
        return [_without_typed_text(action) for action in failure.exact_steps]
    lost = failure.cause in (Cause.NOT_PLANNED, Cause.TARGET_GONE) and attempt.acting
    if not (lost and step.intent) or attempt.task.obstacle or unreadable(run.app.screen):
        return []
    words = " ; ".join([step.intent, *(datum.key for datum in step.data)])
    return [usual_action(target) for target in await run.app.nearest(words)]


def _without_typed_text(action: Action) -> Action:
    """Text that has yet to be typed may turn out to be a password."""
    action = deepcopy(action)
    typed = action.input_text.text
    if typed and (typed.startswith("${words[") or not PLACEHOLDER.fullmatch(typed)):
        action.input_text.text = UNKNOWN_TEXT
    return action
