"""Compares an expected text with the text of a page, a dialog or an element."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from executor_svc.checks.comparing import (
    NOT_FOUND,
    cells_of,
    compare,
    compare_drawn,
    compare_shown,
    found_text,
    may_be_in,
    may_show,
    near_miss,
    with_content,
)
from executor_svc.checks.places import texts_under
from executor_svc.checks.vocabulary import vocabulary
from trodden_core.cases.check_base import Reading
from trodden_core.cases.text_check import OF_ONE_VALUE
from trodden_core.cases.values import Values
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.datamodel.selectors import is_selector
from trodden_core.language.names import BETWEEN_TITLES, caption_names
from trodden_core.language.phrases import speaks_of
from trodden_core.language.sides import without_position
from trodden_core.text import contains, has_phrase, normalize, same, shorten, tidy
from trodden_core.text.negation import (
    is_a_bare_no,
    is_negated,
    may_state,
    states,
    times_stated,
)
from trodden_core.text.quantities import is_price, quantity
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Element, Screen

CUT_OFF = "the text is cut off by its box; expect the part that shows, or use a wider screen"
_KINDS_OF_LABEL = ("button", "link", "tab", "caption", "icon", "toggle")


def rows_of(screen: Screen, start: int = 0, end: int | None = None) -> list[str]:
    """Its lines, or a run of them, with those of one row or sentence joined by line breaks."""
    continued, rows = set(screen.continued), list[list[str]]()
    for at, line in enumerate(screen.lines[start:end], start):
        if not (rows and (at in continued or _answers_a_label(screen, at, continued))):
            rows.append([])
        rows[-1].append(line)
    return ["\n".join(row) for row in rows]


def _answers_a_label(screen: Screen, at: int, continued: set[int]) -> bool:
    """Whether a line is a "No" that stands by itself under another, and is no button."""
    line = screen.lines[at]
    if len(line) > len("not yet") or at + 1 in continued or not is_a_bare_no(line):
        return False
    return not any(each.interactive and each.label == line for each in screen.elements)


def shows(screen: Screen, value: str) -> bool:
    return any(states(row, value) for row in rows_of(screen))


def may_be_shown(screen: Screen, value: str) -> bool:
    """Whether the screen has the text anywhere: in a line, a title, a field or a drawing."""
    texts = [*rows_of(screen), *screen.titles, *(element.value for element in screen.elements)]
    return any(may_be_in(text, value) for text in texts) or bool(
        may_show(screen.drawn_lines, value)
    )


def is_cut_off(value: str, screen: Screen) -> bool:
    """Whether the text stands only where a box cuts it off. One that begins in view is shown."""
    unseen = _occurrences(screen.cut_off, value)
    return unseen > 0 and unseen >= _occurrences(rows_of(screen), value) > 0


def read_page(check: Check.Text, screen: Screen, values: Values) -> Reading:
    if check.title:
        if not screen.titles:
            return Reading(False, "the screen has no title")
        # "Fern - Garden" is titled Fern, if the page says so too.
        leads = (BETWEEN_TITLES.split(title)[0] for title in screen.titles[-1:])
        reading = compare(check, [*screen.titles, *(x for x in leads if x in screen.lines)], values)
        return with_content(reading, f'the title is "{shorten(" | ".join(screen.titles), 160)}"')
    value, rows = values.shown(check.value), rows_of(screen)
    covered = ["\n".join(screen.covered_lines)]
    if check.mode == check_pb2.TEXT_MODE_ABSENT:
        reading = compare(check, [*rows, *covered, *_stacked(screen, value)], values)
        if reading.held and screen.drawn_lines:
            return compare_drawn(check, screen.drawn_lines, values)
        return reading
    if check.mode == check_pb2.TEXT_MODE_EXACT:
        labels = {e.label for e in screen.elements if not e.pixels and same(e.label, value)}
        rows += sorted(label for label in labels if any(states(row, label) for row in rows))
    if is_cut_off(value, screen):
        return Reading(False, CUT_OFF)
    reading = compare_shown(check, rows, screen.regions, values)
    if not reading.held and screen.drawn_lines:
        drawn = compare_drawn(check, screen.drawn_lines, values, screen.elements)
        if drawn.actual not in NOT_FOUND:
            return drawn
        reading = replace(reading, refuted=False)
    if not reading.held and compare(check, list(screen.obscured_lines), values).held:
        return Reading(False, "the text lies under another element")
    if not reading.held and screen.covered_lines and compare(check, covered, values).held:
        return Reading(False, f"the text lies behind {cover(screen)}")
    return reading


def read_dialog(check: Check.Text, screen: Screen, values: Values) -> Reading:
    if not screen.HasField("dialog"):
        return Reading(False, "no dialog is open")
    lines = list(dict.fromkeys(filter(None, [screen.dialog.title, *screen.dialog.lines])))
    rows = [row for row in rows_of(screen) if set(row.split("\n")) <= set(lines)]
    in_rows = {line for row in rows for line in row.split("\n")}
    reading = compare(check, [*rows, *(line for line in lines if line not in in_rows)], values)
    by_ocr = (element for element in screen.elements if element.pixels and element.label)
    drawn = [DrawnLine(text=each.label, unsure=each.unsure) for each in by_ocr]
    if drawn and reading.held == (check.mode == check_pb2.TEXT_MODE_ABSENT):
        reading = compare_drawn(check, drawn, values, screen.elements)
        lines += [line.text for line in drawn]
    return with_content(reading, f'it reads "{shorten(" ".join(lines), 160)}"')


def read_element(
    check: Check, element: Element, values: Values, screen: Screen | None = None
) -> Reading:
    """`screen` gives the rest of the element's row, for a check that is about the row."""
    if element.role in HOLD_A_VALUE:
        lines = [tidy(element.value)]
    elif _stands_for_its_row(element, check.subject):
        lines = _row_texts(element, screen)
    elif check.text.mode in OF_ONE_VALUE and not (check.negated and _only_names(element, check)):
        bare = _amount_in(element, check.subject)
        lines = list(dict.fromkeys([element.label, *filter(None, [element.value, bare])]))
    elif screen and _heads(element, check) and (under := texts_under(element, screen)):
        lines = [element.label, *under]
    elif _only_names(element, check):
        why = f"{describe_element(element)} only names it, and what it holds was not found"
        return Reading(False, f"{why}; name its list or section, or check the page")
    else:
        lines = ["\n".join(filter(None, [element.label, element.value, *element.aliases]))]
    if check.negated and not element.value and may_state(lines[0], values.shown(check.text.value)):
        # "Status Open" is not "Open", and does not say that the status is another.
        return Reading(True, f'it reads "{shorten(lines[0], 160)}"')
    if element.input_type == "password" and check.text.value:
        return Reading(False, f"{describe_element(element)} masks its text")
    actual = f'it reads "{shorten(" ".join(dict.fromkeys(cells_of(lines))), 160)}"'
    if not element.pixels:
        return with_content(compare(check.text, lines, values), actual)
    if element.unsure:
        return Reading(False, f"{actual}, but OCR is unsure of that", pixels=True)
    drawn = [DrawnLine(text=line) for line in cells_of(lines)]
    return with_content(compare_drawn(check.text, drawn, values), actual)


