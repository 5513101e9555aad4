"""Makes regions of a table's cells and totals, and of the values in a table of captions."""

from perception_svc.building.captions import pair
from perception_svc.building.columns import Column, Strip
from perception_svc.building.contents import Contents
from perception_svc.building.region_tree import Area
from perception_svc.building.tables import Table, captions_alternate, own_rows
from perception_svc.building.view import View
from perception_svc.texts import CAPTION_TOKENS, caption, distinct, is_caption, is_figure
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb


def find_cells(table: Table, rows: list[Area], contents: Contents) -> list[Area]:
    """Each row gets one cell for each column, also where it is empty or comes from a row above."""
    found: list[Area] = []
    above: dict[Column, Area] = {}
    for strip, row in zip(table.rows, rows, strict=True):
        if strip.is_stacked:
            found += _stacked_cells(strip, contents)
            continue
        own: dict[Column, Area] = {}
        for view in strip.cells:
            over = table.columns.over(view)
            cell = Area(
                "cell", view.order, view.end, view.box, text=contents.shown(view), owner=row
            )
            cell.titles = over[0].titles if len(over) == 1 else [t for c in over for t in c.titles]
            own |= dict.fromkeys(over, cell)
            if (cell.titles or cell.text) and not contents.is_obscured(view):
                found.append(cell)
        if len(own) < len(table.columns.all):
            found += _missing_cells(table, row, own, above)
        above |= own
    return found


def _stacked_cells(strip: Strip, contents: Contents) -> list[Area]:
    found = []
    for view in strip.cells:
        title, texts = caption(view.node.column), contents.texts(view)
        cell = Area("cell", view.order, view.end, view.box, distinct([title]))
        repeats = len(texts) > 1 and caption(texts[0].text) == title
        cell.text = contents.read(texts[1:]) if repeats else contents.shown(view)
        found += [cell] * (not contents.is_obscured(view))
    return found


def _missing_cells(
    table: Table, row: Area, own: dict[Column, Area], above: dict[Column, Area]
) -> list[Area]:
    found, place = [], row.end
    for column in reversed(table.columns.all):
        if column in own:
            place = own[column].first
        elif column.titles and place > row.first:
            box = Box(column.box.left, row.box.top, column.box.right, row.box.bottom)
            cell = Area("cell", place, place, box, column.titles, owner=row)
            if (spanning := above.get(column)) and spanning.box.bottom > row.box.top + 4:
                cell.text, cell.box = spanning.text, spanning.box
            found.append(cell)
    return found[::-1]


def find_totals(table: Table, contents: Contents) -> list[Area]:
    """Each figure is captioned by its row and its column, as "Total Price" and "Total"."""
    found = []
    for strip in table.totals:
        title, *figures = [cell for cell in strip.cells if contents.texts(cell)] or strip.cells
        name = caption(contents.text(title))
        for figure in figures if is_caption(name) and name not in table.names else ():
            columns = [text for column in table.columns.over(figure) for text in column.titles[:1]]
            for area in pair(title, [figure], contents):
                area.titles += [f"{name} {column}" for column in columns]
                found.append(area)
    return found


def values_in_table(view: View, contents: Contents) -> tuple[list[Area], bool]:
    """The values in a table with no column headers, and whether its markup says that they are."""
    rows = own_rows(view)
    if captions_alternate(rows, contents):
        pairs = [
            each
            for head, row in zip(rows[::2], rows[1::2], strict=True)
            for each in zip(head.cells, row.cells, strict=True)
        ]
        return [area for title, cell in pairs for area in pair(title, [cell], contents)], True
    found, marked = [], 0
    rows = [row for row in rows if len(row.cells) > 1]
    for row in rows:
        cells = _without_actions(row.cells, contents)
        if (
            len(cells) == 2
            and is_figure(contents.text(cells[0]))
            and cells[0].node.landmark != "cell"
        ):
            found += pair(cells[1], cells[:1], contents, guessed=True)
            continue
        titles = cells[::2]
        if len(cells) % 2 or not contents.texts(titles[0]):
            continue
        sure = all(
            _is_caption_cell(*each, contents) for each in zip(titles, cells[1::2], strict=True)
        )
        marked += sure
        is_data = any(CAPTION_TOKENS.intersection(t.markup) for t in contents.texts(cells[1])[:1])
        lead = contents.widget_of.get(contents.texts(cells[0])[0])
        is_data |= bool(lead and lead.role == pb.ROLE_LINK)
        if sure or (len(cells) == 2 and is_caption(contents.text(cells[0])) and not is_data):
            for title, cell in zip(titles, cells[1::2], strict=True):
                if contents.texts(title):
                    found += pair(title, [cell], contents, guessed=not sure)
    return found, 2 * marked > len(rows)


def _without_actions(cells: list[View], contents: Contents) -> list[View]:
    widgets = contents.widgets_in(cells[-1].order, cells[-1].end)
    return cells[:2] if len(cells) == 3 and all(each.interactive for each in widgets) else cells


def _is_caption_cell(title: View, value: View, contents: Contents) -> bool:
    if not (texts := contents.texts(title)):
        return not value.content
    widget = contents.widget_of.get(texts[0])
    if widget and widget.interactive:
        return False
    if title.node.landmark == "header cell" or contents.text(title).endswith((":", "：")):
        return value.node.landmark != "header cell"
    return not CAPTION_TOKENS.isdisjoint((*title.markup, *texts[0].markup))
