"""Labels fields, toggles and selects with the text beside or above them."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache, partial

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import caption, has_word, tokens
from trodden_core.datamodel.roles import PICKERS, TEXTS, TOGGLES
from trodden_core.text import same
from trodden_core.text.written_dates import moments
from trodden_core.v1 import tree_pb2 as pb

_REACH = 6
_LONGEST = 60
# A placeholder that shows a sample answer does not say what the field is.
_SAMPLE = re.compile(
    r"@|\d|://|^(e\.g|eg\b|ex\b|for example|optional|required|例|如|必填|选填)", re.I
)
_BUTTON_TOKENS = frozenset({"btn", "button"})
_OF_A_TEXT = frozenset({"text", "view", "textview", "tv"})
_SENTENCE = re.compile(r"[.!。！]$")
_ASKS_FOR_A_DATE = re.compile(
    r"(?:select|choose|pick|set) (?:a )?(?:date|time)|请?选择(?:日期|时间)", re.I
)
_OF_A_CODE = ("verification code", "code", "PIN", "验证码")
_REMARK = re.compile(r"^[(（].*[)）]$")


def name_inputs(widgets: list[Widget], page: Page) -> None:
    inputs = [widget.view.order for widget in widgets if widget.editable]
    labels = Counter(widget.label for widget in widgets if widget.editable)
    used: dict[Widget, Widget] = {}
    group_of = cache(partial(_group_with_inputs, inputs=inputs))
    for position, widget in enumerate(widgets):
        if not page.web and _shows_a_date(widget):
            before = widgets[max(0, position - 1) : position]
            free = [text for text in before if text.role in TEXTS and has_word(text.label)]
            widget.aliases += [caption(text.label) for text in _candidates(widget, free, page)]
        if not widget.editable:
            continue
        if widget.role in TOGGLES and not widget.label and widget.owner and not page.web:
            widget.label = widget.owner.label
        if _ticks_every_row(widget):
            after = widgets[position + 1 : position + 2]
            widget.spoken = widget.spoken or "".join(caption(each.label) for each in after)
            widget.aliases += ["select all", "全选"]
        elif _wants_caption(widget, page):
            around = widgets[max(0, position - _REACH) : position + _REACH + 1]
            free = [
                text
                for text in around
                if text not in used and (group := group_of(text))
                if _may_name(text, widget, group, inputs)
            ]
            candidates = _candidates(widget, free, page)
            nearest = candidates[:1] if not widget.label else []
            if page.web:
                free = [text for text in free if not _names_another(text, widget, widgets)]
                candidates = _candidates(widget, free, page)
            found = max(candidates, key=lambda text: _group(text, widget).order, default=None)
            if nearest and nearest[0] is not found:
                widget.spoken = widget.spoken or caption(nearest[0].label)
            if found:
                used[found] = widget
                _apply_caption(widget, found, inputs, shared=labels[widget.label] > 1)
            elif select := _its_operator(widget, widgets[max(0, position - 2) : position], used):
                widget.label, select.spoken, select.label = select.label, select.label, ""
                select.aliases.append(widget.label)
            elif not widget.label and (label := _label_of_its_line(widget, around, inputs)):
                widget.label = "" if labels[caption(label.label)] else caption(label.label)
            elif not widget.label and widget.owner:
                widget.label = widget.owner.label
        # Older phones report an empty field's placeholder only as its value.
        view = widget.view
        unsure = not page.web and widget.role == pb.ROLE_FIELD and not view.node.hint
        if unsure and not view.name and has_word(widget.value) and len(widget.value) <= _LONGEST:
            widget.aliases.append(widget.value)
        if view.node.code_length:
            widget.aliases += _OF_A_CODE


def _shows_a_date(button: Widget) -> bool:
    """A phone's form may have a button that opens a picker where a field would be."""
    if button.role != pb.ROLE_BUTTON or len(button.texts) != 1:
        return False
    return bool(_ASKS_FOR_A_DATE.fullmatch(button.label) or moments(button.label))


