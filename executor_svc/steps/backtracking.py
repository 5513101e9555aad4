"""Takes a step back to its start after a model's guess has led nowhere."""

from executor_svc.context import Attempt, Mark, Performed, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.steps.environment import screens
from executor_svc.steps.performing import perform
from trodden_core.datamodel.describe import describe_element
from trodden_core.identity.controls import only_leads_on
from trodden_core.v1 import action_pb2, planner_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Screen

_MOST_BACKTRACKS = 2


async def backtrack(run: Run, attempt: Attempt, failure: StepFailure) -> bool:
    """Whether the step may be planned again, with its first guess ruled out.

    Never after a check has failed: trying until one holds would steer towards green. Nor after
    a refusal, which says nothing against the way there.
    """
    done = list(attempt.performed)
    guesses = [performed for performed in done if performed.guess and performed.move.element.id]
    if (
        failure.cause is not Cause.NOT_PLANNED
        or not guesses
        or attempt.refused
        or len(attempt.excluded) >= _MOST_BACKTRACKS
        or any(map(_may_have_changed_data, done))
        or any(each.move.effect.change == action_pb2.CHANGE_NONE for each in guesses)
        or run.app.incidents[attempt.start.incidents :]
        or not await _return(run, attempt, len(done))
    ):
        return False
    for performed in done:
        if performed.guess:
            run.cached_plans.reject(performed.guess)
    first = guesses[0].move.element
    attempt.warn(f"{describe_element(first)} led nowhere, so the step began again: {failure}")
    attempt.excluded.append(first.id)
    attempt.performed.clear()
    attempt.proofs_needed.clear()
    attempt.start = Mark.now(run.app)
    return True


def _may_have_changed_data(performed: Performed) -> bool:
    move = performed.move
    if move.reveals:
        return False
    went_on = move.action.HasField("tap") and move.effect.change >= action_pb2.CHANGE_DIALOG
    return not (went_on and only_leads_on(move.element))


async def _return(run: Run, attempt: Attempt, most: int) -> bool:
    start = _place(attempt.start.screen)
    for _ in range(most):
        if (here := _place(run.app.screen)) == start:
            break
        screen, action = run.app.screen, Action(back=Action.Back())
        if screen.HasField("dialog") and screen.platform == tree_pb2.PLATFORM_WEB:
            action = Action(press_key=Action.PressKey(key="escape"))
        proposed = ProposedAction(
            action, planner_pb2.RUNG_RULES, "back to the step's start", reveals=True
        )
        await perform(run, attempt, proposed)
        async for _ in screens(run, attempt, Deadline(run.limits.short_timeout)):
            if _place(run.app.screen) != here and not run.app.screen.loading:
                break
    return _place(run.app.screen) == start


def _place(screen: Screen) -> tuple[object, ...]:
    return screen.location, screen.titles[:1], screen.HasField("dialog")
