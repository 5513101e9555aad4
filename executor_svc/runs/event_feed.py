"""Streams a run's events from the store to clients, whichever replica writes them."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from executor_svc.runs.periodic_task import PeriodicTask
from executor_svc.store.access import Store
from executor_svc.store.models import StoreError
from trodden_core.v1.executor_pb2 import RunEvent


@dataclass(eq=False)
class _Watcher:
    after: int
    news: asyncio.Event = field(default_factory=asyncio.Event)


class EventFeed:
    """One query a poll serves all the watchers."""

    def __init__(self, store: Store, poll_seconds: float) -> None:
        self._store = store
        self._watchers: defaultdict[str, set[_Watcher]] = defaultdict(set)
        self._closed = False
        self.polling = PeriodicTask(self._poll, poll_seconds)

    def wake(self, run: str) -> None:
        for watcher in self._watchers.get(run, ()):
            watcher.news.set()

    def close(self) -> None:
        """Send the watchers of runs that have not ended to another replica."""
        self._closed = True
        for run in self._watchers:
            self.wake(run)

    async def follow(self, run: str, after: int) -> AsyncGenerator[tuple[int, RunEvent], None]:
        watcher = _Watcher(after)
        self._watchers[run].add(watcher)
        try:
            while True:
                watcher.news.clear()
                page = await self._store.read(lambda r: r.runs.events(run, watcher.after))
                for sequence, data in page.events:
                    watcher.after, event = sequence, RunEvent.FromString(data)
                    yield sequence, event
                    if event.HasField("result"):
                        return
                if page.more:
                    continue
                if self._closed and not watcher.news.is_set():
                    raise StoreError("this executor is stopping; watch the run on another")
                await watcher.news.wait()
        finally:
            self._watchers[run].discard(watcher)
            if not self._watchers[run]:
                del self._watchers[run]

    async def _poll(self) -> None:
        if not (watched := list(self._watchers)):
            return
        latest = await self._store.read(lambda r: r.runs.latest(watched))
        for run in watched:
            for watcher in self._watchers.get(run, ()):
                if (sequence := latest.get(run)) is None or sequence > watcher.after:
                    watcher.news.set()
