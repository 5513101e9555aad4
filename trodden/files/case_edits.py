"""Edits a case file in place: appends a step, or removes `draft: true`. All else is kept."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from trodden.errors import InputError, file_errors
from trodden.files.document import parse_document, read_document
from trodden.files.emit import Plain, indent, item_lines, lines_of
from trodden.files.nodes import List, Map, Node, Scalar
from trodden.files.text import UTF_8, encode_new, read_text, write_atomically


def plain(node: Node) -> Plain:
    if isinstance(node, Map):
        return {key.value: plain(value) for key, value in node.entries}
    if isinstance(node, List):
        return [plain(entry) for entry in node.entries]
    return node.value if isinstance(node, Scalar) and not node.missing else None


def append_step(
    path: Path, step: dict[str, Plain], heading: dict[str, Plain], encoding: str = UTF_8
) -> None:
    """A missing or empty file is begun with `heading`. On an InputError it is as it was."""
    with file_errors("cannot be written", path):
        if not path.exists() or not path.stat().st_size:
            lines = lines_of({**heading, "steps": [step]})
            data = encode_new("".join(f"{line}\n" for line in lines), encoding)
        elif not os.access(path, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        else:
            data = _appended(path, step, encoding)
        write_atomically(path, data)


def _appended(path: Path, step: dict[str, Plain], encoding: str) -> bytes:
    """The first edit after which the file reads as it did, with this one step more."""
    file, raw = read_text(path, encoding), path.read_bytes()
    root = parse_document(file.text, path).root
    keys = root.by_key("a case")
    if "goal" in keys:
        raise keys["goal"][0].error('this case has a "goal", so it cannot have steps')
    key, steps = keys.get("steps", (Scalar(path, value="steps"), Scalar(path)))
    wanted = plain(root)
    assert isinstance(wanted, dict)
    wanted[key.value] = [*map(plain, [] if steps.missing else steps.items('"steps"')), step]
    lines = raw.decode(file.encoding).splitlines(keepends=True)
    for edited in _edits(lines, root, key, steps, step, file.newline):
        with suppress(UnicodeEncodeError, InputError), tempfile.TemporaryDirectory() as folder:
            trial = Path(folder, "case.yaml")
            trial.write_bytes(data := edited.encode(file.encoding))
            if plain(read_document(trial, encoding).root) == wanted:
                return data
    raise key.error('a step cannot be added to "steps" as it is written; put each on its own line')


def _edits(
    lines: list[str], root: Node, key: Scalar, steps: Node, step: dict[str, Plain], newline: str
) -> Iterator[str]:
    # JSON's escapes hold what the file's encoding cannot.
    one_line = [json.dumps(step, ensure_ascii=escaped) for escaped in (False, True)]
    if isinstance(steps, List) and steps.flow:
        head, tail = "".join(lines[: steps.last_line]), "".join(lines[steps.last_line :])
        for bracket in reversed(list(re.finditer(r"\]", head))[-5:]):
            for text in (comma + each for each in one_line for comma in (", ", " ")):
                yield head[: bracket.start()] + text + head[bracket.start() :] + tail
        return
    end = max(key.line, steps.last_line) or root.last_line
    column = steps.column if isinstance(steps, List) else root.column + 2
    while end < len(lines) and re.match(rf" {{{column + 1},}}#", lines[end]):
        end += 1
    head, tail = "".join(lines[:end]), "".join(lines[end:])
    opening = "" if head.endswith(("\r", "\n")) else newline
    opening += "" if key.line else f"{' ' * root.column}steps:{newline}"
    for added in (item_lines(step), [f"- {one_line[1]}"]):
        yield head + opening + "".join(line + newline for line in indent(added, column)) + tail


def remove_draft_mark(path: Path, proved: str, encoding: str = UTF_8) -> None:
    """`proved` is the text that ran. Raises InputError if the file has to stay as it is."""
    file = read_text(path, encoding)
    if file.text != proved:
        raise InputError("it has been edited since the run began", path)
    document = parse_document(file.text, path)
    key, value = document.root.by_key("a case")["draft"]
    line = file.text.split("\n")[key.line - 1]
    alone = isinstance(document.root, Map) and not document.root.flow
    if not alone or value.last_line != key.line or "&" in line.partition("#")[0]:
        raise InputError('"draft" has no line to itself; remove it by hand', path, key.line)
    with file_errors("cannot be written", path):
        lines = path.read_bytes().decode(file.encoding).splitlines(keepends=True)
        old, comment = lines[key.line - 1], document.comments().get(key.line)
        kept = old[old.index(comment.rstrip()) :] if comment else ""
        lines[key.line - 1] = "\ufeff" * old.startswith("\ufeff") + kept
        write_atomically(path, "".join(lines).encode(file.encoding))
