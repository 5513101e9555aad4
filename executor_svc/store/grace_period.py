"""Delays the expiry of leases and devices after a database outage."""

from collections import deque


class GracePeriod:
    """Gives an earlier time to test expiry against, so that all can renew after an outage."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._moments = deque([0.0])

    def moment(self, now: float) -> float:
        """The latest `now` that it was given at least so many seconds ago."""
        self._moments.append(now)
        while self._moments[1] < now - self._seconds:
            self._moments.popleft()
        return self._moments[0]
