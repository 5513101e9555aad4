"""Takes the line `draft: true` out of a case file, and leaves every other byte as it is."""

from pathlib import Path

from trodden.errors import InputError
from trodden.files.document import parse_document
from trodden.files.nodes import Map
from trodden.files.text import UTF_8, read_text, write_atomically


def remove_draft_mark(path: Path, proved: str, encoding: str = UTF_8) -> None:
    """`proved` is the text that ran. Raises InputError if the file has to stay as it is."""
    file = read_text(path, encoding)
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
        lines = path.read_bytes().decode(file.encoding).splitlines(keepends=True)
        old, comment = lines[key.line - 1], document.comments().get(key.line)
        kept = old[old.index(comment.rstrip()) :] if comment else ""
        lines[key.line - 1] = "\ufeff" * old.startswith("\ufeff") + kept
        write_atomically(path, "".join(lines).encode(file.encoding))
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from None
