"""Keeps the new baselines that failed visual checks propose, until `trodden accept`."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from trodden.errors import InputError, file_errors
from trodden.files.text import write_atomically
from trodden.home import home, key_of
from trodden_core.cases import baselines
from trodden_core.rpc.blobs import BlobFolder
from trodden_core.text import templates
from trodden_core.v1.result_pb2 import CaseResult

if TYPE_CHECKING:
    from trodden.suites.loading import Entry

VERSION = 1
"""Of the record of any proposal: a baseline, a heal or a successor."""


@dataclass(frozen=True)
class NewBaseline:
    """A picture that waits for `trodden accept`, kept under TRODDEN_HOME."""

    path: Path
    case: str
    case_path: Path | None
    script_path: Path
    folder: Path
    """Where the run was started."""
    reason: str
    digest: str
    former: str
    """The digest of the file that it would replace; empty for none."""

    @property
    def picture(self) -> Path:
        return _record(self.path).with_suffix(f".{self.digest[:12]}.png")

    def save(self, picture: bytes) -> None:
        """An earlier proposal stays whole until its record is replaced."""
        content, earlier = {"version": VERSION, **vars(self)}, _pictures(self.path)
        write_atomically(self.picture, picture)
        write_atomically(_record(self.path), json.dumps(content, indent=1, default=str).encode())
        for old in earlier - {self.picture}:
            old.unlink(missing_ok=True)

    def check(self) -> None:
        if _digest(self.path) not in (self.former, self.digest):
            raise InputError("it has changed since a new one was proposed; run again", self.path)
        if _digest(self.picture) != self.digest:
            raise InputError("this proposed baseline is damaged; run the case again", self.picture)

    def apply(self) -> None:
        self.check()
        with file_errors("cannot be written", self.path):
            write_atomically(self.path, self.picture.read_bytes())
        _drop(self.path)


def propose_baselines(entry: "Entry", result: CaseResult, blobs: BlobFolder) -> list[Path]:
    """Keeps what each failed visual check saw, and forgets what waited for one that now holds."""
    folder, proposed = entry.folder.resolve(), []
    outcomes = [check for step in result.steps for check in step.checks if check.HasField("visual")]
    # The executor may be another machine, and must not choose which file is written.
    allowed = [_names(template, entry.platform) for template in entry.baseline_templates()]
    for outcome in sorted(outcomes, key=lambda outcome: not outcome.held):
        visual = outcome.visual
        if not any(pattern.fullmatch(visual.variant) for pattern in allowed):
            continue
        path = (folder / visual.variant).resolve()
        if outcome.held:
            _drop(path)
        elif visual.proposed and blobs.has(visual.actual) and path not in proposed:
            new = NewBaseline(
                path=path,
                case=result.name,
                case_path=entry.file.path and entry.file.path.resolve(),
                script_path=entry.script_path.resolve(),
                folder=Path.cwd(),
                reason=outcome.actual,
                digest=visual.actual.sha256,
                former=_digest(path),
            )
            try:
                new.save(blobs.path(visual.actual).read_bytes())
                proposed.append(path)
            except OSError as error:
                result.warnings.append(f"A new baseline could not be kept: {error}")
    return proposed


def _names(template: str, platform: str) -> re.Pattern[str]:
    """Data may fill in a part of a name, but lead to no other folder."""
    parts = templates.PLACEHOLDER.split(baselines.variant(template, platform, "${size}"))
    return re.compile(r"(?!\.)[^/\\:\0]{1,100}".join(map(re.escape, parts[::2])))


def _record(path: Path) -> Path:
    return home() / "baselines" / f"{key_of(path, 'baseline')}.json"


def _pictures(path: Path) -> set[Path]:
    record = _record(path)
    return set(record.parent.glob(f"{record.stem}.*.png"))


def _drop(path: Path) -> None:
    with suppress(OSError):
        _record(path).unlink()
        for picture in _pictures(path):
            picture.unlink()


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""
