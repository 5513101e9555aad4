"""The Python face of `trodden run`."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from trodden.errors import InputError
from trodden.options import RunOptions, new_seed
from trodden.progress import Progress
from trodden.results import RunResult
from trodden.session import Session
from trodden.suite import load_suite

if TYPE_CHECKING:
    from trodden.stack import Stack

PathName = str | os.PathLike[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped the run. The report has been written."""

    def __init__(self, result: RunResult) -> None:
        self.result = result


class Runner:
    """Runs cases. The keywords are the flags of `trodden run`; `model` is a base URL.

    With `out=None` no report is written. A given `stack` is shared, and is left open.
    """

    def __init__(
        self,
        case_path: PathName | Iterable[PathName] | None = None,
        data_path: PathName | None = None,
        device: str | Sequence[str] | None = None,
        model: str | None = None,
        *,
        app: str | None = None,
        goal: str | None = None,
        workers: int | None = None,
        every_device: bool = False,
        labels: Iterable[str] = (),
        mode: str = "auto",
        update: bool = False,
        scripts: PathName | None = None,
        out: PathName | None = None,
        strict: bool = False,
        verify: bool = False,
        retries: int = 0,
        seed: int | None = None,
        timeout: float | None = None,
        dialogs: PathName | None = None,
        permissions: str = "allow",
        pictures: str = "all",
        video: int | None = None,
        lookup_retries: int | None = None,
        step_actions: int | None = None,
        goal_actions: int | None = None,
        model_name: str | None = None,
        server: str | None = None,
        stack: "Stack | None" = None,
        progress: Progress | None = None,
    ) -> None:
        if stack is not None and (server or model or model_name):
            raise InputError("a given stack has its own server and model; pass them to Stack")
        paths = [case_path] if isinstance(case_path, str | os.PathLike) else case_path or ()
        self._stack = stack
        self._progress = progress or Progress()
        self._seed = seed
        self._options = RunOptions(
            cases=tuple(map(Path, paths)),
            goal=goal,
            data=_path(data_path),
            app=app,
            device=device,
            workers=workers,
            every_device=every_device,
            labels=(labels,) if isinstance(labels, str) else tuple(labels),
            mode=mode,
            update=update,
            strict=strict,
            verify=verify,
            retries=retries,
            scripts=_path(scripts),
            out=_path(out),
            timeout=timeout,
            dialogs=_path(dialogs),
            permissions=permissions,
            pictures=pictures,
            video=video,
            lookup_retries=lookup_retries,
            step_actions=step_actions,
            goal_actions=goal_actions,
            server=server,
            model_url=model or os.environ.get("TRODDEN_MODEL_URL"),
            model_name=model_name or os.environ.get("TRODDEN_MODEL"),
        )

    def run(self) -> RunResult:
        """Raises InputError for bad input, before any device is touched."""
        options = replace(self._options, seed=new_seed() if self._seed is None else self._seed)
        suite = load_suite(options)
        for note in suite.notes:
            self._progress.note(note)
        if options.out:
            _require_writable(options.out)
        result = Session(suite, options, self._progress).run(self._stack)
        if options.out:
            _write_reports(result, options.out)
        if result.interrupted:
            raise Interrupted(result)
        return result


def _path(name: PathName | None) -> Path | None:
    return None if name is None else Path(name)


def _require_writable(out: Path) -> None:
    """Better known before a long run than after it."""
    try:
        folder = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(out, error) from None


def _write_reports(result: RunResult, out: Path) -> None:
    from trodden.reports import write_reports

    try:
        write_reports(result, out)
    except OSError as error:
        raise _unwritable(out, error) from None


def _unwritable(out: Path, error: OSError) -> InputError:
    cause = f"the report cannot be written: {error.strerror}; choose another folder with --out"
    return InputError(cause, out)
