"""The stand-in phone with the system windows and the delays of one Android profile."""

from functools import partial

from tests.support.standins.android_profiles import PLAIN, SYSTEM_UI
from tests.support.standins.phone import APP, Phone
from tests.support.standins.shop import BAR, STATUS_BAR, SYSTEM_BAR
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

SYSTEM_SERVER, AUTOMATOR = 900, 700
"""Their pids."""


class AndroidPhone(Phone):
    def __init__(self, language="en", profile=PLAIN):
        self.profile = profile
        self.notification_dumps = self._blank = 0
        self._declined = None
        """The form whose list of accounts was closed."""
        super().__init__("android", language)
        self.slide_dumps, self.landscape = profile.slide_dumps, profile.size[0] > profile.size[1]
        self.keyboard_dumps = profile.keyboard_dumps

    @property
    def size(self):
        return tuple(sorted(self.profile.size, reverse=self.landscape))

    @property
    def rotation(self):
        return int(self.size != self.profile.size)

    def turn(self, rotation):
        self.landscape ^= rotation != self.rotation

    def owner(self, layer):
        profile, field = self.profile, self.focused() if layer == "keyboard" else None
        secret = field and field.kind == "password"
        return {
            "launcher": "com.android.launcher3",
            "keyboard": (secret and profile.password_keyboard) or profile.keyboard,
            "prompt": profile.prompt.owner,
            "autofill": "android",
            "handle": profile.handle and profile.handle[0],
            "navigation": profile.navigation and profile.navigation.owner,
            "notification": SYSTEM_UI,
            "status": SYSTEM_UI,
        }.get(layer, APP)

    def launch(self, screen=None):
        self.notification_dumps = self.profile.notification_dumps
        super().launch(screen)

    def crash_natively(self):
        trace = (
            "*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***",
            f"pid: {self.pid}, tid: {self.pid}, name: main  >>> {APP} <<<",
            "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0",
            "    #00 pc 000000000001f0a4  /system/lib64/libbasket.so (basket_add+20)",
        )
        for line in trace:
            self.write_log(line, "crash", "DEBUG   ", 5100)
        event = f"[{SYSTEM_SERVER},0,{APP},9,Native crash,Segmentation fault,unknown,0]"
        self.write_log(event, "events", "am_crash", SYSTEM_SERVER)
        self.write_log("Battery level is 80", "system", "BatteryService", SYSTEM_SERVER)
        self.stop()

    def screen_changed(self):
        super().screen_changed()
        self._blank = self.profile.blank_dumps

    def next_dump(self):
        hidden = f"Skipping invisible child: packageName: {APP}; text: Hidden offer"
        self.write_log(hidden, tag="AccessibilityNodeInfoDumper", pid=AUTOMATOR)
        self.notification_dumps = max(0, self.notification_dumps - 1)
        system = self._system_layers()
        if self._blank:
            self._blank -= 1
            return system
        layers = super().next_dump()
        # A modal window hides those beneath it from accessibility.
        modal = next((name for name in ("prompt", "dialog") if name in layers), None)
        return ({modal: layers[modal]} if modal else layers) | system

    def layers(self):
        layers = super().layers()
        if suggestions := self._autofill(layers):
            layers["autofill"] = suggestions
        return layers

    def press(self, key):
        if key == "back" and "autofill" in self.layers():
            self.delivered.append(("key", key))
            self._declined = self.app.values
        else:
            super().press(key)

    def _under(self, x, y):
        hits = (layer.under(x, y) for layer in reversed(self._system_layers().values()))
        touched = (hit for hit in hits if any(widget.on_tap for widget in hit))
        return next(touched, None) or super()._under(x, y)

    def _system_layers(self):
        (width, height), profile, layers = self.size, self.profile, {}
        leave = partial(setattr, self, "front", "launcher")
        if profile.handle:
            box = Box(width - 28, height // 5, width, height // 3)
            grip = Widget("back", box, profile.handle[1], "android:id/content", on_tap=leave)
            layers["handle"] = Widget("page", box, children=[grip])
        if bar := profile.navigation:
            box = Box(0, height - bar.height, width, height)
            step = width // max(1, len(bar.buttons))
            buttons = [
                Widget("back", box._replace(left=at * step, right=(at + 1) * step), name)
                for at, name in enumerate(bar.buttons)
            ]
            for button in buttons:
                button.on_tap = leave
            layers["navigation"] = Widget("page", box, key=bar.key, children=buttons)
        if self.notification_dumps:
            box = Box(8, 8, width - 8, STATUS_BAR + BAR)
            card = Widget("button", box, "Sam: Log in when you can", on_tap=leave)
            layers["notification"] = Widget("page", Box(0, 0, width, height), children=[card])
        return layers

    def _autofill(self, layers):
        if not self.profile.autofill or "keyboard" not in layers:
            return None
        field = next((each for each in layers["app"].walk() if each.focused), None)
        if not field or field.key != "username" or self._declined is self.app.values:
            return None
        left, _, right, top = field.box
        box = Box(left, top, right, top + 112)
        fill = partial(self.app.values.update, username="someone else")
        account = Widget("button", box, "someone else", on_tap=fill)
        return Widget("page", box, key="android:id/autofill_dataset_picker", children=[account])

    def _prompt(self):
        window, prompt = super()._prompt(), self.profile.prompt
        for at, button in enumerate(window.children[1:]):
            button.key = prompt.keys[at]
            button.text = prompt.labels[at] if prompt.labels else button.text
        lowest = self.size[1] - 2 * SYSTEM_BAR
        return window.shift(dy=lowest - window.box.bottom) if prompt.at_the_bottom else window
