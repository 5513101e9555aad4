"""Starts an Android app afresh, reads its screen and log, and sends it input, by uiautomator2."""

import base64
import string
import time
from collections.abc import Callable, Sequence

from uiautomator2._selector import Selector

from device_agent.android.adb import Device, Server
from device_agent.android.apps import AppLauncher, failure
from device_agent.android.automator import Automator
from device_agent.android.dump import parse_dump
from device_agent.android.logcat import Logcat
from device_agent.android.pictures import is_blacked_out
from device_agent.android.state import AndroidState
from device_agent.android.windows import AUTOFILL, SYSTEM_UI, Context, turned
from device_agent.driver import Launch, Refused, ReplyLost
from device_agent.phone.controller import AppController, DumpParser, Reading, Swipe
from device_agent.phone.geometry import Point, keyboard_box
from device_agent.phone.nodes import windows
from device_agent.phone.settings import PhoneSettings
from trodden_core.datamodel.keys import Chord
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Tree

_KEYS = {
    "home": 3,
    "back": 4,
    "up": 19,
    "down": 20,
    "left": 21,
    "right": 22,
    "tab": 61,
    "space": 62,
    "enter": 66,
    "backspace": 67,
    "escape": 111,
    "delete": 112,
    "pageup": 92,
    "pagedown": 93,
    "end": 123,
    **{digit: 7 + at for at, digit in enumerate(string.digits)},
    **{letter: 29 + at for at, letter in enumerate(string.ascii_lowercase)},
    **{f"f{number}": 130 + number for number in range(1, 13)},
    **dict(zip("*#,.`-=[]\\;'/@+", (17, 18, 55, 56, *range(68, 78), 81), strict=True)),
}
_BACK, _MOVE_HOME = _KEYS["back"], 122
_META_STATES = {"shift": 0x1, "alt": 0x2, "ctrl": 0x1000, "meta": 0x10000}
_BETWEEN_TAPS_SECONDS = 0.05  # Android takes a second tap within 40 ms for a bounce.
_DEPTH = 150  # The default of 50 silently drops what React Native and web views nest deeper.
_DUMP, _TOAST = ("dumpWindowHierarchy", (False, _DEPTH)), ("getLastToast", ())
_SCREENSHOT = "takeScreenshot", (1, 80)
_HOLD_MS = 1000
_ANDROID_8 = 26


class AndroidPhone:
    def __init__(self, server: Server, serial: str, settings: PhoneSettings) -> None:
        self._automator = Automator(Device(server, serial=serial), settings.phone_reconnect_seconds)
        self._settings = settings
        self.connect, self.disconnect = self._automator.connect, self._automator.disconnect

    def launch(self, launch: Launch) -> AppController:
        return AndroidController(self._automator, launch, self._settings)


