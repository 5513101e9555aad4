"""`trodden run`: runs cases, or lists the chosen ones."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from trodden.cli.flags import Cases, flags
from trodden.settings import SELECTION, SETTINGS

if TYPE_CHECKING:
    from trodden.results import CaseRun
    from trodden.suites.loading import Suite
    from trodden.suites.options import RunOptions

_List = Annotated[bool | None, Option("--list", help="Name the chosen cases, and run nothing.")]
_Debug = Annotated[
    bool | None, Option("--debug", help="Open the inspector at the first step that failed.")
]


@flags("goal project env", *SELECTION, "list_only debug", *SETTINGS, list_only=_List, debug=_Debug)
def run(cases: Cases = None, **given: Any) -> None:
    """Run cases: replay their scripts, or plan and record them.

    Exits 0 if all passed or healed, 1 if one failed, 2 on bad input, 3 if one was blocked.
    """
    from dataclasses import replace

    from trodden.running.terminal_progress import TerminalProgress
    from trodden.suites.loading import load_suite
    from trodden.suites.options import resolve_options
    from trodden.suites.selection import EmptyShard

    list_only, debug = given.pop("list_only"), given.pop("debug")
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
    failed = [case for case in result.cases if case.status == "failed"]
    if debug and failed and not result.interrupted:
        _debug(failed[0], options)
    raise Exit(result.exit_code)


def _debug(failed: "CaseRun", options: "RunOptions") -> None:
    """The run keeps its verdict, whatever is mended here."""
    from dataclasses import replace

    from trodden.authoring.workspace import Workspace
    from trodden.errors import InputError, Unreachable
    from trodden.inspector.pause import open_paused, print_pause
    from trodden.inspector.server import serve_page
    from trodden.terminal import Terminal

    out = Terminal()
    out.line()
    out.line("Replaying ", (failed.name, "bold"), " up to its failed step.")
    seed = options.seed if failed.seed is None else failed.seed
    own = replace(options, mode="auto", device=(failed.device,), seed=seed, pictures="few", video=0)
    try:
        if failed.path is None:
            raise InputError("only a case with steps can be taken step by step")
        with open_paused(
            Workspace(own, failed.path, name=failed.name, replays=True), None
        ) as paused:
            print_pause(out, paused)
            serve_page(paused)
            if paused.saved:
                print_pause(out, paused)
    except (InputError, Unreachable) as error:
        out.line(("cannot pause: ", "red"), str(error))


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
