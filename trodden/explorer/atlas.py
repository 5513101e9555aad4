"""What exploration has learnt of an app, and the routes through it that this predicts.

Where a control leads depends on what has been done since the launch: the cart fills, and the
orders ask for a log-in. So each passage is kept with the deeds that came before it.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from trodden.explorer.controls import Control

Deeds = frozenset[str]
"""The ids of the controls that have changed data since the launch."""

LAUNCH, BACK = "launch", "back"
_LAUNCH_COST = 3
_GUESS_COST = 2
_MOST_DEEDS = 3
_MOST_STOPS = 3000


@dataclass(eq=False)
class Place:
    """A screen, in whichever state."""

    number: int
    title: str
    location: str
    found_at: int
    picture: bytes | None
    spoilt: bool


@dataclass(eq=False)
class Spot:
    """A screen with one set of controls. Those that must be left alone are not among them."""

    place: Place
    shape: frozenset[str]
    controls: dict[str, Control] = field(default_factory=dict)


@dataclass(frozen=True)
class Passage:
    deeds: Deeds
    to: Spot | None
    """None if it stayed where it was."""
    fault: str = ""
    origin: Spot | None = None
    """Set for a log-in, which leads on to wherever its page was asked for from."""


@dataclass(frozen=True)
class Stop:
    """A point of a route, reached by `move`: a control's id, `LAUNCH` or `BACK`."""

    spot: Spot
    deeds: Deeds
    cost: float = 0
    move: str = ""
    before: "Stop | None" = None

    @property
    def route(self) -> list["Stop"]:
        return [*self.before.route, self] if self.before else []


class Atlas:
    def __init__(self) -> None:
        self.places: dict[str, Place] = {}
        self.spots: dict[tuple[str, str, frozenset[str]], Spot] = {}
        self.links: dict[tuple[Place, Place], str] = {}
        """The first control that led from one place to another."""
        self.deeds: dict[str, int] = {}
        """The controls that change data, with the actions that each takes."""
        self.start: Spot | None = None
        self._passages: dict[str, list[Passage]] = defaultdict(list)

    def note(self, control: Control, passage: Passage) -> None:
        self._passages[control.id].append(passage)
        if control.way and not passage.fault.startswith("dead|"):
            self._passages[control.way].append(passage)

    def tried(self, control: Control) -> list[Passage]:
        return self._passages.get(control.id, [])

    def known(self, control: Control) -> list[Passage]:
        """Also what other links to the same address have shown."""
        own = self.tried(control)
        dead = any(passage.fault.startswith("dead|") for passage in own)
        return own if dead else self._passages.get(control.way) or own

    def predicted(self, control: Control, deeds: Deeds, at: Spot | None = None) -> list[Passage]:
        """The outcomes that nothing seen so far rules out after these deeds."""
        known = self.known(control)
        known = [passage for passage in known if passage.origin is at] or known
        latest = {(passage.deeds, passage.origin): passage for passage in known}.values()
        return [
            passage
            for passage in latest
            if not any(_rules_out(rival, passage, deeds) for rival in latest)
        ]

    def stops(self, origins: Sequence[Stop], *, doing: bool) -> Iterator[Stop]:
        """Where one can get to, nearest first. With `doing`, also by deeds not yet done."""
        order = count()
        queue = [(origin.cost, next(order), origin) for origin in origins]
        heapq.heapify(queue)
        seen: set[tuple[Spot, Deeds]] = set()
        while queue and len(seen) < _MOST_STOPS:
            stop = heapq.heappop(queue)[2]
            if (stop.spot, stop.deeds) not in seen:
                seen.add((stop.spot, stop.deeds))
                yield stop
                for following in self._following(stop, doing):
                    heapq.heappush(queue, (following.cost, next(order), following))

    def relaunch(self, here: Stop) -> Stop:
        assert self.start is not None
        return Stop(self.start, frozenset(), _LAUNCH_COST, LAUNCH, here)

    def _following(self, stop: Stop, doing: bool) -> Iterator[Stop]:
        done = sum(each.move in self.deeds for each in stop.route)
        for name, control in stop.spot.controls.items():
            deeds, cost = stop.deeds, stop.cost + self.deeds.get(name, 1)
            if name in self.deeds:
                if not doing or name in deeds or done >= _MOST_DEEDS:
                    continue
                deeds |= {name}
            for passage in self.predicted(control, stop.deeds, stop.spot):
                # Of routes that are equally long, one that is known to work comes first.
                elsewhere = passage.origin not in (None, stop.spot)
                doubt = 0.01 * len(passage.deeds ^ stop.deeds) + _GUESS_COST * elsewhere
                yield Stop(passage.to or stop.spot, deeds, cost + doubt, name, stop)


def _rules_out(rival: Passage, passage: Passage, deeds: Deeds) -> bool:
    """They ended differently, and in every deed that sets them apart these are the rival's."""
    if (rival.to, rival.fault) == (passage.to, passage.fault) or rival.origin != passage.origin:
        return False
    apart = rival.deeds ^ passage.deeds
    return deeds & apart == rival.deeds & apart
