"""Merges flags, environment variables and the project file into the checked options of a run."""

import os
import secrets
from collections.abc import Callable
from dataclasses import field
from pathlib import Path
from typing import Annotated, Any

from pydantic import GetPydanticSchema, ValidationError, ValidationInfo, field_validator
from pydantic.dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.dialogs import dialog_rules_of
from trodden.files.document import read_document
from trodden.files.hosts import ascii_host, is_web_address, read_host
from trodden.files.nodes import node_of
from trodden.files.project import NONE, Project, find_project, read_project
from trodden.files.settings import read_environment
from trodden.files.text import UTF_8, encoding_named
from trodden.settings import SELECTION, SETTINGS, Setting, Settings
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1 import executor_pb2

MODES = {
    "auto": executor_pb2.MODE_AUTO,
    "agent": executor_pb2.MODE_AGENT,
    "replay": executor_pb2.MODE_REPLAY,
}
_NOT_VALIDATED = GetPydanticSchema(lambda _, schema_of: schema_of(Any))


def new_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class RunOptions(Settings):
    """The settings with the cases and the project. A bad value raises `InputError`."""

    cases: tuple[Path, ...] = ()
    project: Annotated[Project, _NOT_VALIDATED] = field(default_factory=Project)
    seed: int = field(default_factory=new_seed)

    @field_validator(*SETTINGS, mode="wrap")
    @classmethod
    def _validate(cls, value: Any, validate: Callable[[Any], Any], info: ValidationInfo) -> Any:
        setting = SETTINGS[str(info.field_name)]
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        try:
            return validate((value,) if setting.repeatable and isinstance(value, str) else value)
        except ValidationError as error:
            raise InputError(f"{setting.flag} {_why_refused(setting, value, error)}") from None

    def __post_init__(self) -> None:
        for host in self.sign_in_hosts:
            read_host(node_of(host), "--sign-in-host")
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
        return tuple(dict.fromkeys(filter(None, self.device)))

    def for_executor(self) -> executor_pb2.Options:
        file = self.dialogs and read_document(self.dialogs, self.encoding)
        own_rules = dialog_rules_of(file.root) if file else []
        same_name = SETTINGS.keys() & executor_pb2.Options.DESCRIPTOR.fields_by_name
        values = {name: getattr(self, name) for name in same_name}
        values.update(
            timeout_ms=round((self.timeout or 0) * 1000),
            launch_ms=round((self.launch_wait or 0) * 1000),
            video_seconds=-1 if self.video == 0 else self.video,
            few_pictures=self.pictures == "few",
            deny_permissions=self.permissions == "deny",
            dialogs=[*own_rules, *self.project.dialogs],
            sign_in_hosts=map(ascii_host, self.sign_in_hosts),
        )
        return executor_pb2.Options(**values)


def _why_refused(setting: Setting, value: object, error: ValidationError) -> str:
    if choices := setting.choices:
        hint = did_you_mean(str(value), choices) or f"; use {', '.join(choices)}"
        return f'cannot be "{value}"{hint}'
    if setting.le and error.errors()[0]["type"] != "int_from_float":
        return f"must be from {setting.ge:g} to {setting.le:g}"
    return f"has the wrong type: {error.errors()[0]['msg']}"


def resolve_options(
    project: str | os.PathLike[str] | None = None, env: str | None = None, **flags: Any
) -> RunOptions:
    """The project file, overridden by environment variables and then by the flags that are given.

    `flags` are fields of `RunOptions`; one that is None or an empty list is not given.
    """
    given = {name: value for name, value in flags.items() if value not in (None, (), [])}
    named = project or os.environ.get("TRODDEN_PROJECT")
    env = env or os.environ.get("TRODDEN_ENV")
    path = None
    if str(named) != NONE:
        path = Path(named) if named else find_project(given.get("cases", ()))
        if path is None and env:
            cause = f'there is no trodden.yaml to define the environment "{env}"; see trodden init'
            raise InputError(cause)
    if "encoding" in given:
        given["encoding"] = encoding_named(node_of(given["encoding"] or UTF_8), "--encoding")
    values: dict[str, Any] = dict(read_environment()) | given
    found = read_project(path, env, values.get("encoding")) if path else Project()
    values = {**found.settings, **values}
    # An empty flag, as in --server "", switches off what the project or the environment gives.
    values = {name: value for name, value in values.items() if value != "" or name in SELECTION}
    return RunOptions(project=found, **values)
