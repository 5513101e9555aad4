"""Performs an action on Android or iOS, as taps, swipes and typing."""

from collections.abc import Callable

from device_agent.driver import Refused, TargetMoved, chord_of, replaced
from device_agent.phone import geometry
from device_agent.phone.controller import AppController, Swipe
from device_agent.phone.geometry import Direction, Point
from device_agent.phone.nodes import box_of, find_again, find_unmoved, index_of, words_of
from device_agent.phone.state import change_state
from device_agent.phone.watcher import ScreenWatcher
from device_agent.slider_search import MOST_MOVES, next_place
from trodden_core.datamodel.actions import Trait, has_trait, unsupported
from trodden_core.datamodel.keys import Chord
from trodden_core.screens.geometry import Box
from trodden_core.text import same
from trodden_core.text.slider_values import number_in
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.tree_pb2 import ROLE_FIELD, ROLE_SLIDER, Node, Tree

_UP, _DOWN = action_pb2.DIRECTION_UP, action_pb2.DIRECTION_DOWN
_LEFT, _RIGHT = action_pb2.DIRECTION_LEFT, action_pb2.DIRECTION_RIGHT
_OPPOSITE = {_UP: _DOWN, _DOWN: _UP, _LEFT: _RIGHT, _RIGHT: _LEFT}


