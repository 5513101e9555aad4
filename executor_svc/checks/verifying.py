"""Waits for a step's checks to hold together, and reports the result of each."""

import time
from dataclasses import replace

from rapidfuzz import fuzz

from executor_svc.checks.comparing import NOT_FOUND
from executor_svc.checks.observer import AppObserver
from executor_svc.checks.ocr import note_pixels
from executor_svc.checks.synonyms import reworded
from executor_svc.checks.text import shows
from executor_svc.checks.vocabulary import synonyms_of
from executor_svc.context import Attempt, Run, note_heal
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.steps.environment import hide_keyboard, screens, screens_until_rest
from trodden_core import text
from trodden_core.cases.check_base import ALREADY_HELD, Reading
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.datamodel.selectors import format_selector
from trodden_core.identity.controls import only_leads_on
from trodden_core.screens.state import unreadable
from trodden_core.text import templates
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.result_pb2 import CheckResult

_NEED_A_SUBJECT = (check_pb2.CONDITION_CHECKED, check_pb2.CONDITION_UNCHECKED)


async def prepare_checks(run: Run, attempt: Attempt) -> None:
    """Before a step acts, so that what an earlier step left cannot stand for its own effect."""
    coming = [*attempt.checks, *(check for task in attempt.ahead for check in task.checks)]
    run.app.old_clipboard = None
    if _read_the_clipboard(coming):
        await run.app.look(clipboard=True)
        run.app.old_clipboard = run.app.clipboard
    await _wait_out_old_toasts(run, attempt)


def _read_the_clipboard(checks: list[Check]) -> bool:
    return any(check.HasField("clipboard") for check in with_alternatives(checks))


async def _wait_out_old_toasts(run: Run, attempt: Attempt) -> None:
    expected = [
        run.values.shown(c.toast.value)
        for c in with_alternatives(attempt.checks)
        if c.HasField("toast")
    ]
    if not expected:
        return
    await run.app.look()
    async for _ in screens(run, attempt, Deadline(2 * run.limits.short_timeout)):
        if not any(shows(run.app.screen, value) for value in expected):
            return


async def verify(run: Run, attempt: Attempt) -> None:
    """Raises `StepFailure` unless all strict checks hold on one screen."""
    if not attempt.checks:
        return
    observers = [AppObserver(run, attempt, check) for check in attempt.checks]
    outcomes = list(zip(observers, await _wait_for(run, attempt, observers), strict=True))
    # A screen that fails another kind of check is the wrong one to keep a picture of.
    arrived = all(r.held or o.check.soft or o.kind.compares_pixels for o, r in outcomes)
    failures = []
    for observer, reading in outcomes:
        result = await _conclude(observer, reading)
        observer.comparison.conclude(result, may_propose=arrived)
        attempt.result.checks.append(result)
        run.emit(RunEvent(check=result))
        if not result.held and not observer.check.soft:
            cause = Cause.NO_BASELINE if observer.comparison.lacks_baseline else Cause.CHECK
            message = f"expected that {result.expected}, but {result.actual}"
            failures.append(StepFailure(cause, message))
    if failures:
        raise min(failures, key=lambda failure: failure.cause is Cause.NO_BASELINE)


async def _wait_for(run: Run, attempt: Attempt, observers: list[AppObserver]) -> list[Reading]:
    app, limits, deadline = run.app, run.limits, Deadline(run.limits.timeout)
    all_soft = all(check.soft for check in attempt.checks)
    for_soft_ones = deadline if all_soft else Deadline(limits.short_timeout)
    readings = [Reading(False, "")] * len(observers)
    evaluated: object = None
    may_hide_keyboard = True
    # A picture may move with nothing pending.
    looks = screens if any(o.kind.compares_pixels for o in observers) else screens_until_rest
    async for _ in looks(run, attempt, deadline):
        if _read_the_clipboard(attempt.checks):
            await app.look(clipboard=True)
        quiet = time.monotonic() - app.acted_at >= limits.quiet_period
        seen = app.revision, app.ocr.changes, len(app.appeared), app.traffic.counts
        state = (seen, app.clipboard, quiet)
        for index, each in enumerate(observers):
            if state != evaluated or each.kind.compares_pixels or each.scrolled:
                readings[index] = await each.evaluate(may_heal=quiet and run.may_plan)
            stuck = time.monotonic() - app.acted_at >= limits.short_timeout and not app.pending
            if not readings[index].held and (stuck or deadline.passed):
                readings[index] = await each.reconsider(readings[index])
        evaluated, outcomes = state, list(zip(observers, readings, strict=True))
        failing = [
            o.check for o, r in outcomes if not (r.held or o.comparison.hopeless or o.kind.final)
        ]
        if any(o.kind.final and not (r.held or o.check.soft) for o, r in outcomes):
            break
        if not failing and any(o.kind.more_may_refute for o in observers) and _may_send(run, quiet):
            continue
        if not failing and await _may_yet_fail(run, attempt, observers):
            continue
        if not failing:
            return [await observer.confirm(reading) for observer, reading in outcomes]
        if any(o.scrolled and not r.held for o, r in outcomes):
            for known in attempt.scrolled.values():
                known.left_on = None  # A row may yet come or go out of view.
        if all(check.soft for check in failing) and for_soft_ones.passed:
            break
        if quiet and may_hide_keyboard and app.screen.keyboard:
            may_hide_keyboard = False
            await hide_keyboard(run)
    return readings


