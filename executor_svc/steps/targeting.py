"""Finds what the selectors of an action name on the present screen, with no guessing."""

from copy import deepcopy

from executor_svc.checks.text import cover
from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.policy.usability import unusable
from executor_svc.steps.environment import outside_the_app
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.queries import all_nodes
from trodden_core.datamodel.roles import FORM_CONTROLS, TOGGLES
from trodden_core.datamodel.selectors import format_selector, targets_in
from trodden_core.screens.geometry import Box
from trodden_core.screens.state import unreadable
from trodden_core.screens.structure import Structure
from trodden_core.v1 import planner_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.perception_pb2 import FindResponse
from trodden_core.v1.screen_pb2 import Element, Region, Selector, Target
from trodden_core.v1.script_pb2 import ScriptAction


def source_of(attempt: Attempt) -> tuple[planner_pb2.Rung.ValueType, str]:
    """Who decided on the step's written actions, and the reason to report."""
    if attempt.step.actions:
        return planner_pb2.RUNG_EXACT, "as the case says"
    return planner_pb2.RUNG_SCRIPT, "as recorded"


async def aim(
    run: Run, attempt: Attempt, entry: ScriptAction, *, last: bool
) -> ProposedAction | StepFailure:
    """The action with its elements, or why it cannot be done yet."""
    action, elements = entry.action, []
    for target in targets_in(action):
        if isinstance(found := await _only_match(run, action, target), StepFailure):
            return found
        elements.append(found)
    if elements and (why := outside_the_app(run)):
        return StepFailure(Cause.LEFT_THE_APP, why)
    if elements and (why := unusable(action, elements[0])):
        return StepFailure(Cause.TARGET_UNUSABLE, why)
    if attempt.step.actions and action.HasField("toggle") and _has_no_state(elements[0]):
        why = f"{describe_element(elements[0])} does not say whether it is checked; tap it instead"
        return StepFailure(Cause.TARGET_UNUSABLE, why)
    element, to = [*elements, None, None][:2]
    return ProposedAction(deepcopy(action), *source_of(attempt), element, to, entry.reveals, last)


def _has_no_state(element: Element) -> bool:
    """It would count as unchecked, and `uncheck` would pass without doing anything."""
    return element.role not in TOGGLES and not element.state.checked


async def find_elements(run: Run, action: Action, target: Target) -> list[Element]:
    return _elements(run, action, await run.app.find(target))


async def _only_match(run: Run, action: Action, target: Target) -> Element | StepFailure:
    found = await run.app.find(target, uploading=action.HasField("upload"))
    elements, screen = _elements(run, action, found), run.app.screen
    name = format_selector(run.values.shown_target(target).selector)
    if len(elements) == 1 and target.selector.HasField("at"):
        return await _point_in(run, elements[0], target.selector.at, name)
    if len(elements) == 1:
        return elements[0]
    if elements:
        twins = list(map(describe_element, elements))
        return StepFailure(Cause.TARGET_GONE, f"{name} fits {len(twins)} elements", twins)
    if found.covered_elements:
        return StepFailure(Cause.TARGET_UNUSABLE, f"{name} lies behind {cover(screen)}")
    if why := outside_the_app(run):
        return StepFailure(Cause.LEFT_THE_APP, why)
    why = unreadable(screen)
    return StepFailure(Cause.TARGET_GONE, f"{name} was not found" + (f": {why}" if why else ""))


def _elements(run: Run, action: Action, found: FindResponse) -> list[Element]:
    screen = run.app.screen
    if found.elements:
        return [screen.elements[at] for at in found.elements]
    parts = found.css_matches or [_of_region(run, screen.regions[at]) for at in found.regions]
    if has_trait(action, Trait.CONFIRMED_BY_VALUE):
        return [_control_in(run, part) for part in parts if part]
    return [part for part in parts if part]


def _of_region(run: Run, region: Region) -> Element | None:
    """The node that the region is, or else the first thing in it that is not a control."""
    structure = Structure(run.app.screen)
    nodes = (at for at, node in enumerate(all_nodes(run.app.tree)) if node.bounds == region.bounds)
    held = structure.elements(region)
    if (node := next(nodes, None)) is not None:
        label, offscreen = structure.text(region), run.app.tree.nodes[node].offscreen
        return Element(
            id=region.id, label=label, node=node, bounds=region.bounds, offscreen=offscreen
        )
    own = [each for each in held if each.label not in region.titles] or held
    plain = (each for each in own if not each.interactive or len(own) == 1)
    return next(plain, None)


def _control_in(run: Run, part: Element) -> Element:
    """A value goes to the one control in a cell or a wrapper."""
    box, elements = Box.of(part.bounds), run.app.screen.elements
    inner = [e for e in elements if e.role in FORM_CONTROLS and box.has_centre_of(Box.of(e.bounds))]
    return inner[0] if len(inner) == 1 and part.role not in FORM_CONTROLS else part


async def _point_in(
    run: Run, element: Element, at: Selector.Point, name: str
) -> Element | StepFailure:
    """A point is given to the device as a part of the element's node, as what is drawn is."""
    box, screen = Box.of(element.bounds), run.app.screen
    x = min(at.x * box.width / 100, box.width - 1) if at.x_percent else at.x
    y = min(at.y * box.height / 100, box.height - 1) if at.y_percent else at.y
    if not (0 <= x < box.width and 0 <= y < box.height):
        size = f"{box.width} × {box.height}"
        return StepFailure(Cause.TARGET_UNUSABLE, f"the point of {name} lies outside its {size}")
    spot = Box(-1, -1, 1, 1).moved(box.left + int(x), box.top + int(y))
    if not Box(0, 0, screen.width, screen.height).has_centre_of(spot) or element.offscreen:
        await run.app.act(Action(scroll_to=Action.ScrollTo()), element, aside=True)
        return StepFailure(Cause.TARGET_UNUSABLE, f"the point of {name} is out of view")
    point = deepcopy(element)
    point.drawn = True
    point.bounds.CopyFrom(spot.rect())
    return point
