"""Reads text files as people save them, and replaces them without ever leaving half of one."""

import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from trodden.errors import InputError
from trodden.files.limits import MAX_FILE_BYTES
from trodden_core.charsets import encoding_of

_DRAFT_SECONDS = 600
_USUAL_BYTES = 32 * 1024


@dataclass(frozen=True)
class TextFile:
    """A file's text with "\\n" line ends, and the way it was saved."""

    text: str = ""
    encoding: str = "utf-8"
    """It reads and writes a byte-order mark as a character."""
    newline: str = "\n"
    marked: bool = False

    def encode(self, text: str) -> bytes:
        """Other text, saved the same way as far as that can be read back."""
        encoding = "utf-8" if self.encoding in ("cp1252", "gb18030") else self.encoding
        return ("\ufeff" * self.marked + text.replace("\n", self.newline)).encode(encoding)


def read_text(path: Path) -> TextFile:
    try:
        with path.open("rb") as file:
            data = file.read(_USUAL_BYTES)  # Each read first sets aside all that it may return.
            data += file.read(MAX_FILE_BYTES) if len(data) == _USUAL_BYTES else b""
    except FileNotFoundError:
        raise InputError("no such file", path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB", path)
    try:
        encoding = encoding_of(data)
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("its encoding is not known; save it as UTF-8", path, line) from None
    newline, marked = "\r\n" if "\r\n" in text else "\n", text.startswith("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    return TextFile(text, encoding, newline, marked)


def require_plain(text: str, path: Path | None, also: str = "") -> None:
    """Refuses control characters, and any of `also`, with the line of the first."""
    if stray := re.search(f"[\0-\x08\x0e-\x1f{also}]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"remove the control character U+{ord(stray[0]):04X}", path, line)


def write_atomically(path: Path, data: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path.parent)
    draft = path.with_name(f".trodden-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _remove_abandoned_drafts(folder: Path) -> None:
    """Those that a killed process has left. Once a folder, which may hold thousands of files."""
    with suppress(OSError):
        for draft in folder.glob(".trodden-*.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()
