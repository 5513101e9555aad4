"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Cases = Annotated[
    list[Path] | None,
    Argument(metavar="[CASE_OR_FOLDER]...", help="Case files, or folders to search for them."),
]
Project = Annotated[
    Path | None,
    Option(metavar="FILE", help="The project file, or none. Default: the nearest trodden.yaml."),
]
Env = Annotated[str | None, Option(metavar="NAME", help="One of the project file's environments.")]
Priority = Annotated[
    str | None, Option(metavar="P0|P1|P2", help="Only cases of this priority or a more urgent one.")
]
Tags = Annotated[
    list[str] | None, Option("--tag", metavar="TAG", help="Only cases with this tag. Repeatable.")
]
SkipTags = Annotated[
    list[str] | None, Option("--skip-tag", metavar="TAG", help="No case with this tag. Repeatable.")
]
Names = Annotated[
    list[str] | None,
    Option("--name", metavar="TEXT", help="Only cases with this in their name. Repeatable."),
]
App = Annotated[
    str | None,
    Option("--app", metavar="APP", help="A URL, Android package or iOS bundle id, for every case."),
]
Device = Annotated[
    str | None,
    Option(metavar="URL", help="web:// (the default for a URL), android://SERIAL, ios://HOST:PORT"),
]
Devices = Annotated[
    list[str] | None,
    Option(
        "--device",
        metavar="URL",
        help="web:// (the default for a URL), android://SERIAL, ios://HOST:PORT. Repeatable.",
    ),
]
Data = Annotated[
    Path | None, Option(metavar="FILE", help="A YAML map that overrides the cases' data.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Of files with no byte-order mark, such as gbk. Default: utf-8."),
]
Scripts = Annotated[
    Path | None, Option(metavar="DIR", help="Where scripts are kept. Default: beside each case.")
]
Mode = Annotated[
    str | None,
    Option(
        metavar="auto|agent|replay",
        help="auto replays, heals and records; agent plans every step; replay never plans.",
    ),
]
Seed = Annotated[int | None, Option(metavar="N", help="Draw generated data as an earlier run did.")]
Timeout = Annotated[
    float | None,
    Option(metavar="SECONDS", help="The wait for a page, target or assertion. Default: 10."),
]
Dialogs = Annotated[
    Path | None, Option(metavar="FILE", help="Your own rules for dialogs that may be dismissed.")
]
Permissions = Annotated[
    str | None, Option(metavar="allow|deny", help="The answer to the system's permission prompts.")
]
Server = Annotated[
    str | None,
    Option(metavar="HOST:PORT", help="A deployed executor. Default: run the services here."),
]
ModelUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        envvar="TRODDEN_MODEL_URL",
        help="An OpenAI-compatible base URL. Default: rules alone plan.",
    ),
]
Model = Annotated[
    str | None, Option(metavar="NAME", envvar="TRODDEN_MODEL", help="The model to ask for.")
]
