"""Builds a `Screen` (elements, text lines, rows and dialog) from a device's node tree."""

from collections import Counter

from perception_svc.building.contents import Contents
from perception_svc.building.field_errors import mark_errors
from perception_svc.building.field_labels import name_inputs, name_lone_picker
from perception_svc.building.landmarks import (
    dialog_keys,
    dialog_title,
    hide_beneath_bars,
    infer_bars,
    mark_regions,
    titles,
)
from perception_svc.building.notices import find_notices, with_field_errors
from perception_svc.building.region_tree import add_regions
from perception_svc.building.regions import find_regions
from perception_svc.building.rows import mark_rows
from perception_svc.building.stacked_screens import hide_earlier_screens
from perception_svc.building.tables import find_tables
from perception_svc.building.text_lines import continued_lines, is_loading, read_lines
from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget, find_widgets
from perception_svc.gaps import find_gaps
from perception_svc.locating.css_matches import css_matches
from perception_svc.texts import distinct, slug, stable_key
from trodden_core.collector import collector_paused
from trodden_core.datamodel.enums import ROLES
from trodden_core.text import shorten
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Screen

_SYSTEM_BARS = (pb.WINDOW_SYSTEM_BAR, pb.WINDOW_SYSTEM_OVERLAY)


@collector_paused()
def perceive(tree: pb.Tree) -> Screen:
    """Raises `TreeError` for a tree whose parents do not come before their children."""
    page = Page(tree)
    hide_earlier_screens(page)
    infer_bars(page)
    hide_beneath_bars(page)
    widgets = find_widgets(page)
    name_inputs(widgets, page)

    shown = [widget for widget in widgets if not widget.view.covered]
    views = [view for view in page.views if not view.covered]
    lines = read_lines((view for view in views if not view.node.obscured), web=page.web)
    contents = Contents(lines, shown, page)
    tables = find_tables(contents)
    lists = mark_rows(widgets, tables, contents)
    mark_regions(widgets, page)
    notices = find_notices(lines, contents.widget_of, page)
    mark_errors(notices, contents)

    names = titles(widgets, page, tree.title)
    asked = (
        dialog_title([w for w in shown if page.dialog.holds(w.view)], page.dialog)
        if page.dialog
        else ""
    )
    if not page.web:
        name_lone_picker(shown, asked if page.dialog else next(iter(names), ""))

    obscured = [view for view in views if view.node.obscured]
    covered = [view for view in page.views if view.covered]
    covered += (view for view in obscured if not view.node.replaced)
    screen = Screen(
        platform=tree.platform,
        width=page.width,
        height=page.height,
        titles=names,
        location=tree.location,
        lines=[line.text for line in lines],
        continued=continued_lines(lines, contents.widget_of, page),
        notices=with_field_errors([notice for _, notice in notices], page),
        covered_lines=_texts(covered, page),
        obscured_lines=_texts(obscured, page),
        cut_off=[node.text[-node.cut_off :] for node in tree.nodes if node.cut_off > 0],
        keyboard=page.keyboard is not None,
        loading=tree.loading or is_loading(shown, views, page),
        whole_page=tree.whole_page,
        right_to_left=tree.right_to_left,
        system_bars=[node.bounds for node in tree.nodes if node.window in _SYSTEM_BARS],
        scrollable=any(view.node.scrollable for view in views),
    )
    for widget, name in zip(widgets, _ids(widgets), strict=True):
        elements = screen.covered_elements if widget.view.covered else screen.elements
        _fill(elements.add(id=name), widget, page)
    screen.blank = not screen.lines and not any(w.interactive or w.label for w in shown)
    if dialog := page.dialog:
        screen.dialog.window = dialog.window
        screen.dialog.owner = dialog.node.owner
        screen.dialog.title = asked
        own = [view for view in page.below(dialog) if not view.node.obscured]
        screen.dialog.lines.extend(_texts(own, page))
        screen.dialog.keys.extend(dialog_keys(page, dialog))
    areas = find_regions(lists, tables, contents)
    for area in areas:
        if area.kind == "dialog":
            area.titles = distinct([screen.dialog.title, *area.titles])
    homes = add_regions(screen, areas, contents)
    for widget, element in zip(shown, screen.elements, strict=True):
        if widget in homes:
            element.region = homes[widget]
    screen.gaps.extend(find_gaps(shown, page))
    screen.queries.extend(css_matches(tree, page, screen))
    screen.summary = summary(screen)
    return screen


def _texts(views: list[View], page: Page) -> list[str]:
    return [line.text for line in read_lines(views, web=page.web)]


def _fill(element: Element, widget: Widget, page: Page) -> None:
    view, node, box = widget.view, widget.view.node, widget.view.box
    if widget.role == pb.ROLE_TEXT or not widget.interactive:
        for part in widget.parts[1:]:
            box = box.union(part.box)
    box.write_to(element.bounds)
    element.x = (box.left + box.right) / 2 / (page.width or 1)
    element.y = (box.top + box.bottom) / 2 / (page.height or 1)
    element.role, element.label, element.node = widget.role, widget.label, view.index
    element.window, element.offscreen = view.window, node.offscreen
    element.key, element.icon_hint = node.key, widget.icon
    element.section, element.form = widget.section, widget.form
    element.navigation, element.value = widget.navigation, widget.value
    if any(part.node.obscured for part in widget.parts):
        element.obscured = all(part.node.obscured for part in widget.parts if part.text)
    if widget.spoken not in ("", widget.label):
        element.spoken = widget.spoken
    if widget.aliases:
        element.aliases.extend(widget.aliases)
    if widget.item:
        element.list, element.item = widget.list_number, widget.item
    if widget.row:
        element.row.extend(widget.row)
    if node.HasField("state"):
        element.state.CopyFrom(node.state)
    if widget.invalid:
        element.state.invalid, element.error = True, widget.error
    if widget.interactive:
        element.interactive, element.link, element.input_type = True, node.link, node.input_type
        element.options.extend(node.options)


def _ids(widgets: list[Widget]) -> list[str]:
    """An id comes from what an element is, never from where, so it outlasts a scroll."""
    keys = Counter(widget.view.node.key for widget in widgets)
    names = []
    for widget in widgets:
        key = widget.view.node.key
        own = key and keys[key] == 1 and stable_key(key)
        name = own or slug(widget.label or widget.icon or key)
        names.append(f"{ROLES.word(widget.role)}@{name}")
    counts, seen = Counter(names), Counter[str]()
    ids = []
    for widget, name in zip(widgets, names, strict=True):
        if counts[name] > 1 and widget.row:
            name += f"/{slug(widget.row[0])}"
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name}~{seen[name]}")
    return ids


def summary(screen: Screen) -> str:
    if screen.HasField("dialog"):
        kind = "System dialog" if screen.dialog.window == pb.WINDOW_SYSTEM_DIALOG else "Dialog"
        title = screen.dialog.title
    else:
        kind, title = "Blank screen" if screen.blank else "Screen", next(iter(screen.titles), "")
    counts = Counter(ROLES.word(each.role) for each in screen.elements if each.interactive)
    parts = [
        f"{count} {word}{'' if count == 1 else 'es' if word.endswith(('x', 'ch')) else 's'}"
        for word, count in counts.most_common()
    ]
    parts += ["keyboard up"] * screen.keyboard + ["still loading"] * screen.loading
    name = f'{kind} "{shorten(title, 60)}"' if title else kind
    return f"{name}: {', '.join(parts)}" if parts else name
