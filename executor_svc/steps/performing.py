"""Sends one action at most once, confirms that it was taken, and notes what it did."""

import asyncio
import time
from copy import deepcopy

from executor_svc.consequences.background import is_background
from executor_svc.context import Attempt, Mark, Performed, ProofNeeded, Run
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy.judge import refusal
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.scripts.effects import effect_of, rewritten_lines
from executor_svc.steps.environment import screens
from executor_svc.steps.readback import (
    Choice,
    choice_in,
    replacing_error,
    same_control,
    typing_error,
)
from trodden_core import text
from trodden_core.datamodel.actions import Trait, fill_text, has_trait
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.datamodel.enums import RUNGS
from trodden_core.rpc.telemetry import ACTIONS
from trodden_core.text import templates
from trodden_core.text.slider_values import shows
from trodden_core.v1 import action_pb2, device_pb2, planner_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.screen_pb2 import Element


class Stale(Exception):
    """The target moved away before anything was sent."""


async def perform(run: Run, attempt: Attempt, proposed: ProposedAction) -> Performed:
    """Raises `StepFailure` if the policy refuses the action."""
    if why := refusal(run, attempt, proposed):
        raise StepFailure(Cause.NOT_PLANNED, why)
    started, app, action = time.monotonic(), run.app, proposed.action
    if proposed.element and proposed.element.input_type == "password" and action.input_text.text:
        written = action.input_text.text
        action.input_text.text = hidden = run.values.conceal(written)
        # The planner knows what it has typed by finding the same template in the intent.
        mixed = templates.names(written) and hidden != written
        intent = attempt.step.intent.replace(written, hidden) if mixed else attempt.step.intent
        attempt.step.intent = run.values.hidden(intent)
    before, changes = Mark.now(app), app.ocr.changes
    name_picture = run.evidence.picture_now() if _worth_a_picture(run, attempt, proposed) else None
    reply = await _send(run, proposed)
    if reply.delivery == device_pb2.DELIVERY_STALE:
        raise Stale(reply.detail)
    if reply.delivery == device_pb2.DELIVERY_REFUSED:
        raise StepFailure(
            Cause.TARGET_UNUSABLE, f"cannot {describe_action(action)}: {reply.detail}"
        )
    if not attempt.performed:
        attempt.start = before
    app.ocr.acted(changes)
    move = planner_pb2.Move(action=action, element=proposed.element, reveals=proposed.reveals)
    performed = Performed(move, before)
    attempt.performed.append(performed)
    if proposed.element and not before.screen.HasField("dialog"):
        run.last_target, run.recorded_dialog = proposed.element, ""
    ACTIONS.labels(RUNGS.word(proposed.rung)).inc()
    noted = attempt.result.actions.add(
        action=action,
        description=describe_action(action),
        reason=proposed.reason,
        rung=proposed.rung,
        bounds=proposed.element and proposed.element.bounds,
        viewport=tree_pb2.Rect(right=before.screen.width, bottom=before.screen.height),
    )
    if name_picture and reply.HasField("scrolled_to"):
        noted.bounds.CopyFrom(reply.scrolled_to)
        run.evidence.picture_of_touch(noted.picture)
    elif name_picture:
        name_picture(noted.picture)
    try:
        if proposed.element is not None and has_trait(action, Trait.CONFIRMED_BY_VALUE):
            await _confirm(run, attempt, proposed, proposed.element, reply)
        elif reply.delivery == device_pb2.DELIVERY_UNKNOWN:
            await _look_after_lost_reply(run, attempt, performed, reply.detail)
    finally:
        noted.effect.CopyFrom(note_effect(run, performed))
        noted.duration_ms = round((time.monotonic() - started) * 1000)
        run.emit(RunEvent(action=noted))
    return performed


def note_effect(run: Run, performed: Performed) -> Effect:
    """Bring an action's effect up to the present screen."""
    before, app = performed.before, run.app
    flashed = app.appeared[before.appeared :]
    effect = effect_of(performed.move.action, before.screen, app.screen, flashed, run.values)
    ticking = performed.ambient and rewritten_lines(before.screen, app.screen) is not None
    if ticking or is_background(app, before, effect):
        effect = Effect(change=action_pb2.CHANGE_NONE)
    performed.move.effect.CopyFrom(effect)
    return effect


def shows_an_effect(action: Action) -> bool:
    """Whether the screen is what tells that this action worked."""
    return not has_trait(action, Trait.CONFIRMED_BY_VALUE | Trait.LEAVES_NO_TRACE)


def _worth_a_picture(run: Run, attempt: Attempt, proposed: ProposedAction) -> bool:
    """Whether to show an action on the screen that it was aimed at. A phone's picture is slow."""
    if proposed.action.HasField("screenshot") or (proposed.element and proposed.replaces):
        return True
    if proposed.element is None or run.job.options.few_pictures:
        return False
    if run.app.screen.platform != tree_pb2.PLATFORM_WEB:
        return not attempt.performed
    # One picture serves for all that a script types into a form.
    typing = proposed.action.HasField("input_text") and not proposed.planned
    return not (typing and attempt.performed and attempt.performed[-1].move.action.input_text.text)


