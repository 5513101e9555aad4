"""Converts a UI dump of uiautomator, uiautomator2 or Appium into Trodden's tree."""

import re
from functools import lru_cache

from device_agent.dumps import EVERYWHERE, DumpError, RawNode, platform_of, read_dump
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
_ROLES = [
    (re.compile(pattern), role)
    for pattern, role in (
        (r"EditText|AutoComplete|TextField$", pb.ROLE_FIELD),
        (r"Switch(Compat|Material)?$|ToggleButton$", pb.ROLE_SWITCH),
        (r"CheckBox$", pb.ROLE_CHECKBOX),
        (r"RadioButton$", pb.ROLE_RADIO),
        (r"Spinner$", pb.ROLE_SELECT),
        (r"SeekBar$|RatingBar$|Slider$", pb.ROLE_SLIDER),
        (r"ProgressBar$|ProgressIndicator$", pb.ROLE_PROGRESS),
        (r"Button$|\bChip$", pb.ROLE_BUTTON),
        (r"\$Tab$|TabView$", pb.ROLE_TAB),
        (r"RecyclerView$|ListView$|GridView$", pb.ROLE_LIST),
        (r"Toolbar$|ActionBarView$", pb.ROLE_BAR),
        (r"TabWidget$|TabLayout$|NavigationView$", pb.ROLE_NAVIGATION),
        (r"ImageView$|\.Image$", pb.ROLE_IMAGE),
        (r"TextView$", pb.ROLE_TEXT),
    )
]
# Most bars report a plain container class, and only their id says what they are.
_BAR_ID = re.compile(r"(tool|action|app|title|top|header)_?bar$", re.IGNORECASE)
_NAVIGATION_ID = re.compile(
    r"(bottom_?nav\w*|nav(igation)?_?view|tab_?(bar|layout)|\btabs)$", re.IGNORECASE
)
_SCROLLER = re.compile(r"ScrollView$|ViewPager2?$|RecyclerView$|ListView$|GridView$|WebView$")
_ADAPTER_VIEW = re.compile(r"ListView$|GridView$")
_SYSTEM_PROMPTS = re.compile(
    r"^android$|permissioncontroller|packageinstaller|\.security\.|securitypermission"
    r"|securitycenter|systemmanager|permissionmanager|intentresolver|^com\.android\.systemui$"
)
_KEYBOARDS = re.compile(r"inputmethod|\.ime\b|honeyboard|swiftkey|\.input(_\w+)?$")
_DIALOG_IDS = {"parentPanel", "alertTitle", "design_bottom_sheet", "touch_outside"}
_LAYERS = (
    pb.WINDOW_APP,
    pb.WINDOW_APP_DIALOG,
    pb.WINDOW_KEYBOARD,
    pb.WINDOW_SYSTEM_DIALOG,
    pb.WINDOW_SYSTEM_BAR,
)
_MASKS = frozenset("•●*·")


def parse_dump(data: bytes, *, keyboard: str = "") -> pb.Tree:
    """`keyboard` is the input method's package, where it is known."""
    return build_tree(read_dump(data), keyboard=keyboard)


def build_tree(dump: RawNode, *, keyboard: str = "") -> pb.Tree:
    if platform_of(dump) != pb.PLATFORM_ANDROID:
        raise DumpError("this is an iOS dump, not an Android one", dump.line)
    roots = _roots(dump)
    screen = _screen(roots)
    tree = pb.Tree(platform=pb.PLATFORM_ANDROID, width=screen.right, height=screen.bottom)
    roots = _without_masks(roots, screen)
    windows = [(_window(root, screen, keyboard, alone=len(roots) == 1), root) for root in roots]
    windows.sort(key=lambda pair: (_LAYERS.index(pair[0]), -_box(pair[1]).area))
    for window, root in windows:
        first = len(tree.nodes)
        _add(tree, root, -1, screen)
        for node in tree.nodes[first:]:
            if node.parent < 0:
                node.window, node.owner = window, root.get("package")
    return tree


