"""Finds the cases that a command names, their scripts, and the files that they use."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.cases import CaseFile
from trodden.files.project import NAMES as PROJECT_NAMES
from trodden.files.scripts import SUFFIX, Script
from trodden.files.text import read_text
from trodden_core.flow import walk
from trodden_core.spelling import did_you_mean
from trodden_core.text import normalize

_LIKE_A_CASE = re.compile(
    r"""^[{"']*(case|steps|goal)["']? *[:：]|\b(intent|assert)["']? *[:：]""", re.I | re.M
)
_FLOW_NAME = re.compile(r"\.flow\.ya?ml$", re.I)
_NAMES_ITSELF = re.compile(r"""^["']?(case|flow)["']? *:""", re.I | re.M)
_SPEAKS_OF_UPLOADING = re.compile(r"upload|attach|上传|附件|上傳", re.I)
_QUOTED = re.compile(r'"([^"]+)"|\'([^\']+)\'|“([^”]+)”|‘([^’]+)’|「([^」]+)」')
_FILE_NAME = re.compile(r"[\w./-]+\.\w+|(?<![A-Za-z0-9_./-])[A-Za-z0-9_./-]+\.[A-Za-z0-9]+")


@dataclass
class Found:
    """The YAML files that some paths name or hold, in order."""

    cases: list[Path] = field(default_factory=list)
    flows: list[Path] = field(default_factory=list)
    projects: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """Those in folders that are plainly none of these."""


def find_cases(paths: Sequence[Path], others: Collection[Path] = ()) -> Found:
    found, problems = Found(), Problems()
    excluded, seen = set(map(os.path.realpath, others)), set()
    for path in paths:
        with problems.caught():
            if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name too long)
                files = [(file, os.path.realpath(file)) for file in sorted(_yaml_files(path))]
                kinds = [(f, real, _kind(f, found)) for f, real in files if real not in excluded]
            else:
                kinds = [(_named_case(path), os.path.realpath(path), found.cases)]
            for file, real, kind in kinds:
                kind.extend([] if real in seen else [file])
                seen.add(real)
            if not any(kind is found.cases for _, _, kind in kinds):
                raise InputError(
                    'no case here: a case is a .yaml file with "steps" or "goal"', path
                )
    problems.raise_any()
    return found


def _named_case(path: Path) -> Path:
    if path.name.endswith(SUFFIX):
        case = path.name.removesuffix(SUFFIX)
        raise InputError(f"this is a script; name its case, {case}.yaml", path)
    if not os.path.exists(path):  # noqa: PTH110
        beside = [file.name for file in path.parent.glob("*") if not file.name.endswith(SUFFIX)]
        raise InputError("no such file or folder" + did_you_mean(path.name, beside), path)
    return path


def _yaml_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(f for f in folders if f[0] != "." and f != "node_modules")
        for name in sorted(names):
            if name[0] != "." and re.search(r"(?<!\.script)\.ya?ml$", name, re.I):
                yield Path(parent, name)


def _kind(path: Path, found: Found) -> list[Path]:
    """A broken case must be reported, never skipped, so any sign of one is enough."""
    if path.name in PROJECT_NAMES:
        return found.projects
    try:
        text = read_text(path).text
    except InputError:
        return found.flows if _FLOW_NAME.search(path.name) else found.cases
    named = {word.lower() for word in _NAMES_ITSELF.findall(text)}
    if "case" not in named and (named or _FLOW_NAME.search(path.name)):
        return found.flows
    return found.cases if _LIKE_A_CASE.search(text) else found.skipped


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
    intents = [normalize(step.intent) for step in walk(file.case)]
    recorded = [[step for step in steps if step.digest] for steps in script.sections.values()]
    return script.case in ("", file.case.name) or any(
        len(steps) == len(intents)
        and any(intents)
        and all(own in ("", normalize(s.intent)) for own, s in zip(intents, steps, strict=True))
        for steps in recorded
    )


def find_uploads(intent: str, values: Iterable[str], folder: Path) -> dict[str, Path]:
    """The files in or under the folder that a step about uploading names."""
    if not _SPEAKS_OF_UPLOADING.search(intent):
        return {}
    quoted = ["".join(groups) for groups in _QUOTED.findall(intent)]
    words = _FILE_NAME.findall(intent) + _FILE_NAME.findall(re.sub(r"[^\0-\x7f]", " ", intent))
    return {name: path for name in [*values, *quoted, *words] if (path := file_in(folder, name))}


def file_in(folder: Path, name: str) -> Path | None:
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None
