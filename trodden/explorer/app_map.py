"""The map of an app: its screens, where each control leads, and the routes between screens.

Where a control leads depends on what has been written since the launch: the cart fills, and the
orders ask for a log-in. So each transition is kept with the writes that came before it.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from trodden.explorer.controls import Control

Writes = frozenset[str]
"""The ids of the controls that have changed data since the launch."""

LAUNCH, BACK = "launch", "back"
_LAUNCH_COST = 3
_GUESS_COST = 2
_MOST_WRITES = 3
_MOST_ROUTE_STEPS = 3000


@dataclass(eq=False)
class MappedScreen:
    """A screen, in whichever state."""

    number: int
    title: str
    location: str
    found_at: int
    picture: bytes | None
    unusable: bool


@dataclass(eq=False)
class ScreenState:
    """A screen with one set of controls. Those that must be left alone are not among them."""

    place: MappedScreen
    shape: frozenset[str]
    controls: dict[str, Control] = field(default_factory=dict)


@dataclass(frozen=True)
class Transition:
    writes: Writes
    to: ScreenState | None
    """None if it stayed where it was."""
    fault: str = ""
    origin: ScreenState | None = None
    """Set for a log-in, which leads on to wherever its page was asked for from."""


@dataclass(frozen=True)
class RouteStep:
    """A point of a route, reached by `move`: a control's id, `LAUNCH` or `BACK`."""

    state: ScreenState
    writes: Writes
    cost: float = 0
    move: str = ""
    before: "RouteStep | None" = None

    @property
    def route(self) -> list["RouteStep"]:
        return [*self.before.route, self] if self.before else []


class AppMap:
    def __init__(self) -> None:
        self.places: dict[str, MappedScreen] = {}
        self.states: dict[tuple[str, str, frozenset[str]], ScreenState] = {}
        self.links: dict[tuple[MappedScreen, MappedScreen], str] = {}
        """The first control that led from one screen to another."""
        self.writes: dict[str, int] = {}
        """The controls that change data, with the actions that each takes."""
        self.start: ScreenState | None = None
        self._transitions: dict[str, list[Transition]] = defaultdict(list)

    def note(self, control: Control, transition: Transition) -> None:
        self._transitions[control.id].append(transition)
        if control.link_pattern and not transition.fault.startswith("dead|"):
            self._transitions[control.link_pattern].append(transition)

    def tried(self, control: Control) -> list[Transition]:
        return self._transitions.get(control.id, [])

    def known(self, control: Control) -> list[Transition]:
        """Also what other links to the same address have shown."""
        own = self.tried(control)
        dead = any(transition.fault.startswith("dead|") for transition in own)
        return own if dead else self._transitions.get(control.link_pattern) or own

    def predicted(
        self, control: Control, writes: Writes, at: ScreenState | None = None
    ) -> list[Transition]:
        """The transitions that are still possible after these writes."""
        known = self.known(control)
        known = [transition for transition in known if transition.origin is at] or known
        latest = {
            (transition.writes, transition.origin): transition for transition in known
        }.values()
        return [
            transition
            for transition in latest
            if not any(_rules_out(rival, transition, writes) for rival in latest)
        ]

    def reachable(self, origins: Sequence[RouteStep], *, with_writes: bool) -> Iterator[RouteStep]:
        """The reachable states, nearest first. `with_writes` allows routes that change data."""
        order = count()
        queue = [(origin.cost, next(order), origin) for origin in origins]
        heapq.heapify(queue)
        seen: set[tuple[ScreenState, Writes]] = set()
        while queue and len(seen) < _MOST_ROUTE_STEPS:
            step = heapq.heappop(queue)[2]
            if (step.state, step.writes) not in seen:
                seen.add((step.state, step.writes))
                yield step
                for following in self._following(step, with_writes):
                    heapq.heappush(queue, (following.cost, next(order), following))

    def relaunch(self, here: RouteStep) -> RouteStep:
        assert self.start is not None
        return RouteStep(self.start, frozenset(), _LAUNCH_COST, LAUNCH, here)

    def _following(self, step: RouteStep, with_writes: bool) -> Iterator[RouteStep]:
        done = sum(each.move in self.writes for each in step.route)
        for name, control in step.state.controls.items():
            writes, cost = step.writes, step.cost + self.writes.get(name, 1)
            if name in self.writes:
                if not with_writes or name in writes or done >= _MOST_WRITES:
                    continue
                writes |= {name}
            for transition in self.predicted(control, step.writes, step.state):
                # Of routes that are equally long, one that is known to work comes first.
                elsewhere = transition.origin not in (None, step.state)
                doubt = 0.01 * len(transition.writes ^ step.writes) + _GUESS_COST * elsewhere
                yield RouteStep(transition.to or step.state, writes, cost + doubt, name, step)


def _rules_out(rival: Transition, transition: Transition, writes: Writes) -> bool:
    """They lead to different states, and `writes` match the rival's wherever the two differ."""
    same_outcome = (rival.to, rival.fault) == (transition.to, transition.fault)
    if same_outcome or rival.origin != transition.origin:
        return False
    apart = rival.writes ^ transition.writes
    return writes & apart == rival.writes & apart
