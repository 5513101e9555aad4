"""Evaluates a text check inside the dialog, list, table or section that its subject names."""

import re
from collections.abc import Sequence
from itertools import takewhile

from executor_svc.checks.synonyms import mentions
from executor_svc.checks.text import (
    CUT_OFF,
    compare,
    cover,
    is_cut_off,
    read_dialog,
    rows_of,
    with_content,
    without_caption,
)
from executor_svc.checks.vocabulary import vocabulary
from trodden_core.cases.check_base import Reading
from trodden_core.cases.checks import TextCheck
from trodden_core.cases.values import Values
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.page_parts import ONE_RESULT, Part, part_named
from trodden_core.language.phrases import complaints
from trodden_core.lexicon.terms import Term, is_han, spelling, units
from trodden_core.text import normalize, same, shorten, tidy
from trodden_core.text.negation import may_state
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Region, Screen

_LISTS = ("list", "table")
_PLACES = {
    "first": 0,
    "second": 1,
    "third": 2,
    "last": -1,
    "第一个": 0,
    "第二个": 1,
    "最后一个": -1,
}
_COUNT = re.compile(r"[(（\[]\s*\d+\+?\s*[)）\]]")
_BOX = re.compile(r"(?: (?:card|box|tile|dialog|modal|popup)|卡片|弹窗|对话框)$", re.IGNORECASE)
_OF_RESULTS = re.compile(r"\b(?:results?|match(?:es|ing)?|hits|found)\b|结果|找到|搜到")
_OF_THE_SEARCH = re.compile(
    r"\b(?:results?|match(?:es)?|hits) (?:for|of)\b|\b(?:your search|search(?:ed|ing)? for"
    r"|did you mean|\d+ (?:results?|match(?:es)?|hits))\b|^(?:search|query|results?|showing)\b.*:"
    r"|搜索|结果|找到|关键[词字]"
)
_SAYS_EMPTY = re.compile(
    r'^(?:no|nothing|0)\b|\b(?:(?:is|are|has|have|found) (?:no|0)|empty|n"t (?:have|find) any)\b'
    r"|暂无|没有|为空|空空|是空的|未找到|无结果|无数据|(?<!\d)0 ?[条个件项]"
)


def read_region(check: Check, screen: Screen, values: Values) -> Reading | None:
    """None if the check is about the whole page or about one element."""
    if not check.HasField("text") or not check.subject:
        return None
    if TextCheck(check).reads_the_dialog:
        return read_dialog(check.text, screen, values)
    subject = values.shown(check.subject)
    part, sure = part_named(subject), TextCheck(check).reads_a_region
    regions = _find(part, screen) if sure else _find_by_name(check, part, screen)
    if not regions and (captioned := _captioned(subject, screen)):
        return with_content(compare(check.text, captioned, values), f'it reads "{captioned[0]}"')
    if not regions:
        return _without_the_part(check, subject, screen, values) if sure else None
    readings = [_read(check.text, part, region, screen, values) for region in regions]
    if len({reading.held for reading in readings}) == 1:
        return readings[0]
    why = f'{len(regions)} parts of the screen fit "{subject}", and they differ'
    return Reading(False, f"{why}; {_advice(check, regions)}")


def _read(check: Check.Text, part: Part, region: Region, screen: Screen, values: Values) -> Reading:
    rows = _rows(check, part, region, screen)
    if check.mode == check_pb2.TEXT_MODE_REGEX and check.value in (r"^\s*$", r"\S"):
        rows = [" ".join(row for row in rows if not _SAYS_EMPTY.search(normalize(row)))]
    elif check.mode == check_pb2.TEXT_MODE_ABSENT and screen.covered_lines:
        hidden = ["\n".join(screen.obscured_lines)]
        if not compare(check, hidden, values).held:
            return Reading(False, "the text lies under another element")
    elif check.mode != check_pb2.TEXT_MODE_ABSENT and is_cut_off(values.shown(check.value), screen):
        return Reading(False, CUT_OFF)
    content = f'it reads "{shorten(" ".join(rows), 160)}"' if any(rows) else "it is empty"
    reading = compare(check, rows, values)
    found = reading.actual.startswith("found")
    return reading if found else with_content(reading, content)


def _rows(check: Check.Text, part: Part, region: Region, screen: Screen) -> list[str]:
    """What a list says of the search that filled it is none of its rows."""
    rows = rows_of(screen, region.start, region.end)
    if part.kind not in ("results", *_LISTS):
        return rows
    if region.kind in _LISTS and not region.guessed and len(rows) > 1:
        return rows
    if check.mode != check_pb2.TEXT_MODE_ABSENT:
        rows = _before_the_next_heading(rows, region, screen)
    rows = [row for row in rows if not _OF_THE_SEARCH.search(normalize(row))]
    # With no rows to be seen, a sentence is the app's word on the search and no result.
    prose = region.kind not in (*_LISTS, "article") and check.mode != check_pb2.TEXT_MODE_ABSENT
    return [row for row in rows if not (prose and row.endswith((".", "!", "?", "。", "！", "？")))]


