"""Decodes a screenshot, checks that it shows the screen that it came with, and crops it."""

import io
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen

Pixels: TypeAlias = NDArray[np.uint8]
"""Rows, columns, then red, green and blue."""

MOST_BYTES = 24 * 1024**2
MOST_PIXELS = 40_000_000
_FEWEST_ACROSS = 160
# A secure window is black, but the system's bars above and below it are not.
_BARS = 0.08
_BLACK = 10


class ScreenshotError(ValueError):
    """A screenshot that cannot be used. The message says why, for a person."""


@dataclass(frozen=True, eq=False)
class Screenshot:
    pixels: Pixels
    scale: float
    """Pixels to one unit of the screen's bounds: 3 on most iPhones."""
    density: float
    """Pixels to a point, of which a phone's screen has about 390 across."""

    @classmethod
    def of(cls, data: bytes, screen: Screen) -> "Screenshot":
        """Raises `ScreenshotError` for one that is corrupt, huge, black or of another screen."""
        pixels = decode(data)
        height, width = pixels.shape[:2]
        scale, bar = _scale(width, height, screen), round(height * _BARS)
        if pixels[bar : height - bar].max() <= _BLACK:
            raise ScreenshotError("the screenshot is black, as that of a secure window is")
        # Android's bounds are pixels, and its dump does not state the density.
        guessed = min(min(width, height) / 390, 2.75)
        return cls(
            pixels, scale, guessed if screen.platform == tree_pb2.PLATFORM_ANDROID else scale
        )

    @property
    def box(self) -> Box:
        """All of it, in the screen's units."""
        height, width = self.pixels.shape[:2]
        return Box(0, 0, round(width / self.scale), round(height / self.scale))

    def crop(self, bounds: Box | tree_pb2.Rect) -> Pixels:
        """The part of a box that the screenshot shows. It may be empty."""
        sides = (bounds.left, bounds.top, bounds.right, bounds.bottom)
        left, top, right, bottom = (max(0, round(side * self.scale)) for side in sides)
        return self.pixels[top:bottom, left:right]


def decode(data: bytes) -> Pixels:
    """A PNG, JPEG or WebP picture. Its size is checked before it is unpacked."""
    if len(data) > MOST_BYTES:
        raise ScreenshotError(f"the screenshot has over {MOST_BYTES:,} bytes")
    too_large = ScreenshotError(f"the screenshot has over {MOST_PIXELS:,} pixels")
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height <= MOST_PIXELS:
            return np.asarray(image.convert("RGB"))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise ScreenshotError("the screenshot is no whole PNG, JPEG or WebP picture") from None
    raise too_large


def _scale(width: int, height: int, screen: Screen) -> float:
    if not screen.width or not screen.height:
        return 1
    across, down = width / screen.width, height / screen.height
    least, most = sorted((across, down))
    slack = 1.02
    if screen.platform == tree_pb2.PLATFORM_ANDROID:
        # Its dump leaves out the system's bars. That of a dialog only hints at the screen's size.
        if screen.HasField("dialog"):
            scale = 1 if across > 0.98 else across
            lowest = max((element.bounds.bottom for element in screen.elements), default=0)
            if lowest * scale <= height and (width > height) == (screen.width > screen.height):
                return scale
        elif least >= 1 and most < 1.25:
            return 1
        slack = 1.2
    if most > least * slack or min(width, height) < min(_FEWEST_ACROSS, screen.width):
        raise ScreenshotError(
            f"the screenshot is {width}x{height}, "
            f"which does not fit a screen of {screen.width}x{screen.height}"
        )
    return least
