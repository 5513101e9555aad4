"""`LiveApp`: an app that stays open while Python code gives it one step at a time."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from trodden.authoring.session import Session
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.files.data import read_data_file
from trodden.hosting.stack import Stack
from trodden.results import CaseRun
from trodden.suites.options import RunOptions, resolve_options
from trodden_core.rpc.blobs import BlobFolder
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.screen_pb2 import Screen

PathName = str | os.PathLike[str]
Assertion = str | Mapping[str, object]


class LiveApp:
    """Steps run as a case's do: by the script if there is one, or by plan, and past the policy.

    `data` is a map or a file of one, and `overrides` is --data. `start` has the keys of a case's.
    `files` are those that steps may upload. Other keywords are fields of `RunOptions`, over the
    project file's settings.
    """

    def __init__(
        self,
        app: str | None = None,
        *,
        device: str | None = None,
        data: Mapping[str, Any] | PathName | None = None,
        overrides: PathName | None = None,
        model: str | None = None,
        name: str = "Live session",
        script: PathName | None = None,
        start: Mapping[str, object] | None = None,
        files: Iterable[PathName] = (),
        stack: Stack | None = None,
        **options: Any,
    ) -> None:
        known = {field.name for field in fields(RunOptions)} - {"model_url"} | {"env"}
        if unknown := next((name for name in options if name not in known), None):
            raise InputError(f'there is no setting "{unknown}"')
        options["server"] = options.get("server") or ""  # Only the keyword names a server.
        settings = resolve_options(
            app=app, device=device, data=overrides and Path(overrides), model_url=model, **options
        )
        if isinstance(data, str | os.PathLike):
            data = read_data_file(Path(data), settings.encoding)
        path = Path(script) if script else None
        workspace = Workspace(settings, None, data or {}, start or {}, name, path, list(files))
        self._session, self._entered, self._reads = Session(workspace, stack), False, 0
        _ = self._session.entry  # So that bad input is refused here.

    def __enter__(self) -> Self:
        """Raises `Unreachable` if the app cannot be opened."""
        if self._entered:
            raise InputError("a LiveApp opens once; make another for a new session")
        self._entered = True
        self._session.__enter__()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.close(keep=kind is None)

    def step(
        self,
        intent: str = "",
        data: object = None,
        *,
        expect: Assertion | Iterable[Assertion] | None = None,
        timeout: float | None = None,
        **keys: object,
    ) -> StepResult:
        """As in a case file: texts are templates, `expect` is "assert", and `keys` are the rest.

        So `step(tap="button[name=Save]")` is an exact step.

        A red step raises nothing, and leaves the app open. Bad input raises `InputError`.
        """
        if any(key.rstrip("_").lower().startswith("assert") for key in keys):
            raise InputError("a step's assertions are given as expect=")
        checks = expect if isinstance(expect, str | Mapping | None) else list(expect)
        given = {"intent": intent or None, "data": data, "assert": checks, **keys}
        written = {key.rstrip("_"): value for key, value in given.items() if value is not None}
        return self._session.perform(written, timeout).message

    def read(self, description: str, pattern: str | None = None, *, name: str = "") -> StepResult:
        """The value is the result's `note`, and later steps know it as `${name}`."""
        self._reads += 1
        return self.step(read=description, as_=name or f"read_{self._reads}", pattern=pattern)

    def define(self, **values: object) -> None:
        """Data for later steps. It is never read as a template, and no script spells it out."""
        self._session.define(values)

    def look(self) -> Screen:
        return self._session.look().message

    def picture(self) -> bytes | None:
        """Of `screen`, as JPEG or PNG."""
        return self._session.picture()

    def close(self, *, keep: bool = True) -> CaseRun:
        """The verdict on all the steps. If it is green, and with `keep`, the script is saved."""
        return self._session.close(keep=keep)

    @property
    def screen(self) -> Screen:
        """As it was after the last call. So are the next three."""
        return self._session.state.screen

    @property
    def incidents(self) -> list[Incident]:
        return list(self._session.state.incidents)

    @property
    def appeared(self) -> list[str]:
        return list(self._session.state.appeared)

    @property
    def foreign_app(self) -> str:
        return self._session.state.foreign_app

    @property
    def evidence(self) -> BlobFolder:
        """The pictures and video that results name."""
        return self._session.evidence.blobs
