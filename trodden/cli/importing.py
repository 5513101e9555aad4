"""`trodden import`: turns another tool's tests into cases."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

app = Typer(help="Turn another tool's tests into cases.", no_args_is_help=True)


@app.command()
def maestro(
    flows: Annotated[Path, Argument(metavar="FOLDER", help="Maestro flows, or one of them.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the cases and import.json.")],
    force: Annotated[bool, Option("--force", help="Replace files that differ.")] = False,
) -> None:
    """Turn Maestro flows into cases with exact steps, and list what could not be carried over.

    That becomes a "todo" step, and its case does not run until the step is written.
    """
    from trodden.maestro.importing import REPORT, import_flows
    from trodden.results import plural
    from trodden.terminal import Terminal

    report, terminal = import_flows(flows, out, force=force), Terminal()
    for problem in dict.fromkeys(each for flow in report.flows for each in flow.problems):
        terminal.line(("to do: ", "yellow"), problem)
    for note in report.notes:
        terminal.line(("note: ", "cyan"), note)
    whole = [flow for flow in report.flows if flow.complete]
    terminal.line(f"{len(whole)} of {plural(len(report.flows), 'flow')} imported whole into {out}")
    if waiting := sum(bool(flow.waits_for) for flow in whole):
        terminal.line(f"a sub-flow with something to do keeps {waiting} of them from running")
    if notes := sum(len(flow.notes) for flow in report.flows):
        terminal.line(f"{plural(notes, 'note')} on what differs from Maestro: {out / REPORT}")
    terminal.line(f"next: trodden check {out}")
