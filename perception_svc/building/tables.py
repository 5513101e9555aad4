"""Makes regions of a list's rows, and of their cells where column headers stand over them."""

from functools import reduce

from perception_svc.building.lists import Row
from perception_svc.building.region_tree import Area, Contents
from perception_svc.building.views import View
from perception_svc.texts import caption
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.screens.geometry import Box


def rows_and_cells(rows: list[Row], table: Area, contents: Contents) -> list[Area]:
    head = rows[0].view if not rows[0].kept else None
    headers = [(v.box, caption(_text(v, contents))) for v in (head.children if head else ())]
    table.columns = [title for _, title in headers if title]
    found = []
    for row in (row for row in rows if row.kept):
        views = [row.view] if row.view else [widget.view for widget in row.widgets]
        box = reduce(Box.union, (view.box for view in views))
        found.append(Area("row", views[0].order, views[-1].end, box, row.texts))
        for view in row.view.children if row.view and table.columns else ():
            middle = (view.box.left + view.box.right) // 2
            cell = Area.of("cell", view)
            cell.titles = [t for over, t in headers if t and over.left <= middle < over.right]
            cell.text = _text(view, contents)
            found.append(cell)
    return found


def _text(view: View, contents: Contents) -> str:
    start, end = contents.span(view.order, view.end)
    fields = (w.value for w in contents.widgets_in(view.order, view.end) if w.role in HOLD_A_VALUE)
    return " ".join([*(line.text for line in contents.lines[start:end]), *filter(None, fields)])
