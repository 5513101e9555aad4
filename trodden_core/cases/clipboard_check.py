"""The check on the clipboard's text."""

from trodden_core.cases.check_base import (
    ALREADY_HELD,
    CheckKind,
    Observer,
    Reading,
    Variables,
    pattern_problem,
)
from trodden_core.cases.operands import MODE, Operand
from trodden_core.text import shorten, tidy
from trodden_core.v1 import check_pb2 as pb


class ClipboardCheck(CheckKind):
    """It denies nothing, since a phone that withholds its clipboard calls it empty."""

    name = "clipboard"
    takes_subject = "never"
    takes_not = False
    off_screen = True
    operands = (Operand("value", "value", "words", "The expected text."), MODE)

    def claim(self) -> str:
        return f'the clipboard {self.operator} "{self.check.clipboard.value}"'

    async def read(self, app: Observer) -> Reading:
        old, text = app.clipboard
        if text is None:
            return Reading(False, "it cannot be read")
        if not text.strip():
            return Reading(False, "it is empty")
        held = self._holds(app, text)
        # What the app did not put there may be a person's own.
        if old is None or old == text:
            return Reading(held, "it does" if held else "it has an earlier text")
        return Reading(held, f'it is "{shorten(tidy(text), 160)}"')

    def _holds(self, app: Observer, text: str) -> bool:
        own = self.check.clipboard
        return app.compare(pb.Check.Text(value=own.value, mode=own.mode), [text]).held

    async def weakness(self, app: Observer) -> str:
        if (old := app.clipboard[0]) is None:
            return "the clipboard was not read before the last action"
        return ALREADY_HELD if self._holds(app, old) else ""

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.clipboard
        if own.mode in (pb.TEXT_MODE_ABSENT, pb.TEXT_MODE_MEANS):
            return (
                'a clipboard assertion says what is there, so its mode is not "absent" or "means"'
            )
        return pattern_problem(own.value, values) if own.mode == pb.TEXT_MODE_REGEX else None
