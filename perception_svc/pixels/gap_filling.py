"""Adds to a screen the text and icons that only its screenshot shows."""

import hashlib
from collections import Counter

import numpy as np

from perception_svc.building.text_lines import says_wait
from perception_svc.pixels import ink, ocr
from perception_svc.pixels.cache import digest
from perception_svc.pixels.links import find_links
from perception_svc.pixels.pictograms import read_pictogram
from perception_svc.pixels.rows import find_lists, texts_of
from perception_svc.pixels.screenshot import Screenshot
from perception_svc.pixels.surfaces import DrawnItem, read_surface
from perception_svc.screen import summary
from perception_svc.texts import has_word
from trodden_core.datamodel.enums import ROLES
from trodden_core.screens.geometry import Box
from trodden_core.text.ocr_text import outline
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Gap, Screen


def fill_gaps(plain: Screen, screenshot: bytes, *, restless: bool = False) -> Screen:
    """Raises `ScreenshotError` if the screenshot cannot be used."""
    shot = Screenshot.of(screenshot, plain)
    screen = Screen(seen=True)
    screen.MergeFrom(plain)
    in_view = [gap for gap in screen.gaps if gap.HasField("bounds")]
    controls = {element.node: element for element in screen.elements}
    for gap in in_view:
        if gap.kind == Gap.KIND_LINKS:
            _add_links(gap, shot, screen)
        elif gap.kind != Gap.KIND_SURFACE and gap.node in controls:
            _name(controls[gap.node], gap, shot, screen)
    read: list[Box] = []
    # Where surfaces are stacked, what shows belongs to the one on top.
    for gap in [gap for gap in reversed(in_view) if gap.kind == Gap.KIND_SURFACE]:
        _add_drawing(gap, shot, screen, read, restless)
        read.append(Box.of(gap.bounds))
    _number_duplicate_ids(screen)
    said = [line.text for line in screen.drawn_lines]
    screen.loading |= screen.blank and bool(said) and all(map(says_wait, said))
    screen.blank &= not said and not any(element.icon_hint for element in screen.elements)
    screen.summary = summary(screen)
    return screen


def unexplained(screen: Screen, shot: Screenshot, area: Box, others: list[Box]) -> ink.Mask:
    """The pixels of an area that neither an element of the tree nor one of `others` lies over."""
    wanted = np.ones(shot.crop(area).shape[:2], bool)
    boxes = (Box.of(e.bounds) for e in screen.elements if not (e.drawn or e.offscreen))
    for box in [*others, *(box for box in boxes if 2 * box.clip(area).area < area.area)]:
        ink.cut(wanted, box.moved(-area.left, -area.top).scaled(shot.scale))[:] = False
    return wanted


def _name(control: Element, gap: Gap, shot: Screenshot, screen: Screen) -> None:
    crop = shot.crop(gap.bounds)
    if min(crop.shape[:2]) < 6:
        return
    pictogram, marks = read_pictogram(crop), ink.bounding(ink.ink(crop))
    may_be_words = pictogram.look and (not pictogram.icon or marks.width > 1.5 * marks.height)
    lines = ocr.read(crop, shot.density) if may_be_words else []
    # One letter is more often an icon, such as a magnifier for a Q.
    lines = [
        line
        for line in lines
        if (len(line.text) > 1 and has_word(line.text) and line.box.width > line.box.height)
        or (line.sure and line.text.isdigit() and not pictogram.icon)
    ]
    if lines:
        control.label, *control.aliases[:] = (line.text for line in lines)
        control.unsure = not all(line.sure for line in lines)
        for line in lines:
            screen.drawn_lines.add(text=line.text, unsure=not line.sure)
    else:
        control.icon_hint, control.look = pictogram
    control.pixels = bool(control.label or control.icon_hint)


def _add_links(gap: Gap, shot: Screenshot, screen: Screen) -> None:
    """Each follows the element that shows its text, and is in the same row."""
    area, elements = Box.of(gap.bounds), screen.elements
    around = [
        at for at, e in enumerate(elements) if Box.of(e.bounds).clip(area) == area and not e.drawn
    ]
    if not around:
        return
    at = min(around, key=lambda at: Box.of(elements[at].bounds).area)
    holder = elements[at]
    for text, box in reversed(
        find_links(shot.crop(area), shot.density, [holder.label, *holder.aliases])
    ):
        link = _element(DrawnItem(box, text, button=True), gap, shot, screen)
        link.role, link.id = tree_pb2.ROLE_LINK, link.id.replace("button", "link")
        link.MergeFrom(
            Element(row=holder.row, list=holder.list, item=holder.item, section=holder.section)
        )
        elements.insert(at + 1, link)


def _add_drawing(gap: Gap, shot: Screenshot, screen: Screen, read: list[Box], moving: bool) -> None:
    area = Box.of(gap.bounds)
    pixels, wanted = shot.crop(area), unexplained(screen, shot, area, read)
    if not wanted.any():
        return
    gap.digest = "" if moving else digest(pixels * wanted[..., None])
    pieces = read_surface(pixels, shot.density, wanted)
    elements = {piece: _element(piece, gap, shot, screen) for piece in pieces}
    last_list = max((element.list for element in screen.elements), default=0)
    for number, rows in enumerate(find_lists(pieces), last_list + 1):
        for item, row in enumerate(rows, 1):
            for piece in row:
                elements[piece].MergeFrom(Element(list=number, item=item, row=texts_of(row)))
    above = [e.bounds.top < area.top or e.drawn for e in screen.elements]
    position = [*above, False].index(False)
    for at, element in enumerate(elements.values(), position):
        screen.elements.insert(at, element)
        if element.label:
            screen.drawn_lines.add(text=element.label, unsure=element.unsure)


def _element(piece: DrawnItem, gap: Gap, shot: Screenshot, screen: Screen) -> Element:
    box = Box(*(round(side / shot.scale) for side in piece.box))
    box = box.moved(gap.bounds.left, gap.bounds.top)
    role = tree_pb2.ROLE_BUTTON if piece.button else tree_pb2.ROLE_TEXT
    # A hash keeps the id stable when OCR varies, and reveals no secret.
    hashed = hashlib.sha256(outline(piece.text).encode()).hexdigest()[:4]
    name = hashed if piece.text else piece.pictogram.icon or "sign"
    return Element(
        id=f"{ROLES.word(role)}@drawn_{name}",
        role=role,
        label=piece.text,
        unsure=not piece.sure,
        icon_hint=piece.pictogram.icon,
        look=piece.pictogram.look,
        interactive=piece.button,
        bounds=box.rect(),
        x=(box.left + box.right) / 2 / screen.width,
        y=(box.top + box.bottom) / 2 / screen.height,
        window=gap.window,
        node=gap.node,
        pixels=True,
        drawn=True,
    )


def _number_duplicate_ids(screen: Screen) -> None:
    counts = Counter[str]()
    for element in screen.elements:
        counts[element.id] += 1
        if counts[element.id] > 1:
            element.id += f"~{counts[element.id]}"
