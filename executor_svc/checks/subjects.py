"""Finds the element that a check is about: by its selector, by healing, or by its description."""

from executor_svc.checks.absence import was_seen
from executor_svc.checks.text import cover
from executor_svc.checks.vocabulary import vocabulary
from executor_svc.context import Attempt, Run
from executor_svc.peers import PLANNING_SECONDS, call
from executor_svc.policy import healing
from executor_svc.steps.successors import described_again
from trodden_core import text
from trodden_core.cases.check_base import Subject
from trodden_core.datamodel.describe import describe_element
from trodden_core.lexicon import lexicon
from trodden_core.v1 import check_pb2, planner_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element, Screen


async def find_subject(run: Run, attempt: Attempt, check: Check, may_heal: bool) -> Subject:
    app, screen = run.app, run.app.screen
    hidden = check.state.condition == check_pb2.CONDITION_HIDDEN
    if not check.HasField("target"):
        recorded = attempt.task.recorded is not None
        if hidden and recorded:
            return _by_label(run.values.shown(check.subject), screen)
        if not run.may_plan:
            return Subject(doubt="the script gives no selector for it")
        return await described(run, check, screen)
    found = await app.find(check.target)
    old, words = run.values.shown_target(check.target), run.values.shown(check.subject)
    elements = [screen.elements[index] for index in found.elements]
    if doubts := [why for e in elements if (why := healing.misread(old, e, screen, words))]:
        if hidden or not may_heal:
            return Subject(doubt=f"its selector now fits another element: {doubts[0]}")
        return await _described_instead(run, attempt, check)
    if elements:
        return Subject(elements)
    if found.covered_elements:
        return Subject(doubt=f"it lies behind {cover(screen)}")
    if not hidden and not may_heal:
        return Subject()
    if screen.gaps and not app.ocr.on and (not hidden or check.target.fingerprint.look):
        await app.use_ocr()
        screen = app.screen
    # A control that was only renamed is not gone.
    again = await app.relocate(check.target)
    if again.HasField("element"):
        element = screen.elements[again.element]
        if not (
            _refusal(run, attempt, check, element) or healing.misread(old, element, screen, words)
        ):
            target = await described_again(
                run,
                check.target,
                screen,
                again.element,
                check.subject,
                reading=check.HasField("text"),
            )
            return Subject([element], target=target)
    if hidden and again.HasField("successor") and not await was_seen(run, check):
        name = describe_element(screen.elements[again.successor])
        return Subject(doubt=f"it was never seen in this run, and may now be {name}")
    return (
        await _described_instead(run, attempt, check) if check.subject and not hidden else Subject()
    )


async def _described_instead(run: Run, attempt: Attempt, check: Check) -> Subject:
    subject = await described(run, check, run.app.screen)
    for element in subject.elements:
        if why := _refusal(run, attempt, check, element):
            return Subject(doubt=f"it is not on the screen, and {why}")
    return subject


def _refusal(run: Run, attempt: Attempt, check: Check, element: Element) -> str | None:
    old = check.target
    # Where the subject's words are not in it, the label of a text is what the check reads.
    named = set(lexicon().words(run.values.shown(check.subject)))
    is_read = check.HasField("text") and not element.interactive
    if is_read and named.isdisjoint(lexicon().words(run.values.shown(old.selector.name))):
        return healing.in_another_row(run.values.shown_target(old), element)
    return healing.bad_substitute([old], element, run, attempt, words=check.subject)


async def described(run: Run, check: Check, screen: Screen) -> Subject:
    located = await _locate(run, check, screen)
    if located.elements:
        first = located.elements[0]
        target = await run.app.describe(
            screen, first, [check.subject], located.positional, check.HasField("text")
        )
        return Subject([screen.elements[index] for index in located.elements], target=target)
    if located.doubtful:
        names = ", ".join(describe_element(screen.elements[i]) for i in located.doubtful[:3])
        return Subject(doubt=f"it was not surely found; the nearest: {names}")
    if screen.covered_elements:
        behind = Screen(platform=screen.platform, elements=screen.covered_elements)
        if (await _locate(run, check, behind)).elements:
            return Subject(doubt=f"it lies behind {cover(screen)}")
    return Subject()


async def _locate(run: Run, check: Check, screen: Screen) -> planner_pb2.LocateResponse:
    request = planner_pb2.LocateRequest(
        description=check.subject, variables=run.values.for_planner(), screen=screen, check=check
    )
    return await call(run.peers.planner.Locate, request, PLANNING_SECONDS)


def _by_label(description: str, screen: Screen) -> Subject:
    """For a subject that no run has seen, so that there is no selector: any likeness counts."""
    terms = vocabulary().terms(description)
    for element in (*screen.elements, *screen.covered_elements):
        for name in filter(None, (element.label, element.icon_hint)):
            own = vocabulary().terms(name)
            shared = sum(any(term.same(other) for other in own) for term in terms)
            # One word of a description may be the role, as in "Save button".
            if text.same(name, description) or shared >= max(1, len(terms) - 1, len(own) / 2):
                return Subject([element])
    return Subject()
