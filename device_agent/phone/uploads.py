"""Puts a file on the phone, and chooses it in the picker that the app opens."""

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

from device_agent.driver import Refused
from device_agent.phone import geometry, popups
from device_agent.phone.nodes import (
    app_nodes,
    box_of,
    in_the_same_place,
    subtree,
    windows,
    words_of,
)
from device_agent.phone.phone_input import PhoneInput, point_of
from device_agent.phone.state import FOLDER
from trodden_core.text import normalize
from trodden_core.v1.tree_pb2 import WINDOW_SYSTEM_DIALOG, Node, Tree

if TYPE_CHECKING:
    from PIL.Image import Image

_PHOTOS = re.compile(
    r"(?:(?:choose|select|pick) )?(?:from )?(?:photo library|library|gallery|photos|album)"
    r"|choose (?:a |existing )?photo|从?(?:手机)?相册中?(?:选择|选取)?|照片图库"
)
_FILES = re.compile(r"(?:(?:choose|select|pick) (?:a |from )?)?files?|browse|(?:选择|选取)?文件")
_ROOTS = re.compile(r"show roots|显示根目录")
_DOWNLOADS = re.compile(r"downloads?|下载(?:内容)?")
_TAKES_THEM = re.compile(r"(?:add|done|select|choose|open|添加|完成|选择|选取|打开)(?: ?\(1\))?")
_A_PHOTO = re.compile(r"photo(?: taken on |, )|screenshot, |照片")
_SIDE = 16
_MOST_UNLIKE = 10
"""The mean difference, out of 255, between a thumbnail and the picture that it shows."""


def upload(phone: PhoneInput, target: int, file: Path, name: str, patience: float) -> None:
    before, point = phone.tree, point_of(phone.tree, target)
    phone.controller.state.add_file(file, name)
    with phone.judged_by_the_screen():
        phone.tap_at(point)
        picking = _Picking(phone, before, file, name)
        picking.open(patience)
        picking.choose()


class _Picking:
    def __init__(self, phone: PhoneInput, before: Tree, file: Path, name: str) -> None:
        self._phone, self._before, self._name = phone, before, name
        self._picture = _picture_in(file)

    def open(self, patience: float) -> None:
        """The app may first ask where the file is to come from."""
        phone = self._phone

        def source(now: Tree) -> int | None:
            ways = (_PHOTOS, _FILES) if self._picture else (_FILES,)
            found = (_saying(now, way, popups.new_nodes(self._before, now)) for way in ways)
            return next((index for index in found if index is not None), None)

        phone.until(lambda now: self._is_open(now) or source(now), patience)
        if not self._is_open(phone.tree) and (index := source(phone.tree)) is not None:
            phone.tap(phone.tree, index)
            phone.until(lambda now: self._is_open(now) or None, patience)
        if not self._is_open(phone.tree):
            asks = windows(phone.tree, WINDOW_SYSTEM_DIALOG)
            advice = "; if it asks for a permission, grant that at the start" * bool(asks)
            raise Refused(f"it has opened none of the system's file or photo pickers{advice}")

    def choose(self) -> None:
        phone = self._phone
        index = self._find_photo() if self._photos(phone.tree) else self._find_file()
        if index is None:
            raise Refused(f"the picker does not show {self._name}")
        opened = phone.tree
        now = phone.press(opened, index)
        button = popups.confirm_button(self._before, now, _TAKES_THEM)
        if self._stays(opened.nodes[index], now) and button is not None:
            phone.press(now, button)
        if not phone.until(lambda now: not self._stays(opened.nodes[index], now) or None):
            raise Refused(f"{self._name} was tapped, but the picker stays open")

    def _is_open(self, tree: Tree) -> bool:
        roots = (node for node in tree.nodes if node.parent < 0)
        return any("documentsui" in node.owner for node in roots) or bool(self._photos(tree))

    def _stays(self, item: Node, now: Tree) -> bool:
        return self._is_open(now) and in_the_same_place(item, now) is not None

    def _photos(self, tree: Tree) -> list[int]:
        """A photo picker names its pictures by their dates alone."""
        new = popups.new_nodes(self._before, tree)
        return [
            at
            for at in new
            if _A_PHOTO.match(name := tree.nodes[at].name.lower())
            if re.search(r"\d", name)
        ]

    def _find_photo(self) -> int | None:
        """By its look, as any other picture may be private."""
        phone, picture = self._phone, self._picture
        if picture is None:
            raise Refused(f"it has opened a photo picker, and {self._name} is no picture")

        def find(tree: Tree, _: int = 0) -> int | None:
            if (shot := _picture_in(io.BytesIO(phone.controller.screenshot() or b""), 0)) is None:
                raise Refused(
                    "the picker forbids screenshots, so its pictures cannot be told apart"
                )
            boxes = {at: box_of(tree.nodes[at]) for at in self._photos(tree)}
            tallest, scale = max(box.height for box in boxes.values()), shot.width / tree.width
            unlike = {
                index: _difference(shot.crop(box.scaled(scale)), picture)
                for index, box in boxes.items()
                if box.height > 0.97 * tallest and geometry.shows_enough(tree, index)
            }
            best = min(unlike, key=unlike.__getitem__, default=None)
            return best if best is not None and unlike[best] <= _MOST_UNLIKE else None

        scroller = geometry.scroller_of(phone.tree, self._photos(phone.tree)[0])
        return find(phone.tree) if scroller is None else popups.scroll_for(phone, scroller, find)

    def _find_file(self) -> int | None:
        """In its own folder, since another file may have its name."""
        for step in (_ROOTS, _DOWNLOADS, re.compile(FOLDER.lower())):
            index = self._look_for(step)
            if index is not None:
                self._phone.press(self._phone.tree, index)
            elif step is not _ROOTS:  # A tablet shows them all the time.
                return None
        return self._look_for(re.compile(re.escape(normalize(self._name))))

    def _look_for(self, words: re.Pattern[str]) -> int | None:
        def find(tree: Tree, within: int | None = None) -> int | None:
            nodes = app_nodes(tree) if within is None else subtree(tree, within)
            return _saying(tree, words, [at for at in nodes if not tree.nodes[at].covered])

        phone = self._phone
        found = phone.until(find)
        if found is None and (scroller := geometry.main_list(phone.tree)) is not None:
            return popups.scroll_for(phone, scroller, find)
        return found


def _saying(tree: Tree, words: re.Pattern[str], among: list[int]) -> int | None:
    """The last, since a title comes before what it titles, and a drawer after what it covers."""
    found = (at for at in reversed(among) if words.fullmatch(normalize(words_of(tree.nodes[at]))))
    return next((index for index in found if geometry.shows_enough(tree, index)), None)


def _picture_in(file: Path | io.BytesIO, side: int = 512) -> "Image | None":
    """Upright, and no larger than `side` if that is given."""
    from PIL import Image, ImageOps

    try:
        with Image.open(file) as image:
            if side:
                image.thumbnail((side, side))
            return ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _difference(thumbnail: "Image", picture: "Image") -> float:
    """A thumbnail is the picture's middle. A tick or a round corner may lie on its rim."""
    from PIL import Image, ImageChops, ImageOps, ImageStat

    small = (
        each.resize((_SIDE, _SIDE), Image.Resampling.BOX).crop((2, 2, _SIDE - 2, _SIDE - 2))
        for each in (thumbnail, ImageOps.fit(picture, thumbnail.size))
    )
    return max(ImageStat.Stat(ImageChops.difference(*small)).mean)