class PhoneActions:
    """Targets are indexes into the tree that goes with them. Every method blocks."""

    def __init__(self, controller: AppController, watcher: ScreenWatcher, timeout: float) -> None:
        self._controller, self._watcher, self._timeout = controller, watcher, timeout

    def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
        if action.HasField("upload"):
            raise Refused("a phone has no file field: tap through the app's own file picker")
        if lacking := unsupported(action, self._watcher.reported.platform):
            raise Refused(lacking)
        if (needs_target := has_trait(action, Trait.NEEDS_TARGET)) and node is None:
            raise Refused(f"{action.WhichOneof('kind')} needs a target")
        planned_on = self._watcher.reported
        tree = self._watcher.present()
        target, end = (_still_there(planned_on, each, tree) for each in (node, to))
        self._watcher.begin_action()
        if target is None or not needs_target:
            self._on_screen(action, tree, target)
            return None
        match kind := action.WhichOneof("kind"):
            case "tap":
                self._tap(tree, target, node)
            case "double_tap":
                point = _point(tree, target, node)
                self._send(lambda: self._controller.double_tap(point))
            case "long_press":
                point = _point(tree, target, node)
                self._send(lambda: self._controller.hold(point))
            case "drag":
                if end is None:
                    raise Refused("drag needs an element to end on")
                finish, point = _point(tree, end, to), _point(tree, target, node)
                self._send(lambda: self._controller.swipe(point, finish, Swipe.DRAG))
            case "input_text":
                typing = action.input_text
                return self._type(tree, target, typing.text, replace=typing.clear_first)
            case "clear_text":
                return self._type(tree, target, "", replace=True)
            case "replace_text":
                tree, target = self._focus(tree, target)  # Only then is its text read whole.
                held = self._controller.value_of(tree.nodes[target]) or ""
                return self._type(tree, target, replaced(held, action.replace_text), replace=True)
            case "select":
                self._select(tree, target, action.select.option)
            case "set_slider":
                self._slide(tree, target, action.set_slider.value)
            case "scroll_to":
                self._scroll_into_view(tree, target)
            case _:
                raise Refused(f"{kind} is not something that a phone does")
        return None

    def _on_screen(self, action: Action, tree: Tree, target: int | None) -> None:
        match kind := action.WhichOneof("kind"):
            case "press_key":
                chord = chord_of(action)
                if target is not None:
                    self._focus(tree, target)
                self._send(lambda: self._controller.press(chord))
            case "swipe":
                self._swipe(tree, target, action.swipe.direction or _UP, Swipe.FLING)
            case "scroll":
                scroller = None if target is None else geometry.scroller_of(tree, target)
                finger = _OPPOSITE[action.scroll.direction or _DOWN]
                self._swipe(tree, target if scroller is None else scroller, finger, Swipe.SCROLL)
            case "refresh":
                self._swipe(tree, None, _DOWN, Swipe.SCROLL)
            case "back":
                self._send(lambda: self._controller.back(tree))
            case "hide_keyboard":
                self._hide_keyboard()
            case "rotate":
                self._send(lambda: self._controller.rotate(action.rotate.landscape))
            case "open_link":
                if ":" not in (url := action.open_link.url).partition("/")[0]:
                    raise Refused(f"a phone's link needs a scheme, as in shop://cart, not {url!r}")
                self._send(lambda: self._controller.open_link(url))
            case "background_app":
                self._send(lambda: self._controller.press(Chord((), "home")))
            case _ if has_trait(action, Trait.WRITTEN_ONLY):
                self._send(lambda: change_state(self._controller.state, action))
            case _:
                raise Refused(f"{kind or 'an empty action'} is not something that a phone does")

    def _send(self, gesture: Callable[[], None]) -> None:
        self._watcher.touched()
        gesture()

    def _tap(self, tree: Tree, target: int, node: Node | None = None) -> None:
        point = _point(tree, target, node)
        self._send(lambda: self._controller.tap(point))

    def _swipe(self, tree: Tree, target: int | None, finger: Direction, kind: Swipe) -> None:
        area = geometry.open_area(tree, target, finger)
        if area is None:
            raise TargetMoved("there is no uncovered place to move a finger over")
        self._send(lambda: self._controller.swipe(*geometry.path(area, finger), kind))

    def _scroll_into_view(self, tree: Tree, target: int) -> None:
        """A phone reports only what is on screen, so the target is at most partly covered."""
        scroller = geometry.scroller_of(tree, target)
        if scroller is None or (area := geometry.open_area(tree, scroller, _UP)) is None:
            return
        bounds = tree.nodes[target].bounds
        at_top, at_bottom = bounds.top <= area.top, bounds.bottom >= area.bottom
        if at_top != at_bottom:
            start, end = geometry.path(area, _DOWN if at_top else _UP, share=0.5)
            self._send(lambda: self._controller.swipe(start, end, Swipe.SCROLL))

    def _focus(self, tree: Tree, target: int) -> tuple[Tree, int]:
        """Text goes wherever the focus is, so none is sent before the target is seen to have it."""
        if self._controller.has_focus(tree.nodes[target]):
            return tree, target
        if tree.nodes[target].role != ROLE_FIELD:
            raise Refused("on a phone, only a text field takes text or keys")

        def focused(now: Tree) -> tuple[Tree, int] | None:
            field = find_again(tree, target, now)
            found = field is not None and self._controller.has_focus(now.nodes[field])
            return (now, field) if found and field is not None else None

        self._tap(tree, target)
        if found := self._watcher.until(focused, self._timeout):
            return found
        raise Refused("the field was tapped but did not take the focus, so nothing was typed")

    def _type(self, tree: Tree, target: int, text: str, *, replace: bool) -> str | None:
        tree, target = self._focus(tree, target)
        field = tree.nodes[target]
        self._send(lambda: self._controller.write(field, text, replace=replace))
        wanted = text if replace else field.value + text
        if field.input_type == "password":
            wanted = "•" * len(wanted)

        def typed(now: Tree) -> bool | None:
            index = find_again(tree, target, now)
            return index is None or now.nodes[index].value != field.value or None

        self._watcher.until(typed, self._timeout if wanted != field.value else 0)
        now = self._watcher.tree
        index = find_again(tree, target, now)
        return None if index is None else self._controller.value_of(now.nodes[index])

    def _select(self, tree: Tree, target: int, option: str) -> None:
        """Opens the picker, and taps the option if that brings up exactly one of it."""
        if same(tree.nodes[target].value or tree.nodes[target].text, option):
            return
        before = {box_of(node) for node in tree.nodes if same(words_of(node), option)}

        def offered(now: Tree) -> int | None:
            found: dict[Point | None, int] = {}
            for index, node in enumerate(now.nodes) if self._watcher.still else ():
                if len(found) < 2 and same(words_of(node), option) and box_of(node) not in before:
                    found[geometry.tap_point(now, index)] = index
            return next(iter(found.values())) if len(found) == 1 else None

        self._tap(tree, target)
        index = self._watcher.until(offered, self._timeout)
        if index is None:
            raise Refused(f'the picker was tapped, but does not show exactly one "{option}"')
        self._tap(self._watcher.tree, index)

    def _slide(self, tree: Tree, target: int, value: str) -> None:
        """A dump gives no range, so each drag is judged by the number that it leaves."""
        slider, y = tree.nodes[target], _point(tree, target).y
        wanted, now = number_in(value), number_in(slider.value)
        if slider.role != ROLE_SLIDER or wanted is None or now is None:
            raise Refused("a phone sets only a slider that shows a number, and only to a number")
        box, in_percent = box_of(slider), "%" in slider.value
        margin = min(box.height, box.width // 4) // 2  # Half a thumb.
        length = box.width - 2 * margin

        def drag(start: float, end: float) -> float | None:
            ends = [Point(box.left + margin + round(place), y) for place in (start, end)]
            self._send(lambda: self._controller.swipe(ends[0], ends[1], Swipe.SCROLL))
            settled = self._watcher.until(
                lambda t: t if self._watcher.still else None, self._timeout
            )
            index = find_again(tree, target, settled) if settled else None
            number = (
                number_in(settled.nodes[index].value) if settled and index is not None else None
            )
            return None if number is None else float(number)

        # iOS moves a slider only by its thumb, and gives its place. Android's follows any touch.
        thumb = float(now) * length / 100 if in_percent else length / 2
        shown = float(now) if in_percent or now == wanted else drag(length / 4, thumb)
        seen: dict[float, float] = {}
        while shown is not None and len(seen) < MOST_MOVES:
            seen[thumb] = shown
            place = next_place(seen, float(wanted), 100 / length if in_percent else None, length)
            if place is None or (place := min(max(place, 0), length)) in seen:
                break
            thumb, shown = place, drag(thumb, place)

    def _hide_keyboard(self) -> None:
        # On Android this is the Back key, so only a dump taken this instant will do.
        tree = self._watcher.until(lambda now: now if now.nodes else None, self._timeout)
        if tree is None or geometry.keyboard_box(tree) is None:
            return
        self._send(lambda: self._controller.hide_keyboard(tree))
        gone = self._watcher.until(
            lambda now: now if now.nodes and not geometry.keyboard_box(now) else None, self._timeout
        )
        if gone is None:
            raise Refused("the keyboard stays up: this screen has no safe way to put it away")


def _still_there(planned_on: Tree, node: Node | None, tree: Tree) -> int | None:
    if node is None:
        return None
    index = index_of(planned_on, node)
    found = None if index is None else find_unmoved(planned_on, index, tree)
    if found is None:
        raise TargetMoved("the target has moved, changed or gone since the screen was read")
    return found


def _point(tree: Tree, target: int, node: Node | None = None) -> Point:
    part = Box.of(node.part) if node and node.HasField("part") else None
    point = geometry.tap_point(tree, target, part)
    if point is None:
        raise TargetMoved("the target lies under the keyboard, a bar or other controls")
    return point
