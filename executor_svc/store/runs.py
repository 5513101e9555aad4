"""Queries for clients: submit, read, list, cancel and delete runs."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from executor_svc.store.database import Lock, Transaction
from executor_svc.store.models import (
    CANCELLED,
    FileMissing,
    KeyTaken,
    NoSuchRun,
    QueueFull,
    Submission,
)
from executor_svc.store.pool import Pool
from executor_svc.store.rows import QUEUED, RUNNING, locked
from executor_svc.store.tables import events, files, runs
from trodden_core.cases.priorities import PRIORITIES, USUAL
from trodden_core.datamodel.outcomes import ENDED
from trodden_core.v1 import run_pb2
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.run_pb2 import RunInfo

_BATCH = 200
_HEAD = sa.select(runs.c.sequence, runs.c.state).where(runs.c.id == sa.bindparam("run"))
_EVENTS = (
    sa.select(events.c.sequence, events.c.event)
    .where(events.c.run == sa.bindparam("run"), events.c.sequence > sa.bindparam("after"))
    .order_by(events.c.sequence)
    .limit(_BATCH)
)


@dataclass(frozen=True)
class Page:
    events: list[tuple[int, bytes]]
    more: bool


class Runs:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def submit(self, new: Submission, limit: int) -> RunInfo:
        tx = self._tx
        digests = tx.seal.digests(new.job)
        tx.lock(Lock.SUBMITTING)
        key = hashlib.sha256(new.info.key.encode()).hexdigest() if new.info.key else None
        if key and (same := tx.execute(sa.select(runs).where(runs.c.key == key)).first()):
            if same.digest not in digests:
                raise KeyTaken(f"the key belongs to run {same.id}, which has another job")
            return RunInfo.FromString(same.info)
        for digest, name in new.files.items():
            if not self._touch(digest):
                raise FileMissing(name)
        if tx.execute(sa.select(sa.func.count()).where(QUEUED)).scalar_one() >= limit:
            raise QueueFull(
                f"the queue is full, at its limit of {limit:,} runs (TRODDEN_QUEUE_LIMIT); "
                "submit again when some have ended"
            )
        new.info.submitted_at.FromMilliseconds(round(tx.now * 1000))
        columns = {
            "id": new.info.id,
            "key": key,
            "digest": digests[0],
            "info": new.info.SerializeToString(),
            "state": run_pb2.RUN_STATE_QUEUED,
            "status": 0,
            "rank": PRIORITIES.index(new.info.priority or USUAL),
            "sequence": 0,
            "submitted_at": tx.now,
            "sealed": tx.seal.close(new.job, new.info.id),
            "outline": tx.seal.close(new.outline.SerializeToString(), new.info.id),
            "need": new.need.dump(),
            "traceparent": new.traceparent,
            "restartable": new.restartable,
        }
        tx.execute(sa.insert(runs), columns)
        (row,) = locked(tx, runs.c.id == new.info.id)
        lack = Pool(tx).lack(new.need)
        row.wait(lack, unsuited_since=tx.now if lack else None)
        return row.info

    def cancel(self, run: str) -> RunInfo:
        for row in locked(self._tx, runs.c.id == run):
            if row.info.state == run_pb2.RUN_STATE_QUEUED:
                row.block(CANCELLED)
            elif row.info.state == run_pb2.RUN_STATE_RUNNING:
                row.set(cancelled=True)
            return row.info
        raise NoSuchRun(run)

    def get(self, run: str) -> tuple[RunInfo, CaseResult | None]:
        query = sa.select(runs.c.info, runs.c.sequence).where(runs.c.id == run)
        if (row := self._tx.execute(query).first()) is None:
            raise NoSuchRun(run)
        info = RunInfo.FromString(row.info)
        last = self.events(run, row.sequence - 1).events if info.state in ENDED else None
        return info, RunEvent.FromString(last[-1][1]).result if last else None

    def page(
        self, states: Sequence[int], statuses: Sequence[int], before: int | None, size: int
    ) -> list[tuple[int, RunInfo]]:
        query = sa.select(runs.c.number, runs.c.info).order_by(runs.c.number.desc()).limit(size)
        if states:
            query = query.where(runs.c.state.in_(set(states)))
        if statuses:
            query = query.where(runs.c.status.in_(set(statuses)))
        if before is not None:
            query = query.where(runs.c.number < before)
        return [(number, RunInfo.FromString(info)) for number, info in self._tx.execute(query)]

    def events(self, run: str, after: int) -> Page:
        """The next ones, and an ended run's result in any case."""
        found = self._tx.execute(_EVENTS, {"run": run, "after": after}).all()
        if not found:
            if (head := self._tx.execute(_HEAD, {"run": run}).first()) is None:
                raise NoSuchRun(run)
            if head.state in ENDED:
                after = min(after, head.sequence - 1)
                found = self._tx.execute(_EVENTS, {"run": run, "after": after}).all()
        return Page([(sequence, event) for sequence, event in found], len(found) == _BATCH)

    def latest(self, ids: Collection[str]) -> dict[str, int | None]:
        """The sequence of each run's last event, or None if it has ended."""
        query = sa.select(runs.c.id, runs.c.sequence, runs.c.state).where(runs.c.id.in_(ids))
        return {run: None if state in ENDED else n for run, n, state in self._tx.execute(query)}

    def backlog(self) -> tuple[dict[str, int], float]:
        """How many runs are queued at each priority, and the oldest one's age in seconds."""
        query = sa.select(runs.c.rank, sa.func.count(), sa.func.min(runs.c.submitted_at))
        rows = self._tx.execute(query.where(QUEUED).group_by(runs.c.rank)).all()
        depths = dict.fromkeys(PRIORITIES, 0) | {PRIORITIES[rank]: n for rank, n, _ in rows}
        return depths, max((self._tx.now - oldest for *_, oldest in rows), default=0)

    def add_files(self, digests: Sequence[str]) -> None:
        self._tx.lock(Lock.SUBMITTING)
        for digest in digests:
            if not self._touch(digest):
                self._tx.execute(sa.insert(files).values(sha256=digest, used_at=self._tx.now))

    def add_embedded(self, info: RunInfo, result: CaseResult, kept: int) -> list[str]:
        """Note a run that a command's own executor has ended. Returns those pushed out by it."""
        tx, ended = self._tx, info.ended_at.ToMilliseconds() / 1000
        columns = {"id": info.id, "info": info.SerializeToString(), "state": info.state}
        times = {"submitted_at": ended, "ended_at": ended}
        constants = {"status": info.status, "rank": 0, "sequence": 1, "embedded": True}
        tx.execute(sa.insert(runs), columns | times | constants)
        event = RunEvent(result=result).SerializeToString()
        tx.execute(sa.insert(events), {"run": info.id, "sequence": 1, "event": event})
        newest = sa.select(runs.c.id).where(runs.c.embedded).order_by(runs.c.number.desc())
        old = list(tx.execute(newest.offset(kept)).scalars())
        self.forget(old)
        return old

    def older_than(self, seconds: float) -> list[str]:
        query = sa.select(runs.c.id).where(runs.c.ended_at < self._tx.now - seconds).limit(_BATCH)
        return list(self._tx.execute(query).scalars())

    def forget(self, ids: Collection[str]) -> None:
        if ids:
            self._tx.execute(sa.delete(events).where(events.c.run.in_(ids)))
            self._tx.execute(sa.delete(runs).where(runs.c.id.in_(ids)))

    def forget_files(self, seconds: float) -> list[str]:
        """Those unused for so long, unless a run that has not ended may need them."""
        tx = self._tx
        tx.lock(Lock.SUBMITTING)
        oldest = tx.execute(sa.select(sa.func.min(runs.c.submitted_at)).where(QUEUED | RUNNING))
        unused = files.c.used_at < min(tx.now - seconds, oldest.scalar() or tx.now)
        digests = list(tx.execute(sa.select(files.c.sha256).where(unused)).scalars())
        tx.execute(sa.delete(files).where(unused))
        return digests

    def _touch(self, digest: str) -> bool:
        touch = sa.update(files).where(files.c.sha256 == digest).values(used_at=self._tx.now)
        return bool(self._tx.execute(touch).rowcount)
