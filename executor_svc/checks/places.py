"""Reads the text of a place that has no name on the page, such as "the top right corner"."""

import re
from collections.abc import Sequence
from functools import cached_property

from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.names import caption_names
from trodden_core.language.part_finder import main_lists
from trodden_core.language.sides import SIDES, sides_of
from trodden_core.lexicon.terms import spelling
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import has_phrase, normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_BAND = 0.2
"""The share of the viewport's height that the top or the bottom takes up."""
_DIRECTIONS = {
    "beside": (r"next to|beside|near|alongside", r"旁边?|边上|附近"),
    "after": (r"after|behind|(?:to the )?right of", r"后[面边方]?|右[边侧]"),
    "before": (r"before|in front of|(?:to the )?left of", r"前[面边方]?|左[边侧]"),
    "under": (r"under(?:neath)?|below|beneath", r"下[方面边]|底[下部]"),
    "above": (r"above|over", r"上方"),
}
_NOT_ITS_NAME = re.compile(
    r"^the |[\"“”]$|^[\"“”]|['\"]s name$| (?:field|box|input|button|link|label|heading|name)$"
    r"|(?:的名[字称]|输入框|按钮|链接|[框栏的])$"
)
_NUMBERED = re.compile(r"\w+ ?(#\d+)")
_TITLE = ("title", "heading", "标题")
_LISTS = ("table", "list", "results", "表格", "列表")
_HEADERS = ("table header", "header row", "表头", "表格的表头", "表格表头")
_LINES_AWAY = 3
_LINE = 24


def place_texts(subject: str, screen: Screen, denies: bool) -> list[str] | None:
    """None if the words are more than a place, or if it holds nothing."""
    sides, rest = sides_of(subject)
    if (numbered := _NUMBERED.fullmatch(normalize(subject))) and not denies:
        its_page = screen.titles and has_phrase(screen.titles[-1], numbered[1])
        return (content_texts(screen) or None) if its_page else None
    if normalize(subject) in _HEADERS:
        tables = main_lists([each for each in screen.regions if each.columns])
        return list(tables[0].columns) if len(tables) == 1 else None
    if rest:
        return None if denies else _near(normalize(subject), screen) or None
    if not sides or screen.HasField("dialog"):
        return None
    if denies and sides == ["menu"]:  # The one that is meant may be closed.
        return None
    return _Page(screen).texts_at(sides) or None


def content_texts(screen: Screen) -> list[str]:
    return _Page(screen).texts_at(["content"])


def texts_shown(elements: Sequence[Element], screen: Screen) -> list[str]:
    labels = dict.fromkeys(each.label for each in elements if each.label and not each.obscured)
    # A line may join several elements, and a control's name need not be shown.
    parts = [label for label in labels if any(label in line for line in screen.lines)]
    lines = [
        x
        for x in screen.lines
        if x in labels or sum(len(p) for p in parts if p in x) >= 0.8 * len(x)
    ]
    return [*lines, *(part for part in parts if not any(part in line for line in lines))]


def texts_under(heading: Element, screen: Screen) -> list[str]:
    """What a heading, or a plain text that serves as one, is the title of."""
    return _up_to_the_next(heading, screen) or _of_the_box_it_opens(heading, screen)


def _of_the_box_it_opens(heading: Element, screen: Screen) -> list[str]:
    """The rest of the smallest part that begins with its line, or the list right after it."""
    own = [at for at, line in enumerate(screen.lines) if line.startswith(heading.label)]
    if len(own) != 1 or heading.interactive:
        return []
    at, holders = own[0], Structure(screen).holders(heading, "section", "form", "navigation")
    ends = [each.end for each in holders if each.start == at]
    ends += [each.end for each in screen.regions if each.kind in LISTS and each.start == at + 1]
    return list(screen.lines[at + 1 : min((end for end in ends if end > at + 1), default=at)])


def _up_to_the_next(heading: Element, screen: Screen) -> list[str]:
    """What follows a line that stands alone, up to the next heading that is as large."""
    box = Box.of(heading.bounds)
    if heading.item or heading.navigation or heading.label not in screen.lines:
        return []
    structure = Structure(screen)
    titles = {title for each in structure.within(None, "section", "form") for title in each.titles}
    later = [e for e in screen.elements if e.node > heading.node and e.bounds.top >= box.bottom]
    peers = [
        each.bounds.top
        for each in later
        if each.role == heading.role and abs(each.bounds.left - box.left) < _LINE
        if Box.of(each.bounds).height >= box.height - 2
        if each.label in titles or each.role == tree_pb2.ROLE_HEADING
    ]
    if not peers and heading.role != tree_pb2.ROLE_HEADING:
        return []
    page, end = _Page(screen), min(peers, default=float("inf"))
    return texts_shown(
        [e for e in later if e.bounds.bottom <= end and page.is_at(e, "content")], screen
    )


