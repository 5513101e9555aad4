"""The Driver and Backend interfaces that every platform implements, and their errors."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, runtime_checkable

from trodden_core.datamodel.keys import Chord
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.beside_pb2 import HttpRequest, Reply, Stub, Traffic
from trodden_core.v1.device_pb2 import App, Device, Gesture, Incident, Login, Trace, WholeList
from trodden_core.v1.tree_pb2 import Node, Rect, Tree

VECTORS = {
    action_pb2.DIRECTION_UP: (0, -1),
    action_pb2.DIRECTION_DOWN: (0, 1),
    action_pb2.DIRECTION_LEFT: (-1, 0),
    action_pb2.DIRECTION_RIGHT: (1, 0),
}


class DeviceError(Exception):
    """Something that a driver could not do. The message says why, and the remedy if any."""


class Unreachable(DeviceError):
    """The device, the browser or the app's address cannot be reached."""


class TargetMoved(DeviceError):
    """Nothing was sent, because the target has moved, gone or been covered."""


class Refused(DeviceError):
    """Nothing happened, because the device or the control cannot do this."""


class ReplyLost(DeviceError):
    """The action was sent and may have happened."""


def chord_of(action: Action) -> Chord:
    try:
        return Chord.parse(action.press_key.key)
    except ValueError as error:
        raise Refused(str(error)) from None


def replaced(held: str, change: Action.ReplaceText) -> str:
    """A field's text after the change."""
    first, last = held.find(change.old), held.rfind(change.old)
    if first < 0:
        raise Refused("the field does not hold that text")
    if first != last:
        raise Refused("the field holds that text more than once; give more of it")
    return held.replace(change.old, change.text)


@dataclass(frozen=True)
class Launch:
    """What to start."""

    app: App
    timeout: float
    files: Mapping[str, Path] = field(default_factory=dict)
    video_seconds: int = 0
    secrets: Sequence[str] = ()
    """To be concealed from the first frame on."""
    login: Login | None = None
    """For a browser."""
    watch_requests: bool = False


@dataclass(frozen=True)
class Snapshot:
    """A device at one moment. `appeared` and `incidents` are those since the last snapshot."""

    tree: Tree
    """The very same object as last time when nothing changed, and never modified afterwards."""
    appeared: Sequence[str] = ()
    incidents: Sequence[Incident] = ()
    foreign_app: str = ""
    offline: bool = False
    pending: bool = False
    trace: Trace | None = None
    gestures: Sequence[Gesture] = ()
    traffic: Traffic | None = None
    reads_whole_lists: bool = False
    whole_list: WholeList | None = None
    resting: float = 0
    """For how many seconds nothing has been pending that could change the screen, if known."""


@dataclass(frozen=True)
class Frame:
    """A JPEG or PNG picture of the screen."""

    image: bytes
    time: float
    """By `time.monotonic`."""


@dataclass(frozen=True)
class ScrolledTo:
    """A target that had to be brought into view, just before it was touched."""

    bounds: Rect
    picture: Callable[[], Awaitable[Frame | None]]


class Driver(Protocol):
    """One app on one device, from launch to close.

    Calls come one at a time, except `picture` and `screenshot`, which may overlap any other.
    Each returns or raises a `DeviceError` within a bounded time.
    """

    missing_capabilities: Sequence[str]
    """What the launch asked for that this platform cannot do, a sentence each."""

    @property
    def scrolled_to(self) -> ScrolledTo | None:
        """Of the last action."""

    async def observe(self, timeout: float, pictured: bool = False) -> Snapshot:
        """The screen once the last action or launch has settled, or as it is at the timeout.

        `pictured` is a hint that `picture` will be asked for that screen, if it is a new one.
        """

    async def wait_for_change(self, timeout: float) -> None:
        """Return when the screen may have changed since the last snapshot, or at the timeout."""

    async def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
        """Send an action at most once. Nodes are the last snapshot's.

        Of a node that has a `part`, only that is touched.
        After typing, returns what the field holds if the driver has read it back by itself.
        """

    def conceal(self, secrets: Sequence[str]) -> None:
        """Keep these texts out of pictures from now on."""

    def query(self, css: Sequence[str]) -> None:
        """Answer these CSS selectors too in every tree from now on, if the platform has CSS."""

    async def picture(self, tree: Tree) -> Frame | None:
        """The screen when it showed this tree, or None. Never a later one."""

    async def screenshot(self) -> Frame | None:
        """The screen now, at its full resolution. None if it cannot be pictured."""

    async def recent_frames(self) -> Sequence[Frame]:
        """`Launch.video_seconds` of the last actions, each frame with its time in the video."""

    async def clipboard(self) -> str:
        """Its text. Raises `Refused` if it cannot be read."""

    async def login(self) -> Login:
        """What keeps the app logged in. Empty if that stays on the device, with the app's data."""

    async def close(self) -> Sequence[str]:
        """Let go of the app and return the newest lines of its log, without typed text."""


class PageNetwork(Protocol):
    async def intercept(self, stubs: Sequence[Stub], offline: bool) -> None: ...

    async def send(self, request: HttpRequest) -> Reply:
        """With the page's cookies, following no redirect."""

    def hide_cookies(self, reply: Reply) -> None: ...


@runtime_checkable
class Browsing(Protocol):
    """A driver that has a page's network in hand."""

    @property
    def network(self) -> PageNetwork: ...


class Backend(Protocol):
    """All devices of one platform. Connections outlive a case, and are made on first use."""

    async def devices(self) -> Sequence[Device]:
        """Those that can be found without being named."""

    async def prepare(self, url: str) -> None:
        """Connect to the device or launch the browser. Raises `ValueError` for a malformed URL."""

    async def launch(self, url: str, launch: Launch) -> Driver:
        """Start an app from a clean state on a prepared device."""

    async def close(self) -> None: ...
