"""Finds the views that are a list's items though no role says so: they repeat, or are marked."""

from collections import Counter
from collections.abc import Container
from itertools import groupby, pairwise

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import tokens
from trodden_core.datamodel.roles import FORM_CONTROLS, TOGGLES
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_MOST_WIDGETS_IN_A_GUESSED_ROW = 20
MOST_WIDGETS_READ = 40
_FEW_WIDGETS = 4
_ITEM_TOKENS = frozenset({"item", "entry", "result", "tile"})
HEADER_ROW_TOKENS = frozenset({"head", "header", "headers", "headings"})
_LIST_TOKENS = frozenset({"list", "items", "results", "entries", "rows"})
ENTRIES = FORM_CONTROLS - TOGGLES
_STRIPES = frozenset({"odd", "even", "active", "selected", "current", "unread", "done"})
_CARD_TOKENS = frozenset({"card", "tile", "col", "item"})
_LEADS = (pb.ROLE_HEADING, pb.ROLE_IMAGE)
NOT_ROWS = frozenset(
    {pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR, pb.ROLE_SECTION, pb.ROLE_ROW}
)


class WidgetIndex:
    def __init__(self, widgets: list[Widget], page: Page) -> None:
        self._widgets, self._before = widgets, page.counts_before(each.view for each in widgets)

    def count(self, view: View) -> int:
        return self._before[view.end] - self._before[view.order]

    def of(self, view: View) -> list[Widget]:
        start = self._before[view.order]
        return self._widgets[start : start + min(self.count(view), MOST_WIDGETS_READ)]


def repeated(
    parent: View, children: list[View], contents: WidgetIndex, page: Page
) -> list[list[View]]:
    if len(children) == 1:
        return [children] if _marked_as_items(parent, children, contents, page) else []
    groups: dict[tuple[object, ...], list[View]] = {}
    for child in children:
        if _may_be_a_row(child, contents):
            key = (tokens(child.node.key)[:1], child.node.level)
            groups.setdefault((child.role, child.clickable, child.kind, key), []).append(child)
    found = [
        group
        for group in groups.values()
        if (len(group) > 1 and _is_list(group, [contents.of(view) for view in group]))
        or _marked_as_items(parent, group, contents, page)
    ]
    return _with_their_like(found, children, contents) if page.web else found


def _may_be_a_row(view: View, contents: WidgetIndex) -> bool:
    holds_rows = bool(view.children) and view.children[0].role == pb.ROLE_ROW
    small = contents.count(view) <= _MOST_WIDGETS_IN_A_GUESSED_ROW
    return small and view.role not in NOT_ROWS and not holds_rows


def _is_list(views: list[View], members: list[list[Widget]]) -> bool:
    stacked = not any(one.box.level_with(other.box) for one, other in pairwise(views))
    if all(len(widgets) == 1 and len(widgets[0].texts) < 2 for widgets in members):
        tappable = all(w[0].interactive and not w[0].editable for w in members)
        return tappable and stacked and len(views) >= 3
    # The same fields under different headings are sections of a form.
    ignored = ENTRIES if members[0][0].role == pb.ROLE_HEADING else frozenset()
    heights = sorted(view.box.height for view in views)
    if recurs(members, ignored):
        return heights[-1] <= 4 * heights[0] and not _is_layout(views, members)
    if any(widget.role in ENTRIES for widgets in members for widget in widgets):
        return False
    # A link within a sentence does not make that sentence an item.
    titled = all(widgets[0].interactive or widgets[0].role in _LEADS for widgets in members)
    if not titled and all(any(w.interactive and w.view.node.inline for w in ws) for ws in members):
        return False
    shapes = Counter(
        tuple(dict.fromkeys((widget.role, len(widget.texts) > 1) for widget in widgets))
        for widgets in members
    )
    alike = 2 * max(shapes.values()) > len(views) and heights[-1] <= 3 * heights[0]
    tappable = all(any(widget.interactive for widget in widgets) for widgets in members)
    if not tappable and len(views) == 2:
        return alike and stacked and len(members[0]) == len(members[1])
    widths = sorted(view.box.width for view in views)
    return alike and (stacked or widths[-1] < 1.1 * widths[0])


def _is_layout(views: list[View], members: list[list[Widget]]) -> bool:
    """A page's columns, or its content between two bars, may share a link and still be no items."""
    widths = sorted(view.box.width for view in views)
    columns = all(one.box.level_with(other.box) for one, other in pairwise(views))
    titled = [widgets for widgets in members if any(w.role == pb.ROLE_HEADING for w in widgets)]
    if len(titled) != 1 or not any(widget.role in ENTRIES for widget in titled[0]):
        return columns and widths[-1] > 2 * widths[0] and max(map(len, members)) > _FEW_WIDGETS
    return sum(any(widget.role in ENTRIES for widget in widgets) for widgets in members) == 1


def _marked_as_items(parent: View, views: list[View], contents: WidgetIndex, page: Page) -> bool:
    """A list with one row repeats nothing, so only its markup can tell."""
    has_classes = page.web and (parent.node.class_name or views[0].node.class_name)
    if not (parent.node.key or views[0].node.key or has_classes):
        return False

    def markup(view: View) -> tuple[str, ...]:
        return tokens(f"{view.node.key} {view.node.class_name * page.web}")

    own = markup(views[0])
    listed = not _LIST_TOKENS.isdisjoint(markup(parent)[-1:]) and len(views) == len(parent.children)
    # A box called "topics" holds a "topic".
    listed |= any(f"{word}s" in parent.kind[-1:] for word in views[0].kind[-1:]) and page.web
    if not (listed or not _ITEM_TOKENS.isdisjoint(own[-1:])) or "form" in own:
        return False
    controls = (widget for widget in contents.of(views[0]) if widget.interactive)
    return _may_be_a_row(views[0], contents) and any(w.role not in ENTRIES for w in controls)


