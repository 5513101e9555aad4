"""Runs a step that the planner derived from a goal, which needs stricter proof."""

from collections.abc import Iterable, Mapping

from executor_svc.checks.subjects import described
from executor_svc.checks.text import read_page
from executor_svc.context import Attempt, Run
from executor_svc.dialogs.library import reports_an_error
from executor_svc.errors import Cause, StepFailure
from executor_svc.steps.planning import Planning
from executor_svc.tasks import Task
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.describe import describe_action
from trodden_core.lexicon import lexicon
from trodden_core.text import templates
from trodden_core.v1 import action_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Screen


async def run_sub_goal(run: Run, attempt: Attempt) -> None:
    role = attempt.step.sub_goal
    if role.visits and await _has_arrived(run, attempt):
        return
    if role.if_offered and not await Planning(run, attempt).is_offered():
        return
    await Planning(run, attempt).carry_out()
    if role.picks:
        _pick(run, attempt, role.picks)
    last = attempt.performed[-1].move if attempt.performed else None
    if last and last.action.HasField("tap") and last.effect.change == action_pb2.CHANGE_NONE:
        raise StepFailure(Cause.NO_EFFECT, f"{describe_action(last.action)} changed nothing")
    opened = last and last.effect.change == action_pb2.CHANGE_DIALOG
    if role.confirms and opened and _asks(run.app.screen):
        attempt.step.intent += ", then confirm"
        await Planning(run, attempt).carry_out()


async def _has_arrived(run: Run, attempt: Attempt) -> bool:
    """A visit's first check says where it goes: a title, or a control that is there."""
    check, screen = attempt.checks[0], run.app.screen
    if check.HasField("state"):
        return bool((await described(run, check, screen)).elements)
    return read_page(check.text, screen, run.values).held


def require_proof(run: Run, attempt: Attempt) -> None:
    """Raises `StepFailure` if the checks that held would have held without the sub-goal."""
    role, results = attempt.step.sub_goal, attempt.result.checks
    if not role.proves:
        return
    idle = [result for result in results if result.weak]
    vacuous = [result for result in idle if kind_of(result.check).negative]
    if vacuous or len(idle) == len(results):
        first = next(iter(vacuous or idle))
        raise StepFailure(Cause.CHECK, f"that {first.expected} proves nothing: {first.weak}")
    if not attempt.performed and not (role.visits and run.planned_actions):
        raise StepFailure(Cause.CHECK, "its checks held with no action, which proves nothing")


def apply_picks(task: Task, picks: Mapping[str, str]) -> None:
    for words, name in picks.items():
        if words in task.step.intent:
            task.step.intent = task.step.intent.replace(words, f'"{name}"')
            task.step.sub_goal.ClearField("picks")
        _rename(task.checks, words, name)


def _asks(screen: Screen) -> bool:
    """A question, which may well say "this cannot be undone", and not the report of an error."""
    said = " ".join([screen.dialog.title, *screen.dialog.lines])
    return not reports_an_error(screen) or (
        any(mark in said for mark in "?？") and not lexicon().sounds_like_error(screen.dialog.title)
    )


def _pick(run: Run, attempt: Attempt, words: str) -> None:
    """The name is the row's as it was before the action, and only a rule may have chosen it."""
    chosen = next((done for done in attempt.performed if not done.move.reveals), None)
    if chosen is None or chosen.guess or not chosen.move.element.row:
        raise StepFailure(Cause.NOT_PLANNED, f'cannot tell which row is "{words}"')
    run.picks[words] = templates.escape(chosen.move.element.row[0])
    _rename(attempt.checks, words, run.picks[words])


def _rename(checks: Iterable[Check], words: str, name: str) -> None:
    for check in checks:
        if check.text.value == words:
            check.text.value = name