def read_toast(value: str, start: Screen, now: Screen, appeared: Sequence[str]) -> Reading:
    """Text that was on the screen at the start counts only if there is now more of it."""
    if is_cut_off(value, now):
        return Reading(False, CUT_OFF)
    rows = rows_of(now)
    before = _occurrences([*rows_of(start), *start.covered_lines], value)
    if _occurrences(rows, value) > before:
        return Reading(True, found_text(next(row for row in rows if states(row, value))))
    if before:
        return Reading(False, "the text was already there before the step")
    if any(has_phrase(line, value) for line in now.obscured_lines):
        return Reading(False, "the text lies under another element")
    # Only the changed part of a line is reported, and the rest of it may deny that part.
    whole = [next((row for row in rows if contains(row, text)), text) for text in appeared]
    fresh = [
        text if any(contains(old, text) for old in start.lines) else row
        for text, row in zip(appeared, whole, strict=True)
    ]
    if found := next((text for text in fresh if states(text, value)), ""):
        return Reading(True, found_text(found))
    if why := near_miss(fresh, value):
        return Reading(False, why)
    others = ", ".join(f'"{shorten(text, 60)}"' for text in list(dict.fromkeys(appeared))[-5:])
    return Reading(False, f"what appeared was {others}" if others else "it did not appear")


