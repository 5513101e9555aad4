"""Keeps the controls that stood around a recorded target, to show a model when it heals."""

from executor_svc.context import Attempt, Run
from executor_svc.steps.cached_plans import key_of
from trodden_core.datamodel.selectors import format_selector
from trodden_core.screens.controls import controls_around
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Screen


def remember_screens(run: Run, attempt: Attempt) -> None:
    for done in attempt.performed:
        if done.move.element.interactive:
            screen = controls_around(done.move.element, done.before.screen)
            run.cached_plans.add(_key(run, attempt, done.move.action), screen)


async def old_screen(run: Run, attempt: Attempt, action: Action) -> Screen | None:
    return await run.cached_plans.peek(_key(run, attempt, action), Screen)


def _key(run: Run, attempt: Attempt, action: Action) -> str:
    selector = format_selector(action.target.selector)
    return key_of(
        "screen", run.job.case.name, run.app.screen.platform, attempt.step.intent, selector
    )
