"""Turns the icon sets into labelled glyphs, through the same code that reads a real control."""

from collections import defaultdict
from pathlib import Path
from random import Random

import cv2
import numpy as np

from perception_svc.icons.glyphs import Pixels, glyph
from scripts.icons import samples, sources
from scripts.icons.sources import MEANINGS, NONE, SETS, Icon

CLASSES = [*MEANINGS, NONE]

_OTHERS_A_SET = 520
_LOOKS_THE_SAME = 0.955


def lessons(folder: Path, sets: list[str], *, testing: bool) -> tuple[Pixels, Pixels]:
    """Glyphs, and the index in CLASSES of each. A test shows each icon once, and nothing else."""
    chance = Random(f"lessons/{testing}")
    drawn: dict[str, list[Pixels]] = defaultdict(list)
    for name in sets:
        for icon in _chosen(list(sources.icons(folder, name)), chance):
            drawn[icon.meaning].append(icon.draw())
    drawn[NONE] = _unlike(drawn[NONE], [icon for name in MEANINGS for icon in drawn[name]])
    if not testing:
        latin = [sources.font(folder, "roboto", f"latin-{weight}") for weight in (300, 400, 700)]
        chinese = sources.font(folder, "noto-sans-sc", "chinese-simplified-400")
        lettering = samples.Lettering(latin, chinese)
        drawn[NONE] += [lettering.draw(chance) for _ in range(4000)]
        drawn[NONE] += [samples.blot(chance) for _ in range(1500)]
    glyphs, labels = [], []
    for label, meaning in enumerate(CLASSES):
        icons = drawn[meaning]
        count = len(icons) if testing or meaning == NONE else round(60 * len(icons) ** 0.5)
        for number in range(count):
            found = glyph(samples.as_shown(icons[number % len(icons)], meaning, chance))
            if found is not None:
                glyphs.append(found)
                labels.append(label)
    return np.stack(glyphs), np.array(labels)


def training_sets() -> list[str]:
    return [name for name in SETS["icons"] if name not in SETS["held_out"]]


def _chosen(icons: list[Icon], chance: Random) -> list[Icon]:
    """All that have a meaning, and a sample of the rest."""
    others = [icon for icon in icons if icon.meaning == NONE]
    known = [icon for icon in icons if icon.meaning != NONE]
    return known + chance.sample(others, min(len(others), _OTHERS_A_SET))


def _unlike(others: list[Pixels], known: list[Pixels]) -> list[Pixels]:
    """Sets give one picture several names, and only some of those say what it usually means."""
    references = _shapes(known)
    nearest = [
        likeness
        for start in range(0, len(others), 2000)
        for likeness in (_shapes(others[start : start + 2000]) @ references.T).max(axis=1)
    ]
    return [icon for icon, near in zip(others, nearest, strict=True) if near < _LOOKS_THE_SAME]


def _shapes(icons: list[Pixels]) -> Pixels:
    shapes = np.zeros((len(icons), 256), np.float32)
    for shape, icon in zip(shapes, icons, strict=True):
        alpha = np.ascontiguousarray(icon[..., 3])
        left, top, width, height = cv2.boundingRect(alpha)
        side = max(width, height, 1)
        square = cv2.getRectSubPix(alpha, (side, side), (left + width / 2, top + height / 2))
        shape[:] = cv2.resize(square, (16, 16), interpolation=cv2.INTER_AREA).ravel()
    shapes -= shapes.mean(axis=1, keepdims=True)
    return np.asarray(shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1))
