"""Recognises a phone's wheels, date and time pickers and code boxes, and reads what they show."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from device_agent.phone.nodes import box_of, path_to_root, subtree
from trodden_core.datamodel.roles import DATE, TIME, WHEEL
from trodden_core.text import normalize
from trodden_core.text.quantities import dates
from trodden_core.text.written_dates import has_time, is_day, moments
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Tree

Parts = dict[str, int]
"""Any of the year, the month, the day, the hour from 0 to 23, and the minute."""

NEXT_MONTH = re.compile(r"^next$|month_navigation_next|next ?month|下个月|下一?月")
PREVIOUS_MONTH = re.compile(r"^prev$|month_navigation_previous|previous ?month|上个月|上一?月")
HOURS = re.compile(r"^(?:hours|input_hour|material_hour_(?:tv|text_input))$")
MINUTES = re.compile(r"^(?:minutes|input_minute|material_minute_(?:tv|text_input))$")
_KINDS = {
    "DatePicker": DATE,
    "TimePicker": TIME,
    "mtrl_calendar_frame": DATE,
}
_FEWEST_DAYS, _FEWEST_BOXES = 28, 4
_HALVES = {"am": 0, "a.m.": 0, "上午": 0, "pm": 1, "p.m.": 1, "下午": 1}
_MONTH_NAMES = (*calendar.month_abbr, *calendar.month_name)
_MONTHS = {name.lower(): at % 13 for at, name in enumerate(_MONTH_NAMES) if name} | {"sept": 9}
_CHINESE_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_CHINESE_MONTH = re.compile(f"({'|'.join(_CHINESE_MONTHS)})月")
_NUMBER = re.compile(r"(\d{1,9})([^\d.,:/-]{0,12})")
_PLACE_ON_A_WHEEL = re.compile(r", \d+ of \d+$")


def mark_pickers(tree: Tree) -> None:
    """Makes each picker a select that has a value, and marks rows of code boxes."""
    wheels: dict[int, list[int]] = defaultdict(list)
    kinds: dict[int, str] = {}
    nodes = list(tree.nodes)
    for index, node in enumerate(nodes):
        key, widget = node.key, node.class_name
        if key == "numberpicker_input" and node.parent >= 0:
            _mark_number_picker(tree.nodes[node.parent], node)
            wheels[tree.nodes[node.parent].parent].append(node.parent)
        elif widget == "PickerWheel":
            node.input_type, node.value = WHEEL, _PLACE_ON_A_WHEEL.sub("", node.value)
            wheels[node.parent].append(index)
        elif kind := _KINDS.get(widget.rpartition(".")[2]) or _KINDS.get(key):
            kinds[index] = kind
        elif key == "material_timepicker_mode_button" and node.parent >= 0:
            kinds[node.parent] = TIME  # Its dial and its fields have nothing else in common.
    dated = (at for at, own in wheels.items() if at >= 0 and "year" in parts_of_wheels(tree, own))
    for index in (*dated, *_calendars(tree)):
        if kinds.keys().isdisjoint(path_to_root(tree, index)):
            kinds[index] = DATE
    for index, kind in kinds.items():
        _mark_picker(tree, index, kind)
    for index, node in enumerate(nodes):
        if node.role == pb.ROLE_FIELD and (boxes := code_boxes(tree, index))[:1] == [index]:
            node.code_length = len(boxes)


def _mark_number_picker(wheel: Node, middle: Node) -> None:
    """Text that is set in its field is not taken up, and a scroll must not turn it."""
    wheel.role, wheel.input_type, wheel.scrollable = pb.ROLE_SELECT, WHEEL, False
    wheel.value = middle.value or middle.hint
    middle.role, middle.clickable, middle.text = pb.ROLE_TEXT, False, wheel.value
    middle.value = middle.hint = ""


def _mark_picker(tree: Tree, index: int, kind: str) -> None:
    node, parts = tree.nodes[index], chosen(tree, index)
    for part, wheel in parts_of_wheels(tree, wheels_in(tree, index)).items():
        tree.nodes[wheel].hint = "AM/PM" if part == "half" else part.title()
    node.role, node.scrollable = pb.ROLE_SELECT, False
    node.input_type = TIME if parts and "month" not in parts else kind
    node.value = written(parts) or node.value


def _may_be_a_day(node: Node) -> bool:
    return node.clickable or (node.HasField("state") and node.state.disabled)


def _calendars(tree: Tree) -> Iterator[int]:
    """Compose and Flutter give theirs no type: it is what holds the days and the next month."""
    counts = Counter(node.parent for node in tree.nodes if _may_be_a_day(node))
    for grid in (at for at, count in counts.items() if at >= 0 and count >= _FEWEST_DAYS):
        if len(days_in(tree, grid)) >= _FEWEST_DAYS:
            around = path_to_root(tree, grid)
            whole = next((at for at in around if named(tree, at, NEXT_MONTH) is not None), None)
            if whole is not None and tree.nodes[whole].parent >= 0:
                yield whole


def pickers_in(tree: Tree, *kinds: str) -> list[int]:
    return [
        index
        for index, node in enumerate(tree.nodes)
        if node.input_type in kinds and node.role == pb.ROLE_SELECT
    ]


def wheels_in(tree: Tree, picker: int) -> list[int]:
    return [index for index in subtree(tree, picker) if tree.nodes[index].input_type == WHEEL]


def named(tree: Tree, within: int, pattern: re.Pattern[str]) -> int | None:
    """The first node whose id or description has the pattern, in lower case."""
    for index in subtree(tree, within):
        node = tree.nodes[index]
        if pattern.search(node.key.lower()) or pattern.search(node.name.lower()):
            return index
    return None


def number_on(value: str) -> int | None:
    """What a wheel's value counts as: 5 for "05 minutes" and for "May", and 1 for "PM"."""
    word = _in_english(normalize(value))
    found = _NUMBER.fullmatch(word)
    return int(found[1]) if found else _MONTHS.get(word.rstrip("."), _HALVES.get(word))


