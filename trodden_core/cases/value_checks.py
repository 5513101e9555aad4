"""The checks on one value or field: its number, its error and its options."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time
from functools import partial
from typing import Any

from trodden_core.cases.check_base import (
    CheckKind,
    Observer,
    Reading,
    Variables,
    judged,
    pattern_problem,
)
from trodden_core.cases.operands import MODE, RELATION, RELATION_WORDS, Operand, quoted, some_of
from trodden_core.cases.rows import Rows, read_each, texts_of
from trodden_core.datamodel.roles import FORM_CONTROLS, HOLD_A_VALUE, TOGGLES
from trodden_core.language.names import row_names
from trodden_core.screens.contents import VALUES, Part, choices, describe_part, is_covered
from trodden_core.text import fold_lines, has_phrase, phrase_spans, same, shorten
from trodden_core.text.quantities import (
    Quantity,
    dates,
    has_several_moments,
    leading_quantity,
    quantities,
    quantity,
    without_note,
)
from trodden_core.text.written_dates import has_time
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2, tree_pb2
from trodden_core.v1.screen_pb2 import Element

_RELATIONS: dict[int, Callable[[Any, Any], bool]] = {
    pb.RELATION_EQUAL: operator.eq,
    pb.RELATION_MORE_THAN: operator.gt,
    pb.RELATION_AT_LEAST: operator.ge,
    pb.RELATION_LESS_THAN: operator.lt,
    pb.RELATION_AT_MOST: operator.le,
}
_ROUGHLY = re.compile(
    r"[<>≤≥~≈]|\b(?:about|around|approx|over|under|than|up to|at least|at most|not|was)\b"
    r"|约|超过|不足|不到|以[上下内]|[多少大小]于|左右|原价"
)
_BETWEEN_VALUES = re.compile(r"[|•·;\n]|, | / ")


def holds(found: Any, relation: pb.Relation.ValueType, wanted: Any) -> bool:
    return _RELATIONS[relation or pb.RELATION_EQUAL](found, wanted)


class NumberCheck(CheckKind):
    """The number or date that a caption, a cell or a field shows."""

    name = "number"
    takes_subject = "required"
    takes_each = True
    seeks = planner_pb2.SOUGHT_VALUE
    operands = (Operand("value", "value", "words", "The number or date."), RELATION)

    def claim(self) -> str:
        number = self.check.number
        return f"{self.subject_words} is {RELATION_WORDS.get(number.mode, '')}{number.value}"

    async def evaluate(self, app: Observer) -> Reading:
        if self.check.each:
            return await read_each(self, app, partial(self._read_part, app))
        return await super().evaluate(app)

    async def read(self, app: Observer) -> Reading:
        subject = await app.subject()
        return subject.not_one or self._read_part(app, subject.parts[0])

    def _read_part(self, app: Observer, part: Part) -> Reading:
        number = self.check.number
        return read_number(app, self.check.subject, part, number.value, number.mode)

    def operand_problem(self, values: Variables) -> str | None:
        value = self.check.number.value
        if "${" in value or quantity(value) or dates(value):
            return None
        return f'"{value}" is no number or date; compare it as a text'


def read_number(
    app: Observer, subject: str, part: Part, template: str, relation: pb.Relation.ValueType
) -> Reading:
    """Compares the one number or date that a part shows."""
    expected = app.values.shown(template)
    part = _figure_of(app, part, app.values.shown(subject), bool(dates(expected)))
    if isinstance(part, Element):
        hidden, captions = part.obscured or part.unsure, [part.label]
        is_value, text = part.role in HOLD_A_VALUE, texts_of(app, part)[0]
    else:
        hidden, captions = is_covered(app.structure, part), list(part.titles)
        is_value, text = part.kind in VALUES, "\n".join(app.structure.lines(part))
    if hidden:
        return Reading(False, f"{describe_part(part)} is covered or cannot be read surely")
    actual = f'it reads "{shorten(text, 160)}"' if text else "it is empty"
    text = without_note(text)
    if not is_value:
        text = _beside_its_caption(text, app.values.shown(subject))
    if not dates(expected) and (wanted := quantity(expected)):
        reading = _compare_numbers(text, wanted, relation, captions if is_value else [])
    else:
        reading = _compare_dates(text, expected, relation)
    pixels = isinstance(part, Element) and part.pixels
    return replace(reading, actual=actual + reading.actual, pixels=pixels)


def _figure_of(app: Observer, part: Part, subject: str, is_date: bool) -> Part:
    """A row, or the text that names it, stands for the one number or date that it has."""
    structure = app.structure
    if isinstance(part, Element):
        rows = structure.holders(part, "row") if same(part.label, subject.strip('"“”')) else []
        if not rows or part.role in HOLD_A_VALUE:
            return part
        row = rows[0]
    elif (row := part).kind != "row":
        return part
    texts: list[Part] = [*structure.cells(row)] or [*structure.elements(row)]
    shown = [(each, texts_of(app, each)[0]) for each in texts]
    figures = [
        each
        for each, text in shown
        if (dates(text) if is_date else leading_quantity(text)) and not has_phrase(subject, text)
    ]
    return figures[0] if len(figures) == 1 else part


def _beside_its_caption(text: str, subject: str) -> str:
    """The 5 of "Posts 5 • Topics 3" or of "5 posts, 3 topics", for the subject "posts"."""
    caption = re.sub('^the |"', "", fold_lines(subject))
    for piece in _BETWEEN_VALUES.split(fold_lines(text)):
        for start, end in phrase_spans(piece, caption):
            after = re.match(r"[ :=]*[^\w ]{0,3} ?\d\S*", piece[end:])
            rest = after[0].lstrip(" :=") if after and len(quantities(piece)) > 1 else ""
            if any(map(str.isdigit, own := rest or f"{piece[:start]} {piece[end:]}")):
                return own
    return text


def _compare_numbers(
    text: str, wanted: Quantity, relation: pb.Relation.ValueType, captions: list[str]
) -> Reading:
    found = quantities(text)
    if len(found) != 1 or (number := found[0]) is None or _ROUGHLY.search(fold_lines(text)):
        return Reading(False, ", which is not one number")
    # A column may give its unit once, in its header.
    implied = not number.unit and (not wanted.is_symbol or any(map(wanted.unit_in, captions)))
    may_be_a_scale = number.unit in ("m", "b", "w") and not wanted.unit
    if may_be_a_scale or (wanted.unit not in ("", number.unit) and not implied):
        return Reading(False, ", which has another unit or currency")
    if relation <= pb.RELATION_EQUAL and (number.padded or wanted.padded):
        return judged(number.padded == wanted.padded, "")
    return judged(holds(number.amount, relation, wanted.amount), "")


def _compare_dates(text: str, expected: str, relation: pb.Relation.ValueType) -> Reading:
    wanted, found, timed = dates(expected), dates(text), has_time(expected)
    if has_several_moments(text, with_times=timed):
        return Reading(False, ", which is not one date")
    outcomes = {
        holds(found[way] if timed else datetime.combine(found[way], time()), relation, moment)
        for way, moment in wanted.items()
        if way in found and way != "ago"
    }
    if len(outcomes) != 1:
        return Reading(False, ", which cannot be compared with that date without a guess")
    return judged(outcomes.pop(), "")


class ErrorCheck(CheckKind):
    """The error that a field shows, or any field of a form."""

    name = "error"
    takes_subject = "required"
    seeks = planner_pb2.SOUGHT_FIELD
    operands = (Operand("value", "value", "text", "The error's text.", default=""), MODE)

    def claim(self) -> str:
        value = self.check.error.value
        saying = f' that {self.operator} "{value}"' if value else ""
        return f"{self.subject_words} has an error{saying}"

    async def read(self, app: Observer) -> Reading:
        subject, own = await app.subject(), self.check.error
        if failure := subject.not_one:
            return failure
        marked = [
            each.text for each in app.screen.notices if each.declared == tree_pb2.SIGNAL_ERROR
        ]
        if isinstance(part := subject.parts[0], Element):
            if part.role not in FORM_CONTROLS:
                return Reading(False, f"{describe_part(part)} is no field")
            errors = [part.error] if part.error else []
            if part.state.invalid and not errors:
                return Reading(not own.value, "it is marked as invalid, with no message")
        else:
            errors = [each.error for each in app.structure.elements(part) if each.error]
            errors += [text for text in marked if text in app.structure.text(part)]
        if errors:
            expected = pb.Check.Text(value=own.value, mode=own.mode)
            reading = app.compare(expected, errors) if own.value else Reading(True, "")
            return replace(reading, actual=f"its error is {some_of(errors)}")
        others = [f"{each.label}: {each.error}" for each in app.screen.elements if each.error]
        if marked and not others:
            return Reading(False, f"the screen says {some_of(marked)}, but not of which field")
        return judged(False, "it has no error" + f" (others do: {some_of(others)})" * bool(others))

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.error
        return pattern_problem(own.value, values) if own.mode == pb.TEXT_MODE_REGEX else None


class OptionsCheck(CheckKind):
    """What a select, a group of choices or a menu offers."""

    name = "options"
    seeks = planner_pb2.SOUGHT_FIELD
    operands = (
        Operand("value", "values", "texts", "The options."),
        Operand("mode", "exact", "choice", "", {"contain": False, "exact": True}, False),
    )

    def claim(self) -> str:
        options = self.check.options
        offered = f"{'only ' * options.exact}{quoted(options.values)}"
        return f"{self.subject_words or 'the screen'} offers {offered}"

    def describe(self) -> str:
        denied = self.check.negated and not self.check.options.exact
        return (
            self.claim().replace(" offers ", " offers none of ", 1)
            if denied
            else super().describe()
        )

    async def read(self, app: Observer) -> Reading:
        if self.has_subject:
            subject = await app.subject()
            if failure := subject.not_one:
                return failure
            offered = _offered(app, subject.parts[0])
        else:
            offered = _only_options(app)
        if not offered:
            return Reading(False, "no options can be read; a list of them may have to be opened")
        wanted = list(map(app.values.shown, self.check.options.values))
        known = [[w for w in wanted if any(same(n, w) for n in row_names(o))] for o in offered]
        actual = f"it offers {some_of(offered)}"
        held = all(any(each in own for own in known) for each in wanted)
        lists = (each for each in app.structure.within(None, "list") if each.partial)
        rows = Rows(partial=any(_offered(app, each) == offered for each in lists))
        if self.check.options.exact:
            # A select's first option may only ask for a choice.
            return rows.whole(judged(held and all(known[_asks(offered[0]) :]), actual))
        none = not any(has_phrase(option, each) for option in offered for each in wanted)
        refuted = none if self.check.negated else not held
        return rows.whole(Reading(held, actual, refuted=refuted), sure_if=True)


def _offered(app: Observer, part: Part) -> list[str]:
    if isinstance(part, Element):
        return [option for option in part.options if option.strip()] or _open_list(app, part)
    held = app.structure.elements(part)
    if len(selects := [each for each in held if each.options]) == 1:
        return _offered(app, selects[0])
    if toggles := choices(app.structure, part):
        return [each.label for each in toggles]
    rows = app.structure.within(part, "row")
    return [row.titles[0] for row in rows if row.titles] or [e.label for e in held if e.interactive]


def _open_list(app: Observer, field: Element) -> list[str]:
    """The list that lies just under or over an open drop-down or search box."""
    edge = field.bounds
    for region in (
        app.structure.within(None, "list") if _is_open(field) or field.state.has_popup else ()
    ):
        box = region.bounds
        in_line = box.left < edge.right and edge.left < box.right
        gap = min(abs(box.top - edge.bottom), abs(edge.top - box.bottom))
        if in_line and gap < edge.bottom - edge.top:
            return _offered(app, region)
    return []


def _only_options(app: Observer) -> list[str]:
    """Of the open list, the only select, or the only choices."""
    elements = app.screen.elements
    opened = [each for each in elements if _is_open(each) and each.role in HOLD_A_VALUE]
    selects = opened or [each for each in elements if each.options]
    toggles = [each.label for each in elements if each.role in TOGGLES]
    if len(selects) == 1 and (opened or not toggles):
        return _offered(app, selects[0])
    return [] if selects else toggles


def _is_open(field: Element) -> bool:
    return field.state.expanded or (field.state.focused and not field.options)


def _asks(option: str) -> bool:
    return bool(re.match(r"\W*$|\W*(?:please|select|choose|请选择)", fold_lines(option)))
