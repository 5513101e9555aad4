"""Converts the XML or JSON page source of WebDriverAgent or Appium into Trodden's tree."""

import math
import re
from collections.abc import Iterator
from functools import reduce

from device_agent.dumps import EVERYWHERE, DumpError, RawNode, platform_of, read_dump
from device_agent.phone.pickers import mark_pickers
from trodden_core.collector import collector_paused
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

FIELDS = ("TextField", "SecureTextField", "SearchField", "TextView")
_ROLES = {
    kind: role
    for kinds, role in (
        ("StaticText", pb.ROLE_TEXT),
        ("Image", pb.ROLE_IMAGE),
        ("Button Key MenuItem Icon", pb.ROLE_BUTTON),
        ("Link", pb.ROLE_LINK),
        ("Tab", pb.ROLE_TAB),
        (" ".join(FIELDS), pb.ROLE_FIELD),
        ("CheckBox", pb.ROLE_CHECKBOX),
        ("RadioButton", pb.ROLE_RADIO),
        ("Switch Toggle", pb.ROLE_SWITCH),
        ("PickerWheel PopUpButton ComboBox", pb.ROLE_SELECT),
        ("Slider", pb.ROLE_SLIDER),
        ("ActivityIndicator ProgressIndicator", pb.ROLE_PROGRESS),
        ("Table CollectionView", pb.ROLE_LIST),
        ("Cell", pb.ROLE_ROW),
        ("TabBar", pb.ROLE_NAVIGATION),
        ("NavigationBar Toolbar", pb.ROLE_BAR),
    )
    for kind in kinds.split()
}
_TRAITS = {
    "Button": pb.ROLE_BUTTON,
    "Link": pb.ROLE_LINK,
    "Header": pb.ROLE_HEADING,
    "SearchField": pb.ROLE_FIELD,
}
_WINDOWS = {
    "Alert": pb.WINDOW_APP_DIALOG,
    "Sheet": pb.WINDOW_APP_DIALOG,
    "Dialog": pb.WINDOW_APP_DIALOG,
    "Popover": pb.WINDOW_APP_DIALOG,
    "Keyboard": pb.WINDOW_KEYBOARD,
    "StatusBar": pb.WINDOW_SYSTEM_BAR,
}
# These lie beside the Keyboard. The suggestions repeat what was typed, and the card about sliding
# to type has a Continue button.
KEYBOARD_PARTS = {
    "SystemInputAssistantView",
    "UIContinuousPathIntroductionView",
    "UIKeyboardLayoutStar Preview",
}
_INPUT_TYPES = {"SecureTextField": "password", "SearchField": "search", "TextView": "multiline"}
_SCROLLERS = {"ScrollView", "Table", "CollectionView", "WebView"}
_BARS = {"NavigationBar", "TabBar", "Toolbar"}
_MOST_BARS = 50
_UNTYPED = {"", "node", "Other", "Any", "Application", "Window", "AppiumAUT"}
_CONTROLS = (pb.ROLE_BUTTON, pb.ROLE_LINK, pb.ROLE_TAB, pb.ROLE_ROW, *TOGGLES)
SPRINGBOARD = "com.apple.springboard"
_SCROLL_BAR = re.compile(r"(Vertical|Horizontal) scroll bar, |(垂直|水平)滚动条")
# The system shows this within the app's own tree.
_SAVE_PASSWORD = re.compile(
    r"Save Password\?|Would you like to save this password|(存储|保存)密码？"
)
_PLACE = ("x", "y", "width", "height")
_FLAGS = ("visible", "enabled", "accessible", "focused", "selected")
_IN_JSON = {name: f"is{name.title()}" for name in _FLAGS}
"""XML writes `enabled="true"` where JSON writes `"isEnabled": "1"`."""
_WORD = re.compile(r"\w+")
_YES, _NO = ("true", "1"), ("false", "0")


def parse_dump(data: bytes) -> pb.Tree:
    return build_tree(read_dump(data))


@collector_paused()
def build_tree(dump: RawNode) -> pb.Tree:
    if platform_of(dump) != pb.PLATFORM_IOS:
        raise DumpError("this is an Android dump, not an iOS one", dump.line)
    tree = _Builder(dump).tree
    mark_pickers(tree)
    return tree