def _without_masks(roots: list[RawNode], screen: Box) -> list[RawNode]:
    """A screen dimmer's mask is a window with nothing in it, and so is an app that only draws."""
    full = [root for root in roots if any(map(_has_content, root.walk()))]
    bars = all(_window(root, screen, "", alone=False) == pb.WINDOW_SYSTEM_BAR for root in full)
    return roots if bars else full


def _roots(node: RawNode) -> list[RawNode]:
    if "bounds" in node.attributes and node.tag != "hierarchy":
        return [node]
    return [root for child in node.children for root in _roots(child)]


def _box(node: RawNode) -> Box:
    bounds = node.get("bounds", "[0,0][0,0]")
    match = _BOUNDS.fullmatch(bounds)
    if match is None:
        raise DumpError(f'bounds read "[left,top][right,bottom]", not "{bounds[:40]}"', node.line)
    return Box(*map(int, match.groups()))


def _screen(roots: list[RawNode]) -> Box:
    """A dump does not state the screen's size, and may hold only a dialog, which is centred."""
    boxes = [_box(root).clip(EVERYWHERE) for root in roots] or [Box(0, 0, 0, 0)]
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    if 0 < left < right // 5:
        right, bottom = right + left, bottom + top
    return Box(0, 0, max(right, 0), max(bottom, 0))


def _has_content(node: RawNode) -> bool:
    control = node.get("clickable") == "true" and "Layout" not in node.get("class")
    return bool(node.get("text") or node.get("content-desc") or control)


def _window(root: RawNode, screen: Box, keyboard: str, *, alone: bool) -> pb.Window.ValueType:
    box, package = _box(root), root.get("package")
    ids = {node.get("resource-id").rpartition("/")[2] for node in root.walk()}
    small = box.area < 0.8 * screen.area
    if package == keyboard if keyboard else _KEYBOARDS.search(package):
        # A keyboard's own settings are an ordinary screen.
        if "inputArea" in ids or not alone:
            return pb.WINDOW_KEYBOARD
    elif package == "com.android.systemui" and box.area < 0.15 * screen.area:
        return pb.WINDOW_SYSTEM_BAR
    elif _SYSTEM_PROMPTS.search(package):
        return pb.WINDOW_SYSTEM_DIALOG
    if ids & _DIALOG_IDS:
        return pb.WINDOW_APP_DIALOG
    floats = small or (alone and box.left > 0 and box.top > 0)
    # Beside other windows, one that takes no input is a tooltip or a message.
    takes_input = alone or any(node.get("clickable") == "true" for node in root.walk())
    inset = box.left > 0 or box.top > 0.1 * screen.bottom or box.right < screen.right
    return pb.WINDOW_APP_DIALOG if floats and takes_input and inset else pb.WINDOW_APP


def _add(tree: pb.Tree, raw: RawNode, parent: int, clip: Box, *, tapped: bool = False) -> None:
    get = raw.attributes.get
    box = _box(raw).clip(clip)
    widget = get("class") or raw.tag
    # A child can be drawn though its parent has no size, as in React Native and web views.
    if box.area and "false" not in (get("visible-to-user"), get("displayed")):
        node = tree.nodes.add(parent=parent, bounds=box.rect(), class_name=widget)
        parent = len(tree.nodes) - 1
        _fill(node, raw, widget)
        if tapped:
            node.clickable = True
    if get("scrollable") == "true" or _scrolls(widget):
        clip = box
    # These lists take the taps of their rows.
    items = widget.endswith("View") and bool(_ADAPTER_VIEW.search(widget))
    current_tab = _current_tab(raw.children)
    drawer = _open_drawer(raw) if widget.endswith("DrawerLayout") else None
    for child in _drawn_order(raw.children):
        start = len(tree.nodes)
        _add(tree, child, parent, clip, tapped=items or child is current_tab)
        if drawer and child is not drawer:
            for node in tree.nodes[start:]:
                node.covered = True


