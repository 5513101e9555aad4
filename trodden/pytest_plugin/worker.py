"""What the tests of one pytest process share: their options, the services and the reports."""

import hashlib
import re
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from trodden.hosting.stack import Stack
from trodden.reports.run_result import RunResult
from trodden.reports.writing import write_reports
from trodden.results import CaseRun, ScriptState
from trodden.running.hooks import prepared
from trodden.settings import SETTINGS
from trodden.suites.loading import shared_by
from trodden.suites.options import RunOptions

_STACKS: pytest.StashKey[dict[tuple[str | None, ...], Stack]] = pytest.StashKey()


class TroddenWarning(UserWarning):
    """A test passed, and there is something to know, such as that it healed."""


def flags_of(config: pytest.Config) -> dict[str, Any]:
    """The keywords of `resolve_options` that pytest's command line gives."""
    flags = {
        name.removeprefix("trodden_"): value
        for name, value in vars(config.option).items()
        if name.startswith("trodden_") and value
    }
    for name in flags.keys() & SETTINGS:
        if SETTINGS[name].type is Path:
            flags[name] = config.invocation_params.dir / flags[name]
    return flags


def stack_for(config: pytest.Config, options: RunOptions, server: str | None) -> Stack:
    """Started when a test first needs it, so never in xdist's controller."""
    stacks = config.stash.setdefault(_STACKS, {})
    if (key := (server, options.model_url, options.model_name)) not in stacks:
        stack = Stack(server, model_url=options.model_url, model=options.model_name)
        stacks[key] = stack.__enter__()
        config.add_cleanup(stack.__exit__)
    return stacks[key]


def keep_prepared(config: pytest.Config, options: RunOptions) -> None:
    """So that `before_all` and `after_all` are taken once in this process, not once a test."""

    def warn(failure: str) -> None:
        print(printable(failure), file=sys.stderr)

    if options.project.hooks:
        exits = ExitStack()
        exits.enter_context(prepared(shared_by(options).hooks, options.seed, lambda _: None, warn))
        config.add_cleanup(exits.close)


def file_name(text: str) -> str:
    """Different texts give different names, also where letter case is ignored."""
    name = re.sub(r"[^\w.-]+", "-", text).strip("-.")[:80]
    plain = name == text and text == text.lower()
    return name if plain else f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def printable(text: str) -> str:
    """pytest hands its messages to the terminal as they are, an app's escape codes included."""
    return "".join(c if c.isprintable() or c in "\n\u3000" else ascii(c)[1:-1] for c in text)


def report_result(item: pytest.Item, result: RunResult, options: RunOptions) -> str:
    """Reports what needs a look, and returns why the test is red, if it is."""
    where = ""
    if result.status != "passed":
        out = Path(options.out or item.config.rootpath / "trodden-report")
        write_reports(result, out := out / file_name(item.nodeid))
        where = f"\nReport: {out / 'report.html'}"
    for run in result.cases:
        item.user_properties.append(("trodden_status", run.status))
        if run.green and (remarks := _remarks(run)):
            said = printable(f"{run.name}: {'; '.join(remarks)}{where}")
            warnings.warn(TroddenWarning(said), stacklevel=1)
    red = [_explain(run) for run in result.cases if not run.green] or [result.summary()]
    return printable("\n".join(red) + where) if result.exit_code else ""


def _remarks(run: CaseRun) -> list[str]:
    remarks = [w for w in run.result.warnings if run.path or "no strict assertion" not in w]
    remarks += ["it passed only when run again"] if run.flaky else []
    if run.green and run.script_state == ScriptState.PROPOSED:
        remarks.append(f"it healed; to keep that, run: trodden accept {run.script_path}")
    return remarks


def _explain(run: CaseRun) -> str:
    step = next((step for step in run.result.steps if step.error), None)
    path: Path | str | None = (step and step.file) or run.path
    place = f"{path}:{step.line}: " if step and path and step.line else ""
    intent = f"{step.intent}: " if step and step.intent else ""
    said = f"{place}{run.status}: {intent}{run.result.error} (seed {run.seed})"
    if step and run.script_state == ScriptState.PROPOSED:
        command = f"trodden accept {run.script_path}"
        return f"{said}\nif {step.successor.new} is the same control, run: {command}"
    return said