def _with_their_like(
    groups: list[list[View]], children: list[View], contents: WidgetIndex
) -> list[list[View]]:
    """A row may be larger than the rest, or have a class of its own, such as "odd" or "active"."""
    shapes: dict[tuple[object, ...], list[View]] = {}
    for child in children:
        if len(child.children) > 1 and child.role not in NOT_ROWS:
            shapes.setdefault(_shape(child), []).append(child)
    merged: dict[View, list[View]] = {}
    for group in groups:
        like = [each for each in shapes.get(_shape(group[0]), []) if _are_kin(each, group[0])]
        if _is_marked_as_an_item(group[0]):
            like += (each for each in children if each.kind and each.kind == group[0].kind)
        rows = sorted({*group, *like}, key=lambda view: view.order)
        merged.setdefault(rows[0], rows)
    if not groups:
        striped = [v for v in children if v.kind and v.kind[0] in _STRIPES]
        if len(striped) > 1 and _is_list(striped, [contents.of(view) for view in striped]):
            return [striped]
    return list(merged.values())


def _shape(view: View) -> tuple[object, ...]:
    return (
        view.box.width,
        view.role,
        *((each.role, each.kind) for each in view.children[:2]),
    )


def _are_kin(view: View, row: View) -> bool:
    if not HEADER_ROW_TOKENS.isdisjoint(view.markup) or "footer" in view.markup:
        return False
    own, other = (set(each.node.class_name.split()) for each in (view, row))
    return bool(own & other or (own | other and own | other <= _STRIPES))


def grids(children: list[View], contents: WidgetIndex) -> list[list[View]]:
    """The runs of views that each hold one line of a grid of cards."""

    def cards(line: View) -> list[View]:
        return [card for card in line.children if contents.count(card)]

    def kind(line: View) -> object:
        own = cards(line) if not line.role and line.children and line.children[0].children else []
        shapes = {(*_shape(card)[1:], card.kind, card.box.width // 4) for card in own}
        return (line.kind, *shapes) if len(shapes) == 1 and own[0].children else line

    found = []
    for _, run in groupby(children, kind):
        lines = list(run)
        *full, last = (len(cards(line)) for line in lines)
        if len(set(full)) != 1 or not 1 < full[0] >= last:
            continue
        members = [contents.of(card) for line in lines for card in cards(line)]
        if all(map(_is_a_card, members)) and (
            last < full[0] or recurs(members, ()) or is_table_row(lines[0])
        ):
            found.append(lines)
    return found


def _is_a_card(widgets: list[Widget]) -> bool:
    if any(widget.role in ENTRIES for widget in widgets):
        return False
    rich = len(widgets) > 1 or len(widgets[0].texts) > 1
    return rich and any(widget.interactive or widget.role in _LEADS for widget in widgets)


def marked_cards(children: list[View], contents: WidgetIndex) -> list[View]:
    """Items that are too few or too unlike to repeat, but that markup or place shows."""
    if len(children) == 1:
        return children if _is_lone_card(children[0], contents) else []
    items = [child for child in children if _is_marked_as_an_item(child)]
    alike = len({(item.kind, item.node.landmark) for item in items}) == 1
    if len(items) < 2 or not alike or "form" in items[0].markup:
        return []
    members = [contents.of(item) for item in items]
    entries = any(widget.role in ENTRIES for widgets in members for widget in widgets)
    acts = items[0].role != pb.ROLE_SECTION or recurs(members, ())
    return items if acts and not entries else []


def _is_marked_as_an_item(view: View) -> bool:
    if view.role == pb.ROLE_SECTION:
        return "card" in view.markup
    return view.node.landmark == "article" or not _ITEM_TOKENS.isdisjoint(view.kind[-1:])


def _is_lone_card(view: View, contents: WidgetIndex) -> bool:
    """Whether it is a titled card at the start of a line that has room for more."""
    outer = view.parent.box if view.parent else view.box
    room = 1.9 * view.box.width < outer.width and view.box.left - outer.left < 40
    if not room or view.box.height < 40 or not _may_be_a_row(view, contents):
        return False
    widgets = contents.of(view)
    marks = (*view.markup, *view.children[0].markup) if view.children else ()
    linked = any(widget.interactive and widget.texts for widget in widgets)
    titled = any(widget.titled for widget in widgets)
    return linked and titled and _is_a_card(widgets) and not _CARD_TOKENS.isdisjoint(marks)


def is_table_row(view: View) -> bool:
    first, last = view.children[0].box, view.children[-1].box
    return view.children[0].role != pb.ROLE_ROW and first.level_with(last)


def identity(widget: Widget) -> tuple[int, str]:
    return widget.role, normalize(widget.label) or widget.icon or widget.view.node.key


def recurs(members: list[list[Widget]], ignored: Container[int]) -> bool:
    """Whether most of them have the same control."""
    counts = Counter(
        name
        for widgets in members
        for name in {identity(w) for w in widgets if w.interactive and w.role not in ignored}
    )
    return 2 * max(counts.values(), default=0) > max(2, len(members))
