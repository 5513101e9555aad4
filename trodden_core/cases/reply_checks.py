"""The checks on the reply to the last request or command."""

import re
from abc import abstractmethod
from decimal import Decimal

from trodden_core.beside.filling import JSON_LITERAL
from trodden_core.beside.replies import Missing, as_text, outcome, part_of, path_problem
from trodden_core.beside.steps import is_secret
from trodden_core.cases.check_base import (
    CheckKind,
    Observer,
    Reading,
    Variables,
    judged,
    pattern_problem,
)
from trodden_core.cases.operands import MODE, OPERATORS, Operand
from trodden_core.text import contains, has_phrase, shorten
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.beside_pb2 import Beside, Reply


class OfAReply(CheckKind):
    takes_subject = "never"
    off_screen = True
    final = True

    async def read(self, app: Observer) -> Reading:
        if app.reply is None:
            return Reading(False, "no request or command has been answered yet")
        return self.read_reply(app.reply, app.values)

    @abstractmethod
    def read_reply(self, reply: Reply, values: Variables) -> Reading: ...

    async def weakness(self, app: Observer) -> str:
        return "the reply came before the last action" if app.acted_since_reply else ""


class StatusCheck(OfAReply):
    """The HTTP status, or a command's exit status."""

    name = "status"
    operands = (Operand("value", "values", "texts", "Any of these, such as 201 or 4xx."),)

    def claim(self) -> str:
        return f"the status is {' or '.join(self.check.status.values)}"

    def read_reply(self, reply: Reply, values: Variables) -> Reading:
        wanted = (re.escape(values.shown(each).strip().lower()) for each in self.expected)
        held = any(re.fullmatch(each.replace("x", r"\d"), str(reply.status)) for each in wanted)
        return judged(held, f"it gave {outcome(reply)}")

    def operand_problem(self, values: Variables) -> str | None:
        wrong = (v for v in self.expected if not re.fullmatch(r"\d{1,3}|[1-5]xx|.*\$\{.*", v))
        return next(
            (f'a status is a number, or a class such as 4xx, not "{v}"' for v in wrong), None
        )


class ReplyCheck(OfAReply):
    """The reply's text, a value of its JSON, or a header."""

    name = "reply"
    operands = (
        Operand("path", "path", "words", "A JMESPath into the reply's JSON.", default=""),
        Operand("header", "header", "words", "A header of the reply.", default=""),
        Operand("value", "value", "words", "The expected text."),
        MODE._replace(default=pb.TEXT_MODE_UNSPECIFIED),
    )

    @property
    def _mode(self) -> pb.TextMode.ValueType:
        own = self.check.reply
        return own.mode or (pb.TEXT_MODE_EXACT if own.path or own.header else pb.TEXT_MODE_CONTAIN)

    def claim(self) -> str:
        own, operator = self.check.reply, OPERATORS.get(self._mode, "contains")
        subject = f"the reply's {part}" if (part := own.path or own.header) else "the reply"
        return f'{subject} {operator} "{own.value}"'

    def read_reply(self, reply: Reply, values: Variables) -> Reading:
        own = self.check.reply
        try:
            part = part_of(reply, own.path, own.header, values.shown)
            held = self._compare(part, values)
        except Missing as missing:
            return Reading(False, f"{missing} ({outcome(reply)})")
        except TimeoutError:
            return Reading(False, "the regular expression took too long")
        # A whole reply, or an object in it, may hold a token that nobody has called a secret.
        one_value = (own.path or own.header) and not isinstance(part, dict | list)
        if one_value and not is_secret(Beside.Save(path=own.path, header=own.header)):
            actual = f'it is "{shorten(as_text(part), 160)}"'
        else:
            actual = f"it {'does' if held else 'does not'} ({outcome(reply)})"
        within = self._mode == pb.TEXT_MODE_CONTAIN and contains(
            as_text(part), self._wanted(values)
        )
        return Reading(held, actual, refuted=not (held or within))

    def _wanted(self, values: Variables) -> str:
        return values.shown(self.check.reply.value)

    def _compare(self, part: object, values: Variables) -> bool:
        from trodden_core.text.patterns import compile_pattern, search

        text, wanted = as_text(part), self._wanted(values)
        match self._mode:
            case pb.TEXT_MODE_EXACT:
                return same_value(part, wanted)
            case pb.TEXT_MODE_REGEX:
                pattern = compile_pattern(self.check.reply.value, values.shown)
                return search(pattern, [text]) is not None
            case pb.TEXT_MODE_ABSENT:
                return not contains(text, wanted)
            case pb.TEXT_MODE_SUBSTRING:
                return contains(text, wanted)
            case pb.TEXT_MODE_STARTS_WITH:
                return text.startswith(wanted)
            case pb.TEXT_MODE_ENDS_WITH:
                return text.endswith(wanted)
        return has_phrase(text, wanted)

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.reply
        if own.path and own.header:
            return 'a reply check reads either "path" or "header"; remove one'
        if own.mode == pb.TEXT_MODE_MEANS:
            return 'a reply has no synonyms, so its mode cannot be "means"'
        if own.mode == pb.TEXT_MODE_REGEX and (problem := pattern_problem(own.value, values)):
            return problem
        return path_problem(own.path) if own.path else None

    @property
    def may_be_empty(self) -> bool:
        return self._mode == pb.TEXT_MODE_EXACT

    @property
    def negative(self) -> bool:
        return self.check.negated or self._mode == pb.TEXT_MODE_ABSENT


def same_value(found: object, wanted: str) -> bool:
    """Character by character, except that JSON's 12.5 is 12.50, and its true is True."""
    if isinstance(found, bool):
        return as_text(found) == wanted.lower()
    if type(found) in (int, float) and JSON_LITERAL.fullmatch(wanted) and not wanted.isalpha():
        return Decimal(str(found)) == Decimal(wanted)
    return as_text(found) == wanted
