"""Tells the row that stands in for the rows of an empty list."""

import re

from perception_svc.building.contents import Contents
from perception_svc.building.view import View
from trodden_core.text import normalize

_TOKENS = frozenset({"empty", "placeholder", "nodata", "noresults"})
_SAYS_NONE = re.compile(
    r"^(no \w+s\b|no (\w+ ){0,3}(data|yet|found|available|here|to (show|display))\b"
    r"|nothing (here|found|yet|to)\b|(there (are|is)|you have) no\b|none\.?$|loading\W*$)"
    r"|^no (other|more|matching) |\b(is empty|has no|not have any|n.t have any)\b"
    r"|^(暂无|没有|还没有|未找到|无数据|无记录|无结果|加载中)|为空\W*$|空空如也"
)


def is_placeholder(row: View, contents: Contents) -> bool:
    """For a list's only row. A row that can be ticked or has several buttons is a real one."""
    widgets = contents.widgets_in(row.order, row.end)
    controls = [widget for widget in widgets if widget.interactive and widget.view is not row]
    if len(controls) > 1 or any(widget.editable for widget in controls):
        return False
    marked = any(not _TOKENS.isdisjoint(view.markup) for view in (row, *row.children[:1]))
    return marked or bool(_SAYS_NONE.search(normalize(contents.text(row))))
