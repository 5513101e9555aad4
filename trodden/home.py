"""Local state under TRODDEN_HOME: each run's evidence, and each step's last green picture."""

import getpass
import hashlib
import logging
import os
import re
import secrets
import shutil
import stat
import subprocess
import sys
import time
import weakref
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from trodden_core.rpc.blobs import BlobFolder
from trodden_core.scratch import Scratch
from trodden_core.v1.result_pb2 import STATUS_FAILED, CaseResult

KEPT_RUNS = 20
KEPT_PICTURE_BYTES = 256 * 1024**2
_STILL_IN_USE_S = 3600
_DATABASE = "store.db"
_FOLDERS = ("artifacts", "baselines", "evidence", "failed", "pictures", "proposals")
_OTHERS_ON_WINDOWS = ("*S-1-1-0", "*S-1-5-11", "*S-1-5-32-545")
"""Everyone, Authenticated Users and Users."""
_log = logging.getLogger(__name__)


def home() -> Path:
    """The folder, closed to other users. Whoever writes there tells if that cannot be done."""
    folder = Path(os.environ.get("TRODDEN_HOME") or Path.home() / ".trodden")
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if sys.platform == "win32":
            _close_on_windows(folder.resolve())
        else:
            _close(folder)
    return folder


def _close(folder: Path) -> None:
    """Of one that is shared, as /tmp or a pod's volume is, only Trodden's entries are closed."""
    status = folder.stat()
    if not status.st_mode & 0o077:
        return
    if status.st_uid == os.geteuid() and not status.st_mode & stat.S_ISVTX:
        folder.chmod(stat.S_IMODE(status.st_mode) & ~0o077)
        return
    for name in _FOLDERS:
        (folder / name).mkdir(0o700, exist_ok=True)
    with suppress(FileExistsError):
        (folder / _DATABASE).touch(0o600, exist_ok=False)  # SQLite's other files take its mode.
    for entry in (*(folder / name for name in _FOLDERS), *folder.glob(f"{_DATABASE}*")):
        if not entry.is_symlink():
            entry.chmod(stat.S_IMODE(entry.stat().st_mode) & ~0o077)


@cache
def _close_on_windows(folder: Path) -> None:
    rights = ["/inheritance:r", "/grant:r", f"{getpass.getuser()}:(OI)(CI)F"]
    command = ["icacls", str(folder), *rights, "/remove:g", *_OTHERS_ON_WINDOWS]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        _log.warning("%s could not be closed to other users; set TRODDEN_HOME to your own", folder)


def key_of(script_path: Path, platform: str) -> str:
    """Names what is kept about one section of one script."""
    name = f"{script_path.resolve()}\n{platform}"
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:24]


class RunEvidence:
    """Pictures and videos. None of it decides a verdict, so a full disk only loses some."""

    def __init__(self) -> None:
        self._runs = home() / "evidence"
        self._pictures = home() / "pictures"
        self._folder, scratch = self._runs / f"run-{secrets.token_hex(6)}", None
        try:
            self._folder.mkdir(0o700, parents=True)
        except OSError:
            with suppress(OSError):
                self._folder = (scratch := Scratch()).path
        self.blobs = BlobFolder(self._folder)
        if scratch:  # A result keeps its blobs, and outlives this.
            weakref.finalize(self.blobs, scratch.remove)

    def recorded_pictures(self, key: str, result: CaseResult) -> dict[int, Path]:
        """Copies of the screens, as last seen green, around each step that healed or failed."""
        found = {}
        for index, name in enumerate(_picture_names(result)):
            step, following = result.steps[index], result.steps[index + 1 : index + 2]
            changed = any(s.HasField("heal") or s.HasField("successor") for s in (step, *following))
            if step.status == STATUS_FAILED or changed:
                with suppress(OSError):
                    copy = self._folder / f"recorded-{key}-{name}"
                    found[index] = shutil.copyfile(self._pictures / key / name, copy)
        return found

    def keep_pictures(self, key: str, result: CaseResult, *, healed_too: bool) -> None:
        folder = self._pictures / key
        steps = dict(zip(_picture_names(result), result.steps, strict=True))
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for stale in {path.name for path in folder.iterdir()} - steps.keys():
                (folder / stale).unlink()
            for name, step in steps.items():
                if self.blobs.has(step.picture) and (healed_too or not step.HasField("heal")):
                    part = folder / f"{self._folder.name}.part"
                    shutil.copyfile(self.blobs.path(step.picture), part).replace(folder / name)

    def prune(self) -> None:
        with suppress(OSError):
            for path in _newest_first(self._runs.glob("run-*"))[KEPT_RUNS:]:
                if time.time() - path.stat().st_mtime > _STILL_IN_USE_S:
                    shutil.rmtree(path, ignore_errors=True)
            size = 0
            for path in _newest_first(self._pictures.glob("*/*")):
                if (size := size + path.stat().st_size) > KEPT_PICTURE_BYTES:
                    path.unlink()


def _picture_names(result: CaseResult) -> Iterator[str]:
    """By the step's words rather than its number, which an edit to the case shifts."""
    seen: Counter[str] = Counter()
    for step in result.steps:
        intent = re.sub(r"\d+", "", step.intent)  # Generated numbers differ from run to run.
        seen[intent] += 1
        yield hashlib.sha256(f"{seen[intent]} {intent}".encode()).hexdigest()[:16]


def _newest_first(paths: Iterator[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
