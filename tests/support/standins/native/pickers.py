"""Wheels, calendars and clocks, after the dumps and sources of each toolkit's own."""

import calendar
from datetime import datetime, timedelta
from functools import partial

from tests.support.standins.native.views import across, grid
from trodden_core.screens.geometry import Box

TODAY = datetime(2026, 5, 8, 9, 30)


def wheel(views, box, around, turn, unit=""):
    """`around` gives the value so many rows away, or None. iOS speaks its `unit`."""

    def stroke(start, end):
        views.log.append(("turned", around(0)))
        turn(1)

    def step(rows):
        return around(rows) is not None and turn(rows)

    def adjust(value):
        rows = sorted(range(-200, 200), key=abs)
        step(next((each for each in rows if around(each) == value), 0))

    middle = (box.top + box.bottom) // 2
    if not views.android:
        # Its rows take taps but have no nodes, and its frame is taller than what shows.
        made = views.view(box.grown(0, 36), "- PickerWheel", value=around(0) + unit, kind="surface")
        for rows in range(-3, 4):
            row = box._replace(top=middle + 32 * rows - 16, bottom=middle + 32 * rows + 16)
            made.children.append(views.view(row, tap=partial(step, rows)))
        made.on_stroke, made.on_adjust = stroke, adjust
        return made
    upper, own, lower = (
        box._replace(top=top, bottom=bottom)
        for top, bottom in (
            (box.top, middle - 24),
            (middle - 24, middle + 24),
            (middle + 24, box.bottom),
        )
    )
    parts = [
        around(-1) and views.button(upper, around(-1), partial(step, -1)),
        views.view(own, "EditText -", around(0), key="numberpicker_input", tap=lambda: None),
        around(1) and views.button(lower, around(1), partial(step, 1)),
    ]
    how = {"raw": {"scrollable": True}, "on_stroke": stroke}
    return views.group(box, filter(None, parts), "NumberPicker -", **how)


def wheel_of(views, box, options, values, key):
    at = options.index(values.setdefault(key, options[0]))

    def around(rows):
        return options[at + rows] if 0 <= at + rows < len(options) else None

    turning = wheel(views, box, around, lambda rows: values.update({key: around(rows)}))
    return turning if views.android else views.group(box, [turning], "- Picker")


def _months_on(moment, months):
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    day = min(moment.day, calendar.monthrange(year, month + 1)[1])
    return moment.replace(year=year, month=month + 1, day=day)


