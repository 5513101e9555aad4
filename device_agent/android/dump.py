"""Converts a UI dump of uiautomator, uiautomator2 or Appium into Trodden's tree."""

import re
from functools import lru_cache

from device_agent.android.windows import Context, bounds, find_windows, has_content
from device_agent.dumps import DumpError, RawNode, platform_of, read_dump
from device_agent.phone.nodes import path_to_root
from device_agent.phone.pickers import mark_pickers
from trodden_core.collector import collector_paused
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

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
_PROSE = re.compile(r"(?:\S+\s+){3}\S|[\u3400-\u9fff].{7}")
_MASKS = frozenset("•●*·")
_STATES = frozenset({"checked", "selected", "focused"})
_SAVED = Context()


def parse_dump(data: bytes, context: Context = _SAVED) -> pb.Tree:
    return build_tree(read_dump(data), context)


@collector_paused()
def build_tree(dump: RawNode, context: Context = _SAVED) -> pb.Tree:
    if platform_of(dump) != pb.PLATFORM_ANDROID:
        raise DumpError("this is an iOS dump, not an Android one", dump.line)
    screen, windows = find_windows(dump, context)
    tree = pb.Tree(platform=pb.PLATFORM_ANDROID, width=screen.right, height=screen.bottom)
    for window in windows:
        first = len(tree.nodes)
        _add(tree, window.root, -1, window.covers)
        for node in tree.nodes[first:]:
            if node.parent < 0:
                node.window, node.owner = window.kind, window.owner
    mark_pickers(tree)
    return tree


def _add(tree: pb.Tree, raw: RawNode, parent: int, clip: Box, *, tapped: bool = False) -> None:
    get = raw.attributes.get
    box = bounds(raw).clip(clip)
    widget = get("class") or raw.tag
    # A child can be drawn though its parent has no size, as in React Native and web views.
    if box.area and "false" not in (get("visible-to-user"), get("displayed")):
        node = tree.nodes.add()
        node.parent, node.class_name = parent, widget
        box.write_to(node.bounds)
        parent = len(tree.nodes) - 1
        _fill(node, raw, widget)
        if tapped:
            node.clickable = True
    if not raw.children:
        return
    if get("scrollable") == "true" or _scrolls(widget):
        clip = box
    # These lists take the taps of their rows.
    items = widget.endswith("View") and bool(_ADAPTER_VIEW.search(widget))
    # A web view gives its plain lists and tables the same classes.
    items = items and not any(
        "WebView" in tree.nodes[i].class_name for i in path_to_root(tree, parent)
    )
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
    whole = bounds(layout)
    for child in layout.children:
        box = bounds(child).clip(whole)
        tall = box.height > 0.85 * whole.height
        narrow = 0.2 < box.width / max(1, whole.width) < 0.95
        if tall and narrow and any(map(has_content, child.walk())):
            return child
    return None


def _current_tab(siblings: list[RawNode]) -> RawNode | None:
    """Material's tab bars report the selected tab as not clickable."""
    inert = [node for node in siblings if node.get("clickable") != "true"]
    if len(inert) != 1 or len(siblings) < 2 or len({node.get("class") for node in siblings}) > 1:
        return None
    boxes = [bounds(node) for node in siblings]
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
    get = raw.attributes.get
    node.key = key = get("resource-id", "").rpartition(":id/")[2]
    node.name = get("content-desc", "")
    node.hint = get("hint") or get("tooltip-text", "")
    role = pb.ROLE_FIELD if "editable" in flags or "password" in flags else _role(widget, key)
    if "checkable" in flags and role not in TOGGLES:
        role = pb.ROLE_CHECKBOX
    elif "heading" in flags and role in (pb.ROLE_UNSPECIFIED, pb.ROLE_TEXT):
        role = pb.ROLE_HEADING
    node.role = role
    node.clickable = role != pb.ROLE_LIST and ("clickable" in flags or "long-clickable" in flags)
    node.scrollable = "scrollable" in flags
    for state in flags & _STATES:
        setattr(node.state, state, True)
    if get("enabled") == "false":
        node.state.disabled = True
    if role == pb.ROLE_FIELD:
        _fill_field(node, raw, flags)
    elif role in (pb.ROLE_SLIDER, pb.ROLE_PROGRESS):
        node.value = get("text", "")
    else:
        node.text = get("text", "")
        # A link has no node, but makes its text focusable.
        texts = role == pb.ROLE_TEXT or role in TOGGLES
        node.may_hold_links = texts and "focusable" in flags and bool(_PROSE.search(node.text))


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
