"""The `trodden` command. Each subcommand is a module that imports its work only when run."""

import io
import signal
import sys

import typer

from trodden.cli import (
    accept,
    audit,
    check,
    demo,
    devices,
    doctor,
    draft,
    explore,
    init,
    inspect,
    run,
    runs,
    serve,
)
from trodden.errors import InputError

app = typer.Typer(
    help="UI testing for Android, iOS and the web, driven by intent.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # A traceback with local variables could show a secret.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(init.init)
app.command()(run.run)
app.command()(accept.accept)
app.command()(check.check)
app.command()(init.schema)
app.command()(draft.draft)
app.command()(audit.audit)
app.add_typer(runs.app, name="runs")
app.command()(inspect.inspect)
app.command()(explore.explore)
app.command()(devices.devices)
app.command()(doctor.doctor)
app.command()(demo.demo)
app.command()(serve.serve)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"trodden {version('trodden')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None: ...


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="trodden")
    except InputError as error:
        from trodden.cli.terminal import show_problems

        show_problems(error)
        sys.exit(2)
