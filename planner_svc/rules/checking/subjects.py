"""Finds the element that an assertion is about."""

from planner_svc.rules.locating.scoring import NEAR
from planner_svc.rules.locating.search import Match, Search
from planner_svc.rules.locating.special_controls import VALUED
from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText
from planner_svc.rules.parsing.targets import readings
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Clause, Naming
from trodden_core.identity.kinds import is_kind
from trodden_core.text import same
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.planner_pb2 import LocateRequest, LocateResponse
from trodden_core.v1.screen_pb2 import Element

_TICKED = (check_pb2.CONDITION_CHECKED, check_pb2.CONDITION_UNCHECKED)
_CONTROLS = ("button", "link", "tab", "icon")
_CERTAIN = 0.66


def locate(request: LocateRequest) -> LocateResponse:
    if len(request.description) > MAX_LENGTH:
        reason = f"a description may have at most {MAX_LENGTH:,} characters"
        return LocateResponse(doubtful=range(len(request.screen.elements)), reason=reason)
    masked = MaskedText(request.description, request.variables)
    described = readings(masked, masked.text)
    kind = next((reference.kind for reference in described if reference.kind), "")
    condition = request.check.state.condition

    def bias(element: Element) -> float:
        if condition in _TICKED:
            return 0.3 * (element.role in TOGGLES)
        if request.check.HasField("text") or condition == check_pb2.CONDITION_FOCUSED:
            return 0.1 * (element.role in INPUTS) + 0.15 * (not element.interactive)
        return 0.0

    def is_sure(match: Match) -> bool:
        literal = same(match.element.label, masked.value(masked.text))
        return literal or (match.grade >= _CERTAIN and _can_be(match.element, kind))

    naming = Naming(Clause.of(masked.quoted(masked.text), masked.fill), request.screen)

    def named(element: Element) -> bool:
        # A text that is read holds its value as well as its name.
        if request.check.HasField("text") and not element.interactive:
            return naming.other_row(element) is None
        return naming.objection(element) is None

    result = Search(request.screen, bias=bias, named=named).find(described)
    sure = [match for match in result.best if is_sure(match)]
    if result.one and result.one in sure:
        sure = [result.one]
    doubtful = [
        match
        for match in (*result.best, *result.near)
        if not sure and match.grade > NEAR and not match.elsewhere and _may_be(match.element, kind)
        if naming.other_row(match.element) is None
    ]
    found = ", ".join(describe_element(match.element) for match in (sure or doubtful)[:3])
    return LocateResponse(
        elements=[match.index for match in sure],
        doubtful=[match.index for match in doubtful],
        positional=any(match.positional for match in sure),
        reason=f"found {found}" if sure else f"it may be {found}" if found else "nothing fits it",
    )


def _can_be(element: Element, kind: str) -> bool:
    if kind in VALUED:
        return is_kind(element, kind) or (kind == "multiline" and element.role in INPUTS)
    if kind in _CONTROLS:
        usable = element.interactive or element.state.disabled or is_kind(element, kind)
        return element.role not in INPUTS and (usable or element.role == tree_pb2.ROLE_IMAGE)
    return True


def _may_be(element: Element, kind: str) -> bool:
    """Apps make buttons of plain text, but not of a heading, and no field is a button."""
    if kind in _CONTROLS:
        is_title = element.role == tree_pb2.ROLE_HEADING and not element.interactive
        return element.role not in INPUTS and not is_title
    return kind not in VALUED or element.interactive
