"""The table of the kinds of check, and the kinds that watch a step or compare pictures.

Each class validates, describes, evaluates and seals its kind. To add one, write its message in
check.proto and list its class here. Its YAML and schema follow.
What needs the `regex` library is imported late, since every command loads this module.
"""

from collections.abc import Callable, Iterable

from trodden_core.cases import baselines
from trodden_core.cases.check_base import (
    ALREADY_HELD,
    CheckKind,
    Observer,
    Reading,
    Variables,
    undefined_name,
)
from trodden_core.cases.clipboard_check import ClipboardCheck
from trodden_core.cases.count_check import CountCheck
from trodden_core.cases.list_checks import OrderCheck, RowCheck, SortedCheck
from trodden_core.cases.operands import Operand
from trodden_core.cases.page_checks import DialogCheck, PageCheck, UrlCheck
from trodden_core.cases.reply_checks import ReplyCheck, StatusCheck
from trodden_core.cases.state_check import StateCheck
from trodden_core.cases.text_check import EMPTY, EXPECTED_TEXT, TextCheck
from trodden_core.cases.traffic_checks import DownloadCheck, RequestCheck
from trodden_core.cases.value_checks import ErrorCheck, NumberCheck, OptionsCheck
from trodden_core.datamodel.enums import REACTIONS, TONES
from trodden_core.language.sides import AT_THE_TOP
from trodden_core.screens.contents import Part
from trodden_core.text import normalize
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element


class ToastCheck(CheckKind):
    """A text that appears, however briefly, after the step's first action."""

    name = "toast"
    takes_not = False
    takes_subject = "never"
    operands = (EXPECTED_TEXT,)
    transient = True

    def claim(self) -> str:
        return f'"{self.expected_text}" appears'

    async def read(self, app: Observer) -> Reading:
        return await app.read_new_text(app.values.shown(self.expected_text))

    def operand_problem(self, values: Variables) -> str | None:
        return None if normalize(values.shown(self.expected_text)) else EMPTY


class MessageCheck(CheckKind):
    """An error or a success message in any wording. The subject is what it speaks of."""

    name = "message"
    operands = (Operand("value", "tone", "choice", "The tone.", TONES.values, label="a message"),)
    transient = True

    def claim(self) -> str:
        error = self.check.message.tone == pb.TONE_ERROR
        topic = self.check.subject.strip('"')
        about = f" {topic}" if topic == AT_THE_TOP else f' about "{topic}"' if topic else ""
        return f"{'an error' if error else 'a success'} message{about} appears"

    async def read(self, app: Observer) -> Reading:
        about = app.values.shown(self.check.subject)
        if self.check.negated:
            return app.read_present_message(self.check.message.tone, about)
        return await app.read_new_message(self.check.message.tone, about)

    def operand_problem(self, values: Variables) -> str | None:
        return None if self.check.message.tone else "a message assertion needs a value"


class ReactionCheck(CheckKind):
    """How the app met a step, for when nobody knows what the step should have shown."""

    name = "reaction"
    takes_not = False
    takes_subject = "never"
    operands = (
        Operand("value", name, "choice", "The reaction.", REACTIONS.values, label="a reaction"),
    )

    def claim(self) -> str:
        changes = self.check.reaction == pb.REACTION_CHANGE
        return "the screen changes" if changes else "the app meets no error"

    async def read(self, app: Observer) -> Reading:
        if self.check.reaction == pb.REACTION_CHANGE:
            return app.read_change()
        errors = app.errors()
        return Reading(not errors, errors[0] if errors else "none was met")

    async def weakness(self, app: Observer) -> str:
        return "it says how the app reacted, not that it did the right thing"

    def operand_problem(self, values: Variables) -> str | None:
        return None if self.check.reaction else "a reaction assertion needs a value"


