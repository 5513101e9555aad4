"""Reads a subject that is no region of the page: a message, a popup, or what the page is about."""

import re
from collections import Counter
from itertools import pairwise

from executor_svc.checks.places import content_texts, texts_shown
from executor_svc.checks.vocabulary import vocabulary
from executor_svc.scripts.effects import same_place
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.names import BETWEEN_TITLES, covers
from trodden_core.language.sides import without_position
from trodden_core.lexicon.terms import spelling
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import Structure
from trodden_core.text import has_phrase, mask_numbers, normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Region, Screen

_MESSAGE = re.compile(
    r"(?:\w+ ){0,2}(?:banner|notice|notification|message|alert|warning|toast|flash|hint|strip)"
    r"(?: box| bar)?|\w{0,4}?(?:横幅|通知|消息|提示|警告)[条栏框语]?(?:信息)?"
)
_POPUP = re.compile(
    r"(?:(?:open|opened|search|pop-?up|context) )?(?:drop-? ?down|pop-?up|suggestion|auto-?complete"
    r"|result|match|matche|tooltip|menu)s?(?: list| menu| box| results)?(?: that \w+(?: up)?)?"
    r"|(?:弹出|展开|出现)的?\w{0,4}|\w{0,2}(?:下拉|建议|候选|联想|结果)\w{0,2}"
)
_TEXT = re.compile(
    r"(?:\w+ )?(?:text|content|contents|body|preview|details?)(?: text| area| pane| panel)?"
    r"|\w{0,3}?的?(?:正文|内容|详情|预览)(?:区域?|页面?)?"
)
_DOCUMENT = re.compile("article|document|post|文章|文档|帖子")
_OF_THE_PAGE = r"(?:(?:new )?\w+ ?['\"]s |(?:new )?\w+ )?(?:{0})(?: of the (?:new )?\w+)?"
_NAME = re.compile(
    _OF_THE_PAGE.format("title|heading|headline|summary|subject|name")
    + r"|\w{0,5}?的?(?:标题|名称|名字|概述|主题|摘要)"
)
_BADGE = re.compile(
    _OF_THE_PAGE.format("status|state|number|id|badge|type")
    + r"|\w{0,5}?的?(?:状态|编号|单号|类型)"
)
_ACTS_ON = re.compile(
    r"(?:edit|delete|remove|close|reply to) (?:this )?(\w+)"
    r"|(?:编辑|删除|关闭|回复)[此该本]?(\w{2,3})"
)
_FIGURES = re.compile(
    r"(?:(?:search|results?|page) |(?P<of>\w+) )?(?:counter|count|summary|indicator|stats)"
    r"(?: line| text| label)?|(?:计数器?|统计|汇总)(?:信息|栏|行)?"
)
_LINES_AROUND_A_HEADING = 2


def unmarked_texts(subject: str, screen: Screen, start: Screen, denies: bool) -> list[str]:
    """Empty if the words are none of these, or the screen has no such thing.

    `start` is the screen before the step. Only a popup and a name can be read for a denial,
    since the others may be read too narrowly.
    """
    words = without_position(subject)[1]
    structure = Structure(screen)
    if _POPUP.fullmatch(words):
        return _brought(screen, start)
    if _NAME.fullmatch(words):
        heading = _main_heading(structure)
        return [heading.label] if heading else []
    if _DOCUMENT.fullmatch(words) and len(bodies := _bodies(words, structure)) == 1:
        return list(structure.lines(bodies[0]))
    if denies or not words:
        return []
    if _MESSAGE.fullmatch(words):
        said = [each.text for each in screen.notices if each.declared or each.tint]
        return said or _brought(screen, start)
    if _BADGE.fullmatch(words):
        return _beside_the_heading(structure)
    if _is_the_site(words, screen):
        return list(screen.lines)
    if _TEXT.fullmatch(words) or _is_shown_alone(words, screen):
        return content_texts(screen)
    lines = [line for each in _things(words, structure) for line in structure.lines(each)]
    is_read = _DOCUMENT.fullmatch(words) and not structure.within(None, "table")
    return lines or (content_texts(screen) if is_read else [])


