"""The kinds of check. Each class validates, describes, evaluates and seals its kind.

To add one, write its message in check.proto and its class here. Its YAML and schema follow.
What needs the `regex` library is imported late, since every command loads this module.
"""

from trodden_core.cases import baselines
from trodden_core.cases.check_base import (
    MODE,
    CheckKind,
    Observer,
    Operand,
    Reading,
    Variables,
    undefined_name,
)
from trodden_core.cases.list_checks import CountCheck, OrderCheck, RowCheck, SortedCheck
from trodden_core.cases.page_checks import DialogCheck, PageCheck, UrlCheck
from trodden_core.cases.value_checks import ErrorCheck, NumberCheck, OptionsCheck
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.enums import CONDITIONS, REACTIONS, TONES
from trodden_core.datamodel.roles import HOLD_A_VALUE, TOGGLES
from trodden_core.language.page_parts import part_named
from trodden_core.lexicon import fixed_lexicon
from trodden_core.text import normalize
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element

_PLACES = {"page": False, "title": True}
_EXPECTED_TEXT = Operand("value", "value", "text", "The expected text or state.")
_EMPTY = "the expected text is empty, so the assertion would test nothing"


class TextCheck(CheckKind):
    """The text of the page, its title, a region or an element."""

    name = "text"
    takes_each = True
    operands = (
        Operand("in", "title", "choice", "What is read.", _PLACES, False, excludes_subject=True),
        _EXPECTED_TEXT,
        MODE,
    )

    def claim(self) -> str:
        text = self.check.text
        subject = self.subject_words or ("the title" if text.title else "the page")
        return f'{subject} {self.operator} "{text.value}"'

    async def read(self, app: Observer) -> Reading:
        if region := app.read_region():
            return region
        if not self.has_subject:
            return app.read_text()
        subject = await app.subject()
        return subject.not_one or _covered(subject.elements[0]) or app.read_text(*subject.elements)

    def operand_problem(self, values: Variables) -> str | None:
        text = self.check.text
        if text.mode == pb.TEXT_MODE_REGEX:
            from trodden_core.text.patterns import compile_pattern, matches_anything

            try:
                if not matches_anything(compile_pattern(text.value, values.shown)):
                    return None
            except ValueError as error:
                return f"the regular expression cannot be used: {error}"
            return "the regular expression matches any text, so the assertion could never fail"
        tests = normalize(values.shown(text.value)) or (self.has_subject and self.may_be_empty)
        return None if tests else _EMPTY

    @property
    def negative(self) -> bool:
        return self.check.text.mode == pb.TEXT_MODE_ABSENT

    @property
    def may_be_empty(self) -> bool:
        return self.check.text.mode == pb.TEXT_MODE_EXACT

    @property
    def has_subject(self) -> bool:
        return super().has_subject and not (self.reads_the_dialog or self.reads_a_region)

    @property
    def reads_the_dialog(self) -> bool:
        subject = normalize(self.check.subject).removeprefix("the ")
        return bool(subject) and subject in fixed_lexicon().grammar["dialog"]

    @property
    def reads_a_region(self) -> bool:
        """Its subject is a list, a section or the like, for which no element was recorded."""
        return not self.check.HasField("target") and bool(part_named(self.check.subject).kind)


