"""Works out what each window of an Android dump is. A dump gives them no type, and no order.

Android leaves out the windows beneath a modal one. So a window that is listed beside the app's own
covers only itself, unless it is plainly a dialog.
"""

import re
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import NamedTuple

from device_agent.dumps import EVERYWHERE, DumpError, RawNode
from trodden_core.datamodel.roles import OVERLAYS
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

SYSTEM_UI = "com.android.systemui"
AUTOFILL = "autofill_dataset_picker"
"""The id of the list of saved entries that drops from a field."""
_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
_SYSTEM = re.compile(
    r"^android$|permissioncontroller|packageinstaller|\.security\.|securitypermission"
    r"|securitycenter|systemmanager|permissionmanager|intentresolver|^com\.android\.systemui$"
)
_KEYBOARDS = re.compile(
    r"inputmethod|\.(sec)?ime\b|honeyboard|swiftkey|securitykeyboard|\.input(_\w+)?$"
)
_BAR_ID = re.compile(r"/(status_bar|navigation_bar_frame|taskbar_container|navbuttons_view)$")
_DIALOG_ID = re.compile(
    r"/(parentPanel|alertTitle|design_bottom_sheet|touch_outside)$|^android:id/button[123]$"
)
_LAYERS = (
    pb.WINDOW_APP,
    pb.WINDOW_APP_DIALOG,
    pb.WINDOW_APP_OVERLAY,
    pb.WINDOW_KEYBOARD,
    pb.WINDOW_SYSTEM_DIALOG,
    pb.WINDOW_SYSTEM_OVERLAY,
    pb.WINDOW_SYSTEM_BAR,
)


class Context(NamedTuple):
    """What a live phone tells, and a saved dump does not."""

    app: str = ""
    keyboard: str = ""
    """The package of the chosen input method."""
    natural_size: tuple[int, int] = 0, 0
    """The display's width and height when it is not turned."""


class Window:
    def __init__(self, root: RawNode, screen: Box, app: str) -> None:
        self.root, self.screen = root, screen
        self.owner, self.box = root.get("package"), bounds(root)
        self.own = bool(app) and self.owner == app
        self.of_the_system = not self.own and bool(_SYSTEM.search(self.owner))
        self.kind: pb.Window.ValueType = pb.WINDOW_UNSPECIFIED

    @cached_property
    def ids(self) -> set[str]:
        return {node.attributes.get("resource-id", "") for node in self.root.walk()}

    @cached_property
    def shown(self) -> Box:
        """A bubble or a notification may be drawn in a clear window as large as the screen."""
        return (self.large and _around(filter(has_content, self.root.walk()))) or self.box

    @property
    def covers(self) -> Box:
        """The part of the screen that its nodes are cut to."""
        if self.kind in OVERLAYS:
            return self.shown.clip(self.screen)
        if self.kind == pb.WINDOW_KEYBOARD:
            # Beside real keys, as on an emulator, it is a narrow strip in a wide window.
            parts = (n for n in self.root.walk() if not n.children or n.get("clickable") == "true")
            drawn = _around(n for n in parts if n.get("resource-id") != "android:id/parentPanel")
            if drawn and 2 * drawn.width < self.screen.width:
                return drawn.clip(self.screen)
        return self.screen

    def share(self, box: Box) -> float:
        return box.area / (self.screen.area or 1)

    @property
    def small(self) -> bool:
        """No more than a handle, a ball or a strip along an edge."""
        return self.share(self.box) < (0.08 if self.spans else 0.05)

    @property
    def spans(self) -> bool:
        box, screen = self.box, self.screen
        return box.width >= 0.95 * screen.width or box.height >= 0.95 * screen.height

    @property
    def framed(self) -> bool:
        """It is an activity or a dialog, and no pop-up."""
        return "android:id/content" in self.ids

    @property
    def large(self) -> bool:
        return self.share(self.box) > 0.5

    @property
    def empty(self) -> bool:
        """A dimmer's mask, a strip that watches for gestures, or an app that only draws."""
        nodes = self.root.walk()
        if self.small:
            return not any(has_content(node) or node.get("clickable") == "true" for node in nodes)
        return not any(map(has_content, nodes))

    @property
    def is_bar(self) -> bool:
        """Since Android 12L the launcher may draw the navigation bar."""
        named = any(map(_BAR_ID.search, self.ids)) and not self.framed
        return self.share(self.box) < 0.15 and (named or (self.spans and self.owner == SYSTEM_UI))

    @property
    def has_dialog_ids(self) -> bool:
        return any(map(_DIALOG_ID.search, self.ids))

    @property
    def centred(self) -> bool:
        box, screen = self.shown, self.screen
        across = abs(box.left + box.right - screen.right) < 0.04 * screen.width
        down = abs(box.top + box.bottom - screen.bottom) < 0.1 * screen.height
        return across and down and f"android:id/{AUTOFILL}" not in self.ids

    @property
    def floats(self) -> bool:
        box, screen = self.box, self.screen
        if screen.width > screen.height and box.top == 0 and self.share(box) > 0.25:
            return False  # It is letterboxed, or lies between a cut-out and a bar.
        inset = box.left > 0 or box.top > 0.1 * screen.bottom or box.right < screen.right
        return (self.share(box) < 0.8 and inset) or (box.left > 0 and box.top > 0)


