"""Runs a suite and writes its reports, for `trodden run` and for Python's `Runner`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from trodden.errors import InputError
from trodden.files.case_edits import remove_draft_mark
from trodden.reports.run_result import RunResult
from trodden.reports.writing import require_writable, write_reports
from trodden.results import CaseRun
from trodden.running.progress import Progress
from trodden.running.suite_run import SuiteRun
from trodden.settings import SETTINGS, Setting, show_keywords
from trodden.suites.loading import Suite, load_suite
from trodden.suites.options import RunOptions, new_seed, resolve_options
from trodden.suites.selection import remember_failures

if TYPE_CHECKING:
    from trodden.hosting.stack import Stack

PathName = str | os.PathLike[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped the run. The report has been written."""

    def __init__(self, result: RunResult) -> None:
        self.result = result


class Runner:
    """Runs cases. The keywords are the flags of `trodden run`; `model` is a base URL.

    What is left at None comes from the environment, then the project file, then the default.
    With no `out` from any of them, no report is written. A given `stack` is shared, and left open.
    """

    def __init__(
        self,
        case_path: PathName | Iterable[PathName] | None = None,
        data_path: PathName | None = None,
        device: str | Sequence[str] | None = None,
        model: str | None = None,
        *,
        project: PathName | None = None,
        env: str | None = None,
        stack: "Stack | None" = None,
        progress: Progress | None = None,
        **settings: Any,
    ) -> None:
        for name in settings.keys() - _KEYWORDS:
            raise TypeError(f"Runner() got an unexpected keyword argument {name!r}")
        if stack is not None and (model or settings.get("server") or settings.get("model_name")):
            raise InputError("a given stack has its own server and model; pass them to Stack")
        paths = [case_path] if isinstance(case_path, str | os.PathLike) else case_path or ()
        self._stack, self._progress, self._seed = stack, progress, settings.get("seed")
        settings |= {"data": data_path, "device": device, "model_url": model}
        self._options = resolve_options(project, env, cases=tuple(map(Path, paths)), **settings)

    def run(self) -> RunResult:
        """Raises InputError for bad input, before any device is touched."""
        options = replace(self._options, seed=new_seed() if self._seed is None else self._seed)
        return run_suite(load_suite(options), options, self._stack, self._progress)


def _keyword_type(setting: Setting) -> Any:
    if setting.repeatable:
        return str | Iterable[str] | None
    return (PathName if setting.type is Path else setting.type) | None


_KEYWORDS = {
    name: _keyword_type(setting)
    for name, setting in SETTINGS.items()
    if name not in ("data", "device", "model_url")
}
show_keywords(Runner.__init__, _KEYWORDS)


def run_suite(
    suite: Suite,
    options: RunOptions,
    stack: "Stack | None" = None,
    progress: Progress | None = None,
) -> RunResult:
    progress = progress or Progress()
    for note in suite.notes:
        progress.note(note)
    if options.out:
        require_writable(options.out)
    result = SuiteRun(suite, options, progress).run(stack)
    remember_failures(result.cases)
    _promote_drafts(suite, result, options.encoding, progress)
    if options.out:
        try:
            write_reports(result, options.out)
        except InputError as error:  # Cases have run, and their verdicts stand.
            result.report_error = str(error)
    if result.interrupted:
        raise Interrupted(result)
    return result


def _promote_drafts(suite: Suite, result: RunResult, encoding: str, progress: Progress) -> None:
    """A draft is proved if each of its rows proved something at the first attempt."""
    drafts = {e.file.path: e.file.source for e in suite.entries if e.file.case.draft}
    runs: dict[Path | None, list[CaseRun]] = defaultdict(list)
    for run in result.cases:
        runs[run.path].append(run)
    for path, source in drafts.items():
        proved = all(run.green and run.result.proved and not run.flaky for run in runs[path])
        if source and proved and len({run.name for run in runs[path]}) == len(source.rows):
            try:
                remove_draft_mark(source.path, source.text, encoding)
                progress.note(f"{path}: proved by this run, so it is a draft no more")
            except InputError as error:
                progress.note(f"proved, and still marked as a draft: {error}")
        elif all(run.green for run in runs[path]):
            why = "a strict assertion that is not weak must hold at the first attempt, in every row"
            progress.note(f"{path}: still a draft; {why}")
