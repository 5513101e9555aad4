"""Keeps an outage of the database from being held against those who could not reach it."""

from collections import deque


class GracePeriod:
    """Judge by a moment at which the database was up, once all have had time to call since."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._moments = deque([0.0])

    def moment(self, now: float) -> float:
        """The latest `now` that it was given at least so many seconds ago."""
        self._moments.append(now)
        while self._moments[1] < now - self._seconds:
            self._moments.popleft()
        return self._moments[0]
