"""Has the planner resolve a subject's words, and names what it finds by a selector."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from executor_svc.checks.text import cover
from executor_svc.context import Attempt, Run
from executor_svc.peers import PLANNING_SECONDS, call
from trodden_core.cases.check_base import Subject
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.datamodel.describe import describe_element
from trodden_core.lexicon import lexicon
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import templates
from trodden_core.v1 import planner_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.perception_pb2 import DescribeRequest
from trodden_core.v1.planner_pb2 import LocateRequest, LocateResponse
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target

_NOTHING = ("", "nothing fits it")
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


async def described(run: Run, check: Check, screen: Screen) -> Subject:
    """What the rules take the subject's words for."""
    located = await locate(run, check, screen)
    if located.elements or located.regions:
        return replace(await subject_of(run, check, screen, located), guess=located.guess)
    if located.doubtful:
        names = ", ".join(describe_element(screen.elements[i]) for i in located.doubtful[:3])
        return Subject(doubt=f"it was not surely found; the nearest: {names}")
    if screen.covered_elements:
        behind = screen_of(screen.covered_elements, screen)
        if (await locate(run, check, behind)).elements:
            return Subject(doubt=f"it lies behind {cover(screen)}")
    return Subject(doubt="" if located.reason in _NOTHING else located.reason)


async def locate(
    run: Run, check: Check, screen: Screen, ask_model: bool = False, steps: Sequence[str] = ()
) -> LocateResponse:
    request = LocateRequest(
        description=check.subject,
        variables=run.values.for_planner(),
        screen=screen,
        sought=kind_of(check).sought,
        ask_model=ask_model,
        steps=steps,
    )
    return await call(run.peers.planner.Locate, request, PLANNING_SECONDS)


def antecedents(run: Run, attempt: Attempt) -> list[str]:
    """The latest intents, to which a subject may refer, with what is expected left out."""
    values = run.values
    own = {each.name: each.value for each in values.for_planner() if not each.secret}
    # An earlier step's `${data}` or `${words[…]}` would now be filled in from this one.
    shared = {each.name: own[each.name] for each in values.shared if each.name in own}
    intents = [templates.render(each, shared) for each in run.finished[-3:]]
    intents.append(templates.render(attempt.step.intent, own))
    used = [done.move.element for done in attempt.performed if done.move.element.label]
    intents += [f"(its last action was on {describe_element(each)})" for each in used[-1:]]
    checks = with_alternatives(attempt.checks)
    expected = [values.shown(text) for each in checks for text in kind_of(each).expected]
    return [_without(expected, values.redactor.text(each)) for each in intents if each]


def _without(expected: list[str], intent: str) -> str:
    """Their single words and numbers give them away too, as 12.5 does "$12.50"."""
    amounts = {_amount(number) for text in expected for number in _NUMBER.findall(text)}
    words = [term.text for text in expected for term in lexicon().terms(text)]
    for text in sorted(filter(None, {*expected, *words}), key=len, reverse=True):
        if not _NUMBER.fullmatch(text):
            whole = f"(?<![a-z]){re.escape(text)}(?![a-z])" if text.isascii() else re.escape(text)
            intent = re.sub(whole, "…", intent, flags=re.IGNORECASE)
    return _NUMBER.sub(lambda found: "…" if _amount(found[0]) in amounts else found[0], intent)


def _amount(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))


async def subject_of(run: Run, check: Check, screen: Screen, located: LocateResponse) -> Subject:
    kind, words = kind_of(check), [check.subject]
    many = kind.sought == planner_pb2.SOUGHT_MANY
    if many and not located.HasField("every"):
        _name_as_one(located, screen)
    elements = [screen.elements[at] for at in located.elements]
    regions = [screen.regions[at] for at in located.regions]
    if located.HasField("every"):
        target = run.values.template_target(Target(selector=located.every), words)
        target.selector.dialog = screen.HasField("dialog")
        if located.HasField("scope"):
            scope = await _describe(run, screen, located.scope, words, located.positional)
            target.selector.relations.add(kind="inside", other=scope.selector)
        # What is judged now is what a replay will judge.
        found = await run.app.find(target, screen)
        elements = [screen.elements[at] for at in found.elements]
        return Subject(elements, target=target, regions=[screen.regions[i] for i in found.regions])
    if not (elements or regions):
        return Subject()
    if len(elements) + len(regions) > 1 and (many or (elements and regions)):
        return Subject(doubt=f"several things fit it; {located.reason}")
    if regions:
        target = await _describe(run, screen, located.regions[0], words, located.positional)
        return Subject(target=target, regions=regions)
    target = await run.app.describe(
        screen, located.elements[0], words, located.positional, kind.reads
    )
    return Subject(elements, target=target)


async def _describe(
    run: Run, screen: Screen, region: int, words: list[str], positional: bool
) -> Target:
    anchors = run.values.anchors(words)
    request = DescribeRequest(screen=screen, region=region, positional=positional, anchors=anchors)
    named = await call(run.peers.perception.Describe, request)
    return run.values.template_target(named.target, words)


def screen_of(elements: Iterable[Element], screen: Screen) -> Screen:
    """Some of a screen's elements, without its regions."""
    bare = Screen(platform=screen.platform, elements=elements)
    for element in bare.elements:
        element.ClearField("region")
    return bare


def _name_as_one(located: LocateResponse, screen: Screen) -> None:
    """All the rows of a list are that list, cells are their column, and twins are their kind."""
    structure = Structure(screen)
    regions = [screen.regions[at] for at in located.regions]
    holders = {outer.id for each in regions for outer in structure.holders(each, *LISTS)[:1]}
    kinds = {(each.kind, *each.titles[: each.kind == "cell"]) for each in regions}
    if len(holders) == len(kinds) == 1 and regions[0].kind in ("row", "cell"):
        at = [each.id for each in screen.regions].index(holders.pop())
        if len(regions) != len(structure.rows(screen.regions[at])):
            return
        if regions[0].kind == "row":
            located.regions[:] = [at]
        elif regions[0].titles:
            located.every.CopyFrom(Selector(region="cell", column=regions[0].titles[0]))
            located.scope = at
    if len(regions) > 1 and len(marks := {(r.kind, *r.keys[:1]) for r in regions}) == 1:
        kind, *key = marks.pop()
        marked = [each for each in screen.regions if each.kind == kind and key == each.keys[:1]]
        if key and kind in ("section", "article") and len(marked) == len(regions):
            located.every.CopyFrom(Selector(region=kind, key=key[0]))
    twins = {(screen.elements[at].role, screen.elements[at].label) for at in located.elements}
    if len(twins) == 1 and not regions and (twin := twins.pop())[1]:
        located.every.CopyFrom(Selector(role=twin[0], name=twin[1]))
