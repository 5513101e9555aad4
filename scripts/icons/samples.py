"""Draws icons as apps show them: any colour and weight, on buttons, with badges and noise."""

import io
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from perception_svc.icons.glyphs import Pixels
from scripts.icons.sources import SIDE

_MIRRORED = {"attach", "call", "cart", "edit", "filter", "like", "dislike", "message", "photo"}
_MIRRORED |= {"refresh", "search", "hide", "copy", "sort", "zoom_in", "zoom_out", "group", "time"}
_LETTERS = "ABCDEFGHJKLMNOPQRSUWYZabcdefghkmnopqrsuwyz0123456789"
# These are drawn just as some icons are.
_LOOKALIKES = "一二三十丨〇"


def as_shown(icon: Pixels, meaning: str, chance: Random) -> Pixels:
    """An RGB picture of a control that shows this RGBA icon."""
    if chance.random() < 0.3 and meaning in _MIRRORED:
        icon = icon[:, ::-1]
    if chance.random() < 0.4 and meaning in ("more", "attach"):
        icon = np.rot90(icon)
    size = chance.randint(22, 60)
    plated = chance.random() < 0.25
    room = (1.35, 2.3) if plated else chance.choice([(0.86, 1.1), (1.0, 2.0)])
    height = round(size * chance.uniform(*room))
    width = round(height * chance.choice([1, 1, 1, chance.uniform(1, 1.5)]))
    backdrop = _colour(chance)
    picture = _filled(backdrop, width, height, chance)
    if plated:
        backdrop = _draw_plate(picture, backdrop, chance)
    placed = _placed(np.ascontiguousarray(icon), size, width, height, chance)
    alpha = placed[..., 3].astype(np.float32) / 255
    if chance.random() < 0.05:
        _blend(picture, _filled((0, 0, 0), width, height, chance), cv2.blur(alpha, (5, 5)) * 0.6)
    if icon[..., :3].any():
        paint = np.ascontiguousarray(placed[..., :3])
    else:
        paint = _filled(_against(backdrop, 50, chance), width, height, chance)
    _blend(picture, paint, alpha)
    _clutter(picture, size, chance)
    return _degraded(picture, chance)


def _placed(icon: Pixels, size: int, width: int, height: int, chance: Random) -> Pixels:
    if (weight := chance.random()) < 0.4:
        change = cv2.erode if weight < 0.22 else cv2.dilate
        changed = change(icon, np.ones((side := chance.choice([2, 2, 3]), side), np.uint8))
        if changed[..., 3].sum() > 0.45 * icon[..., 3].sum():
            icon = changed
    stretched = round(size * chance.uniform(0.9, 1.1))
    icon = cv2.resize(icon, (stretched, size), interpolation=cv2.INTER_AREA)
    move = cv2.getRotationMatrix2D((stretched / 2, size / 2), chance.gauss(0, 1.5), 1)
    move[:, 2] += [(width - stretched) / 2 + chance.gauss(0, 0.7), (height - size) / 2]
    return cv2.warpAffine(icon, move, (width, height))


def _colour(chance: Random) -> tuple[int, ...]:
    kind = chance.random()
    if kind < 0.6:
        return (chance.randint(235, 255) if kind < 0.35 else chance.randint(0, 130),) * 3
    return tuple(chance.randrange(256) for _ in range(3))


def _against(backdrop: tuple[int, ...], least: int, chance: Random) -> tuple[int, ...]:
    while abs(sum(colour := _colour(chance)) - sum(backdrop)) < 3 * least:
        pass
    return colour


def _filled(colour: tuple[int, ...], width: int, height: int, chance: Random) -> Pixels:
    slope = chance.uniform(-14, 14) if chance.random() < 0.15 else 0
    column = np.clip(np.add.outer(np.linspace(-slope, slope, height), colour), 0, 255)
    return np.repeat(column.astype(np.uint8)[:, None], width, axis=1)


def _blend(picture: Pixels, paint: Pixels, alpha: Pixels) -> None:
    picture[:] = cv2.blendLinear(paint, picture, alpha, 1 - alpha)


