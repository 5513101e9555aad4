"""Compares a phone's successive UI dumps, to tell when it has settled and what showed briefly."""

import re
import time
from collections.abc import Callable, Set
from typing import TypeVar

from device_agent.driver import Snapshot
from device_agent.phone.controller import AppController
from device_agent.phone.nodes import app_nodes, box_of
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.tree_pb2 import Tree

FRESH_SECONDS = 0.15
"""A dump this young is trusted: a new one would be about as old by the time it arrived."""
FEWEST_LOOKS = 3
"""Before motion is taken for endless, however slow each is."""
_NETWORK_SECONDS = 3.0
_DIGITS = re.compile(r"\d+")

Found = TypeVar("Found")


class ScreenWatcher:
    def __init__(self, controller: AppController, pace: float) -> None:
        self._controller, self._pace = controller, pace
        self.tree = Tree(loading=True)
        self.foreign_app = ""
        self.reported = self.tree
        """The tree of the last snapshot."""
        self.still = False
        """The last two dumps, both since the last action, agree in all that matters."""
        self.screenshot: bytes | None = None
        """Taken between those two, if the last look was `pictured`."""
        self.last_toast = float("-inf"), ""
        """When it was first seen, and its text."""
        self._reported_foreign_app = ""
        self._asked_at = self._seen_at = self._network_at = float("-inf")
        self._acted = True
        self._moving: set[int] = set()
        self._animating: set[int] = set()
        self._toasts: list[str] = []
        self._transient_texts: dict[str, None] = {}
        self.incidents: list[Incident] = []
        self._offline = self._network_changed = False

    def look(self, pictured: bool = False) -> Tree:
        time.sleep(max(0.0, self._asked_at + self._pace - time.monotonic()))
        self._asked_at = time.monotonic()
        reading = self._controller.read(pictured)
        self._seen_at = time.monotonic()
        before, elsewhere = self.tree, self.foreign_app
        self.tree, self.foreign_app = reading.tree, reading.foreign_app
        self.screenshot = reading.screenshot
        self.incidents += reading.incidents
        if reading.toast:
            self._toasts.append(reading.toast)
            self.last_toast = self._seen_at, reading.toast
        if before is not self.tree and before is not self.reported and not elsewhere:
            self._transient_texts |= _texts(before)
        self._moving = _moved(before, self.tree)
        self.still = bool(self.tree.nodes) and not self._acted and self._moving <= self._animating
        if self.still and not self._moving:
            self._animating = set()
        self._acted = False
        return self.tree

    def present(self) -> Tree:
        """The screen now, with a new dump only if the last cannot be trusted."""
        fresh = time.monotonic() - self._seen_at < FRESH_SECONDS
        return self.tree if fresh and not self._acted and not self._moving else self.look()

    def until(self, find: Callable[[Tree], Found | None], seconds: float) -> Found | None:
        """Look until something is found, twice at the least."""
        deadline, late = time.monotonic() + seconds, False
        while (found := find(self.look())) is None and not late:
            late = time.monotonic() > deadline
        return found

    def begin_action(self) -> None:
        """What showed before an action is not its effect."""
        self._toasts.clear()
        self._transient_texts.clear()
        self.reported = self.tree

    def forget(self, texts: Set[str]) -> None:
        """These have only been scrolled past, and have not appeared."""
        self._transient_texts = {text: None for text in self._transient_texts if text not in texts}
        self.reported = self.tree

    def touched(self) -> None:
        self._acted, self.still = True, False

    def ignore_motion(self) -> None:
        """What moves now will not hold up later snapshots, until it has come to rest."""
        self._animating |= self._moving

    def check_network(self) -> None:
        """Asking is slow, so it is done only now and then."""
        if time.monotonic() - self._network_at > _NETWORK_SECONDS:
            was, self._offline = self._offline, self._controller.offline()
            self._network_at = time.monotonic()
            self._network_changed |= was != self._offline

    @property
    def on_a_new_screen(self) -> bool:
        """A dump since the last action shows something other than what was last reported."""
        return not self._acted and self.tree is not self.reported and bool(self.tree.nodes)

    @property
    def has_changes(self) -> bool:
        return (
            self.tree is not self.reported
            or self.foreign_app != self._reported_foreign_app
            or bool(self._toasts or self.incidents or self._network_changed)
        )

    def snapshot(self) -> Snapshot:
        appeared = dict.fromkeys(self._toasts)
        if self._transient_texts:
            lasting = _texts(self.reported) | _texts(self.tree)
            appeared |= {text: None for text in self._transient_texts if text not in lasting}
        snapshot = Snapshot(
            self.tree, list(appeared), self.incidents, self.foreign_app, self._offline
        )
        self.begin_action()
        self.incidents, self._network_changed = [], False
        self._reported_foreign_app = self.foreign_app
        return snapshot


def _own_nodes(tree: Tree) -> list[tuple[int, pb.Node]]:
    return [(index, tree.nodes[index]) for index in app_nodes(tree)]


def _texts(tree: Tree) -> dict[str, None]:
    # Flutter and Compose give a message as a description, with no text.
    said = (node.text or ("" if node.clickable else node.name) for _, node in _own_nodes(tree))
    return dict.fromkeys(filter(None, said))


def _moved(before: Tree, after: Tree) -> set[int]:
    """The indexes at which two trees differ in more than digits, which a clock changes."""
    if before is after:
        return set()
    old, new = (
        {
            (index, node.role, node.key, box_of(node), _DIGITS.sub("0", node.text + node.name))
            for index, node in _own_nodes(tree)
        }
        for tree in (before, after)
    )
    return {index for index, *_ in old ^ new}
