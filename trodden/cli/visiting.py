"""The flags that say which app a tool works with, for `trodden inspect` and `trodden explore`."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Option

from trodden.cli import flags

_FLAGS = {
    "app": Annotated[
        str | None, Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id.")
    ],
    "device": flags.Device,
    "data": flags.Data,
    "encoding": flags.Encoding,
    "project": flags.Project,
    "env": flags.Env,
    "timeout": flags.Timeout,
    "model_url": flags.ModelUrl,
    "model": flags.Model,
}


def visiting(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags to a command, whose first parameter gets them as one `Visit`."""

    @wraps(command)
    def with_flags(**given: Any) -> None:
        from trodden.suites.visit import Visit

        visit = Visit(**{name: given.pop(name) for name in _FLAGS})
        command(visit, **given)

    _, *own = signature(command).parameters.values()
    shared = (
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _FLAGS.items()
    )
    parameters = [*own, *shared]
    with_flags.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags
