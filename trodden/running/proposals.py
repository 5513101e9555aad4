"""Heals, successors and baselines that wait for `trodden accept`, kept under TRODDEN_HOME."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from google.protobuf import json_format
from pydantic import TypeAdapter

from trodden.errors import InputError
from trodden.files.script_edits import Edit
from trodden.files.text import write_atomically
from trodden.home import home, key_of
from trodden.running.baselines import VERSION, NewBaseline
from trodden_core.v1.script_pb2 import ScriptStep

Record = TypeVar("Record")


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    case_path: Path | None
    folder: Path
    """Where the run was started."""
    successor: str = ""
    """Which control would replace which, if a failed run proposed it. No run has tried it."""
    review: str = ""
    """What a model has judged, if a run is red only until that is accepted."""
    users: Sequence[Path] = ()
    """For a sub-flow's script: the cases whose runs have proposed it, and their scripts."""

    @property
    def script_path(self) -> Path:
        return self.edit.path

    def save(self) -> None:
        edit, users = self.edit, {str(path.resolve()) for path in self.users}
        path = _path(edit.path, edit.platform)
        with suppress(InputError):
            users.update(map(str, _read(path, _proposal_from).users))
        content = {
            "version": VERSION,
            "case": edit.case,
            "case_path": str(self.case_path.resolve()) if self.case_path else None,
            "script_path": str(edit.path.resolve()),
            "folder": str(self.folder),
            "platform": edit.platform,
            "successor": self.successor,
            "review": self.review,
            "before": [json_format.MessageToDict(step) for step in edit.before],
            "after": [json_format.MessageToDict(step) for step in edit.after],
            "users": sorted(users),
        }
        try:
            write_atomically(path, json.dumps(content, indent=1).encode())
        except OSError as error:
            cause = f"cannot be written: {error.strerror}; set TRODDEN_HOME to another folder"
            raise InputError(cause, path.parent) from None


def drop_proposal(script_path: Path, platform: str) -> None:
    with suppress(OSError):
        _path(script_path, platform).unlink()


def withdraw_proposal(script_path: Path, platform: str, user: Path) -> None:
    """A sub-flow's, if the case with the script `user` has proposed it, and needs it no longer."""
    with suppress(InputError):
        if user.resolve() in _read(_path(script_path, platform), _proposal_from).users:
            drop_proposal(script_path, platform)


def drop_unproved(script_path: Path, platform: str) -> None:
    """Leaves a heal waiting, since a green run has proved it."""
    with suppress(InputError):
        waiting = _read(_path(script_path, platform), _proposal_from)
        if waiting.successor or waiting.review:
            drop_proposal(script_path, platform)


def select_proposals(
    paths: Sequence[Path], scripts: Path | None
) -> tuple[list[Proposal | NewBaseline], list[InputError]]:
    """Those for the named cases, scripts or folders, and what is wrong with unreadable ones."""
    for path in [*paths, *filter(None, [scripts])]:
        if not path.exists():
            raise InputError("no such file or folder", path)
    unreadable: list[InputError] = []
    heals = _read_all("proposals", _proposal_from, unreadable)
    pictures = _read_all("baselines", TypeAdapter(NewBaseline).validate_python, unreadable)
    found: list[Proposal | NewBaseline] = [
        *sorted(heals, key=lambda p: (p.edit.path, p.edit.platform)),
        *sorted(pictures, key=lambda p: p.path),
    ]
    if paths:
        found = [p for p in found if _any_under(paths, p.case_path, p.script_path, *_users(p))]
    if scripts:
        found = [p for p in found if _any_under([scripts], p.script_path)]
    if not paths and not scripts:
        found = [p for p in found if _any_under([Path()], p.folder, p.case_path, p.script_path)]
    return found, unreadable


def _users(proposal: Proposal | NewBaseline) -> Sequence[Path]:
    return proposal.users if isinstance(proposal, Proposal) else ()


def _any_under(roots: Sequence[Path], *paths: Path | None) -> bool:
    return any(path and path.is_relative_to(root.resolve()) for root in roots for path in paths)


def _read_all(folder: str, parse: Callable[[Any], Record], bad: list[InputError]) -> list[Record]:
    records = []
    for path in sorted((home() / folder).glob("*.json")):
        try:
            records.append(_read(path, parse))
        except InputError as error:
            bad.append(error)
    return records


def _read(path: Path, parse: Callable[[Any], Record]) -> Record:
    try:
        content = json.loads(path.read_bytes())
        if content.pop("version") != VERSION:
            raise InputError("this proposal is from another version of Trodden", path)
        return parse(content)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, json_format.ParseError):
        raise InputError("this proposal is damaged; delete it", path) from None


def _proposal_from(content: dict[str, Any]) -> Proposal:
    before, after = (
        [json_format.ParseDict(step, ScriptStep()) for step in content[side]]
        for side in ("before", "after")
    )
    edit = Edit(Path(content["script_path"]), content["case"], content["platform"], before, after)
    case_path = Path(content["case_path"]) if content["case_path"] else None
    successor, review = (content.get(name, "") for name in ("successor", "review"))
    users = list(map(Path, content.get("users", [])))
    return Proposal(edit, case_path, Path(content["folder"]), successor, review, users)


def _path(script_path: Path, platform: str) -> Path:
    return home() / "proposals" / f"{key_of(script_path, platform)}.json"
