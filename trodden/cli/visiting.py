"""The flags that say which app a tool works with, for `trodden inspect` and `trodden explore`."""

from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Option

from trodden.cli.flags import Command, Device, flags

_FLAGS = "app device data encoding project env timeout model_url model_name"
_App = Annotated[
    str | None, Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id.")
]


def visiting(command: Command) -> Command:
    """Adds the flags to a command, whose first parameter gets them as one `Visit`."""

    @wraps(command, assigned=("__name__", "__doc__"))
    def with_flags(**given: Any) -> None:
        from trodden.suites.visit import Visit

        settings = {name: given.pop(name) for name in _FLAGS.split()}
        command(Visit(model=settings.pop("model_name"), **settings), **given)

    _, *own = signature(command).parameters.values()
    with_flags.__signature__ = Signature(own)  # type: ignore[attr-defined]
    return flags(_FLAGS, app=_App, device=Device)(with_flags)