def cover(screen: Screen) -> str:
    if not screen.HasField("dialog"):
        return "the keyboard" if screen.keyboard else "another element"
    return f'the dialog "{shorten(" ".join(screen.dialog.lines) or screen.dialog.title)}"'


def without_caption(line: str, subject: str) -> str:
    """The 10 of "Total: 10", if the subject is the total. Any other line as it is."""
    caption, colon, value = line.replace("：", ":").partition(":")
    return value if colon and vocabulary().same_meaning(caption, subject) else line


def _amount_in(element: Element, subject: str) -> str:
    """The $5 of a link or a button "My bill: $5". "Bill discount: $5" is not the bill."""
    label = element.label
    caption, colon, value = label.replace("：", ":").partition(":")
    is_an_amount = colon and quantity(value.strip()) and not any(map(str.isdigit, caption))
    plain = (
        is_an_amount and element.interactive and not (is_selector(subject) or is_negated(caption))
    )
    asked, said = vocabulary().terms(subject), vocabulary().terms(caption)
    shared = [any(map(term.same, asked)) for term in said]
    goes_on = any(shared) and not shared[-1]
    return value.strip() if plain and not goes_on else without_caption(label, subject)


def _stacked(screen: Screen, value: str) -> list[str]:
    """Two lines that together read as the text, as a caption over its value, outside any list."""
    lists = [region for region in screen.regions if region.kind in ("list", "table")]
    wanted = normalize(value)
    return [
        value
        for at, (one, other) in enumerate(pairwise(screen.lines))
        if len(one) < len(value) and wanted.startswith(normalize(one))
        if wanted in (normalize(f"{one} {other}"), normalize(one + other))
        if not any(region.start <= at < region.end - 1 for region in lists)
    ]


def _stands_for_its_row(element: Element, subject: str) -> bool:
    itself = is_selector(subject) or is_price(element.label)
    return bool(element.row) and not itself and speaks_of(subject, "row", fixed=True)


def _row_texts(element: Element, screen: Screen | None) -> list[str]:
    place = element.list, element.item
    cells = [e for e in (screen.elements if screen else ()) if (e.list, e.item) == place]
    shown = [text for e in cells if not e.obscured for text in (e.label, e.value) if text]
    return ["\n".join(shown), *dict.fromkeys([*element.row, element.label])]


def _heads(element: Element, check: Check) -> bool:
    """Whether it is only the title of what is to be read."""
    if check.negated or check.text.mode > check_pb2.TEXT_MODE_CONTAIN:
        return False
    words = without_position(check.subject)[1].strip('"“”')
    return any(same(name, words) for name in caption_names(element.label.rstrip(" (（")))


def _only_names(element: Element, check: Check) -> bool:
    """Neither the link "Cart" nor the heading "Tips for ferns" says what either holds."""
    if element.value or is_selector(check.subject):
        return False
    if speaks_of(check.subject, *_KINDS_OF_LABEL, fixed=True):
        return False
    if check.negated and has_phrase(check.subject, element.label.strip(":： ")):
        return True
    denies = check.negated or check.text.mode == check_pb2.TEXT_MODE_ABSENT
    if denies and element.role == tree_pb2.ROLE_HEADING:
        return True
    name, query, _ = normalize(element.label).partition(" for ")
    if query and element.role == tree_pb2.ROLE_HEADING:
        return vocabulary().same_meaning(name, check.subject)
    absent = check.text.mode == check_pb2.TEXT_MODE_ABSENT and not element.aliases
    filled = check.text.value == r"\S" and check.text.mode == check_pb2.TEXT_MODE_REGEX
    return (
        absent or check.negated or (filled and not element.interactive)
    ) and vocabulary().same_meaning(element.label, check.subject)


def _occurrences(rows: Sequence[str], value: str) -> int:
    return sum(times_stated(row, value) for row in rows)
