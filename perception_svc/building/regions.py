"""The parts of a screen: bars and menus, forms, sections, and what the screen is called."""

from itertools import pairwise

from perception_svc.building.things import Thing
from perception_svc.building.views import INPUTS, TEXTS, Page, View
from perception_svc.wording import caption, distinct, tokens, wordy
from trodden_core.text import shorten, tidy
from trodden_core.v1 import tree_pb2 as pb

_CHROME = (pb.ROLE_BAR, pb.ROLE_NAVIGATION)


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
        elif view.role in _CHROME and view.content and 5 * view.box.height < page.height:
            bars.append(view)
    for view in scrolled:
        over = (bar for bar in bars[:4] if bar.layer is view.layer and not bar.holds(view))
        if any(
            bar.box.has_centre_of(view.box) and bar.box.width > view.box.width / 2 for bar in over
        ):
            view.hide()


def mark_regions(things: list[Thing], page: Page) -> None:
    chrome: set[View] = set()
    forms: dict[View, int] = {}
    count = 0
    for view in page.views:
        parent = view.parent if view.layer is not view else None
        if view.role in _CHROME or parent in chrome:
            chrome.add(view)
        if view.role == pb.ROLE_FORM:
            count += 1
            forms[view] = count
        elif parent in forms:
            forms[view] = forms[parent]
    for thing in things:
        thing.navigation = thing.view in chrome
        thing.form = forms.get(thing.view, 0)
    _mark_sections(things, page)


def _mark_sections(things: list[Thing], page: Page) -> None:
    """A heading titles what follows it in the nearest container that holds more than itself."""
    starts = [
        (view.order, view, view.name)
        for view in page.views
        if view.role == pb.ROLE_SECTION and view.name
    ]
    for thing, following in pairwise(things):
        if (is_heading(thing) or _discloses(thing)) and not thing.item:
            scope = next(
                (v for v in thing.view.ancestors(8) if _reaches(v, thing, following)), None
            )
            # The title in a bar names the screen, not a part of it.
            if scope and (not thing.navigation or _in_menu(scope)):
                starts.append((thing.view.order + 1, scope, caption(thing.label)))
    starts.sort(key=lambda start: start[0], reverse=True)
    open_scopes: list[tuple[View, str]] = []
    for thing in things:
        view = thing.view
        while starts and starts[-1][0] <= view.order:
            open_scopes.append(starts.pop()[1:])
        while open_scopes and not open_scopes[-1][0].holds(view):
            open_scopes.pop()
        if open_scopes and open_scopes[-1][0].layer is view.layer and not is_heading(thing):
            thing.section = open_scopes[-1][1]


def _in_menu(view: View) -> bool:
    return any(each.role == pb.ROLE_NAVIGATION for each in (view, *view.ancestors(8)))


def _discloses(thing: Thing) -> bool:
    """Whether it is the button that opens a section, and so its title."""
    parent = thing.view.parent
    first = parent and parent.role == pb.ROLE_SECTION and parent.children[0] is thing.view
    return bool(first and thing.label and thing.view.node.state.HasField("expanded"))


def _reaches(scope: View, heading: Thing, following: Thing) -> bool:
    content, line = scope.content or scope.box, heading.view.box
    return scope.holds(following.view) and content.bottom > line.bottom + line.height // 2


def is_heading(thing: Thing) -> bool:
    within = thing.view.text_role == pb.ROLE_HEADING
    return bool(thing.label) and (thing.role == pb.ROLE_HEADING or within)


def titles(things: list[Thing], page: Page, window_title: str) -> list[str]:
    """The navigation bar's title, the main heading and the window's title."""
    own = [thing for thing in things if thing.view.window == pb.WINDOW_APP and thing.label]
    own = [thing for thing in own if not thing.view.node.obscured]
    in_bar = (thing.label for thing in own if thing.navigation and _titles_bar(thing, page))
    headings = (
        thing.label
        for thing in own
        if thing.role == pb.ROLE_HEADING and not thing.navigation and not thing.item
        if page.web or thing.view.role == pb.ROLE_HEADING
    )
    at_top = (
        thing.label
        for thing in own[:4]
        if not page.web and thing.role in TEXTS and not thing.item and wordy(thing.label)
        if thing.view.box.bottom < 0.13 * page.height
    )
    found = (next(in_bar, "") or next(at_top, ""), next(headings, ""), tidy(window_title))
    return distinct(found)


def _titles_bar(thing: Thing, page: Page) -> bool:
    bar = next((view for view in thing.view.ancestors(8) if view.role in _CHROME), None)
    tappable_title = thing.view.role == pb.ROLE_TEXT and 3 * thing.view.box.width > page.width
    if not (thing.role in TEXTS or tappable_title) or not bar or bar.role != pb.ROLE_BAR:
        return False
    return thing.titled if page.web else wordy(thing.label) and 2 * bar.box.top < page.height


def dialog_title(things: list[Thing], dialog: View) -> str:
    texts = [thing for thing in things if thing.role in TEXTS and wordy(thing.label)]
    first_input = next((thing.view.order for thing in things if thing.role in INPUTS), dialog.end)
    leading = [thing for thing in texts if thing.view.order < first_input]
    titled = (thing for thing in leading if thing.titled and not thing.item)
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
