"""Temporary folders that do not pile up: the next process removes those of one that was killed."""

import os
import shutil
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

_PREFIX = "trodden-tmp-"


class Scratch:
    """A private folder. It goes on `remove`, with this object, or when Python exits.

    Its owner holds a lock on it, which the system lets go of however the owner ends.
    """

    def __init__(self, parent: str | None = None) -> None:
        self.path, lock = _make(Path(parent or tempfile.gettempdir()))
        self._removal = weakref.finalize(self, _remove, self.path, lock)

    def remove(self) -> None:
        self._removal()

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *exception: object) -> None:
        self.remove()


def _make(parent: Path) -> tuple[Path, int | None]:
    for other in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            _remove(other, _lock(other))
    while True:
        path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        try:
            lock = _lock(path)
        except (BlockingIOError, FileNotFoundError):
            continue  # Another process has taken it for abandoned.
        except OSError:
            return path, None  # Where nothing can be locked, nothing is swept either.
        if path.exists():
            return path, lock
        os.close(lock)


def _lock(folder: Path) -> int:
    if sys.platform == "win32":
        raise OSError("a folder cannot be locked")
    import fcntl

    lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(lock).st_uid != os.getuid():
            raise PermissionError("it is another user's")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(lock)
        raise
    return lock


def _remove(folder: Path, lock: int | None) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if lock is not None:
        os.close(lock)
