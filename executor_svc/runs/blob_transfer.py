"""Moves blobs between calls and the artifact store, without blocking the executor."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from pathlib import Path
from typing import IO

from executor_svc.store.artifacts import UPLOADS, Artifacts
from executor_svc.store.models import FileMissing, StoreError
from trodden_core.rpc import blobs
from trodden_core.scratch import Scratch
from trodden_core.v1.blob_pb2 import Blob, BlobChunk


async def read_chunks(
    artifacts: Artifacts, group: str, blob: Blob
) -> AsyncIterator[BlobChunk] | None:
    """None if the blob is not there."""
    content = await asyncio.to_thread(artifacts.get, group, blob.sha256)
    return None if content is None else _chunks(blob, content)


async def require_uploads(artifacts: Artifacts, names: Mapping[str, str]) -> None:
    """By digest. The database can outlive a file, which would then never be sent again."""
    for digest, name in names.items():
        if (content := await asyncio.to_thread(artifacts.get, UPLOADS, digest)) is None:
            raise FileMissing(name)
        content.close()


async def keep_uploads(artifacts: Artifacts, arriving: AsyncIterable[BlobChunk]) -> list[str]:
    """Returns the digests of the blobs that arrived whole."""
    try:
        with Scratch() as folder:
            await blobs.receive_all(folder, arriving)
            return await asyncio.to_thread(_put_all, artifacts, folder)
    except StoreError:
        raise
    except OSError as error:
        raise StoreError(f"the executor cannot keep the file: {error.strerror}") from None


async def _chunks(blob: Blob, content: IO[bytes]) -> AsyncIterator[BlobChunk]:
    with content:
        sent = 0
        while True:
            data = await asyncio.to_thread(_read, content)
            yield BlobChunk(blob=blob, data=data)
            if not data or (sent := sent + len(data)) >= blob.size:
                return


def _read(content: IO[bytes]) -> bytes:
    try:
        return content.read(blobs.CHUNK_BYTES)
    except Exception as error:
        raise StoreError(f"a file could not be read to its end: {error}") from None


def _put_all(artifacts: Artifacts, folder: Path) -> list[str]:
    paths = list(folder.iterdir())
    for path in paths:
        with path.open("rb") as content:
            artifacts.put(UPLOADS, path.name, content)
    return [path.name for path in paths]
