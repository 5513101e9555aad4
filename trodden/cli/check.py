"""`trodden check`: finds mistakes in a project's files."""

from typing import Any

from typer import Exit

from trodden.cli.flags import Cases, flags
from trodden.errors import Unreachable


@flags(
    "project env priority tags skip_tags names app device data encoding mode scripts dialogs",
    "server model_url model_name",
)
def check(cases: Cases = None, **given: Any) -> None:
    """Find mistakes in the project file, cases, sub-flows, data and scripts, without a device.

    With --mode replay, a script that is missing or older than its case is a mistake too.
    """
    from dataclasses import replace
    from pathlib import Path

    from trodden.checking import check_project
    from trodden.results import plural
    from trodden.suites.options import resolve_options
    from trodden.terminal import Terminal

    options = resolve_options(cases=cases, **given)
    options = replace(options, cases=options.cases or options.project.cases or (Path(),))
    out = Terminal()
    try:
        found = check_project(options)
    except Unreachable as error:
        out.line(("blocked: ", "bold magenta"), str(error))
        raise Exit(3) from None
    for note in dict.fromkeys(found.notes):
        out.line(("note: ", "cyan"), note)
    found.problems.raise_any()
    unused = f" and {plural(found.unused_flows, 'unused sub-flow')}" if found.unused_flows else ""
    out.line((f"{plural(found.cases, 'case')}{unused} checked, no problem found", "green"))
