"""What one browser has sent and downloaded, and the stubs that stand in its way."""

from dataclasses import dataclass, field

from trodden_core.v1.beside_pb2 import Stub, Traffic
from trodden_core.v1.result_pb2 import StepResult


@dataclass(eq=False)
class PlacedStub:
    stub: Stub
    step: StepResult
    hit: bool = False


@dataclass
class TrafficLog:
    watch_requests: bool = False
    seen: Traffic = field(default_factory=Traffic)
    placed: list[PlacedStub] = field(default_factory=list)
    """All of the run's. A stub's id is its place here, from 1."""
    active: list[Stub] = field(default_factory=list)
    offline: bool = False
    opened: tuple[int, int] = (0, 0)
    """The `counts` when the app was last opened."""
    opened_by: int = 0
    """The number of the last action before that, or of the one that launched it."""

    def take(self, news: Traffic, earlier_actions: int) -> None:
        for each in news.requests:
            self.seen.requests.append(each)
            self.seen.requests[-1].action += earlier_actions
        for file in news.downloads:
            self.seen.downloads.append(file)
            self.seen.downloads[-1].action += earlier_actions
        for number in news.stubs_hit:
            self.placed[number - 1].hit = True

    @property
    def counts(self) -> tuple[int, int]:
        return len(self.seen.requests), len(self.seen.downloads)

    def beyond(self, counts: tuple[int, int]) -> Traffic:
        """What has come since it had these `counts`."""
        return Traffic(
            requests=self.seen.requests[counts[0] :], downloads=self.seen.downloads[counts[1] :]
        )

    def since(self, action: int) -> Traffic:
        """What came with this action or a later one."""
        return Traffic(
            requests=[each for each in self.seen.requests if each.action >= action],
            downloads=[each for each in self.seen.downloads if each.action >= action],
        )

    def restart(self) -> None:
        """A new session has an untouched network."""
        self.active, self.offline, self.opened = [], False, self.counts
