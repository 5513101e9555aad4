"""Finds the values that have a caption, in a line of text or in the view beside or beneath it."""

import re
from itertools import pairwise

from perception_svc.building.columns import beside
from perception_svc.building.contents import Contents
from perception_svc.building.region_tree import Area
from perception_svc.building.view import CELLS, View
from perception_svc.texts import CAPTION_TOKENS, caption, has_word, is_caption, is_figure
from trodden_core.datamodel.roles import BUTTONS
from trodden_core.v1 import tree_pb2 as pb

_MOST_NODES_IN_A_VALUE = 40
_MOST_NODES_IN_A_CAPTION = 6
_VALUE_TOKENS = frozenset({"value", "val", "number", "num", "amount", "summary"})
_NOT_CAPTIONS = frozenset({"badge", "chip", "tag", "pill", "success", "info", "warning", "danger"})
_COLON = re.compile(r"[:：]\s*$")


def pair(
    title: View, views: list[View], contents: Contents, *, guessed: bool = False
) -> list[Area]:
    """The value that these views show under this caption, unless it is a field's or is hidden."""
    first, end = views[0].order, views[-1].end
    widgets = contents.widgets_in(first, end)
    if any(w.editable for w in widgets) or any(map(contents.is_obscured, views)):
        return []
    texts = [text for view in views for text in contents.texts(view)]
    # The button beside a value changes or copies it.
    said = [text for text in texts if not _is_in(text, (pb.ROLE_BUTTON,), contents, title)]
    text = contents.read(said or texts) if texts else contents.shown(views[0])
    area = Area("value", first, end, views[0].box.union(views[-1].box), text=text, guessed=guessed)
    area.titles, area.lines = [caption(contents.text(title))], contents.span(first, end)
    between = contents.widgets_in(min(title.end, end), max(title.order, first))
    if title.parent is views[0].parent and not between:
        area.first, area.end = min(first, title.order), max(end, title.end)
    return [area]


def values_in_views(contents: Contents, taken: set[View]) -> list[Area]:
    """`taken` are the views whose children are the cells of a table."""
    found: list[Area] = []
    for view in contents.page.views:
        if not view.children or view.covered or view in taken:
            continue
        if len(view.children) == 1:
            found += _without_a_value(view, contents)
        elif not ((widget := contents.widget_of.get(view)) and widget.editable):
            found += _among(view, contents)
    return found


def read_only_fields(contents: Contents) -> list[Area]:
    return [
        Area("value", each.view.order, each.view.end, each.view.box, [each.label], text=each.value)
        for each in contents.widgets
        if each.role == pb.ROLE_FIELD and each.label and each.view.node.input_type != "password"
        if each.view.node.state.read_only or each.view.node.state.disabled
    ]


def _among(parent: View, contents: Contents) -> list[Area]:
    if parent.children[0].node.landmark in CELLS or parent.children[0].role == pb.ROLE_ROW:
        return []
    parts = [view for view in parent.children if _may_show_a_value(view, contents)]
    if len(parts) < 2:
        return []
    if tiles := _figures_in_a_grid(parts, contents):
        return tiles
    marked = [_is_marked(view, contents) for view in parts]
    if not any(marked):
        return _by_layout(parts, contents)
    found = []
    for at, title in enumerate(parts):
        if marked[at] and (views := _value_after(at, parts, marked, contents)):
            found += pair(title, views, contents)
    # A tile may have its figure first.
    if not found and len(parts) == 2 and marked[1] and _is_tile(parts[1], parts[0], contents):
        return pair(parts[1], parts[:1], contents)
    return found


def _without_a_value(box: View, contents: Contents) -> list[Area]:
    """A caption that has a box to itself, and that only the next caption follows."""
    title = box.children[0]
    if not title.text.endswith((":", "：")) or CAPTION_TOKENS.isdisjoint(title.markup):
        return []
    after = contents.span(box.end, box.end)[0]
    later = [line.views[0] for line in contents.lines[after : after + 1]]
    alone = all(each.kind == title.kind for each in later) and box.box.width > 1.5 * title.box.width
    if (
        not alone
        or not _may_be_a_caption(title, contents)
        or contents.count(box.end, later[0].order if later else len(contents.page.views))
    ):
        return []
    area = Area("value", box.order, box.end, box.box, [caption(title.text)], lines=(after, after))
    return [area]


def _may_show_a_value(view: View, contents: Contents) -> bool:
    if contents.texts(view) or view.node.landmark == "definition":
        return True
    if not view.content:
        return not _VALUE_TOKENS.isdisjoint(view.markup)
    return any(widget.editable for widget in contents.widgets_in(view.order, view.end))


