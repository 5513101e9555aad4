"""Has a phone scroll through a list, for a check that the rows in view cannot decide."""

from executor_svc.checks.regions import fixed_regions
from executor_svc.context import Attempt, Run, ScrolledList
from executor_svc.steps.environment import hide_keyboard
from trodden_core.cases.check_base import Reading, Subject
from trodden_core.cases.checks import kind_of
from trodden_core.cases.count_check import CountCheck
from trodden_core.cases.rows import is_a_column
from trodden_core.datamodel.selectors import kind_word, nested
from trodden_core.language.page_parts import part_named
from trodden_core.language.part_finder import main_lists, offers_more
from trodden_core.language.phrases import says, speaks_of
from trodden_core.screens.contents import VALUES
from trodden_core.screens.state import signature
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.v1 import check_pb2, device_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element, Region, Selector
from trodden_core.v1.tree_pb2 import PLATFORM_WEB

_OF_ROWS = ("count", "order", "sorted", "row")
_LOWER_BOUNDS = (check_pb2.RELATION_AT_LEAST, check_pb2.RELATION_MORE_THAN)


def may_scroll(run: Run, attempt: Attempt, check: Check) -> bool:
    """Plain `contain` and `absent`, `visible`, and a condition's `hidden` read only what shows."""
    screen, kind = run.app.screen, kind_of(check)
    if screen.platform == PLATFORM_WEB:
        return False
    if (screen.whole_page or not screen.scrollable) and not any(map(_loads_more, screen.elements)):
        return False
    if check.HasField("state") and not check.each:
        shows = check.state.condition == check_pb2.CONDITION_VISIBLE
        return not (shows or (kind.wants_it_gone and attempt.in_a_condition))
    about_text = kind.name in ("text", "number") and bool(kind.subject_words or _says_listed(check))
    return about_text or check.each or kind.name in _OF_ROWS


def needs_more_rows(
    run: Run, check: Check, reading: Reading, found: Subject, *, settled: bool
) -> bool:
    kind, selectors = kind_of(check), _selectors(check, found)
    if reading.held and _a_part_proves(check, found):
        return False
    if kind.name in _OF_ROWS or check.each:
        in_a_bar = found.elements and all(each.navigation for each in found.elements)
        captioned = [each.kind for each in found.regions] == ["value"] and not is_a_column(
            kind, found
        )
        return not (in_a_bar or captioned)
    if any(each.item for each in selectors):
        return True
    # A row that is in view may be so only in part.
    if len(found.parts) == 1 and all(region.kind in VALUES for region in found.regions):
        return False
    words = run.values.shown(check.subject)
    if _says_listed(check):
        return True
    if _named_lists(run, check, found) or part_named(words).kind in ("results", *LISTS):
        return True
    if any(each.row or each.column or kind_word(each) in ("row", *LISTS) for each in selectors):
        return True
    if kind.wants_it_gone:
        return speaks_of(words, "row", fixed=True)
    # Words such as "the price of Fern" may name a row that is out of view.
    unknown = not (reading.held or reading.refuted or found.parts or check.HasField("target"))
    return unknown and settled and any(region.partial for region in run.app.screen.regions)


async def scroll_through(
    run: Run, attempt: Attempt, check: Check, found: Subject
) -> ScrolledList | None:
    """None if the device cannot, or nothing there scrolls. Checks on one list share one walk."""
    app = run.app
    if not app.reads_whole_lists:
        return None
    name = next((each.id for each in _lists(run, check, found)), "")
    known = attempt.scrolled.get(name)
    if known and known.left_on == signature(app.screen):
        return known
    await hide_keyboard(run)
    structure = Structure(app.screen)
    own = (each for each in app.screen.regions if each.id == name)
    inside = [e for region in own for e in structure.elements(region) if e.item]
    # A row may hold a list of its own.
    outermost = min(inside, key=lambda e: len(structure.holders(e, *LISTS)), default=None)
    reply = await app.act(Action(scroll=Action.Scroll(through=True)), outermost, aside=True)
    whole = reply.observation.whole_list
    if reply.delivery != device_pb2.DELIVERY_DELIVERED:
        whole = device_pb2.WholeList(problem=reply.detail or "the device did not answer")
    elif not reply.observation.HasField("whole_list"):
        return None
    screen = await app.perceive(whole.tree) if whole.HasField("tree") else None
    if screen:
        app.earlier.append(screen)
    attempt.scrolled[name] = ScrolledList(screen, whole.tree, whole.problem, signature(app.screen))
    return attempt.scrolled[name]


