"""The outcome of one of the doctor's checks, with its remedy."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    ABSENT = "absent"
    """Not there, and not asked for."""
    FAILED = "failed"


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    state: State
    detail: str
    remedy: str = ""
    log: str = ""
    """What the app itself said, which is shown but not saved."""
