"""Stores cached plans in SQL. If the database cannot be used, every lookup is a miss."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import delete, insert, select

from executor_svc.store.database import Database, Lock
from executor_svc.store.models import StoreError
from executor_svc.store.tables import plans

KEPT_SECONDS = 90 * 24 * 3600

_log = logging.getLogger(__name__)


class PlanCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._warned = False

    def get(self, key: str) -> bytes | None:
        with self._ignoring_errors(), self._database.transaction(write=False) as tx:
            if answer := tx.execute(select(plans.c.answer).where(plans.c.key == key)).scalar():
                return bytes(answer)
        return None

    def change(self, keep: Mapping[str, bytes], drop: Collection[str]) -> None:
        with self._ignoring_errors(), self._database.transaction(write=True) as tx:
            tx.lock(Lock.CACHING)
            stale = plans.c.passed_at < tx.now - KEPT_SECONDS
            tx.execute(delete(plans).where(plans.c.key.in_([*keep, *drop]) | stale))
            if rows := [{"key": key, "answer": keep[key], "passed_at": tx.now} for key in keep]:
                tx.execute(insert(plans), rows)

    @contextmanager
    def _ignoring_errors(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if not self._warned:
                _log.warning("plans are not cached, since %s", error)
            self._warned = True
