"""What a run tells of itself while it goes."""

import threading
from collections.abc import Callable
from functools import partial

from trodden.results import CaseRun
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.run_pb2 import RUN_STATE_QUEUED


class Progress:
    """Ignores everything; override what you want to hear."""

    def note(self, text: str) -> None:
        """Something beside the steps, such as a skipped file or a retry."""

    def case_started(self, name: str, number: int, total: int) -> None: ...

    def event(self, event: RunEvent) -> None: ...

    def case_finished(self, run: CaseRun) -> None: ...


class Chorus:
    """Lets cases that run side by side be heard one at a time, each whole when it has ended."""

    def __init__(self, listener: Progress) -> None:
        self.listener = listener
        self.turn = threading.Lock()
        self.said: set[str] = set()

    def voice(self) -> Progress:
        return _Voice(self)


class _Voice(Progress):
    def __init__(self, chorus: Chorus) -> None:
        self._chorus, self._listener = chorus, chorus.listener
        self._held: list[Callable[[], None]] = []

    def note(self, text: str) -> None:
        self._held.append(partial(self._listener.note, text))

    def case_started(self, name: str, number: int, total: int) -> None:
        self._held.append(partial(self._listener.case_started, name, number, total))

    def event(self, event: RunEvent) -> None:
        self._held.append(partial(self._listener.event, event))
        # Why nothing happens cannot wait until something has.
        if why := hold_up(event):
            with self._chorus.turn:
                if why not in self._chorus.said:
                    self._chorus.said.add(why)
                    self._listener.note(f"{event.run.name}: {why}")

    def case_finished(self, run: CaseRun) -> None:
        with self._chorus.turn:
            for tell in self._held:
                tell()
            self._listener.case_finished(run)


def hold_up(event: RunEvent) -> str:
    """Why a run is in the queue, if that is more than waiting its turn."""
    return event.run.detail if event.run.state == RUN_STATE_QUEUED else ""
