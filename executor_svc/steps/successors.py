"""Proposes a replacement for a recorded target that is gone, for a person to accept."""

from collections.abc import Sequence
from dataclasses import dataclass

from executor_svc.context import Attempt, Performed, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.scripts.recording import record
from trodden_core.datamodel.selectors import format_selector, is_selector, targets_of
from trodden_core.identity.healing import COUNTED, Recorded
from trodden_core.text import templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.perception_pb2 import RelocateResponse
from trodden_core.v1.result_pb2 import Successor
from trodden_core.v1.screen_pb2 import Screen, Target
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


@dataclass(frozen=True)
class Candidate:
    old: Target
    screen: Screen
    revision: int
    element: int
    reason: str


def candidate_in(run: Run, old: Target, found: RelocateResponse) -> Candidate | None:
    """The element that relocation names on the present screen, unless the old one is data."""
    selector = old.selector
    by_place_alone = selector.item and not (selector.name or selector.key or selector.icon)
    if by_place_alone or templates.PLACEHOLDER.fullmatch(selector.name):
        return None
    app = run.app
    if found.HasField("element"):
        return Candidate(old, app.screen, app.revision, found.element, found.reason)
    if found.HasField("successor"):
        return Candidate(old, app.screen, app.revision, found.successor, found.successor_reason)
    return None


def refused_candidate(run: Run, old: Target, element: int | None) -> Candidate | None:
    """The element that the rules chose and the policy refused."""
    screen = run.app.screen
    recorded = Recorded(run.values.shown_target(old), screen)
    if element is None or not recorded.may_succeed(screen.elements[element]):
        return None
    found = RelocateResponse(successor=element, successor_reason="it fits the step's words best")
    return candidate_in(run, old, found)


async def described_again(
    run: Run, old: Target, screen: Screen, element: int, words: str, *, reading: bool = False
) -> Target:
    """The target for an element that stands in for `old`, with the same data and counting."""
    data = map(templates.placeholder, templates.names(format_selector(old.selector)))
    positional = bool(old.selector.item) or old.fingerprint.place == COUNTED
    return await run.app.describe(screen, element, [words, *data], positional, reading)


async def propose_for_an_action(
    run: Run, attempt: Attempt, candidate: Candidate, actions: Sequence[ScriptAction | Performed]
) -> None:
    """`actions` are the whole step's, those that still have the old target among them."""
    after = record(attempt, actions, run.app.screen, run.values)
    new = await described_again(
        run, candidate.old, candidate.screen, candidate.element, attempt.step.intent
    )
    _propose(run, attempt, candidate, new, after)


async def propose_for_a_check(run: Run, attempt: Attempt, failure: StepFailure) -> None:
    """For the first strict check that failed because its recorded subject is not there."""
    if failure.cause is not Cause.CHECK or attempt.task.recorded is None:
        return
    for check in (each.check for each in attempt.result.checks if not each.held):
        if check.soft or not check.HasField("target") or is_selector(check.subject):
            continue
        found = await run.app.find(check.target)
        if found.elements or found.covered_elements:
            continue
        if candidate := candidate_in(run, check.target, await run.app.relocate(check.target)):
            screen, element, reading = candidate.screen, candidate.element, check.HasField("text")
            new = await described_again(
                run, check.target, screen, element, check.subject, reading=reading
            )
            _propose(run, attempt, candidate, new, attempt.task.recorded)
            return


def _propose(
    run: Run, attempt: Attempt, candidate: Candidate, new: Target, after: ScriptStep
) -> None:
    old, screen = candidate.old.selector, candidate.screen
    if new.selector == old:
        return
    successor = attempt.result.successor
    successor.MergeFrom(
        Successor(
            old=run.values.shown(format_selector(old)),
            new=run.values.shown(format_selector(new.selector)),
            old_target=candidate.old,
            new_target=new,
            reason=candidate.reason,
            before=attempt.task.recorded,
            after=after,
            bounds=screen.elements[candidate.element].bounds,
            viewport=tree_pb2.Rect(right=screen.width, bottom=screen.height),
        )
    )
    for target in targets_of(successor.after):
        if target.selector == old:
            target.CopyFrom(new)
    run.evidence.picture(successor.picture, candidate.revision)
