"""`trodden inspect`: shows a screen and tries steps on it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from trodden.cli.flags import tool_flags


@tool_flags
def inspect(
    dump: Annotated[
        Path | None, Argument(help="A saved Android or iOS dump. Default: a live app.")
    ] = None,
    screenshot: Annotated[
        Path | None, Option(metavar="FILE", help="The picture that goes with the dump.")
    ] = None,
    serve: Annotated[
        bool, Option("--serve", help="Serve a page on loopback in place of the table.")
    ] = False,
    port: Annotated[int, Option(metavar="N", help="The page's port. Default: a free one.")] = 0,
    intent: Annotated[
        str | None,
        Option(metavar="TEXT", help="Say what a run would do for this intent or exact step."),
    ] = None,
    assertion: Annotated[
        str | None,
        Option("--assert", metavar="TEXT", help="Say whether this assertion holds, and why."),
    ] = None,
    case: Annotated[
        Path | None, Option(metavar="FILE", help="The case that the page adds steps to.")
    ] = None,
    at: Annotated[
        int | None, Option(metavar="N", help="Replay --case, and pause before its step N.")
    ] = None,
    scripts: Annotated[
        Path | None, Option(metavar="DIR", help="Where the script is, if not beside the case.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of text.")] = False,
    **given: Any,
) -> None:
    """Show what Trodden sees on a live device or in a saved dump, and try steps on it.

    Exits 0, 1 if a step, the intent or the assertion fails, 2 on bad input, 3 if blocked.
    """
    import json
    from contextlib import AbstractContextManager

    from trodden.authoring.workspace import Workspace
    from trodden.errors import InputError, Unreachable
    from trodden.inspector.inspector import Inspector, open_inspector
    from trodden.inspector.pause import PausedInspector, open_paused, print_pause
    from trodden.inspector.printing import print_screen, print_trial
    from trodden.inspector.server import serve_page
    from trodden.inspector.step_form import StepForm
    from trodden.reports.json_report import VERSION
    from trodden.terminal import Terminal

    tried = [text for text in (intent, assertion) if text is not None]
    if not all(text.strip() for text in tried):
        raise InputError("--intent and --assert cannot be empty")
    if dump and (given["app"] or given["device"]):
        raise InputError("inspect a saved dump, or give --app or --device, but not both")
    if screenshot and not dump:
        raise InputError("--screenshot goes with a saved dump")
    if serve and (tried or as_json):
        raise InputError("--intent, --assert and --json are for the terminal; leave out --serve")
    if at is not None and (dump or not case):
        raise InputError("--at goes with --case, on a live app")
    out, statuses = Terminal(), set[str]()
    opened: AbstractContextManager[Inspector] = (
        open_paused(Workspace.to_replay(case, scripts=scripts, **given), at)
        if case and at is not None
        else open_inspector(Workspace.for_tool(case, **given), dump, screenshot)
    )
    try:
        with opened as inspector:
            if isinstance(inspector, PausedInspector):
                print_pause(Terminal(stderr=as_json), inspector)
                serve |= not (tried or as_json)
                statuses = {inspector.red.status} if inspector.red else set()
            screen = inspector.look()["screen"]
            if serve:
                serve_page(inspector, port)
                return
            trial = inspector.try_step(StepForm(intent or "", "", assertion or "")) if tried else {}
    except Unreachable as error:
        Terminal(stderr=True).line(("blocked: ", "bold magenta"), str(error))
        raise Exit(3) from None
    if as_json:
        print(json.dumps({"version": VERSION, "screen": screen, **trial}, indent=2))
    elif trial:
        print_trial(out, trial)
    else:
        print_screen(out, screen)
    statuses |= {
        step["status"]
        for step in filter(None, trial.values())
        if step["error"] or not all(check["held"] for check in step["assertions"])
    }
    raise Exit(3 if "blocked" in statuses else 1 if statuses else 0)
