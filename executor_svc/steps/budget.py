"""Limits how many actions a planned step, and a goal, may take."""

from collections.abc import Sequence

from executor_svc.context import Attempt, Performed, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.steps.performing import shows_an_effect
from executor_svc.steps.scrolling import MOST_SCROLLS

_WITH_VALUES = 4
"""What a model enters does not count, until the step has taken this many times its limit."""


def actions_left(run: Run, attempt: Attempt) -> int:
    return run.limits.step_actions - len(_counted(attempt.performed))


def check_budget(run: Run, attempt: Attempt, replayed: int, *, judged: bool) -> None:
    """Raises `StepFailure` if no further action may follow. A model has a budget of its own."""
    limits, taken = run.limits, _counted(attempt.performed[replayed:])
    # A form with many fields has asked for that many actions.
    allowed = limits.step_actions + max(0, len(attempt.step.data) - 1)
    own = [each for each in taken if each.guess and shows_an_effect(each.move.action)]
    if len(own if judged else taken) >= allowed or len(taken) >= _WITH_VALUES * allowed:
        raise StepFailure(Cause.NOT_PLANNED, f"the step is not done after {allowed} actions")
    if run.job.case.goal and 0 < limits.goal_actions <= run.planned_actions:
        message = f"the goal is not reached after {limits.goal_actions} actions"
        raise StepFailure(Cause.NOT_PLANNED, message)


def _counted(done: Sequence[Performed]) -> list[Performed]:
    """Scrolling through a page's long list is quick, so it has a limit of its own."""
    scrolls = [each for each in done if _searches_a_page(each)]
    return [each for each in done if not _searches_a_page(each)] + scrolls[MOST_SCROLLS:]


def _searches_a_page(done: Performed) -> bool:
    move = done.move
    return move.reveals and move.action.HasField("scroll") and done.before.screen.whole_page
