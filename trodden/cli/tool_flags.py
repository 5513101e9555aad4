"""The flags that `trodden inspect` and `trodden explore` share."""

from typing import Annotated

from typer import Option

from trodden.cli.flags import Device, flags

tool_flags = flags(
    "app device data encoding project env timeout server model_url model_name",
    app=Annotated[
        str | None, Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id.")
    ],
    device=Device,
)
