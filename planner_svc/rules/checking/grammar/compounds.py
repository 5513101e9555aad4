"""Cuts a sentence into clauses at its conjunctions. Every word must be understood, or none is."""

import re
from dataclasses import dataclass

from google.protobuf.message import Message

from planner_svc.rules.checking.grammar import open_verbs, places, references, reports
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Checks, Claim, either
from planner_svc.rules.checking.grammar.clauses import Clause
from planner_svc.rules.checking.grammar.rewording import reworded
from planner_svc.rules.checking.grammar.words import after
from planner_svc.rules.parsing.masked_text import MaskedText, masks
from planner_svc.rules.parsing.patterns import pattern, trim
from trodden_core.text.quantities import dates, quantity
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_MAX_JOINTS, _MAX_CLAUSE = 16, 300
_PLACEHOLDER_OFFSET = 0x8000
VERIFY = (
    r"(?:(?:please|also|then|and|finally|now|i|we|you|请|并|然后|最后) )*(?:"
    r"(?:<verify>|observe|notice|note|be\ssure|expected(?:\sresults?)?|result(?=:)|预期(?:结果)?"
    r"|期望结果|核对)"
    r"(?! (?:<button|field|dialog>|码|密码|password|box|弹|按钮|is\s|页(?!面)))"
    r"(?:\s(?:to\ssee\s)?(?:that|whether|if)|一下)?[:：,，]?"
    r"|(?:can\s|should\s|will\s)?see\sthat|it\sis\sexpected\sthat)"
)
_LEAD_IN = w.any_of(
    "then, and, now, also, finally, so, as a result, by default, afterwards, at this point",
    r"\d{1,2}[.)](?= ), \d{1,2}[、）], 此时, 这时, 现在, 然后, 并且, 同时, 则, 最终",
)
_CONJUNCTION = w.any_of(
    "and(?: also| then)?, but, or, while, whereas, yet, with, including, then, so",
    "并且, 而且, 同时, 且, 并, 但是?, 而, 或者?, 其中, 然后",
)


@dataclass(frozen=True)
class _Context:
    """What the clauses so far have given the next one to refer to."""

    guessing: bool
    last: Clause | None = None
    place: str = ""


