"""All that a step may do with one screen, stage by stage."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from string import ascii_lowercase

from benchmarks.large_screens import shapes
from device_agent.android import dump as android
from device_agent.ios import dump as ios
from device_agent.phone import geometry, nodes
from executor_svc.checks.text import read_page, read_toast
from executor_svc.scripts.effects import effect_of, structure
from executor_svc.steps.readback import same_control
from perception_svc.locating.relocate import relocate
from perception_svc.locating.selectors import describe, find
from perception_svc.screen import perceive
from planner_svc.rules import plan_next
from trodden_core.cases.values import Values
from trodden_core.screens.state import signature
from trodden_core.v1 import check_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.perception_pb2 import DescribeRequest, FindRequest, RelocateRequest
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Screen, Selector, Target
from trodden_core.v1.tree_pb2 import Tree

Stage = tuple[str, Callable[[], object]]
INTENTS = {
    "list": ("Tap the last Remove button", "Open {name}", "Archive the third row"),
    "grid": ("Tap Remove in the third row", "Tap {name}"),
    "deep": ("Archive {name}",),
    "form": ('Enter "7" into the stock field', 'Tap Remove next to "In stock"'),
    "identical": ('Tap Remove next to "In stock"', "Open {name}"),
    "windows": ("Tap Remove",),
}
"""For each shape, what makes the planner compare its elements with each other."""
_MODES = (check_pb2.TEXT_MODE_EXACT, check_pb2.TEXT_MODE_ABSENT, check_pb2.TEXT_MODE_MEANS)
_numbers = count(26**3)


def _names() -> Iterator[str]:
    """No two screens share a name, so no cache that one has filled serves another."""
    for number in _numbers:
        letters = (ascii_lowercase[number // 26**place % 26] for place in range(5))
        yield f"Q{''.join(letters)}"


def screen_of(shape: str, size: int) -> list[shapes.Part]:
    return shapes.SHAPES[shape](size, _names())


def stages(shape: str, size: int, intents: int | None = None) -> Iterator[Stage]:
    """Each is to be called before the next is asked for."""
    parts, trees, screens = screen_of(shape, size), list[Tree](), list[Screen]()
    xml, source = shapes.android(parts), shapes.ios(parts)
    yield "parse", lambda: trees.extend([ios.parse_dump(source), android.parse_dump(xml)])
    tree = trees[-1]
    yield "perceive", lambda: screens.append(perceive(tree))
    screen, targets = screens[0], list[Target]()
    position = max(at for at, each in enumerate(screen.elements) if each.label == "Remove")
    later = Tree()
    later.CopyFrom(tree)
    yield "aim", partial(_aim, tree, screen.elements[position].node, later)
    yield "select", lambda: targets.append(_select(screen, position))
    yield "relocate", partial(_relocate, screen, targets[0])
    name = next(each.label for each in reversed(screen.elements) if each.label.startswith("Q"))
    for intent in INTENTS[shape][:intents]:
        request = PlanNextRequest(intent=intent.format(name=name), screen=screen, budget=10)
        yield "plan", partial(plan_next, request)
    yield "check", partial(_check, screen, position)


def _aim(tree: Tree, index: int, later: Tree) -> None:
    """What a phone's driver does with a newer dump, before it taps or after it types."""
    if nodes.find_unmoved(tree, index, later) is None:
        raise AssertionError("the target was lost")
    nodes.find_again(tree, index, later)
    geometry.tap_point(later, index)


def _select(screen: Screen, position: int) -> Target:
    for positional in (True, False):
        request = DescribeRequest(screen=screen, element=position, positional=positional)
        target = describe(request)
        if find(FindRequest(screen=screen, selector=target.selector)).elements != [position]:
            raise AssertionError("the selector does not name its element")
    return target


def _relocate(screen: Screen, target: Target) -> None:
    """As recorded, and as a control that was in no row, which every button could have become."""
    alone = Target(selector=Selector(role=target.selector.role, name="Details"))
    alone.fingerprint.near.append("Basket")
    for each in (target, alone):
        relocate(RelocateRequest(screen=screen, target=each))


def _check(screen: Screen, position: int) -> None:
    values = Values([])
    for mode in _MODES:
        read_page(Check.Text(value="Sold out", mode=mode), screen, values)
    read_toast("Sold out", screen, screen, [])
    effect_of(Action(tap=Action.Tap()), screen, screen, [], values)
    same_control(screen.elements[position], screen)
    signature(screen)
    structure(screen)
