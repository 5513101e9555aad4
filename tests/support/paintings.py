"""Paints screenshots for trees that `trees` builds."""

import io

from PIL import Image, ImageDraw, ImageFont

from perception_svc.pixels.gap_filling import fill_gaps
from perception_svc.screen import perceive
from tests.support.trees import HEIGHT, WIDTH

_FINE = 4
# Strokes on a grid of ten, of shapes that are no icon's.
SHAPES = {
    "zigzag": [(0, 9), (2, 1), (4, 9), (6, 1), (8, 9), (9, 5)],
    "spiral": [(0, 0), (9, 0), (9, 9), (0, 9), (0, 3), (6, 3), (6, 6), (3, 6)],
    "hook": [(0, 0), (9, 9), (4, 9), (4, 6)],
}


class Painting:
    def __init__(self, background="white"):
        self._image = Image.new("RGB", (WIDTH * _FINE, HEIGHT * _FINE), background)
        self._draw = ImageDraw.Draw(self._image)

    def text(self, words, x, y, colour="black", size=16, anchor="lm"):
        font = ImageFont.load_default(size * _FINE)
        self._draw.text((x * _FINE, y * _FINE), words, colour, font, anchor)
        return self

    def panel(self, box, colour):
        self._draw.rounded_rectangle([side * _FINE for side in box], 6 * _FINE, colour)
        return self

    def button(self, words, box):
        left, top, right, bottom = box
        self.panel(box, "#2050c0")
        return self.text(words, (left + right) / 2, (top + bottom) / 2, "white", anchor="mm")

    def shape(self, name, box, colour="black"):
        left, top, right, _ = box
        unit = (right - left) / 16
        points = [((left + (x + 3.5) * unit), (top + (y + 3.5) * unit)) for x, y in SHAPES[name]]
        fine = [(x * _FINE, y * _FINE) for x, y in points]
        self._draw.line(fine, colour, round(unit * _FINE), "curve")
        return self

    def png(self, density=1):
        out = io.BytesIO()
        self._image.reduce(_FINE // density).save(out, "PNG", compress_level=1)
        return out.getvalue()

    def seen(self, tree, density=1):
        return fill_gaps(perceive(tree), self.png(density))
