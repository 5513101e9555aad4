"""Runs database transactions from asynchronous code, on threads that load SQLAlchemy late."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from executor_svc.store.models import Change

if TYPE_CHECKING:
    from executor_svc.store.database import Database
    from executor_svc.store.leases import Leases
    from executor_svc.store.pool import Pool
    from executor_svc.store.runs import Runs

Answer = TypeVar("Answer")

IN_MEMORY = "sqlite://"
_CONNECTIONS = 4


@dataclass(frozen=True)
class Records:
    """The tables, within one transaction."""

    runs: "Runs"
    leases: "Leases"
    pool: "Pool"


class Store:
    """Each call is one transaction, and raises StoreError if the database cannot be used."""

    def __init__(self, place: str | Path, keys: Sequence[str] = ()) -> None:
        self.listeners: list[Callable[[Change], None]] = []
        """Told of what this process has done to runs, once it is committed."""
        self._place, self._keys = place, keys
        self._database: Database | None = None
        self._loading = Lock()
        shared = isinstance(place, str) and not place.startswith("sqlite")
        self._threads = ThreadPoolExecutor(_CONNECTIONS if shared else 1, "trodden-store")

    def database(self) -> "Database":
        """Blocks."""
        with self._loading:
            if self._database is None:
                from executor_svc.store.database import Database

                self._database = Database(self._place, self._keys)
            return self._database

    async def read(self, work: Callable[[Records], Answer]) -> Answer:
        return await self._run(work, write=False)

    async def write(self, work: Callable[[Records], Answer]) -> Answer:
        """Is carried out even if the caller stops waiting."""
        return await asyncio.shield(self._run(work, write=True))

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        if self._database:
            self._database.close()

    async def _run(self, work: Callable[[Records], Answer], write: bool) -> Answer:
        loop = asyncio.get_running_loop()
        answer, changes = await loop.run_in_executor(self._threads, self._transact, work, write)
        for change in changes:
            for listener in self.listeners:
                listener(change)
        return answer

    def _transact(
        self, work: Callable[[Records], Answer], write: bool
    ) -> tuple[Answer, list[Change]]:
        database = self.database()

        from executor_svc.store.leases import Leases
        from executor_svc.store.pool import Pool
        from executor_svc.store.runs import Runs

        with database.transaction(write=write) as tx:
            return work(Records(Runs(tx), Leases(tx), Pool(tx))), tx.changes
