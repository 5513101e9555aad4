"""Waits for a step's checks to hold together, and says how much each one proves."""

import time
from collections.abc import Sequence

from rapidfuzz import fuzz

from executor_svc.checks.absence import lost_list, unread_rows
from executor_svc.checks.messages import read_faded_error, read_message
from executor_svc.checks.ocr import note_pixels, read_drawn, use_ocr_if_needed
from executor_svc.checks.reactions import PROVES_LITTLE, read_reaction
from executor_svc.checks.regions import read_part
from executor_svc.checks.subjects import Subject, described, find_subject
from executor_svc.checks.synonyms import reworded
from executor_svc.checks.text import (
    NOT_FOUND,
    Reading,
    cover,
    may_be_shown,
    read_element,
    read_page,
    read_toast,
    shows,
)
from executor_svc.checks.validity import has_subject, is_negative
from executor_svc.checks.visual import VisualComparison
from executor_svc.context import Attempt, Run, note_heal
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.steps.environment import hide_keyboard, outside_the_app, screens
from trodden_core import text
from trodden_core.datamodel.describe import describe_check, describe_element
from trodden_core.datamodel.selectors import format_selector
from trodden_core.screens.state import signature, unreadable
from trodden_core.text import templates
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CheckResult
from trodden_core.v1.screen_pb2 import Screen

_SCREENS_SEARCHED = 8
_NEED_A_SUBJECT = (check_pb2.CONDITION_CHECKED, check_pb2.CONDITION_UNCHECKED)


async def wait_out_old_toasts(run: Run, attempt: Attempt) -> None:
    """Before a step acts, so that a message from an earlier step cannot stand for its own."""
    expected = [run.values.shown(c.toast.value) for c in attempt.checks if c.HasField("toast")]
    if not expected:
        return
    await run.app.look()
    async for _ in screens(run, attempt, Deadline(2 * run.limits.short_timeout)):
        if not any(shows(run.app.screen, value) for value in expected):
            return


async def verify(run: Run, attempt: Attempt) -> None:
    """Raises `StepFailure` unless all strict checks hold on one screen."""
    checks, deadline = attempt.checks, Deadline(run.limits.timeout)
    if not checks:
        return
    for_soft_ones = deadline if all(c.soft for c in checks) else Deadline(run.limits.short_timeout)
    outcomes: Sequence[tuple[Reading, Subject]] = ()
    readings: list[Reading] = []
    looks = {
        index: VisualComparison(run, c) for index, c in enumerate(checks) if c.HasField("visual")
    }
    read: object = None
    may_hide_keyboard = True
    async for _ in screens(run, attempt, deadline):
        calm = time.monotonic() - run.app.acted_at >= run.limits.quiet_period
        state = (run.app.revision, run.app.ocr.changes, len(run.app.appeared), calm)
        if read != state:
            read = state
            outcomes = [await _evaluate(run, attempt, c, calm and run.may_plan) for c in checks]
        # Pixels change where the tree does not, so they are compared on every round.
        readings = [
            await looks[index].read(reading, subject) if index in looks else reading
            for index, (reading, subject) in enumerate(outcomes)
        ]
        failing = [
            checks[index]
            for index, reading in enumerate(readings)
            if not reading.held and not (index in looks and looks[index].hopeless)
        ]
        if not failing and await _may_yet_fail(run, attempt):
            continue
        if not failing:
            readings = [
                (reading.held and await unread_rows(run, check)) or reading
                for check, reading in zip(checks, readings, strict=True)
            ]
        if not failing or (all(check.soft for check in failing) and for_soft_ones.passed):
            break
        if calm and may_hide_keyboard and run.app.screen.keyboard:
            may_hide_keyboard = False
            await hide_keyboard(run)
    # A screen that fails another kind of check is the wrong one to keep a picture of.
    arrived = all(readings[i].held or c.soft for i, c in enumerate(checks) if i not in looks)
    failures = []
    for index, check in enumerate(checks):
        result = await _conclude(run, attempt, check, readings[index], outcomes[index][1])
        if look := looks.get(index):
            look.conclude(result, may_propose=arrived)
        attempt.result.checks.append(result)
        run.emit(RunEvent(check=result))
        if not result.held and not check.soft:
            cause = Cause.NO_BASELINE if look and look.lacks_baseline else Cause.CHECK
            failures.append(
                StepFailure(cause, f"expected that {result.expected}, but {result.actual}")
            )
    if failures:
        raise min(failures, key=lambda failure: failure.cause is Cause.NO_BASELINE)


