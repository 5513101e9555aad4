"""Takes the line `draft: true` out of a case file, and leaves every other byte as it is."""

import codecs
import re
from pathlib import Path

from trodden.errors import InputError
from trodden.files.document import parse_document
from trodden.files.nodes import Map
from trodden.files.text import read_text, write_atomically

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
# These keep a byte-order mark as a character, so that it is written back as it was.
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def remove_draft_mark(path: Path, proved: str) -> None:
    """`proved` is the text that ran. Raises InputError if the file has to stay as it is."""
    file = read_text(path)
    if file.text != proved:
        raise InputError("it has been edited since the run began", path)
    document = parse_document(file.text, path)
    entries = document.root.pairs("a case")
    key, value = next(pair for pair in entries if pair[0].value.strip().lower() == "draft")
    line = file.text.split("\n")[key.line - 1]
    alone = isinstance(document.root, Map) and not document.root.flow
    if not alone or value.last_line != key.line or "&" in line.partition("#")[0]:
        raise InputError('"draft" has no line to itself; remove it by hand', path, key.line)
    try:
        data = path.read_bytes()
        encoding = next((e for mark, e in _MARKED.items() if data.startswith(mark)), file.encoding)
        lines = _LINE.findall(data.decode(encoding))
        old, comment = lines[key.line - 1], document.comments().get(key.line)
        kept = old[old.index(comment.rstrip()) :] if comment else ""
        lines[key.line - 1] = "\ufeff" * old.startswith("\ufeff") + kept
        write_atomically(path, "".join(lines).encode(encoding))
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from None
