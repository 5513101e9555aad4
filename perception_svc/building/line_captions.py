"""Finds the captions and values that share a line of text, as in "Posts: 3 • Topics: 2"."""

import re
from collections.abc import Iterator
from functools import reduce

from perception_svc.building.contents import Contents
from perception_svc.building.region_tree import Area
from perception_svc.building.view import View
from perception_svc.texts import CAPTION_TOKENS, caption, is_caption, is_figure, readable
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_LONGEST_LINE = 400
_SEAM = "\0"
"""Stands between the texts of two views."""
_NEXT_CAPTION = r"(?=[^\W\d][^:：,，;；\0]{0,24}\0?\s?(?::[\s\0]|：))"
_BETWEEN = re.compile(
    rf"[\s\0][|•·][\s\0]|｜|(?:[,;][\s\0]|[，；、])[\s\0]*{_NEXT_CAPTION}"
    rf"|(?<![:：\s\0])\s*\0[\s\0]*{_NEXT_CAPTION}"
    r"|(?<![:：\s\0])\s+(?=[\u3400-\u9fff]{2,6}[:：])"
)
_COLON = re.compile(r"：|:(?=[\s\0])|(?<=[\u3400-\u9fff]):|(?<=[a-zA-Z]{3}):(?=[\d$€£¥])")


def values_in_lines(contents: Contents) -> list[Area]:
    found = []
    for at, line in enumerate(contents.lines):
        views = line.views
        if len(line.text) > _LONGEST_LINE or not (len(views) > 1 or _COLON.search(line.text)):
            continue
        texts = [" " * view.node.apart + view.node.text for view in views]
        whole = _SEAM.join(texts)
        if len(views) == 1 or "\n" in whole:
            whole, views = line.text, views[:1]
        for text, own in _pieces(whole, views):
            if area := _by_colon(text, own) or _by_font(text, own):
                area.lines = at, at + 1
                found.append(area)
    return found


def _pieces(whole: str, views: list[View]) -> Iterator[tuple[str, list[View]]]:
    """The parts of a line that may each have a caption, with their views."""
    starts = [0]
    ends = []
    for match in _BETWEEN.finditer(whole):
        before = whole[starts[-1] : match.start()]
        # A caption may be set in several views, as "Total <b>due</b>:" is.
        if _COLON.search(before) or match[0].strip(f" {_SEAM}"):
            ends.append(match.start())
            starts.append(match.end())
    for start, end in zip(starts, [*ends, len(whole)], strict=True):
        piece = whole[start:end]
        first = whole.count(_SEAM, 0, end - len(piece.lstrip(f" {_SEAM}")))
        piece = piece.strip(f" {_SEAM}")
        yield piece, views[first : first + piece.count(_SEAM) + 1]


def _by_colon(text: str, views: list[View]) -> Area | None:
    if not (colon := _COLON.search(text)):
        return None
    title, value = _plain(text[: colon.start()]), _plain(text[colon.end() :])
    if not value or not is_caption(title):
        return None
    skipped = len(text) - len(text[colon.end() :].lstrip(f" {_SEAM}"))
    return _area(title, value, views, views[text.count(_SEAM, 0, skipped) :])


def _by_font(text: str, views: list[View]) -> Area | None:
    """A caption and its value as two texts that are set differently."""
    one, _, other = text.partition(_SEAM)
    one, other = _plain(one), _plain(other)
    if len(views) < 2 or (len(views) > 2 and not is_figure(other)):
        return None
    first, second = views[:2]
    marked = first.text_role == pb.ROLE_LABEL != second.text_role
    marked |= not CAPTION_TOKENS.isdisjoint(first.markup)
    if (
        first.clickable
        or first.text_role == pb.ROLE_HEADING
        or not (marked or first.font != second.font)
        or other.endswith((".", "。"))
    ):
        return None
    leads = first.font.bold > second.font.bold or first.font.faintness > second.font.faintness
    if is_caption(one) and other and (marked or is_figure(other) or leads):
        area = _area(one, other, views, views[1:])
    elif is_figure(one) and is_caption(other):
        area = _area(other, one, views, [first])
    else:
        return None
    area.guessed = not marked
    return area


def _plain(text: str) -> str:
    return readable(text.replace(_SEAM, ""))


def _area(title: str, value: str, views: list[View], shown: list[View]) -> Area:
    box = reduce(Box.union, (view.box for view in shown))
    return Area("value", views[0].order, views[-1].end, box, [caption(title)], text=value)
