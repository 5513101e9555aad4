"""Edits a case file in place: its steps, or its `draft: true`. All else is kept."""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from trodden.errors import InputError, file_errors
from trodden.files.document import parse_document, read_document
from trodden.files.emit import Plain, indent, item_lines, lines_of
from trodden.files.json_bodies import is_json_of, json_text
from trodden.files.nodes import List, Map, Node, Scalar
from trodden.files.text import UTF_8, TextFile, encode_new, read_text, write_atomically


def plain(node: Node) -> Plain:
    if isinstance(node, Map):
        # Plain data has only texts, so it keeps a JSON body as one.
        return {
            key.value: (json_text if is_json_of(node, key) else plain)(value)
            for key, value in node.entries
        }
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
        else:
            _require_writable(path)
            data = _appended(path, step, encoding)
        write_atomically(path, data)


def require_appendable(path: Path, encoding: str = UTF_8) -> None:
    """Raises the InputError that adding a step would, and changes nothing."""
    with file_errors("cannot be written", path):
        existing = next(each for each in (path, *path.absolute().parents) if each.exists())
        _require_writable(existing)
        if existing == path and path.stat().st_size:
            _appended(path, {"intent": "Go back"}, encoding)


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
        if data := _encoded_if_it_reads_as(wanted, edited, file, encoding):
            return data
    raise key.error('a step cannot be added to "steps" as it is written; put each on its own line')


def _encoded_if_it_reads_as(wanted: Plain, text: str, file: TextFile, encoding: str) -> bytes:
    with suppress(UnicodeEncodeError, InputError), tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "case.yaml")
        trial.write_bytes(data := text.encode(file.encoding))
        if plain(read_document(trial, encoding).root) == wanted:
            return data
    return b""


def _require_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise PermissionError(0, f"the {'folder' if path.is_dir() else 'file'} is read-only")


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


def written_steps(path: Path, encoding: str = UTF_8) -> list[str]:
    """The lines of each of the case's `steps`, with the comments above it and no indent."""
    if not path.exists() or (document := read_document(path, encoding)).root.missing:
        return []
    lines = document.text.split("\n")
    _, steps = document.root.by_key("a case").get("steps", (None, None))
    if not isinstance(steps, List):
        return []
    if steps.flow:
        return ["\n".join(item_lines(plain(step))) for step in steps.entries]
    margin = re.compile(rf"^ {{0,{steps.column}}}")
    own = ([margin.sub("", line) for line in lines[span]] for span in _spans(lines, steps))
    return ["\n".join(each).strip("\n") for each in own]


def rewrite_steps(path: Path, order: Sequence[int | str], encoding: str = UTF_8) -> None:
    """Each is one of the present steps by its index, or the lines of new ones.

    On an InputError the file is as it was.
    """
    file = read_text(path, encoding)
    root = parse_document(file.text, path).root
    key, steps = root.by_key("a case")["steps"]
    if not isinstance(steps, List) or steps.flow:
        raise key.error('"steps" cannot be changed as it is written; put each on its own line')
    with file_errors("cannot be written", path):
        _require_writable(path)
        lines = path.read_bytes().decode(file.encoding).splitlines(keepends=True)
        lines[-1] += "" if lines[-1].endswith(("\r", "\n")) else file.newline
        spans = _spans(lines, steps)
        edited, meant = lines[: spans[0].start], []
        for each in order:
            if isinstance(each, int):
                edited += lines[spans[each]]
                meant.append(plain(steps.entries[each]))
            else:
                meant += map(plain, parse_document(each).root.items("the step"))
                edited += [line + file.newline for line in indent(each.splitlines(), steps.column)]
        wanted = plain(root)
        assert isinstance(wanted, dict)
        wanted[key.value] = meant or None
        text = "".join([*edited, *lines[spans[-1].stop :]])
        if not (data := _encoded_if_it_reads_as(wanted, text, file, encoding)):
            raise key.error("the file's anchors or its encoding do not allow this change")
        write_atomically(path, data)


def _spans(lines: list[str], steps: List) -> list[slice]:
    """From the comments above each entry's dash to those above the next."""
    starts, end = [], steps.line - 1
    while end and re.match(rf" {{{steps.column}}}#", lines[end - 1]):
        end -= 1
    for entry in steps.entries:
        starts.append(end)
        end = max(entry.line, entry.last_line)
        while end < len(lines) and re.match(rf" {{{steps.column + 1},}}#", lines[end]):
            end += 1
    return list(map(slice, starts, [*starts[1:], end]))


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
