"""The result of one case as the client sees it, and how counts and times are worded."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.enums import STATUSES
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.result_pb2 import ActionResult, CaseResult
from trodden_core.v1.script_pb2 import ScriptStep

GREEN = ("passed", "healed")


class ScriptState(StrEnum):
    """What a run did to a case's script."""

    RECORDED = "recorded"
    UPDATED = "updated"
    PROPOSED = "proposed"
    UNCHANGED = "unchanged"
    NOT_SAVED = "not_saved"


@dataclass(frozen=True)
class RecordedTarget:
    """The screen on which a green run last took an action, which says where its target was."""

    picture: Path
    action: ActionResult


@dataclass
class CaseRun:
    """The executor's result for one case, with what only the client knows."""

    result: CaseResult
    path: Path | None = None
    script_path: Path | None = None
    script_state: ScriptState = ScriptState.NOT_SAVED
    diff: str = ""
    """The unified diff of a heal or a successor."""
    seed: int | None = None
    device: str = ""
    app: str = ""
    mode: str = "auto"
    priority: str = ""
    tags: list[str] = field(default_factory=list)
    attempts: list[CaseResult] = field(default_factory=list)
    """The red results of its other attempts."""
    recorded_pictures: dict[int, Path] = field(default_factory=dict)
    """By step index, from 0: the screen after that step as last seen green."""
    recorded_targets: dict[int, RecordedTarget] = field(default_factory=dict)
    """By step index: the recorded control that a heal or a successor replaces."""
    baselines: list[Path] = field(default_factory=list)
    """The files of visual checks that `trodden accept` would now write."""

    @property
    def name(self) -> str:
        return self.result.name

    @property
    def status(self) -> str:
        """A result that carries no verdict says nothing about the app, so it is blocked."""
        return STATUSES.word(self.result.status) or "blocked"

    @property
    def green(self) -> bool:
        return self.status in GREEN

    @property
    def flaky(self) -> bool:
        return self.green and bool(self.attempts)


def first_change(before: ScriptStep, after: ScriptStep) -> tuple[Action | None, Action | None]:
    """The first action that only the old step has, and the first that only the new one has.

    One that merely opens the way counts only if nothing else has changed.
    """

    def first(step: ScriptStep, other: ScriptStep) -> Action | None:
        known = [describe_action(each.action) for each in other.actions]
        own = [each for each in step.actions if describe_action(each.action) not in known]
        return min(own, key=lambda each: each.reveals).action if own else None

    return first(before, after), first(after, before)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def format_duration(ms: int) -> str:
    if ms < 1000:
        return f"{ms} ms"
    if ms < 59_950:
        return f"{ms / 1000:.1f} s"
    minutes, seconds = divmod(round(ms / 1000), 60)
    return f"{minutes} min {seconds} s"
