"""Encodes an icon's colour and shape as a short string (its `look`), and compares two of them."""

import base64
import colorsys
from collections.abc import Iterable, Sequence
from functools import lru_cache

from trodden_core.v1.screen_pb2 import Element

SIDE = 12
"""A look is a colour, and a grid of this many cells each way with four levels of ink."""
ALIKE = 0.85
MARGIN = 0.1
_VERSION = "1"
_BYTES = 3 + SIDE * SIDE // 4
_GREY = 0.2
_NEAR_HUE = 0.06


def write_look(colour: Sequence[int], cells: Sequence[int]) -> str:
    packed = (a << 6 | b << 4 | c << 2 | d for a, b, c, d in zip(*[iter(cells)] * 4, strict=True))
    return _VERSION + base64.urlsafe_b64encode(bytes([*colour, *packed])).decode()


def similarity(one: str, other: str) -> float:
    """From 0 to 1. A code that is damaged, or of another version, is like nothing."""
    first, second = _read(one), _read(other)
    if first is None or second is None or not same_hue(first[0], second[0]):
        return 0
    cells = list(zip(first[1], second[1], strict=True))
    # Rounding moves a cell by one level; another shape moves it by more.
    apart = sum((a - b) ** 2 for a, b in cells)
    means = [sum(look[1]) / len(cells) for look in (first, second)]
    spread = sum((a - means[0]) ** 2 + (b - means[1]) ** 2 for a, b in cells)
    return max(0.0, 1 - apart / spread) if spread else float(not apart)


def lookalike(look: str, elements: Sequence[Element], among: Iterable[int]) -> int | None:
    """The position of the one element that clearly looks so."""
    scores = sorted((similarity(look, elements[at].look), at) for at in among if elements[at].look)
    (second, _), (best, position) = [(0.0, -1), (0.0, -1), *scores][-2:]
    return position if best >= ALIKE and best - second >= MARGIN else None


@lru_cache(maxsize=1024)
def _read(look: str) -> tuple[bytes, tuple[int, ...]] | None:
    try:
        data = base64.urlsafe_b64decode(look[1:])
    except ValueError:
        return None
    if look[:1] != _VERSION or len(data) != _BYTES:
        return None
    return data[:3], tuple(byte >> shift & 3 for byte in data[3:] for shift in (6, 4, 2, 0))


def same_hue(one: Sequence[int], other: Sequence[int]) -> bool:
    """A dark theme turns black into white, but a red swatch is not a blue one."""
    chroma = [(max(colour) - min(colour)) / 255 for colour in (one, other)]
    if min(chroma) < _GREY / 2:
        return max(chroma) < _GREY * 1.5
    first, second = (colorsys.rgb_to_hsv(*colour)[0] for colour in (one, other))
    return max(chroma) < _GREY or min((first - second) % 1, (second - first) % 1) <= _NEAR_HUE
