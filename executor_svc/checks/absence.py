"""Fails a negative check where what must be gone may only be faded, covered or out of view."""

import re
from collections.abc import Iterable

from executor_svc.checks.messages import read_faded_error
from executor_svc.checks.ocr import doubt_drawn_absence
from executor_svc.checks.regions import read_region
from executor_svc.checks.text import cover, may_be_shown
from executor_svc.context import Attempt, Run
from executor_svc.scripts.effects import same_place
from trodden_core.cases.check_base import Reading, Subject, names_a_region
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.selectors import kind_word, nested, row_texts
from trodden_core.language.phrases import complaints
from trodden_core.screens.contents import as_drawn
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import has_phrase, normalize, shorten
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import TEXT_MODE_ABSENT, Check
from trodden_core.v1.screen_pb2 import Screen, Selector, Target
from trodden_core.v1.tree_pb2 import ROLE_BUTTON

_BEFORE_A_NAME = r"(?:[a-z]+ |[\u3400-\u9fff]{2} ?)(.{2,})"
_AFTER_A_NAME = r"(.{2,}?)(?: [a-z]+|(?:这.)?[\u3400-\u9fff]{2})"


async def doubt_absence(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    if doubt := read_faded_error(run, attempt, check) or doubt_drawn_absence(run, attempt, check):
        return doubt
    doubt = await _behind_a_dialog(run, check) or _lost_list(run, attempt, check)
    # A region that the subject names is read by its own rules.
    return None if doubt and read_region(check, run.app.screen, run.values) else doubt


async def was_seen(run: Run, check: Check, screens: Iterable[Screen] = ()) -> bool:
    """Whether one of these screens, or else of the run's, has what a negative check denies."""
    value = run.values.shown(kind_of(check).expected_text)
    for screen in screens or reversed(run.app.earlier):
        if value:
            seen = may_be_shown(screen, value)
        else:
            found = await run.app.find(check.target, screen) if check.HasField("target") else None
            seen = bool(found and (found.elements or found.regions or found.css_matches))
        if seen:
            return True
    return False


def doubt_place(run: Run, target: Target, subject: Subject) -> str:
    """Why the first or the last row in view may not be that of its list."""
    place = next((each.item for each in nested(target.selector) if each.item), 0)
    if not place or not subject.regions:
        return ""
    screen = run.app.screen
    structure = Structure(screen)
    lists = structure.holders(subject.regions[0], *LISTS)
    rows = structure.rows(lists[0]) if lists else []
    if as_drawn(rows, screen.right_to_left) != rows:
        return "a style has changed the order of the rows; check their order by their names"
    if not any(each.partial for each in lists):
        return ""
    sent = run.app.history.sent.values()
    scrolls = (s for s in sent if s.action.HasField("scroll") and not s.action.scroll.through)
    if place > 0 and not any(same_place(each.screen, screen) for each in scrolls):
        return ""
    return "the list has more rows than the screen holds, so its rows cannot be counted"


def _row_of(selector: Selector) -> str:
    return selector.row or (row_texts(selector.name)[:1] or [""])[0] * (
        kind_word(selector) == "row"
    )


def _denied(check: Check) -> str:
    return kind_of(check).expected_text or _row_of(check.target.selector)


async def _behind_a_dialog(run: Run, check: Check) -> Reading | None:
    """A phone shows nothing behind a dialog, so what was there before it opened may still be."""
    screen = run.app.screen
    if not screen.HasField("dialog") or screen.covered_lines or screen.whole_page:
        return None
    behind = next((s for s in reversed(run.app.earlier) if not s.HasField("dialog")), None)
    if behind is None or not await was_seen(run, check, [behind]):
        return None
    return Reading(False, f"{cover(screen)} hides the screen that showed it")


def _lost_list(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    """An action on one row has taken the other rows with it."""
    sent = run.app.history.sent.get(attempt.start.action + 1)
    value = run.values.shown(_denied(check))
    screen = run.app.screen
    if not (value and sent and sent.element.list):
        return None
    if not any(has_phrase(text, value) for text in sent.element.row):
        return None
    rows = (e.row[0] for e in sent.screen.elements if e.list == sent.element.list and e.row)
    others = [name for name in dict.fromkeys(rows) if not has_phrase(name, value)]
    said = "\n".join([*screen.lines, *screen.covered_lines])
    if not others or not same_place(sent.screen, screen) or any(name in said for name in others):
        return None
    listed = any(e.list and e.label == sent.element.label for e in screen.elements)
    return None if listed else Reading(False, f'the whole list is gone, "{shorten(others[0])}" too')


async def unread_rows(run: Run, check: Check) -> Reading | None:
    """Looks for denied text in the lists that draw only some of their rows."""
    app = run.app
    if not (app.history.trace.partial_list and kind_of(check).negative) or check.text.title:
        return None
    selector, words = check.target.selector, ""
    if check.HasField("state"):
        words = _row_of(selector)
    elif len(check.row.cells) == 1:
        words = check.row.cells[0].value
    elif check.HasField("text") and not check.negated:
        in_a_list = not kind_of(check).has_subject or kind_word(selector) in (*LISTS, "section")
        words = check.text.value if in_a_list else selector.row * (not names_a_region(check.target))
    if not (value := run.values.shown(words)) or complaints([value]):
        return None
    await app.act(Action(scroll=Action.Scroll(through=True)), aside=True)
    trace = app.history.trace
    if found := next((line for line in trace.listed if has_phrase(line, value)), ""):
        return Reading(False, f'found "{shorten(found, 160)}" further along the list')
    return None if trace.listed_all else Reading(False, "the list could not be read to its end")


def names_within(check: Check, value: str, screen: Screen) -> list[str]:
    """The texts of rows that a sentence's unquoted absent text is, with one word more."""
    quoted = re.search(f"[\"'“‘「『]{re.escape(value)}", check.sentence)
    if check.text.mode != TEXT_MODE_ABSENT or value not in check.sentence or quoted:
        return []
    found = (re.fullmatch(form, value, re.I) for form in (_BEFORE_A_NAME, _AFTER_A_NAME))
    names = [each[1] for each in found if each]
    rows = (e for e in screen.elements if e.item and not e.navigation and e.role != ROLE_BUTTON)
    labels = {normalize(each.label) for each in rows}
    return [name for name in names if normalize(name) in labels]
