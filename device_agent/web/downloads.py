"""Reads the text of a downloaded file, and tells whether it is what its name says."""

import codecs
import json
import logging
import re
import zipfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path, PurePath

from trodden_core.v1.beside_pb2 import Download

_MOST_TEXT = 1_000_000
_MOST_BYTES = 200 * 1024**2
_ARCHIVES = (".zip", ".xlsx", ".docx", ".pptx", ".odt", ".ods")
_STARTS = {".pdf": b"%PDF-", ".png": b"\x89PNG", ".jpg": b"\xff\xd8", ".jpeg": b"\xff\xd8"}
_NO_PAGES = (".csv", ".tsv", ".json", ".ics", ".vcf")
_A_PAGE = re.compile(r"\s*<(!doctype html|html)\b", re.IGNORECASE)


def describe_download(path: Path, name: str) -> Download:
    file, suffix = Download(name=name, size=path.stat().st_size), PurePath(name).suffix.lower()
    try:
        if file.size > _MOST_BYTES:
            raise _Unread("it is too large to be read")
        text = _archive_text(path, suffix) if suffix in _ARCHIVES else _text(path, suffix)
    except _Unread as why:
        file.unread = str(why)
    except Exception:  # Each format's library has errors of its own.
        file.damage = f"is no whole {suffix} file"
    else:
        file.text = text[:_MOST_TEXT]
        if len(text) > _MOST_TEXT:
            file.unread = f"only its first {_MOST_TEXT:,} characters were read"
        if suffix in _NO_PAGES and _A_PAGE.match(text):
            file.damage = "is a web page"
    return file


class _Unread(Exception):
    """The file may be whole, and its text is not known."""


def _text(path: Path, suffix: str) -> str:
    data = path.read_bytes()
    if start := _STARTS.get(suffix):
        if not data.startswith(start) or (suffix == ".pdf" and b"%%EOF" not in data[-2048:]):
            raise ValueError
        if suffix == ".pdf":
            return _pdf_text(path)
        raise _Unread(f"the text of a {suffix} file is not read")
    text = _decoded(data)
    if suffix == ".json" and not _A_PAGE.match(text):
        json.loads(text)
    return text


def _pdf_text(path: Path) -> str:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It would quote the file.
    try:
        text = "\n".join(page.extract_text() for page in PdfReader(path).pages)
    except FileNotDecryptedError:
        raise _Unread("it is encrypted") from None
    if not text.strip():
        raise _Unread("it holds no text, or only pictures of it")
    return text


def _decoded(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        if wide or b"\0" not in data:
            return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        # Spreadsheets get GB 18030 or Windows-1252, and nothing tells which, so it is read as both.
        return "\n".join(data.decode(each, errors="replace") for each in ("cp1252", "gb18030"))
    raise _Unread("it is not text")


def _archive_text(path: Path, suffix: str) -> str:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if sum(each.file_size for each in members) > _MOST_BYTES:
            raise _Unread("it is too large to be read")
        if any(each.flag_bits & 1 for each in members):
            raise _Unread("it is encrypted")
        if archive.testzip():
            raise ValueError
        if suffix == ".xlsx":
            return "\n".join(_rows(path))
        texts = ((each.filename, archive.read(each).decode(errors="replace")) for each in members)
        if suffix == ".zip":
            return "\n".join(f"{name}\n{text}" for name, text in texts)
        markup = "\n".join(text for name, text in texts if name.endswith(".xml"))
        return unescape(re.sub("<[^<>]*>", "", re.sub(r"</\w+:[ph]>", "\n", markup)))


def _rows(path: Path) -> Iterator[str]:
    """As the lines of a CSV file."""
    from openpyxl import load_workbook

    with path.open("rb") as file:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            for row in sheet.iter_rows(values_only=True):
                yield ",".join("" if cell is None else str(cell) for cell in row)