async def read_again(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    """How a check that has held reads now. None if the screen cannot tell."""
    if unreadable(run.app.screen):
        return None
    reading, subject = await _evaluate(run, attempt, check, may_heal=False)
    return None if check.state.condition in _NEED_A_SUBJECT and not subject.elements else reading


async def _may_yet_fail(run: Run, attempt: Attempt) -> bool:
    """The app has more to come, and checks that merely deny do not show that it has answered."""
    if not run.app.pending:
        return False
    for check in attempt.checks:
        if check.reaction == check_pb2.REACTION_NO_ERROR:
            continue
        if not is_negative(check) or await _shows(run, check, attempt.start.screen):
            return False
    return True


async def _evaluate(
    run: Run, attempt: Attempt, check: Check, may_heal: bool
) -> tuple[Reading, Subject]:
    """A visual check holds here once there is something to compare."""
    await use_ocr_if_needed(run, check)
    app, screen = run.app, run.app.screen
    if why := unreadable(screen) or outside_the_app(run):
        return Reading(False, why), Subject()
    if decided := read_faded_error(run, attempt, check) or await read_drawn(run, attempt, check):
        return decided, Subject()
    if check.HasField("message"):
        return await read_message(run, attempt, check), Subject()
    if check.HasField("reaction"):
        return read_reaction(run, attempt, check.reaction), Subject()
    if check.HasField("toast"):
        appeared = list(filter(None, app.appeared[attempt.start.appeared :]))
        value = run.values.shown(check.toast.value)
        return read_toast(value, attempt.start.screen, screen, appeared), Subject()
    if part := read_part(check, screen, run.values):
        return part, Subject()
    if is_negative(check) and await _merely_out_of_sight(run, check):
        return Reading(False, f"{cover(screen)} hides the screen that showed it"), Subject()
    if lost := lost_list(run, attempt, check):
        return lost, Subject()
    if check.HasField("visual") and not has_subject(check):
        return Reading(True, ""), Subject()
    if not has_subject(check):
        return read_page(check.text, screen, run.values), Subject()
    subject = await find_subject(run, attempt, check, may_heal)
    return _read_subject(run, check, subject, app.screen), subject


def _read_subject(run: Run, check: Check, subject: Subject, screen: Screen) -> Reading:
    if not subject.elements:
        gone = check.state.condition == check_pb2.CONDITION_HIDDEN and not subject.doubt
        return Reading(gone, subject.doubt or "it is not on the screen")
    by_presence = check.state.condition in (check_pb2.CONDITION_VISIBLE, check_pb2.CONDITION_HIDDEN)
    if len(subject.elements) > 1 and not by_presence:
        names = ", ".join(describe_element(element) for element in subject.elements[:3])
        return Reading(False, f"{len(subject.elements)} elements fit it: {names}")
    if check.HasField("visual"):
        return Reading(True, "")
    return read_element(check, subject.elements[0], run.values, screen)


async def _merely_out_of_sight(run: Run, check: Check) -> bool:
    """A phone shows nothing behind a dialog, so what was there before it opened may still be."""
    screen = run.app.screen
    if not screen.HasField("dialog") or screen.covered_lines or screen.whole_page:
        return False
    behind = next((s for s in reversed(run.app.earlier) if not s.HasField("dialog")), None)
    return behind is not None and await _shows(run, check, behind)


async def _shows(run: Run, check: Check, screen: Screen) -> bool:
    """Whether a screen has what a negative check requires to be gone."""
    if check.HasField("text"):
        return may_be_shown(screen, run.values.shown(check.text.value))
    return check.HasField("target") and bool((await run.app.find(check.target, screen)).elements)


async def _conclude(
    run: Run, attempt: Attempt, check: Check, reading: Reading, subject: Subject
) -> CheckResult:
    expected = run.values.shown(describe_check(check))
    result = CheckResult(held=reading.held, expected=expected, actual=reading.actual)
    if reading.held:
        await _record_subject(run, attempt, check, subject)
        result.weak = await _weakness(run, attempt, check)
    else:
        result.suggestion = _suggestion(run, attempt, check)
        if reading.actual in NOT_FOUND:
            result.actual += _what_is_there(run, attempt, check)
    if check.HasField("text") and not has_subject(check) and not run.app.screen.whole_page:
        result.note = "only what is on screen was read, not what scrolling would show"
    result.check.CopyFrom(check)
    note_pixels(run, attempt, reading, result)
    return result


async def _record_subject(run: Run, attempt: Attempt, check: Check, subject: Subject) -> None:
    if subject.target is not None:
        if check.HasField("target"):
            old, new = (format_selector(t.selector) for t in (check.target, subject.target))
            note_heal(run, attempt, f"the assertion's target {old} is now {new}")
        check.target.CopyFrom(subject.target)
    elif read_part(check, run.app.screen, run.values):
        return
    elif has_subject(check) and not check.HasField("target") and attempt.task.recorded is None:
        # What is gone gets its selector from a screen that still had it.
        for screen in [
            attempt.start.screen,
            *list(reversed(run.app.earlier))[:_SCREENS_SEARCHED],
        ]:
            if target := (await described(run, check, screen)).target:
                check.target.CopyFrom(target)
                return


async def _weakness(run: Run, attempt: Attempt, check: Check) -> str:
    if is_negative(check):
        for screen in reversed(run.app.earlier):
            if await _shows(run, check, screen):
                break
        else:
            return "what must be gone was never seen in this run"
    if check.HasField("reaction"):
        return PROVES_LITTLE
    start = attempt.start.screen
    if (
        check.WhichOneof("kind") in ("toast", "message")
        or not (attempt.performed or attempt.continues)
        or unreadable(start)
    ):
        return ""
    if check.HasField("visual"):
        same = await _seems_unchanged(run, check, start)
        return "it may already have looked so before the step" if same else ""
    if part := read_part(check, start, run.values):
        held = part.held
    elif not has_subject(check):
        held = read_page(check.text, start, run.values).held
    else:
        found = await run.app.find(check.target, start)
        subject = Subject([start.elements[i] for i in found.elements])
        held = _read_subject(run, check, subject, start).held
    return "it already held before the step" if held else ""


async def _seems_unchanged(run: Run, check: Check, start: Screen) -> bool:
    """By the tree, since no picture was taken before the step."""
    if not has_subject(check):
        return signature(start) == signature(run.app.screen)
    before, now = [
        [(e.label, e.value, e.state) for e in map(screen.elements.__getitem__, found.elements)]
        for screen in (start, run.app.screen)
        for found in [await run.app.find(check.target, screen)]
    ]
    return before == now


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
    literal = check.text.mode <= check_pb2.TEXT_MODE_EXACT and not has_subject(check)
    value = check.text.value or check.toast.value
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
