"""A claim, which is all of a clause but its predicate, and the checks that claims are made into.

Their texts are masked until `compounds` puts the quotations back. No checks means not understood.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from planner_svc.rules.checking.grammar import places
from planner_svc.rules.checking.grammar.numbers import AMOUNT, Bound, digits
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

Checks = list[Check]


@dataclass(frozen=True)
class Claim:
    subject: str = ""
    """Empty for the page, or for whoever looks at it."""
    place: str = ""
    negated: bool = False
    formerly: bool = False
    """It says that it was otherwise before, as "no longer" does."""
    each: bool = False
    only: bool = False

    @property
    def target(self) -> str:
        return places.within(self.subject, self.place)

    @property
    def holder(self) -> str:
        """Where what the subject shows is to be found."""
        if self.subject and self.place:
            # "The row shows X in the Price column", but "the row in the table shows X".
            return places.within(places.inside(self.subject), self.place)
        return self.place or places.inside(self.subject)


Reader = Callable[[re.Match[str], Claim], Checks]


class Forms(list[tuple[str, Reader]]):
    """Patterns for predicates in the order of trying, each with what makes its checks.

    A predicate comes without its negation, tense and modal verbs, and any copula is "is".
    """

    def of(self, source: str) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self.append((source, reader))
            return reader

        return register


def every(parts: Iterable[Checks]) -> Checks:
    """All of them, if each was understood."""
    checks: Checks = []
    for part in parts:
        if not part:
            return []
        checks += part
    return checks


def either(parts: Iterable[Checks]) -> Checks:
    options: Checks = []
    for part in parts:
        if len(part) != 1 or part[0].each:
            return []
        options += part[0].any.checks or part
    return [Check(any=Check.Any(checks=options))] if len(options) > 1 else options


def of_each(checks: Checks) -> Checks:
    """The checks for every row or element of their subjects, if they can be."""
    for check in checks:
        if not check.subject or check.WhichOneof("kind") not in ("text", "number", "state"):
            return []
        check.each = True
    return checks


def text(value: str, mode: pb.TextMode.ValueType, subject: str = "", *, negated: bool) -> Check:
    if negated and mode == pb.TEXT_MODE_CONTAIN:
        mode, negated = pb.TEXT_MODE_ABSENT, False
    return Check(subject=subject, text=Check.Text(value=value, mode=mode), negated=negated)


def whole(words: str) -> str:
    r"""A pattern for a whole name or number. `Sentence` escapes what is between \Q and \E."""
    if not re.fullmatch(AMOUNT, words):
        return rf"(?<![a-z])\Q{words}\E(?![a-z])"
    zeros = "0*" if "." in words else r"(?:\.0+)?"
    return rf"(?<![-−\d.,/:])(?<![-−][$€£¥])\Q{words}\E{zeros}(?![-.,/:]?\d)"


def state(subject: str, name: str, *, negated: bool) -> Check:
    opposites = {"enabled": "disabled", "checked": "unchecked", "visible": "hidden"}
    opposites |= {other: one for one, other in opposites.items()}
    if negated and name in opposites:
        name, negated = opposites[name], False
    in_state = Check.InState(condition=CONDITIONS.values[name])
    return Check(subject=subject, state=in_state, negated=negated)


def count(subject: str, bounds: list[Bound], containing: str = "", *, negated: bool) -> Checks:
    if negated and len(bounds) > 1:
        return []
    return [
        Check(
            subject=subject,
            count=Check.Count(value=digits(number), mode=relation, containing=containing),
            negated=negated,
        )
        for relation, number in bounds
    ]


def some(subject: str, containing: str = "", *, negated: bool) -> Checks:
    """That there is at least one, or none."""
    bound = (pb.RELATION_EQUAL, "0") if negated else (pb.RELATION_AT_LEAST, "1")
    return count(subject, [bound], containing, negated=False)
