"""Gathers a screen's regions: its parts, its tables and lists, and its captioned values."""

from perception_svc.building.captions import read_only_fields, values_in_views
from perception_svc.building.contents import Contents
from perception_svc.building.line_captions import values_in_lines
from perception_svc.building.list_regions import ListRegions
from perception_svc.building.lists import Row
from perception_svc.building.page_regions import Parts
from perception_svc.building.region_tree import Area
from perception_svc.building.tables import Table


def find_regions(lists: list[list[Row]], tables: list[Table], contents: Contents) -> list[Area]:
    parts = Parts(contents)
    strips = (strip for table in tables for strip in (*table.head, *table.rows, *table.totals))
    around_cells = {parent for strip in strips if (parent := strip.cells[0].parent)}
    values = values_in_views(contents, around_cells) + values_in_lines(contents)
    listed = ListRegions(lists, tables, values, parts, contents)
    once = {(area.titles[0], area.first, area.text): area for area in (*values, *listed.values)}
    return [*parts.all(), *listed.areas, *once.values(), *read_only_fields(contents)]
