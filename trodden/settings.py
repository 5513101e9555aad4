"""Declares each setting of a run once, as a field of `Settings`.

A field gives the flag, the TRODDEN_ variable, the project file's key with its schema, the keyword
of `Runner` and the pytest option. The executor gets it if `Options` has a field of the same name.
"""

import inspect
from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

# These are plain dataclasses, and pydantic validates them in `RunOptions`, because pytest loads
# this module wherever Trodden is installed, and importing pydantic would add 0.15 s to each start.
# ruff: noqa: RUF009


def _setting(metavar: str, description: str, default: object = None, **details: object) -> Any:
    """`details` are attributes of `Setting`."""
    details |= {"metavar": metavar, "description": description}
    return field(default=default, metadata=details)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Selection:
    """Which cases run. A case must meet every part that is given."""

    priority: str | None = _setting(
        "P0|P1|P2", "Only cases of this priority or a more urgent one.", stored=False
    )
    tags: tuple[str, ...] = _setting("TAG", "Only cases with this tag.", (), stored=False)
    skip_tags: tuple[str, ...] = _setting("TAG", "No case with this tag.", (), stored=False)
    names: tuple[str, ...] = _setting(
        "TEXT", "Only cases with this in their name.", (), stored=False
    )
    last_failed: bool = _setting(
        "", "Only cases that were red when they last ran.", False, stored=False
    )
    shard: str | None = _setting(
        "I/N", "Only the Ith of N parts of the chosen cases.", stored=False
    )


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Settings(Selection):
    """Where a number is None, the executor's default holds."""

    goal: str | None = _setting("TEXT", "Run one sentence instead of a case file.", stored=False)
    app: str | None = _setting(
        "APP", "A URL, Android package or iOS bundle id, for every case.", in_pytest=True
    )
    device: tuple[str, ...] = _setting(
        "URL",
        "web:// (the default for a URL), android://SERIAL, ios://HOST:PORT.",
        (),
        key="devices",
        in_pytest=True,
    )
    labels: tuple[str, ...] = _setting("LABEL", "What every device must have.", ())
    every_device: bool = _setting("", "Run each case on each device, not on one of them.", False)
    workers: int | None = _setting("N", "How many cases run at once.", ge=1, le=1000)
    data: Path | None = _setting(
        "FILE", "A YAML map that overrides the cases' data.", in_pytest=True
    )
    encoding: str = _setting(
        "NAME",
        "Of files with no byte-order mark, such as gbk. Default: utf-8.",
        "utf-8",
        in_pytest=True,
    )
    mode: Literal["auto", "agent", "replay"] = _setting(
        "auto|agent|replay",
        "auto replays, heals and records; agent plans every step; replay never plans.",
        "auto",
        in_pytest=True,
    )
    update: bool = _setting(
        "", "Write heals into the scripts.", False, stored=False, in_pytest=True
    )
    strict: bool = _setting("", "Fail a step that had to be healed.", False)
    verify: bool = _setting("", "Replay a new or healed script before keeping it.", False)
    reuse_sessions: bool = _setting(
        "", "Keep each session's log-in for later cases and runs.", True
    )
    retries: int = _setting(
        "N", "Rerun a red case; one that then passes is flaky.", 0, ge=0, le=100
    )
    scripts: Path | None = _setting("DIR", "Where scripts are kept. Default: beside each case.")
    out: Path | None = _setting(
        "DIR", "Where the reports go. Default: trodden-report.", in_pytest=True
    )
    seed: int | None = _setting("N", "Draw generated data as an earlier run did.", stored=False)
    timeout: float | None = _setting(
        "SECONDS", "The wait for a page, target or assertion. Default: 10.", ge=0.001, le=3600
    )
    launch_wait: float | None = _setting(
        "SECONDS", "How long the app may take to start. Default: the timeout.", ge=0.001, le=3600
    )
    dialogs: Path | None = _setting("FILE", "Your own rules for dialogs that may be dismissed.")
    permissions: Literal["allow", "deny"] = _setting(
        "allow|deny", "The answer to the system's permission prompts.", "allow"
    )
    sign_in_hosts: tuple[str, ...] = _setting(
        "HOST", "Another host on which a secret may be typed.", ()
    )
    pictures: Literal["all", "few"] = _setting(
        "all|few", "few pictures only steps that heal or do not pass.", "all"
    )
    video: int | None = _setting("SECONDS", "Video kept of a red run. Default: 10.", ge=0, le=600)
    lookup_retries: int | None = _setting(
        "N", "More tries at a target that moves away. Default: 2.", ge=1, le=100
    )
    step_actions: int | None = _setting(
        "N", "Planned actions allowed a step. Default: 10.", ge=1, le=1000
    )
    goal_actions: int | None = _setting(
        "N", "Planned actions allowed a goal. Default: no limit.", ge=1, le=10_000
    )
    server: str | None = _setting(
        "HOST:PORT", "A deployed executor. Default: run the services here."
    )
    model_url: str | None = _setting(
        "URL", "An OpenAI-compatible base URL. Default: rules alone plan."
    )
    model_name: str | None = _setting("NAME", "The model to ask for.", key="model")


@dataclass(frozen=True)
class Setting:
    """Describes one field of `Settings` to the code that offers it or reads it."""

    name: str
    type: Any
    """Of one value, with no None: `str`, `int`, `float`, `bool`, `Path` or a `Literal`."""
    repeatable: bool
    key: str
    """In the project file. The flag and the variable follow it, in the singular if repeatable."""
    metavar: str
    description: str
    ge: float = 0
    le: float = 0
    """A number's least and greatest value, by pydantic's names. A stored number needs both."""
    stored: bool = True
    """The project file and an environment variable may give it too."""
    in_pytest: bool = False

    @classmethod
    def of(cls, declared: Field[Any]) -> "Setting":
        origin = get_origin(declared.type)
        one = get_args(declared.type)[0] if origin in (tuple, UnionType) else declared.type
        details = {"key": declared.name, **declared.metadata}
        return cls(declared.name, one, origin is tuple, **details)

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type)

    @property
    def flag(self) -> str:
        return "--" + (self.key.removesuffix("s") if self.repeatable else self.key).replace(
            "_", "-"
        )

    @property
    def variable(self) -> str:
        return "TRODDEN_" + self.flag[2:].replace("-", "_").upper()


SETTINGS = {each.name: Setting.of(each) for each in fields(Settings)}
SELECTION = tuple(each.name for each in fields(Selection))
STORED = {setting.key: setting for setting in SETTINGS.values() if setting.stored}


def show_keywords(function: Callable[..., None], types: dict[str, Any]) -> None:
    """Lists these optional keywords in a function's signature, in place of its `**keywords`."""
    signature = inspect.signature(function)
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in types.items()
    ]
    function.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
