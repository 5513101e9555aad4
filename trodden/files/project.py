"""Finds and reads trodden.yaml: the settings that a team's cases share, and its environments."""

import os
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.actors import read_sessions
from trodden.files.cases import by_platform
from trodden.files.data import Tree, overlay, read_data_file, read_tree
from trodden.files.dialogs import dialog_rules_of
from trodden.files.document import parse_document
from trodden.files.nodes import Fields, List, Node, Scalar, check_version
from trodden.files.schemas import PROJECT_VERSION, START_KEYS
from trodden.files.settings import read_setting
from trodden.files.text import UTF_8, encoding_named, read_text
from trodden.settings import STORED
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1.executor_pb2 import DialogRule

NAMES = ("trodden.yaml", "trodden.yml")
NONE = "none"
"""In place of a path: use no project file."""

HOOKS = ("before_all", "after_all")
ENVIRONMENT_KEYS = tuple(
    dict.fromkeys(["cases", "app", "start", "data", "sessions", *HOOKS, *STORED])
)
KEYS = ("version", *ENVIRONMENT_KEYS, "environment", "environments")


@dataclass
class Project:
    """With one environment applied. The empty one stands for no project file."""

    path: Path | None = None
    environment: str = ""
    settings: dict[str, object] = field(default_factory=dict)
    """By the fields of `Settings`."""
    cases: tuple[Path, ...] = ()
    apps: dict[str, Node] = field(default_factory=dict)
    start: dict[str, Node] = field(default_factory=dict)
    data: Tree = field(default_factory=dict)
    hooks: dict[str, Node] = field(default_factory=dict)
    sessions: dict[str, Fields] = field(default_factory=dict)
    dialogs: list[DialogRule] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """Those that it names, in any environment. They are not cases."""


def find_project(cases: Sequence[Path] = ()) -> Path | None:
    """The nearest above the cases, or else above the current folder."""
    folders = dict.fromkeys(p if os.path.isdir(p) else p.parent for p in cases)  # noqa: PTH112
    found = {os.path.realpath(path): path for f in folders if (path := _nearest(f))}
    if len(found) > 1:
        both = " and ".join(map(str, list(found.values())[:2]))
        raise InputError(
            f"the cases belong to two projects, {both}; run them apart or give --project"
        )
    return next(iter(found.values()), None) or _nearest(Path())


def _nearest(start: Path) -> Path | None:
    for folder in _upwards(Path(os.path.abspath(start))):  # noqa: PTH100
        for path in (folder / name for name in NAMES):
            if os.path.isfile(path):  # noqa: PTH113
                near = Path.cwd().is_relative_to(folder) or folder.is_relative_to(Path.cwd())
                return Path(os.path.relpath(path)) if near else path
    return None


def _upwards(start: Path) -> Iterator[Path]:
    """Up to the repository's root. Anyone could have left a file in a folder such as /tmp."""
    for folder in (start, *start.parents):
        if os.path.isdir(folder) and not folder.stat().st_mode & stat.S_ISVTX:  # noqa: PTH112
            yield folder
        if os.path.exists(folder / ".git"):  # noqa: PTH110
            return


def read_project(
    path: Path, environment: str | None = None, encoding: str | None = None
) -> Project:
    """Every environment is checked, whichever is chosen. `encoding` beats the file's setting."""
    remedy = 'give --encoding, since "encoding" in this file holds only for the others'
    root = parse_document(read_text(path, encoding or UTF_8, remedy).text, path).root
    check_version(root, PROJECT_VERSION)
    fields = Fields(root, "") if root.missing else root.fields("a project file", KEYS)
    layers = _environments(fields)
    if not environment and "environment" in fields:
        environment, blame = fields["environment"].words('"environment"'), fields["environment"]
    else:
        blame = Node(path)
    names = {name.casefold(): name for name in layers}
    if environment and environment.casefold() not in names:
        hint = did_you_mean(environment, layers) or f"; it has {', '.join(layers) or 'none'}"
        raise blame.error(f'the project has no environment "{environment}"{hint}')
    project = Project(path, names.get((environment or "").casefold(), ""), cases=(path.parent,))
    own = (fields | layers.get(project.environment, {})).get("encoding")
    encoding = encoding or (encoding_named(own, '"encoding"') if own else UTF_8)
    problems = Problems()
    _apply(fields, project, encoding, problems)
    for name, layer in layers.items():
        chosen = name == project.environment
        _apply(layer, project if chosen else Project(files=project.files), encoding, problems)
    problems.raise_any()
    return project


def _environments(fields: Fields) -> dict[str, Fields]:
    node = fields.get("environments")
    layers = {}
    for key, value in [] if node is None or node.missing else node.pairs('"environments"'):
        what = f'the environment "{key.value}"'
        layer = Fields(value, what) if value.missing else value.fields(what, ENVIRONMENT_KEYS)
        layers[key.words("an environment's name")] = layer
    return layers


def _apply(fields: Fields, project: Project, encoding: str, problems: Problems) -> None:
    for key, node in fields.items():
        with problems.caught():
            _apply_one(key, node, project, encoding)


def _apply_one(key: str, node: Node, project: Project, encoding: str) -> None:
    if key == "cases":
        project.cases = tuple(part.file('"cases"') for part in node.one_or_many())
    elif key == "app":
        apps = by_platform(node, '"app"')
        project.apps = apps if "" in apps or "" in project.apps else project.apps | apps
    elif key == "start":
        project.start |= node.fields('"start"', START_KEYS)
    elif key in HOOKS:
        project.hooks[key] = node
    elif key == "data":
        project.data = overlay(project.data, _data(node, project, encoding))
    elif key == "sessions":
        project.sessions |= read_sessions(node)
    elif key == "dialogs" and isinstance(node, List):
        project.dialogs = dialog_rules_of(node) + project.dialogs
    elif setting := STORED.get(key):
        value = project.settings[setting.name] = read_setting(setting, node, f'"{key}"')
        if key == "dialogs" and isinstance(value, Path):
            project.files.append(value)
        for device in node.one_or_many() if key == "devices" else ():
            platform_of(device.words('"devices"'), device, "a device")


def _data(node: Node, project: Project, encoding: str) -> Tree:
    if node.missing or not isinstance(node, Scalar):
        return read_tree(node)
    project.files.append(path := node.file('"data"'))
    # Another environment's file may be one that this machine is not given.
    return read_data_file(path, encoding) if project.path else {}


def platform_of(device: str, place: Node | None = None, what: str = "--device") -> str:
    platform, separator, _ = device.partition("://")
    if not separator or platform not in PLATFORMS.values:
        raise (place or Node(None)).error(
            f'{what} is web://, android://SERIAL or ios://HOST:PORT, not "{device}"'
            + did_you_mean(platform.lower() + "://", [f"{name}://" for name in PLATFORMS.values])
        )
    return platform
