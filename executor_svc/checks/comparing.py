"""Compares an expected text with rows of text, or with what OCR has read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from executor_svc.checks.synonyms import line_meaning, lines_mentioning
from executor_svc.checks.vocabulary import vocabulary
from trodden_core.cases.check_base import Reading, judged
from trodden_core.cases.values import Values
from trodden_core.language.names import caption_names
from trodden_core.screens.contents import VALUES
from trodden_core.screens.geometry import Box
from trodden_core.text import contains, has_phrase, normalize, same, shorten
from trodden_core.text.negation import (
    is_an_answer_of_no,
    may_state,
    states,
)
from trodden_core.text.ocr_text import outline, reading_states, reads_as, with_slips
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Element, Region

NO_TEXT, NO_MATCH = NOT_FOUND = ("the text is not there", "nothing matches")
_SUBSTRING = "expect the whole wording, or write {type: text, mode: substring, value: …}"
_ACROSS = "write \\n in the pattern where it may go on to the next row"
_NEARLY = 66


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
            texts = list(dict.fromkeys([*cells_of(rows), *rows]))
            found = next((each for each in texts if same(each, value)), None)
        case check_pb2.TEXT_MODE_STARTS_WITH | check_pb2.TEXT_MODE_ENDS_WITH:
            has = str.startswith if check.mode == check_pb2.TEXT_MODE_STARTS_WITH else str.endswith
            texts = rows if len(rows) == 1 else cells_of(rows)
            found = next((each for each in texts if has(normalize(each), normalize(value))), None)
        case check_pb2.TEXT_MODE_SUBSTRING:
            found = " ".join(rows) if contains(" ".join(rows), value) else None
            found = found and next((row for row in rows if contains(row, value)), value)
        case check_pb2.TEXT_MODE_MEANS:
            found = line_meaning(cells_of(rows), value)
            if found is None and (near := lines_mentioning(cells_of(rows), value)):
                return Reading(False, f'"{shorten(near[0], 160)}" denies it')
        case _:
            found = next((row for row in rows if states(row, value)), None)
            if found is None and (why := near_miss(rows, value)):
                return Reading(False, why)
    return judged(found is not None, NO_TEXT if found is None else _excerpt(found, value))


def compare_shown(
    check: Check.Text, rows: list[str], regions: Iterable[Region], values: Values
) -> Reading:
    """As `compare`, but the header Verified does not state what all its cells answer with No."""
    reading = compare(check, rows, values)
    if not reading.held or check.mode > check_pb2.TEXT_MODE_CONTAIN:
        return reading
    value = values.shown(check.value)
    answers: dict[str, list[str]] = {}
    for region in (each for each in regions if each.kind in VALUES and each.text):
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
        return Reading(not like, found_text(like) if like else NO_TEXT, pixels=True)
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
            if not found and (why := near_miss(rows, value)):
                return Reading(False, why, pixels=True)
    if found:
        return Reading(True, _excerpt(found, value), pixels=True)
    like = may_show([line for line in lines if line.unsure], value)
    return Reading(False, f'OCR is unsure of "{shorten(like)}"' if like else NO_TEXT, pixels=True)


def _match(template: str, rows: list[str], values: Values) -> Reading:
    pattern = compile_pattern(template, values.shown)
    try:
        if (match := search(pattern, rows)) is not None:
            return Reading(True, found_text(match))
        across = search(pattern, ["\n".join(rows)]) if len(rows) > 1 else None
    except TimeoutError:
        return Reading(False, "the regular expression took too long")
    if across is None:
        return judged(False, NO_MATCH)
    return Reading(False, f'it matches only across rows, in "{shorten(across)}"; {_ACROSS}')


def near_miss(rows: Sequence[str], value: str) -> str:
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


def cells_of(rows: Iterable[str]) -> list[str]:
    return [line for row in rows for line in row.split("\n")]


def _line_with(row: str, value: str) -> str:
    return next((line for line in row.split("\n") if contains(line, value)), row)


def _excerpt(row: str, value: str) -> str:
    return found_text(_line_with(row, value))


def found_text(text: str) -> str:
    return f'found "{shorten(text, 160)}"'
