"""Reads the text of a place that has no name on the page, such as "the top right corner"."""

import re

from trodden_core.screens.structure import Structure
from trodden_core.text import normalize
from trodden_core.v1.screen_pb2 import Element, Screen

_SIDES = {
    "top": r"\b(?:top|upper|header|(?:app|tool) ?bar)\b|顶[部端栏]|上[方角]|页[头眉]|头部",
    "bottom": r"\b(?:bottom|lower)\b|底[部端]|下[方角]",
    "left": r"\bleft\b|左[侧边]?",
    "right": r"\bright\b|右[侧边]?",
    "menu": r"\b(?:menu|nav|navigation)\b|菜单|导航",
    "breadcrumb": r"\bbreadcrumbs?\b|面包屑",
    "content": r"\b(?:main|body)(?: content| text| area)?\b|正文|主体|主要?内容|内容区域?",
}
_FILLER = re.compile(r"\b(?:the|of|page|screen|corner|side|hand|bar|site)\b|页面|屏幕|[的栏\W]")
_BAND = 0.2
"""The share of the viewport's height that the top or the bottom takes up."""


def place_texts(subject: str, screen: Screen, denies: bool) -> list[str] | None:
    """None if the words are more than a place, or if it holds nothing."""
    words, sides = normalize(subject), []
    for side, pattern in _SIDES.items():
        words, count = re.subn(pattern, " ", words)
        sides += [side] * bool(count)
    if not sides or _FILLER.sub("", words) or screen.HasField("dialog"):
        return None
    if denies and sides == ["menu"]:  # The one that is meant may be closed.
        return None
    page = _Page(screen)
    held = [e for e in screen.elements if not e.obscured and all(page.is_at(e, s) for s in sides)]
    labels = {each.label for each in held if each.label}
    # A line may join several elements, and a control's name need not be shown.
    parts = [label for label in labels if any(label in line for line in screen.lines)]
    lines = [
        x
        for x in screen.lines
        if x in labels or sum(len(p) for p in parts if p in x) >= 0.8 * len(x)
    ]
    return [*lines, *(part for part in parts if not any(part in line for line in lines))] or None


class _Page:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._structure = screen, Structure(screen)
        self._top = min((each.bounds.top for each in screen.elements), default=0)
        self._bottom = max([screen.height, *(each.bounds.bottom for each in screen.elements)])

    def is_at(self, element: Element, side: str) -> bool:
        around, band = self._structure.holders(element), _BAND * self._screen.height
        kinds = {each.kind for each in around}
        match side:
            case "top":
                return "header" in kinds or element.bounds.top - self._top < band
            case "bottom":
                return "footer" in kinds or self._bottom - element.bounds.bottom < band
            case "left" | "right":
                return (element.x < 0.5) == (side == "left")
            case "menu":
                return element.navigation or not kinds.isdisjoint(("navigation", "aside"))
            case "breadcrumb":
                names = (name for each in around for name in (*each.keys, *each.titles))
                return any(re.search(_SIDES[side], normalize(name)) for name in names)
        return not (element.navigation or kinds & {"navigation", "header", "aside", "footer"})
