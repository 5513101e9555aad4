"""An executor's stores, queue limits and timeouts, embedded or deployed."""

from dataclasses import dataclass, replace
from pathlib import Path

from executor_svc.runs.history import ARTIFACTS, DATABASE
from executor_svc.store.access import IN_MEMORY
from executor_svc.store.encryption import new_key
from executor_svc.store.grace_period import GracePeriod
from trodden_core.datamodel.placement import MAX_SLOTS

_NEVER = 1e6
_POLLS_TO_COME_BACK = 6
"""Time for a lease to be renewed and for an agent to call again, after an outage."""


@dataclass(frozen=True)
class Setup:
    """`ExecutorSettings` describes the fields that a person can set."""

    database: str | Path
    evidence: str | Path
    keys: list[str]
    keep_seconds: float
    queue_limit: int
    max_runs: int
    lease_seconds: float
    heartbeat_seconds: float
    device_wait_seconds: float
    poll_seconds: float
    """How soon it notices what another replica has done."""
    home: Path | None = None
    """For an embedded executor: where plans and ended runs outlast it."""

    @classmethod
    def embedded(cls, folder: Path, home: Path) -> "Setup":
        """The queue of one process: nothing else can take it over, so it need not touch the disk,
        and a laptop that sleeps loses no lease."""
        return cls(
            database=IN_MEMORY,
            evidence=folder,
            keys=[new_key()],
            keep_seconds=600,
            queue_limit=MAX_SLOTS,
            max_runs=MAX_SLOTS,
            lease_seconds=_NEVER,
            heartbeat_seconds=_NEVER / 2,
            device_wait_seconds=0,
            poll_seconds=60,
            home=home,
        )

    def grace_period(self) -> GracePeriod:
        return GracePeriod(_POLLS_TO_COME_BACK * self.poll_seconds)

    def for_history(self, home: Path) -> "Setup":
        """For reading the runs in the home folder. It starts and deletes none."""
        stores = replace(self, database=home / DATABASE, evidence=home / ARTIFACTS)
        return replace(stores, max_runs=0, keep_seconds=1e12, device_wait_seconds=_NEVER)
