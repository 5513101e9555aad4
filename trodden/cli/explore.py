"""`trodden explore`: walks an app and reports its faults."""

from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from trodden.cli.flags import tool_flags


@tool_flags
def explore(
    budget: Annotated[int, Option(metavar="N", help="The most actions to explore with.")] = 200,
    goal: Annotated[str | None, Option(metavar="TEXT", help="Where to head first.")] = None,
    allow: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Use destructive controls that say this. Repeatable."),
    ] = None,
    allow_destructive: Annotated[
        bool, Option("--allow-destructive", help="Use every destructive control.")
    ] = False,
    avoid: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Never use controls that say this. Repeatable."),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the map and the cases go.")] = Path(
        "trodden-exploration"
    ),
    **given: Any,
) -> None:
    """Walk an app, map its screens, and write a case for each fault. It fills in and sends forms.

    Exits 0 with no finding, 1 with one, 2 on bad input, 3 if it was cut short or kept out.
    """
    from trodden.authoring.workspace import Workspace
    from trodden.explorer.exploration import ExploreSettings
    from trodden.explorer.exploration import explore as run
    from trodden.explorer.report import write
    from trodden.explorer.safety import SafetyRules
    from trodden.reports.writing import require_writable, writing_to
    from trodden.terminal import Terminal

    safety = SafetyRules(allow or (), avoid or (), allow_destructive)
    settings = ExploreSettings(Workspace.for_tool(**given), budget, goal, safety)
    require_writable(out)
    terminal = Terminal()
    found = run(settings, note=lambda text: terminal.line((text, "dim")))
    with writing_to(out):
        document = write(found, out)
    for finding in found.findings:
        terminal.line((finding.name, "bold red"))
        for number, intent in enumerate(finding.intents, 1):
            terminal.line(f"{number}. {intent}", indent=2)
        case = out / "cases" / finding.file_name
        terminal.line(
            (str(case) if finding.verified else "no case reproduced it", "cyan"), indent=2
        )
    if found.error:
        terminal.line(("blocked: ", "bold magenta"), found.error)
    if why := found.log_in.why_outside:
        terminal.line(("stayed outside: ", "bold yellow"), why)
    terminal.line((document["summary"], "bold"))
    terminal.line(f"map: {out / 'map.html'}")
    raise Exit(found.exit_code)
