"""Records which action caused each new text, request and error."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Activity, Observation, Origin, Trace
from trodden_core.v1.screen_pb2 import Element, Screen

_KEPT_ACTIONS = 100
_PENDING = ("open_writes", "reading", "debouncing", "due_ms", "polling")


@dataclass(frozen=True)
class Sent:
    """An action, with the screen that it was sent on."""

    action: Action
    element: Element
    screen: Screen


class History:
    def __init__(self) -> None:
        self.action = 0
        """The number of the latest action."""
        self.traced = False
        self.trace = Trace()
        """Of the latest observation."""
        self.origins: list[Origin] = []
        """One for each of the session's `appeared`."""
        self.locations: list[str] = []
        """Where each of them appeared."""
        self.sent: dict[int, Sent] = {}
        self.asides: set[int] = set()
        """Actions that belong to no step, such as closing an advert."""
        self._activities: dict[int, Activity] = {}
        self._pending: set[int] = set()
        self._earlier = 0

    @property
    def earlier(self) -> int:
        """How many actions there were before the present session."""
        return self._earlier

    def restart(self) -> None:
        """A new session counts its actions from 1 again."""
        self._earlier = self.action

    def acted(self, sent: Sent, observation: Observation, aside: bool) -> None:
        counted = self._earlier + observation.trace.action
        if observation.HasField("trace") and counted == self.action:
            return  # It never reached the driver.
        self.action = counted if observation.HasField("trace") else self.action + 1
        self.sent[self.action] = sent
        self.sent.pop(self.action - _KEPT_ACTIONS, None)
        if aside:
            self.asides.add(self.action)

    def take(self, observation: Observation, location: str) -> None:
        """Gives each of the observation's incidents its origin, in this run's numbers."""
        self.traced, self.trace = observation.HasField("trace"), observation.trace
        now = Origin(action=self.action, time_ms=time.time() * 1000)
        traced = list(self.trace.appeared) + [None] * len(observation.appeared)
        for origin in traced[: len(observation.appeared)]:
            self.origins.append(self._renumbered(origin) if origin else now)
            self.locations.append(location)
        for incident in observation.incidents:
            known = incident.HasField("origin")
            incident.origin.CopyFrom(self._renumbered(incident.origin) if known else now)
        for number in self._pending:
            for name in _PENDING:
                self._activities[number].ClearField(name)  # type: ignore[arg-type]
        self._pending = {self._earlier + each.action for each in self.trace.activities}
        for each in self.trace.activities:
            self._add(each)

    def activity(self, number: int) -> Activity:
        return self._activities.get(number, Activity())

    def activities(self, numbers: Iterable[int]) -> list[Activity]:
        return [self._activities[number] for number in numbers if number in self._activities]

    def _add(self, news: Activity) -> None:
        """Several documents may report on one action."""
        known = self._activities.setdefault(self._earlier + news.action, Activity())
        known.MergeFrom(news)
        known.action = self._earlier + news.action
        for texts in (known.withdrawn, known.recovered):
            texts[:] = list(dict.fromkeys(texts))

    def _renumbered(self, origin: Origin) -> Origin:
        action = origin.action and self._earlier + origin.action
        return Origin(action=action, incidental=origin.incidental, time_ms=origin.time_ms)
