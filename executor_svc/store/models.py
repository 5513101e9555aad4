"""The store's data classes and errors. Importing this loads no SQL library."""

from dataclasses import dataclass
from enum import StrEnum

from trodden_core.datamodel.placement import Need
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.run_pb2 import RunInfo

CANCELLED = "The run was cancelled"
MAX_STARTS = 5
"""A run that kills whatever takes it must not go round for ever."""


class StoreError(OSError):
    """The database or the evidence store cannot be used now."""


class NoSuchRun(Exception):
    def __init__(self, run: str) -> None:
        super().__init__(f"there is no run {run[:40]!r}; it may have been pruned")


class QueueFull(Exception):
    pass


class KeyTaken(Exception):
    """Another job was submitted with the same key."""


class FileMissing(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f'the file "{name}" has not been sent')


class FailedPart(StrEnum):
    """The part whose failure aborted a run."""

    EXECUTOR = "executor"
    AGENT = "agent"
    DEVICE = "device"


@dataclass(frozen=True)
class Submission:
    info: RunInfo
    job: bytes
    outline: CaseResult
    """Its result with every step skipped."""
    need: Need
    restartable: bool
    files: dict[str, str]
    """Their names by their digests."""
    traceparent: str


@dataclass(frozen=True)
class Lease:
    """One start of one run, on one slot of a device."""

    info: RunInfo
    sealed: bytes
    traceparent: str
    address: str
    slot: int
    epoch: int
    sequence: int
    """Of the last event before this start's own."""

    @property
    def name(self) -> tuple[str, int]:
        return self.info.id, self.epoch


@dataclass(frozen=True)
class Abort:
    """Why a start ended without a verdict."""

    failed_part: FailedPart
    reason: str
    unreachable: bool = False
    """The agent does not answer, so it gets no run until it is heard from again."""


@dataclass(frozen=True)
class Change:
    """A run has been queued, started or ended."""

    info: RunInfo
    result: CaseResult | None = None
    restarted_by: FailedPart | None = None
