"""Loads the settings, app, data and optional case file of an authoring session."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from trodden.errors import InputError
from trodden.files.cases import KEYS, CaseFile, Hooks, Shared, blank_case, by_platform
from trodden.files.data import Tree, overlay, read_tree
from trodden.files.document import read_document
from trodden.files.emit import Plain
from trodden.files.nodes import Fields, node_of
from trodden.files.schemas import START_KEYS
from trodden.suites.device_choice import Place, places_of
from trodden.suites.loading import Entry, Suite, entry_for, load_suite, shared_by
from trodden.suites.options import RunOptions, resolve_options
from trodden_core.text.urls import without_credentials

_NO_SCRIPT = Path(os.devnull, "none")
# Whatever the project file says, a tool plans every step, and pictures only a red one.
_TOOL_SETTINGS: dict[str, Any] = {"mode": "agent", "pictures": "few", "video": 0}


@dataclass(frozen=True)
class Workspace:
    """Each property and method raises `InputError` for bad input."""

    options: RunOptions
    case: Path | None = None
    """The file that steps are appended to. Its app and data come before the project's."""
    data: Mapping[str, Any] = field(default_factory=dict)
    start: Mapping[str, object] = field(default_factory=dict)
    """Both as in a case file."""
    name: str = "Live session"
    script: Path | None = None
    files: Sequence[str | os.PathLike[str]] = ()
    """Those that steps may upload."""
    flags: Mapping[str, Any] = field(default_factory=dict)
    """The settings that a tool's command line gave, as against the project file."""
    searches: bool = True
    """The rules may try one menu after another, which leaves them open if that is in vain."""
    replays: bool = False
    """The session begins as a run of `case` does, and can take that case's steps."""
    actors: Mapping[str, Any] = field(default_factory=dict)
    """A case's keys "actors" and "sessions", in place of those of `case`."""

    @classmethod
    def for_tool(cls, case: Path | None = None, **flags: Any) -> Self:
        """From the flags of `trodden inspect` or `explore`. Only its flag names a server."""
        flags["server"] = flags.get("server") or ""
        return cls(resolve_options(**flags | _TOOL_SETTINGS), case, flags=flags)

    @classmethod
    def to_replay(cls, case: Path, **flags: Any) -> Self:
        """As `for_tool`, with the case's own start, data and script."""
        tool = cls.for_tool(case, **flags)
        return replace(tool, options=replace(tool.options, mode="auto"), replays=True)

    @cached_property
    def shared(self) -> Shared:
        shared = shared_by(self.options)
        shared.start = shared.start | dict(node_of(self.start).fields('"start"', START_KEYS))
        fields = self._written
        data = overlay(shared.data, read_tree(fields["data"]) if "data" in fields else {})
        apps = by_platform(fields["app"], '"app"') if "app" in fields else shared.apps
        return replace(shared, data=data, apps=apps)

    @cached_property
    def _written(self) -> Fields:
        if self.case and self.case.exists():
            root = read_document(self.case, self.options.encoding).root
            return Fields(root, "a case") if root.missing else root.fields("a case", KEYS)
        return node_of({}).fields("a case", KEYS)

    @property
    def hooks(self) -> Hooks | None:
        """Those whose saved values its entry will read."""
        return (self._suite.shared if self.replays and self.case else self.shared).hooks

    @cached_property
    def _suite(self) -> Suite:
        return load_suite(replace(self.options, cases=(self.case,) if self.case else ()))

    @property
    def tree(self) -> Tree:
        """The data of the project, the case file and --data."""
        return overlay(self.shared.data, self.shared.overrides)

    @property
    def heading(self) -> dict[str, Plain]:
        """What a new case file begins with."""
        app = without_credentials(self.flags.get("app") or "")
        return {"case": self.case.stem if self.case else self.name, **({"app": app} if app else {})}

    @cached_property
    def place(self) -> Place:
        return places_of(self.blank_case(), self.options, need_device=True)[0]

    def blank_case(self) -> CaseFile:
        actors = node_of(self.actors).fields("a case", KEYS) or self._written
        return blank_case(self.shared, read_tree(node_of(self.data)), actors)

    def entry(self) -> Entry:
        """The case to replay, with the row of this `name` or its first; else one with no steps."""
        if self.replays and self.case:
            suite = self._suite
            suite.problems.raise_any()
            if not suite.entries or suite.entries[0].file.case.goal:
                raise InputError("only a case with steps can be taken step by step", self.case)
            named = (each for each in suite.entries if each.file.case.name == self.name)
            return next(named, suite.entries[0])
        file = self.blank_case()
        file.case.name, file.case.labels[:] = self.name, self.options.labels
        place = places_of(file, self.options, need_device=True)[0]
        entry = entry_for(file, place, self.script or _NO_SCRIPT, self.options)
        entry.files |= {os.fspath(path): Path(path) for path in self.files}
        return entry
