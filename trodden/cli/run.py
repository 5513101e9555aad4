"""`trodden run`: runs cases, or lists the chosen ones."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from trodden.cli.flags import Cases, flags
from trodden.settings import SELECTION, SETTINGS

if TYPE_CHECKING:
    from trodden.suites.loading import Suite

_List = Annotated[bool | None, Option("--list", help="Name the chosen cases, and run nothing.")]


@flags("goal project env", *SELECTION, "list_only", *SETTINGS, list_only=_List)
def run(cases: Cases = None, **given: Any) -> None:
    """Run cases: replay their scripts, or plan and record them.

    Exits 0 if all passed or healed, 1 if one failed, 2 on bad input, 3 if one was blocked.
    """
    from dataclasses import replace

    from trodden.running.terminal_progress import TerminalProgress
    from trodden.suites.loading import load_suite
    from trodden.suites.options import resolve_options
    from trodden.suites.selection import EmptyShard

    list_only = given.pop("list_only")
    options = resolve_options(cases=cases, **given)
    out, progress = options.out or Path("trodden-report"), TerminalProgress()
    try:
        suite = load_suite(options, need_device=not list_only)
    except EmptyShard as nothing:
        progress.note(f"nothing ran, since {nothing}")
        return
    if list_only:
        _list(suite)
        return
    from trodden.runner import Interrupted, run_suite

    try:
        result = run_suite(suite, replace(options, out=out), progress=progress)
    except Interrupted as interrupt:
        result = interrupt.result
    progress.run_finished(result, out)
    raise Exit(result.exit_code)


def _list(suite: "Suite") -> None:
    from trodden.terminal import Terminal

    suite.problems.raise_any()
    terminal = Terminal()
    for file in dict.fromkeys(entry.file for entry in suite.entries):
        case = file.case
        facts = " ".join(filter(None, [case.priority, *case.tags, "(draft)" * case.draft]))
        terminal.line(
            f"{file.path or '--goal'}: ", (case.name, "bold"), (facts and f"  {facts}", "dim")
        )
