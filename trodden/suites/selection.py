"""Chooses the cases of a run: by priority, tag, name and last failure, and then by shard."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from trodden.errors import InputError
from trodden.files.cases import CaseFile, read_priority
from trodden.files.nodes import Scalar
from trodden.home import home, key_of
from trodden.results import CaseRun, plural
from trodden.settings import Selection
from trodden_core.cases.priorities import USUAL
from trodden_core.text import normalize
from trodden_core.text.spelling import did_you_mean


class EmptyShard(InputError):
    """The selection has cases, and the other shards hold them all."""


def select_cases(selection: Selection, files: Sequence[CaseFile]) -> list[CaseFile]:
    """Raises InputError, and never gives an empty list, if there were any to choose from."""
    lowest = "P9" if selection.priority is None else _priority(selection.priority)
    number, shards = _shard("1/1" if selection.shard is None else selection.shard)
    known = {normalize(tag): tag for file in files for tag in file.case.tags}
    for tag in selection.tags if files else ():
        if normalize(tag) not in known:
            hint = did_you_mean(tag, known.values())
            raise InputError(f'no case has the tag "{tag}"{hint}')
    for name in selection.names if files else ():
        if not any(_is_called(file, name) for file in files):
            hint = did_you_mean(name, (file.case.name for file in files))
            raise InputError(f'no case has "{name}" in its name{hint}')
    chosen = [file for file in files if _matches(selection, file, lowest)]
    if files and not chosen:
        raise InputError(
            f"none of the {plural(len(files), 'case')} matches {describe_selection(selection)}"
        )
    ours = [file for file in chosen if _hash(file) % shards == number - 1]
    if chosen and not ours:
        raise EmptyShard(
            f"shard {selection.shard} is empty: the others hold the {plural(len(chosen), 'case')}"
        )
    return ours


def _matches(selection: Selection, file: CaseFile, lowest: str) -> bool:
    tags = set(map(normalize, file.case.tags))
    return (
        (file.case.priority or USUAL) <= lowest
        and (not selection.tags or not tags.isdisjoint(map(normalize, selection.tags)))
        and tags.isdisjoint(map(normalize, selection.skip_tags))
        and (not selection.names or any(_is_called(file, name) for name in selection.names))
        and (not selection.last_failed or _mark(file.path, file.case.name).exists())
    )


def describe_selection(selection: Selection) -> str:
    """As flags. Empty if it keeps every case."""
    parts = [f"--priority {selection.priority}"] if selection.priority else []
    parts += [f"--tag {tag}" for tag in selection.tags]
    parts += [f"--skip-tag {tag}" for tag in selection.skip_tags]
    parts += [f'--name "{name}"' for name in selection.names]
    parts += ["--last-failed"] if selection.last_failed else []
    return " ".join([*parts, *([f"--shard {selection.shard}"] if selection.shard else [])])


def remember_failures(runs: Sequence[CaseRun]) -> None:
    """A file for each red case, so that runs at the same time never lose each other's."""
    red: dict[Path, bool] = {}
    for run in runs:
        if run.path and run.status != "skipped":
            mark = _mark(run.path, run.name)
            red[mark] = red.get(mark, False) or not run.green
    for mark, is_red in red.items():
        with suppress(OSError):
            if is_red:
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
            else:
                mark.unlink(missing_ok=True)


def _mark(path: Path | None, name: str) -> Path:
    return home() / "failed" / key_of(path or Path(), name)


def _priority(word: str) -> str:
    return read_priority(Scalar(None, value=word, quoted=True), "--priority")


def _shard(text: str) -> tuple[int, int]:
    written = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text.strip())
    if not written or not 1 <= int(written[1]) <= int(written[2]):
        raise InputError(f'--shard is I/N with I from 1 to N, such as 2/4, not "{text}"')
    return int(written[1]), int(written[2])


def _is_called(file: CaseFile, name: str) -> bool:
    wanted, own = normalize(name), normalize(file.case.name)
    return bool(wanted) and (wanted in own or fnmatchcase(own, wanted.replace("[", "[[]")))


def _hash(file: CaseFile) -> int:
    """By nothing that differs between machines, or when other cases come and go."""
    name = f"{file.path.name if file.path else ''}\n{file.case.name}"
    return int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest()[:8])
