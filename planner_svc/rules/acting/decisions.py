"""Builds the planner's replies: a proposed action, done, or an abstention."""

from collections.abc import Iterable
from dataclasses import replace

from planner_svc.rules.locating.search import Match, SearchResult
from trodden_core.datamodel.describe import describe_element
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.action_pb2 import Action

Decision = pb.PlanNextResponse

_CANDIDATES = 5


def propose(
    action: Action, target: Match | None, reason: str, *, reveals: bool = False
) -> Decision:
    """It is the last of its own task; planning takes that back if more tasks follow."""
    proposal = pb.Proposal(action=action, reveals=reveals, last=not reveals)
    if target:
        proposal.element, proposal.positional = target.index, target.positional
        proposal.guess = target.guess
    return Decision(proposal=proposal, reason=reason)


def tap(target: Match, reason: str, *, reveals: bool = False) -> Decision:
    return propose(Action(tap=Action.Tap()), target, reason, reveals=reveals)


def toggle(target: Match, checked: bool, reason: str) -> Decision:
    return propose(Action(toggle=Action.Toggle(checked=checked)), target, reason)


def done(reason: str) -> Decision:
    return Decision(done=Decision.Done(), reason=reason)


def abstain(reason: str, near: Iterable[Match] = (), *, ambiguous: bool = False) -> Decision:
    candidates = [describe_element(match.element) for match in near][:_CANDIDATES]
    return Decision(
        abstain=Decision.Abstain(candidates=candidates, ambiguous=ambiguous), reason=reason
    )


def guessed(target: Match) -> Match:
    return replace(target, guess=True)


def unsure(wanted: str, result: SearchResult) -> Decision:
    if result.best:
        reason = f'{len(result.best)} elements fit "{wanted}" equally; say which row or which one'
        return abstain(reason, result.best, ambiguous=True)
    return not_found(wanted, result.near)


def not_found(wanted: str, near: Iterable[Match]) -> Decision:
    return abstain(f'nothing on the screen surely fits "{wanted}"', near)