class MomentPicker:
    """One moment, which each method shows in another style. It ends with the year 2040."""

    def __init__(self, views, moment=TODAY):
        self.views, self.moment, self.month = views, moment, moment
        self.choosing_year = self.typing = False
        self.focus, self.closed_days = "hour", set()

    def _wheels(self, box, columns, attribute="moment"):
        """Each goes round and carries over, as Android's do."""
        made = []
        for at, (move, write, unit) in zip(across(box, len(columns)), columns, strict=True):

            def moved(rows, move=move):
                moment = move(getattr(self, attribute), rows)
                return moment if 1900 <= moment.year <= 2040 else None

            def around(rows, moved=moved, write=write):
                return moved(rows) and write(moved(rows))

            def turn(rows, moved=moved):
                setattr(self, attribute, moved(rows))

            made.append(wheel(self.views, at, around, turn, unit))
        return made

    def _date_columns(self):
        android = self.views.android
        month = (_months_on, lambda m: f"{m:%b}" if android else f"{m:%B}", "")
        day = (lambda m, n: m + timedelta(n), lambda m: f"{m.day:0{1 + android}}", "")
        year = (lambda m, n: _months_on(m, 12 * n), lambda m: str(m.year), "")
        if self.views.phone.language == "zh":
            return [
                (year[0], lambda m: f"{m.year}{'' if android else '年'}", ""),
                (month[0], lambda m: f"{m.month}{'' if android else '月'}", ""),
                (day[0], lambda m: f"{m.day}{'' if android else '日'}", ""),
            ]
        return [month, day, year]

    def date_wheels(self, box):
        inner = self.views.group(
            box, self._wheels(box, self._date_columns()), "LinearLayout Picker"
        )
        return self.views.group(box, [inner], "DatePicker DatePicker")

    def time_wheels(self, box):
        def half(moment, rows):
            later = moment + timedelta(hours=12 * rows)
            return later if later.date() == moment.date() else moment.replace(year=1)

        def on_its_day(**step):
            return lambda m, n: datetime.combine(m, (m + n * timedelta(**step)).time())

        columns = [
            (on_its_day(hours=1), lambda m: str(m.hour % 12 or 12), " o’clock"),
            (on_its_day(minutes=1), lambda m: f"{m:%M}", " minutes"),
            (half, lambda m: f"{m:%p}", ""),
        ]
        return self.views.group(box, self._wheels(box, columns), "TimePicker DatePicker")

    def calendar(self, box, toolkit):
        """`toolkit` is android, material, compose or ios."""
        views, month = self.views, self.month
        head, body = box._replace(bottom=box.top + 48), box._replace(top=box.top + 48)
        title, _, back, on = across(head, 4)
        toggle = partial(setattr, self, "choosing_year", not self.choosing_year)
        keys, words = _ARROWS[toolkit]
        if toolkit == "android":
            parts = [views.text(title, str(self.moment.year), key=keys[0], tap=toggle)]
        elif toolkit == "ios":
            key = "DatePicker.Hide" if self.choosing_year else keys[0]
            parts = [views.button(title, words[0], toggle, key=key, value=f"{month:%B %Y}")]
        else:
            parts = [views.button(title, f"{month:%B %Y}", toggle, key=keys[0], said=words[0])]
        if self.choosing_year:
            parts.append(self._years(body, toolkit))
        else:
            for at, months, key, said in zip((back, on), (-1, 1), keys[1:], words[1:], strict=True):
                shown = _months_on(month, months)
                turn = partial(setattr, self, "month", shown)
                if shown.year <= 2040:
                    parts.append(views.view(at, "ImageButton Button", key=key, said=said, tap=turn))
            parts.append(self._days(body, toolkit))
        if toolkit == "material":
            return views.group(box, parts, "FrameLayout -", key="mtrl_calendar_frame")
        kinds = "android.view.View -" if toolkit == "compose" else "DatePicker DatePicker"
        return views.group(box, parts, kinds)

    def _days(self, box, toolkit):
        views, month, cells = self.views, self.month, []
        first, count = calendar.monthrange(month.year, month.month)
        for number, at in zip(range(1, count + 1), grid(box, 7, 42, first), strict=False):
            day = self.moment.replace(month.year, month.month, number)
            short = f"{'Today, ' * (day.date() == TODAY.date())}{day:%A, %B} {number}"
            text, said = {
                "android": (str(number), f"{day:%d %B %Y}"),
                "material": (str(number), short + f", {day.year}" * (day.year != TODAY.year)),
                "compose": (f"{short}, {day.year}", ""),
                "ios": ("", short),
            }[toolkit]
            how = {"chosen": day == self.moment, "enabled": number not in self.closed_days}
            pick = partial(setattr, self, "moment", day)
            cells.append(
                views.view(at, "android.view.View Button", text, said=said, tap=pick, **how)
            )
        kinds = "GridView -" if toolkit == "material" else "android.view.View CollectionView"
        return views.group(box, cells, kinds)

    def _years(self, box, toolkit):
        views = self.views
        if toolkit == "ios":
            month, _, year = self._date_columns()
            return views.group(box, self._wheels(box, [month, year], "month"), "- DatePicker")

        def row(year, at):
            def pick():
                self.month, self.choosing_year = self.month.replace(year, day=1), False

            said = f"Navigate to year {year}"
            text, said = {"android": (year, ""), "material": (year, said)}.get(toolkit, (said, ""))
            return views.text(at, str(text), said=said, tap=pick)

        views.offsets.setdefault("years", (self.month.year - 1902) * 44)
        return views.rows(box, "years", [partial(row, year) for year in range(1900, 2041)], 44)

    def clock(self, box, toolkit):
        """`toolkit` is android or material. Only its fields can set every minute."""
        views, moment, material = self.views, self.moment, toolkit == "material"
        hour, minute, am, pm = across(box._replace(bottom=box.top + 80), 4)
        parts = [
            self._clock_part(hour, "hour", material),
            self._clock_part(minute, "minute", material),
        ]
        for at, half in ((am, 0), (pm, 1)):
            pick = partial(
                setattr, self, "moment", moment.replace(hour=moment.hour % 12 + 12 * half)
            )
            raw = {"checkable": True, "checked": moment.hour // 12 == half}
            parts.append(views.view(at, "RadioButton -", ("AM", "PM")[half], tap=pick, raw=raw))
        key = "material_timepicker_mode_button" if material else "toggle_mode"
        corner = Box(box.left, box.bottom - 48, box.left + 48, box.bottom)
        toggle = partial(setattr, self, "typing", not self.typing)
        parts.append(views.view(corner, "ImageButton -", key=key, said="Switch mode", tap=toggle))
        if material:
            return views.group(box, parts, "android.view.ViewGroup -")
        return views.group(box, parts, "TimePicker -")

    def _clock_part(self, box, part, material):
        views, moment = self.views, self.moment
        text = f"{moment.hour % 12 or 12:02}" if part == "hour" else f"{moment:%M}"
        focus = partial(setattr, self, "focus", part)
        if not self.typing:
            return views.text(
                box, text, key=f"material_{part}_tv" if material else f"{part}s", tap=focus
            )

        def write(digits):
            number = int(digits) if part == "minute" else int(digits) % 12 + moment.hour // 12 * 12
            self.moment = moment.replace(**{part: number})

        how = {"kind": "field", "focused": self.focus == part, "on_write": write}
        field = views.view(box, "EditText -", text, key=f"input_{part}", raw={"hint": ""}, **how)
        field.on_tap = focus
        if not material:
            return field
        field.key = ""
        inner = field if self.focus == part else views.button(box, text, focus)
        return views.group(box, [inner], key=f"material_{part}_text_input")


_ARROWS = {
    "android": (("date_picker_header_year", "prev", "next"), ("", "Previous month", "Next month")),
    "material": (
        ("month_navigation_fragment_toggle", "month_navigation_previous", "month_navigation_next"),
        ("", "Change to previous month", "Change to next month"),
    ),
    "compose": (
        ("", "", ""),
        ("Switch to selecting a year", "Change to previous month", "Change to next month"),
    ),
    "ios": (
        ("DatePicker.Show", "DatePicker.PreviousMonth", "DatePicker.NextMonth"),
        ("Show year picker", "Previous Month", "Next Month"),
    ),
}
