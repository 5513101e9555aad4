"""Names fields, toggles and selects from the text beside them."""

import re
from bisect import bisect_left
from collections import Counter

from perception_svc.building.things import Thing
from perception_svc.building.views import INPUTS, TEXTS, TOGGLES, Page, View
from perception_svc.wording import caption, tokens, wordy
from trodden_core.text import same
from trodden_core.v1 import tree_pb2 as pb

_REACH = 6
_LONGEST = 60
# A placeholder that shows a sample answer does not say what the field is.
_SAMPLE = re.compile(
    r"@|\d|://|^(e\.g|eg\b|ex\b|for example|optional|required|例|如|必填|选填)", re.I
)
_SENTENCE = re.compile(r"[.!。！]$")
_REMARK = re.compile(r"^[(（].*[)）]$")


def name_inputs(things: list[Thing], page: Page) -> None:
    inputs = [thing.view.order for thing in things if thing.role in INPUTS]
    inputs.sort()
    labels = Counter(thing.label for thing in things if thing.role in INPUTS)
    used: set[Thing] = set()
    for position, thing in enumerate(things):
        if thing.role not in INPUTS:
            continue
        if thing.role in TOGGLES and not thing.label and thing.owner and not page.web:
            thing.label = thing.owner.label
        if _wants_caption(thing, page):
            around = things[max(0, position - _REACH) : position + _REACH + 1]
            free = [text for text in around if text not in used and _may_name(text, thing, inputs)]
            if found := _pick(thing, free):
                used.add(found)
                _adopt(thing, found, inputs, shared=labels[thing.label] > 1)
            elif not thing.label and thing.owner:
                thing.label = thing.owner.label
        # Older phones report an empty field's placeholder only as its value.
        unsure = not page.web and thing.role == pb.ROLE_FIELD and not thing.view.node.hint
        if unsure and not thing.view.name and wordy(thing.value) and len(thing.value) <= _LONGEST:
            thing.aliases.append(thing.value)


def _wants_caption(thing: Thing, page: Page) -> bool:
    if thing.role in TOGGLES or (thing.texts):
        return not thing.label
    return not thing.view.name or (not page.web and bool(_SAMPLE.search(thing.label)))


def _may_name(text: Thing, control: Thing, inputs: list[int]) -> bool:
    tappable_text = text.view.role in (pb.ROLE_TEXT, pb.ROLE_LINK) and text.view.text
    if not (text.role in TEXTS or tappable_text) or not wordy(text.label):
        return False
    if text.view.layer is not control.view.layer or _REMARK.match(text.label):
        return False
    if control.role not in TOGGLES and (len(text.label) > _LONGEST or _SENTENCE.search(text.label)):
        return False
    # A text belongs to the controls that it is most closely grouped with.
    for group in text.view.ancestors(6):
        if group.role in (pb.ROLE_BAR, pb.ROLE_NAVIGATION) or _inputs_in(group, inputs):
            heads_several = _is_title(text) and _inputs_in(group, inputs) > 1
            level = text.view.box.level_with(control.view.box)
            return group.holds(control.view) and (level or not heads_several)
    return False


def _is_title(text: Thing) -> bool:
    return text.role == pb.ROLE_HEADING or tokens(text.view.node.key)[-1:] == ("title",)


def _inputs_in(group: View, inputs: list[int]) -> int:
    return bisect_left(inputs, group.end) - bisect_left(inputs, group.order)


def _pick(control: Thing, texts: list[Thing]) -> Thing | None:
    box = control.view.box
    level = [text for text in texts if text.view.box.level_with(box)]
    before = [text for text in level if text.view.box.left < box.left]
    before.sort(key=lambda text: (not text.titled, -text.view.box.right, text.view.box.top))
    if control.role in TOGGLES:
        after = [text for text in level if text.view.box.left >= box.left]
        after.sort(key=lambda text: (text.view.box.left, text.view.box.top))
        follows = after and after[0].view.box.left - box.right < 3 * box.height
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
    return next(iter(before + above), None)


def _first_line(candidates: list[Thing], texts: list[Thing]) -> Thing | None:
    """A toggle's title, where it is level with the explanation beneath that title."""
    if not candidates:
        return None
    best = candidates[0].view
    stacked = (
        text
        for text in texts
        if text.view.parent is best.parent
        and text.view.box.left == best.box.left
        and 0 <= best.box.top - text.view.box.bottom < text.view.box.height // 2
    )
    return next(stacked, candidates[0])


def _adopt(control: Thing, text: Thing, inputs: list[int], *, shared: bool) -> None:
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
