"""The result of a whole run: its cases, the one verdict on them all, and its summary."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from trodden.reports.evidence import Evidence
from trodden.reports.json_report import VERSION, Document, describe_case, describe_usage
from trodden.results import GREEN, CaseRun, format_duration, plural
from trodden_core.rpc.blobs import BlobFolder
from trodden_core.v1.planner_pb2 import Usage
from trodden_core.v1.result_pb2 import CaseResult

_STATUSES = ("passed", "healed", "failed", "blocked", "skipped")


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
        """Green only if there was something to run, all of it ran, and all of it was green."""
        statuses = {case.status for case in self.cases}
        if "failed" in statuses:
            return "failed"
        if self.interrupted or self.report_error or not statuses or not statuses.issubset(GREEN):
            return "blocked"
        return "healed" if "healed" in statuses else "passed"

    @property
    def exit_code(self) -> int:
        return {"failed": 1, "blocked": 3}.get(self.status, 0)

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
        return {status: counted[status] for status in _STATUSES}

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

    def to_dict(self) -> Document:
        """The content of report.json. Its file paths are relative to the report's folder."""
        return self.describe(Evidence(self.blobs))

    def describe(self, evidence: Evidence) -> Document:
        """The same, adding each file that it names to `evidence`."""
        return {
            "version": VERSION,
            "status": self.status,
            "exit_code": self.exit_code,
            "summary": self.summary(),
            "started": self.started.astimezone().isoformat(timespec="seconds"),
            "interrupted": self.interrupted,
            "counts": {**self.counts(), "flaky": sum(case.flaky for case in self.cases)},
            "duration_ms": self.duration_ms,
            **describe_usage(self.usage),
            "cases": [describe_case(case, evidence) for case in self.cases],
        }
