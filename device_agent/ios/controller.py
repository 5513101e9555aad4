"""Reads an iPhone's screen and sends it gestures, through WebDriverAgent. Units are points."""

import base64
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from device_agent.driver import Launch, Unreachable
from device_agent.ios.adjusting import adjust
from device_agent.ios.apps import NOT_RUNNING, AppLauncher
from device_agent.ios.dump import SPRINGBOARD, parse_dump
from device_agent.ios.source import IS_LEAN, SourceReader
from device_agent.ios.state import IosState
from device_agent.ios.webdriveragent import Rejected, WebDriverAgent
from device_agent.ios.xcode import Xcode
from device_agent.phone import geometry
from device_agent.phone.controller import AppController, DumpParser, Reading, Swipe
from device_agent.phone.geometry import Point
from device_agent.phone.nodes import box_of, subtree, windows
from trodden_core.datamodel.keys import Chord
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.action_pb2 import DIRECTION_UP
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.tree_pb2 import Node, Tree

_KEYS = {"enter": "\n", "tab": "\t", "space": " ", "backspace": "\b"}
_TIMING_MS = {Swipe.FLING: (0, 100, 0), Swipe.SCROLL: (0, 300, 150), Swipe.DRAG: (800, 500, 200)}
_BACK = {"backbutton", "back", "返回"}
_HIDE_KEY = {"hide keyboard", "dismiss keyboard", "隐藏键盘"}
_DONE = {"done", "完成"}
_STEPS = {"previous", "next", "上一个", "下一个", "上一项", "下一项"}
_SUGGESTIONS_HEIGHT = 60
_NUDGE = 30
"""Far enough to start a scroll, and not to take a field out of view."""
_FOCUS = "focusedBox"
_SECONDS_A_KEY = 0.1


class IosPhone:
    def __init__(self, agent: WebDriverAgent, udid: str) -> None:
        self._agent, self._udid = agent, udid
        self.connect = agent.connect

    def disconnect(self) -> None:
        """WebDriverAgent is the user's to stop, and its next client ends the session."""

    def launch(self, launch: Launch) -> AppController:
        return IosController(self._agent, self._udid, launch)


