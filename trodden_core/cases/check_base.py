"""The base class of the kinds of check, and what the executor lets a check observe."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

from trodden_core.cases.operands import OPERATORS, Operand
from trodden_core.datamodel.selectors import NODE, format_selector, kind_word
from trodden_core.lexicon import Lexicon
from trodden_core.screens.contents import Part, describe_part
from trodden_core.screens.structure import Structure
from trodden_core.text import normalize, templates
from trodden_core.v1 import planner_pb2
from trodden_core.v1.beside_pb2 import Reply, Traffic
from trodden_core.v1.case_pb2 import Variable
from trodden_core.v1.check_pb2 import Check, Tone
from trodden_core.v1.screen_pb2 import Element, Region, Screen, Target

_NOT_SEALED = ("target", "synonyms", "soft", "sentence")
ALREADY_HELD = "it already held before the step"


@dataclass(frozen=True)
class Reading:
    """Whether a check holds, and what was found."""

    held: bool
    actual: str
    pixels: bool = False  # It rests on what was read from a screenshot.
    refuted: bool = False  # It was read in full and is false, so that its negation holds.
    guess: bool = False  # Its subject's words fit several parts of the screen.


def judged(held: bool, actual: str) -> Reading:
    """The reading of something that could be read in full."""
    return Reading(held, actual, refuted=not held)


@dataclass(frozen=True)
class Subject:
    """The elements or regions that a check's subject was found to be."""

    elements: Sequence[Element] = ()
    doubt: str = ""  # Why it can be taken neither for present nor for gone.
    target: Target | None = None  # Set when it was not found by the check's own selector.
    regions: Sequence[Region] = ()
    none: bool = False  # It is all the things of a kind, and there are surely none.
    guess: bool = False  # The rules are not sure of it, and a model is set.

    @property
    def parts(self) -> Sequence[Part]:
        """A row that can be tapped is both a region and an element, and counts once."""
        return self.regions or self.elements

    @property
    def missing(self) -> Reading | None:
        return None if self.parts else Reading(False, self.doubt or "it is not on the screen")

    @property
    def not_one(self) -> Reading | None:
        """The failure of a check that needs exactly one part."""
        if len(self.parts) > 1:
            names = ", ".join(map(describe_part, self.parts[:3]))
            things = "parts of the screen" if self.regions else "elements"
            return Reading(False, f"{len(self.parts)} {things} fit it: {names}")
        return self.missing


class Variables(Protocol):
    """The part of a run's `Values` that a check needs."""

    @property
    def shared(self) -> Sequence[Variable]: ...
    def shown(self, template: str, /) -> str: ...
    def real(self, template: str, /) -> str: ...
    def undefined(self, template: str, /) -> list[str]: ...


class Observer(Protocol):
    """One check's view of the app. The screen is readable, and the executor does the waiting."""

    @property
    def screen(self) -> Screen: ...
    @property
    def structure(self) -> Structure: ...
    @property
    def values(self) -> Variables: ...
    @property
    def lexicon(self) -> Lexicon: ...
    @property
    def address(self) -> str:
        """The screen's whole URL, without credentials, or its activity."""

    @property
    def reply(self) -> Reply | None:
        """To the last request or command."""

    @property
    def acted_since_reply(self) -> bool: ...

    @property
    def clipboard(self) -> tuple[str | None, str | None]:
        """Its text before the last step that acted, and now. None where it was not read."""

    def traffic(self, *, whole_run: bool = False) -> Traffic:
        """What the page has sent and downloaded since the step's first action."""

    def before(self) -> "Observer | None":
        """The view at the start of the step, if the step acted and that screen was readable."""

    async def subject(self) -> Subject: ...

    async def judged_subject(self) -> Subject | None:
        """What a model points at, if one is set and the check has not been recorded."""

    async def alternatives(self) -> list[Reading]:
        """The reading of each check of an `any`."""

    def read_region(self) -> Reading | None:
        """Compares text in the dialog, list or section that the fixed words find."""

    def read_unmarked(self) -> Reading | None:
        """Compares text in a message, a popup or the like, which no name on the screen gives."""

    def read_without_region(self) -> Reading:
        """For a list or section that is not there."""

    def read_text(self, part: Part | None = None) -> Reading:
        """Compares the text of an element or a region, or else of the page."""

    def compare(self, expected: Check.Text, rows: list[str]) -> Reading: ...

    def read_present_message(self, tone: Tone.ValueType, about: str) -> Reading:
        """Whether the screen has such a message, or the last action brought one."""

    async def read_new_text(self, text: str) -> Reading:
        """Whether it has appeared, however briefly, since the step's first action."""

    async def read_new_message(self, tone: Tone.ValueType, about: str) -> Reading: ...

    def read_change(self) -> Reading:
        """Whether the last action changed the screen."""

    def errors(self) -> list[str]:
        """The server errors, lost requests and uncaught exceptions that came with the step."""

    async def compare_picture(self, element: Element | None = None) -> Reading: ...


