"""The steps of the case that the inspector writes to: list, edit, move, remove and undo."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from trodden.authoring.workspace import Workspace
from trodden.errors import InputError, file_errors
from trodden.files.case_edits import rewrite_steps, written_steps
from trodden.files.text import read_bytes, write_atomically
from trodden.reports.json_report import Document
from trodden.suites.loading import load_suite


class CaseSteps:
    """Each change names the `version` of the file that the page showed, so none hits another."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        self._workspace, self._path, self._encoding = workspace, path, workspace.options.encoding
        self._changes: list[tuple[bytes | None, str]] = []
        """The file before each change, and its version after it."""

    def describe(self) -> Document:
        steps, problem = [], ""
        try:
            steps = written_steps(self._path, self._encoding)
        except InputError as error:
            problem = str(error)
        return {
            "path": str(self._path),
            "steps": steps,
            "problem": problem,
            "version": self.version,
            "undoable": bool(self._changes) and self._changes[-1][1] == self.version,
        }

    @property
    def version(self) -> str:
        return hashlib.sha256(self._content() or b"").hexdigest()[:16]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """What happens to the file within it can be undone."""
        before = self._content()
        yield
        self._changes.append((before, self.version))

    def edit(self, at: int, lines: str, version: str) -> None:
        """A mistake that the edit brings into the case is refused."""
        order, was_sound = self._order(version, at), not self._mistake()
        order[at] = lines
        self._rewrite(order)
        if was_sound and (mistake := self._mistake()):
            self.undo()
            raise mistake

    def move(self, at: int, to: int, version: str) -> None:
        order = self._order(version, at, to)
        order.insert(to, order.pop(at))
        self._rewrite(order)

    def remove(self, at: int, version: str) -> None:
        self._rewrite([each for each in self._order(version, at) if each != at])

    def undo(self) -> None:
        if not self._changes:
            raise InputError("there is nothing to undo")
        if self._changes[-1][1] != self.version:
            raise InputError(
                "it has been edited elsewhere since, so nothing was undone", self._path
            )
        with file_errors("cannot be written", self._path):
            if (before := self._changes[-1][0]) is None:
                self._path.unlink()
            else:
                write_atomically(self._path, before)
        self._changes.pop()

    def _order(self, version: str, *places: int) -> list[int | str]:
        if version != self.version:
            raise InputError("it has changed since this page showed it; look again", self._path)
        order: list[int | str] = [*range(len(written_steps(self._path, self._encoding)))]
        if not all(place in order for place in places):
            raise InputError("the case has no such step")
        return order

    def _rewrite(self, order: list[int | str]) -> None:
        with self.changing():
            rewrite_steps(self._path, order, self._encoding)

    def _mistake(self) -> InputError | None:
        options = replace(self._workspace.options, cases=(self._path,))
        try:
            load_suite(options, need_device=False).problems.raise_any()
        except InputError as error:
            return error
        return None

    def _content(self) -> bytes | None:
        return read_bytes(self._path) if self._path.exists() else None