def unless_partial(
    run: Run, check: Check, reading: Reading, found: Subject, problem: str = ""
) -> Reading:
    """The reading, unless rows that were not read could overturn it."""
    if reading.held and _a_part_proves(check, found):
        return reading
    if problem and not _has_ended(run, check, found):
        return Reading(False, f"the list could not be read to its end, as {problem}")
    if (reading.held or reading.refuted) and (more := _unloaded_rows(run, check, found)):
        return Reading(False, f'{reading.actual} so far, and "{more.label}" may bring more rows')
    if (reading.held or reading.refuted) and kind_of(check).name not in _OF_ROWS:
        cut = any(each.partial for each in _lists(run, check, found))
        if cut and (kind_of(check).negative or not reading.held):
            return Reading(False, f"{reading.actual} in view, and the list has more rows")
    return reading


def _unloaded_rows(run: Run, check: Check, found: Subject) -> Element | None:
    """The control under its list's last row, for an absence or a count of all there are."""
    kind, screen = kind_of(check), run.app.screen
    if kind.of_this_page if isinstance(kind, CountCheck) else not kind.negative:
        return None
    structure = Structure(screen)
    rows = (row for each in _lists(run, check, found) for row in structure.rows(each))
    last = max(rows, key=lambda row: row.bounds.top, default=None)
    controls = filter(_loads_more, screen.elements)
    if last is None:
        return next(controls, None)
    held = structure.elements(last)
    below = (each for each in controls if each.bounds.bottom > last.bounds.top and each not in held)
    return None if _has_ended(run, check, found) else next(below, None)


def _loads_more(element: Element) -> bool:
    return offers_more(element.label) and not element.state.disabled


def _says_listed(check: Check) -> bool:
    """`"Fern" is no longer listed` names no list, and is about one."""
    return says(check.sentence.replace(check.text.value or "\n", " "), "listed")


def _has_ended(run: Run, check: Check, found: Subject) -> bool:
    """A short list may lie above a feed that has no end."""
    screen = run.app.screen
    lowest = max((each.bounds.bottom for each in screen.elements), default=0)
    lists = _named_lists(run, check, found)
    return any(each.bounds.bottom + screen.height < lowest for each in lists)


def _a_part_proves(check: Check, found: Subject) -> bool:
    kind = kind_of(check)
    if kind.negative or check.each or any(each.item for each in _selectors(check, found)):
        return False
    return check.count.mode in _LOWER_BOUNDS if kind.name == "count" else kind.name != "sorted"


def _selectors(check: Check, found: Subject) -> list[Selector]:
    return list(nested((found.target or check.target).selector))


def _named_lists(run: Run, check: Check, found: Subject) -> list[Region]:
    """Those that are the subject, lie in it or hold it."""
    structure = Structure(run.app.screen)
    fixed = fixed_regions(check, run.app.screen, run.values) if check.HasField("text") else []
    for part in (*found.parts, *fixed):
        lists = structure.holders(part, *LISTS)
        if isinstance(part, Region) and part.kind != "row":
            lists[:0] = [part] if part.kind in LISTS else structure.within(part, *LISTS)
        if lists:
            return lists[:1]
    return []


def _lists(run: Run, check: Check, found: Subject) -> list[Region]:
    every = [region for region in run.app.screen.regions if region.kind in LISTS]
    return _named_lists(run, check, found) or main_lists(every)
