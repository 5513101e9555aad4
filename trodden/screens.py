"""Saved Android and iOS screens, read and searched by the same code as a live run."""

from dataclasses import dataclass, field
from pathlib import Path

from device_agent import dumps
from device_agent.android import dump as android
from device_agent.ios import dump as ios
from perception_svc.finding import relocate as relocation
from perception_svc.finding import selectors
from perception_svc.screen import perceive
from trodden.errors import InputError
from trodden.hosting.models import ask_once
from trodden_core.datamodel.enums import PLATFORMS, ROLES
from trodden_core.identity.healing import Recorded
from trodden_core.text import templates
from trodden_core.v1 import case_pb2, perception_pb2, planner_pb2, screen_pb2, tree_pb2

_STEP_BUDGET = 10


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


def read_screen(path: str | Path, screenshot: str | Path | None = None) -> Screen:
    """Read a dump of uiautomator, uiautomator2, Appium or WebDriverAgent.

    A screenshot fills the gaps that the dump leaves; if it cannot be used, `warnings` says why.
    Raises `InputError` for a file that is no dump, or a screenshot that does not exist.
    """
    if screenshot is not None and not Path(screenshot).is_file():
        raise InputError("no such screenshot", screenshot)
    try:
        dumps.check_size(Path(path).stat().st_size)
        dump = dumps.read_dump(Path(path).read_bytes())
        if screenshot is not None and dump.tag == "hierarchy" and not dump.children:
            screen = screen_pb2.Screen(platform=tree_pb2.PLATFORM_ANDROID, blank=True)
        else:
            on_android = dumps.platform_of(dump) == tree_pb2.PLATFORM_ANDROID
            screen = perceive(android.build_tree(dump) if on_android else ios.build_tree(dump))
    except OSError as error:
        raise InputError(f"cannot read this dump: {error.strerror}", path) from error
    except dumps.DumpError as error:
        raise InputError(error.cause, path, error.line) from error
    warnings: tuple[str, ...] = ()
    if screenshot is not None:
        screen, warnings = _with_pixels(screen, Path(screenshot))
    elements = tuple(map(_element, screen.elements))
    lines = (*screen.lines, *(line.text for line in screen.drawn_lines))
    return Screen(
        PLATFORMS.word(screen.platform), screen.summary, elements, lines, screen, warnings
    )


def _with_pixels(
    screen: screen_pb2.Screen, path: Path
) -> tuple[screen_pb2.Screen, tuple[str, ...]]:
    if screen.width and not any(gap.HasField("bounds") for gap in screen.gaps):
        return screen, ()
    from perception_svc.pixels.screenshot import MOST_BYTES, ScreenshotError, decode
    from perception_svc.pixels.seeing import see

    try:
        with path.open("rb") as file:
            picture = file.read(MOST_BYTES + 1)
        if not screen.width:  # A dump without nodes does not even say how large the screen is.
            height, width = decode(picture).shape[:2]
            whole = tree_pb2.Node(parent=-1, bounds=tree_pb2.Rect(right=width, bottom=height))
            screen = perceive(tree_pb2.Tree(platform=screen.platform, nodes=[whole]))
        return see(screen, picture), ()
    except OSError as error:
        raise InputError(f"cannot read this screenshot: {error.strerror}", path) from error
    except ScreenshotError as error:
        return screen, (f"{path}: {error}; the screen was read by its dump alone",)


def locate(screen: Screen, intent: str, model: str | None = None) -> Element | None:
    """What a run would act on next, or None if it would give up or first look elsewhere.

    A saved screen cannot be scrolled, so a `model` is asked where the rules would look elsewhere.
    Raises `ModelUnavailable` if it is needed and cannot be used.
    """
    from planner_svc.rules import plan_next

    request = planner_pb2.PlanNextRequest(intent=intent, screen=screen.message, budget=_STEP_BUDGET)
    plan = plan_next(request)
    if plan.HasField("abstain"):
        # "Enter the email" has its data in a case, and none here.
        with_data = planner_pb2.PlanNextRequest(
            data=[case_pb2.Datum(value="${data}")],
            variables=[case_pb2.Variable(name="data", secret=True)],
        )
        with_data.MergeFrom(request)
        if (typing := plan_next(with_data)).proposal.action.HasField("input_text"):
            plan, request = typing, with_data
    if model and (plan.HasField("abstain") or plan.proposal.reveals):
        plan = ask_once(model, request)
    index = _allowed_target(plan, request)
    return None if index is None else screen.elements[index]


def _allowed_target(
    plan: planner_pb2.PlanNextResponse, request: planner_pb2.PlanNextRequest
) -> int | None:
    from executor_svc.policy.plans import unasked_for
    from executor_svc.policy.usability import unusable

    proposal, judged = plan.proposal, plan.rung != planner_pb2.RUNG_RULES
    if not proposal.HasField("element") or proposal.reveals:
        return None
    element = request.screen.elements[proposal.element]
    if unusable(proposal.action, element):
        return None
    refused = unasked_for(request, proposal.action, [element], judged=judged)
    return None if refused else proposal.element


def relocate(
    element: Element, old: Screen, new: Screen, model: str | None = None
) -> Element | None:
    """What a step that was recorded on `element` of `old` would act on in `new`, or None.

    An element that cannot be acted on is taken to be the subject of a text check.
    """
    if element not in old.elements:
        raise InputError(f"{element.id} is not an element of the old screen")
    request = perception_pb2.DescribeRequest(
        screen=old.message, element=old.elements.index(element), reading=not element.interactive
    )
    target = selectors.describe(request)
    exact = selectors.find(
        perception_pb2.FindRequest(
            screen=new.message,
            selector=target.selector,
            look=target.fingerprint.look,
            fingerprint=target.fingerprint,
        )
    )
    if len(exact.elements) == 1:
        return new.elements[exact.elements[0]]
    again = relocation.relocate(perception_pb2.RelocateRequest(screen=new.message, target=target))
    if again.HasField("element"):
        return new.elements[again.element]
    return _replanned(element, target, new, model) if model and element.interactive else None


def _replanned(
    element: Element, target: screen_pb2.Target, new: Screen, model: str
) -> Element | None:
    """With no intent to plan from, the element's name stands for it."""
    if not (name := element.label or element.icon):
        return None
    request = planner_pb2.PlanNextRequest(
        intent=templates.escape(f"tap {name}"),
        screen=new.message,
        replay_failure=f"{name} was not found",
    )
    index = _allowed_target(ask_once(model, request), request)
    if index is None or Recorded(target, new.message).objection(new.message.elements[index]):
        return None
    return new.elements[index]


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