def figure_lines(subject: str, expected: str, screen: Screen) -> list[str]:
    """For "the counter": the one line that is worded as expected, whatever its numbers are."""
    named = _FIGURES.fullmatch(without_position(subject)[1])
    wording = normalize(mask_numbers(expected))
    if not (named and "#" in wording and any(map(str.isalpha, wording))):
        return []
    in_rows = {at for r in screen.regions if r.kind == "row" for at in range(r.start, r.end)}
    lines = [line for at, line in enumerate(screen.lines) if at not in in_rows]
    lines = [line for line in lines if has_phrase(mask_numbers(line), wording)]
    # "The cart counter" is not the wish list's.
    is_its = not named["of"] or all(covers(line, named["of"], vocabulary()) for line in lines)
    return lines if len(lines) == 1 and is_its else []


def _bodies(noun: str, structure: Structure) -> list[Region]:
    """The boxes that the markup calls "wiki-article" or "post-body"."""
    called = re.compile(rf"(?:\w+ )?{noun}(?: body| content| text)?")
    boxes = structure.within(None, "section", "article")
    return [each for each in boxes if any(map(called.fullmatch, each.keys[:1]))]


def _is_the_site(words: str, screen: Screen) -> bool:
    """The name that ends the window's title, as in "Log in – Shop", speaks for the page."""
    parts = BETWEEN_TITLES.split(normalize(screen.titles[-1])) if screen.titles else []
    return len(parts) > 1 and parts[-1] == words and words not in map(normalize, screen.titles)


def _is_shown_alone(noun: str, screen: Screen) -> bool:
    """The page at /tickets/7 is "the ticket"."""
    steps = re.split(r"[/#]", screen.location.partition("?")[0])
    return any(spelling(a) == spelling(noun) != "" and b for a, b in pairwise(steps))


def _brought(screen: Screen, start: Screen) -> list[str]:
    """What the step has added to a page that it did not leave."""
    if (
        not same_place(start, screen)
        and start.location.split("?")[0] != screen.location.split("?")[0]
    ):
        return []
    old = Counter((each.role, each.label) for each in (*start.elements, *start.covered_elements))
    now = Counter((each.role, each.label) for each in screen.elements)
    added = [e for e in screen.elements if now[e.role, e.label] > old[e.role, e.label]]
    return texts_shown([each for each in added if each.role not in HOLD_A_VALUE], screen)


def _main_heading(structure: Structure) -> Element | None:
    """The one that the window's title repeats, or else the only one among the screen's titles."""
    titles = structure.screen.titles
    headings = [
        each
        for each in structure.screen.elements
        if each.role == tree_pb2.ROLE_HEADING and not (each.navigation or each.item)
        if any(map(str.isalnum, each.label))
    ]
    repeated = (each for each in headings if titles and each.label in titles[-1])
    found = next(repeated, next((each for each in headings if each.label in titles), None))
    # A page's name may stand in its bar of tabs, and need not be marked as a heading.
    lead = BETWEEN_TITLES.split(titles[-1])[:-1][:1] if titles else []
    named = (e for e in structure.screen.elements if e.label in lead and not e.obscured)
    return found or next((each for each in named if each.role not in HOLD_A_VALUE), None)


def _beside_the_heading(structure: Structure) -> list[str]:
    """The short texts with no caption around the main heading, as a status badge is."""
    if (heading := _main_heading(structure)) is None:
        return []
    box = Box.of(heading.bounds)
    band = box.grown(structure.screen.width, _LINES_AROUND_A_HEADING * min(box.height, 40))
    near = [
        each.label
        for each in structure.screen.elements
        if band.has_centre_of(Box.of(each.bounds)) and each is not heading and len(each.label) < 30
        if not (each.navigation or each.obscured or each.role in HOLD_A_VALUE)
        if each.role not in (tree_pb2.ROLE_BUTTON, tree_pb2.ROLE_TAB, tree_pb2.ROLE_LABEL)
        if not (each.form or structure.holders(each, "row", "value", "table", "aside"))
    ]
    return [*filter(None, near), *re.findall(r"#\d+", heading.label)]


def _things(noun: str, structure: Structure) -> list[Region]:
    """The cards that the page's own markup or commands call by this noun."""

    def is_it(name: str) -> bool:
        return spelling(name) == spelling(noun)

    found = [
        region
        for region in structure.within(None, "article")
        if any(covers(key, noun, vocabulary()) for key in region.keys[:1])
    ]
    for element in structure.screen.elements:
        command = element.interactive and _ACTS_ON.fullmatch(normalize(element.label))
        if command and is_it(command[1] or command[2]):
            found += structure.holders(element, "row", "article")[:1]
    return found
