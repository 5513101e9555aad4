"""Finds the links in a text that the tree gives whole, by their colour or their underline."""

import cv2
import numpy as np
from rapidfuzz import fuzz

from perception_svc.pixels import ink, ocr
from perception_svc.pixels.screenshot import Pixels
from trodden_core.screens.geometry import Box

_COLOURED = 60
"""The least spread between red, green and blue. Plain text is black, grey or white."""
_LIKE = 85


def find_links(pixels: Pixels, density: float, texts: list[str]) -> list[tuple[str, Box]]:
    """Each link as one of the texts writes it, with its widest piece, in pixels."""
    if min(pixels.shape[:2]) < 6:
        return []
    marks = ink.ink(pixels)
    spread = pixels.max(axis=2) - pixels.min(axis=2)
    coloured = marks & (spread >= _COLOURED) & (np.ptp(ink.backdrop(pixels)) < _COLOURED)
    links: list[tuple[str, Box]] = []
    open_end = False
    for line in ink.bands(marks, round(density) + 1):
        runs = _runs(ink.cut(marks, line), ink.cut(coloured, line))
        read = [
            (box, _text_in(pixels, box)) for run in runs if (box := run.moved(line.left, line.top))
        ]
        for box, text in read:
            wraps = open_end and box.left - line.left < line.height // 2
            if wraps and (whole := _as_written(f"{links[-1][0]} {text}", texts)):
                links[-1] = whole, max(links[-1][1], box, key=lambda each: each.width)
            elif own := _as_written(text, texts):
                links.append((own, box))
            open_end = False
        ends_the_line = bool(read) and line.right - read[-1][0].right < line.height // 2
        open_end = ends_the_line and bool(links) and bool(_as_written(read[-1][1], [links[-1][0]]))
    return [(text, box) for text, box in links if text not in texts]


def _runs(marks: ink.Mask, coloured: ink.Mask) -> list[Box]:
    """The stretches of a line that are set apart, up to the next letter that is not."""
    height = marks.shape[0]
    rule = np.ones((1, 2 * height + 1), np.uint8)
    lower = marks[height // 2 :].astype(np.uint8)
    underlined = cv2.morphologyEx(lower, cv2.MORPH_OPEN, rule, borderValue=(0,)).any(axis=0)
    inked = marks.sum(axis=0)
    apart = underlined | (2 * coloured.sum(axis=0) > inked)
    plain = np.cumsum((inked > 1) & ~apart & ~coloured.any(axis=0))
    columns = np.flatnonzero(apart)
    breaks = (np.diff(plain[columns]) > 1) | (np.diff(columns) > height)
    runs = np.split(columns, np.flatnonzero(breaks) + 1) if columns.size else []
    return [
        Box(int(run[0]), 0, int(run[-1]) + 1, height)
        for run in runs
        if run[-1] - run[0] > height / 2
    ]


def _text_in(pixels: Pixels, box: Box) -> str:
    line = ocr.read_line(pixels, box.grown(2).clip(ink.whole(pixels)))
    return line.text if line else ""


def _as_written(read: str, texts: list[str]) -> str:
    """The whole words of a text that OCR has read as this."""
    for text in texts if len(read) > 1 else ():
        for spelling in (read, read.replace(" ", "")):
            found = fuzz.partial_ratio_alignment(spelling.lower(), text.lower(), score_cutoff=_LIKE)
            if found and len(spelling) <= len(text) + 2:
                start, end = found.dest_start, found.dest_end
                while start and _joins(text, start):
                    start -= 1
                while end < len(text) and _joins(text, end):
                    end += 1
                return text[start:end].strip(" ,.;，。、")
    return ""


def _joins(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return pair.isascii() and pair.isalnum()
