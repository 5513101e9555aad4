"""Local state under TRODDEN_HOME: each run's evidence, and each step's last green pictures."""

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

from google.protobuf.message import DecodeError

from trodden.results import RecordedTarget, first_change
from trodden_core.datamodel.describe import describe_action
from trodden_core.rpc.blobs import BlobFolder
from trodden_core.scratch import Scratch
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.result_pb2 import STATUS_FAILED, ActionResult, CaseResult

KEPT_RUNS = 20
KEPT_PICTURE_BYTES = 256 * 1024**2
_STILL_IN_USE_S = 3600
_PLACE = ".place"
_DATABASE = "store.db"
_FOLDERS = ("artifacts", "baselines", "evidence", "failed", "logins", "pictures", "proposals")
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

    def recorded_targets(self, key: str, result: CaseResult) -> dict[int, RecordedTarget]:
        """Copies of the screens, as last seen green, with each control that has been replaced."""
        found = {}
        for index, name in enumerate(_picture_names(result)):
            step = result.steps[index]
            change = step.heal if step.HasField("heal") else step.successor
            if old := first_change(change.before, change.after)[0]:
                kept = self._pictures / key / _action_name(name, describe_action(old))
                with suppress(OSError, DecodeError):
                    action = ActionResult.FromString(kept.with_suffix(_PLACE).read_bytes())
                    copy = shutil.copyfile(kept, self._folder / f"recorded-{key}-{kept.name}")
                    found[index] = RecordedTarget(copy, action)
        return found

    def keep_pictures(self, key: str, result: CaseResult, *, healed_too: bool) -> None:
        """Those after each step and before each action."""
        folder = self._pictures / key
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            stale = set(folder.iterdir())
            for name, step in zip(_picture_names(result), result.steps, strict=True):
                if step.HasField("heal") and not healed_too:
                    stale = {path for path in stale if not path.name.startswith(name)}
                    continue
                self._keep(step.picture, folder / name)
                stale.discard(folder / name)
                for action in step.actions:
                    path = folder / _action_name(name, action.description)
                    stale -= {path, path.with_suffix(_PLACE)}
                    if self._keep(action.picture, path):
                        place = ActionResult(bounds=action.bounds, viewport=action.viewport)
                        path.with_suffix(_PLACE).write_bytes(place.SerializeToString())
            for path in stale:
                path.unlink()

    def _keep(self, picture: Blob, path: Path) -> bool:
        if arrived := self.blobs.has(picture):
            part = path.with_name(f"{self._folder.name}.part")
            shutil.copyfile(self.blobs.path(picture), part).replace(path)
        return arrived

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


def _action_name(step: str, description: str) -> str:
    return f"{step}-{hashlib.sha256(description.encode()).hexdigest()[:12]}"


def _newest_first(paths: Iterator[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
