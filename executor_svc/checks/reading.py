"""Evaluates one check on one screen. No waiting, no searching, no I/O."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from rapidfuzz import fuzz

from executor_svc.checks.patterns import compile_pattern, search
from executor_svc.phrases import speaks_of
from executor_svc.values import Values
from trodden_core.describe import describe_element
from trodden_core.drawn_text import outline, reads_as, with_slips
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import Term, is_han
from trodden_core.text import contains, normalize, same, shorten
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Element, Screen

NO_TEXT, NO_MATCH = NOT_FOUND = ("the text is not there", "nothing matches")
_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
_APART = re.compile(rf"{_NUMBER.pattern}|(?<=[^ -~]) ")
_NEARLY = 66
HOLD_A_VALUE = (tree_pb2.ROLE_FIELD, tree_pb2.ROLE_SELECT, tree_pb2.ROLE_SLIDER)
_CAN_BE_CHECKED = (tree_pb2.ROLE_CHECKBOX, tree_pb2.ROLE_RADIO, tree_pb2.ROLE_SWITCH)


@dataclass(frozen=True)
class Reading:
    held: bool
    actual: str
    pixels: bool = False
    """It rests on what was read from a screenshot."""


def unreadable(screen: Screen) -> str | None:
    """Why no assertion can hold on this screen, negative ones included."""
    if screen.blank:
        return "the screen is blank"
    return "the screen is still loading" if screen.loading else None


def read_page(check: Check.Text, screen: Screen, values: Values) -> Reading:
    if check.title:
        if not screen.titles:
            return Reading(False, "the screen has no title")
        reading = _compare(check, list(screen.titles), values)
        return Reading(reading.held, f'the title is "{shorten(" | ".join(screen.titles), 160)}"')
    if check.mode == check_pb2.TEXT_MODE_ABSENT:
        reading = _compare(check, [*screen.lines, *screen.covered_lines], values)
        if reading.held and screen.drawn_lines:
            return _compare_drawn(check, screen.drawn_lines, values)
        return reading
    lines = list(screen.lines)
    if check.mode == check_pb2.TEXT_MODE_EXACT:
        value = values.shown(check.value)
        labels = {e.label for e in screen.elements if not e.pixels and same(e.label, value)}
        lines += sorted(label for label in labels if contains(" ".join(screen.lines), label))
    reading = _compare(check, lines, values)
    if not reading.held and screen.drawn_lines:
        drawn = _compare_drawn(check, screen.drawn_lines, values)
        if drawn.actual not in NOT_FOUND:
            return drawn
    if not reading.held and _compare(check, list(screen.covered_lines), values).held:
        return Reading(False, f"the text lies behind {cover(screen)}")
    return reading


def read_dialog(check: Check.Text, screen: Screen, values: Values) -> Reading:
    if not screen.HasField("dialog"):
        return Reading(False, "no dialog is open")
    lines = list(dict.fromkeys(filter(None, [screen.dialog.title, *screen.dialog.lines])))
    reading = _compare(check, lines, values)
    drawn = [
        _drawn_line(element) for element in screen.elements if element.pixels and element.label
    ]
    if drawn and reading.held == (check.mode == check_pb2.TEXT_MODE_ABSENT):
        reading = _compare_drawn(check, drawn, values)
        lines += [line.text for line in drawn]
    return Reading(reading.held, f'it reads "{shorten(" ".join(lines), 160)}"', reading.pixels)


def read_element(check: Check, element: Element, values: Values) -> Reading:
    if check.HasField("state"):
        return _read_state(check.state.condition, element)
    if element.role in HOLD_A_VALUE:
        lines = [element.value]
    elif element.row and speaks_of(check.subject, "row"):
        lines = list(dict.fromkeys([*element.row, element.label]))
    elif check.text.mode == check_pb2.TEXT_MODE_EXACT:
        bare = without_caption(element.label, check.subject)
        lines = list(dict.fromkeys([element.label, *filter(None, [element.value, bare])]))
    else:
        lines = list(filter(None, [element.label, element.value, *element.aliases]))
    if element.input_type == "password" and check.text.value:
        return Reading(False, f"{describe_element(element)} masks its text")
    actual = f'it reads "{shorten(" ".join(lines), 160)}"'
    if not element.pixels:
        return Reading(_compare(check.text, lines, values).held, actual)
    if element.unsure:
        return Reading(False, f"{actual}, but OCR is unsure of that", pixels=True)
    drawn = [DrawnLine(text=line) for line in lines]
    return Reading(_compare_drawn(check.text, drawn, values).held, actual, pixels=True)


def read_toast(value: str, start: Screen, now: Screen, appeared: Sequence[str]) -> Reading:
    """Text that was on the screen at the start counts only if there is now more of it."""
    before = _occurrences([*start.lines, *start.covered_lines], value)
    if _occurrences(now.lines, value) > before:
        return Reading(True, _line_with(now.lines, value))
    if before:
        return Reading(False, "the text was already there before the step")
    if contains(" ".join(appeared), value):
        return Reading(True, _line_with(appeared, value))
    others = ", ".join(f'"{shorten(text, 60)}"' for text in list(dict.fromkeys(appeared))[-5:])
    return Reading(False, f"what appeared was {others}" if others else "it did not appear")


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
        return "the keyboard"
    return f'the dialog "{shorten(" ".join(screen.dialog.lines) or screen.dialog.title)}"'


def without_caption(line: str, subject: str) -> str:
    """The 10 of "Total: 10", if the subject is the total. Any other line as it is."""
    caption, colon, value = line.replace("：", ":").partition(":")
    return value if colon and lexicon().same_meaning(caption, subject) else line


def _compare(check: Check.Text, lines: list[str], values: Values) -> Reading:
    if check.mode == check_pb2.TEXT_MODE_REGEX:
        try:
            match = search(compile_pattern(check.value, values.shown), lines)
        except TimeoutError:
            return Reading(False, "the regular expression took too long")
        return Reading(match is not None, NO_MATCH if match is None else _quoted(match))
    value = values.shown(check.value)
    if check.mode == check_pb2.TEXT_MODE_EXACT:
        found = any(same(line, value) for line in lines)
    elif check.mode == check_pb2.TEXT_MODE_MEANS:
        lines = [line for line in lines if mentions(line, value)]
        found, value = bool(lines), next(iter(lines), value)
    else:
        found = contains(" ".join(lines), value)
    actual = _line_with(lines, value) if found else NO_TEXT
    return Reading(found != (check.mode == check_pb2.TEXT_MODE_ABSENT), actual)


def _compare_drawn(check: Check.Text, lines: Sequence[DrawnLine], values: Values) -> Reading:
    value, texts = values.shown(check.value), sure_texts(lines)
    if check.mode == check_pb2.TEXT_MODE_ABSENT:
        like = may_show(lines, value)
        return Reading(not like, _quoted(like) if like else NO_TEXT, pixels=True)
    if check.mode in (check_pb2.TEXT_MODE_REGEX, check_pb2.TEXT_MODE_MEANS):
        # A pattern such as "Total .+" must not match across what could not be read.
        runs = (list(run) for unsure, run in groupby(lines, lambda x: x.unsure) if not unsure)
        readings = [_compare(check, [line.text for line in run], values) for run in runs]
        held = next((reading for reading in readings if reading.held), Reading(False, NO_MATCH))
        return replace(held, pixels=True)
    exact = check.mode == check_pb2.TEXT_MODE_EXACT
    found = next((text for text in texts if reads_as(text, value, whole=exact)), "")
    if found or (not exact and reads_as(" ".join(texts), value)):
        return Reading(True, _quoted(found or value), pixels=True)
    like = may_show([line for line in lines if line.unsure], value)
    return Reading(False, f'OCR is unsure of "{shorten(like)}"' if like else NO_TEXT, pixels=True)


def _drawn_line(element: Element) -> DrawnLine:
    return DrawnLine(text=element.label, unsure=element.unsure)


def mentions(line: str, value: str) -> bool:
    """Whether the line has each word of the value or a synonym, and each of its numbers whole."""
    if not _numbers(value) <= _numbers(line):
        return False
    said = lexicon().terms(line)
    terms = [term for part in _APART.split(value) for term in lexicon().terms(part)]
    wanted = [term for term in terms if not term.generic] or terms
    return bool(wanted or _numbers(value)) and all(
        any(_alike(term, other) for other in said) or (is_han(term.text) and term.text in line)
        for term in wanted
    )


def _alike(one: Term, other: Term) -> bool:
    """Synonyms, or forms of one word, as "cancel" and "cancelled" are."""
    return one.same(other) or one.stem.replace("ll", "l") == other.stem.replace("ll", "l")


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in _NUMBER.findall(text)}


def _read_state(condition: check_pb2.Condition.ValueType, element: Element) -> Reading:
    state = element.state
    by_presence = condition in (check_pb2.CONDITION_VISIBLE, check_pb2.CONDITION_HIDDEN)
    if element.drawn and not by_presence:
        why = f"{describe_element(element)} is only drawn, so its state cannot be read"
        return Reading(False, why, pixels=True)
    if element.unsure and condition == check_pb2.CONDITION_VISIBLE:
        return Reading(False, f"OCR is unsure of {describe_element(element)}", pixels=True)
    match condition:
        case check_pb2.CONDITION_ENABLED | check_pb2.CONDITION_DISABLED:
            word = "disabled" if state.disabled else "enabled"
            held = state.disabled == (condition == check_pb2.CONDITION_DISABLED)
        case check_pb2.CONDITION_CHECKED | check_pb2.CONDITION_UNCHECKED:
            checkable = state.checked or element.role in _CAN_BE_CHECKED
            word = "checked" if state.checked else "unchecked" if checkable else "not checkable"
            held = checkable and state.checked == (condition == check_pb2.CONDITION_CHECKED)
        case check_pb2.CONDITION_SELECTED:
            held = state.selected or state.checked
            word = "selected" if held else "not selected"
        case check_pb2.CONDITION_FOCUSED:
            held, word = state.focused, "focused" if state.focused else "not focused"
        case _:
            held, word = condition == check_pb2.CONDITION_VISIBLE, "visible"
    return Reading(held, f"{describe_element(element)} is {word}", element.drawn)


def _occurrences(lines: Sequence[str], value: str) -> int:
    return normalize(" ".join(lines)).count(normalize(value))


def _line_with(lines: Sequence[str], value: str) -> str:
    return _quoted(next((line for line in lines if contains(line, value)), value))


def _quoted(text: str) -> str:
    return f'found "{shorten(text, 160)}"'
