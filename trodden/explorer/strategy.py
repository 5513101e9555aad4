"""Chooses the control to try next, and the route to it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from trodden.explorer.app_map import MappedScreen, RouteStep, Writes
from trodden.explorer.controls import Control, Use, path_of
from trodden.explorer.forms import FormFiller
from trodden.explorer.log_in import promise
from trodden.explorer.navigator import Navigator
from trodden_core.lexicon import lexicon

_MOST_FAILURES = 3
_MOST_ENTRIES = 12
_MOST_SCROLLS = 5
_GOAL_BONUS = 3
"""How many more actions a control may cost if its label matches the goal."""


@dataclass(frozen=True)
class Candidate:
    control: Control
    at: RouteStep


class Strategy:
    def __init__(self, navigator: Navigator, filler: FormFiller, goal: str = "") -> None:
        self._navigator, self._map, self._filler = navigator, navigator.app_map, filler
        self._goal = [term for term in lexicon().terms(goal) if not term.generic]
        self._failures: Counter[str] = Counter()
        self._entries: dict[str, list[tuple[str, frozenset[str]]]] = {}
        """Of each list, the path of each entry that was tried and the shape that it led to."""
        self._global_controls: set[str] = set()
        """The kinds of control that worked in place, as a theme's switch does on every page."""
        self._scrolled_to: dict[str, list[tuple[str, ...]]] = {}
        """What each screen said after each scroll."""

    def next_candidate(self) -> Candidate | None:
        """Logging in comes first. What only a visitor sees waits for the app to be restarted."""
        origins = self._navigator.origins()
        near = list(self._map.reachable(origins, with_writes=False))
        if self._navigator.log_in.wanted and (candidate := self._towards_a_log_in(near)):
            return candidate
        for wanted in (self._is_new, self._is_a_log_in, self._may_have_changed):
            if candidate := self._best(near, wanted):
                return candidate
        everywhere = [*origins, self._map.relaunch(origins[0])]
        states = self._map.states.values()
        for untried in (self._is_new_at_all, self._is_untried):
            if any(untried(c) for state in states for c in state.controls.values()):
                for step in self._map.reachable(everywhere, with_writes=True):
                    for control in filter(untried, step.state.controls.values()):
                        return Candidate(control, step)
        return None

    def record(self, control: Control, start: MappedScreen, *, arrived: bool, used: bool) -> None:
        if not used:
            self._failures[control.id] += _MOST_FAILURES if arrived else 1
        elif control.use is Use.SCROLL:
            self._scrolled_to.setdefault(control.id, []).append(tuple(self._navigator.screen.lines))
        elif not (control.list_group or control.link_pattern or control.form):
            if not self._navigator.fault and self._navigator.state.place is start:
                self._global_controls.add(control.kind)
        elif control.list_group and not self._asks_to_log_in():
            entry = path_of(control.element.link), self._navigator.state.shape
            self._entries.setdefault(control.list_group, []).append(entry)

    def _towards_a_log_in(self, near: list[RouteStep]) -> Candidate | None:
        leads = (
            Candidate(control, step)
            for step in near
            for control in step.state.controls.values()
            if self._is_new_at_all(control) and promise(control)
        )
        return self._best(near, self._is_a_log_in) or min(
            leads, key=lambda each: (-promise(each.control), self._cost(each)), default=None
        )

    def _asks_to_log_in(self) -> bool:
        """Different entries all lead there, so it says nothing of their being alike."""
        return any(control.has_password for control in self._navigator.state.controls.values())

    def _is_untried(self, control: Control) -> bool:
        if self._failures[control.id] >= _MOST_FAILURES:
            return False
        tried = self._map.tried(control)
        if control.use is Use.SCROLL and tried:
            views = self._scrolled_to.get(control.id, [])
            return len(set(views)) == len(tried) < _MOST_SCROLLS
        if self._is_more_of_the_same(control):
            # Only an address of its own leaves a doubt that it is.
            entries = self._entries[control.list_group]
            alike = any(path == path_of(control.element.link) for path, _ in entries)
            return not (tried or alike) and len(entries) < _MOST_ENTRIES
        return not tried and len(self._entries.get(control.list_group, ())) < _MOST_ENTRIES

    def _is_more_of_the_same(self, control: Control) -> bool:
        """Two entries of its list have led to screens of one shape."""
        shapes = [shape for _, shape in self._entries.get(control.list_group, ())]
        return len(set(shapes)) < len(shapes)

    def _best(
        self, near: Iterable[RouteStep], wanted: Callable[[Control, Writes], bool]
    ) -> Candidate | None:
        candidates = (
            Candidate(control, step)
            for step in near
            for control in step.state.controls.values()
            if wanted(control, step.writes)
        )
        return min(candidates, key=self._cost, default=None)

    def _cost(self, candidate: Candidate) -> float:
        control, known = candidate.control, lexicon()
        terms = known.terms(control.element.label or control.element.icon_hint)
        relevant = any(a.same(b) or known.related(a, b) for a in self._goal for b in terms)
        # What stays on the screen comes before what leaves it, which saves coming back.
        leaves = 0.2 * bool(control.link_pattern or control.form) + 0.2 * control.element.navigation
        later = 0.7 * control.edits + 0.8 * (control.use is Use.SCROLL)
        return candidate.at.cost + later + leaves - _GOAL_BONUS * relevant

    def _is_new_at_all(self, control: Control) -> bool:
        """Untried, and neither a second link to a known address nor a copy of a known control."""
        second = (
            self._map.known(control)
            if control.link_pattern
            else control.kind in self._global_controls
        )
        return self._is_untried(control) and not (second or self._is_more_of_the_same(control))

    def _is_new(self, control: Control, writes: Writes) -> bool:
        return self._is_new_at_all(control) and not control.has_password

    def _is_a_log_in(self, control: Control, writes: Writes) -> bool:
        return self._is_untried(control) and self._filler.knows_an_account(control)

    def _may_have_changed(self, control: Control, writes: Writes) -> bool:
        known = self._map.known(control)
        if control.form or control.id in self._map.writes or control.use is not Use.TAP:
            return False
        if not known or self._failures[control.id] >= _MOST_FAILURES:
            return False
        leads_on = all(transition.to and not transition.fault for transition in known)
        return leads_on and not any(writes <= transition.writes for transition in known)
