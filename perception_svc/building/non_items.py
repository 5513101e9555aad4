"""Tells a list's items from its captions, and a list from prose."""

from itertools import takewhile

from perception_svc.building.contents import Contents
from perception_svc.building.lists import Row
from perception_svc.building.placeholders import is_placeholder
from perception_svc.building.repetition import recurs
from perception_svc.building.view import View
from perception_svc.texts import says_total
from trodden_core.language.part_finder import offers_more
from trodden_core.v1 import tree_pb2 as pb

_DIVIDERS = frozenset({"divider", "separator", "subheader", "header", "heading", "footer"})
_ITEMS = frozenset(
    {"card", "item", "post", "entry", "comment", "message", "note", "result", "review", "tile"}
)
_ENDS_A_SENTENCE = (".", "!", "?", "。", "！", "？")


def leave_out_non_items(rows: list[Row], contents: Contents) -> None:
    views = {row: row.view for row in rows if row.view and row.counted and not row.view.covered}
    if len(views) == 1:
        ((row, view),) = views.items()
        row.counted = not is_placeholder(view, contents)
        return
    items = list(views)
    for row in takewhile(lambda row: _ends_the_items(row, items[0]), items[:0:-1]):
        row.counted = False
    if rows[0].declared:
        captions = [row for row, view in views.items() if _is_caption(row, view)]
        for row in captions if len(captions) < len(views) else ():
            row.counted = False
    elif all(_is_prose(view, contents) for view in views.values()):
        for row in views if not recurs([row.widgets for row in rows], ()) else ():
            row.counted = False


def _ends_the_items(row: Row, first: Row) -> bool:
    """Whether it is their total, or the button that brings more."""
    lead, *rest = row.widgets
    if not rest and offers_more(lead.label):
        return True
    if len(first.widgets) < 2 or says_total(first.widgets[0].label):
        return False
    if not rest:
        plain = lead.view.role == pb.ROLE_BUTTON and len(lead.texts) < 2
        return plain and first.widgets[0].role != pb.ROLE_BUTTON
    return says_total(lead.label) and not any(widget.interactive for widget in row.widgets)


def _is_caption(row: Row, view: View) -> bool:
    """Whether it heads, divides or ends the items."""
    if len(row.widgets) > 1:
        return False
    only = row.widgets[0]
    heads = only.role == pb.ROLE_HEADING or any(
        cell.node.landmark == "header cell" for cell in view.children
    )
    return heads or not _DIVIDERS.isdisjoint(view.markup[-1:])


def _is_prose(view: View, contents: Contents) -> bool:
    """A paragraph, or a heading and its paragraphs."""
    if not _ITEMS.isdisjoint(view.markup) or view.node.landmark == "article":
        return False
    start, end = contents.span(view.order, view.end)
    lines = contents.lines[start:end]
    body = [line for line in lines if line.views[0].text_role != pb.ROLE_HEADING]
    widgets = contents.widgets_in(view.order, view.end)
    if not body or all(widget.interactive for widget in widgets):
        return False
    if any(widget.interactive and widget.role != pb.ROLE_LINK for widget in widgets):
        return False
    if view.node.landmark == "paragraph":
        return not widgets[0].interactive or body[-1].text.endswith(_ENDS_A_SENTENCE)
    titled_link = widgets[0].interactive or widgets[0].role == pb.ROLE_IMAGE
    return not titled_link and all(line.text.endswith(_ENDS_A_SENTENCE) for line in body)