def _draw_plate(picture: Pixels, backdrop: tuple[int, ...], chance: Random) -> tuple[int, ...]:
    """Gives the colour that the icon then lies on."""
    height, width = picture.shape[:2]
    half = height * chance.uniform(0.42, 0.52)
    radius = half * chance.choice([1, 1, chance.uniform(0, 0.6)])
    y, x = np.ogrid[:height, :width]
    beyond = [
        np.maximum(abs(v - (n - 1) / 2) - half + radius, 0) for v, n in ((x, width), (y, height))
    ]
    depth = (radius + 0.5 - np.hypot(*beyond)).astype(np.float32)
    colour, alpha = _against(backdrop, 6, chance), np.clip(depth, 0, 1)
    ring = chance.random() < 0.2
    if ring:
        alpha -= np.clip(depth - chance.uniform(1, 3), 0, 1)
    _blend(picture, _filled(colour, width, height, chance), alpha)
    return backdrop if ring else colour


def _clutter(picture: Pixels, size: int, chance: Random) -> None:
    height, width = picture.shape[:2]
    kind = chance.random()
    if kind < 0.06:
        radius = round(size * chance.uniform(0.12, 0.26))
        x, y = round(width / 2 + size * 0.38), round(height / 2 - size * 0.36)
        colour = (chance.randint(220, 255), chance.randint(30, 90), chance.randint(30, 90))
        cv2.circle(picture, (x, y), radius, chance.choice([colour] * 4 + [_colour(chance)]), -1)
        digit, at = str(chance.randint(1, 9)), (x - radius // 2, y + radius // 2)
        cv2.putText(picture, digit, at, cv2.FONT_HERSHEY_SIMPLEX, radius / 20, (255, 255, 255))
    elif kind < 0.09:
        np.rot90(picture, chance.randrange(4))[: chance.randint(1, 3)] = _colour(chance)
    elif kind < 0.11:
        cv2.rectangle(picture, (0, 0), (width - 1, height - 1), _colour(chance), 2)


def _degraded(picture: Pixels, chance: Random) -> Pixels:
    if chance.random() < 0.2:
        picture = cv2.GaussianBlur(picture, (3, 3), chance.uniform(0.4, 1))
    if chance.random() < 0.25:
        _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 90)])
        picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return picture


class Lettering:
    """Letters, numbers, words and Chinese characters, drawn as if they were icons."""

    def __init__(self, latin: list[bytes], chinese: bytes) -> None:
        self._latin = [ImageFont.truetype(io.BytesIO(font), 48) for font in latin]
        self._chinese = ImageFont.truetype(io.BytesIO(chinese), 48)
        codes = (bytes([row, cell]) for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF))
        self._characters = [c for code in codes if (c := code.decode("gb2312")) not in _LOOKALIKES]

    def draw(self, chance: Random) -> Pixels:
        if chance.random() < 0.35:
            font, text = self._chinese, chance.choices(self._characters, k=chance.choice([1, 1, 2]))
        else:
            length = chance.choice([1, 1, 1, 2, 2, 3, 4, 6])
            letters = _LETTERS + ("IilTtVvXx:." if length > 1 else "T")
            font, text = chance.choice(self._latin), chance.choices(letters, k=length)
        side = max(SIDE, round(font.getlength("".join(text)) * 1.1))
        alpha = Image.new("L", (side, side))
        ImageDraw.Draw(alpha).text((side / 2, side / 2), "".join(text), 255, font, anchor="mm")
        icon = np.zeros((SIDE, SIDE, 4), np.uint8)
        icon[..., 3] = alpha.resize((SIDE, SIDE), Image.Resampling.BOX)
        return icon


def blot(chance: Random) -> Pixels:
    """Stands for a photograph, a swatch of colour or a piece cut out of something larger."""
    icon = np.zeros((SIDE, SIDE, 4), np.uint8)
    numbers = np.random.default_rng(chance.getrandbits(32))
    if (kind := chance.random()) < 0.4:
        coarse = numbers.integers(1, 256, (side := chance.randint(2, 10), side, 3), np.uint8)
        icon[..., :3] = cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    reach = 0 if kind < 0.7 else 30
    centre = [SIDE // 2 + chance.randint(-reach, reach) for _ in range(2)]
    alpha, half = np.zeros((SIDE, SIDE), np.uint8), chance.randint(16, 30 + reach)
    thickness = -1 if kind < 0.4 else chance.choice([-1, -1, 3, 5])
    if chance.random() < 0.6:
        cv2.circle(alpha, centre, half, (255,), thickness, cv2.LINE_AA)
    else:
        away = np.array([half, round(half * chance.uniform(0.5, 1))])
        cv2.rectangle(alpha, (centre - away).tolist(), (centre + away).tolist(), (255,), thickness)
    icon[..., 3] = alpha
    return icon
