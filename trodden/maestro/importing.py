"""Imports a folder of Maestro flows: decides which are cases, and writes them with import.json."""

import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from trodden.errors import InputError, Problems, file_errors
from trodden.files.discovery import yaml_files
from trodden.files.emit import Plain, lines_of
from trodden.files.flows import SUFFIX
from trodden.files.nodes import Node, Scalar
from trodden.files.project import NAMES as PROJECT_NAMES
from trodden.files.text import write_atomically
from trodden.maestro.flows import Flow, keys_of, read_documents, read_flow
from trodden.maestro.translation import COMMENT, Translation
from trodden.maestro.variables import UNDEFINED, Step
from trodden_core.text import templates

REPORT = "import.json"
_DEEPEST = 20
_TIMEOUT = "17"  # As long as Maestro looks for an element.
_COMMENT_LINE = re.compile(rf"^( *- )'{COMMENT}':", re.M)
_AS_IT_IS: Plain = dict.fromkeys(("restart", "clear_data", "reset_permissions"), "false")


@dataclass
class Imported:
    """One entry of import.json."""

    source: str
    case: str
    complete: bool
    problems: list[str]
    notes: list[str] = field(default_factory=list)
    waits_for: list[str] = field(default_factory=list)
    """The sub-flows that it uses, however indirectly, and that are not complete."""


@dataclass
class Report:
    flows: list[Imported] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def import_flows(source: Path, out: Path, *, force: bool = False) -> Report:
    """Raises `InputError`, and then has written nothing."""
    if not source.exists():
        raise InputError("no such file or folder", source)
    folder = Path(os.path.abspath(source if source.is_dir() else source.parent))  # noqa: PTH100
    if out.resolve() == folder.resolve():
        raise InputError("--out must be another folder than that of the flows", out)
    found = yaml_files(folder) if source.is_dir() else [folder / source.name]
    importer = _Importer(folder, Path(os.path.abspath(out)))  # noqa: PTH100
    importer.read(
        [
            path
            for path in found
            if not path.resolve().is_relative_to(out.resolve())
            or folder.resolve().is_relative_to(out.resolve())
        ]
    )
    if not (importer.flows or importer.broken):
        raise InputError('no Maestro flow here: one starts with "appId:" and a line "---"', source)
    files = importer.files()
    files[REPORT] = json.dumps(asdict(importer.report), indent=2, ensure_ascii=False) + "\n"
    _write(files, out, force=force)
    return importer.report


