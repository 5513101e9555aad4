"""Turns OCR on for a check that needs it, and notes how far the result rests on it."""

import time

from executor_svc.checks.comparing import may_show, sure_texts
from executor_svc.checks.text import read_page, rows_of
from executor_svc.context import Attempt, Run
from executor_svc.observation.screenshot_reader import MAY_SHOW_TEXT, needs_pixels
from trodden_core.cases.check_base import Reading
from trodden_core.cases.checks import kind_of
from trodden_core.cases.text_check import TextCheck
from trodden_core.screens.state import unreadable
from trodden_core.text import shorten
from trodden_core.text.negation import states
from trodden_core.text.ocr_text import reading_states, reads_as
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.result_pb2 import CheckResult
from trodden_core.v1.screen_pb2 import Gap, Screen


async def use_ocr_if_needed(run: Run, check: Check) -> None:
    """The tree cannot show that a text is not drawn, nor that one which it lacks is."""
    app, screen = run.app, run.app.screen
    if app.ocr.on or not screen.gaps:
        return
    quiet = time.monotonic() - app.acted_at >= run.limits.quiet_period
    if needs_pixels(check.target) or (check.HasField("state") and _searches_the_screen(check)):
        needed = True
    elif not _may_hide_text(screen):
        needed = False
    elif unreadable(screen):
        needed = quiet and not screen.loading
    elif kind_of(check).negative:
        needed = _searches_the_screen(check)
    else:
        on_the_page = check.HasField("text") and not (
            kind_of(check).has_subject or check.text.title
        )
        needed = quiet and on_the_page and not read_page(check.text, screen, run.values).held
    if needed:
        await app.use_ocr()


def doubt_drawn_absence(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    """Why a negative check fails, where something drawn may show what the tree lacks."""
    app, screen, target = run.app, run.app.screen, check.target
    if not (_searches_the_screen(check) or target.selector.pixels):
        return None
    if app.ocr.problem and (target.selector.pixels or _has_surface(screen)):
        return Reading(False, f"what is drawn cannot be read: {app.ocr.problem}", pixels=True)
    gone = run.values.shown(check.text.value or target.selector.name)
    drawn_before = gone and any(may_show(each.drawn_lines, gone) for each in app.earlier)
    blank = not any(element.drawn and element.label for element in screen.elements)
    if drawn_before and _has_surface(screen) and blank:
        return Reading(False, "the drawing that showed it is blank or out of view", pixels=True)
    start = attempt.start.screen
    if (drawn_before or target.selector.pixels) and _hides_more(screen, start):
        return Reading(False, "what showed it may only be covered or scrolled away", pixels=True)
    doubtful = [line for line in screen.drawn_lines if line.unsure]
    if gone and check.HasField("state") and (like := may_show(doubtful, gone)):
        return Reading(False, f'OCR is unsure of "{shorten(like)}", which may be it', pixels=True)
    return None


def note_pixels(run: Run, attempt: Attempt, reading: Reading, result: CheckResult) -> None:
    app, check = run.app, result.check
    result.pixels = reading.pixels or check.target.selector.pixels
    notes = [result.note, "relied on OCR of the screenshot" * result.pixels]
    if kind_of(check).negative or not reading.held:
        surfaces = (gap for gap in app.screen.gaps if gap.kind == Gap.KIND_SURFACE)
        if any(gap.above or gap.below for gap in surfaces):
            notes.append("of what a canvas draws, only the part in view was read")
        if app.ocr.problem:
            notes.append(f"only the tree was read: {app.ocr.problem}")
    result.note = "; ".join(filter(None, notes))
    start = attempt.start.screen
    unread = _may_hide_text(start) and not start.seen and (attempt.performed or attempt.continues)
    if result.pixels and result.held and unread and not kind_of(check).negative:
        result.weak = result.weak or "what was drawn before the step was not read"


async def read_drawn_toast(run: Run, attempt: Attempt, value: str) -> Reading | None:
    app, start = run.app, attempt.start
    by_tree = [*app.appeared[start.appeared :], *rows_of(app.screen), *start.screen.lines]
    if any(states(text, value) for text in by_tree):
        return None
    appeared = await app.ocr.appeared()
    texts = sure_texts(appeared)
    if not reading_states("\n".join(texts), value):
        if not reads_as(" ".join(texts), value) and (like := may_show(appeared, value)):
            return Reading(False, f'OCR is unsure of "{shorten(like)}"', pixels=True)
        return None
    found = next((text for text in texts if reads_as(text, value)), value)
    return Reading(True, f'found "{shorten(found, 160)}"', pixels=True)


def _searches_the_screen(check: Check) -> bool:
    """Whether it is about whatever shows, and not about an element that the tree has named."""
    if check.HasField("state"):
        return not check.HasField("target")
    if not check.HasField("text"):
        return False
    return not (kind_of(check).has_subject or check.text.title) or (
        check.HasField("text") and TextCheck(check).reads_the_dialog
    )


def _hides_more(screen: Screen, earlier: Screen) -> bool:
    now, then = (
        sum(gap.above + gap.below + (not gap.HasField("bounds")) for gap in each.gaps)
        + sum(e.interactive and not (e.label or e.icon_hint) for e in each.covered_elements)
        for each in (screen, earlier)
    )
    return screen.location == earlier.location and now > then


def _may_hide_text(screen: Screen) -> bool:
    return any(gap.kind in MAY_SHOW_TEXT for gap in screen.gaps)


def _has_surface(screen: Screen) -> bool:
    return any(gap.kind == Gap.KIND_SURFACE for gap in screen.gaps)
