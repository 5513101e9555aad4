"""The keys of a visual check: its baseline, its threshold and its masks."""

import posixpath
import re
from collections.abc import Callable

from trodden.files.emit import Inline, Plain
from trodden.files.limits import MAX_MASKS
from trodden.files.nodes import Map, Node
from trodden_core.cases.baselines import SUFFIXES, THRESHOLD
from trodden_core.screens.geometry import Box
from trodden_core.v1.check_pb2 import Check

_RECT = '"rect" is four whole numbers, [left, top, right, bottom], such as [0, 60, 390, 120]'


def read_baseline(node: Node, template: Callable[[Node, str], str]) -> str:
    node.words('"baseline"')
    name = template(node, '"baseline"').strip()
    if not name.lower().endswith(SUFFIXES) or not name.isprintable():
        raise node.error('"baseline" must name a PNG, JPEG or WebP file, such as shots/cart.png')
    return posixpath.normpath(name.replace("\\", "/"))


def read_masks(node: Node, template: Callable[[Node, str], str]) -> list[Check.Mask]:
    masks = [] if node.missing else node.one_or_many()
    if len(masks) > MAX_MASKS:
        raise node.error(f"more masks than the limit of {MAX_MASKS}")
    return [_read_mask(mask, template) for mask in masks]


def read_threshold(node: Node) -> float:
    written = node.words('"threshold"')
    if not re.fullmatch(r"[01]?\.[0-9]{1,6}|1", written) or not 0 < float(written) <= 1:
        raise node.error(f'"threshold" is a number over 0 and at most 1, such as {THRESHOLD}')
    return float(written)


def _read_mask(node: Node, template: Callable[[Node, str], str]) -> Check.Mask:
    if not isinstance(node, Map):
        if node.words("a mask").isdecimal():
            raise node.error("write a rectangle as {rect: [left, top, right, bottom]}")
        return Check.Mask(description=template(node, "a mask").strip())
    fields = node.fields("a mask", ("text", "rect"))
    if len(fields) != 1:
        raise node.error('a mask is a description, or has either "text" or "rect"')
    if "text" in fields:
        fields["text"].words('"text"')
        return Check.Mask(pattern=template(fields["text"], '"text"'))
    sides = [side.words('"rect"') for side in fields.many("rect")]
    if len(sides) != 4 or not all(re.fullmatch("[0-9]{1,5}", side) for side in sides):
        raise fields["rect"].error(_RECT)
    if not (box := Box(*map(int, sides))).area:
        raise fields["rect"].error(f"this rectangle is empty; {_RECT}")
    return Check.Mask(bounds=box.rect())


def write_mask(mask: Check.Mask) -> Plain:
    if mask.HasField("bounds"):
        return Inline(rect=[str(side) for side in Box.of(mask.bounds)])
    return mask.description or Inline(text=mask.pattern)
