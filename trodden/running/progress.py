"""The listener that is told of each case and step while a run goes on."""

import threading
from collections.abc import Callable
from functools import partial

from trodden.results import CaseRun
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.run_pb2 import RUN_STATE_QUEUED


class Progress:
    """Ignores everything; override the methods that you need."""

    def note(self, text: str) -> None:
        """Something beside the steps, such as a skipped file or a retry."""

    def case_started(self, name: str, number: int, total: int) -> None: ...

    def event(self, event: RunEvent) -> None: ...

    def case_finished(self, run: CaseRun) -> None: ...


class BufferedProgress(Progress):
    """Holds back a case that runs beside others, and reports it whole when it has ended."""

    def __init__(self, listener: Progress, lock: threading.Lock, reported: set[str]) -> None:
        """The cases share `lock`, and in `reported` the reasons for queueing that were given."""
        self._listener, self._lock, self._reported = listener, lock, reported
        self._buffered: list[Callable[[], None]] = []

    def note(self, text: str) -> None:
        self._buffered.append(partial(self._listener.note, text))

    def case_started(self, name: str, number: int, total: int) -> None:
        self._buffered.append(partial(self._listener.case_started, name, number, total))

    def event(self, event: RunEvent) -> None:
        self._buffered.append(partial(self._listener.event, event))
        # Reported at once, since a queued case may not end for a long time.
        if why := queue_reason(event):
            with self._lock:
                if why not in self._reported:
                    self._reported.add(why)
                    self._listener.note(f"{event.run.name}: {why}")

    def case_finished(self, run: CaseRun) -> None:
        with self._lock:
            for call in self._buffered:
                call()
            self._listener.case_finished(run)


def queue_reason(event: RunEvent) -> str:
    """Why a run is in the queue, if that is more than waiting its turn."""
    return event.run.detail if event.run.state == RUN_STATE_QUEUED else ""
