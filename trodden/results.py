"""What a run leaves behind: each case's result, and the one verdict on them all."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from trodden_core.datamodel.enums import STATUSES
from trodden_core.rpc.blobs import BlobFolder
from trodden_core.v1.planner_pb2 import Usage
from trodden_core.v1.result_pb2 import CaseResult

GREEN = ("passed", "healed")
STATUS_WORDS = ("passed", "healed", "failed", "blocked", "skipped")


class ScriptState(StrEnum):
    """What a run did to a case's script."""

    RECORDED = "recorded"
    UPDATED = "updated"
    PROPOSED = "proposed"
    UNCHANGED = "unchanged"
    NOT_SAVED = "not_saved"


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


@dataclass
class RunResult:
    """The cases of one run. `blobs` holds the pictures and videos that they name."""

    cases: list[CaseRun]
    blobs: BlobFolder
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    interrupted: bool = False
    report_error: str = ""
    """Why the reports could not be written. A run that leaves none is not green."""

    @property
    def status(self) -> str:
        return self._verdict()[0]

    @property
    def exit_code(self) -> int:
        return self._verdict()[1]

    def _verdict(self) -> tuple[str, int]:
        """Green only if there was something to run, all of it ran, and all of it was green."""
        statuses = {case.status for case in self.cases}
        if "failed" in statuses:
            return "failed", 1
        if self.interrupted or self.report_error or not statuses or not statuses.issubset(GREEN):
            return "blocked", 3
        return ("healed" if "healed" in statuses else "passed"), 0

    @property
    def duration_ms(self) -> int:
        """The time of every attempt at every case."""
        return sum(result.duration_ms for result in self._results())

    @property
    def usage(self) -> Usage:
        """What every attempt at every case cost."""
        usages = [result.usage for result in self._results()]
        return Usage(
            model_calls=sum(usage.model_calls for usage in usages),
            prompt_tokens=sum(usage.prompt_tokens for usage in usages),
            completion_tokens=sum(usage.completion_tokens for usage in usages),
            model_ms=sum(usage.model_ms for usage in usages),
        )

    def _results(self) -> list[CaseResult]:
        return [result for case in self.cases for result in (*case.attempts, case.result)]

    def counts(self) -> dict[str, int]:
        """How many cases have each status."""
        counted = Counter(case.status for case in self.cases)
        return {status: counted[status] for status in STATUS_WORDS}

    def summary(self) -> str:
        """One line, such as "3 cases: 2 passed, 1 failed in 4.2 s, 0 model calls"."""
        if not self.cases:
            return "Interrupted before any case ran" if self.interrupted else "No case ran"
        tally = ", ".join(f"{n} {status}" for status, n in self.counts().items() if n)
        if flaky := sum(case.flaky for case in self.cases):
            tally += f" ({flaky} flaky)"
        time = format_duration(self.duration_ms)
        calls = plural(self.usage.model_calls, "model call")
        line = f"{plural(len(self.cases), 'case')}: {tally} in {time}, {calls}"
        return f"{line}; interrupted" if self.interrupted else line

    def to_dict(self) -> dict[str, Any]:
        """The content of report.json. Its file paths are relative to the report's folder."""
        from trodden.reports.document import describe_run
        from trodden.reports.evidence import Evidence

        return describe_run(self, Evidence(self.blobs))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def format_duration(ms: int) -> str:
    if ms < 1000:
        return f"{ms} ms"
    if ms < 59_950:
        return f"{ms / 1000:.1f} s"
    minutes, seconds = divmod(round(ms / 1000), 60)
    return f"{minutes} min {seconds} s"
