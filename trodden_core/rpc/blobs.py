"""Transfers files over gRPC in chunks, named by the hash of their content."""

import hashlib
import re
import tempfile
from collections.abc import AsyncIterable, Iterator
from pathlib import Path

from trodden_core.v1.blob_pb2 import Blob, BlobChunk

CHUNK_BYTES = 512 * 1024
MAX_BLOB_BYTES = 2 * 1024**3
_SIGNATURES = {b"\xff\xd8": "image/jpeg", b"\x89PNG": "image/png", b"RIFF": "image/webp"}


class BlobError(ValueError):
    """Chunks that do not add up to the blob that they name."""


def picture_type(data: bytes) -> str | None:
    """Its media type. Not by Pillow, whose import would add 40 ms to every replay."""
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def describe(data: bytes, media_type: str) -> Blob:
    return Blob(sha256=hashlib.sha256(data).hexdigest(), media_type=media_type, size=len(data))


def chunks(blob: Blob, data: bytes) -> Iterator[BlobChunk]:
    for start in range(0, len(data) or 1, CHUNK_BYTES):
        yield BlobChunk(blob=blob, data=data[start : start + CHUNK_BYTES])


class BlobFolder:
    """Blobs on disk. One exists only once it has arrived whole."""

    def __init__(self, path: Path) -> None:
        self._folder = path
        self._arriving: dict[str, Path] = {}

    def for_one_sender(self) -> "BlobFolder":
        """The same folder. Two senders' chunks of one blob must not meet in one file."""
        return BlobFolder(self._folder)

    def path(self, blob: Blob) -> Path:
        if not re.fullmatch("[0-9a-f]{64}", blob.sha256):
            raise BlobError("a blob is named by its SHA-256 in lower-case hexadecimal")
        return self._folder / blob.sha256

    def has(self, blob: Blob) -> bool:
        return bool(blob.sha256) and self.path(blob).is_file()

    def read(self, blob: Blob) -> Iterator[BlobChunk]:
        with self.path(blob).open("rb") as file:
            yield BlobChunk(blob=blob, data=file.read(CHUNK_BYTES))
            while data := file.read(CHUNK_BYTES):
                yield BlobChunk(blob=blob, data=data)

    def receive(self, chunk: BlobChunk) -> None:
        blob = chunk.blob
        if blob.size > MAX_BLOB_BYTES:
            raise BlobError(f"a file may have at most {MAX_BLOB_BYTES:,} bytes, not {blob.size:,}")
        if self.path(blob).is_file():
            return
        if blob.sha256 not in self._arriving:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as new:
                self._arriving[blob.sha256] = Path(new.name)
        with self._arriving[blob.sha256].open("ab") as file:
            file.write(chunk.data)
            complete = file.tell() >= blob.size
        if complete:
            self._keep(self._arriving.pop(blob.sha256), blob)

    def drop_unfinished(self) -> None:
        while self._arriving:
            self._arriving.popitem()[1].unlink(missing_ok=True)

    def _keep(self, part: Path, blob: Blob) -> None:
        with part.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest != blob.sha256:
            part.unlink()
            raise BlobError(f"the content of blob {blob.sha256[:12]} does not match its name")
        part.replace(self.path(blob))


async def receive_all(folder: Path, arriving: AsyncIterable[BlobChunk]) -> None:
    """Store one caller's chunks. A broken transfer leaves nothing behind."""
    store = BlobFolder(folder)
    try:
        async for chunk in arriving:
            store.receive(chunk)
    finally:
        store.drop_unfinished()
