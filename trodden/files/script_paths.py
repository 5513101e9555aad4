"""Chooses the path of each case's script file, so that no two cases share one."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from trodden.errors import InputError
from trodden.files.cases import CaseFile
from trodden.files.flows import Flow
from trodden.files.scripts import FLOW_SUFFIX, SUFFIX, Script
from trodden_core.cases.flow import walk
from trodden_core.text import normalize


def place_scripts(
    files: Sequence[CaseFile], folder: Path | None, read: Callable[[Path], Script]
) -> list[Path]:
    """Each case's own script path.

    Under `folder`, cases with one file name are told apart by the folders that hold them,
    and keep the script that they already have, whichever cases run together.
    """
    choices = [_choices(file, folder) for file in files]
    wanted = Counter(_identity(path) for paths in choices for path in paths)
    owned = [
        next((p for p in reversed(paths) if _belongs_to(file, p, read)), None)
        if folder or wanted[_identity(paths[0])] > 1
        else None
        for file, paths in zip(files, choices, strict=True)
    ]
    owners = Counter(_identity(path) for path in owned if path)
    placed = []
    for file, paths, path in zip(files, choices, owned, strict=True):
        if path is None or owners[_identity(path)] > 1:
            free = [p for p in paths if wanted[_identity(p)] == 1]
            path = next((p for p in free if not folder or not p.exists()), None)
        if path is None:
            raise InputError(f"another case would share {paths[0]}; rename one of them", file.path)
        placed.append(path)
    return placed


def flow_script(flow: Flow, folder: Path | None, project: Path | None) -> Path:
    """Beside the sub-flow, or under `folder` where the sub-flow is under its project's."""
    name = flow.stem + FLOW_SUFFIX
    if folder is None:
        return flow.path.parent / name
    above = flow.path.resolve().parent
    inside = project and above.is_relative_to(project.resolve())
    return folder / (above.relative_to(project.resolve()) if project and inside else "") / name


def _choices(file: CaseFile, folder: Path | None) -> list[Path]:
    if file.path is None:
        digest = hashlib.sha256(file.case.goal.encode()).hexdigest()[:10]
        return [(folder or Path()) / f"goal-{digest}{SUFFIX}"]
    name = f"{file.path.stem}.rows/{file.row.key}{SUFFIX}" if file.row else file.path.stem + SUFFIX
    if folder is None:
        return [file.path.parent / name]
    above = file.path.resolve().parent.parts[1:]
    return [folder.joinpath(*above[start:], name) for start in range(len(above), -1, -1)]


def _identity(path: Path) -> str:
    """Some file systems ignore letter case."""
    return os.path.abspath(path).casefold()  # noqa: PTH100 (resolve asks the disk, for each)


def _belongs_to(file: CaseFile, path: Path, read: Callable[[Path], Script]) -> bool:
    """By the case's name, or by its steps when only the name has been changed."""
    if not os.path.exists(path):  # noqa: PTH110
        return False
    try:
        script = read(path)
    except InputError:
        return True
    shares = any(step.use for steps in script.sections.values() for step in steps)
    intents = [normalize(step.intent) for step in walk(file.case) if not (shares and step.use)]
    recorded = [[step for step in steps if step.digest] for steps in script.sections.values()]
    return script.case in ("", file.case.name) or any(
        len(steps) == len(intents)
        and any(intents)
        and all(own in ("", normalize(s.intent)) for own, s in zip(intents, steps, strict=True))
        for steps in recorded
    )
