"""Finds the list, table, section or form that words such as "the Orders table" name."""

import re
from collections.abc import Sequence

from trodden_core.language.names import covers
from trodden_core.language.page_parts import Part
from trodden_core.language.sides import without_position
from trodden_core.lexicon import Lexicon
from trodden_core.lexicon.meanings import without_count
from trodden_core.lexicon.terms import Term, is_han, spelling, units
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import normalize, same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Region, Screen

_PLACES = {
    "first": 0,
    "second": 1,
    "third": 2,
    "last": -1,
    "第一个": 0,
    "第二个": 1,
    "最后一个": -1,
}
_ONE_LINE = 48
_ADDS = re.compile(r"(?:(?:add|create|new|an?) |添加|新[增建]?)+(?!to |到|至)(\w+?)(?: form)?")
_NAVIGATES = re.compile(r"(?:nav|navbar|menu|tabs)\b")
_OF_RESULTS = re.compile(r"\b(?:results?|match(?:es|ed|ing)?|hits|found)\b|结果|找到|搜到")
_LOADS_MORE = re.compile(
    r"(?:(?:tap to )?(?:load|show|see|view) (?:\d+ )?(?:more|older|earlier)(?: \w+)?|more results"
    r"|(?:点击)?(?:加载|查看|显示|展开)更多\w{0,4})\W*(?:\d+\))?",
)
_SAYS_EMPTY = re.compile(
    r"^(?:no|nothing|0(?![.,:]\d))\b"
    r'|\b(?:(?:is|are|has|have|found) (?:no|0)|empty|n"t (?:have|find) any)\b'
    r"|(?:^|\W|[还暂时前在您你里中内下上]|^\w{2,3}?)没有"
    r"|没有(?:找到|任何|更多|匹配|相关|符合|数据|记录)"
    r"|暂无|为空|空空|是空的|未找到|无结果|无数据|(?<!\d)0 ?[条个件项]"
)


def offers_more(label: str) -> bool:
    """As "Load more" and 加载更多 do."""
    return bool(_LOADS_MORE.fullmatch(normalize(label)))


def says_empty(line: str) -> bool:
    """As "No results" and 暂无数据 do."""
    return bool(_SAYS_EMPTY.search(normalize(line)))


def parts_of(screen: Screen) -> list[Region]:
    return [region for region in screen.regions if region.kind not in ("row", "cell", "value")]


def find_part(part: Part, screen: Screen, words: Lexicon) -> list[Region]:
    if part.kind not in ("results", *LISTS):
        own = [r for r in screen.regions if r.kind == part.kind]
        if not part.name:
            return _outermost(own) if part.kind != "section" else []
        return named(part.name, own, words) or named(part.name, parts_of(screen), words)
    lists = [r for r in screen.regions if r.kind in LISTS and not is_messages(r, screen)]
    # A pager may be laid out as a table of one heading and no rows.
    lists = [r for r in lists if r.start < r.end or len(r.columns) != 1] or lists
    if part.kind == "table":
        lists = [r for r in lists if r.kind == "table"] or lists
    boxes = [r for r in parts_of(screen) if r.kind not in (*LISTS, "article")]
    if part.name and (
        found := named(part.name, lists, words) or _within(named(part.name, boxes, words), lists)
    ):
        return found
    if (place := _PLACES.get(normalize(part.name))) is not None:
        content = sorted((r for r in lists if not r.peripheral), key=lambda r: r.start)
        return content[place:][:1]
    if part.name and (found := _by_its_place(part.name, lists, screen)):
        return found
    if part.name and (found := _added_to(part.name, lists, screen, words)):
        return found
    if part.name and part.kind != "results":
        untitled = [r for r in lists if _is_untitled(r, screen)]
        return main_lists(untitled, alone=True) if _is_the_topic(part.name, screen, words) else []
    if part.kind != "results":
        keyed = [r for r in boxes if any(key.endswith(part.kind) for key in r.keys)]
        return main_lists(lists) or main_lists(keyed)
    marked = [r for r in lists if _is_of_results(r)]
    return (
        main_lists(marked)
        # One result is no list.
        or main_lists([r for r in screen.regions if r.kind == "article" and _is_of_results(r)])
        or _within(_innermost([r for r in boxes if _is_of_results(r, by_title=False)]), lists)
        or main_lists([r for r in lists if _is_untitled(r, screen)])
    )


def _by_its_place(name: str, lists: list[Region], screen: Screen) -> list[Region]:
    """The list under the open tab of that name, or the one at the side that the name gives."""
    for tab in screen.elements:
        if tab.role == tree_pb2.ROLE_TAB and tab.state.selected and same(tab.label, name):
            box = Box.of(tab.bounds)
            under = [r for r in lists if r.bounds.top >= box.bottom - 2]
            under = [r for r in under if Box.of(r.bounds).clip(box).width > 0]
            return sorted(under, key=lambda r: r.bounds.top)[:1]
    side, half = without_position(name)[0], screen.width / 2
    at = {
        "left": [r for r in lists if r.bounds.right < half],
        "right": [r for r in lists if r.bounds.left > half],
        "sidebar": [r for r in lists if Structure(screen).holders(r, "aside")] if side else [],
    }
    # A bar of links across the top is no list at a side.
    tall = [r for r in at.get(side, []) if Box.of(r.bounds).height > _ONE_LINE]
    return _outermost(tall)