class _Importer:
    def __init__(self, folder: Path, out: Path) -> None:
        self._folder, self._out = folder, out
        self.flows: dict[Path, Flow] = {}
        self.broken: dict[Path, InputError] = {}
        self.report = Report()
        self._sub_flows: dict[Path, Translation] = {}
        self._open: list[Path] = []
        self._workspaces: dict[Path, list[str]] = {}
        """By its folder, the patterns of the flows that each runs."""
        self._outside: dict[str, None] = {}

    def read(self, paths: list[Path]) -> None:
        for path in paths:
            try:
                if flow := read_flow(path):
                    self.flows[path] = flow
                else:
                    self._read_other(path)
            except InputError as error:
                self.broken[path] = error

    def _read_other(self, path: Path) -> None:
        note = "passed over, since it is not a flow"
        with suppress(InputError, IndexError):
            keys = keys_of(read_documents(path)[0], "a workspace")
            if "appId" in keys and path.stem != "config":
                note = "passed over, since it has no commands"
            elif path.stem == "config":
                given = keys["flows"].one_or_many() if "flows" in keys else []
                self._workspaces[path.parent] = [each.text("a pattern") for each in given] or ["*"]
                note = f"its {', '.join(keys)} are not carried over; choose cases by path and tag"
        self.report.notes.append(f"{self._name(path)}: {note}")

    def _sub_flow(self, node: Node, caller: Path) -> Translation:
        name = node.words("a flow's file")
        path = Path(os.path.normpath(caller.parent / name))
        if not path.is_relative_to(self._folder):
            raise node.error(f"{name} lies outside the folder; import one that holds both")
        if path not in self.flows and path not in self.broken and os.path.isfile(path):  # noqa: PTH113
            self.read([path])
        if path not in self.flows:
            raise node.error(
                f"{name} {'cannot be read' if path in self.broken else 'is no flow here'}"
            )
        if path in self._open or len(self._open) > _DEEPEST:
            raise node.error(f"{name} runs itself, or nests too deep")
        if path not in self._sub_flows:
            self._sub_flows[path] = self._translate(self.flows[path], is_case=False)
        return self._sub_flows[path]

    def _translate(self, flow: Flow, *, is_case: bool) -> Translation:
        translation = Translation(
            flow, is_case, self._sub_flow, (self._out / self._name(flow.path)).parent
        )
        self._open.append(flow.path)
        translation.run()
        self._open.pop()
        return translation

    def files(self) -> dict[str, str]:
        cases = {
            path: self._translate(flow, is_case=True) for path, flow in list(self.flows.items())
        }
        files: dict[str, str] = {}
        for path in sorted({*self.flows, *self.broken}):
            stem = self._name(path.with_suffix(""))
            as_case = re.sub(r"\.(flow|script)$", r"-\1", stem) + ".yaml"
            if as_case in PROJECT_NAMES or as_case in files:
                as_case = f"{stem}-{path.suffix[1:]}.yaml"
            if path in self.broken:
                problems = self._shortened(self.broken[path].problems)
                todo: list[Plain] = [{"todo": each} for each in problems]
                files[as_case] = self._text({"case": path.stem, "steps": todo})
                self.report.flows.append(Imported(self._name(path), as_case, False, problems))
                continue
            sub_flow, case = self._sub_flows.get(path), cases.get(path)
            if case and (sub_flow is None or (case.launches and self._runs_by_itself(path))):
                files[as_case] = self._text(self._case(case))
            if sub_flow and stem + SUFFIX in files:
                raise InputError("another sub-flow here has the same name; rename one", path)
            if sub_flow:
                files[stem + SUFFIX] = self._text(_sub_flow(sub_flow))
            if reported := (case if as_case in files else sub_flow):
                self._report(reported, as_case if reported is case else stem + SUFFIX)
        return files | {PROJECT_NAMES[0]: self._project()}

    def _runs_by_itself(self, path: Path) -> bool:
        """Maestro runs the flows at the top of a workspace, or those that its config.yaml names."""
        root = next((each for each in path.parents if each in self._workspaces), self._folder)
        name, patterns = path.relative_to(root).as_posix(), self._workspaces.get(root, ["*"])
        return any(
            fnmatchcase(name, each) and ("**" in each or each.count("/") == name.count("/"))
            for each in patterns
        )

    def _case(self, case: Translation) -> dict[str, Plain]:
        heading, defaults = case.flow.heading, case.needs.defaults
        written: dict[str, Plain] = {"case": _title(case.flow)}
        tags = heading["tags"].one_or_many() if "tags" in heading else []
        if words := [tag.value for tag in tags if isinstance(tag, Scalar) and tag.value.strip()]:
            written["tags"] = [*words]
        unset = [name for name in templates.names(case.app) if ":" not in name]
        if unset:
            case.notes.append(f"{case.flow.path}: its app is a variable, so give it with --app")
        elif case.app:
            written["app"] = case.app
        if "://" not in case.app and "url" not in heading:
            written["start"] = _AS_IT_IS
        self._outside |= {name: None for name, default in defaults.items() if default is None}
        if data := {name: text for name, text in defaults.items() if text is not None} | case.own:
            written["data"] = {**data}
        stages = {stage: steps for stage, steps in case.stages.items() if steps or stage == "steps"}
        return written | {stage: _not_empty(steps) for stage, steps in stages.items()}

    def _project(self) -> str:
        text = self._text({"version": "1", "timeout": _TIMEOUT})
        if names := sorted(self._outside):
            note = f"no flow sets {', '.join(names)}; give their values here or with --data"
            self.report.notes.append(f"{PROJECT_NAMES[0]}: {note}")
            text += "# What was given with `maestro test -e`. Write a password as ${secret:NAME}.\n"
            text += self._text({"data": dict.fromkeys(names, UNDEFINED)})
        return text

    def _report(self, translation: Translation, written: str) -> None:
        problems, notes = map(self._shortened, (translation.problems, translation.notes))
        unfinished = (each.flow.path for each in translation.all_used() if each.problems)
        waits_for = sorted(map(self._name, unfinished))
        source = self._name(translation.flow.path)
        self.report.flows.append(
            Imported(source, written, not problems, problems, notes, waits_for)
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _shortened(self, messages: list[str]) -> list[str]:
        return list(dict.fromkeys(each.removeprefix(self._prefix) for each in messages))

    @property
    def _prefix(self) -> str:
        return os.path.join(self._folder, "")  # noqa: PTH118

    def _text(self, content: dict[str, Plain]) -> str:
        text = "".join(f"{line}\n" for line in lines_of(content))
        text = re.sub(rf"(?m)^( *- todo: ['\"]?){re.escape(self._prefix)}", r"\1", text)
        return _COMMENT_LINE.sub(rf"\1{COMMENT}", text)


def _sub_flow(translation: Translation) -> dict[str, Plain]:
    params: dict[str, Plain] = {**translation.needs.defaults, **translation.own}
    written: dict[str, Plain] = {"flow": _title(translation.flow)}
    written |= {"params": params} if params else {}
    return written | {"steps": _not_empty(translation.stages["steps"])}


def _title(flow: Flow) -> str:
    name = flow.heading.get("name")
    return (isinstance(name, Scalar) and name.value.strip()) or flow.path.stem


def _not_empty(steps: list[Step]) -> Plain:
    return [*steps] or [{"wait": "0 s"}]


def _write(files: dict[str, str], out: Path, *, force: bool) -> None:
    """A file that is there may have been mended since an earlier import."""
    contents, problems = {out / name: text.encode() for name, text in files.items()}, Problems()
    with file_errors("cannot be written", out):
        for path, content in contents.items():
            if not force and path.name != REPORT and path.exists() and path.read_bytes() != content:
                problems.add([InputError("it is there and differs; --force replaces it", path)])
        problems.raise_any()
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