def _open_drawer(layout: RawNode) -> RawNode | None:
    """An open drawer keeps taps from the content, which the dump still lists."""
    whole = _box(layout)
    for child in layout.children:
        box = _box(child).clip(whole)
        tall = box.height > 0.85 * whole.height
        narrow = 0.2 < box.width / max(1, whole.width) < 0.95
        if tall and narrow and any(map(_has_content, child.walk())):
            return child
    return None


def _current_tab(siblings: list[RawNode]) -> RawNode | None:
    """Material's tab bars report the selected tab as not clickable."""
    inert = [node for node in siblings if node.get("clickable") != "true"]
    if len(inert) != 1 or len(siblings) < 2 or len({node.get("class") for node in siblings}) > 1:
        return None
    boxes = [_box(node) for node in siblings]
    widths = [box.width for box in boxes]
    alike = len({(box.top, box.bottom) for box in boxes}) == 1 and max(widths) < 1.3 * min(widths)
    selected = any(node.get("selected") == "true" for node in inert[0].walk())
    return inert[0] if alike and (selected or len(siblings) > 2) else None


def _drawn_order(children: list[RawNode]) -> list[RawNode]:
    if len(children) > 1 and all(child.get("drawing-order").isdecimal() for child in children):
        return sorted(children, key=lambda child: child.get("drawing-order").zfill(6))
    return children


@lru_cache(maxsize=1024)
def _scrolls(widget: str) -> bool:
    return bool(_SCROLLER.search(widget))


@lru_cache(maxsize=4096)
def _role(widget: str, key: str) -> pb.Role.ValueType:
    role = next((role for pattern, role in _ROLES if pattern.search(widget)), pb.ROLE_UNSPECIFIED)
    if not role and _NAVIGATION_ID.search(key):
        return pb.ROLE_NAVIGATION
    return pb.ROLE_BAR if not role and _BAR_ID.search(key) else role


def _fill(node: pb.Node, raw: RawNode, widget: str) -> None:
    flags = {name for name, value in raw.attributes.items() if value == "true"}
    node.key = raw.get("resource-id").rpartition(":id/")[2]
    node.name = raw.get("content-desc")
    node.hint = raw.get("hint") or raw.get("tooltip-text")
    role = pb.ROLE_FIELD if flags & {"editable", "password"} else _role(widget, node.key)
    if "checkable" in flags and role not in TOGGLES:
        role = pb.ROLE_CHECKBOX
    elif "heading" in flags and role in (pb.ROLE_UNSPECIFIED, pb.ROLE_TEXT):
        role = pb.ROLE_HEADING
    node.role = role
    node.clickable = role != pb.ROLE_LIST and bool(flags & {"clickable", "long-clickable"})
    node.scrollable = "scrollable" in flags
    for state in flags & {"checked", "selected", "focused"}:
        setattr(node.state, state, True)
    if raw.get("enabled") == "false":
        node.state.disabled = True
    if role == pb.ROLE_FIELD:
        _fill_field(node, raw, flags)
    elif role in (pb.ROLE_SLIDER, pb.ROLE_PROGRESS):
        node.value = raw.get("text")
    else:
        node.text = raw.get("text")


def _fill_field(node: pb.Node, raw: RawNode, flags: set[str]) -> None:
    """An empty field reports its hint as its text."""
    text, password = raw.get("text"), "password" in flags
    unmasked = password and len(text) > 1 and not _MASKS & set(text)
    if "showing-hint" in flags or text == node.hint or (unmasked and "hint" not in raw.attributes):
        node.hint = node.hint or text
    else:
        node.value = "•" * len(text) if password else text
    node.error = raw.get("error-text") or raw.get("error")
    if password:
        node.input_type = "password"
