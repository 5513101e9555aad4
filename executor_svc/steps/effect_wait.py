"""Waits for an action's effect on the screen, ignoring text that changes by itself."""

from collections import Counter
from collections.abc import AsyncIterator

from executor_svc.context import Attempt, Performed, Run
from executor_svc.limits import Deadline
from executor_svc.scripts.effects import rewritten_lines
from executor_svc.steps.environment import screens, screens_until_rest
from executor_svc.steps.performing import note_effect
from trodden_core.text import mask_numbers
from trodden_core.v1.action_pb2 import CHANGE_CONTENT, CHANGE_NONE, Effect

_WATCHED = 2.5
"""Times the run's short timeout."""


async def effects(run: Run, attempt: Attempt, performed: Performed) -> AsyncIterator[Effect]:
    """The action's effect so far, whenever that may have changed, until the timeout."""
    idle = False
    async for _ in screens_until_rest(run, attempt, Deadline(run.limits.timeout)):
        change = note_effect(run, performed).change
        # It takes seconds to tell, so only a late change is doubted.
        if idle and change == CHANGE_CONTENT and not _is_asserted(attempt):
            performed.ambient = await _goes_on_changing(run, attempt, performed)
            note_effect(run, performed)
        history = run.app.history
        # After a write, a trace cannot say whether the page's own poll has brought its result.
        sure = history.traced and not history.activity(performed.before.action + 1).wrote
        idle = change == CHANGE_NONE and not (sure or run.app.pending or run.app.screen.loading)
        yield performed.move.effect


def gave_a_file(run: Run, performed: Performed) -> bool:
    """A download is an effect that no screen shows."""
    return any(each.action > performed.before.action for each in run.app.traffic.seen.downloads)


def _is_asserted(attempt: Attempt) -> bool:
    """An assertion shows better than an effect whether the step worked."""
    only_asserting = (task for task in attempt.ahead[:1] if not task.step.intent)
    return any(task.asserts for task in (attempt.task, *only_asserting))


async def _goes_on_changing(run: Run, attempt: Attempt, performed: Performed) -> bool:
    """Whether all that has changed since the action is lines that never come to rest."""
    app, short_timeout = run.app, run.limits.short_timeout
    last, seen = performed.before.screen, set[str]()
    changes: Counter[int] = Counter()
    at_rest: dict[int, Deadline] = {}
    async for _ in screens(run, attempt, Deadline(_WATCHED * short_timeout)):
        if (lines := rewritten_lines(last, app.screen)) is None:
            return False
        last = app.screen
        changes.update(lines)
        at_rest |= {line: Deadline(short_timeout) for line in lines}
        seen.update(mask_numbers(last.lines[line]) for line in lines)
        if not at_rest or any(deadline.passed for deadline in at_rest.values()):
            return False
    flashed = map(mask_numbers, app.appeared[performed.before.appeared :])
    nothing_else = all(any(text in line for line in seen) for text in flashed)
    return nothing_else and min(changes.values()) > 1
