"""Checks how the app met a step, for when nobody knows what the step should have shown."""

from executor_svc.checks.text import Reading
from executor_svc.consequences.background import is_background
from executor_svc.context import Attempt, Run
from executor_svc.scripts.effects import describe_effect, effect_of
from trodden_core.text import shorten
from trodden_core.v1 import action_pb2, check_pb2

PROVES_LITTLE = "it says how the app reacted, not that it did the right thing"


def read_reaction(run: Run, attempt: Attempt, reaction: check_pb2.Reaction.ValueType) -> Reading:
    app, acted = run.app, bool(attempt.performed) or attempt.continues
    if reaction == check_pb2.REACTION_NO_ERROR:
        if incidents := app.incidents[attempt.start.incidents if acted else 0 :]:
            return Reading(False, shorten(incidents[0].detail, 200))
        return Reading(True, "none was met")
    if not acted:
        return Reading(False, "no action was performed")
    last = attempt.performed[-1] if attempt.performed else None
    action, before = (last.move.action, last.before) if last else (None, attempt.start)
    flashed = app.appeared[before.appeared :]
    effect = effect_of(
        action or action_pb2.Action(), before.screen, app.screen, flashed, run.values
    )
    if is_background(app, before, effect):
        effect = action_pb2.Effect(change=action_pb2.CHANGE_NONE)
    changed = effect.change != action_pb2.CHANGE_NONE
    return Reading(changed, f"the action {describe_effect(effect)}")
