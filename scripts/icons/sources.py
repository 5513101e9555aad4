"""Fetches the icon sets and fonts, and says what each icon means."""

import io
import json
import re
import subprocess
import tarfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import resvg_py
from PIL import Image

from perception_svc.icons.glyphs import Pixels

NONE = "none"
SIDE = 64

_HERE = Path(__file__).parent
SETS = tomllib.loads((_HERE / "sets.toml").read_text())
_RULES = tomllib.loads((_HERE / "meanings.toml").read_text())
MEANINGS: list[str] = list(_RULES["meanings"])

_STYLE = re.compile(
    r"^(baseline|outline|round|sharp|twotone|ios|md)-(?!share$)"
    r"|-(outlined?|fill(ed)?|solid|line|linear|bold|light|thin|regular|rounded|sharp|o|lg|border"
    r"|stroke|broken|1[026]|2[048]|32|48)(?=-|$)"
)
_SKIPPED_STYLE = re.compile(
    r"two-?tone|duotone|broken|-color$|-(1[026]|28|32|48)-(filled|regular)$"
)
_VARIANT = re.compile(r"-(alt|0?\d|one|two)(?=-|$)|(?<=[a-z])\d$")
_AROUND = "(?:(?:circle|square)-|-(?:circled?|square|round|box|small|big))?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("\n", "").replace("@", _AROUND))


_MEANINGS = _pattern("|".join(f"(?P<{name}>{text})" for name, text in _RULES["meanings"].items()))
_EXCEPTIONS = [(_pattern(text), meaning) for text, meaning in _RULES["exceptions"].items()]
_UNCLEAR, _VAGUE = _pattern(_RULES["unclear"]), _pattern(_RULES["vague"])


@dataclass(frozen=True)
class Icon:
    set: str
    name: str
    meaning: str
    svg: str

    def draw(self) -> Pixels:
        """As RGBA."""
        png = resvg_py.svg_to_bytes(svg_string=self.svg, skip_system_fonts=True)
        return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))


def icons(folder: Path, name: str) -> Iterator[Icon]:
    content = json.loads(_member(folder, "iconify-json", name, SETS["icons"][name], "icons.json"))
    for key, icon in content["icons"].items():
        if _SKIPPED_STYLE.search(key) or not (meaning := _meaning(name, _STYLE.sub("", key))):
            continue
        box = {"left": 0, "top": 0, "width": 16, "height": 16} | content | icon
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" '
            f'viewBox="{box["left"]} {box["top"]} {box["width"]} {box["height"]}">'
            f"{icon['body']}</svg>"
        )
        yield Icon(name, key, meaning, svg)


@cache
def _meaning(icon_set: str, name: str) -> str:
    plain = _VARIANT.sub("", name)
    if icon_set in SETS["pictures"]:
        return "" if any(map(_MEANINGS.fullmatch, name.split("-"))) else NONE
    for pattern, meaning in _EXCEPTIONS:
        if pattern.fullmatch(f"{icon_set}:{plain}"):
            return str(meaning)
    if found := _MEANINGS.fullmatch(name) or _MEANINGS.fullmatch(plain):
        return next(meaning for meaning, text in found.groupdict().items() if text)
    bare = "-".join(word for word in plain.split("-") if not _VAGUE.fullmatch(word))
    return "" if _UNCLEAR.fullmatch(plain) or _MEANINGS.fullmatch(bare) else NONE


def font(folder: Path, family: str, style: str) -> bytes:
    path = f"files/{family}-{style}-normal.woff"
    return _member(folder, "fontsource", family, SETS["fonts"][family], path)


def about(folder: Path, name: str) -> dict[str, Any]:
    """A set's name, author and licence, as its package states them."""
    return dict(json.loads(_member(folder, "iconify-json", name, SETS["icons"][name], "info.json")))


def about_font(folder: Path, name: str) -> dict[str, Any]:
    version = SETS["fonts"][name]
    return dict(json.loads(_member(folder, "fontsource", name, version, "metadata.json")))


def _member(folder: Path, scope: str, name: str, version: str, path: str) -> bytes:
    archive = folder / f"{scope}-{name}-{version}.tgz"
    if not archive.exists():
        folder.mkdir(parents=True, exist_ok=True)
        command = ["npm", "pack", "--silent", f"@{scope}/{name}@{version}"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as package:
        for member in package:
            if member.name == f"package/{path}" and (file := package.extractfile(member)):
                return file.read()
    raise FileNotFoundError(f"{archive} holds no {path}")