class IosController:
    """Launches an app from a clean state, and then operates it."""

    def __init__(self, agent: WebDriverAgent, udid: str, launch: Launch) -> None:
        xcode = Xcode(udid, agent.status())
        launcher = AppLauncher(agent, xcode, launch)
        if agent.read("/wda/locked"):
            raise Unreachable("The iPhone is locked. Unlock it, and set Auto-Lock to Never.")
        launcher.clean()
        launcher.start()
        self.missing_capabilities: Sequence[str] = launcher.missing_capabilities
        self._agent, self._bundle = agent, launch.app.id
        self._parser = DumpParser(pb.PLATFORM_IOS, _parse)
        self._sources = SourceReader(agent)
        self._own_name: object = None
        self.state = IosState(agent, xcode, launcher, self._bundle)
        self.adjust: Callable[[Node, str], None] | None = partial(adjust, agent)
        self._follows_focus = False
        self._focused_element = ""
        self._orientation = ""
        self._log: list[str] = []

    def read(self, pictured: bool) -> Reading:
        """WebDriverAgent has no request that gives both, and takes no batches."""
        screenshot = self.screenshot() if pictured else None
        try:
            source = self._sources.read()
        except Rejected:
            source = None
        if self._follows_focus and isinstance(source, dict):
            source[_FOCUS] = self._focused_box()
        tree = self._parser.tree(source)
        name = source.get("name") if tree.nodes and isinstance(source, dict) else None
        known = name is not None and name == self._own_name
        reading = Reading(tree) if known else self._check_foreground(tree, name)
        return replace(reading, screenshot=screenshot)

    def _check_foreground(self, tree: Tree, name: object) -> Reading:
        """Asked only when the source's root is not the app's, since it costs round trips."""
        try:
            front = self._agent.read("/wda/activeAppInfo")["bundleId"]
            state = self._agent.read("~/wda/apps/state", {"bundleId": self._bundle})
        except Rejected:
            return Reading(self._parser.tree(None))
        system = any(node.owner == SPRINGBOARD for node in tree.nodes[:1])
        if front == self._bundle and not system:
            self._own_name = name
        incidents = []
        if self.state.running and state == NOT_RUNNING:
            self._log.append(f"{self._bundle} is no longer running; {front} is in front.")
            detail = f"{self._log[-1]} Its crash report is in Xcode's Devices window."
            incidents.append(Incident(kind=Incident.KIND_CRASH, detail=detail))
        self.state.running = state != NOT_RUNNING
        prompt = bool(windows(tree, pb.WINDOW_SYSTEM_DIALOG))
        return Reading(tree, "", incidents, "" if prompt or front == self._bundle else front)

    def screenshot(self) -> bytes | None:
        try:
            return base64.b64decode(self._agent.read("/screenshot"))
        except (Rejected, TypeError, ValueError):
            return None

    def offline(self) -> bool:
        """WebDriverAgent cannot tell."""
        return False

    def tap(self, point: Point) -> None:
        self._agent.act("~/wda/tap", point._asdict())

    def double_tap(self, point: Point) -> None:
        self._agent.act("~/wda/doubleTap", point._asdict())

    def hold(self, point: Point) -> None:
        self._agent.act("~/wda/touchAndHold", point._asdict() | {"duration": 1.0})

    def swipe(self, start: Point, end: Point, kind: Swipe) -> None:
        hold, move, rest = _TIMING_MS[kind]
        steps = [
            {"type": "pointerMove", "duration": 0, **start._asdict()},
            {"type": "pointerDown"},
            {"type": "pause", "duration": hold},
            {"type": "pointerMove", "duration": move, **end._asdict()},
            {"type": "pause", "duration": rest},
            {"type": "pointerUp"},
        ]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self._agent.act("~/actions", {"actions": [finger | {"actions": steps}]})

    def follow_focus(self) -> None:
        self._follows_focus = True

    def insist_on_visibility(self, insists: bool) -> None:
        self._sources.insists = insists

    def has_focus(self, field: Node) -> bool:
        return _is_at(field, self._focused_box())

    def _focused_box(self) -> Box | None:
        """The source's own flag is for tvOS, and says nothing of the keyboard."""
        try:
            element = self._agent.read("~/element/active")["ELEMENT"]
            rect = self._agent.read(f"~/element/{element}/rect")
        except Rejected:
            return None
        x, y, width, height = (int(rect[name]) for name in ("x", "y", "width", "height"))
        self._focused_element = element
        return Box(x, y, x + width, y + height)

    def write(self, field: Node, text: str, *, replace: bool) -> None:
        element = f"~/element/{self._focused_element}"
        if replace and field.value:
            self._agent.act(f"{element}/clear")
        if text:
            self._agent.act(f"{element}/value", {"value": list(text)}, len(text) * _SECONDS_A_KEY)

    def value_of(self, field: Node) -> str:
        return field.value

    def press(self, chord: Chord) -> None:
        if chord.key == "home":
            self._agent.act("/wda/homescreen")
        else:
            self._agent.act("~/wda/keys", {"value": [_KEYS[chord.key]]})

    def back(self, tree: Tree) -> None:
        """The bar's first button may be Edit or a menu, so only one that says Back is tapped."""
        bars = [
            index for index, node in enumerate(tree.nodes) if node.class_name == "NavigationBar"
        ]
        if point := next(_buttons(tree, bars, _BACK), None):
            self.tap(point)
        else:
            height = tree.height // 3
            self.swipe(Point(1, height), Point(tree.width * 4 // 5, height), Swipe.SCROLL)

    def hide_keyboard(self, tree: Tree) -> None:
        """WebDriverAgent's own way presses a key such as Return, which can submit the form."""
        parts = windows(tree, pb.WINDOW_KEYBOARD)
        bars = [index for index in parts if tree.nodes[index].class_name == "Toolbar"]
        keys = _buttons(tree, parts, _HIDE_KEY)
        if point := next(keys, None) or next(_buttons(tree, bars, _DONE), None):
            self.tap(point)
        elif area := geometry.open_area(tree, None, DIRECTION_UP):
            # Many forms drop the keyboard when scrolled. Downwards could close a sheet.
            share = min(0.3, _NUDGE / area.height)
            self.swipe(*geometry.path(area, DIRECTION_UP, share), Swipe.SCROLL)

    def rotate(self, landscape: bool) -> None:
        self._orientation = self._orientation or self._agent.read("~/orientation")
        self._agent.act("~/orientation", {"orientation": "LANDSCAPE" if landscape else "PORTRAIT"})

    def open_link(self, url: str) -> None:
        self._agent.act("~/url", {"url": url, "bundleId": self._bundle})

    def close(self) -> Sequence[str]:
        if self._orientation:
            self._agent.read("~/orientation", {"orientation": self._orientation})
        return [*self._log, *self._sources.log, *self.state.undo.run()]


def _is_at(field: Node, focused: Box | None) -> bool:
    box = box_of(field)
    return focused is not None and focused.clip(box).area > 0.9 * box.area


def _parse(source: object) -> Tree:
    """A bar that only closes the keyboard is part of it, lest its Done be taken for a submit."""
    tree = parse_dump(json.dumps(source).encode())
    tree.judged_by_layout = isinstance(source, dict) and IS_LEAN in source
    if isinstance(source, dict) and _FOCUS in source:
        for node in (node for node in tree.nodes if node.role == pb.ROLE_FIELD):
            node.state.focused = _is_at(node, source[_FOCUS])
    if keyboard := geometry.keyboard_box(tree):
        for index, node in enumerate(tree.nodes):
            gap = keyboard.top - node.bounds.bottom
            if node.class_name == "Toolbar" and -2 <= gap <= _SUGGESTIONS_HEIGHT:
                inside = (tree.nodes[below] for below in subtree(tree, index)[1:])
                controls = {
                    n.name.lower() for n in inside if n.clickable or n.role == pb.ROLE_FIELD
                }
                if controls <= _DONE | _STEPS:
                    node.window = pb.WINDOW_KEYBOARD
    return tree


def _buttons(tree: Tree, within: Sequence[int], names: set[str]) -> Iterator[Point]:
    for index in (below for root in within for below in subtree(tree, root)):
        node = tree.nodes[index]
        named = node.role == pb.ROLE_BUTTON and {node.key.lower(), node.name.lower()} & names
        if named and (point := geometry.tap_point(tree, index)):
            yield point