def name_lone_picker(widgets: list[Widget], title: str) -> None:
    """A phone's screen or dialog that is there for one picker says in its title what that sets."""
    inputs = [widget for widget in widgets if widget.editable]
    for first in inputs[:1]:
        is_a_picker = first.role == pb.ROLE_SELECT and first.view.node.input_type in PICKERS
        if is_a_picker and all(first.view.holds(each.view) for each in inputs):
            first.label = first.label or title


def _ticks_every_row(widget: Widget) -> bool:
    """A nameless box in a table's head is not named after the column beside it."""
    if widget.role != pb.ROLE_CHECKBOX or widget.label:
        return False
    return any(view.node.landmark == "table head" for view in widget.view.ancestors(6))


def _wants_caption(widget: Widget, page: Page) -> bool:
    if widget.role in TOGGLES or widget.texts:
        return not widget.label
    return not widget.view.name or (not page.web and bool(_SAMPLE.search(widget.label)))


def _its_operator(field: Widget, before: list[Widget], used: dict[Widget, Widget]) -> Widget | None:
    """A select between a caption and a nameless field only qualifies it: "Price [=] [12]"."""
    if field.label or field.role != pb.ROLE_FIELD or len(before) < 2:
        return None
    text, select = before
    between = used.get(text) is select and select.role == pb.ROLE_SELECT
    level = select.view.box.level_with(field.view.box) and _group(text, select).holds(field.view)
    return select if between and level and select.label == caption(text.label) else None


def _group_with_inputs(text: Widget, inputs: list[int]) -> View | None:
    """A text belongs to the controls that it is most closely grouped with. None for no caption."""
    tappable_text = text.view.role in (pb.ROLE_TEXT, pb.ROLE_LINK) and text.view.text
    if not (text.role in TEXTS or tappable_text) or not has_word(text.label):
        return None
    for group in () if _REMARK.match(text.label) else text.view.ancestors(6):
        if group.role in (pb.ROLE_BAR, pb.ROLE_NAVIGATION) or _inputs_in(group, inputs):
            return group
    return None


def _may_name(text: Widget, control: Widget, group: View, inputs: list[int]) -> bool:
    if text.view.layer is not control.view.layer or not group.holds(control.view):
        return False
    if control.role not in TOGGLES and (len(text.label) > _LONGEST or _SENTENCE.search(text.label)):
        return False
    heads_several = _is_title(text) and _inputs_in(group, inputs) > 1
    return not heads_several or text.view.box.level_with(control.view.box)


def _names_another(text: Widget, control: Widget, widgets: list[Widget]) -> bool:
    """Whether it is a button's own text, or the heading of much more than this control."""
    box = control.view.box
    if text.interactive:
        gap = -text.view.box.clip(box).width
        if control.role in TOGGLES:
            far = gap > 3 * box.height and text.view.box.left > box.left
            return far or _is_in_every_row(text, widgets)
        return text.view.role == pb.ROLE_LINK or not _BUTTON_TOKENS.isdisjoint(text.view.markup)
    levels = (view.node.level for view in (text.view, *text.view.ancestors(2)))
    if text.role != pb.ROLE_HEADING or next(filter(None, levels), 9) > 2:
        return False
    forms = (view for view in control.view.ancestors(6) if view.role == pb.ROLE_FORM)
    if text.view.box.level_with(box) and any(not form.holds(text.view) for form in forms):
        return True
    group = _group(text, control)
    first, end = (
        bisect_left(widgets, at, key=lambda w: w.view.order) for at in (group.order, group.end)
    )
    return end - first > _REACH


def _is_in_every_row(link: Widget, widgets: list[Widget]) -> bool:
    """As a row's Edit link is, which does not name the box that ticks the row."""
    at = bisect_left(widgets, link.view.order, key=lambda each: each.view.order)
    near = (each for each in widgets[max(0, at - 30) : at + 30] if each is not link)
    return link.role == pb.ROLE_LINK and any(
        (each.role, each.label, each.view.box.left) == (link.role, link.label, link.view.box.left)
        for each in near
    )


