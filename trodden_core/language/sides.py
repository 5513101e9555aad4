"""The words for a side or a standard part of a page."""

import re

from trodden_core.text import normalize, tidy

SIDES = {
    "sidebar": r"\bside ?(?:bar|panel)\b|侧边?栏",
    "top": r"\b(?:top|upper|header|masthead|(?:app|tool|title) ?bar)\b"
    r"|顶[部端栏]|上[方角]|页[头眉]|头部",
    "bottom": r"\b(?:bottom|lower|footer)\b|底[部端]|下[方角]|页脚",
    "left": r"\bleft\b|左[侧边]?",
    "right": r"\bright\b|右[侧边]?",
    "menu": r"\b(?:menu|nav|navbar|navigation)\b|菜单|导航",
    "breadcrumb": r"\bbreadcrumbs?\b|面包屑",
    "pager": r"\b(?:pager|pagination|paginator|paging)\b|分页[器条]?|页码",
    "content": r"\b(?:main|body)(?: content| text| area)?\b|正文|主体|主要?内容|内容区域?",
}
AT_THE_TOP = "at the top"
"""As the subject of a message, it says where that is and not what it speaks of."""
_FILLER = re.compile(
    r"\b(?:the|of|at|on|in|very|page|screen|corner|side|hand|bar|site|area|column|panel|pane)\b"
    r"|页面|屏幕|区域|[的栏最\W]"
)


def sides_of(subject: str) -> tuple[list[str], str]:
    """The sides that the words give, and the words that are left."""
    words, sides = normalize(subject), []
    for side, pattern in SIDES.items():
        words, count = re.subn(pattern, " ", words)
        sides += [side] * bool(count)
    return sides, tidy(_FILLER.sub(" ", words))


def without_position(subject: str) -> tuple[str, str]:
    """ "Left" and "member list" for "the member list on the left". The side may be empty."""
    words = normalize(subject).removeprefix("the ")
    for side in ("left", "right", "top", "bottom", "sidebar"):
        own = rf"(?:{SIDES[side]})(?:[ -]hand)?(?: side| corner| left| right)?"
        leading = rf"^(?:页面)?最?{own}[里中]?的? ?"
        trailing = rf" (?:at|on|in) the (?:very )?{own}(?: of the \w+)?$"
        if (rest := re.sub(f"{leading}|{trailing}", "", words)) != words:
            return side, rest
    return "", words
