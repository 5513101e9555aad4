"""Finds a screen's navigation bars, forms, section headings and titles."""

from itertools import count, pairwise

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import caption, distinct, has_word, tokens
from trodden_core.datamodel.roles import TEXTS
from trodden_core.text import shorten, tidy
from trodden_core.v1 import tree_pb2 as pb

_BARS = (pb.ROLE_BAR, pb.ROLE_NAVIGATION)
_MENUS = frozenset({"navbar", "sidenav"})


def infer_bars(page: Page) -> None:
    """Many phone toolkits give their bars no type, but they lie where bars do."""
    for view in page.views:
        box = view.box
        if page.web or view.role or view.clickable or view.window != pb.WINDOW_APP:
            continue
        if box.width < 0.95 * page.width or not 0.04 < box.height / (page.height or 1) < 0.13:
            continue
        if any(each.node.scrollable or each.role == pb.ROLE_LIST for each in view.ancestors(30)):
            continue
        tabs = [child for child in view.children if child.content]
        if box.top < 0.06 * page.height and view.content:
            view.role = pb.ROLE_BAR
        elif box.bottom > 0.93 * page.height and len(tabs) >= 3:
            widths = sorted(tab.box.width for tab in tabs)
            if widths[-1] < 1.3 * widths[0] and sum(tab.clickable for tab in tabs) >= len(tabs) - 1:
                view.role = pb.ROLE_NAVIGATION


def hide_beneath_bars(page: Page) -> None:
    """On a phone, content scrolls on under a bar, where a tap would hit the bar."""
    if page.web:
        return
    bars: list[View] = []
    scrolled: set[View] = set()
    for view in page.views:
        parent = view.parent
        if parent and (parent in scrolled or parent.node.scrollable or parent.role == pb.ROLE_LIST):
            scrolled.add(view)
        elif view.role in _BARS and view.content and 5 * view.box.height < page.height:
            bars.append(view)
    for view in scrolled if bars else ():
        over = (bar for bar in bars[:4] if bar.layer is view.layer and not bar.holds(view))
        if any(
            bar.box.has_centre_of(view.box) and bar.box.width > view.box.width / 2 for bar in over
        ):
            view.hide()


def mark_regions(widgets: list[Widget], page: Page) -> None:
    in_bars: set[View] = set()
    forms: dict[View, int] = {}
    numbers = count(1)
    for view in page.views:
        parent = view.parent if view.layer is not view else None
        menu = view.role == pb.ROLE_LIST and page.web and not _MENUS.isdisjoint(view.markup)
        if view.role in _BARS or menu or parent in in_bars:
            in_bars.add(view)
        if view.role == pb.ROLE_FORM:
            forms[view] = next(numbers)
        elif parent in forms:
            forms[view] = forms[parent]
    for widget in widgets:
        widget.navigation = widget.view in in_bars
        widget.form = forms.get(widget.view, 0)
    _mark_sections(widgets, page)


def _mark_sections(widgets: list[Widget], page: Page) -> None:
    """A heading titles what follows it in the nearest container that holds more than itself.

    A row's heading is its name, and titles only a list within that row.
    """
    starts = [
        (view.order, view, view.name, 0)
        for view in page.views
        if view.role == pb.ROLE_SECTION and view.name
    ]
    for widget, following in pairwise(widgets):
        if is_heading(widget) or (_expands_section(widget) and not widget.item):
            scope = next(
                (v for v in widget.view.ancestors(8) if _reaches(v, widget, following)), None
            )
            # The title in a bar names the screen, not a part of it.
            if scope and (not widget.navigation or _in_menu(scope)):
                title = caption(widget.label)
                starts.append((widget.view.order + 1, scope, title, widget.list_number))
    starts.sort(key=lambda start: start[0], reverse=True)
    open_scopes: list[tuple[View, str, int]] = []
    for widget in widgets:
        view = widget.view
        while starts and starts[-1][0] <= view.order:
            open_scopes.append(starts.pop()[1:])
        while open_scopes and not open_scopes[-1][0].holds(view):
            open_scopes.pop()
        if not open_scopes:
            continue
        titling = (each for each in reversed(open_scopes) if _titles(each[2], widget))
        scope, title, _ = next(titling, (None, "", 0))
        if scope and scope.layer is view.layer and not is_heading(widget):
            widget.section = title


def _titles(heading_list: int, widget: Widget) -> bool:
    return not heading_list or widget.list_number not in (0, heading_list)


def _in_menu(view: View) -> bool:
    return any(each.role == pb.ROLE_NAVIGATION for each in (view, *view.ancestors(8)))


def _expands_section(widget: Widget) -> bool:
    """Whether it is the button that opens a section, and so its title."""
    parent = widget.view.parent
    first = parent and parent.role == pb.ROLE_SECTION and parent.children[0] is widget.view
    return bool(first and widget.label and widget.view.node.state.HasField("expanded"))


def _reaches(scope: View, heading: Widget, following: Widget) -> bool:
    content, line = scope.content or scope.box, heading.view.box
    return scope.holds(following.view) and content.bottom > line.bottom + line.height // 2


def is_heading(widget: Widget) -> bool:
    within = widget.view.text_role == pb.ROLE_HEADING
    return bool(widget.label) and (widget.role == pb.ROLE_HEADING or within)


def titles(widgets: list[Widget], page: Page, window_title: str) -> list[str]:
    """The navigation bar's title, the main heading and the window's title."""
    own = [widget for widget in widgets if widget.view.window == pb.WINDOW_APP and widget.label]
    own = [widget for widget in own if not widget.view.node.obscured]
    in_bar = (widget.label for widget in own if widget.navigation and _titles_bar(widget, page))
    headings = (
        widget.label
        for widget in own
        if widget.role == pb.ROLE_HEADING and not widget.navigation and not widget.item
        if page.web or widget.view.role == pb.ROLE_HEADING
    )
    at_top = (
        widget.label
        for widget in own[:4]
        if not page.web and widget.role in TEXTS and not widget.item and has_word(widget.label)
        if widget.view.box.bottom < 0.13 * page.height
    )
    found = (next(in_bar, "") or next(at_top, ""), next(headings, ""), tidy(window_title))
    return distinct(found)


def _titles_bar(widget: Widget, page: Page) -> bool:
    bar = next((view for view in widget.view.ancestors(8) if view.role in _BARS), None)
    tappable_title = widget.view.role == pb.ROLE_TEXT and 3 * widget.view.box.width > page.width
    if not (widget.role in TEXTS or tappable_title) or not bar or bar.role != pb.ROLE_BAR:
        return False
    return widget.titled if page.web else has_word(widget.label) and 2 * bar.box.top < page.height


def dialog_title(widgets: list[Widget], dialog: View) -> str:
    texts = [widget for widget in widgets if widget.role in TEXTS and has_word(widget.label)]
    first_input = next((w.view.order for w in widgets if w.editable), dialog.end)
    leading = [widget for widget in texts if widget.view.order < first_input]
    titled = (widget for widget in leading if widget.titled and not widget.item)
    title = next(titled, leading[0] if leading else None)
    return shorten(title.label) if title else shorten(dialog.name)


def dialog_keys(page: Page, dialog: View) -> list[str]:
    keys = (
        key
        for view in page.below(dialog)
        for key in (view.node.key, *(view.node.class_name.split() if page.web else ()))
        if tokens(key)
    )
    return list(dict.fromkeys(keys))[:40]
