"""The pictures and videos inside the page."""

from collections.abc import Iterator

from trodden.pages import data_url
from trodden.pages.pictures import THUMBNAIL_TYPE, thumbnail
from trodden.reports.evidence import Evidence, media_type

FULL_SIZE_BYTES = 4 * 1024**2
THUMBNAIL_SIDE = 420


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
                if (
                    room < 0
                    and (small := thumbnail(data, THUMBNAIL_SIDE))
                    and len(small) < len(data)
                ):
                    kind, data = THUMBNAIL_TYPE, small
            yield name, data_url(data, kind)