def _added_to(name: str, lists: list[Region], screen: Screen, words: Lexicon) -> list[Region]:
    """The one list beside a command such as "Add a member", for "the member list"."""
    structure = Structure(screen)
    for element in screen.elements:
        if not element.interactive or element.item or element.navigation:
            continue
        keys = (key for form in structure.holders(element, "form") for key in form.keys[:1])
        commands = filter(None, map(_ADDS.fullmatch, map(normalize, (element.label, *keys))))
        if any(words.same_meaning(each[1], name) for each in commands):
            held = (
                [r for r in lists if r in structure.within(o)] for o in structure.holders(element)
            )
            own = next(filter(None, held), [])
            return [r for r in main_lists(own) or own if _is_untitled(r, screen)][: len(own) == 1]
    return []


def named(
    name: str, regions: Sequence[Region], words: Lexicon, *, exactly: bool = False
) -> list[Region]:
    """Those that it names as written, else by a synonym, else as a part of their name."""

    def is_it(title: str) -> bool:
        title = re.sub(r"^(?:your|my) |^[我你您]的", "", normalize(without_count(title)))
        return same(title, name) or (units(title) == units(name) and name.isalpha())

    def is_part(title: str) -> bool:
        ours, theirs = units(name), units(title)
        places = range(len(theirs) - len(ours) + 1)
        inside = bool(ours) and any(theirs[at : at + len(ours)] == ours for at in places)
        # "Archived orders" are not the orders, though "order-list" is theirs.
        return inside and all(term.generic for term in _rest(title, name, words))

    tests = [is_it, lambda title: words.same_meaning(title, name), is_part]
    for fits in tests[: 2 if exactly else 3]:
        for field in ("titles", "keys"):
            if found := [r for r in regions if any(map(fits, getattr(r, field)))]:
                return _outermost([r for r in found if not r.peripheral] or found)
    return []


def _rest(title: str, name: str, words: Lexicon) -> list[Term]:
    own = words.terms(name)
    terms = words.terms(title.replace(name, " ") if is_han(name) else title)
    return [t for t in terms if not any(map(t.same, own)) and t.text not in ("table", "grid")]


def _is_of_results(region: Region, *, by_title: bool = True) -> bool:
    names = [*region.keys, *(region.titles if by_title or region.keys else ())]
    return any(_OF_RESULTS.search(normalize(name)) for name in names)


def _is_untitled(region: Region, screen: Screen) -> bool:
    """It has no title but the screen's own, or a sentence or count that introduces it."""
    logos = [each.label for each in screen.elements[:3] if each.navigation]
    own = [
        t for t in region.titles if not any(same(t, title) for title in (*screen.titles, *logos))
    ]
    return all(re.search(r"\d|[.。!！]$", title) for title in own)


def _is_the_topic(name: str, screen: Screen, words: Lexicon) -> bool:
    """An app need not name its only list, if the screen's title does or any list would fit."""
    current = (element.label for element in screen.elements if element.state.selected)
    titled = any(covers(title, name, words) for title in (*screen.titles, *current))
    return titled or spelling(name) in map(spelling, words.grammar["listed"])


def is_messages(region: Region, screen: Screen) -> bool:
    said = {notice.text for notice in screen.notices if notice.declared}
    lines = screen.lines[region.start : region.end]
    return bool(lines) and said.issuperset(lines)


def _within(boxes: list[Region], lists: list[Region]) -> list[Region]:
    """The lists in these boxes, or a box itself if its rows make no list."""
    found = []
    for box in boxes:
        inner = [r for r in lists if box.start <= r.start and r.end <= box.end]
        titled = [r for r in inner if set(r.titles) - set(box.titles) and not _is_of_results(r)]
        if own := main_lists([r for r in inner if r not in titled]):
            found += own
        else:
            end = min((r.start for r in titled), default=box.end)
            cut = Region(kind=box.kind, titles=box.titles, start=box.start, end=end)
            found.append(box if end == box.end else cut)
    return found


def main_lists(regions: list[Region], *, alone: bool = False) -> list[Region]:
    """Those in the content, or the one of them that is much larger than the rest."""
    content = _outermost([region for region in regions if not region.peripheral])
    menus = [region for region in content if any(map(_NAVIGATES.search, region.keys[:1]))]
    content = [r for r in content if r not in menus or Box.of(r.bounds).height > _ONE_LINE]
    # Beside a table of data, a list that stands in a menu is none of the content.
    if any(len(region.columns) > 1 for region in content):
        content = [r for r in content if r.columns or not any(map(_NAVIGATES.search, r.keys))]
    declared = [region for region in content if not region.guessed]
    largest = max(content, key=lambda region: region.size, default=None)
    if largest and not alone and largest.size > 0.8 * sum(region.size for region in content):
        empty = any(region.start == region.end for region in declared)
        if not empty and (not largest.guessed or not declared):
            return [largest]
    # Beside a table of data, lists with no columns are menus or the layout of a form.
    tables = [region for region in content if len(region.columns) > 1]
    if not alone and len(tables) == 1 and 2 * tables[0].size > (largest.size if largest else 0):
        return tables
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
