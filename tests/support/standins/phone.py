"""One phone with the shop on it. The adb and WebDriverAgent stand-ins both present this."""

import io
import threading
import time
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tests.support.standins.shop import SCREENS, STATUS_BAR, SYSTEM_BAR, ShopApp
from tests.support.standins.widgets import Widget, dialog
from trodden_core.screens.geometry import Box

APP = "com.example.pebble"
SCALE = 2
"""Pixels to a point."""
KEYBOARD_HEIGHT = 290
_FONT = ImageFont.load_default(24)


@dataclass
class Fault:
    kind: str
    """Before the command runs: lost_session, unplug, unheard, refused, forbidden. After: error,
    drop, cut, slow, false, crash. In place of a dump: empty, corrupt."""
    on: str
    """tap, write, key, stroke, dump or screenshot."""
    skip: int = 0
    times: int = 1


class LogLine(NamedTuple):
    time: float
    buffer: str
    pid: int
    tag: str
    message: str


class Phone:
    def __init__(self, platform, language="en"):
        self.platform, self.language = platform, language
        self.lock = threading.RLock()
        self.delivered = []
        """Every gesture that reached the screen, as (kind, what it touched)."""
        self.requests = []
        """One entry for each round trip."""
        self.unknown = []
        """Requests that a real device would not have understood either."""
        self.faults, self.log = [], []
        self.installed, self.plugged, self.online, self.secure = True, True, True, False
        self.pid, self.front, self.landscape = 0, "launcher", False
        self.permissions, self.prompt, self.asks_at_launch = {}, None, None
        self.keyboard, self.toast, self.has_done_button = False, None, True
        self.max_length = None
        self.state = {"dark": False, "zone": "UTC", "locale": "", "place": None, "clipboard": ""}
        self.media = {}
        """The files that its pickers know of, by path."""
        self.arguments = []
        """Of the last launch."""
        self.game = None
        """Gives the widgets that fill the screen as pixels alone."""
        self.slider = None
        """One to draw over the page. Its value is in percent."""
        self.overlay = ""
        """A message that only screenshots show."""
        self.slide_dumps = 0
        """How many dumps catch each new screen still sliding in."""
        self.keyboard_dumps = self._late = 0
        """By how many dumps the keyboard comes and goes late."""
        self._keyboard_shows = False
        self.endless_animation = self.ticking_clock = self.advert = False
        self.dumps = self._sliding = self._launches = 0
        self.app = ShopApp(self)

    @property
    def size(self):
        return (844, 390) if self.landscape else (390, 844)

    def inject(self, kind, on, *, skip=0, times=1):
        self.faults.append(Fault(kind, on, skip, times))

    def fault_for(self, command):
        for fault in self.faults:
            if fault.on == command and fault.times:
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault.kind
        return None

    def write_log(self, message, buffer="main", tag="Pebble", pid=None):
        self.log.append(LogLine(time.time(), buffer, pid or self.pid, tag, message))

    def launch(self, screen=None):
        if not self.pid:
            self._launches += 1
            self.pid = 4000 + self._launches
            started = f"[0,{self.pid},10123,{APP},activity,{{{APP}/{APP}.MainActivity}}]"
            self.write_log(started, "events", "am_proc_start", 900)
            self.write_log("started")
            self.app.restart(screen or "home")
            if self.asks_at_launch:
                self.ask_permission(self.asks_at_launch)
        elif screen:
            self.app.go(screen)
        self.front = APP

    def open_link(self, url):
        screen = url.removeprefix("pebble://").partition("?")[0]
        if screen in SCREENS:
            self.delivered.append(("link", url))
            self.launch()
            self.app.go(screen)
        return screen in SCREENS

    def stop(self):
        self.pid, self.front, self.keyboard, self.prompt = 0, "launcher", False, None

    def crash(self, *, restart=False):
        cause = f"java.lang.IllegalStateException: no basket for {self.app.values}"
        for line in ("FATAL EXCEPTION: main", cause, "\tat Basket.add(Basket.kt:12)"):
            self.write_log(line, "crash", "AndroidRuntime")
        event = f"[0,{self.pid},{APP},9,java.lang.IllegalStateException,no basket,Basket.kt,12]"
        self.write_log(event, "events", "am_crash", 900)
        self.stop()
        if restart:
            self.launch()

    def hang(self):
        self.write_log(f"[0,{self.pid},{APP},9,Input dispatching timed out]", "events", "am_anr", 9)

    def ask_permission(self, name):
        if name not in self.permissions:
            self.prompt = name

    def show_toast(self, text):
        self.toast = text

    def screen_changed(self):
        self.keyboard, self._sliding = False, self.slide_dumps

    def next_dump(self):
        """Animations advance by dumps, not by the clock, so that tests are repeatable."""
        self.dumps += 1
        layers = self.layers()
        self._sliding = max(0, self._sliding - 1)
        self._late = self._late + 1 if self._keyboard_shows != self.keyboard else 0
        if self._late > self.keyboard_dumps:
            self._keyboard_shows, self._late = self.keyboard, 0
        layers.pop("keyboard", None)
        if self._keyboard_shows and "app" in layers:
            layers["keyboard"] = self._keyboard()
        return layers

    def layers(self):
        """What is on screen by name, from the bottom up."""
        width, height = self.size
        if self.front != APP:
            icon = Widget("button", Box(20, 90, 90, 160), "Pebble", on_tap=self.launch)
            return {"launcher": Widget("page", Box(0, 0, width, height), children=[icon])}
        page = self.app.page()
        if self.game:
            page.children = [Widget("surface", page.box, children=self.game())]
        for part in page.children:
            part.shift(dx=30 * self._sliding)
        if self.endless_animation:
            left = width - 60 + self.dumps % 7
            page.children.append(Widget("image", Box(left, 54, left + 24, 78), key="mascot"))
        if self.ticking_clock:
            box = Box(width - 84, 54, width - 4, 78)
            page.children.append(Widget("text", box, f"00:{self.dumps:04}", "countdown"))
        if self.slider:
            page.children.append(self.slider)
        if self.advert:
            page.children.append(Widget("image", page.box, key="advert", on_tap=self.stop))
        layers = {"app": page, "dialog": self.app.dialog()}
        layers["keyboard"] = self._keyboard() if self.keyboard else None
        layers["prompt"] = self._prompt() if self.prompt else None
        return {name: layer for name, layer in layers.items() if layer}

    def focused(self):
        page = self.layers().get("app")
        return next((w for w in page.walk() if w.focused), None) if page else None

    def tap(self, x, y, *, hold=False):
        hit = self._under(x, y)
        widget = next((w for w in reversed(hit) if w.on_tap or w.editable), None)
        self.delivered.append(("hold" if hold else "tap", _name(widget)))
        if widget and widget.editable:
            self.app.focus, self.keyboard = widget.key, True
        elif widget:
            (widget.on_hold if hold and widget.on_hold else widget.on_tap)()

    def write(self, text):
        """Replace what the focused field holds."""
        self.delivered.append(("write", self.app.focus))
        self.app.values[self.app.focus] = text[: self.max_length]

    def press(self, key):
        self.delivered.append(("key", key))
        field = self.focused()
        if key == "back" and self.keyboard:
            self.keyboard = False
        elif key == "home" or (key == "back" and not self.app.back()):
            self.front, self.keyboard = "launcher", False
        elif key == "enter" and field and field.on_enter:
            field.on_enter()
        elif key == "backspace" and field:
            self.app.values[field.key] = field.value[:-1]

    def stroke(self, start, end, *, held=False):
        hit = self._under(*start)
        dx, dy = end[0] - start[0], end[1] - start[1]
        self.delivered.append(("stroke", (dx, dy)))
        rows = [next((w for w in self._under(*p) if w.kind == "row"), None) for p in (start, end)]
        if self.platform == "ios" and start[0] < 20 and dx > 100:
            self.app.back()
        elif self.slider in hit:
            self._slide(start[0], end[0])
        elif held and all(rows):
            self.app.log.append(("drag", tuple(map(_name, rows))))
        elif abs(dx) > abs(dy) and rows[0]:
            self.app.log.append(("swipe left" if dx < 0 else "swipe right", _name(rows[0])))
        elif any(widget.scrolls for widget in hit):
            if dy > 100 and not self.app.offset:
                self.app.log.append(("refresh", self.app.screen))
            self.app.offset = max(0, self.app.offset - int(dy))

    def _slide(self, start, end):
        left, length = self.slider.box.left + 12, self.slider.box.width - 24
        thumb = left + int(self.slider.value) * length / 100
        if self.platform == "android" or abs(start - thumb) < 15:
            self.slider.value = str(round(min(max((end - left) / length, 0), 1) * 100))

    def picture(self, image_format):
        image = Image.new("RGB", [side * SCALE for side in self.size], "white")
        draw = ImageDraw.Draw(image)
        for layer in self.layers().values():
            for widget in layer.walk():
                box = [side * SCALE for side in widget.box]
                fill = {"button": "#cfe3ff", "dialog": "#eeeeee", "keyboard": "#d0d0d0"}
                if widget.box.area and not (self.game and widget.kind == "text"):
                    draw.rectangle(box, fill.get(widget.kind), "#bbbbbb")
                words = "*" * len(widget.value) if widget.kind == "password" else widget.value
                if words := words or widget.text:
                    draw.text((box[0] + 8, box[1] + 8), words, "black", _FONT)
        if self.overlay:
            draw.rectangle((140, 1300, 640, 1370), "#333333")
            draw.text((390, 1335), self.overlay, "white", _FONT, "mm")
        out = io.BytesIO()
        image.save(out, image_format, compress_level=1)
        return out.getvalue()

    def _under(self, x, y):
        layers = self.layers()
        if y < STATUS_BAR:
            return []
        for name in ("prompt", "dialog"):
            if name in layers:
                return layers[name].under(x, y)
        return next(filter(None, (layer.under(x, y) for layer in reversed(layers.values()))), [])

    def _keyboard(self):
        width, height = self.size
        bottom = height - SYSTEM_BAR
        top = bottom - min(KEYBOARD_HEIGHT, height // 2)
        tall, keys = (bottom - top) // 3, []
        for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
            wide = width // len(letters)
            for place, letter in enumerate(letters):
                box = Box(
                    place * wide, top + row * tall, (place + 1) * wide, top + (row + 1) * tall
                )
                keys.append(Widget("key", box, letter, on_tap=partial(self._strike, letter)))
        keyboard = Widget("keyboard", Box(0, top, width, bottom), children=keys)
        if self.platform == "android" or not self.has_done_button:
            return keyboard
        hide = partial(setattr, self, "keyboard", False)
        done = Widget("button", Box(width - 70, top - 44, width, top), "Done", on_tap=hide)
        toolbar = Widget("toolbar", Box(0, top - 44, width, top), children=[done])
        return Widget("page", Box(0, top - 44, width, bottom), children=[toolbar, keyboard])

    def _strike(self, letter):
        self.app.values[self.app.focus] = self.app.values.get(self.app.focus, "") + letter

    def _prompt(self):
        message, allow, deny = _PROMPTS[self.platform, self.language]
        buttons = [
            (allow, "permission_allow_foreground_only_button", partial(self._answer, True)),
            (deny, "permission_deny_button", partial(self._answer, False)),
        ]
        if self.platform == "ios":
            return dialog(self.size, message, [(label, "", tap) for label, _, tap in buttons[::-1]])
        return dialog(self.size, message, buttons, "permission_message")

    def _answer(self, granted):
        self.permissions[self.prompt], self.prompt = granted, None


_PROMPTS = {
    ("android", "en"): (
        "Allow Pebble to take pictures and record video?",
        "While using the app",
        "Don’t allow",
    ),
    ("android", "zh"): ("要允许“卵石商城”拍摄照片和录制视频吗？", "仅在使用该应用时允许", "不允许"),
    ("ios", "en"): ("“Pebble” Would Like to Access the Camera", "Allow", "Don’t Allow"),
    ("ios", "zh"): ("“卵石商城”想访问相机", "允许", "不允许"),
}


def _name(widget):
    return (
        next((w.text or w.key for w in widget.walk() if w.text or w.editable), "") if widget else ""
    )
