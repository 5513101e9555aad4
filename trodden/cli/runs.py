"""`trodden runs`: lists, shows and cancels runs, and fetches their reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option, Typer

from trodden.cli import flags

if TYPE_CHECKING:
    from trodden.running.history import RunHistory

Server = Annotated[
    str | None,
    Option(metavar="HOST:PORT", help="A deployed executor. Default: the project's, or none."),
]
Ids = Annotated[list[str], Argument(metavar="ID ...", help="As `trodden runs` lists them.")]

app = Typer(help="List, show and cancel runs, and fetch their reports.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _runs(
    context: Context, server: Server = None, project: flags.Project = None, env: flags.Env = None
) -> None:
    context.obj = {"project": project, "env": env, "server": server}
    if context.invoked_subcommand is None:
        list_runs(context, server=server)


@app.command("list")
def list_runs(
    context: Context,
    only: Annotated[
        str | None,
        Option(
            metavar="WORD", help="queued, running, cancelled, passed, healed, failed or blocked."
        ),
    ] = None,
    limit: Annotated[int, Option(metavar="N", min=1, help="How many to list.")] = 20,
    server: Server = None,
) -> None:
    """List runs, the newest first."""
    from trodden.running.history import status_of
    from trodden.running.terminal_progress import STYLES
    from trodden.terminal import Terminal

    out = Terminal()
    with _history(context, server) as history:
        runs = history.newest(only, limit)
    for run in runs:
        when = run.submitted_at.ToDatetime(UTC).astimezone().strftime("%Y-%m-%d %H:%M:%S")
        word = status_of(run)
        columns = (f"{word:<11}", STYLES.get(word, "")), f"{run.priority:<4}", run.name
        out.line(run.id, (f"  {when}  ", "dim"), *columns, (f"  {run.device}", "dim"))
    if not runs:
        out.line("There is no such run." if only else "There is no run.")


@app.command()
def show(
    context: Context,
    run: Annotated[str, Argument(metavar="ID")],
    follow: Annotated[bool, Option("--follow", help="Show it as it goes, to its end.")] = False,
    server: Server = None,
) -> None:
    """Show where a run stands, and its steps once it has ended."""
    from trodden.running.terminal_progress import TerminalProgress

    with _history(context, server) as history:
        history.show(run, TerminalProgress(), follow=follow)


@app.command()
def cancel(context: Context, runs: Ids, server: Server = None) -> None:
    """Stop runs. One that has ended stays as it is."""
    from trodden.running.history import status_of
    from trodden.terminal import Terminal

    with _history(context, server) as history:
        for run in runs:
            word = status_of(history.cancel(run))
            said = {"running": "is stopping", "cancelled": "is cancelled"}
            Terminal().line(f"{run} {said.get(word, f'had already ended: {word}')}")


@app.command()
def report(
    context: Context,
    runs: Ids,
    out: Annotated[Path, Option(metavar="DIR", help="Where the reports go.")] = Path(
        "trodden-report"
    ),
    server: Server = None,
) -> None:
    """Wait for runs to end, and write one report on them. Exits as `trodden run` does."""
    from trodden.running.terminal_progress import TerminalProgress

    with _history(context, server) as history:
        result = history.report(runs, out)
    TerminalProgress().run_finished(result, out)
    raise Exit(result.exit_code)


@contextmanager
def _history(context: Context, server: str | None) -> Iterator["RunHistory"]:
    from trodden.running.history import open_history
    from trodden.suites.options import resolve_options

    given = context.obj | ({} if server is None else {"server": server})
    with exit_if_unreachable(), open_history(resolve_options(**given).server) as history:
        yield history


@contextmanager
def exit_if_unreachable() -> Iterator[None]:
    """An executor that cannot be reached exits as a blocked case does."""
    from trodden.errors import Unreachable
    from trodden.terminal import Terminal

    try:
        yield
    except Unreachable as error:
        Terminal(stderr=True).line(("error: ", "bold red"), str(error))
        raise Exit(3) from None
