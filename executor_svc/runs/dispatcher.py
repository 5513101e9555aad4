"""Claims runs for this replica, holds their leases, and writes their events in batches."""

import asyncio
import time
from collections.abc import Callable

from executor_svc.runs import metrics
from executor_svc.runs.execution import Execution, Resources
from executor_svc.runs.periodic_task import PeriodicTask
from executor_svc.store.models import Abort, FailedPart

_CLAIMED_AT_ONCE = 8
"""Few, so that a burst of runs spreads over the replicas."""
_BATCH_SECONDS = 0.1
"""How long an event may wait for others to share its commit."""
_FINAL_WRITE_SECONDS = 3


class Dispatcher:
    def __init__(self, resources: Resources, on_written: Callable[[str], None]) -> None:
        self._resources, self._store, self._setup = resources, resources.store, resources.setup
        self._on_written = on_written
        self._lease = self._setup.lease_seconds
        self._running: dict[Execution, asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()
        self._draining = False
        self._grace_period = self._setup.grace_period()
        self.claiming = PeriodicTask(self._claim, self._setup.poll_seconds)
        self.writing = PeriodicTask(self._write, self._setup.poll_seconds * 10)
        self._renewing = PeriodicTask(
            self._renew, min(2 * self._setup.poll_seconds, self._lease / 4)
        )
        self.tasks = [self.claiming, self.writing, self._renewing]

    def start(self, execution: Execution) -> None:
        self._running[execution] = asyncio.create_task(self._execute(execution))

    def cancel(self, run: str) -> None:
        for execution in self._running:
            if execution.lease.info.id == run:
                execution.stop(None)

    async def drain(self, grace: float) -> None:
        """Let the runs end. Those that take too long go back to the queue, if they may."""
        self._draining = True
        async with self._turn:
            if self._running:
                max_wait = grace - min(_FINAL_WRITE_SECONDS, grace / 2)
                await asyncio.wait(self._running.values(), timeout=max_wait)
        for execution in self._running:
            execution.stop(Abort(FailedPart.EXECUTOR, "its executor was stopped"))
        if self._running:
            _, late = await asyncio.wait(self._running.values(), timeout=_FINAL_WRITE_SECONDS)
            for task in late:
                task.cancel()

    async def _claim(self) -> None:
        most = min(_CLAIMED_AT_ONCE, self._setup.max_runs - len(self._running))
        if self._draining or most <= 0:
            return
        async with self._turn:
            leases = await self._store.write(lambda r: r.leases.claim(most, self._lease))
            for lease in leases:
                if not lease.info.live:
                    self.start(Execution(lease, self._resources, self.writing.wake))
        if len(leases) == most:
            self.claiming.wake()

    async def _execute(self, execution: Execution) -> None:
        try:
            with metrics.ACTIVE.track_inprogress():
                await execution.run()
        finally:
            del self._running[execution]
            self.claiming.wake()

    async def _renew(self) -> None:
        if not (running := list(self._running)):
            return
        leases, asked_at = [execution.lease for execution in running], time.monotonic()
        stop = await self._store.write(
            lambda r: r.leases.renew(leases, self._lease, self._grace_period)
        )
        for execution in running:
            if (name := execution.lease.name) in stop:
                execution.stop(stop[name])
            else:
                execution.renewed(asked_at)

    async def _write(self) -> None:
        await asyncio.sleep(_BATCH_SECONDS)
        if batch := [(each, dict(each.unwritten)) for each in self._running if each.unwritten]:
            news = [(execution.lease, events) for execution, events in batch]
            await self._store.write(lambda r: r.leases.record(news))
            for execution, events in batch:
                execution.written(events)
                self._on_written(execution.lease.info.id)
