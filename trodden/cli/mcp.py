"""`trodden mcp`: serves a coding agent over the Model Context Protocol."""

from typing import Annotated, Any

from typer import Option

from trodden.cli.flags import Device, flags

_Secrets = Annotated[
    list[str] | None,
    Option(
        "--secret",
        metavar="NAME",
        help="An environment variable that the agent may use as ${secret:NAME}. Repeatable.",
    ),
]


@flags("app device data encoding project env timeout secrets", device=Device, secrets=_Secrets)
def mcp(**given: Any) -> None:
    """Serve a coding agent the tools to write, run and understand cases, on stdin and stdout.

    It works in the project's folder, and uses no model.
    """
    from contextlib import suppress

    from trodden.mcp_server.project import Project
    from trodden.mcp_server.server import serve

    secrets = given.pop("secrets") or ()
    with suppress(KeyboardInterrupt):
        serve(Project(given, secrets))
