"""Saved Android and iOS screens, read and searched by the same code as a live run."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import grpc

from trodden.errors import InputError, ModelUnavailable, file_errors
from trodden.hosting.in_process import InProcess, read_tree
from trodden_core.datamodel.enums import PLATFORMS, ROLES
from trodden_core.identity import Clause
from trodden_core.identity.healing import Recorded, is_a_missing_record
from trodden_core.identity.labels import fit
from trodden_core.screens.controls import controls_around
from trodden_core.text import templates
from trodden_core.v1 import case_pb2, screen_pb2, tree_pb2
from trodden_core.v1 import perception_pb2 as pb
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.live_pb2 import CheckPlanRequest
from trodden_core.v1.planner_pb2 import ModelPlan, PlanNextRequest, PlanNextResponse, Proposal

_LARGEST_SCREENSHOT = 24 * 1024**2
STEP_BUDGET = 10
_MOST_REFUSALS = 3


@dataclass(frozen=True)
class Element:
    """A control, a text or an image. Bounds are left, top, right, bottom in the dump's units."""

    id: str
    role: str
    label: str
    bounds: tuple[int, int, int, int]
    value: str = ""
    icon: str = ""
    row: tuple[str, ...] = ()
    interactive: bool = False
    pixels: bool = False
    """Its label and icon were read from the screenshot."""


@dataclass(frozen=True)
class Screen:
    """What a person would see. `message` is the full `trodden_core.v1.Screen`."""

    platform: str
    summary: str
    elements: tuple[Element, ...]
    lines: tuple[str, ...]
    message: screen_pb2.Screen = field(repr=False, compare=False)
    warnings: tuple[str, ...] = ()
    screenshot: str | Path | None = field(default=None, compare=False)

    @classmethod
    def of(cls, message: screen_pb2.Screen, warnings: tuple[str, ...] = ()) -> Self:
        elements = tuple(map(_element, message.elements))
        lines = (*message.lines, *(line.text for line in message.drawn_lines))
        platform = PLATFORMS.word(message.platform)
        return cls(platform, message.summary, elements, lines, message, warnings)


def read_screen(path: str | Path, screenshot: str | Path | None = None) -> Screen:
    """Read a dump of uiautomator, uiautomator2, Appium or WebDriverAgent.

    A screenshot fills the gaps that the dump leaves; if it cannot be used, `warnings` says why.
    Raises `InputError` for a file that is no dump, or a screenshot that does not exist.
    """
    if screenshot is not None and not Path(screenshot).is_file():
        raise InputError("no such screenshot", screenshot)
    tree, problem = read_tree(path, may_be_empty=screenshot is not None), ""
    with InProcess() as services:
        perception = services.perception
        if screenshot and not tree.nodes:  # Such a dump does not even say how large the screen is.
            shot = pb.Shot(screenshot=read_picture(screenshot))
            size = perception.Measure(pb.MeasureRequest(shot=shot))
            tree.nodes.add(parent=-1, bounds=tree_pb2.Rect(right=size.width, bottom=size.height))
            problem = size.problem
        if problem:
            screen = screen_pb2.Screen(platform=tree.platform, blank=True)
        else:
            screen = perception.Perceive(pb.PerceiveRequest(tree=tree)).screen
        if screenshot and any(gap.HasField("bounds") for gap in screen.gaps):
            shot = pb.Shot(screen=screen, screenshot=read_picture(screenshot))
            seen = perception.See(pb.SeeRequest(shot=shot))
            screen, problem = seen.screen, seen.problem
    warning = f"{screenshot}: {problem}; the screen was read by its dump alone"
    return replace(Screen.of(screen, (warning,) if problem else ()), screenshot=screenshot)


def read_picture(path: str | Path) -> bytes:
    """Of a file that is too large, only enough for perception to say so."""
    with file_errors("cannot read this screenshot", path), Path(path).open("rb") as file:
        return file.read(_LARGEST_SCREENSHOT + 1)


def locate(screen: Screen, intent: str, model: str | None = None) -> Element | None:
    """What a run would act on next, or None if it would give up or first look elsewhere.

    A saved screen cannot be scrolled, so a `model` is asked where the rules would look elsewhere.
    Raises `ModelUnavailable` if it is needed and cannot be used.
    """
    request = PlanNextRequest(intent=intent, screen=screen.message, budget=STEP_BUDGET)
    with InProcess() as services:
        plan = services.planner.PlanNext(request)
        if plan.HasField("abstain"):
            # "Enter the email" has its data in a case, and none here.
            with_data = PlanNextRequest(
                data=[case_pb2.Datum(value="${data}")],
                variables=[case_pb2.Variable(name="data", secret=True)],
            )
            with_data.MergeFrom(request)
            typing = services.planner.PlanNext(with_data)
            types = typing.proposal.action.HasField("input_text")
            if types and _asks_for(intent, request.screen.elements[typing.proposal.element]):
                plan, request = typing, with_data
        found = allowed(services, request, plan)
    if model and not (found and not plan.proposal.guess):
        request.ClearField("data")
        request.variables.append(case_pb2.Variable(name="text", secret=True))
        return _ask_model(model, request, screen)
    return screen.elements[plan.proposal.element] if found else None


