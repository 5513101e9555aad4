"""A run's timeouts and limits on actions, with their defaults."""

import time
from dataclasses import dataclass, replace

from trodden_core.v1.executor_pb2 import Options


@dataclass(frozen=True)
class Limits:
    timeout: float
    step_actions: int
    goal_actions: int
    """0 for no limit but that of each step."""
    lookup_retries: int
    video_seconds: int
    launch: float = 0
    """0 for as long as any action."""
    insists: bool = False
    """The timeout is the step's own, and is waited out even where nothing is pending."""

    @classmethod
    def of(cls, options: Options) -> "Limits":
        return cls(
            timeout=options.timeout_ms / 1000 or 10,
            step_actions=options.step_actions or 10,
            goal_actions=options.goal_actions,
            lookup_retries=options.lookup_retries or 2,
            video_seconds=max(0, options.video_seconds or 10),
            launch=options.launch_ms / 1000,
        )

    def for_step(self, timeout_ms: int) -> "Limits":
        return replace(self, timeout=timeout_ms / 1000, insists=True) if timeout_ms else self

    @property
    def settling(self) -> float:
        """How long a device may take over a launch or an action, however short the timeout."""
        return max(5.0, self.timeout)

    @property
    def quiet_period(self) -> float:
        """How long a settled screen must stay as it is before a missing target counts as gone."""
        return min(0.3, self.timeout / 4)

    @property
    def short_timeout(self) -> float:
        """How long to wait for something that may well never come."""
        return min(2.0, self.timeout / 2)

    @property
    def resting_timeout(self) -> float:
        """How long to wait on a page where nothing is pending. Never less than the short one."""
        return max(2.0, self.timeout / 5)


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def end(self) -> None:
        self._end = time.monotonic()

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    @property
    def passed(self) -> bool:
        return self.left == 0
