"""The `trodden` command. A subcommand's module, and Typer, load only when it is asked for."""

import atexit
import gc
import io
import signal
import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typer import Typer

COMMANDS = {
    "init": "Start a project: trodden.yaml, a first case, and schemas.",
    "run": "Run cases: replay their scripts, or plan and record them.",
    "accept": "Show and write the heals and baselines that runs have proposed.",
    "check": "Find mistakes in a project's files, without a device.",
    "schema": "Print the JSON Schema of a case, a sub-flow or the project file.",
    "draft": "Have the model draft a case for each requirement of a document.",
    "import": "Turn Maestro flows into cases.",
    "audit": "Run cases to see whether they can fail at all.",
    "runs": "List, show and cancel runs, and fetch their reports.",
    "inspect": "Show what Trodden sees on a screen, and try steps on it.",
    "record": "Write a case and its script by using the app.",
    "explore": "Walk an app, map its screens, and write a case for each fault.",
    "mcp": "Serve a coding agent the tools to write and run cases, over stdio.",
    "devices": "List the attached devices, and say why any cannot be used.",
    "doctor": "Check the devices, the browser and the model, with remedies.",
    "demo": "Record, replay, heal and catch a bug on a bundled shop.",
    "serve": "Run one service by itself.",
}
_MODULES = {"schema": "init", "import": "importing"}
_OVERVIEW = """\
Usage: trodden [OPTIONS] COMMAND [ARGS]...

  UI testing for Android, iOS and the web, driven by intent.

Options:
  --version   Show the version.
  -h, --help  Show this message, or after a command its own.

Commands:"""


def application(*names: str) -> "Typer":
    """With the named subcommands, or with all."""
    from typer import Typer

    app = Typer(
        add_completion=False,
        rich_markup_mode=None,
        # A traceback with local variables could show a secret.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)  # Or a single subcommand would become the command.
    for name in names or COMMANDS:
        module = import_module(f"trodden.cli.{_MODULES.get(name, name)}")
        if name in ("runs", "import"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def main() -> None:
    first = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if first in ("-h", "--help"):
        print(_OVERVIEW, *(f"  {name:<9}{says}" for name, says in COMMANDS.items()), sep="\n")
    elif first == "--version":
        from importlib.metadata import version

        print(f"trodden {version('trodden')}")
    else:
        _run(first)


def _run(command: str) -> None:
    from trodden.errors import InputError

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if command != "serve":
        # Searching modules for garbage, as they load and at exit, is a fifth of a short command.
        gc.set_threshold(50_000, 5, 2)
        atexit.register(gc.freeze)
    try:
        (application(command) if command in COMMANDS else application())(prog_name="trodden")
    except InputError as error:
        from trodden.terminal import show_problems

        show_problems(error)
        sys.exit(2)
