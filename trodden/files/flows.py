"""Finds and reads sub-flow files: steps with parameters that several cases share."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from trodden.files.data import Tree, read_tree
from trodden.files.document import read_document
from trodden.files.nodes import Map, Node, check_version
from trodden.files.schemas import FLOW, FLOW_VERSION
from trodden.files.text import UTF_8
from trodden_core.text import templates, tidy
from trodden_core.text.spelling import did_you_mean

SUFFIX = ".flow.yaml"


@dataclass(frozen=True)
class Flow:
    path: Path
    name: str
    required: list[str]
    defaults: Tree
    steps: Node
    mentions: frozenset[str] = frozenset()
    """The data that its text names, each up to any dot."""

    @property
    def stem(self) -> str:
        return re.sub(r"(\.flow)?\.ya?ml$", "", self.path.name, flags=re.IGNORECASE)


@dataclass
class Use:
    """One reading of a sub-flow for a case."""

    flow: Flow
    outermost: int
    """The number of the use that the case itself makes, from 1."""
    parameters: dict[str, str]
    """By the name of the case's datum that each stands for."""
    may_share: bool
    """Its recording may be that of other cases too."""

    @classmethod
    def of(cls, flow: Flow, outermost: int, bound: Mapping[str, str], *, own: bool) -> "Use":
        """`bound` has each parameter's template. Only a name of its own can be turned back."""
        found = ((templates.PLACEHOLDER.fullmatch(template), p) for p, template in bound.items())
        parameters = {match[1]: parameter for match, parameter in found if match and match[1]}
        direct = flow.mentions - {name.partition(".")[0] for name in bound}
        clear = direct.isdisjoint(name.partition(".")[0] for name in parameters)
        return cls(flow, outermost, parameters, not own and clear and len(parameters) == len(bound))


class Flows:
    """Finds sub-flows, and reads each file once."""

    def __init__(self, project_folder: Path | None = None, encoding: str = UTF_8) -> None:
        self._encoding = encoding
        self._project_folder = project_folder
        self._read: dict[str, Flow] = {}
        self._found: dict[tuple[Path | None, str], Path] = {}

    def named_by(self, node: Node) -> Flow:
        """Beside the file that uses it, or else from the project's folder."""
        key = (node.path and node.path.parent, node.words('"use"'))
        if key not in self._found:
            self._found[key] = self._find(node, key[1].replace("\\", "/"))
        return self.at(self._found[key])

    def at(self, path: Path) -> Flow:
        if (real := os.path.realpath(path)) not in self._read:
            self._read[real] = read_flow(path, self._encoding)
        return self._read[real]

    def real_paths(self) -> set[str]:
        """Of those that have been read."""
        return set(self._read)

    def _find(self, node: Node, name: str) -> Path:
        folders = [node.path.parent if node.path else Path(), *filter(None, [self._project_folder])]
        wanted = [Path(os.path.normpath(folder / name)) for folder in folders]
        for path in (f"{base}{suffix}" for base in wanted for suffix in (SUFFIX, ".flow.yml", "")):
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name too long)
                return Path(path)
        beside = [
            file.name.removesuffix(SUFFIX)
            for base in wanted
            if os.path.isdir(base.parent)  # noqa: PTH112
            for file in base.parent.glob(f"*{SUFFIX}")
        ]
        stem = wanted[0].name.removesuffix(SUFFIX)
        missing = wanted[0].parent / f"{stem}{SUFFIX}"
        raise node.error(f"there is no sub-flow {missing}" + did_you_mean(stem.lower(), beside))


def read_flow(path: Path, encoding: str) -> Flow:
    document = read_document(path, encoding)
    root = document.root
    if root.missing:
        raise root.error('the file is empty; a sub-flow needs "flow" and "steps"')
    check_version(root, FLOW_VERSION)
    if "case" in root.by_key("a sub-flow"):
        raise root.error(f"a case cannot be used as a sub-flow; move its steps to NAME{SUFFIX}")
    fields = root.fields("a sub-flow", FLOW["properties"])
    params, defaults = fields.get("params"), {}
    if isinstance(params, Map):
        required = [key.words("a parameter") for key, value in params.entries if value.missing]
        given = [(key, value) for key, value in params.entries if not value.missing]
        defaults = read_tree(Map(path, params.line, entries=given), '"params"')
    else:
        required = [node.words("a parameter") for node in fields.many("params")]
    name = tidy(fields["flow"].words('"flow"'))
    mentions = frozenset(re.findall(r"\$\{?\s*([\w:-]+)", document.text))
    return Flow(path, name, required, defaults, fields["steps"], mentions)
