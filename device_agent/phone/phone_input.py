"""Sends a phone taps, swipes and text, and waits for what they do. Every method blocks."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from device_agent.driver import Refused, ReplyLost, TargetMoved
from device_agent.phone import geometry
from device_agent.phone.controller import AppController, Swipe
from device_agent.phone.geometry import Direction, Point
from device_agent.phone.nodes import find_again
from device_agent.phone.settings import PhoneSettings
from device_agent.phone.watcher import FEWEST_LOOKS, Found, ScreenWatcher
from trodden_core.datamodel.actions import LONGEST_SECONDS
from trodden_core.screens.geometry import Box
from trodden_core.v1.tree_pb2 import ROLE_FIELD, Tree

NO_FOCUS = "the field was tapped but did not take the focus, so nothing was typed"


class PhoneInput:
    def __init__(
        self, controller: AppController, watcher: ScreenWatcher, settings: PhoneSettings
    ) -> None:
        self.controller, self.watcher = controller, watcher
        self.timeout = settings.phone_motion_seconds
        self._reaction = settings.phone_reaction_seconds
        self._deadline: float | None = None

    @property
    def tree(self) -> Tree:
        return self.watcher.tree

    @contextmanager
    def judged_by_the_screen(self) -> Iterator[None]:
        """For gestures that each follow from what the one before did, once the first is sent.

        A lost reply is then no matter, and the action can no longer be stale.
        """
        outer = self._deadline
        self._deadline = outer or time.monotonic() + LONGEST_SECONDS
        try:
            yield
        except (TargetMoved, ReplyLost) as error:
            raise Refused(str(error)) from error
        finally:
            self._deadline = outer

    def send(self, gesture: Callable[[], object]) -> None:
        if self._deadline and time.monotonic() > self._deadline:
            raise Refused(f"it was not done after {LONGEST_SECONDS} seconds")
        self.watcher.touched()
        try:
            gesture()
        except ReplyLost:
            if not self._deadline:
                raise

    def tap(self, tree: Tree, target: int, part: Box | None = None) -> None:
        self.tap_at(point_of(tree, target, part))

    def tap_at(self, point: Point) -> None:
        self.send(lambda: self.controller.tap(point))

    def press(self, tree: Tree, target: int) -> Tree:
        """Taps, and gives the screen that follows."""
        self.tap(tree, target)
        return self.settled(tree, self.timeout)

    def swipe(self, start: Point, end: Point, kind: Swipe = Swipe.SCROLL) -> None:
        self.send(lambda: self.controller.swipe(start, end, kind))

    def swipe_over(self, tree: Tree, target: int | None, finger: Direction, kind: Swipe) -> None:
        area = geometry.open_area(tree, target, finger)
        if area is None:
            raise TargetMoved("there is no uncovered place to move a finger over")
        path = (
            geometry.clear_path(tree, area, finger)
            if kind is Swipe.SCROLL
            else geometry.path(area, finger)
        )
        self.swipe(*path, kind)

    def settled(self, before: Tree, patience: float | None = None) -> Tree:
        """The screen at rest, once it differs from the one before or has had time to."""
        started, looks = time.monotonic(), 0
        react_by = started + (self._reaction if patience is None else patience)
        while True:
            tree, looks, now = self.watcher.look(), looks + 1, time.monotonic()
            if self.watcher.still and (tree != before or now >= react_by):
                return tree
            if looks >= FEWEST_LOOKS and now > max(react_by, started + self.timeout):
                self.watcher.ignore_motion()
                return tree

    def until(self, find: Callable[[Tree], Found | None], seconds: float = 0) -> Found | None:
        """What is found on a screen that is at rest."""
        deadline = time.monotonic() + (seconds or self.timeout)
        while (found := find(self.settled(self.tree, 0))) is None and time.monotonic() < deadline:
            continue
        return found

    def focus(self, tree: Tree, target: int) -> int:
        """The field in `self.tree`. Text goes wherever the focus is, so it is seen to have it."""
        if (field := self.try_to_focus(tree, target)) is None:
            raise Refused(NO_FOCUS)
        return field

    def try_to_focus(
        self, tree: Tree, target: int, unless: Callable[[Tree], object] = lambda _: False
    ) -> int | None:
        if self.controller.has_focus(tree.nodes[target]):
            return target
        if tree.nodes[target].role != ROLE_FIELD:
            raise Refused("on a phone, only a text field takes text or keys")

        def outcome(now: Tree) -> list[int] | None:
            if unless(now):
                return []
            field = find_again(tree, target, now)
            focused = field is not None and self.controller.has_focus(now.nodes[field])
            return [field] if focused and field is not None else None

        self.tap(tree, target)
        return next(iter(self.watcher.until(outcome, self.timeout) or ()), None)

    def type(self, target: int, text: str, *, replace: bool) -> str | None:
        """Into the field of `self.tree` that has the focus. Gives what it then holds."""
        tree = self.tree
        field = tree.nodes[target]
        self.send(lambda: self.controller.write(field, text, replace=replace))
        wanted = text if replace else field.value + text
        if field.input_type == "password":
            wanted = "•" * len(wanted)

        def typed(now: Tree) -> bool | None:
            index = find_again(tree, target, now)
            return index is None or now.nodes[index].value != field.value or None

        self.watcher.until(typed, self.timeout if wanted != field.value else 0)
        index = find_again(tree, target, self.tree)
        return None if index is None else self.controller.value_of(self.tree.nodes[index])


def point_of(tree: Tree, target: int, part: Box | None = None) -> Point:
    point = geometry.tap_point(tree, target, part)
    if point is None:
        raise TargetMoved("the target lies under the keyboard, a bar or other controls")
    return point
