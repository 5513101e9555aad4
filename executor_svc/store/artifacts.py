"""Where runs' pictures and videos, and the files that they upload, are kept."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Protocol

from executor_svc.store.models import StoreError
from trodden_core.rpc.blobs import BlobError

UPLOADS = "files"


class Artifacts(Protocol):
    """Files by group and digest. Every method blocks, and may raise StoreError."""

    def prepare(self) -> None: ...

    def put(self, group: str, digest: str, content: IO[bytes]) -> None: ...

    def get(self, group: str, digest: str) -> IO[bytes] | None: ...

    def remove(self, group: str, digest: str = "") -> None:
        """One file, or with no digest the whole group."""


def evidence_of(run: str) -> str:
    return f"runs/{run}"


def name_of(group: str, digest: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise BlobError("a blob is named by its SHA-256 in lower-case hexadecimal")
    return f"v1/{group}/{digest}"


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def prepare(self) -> None:
        with self._errors():
            self._path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._path).close()

    def put(self, group: str, digest: str, content: IO[bytes]) -> None:
        path = self._path / name_of(group, digest)
        with self._errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as part:
                try:
                    shutil.copyfileobj(content, part)
                    part.close()
                    Path(part.name).replace(path)
                finally:
                    Path(part.name).unlink(missing_ok=True)

    def get(self, group: str, digest: str) -> IO[bytes] | None:
        with self._errors(), suppress(FileNotFoundError):
            return (self._path / name_of(group, digest)).open("rb")
        return None

    def remove(self, group: str, digest: str = "") -> None:
        with self._errors(), suppress(FileNotFoundError):
            if digest:
                (self._path / name_of(group, digest)).unlink()
            else:
                shutil.rmtree(self._path / "v1" / group)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"the folder {self._path} cannot be used: {error.strerror}") from None