def _asks_for(intent: str, field: screen_pb2.Element) -> bool:
    """A lone field takes any step's data, so the words must speak of typing or of that field."""
    clause = Clause.of(intent)
    if clause.verb and "visit" in clause.verb.lists:
        return False
    return clause.says("type", "set") or bool(fit(clause, field.label).said)


def allowed(services: InProcess, request: PlanNextRequest, plan: PlanNextResponse) -> bool:
    """Whether a plan acts on the step's own target, and the executor's policy lets it."""
    if not plan.proposal.HasField("element") or plan.proposal.reveals:
        return False
    return not services.live.CheckPlan(CheckPlanRequest(step=request, plan=plan)).refusal


def _ask_model(
    url: str,
    request: PlanNextRequest,
    screen: Screen,
    objection: Callable[[screen_pb2.Element], str | None] = lambda _: None,
) -> Element | None:
    """The target of its first action. As in a run, it is told when the policy refuses that."""
    request.ask_model = True
    with InProcess(url) as services:
        for _ in range(_MOST_REFUSALS):
            plan = _plan(services, request, screen)
            proposal = next(iter(plan.proposals), Proposal())
            proposal.reveals &= plan.outcome != ModelPlan.OUTCOME_DONE or len(plan.proposals) > 1
            if not proposal.HasField("element") or proposal.reveals:
                return None
            asked = CheckPlanRequest(step=request, plan=PlanNextResponse(proposal=proposal))
            refusal = services.live.CheckPlan(asked).refusal
            if not (why := refusal or objection(request.screen.elements[proposal.element])):
                return screen.elements[proposal.element]
            request.refusals.append(why)
    return None


def _plan(services: InProcess, request: PlanNextRequest, screen: Screen) -> ModelPlan:
    if screen.screenshot is None:
        request.picture = b""
    try:
        plan: ModelPlan = services.planner.PlanWithModel(request)
        if plan.outcome == ModelPlan.OUTCOME_WANTS_PICTURE and screen.screenshot:
            shown = pb.MarkRequest(
                screen=request.screen, screenshot=read_picture(screen.screenshot)
            )
            request.picture = services.perception.Mark(shown).picture
            plan = services.planner.PlanWithModel(request)
    except grpc.RpcError as error:
        raise ModelUnavailable(error.details()) from None
    return plan


def relocate(
    element: Element, old: Screen, new: Screen, model: str | None = None
) -> Element | None:
    """What a step that was recorded on `element` of `old` would act on in `new`, or None.

    An element that cannot be acted on is taken to be the subject of a text check.
    """
    if element not in old.elements:
        raise InputError(f"{element.id} is not an element of the old screen")
    describe = pb.DescribeRequest(
        screen=old.message, element=old.elements.index(element), reading=not element.interactive
    )
    with InProcess() as services:
        target = services.perception.Describe(describe).target
        find = pb.FindRequest(
            screen=new.message,
            selector=target.selector,
            look=target.fingerprint.look,
            fingerprint=target.fingerprint,
        )
        if len(exact := services.perception.Find(find).elements) == 1:
            return new.elements[exact[0]]
        again = services.perception.Relocate(pb.RelocateRequest(screen=new.message, target=target))
        if again.HasField("element"):
            return new.elements[again.element]
    name = element.label or element.icon or element.id
    if not (model and element.interactive) or is_a_missing_record(target, new.message):
        return None
    # With no intent to plan from, the element's name stands for it.
    request = PlanNextRequest(intent=templates.escape(f"tap {name}"), screen=new.message)
    request.recording.actions.append(Action(tap=Action.Tap(), target=target))
    request.recording.screen.CopyFrom(
        controls_around(old.message.elements[describe.element], old.message)
    )
    return _ask_model(model, request, new, Recorded(target, new.message).objection)


def _element(source: screen_pb2.Element) -> Element:
    box = source.bounds
    return Element(
        id=source.id,
        role=ROLES.word(source.role),
        label=source.label,
        bounds=(box.left, box.top, box.right, box.bottom),
        value=source.value,
        icon=source.icon_hint,
        row=tuple(source.row),
        interactive=source.interactive,
        pixels=source.pixels,
    )
