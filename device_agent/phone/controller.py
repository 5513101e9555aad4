"""The interfaces that Android and iOS implement for the shared phone driver. All calls block."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from device_agent.driver import Launch, Refused
from device_agent.dumps import DumpError, DumpTooLarge
from device_agent.phone.geometry import Point
from device_agent.phone.state import PhoneState
from trodden_core.datamodel.keys import Chord
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.tree_pb2 import Node, Platform, Tree

Dump = TypeVar("Dump")


class Swipe(Enum):
    FLING = auto()
    """Lifts while moving, so the content flies on."""
    SCROLL = auto()
    """Rests before it lifts, so the content stops with the finger."""
    DRAG = auto()
    """Holds first, to pick something up."""


@dataclass(frozen=True)
class Reading:
    """One look at the screen."""

    tree: Tree
    """Has no nodes if the dump was empty or corrupt."""
    toast: str = ""
    """One that no earlier reading gave."""
    incidents: Sequence[Incident] = ()
    foreign_app: str = ""
    screenshot: bytes | None = None
    """Taken just before the dump, if it was asked for and the app allows it."""


class AppController(Protocol):
    """One app on one phone. Reads are retried; actions are sent at most once."""

    missing_capabilities: Sequence[str]
    adjust: Callable[[Node, str], None] | None
    """Sets a wheel to a value or a slider to a share, where the platform can do that itself."""

    @property
    def state(self) -> PhoneState: ...

    def read(self, pictured: bool) -> Reading: ...

    def screenshot(self) -> bytes | None:
        """None if the app forbids it."""

    def offline(self) -> bool: ...

    def tap(self, point: Point) -> None: ...

    def double_tap(self, point: Point) -> None: ...

    def hold(self, point: Point) -> None: ...

    def swipe(self, start: Point, end: Point, kind: Swipe) -> None: ...

    def follow_focus(self) -> None:
        """From now on, each tree says which field has the focus, even if asking is slow."""

    def insist_on_visibility(self, insists: bool) -> None:
        """While it does, no tree is judged by its layout unless the phone cannot answer at all."""

    def has_focus(self, field: Node) -> bool: ...

    def write(self, field: Node, text: str, *, replace: bool) -> None:
        """Put text into the field, which has the focus."""

    def value_of(self, field: Node) -> str | None:
        """What the field holds, with anything that the dump lost. None if the phone hides it."""

    def press(self, chord: Chord) -> None: ...

    def back(self, tree: Tree) -> None: ...

    def hide_keyboard(self, tree: Tree) -> None:
        """The tree is fresh and shows a keyboard."""

    def rotate(self, landscape: bool) -> None: ...

    def open_link(self, url: str) -> None: ...

    def close(self) -> Sequence[str]:
        """Undo what was changed on the phone, and return the app's log."""


class Phone(Protocol):
    """The connection to one phone, which outlives a case."""

    def connect(self) -> None:
        """Make sure that it answers, starting whatever it needs. Raises `Unreachable`."""

    def launch(self, launch: Launch) -> AppController: ...

    def disconnect(self) -> None: ...


class DumpParser(Generic[Dump]):
    """Parses a dump only if it differs from the one before."""

    def __init__(self, platform: Platform.ValueType, parse: Callable[[Dump], Tree]) -> None:
        self._parse = parse
        self._blank = Tree(platform=platform, loading=True)
        self._dump: Dump | None = None
        self._tree = self._blank

    def tree(self, dump: Dump | None) -> Tree:
        if dump is None:
            return self._blank
        if dump != self._dump:
            try:
                tree = self._parse(dump)
            except DumpTooLarge as error:
                raise Refused(str(error)) from error
            except DumpError:
                return self._blank
            if not tree.nodes:
                return self._blank
            self._dump = dump
            if tree != self._tree:
                self._tree = tree
        return self._tree
