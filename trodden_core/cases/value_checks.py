"""The checks on one value or field: its number, its error and its options."""

from trodden_core.cases.check_base import (
    MODE,
    RELATION,
    RELATION_WORDS,
    CheckKind,
    Observer,
    Operand,
    Reading,
    quoted,
)


class NumberCheck(CheckKind):
    """The number or date that a caption, a cell or a field shows."""

    name = "number"
    takes_subject = "required"
    takes_each = True
    operands = (Operand("value", "value", "words", "The number or date."), RELATION)

    def claim(self) -> str:
        number = self.check.number
        return f"{self.subject_words} is {RELATION_WORDS.get(number.mode, '')}{number.value}"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class ErrorCheck(CheckKind):
    """The error that a field shows."""

    name = "error"
    takes_subject = "required"
    operands = (Operand("value", "value", "text", "The error's text.", default=""), MODE)

    def claim(self) -> str:
        value = self.check.error.value
        return f"{self.subject_words} has an error" + (
            f' that {self.operator} "{value}"' * bool(value)
        )

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class OptionsCheck(CheckKind):
    """What a select, a group of choices or a menu offers."""

    name = "options"
    takes_subject = "required"
    operands = (
        Operand("value", "values", "texts", "The options."),
        Operand("mode", "exact", "choice", "", {"contain": False, "exact": True}, False),
    )

    def claim(self) -> str:
        options = self.check.options
        return f"{self.subject_words} offers {'only ' * options.exact}{quoted(options.values)}"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")
