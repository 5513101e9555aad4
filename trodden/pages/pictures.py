"""Makes a picture small enough for a page."""

import io

THUMBNAIL_TYPE = "image/webp"


def thumbnail(data: bytes, side: int) -> bytes | None:
    """One of at most this width and height, or None for what is no picture."""
    from PIL import Image

    small = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data)) as picture:
            picture.thumbnail((side, side), Image.Resampling.BILINEAR, reducing_gap=1)
            picture.convert("RGB").save(small, "webp", quality=50, method=2)
    except (OSError, Image.DecompressionBombError):
        return None
    return small.getvalue()