class CheckKind(ABC):
    """A check as subject, property, operator and operand. Each subclass is one property."""

    name: ClassVar[str]  # The field of `Check`, and the `type` in YAML.
    takes_subject: ClassVar[Literal["never", "optional", "required"]] = "optional"
    seeks: ClassVar[planner_pb2.Sought.ValueType] = planner_pb2.SOUGHT_UNSPECIFIED
    takes_each: ClassVar[bool] = False
    takes_not: ClassVar[bool] = True
    operands: ClassVar[tuple[Operand, ...]]  # With the operator, in the order of writing.
    transient: ClassVar[bool] = False  # What it looks for may fade, so the step is watched.
    compares_pixels: ClassVar[bool] = False  # So it is evaluated though the tree has not changed.
    off_screen: ClassVar[bool] = False  # It reads no screen, so any screen will do.
    final: ClassVar[bool] = False  # Waiting cannot change its reading.
    web_only: ClassVar[bool] = False

    def __init__(self, check: Check) -> None:
        self.check = check

    @abstractmethod
    def claim(self) -> str:
        """What it says before any negation, in one line."""

    @abstractmethod
    async def read(self, app: Observer) -> Reading:
        """Whether the claim is true of the observer's screen."""

    def describe(self) -> str:
        """What it requires, in one line."""
        check, claim = self.check, self.claim()
        if check.each:
            return f"for {'none' if check.negated else 'each'} of them, {claim}"
        return f"it is false that {claim}" if check.negated else claim

    async def evaluate(self, app: Observer) -> Reading:
        """Whether it holds. What could not be read holds neither way."""
        return self.signed(await self.read(app))

    def signed(self, reading: Reading) -> Reading:
        if not self.check.negated:
            return reading
        return Reading(reading.refuted, reading.actual, reading.pixels, refuted=reading.held)

    def fold_negation(self) -> None:
        """Says `not` by the operator instead, where there is one for it."""
        return

    async def weakness(self, app: Observer) -> str:
        """Why a check that holds proves nothing about its step. Empty if it does."""
        before = None if self.transient else app.before()
        held = before and (await self.evaluate(before)).held
        return ALREADY_HELD if held else ""

    def operand_problem(self, values: Variables) -> str | None:
        """Why it cannot be evaluated, or could never fail."""
        return None

    @property
    def negative(self) -> bool:
        """It requires that something is absent, which a wrong screen would satisfy too."""
        return self.check.negated

    @property
    def more_may_refute(self) -> bool:
        """It holds only once the app has stopped sending."""
        return False

    @property
    def has_subject(self) -> bool:
        """It is about elements or regions, which have to be found."""
        return bool(self.check.subject) or self.check.HasField("target")

    @property
    def sought(self) -> planner_pb2.Sought.ValueType:
        return planner_pb2.SOUGHT_MANY if self.check.each else self.seeks

    @property
    def reads(self) -> bool:
        """It compares its subject's text, which is therefore no part of the subject's name."""
        return self.seeks in (planner_pb2.SOUGHT_TEXT, planner_pb2.SOUGHT_VALUE)

    @property
    def wants_it_gone(self) -> bool:
        """It holds where its subject is not on the screen."""
        return False

    @property
    def expected(self) -> list[str]:
        """The templates among its operands."""
        found = []
        for each in self.operands:
            held = getattr(self.message, each.field)
            if each.type in ("text", "words"):
                found.append(held)
            elif each.type == "texts":
                found += held
            elif each.type == "cells":
                found += [text for cell in held for text in (cell.column, cell.value)]
        return found

    @property
    def may_be_empty(self) -> bool:
        """An empty expected text still tests something."""
        return False

    @property
    def subject_words(self) -> str:
        check = self.check
        selector = format_selector(check.target.selector) if check.HasField("target") else ""
        return check.subject or selector

    @property
    def operator(self) -> str:
        return OPERATORS.get(self.message.mode, "contains")

    @property
    def message(self) -> Any:
        """What holds the operands: the kind's own message, or the check if the kind is an enum."""
        own = getattr(self.check, self.name)
        return self.check if isinstance(own, int) else own

    @property
    def expected_text(self) -> str:
        """The template of the text that it looks for, if any."""
        texts = (each.field for each in self.operands if each.type == "text")
        return next((getattr(self.message, name) for name in texts), "")

    def change_texts(self, change: Callable[[str], str]) -> None:
        own = []
        for each in self.operands:
            held = getattr(self.message, each.field)
            if each.type in ("text", "words"):
                own.append((self.message, each.field))
            elif each.type == "cells":
                own += [(cell, name) for cell in held for name in ("column", "value")]
            elif each.type == "texts":
                held[:] = [change(text) for text in held]
        for part, name in [(self.check, "sentence"), (self.check, "subject"), *own]:
            if written := getattr(part, name):
                setattr(part, name, change(written))

    def problem(self, values: Variables) -> str | None:
        """Why a case with this check cannot be run."""
        return (
            undefined_name(self.describe(), values)
            or self.empty_datum(values)
            or self._form_problem()
            or self.operand_problem(values)
        )

    def _form_problem(self) -> str | None:
        check = self.check
        if self.takes_subject == "required" and not self.has_subject:
            return f"a {self.name} assertion needs a target"
        if check.negated and not self.takes_not:
            return f"a {self.name} assertion cannot be negated"
        if check.each and not (self.takes_each and self.subject_words):
            return '"each" is for a text, number or state assertion with a target'
        if check.seen and (self.off_screen or not self.negative):
            return '"seen" is for an assertion that denies something on the screen'
        return None

    def empty_datum(self, values: Variables) -> str | None:
        """Without its datum, "Total: ${total}" would hold for any total."""
        expected = "" if self.may_be_empty else " ".join(self.expected)
        origins = {variable.name: variable.origin for variable in values.shared}
        for name in templates.names(f"{expected} {self.check.subject}"):
            if not normalize(values.real(datum := templates.placeholder(name))):
                where = f" ({origins[name]})" if origins.get(name) else ""
                return (
                    f"{datum} is empty{where}, so the assertion would not test it; give it a "
                    f'value, give the step if: {{data: "{datum}"}}, or use mode: exact'
                )
        return None

    def expectation(self) -> list[object]:
        """What a digest seals: every field that is set, apart from how the subject is found.

        Scripts store the digests, so the first six places keep their meaning in every release.
        """
        rest = {f.name: v for f, v in self.check.ListFields() if f.name not in _NOT_SEALED}
        own = rest.pop(self.name, 0)
        own = (
            {"condition": own} if isinstance(own, int) else {f.name: v for f, v in own.ListFields()}
        )
        return [
            self.name,
            rest.pop("subject", ""),
            own.pop("value", ""),
            own.pop("mode", 1),
            own.pop("title", False),
            own.pop("condition", 0) or own.pop("tone", 0),
            *([_as_json(type(self.message)(**own))] if own else []),
            *([_as_json(Check(**rest))] if rest else []),
        ]


def names_a_region(target: Target) -> bool:
    """Some words name a role too, but an element is recorded with a fingerprint."""
    shared = kind_word(target.selector) in ("row", "list", "form", "section", "navigation")
    return target.selector.region not in ("", NODE) or (
        shared and not target.fingerprint.ByteSize()
    )


def pattern_problem(template: str, values: Variables) -> str | None:
    from trodden_core.text.patterns import compile_pattern, matches_anything

    try:
        if not matches_anything(compile_pattern(template, values.shown)):
            return None
    except ValueError as error:
        return f"the regular expression cannot be used: {error}"
    return "the regular expression matches any text, so the assertion could never fail"


def _as_json(message: Any) -> object:
    from google.protobuf.json_format import MessageToDict

    return MessageToDict(message)


def undefined_name(template: str, values: Variables) -> str | None:
    names = values.undefined(template)
    return f"{templates.placeholder(names[0])} is not defined in the case" if names else None