class StateCheck(CheckKind):
    """Whether an element is enabled, checked, selected, focused or visible."""

    name = "state"
    takes_each = True
    takes_subject = "required"
    operands = (
        Operand("value", "condition", "choice", "The state.", CONDITIONS.values, label="a state"),
    )

    def claim(self) -> str:
        return f"{self.subject_words} is {CONDITIONS.word(self.check.state.condition)}"

    async def read(self, app: Observer) -> Reading:
        subject = await app.subject()
        if self.negative and not (subject.elements or subject.doubt):
            return Reading(True, "it is not on the screen")
        any_will_do = self._by_presence and subject.elements
        return (not any_will_do and subject.not_one) or self.state_of(subject.elements[0])

    def state_of(self, element: Element) -> Reading:
        condition, state = self.check.state.condition, element.state
        name = describe_element(element)
        if condition == pb.CONDITION_VISIBLE and (covered := _covered(element)):
            return covered
        if element.drawn and not self._by_presence:
            return Reading(False, f"{name} is only drawn, so its state cannot be read", pixels=True)
        if element.unsure and condition == pb.CONDITION_VISIBLE:
            return Reading(False, f"OCR is unsure of {name}", pixels=True)
        match condition:
            case pb.CONDITION_ENABLED | pb.CONDITION_DISABLED:
                word = "disabled" if state.disabled else "enabled"
            case pb.CONDITION_CHECKED | pb.CONDITION_UNCHECKED:
                otherwise = "unchecked" if element.role in TOGGLES else "not checkable"
                word = "checked" if state.checked else otherwise
            case pb.CONDITION_SELECTED:
                word = "selected" if state.selected or state.checked else "not selected"
            case pb.CONDITION_FOCUSED:
                word = "focused" if state.focused else "not focused"
            case _:
                word = "visible"
        return Reading(word == CONDITIONS.word(condition), f"{name} is {word}", element.drawn)

    def operand_problem(self, values: Variables) -> str | None:
        subject, words = f" {normalize(self.check.subject)}", fixed_lexicon().grammar["dialog"]
        # No element would be found for a dialog, so it would be hidden even while it is open.
        if self._by_presence and any(subject.endswith(" " * w.isascii() + w) for w in words):
            return (
                "a dialog is no element; assert on its text or one of its buttons, "
                'or name the kind of element, as in "Price alert switch"'
            )
        complete = self.has_subject and self.check.state.condition
        return None if complete else "a state assertion needs a target and a value"

    @property
    def negative(self) -> bool:
        return self.check.state.condition == pb.CONDITION_HIDDEN

    @property
    def _by_presence(self) -> bool:
        return self.check.state.condition in (pb.CONDITION_VISIBLE, pb.CONDITION_HIDDEN)


class ToastCheck(CheckKind):
    """A text that appears, however briefly, after the step's first action."""

    name = "toast"
    takes_not = False
    takes_subject = "never"
    operands = (_EXPECTED_TEXT,)
    transient = True

    def claim(self) -> str:
        return f'"{self.expected_text}" appears'

    async def read(self, app: Observer) -> Reading:
        return await app.read_new_text(app.values.shown(self.expected_text))

    def operand_problem(self, values: Variables) -> str | None:
        return None if normalize(values.shown(self.expected_text)) else _EMPTY


class MessageCheck(CheckKind):
    """An error or a success message in any wording. The subject is what it speaks of."""

    name = "message"
    operands = (Operand("value", "tone", "choice", "The tone.", TONES.values, label="a message"),)
    transient = True

    def claim(self) -> str:
        error = self.check.message.tone == pb.TONE_ERROR
        about = f' about "{self.check.subject}"' if self.check.subject else ""
        return f"{'an error' if error else 'a success'} message{about} appears"

    async def read(self, app: Observer) -> Reading:
        about = app.values.shown(self.check.subject)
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
        return subject.not_one or await app.compare_picture(subject.elements[0])

    async def weakness(self, app: Observer) -> str:
        """Judged by the tree, since no picture was taken before the step."""
        before = app.before()
        same = before and await self._content(before) == await self._content(app)
        return "it may already have looked so before the step" if same else ""

    async def _content(self, app: Observer) -> object:
        from trodden_core.screens.state import signature

        if not self.has_subject:
            return signature(app.screen)
        return [(each.label, each.value, each.state) for each in (await app.subject()).elements]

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


def _covered(element: Element) -> Reading | None:
    if element.obscured and element.role not in HOLD_A_VALUE:
        return Reading(False, f"{describe_element(element)} lies under another element")
    return None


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
        return Reading(False, "it cannot be read")


_KINDS: tuple[type[CheckKind], ...] = (
    *(TextCheck, StateCheck, ToastCheck, MessageCheck, ReactionCheck, VisualCheck),
    *(UrlCheck, PageCheck, DialogCheck, NumberCheck, ErrorCheck, OptionsCheck),
    *(CountCheck, OrderCheck, SortedCheck, RowCheck, AnyCheck),
)
CHECK_KINDS = {kind.name: kind for kind in _KINDS}


def kind_of(check: Check) -> CheckKind:
    return CHECK_KINDS[check.WhichOneof("kind") or "text"](check)


def describe_check(check: Check) -> str:
    return kind_of(check).describe()
