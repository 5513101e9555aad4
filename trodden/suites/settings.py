"""The settings that a project file, an environment variable and a flag can each give."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from trodden.errors import InputError
from trodden.files.cases import read_labels
from trodden.files.hosts import read_host
from trodden.files.nodes import Node, Scalar
from trodden.files.text import encoding_named
from trodden_core.text.spelling import did_you_mean


@dataclass(frozen=True)
class Setting:
    key: str
    """In the project file."""
    kind: Literal[
        "text", "texts", "labels", "hosts", "encoding", "path", "flag", "whole", "number", "choice"
    ]
    meaning: str
    range: tuple[float, float] = (0, 0)
    choices: Sequence[str] = ()
    flag: str = ""
    """Where it is not the key."""
    field: str = ""
    """Of `RunOptions`, where it is not the key."""

    @property
    def option(self) -> str:
        return self.field or self.key

    @property
    def variable(self) -> str:
        return f"TRODDEN_{(self.flag or self.key).upper()}"

    def read(self, node: Node, what: str) -> object:
        match self.kind:
            case "texts":
                return tuple(part.words(what) for part in node.one_or_many())
            case "labels":
                return tuple(read_labels(node))
            case "hosts":
                return tuple(read_host(part, what) for part in node.one_or_many())
            case "encoding":
                return encoding_named(node, what)
            case "path":
                return node.file(what)
            case "flag":
                return node.flag(what)
            case "whole":
                return node.whole_number(what, *self.range)
            case "number":
                return node.number(what, *self.range)
            case "choice":
                return node.choice(what, {choice: choice for choice in self.choices})
        return node.words(what)

    def require(self, value: object) -> None:
        """For a value that came as a flag or a keyword."""
        flag, (low, high) = f"--{(self.flag or self.key).replace('_', '-')}", self.range
        if self.kind == "hosts" and isinstance(value, tuple):
            for host in value:
                read_host(Scalar(None, value=host), flag)
        if self.choices and value not in self.choices:
            hint = did_you_mean(str(value), self.choices) or f"; use {', '.join(self.choices)}"
            raise InputError(f'{flag} cannot be "{value}"{hint}')
        if (
            high
            and value is not None
            and not (isinstance(value, int | float) and low <= value <= high)
        ):
            raise InputError(f"{flag} must be from {low:g} to {high:g}")


SETTINGS = (
    Setting(
        "devices", "texts", "The devices to choose from, as URLs.", flag="device", field="device"
    ),
    Setting("labels", "labels", "What every device must have.", flag="label"),
    Setting("every_device", "flag", "Run each case on each device."),
    Setting("workers", "whole", "How many cases run at once.", (1, 1000)),
    Setting("mode", "choice", "How much a run may plan.", choices=("auto", "agent", "replay")),
    Setting("strict", "flag", "Fail a step that had to be healed."),
    Setting("verify", "flag", "Replay a new or healed script before keeping it."),
    Setting("retries", "whole", "Reruns of a red case.", (0, 100)),
    Setting("encoding", "encoding", "Of the files that have no byte-order mark. Default: utf-8."),
    Setting("scripts", "path", "The folder of the scripts. By default, beside each case."),
    Setting("out", "path", "The folder of the reports."),
    Setting("timeout", "number", "Seconds to wait for a page, target or assertion.", (0.001, 3600)),
    Setting("launch_wait", "number", "Seconds that the app may take to start.", (0.001, 3600)),
    Setting("dialogs", "path", "Rules for dialogs that may be dismissed, or a file of them."),
    Setting(
        "permissions", "choice", "The answer to permission prompts.", choices=("allow", "deny")
    ),
    Setting(
        "sign_in_hosts",
        "hosts",
        "Hosts other than the app's on which a secret may be typed.",
        flag="sign_in_host",
    ),
    Setting("pictures", "choice", "few: only of steps that heal or fail.", choices=("all", "few")),
    Setting("video", "whole", "Seconds of video kept of a red run.", (0, 600)),
    Setting("lookup_retries", "whole", "More tries at a target that moves away.", (1, 100)),
    Setting("step_actions", "whole", "Planned actions allowed a step.", (1, 1000)),
    Setting("goal_actions", "whole", "Planned actions allowed a goal.", (1, 10_000)),
    Setting("server", "text", "A deployed executor, as HOST:PORT."),
    Setting("model_url", "text", "An OpenAI-compatible base URL."),
    Setting("model", "text", "The model to ask for.", field="model_name"),
)
# A project file has these too, as defaults that a case's own replace.
_FOR_EVERY_CASE = (Setting("app", "text", ""), Setting("data", "path", ""))


def from_the_environment() -> Iterator[tuple[str, object]]:
    for setting in (*SETTINGS, *_FOR_EVERY_CASE):
        if text := os.environ.get(setting.variable, "").strip():
            several = setting.kind in ("texts", "labels", "hosts")
            what = f"the environment variable {setting.variable}"
            value = tuple(text.split()) if several else setting.read(Scalar(None, value=text), what)
            yield setting.option, value
