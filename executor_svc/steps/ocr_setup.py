"""Prepares OCR for a step: turns it on if needed, and waits for an old toast to go away."""

from itertools import takewhile

from executor_svc.context import Attempt, Run
from executor_svc.limits import Deadline
from executor_svc.observation.screenshot_reader import needs_pixels
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.text.ocr_text import outline
from trodden_core.v1.script_pb2 import ScriptStep


async def set_up_ocr(run: Run, attempt: Attempt) -> None:
    """Planning reads whatever gaps there are. A replay reads them if its script says so."""
    app, task = run.app, attempt.task
    # Steps that only assert will ask what this one brought.
    tasks = [task, *takewhile(lambda later: not later.step.intent, attempt.ahead)]
    needed = any(reads_pixels(run, each.recorded) for each in tasks)
    if not task.step.intent and not (task.recorded and task.recorded.actions):
        if needed:
            await app.use_ocr()
        return
    checks = with_alternatives(check for each in tasks for check in each.checks)
    transient = [kind for kind in map(kind_of, checks) if kind.transient]
    awaited = [run.values.shown(kind.expected_text) for kind in transient if kind.expected_text]
    app.ocr.watching = bool(transient)
    await app.use_ocr(needed)
    if needed and awaited:
        await _wait_out_drawn_toasts(run, awaited)
    app.ocr.begin_step()


def reads_pixels(run: Run, step: ScriptStep | None) -> bool:
    if step is None:
        return run.may_plan
    actions = [entry.action for entry in step.actions]
    targets = [*(a.target for a in actions), *(a.drag.to for a in actions)]
    return step.pixels or any(map(needs_pixels, [*targets, *(c.target for c in step.checks)]))


async def _wait_out_drawn_toasts(run: Run, toasts: list[str]) -> None:
    deadline = Deadline(2 * run.limits.short_timeout)
    while not deadline.passed:
        showing = outline(" ".join(line.text for line in await run.app.ocr.still_showing()))
        if not any(outline(toast) in showing for toast in toasts):
            return
        await run.app.look(run.limits.quiet_period)
