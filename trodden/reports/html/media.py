"""The pictures and videos inside the page."""

import base64
import io
from collections.abc import Iterator

from trodden.reports.evidence import Evidence, media_type

FULL_SIZE_BYTES = 8 * 1024**2
THUMBNAIL = (420, 420)


class Media:
    """Each file once, in the order of first use, so that what is read first arrives first."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._used: dict[str, None] = {}

    def use(self, name: str) -> str:
        self._used[name] = None
        return name

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Names and data URLs. A page opens as slowly as it is large, so later pictures shrink."""
        room = FULL_SIZE_BYTES
        for name in self._used:
            kind, data = media_type(name), self._evidence.read(name)
            if kind.startswith("image/"):
                room -= len(data)
                if room < 0 and (small := _thumbnail(data)) and len(small) < len(data):
                    kind, data = "image/jpeg", small
            yield name, f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _thumbnail(data: bytes) -> bytes | None:
    from PIL import Image

    small = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data)) as picture:
            picture.thumbnail(THUMBNAIL, Image.Resampling.BILINEAR, reducing_gap=1)
            picture.convert("RGB").save(small, "jpeg", quality=50)
    except (OSError, Image.DecompressionBombError):
        return None
    return small.getvalue()