def _near(words: str, screen: Screen) -> list[str]:
    """For "next to Bob" and 标题下方: what lies that way from each thing of that name."""
    for direction, (english, chinese) in _DIRECTIONS.items():
        found = re.fullmatch(
            rf"(?:(?:the )?(?:text|line|area|label|message|note|box|bar|panel|summary) )?"
            rf"(?:right |just )?(?:{english}) (.+)"
            rf"|(.+?)的?(?:{chinese})",
            words,
        )
        if found:
            anchors = _anchors(found[1] or found[2], screen)
            held = [e for e in screen.elements if any(_lies(e, direction, a) for a in anchors)]
            return texts_shown(held, screen)
    return []


def _anchors(name: str, screen: Screen) -> list[Element]:
    while True:
        named = [
            each
            for each in screen.elements
            if spelling(name) in map(spelling, caption_names(each.label)) and spelling(name)
        ]
        if named or (shorter := _NOT_ITS_NAME.sub("", name).strip()) == name:
            break
        name = shorter
    if name in _LISTS and not named:
        lists = main_lists([each for each in screen.regions if each.kind in LISTS])
        return [Element(bounds=each.bounds) for each in lists if len(lists) == 1]
    if name in _TITLE and not named:
        # A title that is being edited is a field.
        edited = [e for e in screen.elements if e.state.focused and e.role in HOLD_A_VALUE]
        return edited + [e for e in screen.elements if e.role == tree_pb2.ROLE_HEADING][:1]
    return [each for each in named if each.role in HOLD_A_VALUE] or named


def _lies(element: Element, direction: str, anchor: Element) -> bool:
    box, other = Box.of(element.bounds), Box.of(anchor.bounds)
    if direction in ("under", "above"):
        gap = box.top - other.bottom if direction == "under" else other.top - box.bottom
        other_row = anchor.item and (element.list, element.item) != (anchor.list, anchor.item)
        return -2 <= gap < _LINES_AWAY * _LINE and box.clip(other).width > 0 and not other_row
    if not box.level_with(other) or (element.list, element.item) != (anchor.list, anchor.item):
        return False
    return direction == "beside" or (box.left >= other.left) == (direction == "after")


def _is_beside(box: Box, other: Box) -> bool:
    apart = box.right <= other.left + 2 or box.left >= other.right - 2
    return apart and abs(box.top - other.top) < _LINE


class _Page:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._structure = screen, Structure(screen)
        self._top = min((each.bounds.top for each in screen.elements), default=0)
        self._bottom = max([screen.height, *(each.bounds.bottom for each in screen.elements)])
        self._said = [each.text for each in screen.notices if each.declared]

    def texts_at(self, sides: list[str]) -> list[str]:
        held = [e for e in self._screen.elements if all(self.is_at(e, side) for side in sides)]
        return texts_shown(held, self._screen)

    def is_at(self, element: Element, side: str) -> bool:
        around, band = self._structure.holders(element), _BAND * self._screen.height
        kinds = {each.kind for each in around}
        # A class on the page's wrapper may only say that it has a sidebar.
        keys = " ".join(key for each in around if self._is_narrow(each.bounds) for key in each.keys)
        in_a_sidebar = "aside" in kinds or bool(re.search(r"\bside ?(?:bar|nav)|\bsider\b", keys))
        match side:
            case "top":
                # A message stands under the bars, at the top of the content.
                band *= 2 if any(element.label in each for each in self._said) else 1
                return "header" in kinds or element.bounds.top - self._top < band
            case "bottom":
                return "footer" in kinds or self._bottom - element.bounds.bottom < band
            case "left" | "right":
                return (element.x < 0.5) == (side == "left")
            case "sidebar":
                bars = (each for each in around if each.kind == "navigation")
                narrow = any(self._is_narrow(each.bounds) for each in bars)
                return (
                    in_a_sidebar or narrow or any(each.id in self._side_columns for each in around)
                )
            case "menu":
                keyed = any(re.search(r"(?:nav|menu)\b", k) for r in around for k in r.keys[:1])
                return element.navigation or "navigation" in kinds or in_a_sidebar or keyed
            case "breadcrumb" | "pager":
                names = (name for each in around for name in (*each.keys, *each.titles))
                return any(re.search(SIDES[side], normalize(name)) for name in names)
        return not (
            element.navigation or in_a_sidebar or kinds & {"navigation", "header", "footer"}
        )

    @cached_property
    def _side_columns(self) -> set[str]:
        """The boxes that stand beside one that is much wider and holds the middle of the page."""
        width = self._screen.width
        boxes = [(r.id, Box.of(r.bounds)) for r in self._screen.regions if r.kind == "section"]
        main = [
            box for _, box in boxes if box.left < width / 2 < box.right and 3 * box.width > width
        ]
        return {
            name
            for name, box in boxes
            if 3 * box.width < width and box.height > 4 * _LINE
            if any(_is_beside(box, other) for other in main)
        }

    def _is_narrow(self, bounds: tree_pb2.Rect) -> bool:
        return 2 * Box.of(bounds).width < self._screen.width
