"""Decides for each step whether its screens are read from their pixels too."""

from collections.abc import Iterator
from itertools import takewhile

from executor_svc.context import Attempt, Run
from executor_svc.limits import Deadline
from trodden_core.drawn_text import outline
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptStep


async def adjust_sight(run: Run, attempt: Attempt) -> None:
    """Planning reads whatever gaps there are. A replay reads them if its script says so."""
    scene, task = run.scene, attempt.task
    # Steps that only assert will ask what this one brought.
    tasks = [task, *takewhile(lambda later: not later.step.intent, attempt.ahead)]
    needed = any(each.recorded is None or _needs_pixels(each.recorded) for each in tasks)
    if not task.step.intent and not (task.recorded and task.recorded.actions):
        if needed:
            await scene.see()
        return
    checks = [check for each in tasks for check in each.checks]
    awaited = [run.values.shown(check.toast.value) for check in checks if check.HasField("toast")]
    scene.sight.watching = bool(awaited) or any(check.HasField("message") for check in checks)
    await scene.see(needed)
    if needed and awaited:
        await _let_old_ones_go(run, awaited)
    scene.sight.begin_step()


def _needs_pixels(step: ScriptStep) -> bool:
    return step.pixels or any(
        target.selector.pixels or (target.selector.index and target.fingerprint.look)
        for target in _targets(step)
    )


def _targets(step: ScriptStep) -> Iterator[Target]:
    for entry in step.actions:
        yield from (entry.action.target, entry.action.drag.to)
    yield from (check.target for check in step.checks)


async def _let_old_ones_go(run: Run, toasts: list[str]) -> None:
    deadline = Deadline(2 * run.limits.patience)
    while not deadline.passed:
        showing = outline(" ".join(line.text for line in await run.scene.sight.lingering()))
        if not any(outline(toast) in showing for toast in toasts):
            return
        await run.scene.look(run.limits.calm)