async def read_again(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    """How a check that has held reads now. None if the screen cannot tell."""
    if unreadable(run.app.screen):
        return None
    observer = AppObserver(run, attempt, check)
    reading = await observer.evaluate()
    lost = check.state.condition in _NEED_A_SUBJECT and not observer.found.elements
    return None if lost else reading


def _may_send(run: Run, quiet: bool) -> bool:
    """The last action has set something going that may still end in a request."""
    left = run.app.history.activity(run.app.history.action)
    soon = 0 < left.due_ms <= 1000 * run.limits.short_timeout
    return (
        not quiet
        or run.app.pending
        or soon
        or left.debouncing
        or left.reading
        or bool(left.open_writes)
    )


async def _may_yet_fail(run: Run, attempt: Attempt, observers: list[AppObserver]) -> bool:
    """The app has more to come, and checks that merely deny do not show that it has answered."""
    if not run.app.pending:
        return False
    for each in observers:
        if each.kind.off_screen and not each.kind.negative:
            return False
        if each.check.reaction == check_pb2.REACTION_NO_ERROR or each.kind.off_screen:
            continue
        if not each.kind.negative or await each.was_seen([attempt.start.screen]):
            return False
    return True


async def _conclude(observer: AppObserver, reading: Reading) -> CheckResult:
    run, attempt, check = observer.run, observer.attempt, observer.check
    expected = run.values.shown(observer.kind.describe())
    result = CheckResult(held=reading.held, expected=expected, actual=reading.actual)
    if reading.held:
        with synonyms_of(check):
            await _record_subject(observer)
            result.weak = await observer.weakness()
            if result.weak == ALREADY_HELD and not check.soft and run.may_plan:
                await _credit_an_earlier_step(observer)
    else:
        result.suggestion = _suggestion(run, attempt, check)
        if reading.actual in NOT_FOUND and check.HasField("text"):
            result.actual += _what_is_there(run, attempt, check)
    if observer.scrolled:
        result.note = "the list was scrolled through"
    elif (
        check.HasField("text") and not kind_of(check).has_subject and not run.app.screen.whole_page
    ):
        result.note = "only what is on screen was read, not what scrolling would show"
    result.check.CopyFrom(check)
    note_pixels(run, attempt, reading, result)
    return result


async def _credit_an_earlier_step(observer: AppObserver) -> None:
    """A step that only goes to look at a result may find what an earlier one has left on show."""
    run, attempt = observer.run, observer.attempt
    if not (run.guesses or attempt.step.sub_goal.proves):
        return
    earlier = attempt.previous
    while earlier and earlier.task.stage == attempt.task.stage:
        if earlier.performed and not unreadable(earlier.start.screen):
            then = replace(observer, earlier=earlier.start.screen)
            if not (await then.kind.evaluate(then)).held:
                earlier.proved_later = True
                attempt.proves_earlier = all(_only_looks(each.move) for each in attempt.performed)
                return
        earlier = earlier.previous


def _only_looks(move: Move) -> bool:
    return not move.element.id or only_leads_on(move.element)


async def _record_subject(observer: AppObserver, held: bool = True) -> None:
    run, attempt, check, subject = observer.run, observer.attempt, observer.check, observer.found
    for inner, reading in zip(observer.inner, observer.readings, strict=True):
        # An alternative that does not hold now may on another day.
        if reading.held or len(inner.found.parts) == 1:
            await _record_subject(inner, reading.held)
    if subject.target is not None:
        if check.HasField("target"):
            old, new = (format_selector(t.selector) for t in (check.target, subject.target))
            note_heal(run, attempt, f"the assertion's target {old} is now {new}")
        check.target.CopyFrom(subject.target)
    elif (
        held
        and observer.kind.has_subject
        and not check.HasField("target")
        and attempt.task.recorded is None
        and (observer.kind.negative or not check.HasField("count"))
        and not observer.read_region()
        and not (check.HasField("text") and observer.read_unmarked())
        and (target := await observer.finder.earlier_target())
    ):
        check.target.CopyFrom(target)


def _what_is_there(run: Run, attempt: Attempt, check: Check) -> str:
    """The lines most like the expected text, those that the step brought first."""
    value, old = run.values.shown(check.text.value), set(attempt.start.screen.lines)
    screen = run.app.screen
    lines = sorted(
        dict.fromkeys([*screen.lines, *(line.text for line in screen.drawn_lines)]),
        key=lambda line: (line in old, -fuzz.ratio(text.normalize(line), text.normalize(value))),
    )
    return "; the page says " + ", ".join(f'"{text.shorten(line, 60)}"' for line in lines[:3])


def _suggestion(run: Run, attempt: Attempt, check: Check) -> str:
    on_the_page = check.WhichOneof("kind") in ("text", "toast") and not kind_of(check).has_subject
    literal = on_the_page and check.text.mode <= check_pb2.TEXT_MODE_EXACT and not check.negated
    value = kind_of(check).expected_text
    if not literal or not value:
        return ""
    app, shown = run.app, run.values.shown(value)
    lines = app.screen.titles if check.text.title else app.screen.lines
    # A text that used to come with the step cannot have become one that was there before it.
    came = attempt.performed and (attempt.task.recorded or check.HasField("toast"))
    old = set(attempt.start.screen.lines) if came else set()
    new = [line for line in (*lines, *app.appeared[attempt.start.appeared :]) if line not in old]
    data = [run.values.shown(templates.placeholder(name)) for name in templates.names(value)]
    nearest = reworded(shown, (line for line in new if all(text.contains(line, d) for d in data)))
    if nearest is None:
        return ""
    edit = f'replace "{value}" with "{run.values.template(nearest)}"'
    return f"if the wording changed on purpose, {edit}"
