"""Checks between actions for a crash, another app in front, or an interrupting dialog."""

import time
from collections.abc import AsyncIterator

from executor_svc.context import Attempt, Run
from executor_svc.dialogs.answers import answers_an_action
from executor_svc.dialogs.library import recognise
from executor_svc.dialogs.relevance import is_about
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy.usability import unusable
from trodden_core.datamodel.describe import describe_element
from trodden_core.language.phrases import speaks_of
from trodden_core.text import shorten
from trodden_core.v1 import device_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.screen_pb2 import Element, Screen

_MOST_INTERRUPTIONS = 8
FATAL = {Incident.KIND_CRASH: "crashed", Incident.KIND_NOT_RESPONDING: "stopped responding"}
CUT_SHORT = "nothing was pending on the page, so the timeout was not waited out"


async def screens(run: Run, attempt: Attempt, deadline: Deadline) -> AsyncIterator[None]:
    """Yields for the present screen, then whenever it may have changed, until the deadline."""
    while True:
        await check_environment(run, attempt)
        yield
        if deadline.passed:
            return
        # A screen that stays as it is must be looked at again after the quiet period.
        await run.app.look(max(0.001, min(deadline.left, run.limits.quiet_period)))


async def screens_until_rest(run: Run, attempt: Attempt, deadline: Deadline) -> AsyncIterator[None]:
    """As `screens`, but the deadline ends early once nothing can change the page any more.

    The caller's own time, as with a model, does not count, so it always gets several looks.
    """
    app, enough, waited = run.app, run.limits.resting_timeout, 0.0
    looked: float | None = None
    async for _ in screens(run, attempt, deadline):
        now = time.monotonic()
        waited += now - (looked or now)
        rested = min(waited, app.resting, now - app.acted_at) >= enough
        if rested and not (deadline.passed or _waits_it_out(run, attempt)):
            attempt.cut_short = True
            deadline.end()
        yield
        looked = time.monotonic()


def _waits_it_out(run: Run, attempt: Attempt) -> bool:
    step = attempt.step
    asked = run.limits.insists or step.wait_ms > 0 or speaks_of(step.intent, "wait")
    return asked or len(run.job.actors) > 1


async def check_environment(run: Run, attempt: Attempt) -> None:
    app = run.app
    if app.ocr.problem:
        attempt.warn(f"the screen was read by its tree alone: {app.ocr.problem}")
    for _ in range(_MOST_INTERRUPTIONS):
        if fatal := next((i for i in app.incidents if i.kind in FATAL), None):
            detail = shorten(fatal.detail, 300)
            raise StepFailure(Cause.CRASH, f"the app {FATAL[fatal.kind]}: {detail}")
        found = recognise(app.screen, run.job.options)
        if found is None and _may_have_an_unnamed_cross(run):
            await app.use_ocr()
            found = recognise(app.screen, run.job.options)
        tasks = [attempt.task] if attempt.acting else [attempt.task, *attempt.ahead]
        if found is None or is_about(tasks, app.screen, found, run.values):
            return
        if found.guessed and answers_an_action(run):
            return
        tap = Action(tap=Action.Tap())
        if len(attempt.result.interruptions) >= _MOST_INTERRUPTIONS or unusable(tap, found.button):
            return
        dialog = app.screen.dialog
        note = (
            f'{found.name} dialog "{shorten(dialog.title or " ".join(dialog.lines), 60)}"'
            f" answered with {describe_element(found.button)}"
        )
        if attempt.result.interruptions[-2:] == [note, note]:
            return
        reply = await app.act(tap, found.button, aside=True)
        if reply.delivery != device_pb2.DELIVERY_STALE:
            attempt.result.interruptions.append(note)
            # What the dialog said is no answer to the step.
            own = attempt.start.appeared
            said = " ".join(dialog.lines)
            app.appeared[own:] = ["" if t in said else t for t in app.appeared[own:]]
            await _until_closed(run, dialog.title)


def _may_have_an_unnamed_cross(run: Run) -> bool:
    """An interruption is in no script, so no script says that its button needs pixels."""
    screen = run.app.screen
    if run.app.ocr.on or not (screen.gaps and screen.HasField("dialog")):
        return False
    with_one = Screen(dialog=screen.dialog, elements=[*screen.elements, Element(icon_hint="close")])
    return recognise(with_one, run.job.options) is not None


def outside_the_app(run: Run) -> str | None:
    """Why the screen is not the app's. A web app may send its user to another site to log in."""
    app = run.app
    if not app.foreign_app or run.may_leave_app or app.screen.platform == tree_pb2.PLATFORM_WEB:
        return None
    return f"{app.foreign_app} is in front, not the app under test"


async def hide_keyboard(run: Run) -> bool:
    """Put the keyboard away, if it is up. Returns whether that uncovered anything."""
    if not run.app.screen.keyboard:
        return False
    await run.app.act(Action(hide_keyboard=Action.HideKeyboard()))
    return not run.app.screen.keyboard


async def _until_closed(run: Run, title: str) -> None:
    deadline = Deadline(run.limits.short_timeout)
    app = run.app
    while (
        app.screen.HasField("dialog") and app.screen.dialog.title == title and not deadline.passed
    ):
        await app.look(deadline.left)
