"""`trodden record`: writes a case and its script from what a person does in the app."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from trodden.cli.flags import tool_flags


@tool_flags
def record(
    case: Annotated[
        Path, Argument(help="The case to write. One that has steps is replayed and continued.")
    ],
    serve: Annotated[
        bool,
        Option("--serve", help="Use a web app through the inspector's picture, as a phone is."),
    ] = False,
    port: Annotated[int, Option(metavar="N", help="The page's port. Default: a free one.")] = 0,
    scripts: Annotated[
        Path | None, Option(metavar="DIR", help="Where the script goes, if not beside the case.")
    ] = None,
    **given: Any,
) -> None:
    """Use the app, and get a case in plain intents with a script that a clean replay has verified.

    Exits 0, 1 if nothing was recorded or the replay failed, 2 on bad input, 3 if blocked.
    """
    from trodden.errors import Unreachable
    from trodden.recorder.recorder import Recorder
    from trodden.terminal import Terminal

    try:
        status = Recorder(case, scripts=scripts, **given).run(through_picture=serve, port=port)
    except Unreachable as error:
        Terminal(stderr=True).line(("blocked: ", "bold magenta"), str(error))
        status = "blocked"
    raise Exit({"passed": 0, "blocked": 3}.get(status, 1))
