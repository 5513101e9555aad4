"""Collects the pictures, videos and logs of a report's evidence folder, each once."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from trodden_core.rpc.blobs import BlobFolder, picture_type
from trodden_core.v1.blob_pb2 import Blob

MEDIA_TYPES = {
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".log": "text/plain",
}
_SUFFIXES = {media_type: suffix for suffix, media_type in MEDIA_TYPES.items()}
_REFERENCE = re.compile(r'(?:picture|"video|"log)": ?"(evidence/[0-9a-f]{16}\.[a-z0-9]{3,4})"')


class Evidence:
    """Each `add_…` gives a path relative to the report, or None if there is nothing to show."""

    def __init__(self, blobs: BlobFolder | None = None) -> None:
        self._blobs = blobs
        self.sources: dict[str, Path | bytes] = {}

    def add_blob(self, blob: Blob) -> str | None:
        suffix = _SUFFIXES.get(blob.media_type.partition(";")[0])
        if not (suffix and blob.sha256 and self._blobs and self._blobs.has(blob)):
            return None
        return self._add(blob.sha256, suffix, self._blobs.path(blob))

    def add_picture(self, path: Path | None) -> str | None:
        try:
            data = path.read_bytes() if path else b""
        except OSError:
            return None
        kind = picture_type(data)
        return self._add(hashlib.sha256(data).hexdigest(), _SUFFIXES[kind], data) if kind else None

    def add_log(self, lines: Sequence[str]) -> str | None:
        data = "".join(f"{line}\n" for line in lines).encode()
        return self._add(hashlib.sha256(data).hexdigest(), ".log", data) if data else None

    def read(self, name: str) -> bytes:
        source = self.sources[name]
        return source if isinstance(source, bytes) else source.read_bytes()

    def copy_to(self, out: Path) -> None:
        """A file is named by its content, so one that is already there whole is left alone."""
        if self.sources:
            (out / "evidence").mkdir(parents=True, exist_ok=True)
        for name in self.sources:
            data, path = self.read(name), out / name
            if not (path.is_file() and path.stat().st_size == len(data)):
                path.write_bytes(data)

    def _add(self, sha256: str, suffix: str, source: Path | bytes) -> str:
        name = f"evidence/{sha256[:16]}{suffix}"
        self.sources[name] = source
        return name


def evidence_named_in(report_json: str) -> list[str]:
    """The evidence in a report, or in a part of one. An app's text cannot pass for it."""
    return _REFERENCE.findall(report_json)