class _Builder:
    def __init__(self, dump: RawNode) -> None:
        nodes = list(dump.walk())
        for node in nodes:
            if node.children and _kind(node) == "Switch":
                _merge_switches(node)
        app = next((node for node in nodes if _box(node).clip(EVERYWHERE).area), dump)
        screen = _box(app).clip(EVERYWHERE)
        self.tree = pb.Tree(platform=pb.PLATFORM_IOS, width=screen.right, height=screen.bottom)
        self.owner = app.get("bundleId")
        if _kind(app) == "Application" and app.get("name") in (" ", "SpringBoard"):
            self.owner = self.owner or SPRINGBOARD
        self.typed = any(_kind(node) not in _UNTYPED for node in nodes)
        if _flag(app, "enabled") and not any(_flag(node, "visible") for node in nodes):
            _judge_by_layout(nodes, screen)
        self.outer_keys = set(map(id, _outer_keys(app)))
        self.bars = [_box(node) for node in nodes if _kind(node) in _BARS and _visible(node)]
        del self.bars[_MOST_BARS:]
        self.add(dump, -1, screen, screen, "")

    def add(self, raw: RawNode, parent: int, clip: Box, of_bars: Box, within: str) -> None:
        """A bar in a scroller is not cut to the part that scrolls, but to `of_bars`."""
        kind = _kind(raw)
        clip = of_bars if kind in _BARS else clip
        box = _box(raw).clip(clip)
        # A container is often reported invisible while its children show.
        structural = raw.children and (kind in _WINDOWS or kind in _SCROLLERS)
        if box.area and (_visible(raw) or (structural and any(map(_visible, raw.walk())))):
            node = self.tree.nodes.add()
            node.parent, node.class_name = parent, kind
            box.write_to(node.bounds)
            self.fill(node, raw, kind, within)
            parent = len(self.tree.nodes) - 1
        inner = clip
        if kind in _SCROLLERS:
            inner = box if within else self.between_bars(box)
        within = kind if kind in _BARS or kind in _WINDOWS or kind == "SegmentedControl" else within
        for child in raw.children:
            self.add(child, parent, inner, clip, within)

    def between_bars(self, box: Box) -> Box:
        """Content scrolls on beneath the bars, where a tap would hit the bar."""
        middle = (box.top + box.bottom) // 2
        for bar in self.bars:
            if bar.left <= box.left and bar.right >= box.right and bar.clip(box).area:
                if bar.bottom < middle:
                    box = box._replace(top=bar.bottom)
                elif bar.top > middle:
                    box = box._replace(bottom=bar.top)
        return box

    def window_of(self, raw: RawNode, kind: str) -> pb.Window.ValueType:
        if raw.get("name") in KEYBOARD_PARTS or id(raw) in self.outer_keys:
            return pb.WINDOW_KEYBOARD
        window = _WINDOWS.get(kind, pb.WINDOW_UNSPECIFIED)
        saving = kind == "Sheet" and _SAVE_PASSWORD.match(raw.get("label"))
        if window == pb.WINDOW_APP_DIALOG and (self.owner == SPRINGBOARD or saving):
            return pb.WINDOW_SYSTEM_DIALOG
        return window

    def fill(self, node: pb.Node, raw: RawNode, kind: str, within: str) -> None:
        if node.parent < 0:
            node.window, node.owner = pb.WINDOW_APP, self.owner
        if window := self.window_of(raw, kind):
            node.window, node.owner = window, self.owner
        get = raw.attributes.get
        label, name, value = get("label", ""), get("name", ""), get("value", "")
        if kind in ("Application", "Window") or _SCROLL_BAR.match(label):
            return
        traits = _WORD.findall(get("traits", ""))
        node.role = role = _role(raw, kind, traits, within)
        # XML gives the identifier as the name, or the label again where there is none.
        node.key = get("rawIdentifier") or get("identifier") or name * (name != label)
        node.scrollable = kind in _SCROLLERS
        unknown_leaf = not self.typed and not raw.children and bool(label or name)
        # React Native and Flutter report a touchable as an accessible element of no type.
        touchable = not role and bool(label) and _flag(raw, "accessible") in _YES
        node.clickable = role in _CONTROLS or touchable or unknown_leaf
        if _flag(raw, "enabled") in _NO:
            node.state.disabled = True
        if _flag(raw, "focused") in _YES:
            node.state.focused = True
        if _flag(raw, "selected") in _YES or "Selected" in traits:
            node.state.selected = True
        _fill_texts(node, raw, kind, label, value)


