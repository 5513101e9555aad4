"""The state transitions of a run's locked row, each recorded as an event."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from executor_svc.store.database import Transaction
from executor_svc.store.encryption import WrongKey
from executor_svc.store.models import CANCELLED, Change, FailedPart
from executor_svc.store.tables import events, runs
from trodden_core.datamodel.outcomes import cut_short
from trodden_core.rpc.telemetry import trace_id_of
from trodden_core.v1 import run_pb2
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CaseResult

QUEUED = runs.c.state == run_pb2.RUN_STATE_QUEUED
RUNNING = runs.c.state == run_pb2.RUN_STATE_RUNNING

_NO_LEASE = dict.fromkeys(["device", "slot", "epoch", "lease_until"])
_NO_JOB = dict.fromkeys(["sealed", "outline", "need", "traceparent"])
_UPDATE = sa.update(runs).where(runs.c.id == sa.bindparam("run"))
_ADD_EVENTS = sa.insert(events)
_DROP_EVENTS = sa.delete(events).where(
    events.c.run == sa.bindparam("run"),
    events.c.sequence.in_(sa.bindparam("sequences", expanding=True)),
)


class RunRow:
    def __init__(self, tx: Transaction, row: Any) -> None:
        self._tx = tx
        self.columns = row
        self.info = run_pb2.RunInfo.FromString(row.info)
        self.sequence: int = row.sequence

    def record(self, numbered: Mapping[int, bytes]) -> None:
        """Add events by their sequences. One that is there already is replaced."""
        if not numbered:
            return
        run = self.info.id
        if again := [sequence for sequence in numbered if sequence <= self.sequence]:
            self._tx.execute(_DROP_EVENTS, {"run": run, "sequences": again})
        rows = [{"run": run, "sequence": number, "event": numbered[number]} for number in numbered]
        self._tx.execute(_ADD_EVENTS, rows)
        self.sequence = max(self.sequence, *numbered)

    def set(self, **columns: object) -> None:
        self._tx.execute(_UPDATE, {"run": self.info.id, "sequence": self.sequence, **columns})

    def wait(self, why: str, restarted_by: FailedPart | None = None, **columns: object) -> None:
        self.info.state, self.info.detail = run_pb2.RUN_STATE_QUEUED, why
        self._announce(_NO_LEASE | columns, restarted_by=restarted_by)

    def start(self, agent: str, url: str, **lease: object) -> None:
        info = self.info
        info.state, info.agent, info.device, info.detail = run_pb2.RUN_STATE_RUNNING, agent, url, ""
        info.starts += 1
        info.started_at.FromMilliseconds(round(self._tx.now * 1000))
        self._announce({"unsuited_since": None, **lease})

    def finish(self, result: CaseResult, *, cancelled: bool = False) -> None:
        info = self.info
        info.state = run_pb2.RUN_STATE_CANCELLED if cancelled else run_pb2.RUN_STATE_FINISHED
        info.name, info.status, info.detail = result.name, result.status, result.error
        result.trace_id = trace_id_of(self.columns.traceparent or "")
        info.ended_at.FromMilliseconds(round(self._tx.now * 1000))
        self._announce({**_NO_LEASE, **_NO_JOB, "ended_at": self._tx.now}, result)

    def block(self, why: str) -> None:
        """Ends it as blocked, with the steps that its events report."""
        outline = CaseResult(name=self.info.name)
        with suppress(WrongKey):
            outline.ParseFromString(self._tx.seal.open(self.columns.outline, self.info.id))
        result = cut_short(outline, why, self.told())
        self.finish(result, cancelled=why == CANCELLED)

    def told(self) -> list[RunEvent]:
        query = sa.select(events.c.event).where(events.c.run == self.info.id)
        found = self._tx.execute(query.order_by(events.c.sequence)).scalars()
        return [RunEvent.FromString(event) for event in found]

    def _announce(
        self,
        columns: Mapping[str, object],
        result: CaseResult | None = None,
        restarted_by: FailedPart | None = None,
    ) -> None:
        info = self.info
        news = [RunEvent(run=info), *([RunEvent(result=result)] if result else [])]
        self.record({n: e.SerializeToString() for n, e in enumerate(news, self.sequence + 1)})
        self.set(info=info.SerializeToString(), state=info.state, status=info.status, **columns)
        self._tx.changes.append(Change(news[0].run, result, restarted_by))


def locked(
    tx: Transaction, *where: sa.ColumnElement[bool], limit: int | None = None, skip: bool = False
) -> list[RunRow]:
    """Always in the queue's order, so that two replicas cannot wait for each other."""
    query = sa.select(runs).where(*where).order_by(runs.c.rank, runs.c.number).limit(limit)
    return [RunRow(tx, row) for row in tx.execute(query.with_for_update(skip_locked=skip)).all()]
