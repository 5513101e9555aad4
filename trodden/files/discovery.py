"""Finds the case, sub-flow and project files under the paths that a command names."""

import os
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.project import NAMES as PROJECT_NAMES
from trodden.files.scripts import SUFFIX
from trodden.files.text import UTF_8, read_text
from trodden_core.text.spelling import did_you_mean

_LIKE_A_CASE = re.compile(
    r"""^[{"']*(case|steps|goal)["']? *[:：]|\b(intent|assert)["']? *[:：]""", re.I | re.M
)
_FLOW_NAME = re.compile(r"\.flow\.ya?ml$", re.I)
_MAESTRO = re.compile(r"^(appId|url) *:", re.M)
_NAMES_ITSELF = re.compile(r"""^["']?(case|flow)["']? *:""", re.I | re.M)


@dataclass
class Found:
    """The YAML files that some paths name or hold, in order."""

    cases: list[Path] = field(default_factory=list)
    flows: list[Path] = field(default_factory=list)
    projects: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """Those in folders that are plainly none of these."""


def find_cases(
    paths: Sequence[Path], others: Collection[Path] = (), encoding: str = UTF_8
) -> Found:
    found, problems = Found(), Problems()
    excluded, seen = set(map(os.path.realpath, others)), set()
    # A shell's *.yaml catches scripts, sub-flows and the project file too.
    caught = [path for path in paths if _is_no_case(path)]
    if len(caught) < len(paths):
        paths = [path for path in paths if path not in caught]
    for path in paths:
        with problems.caught():
            if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name too long)
                files = [(file, os.path.realpath(file)) for file in sorted(yaml_files(path))]
                kinds = [
                    (f, real, _kind(f, found, encoding))
                    for f, real in files
                    if real not in excluded
                ]
            else:
                if _is_maestro(path, encoding):
                    raise _for_the_importer(path)
                kinds = [(_named_case(path), os.path.realpath(path), found.cases)]
            for file, real, kind in kinds:
                kind.extend([] if real in seen else [file])
                seen.add(real)
            if not any(kind is found.cases for _, _, kind in kinds):
                if any(_is_maestro(file, encoding) for file, _, _ in kinds):
                    raise _for_the_importer(path)
                raise InputError(
                    'no case here: a case is a .yaml file with "steps" or "goal"', path
                )
    problems.raise_any()
    return found


def _is_no_case(path: Path) -> bool:
    by_name = path.name.endswith(SUFFIX) or _FLOW_NAME.search(path.name)
    return bool(by_name or path.name in PROJECT_NAMES) and os.path.isfile(path)  # noqa: PTH113


def _is_maestro(path: Path, encoding: str) -> bool:
    try:
        text = read_text(path, encoding).text
    except InputError:
        return False
    heading, dashes, _ = text.lstrip("-").partition("\n---")
    return bool(dashes and _MAESTRO.search(heading) and not _NAMES_ITSELF.search(text))


def _for_the_importer(path: Path) -> InputError:
    command = f"trodden import maestro {shlex.quote(str(path))} --out cases"
    return InputError(f"this is written for Maestro; turn it into cases with: {command}", path)


def _named_case(path: Path) -> Path:
    if path.name.endswith(SUFFIX):
        case = path.name.removesuffix(SUFFIX)
        raise InputError(f"this is a script; name its case, {case}.yaml", path)
    if not os.path.exists(path):  # noqa: PTH110
        beside = [file.name for file in path.parent.glob("*") if not file.name.endswith(SUFFIX)]
        raise InputError("no such file or folder" + did_you_mean(path.name, beside), path)
    return path


def yaml_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(f for f in folders if f[0] != "." and f != "node_modules")
        for name in sorted(names):
            if name[0] != "." and re.search(r"(?<!\.script)\.ya?ml$", name, re.I):
                yield Path(parent, name)


def _kind(path: Path, found: Found, encoding: str) -> list[Path]:
    """A broken case must be reported, never skipped, so any sign of one is enough."""
    if path.name in PROJECT_NAMES:
        return found.projects
    try:
        text = read_text(path, encoding).text
    except InputError:
        return found.flows if _FLOW_NAME.search(path.name) else found.cases
    named = {word.lower() for word in _NAMES_ITSELF.findall(text)}
    if "case" not in named and (named or _FLOW_NAME.search(path.name)):
        return found.flows
    return found.cases if _LIKE_A_CASE.search(text) else found.skipped
