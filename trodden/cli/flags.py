"""Turns settings into a command's flags, and declares the other flags that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from trodden.settings import SETTINGS, Setting, show_keywords

Command = Callable[..., None]

Cases = Annotated[
    list[Path] | None,
    Argument(metavar="[CASE_OR_FOLDER]...", help="Case files, or folders to search for them."),
]
Project = Annotated[
    Path | None,
    Option(metavar="FILE", help="The project file, or none. Default: the nearest trodden.yaml."),
]
Env = Annotated[str | None, Option(metavar="NAME", help="One of the project file's environments.")]
Device = Annotated[
    str | None, Option(metavar="URL", help=SETTINGS["device"].description.removesuffix("."))
]


def flags(*groups: str, **others: Any) -> Callable[[Command], Command]:
    """Gives a command the flags of these settings, "project" and "env", as keyword arguments.

    Each group is names with spaces between. `others` are Typer annotations, for a name that is
    no setting or needs another flag.
    """
    names = " ".join(groups).split()
    others |= {"project": Project, "env": Env}

    def add_to(command: Command) -> Command:
        show_keywords(command, {n: others.get(n) or _annotation(SETTINGS[n]) for n in names})
        return command

    return add_to


def _annotation(setting: Setting) -> Any:
    kind: Any = str if setting.choices else setting.type  # RunOptions names the nearest choice.
    flag = setting.flag
    option = Option(
        f"{flag}/--no-{flag[2:]}" if kind is bool and setting.stored else flag,
        metavar=setting.metavar or None,
        help=setting.description + " Repeatable." * setting.repeatable,
        # `trodden serve` takes these two, and reads no other setting's variable.
        envvar=setting.variable if setting.name in ("model_url", "model_name") else None,
    )
    return Annotated[(list[kind] if setting.repeatable else kind) | None, option]


tool_flags = flags(
    "app device data encoding project env timeout server model_url model_name",
    app=Annotated[
        str | None, Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id.")
    ],
    device=Device,
)
"""Those that `trodden inspect` and `trodden explore` share."""