def _one_line(view: View, contents: Contents) -> list[View]:
    """Its texts, if they are a line of their own."""
    start, end = contents.span(view.order, view.end)
    if end - start != 1:
        return []
    texts = contents.lines[start].views
    return texts if texts == contents.texts(view) else []


def _may_be_a_caption(view: View, contents: Contents) -> bool:
    texts = _one_line(view, contents) if view.end - view.order <= _MOST_NODES_IN_A_CAPTION else []
    if not texts or texts[0].role == pb.ROLE_IMAGE or not is_caption(contents.read(texts)):
        return False
    if any(widget.editable for widget in contents.widgets_in(view.order, view.end)):
        return False
    of_a_field = (
        texts[0].text_role == pb.ROLE_LABEL
        and caption(contents.read(texts)) in contents.field_names
    )
    return not of_a_field and not _is_in(texts[0], BUTTONS, contents, view.parent)


def _is_in(
    text: View, roles: tuple[int, ...] | frozenset[int], contents: Contents, other: View | None
) -> bool:
    """Whether it is the text of a control, and not of one that holds the other view too."""
    widget = contents.widget_of.get(text)
    return bool(widget and widget.role in roles and not (other and widget.view.holds(other)))


def _is_marked(view: View, contents: Contents) -> bool:
    """Whether a colon or its markup says that it is a caption."""
    texts = contents.texts(view)
    if view.node.landmark == "term":
        return bool(texts)
    if not texts or view.end - view.order > _MOST_NODES_IN_A_CAPTION:
        return False
    text = texts[0]
    words = view.markup if text is view else (*view.markup, *text.markup)
    by_markup = (
        text.text_role != pb.ROLE_HEADING
        and not CAPTION_TOKENS.isdisjoint(words)
        and _NOT_CAPTIONS.isdisjoint(words)
    )
    marked = by_markup or text.text_role == pb.ROLE_LABEL or _COLON.search(contents.read(texts))
    return bool(marked) and _may_be_a_caption(view, contents)


def _value_after(at: int, parts: list[View], marked: list[bool], contents: Contents) -> list[View]:
    title, views = parts[at], list[View]()
    for later in range(at + 1, len(parts)):
        view = parts[later]
        if marked[later] or (views and not _goes_on(views[-1], view, contents)):
            break
        views.append(view)
    if not views or title.node.landmark == "term":
        return views if views and views[0].node.landmark == "definition" else []
    first, text = views[0], contents.text(views[0])
    if views[-1].end - first.order > _MOST_NODES_IN_A_VALUE:
        return []
    inner = contents.texts(first)
    if len(inner) > 1 and (_is_marked(inner[0], contents) or _COLON.search(inner[0].text)):
        return []
    if beside(title.box, first.box):
        return views
    # What lies under a caption may be the next caption, or the label of a field further down.
    is_label = contents.texts(title)[0].text_role == pb.ROLE_LABEL
    later_field = is_label and any(
        widget.editable
        for widget in contents.widgets_in(title.order, parts[min(at + 2, len(parts) - 1)].end)
    )
    captioned = re.match(r"[^:：]{1,30}(: |：)", text)
    acts = inner and _is_in(inner[0], (pb.ROLE_BUTTON, pb.ROLE_ROW), contents, title)
    return views if _is_beneath(first, title) and not (captioned or later_field or acts) else []


def _goes_on(last: View, view: View, contents: Contents) -> bool:
    if last.node.landmark == "definition":
        return view.node.landmark == "definition"
    return any(text.node.inline for text in contents.texts(view)[:1])


def _is_beneath(view: View, other: View) -> bool:
    shared = view.box.clip(other.box)
    gap = view.box.top - other.box.bottom
    return shared.width > 0 and -8 <= gap <= max(12, min(view.box.height, other.box.height))


def _by_layout(parts: list[View], contents: Contents) -> list[Area]:
    """With no caption marked, only two views that belong together are a caption and its value."""
    one, other = parts[:2]
    alone = not any(map(contents.texts, parts[2:]))
    if (
        alone
        and _heads_a_branch(one.parent)
        and (linked := _figure_beside_a_link(one, other, contents))
    ):
        return linked
    if len(parts) <= 3 and len(parts[-1].children) < 6:
        for title, figure in ((one, other), (other, one)):
            if _is_tile(title, figure, contents) and (
                len(parts) == 2 or _is_large(figure, parts, contents)
            ):
                return pair(title, [figure], contents, guessed=True)
    found = []
    for at, (title, view) in enumerate(pairwise(parts)):
        if side_by_side := beside(title.box, view.box):
            around = [*parts[max(0, at - 1) : at], *parts[at + 2 : at + 3]]
            placed = not any(beside(title.box, each.box) for each in around)
        else:
            placed = len(parts) % 2 == at % 2 == 0 and _is_beneath(view, title)
        if not (placed and _may_be_a_caption(title, contents) and _is_short(view, contents)):
            continue
        own, shown = contents.texts(title)[0], contents.texts(view)[:1]
        if (
            not shown
            or shown[0].text_role == pb.ROLE_HEADING
            or not _NOT_CAPTIONS.isdisjoint(own.markup)
        ):
            continue
        if side_by_side:
            paired = own.text_role != pb.ROLE_HEADING or own.font.size <= shown[0].font.size
            paired &= not _is_in(shown[0], (pb.ROLE_BUTTON, pb.ROLE_TAB), contents, title)
        else:
            paired = _set_alike(parts, contents) and _captions(title, view, contents)
            paired &= not _is_in(shown[0], (pb.ROLE_BUTTON, pb.ROLE_ROW), contents, title)
        if paired:
            found += pair(title, [view], contents, guessed=True)
    return found


def _heads_a_branch(line: View | None) -> bool:
    """Its row holds the rows below it too, so the row does not tell its own figure from theirs."""
    siblings = line.parent.children if line and line.parent else []
    return len(siblings) == 2 and siblings[0] is line and siblings[1].role == pb.ROLE_LIST


def _figure_beside_a_link(title: View, figure: View, contents: Contents) -> list[Area]:
    """A line of a tree: a name that is a link, perhaps after an arrow, and its sum."""
    if title.end - title.order > _MOST_NODES_IN_A_CAPTION or not beside(title.box, figure.box):
        return []
    names = [each for each in contents.texts(title) if has_word(each.text)]
    if len(names) != 1 or not _is_in(names[0], (pb.ROLE_LINK,), contents, figure):
        return []
    if not (is_caption(names[0].text) and is_figure(contents.text(figure))):
        return []
    if any(each.interactive for each in contents.widgets_in(figure.order, figure.end)):
        return []
    areas = pair(title, [figure], contents, guessed=True)
    for area in areas:
        area.titles = [caption(names[0].text)]
    return areas


def _is_short(view: View, contents: Contents) -> bool:
    start, end = contents.span(view.order, view.end)
    return 0 < end - start <= 3 and not any(
        _COLON.search(each.text) for each in contents.lines[start:end]
    )


def _set_alike(parts: list[View], contents: Contents) -> bool:
    """Whether every other one has the same font, as captions over their values have."""
    fonts = {text.font for view in parts[:24:2] for text in contents.texts(view)[:1]}
    return len(fonts) == 1


def _captions(title: View, view: View, contents: Contents) -> bool:
    """Whether its font or its markup makes it the caption of the view beneath."""
    own, value = contents.texts(title)[0], contents.texts(view)[0]
    if not _VALUE_TOKENS.isdisjoint(value.markup):
        return True
    if own.text_role == pb.ROLE_HEADING and own.font.size > value.font.size:
        return False
    if not own.font.size:
        return own.box.height < value.box.height < 2 * own.box.height
    fainter = own.font.faintness > value.font.faintness + 15
    bolder = own.font.bold and not value.font.bold and own.font.size <= value.font.size
    return fainter or own.font.size < value.font.size or bolder


def _is_tile(title: View, figure: View, contents: Contents) -> bool:
    if not (_one_line(figure, contents) and is_figure(contents.text(figure))):
        return False
    stacked = _is_beneath(figure, title) or _is_beneath(title, figure)
    return stacked and _may_be_a_caption(title, contents)


def _is_large(figure: View, parts: list[View], contents: Contents) -> bool:
    sizes = {
        view: max((text.font.size or text.box.height for text in contents.texts(view)), default=0)
        for view in parts
    }
    return all(sizes[figure] > size for view, size in sizes.items() if view is not figure)


def _figures_in_a_grid(parts: list[View], contents: Contents) -> list[Area]:
    """A line of figures over or under a line of captions, with nothing around each pair."""
    half = len(parts) // 2
    if len(parts) % 2 or not 2 <= half <= 6 or not beside(parts[0].box, parts[1].box):
        return []
    for titles, figures in ((parts[:half], parts[half:]), (parts[half:], parts[:half])):
        pairs = list(zip(titles, figures, strict=True))
        if all(_is_tile(title, figure, contents) for title, figure in pairs):
            return [
                area for t, figure in pairs for area in pair(t, [figure], contents, guessed=True)
            ]
    return []
