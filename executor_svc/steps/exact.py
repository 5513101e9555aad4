"""Carries out an exact step, whose actions the case itself gives. Nothing is planned or healed."""

from copy import deepcopy

from executor_svc.context import Attempt, Performed, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.steps.effect_wait import effects, gave_a_file
from executor_svc.steps.environment import hide_keyboard, screens_until_rest
from executor_svc.steps.performing import Stale, perform, shows_an_effect
from executor_svc.steps.recorded_effects import await_recorded_effect
from executor_svc.steps.scrolling import scroll_until_found
from executor_svc.steps.targeting import aim, find_elements
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.selectors import format_selector, nested, targets_in
from trodden_core.screens.state import unreadable
from trodden_core.v1.action_pb2 import CHANGE_NONE, Action
from trodden_core.v1.script_pb2 import ScriptAction


async def carry_out_exactly(run: Run, attempt: Attempt) -> list[ScriptAction | Performed]:
    """Gives the actions as the script should hold them, which adds the effect of each."""
    recorded = attempt.task.recorded
    entries = (attempt.step if recorded is None else recorded).actions
    selectors = (t.selector for entry in entries for t in targets_in(entry.action))
    if any(each.pixels for selector in selectors for each in nested(selector)):
        await run.app.use_ocr()
    kept: list[ScriptAction | Performed] = []
    for left, entry in zip(reversed(range(len(entries))), entries, strict=True):
        attempt.acting = True
        if entry.action.HasField("scroll_to") and await scroll_until_found(run, attempt, entry):
            kept.append(ScriptAction(action=entry.action) if recorded is None else entry)
            continue
        performed = await _perform(run, attempt, entry, last=not left)
        attempt.acting = bool(left)
        if recorded is None:
            await await_any_effect(run, attempt, performed)
            kept.append(performed)
        elif difference := await await_recorded_effect(run, attempt, entry, performed):
            attempt.warn(difference)
            kept.append(performed)
        else:
            kept.append(entry)
    return kept


async def _perform(run: Run, attempt: Attempt, written: ScriptAction, *, last: bool) -> Performed:
    obstacle, may_hide_keyboard = StepFailure(Cause.TARGET_GONE, ""), True
    async for _ in screens_until_rest(run, attempt, Deadline(run.limits.timeout)):
        entry = written if attempt.task.recorded else await _into_the_dialog(run, written)
        aimed = await aim(run, attempt, entry, last=last)
        if isinstance(aimed, StepFailure) and may_hide_keyboard and run.app.screen.keyboard:
            may_hide_keyboard = False
            await hide_keyboard(run)
            aimed = await aim(run, attempt, entry, last=last)
        if isinstance(aimed, StepFailure):
            obstacle = aimed
            continue
        try:
            return await perform(run, attempt, aimed)
        except Stale as stale:
            message = f"cannot {describe_action(aimed.action)}: {stale}"
            obstacle = StepFailure(Cause.TARGET_UNUSABLE, message)
    if obstacle.cause is Cause.TARGET_GONE and not unreadable(run.app.screen):
        raise await with_the_nearest(run, written.action, obstacle)
    if twin := await run.app.in_dialog(written.action.target, despite_twin=True):
        own = format_selector(run.values.shown_target(twin).selector)
        raise StepFailure(obstacle.cause, f"{obstacle}; the dialog's own is {own}")
    raise obstacle


async def _into_the_dialog(run: Run, written: ScriptAction) -> ScriptAction:
    """The script will say [dialog], so that later runs know where the target belongs."""
    entry = deepcopy(written)
    for target in targets_in(entry.action):
        if inside := await run.app.in_dialog(target):
            target.CopyFrom(inside)
    return entry


async def await_any_effect(run: Run, attempt: Attempt, performed: Performed) -> None:
    """Gives a slow screen time to answer, so that the next selector is not tried on the old one."""
    move = performed.move
    if not shows_an_effect(move.action) or has_trait(move.action, Trait.CHANGES_NOTHING):
        return
    short_wait = Deadline(run.limits.short_timeout)
    async for effect in effects(run, attempt, performed):
        if gave_a_file(run, performed):
            return
        if not unreadable(run.app.screen) and (effect.change != CHANGE_NONE or short_wait.passed):
            break
    if move.effect.change == CHANGE_NONE:
        attempt.warn(f"{describe_action(move.action)} changed nothing that could be seen")


async def with_the_nearest(run: Run, action: Action, missed: StepFailure) -> StepFailure:
    """Adds the selectors of what was found instead, and the step rewritten for each."""
    counts = [len(await find_elements(run, action, each)) for each in targets_in(action)]
    at = next((at for at, count in enumerate(counts) if count != 1), 0)
    nearest, steps = await run.app.nearest(targets_in(action)[at]), []
    for target in nearest:
        steps.append(step := deepcopy(action))
        selector = targets_in(step)[at].selector
        if selector.HasField("at"):
            target.selector.at.CopyFrom(selector.at)
        selector.CopyFrom(target.selector)
    message, screen = str(missed), run.app.screen
    shown = map(run.values.shown_target, nearest)
    if listed := ", ".join(format_selector(target.selector) for target in shown):
        message += f": {listed}" if counts[at] else f"; the nearest: {listed}"
    if not counts[at] and screen.scrollable and not screen.whole_page:
        message += '; if it lies further on, put a "scroll_to" before it'
    failure = StepFailure(Cause.TARGET_GONE, message)
    failure.exact_steps = steps
    return failure
