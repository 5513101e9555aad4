"""Paints over parts of a picture."""

import io
from collections.abc import Collection

from trodden_core.screens.geometry import Box

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture."""
WHOLE: Area = (0, 0, 1, 1)


def area_of(box: Box, width: float, height: float) -> Area:
    return box.left / width, box.top / height, box.right / width, box.bottom / height


def painted_over(image: bytes, areas: Collection[Area]) -> bytes:
    """A JPEG, or the same picture if there is no area. Raises `OSError` for a broken one."""
    if not areas:
        return image
    from PIL import Image, ImageDraw

    picture = Image.open(io.BytesIO(image)).convert("RGB")
    draw = ImageDraw.Draw(picture)
    for area in areas:
        left, top, right, bottom = (a * b for a, b in zip(area, picture.size * 2, strict=True))
        draw.rectangle((left, top, max(left, right), max(top, bottom)), fill="#444444")
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=80)
    return out.getvalue()