def half_of(node: Node) -> int | None:
    return _HALVES.get(normalize(node.value or node.text or node.name))


def parts_of_wheels(tree: Tree, wheels: list[int]) -> dict[str, int]:
    """The wheel of each part of a date or a time. None at all if any is in doubt."""
    parts: dict[str, int] = {}
    bare = []
    for wheel in sorted(wheels, key=lambda index: tree.nodes[index].bounds.left):
        value = normalize(tree.nodes[wheel].value)
        if (number := number_on(value)) is None:
            return {}
        if value in _HALVES:
            parts["half"] = wheel
        elif not value[0].isdigit() or value.endswith("月"):
            parts["month"] = wheel
        elif number > 1000:
            parts["year"] = wheel
        else:
            bare.append(wheel)
    names = ["hour", "minute"]
    if "month" in parts:
        names = ["day"][: len(bare)]
    elif "year" in parts:
        # Only after the year do two bare numbers have one order.
        names = ["month", "day"] if parts["year"] < min(bare, default=0) else []
    parts |= dict(zip(names, bare, strict=False))
    return parts if len(parts) == len(wheels) > 1 and len(names) == len(bare) else {}


def days_in(tree: Tree, picker: int) -> dict[int, Parts]:
    """A calendar's cells. Their descriptions may leave out the year."""
    widest, found = box_of(tree.nodes[picker]).width // 5, {}
    for index in subtree(tree, picker):
        node = tree.nodes[index]
        is_a_cell = _may_be_a_day(node) and box_of(node).width < widest
        if is_a_cell and "day" in (parts := parts_in(node.name) or parts_in(node.text)):
            found[index] = parts
    return found


def month_shown(tree: Tree, picker: int) -> Parts:
    """By a calendar's title, or else by its days."""
    for node in (tree.nodes[index] for index in subtree(tree, picker)[1:]):
        for line in f"{node.text}\n{node.value}\n{node.name}".splitlines():
            if len(line) > 6 and (parts := parts_of(line)).keys() == {"year", "month"}:
                return parts
    days = (day for day in days_in(tree, picker).values() if "year" in day)
    common = Counter((day["year"], day["month"]) for day in days).most_common(1)
    return dict(zip(("year", "month"), common[0][0], strict=True)) if common else {}


