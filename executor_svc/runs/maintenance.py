"""Periodic maintenance of the store: recovers runs with expired leases, and deletes old ones."""

import asyncio

from executor_svc.runs import metrics
from executor_svc.runs.execution import Resources
from executor_svc.runs.periodic_task import PeriodicTask
from executor_svc.store.artifacts import UPLOADS, evidence_of

_PRUNE_SECONDS = 300


class Maintenance:
    def __init__(self, resources: Resources) -> None:
        self._store, self._artifacts = resources.store, resources.artifacts
        self._setup = setup = resources.setup
        self._grace_period = setup.grace_period()
        self._pruning = PeriodicTask(
            self._prune, min(_PRUNE_SECONDS, max(1, setup.keep_seconds / 2))
        )
        reviewing = PeriodicTask(self._review, min(4 * setup.poll_seconds, setup.lease_seconds / 4))
        self.tasks = [reviewing, self._pruning]

    async def _review(self) -> None:
        store, max_wait = self._store, self._setup.device_wait_seconds
        await store.write(lambda r: r.leases.recover_expired(self._grace_period))
        await store.write(lambda r: r.leases.review_queue(max_wait))
        metrics.measure(*await store.read(lambda r: (*r.runs.backlog(), r.pool.listing())))

    async def _prune(self) -> None:
        store, seconds = self._store, self._setup.keep_seconds
        await store.write(lambda r: r.pool.forget_gone())
        if old := await store.read(lambda r: r.runs.older_than(seconds)):
            # The files go first: without its row, nothing would lead to a run's files.
            for run in old:
                await asyncio.to_thread(self._artifacts.remove, evidence_of(run))
            await store.write(lambda r: r.runs.forget(old))
            self._pruning.wake()
        for digest in await store.write(lambda r: r.runs.forget_files(seconds)):
            await asyncio.to_thread(self._artifacts.remove, UPLOADS, digest)
