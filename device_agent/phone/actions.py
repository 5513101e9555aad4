"""Performs an action on Android or iOS, as taps, swipes and typing."""

from pathlib import PurePath

from device_agent.driver import Launch, Refused, TargetMoved, chord_of, replaced
from device_agent.phone import geometry
from device_agent.phone.choosing import fill, select
from device_agent.phone.controller import Swipe
from device_agent.phone.geometry import Point
from device_agent.phone.nodes import find_unmoved, index_of
from device_agent.phone.phone_input import PhoneInput, point_of
from device_agent.phone.sliders import slide
from device_agent.phone.state import change_state
from device_agent.phone.uploads import upload
from device_agent.phone.whole_lists import read_whole
from trodden_core.datamodel.actions import Trait, has_trait, unsupported
from trodden_core.datamodel.keys import Chord
from trodden_core.screens.geometry import Box
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import WholeList
from trodden_core.v1.tree_pb2 import Node, Tree

_UP, _DOWN = action_pb2.DIRECTION_UP, action_pb2.DIRECTION_DOWN
_LEFT, _RIGHT = action_pb2.DIRECTION_LEFT, action_pb2.DIRECTION_RIGHT
_OPPOSITE = {_UP: _DOWN, _DOWN: _UP, _LEFT: _RIGHT, _RIGHT: _LEFT}


class PhoneActions:
    """Targets are indexes into the tree that goes with them. Every method blocks."""

    def __init__(self, phone: PhoneInput, launch: Launch) -> None:
        self._phone, self._launch = phone, launch
        self._controller, self._watcher, self._send = phone.controller, phone.watcher, phone.send
        self.whole_list: WholeList | None = None
        """What the last action has scrolled through, until it is reported."""

    def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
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
                self._phone.tap_at(_point(tree, target, node))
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
                self._phone.swipe(point, finish, Swipe.DRAG)
            case "input_text":
                typing = action.input_text
                return fill(self._phone, target, typing.text, replace=typing.clear_first)
            case "clear_text":
                return fill(self._phone, target, "", replace=True)
            case "replace_text":
                field = self._phone.focus(tree, target)  # Only then is its text read whole.
                held = self._controller.value_of(self._phone.tree.nodes[field]) or ""
                return self._phone.type(field, replaced(held, action.replace_text), replace=True)
            case "select":
                return select(self._phone, target, action.select)
            case "set_slider":
                slide(self._phone, target, action.set_slider.value)
            case "upload":
                self._upload(target, action.upload.file)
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
                    self._phone.focus(tree, target)
                self._send(lambda: self._controller.press(chord))
            case "swipe":
                self._phone.swipe_over(tree, target, action.swipe.direction or _UP, Swipe.FLING)
            case "scroll" if action.scroll.through:
                self.whole_list = read_whole(self._phone, target, self._launch.timeout)
            case "scroll":
                scroller = None if target is None else geometry.scroller_of(tree, target)
                finger = _OPPOSITE[action.scroll.direction or _DOWN]
                self._phone.swipe_over(
                    tree, target if scroller is None else scroller, finger, Swipe.SCROLL
                )
            case "refresh":
                self._phone.swipe_over(tree, None, _DOWN, Swipe.SCROLL)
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

    def _scroll_into_view(self, tree: Tree, target: int) -> None:
        """A phone reports only what is on screen, so the target is at most partly covered."""
        scroller = geometry.scroller_of(tree, target)
        if scroller is None or (area := geometry.open_area(tree, scroller, _UP)) is None:
            return
        bounds = tree.nodes[target].bounds
        at_top, at_bottom = bounds.top <= area.top, bounds.bottom >= area.bottom
        if at_top != at_bottom:
            self._phone.swipe(*geometry.clear_path(tree, area, _DOWN if at_top else _UP, 0.5))

    def _upload(self, target: int, name: str) -> None:
        if name not in self._launch.files:
            raise Refused(f"the file {name} was not sent with the case")
        file, patience = self._launch.files[name], self._launch.timeout
        upload(self._phone, target, file, PurePath(name.replace("\\", "/")).name, patience)

    def _hide_keyboard(self) -> None:
        # On Android this is the Back key, so only a dump taken this instant will do.
        tree = self._watcher.until(lambda now: now if now.nodes else None, self._phone.timeout)
        if tree is None or geometry.keyboard_box(tree) is None:
            return
        self._send(lambda: self._controller.hide_keyboard(tree))
        gone = self._watcher.until(
            lambda now: now if now.nodes and not geometry.keyboard_box(now) else None,
            self._phone.timeout,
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


def _point(tree: Tree, target: int, node: Node | None) -> Point:
    return point_of(tree, target, Box.of(node.part) if node and node.HasField("part") else None)
