"""Builds the semantic screen of a node tree."""

import re
from collections import Counter
from functools import lru_cache

from perception_svc.building.captions import name_inputs
from perception_svc.building.lines import continued_lines, is_loading, read_lines
from perception_svc.building.notices import find_notices
from perception_svc.building.parts import find_regions
from perception_svc.building.regions import (
    dialog_keys,
    dialog_title,
    hide_beneath_bars,
    infer_bars,
    mark_regions,
    titles,
)
from perception_svc.building.rows import mark_rows
from perception_svc.building.stacks import hide_earlier_screens
from perception_svc.building.things import Thing, find_things
from perception_svc.building.views import Page, View
from perception_svc.gaps import find_gaps
from perception_svc.wording import stable_key
from trodden_core.datamodel.enums import ROLES
from trodden_core.text import normalize, shorten
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Screen

_NOT_IN_IDS = re.compile(r"\W+")


def perceive(tree: pb.Tree) -> Screen:
    """Raises `TreeError` for a tree whose parents do not come before their children."""
    page = Page(tree)
    hide_earlier_screens(page)
    infer_bars(page)
    hide_beneath_bars(page)
    things = find_things(page)
    name_inputs(things, page)
    mark_rows(things, page)
    mark_regions(things, page)

    shown = [thing for thing in things if not thing.view.covered]
    views = [view for view in page.views if not view.covered]
    lines = read_lines((view for view in views if not view.node.obscured), web=page.web)
    obscured = [view for view in views if view.node.obscured]
    covered = [view for view in page.views if view.covered]
    covered += (view for view in obscured if not view.node.replaced)
    by_view = {part: thing for thing in things for part in thing.parts}
    screen = Screen(
        platform=tree.platform,
        width=page.width,
        height=page.height,
        titles=titles(things, page, tree.title),
        location=tree.location,
        lines=[line.text for line in lines],
        continued=continued_lines(lines, by_view, page),
        regions=find_regions(lines, by_view, page),
        notices=find_notices(lines, by_view, page),
        covered_lines=_texts(covered, page),
        obscured_lines=_texts(obscured, page),
        keyboard=page.keyboard is not None,
        loading=tree.loading or is_loading(shown, views, page),
        whole_page=tree.whole_page,
        right_to_left=tree.right_to_left,
        system_bars=[node.bounds for node in tree.nodes if node.window == pb.WINDOW_SYSTEM_BAR],
        scrollable=any(view.node.scrollable for view in views),
    )
    for thing, name in zip(things, _ids(things), strict=True):
        elements = screen.covered_elements if thing.view.covered else screen.elements
        _fill(elements.add(id=name), thing, page)
    screen.blank = not screen.lines and not any(t.interactive or t.label for t in shown)
    if dialog := page.dialog:
        screen.dialog.window = dialog.window
        screen.dialog.owner = dialog.node.owner
        screen.dialog.title = dialog_title([t for t in shown if dialog.holds(t.view)], dialog)
        own = [view for view in page.below(dialog) if not view.node.obscured]
        screen.dialog.lines.extend(_texts(own, page))
        screen.dialog.keys.extend(dialog_keys(page, dialog))
    screen.gaps.extend(find_gaps(shown, page))
    screen.summary = summary(screen)
    return screen


def _texts(views: list[View], page: Page) -> list[str]:
    return [line.text for line in read_lines(views, web=page.web)]


def _fill(element: Element, thing: Thing, page: Page) -> None:
    view, node, box = thing.view, thing.view.node, thing.view.box
    if thing.role == pb.ROLE_TEXT or not thing.interactive:
        for part in thing.parts[1:]:
            box = box.union(part.box)
    bounds = element.bounds
    bounds.left, bounds.top, bounds.right, bounds.bottom = box
    element.x = (box.left + box.right) / 2 / (page.width or 1)
    element.y = (box.top + box.bottom) / 2 / (page.height or 1)
    element.role, element.label, element.node = thing.role, thing.label, view.index
    element.window, element.offscreen = view.window, node.offscreen
    element.key, element.icon_hint = node.key, thing.icon
    element.section, element.form = thing.section, thing.form
    element.navigation, element.value = thing.navigation, thing.value
    if any(part.node.obscured for part in thing.parts):
        element.obscured = all(part.node.obscured for part in thing.parts if part.text)
    if thing.aliases:
        element.aliases.extend(thing.aliases)
    if thing.item:
        element.list, element.item = thing.list_number, thing.item
        element.row.extend(thing.row)
    if node.HasField("state"):
        element.state.CopyFrom(node.state)
    if thing.interactive:
        element.interactive, element.link, element.input_type = True, node.link, node.input_type
        element.options.extend(node.options)


def _ids(things: list[Thing]) -> list[str]:
    """An id comes from what an element is, never from where, so it outlasts a scroll."""
    keys = Counter(thing.view.node.key for thing in things)
    names = []
    for thing in things:
        key = thing.view.node.key
        own = key and keys[key] == 1 and stable_key(key)
        names.append(f"{ROLES.word(thing.role)}@{own or _slug(thing.label or thing.icon or key)}")
    counts, seen = Counter(names), Counter[str]()
    ids = []
    for thing, name in zip(things, names, strict=True):
        if counts[name] > 1 and thing.row:
            name += f"/{_slug(thing.row[0])}"
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name}~{seen[name]}")
    return ids


@lru_cache(maxsize=8192)
def _slug(text: str) -> str:
    return _NOT_IN_IDS.sub("_", normalize(text[:32])).strip("_")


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
