"""`trodden init` starts a project, and `trodden schema` prints a file's JSON Schema."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from trodden.cli import flags


def init(
    folder: Annotated[Path, Argument(help="Where the project goes.")] = Path(),
    app: Annotated[
        str, Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id.")
    ] = "http://127.0.0.1:8000/",
    device: flags.Device = None,
    agent: Annotated[
        list[str] | None,
        Option(
            metavar="claude|cursor|vscode",
            help="Give this coding agent Trodden's MCP server and a skill. Repeatable.",
        ),
    ] = None,
) -> None:
    """Start a project: trodden.yaml, a first case, a .gitignore, and schemas for an editor.

    In a project that exists, it renews the schemas and adds what is lacking.
    """
    from trodden.files.nodes import node_of
    from trodden.files.starter import AGENTS, start_project
    from trodden.terminal import Terminal

    agents = [
        node_of(name).choice("--agent", {each: each for each in AGENTS}) for name in agent or ()
    ]
    written, kept = start_project(folder, app, device, agents)
    out = Terminal()
    for path in kept:
        out.line(("kept: ", "cyan"), str(path))
    for path in written:
        out.line(("wrote: ", "green"), str(path))
    where = "" if folder == Path() else f" {folder}"
    if folder / "trodden.yaml" in written:
        out.line(f"Next, with {app} running: ", (f"trodden run{where}", "bold"))
    if not agents:
        first, *others = AGENTS
        command = (f"trodden init{where} --agent {first}", "bold")
        out.line("To let a coding agent write cases: ", command, f" (or {', '.join(others)})")


def schema(
    kind: Annotated[
        str, Argument(metavar="[case|flow|project]", help="The kind of file.")
    ] = "case",
) -> None:
    """Print the JSON Schema of a case, a sub-flow or the project file."""
    from trodden.files.nodes import Scalar
    from trodden.files.schemas import KINDS
    from trodden.files.starter import schema_text

    choices = {name: name for name in KINDS}
    print(schema_text(Scalar(None, value=kind, quoted=True).choice("the kind", choices)), end="")