def _before_the_next_heading(rows: list[str], region: Region, screen: Screen) -> list[str]:
    """A heading of the same size as the part's own begins another part."""
    sizes = {
        each.label: each.bounds.bottom - each.bounds.top
        for each in screen.elements
        if each.role == tree_pb2.ROLE_HEADING
    }
    lead = screen.lines[max(0, region.start - 1) : region.start + 1]
    own = next((line for line in reversed(lead) if line in sizes and line in region.titles), None)
    return list(takewhile(lambda row: row == own or not own or sizes.get(row) != sizes[own], rows))


def _captioned(subject: str, screen: Screen) -> list[str]:
    """The 5 of "Result: 5"."""
    if normalize(subject).removeprefix("the ") not in ONE_RESULT:
        return []
    rows = (tidy(row) for row in rows_of(screen) if row not in screen.titles)
    return [tidy(value) for row in rows if (value := without_caption(row, subject)) != row]


def _parts(screen: Screen) -> list[Region]:
    """Lists come first, to be preferred to a box that holds nothing else."""
    parts = (r for r in screen.regions if r.kind not in ("row", "cell", "value"))
    return sorted(parts, key=lambda region: region.kind not in (*_LISTS, "article"))


def _find(part: Part, screen: Screen) -> list[Region]:
    if part.kind not in ("results", *_LISTS):
        own = [r for r in screen.regions if r.kind == part.kind]
        if not part.name:
            return _outermost(own) if part.kind != "section" else []
        return _named(part.name, own) or _named(part.name, _parts(screen))
    lists = [r for r in screen.regions if r.kind in _LISTS and not _is_messages(r, screen)]
    if part.kind == "table":
        lists = [r for r in lists if r.kind == "table"] or lists
    boxes = [r for r in _parts(screen) if r.kind not in (*_LISTS, "article")]
    if part.name and (
        named := _named(part.name, lists) or _within(_named(part.name, boxes), lists)
    ):
        return named
    if (place := _PLACES.get(normalize(part.name))) is not None:
        content = sorted((r for r in lists if not r.peripheral), key=lambda r: r.start)
        return content[place:][:1]
    if part.name and part.kind != "results":
        untitled = [r for r in lists if _is_untitled(r, screen)]
        return _main(untitled, alone=True) if _is_the_topic(part.name, screen) else []
    if part.kind != "results":
        keyed = [r for r in boxes if any(key.endswith(part.kind) for key in r.keys)]
        return _main(lists) or _main(keyed)
    marked = [r for r in lists if _is_of_results(r)]
    return (
        _main(marked)
        # One result is no list.
        or _main([r for r in screen.regions if r.kind == "article" and _is_of_results(r)])
        or _within(_innermost([r for r in boxes if _is_of_results(r, by_title=False)]), lists)
        or _main([r for r in lists if _is_untitled(r, screen)])
    )


def _find_by_name(check: Check, part: Part, screen: Screen) -> list[Region]:
    """For "the cart": the one region of that name, unless a field has the name too."""
    whole = (check_pb2.TEXT_MODE_EXACT, check_pb2.TEXT_MODE_REGEX)
    if check.text.mode in whole and check.text.value not in (r"^\s*$", r"\S"):
        return []
    name = part_named(_BOX.sub("", part.name)).name
    fields = (element for element in screen.elements if element.role in HOLD_A_VALUE)
    if any(vocabulary().same_meaning(field.label, name) for field in fields):
        return []
    content = [region for region in _parts(screen) if region.kind != "navigation"]
    found = _named(name, content, exactly=True)
    return found if len(found) == 1 else []


def _named(name: str, regions: Sequence[Region], *, exactly: bool = False) -> list[Region]:
    """Those that it names as written, else by a synonym, else as a part of their name."""

    def is_it(title: str) -> bool:
        title = re.sub(r"^(?:your|my) |^[我你您]的", "", normalize(_COUNT.sub("", title)))
        return same(title, name) or (units(title) == units(name) and name.isalpha())

    def is_part(title: str) -> bool:
        ours, theirs = units(name), units(title)
        places = range(len(theirs) - len(ours) + 1)
        inside = bool(ours) and any(theirs[at : at + len(ours)] == ours for at in places)
        # "Archived orders" are not the orders, though "order-list" is theirs.
        return inside and all(term.generic for term in _rest(title, name))

    tests = [is_it, lambda title: vocabulary().same_meaning(title, name), is_part]
    for fits in tests[: 2 if exactly else 3]:
        for field in ("titles", "keys"):
            if found := [r for r in regions if any(map(fits, getattr(r, field)))]:
                return _outermost([r for r in found if not r.peripheral] or found)
    return []


