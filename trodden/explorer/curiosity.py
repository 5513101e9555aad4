"""Chooses the control to try next, and the way there."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from trodden.explorer.atlas import Deeds, Place, Stop
from trodden.explorer.controls import Control, Use, path_of
from trodden.explorer.forms import Filler
from trodden.explorer.walker import Walker
from trodden_core.lexicon import lexicon

_MOST_SETBACKS = 3
_MOST_ENTRIES = 12
_MOST_SCROLLS = 5
_WORTH_A_DETOUR = 3
"""For a control that speaks of the goal, in actions."""


@dataclass(frozen=True)
class Errand:
    control: Control
    at: Stop


class Curiosity:
    def __init__(self, walker: Walker, filler: Filler, goal: str = "") -> None:
        self._walker, self._atlas, self._filler = walker, walker.atlas, filler
        self._goal = [term for term in lexicon().terms(goal) if not term.generic]
        self._setbacks: Counter[str] = Counter()
        self._entries: dict[str, list[tuple[str, frozenset[str]]]] = {}
        """Of each list, the path of each entry that was tried and the shape that it led to."""
        self._fittings: set[str] = set()
        """The kinds of control that worked in place, as a theme's switch does on every page."""
        self._scrolled_to: dict[str, list[tuple[str, ...]]] = {}
        """What each screen said after each scroll."""

    def next_errand(self) -> Errand | None:
        """A log-in hides what a visitor sees, so it waits until that is used up."""
        origins = self._walker.origins()
        near = list(self._atlas.stops(origins, doing=False))
        for wanted in (self._is_new, self._is_a_log_in, self._may_have_changed):
            if errand := self._best(near, wanted):
                return errand
        everywhere = [*origins, self._atlas.relaunch(origins[0])]
        spots = self._atlas.spots.values()
        for untried in (self._is_new_at_all, self._is_untried):
            if any(untried(c) for spot in spots for c in spot.controls.values()):
                for stop in self._atlas.stops(everywhere, doing=True):
                    for control in filter(untried, stop.spot.controls.values()):
                        return Errand(control, stop)
        return None

    def went(self, control: Control, start: Place, *, arrived: bool, used: bool) -> None:
        if not used:
            self._setbacks[control.id] += _MOST_SETBACKS if arrived else 1
        elif control.use is Use.SCROLL:
            self._scrolled_to.setdefault(control.id, []).append(tuple(self._walker.screen.lines))
        elif not (control.family or control.way or control.form):
            if not self._walker.fault and self._walker.spot.place is start:
                self._fittings.add(control.kind)
        elif control.family and not self._asks_to_log_in():
            entry = path_of(control.element.link), self._walker.spot.shape
            self._entries.setdefault(control.family, []).append(entry)

    def _asks_to_log_in(self) -> bool:
        """Different entries all lead there, so it says nothing of their being alike."""
        return any(control.has_password for control in self._walker.spot.controls.values())

    def _is_untried(self, control: Control) -> bool:
        if self._setbacks[control.id] >= _MOST_SETBACKS:
            return False
        tried = self._atlas.tried(control)
        if control.use is Use.SCROLL and tried:
            views = self._scrolled_to.get(control.id, [])
            return len(set(views)) == len(tried) < _MOST_SCROLLS
        if self._is_more_of_the_same(control):
            # Only an address of its own leaves a doubt that it is.
            entries = self._entries[control.family]
            alike = any(path == path_of(control.element.link) for path, _ in entries)
            return not (tried or alike) and len(entries) < _MOST_ENTRIES
        return not tried and len(self._entries.get(control.family, ())) < _MOST_ENTRIES

    def _is_more_of_the_same(self, control: Control) -> bool:
        """Two entries of its list have led to screens of one shape."""
        shapes = [shape for _, shape in self._entries.get(control.family, ())]
        return len(set(shapes)) < len(shapes)

    def _best(
        self, near: Iterable[Stop], wanted: Callable[[Control, Deeds], bool]
    ) -> Errand | None:
        errands = (
            Errand(control, stop)
            for stop in near
            for control in stop.spot.controls.values()
            if wanted(control, stop.deeds)
        )
        return min(errands, key=self._effort, default=None)

    def _effort(self, errand: Errand) -> float:
        control, known = errand.control, lexicon()
        terms = known.terms(control.element.label or control.element.icon_hint)
        relevant = any(a.same(b) or known.related(a, b) for a in self._goal for b in terms)
        # What stays on the screen comes before what leaves it, which saves coming back.
        leaves = 0.2 * bool(control.way or control.form) + 0.2 * control.element.navigation
        later = 0.7 * control.edits + 0.8 * (control.use is Use.SCROLL)
        return errand.at.cost + later + leaves - _WORTH_A_DETOUR * relevant

    def _is_new_at_all(self, control: Control) -> bool:
        """And no mere second link to a known address, or twin of a control that works."""
        second = self._atlas.known(control) if control.way else control.kind in self._fittings
        return self._is_untried(control) and not (second or self._is_more_of_the_same(control))

    def _is_new(self, control: Control, deeds: Deeds) -> bool:
        return self._is_new_at_all(control) and not control.has_password

    def _is_a_log_in(self, control: Control, deeds: Deeds) -> bool:
        return self._is_untried(control) and self._filler.knows_an_account(control)

    def _may_have_changed(self, control: Control, deeds: Deeds) -> bool:
        known = self._atlas.known(control)
        if control.form or control.id in self._atlas.deeds or control.use is not Use.TAP:
            return False
        if not known or self._setbacks[control.id] >= _MOST_SETBACKS:
            return False
        leads_on = all(passage.to and not passage.fault for passage in known)
        return leads_on and not any(deeds <= passage.deeds for passage in known)