def buttons_in(tree: Tree, picker: int) -> dict[int, Parts]:
    """Those that show a whole date or a time, and open a picker for it, as iOS has them."""
    nodes = ((index, tree.nodes[index]) for index in subtree(tree, picker))
    shown = {at: n.value or n.name for at, n in nodes if n.role == pb.ROLE_BUTTON}
    found = {at: parts_in(shown[at]) for at in sorted(shown.keys() - days_in(tree, picker).keys())}
    return {at: parts for at, parts in found.items() if "hour" in parts or len(parts) == 3}


def chosen(tree: Tree, picker: int) -> Parts:
    if wheels := parts_of_wheels(tree, wheels_in(tree, picker)):
        return _by_the_clock({p: number_on(tree.nodes[at].value) or 0 for p, at in wheels.items()})
    parts: Parts = {}
    for index, day in days_in(tree, picker).items():
        if tree.nodes[index].state.selected or tree.nodes[index].state.checked:
            parts = month_shown(tree, picker) | day
    for shown in buttons_in(tree, picker).values():
        parts |= shown
    return parts or _on_the_dial(tree, picker)


def _on_the_dial(tree: Tree, picker: int) -> Parts:
    parts = {}
    for part, pattern in (("hour", HOURS), ("minute", MINUTES)):
        holder = named(tree, picker, pattern)
        for node in () if holder is None else (tree.nodes[at] for at in subtree(tree, holder)):
            if (digits := node.value or node.text).isdecimal() and len(digits) < 3:
                parts[part] = int(digits)
    for node in (tree.nodes[index] for index in subtree(tree, picker)):
        in_a_spinner = tree.nodes[node.parent].class_name.endswith("Spinner")
        if (half := half_of(node)) is not None and (node.state.checked or in_a_spinner):
            parts["half"] = half
    return _by_the_clock(parts) if {"hour", "minute"} <= parts.keys() else {}


def _by_the_clock(parts: Parts) -> Parts:
    if "half" in parts and "hour" in parts:
        parts["hour"] = parts["hour"] % 12 + 12 * parts.pop("half")
    return parts


def parts_of(text: str) -> Parts:
    """Of a text that is a date or a time and nothing else, with one reading."""
    if len(readings := moments(_in_english(text))) != 1:
        return {}
    names = ("year", "month", "day")[: 3 if is_day(text) else 2 * (readings[0].year > 1)]
    return _parts(readings[0], *names, *("hour", "minute") * has_time(text))


def parts_in(text: str) -> Parts:
    """Of the date or the time that a text has, if that has one reading."""
    return readings[0] if len(readings := readings_of(text)) == 1 else {}


def readings_of(text: str) -> list[Parts]:
    if not any(map(str.isdigit, text)) or len(text) > 80:
        return []
    clock, found = ("hour", "minute") * has_time(text), []
    names = {"no year": ("month", "day"), "time": (), "ago": None}
    for way, moment in dates(_in_english(text)).items():
        if (own := names.get(way, ("year", "month", "day"))) is not None:
            found += [parts] if (parts := _parts(moment, *own, *clock)) not in found else []
    return found or list(filter(None, [parts_of(text)]))


def written(parts: Parts) -> str:
    day = "-".join(f"{parts[name]:02}" for name in ("year", "month", "day") if name in parts)
    clock = ":".join(f"{parts[name]:02}" for name in ("hour", "minute") if name in parts)
    return f"{day} {clock}".strip()


def _parts(moment: datetime, *names: str) -> Parts:
    return {name: getattr(moment, name) for name in names}


def _in_english(text: str) -> str:
    """Android describes a day as "01 七月 2031"."""
    return _CHINESE_MONTH.sub(
        lambda found: _MONTH_NAMES[_CHINESE_MONTHS.index(found[1]) + 1].lower(), text
    )


def code_boxes(tree: Tree, field: int) -> list[int]:
    """The row of small fields, for one character each, that this one is in. From the left."""
    box = box_of(tree.nodes[field])
    if 2 * box.width > 3 * box.height:
        return []
    row = [
        (other.left, index)
        for index, node in enumerate(tree.nodes)
        if node.role == pb.ROLE_FIELD and len(node.value) < 2
        if (other := box_of(node)).level_with(box) and abs(other.width - box.width) < box.width / 8
    ]
    return [index for _, index in sorted(row)] if len(row) >= _FEWEST_BOXES else []
