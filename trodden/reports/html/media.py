"""Chooses the pictures and videos that report.html embeds, within its size limit."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from trodden.pages import data_url
from trodden.pages.pictures import THUMBNAIL_TYPE, thumbnail
from trodden.reports.evidence import MEDIA_TYPES, Evidence

FULL_SIZE_BYTES = 3 * 1024**2
MOST_BYTES = 8 * 1024**2
THUMBNAIL_HEIGHT = 210


def embedded(names: Iterable[str], evidence: Evidence) -> Iterator[str]:
    """An element for each, the most urgent first. The page looks beside itself for the rest."""
    size = 0
    for name in names:
        kind, shrunk = MEDIA_TYPES[Path(name).suffix], size >= FULL_SIZE_BYTES
        if size >= MOST_BYTES or not kind.startswith("image/" if shrunk else ("image/", "video/")):
            continue
        data = evidence.read(name)
        if shrunk:
            kind, data = THUMBNAIL_TYPE, thumbnail(data, THUMBNAIL_HEIGHT) or b""
        size += len(data)
        attributes = f'type="text/plain" id="{name}"' + " data-shrunk" * shrunk
        yield f"<script {attributes}>{data_url(data, kind)}</script>\n"
