"""Finds error, warning and success messages by their markup or colour."""

from functools import lru_cache
from typing import NamedTuple

from perception_svc.building.text_lines import Line
from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import tokens
from trodden_core.datamodel.roles import BUTTONS, FORM_CONTROLS
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Notice

_MOST_NODES = 24
"""More make a part of the page, and no message."""
_MOST_NOTICES = 200
_ERRORS = frozenset({"error", "errors", "errorlist", "errornote", "err", "invalid"})
_SHADES = {
    **dict.fromkeys(("danger", "negative", "critical", "destructive"), pb.SIGNAL_ERROR),
    **dict.fromkeys(("fail", "failed", "failure"), pb.SIGNAL_ERROR),
    **dict.fromkeys(("warning", "warn", "caution"), pb.SIGNAL_WARNING),
    **dict.fromkeys(("success", "positive"), pb.SIGNAL_SUCCESS),
}
_BOXES = frozenset(
    {"alert", "toast", "toastify", "toastr", "snackbar", "snack", "flash", "notice", "callout"}
    | {"notification", "message", "messages", "messagelist", "msg", "feedback", "toptips"}
)
_LABELS = frozenset({"badge", "tag", "chip", "pill", "btn", "button", "count", "counter", "code"})
_STYLES = frozenset({"text", "bg", "border", "color", "fg", "has", "table"})


class _Markup(NamedTuple):
    declared: pb.Signal.ValueType = pb.SIGNAL_UNSPECIFIED
    shade: pb.Signal.ValueType = pb.SIGNAL_UNSPECIFIED
    """A tone that may be no more than a colour, as in "text-danger"."""
    box: bool = False
    label: bool = False


def find_notices(
    lines: list[Line], widgets: dict[View, Widget], page: Page
) -> list[tuple[Line, Notice]]:
    marks = {view: mark for view in page.views if (mark := _mark(view, page))}
    marked = {part for view in marks for part in page.below(view)}
    return [
        (line, notice)
        for line in lines
        if not marked.isdisjoint(line.views) and (notice := _notice(line, widgets, marks, page))
    ]


def with_field_errors(notices: list[Notice], page: Page) -> list[Notice]:
    """Those that the markup declares come first."""
    errors = {
        text: None
        for view in page.views
        if view.node.error and not view.covered
        for text in view.node.error.splitlines()
    }
    # A field may be described by its hint as well as by its error.
    if known := [n.text for n in notices if pb.SIGNAL_ERROR in (n.declared, n.tint)]:
        errors = {text: None for text in errors if text in known} or errors
    declared = [Notice(text=text, declared=pb.SIGNAL_ERROR, announced=True) for text in errors]
    notices = [*declared, *(notice for notice in notices if notice.text not in errors)]
    notices.sort(key=lambda notice: not (notice.declared or notice.announced))
    return notices[:_MOST_NOTICES]


def _mark(view: View, page: Page) -> _Markup | None:
    node = view.node
    if view.end - view.order > _MOST_NODES:
        return None
    markup = _markup(f"{node.key} {node.class_name}" if page.web else node.key)
    if not (any(markup) or node.announced or node.tint):
        return None
    # A field's wrapper is marked for its sake, and says nothing of its label and hint.
    if any(part.role in FORM_CONTROLS for part in page.below(view)):
        return None
    return markup._replace(box=markup.box or node.announced, shade=node.tint or markup.shade)


@lru_cache(maxsize=4096)
def _markup(names: str) -> _Markup:
    declared = shade = pb.SIGNAL_UNSPECIFIED
    # Tailwind's "invalid:border-red" is a style for another state.
    each = [tokens(name) for name in names.split() if ":" not in name]
    words = {word for name in each for word in name}
    for name in filter(None, each):
        tone = next((_SHADES[word] for word in name if word in _SHADES), pb.SIGNAL_UNSPECIFIED)
        if not _ERRORS.isdisjoint(name) and "no" not in name:
            declared = pb.SIGNAL_ERROR
        elif tone and not words.isdisjoint(_BOXES):
            declared = declared or tone
        elif tone and (name[0] in _STYLES or len(name) <= 2):
            shade = tone
    return _Markup(declared, shade, not words.isdisjoint(_BOXES), not words.isdisjoint(_LABELS))


def _notice(
    line: Line, widgets: dict[View, Widget], marks: dict[View, _Markup], page: Page
) -> Notice | None:
    own = [v for v in line.views if not any(e.role in BUTTONS for e in (v, *v.ancestors(8)))]
    if not own:
        return None
    view = max(own, key=lambda each: len(each.text or each.name))
    chain = [view, *view.ancestors(8)]
    found = [marks[each] for each in chain if each in marks]
    if not found or found[0].label:
        return None
    widget = widgets.get(view)
    declared = next((mark.declared for mark in found if mark.declared), pb.SIGNAL_UNSPECIFIED)
    announced = any(mark.box for mark in found)
    shade = next((mark.shade for mark in found if mark.shade), pb.SIGNAL_UNSPECIFIED)
    if announced and not declared:
        # The tone may be on the list item and the box around it, or on the icon beside the text.
        box = next(each for each in chain if each in marks and marks[each].box)
        named = (_markup(f"alert {part.node.class_name}") for part in page.below(box)[:6])
        tones = {mark.declared for mark in named if mark.declared and not mark.label}
        declared = tones.pop() if len(tones) == 1 and page.web else declared
    if view.text_role == pb.ROLE_LABEL and not (found[0].declared and view in marks):
        return None
    # A row's status is data, unless the list is one of messages.
    if widget and widget.item and _is_data(chain, declared, announced):
        return None
    if not (declared or announced or shade):
        return None
    return Notice(text=line.text, declared=declared, tint=shade, announced=announced)


def _is_data(chain: list[View], declared: pb.Signal.ValueType, announced: bool) -> bool:
    if any(each.node.landmark == "table" for each in chain):
        return not any(each.node.announced for each in chain[:2]) and not _by_a_field(chain)
    row = next((each for each in chain if each.role == pb.ROLE_ROW), None)
    if row is None:
        return not (declared or any(each.node.announced for each in chain[:4]))
    several = sum(bool(child.content and not child.node.inline) for child in row.children) > 1
    return not declared or (several and not announced and not _by_a_field(chain))


def _by_a_field(chain: list[View]) -> bool:
    return any(child.role == pb.ROLE_FIELD for each in chain[1:3] for child in each.children)
