from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option, Typer

from trodden.cli import flags

if TYPE_CHECKING:
    from trodden.running.ledger import Ledger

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
    from trodden.cli.live import STYLES
    from trodden.cli.terminal import Terminal
    from trodden.running.ledger import standing

    out = Terminal()
    with _ledger(context, server) as ledger:
        runs = ledger.newest(only, limit)
    for run in runs:
        when = run.submitted_at.ToDatetime(UTC).astimezone().strftime("%Y-%m-%d %H:%M:%S")
        word = standing(run)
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
    from trodden.cli.live import LiveProgress

    with _ledger(context, server) as ledger:
        ledger.tell(run, LiveProgress(), follow=follow)


@app.command()
def cancel(context: Context, runs: Ids, server: Server = None) -> None:
    """Stop runs. One that has ended stays as it is."""
    from trodden.cli.terminal import Terminal
    from trodden.running.ledger import standing

    with _ledger(context, server) as ledger:
        for run in runs:
            word = standing(ledger.cancel(run))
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
    from trodden.cli.live import LiveProgress

    with _ledger(context, server) as ledger:
        result = ledger.report(runs, out)
    LiveProgress().run_finished(result, out)
    raise Exit(result.exit_code)


@contextmanager
def _ledger(context: Context, server: str | None) -> Iterator["Ledger"]:
    from trodden.running.ledger import open_ledger
    from trodden.suites.options import resolve_options

    given = context.obj | ({} if server is None else {"server": server})
    with reaching(), open_ledger(resolve_options(**given).server) as ledger:
        yield ledger


@contextmanager
def reaching() -> Iterator[None]:
    """An executor that cannot be reached exits as a blocked case does."""
    from trodden.cli.terminal import Terminal
    from trodden.errors import Unreachable

    try:
        yield
    except Unreachable as error:
        Terminal(stderr=True).line(("error: ", "bold red"), str(error))
        raise Exit(3) from None
