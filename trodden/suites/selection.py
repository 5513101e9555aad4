"""Chooses the cases of a run: by priority, tag, name and last failure, and then by shard."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from trodden.errors import InputError
from trodden.files.cases import CaseFile, read_priority
from trodden.files.nodes import Scalar
from trodden.home import home, key_of
from trodden.results import CaseRun, plural
from trodden_core.cases.priorities import USUAL
from trodden_core.text import normalize
from trodden_core.text.spelling import did_you_mean


class EmptyShard(InputError):
    """The selection has cases, and the other shards hold them all."""


@dataclass(frozen=True)
class Selection:
    """A case must meet every part that is given."""

    priority: str | None = None
    """This one or a more urgent one."""
    tags: tuple[str, ...] = ()
    """Any of them."""
    skip_tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Any of them, each a part of the case's name, or a pattern with * for the whole."""
    last_failed: bool = False
    shard: str | None = None
    """Such as "2/4"."""

    def choose(self, files: Sequence[CaseFile]) -> list[CaseFile]:
        """Raises InputError, and never gives an empty list, if there were any to choose from."""
        lowest = "P9" if self.priority is None else _priority(self.priority)
        number, shards = _shard("1/1" if self.shard is None else self.shard)
        known = {normalize(tag): tag for file in files for tag in file.case.tags}
        for tag in self.tags if files else ():
            if normalize(tag) not in known:
                hint = did_you_mean(tag, known.values())
                raise InputError(f'no case has the tag "{tag}"{hint}')
        for name in self.names if files else ():
            if not any(_is_called(file, name) for file in files):
                hint = did_you_mean(name, (file.case.name for file in files))
                raise InputError(f'no case has "{name}" in its name{hint}')
        chosen = [file for file in files if self._admits(file, lowest)]
        if files and not chosen:
            raise InputError(f"none of the {plural(len(files), 'case')} matches {self}")
        ours = [file for file in chosen if _hash(file) % shards == number - 1]
        if chosen and not ours:
            raise EmptyShard(
                f"shard {self.shard} is empty: the others hold the {plural(len(chosen), 'case')}"
            )
        return ours

    def _admits(self, file: CaseFile, lowest: str) -> bool:
        tags = set(map(normalize, file.case.tags))
        return (
            (file.case.priority or USUAL) <= lowest
            and (not self.tags or not tags.isdisjoint(map(normalize, self.tags)))
            and tags.isdisjoint(map(normalize, self.skip_tags))
            and (not self.names or any(_is_called(file, name) for name in self.names))
            and (not self.last_failed or _mark(file.path, file.case.name).exists())
        )

    def __str__(self) -> str:
        parts = [f"--priority {self.priority}"] if self.priority else []
        parts += [f"--tag {tag}" for tag in self.tags]
        parts += [f"--skip-tag {tag}" for tag in self.skip_tags]
        parts += [f'--name "{name}"' for name in self.names]
        parts += ["--last-failed"] if self.last_failed else []
        return " ".join([*parts, *([f"--shard {self.shard}"] if self.shard else [])])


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
