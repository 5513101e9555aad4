"""Gives each invalid field the message that is shown for it."""

from bisect import bisect_left
from collections import defaultdict

from perception_svc.building.contents import Contents
from perception_svc.building.text_lines import Line
from perception_svc.building.view import View
from perception_svc.building.widgets import Widget
from perception_svc.texts import caption, has_word
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Notice

_FOR_THE_FORM = frozenset({"nonfield", "errornote", "summary", "flash", "toast", "snackbar"})
_FARTHEST = 60
_MOST_CHOICES = 12
_MOST_NODES_IN_A_GROUP = 60


def mark_errors(notices: list[tuple[Line, Notice]], contents: Contents) -> None:
    fields = [widget for widget in contents.widgets if widget.editable]
    orders = [field.view.order for field in fields]
    shown: dict[Widget, list[Line]] = defaultdict(list)
    for field in fields:
        field.invalid = _is_marked_invalid(field, orders)
    for line, notice in notices if fields else ():
        if pb.SIGNAL_ERROR not in (notice.declared, notice.tint) or not has_word(line.text):
            continue
        if line.views[0].text_role == pb.ROLE_LABEL and caption(line.text) in contents.field_names:
            continue
        for field in _fields_of(line.views[0], fields, orders, contents):
            # Red alone makes no error of a price or a remark beside a field.
            if notice.declared or field.invalid or _is_under(line.views[0], field):
                shown[field].append(line)
    for field in fields:
        # A message above the first field is the form's, if the field has one of its own.
        own = [line for line in shown[field] if line.views[0].order > field.view.order]
        # A field may be described by its hint as well as by its error.
        field.error = "\n".join(line.text for line in own or shown[field]) or field.view.node.error
        field.invalid |= bool(field.error)


def _is_marked_invalid(field: Widget, orders: list[int]) -> bool:
    if field.view.node.state.invalid:
        return True
    for view in (field.view, *field.view.ancestors(4)):
        if bisect_left(orders, view.end) - bisect_left(orders, view.order) > 1:
            break
        for name in view.node.class_name.split():
            # Angular's "ng-invalid" is on fields that nobody has touched.
            said = name.lower().endswith(("error", "errors", "invalid"))
            if said and ":" not in name and not name.startswith(("ng-", "no-")):
                return True
    return False


def _fields_of(
    message: View, fields: list[Widget], orders: list[int], contents: Contents
) -> list[Widget]:
    """The field that it is grouped with or next to, or each of a group of choices."""
    box = message
    for group in message.ancestors(7):
        start, end = bisect_left(orders, group.order), bisect_left(orders, group.end)
        if not _FOR_THE_FORM.isdisjoint(box.markup) or group.layer is not message.layer:
            return []
        if start < end:
            break
        box = group
    else:
        return []
    held, after = fields[start:end], bisect_left(orders, message.order) - start
    if len(held) <= _MOST_CHOICES and all(field.role == pb.ROLE_RADIO for field in held):
        return held
    before = [
        field for field in held[max(0, after - 1) : after] if _is_next_to(field, box, contents)
    ]
    later = [field for field in held[after : after + 1] if _is_next_to(field, box, contents)]
    if len(held) == 1 and group.role != pb.ROLE_FORM and (after or "alert" not in box.markup):
        # An editor's tools may stand between it and its message.
        return (
            held if after and group.end - group.order < _MOST_NODES_IN_A_GROUP else before or later
        )
    # Django lists a field's errors ahead of it.
    if "errorlist" in box.markup:
        return later or before
    return [field for field in (*before, *later) if field.invalid][:1] or before


def _is_next_to(field: Widget, message: View, contents: Contents) -> bool:
    one, other = sorted((field.view, message), key=lambda view: view.order)
    between = contents.widgets_in(one.end, other.order)
    apart = any(widget.view.node.input_type == "submit" for widget in between)
    return len(between) <= 3 and not apart and other.box.top - one.box.bottom <= _FARTHEST


def _is_under(message: View, field: Widget) -> bool:
    box = field.view.box
    return -4 <= message.box.top - box.bottom <= 24 and message.box.clip(box).width > 0
