"""An app whose one screen a test lays out from native controls."""

import io
from functools import partial

from PIL import Image, ImageDraw, ImageFont

from tests.support.standins.native.pickers import MomentPicker
from tests.support.standins.native.views import View, Views, across
from tests.support.standins.phone import SCALE
from tests.support.standins.shop import ShopApp
from tests.support.standins.widgets import Column
from trodden_core.screens.geometry import Box

SCREEN, CONTENT, SHEET = Box(0, 0, 390, 844), Box(0, 92, 390, 820), Box(30, 250, 360, 560)
_FONT = ImageFont.load_default(30)


class NativeApp(ShopApp, Views):
    """`layout` gives a column's controls, or the whole screen. What is set is in `values`."""

    def __init__(self, phone):
        Views.__init__(self, phone)
        self.layout, self.popup = (lambda column: []), None
        ShopApp.__init__(self, phone)
        phone.app, self._picture, self._tap = self, phone.picture, phone.tap
        phone.stroke, phone.write, phone.picture = self._stroke, self._write, self._painted
        phone.tap = self._touch

    def restart(self, screen="home"):
        super().restart(screen)
        self.popup, self.pickers = None, {}
        self.offsets.clear()

    def page(self):
        made = self.layout(Column(CONTENT.top + 12, 390))
        if isinstance(made, View):
            return made
        return self.screen_of("Trip", self.scroller(CONTENT, "page", made))

    def screen_of(self, title, *content):
        heading = self.text(Box(90, 54, 300, 82), title)
        key = "toolbar" if self.android else title
        bar = self.group(
            Box(0, 44, 390, 92), [heading], "android.view.ViewGroup NavigationBar", key=key
        )
        return self.group(SCREEN, [bar, *content])

    def dialog(self):
        return self.popup and self.popup()

    def opens(self, popup):
        return partial(setattr, self, "popup", popup)

    def keep(self, key, value):
        self.values[key], self.popup = value, None

    def sheet(self, content, keep=None):
        """Android's dialog, or what iOS slides up over a screen that stays in its dump."""
        parts, foot = [content], Box(SHEET.left, SHEET.bottom + 40, SHEET.right, SHEET.bottom + 88)
        if not self.android:
            foot = Box(0, SHEET.top - 44, 390, SHEET.top)
        if keep:
            cancel, done = across(foot, 2)
            buttons = [
                self.button(cancel, "Cancel", self.opens(None)),
                self.button(done, "OK" if self.android else "Done", keep),
            ]
            parts.append(self.group(foot, buttons, "LinearLayout Toolbar"))
        return self.group(SHEET.union(foot), parts, key="parentPanel" * self.android)

    def captioned(self, column, caption, height, control):
        return [self.text(column.next(22, gap=4), caption), control(column.next(height))]

    def row(self, box, name, value, tap=None):
        left, right = across(box, 2)
        texts = [self.text(left, name), self.text(right, value)]
        return self.group(box, texts, "LinearLayout Cell", tap=tap or (lambda: None))

    def select(self, box, name, options, *, confirmed=False):
        """Its list opens at the option that it holds."""
        held = self.values.setdefault(name, options[len(options) // 2])

        def option(text, at):
            ticked = self.values.get("ticked", held) == text
            pick = (
                partial(self.values.update, ticked=text)
                if confirmed
                else partial(self.keep, name, text)
            )
            if self.android:
                raw = {"checkable": True, "checked": ticked}
                return self.view(at, "CheckedTextView -", text, key="text1", tap=pick, raw=raw)
            return self.group(at, [self.text(at, text)], "- Cell", tap=pick, chosen=ticked)

        def popup():
            self.offsets.setdefault(name, 44 * options.index(held))
            rows = [partial(option, text) for text in options]
            keep = confirmed and (lambda: self.keep(name, self.values.pop("ticked", held)))
            return self.sheet(self.rows(SHEET, name, rows, 44, kinds="ListView Table"), keep)

        if self.android:
            how = {"tap": self.opens(popup), "raw": {"scrollable": True}}
            return self.group(box, [self.text(box, held, key="text1")], "Spinner -", **how)
        return self.view(box, "- PopUpButton", name, value=held, tap=self.opens(popup))

    def picker(self, name):
        return self.pickers.setdefault(name, MomentPicker(self))

    def asks_for(self, name, style, *toolkit):
        """What a tap does that opens a picker with a button to confirm it."""
        picker = self.picker(name)

        def popup():
            keep = lambda: self.keep(name, picker.moment)  # noqa: E731
            return self.sheet(getattr(picker, style)(SHEET, *toolkit), keep)

        return self.opens(popup)

    def compact_picker(self, box, name):
        """iOS's two buttons, whose pop-ups close on a tap beside them."""
        picker = self.picker(name)
        moment = self.values[name] = picker.moment

        def popup(content):
            around = self.button(
                SCREEN, "dismiss popup", self.opens(None), key="PopoverDismissRegion"
            )
            return self.group(SCREEN, [around, content(SHEET)])

        day, clock = across(box, 2)
        days = self.opens(partial(popup, partial(picker.calendar, toolkit="ios")))
        hours = self.opens(partial(popup, picker.time_wheels))
        buttons = [
            self.button(day, "Date Picker", days, value=f"{moment:%b} {moment.day}, {moment.year}"),
            self.button(
                clock, "Time Picker", hours, value=f"{moment.hour % 12 or 12}:{moment:%M %p}"
            ),
        ]
        return self.group(box, buttons, "- DatePicker", said=name)

    def slider(self, box, name, most, unit=""):
        """iOS moves it only by its thumb. An upright one counts from the bottom."""
        value, upright = self.values.setdefault(name, 0), box.height > box.width

        def share(point):
            place = box.bottom - point[1] if upright else point[0] - box.left
            return min(max((place - 12) / (max(box.width, box.height) - 24), 0), 1)

        def stroke(start, end):
            if self.android or abs(share(start) - value / most) < 0.05:
                adjust(share(end))

        def adjust(to):
            self.values[name] = round(float(to) * most)

        how = {"said": name, "value": f"{value}{unit}", "raw": {"text": f"{value:.1f}"}}
        return self.view(box, "SeekBar Slider", on_stroke=stroke, on_adjust=adjust, **how)

    def code_boxes(self, box, count, then):
        """Each takes one character, and passes the focus on."""
        boxes = []
        for at, place in enumerate(across(box, count)):

            def write(text, at=at):
                self.values[f"box{at}"], self.focus = text[:1], f"box{min(at + 1, count - 1)}"
                if (
                    len(code := "".join(self.values.get(f"box{n}", "") for n in range(count)))
                    == count
                ):
                    then(code)

            how = {"value": self.values.get(f"box{at}", ""), "focused": self.focus == f"box{at}"}
            boxes.append(View("field", place.grown(-4, 0), key=f"box{at}", on_write=write, **how))
        return self.group(box, boxes)

    def prose(self, box, lines, kinds="TextView TextView", tap=None):
        """Each line is pieces, of which a tuple is (text, link). Only iOS has nodes for links."""
        pieces = []
        for number, line in enumerate(lines):
            left, top = box.left + 40 * (tap is not None), box.top + 22 * number
            for piece in line:
                text, link = piece if isinstance(piece, tuple) else (piece, "")
                right = left + round(_FONT.getlength(text) / SCALE)
                pieces.append((Box(left, top, right, top + 22), text, link))
                left = right
        whole = " ".join("".join(p if isinstance(p, str) else p[0] for p in line) for line in lines)
        made = self.view(
            box, kinds, whole, tap=tap, raw={"focusable": True, "clickable": bool(tap)}
        )
        for at, _, link in pieces:
            if link:
                follow = partial(self.log.append, ("link", link))
                made.children.append(self.view(at, "- Link", link, tap=follow))

        def paint(image):
            draw = ImageDraw.Draw(image)
            draw.rectangle(box.grown(2).scaled(SCALE), "white")
            for at, text, link in pieces:
                draw.text(at.scaled(SCALE)[:2], text, "#1a5fd0" if link else "#222222", _FONT)

        made.paint, made.kind = paint, "surface" if self.android else "view"
        return made

    def _shown(self):
        return [view for layer in self.phone.layers().values() for view in layer.walk()]

    def _touch(self, x, y, **how):
        fields = [view for view in self.phone._under(x, y) if view.editable and view.on_tap]
        if fields:  # It takes no keys, or its own toolkit keeps its focus.
            self.phone.delivered.append(("tap", fields[-1].key))
            fields[-1].on_tap()
        else:
            self._tap(x, y, **how)

    def _stroke(self, start, end, *, held=False):
        self.phone.delivered.append(("stroke", (end[0] - start[0], end[1] - start[1])))
        takers = [v for v in self.phone._under(*start) if getattr(v, "on_stroke", None)]
        if takers:
            takers[-1].on_stroke(start, end)

    def _write(self, text):
        field = next(view for view in self._shown() if view.focused)
        self.phone.delivered.append(("write", field.key))
        (getattr(field, "on_write", None) or partial(self.values.__setitem__, field.key))(text)

    def _painted(self, image_format):
        image = Image.open(io.BytesIO(self._picture("PNG")))
        for view in self._shown():
            if getattr(view, "paint", None):
                view.paint(image)
        image.save(out := io.BytesIO(), image_format, compress_level=1)
        return out.getvalue()
