"""Everything that a person can set about a run."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from trodden.errors import InputError
from trodden.files.dialogs import read_dialog_rules
from trodden.files.nodes import did_you_mean
from trodden_core.v1 import executor_pb2

MODES = {
    "auto": executor_pb2.MODE_AUTO,
    "agent": executor_pb2.MODE_AGENT,
    "replay": executor_pb2.MODE_REPLAY,
}
_CHOICES = {"mode": tuple(MODES), "permissions": ("allow", "deny"), "pictures": ("all", "few")}
_RANGES = {
    "retries": (0, 100),
    "workers": (1, 1000),
    "timeout": (0.001, 3600),
    "lookup_retries": (1, 100),
    "step_actions": (1, 1000),
    "goal_actions": (1, 10_000),
    "video": (0, 600),
}


def new_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class RunOptions:
    """The flags of `trodden run`, by the same names. None stands for the default."""

    cases: tuple[Path, ...] = ()
    goal: str | None = None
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
    scripts: Path | None = None
    out: Path | None = None
    seed: int = field(default_factory=new_seed)
    timeout: float | None = None
    dialogs: Path | None = None
    permissions: str = "allow"
    pictures: str = "all"
    video: int | None = None
    lookup_retries: int | None = None
    step_actions: int | None = None
    goal_actions: int | None = None
    server: str | None = None
    model_url: str | None = None
    model_name: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                hint = did_you_mean(str(value), choices) or f"; use {', '.join(choices)}"
                raise InputError(f'--{name} cannot be "{value}"{hint}')
        for name, (low, high) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise InputError(f"--{name.replace('_', '-')} must be from {low} to {high}")
        if bool(self.cases) == (self.goal is not None):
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
        return executor_pb2.Options(
            timeout_ms=round((self.timeout or 0) * 1000),
            lookup_retries=self.lookup_retries or 0,
            step_actions=self.step_actions or 0,
            goal_actions=self.goal_actions or 0,
            video_seconds=-1 if self.video == 0 else self.video or 0,
            few_pictures=self.pictures == "few",
            deny_permissions=self.permissions == "deny",
            dialogs=read_dialog_rules(self.dialogs) if self.dialogs else [],
            strict=self.strict,
        )


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
