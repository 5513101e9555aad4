"""The stand-in phone with the controls, system windows and delays of one iOS profile."""

from dataclasses import replace
from functools import partial

from tests.support.standins.ios_profiles import PLAIN
from tests.support.standins.phone import APP, Phone
from tests.support.standins.shop import BAR, STATUS_BAR
from tests.support.standins.widgets import Widget, dialog
from trodden_core.screens.geometry import Box

_STRIP = 44
_LESSON = "Speed up your typing by sliding your finger across the letters to compose a word."
_SAVE_PASSWORD = {
    "en": ("Save Password?", "Not Now", "Save"),
    "zh": ("存储密码？", "以后", "存储"),
}


class IosPhone(Phone):
    def __init__(self, language="en", profile=PLAIN):
        self.profile, self.banner_dumps = profile, 0
        self.keychain = {}
        self._lesson, self._unsaved = profile.keyboard_lesson, None
        self._launching = 0
        super().__init__("ios", language)
        self.slide_dumps, self.has_done_button = profile.slide_dumps, profile.done_bar
        self.keyboard_dumps = profile.keyboard_dumps

    @property
    def size(self):
        return tuple(sorted(self.profile.size, reverse=self.landscape))

    def launch(self, screen=None):
        if not self.pid:
            self.banner_dumps, self._launching = (
                self.profile.banner_dumps,
                self.profile.launch_dumps,
            )
        super().launch(screen)

    def stop(self):
        super().stop()
        self._unsaved, self._keyboard_shows = None, False

    def next_dump(self):
        self.banner_dumps = max(0, self.banner_dumps - 1)
        layers = super().next_dump()
        if self._launching and "app" in layers:
            self._launching -= 1
            return {"app": replace(layers["app"], children=[])}
        return layers

    def layers(self):
        layers = super().layers()
        if self.front != APP:
            return layers
        for widget in list(layers["app"].walk()) if self.profile.toolkit else ():
            widget.children = [self._with_a_switch(child) for child in widget.children]
        if self._unsaved:
            layers["dialog"] = self._offer_to_save()
        if self.banner_dumps:
            box = Box(8, STATUS_BAR, self.size[0] - 8, STATUS_BAR + 2 * BAR)
            words, leave = "Sam, Log in when you can", partial(setattr, self, "front", "launcher")
            layers["banner"] = Widget("button", box, words, "NotificationShortLookView", [], leave)
        return layers

    def tap(self, x, y, *, hold=False):
        screen, typed = self.app.screen, self.app.values
        super().tap(x, y, hold=hold)
        left_a_password = self.pid and self.app.screen != screen and typed.get("password")
        if left_a_password and self.profile.offers_to_save_passwords:
            self._unsaved = {typed.get("username"): typed["password"]}

    def stroke(self, start, end, *, held=False):
        scrolls = any(widget.scrolls for widget in self._under(*start))
        super().stroke(start, end, held=held)
        if scrolls and not self.profile.done_bar:
            self.keyboard = False

    def _with_a_switch(self, row):
        """Only the switch at the row's end takes a tap."""
        if row.kind != "checkbox" or row.children or row.box.width < 100:
            return row
        label = Widget("text", row.box._replace(right=row.box.right - 60), row.text)
        switch = replace(row, box=row.box._replace(left=row.box.right - 51))
        if self.profile.toolkit == "uikit":
            return Widget("row", row.box, row.text, children=[label, switch])
        return replace(row, on_tap=None, children=[label, replace(switch, text="", key="")])

    def _keyboard(self):
        plain = super()._keyboard()
        if not self.profile.suggestions:
            return plain
        *bars, keys = plain.children if self.has_done_button else [plain]
        width, height = self.size
        strip = Box(0, keys.box.top - _STRIP, width, keys.box.top)
        field = self.app.focus or ""
        word = "Passwords" if "password" in field else f"“{self.app.values.get(field) or 'I'}”"
        guess = Widget("page", strip._replace(right=width // 3), word)
        guess.on_tap = partial(self._strike, " ")
        guesses = Widget("page", strip, "Typing Predictions", children=[guess])
        below = Box(0, keys.box.bottom, 70, height)
        parts = [
            *(bar.shift(dy=-_STRIP) for bar in bars),
            Widget("page", strip, key="SystemInputAssistantView", children=[guesses]),
            keys,
            Widget("button", below, "Next keyboard"),
            Widget("button", below, "Dictate", "dictation").shift(dx=width - 70),
        ]
        whole = Box(0, parts[0].box.top, width, height)
        if self._lesson:
            card = whole._replace(top=strip.top)
            learnt = partial(setattr, self, "_lesson", False)
            children = [
                Widget("text", card._replace(bottom=height - 100), _LESSON),
                Widget("button", card._replace(top=height - 80), "Continue", on_tap=learnt),
            ]
            parts.append(Widget("page", card, "", "UIContinuousPathIntroductionView", children))
        return Widget("page", whole, children=parts)

    def _offer_to_save(self):
        def answer(save):
            self.keychain |= self._unsaved if save else {}
            self._unsaved = None

        title, decline, save = _SAVE_PASSWORD[self.language]
        buttons = [(decline, "", partial(answer, False)), (save, "", partial(answer, True))]
        return replace(dialog(self.size, title, buttons), kind="sheet", text=title)
