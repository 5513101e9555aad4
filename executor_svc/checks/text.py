"""Compares an expected text with the text of a page, a dialog or an element."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from executor_svc.checks.synonyms import means, mentions
from executor_svc.checks.vocabulary import vocabulary
from trodden_core.cases.check_base import Reading, judged
from trodden_core.cases.checks import OF_ONE_VALUE
from trodden_core.cases.values import Values
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.names import caption_names
from trodden_core.language.phrases import speaks_of
from trodden_core.screens.contents import VALUES
from trodden_core.screens.geometry import Box
from trodden_core.text import contains, has_phrase, normalize, same, shorten, tidy
from trodden_core.text.negation import (
    is_a_bare_no,
    is_an_answer_of_no,
    may_state,
    states,
    times_stated,
)
from trodden_core.text.ocr_text import outline, reading_states, reads_as, with_slips
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Element, Screen

NO_TEXT, NO_MATCH = NOT_FOUND = ("the text is not there", "nothing matches")
CUT_OFF = "the text is cut off by its box; expect the part that shows, or use a wider screen"
_SUBSTRING = "expect the whole wording, or write {type: text, mode: substring, value: …}"
_ACROSS = "write \\n in the pattern where it may go on to the next row"
_NEARLY = 66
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
        reading = compare(check, list(screen.titles), values)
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
    reading = compare_shown(check, rows, screen, values)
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
    elif element.row and speaks_of(check.subject, "row", fixed=True):
        lines = _row_texts(element, screen)
    elif check.text.mode in OF_ONE_VALUE and not (check.negated and _only_names(element, check)):
        bare = without_caption(element.label, check.subject)
        lines = list(dict.fromkeys([element.label, *filter(None, [element.value, bare])]))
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
    actual = f'it reads "{shorten(" ".join(dict.fromkeys(_cells(lines))), 160)}"'
    if not element.pixels:
        return with_content(compare(check.text, lines, values), actual)
    if element.unsure:
        return Reading(False, f"{actual}, but OCR is unsure of that", pixels=True)
    drawn = [DrawnLine(text=line) for line in _cells(lines)]
    return with_content(compare_drawn(check.text, drawn, values), actual)


def read_toast(value: str, start: Screen, now: Screen, appeared: Sequence[str]) -> Reading:
    """Text that was on the screen at the start counts only if there is now more of it."""
    if is_cut_off(value, now):
        return Reading(False, CUT_OFF)
    rows = rows_of(now)
    before = _occurrences([*rows_of(start), *start.covered_lines], value)
    if _occurrences(rows, value) > before:
        return Reading(True, _quoted(next(row for row in rows if states(row, value))))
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
        return Reading(True, _quoted(found))
    if why := _near_miss(fresh, value):
        return Reading(False, why)
    others = ", ".join(f'"{shorten(text, 60)}"' for text in list(dict.fromkeys(appeared))[-5:])
    return Reading(False, f"what appeared was {others}" if others else "it did not appear")


def with_content(reading: Reading, content: str) -> Reading:
    """The reading with what was read as its account, unless it has a near miss to explain."""
    explained = not reading.held and reading.actual.endswith((_SUBSTRING, _ACROSS))
    return reading if explained else replace(reading, actual=content)


def may_show(lines: Sequence[DrawnLine], value: str) -> str:
    """The drawn text that could be this value, however OCR has wavered. Empty if there is none."""
    wanted, slips = outline(value), with_slips(value)
    for line in lines:
        read = outline(line.text)
        near = fuzz.partial_ratio if len(read) > len(wanted) else fuzz.ratio
        if (line.unsure and near(wanted, read) >= _NEARLY) or slips.search(read):
            return line.text
    return value if slips.search(outline(" ".join(line.text for line in lines))) else ""


def sure_texts(lines: Sequence[DrawnLine]) -> list[str]:
    """Nothing is found in an unsure line, nor across it."""
    return ["\ufffd" if line.unsure else line.text for line in lines]


def cover(screen: Screen) -> str:
    if not screen.HasField("dialog"):
        return "the keyboard" if screen.keyboard else "another element"
    return f'the dialog "{shorten(" ".join(screen.dialog.lines) or screen.dialog.title)}"'


def without_caption(line: str, subject: str) -> str:
    """The 10 of "Total: 10", if the subject is the total. Any other line as it is."""
    caption, colon, value = line.replace("：", ":").partition(":")
    return value if colon and vocabulary().same_meaning(caption, subject) else line


def compare(check: Check.Text, rows: list[str], values: Values) -> Reading:
    """Each of `rows` is a line, or the lines of one row with line breaks between them."""
    if check.mode == check_pb2.TEXT_MODE_REGEX:
        return _match(check.value, rows, values)
    value = values.shown(check.value)
    match check.mode:
        case check_pb2.TEXT_MODE_ABSENT:
            found = next((row for row in rows if may_be_in(row, value)), None)
            actual = NO_TEXT if found is None else _excerpt(found, value)
            return Reading(found is None, actual, refuted=any(states(row, value) for row in rows))
        case check_pb2.TEXT_MODE_EXACT:
            found = next((each for each in (*_cells(rows), *rows) if same(each, value)), None)
        case check_pb2.TEXT_MODE_STARTS_WITH | check_pb2.TEXT_MODE_ENDS_WITH:
            has = str.startswith if check.mode == check_pb2.TEXT_MODE_STARTS_WITH else str.endswith
            texts = rows if len(rows) == 1 else _cells(rows)
            found = next((each for each in texts if has(normalize(each), normalize(value))), None)
        case check_pb2.TEXT_MODE_SUBSTRING:
            found = " ".join(rows) if contains(" ".join(rows), value) else None
            found = found and next((row for row in rows if contains(row, value)), value)
        case check_pb2.TEXT_MODE_MEANS:
            found = next((line for line in _cells(rows) if means(line, value)), None)
            if found is None and (near := [x for x in _cells(rows) if mentions(x, value)]):
                return Reading(False, f'"{shorten(near[0], 160)}" denies it')
        case _:
            found = next((row for row in rows if states(row, value)), None)
            if found is None and (why := _near_miss(rows, value)):
                return Reading(False, why)
    return judged(found is not None, NO_TEXT if found is None else _excerpt(found, value))


def compare_shown(check: Check.Text, rows: list[str], screen: Screen, values: Values) -> Reading:
    """As `compare`, but the header Verified does not state what all its cells answer with No."""
    reading = compare(check, rows, values)
    if not reading.held or check.mode > check_pb2.TEXT_MODE_CONTAIN:
        return reading
    value = values.shown(check.value)
    answers: dict[str, list[str]] = {}
    for region in (each for each in screen.regions if each.kind in VALUES and each.text):
        for title in (each for each in region.titles if contains(each, value)):
            answers.setdefault(title, []).append(region.text)
    denied = [title for title, texts in answers.items() if all(map(is_an_answer_of_no, texts))]
    if not denied:
        return reading
    captions = {normalize(name) for title in denied for name in caption_names(title)}
    lines = (
        [x for x in row.split("\n") if normalize(x).rstrip(":") not in captions] for row in rows
    )
    if any(states("\n".join(row), value) for row in lines):
        return reading
    said = f'"{denied[0]}" is only a caption, and its value is "{answers[denied[0]][0]}"'
    return Reading(False, f"{said}; check that value, or use mode: exact for the caption")


def compare_drawn(
    check: Check.Text, lines: Sequence[DrawnLine], values: Values, placed: Iterable[Element] = ()
) -> Reading:
    """`placed` are elements that tell which of the lines are side by side."""
    value, texts = values.shown(check.value), sure_texts(lines)
    if check.mode == check_pb2.TEXT_MODE_ABSENT:
        like = may_show(lines, value)
        return Reading(not like, _quoted(like) if like else NO_TEXT, pixels=True)
    # Nothing is found across what could not be read.
    runs = (list(run) for unsure, run in groupby(lines, lambda x: x.unsure) if not unsure)
    boxes = [(element.label, Box.of(element.bounds)) for element in placed if element.pixels]
    rows = [row for run in runs for row in _drawn_rows([line.text for line in run], boxes)]
    match check.mode:
        case (
            check_pb2.TEXT_MODE_REGEX
            | check_pb2.TEXT_MODE_MEANS
            | check_pb2.TEXT_MODE_STARTS_WITH
            | check_pb2.TEXT_MODE_ENDS_WITH
        ):
            return replace(compare(check, rows, values), pixels=True, refuted=False)
        case check_pb2.TEXT_MODE_EXACT:
            found = next((text for text in texts if reads_as(text, value, whole=True)), "")
        case check_pb2.TEXT_MODE_SUBSTRING:
            found = value if reads_as(" ".join(texts), value) else ""
        case _:
            found = next((row for row in rows if reading_states(row, value)), "")
            if not found and (why := _near_miss(rows, value)):
                return Reading(False, why, pixels=True)
    if found:
        return Reading(True, _excerpt(found, value), pixels=True)
    like = may_show([line for line in lines if line.unsure], value)
    return Reading(False, f'OCR is unsure of "{shorten(like)}"' if like else NO_TEXT, pixels=True)


def _match(template: str, rows: list[str], values: Values) -> Reading:
    pattern = compile_pattern(template, values.shown)
    try:
        if (match := search(pattern, rows)) is not None:
            return Reading(True, _quoted(match))
        across = search(pattern, ["\n".join(rows)]) if len(rows) > 1 else None
    except TimeoutError:
        return Reading(False, "the regular expression took too long")
    if across is None:
        return judged(False, NO_MATCH)
    return Reading(False, f'it matches only across rows, in "{shorten(across)}"; {_ACROSS}')


def _near_miss(rows: Sequence[str], value: str) -> str:
    """Why a text that is there as a substring does not count. Empty if it is not there at all."""
    if not contains(" ".join(rows), value):
        return ""
    if row := next((row for row in rows if has_phrase(row, value)), ""):
        why = f'"{shorten(_line_with(row, value), 160)}" denies it'
    elif row := next((row for row in rows if contains(row, value)), ""):
        why = f'it is only part of a word or number in "{shorten(_line_with(row, value), 160)}"'
    else:
        why = "its words are in different lines or rows"
    return f"{why}; {_SUBSTRING}"


def may_be_in(row: str, value: str) -> bool:
    """Whether a text is not absent. An error is not where it is called "TypeError" or "Failed"."""
    if not contains(row, value):
        return has_phrase(row, value)
    if may_state(row, value):
        return True
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", row) if vocabulary().sounds_like_error(value) else []
    longer = {word for word in words if normalize(word).startswith(normalize(value))}
    return any(may_state(row, word) or not has_phrase(row, word) for word in longer)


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


def _row_texts(element: Element, screen: Screen | None) -> list[str]:
    place = element.list, element.item
    cells = [e for e in (screen.elements if screen else ()) if (e.list, e.item) == place]
    shown = [text for e in cells if not e.obscured for text in (e.label, e.value) if text]
    return ["\n".join(shown), *dict.fromkeys([*element.row, element.label])]


def _only_names(element: Element, check: Check) -> bool:
    """Neither the link "Cart" nor the heading "Tips for ferns" says what either holds."""
    if element.value or speaks_of(check.subject, *_KINDS_OF_LABEL, fixed=True):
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
    return (absent or check.negated) and vocabulary().same_meaning(element.label, check.subject)


def _drawn_rows(texts: list[str], boxes: list[tuple[str, Box]]) -> list[str]:
    rows = texts[:1]
    for before, text in pairwise(texts):
        ours, theirs = ([box for label, box in boxes if label == each] for each in (before, text))
        level = not (ours and theirs) or any(a.level_with(b) for a in ours for b in theirs)
        if level or (before[:1].isupper() and text[:1].islower()):
            rows[-1] += f"\n{text}"
        else:
            rows.append(text)
    return rows


def _cells(rows: Iterable[str]) -> list[str]:
    return [line for row in rows for line in row.split("\n")]


def _occurrences(rows: Sequence[str], value: str) -> int:
    return sum(times_stated(row, value) for row in rows)


def _line_with(row: str, value: str) -> str:
    return next((line for line in row.split("\n") if contains(line, value)), row)


def _excerpt(row: str, value: str) -> str:
    return _quoted(_line_with(row, value))


def _quoted(text: str) -> str:
    return f'found "{shorten(text, 160)}"'