class VisualCheck(CheckKind):
    """Whether the screen or an element looks as a baseline picture does."""

    name = "visual"
    takes_not = False
    operands = (
        Operand("baseline", "baseline", "baseline", "A visual check's picture."),
        Operand("threshold", "threshold", "threshold", "Default: 0.85.", default=0),
        Operand("mask", "masks", "masks", "What a visual check leaves out.", default=()),
    )
    compares_pixels = True

    def claim(self) -> str:
        return f"{self.subject_words or 'the screen'} looks like {self.check.visual.baseline}"

    async def read(self, app: Observer) -> Reading:
        if not self.has_subject:
            return await app.compare_picture()
        subject = await app.subject()
        return subject.not_one or await app.compare_picture(_as_element(subject.parts[0]))

    async def weakness(self, app: Observer) -> str:
        """Judged by the tree, since no picture was taken before the step."""
        before = app.before()
        same = before and await self._content(before) == await self._content(app)
        return "it may already have looked so before the step" if same else ""

    async def _content(self, app: Observer) -> object:
        from trodden_core.screens.state import signature

        if not self.has_subject:
            return signature(app.screen)
        subject = await app.subject()
        held = [each for region in subject.regions for each in app.structure.elements(region)]
        return [(each.label, each.value, each.state) for each in (*subject.elements, *held)]

    def operand_problem(self, values: Variables) -> str | None:
        from trodden_core.text.patterns import compile_pattern

        visual = self.check.visual
        if not visual.baseline.lower().endswith(baselines.SUFFIXES):
            return "a visual assertion needs a PNG, JPEG or WebP file as its baseline"
        if values.shown(visual.baseline) != values.real(visual.baseline):
            return "a baseline's name cannot hold a secret"
        if not 0 <= visual.threshold <= 1:
            return "a threshold is over 0 and at most 1"
        for mask in visual.masks:
            if undefined := undefined_name(mask.description or mask.pattern, values):
                return undefined
            try:
                compile_pattern(mask.pattern, values.shown)
            except ValueError as error:
                return f"a mask's regular expression cannot be used: {error}"
        return None


def _as_element(part: Part) -> Element:
    """A picture of a region is cut out as one of an element is."""
    if isinstance(part, Element):
        return part
    return Element(id=part.id, label=next(iter(part.titles), ""), bounds=part.bounds)


class AnyCheck(CheckKind):
    """At least one of several checks."""

    name = "any"
    takes_subject = "never"
    takes_not = False
    operands = (Operand("of", "checks", "checks", "The checks, of which one must hold."),)

    @property
    def alternatives(self) -> list[CheckKind]:
        return [kind_of(check) for check in self.check.any.checks]

    def claim(self) -> str:
        return " or ".join(each.describe() for each in self.alternatives)

    async def read(self, app: Observer) -> Reading:
        readings = await app.alternatives()
        if held := next((each for each in readings if each.held), None):
            return held
        actual = "; ".join(dict.fromkeys(each.actual for each in readings))
        return Reading(False, actual, refuted=all(each.refuted for each in readings))

    async def weakness(self, app: Observer) -> str:
        before = app.before()
        lasting = zip(
            self.alternatives, await before.alternatives() if before else (), strict=False
        )
        held = any(reading.held and not kind.transient for kind, reading in lasting)
        return ALREADY_HELD if held else ""

    def operand_problem(self, values: Variables) -> str | None:
        kinds = self.alternatives
        if len(kinds) < 2 or any(each.compares_pixels or each.name == self.name for each in kinds):
            return '"any" is of two or more checks, none of which is "visual" or "any"'
        return next(filter(None, (each.problem(values) for each in kinds)), None)

    def fold_negation(self) -> None:
        for each in self.alternatives:
            each.fold_negation()

    def change_texts(self, change: Callable[[str], str]) -> None:
        super().change_texts(change)
        for each in self.alternatives:
            each.change_texts(change)

    def expectation(self) -> list[object]:
        return [self.name, *(each.expectation() for each in self.alternatives)]

    @property
    def negative(self) -> bool:
        return any(each.negative for each in self.alternatives)

    @property
    def expected(self) -> list[str]:
        return []


_KINDS: tuple[type[CheckKind], ...] = (
    *(TextCheck, StateCheck, ToastCheck, MessageCheck, ReactionCheck, VisualCheck),
    *(UrlCheck, PageCheck, DialogCheck, NumberCheck, ErrorCheck, OptionsCheck),
    *(CountCheck, OrderCheck, SortedCheck, RowCheck, AnyCheck),
    *(StatusCheck, ReplyCheck, RequestCheck, DownloadCheck, ClipboardCheck),
)
CHECK_KINDS = {kind.name: kind for kind in _KINDS}


def kind_of(check: Check) -> CheckKind:
    return CHECK_KINDS[check.WhichOneof("kind") or "text"](check)


def with_alternatives(checks: Iterable[Check]) -> list[Check]:
    """The checks, with the alternatives of each `any` in its place."""
    return [each for check in checks for each in check.any.checks or [check]]


def describe_check(check: Check) -> str:
    return kind_of(check).describe()