def _group(text: Widget, control: Widget) -> View:
    """The innermost view that holds both."""
    return next((view for view in text.view.ancestors(8) if view.holds(control.view)), text.view)


def _label_of_its_line(control: Widget, around: list[Widget], inputs: list[int]) -> Widget | None:
    """One label may stand over a few controls side by side, such as a prefix and a name."""
    for text in reversed(around[: around.index(control)]):
        if text.role == pb.ROLE_LABEL and has_word(text.label) and control.role not in TOGGLES:
            group = _group(text, control)
            near = 0 <= control.view.box.top - text.view.box.bottom <= text.view.box.height
            return text if near and 0 < _inputs_in(group, inputs) <= 3 else None
    return None


def _is_title(text: Widget) -> bool:
    key = text.view.node.key
    words = [word for word in tokens(key) if word not in _OF_A_TEXT] if key else []
    return text.role == pb.ROLE_HEADING or words[-1:] == ["title"]


def _inputs_in(group: View, inputs: list[int]) -> int:
    return bisect_left(inputs, group.end) - bisect_left(inputs, group.order)


def _candidates(control: Widget, texts: list[Widget], page: Page) -> list[Widget]:
    """The texts that lie where its caption would, the likeliest first."""
    box, mirrored = control.view.box, page.right_to_left

    def start(widget: Widget) -> int:
        return -widget.view.box.right if mirrored else widget.view.box.left

    def end(widget: Widget) -> int:
        return start(widget) + widget.view.box.width

    level = [text for text in texts if text.view.box.level_with(box)]
    before = [text for text in level if start(text) < start(control)]
    before.sort(key=lambda text: (not text.titled, -end(text), text.view.box.top))
    if control.role in TOGGLES:
        after = [text for text in level if start(text) >= start(control)]
        after.sort(key=lambda text: (start(text), text.view.box.top))
        follows = after and start(after[0]) - end(control) < 3 * box.height
        leads = before and control.role == pb.ROLE_SWITCH
        return _first_line((before if leads or not follows else after) or after, texts)
    above = [
        text
        for text in texts
        if not text.interactive
        and -box.height // 2 <= box.top - text.view.box.bottom <= 1.5 * text.view.box.height + 4
        and text.view.box.left < box.right
        and text.view.box.right > box.left
    ]
    above.sort(key=lambda text: (text.role != pb.ROLE_LABEL, -text.view.box.bottom))
    return before + above


def _first_line(candidates: list[Widget], texts: list[Widget]) -> list[Widget]:
    """A toggle's title, where it is level with the explanation beneath that title."""
    if not candidates:
        return []
    best = candidates[0].view
    stacked = (
        text
        for text in texts
        if text.view.parent is best.parent
        and text.view.box.left == best.box.left
        and 0 <= best.box.top - text.view.box.bottom < text.view.box.height // 2
    )
    return [next(stacked, candidates[0])]


def _apply_caption(control: Widget, text: Widget, inputs: list[int], *, shared: bool) -> None:
    """A placeholder stays the label unless others share it or the text is plainly a caption."""
    name = caption(text.label)
    group = next((view for view in text.view.ancestors(6) if view.holds(control.view)), None)
    plainly = not _is_title(text) and (
        shared
        or text.role == pb.ROLE_LABEL
        or name != text.label
        or text.view.box.level_with(control.view.box)
        or _SAMPLE.search(control.label)
        or (group and group.end - group.order <= 5 and _inputs_in(group, inputs) == 1)
    )
    if same(name, control.label):
        return
    if not control.label:
        control.label = name
    elif plainly:
        control.label, control.aliases = name, [control.label, *control.aliases]
    elif not _is_title(text):
        control.aliases.append(name)
