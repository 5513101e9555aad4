"""An app that stays open while Python code gives it one step at a time."""

import mimetypes
import os
import uuid
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import grpc

from trodden.errors import InputError, Problems, Unreachable
from trodden.files.cases import START_KEYS, blank_case
from trodden.files.data import read_data_file, read_tree
from trodden.files.nodes import node_of
from trodden.files.steps import StepReader
from trodden.home import Evidence
from trodden.results import CaseRun
from trodden.running.baselines import propose_baselines
from trodden.running.recording import edit_for, keep_script
from trodden.suites.loading import entry_for, find_baselines, shared_by
from trodden.suites.options import RunOptions, resolve_options
from trodden.suites.places import places_of
from trodden_core.cases.flow import descend
from trodden_core.rpc import blobs
from trodden_core.rpc.channels import explain
from trodden_core.text import templates
from trodden_core.v1 import result_pb2
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.case_pb2 import Variable
from trodden_core.v1.device_pb2 import Incident, PutBlobRequest
from trodden_core.v1.executor_pb2 import PutFileRequest
from trodden_core.v1.live_pb2 import DriveRequest, Sight
from trodden_core.v1.result_pb2 import CaseResult, StepResult
from trodden_core.v1.screen_pb2 import Screen

if TYPE_CHECKING:
    from trodden.hosting.stack import Stack

PathName = str | os.PathLike[str]
Assertion = str | Mapping[str, object]

_NO_SCRIPT = Path(os.devnull, "none")
_RED = (result_pb2.STATUS_FAILED, result_pb2.STATUS_BLOCKED)


