"""The check on the text of the page, its title, a region or an element."""

from dataclasses import replace

from trodden_core.cases.check_base import (
    CheckKind,
    Observer,
    Reading,
    Variables,
    pattern_problem,
)
from trodden_core.cases.operands import MODE, Operand
from trodden_core.cases.rows import is_a_column, read_each, rows_of
from trodden_core.cases.state_check import covered
from trodden_core.datamodel.selectors import is_selector, kind_word
from trodden_core.language.page_parts import part_named
from trodden_core.lexicon import fixed_lexicon
from trodden_core.screens.structure import LISTS
from trodden_core.text import normalize
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.tree_pb2 import ROLE_BUTTON

OPPOSITE_MODES = {
    pb.TEXT_MODE_UNSPECIFIED: pb.TEXT_MODE_ABSENT,
    pb.TEXT_MODE_CONTAIN: pb.TEXT_MODE_ABSENT,
    pb.TEXT_MODE_ABSENT: pb.TEXT_MODE_CONTAIN,
}
OF_ONE_VALUE = (pb.TEXT_MODE_EXACT, pb.TEXT_MODE_STARTS_WITH, pb.TEXT_MODE_ENDS_WITH)
_PLACES = {"page": False, "title": True}
EXPECTED_TEXT = Operand("value", "value", "text", "The expected text or state.")
EMPTY = "the expected text is empty, so the assertion would test nothing"


class TextCheck(CheckKind):
    """The text of the page, its title, a region or an element."""

    name = "text"
    seeks = planner_pb2.SOUGHT_TEXT
    takes_each = True
    operands = (
        Operand("in", "title", "choice", "What is read.", _PLACES, False, excludes_subject=True),
        EXPECTED_TEXT,
        MODE,
    )

    def claim(self) -> str:
        text = self.check.text
        subject = self.subject_words or ("the title" if text.title else "the page")
        return f'{subject} {self.operator} "{text.value}"'

    async def evaluate(self, app: Observer) -> Reading:
        if self.check.each:
            return await read_each(self, app, app.read_text)
        return await super().evaluate(app)

    async def read(self, app: Observer) -> Reading:
        region, recorded = app.read_region(), self.check.HasField("target") and not self.negative
        if region and (region.held or not recorded):
            judged = await app.judged_subject() if region.guess else None
            return region if judged is None else judged.not_one or app.read_text(judged.parts[0])
        if not self.subject_words:
            return app.read_text()
        subject = await app.subject()
        if subject.doubt and is_selector(self.check.subject):
            return Reading(False, subject.doubt)
        # Buttons that mention a thing, as "Edit this note" does, are not that thing.
        mentions = len(subject.elements) > 1 and all(
            e.role == ROLE_BUTTON for e in subject.elements
        )
        if (mentions or not subject.parts) and (unmarked := app.read_unmarked()):
            return unmarked
        if not subject.parts and (self.reads_a_region or self._recorded_a_list):
            return app.read_without_region()
        if len(subject.regions) > 1 and is_a_column(self, subject) and not self._is_whole:
            readings = [app.read_text(cell) for cell in subject.regions]
            deciding = (each for each in readings if each.held != self._is_absent)
            refuted = all(each.refuted for each in readings)
            reading = next(deciding, replace(readings[0], refuted=refuted))
            rows = rows_of(self, app, subject)
            return rows.whole(reading, sure_if=not self._is_absent)
        if failure := subject.not_one:
            return failure
        part = subject.parts[0]
        return (isinstance(part, Element) and covered(part)) or app.read_text(part)

    def fold_negation(self) -> None:
        text = self.check.text
        if self.check.negated and (opposite := OPPOSITE_MODES.get(text.mode)):
            self.check.negated, text.mode = False, opposite

    def operand_problem(self, values: Variables) -> str | None:
        text = self.check.text
        if text.mode == pb.TEXT_MODE_REGEX:
            return pattern_problem(text.value, values)
        tests = normalize(values.shown(text.value)) or (self.has_subject and self.may_be_empty)
        return None if tests else EMPTY

    @property
    def negative(self) -> bool:
        return self._is_absent or self.check.negated

    @property
    def sought(self) -> planner_pb2.Sought.ValueType:
        exact = self._is_whole and not self.check.each
        return planner_pb2.SOUGHT_VALUE if exact else super().sought

    @property
    def _is_absent(self) -> bool:
        return self.check.text.mode == pb.TEXT_MODE_ABSENT

    @property
    def _is_whole(self) -> bool:
        return self.check.text.mode in OF_ONE_VALUE

    @property
    def _recorded_a_list(self) -> bool:
        return kind_word(self.check.target.selector) in LISTS

    @property
    def may_be_empty(self) -> bool:
        return self.check.text.mode == pb.TEXT_MODE_EXACT

    @property
    def has_subject(self) -> bool:
        by_fixed_words = self.reads_the_dialog or self.reads_a_region
        return super().has_subject and (self.check.each or not by_fixed_words)

    @property
    def reads_the_dialog(self) -> bool:
        subject = normalize(self.check.subject).removeprefix("the ")
        return bool(subject) and subject in fixed_lexicon().grammar["dialog"]

    @property
    def reads_a_region(self) -> bool:
        """Its subject is a list, a section or the like, for which no element was recorded."""
        return not self.check.HasField("target") and bool(part_named(self.check.subject).kind)
