"""Queries for executors: claim a run with a device, renew its lease, and end or requeue it.

Every write names its lease, and changes nothing once the run has been taken from that lease.
"""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from executor_svc.store.database import Lock, Transaction
from executor_svc.store.grace_period import GracePeriod
from executor_svc.store.models import CANCELLED, MAX_STARTS, Abort, FailedPart, Lease
from executor_svc.store.pool import FreeDevice, Pool
from executor_svc.store.rows import QUEUED, RUNNING, RunRow, locked
from executor_svc.store.tables import agents, runs
from trodden_core.datamodel.outcomes import steps_told
from trodden_core.datamodel.placement import Need
from trodden_core.v1.result_pb2 import STATUS_FAILED, CaseResult

Name = tuple[str, int]

_BATCH = 200
_SEE_THE_POOL = "`trodden devices --server` lists the pool"
_ANY_QUEUED = sa.select(runs.c.number).where(QUEUED).limit(1)
_NEEDS = sa.select(runs.c.need).where(QUEUED).distinct()
_FIRST_IN_LINE = (
    sa.select(runs.c.rank, runs.c.number, runs.c.need)
    .where(QUEUED, runs.c.need == sa.bindparam("need"))
    .order_by(runs.c.rank, runs.c.number)
    .limit(sa.bindparam("most"))
)
_HELD = (
    sa.select(runs.c.id, runs.c.info, runs.c.sequence, runs.c.epoch, runs.c.cancelled)
    .where(runs.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(runs.c.rank, runs.c.number)
    .with_for_update()
)
_SILENT_EXECUTOR = Abort(FailedPart.EXECUTOR, "its executor stopped answering")


class Leases:
    def __init__(self, tx: Transaction) -> None:
        self._tx, self._pool = tx, Pool(tx)

    def claim(self, most: int, seconds: float) -> list[Lease]:
        """The most urgent runs for which a device is free, the oldest first."""
        tx = self._tx
        if tx.execute(_ANY_QUEUED).first() is None:
            return []
        tx.lock(Lock.LEASING)
        if not (free_devices := self._pool.free_devices()):
            return []
        needs = {text: Need.parse(text) for text in tx.execute(_NEEDS).scalars()}
        suited = {
            text: [each for each in free_devices if need.suits(each.agent, each.device)]
            for text, need in needs.items()
        }
        line = [
            tuple(row)
            for text in needs
            if suited[text]
            for row in tx.execute(_FIRST_IN_LINE, {"need": text, "most": most})
        ]
        leases: list[Lease] = []
        for _, number, text in sorted(line):
            free = [each for each in suited[text] if each.slot is not None]
            if free and len(leases) < most:
                for row in locked(tx, runs.c.number == number, QUEUED):
                    leases.append(self._lease(row, min(free, key=_preference), seconds))
        return leases

    def of(self, run: str) -> Lease | None:
        """The lease that a run has now."""
        if not (row := self._tx.execute(sa.select(runs).where(runs.c.id == run, RUNNING)).first()):
            return None
        info = RunRow(self._tx, row).info
        agent = sa.select(agents.c.address).where(agents.c.name == info.agent)
        address = self._tx.execute(agent).scalar_one()
        return Lease(info, row.sealed, row.traceparent, address, row.slot, row.epoch, row.sequence)

    def renew(
        self, leases: Sequence[Lease], seconds: float, grace_period: GracePeriod
    ) -> dict[Name, Abort | None]:
        """Returns the leases that must stop: why, or None if the run has been cancelled."""
        held = self._held(leases)
        until = {"lease_until": self._tx.now + seconds}
        self._tx.execute(sa.update(runs).where(runs.c.id.in_([run for run, _ in held])), until)
        agents = {lease.info.agent for lease in leases}
        silent = self._pool.silent(agents, grace_period.moment(self._tx.now))
        stop: dict[Name, Abort | None] = {}
        for name, agent in ((lease.name, lease.info.agent) for lease in leases):
            if name not in held:
                stop[name] = _SILENT_EXECUTOR
            elif held[name].columns.cancelled:
                stop[name] = None
            elif agent in silent:
                stop[name] = Abort(FailedPart.AGENT, f"the device agent {agent} fell silent")
        return stop

    def allow_actions(self, lease: Lease, seconds: float) -> bool:
        """Note that the run may have acted from now on, unless it is no longer this lease's."""
        mine = (runs.c.id == lease.info.id) & (runs.c.epoch == lease.epoch) & ~runs.c.cancelled
        acted = {"acted": True, "lease_until": self._tx.now + seconds}
        return bool(self._tx.execute(sa.update(runs).where(mine), acted).rowcount)

    def record(self, news: Sequence[tuple[Lease, Mapping[int, bytes]]]) -> None:
        held = self._held([lease for lease, _ in news])
        for lease, events in news:
            if row := held.get(lease.name):
                row.record(events)
                row.set()

    def end(
        self, lease: Lease, events: Mapping[int, bytes], outcome: CaseResult | Abort | str
    ) -> None:
        """With a result, with an abort that it may recover from, or blocked for a reason."""
        if isinstance(outcome, Abort):
            self._tx.lock(Lock.LEASING)
        for row in locked(self._tx, runs.c.id == lease.info.id, runs.c.epoch == lease.epoch):
            row.record(events)
            if isinstance(outcome, CaseResult):
                row.finish(outcome)
            elif isinstance(outcome, Abort):
                self._recover(row, outcome)
            else:
                row.block(outcome)

    def recover_expired(self, grace_period: GracePeriod) -> None:
        expired = runs.c.lease_until < grace_period.moment(self._tx.now)
        for row in locked(self._tx, RUNNING, expired, limit=_BATCH, skip=True):
            self._recover(row, _SILENT_EXECUTOR)

    def review_queue(self, max_wait: float) -> None:
        """Tell the runs that no device suits, and block those that have waited long enough."""
        tx, since = self._tx, runs.c.unsuited_since
        for text in tx.execute(_NEEDS).scalars().all():
            lack = self._pool.lack(Need.parse(text))
            due = since.is_(None) | (since <= tx.now - max_wait) if lack else since.is_not(None)
            for row in locked(tx, QUEUED, runs.c.need == text, due, limit=_BATCH, skip=True):
                if lack and row.columns.unsuited_since is not None:
                    row.block(f"The run waited {max_wait:g} s, but {lack}; {_SEE_THE_POOL}")
                else:
                    row.wait(lack, unsuited_since=tx.now if lack else None)

    def _held(self, leases: Sequence[Lease]) -> dict[Name, RunRow]:
        names = {lease.name for lease in leases}
        rows = self._tx.execute(_HELD, {"ids": [run for run, _ in names]}).all()
        found = {(row.id, row.epoch): row for row in rows}
        return {name: RunRow(self._tx, found[name]) for name in found if name in names}

    def _lease(self, row: RunRow, free_device: FreeDevice, seconds: float) -> Lease:
        slot = free_device.slot or 0
        free_device.held.add(slot)
        epoch = self._pool.next_epoch(free_device)
        lease = {"device": free_device.id, "slot": slot, "epoch": epoch}
        row.start(
            free_device.agent, free_device.device.url, lease_until=self._tx.now + seconds, **lease
        )
        job = row.columns
        return Lease(
            row.info, job.sealed, job.traceparent, free_device.address, slot, epoch, row.sequence
        )

    def _recover(self, row: RunRow, abort: Abort) -> None:
        run, reason = row.columns, abort.reason
        if abort.unreachable:
            self._pool.mark_offline(row.info.agent)
        if run.cancelled:
            row.block(CANCELLED)
        elif abort.failed_part is FailedPart.DEVICE and not self._pool.rest(
            run.device, Need.parse(run.need)
        ):
            row.block(reason)
        elif row.info.live and abort.failed_part is not FailedPart.DEVICE:
            row.block(f"The session was cut short, since {reason}")
        elif any(step.status == STATUS_FAILED for step in steps_told(row.told())):
            # A second start could pass, and hide what the first has found.
            row.block(f"A step failed, and then the run was cut short, since {reason}")
        elif run.acted and not run.restartable:
            row.block(
                f"The run was cut short, since {reason}. It may have acted, so it was not started "
                "again; `restartable: true` in the case allows that"
            )
        elif row.info.starts >= MAX_STARTS:
            row.block(f"The run was given up after {MAX_STARTS} starts; the last time, {reason}")
        else:
            row.wait(f"it starts again, since {reason}", abort.failed_part)


def _preference(free_device: FreeDevice) -> tuple[int, float, int]:
    """Spare the devices that few others can replace; then take the emptiest and longest idle."""
    return (
        len(free_device.device.labels),
        len(free_device.held) / free_device.device.slots,
        free_device.epoch,
    )