class Sentence:
    """`checks` is empty if it was not understood, and `unread` is then the first such part."""

    def __init__(self, written: str) -> None:
        self._masked = masked = MaskedText(written.replace("\n", "; "))
        own = {m: chr(ord(m) + _PLACEHOLDER_OFFSET) for m in masks(masked.text)}
        own = {m: moved for m, moved in own.items() if masked.written(m) == masked.template(m)}
        self._placeholders_back = str.maketrans({moved: m for m, moved in own.items()})
        self._text = reworded(masked.text.translate(str.maketrans(own)))
        self._joints = _joints(self._text)
        self._tried: dict[tuple[int, object], list[tuple[str, Clause]] | None] = {}
        self._furthest = 0
        found, self.guessed = None, False
        # A verb is guessed at only if the sentence makes no sense otherwise.
        for guessing in (False, True) if len(self._joints) <= _MAX_JOINTS else ():
            if not found:
                self._tried.clear()
                found, self.guessed = self._read(0, "", _Context(guessing)), guessing
        del self._joints[_MAX_JOINTS:]
        checks = _joined(found or [])
        self.checks = checks if all(map(self._unmask, checks)) else []

    @property
    def unread(self) -> str:
        later = (joint for joint in self._joints if joint[0] > self._furthest)
        # It ends where the rest of the sentence makes sense again.
        end = next((a for a, b, _ in later if references.first(self._text[b:][:_MAX_CLAUSE])), None)
        part = self._text[self._furthest : end]
        return self._masked.written(part.translate(self._placeholders_back))

    def _read(self, start: int, joint: str, context: _Context) -> list[tuple[str, Clause]] | None:
        """The clauses from there on, each the longest that lets the rest make sense."""
        if (start, joint) in self._tried:
            return self._tried[start, joint]
        self._furthest, self._tried[start, joint] = max(self._furthest, start), None
        length = len(self._text)
        for end, following, next_joint in [(length, length, ""), *self._joints[::-1]]:
            text = self._text[start:end]
            if not 0 < end - start <= _MAX_CLAUSE or not (clause := _clause(text, joint, context)):
                continue
            place = (places.fronted(_unframed(text)) or ("", context.place))[1]
            onward = _Context(context.guessing, clause, place)
            rest = [] if end == length else self._read(following, next_joint, onward)
            if rest is not None:
                self._tried[start, joint] = [(joint, clause), *rest]
                break
        return self._tried[start, joint]

    def _unmask(self, check: Check) -> bool:
        """Puts the quotations back, and says whether what they hold makes sense there."""
        kind = check.WhichOneof("kind") or ""
        check.subject = self._masked.written(check.subject.translate(self._placeholders_back))
        if kind == "any":
            return all(map(self._unmask, check.any.checks))
        texts = self._unmask_fields(getattr(check, kind))
        if check.text.mode == pb.TEXT_MODE_REGEX and "\\Q" in check.text.value:
            check.text.value = re.sub(r"\\Q(.*?)\\E", lambda m: re.escape(m[1]), texts[0])
            return "${" not in texts[0]
        if kind == "page" and re.match("/|https?://", check.page.value):
            check.url.CopyFrom(Check.Url(value=check.page.value, mode=pb.TEXT_MODE_EXACT))
        if kind == "number" and "${" not in (value := check.number.value):
            return bool(quantity(value) or dates(value))
        may_be_empty = check.text.mode == pb.TEXT_MODE_EXACT and bool(check.subject)
        return may_be_empty or all(map(str.strip, texts))

    def _unmask_fields(self, message: Message) -> list[str]:
        texts: list[str] = []
        for field, value in message.ListFields():
            if isinstance(value, str):
                texts.append(self._template(value))
                setattr(message, field.name, texts[-1])
            elif field.name == "values":
                value[:] = map(self._template, list(value))
                texts += value
            elif field.name == "cells":
                texts += [text for cell in value for text in self._unmask_fields(cell)]
        return texts

    def _template(self, value: str) -> str:
        return self._masked.template(value.translate(self._placeholders_back))


def _joints(text: str) -> list[tuple[int, int, str]]:
    """Where one clause may end and the next begin, with the word between them."""
    word = rf"(?:(?<![!-~])(?=[a-z])|(?=[^ -~]))(?P<word>{w.lower(_CONJUNCTION)})(?:\s|(?<![a-z]))"
    stop = (
        r"(?:[;，；。、]|,(?!\d{3})|\.(?=\s)|\s[-–—&]\s|[:：](?=\s|[^ -~])|\s(?=[2-9][.)、](?!\d)))"
    )
    found = pattern(rf"(?:\s?{stop}+\s?|\s)?{word}|\s?{stop}+\s?").finditer(w.plain(text))
    return [(*joint.span(), joint["word"] or "") for joint in found if joint.start()]


def _joined(found: list[tuple[str, Clause]]) -> Checks:
    alternatives = [joint.startswith(("or", "或")) for joint, _ in found[1:]]
    if not any(alternatives):
        checks = [check for _, clause in found for check in clause.checks]
        return [check for at, check in enumerate(checks) if check not in checks[:at]]
    # "A and B or C" can be read in two ways.
    return either(clause.checks for _, clause in found) if all(alternatives) else []


def _unframed(text: str) -> str:
    text = after(rf"(?:{_LEAD_IN}[,，]? )*(?:either(?=\s))?", trim(text))
    return trim(text)


def _clause(text: str, joint: str, context: _Context) -> Clause | None:
    text = _unframed(text)
    for claim in dict.fromkeys([after(VERIFY, text), text]):
        # A colon before a quotation is nothing, or else it is "is".
        for said in filter(
            None, dict.fromkeys([pattern(r"\s?[:：]\s?(?=§)").sub(" ", claim), claim])
        ):
            if checks := reports.reported(said):
                return Clause(checks, Claim(), "is shown")
            if context.last:
                clause = references.following(said, joint, context.last, context.place)
            else:
                clause = references.first(said)
            if not clause and context.guessing and not context.place:
                clause = open_verbs.read(said, context.last)
            if clause:
                return clause
    return None