def _rest(title: str, name: str) -> list[Term]:
    named = vocabulary().terms(name)
    terms = vocabulary().terms(title.replace(name, " ") if is_han(name) else title)
    return [t for t in terms if not any(map(t.same, named)) and t.text not in ("table", "grid")]


def _is_of_results(region: Region, *, by_title: bool = True) -> bool:
    names = [*region.keys, *(region.titles if by_title or region.keys else ())]
    return any(_OF_RESULTS.search(normalize(name)) for name in names)


def _is_untitled(region: Region, screen: Screen) -> bool:
    """It has no title but the screen's own, or a sentence or count that introduces it."""
    own = [t for t in region.titles if not any(same(t, title) for title in screen.titles)]
    return all(re.search(r"\d|[.。!！]$", title) for title in own)


def _is_the_topic(name: str, screen: Screen) -> bool:
    """An app need not name its only list, if the screen's title does or any list would fit."""
    current = (element.label for element in screen.elements if element.state.selected)
    named = any(mentions(title, name) for title in (*screen.titles, *current))
    return named or spelling(name) in map(spelling, vocabulary().grammar["listed"])


def _is_messages(region: Region, screen: Screen) -> bool:
    said = {notice.text for notice in screen.notices if notice.declared}
    lines = screen.lines[region.start : region.end]
    return bool(lines) and said.issuperset(lines)


def _within(boxes: list[Region], lists: list[Region]) -> list[Region]:
    """The lists in these boxes, or a box itself if its rows make no list."""
    found = []
    for box in boxes:
        inner = [r for r in lists if box.start <= r.start and r.end <= box.end]
        titled = [r for r in inner if set(r.titles) - set(box.titles) and not _is_of_results(r)]
        if own := _main([r for r in inner if r not in titled]):
            found += own
        else:
            end = min((r.start for r in titled), default=box.end)
            found.append(Region(kind=box.kind, titles=box.titles, start=box.start, end=end))
    return found


def _main(regions: list[Region], *, alone: bool = False) -> list[Region]:
    """Those in the content, or the one of them that is much larger than the rest."""
    content = _outermost([region for region in regions if not region.peripheral])
    declared = [region for region in content if not region.guessed]
    largest = max(content, key=lambda region: region.size, default=None)
    if largest and not alone and largest.size > 0.8 * sum(region.size for region in content):
        empty = any(region.start == region.end for region in declared)
        if not empty and (not largest.guessed or not declared):
            return [largest]
    content = declared or content
    return [] if alone and len(content) > 1 else content


def _outermost(regions: list[Region]) -> list[Region]:
    spans = {(region.start, region.end): region for region in reversed(regions)}
    return [r for r in reversed(spans.values()) if not any(_holds(o, r) for o in spans.values())]


def _innermost(regions: list[Region]) -> list[Region]:
    return _outermost([r for r in regions if not any(_holds(r, other) for other in regions)])


def _holds(outer: Region, inner: Region) -> bool:
    inside = outer.start <= inner.start < inner.end <= outer.end
    return inside and outer.end - outer.start > inner.end - inner.start


def _without_the_part(check: Check, subject: str, screen: Screen, values: Values) -> Reading:
    """An app that says that it has no rows has no list to show either."""
    if screen.HasField("dialog") and screen.covered_lines:
        return Reading(False, f'"{subject}" may lie behind {cover(screen)}')
    empty = next((line for line in screen.lines if _SAYS_EMPTY.search(normalize(line))), "")
    if empty and part_named(subject).kind in ("results", *_LISTS):
        notices = {notice.text for notice in screen.notices if notice.announced}
        rest = [line for line in screen.lines if line not in notices]
        rest = [line for line in rest if not _OF_THE_SEARCH.search(normalize(line))]
        value = values.shown(check.text.value)
        gone = check.text.mode == check_pb2.TEXT_MODE_ABSENT and not may_state(
            "\n".join(rest), value
        )
        listed = any(r.kind in _LISTS and not r.peripheral for r in screen.regions)
        if (gone or (value == r"^\s*$" and not listed)) and not complaints([empty]):
            return Reading(True, f'the screen says "{shorten(empty)}"')
    said = f' (the screen says "{shorten(empty)}")' if empty else ""
    why = f'"{subject}" was not found{said}, and the rest of the page does not stand in for it'
    return Reading(False, f"{why}; {_advice(check, screen.regions)}")


def _advice(check: Check, regions: Sequence[Region]) -> str:
    verb = "does not contain" if check.text.mode == check_pb2.TEXT_MODE_ABSENT else "contains"
    claim = f'{verb} "{check.text.value}"'
    content = (region for region in regions if not region.peripheral)
    titled = next((r for r in content if r.titles and r.kind in (*_LISTS, "section")), None)
    named = f'the "{titled.titles[0]}" {titled.kind} {claim}, or ' if titled else ""
    return f"write, for example: {named}page {claim}"
