"""Makes the thumbnails that Trodden's web pages embed."""

import io

THUMBNAIL_TYPE = "image/jpeg"


def thumbnail(data: bytes, height: int) -> bytes | None:
    """One of at most this height, or None for what is no picture."""
    from PIL import Image

    small = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data)) as picture:
            # A JPEG is decoded at a half, a quarter or an eighth of its size where that will do.
            picture.draft("RGB", (1, height))
            picture.thumbnail((3 * height, height), Image.Resampling.BILINEAR, reducing_gap=1)
            picture.convert("RGB").save(small, "jpeg", quality=60, optimize=True)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    return small.getvalue()
