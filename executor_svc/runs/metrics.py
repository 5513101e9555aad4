"""Counts and logs what happens to runs, and measures the queue and the pool."""

import logging
from collections import Counter as Tally
from collections.abc import Sequence

from prometheus_client import Counter, Gauge, Histogram

from executor_svc.store.models import Change, FailedPart
from trodden_core.cases.priorities import PRIORITIES, USUAL
from trodden_core.datamodel.enums import PLATFORMS, STATUSES
from trodden_core.datamodel.placement import DEVICE_STATES, platform_of
from trodden_core.v1 import pool_pb2, run_pb2

RUNS = Counter("trodden_runs", "Runs that have ended, by verdict.", ["status"])
RESTARTS = Counter("trodden_run_restarts", "Runs queued again, by what failed.", ["cause"])
REFUSALS = Counter("trodden_queue_refusals", "Runs refused because the queue was full.")
WAIT = Histogram(
    "trodden_queue_wait_seconds",
    "Time from a run's submission to its first start.",
    ["priority"],
    buckets=(0.1, 0.5, 1, 5, 15, 60, 300, 900, 3600, 4 * 3600),
)
ACTIVE = Gauge("trodden_runs_active", "Runs that this replica is carrying out.")
DEPTH = Gauge("trodden_queue_depth", "Queued runs, in the whole pool.", ["priority"])
OLDEST = Gauge("trodden_queue_oldest_seconds", "Age of the oldest queued run, in the whole pool.")
DEVICES = Gauge("trodden_devices", "Devices' slots, in the whole pool.", ["platform", "state"])

_log = logging.getLogger("executor_svc.runs")


def start_at_zero() -> None:
    """So that a series' first rise counts as one."""
    for status in ("passed", "healed", "failed", "blocked", "cancelled"):
        RUNS.labels(status)
    for failed_part in FailedPart:
        RESTARTS.labels(failed_part)
    for priority in PRIORITIES:
        WAIT.labels(priority)


def note(change: Change) -> None:
    info = change.info
    if change.restarted_by:
        RESTARTS.labels(change.restarted_by).inc()
        fields = {"run_id": info.id, "cause": change.restarted_by}
        _log.info("run queued again", extra={"fields": fields})
    elif info.state == run_pb2.RUN_STATE_RUNNING:
        if info.starts == 1:
            waited = info.started_at.ToMilliseconds() - info.submitted_at.ToMilliseconds()
            WAIT.labels(info.priority or USUAL).observe(waited / 1000)
    elif info.status:
        cancelled = info.state == run_pb2.RUN_STATE_CANCELLED
        status = "cancelled" if cancelled else STATUSES.word(info.status)
        RUNS.labels(status).inc()
        _log.info("run ended", extra={"fields": {"run_id": info.id, "status": status}})


def measure(depths: dict[str, int], oldest: float, pool: Sequence[pool_pb2.PoolDevice]) -> None:
    for priority, depth in depths.items():
        DEPTH.labels(priority).set(depth)
    OLDEST.set(oldest)
    slots: Tally[tuple[str, str]] = Tally()
    for each in pool:
        platform, state = platform_of(each.device.url), DEVICE_STATES.word(each.state)
        slots[platform, "busy"] += len(each.runs)
        slots[platform, state] += max(0, each.device.slots - len(each.runs))
    for platform in PLATFORMS.values:
        for state in DEVICE_STATES.values:
            DEVICES.labels(platform, state).set(slots[platform, state])