def find_windows(dump: RawNode, context: Context) -> tuple[Box, list[Window]]:
    """The screen, and its windows from the bottom up."""
    roots = _on_the_main_display(_roots(dump))
    screen = _screen(roots, turned(context.natural_size, dump.get("rotation")))
    windows = [Window(root, screen, context.app) for root in roots]
    for window in windows:
        if window.is_bar:
            window.kind = pb.WINDOW_SYSTEM_BAR
        elif _is_keyboard(window, windows, context):
            window.kind = pb.WINDOW_KEYBOARD
    rest = [window for window in windows if not window.kind]
    front = _front(rest, live=bool(context.app))
    for window in rest:
        if window is front or not window.empty:
            window.kind = _kind(window, front)
    kept = [window for window in windows if window.kind]
    return screen, sorted(kept, key=lambda window: (_LAYERS.index(window.kind), -window.box.area))


def turned(size: tuple[int, int], rotation: object) -> tuple[int, int]:
    """A rotation counts quarter turns."""
    return (size[1], size[0]) if str(rotation) in ("1", "3") else size


def bounds(node: RawNode) -> Box:
    written = node.attributes.get("bounds", "[0,0][0,0]")
    match = _BOUNDS.fullmatch(written)
    if match is None:
        raise DumpError(f'bounds read "[left,top][right,bottom]", not "{written[:40]}"', node.line)
    left, top, right, bottom = match.groups()
    return Box(int(left), int(top), int(right), int(bottom))


def has_content(node: RawNode) -> bool:
    control = node.get("clickable") == "true" and "Layout" not in node.get("class")
    return bool(node.get("text") or node.get("content-desc") or control)


def _around(nodes: Iterable[RawNode]) -> Box | None:
    boxes = [box for box in map(bounds, nodes) if box.area]
    return reduce(Box.union, boxes) if boxes else None


def _roots(node: RawNode) -> list[RawNode]:
    if "bounds" in node.attributes and node.tag != "hierarchy":
        return [node]
    return [root for child in node.children for root in _roots(child)]


def _on_the_main_display(roots: list[RawNode]) -> list[RawNode]:
    """Taps and screenshots reach no other, such as a cover screen or a cast."""
    displays = [root.get("display-id", "0").zfill(10) for root in roots]
    main = min(displays, default="")
    return [root for root, display in zip(roots, displays, strict=True) if display == main]


def _screen(roots: list[RawNode], size: tuple[int, int]) -> Box:
    """A dump does not state the screen's size, and may reach no lower than a centred dialog."""
    boxes = [bounds(root).clip(EVERYWHERE) for root in roots]
    lowest = max(boxes, key=lambda box: (box.bottom, box.area), default=Box(0, 0, 0, 0))
    if not any(size) and 0 < lowest.left < lowest.right // 5:
        size = lowest.right + lowest.left, lowest.bottom + lowest.top
    return reduce(Box.union, boxes, Box(0, 0, *size))


def _is_keyboard(window: Window, windows: list[Window], context: Context) -> bool:
    """Several makers put up a keyboard of their own for a password, whichever one is chosen."""
    if "android:id/inputArea" in window.ids:
        return True
    named = window.owner == context.keyboard or _KEYBOARDS.search(window.owner)
    if not (window.owner and named) or window.own:
        return False
    # A keyboard's own settings are an ordinary screen.
    over_an_app = (other.owner != window.owner and other.large for other in windows)
    return window.box.top > 0 or any(over_an_app)


def _front(windows: list[Window], *, live: bool) -> Window | None:
    """The app's main window, or else that of whatever has taken its place."""
    if live:  # Between two screens, a handle or a floating ball may be all that is listed.
        windows = [each for each in windows if each.own or not each.small]

    def rank(window: Window) -> tuple[object, ...]:
        shows = not (window.small or window.empty)
        return window.own, shows, not window.of_the_system, window.box.area

    owner = max(windows, key=rank).owner if windows else None
    own = (window for window in windows if window.owner == owner)
    return max(own, key=lambda each: (each.large, not each.empty, each.box.area), default=None)


def _kind(window: Window, front: Window | None) -> pb.Window.ValueType:
    system = window.of_the_system
    if window is not front and not _is_modal(window, front):
        own = front and window.owner == front.owner and not system
        return pb.WINDOW_APP_OVERLAY if own else pb.WINDOW_SYSTEM_OVERLAY
    if system:
        return pb.WINDOW_SYSTEM_DIALOG
    return pb.WINDOW_APP_DIALOG if window.has_dialog_ids or window.floats else pb.WINDOW_APP


def _is_modal(window: Window, front: Window | None) -> bool:
    if window.has_dialog_ids or window.share(window.shown) > 0.5:
        return True
    related = window.of_the_system or (front is not None and window.owner == front.owner)
    # Another app's picture-in-picture is framed too.
    return not window.small and (window.centred or (window.framed and (related or window.large)))