class AndroidController:
    """Launches an app from a clean state, and then operates it."""

    adjust: Callable[[Node, str], None] | None = None

    def __init__(self, automator: Automator, launch: Launch, settings: PhoneSettings) -> None:
        self._automator, self._package = automator, launch.app.id
        launcher = AppLauncher(automator, launch)
        *_, info = automator.read(("wakeUp", ()), ("clearLastToast", ()), ("deviceInfo", ()))
        automator.shell("wm", "dismiss-keyguard")
        launcher.clean()
        self.state = AndroidState(automator, launcher, self._package)
        try:
            if launch.app.locale:
                self.state.set_locale(launch.app.locale)
        except Refused as refusal:
            launcher.missing_capabilities.append(f"The app's language was not set: {refusal}.")
        self._logcat = Logcat(automator, self._package)
        try:
            launcher.start()
        except BaseException:
            self._logcat.stop()
            self.state.undo.run()
            raise
        self.missing_capabilities: Sequence[str] = launcher.missing_capabilities
        self._timeout = settings.phone_motion_seconds
        keyboard = self._setting("secure", "default_input_method").partition("/")[0]
        size = info["displayWidth"], info["displayHeight"]
        self._context = Context(self._package, keyboard, turned(size, info["displayRotation"]))
        self._old = info["sdkInt"] < _ANDROID_8
        """It gives a password field no text, and any other field its hint as if that were typed."""
        self._hints: set[tuple[str, str]] = set()
        self._parser = DumpParser(pb.PLATFORM_ANDROID, self._parse)
        self._front = Tree(), ""
        self._rotated_freely: bool | None = None
        self._toast: str | None = None
        """What the server's one slot holds, until a reply shows that an action has emptied it."""

    def read(self, pictured: bool) -> Reading:
        calls = (_SCREENSHOT, _DUMP, _TOAST) if pictured else (_DUMP, _TOAST)
        *images, dump, toast = self._automator.read(*calls)
        tree = self._parser.tree(dump)
        if tree is not self._front[0]:
            self._front = tree, _foreign_app(tree, self._package)
        new, self._toast = toast if toast and toast != self._toast else "", toast
        incidents = self._logcat.incidents()
        return Reading(tree, new, incidents, self._front[1], _picture(images, tree))

    def screenshot(self) -> bytes | None:
        return _picture(self._automator.read(_SCREENSHOT), self._front[0])

    def offline(self) -> bool:
        # Not by VALIDATED, which a network fails merely by not reaching the maker's probe.
        text = self._automator.shell("dumpsys", "connectivity").text
        return "Active default network: none" in text

    def tap(self, point: Point) -> None:
        self._act("click", *point)

    def double_tap(self, point: Point) -> None:
        self.tap(point)
        time.sleep(_BETWEEN_TAPS_SECONDS)
        self.tap(point)

    def hold(self, point: Point) -> None:
        self._act("click", *point, _HOLD_MS)

    def swipe(self, start: Point, end: Point, kind: Swipe) -> None:
        """The last argument counts steps of about 5 ms."""
        match kind:
            case Swipe.FLING:
                self._act("swipe", *start, *end, 15)
            case Swipe.SCROLL:
                self._act("swipePoints", [*start, *end, *end], 30)
            case Swipe.DRAG:
                self._act("drag", *start, *end, 60)

    def follow_focus(self) -> None:
        """Every dump says so."""

    def insist_on_visibility(self, insists: bool) -> None:
        """A dump holds only what shows."""

    def has_focus(self, field: Node) -> bool:
        return field.state.focused

    def write(self, field: Node, text: str, *, replace: bool) -> None:
        secret = field.input_type == "password"
        if secret and field.value and not replace:
            raise Refused("Android can replace a password, but cannot add to one")
        held = "" if replace else self.value_of(field) or ""
        if self._old and not secret and (held or not text) and self._empty(field) == held:
            held = ""
        # Its result is not to be trusted either way, so the field is read back.
        self._send("setText", _focused(field), held + text)

    def value_of(self, field: Node) -> str | None:
        """A dump writes each half of an emoji as a dot."""
        if field.input_type == "password" and self._old:
            return None
        if ".." not in field.value or not field.state.focused:
            return field.value
        try:
            return self._text_of(field)
        except Refused:  # The focus has moved on, as it does from a field that is full.
            return field.value

    def press(self, chord: Chord) -> None:
        if chord.key not in _KEYS:
            raise Refused(f"Android has no key {chord.key!r}; write it with shift+")
        if held := sum(_META_STATES[each] for each in chord.modifiers):
            self._act("pressKeyCode", _MOVE_HOME if chord.key == "home" else _KEYS[chord.key], held)
        else:
            self._act("pressKeyCode", _KEYS[chord.key])

    def back(self, tree: Tree) -> None:
        if keyboard_box(tree):
            self.hide_keyboard(tree)
            self._ends(self._keyboard_is_up)
        self._act("pressKeyCode", _BACK)

    def hide_keyboard(self, tree: Tree) -> None:
        # A dump still shows a keyboard that is sliding away, when Back would leave the screen.
        if not self._keyboard_is_up():
            return
        self._act("pressKeyCode", _BACK)
        # The system's list of saved entries may have taken that one.
        offered = any(node.key == AUTOFILL for node in tree.nodes)
        if offered and self._ends(self._offers_entries) and self._keyboard_is_up():
            self._act("pressKeyCode", _BACK)

    def rotate(self, landscape: bool) -> None:
        if self._rotated_freely is None:
            self._rotated_freely = self._setting("system", "accelerometer_rotation") == "1"
        width, height = self._context.natural_size  # A tablet's may be landscape.
        self._send("setOrientation", "natural" if landscape == (width > height) else "left")

    def open_link(self, url: str) -> None:
        """Only the app under test is offered the link, so no browser or chooser comes up."""
        command = ("am", "start", "-a", "android.intent.action.VIEW", "-d", url, self._package)
        self._automator.read(("clearLastToast", ()))
        self._toast = None
        status, text = self._automator.shell_once(*command)
        if problem := failure(text, status):
            raise Refused(f"{self._package} does not open this link: {problem}")

    def close(self) -> Sequence[str]:
        log = [*self.state.undo.run(), *self._logcat.close()]
        if self._rotated_freely is not None:
            self._automator.read(
                ("setOrientation", ("natural",)), ("freezeRotation", (not self._rotated_freely,))
            )
        return log

    def _parse(self, dump: str) -> Tree:
        tree = parse_dump(dump.encode(errors="replace"), self._context)
        for node in tree.nodes if self._hints else ():
            if node.role == pb.ROLE_FIELD and (node.key, node.value) in self._hints:
                node.hint, node.value = node.value, ""
        # Between two screens a dump can hold the system's windows and nothing else.
        return tree if windows(tree, pb.WINDOW_APP, *DIALOGS) else Tree()

    def _empty(self, field: Node) -> str:
        """Empties the field, and returns what it then shows, which is its hint from now on."""
        self._send("setText", _focused(field), "")
        hint = self._text_of(field)
        self._hints.add((field.key, hint))
        self._parser = DumpParser(pb.PLATFORM_ANDROID, self._parse)
        return hint

    def _text_of(self, field: Node) -> str:
        return str(self._automator.read(("getText", (_focused(field),)))[0] or "")

    def _keyboard_is_up(self) -> bool:
        return "mInputShown=true" in self._automator.shell("dumpsys", "input_method").text

    def _offers_entries(self) -> bool:
        return AUTOFILL in self._automator.read(_DUMP)[0]

    def _ends(self, lasts: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + self._timeout
        while lasts():
            if time.monotonic() > deadline:
                return False
        return True

    def _setting(self, table: str, name: str) -> str:
        status, text = self._automator.shell("settings", "get", table, name)
        return "" if status or text == "null" else text

    def _send(self, method: str, *arguments: object) -> object:
        """The last toast goes first, in the same round trip: it has no time on it."""
        _, result = self._automator.act(("clearLastToast", ()), (method, arguments))
        self._toast = None
        return result

    def _act(self, method: str, *arguments: object) -> None:
        if self._send(method, *arguments) is False:
            raise ReplyLost(
                "the device reported a failure, yet part of the gesture may have landed"
            )


def _picture(images: list[str | None], tree: Tree) -> bytes | None:
    image = base64.b64decode(images[0]) if images and images[0] else None
    return None if image is None or is_blacked_out(image, tree) else image


def _focused(field: Node) -> object:
    """With an instance in its selector, the server does not tap the field before it writes."""
    return Selector(focused=True, className=field.class_name, instance=0)


def _foreign_app(tree: Tree, package: str) -> str:
    roots = [node for node in tree.nodes if node.parent < 0]
    if any(root.owner == package for root in roots):
        return ""
    prompts = [root.owner for root in roots if root.window == pb.WINDOW_SYSTEM_DIALOG]
    if prompts:
        # The lock screen and the notification shade.
        return SYSTEM_UI if set(prompts) == {SYSTEM_UI} else ""
    apps = (pb.WINDOW_APP, pb.WINDOW_APP_DIALOG)
    return next((root.owner for root in roots if root.window in apps), "")