class LiveApp:
    """Steps run as a case's do: by the script if there is one, or by plan, and past the guard.

    `data` is a map or a file of one, and `overrides` is --data. `start` has the keys of a case's.
    `files` are those that steps may upload. Other keywords are fields of `RunOptions`, over the
    project file's settings.
    """

    screen: Screen
    """As it was after the last command. So are the next three."""
    incidents: list[Incident]
    appeared: list[str]
    foreign_app: str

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
        stack: "Stack | None" = None,
        **options: Any,
    ) -> None:
        known = {field.name for field in fields(RunOptions)} - {"model_url"} | {"env"}
        if unknown := next((name for name in options if name not in known), None):
            raise InputError(f'there is no setting "{unknown}"')
        self._options = resolve_options(
            app=app, device=device, data=overrides and Path(overrides), model_url=model, **options
        )
        shared = shared_by(self._options)
        shared.start = shared.start | dict(node_of(start or {}).fields('"start"', START_KEYS))
        if isinstance(data, str | os.PathLike):
            data = read_data_file(Path(data), self._options.encoding)
        file = blank_case(shared, read_tree(node_of(data or {})))
        file.case.name = name
        place = places_of(file, self._options, need_device=True)[0]
        self._entry = entry_for(file, place, Path(script or _NO_SCRIPT), self._options)
        self._entry.files |= {os.fspath(path): Path(path) for path in files}
        self._flows, self._stack = shared.flows, stack
        self._session, self._entered, self._exits = "", False, ExitStack()
        self._evidence = Evidence()
        self._sent: dict[str, Variable] = {}
        self._reads = 0
        self.screen, self.incidents, self.appeared, self.foreign_app = Screen(), [], [], ""
        self._run = CaseRun(
            CaseResult(name=name),
            script_path=Path(script) if script else None,
            seed=self._options.seed,
            device=self._entry.device,
            mode=self._options.mode,
        )

    def __enter__(self) -> Self:
        """Raises `Unreachable` if the app cannot be opened."""
        if self._entered:
            raise InputError("a LiveApp opens once; make another for a new session")
        self._entered = True
        with ExitStack() as exits:
            self._stack = self._stack or exits.enter_context(self._own_stack())
            if not hasattr(self._stack, "live"):
                raise InputError("steps are taken one at a time only by the embedded services")
            job = self._entry.job(self._options.seed, self._options.mode)
            self._sent = {variable.name: variable for variable in job.variables}
            for name, path in self._entry.files.items():
                job.files[name].CopyFrom(self._put(path))
            self._session = uuid.uuid4().hex
            if self._drive(DriveRequest(open=job)) is None:
                self._session = ""
                raise Unreachable(self._run.result.error)
            self._exits = exits.pop_all()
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

        A red step raises nothing, and leaves the app open. Bad input raises `InputError`.
        """
        if any(key.rstrip("_").lower().startswith("assert") for key in keys):
            raise InputError("a step's assertions are given as expect=")
        wait = replace(self._options, timeout=timeout).timeout or 0  # Refuses one out of range.
        checks = expect if isinstance(expect, str | Mapping | None) else list(expect)
        given = {"intent": intent or None, "data": data, "assert": checks, **keys}
        written = {key.rstrip("_"): value for key, value in given.items() if value is not None}
        reader = StepReader(self._entry.file.data, self._flows)
        results: list[StepResult] = []
        for step in reader.steps(node_of([written]), "a step"):
            take = DriveRequest.Take(step=step, timeout_ms=round(wait * 1000))
            take.variables.extend(self._new_variables())
            if any(a.check.HasField("visual") for s in descend([step]) for a in s.assertions):
                self._entry.file.case.steps.append(step)
                for name, path in find_baselines(self._entry).items():
                    take.files[name].CopyFrom(self._put(path, baseline=True))
            sight = self._sight(DriveRequest(take=take))
            problems = Problems()
            problems.add(self._entry.errors(sight.problems))
            problems.raise_any()
            results += sight.steps
            if red := next((result for result in results if result.status in _RED), None):
                return red
        taken = [result for result in results if not result.passed_over]
        return next((r for r in taken if r.intent), (taken or results)[0])

    def read(self, description: str, pattern: str | None = None, *, name: str = "") -> StepResult:
        """The value is the result's `note`, and later steps know it as `${name}`."""
        self._reads += 1
        return self.step(read=description, as_=name or f"read_{self._reads}", pattern=pattern)

    def define(self, **values: object) -> None:
        """Data for later steps. It is never read as a template, and no script spells it out."""
        for name, value in values.items():
            self._entry.file.data.assign(name, templates.escape(str(value)))
            self._sent.pop(name, None)

    def look(self) -> Screen:
        return self._sight(DriveRequest(look=DriveRequest.Look())).screen

    def picture(self) -> bytes | None:
        """Of `screen`, as JPEG or PNG."""
        sight = self._drive(DriveRequest(look=DriveRequest.Look(picture=True)), keep=False)
        store = self._evidence.blobs
        return (
            store.path(sight.picture).read_bytes() if sight and store.has(sight.picture) else None
        )

    def close(self, *, keep: bool = True) -> CaseRun:
        """The verdict on all the steps. If it is green, and with `keep`, the script is saved."""
        run, entry, options = self._run, self._entry, self._options
        if not self._session:
            return run
        with self._exits:
            try:
                self._drive(DriveRequest(close=DriveRequest.Close()))
            finally:
                self._session = ""
        run.baselines = propose_baselines(entry, run.result, self._evidence.blobs)
        if keep and run.green and run.script_path:
            keep_script(run, edit_for(entry, run.result, options.mode), update=options.update)
        self._evidence.prune()
        return run

    @property
    def evidence(self) -> blobs.BlobFolder:
        """The pictures and video that results name."""
        return self._evidence.blobs

    def _own_stack(self) -> "Stack":
        from trodden.hosting.stack import Stack

        return Stack(model_url=self._options.model_url, model=self._options.model_name)

    def _put(self, path: Path, *, baseline: bool = False) -> Blob:
        assert self._stack is not None
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from None
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        blob = blobs.describe(content, kind)
        parts = blobs.chunks(blob, content)
        if baseline:
            self._stack.executor.PutFile(PutFileRequest(chunk=part) for part in parts)
        else:
            self._stack.device.PutBlob(PutBlobRequest(chunk=part) for part in parts)
        return blob

    def _new_variables(self) -> list[Variable]:
        """Those too that are made of one that has been defined again."""
        new = [v for v in self._entry.variables(self._options.seed) if self._sent.get(v.name) != v]
        self._sent |= {variable.name: variable for variable in new}
        return new

    def _sight(self, request: DriveRequest) -> Sight:
        if (sight := self._drive(request)) is None:
            raise Unreachable("the executor gave no answer")
        return sight

    def _drive(self, request: DriveRequest, *, keep: bool = True) -> Sight | None:
        if not self._session or self._stack is None:
            raise InputError('the app is not open; use it inside "with"')
        request.session, sight = self._session, None
        call = self._stack.live.Drive(request)
        try:
            for part in call:
                if part.HasField("chunk"):
                    self._evidence.blobs.receive(part.chunk)
                elif part.HasField("result"):
                    self._run.result = part.result
                else:
                    sight = part.sight
        except grpc.RpcError as error:
            raise Unreachable(explain(error)) from None
        finally:
            call.cancel()
        if sight is not None and keep:
            self.screen, self.foreign_app = sight.screen, sight.foreign_app
            self.incidents, self.appeared = list(sight.incidents), list(sight.appeared)
        return sight
