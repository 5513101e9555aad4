"""Reads text files in their encoding and within the size limit, and writes files atomically."""

import codecs
import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import webencodings

from trodden.errors import InputError
from trodden.files.limits import MAX_FILE_BYTES
from trodden.files.nodes import Node
from trodden_core.text import shorten

UTF_8 = "utf-8"

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile(r"\r\n?|\n")
_SET_ENCODING = (
    'name its encoding, such as gbk or windows-1252, with "encoding" in trodden.yaml or --encoding'
)
_MIXED = "change the setting, or save this file as UTF-8 with a byte-order mark"
_ABANDONED_SECONDS = 600
_USUAL_BYTES = 32 * 1024


@dataclass(frozen=True)
class TextFile:
    """A file's text with "\\n" line ends, and the way it was saved."""

    text: str = ""
    encoding: str = UTF_8
    """It reads and writes a byte-order mark as a character."""
    newline: str = "\n"
    marked: bool = False

    def encode(self, text: str) -> bytes:
        """Other text, saved the same way."""
        return ("\ufeff" * self.marked + text.replace("\n", self.newline)).encode(self.encoding)


def read_bytes(path: Path) -> bytes:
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
    return data


def read_text(path: Path, encoding: str | None = None, remedy: str = _SET_ENCODING) -> TextFile:
    """By its byte-order mark, else `encoding`. None is for a file that is UTF-8 in any project."""
    data, codec = read_bytes(path), encoding or UTF_8
    try:
        text, used = webencodings.decode(data, codec, errors="strict")
    except UnicodeDecodeError as error:
        before = data[: len(data) - len(error.object) + error.start]  # Its object has no mark.
        line = len(_LINE_END.findall(webencodings.decode(before, codec)[0])) + 1
        cause = f"not valid {error.encoding.upper()}"
        if data.startswith(_MARKS):
            cause += ", which its byte-order mark names; save it again"
        elif encoding is None:
            cause += "; save it as UTF-8"
        elif encoding == UTF_8:
            cause += f"; save it as UTF-8, or {remedy}"
        else:
            cause = f'not valid {encoding}, which the setting "encoding" names; {_MIXED}'
        raise InputError(cause, path, line) from None
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    return TextFile(text, used.codec_info.name, newline, data.startswith(_MARKS))


def encode_new(text: str, encoding: str) -> bytes:
    """A new case as UTF-8, with a byte-order mark if the project would read it otherwise."""
    return text.encode(UTF_8 if encoding == UTF_8 else "utf-8-sig", errors="replace")


def encoding_named(node: Node, what: str) -> str:
    """The standard name of an encoding, from any of those that browsers know."""
    label = node.words(what)
    found = webencodings.lookup(label)
    if found is None or found.name in ("replacement", "x-user-defined"):
        examples = "utf-8, gbk, big5, shift_jis, euc-kr or windows-1252"
        raise node.error(f'{what} cannot be "{shorten(label, 40)}"; use a name such as {examples}')
    return str(found.name)


def require_plain(text: str, path: Path | None, also: str = "") -> None:
    """Refuses control characters, and any of `also`, with the line of the first."""
    if stray := re.search(f"[\0-\x08\x0e-\x1f{also}]", text):
        line = text.count("\n", 0, stray.start()) + 1
        cause = f"remove the control character U+{ord(stray[0]):04X}"
        hint = '; if the file is UTF-16 or UTF-32, save it as UTF-8 or set "encoding"'
        raise InputError(cause + hint * (stray[0] == "\0"), path, line)


def write_atomically(path: Path, data: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_files(path.parent)
    temporary = path.with_name(f".trodden-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@cache
def _remove_abandoned_files(folder: Path) -> None:
    """Those that a killed process has left. Once a folder, which may hold thousands of files."""
    with suppress(OSError):
        for temporary in folder.glob(".trodden-*.tmp"):
            if time.time() - temporary.stat().st_mtime > _ABANDONED_SECONDS:
                temporary.unlink()