def _merge_switches(row: RawNode) -> None:
    """SwiftUI names a switch as wide as its row, where only the one inside it takes a tap."""
    inner = [child for child in row.children if _kind(child) == "Switch"]
    if len(inner) == 1:
        inner[0].attributes = row.attributes | {name: inner[0].get(name) for name in _PLACE}
        row.attributes = {"type": "Other", "visible": "0"}


def _outer_keys(app: RawNode) -> Iterator[RawNode]:
    """Those for dictation and the next keyboard lie below the Keyboard, in its window."""
    for window in app.children[1:]:
        nodes = list(window.walk())
        if keys := next((_box(n) for n in nodes if _kind(n) == "Keyboard" and _box(n).area), None):
            middle = (keys.top + keys.bottom) // 2
            yield from (n for n in nodes if _kind(n) == "Button" and _box(n).top > middle)


def _judge_by_layout(nodes: list[RawNode], screen: Box) -> None:
    """Says what shows and what is a control, for a source that leaves both out."""
    hidden: list[RawNode] = []
    for node in nodes:
        if not node.children and not _flag(node, "accessible"):
            node.attributes["accessible"] = "1"
        # The parts of a row that is out of view are said to lie at the top of its table.
        if _kind(node) == "Cell" and not _box(node).clip(screen).area:
            hidden.append(node)
        if _kind(node) == "Window":
            pages = [at for at, child in enumerate(node.children) if _is_a_page(child, screen)]
            hidden += node.children[: max(pages, default=0)]
    for node in (below for root in hidden for below in root.walk()):
        node.attributes["visible"] = "0"


def _is_a_page(node: RawNode, screen: Box) -> bool:
    """Each screen that is presented over another is a further child of the window."""
    if any(_kind(below) in _WINDOWS for below in node.walk()):
        return False
    # A toast or a floating button may also have a layer of its own, with less on it.
    parts = (below for below in node.walk() if _kind(below) not in _UNTYPED)
    boxes = [box for below in parts if (box := _box(below).clip(screen)).area]
    return bool(boxes) and reduce(Box.union, boxes).area > screen.area // 4


def _fill_texts(node: pb.Node, raw: RawNode, kind: str, label: str, value: str) -> None:
    role = node.role
    if role in (pb.ROLE_TEXT, pb.ROLE_HEADING):
        node.text = label or value or raw.get("name")
        return
    node.name = label
    if role == pb.ROLE_FIELD:
        node.input_type = _INPUT_TYPES.get(kind, "")
        node.hint = raw.get("placeholderValue")
        # An empty field's value is its placeholder, and a filled secure one shows only bullets.
        if node.input_type == "password" and not node.hint and "•" not in value:
            node.hint = value
        if value != node.hint:
            node.value = "•" * len(value) if node.input_type == "password" else value
    elif role in TOGGLES:
        node.state.checked = value in _YES
    elif role in (pb.ROLE_BUTTON, pb.ROLE_TAB) and value == "1":
        node.state.selected = True
    elif value != label:
        node.value = value


def _role(raw: RawNode, kind: str, traits: list[str], within: str) -> pb.Role.ValueType:
    role = _ROLES.get(kind, pb.ROLE_UNSPECIFIED)
    if role == pb.ROLE_BUTTON and within in ("TabBar", "SegmentedControl"):
        return pb.ROLE_TAB
    if kind == "TextView" and any(_kind(child) == "Link" for child in raw.children):
        return pb.ROLE_TEXT
    if not role and raw.get("placeholderValue"):
        return pb.ROLE_FIELD
    if traits and role in (pb.ROLE_UNSPECIFIED, pb.ROLE_TEXT):
        return next((role for trait, role in _TRAITS.items() if trait in traits), role)
    return role


def _kind(node: RawNode) -> str:
    return (node.attributes.get("type") or node.tag).removeprefix("XCUIElementType")


def _flag(node: RawNode, name: str) -> str:
    return node.attributes.get(name) or node.attributes.get(_IN_JSON[name], "")


def _visible(node: RawNode) -> bool:
    return _flag(node, "visible") not in _NO


def _box(node: RawNode) -> Box:
    try:
        x, y, width, height = map(_whole, map(node.attributes.get, _PLACE))
    except ValueError as error:
        raise DumpError("x, y, width and height must be numbers", node.line) from error
    return Box(x, y, x + width, y + height)


def _whole(written: str | None) -> int:
    """A view with no frame lies at infinity."""
    return int(number) if written and math.isfinite(number := float(written)) else 0
