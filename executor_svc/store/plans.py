"""The plan cache. It only saves calls, so a store that cannot be used is an empty one."""

import logging
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from alembic.util import CommandError
from sqlalchemy import Engine, delete, insert, select
from sqlalchemy.exc import SQLAlchemyError

from executor_svc.store.database import open_database
from executor_svc.store.tables import plans

KEPT_SECONDS = 90 * 24 * 3600

_log = logging.getLogger(__name__)


class PlanCache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        self._warned = False

    def get(self, key: str) -> bytes | None:
        with self._forgiving(), self._open().connect() as connection:
            if answer := connection.scalar(select(plans.c.answer).where(plans.c.key == key)):
                return bytes(answer)
        return None

    def change(self, keep: Mapping[str, bytes], drop: Collection[str]) -> None:
        now = time.time()
        rows = [{"key": key, "answer": answer, "passed_at": now} for key, answer in keep.items()]
        with self._forgiving(), self._open().begin() as connection:
            stale = plans.c.passed_at < now - KEPT_SECONDS
            connection.execute(delete(plans).where(plans.c.key.in_([*keep, *drop]) | stale))
            if rows:
                connection.execute(insert(plans), rows)

    def _open(self) -> Engine:
        with self._opening:
            self._engine = self._engine or open_database(self._path)
            return self._engine

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, CommandError, OSError) as error:
            if not self._warned:
                cause = getattr(error, "orig", error)
                _log.warning("the plan cache in %s cannot be used: %s", self._path, cause)
            self._warned = True
