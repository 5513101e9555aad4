"""Everything that a person can set about a run."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from trodden.errors import InputError
from trodden.files.dialogs import read_dialog_rules
from trodden.files.hosts import ascii_host
from trodden.files.nodes import node_of
from trodden.files.project import NONE, Project, find_project, read_project
from trodden.files.text import UTF_8, encoding_named
from trodden.suites.selection import Selection
from trodden.suites.settings import SETTINGS, from_the_environment
from trodden_core.v1 import executor_pb2

MODES = {
    "auto": executor_pb2.MODE_AUTO,
    "agent": executor_pb2.MODE_AGENT,
    "replay": executor_pb2.MODE_REPLAY,
}


def new_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class RunOptions:
    """The flags of `trodden run`, by the same names. None stands for the default."""

    cases: tuple[Path, ...] = ()
    goal: str | None = None
    project: Project = field(default_factory=Project)
    selection: Selection = field(default_factory=Selection)
    data: Path | None = None
    app: str | None = None
    device: str | Sequence[str] | None = None
    workers: int | None = None
    every_device: bool = False
    labels: tuple[str, ...] = ()
    mode: str = "auto"
    update: bool = False
    strict: bool = False
    verify: bool = False
    retries: int = 0
    encoding: str = UTF_8
    scripts: Path | None = None
    out: Path | None = None
    seed: int = field(default_factory=new_seed)
    timeout: float | None = None
    launch_wait: float | None = None
    dialogs: Path | None = None
    permissions: str = "allow"
    sign_in_hosts: tuple[str, ...] = ()
    pictures: str = "all"
    video: int | None = None
    lookup_retries: int | None = None
    step_actions: int | None = None
    goal_actions: int | None = None
    server: str | None = None
    model_url: str | None = None
    model_name: str | None = None

    def __post_init__(self) -> None:
        for setting in SETTINGS:
            setting.require(getattr(self, setting.option))
        if self.cases and self.goal is not None:
            raise InputError("name the case files or folders to run, or give --goal, but not both")
        if self.mode == "replay" and self.update:
            raise InputError("--mode replay never heals, so --update has nothing to write")
        if self.scripts and os.path.isfile(self.scripts):  # noqa: PTH113
            raise InputError("--scripts must be a folder", self.scripts)
        if self.model_url and not is_web_address(self.model_url):
            raise InputError("the model's address must be a URL, such as http://127.0.0.1:8000/v1")

    @property
    def devices(self) -> tuple[str, ...]:
        named = [self.device] if isinstance(self.device, str) else self.device or ()
        return tuple(dict.fromkeys(filter(None, named)))

    def for_executor(self) -> executor_pb2.Options:
        own_rules = read_dialog_rules(self.dialogs, self.encoding) if self.dialogs else []
        return executor_pb2.Options(
            timeout_ms=round((self.timeout or 0) * 1000),
            launch_ms=round((self.launch_wait or 0) * 1000),
            lookup_retries=self.lookup_retries or 0,
            step_actions=self.step_actions or 0,
            goal_actions=self.goal_actions or 0,
            video_seconds=-1 if self.video == 0 else self.video or 0,
            few_pictures=self.pictures == "few",
            deny_permissions=self.permissions == "deny",
            dialogs=[*own_rules, *self.project.dialogs],
            strict=self.strict,
            sign_in_hosts=map(ascii_host, self.sign_in_hosts),
        )


def resolve_options(
    project: str | os.PathLike[str] | None = None, env: str | None = None, **flags: Any
) -> RunOptions:
    """The project file, overridden by environment variables and then by the flags that are given.

    `flags` are fields of `RunOptions`; one that is None or an empty list is not given.
    """
    given = {name: value for name, value in flags.items() if value not in (None, (), [])}
    named = project or os.environ.get("TRODDEN_PROJECT")
    env = env or os.environ.get("TRODDEN_ENV")
    path = (
        None
        if str(named) == NONE
        else Path(named)
        if named
        else find_project(given.get("cases", ()))
    )
    if path is None and env and str(named) != NONE:
        raise InputError(
            f'there is no trodden.yaml to define the environment "{env}"; see trodden init'
        )
    if "encoding" in given:
        given["encoding"] = encoding_named(node_of(given["encoding"] or UTF_8), "--encoding")
    values: dict[str, Any] = dict(from_the_environment()) | given
    found = read_project(path, env, values.get("encoding")) if path else Project()
    values = {**found.settings, **values}
    # An empty flag, as in --server "", switches off what the project or the environment gives.
    return RunOptions(project=found, **{name: v for name, v in values.items() if v != ""})


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