async def _send(run: Run, proposed: ProposedAction) -> device_pb2.ActResponse:
    action = deepcopy(proposed.action)
    action.ClearField("target")
    needless = device_pb2.ActResponse(delivery=device_pb2.DELIVERY_DELIVERED)
    match action.WhichOneof("kind"):
        case "screenshot":
            return needless
        case "wait":
            await asyncio.sleep(action.wait.duration_ms / 1000)
            await run.app.look()
            return needless
        case "toggle":
            if proposed.element and proposed.element.state.checked == action.toggle.checked:
                return needless
            action.tap.SetInParent()
        case "drag":
            action.drag.ClearField("to")
    fill_text(action, run.values.real)
    web = run.app.screen.platform == tree_pb2.PLATFORM_WEB
    followed = proposed.ends_step or (web and (proposed.planned or shows_an_effect(action)))
    pictured = followed and not run.job.options.few_pictures
    return await run.app.act(action, proposed.element, proposed.to, pictured)


async def _confirm(
    run: Run,
    attempt: Attempt,
    proposed: ProposedAction,
    element: Element,
    reply: device_pb2.ActResponse,
) -> None:
    error = await _value_error(run, attempt, proposed.action, element, reply)
    again = same_control(element, run.app.screen)
    delivered = reply.delivery == device_pb2.DELIVERY_DELIVERED
    # Replacing a field's text is the one action that does no harm the second time.
    if (
        error
        and delivered
        and proposed.action.input_text.clear_first
        and again in run.app.screen.elements
    ):
        attempt.warn(f"{describe_element(element)} {error}, so it was typed again")
        reply = await _send(
            run, ProposedAction(proposed.action, proposed.rung, proposed.reason, again)
        )
        error = await _value_error(run, attempt, proposed.action, element, reply)
    if error and reply.delivery == device_pb2.DELIVERY_UNKNOWN:
        raise Blocked(f"the device's reply was lost, and the action did not arrive: {reply.detail}")
    if error:
        raise StepFailure(Cause.WRONG_VALUE, f"{describe_element(element)} {error}")


async def _value_error(
    run: Run, attempt: Attempt, action: Action, element: Element, reply: device_pb2.ActResponse
) -> str | None:
    error = None
    async for _ in screens(run, attempt, Deadline(run.limits.short_timeout)):
        now = same_control(element, run.app.screen)
        if now is None and not reply.HasField("read_back"):
            attempt.warn(
                f"{describe_element(element)} left the screen before it could be read back"
            )
            return None
        now = now or element
        hidden = now.input_type == "password" and not (now.value or reply.HasField("read_back"))
        if hidden and run.app.screen.platform == tree_pb2.PLATFORM_ANDROID:
            attempt.warn(f"this phone does not let {describe_element(element)} be read back")
            return None
        if action.HasField("toggle"):
            wrong = now.state.checked != action.toggle.checked
            error = f"is still {'checked' if now.state.checked else 'unchecked'}" if wrong else None
        elif action.HasField("select"):
            error = _choice_error(run, attempt, action, element, now, reply)
        elif action.HasField("set_slider"):
            value = run.values.shown(action.set_slider.value)
            error = (
                None if shows(now.value, value) else f'stands at "{now.value}", not at "{value}"'
            )
        elif action.HasField("replace_text"):
            old, new = map(run.values.shown, (action.replace_text.old, action.replace_text.text))
            held = [reply.read_back, now.value] if reply.HasField("read_back") else [now.value]
            error = replacing_error(element.value, old, new, held)
        else:
            typed = action.input_text
            real, shown = run.values.real(typed.text), run.values.shown(typed.text)
            appended = bool(typed.text) and not typed.clear_first
            held = [reply.read_back, now.value] if reply.HasField("read_back") else [now.value]
            errors = [typing_error(real, shown, v, appended, run.app.screen) for v in held]
            error = errors[0] if all(errors) else None
        if error is None:
            break
    return error


def _choice_error(
    run: Run,
    attempt: Attempt,
    action: Action,
    element: Element,
    now: Element,
    reply: device_pb2.ActResponse,
) -> str | None:
    option, performed = run.values.shown(action.select.option), attempt.performed[-1]
    read_back = reply.read_back if reply.HasField("read_back") else None
    choice, shown = choice_in(element, now, read_back, option), text.shorten(now.value)
    if choice is Choice.SHOWN:
        return None
    if choice is Choice.REWORDED or (choice is Choice.EMPTIED and _was_obeyed(run, performed)):
        reason = f'{describe_element(element)} shows "{shown}" after "{option}" was chosen'
        attempt.proofs_needed.append(ProofNeeded(reason))
        return None
    return f'shows "{shown}"'


def _was_obeyed(run: Run, performed: Performed) -> bool:
    """Whether the screen says something else, and that is no new error."""
    earlier = {notice.text for notice in performed.before.screen.notices}
    new = (notice for notice in run.app.screen.notices if notice.text not in earlier)
    refused = any(tree_pb2.SIGNAL_ERROR in (notice.declared, notice.tint) for notice in new)
    before, now = (
        [screen.location, *screen.lines, *(element.label for element in screen.elements)]
        for screen in (performed.before.screen, run.app.screen)
    )
    changed = before != now and note_effect(run, performed).change != action_pb2.CHANGE_NONE
    return changed and not refused


async def _look_after_lost_reply(
    run: Run, attempt: Attempt, performed: Performed, detail: str
) -> None:
    attempt.warn(f"the device's reply was lost, and the action was not sent again: {detail}")
    async for _ in screens(run, attempt, Deadline(run.limits.timeout)):
        if note_effect(run, performed).change != action_pb2.CHANGE_NONE:
            return
    raise Blocked(f"the device's reply was lost, and the screen shows no effect: {detail}")
