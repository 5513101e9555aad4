"""Plain intents on a phone's own widgets, recorded and replayed on the stand-ins."""

import json
import os
from datetime import datetime
from functools import partial

import pytest

from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.native.app import CONTENT, SCREEN, SHEET, NativeApp
from tests.support.standins.native.file_pickers import photo_picker, picture
from tests.support.standins.native.pickers import wheel_of
from tests.support.standins.native.views import across
from tests.support.standins.trial import Trial
from trodden_core.screens.geometry import Box

pytestmark = pytest.mark.slow

COUNTRIES = ["Albania", "Chile", "Kenya", "Norway", "Peru"]
TOWNS = [
    f"{first}{last}"
    for first in ("Ash", "Elm", "Oak")
    for last in ("by", "ford", "ham", "ley", "ton", "wick")
]


@pytest.fixture(params=PLATFORMS)
def trial(request, tmp_path, stack):
    with stand_in(request.param) as server:
        NativeApp(server.phone)
        yield Trial(server, tmp_path, stack)


only_android = pytest.mark.parametrize("trial", ["android"], indirect=True)


def twice(trial, steps):
    """Yields after the recording, and after its replay."""
    yield trial.passes(steps)
    yield trial.passes(mode="replay")


def test_a_form_of_pickers_is_filled_in_with_one_action_for_each(trial):
    app = trial.app
    toolkit = ("calendar", "material") if app.android else ("date_wheels",)

    def form(column):
        born, leaves = app.values.get("born"), app.values.get("leaves")
        clock = ("clock", "android") if app.android else ("time_wheels",)
        return [
            *app.captioned(
                column,
                "Country",
                150,
                lambda box: wheel_of(app, box, COUNTRIES, app.values, "country"),
            ),
            *app.captioned(column, "Town", 44, lambda box: app.select(box, "Town", TOWNS)),
            app.row(
                column.next(44),
                "Birthday",
                f"{born:%d %b %Y}" if born else "Not set",
                app.asks_for("born", *toolkit),
            ),
            app.view(
                column.next(44),
                "EditText TextField",
                kind="field",
                key="leaves",
                tap=app.asks_for("leaves", *clock),
                **(
                    {"said": "Departure", "raw": {"text": f"{leaves:%H:%M}" if leaves else ""}}
                    if app.android
                    else {"said": "Departure", "value": leaves and f"{leaves:%H:%M}"}
                ),
            ),
            app.slider(column.next(40), "Budget", 40, " km"),
        ]

    app.layout = form
    steps = """
- intent: Set Country to Norway
  assert: Country is "Norway"
- intent: Choose Ashby from Town
- intent: Set Birthday to 2019-03-05
- intent: Enter the departure
  data: 6:45 pm
- intent: Set Budget to 12
  assert: page contains "05 Mar 2019"
"""
    for case in twice(trial, steps):
        assert [len(step["actions"]) for step in case["steps"]] == [1] * 5
        assert app.values == {
            "country": "Norway",
            "Town": "Ashby",
            "born": datetime(2019, 3, 5, 9, 30),
            "leaves": datetime(2026, 5, 8, 18, 45),
            "Budget": 12,
        }


@only_android
def test_a_button_that_asks_for_a_date_goes_by_its_caption(trial):
    app = trial.app

    def button(key, box):
        text = f"{app.values[key]:%b %d, %Y}" if key in app.values else "Select date"
        return app.button(box, text, app.asks_for(key, "calendar", "material"))

    app.layout = lambda column: [
        view
        for key in ("Arrival", "Return")
        for view in app.captioned(column, key, 44, partial(button, key))
    ]
    for _ in twice(trial, "[{intent: Set Return to 2026-05-20}]"):
        assert app.values == {"Return": datetime(2026, 5, 20, 9, 30)}


def test_a_picker_that_an_earlier_step_opened_is_left_for_the_next_to_confirm(trial):
    app = trial.app

    def countries():
        wheel = wheel_of(app, SHEET, COUNTRIES, app.values, "turned")
        return app.sheet(wheel, lambda: app.keep("country", app.values["turned"]))

    app.layout = lambda column: [
        app.button(
            column.next(44),
            "Arrival",
            app.asks_for("arrival", "calendar", "android" if app.android else "ios"),
        ),
        app.row(
            column.next(44), "Country", app.values.get("country", "Albania"), app.opens(countries)
        ),
    ]
    done = "OK" if app.android else "Done"
    steps = f"""
- intent: Tap Arrival
- intent: Choose 24 December 2026
- intent: Tap {done}
- intent: Set Country to Kenya
  assert: page contains "Kenya"
"""
    for _ in twice(trial, steps):
        assert (f"{app.values['arrival']:%F}", app.values["country"]) == ("2026-12-24", "Kenya")


@only_android
def test_a_secret_code_goes_into_its_boxes_and_into_no_file(trial, monkeypatch):
    app = trial.app
    monkeypatch.setenv("DOOR_CODE", "804719")

    def screen(column):
        prompt = app.text(column.next(40), "We have sent six digits to your phone.")
        boxes = app.code_boxes(column.next(56), 6, partial(app.keep, "code"))
        return [
            prompt,
            boxes,
            app.text(column.next(24), "Accepted" if "code" in app.values else ""),
        ]

    app.layout = screen
    steps = """
- intent: Enter the verification code
  data: ${secret:DOOR_CODE}
  assert: page contains "Accepted"
"""
    for case in twice(trial, steps):
        assert app.values["code"] == "804719"
        assert "804719" not in trial.script.read_text() + str(case)


def test_a_link_in_a_text_is_tapped_even_where_it_has_no_node(trial):
    app = trial.app

    def screen(column):
        lines = [
            ["By going on you accept our ", ("Terms of", "Terms of Service")],
            [
                ("Service", "Terms of Service"),
                " and our ",
                ("Privacy Policy", "Privacy Policy"),
                ".",
            ],
        ]
        if not app.android:
            lines[1][0] = "Service"
        return [
            app.prose(column.next(48), lines),
            app.text(column.next(24), f"{len(app.log)} read"),
        ]

    app.layout = screen
    for _ in twice(
        trial, "[{intent: Tap Privacy Policy}, {intent: Tap the Terms of Service link}]"
    ):
        assert app.log == [("link", "Privacy Policy"), ("link", "Terms of Service")]


def test_the_case_s_own_photo_is_chosen_among_the_phone_s(trial, tmp_path, monkeypatch):
    app, phone, own = trial.app, trial.phone, picture(90)
    (tmp_path / "cat.png").write_bytes(own)
    library = tmp_path / "library.png"
    if not app.android:
        tool = tmp_path / "xcrun"
        tool.write_text(f'#!/bin/sh\n[ "$2" != addmedia ] || cp "$4" "{library}"\n')
        tool.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        trial.server.simulator = True
        trial.server.url += "?udid=stand-in"

    def photos():
        added = phone.media.values() if app.android else [library.read_bytes()]
        return photo_picker(
            app, [*map(picture, range(200, 216)), *added], partial(app.keep, "photo")
        )

    def sources():
        ways = ("Take photo", None), ("Choose from gallery", photos)
        boxes = across(SHEET._replace(bottom=300), 2)
        return app.sheet(
            app.group(
                SHEET,
                [
                    app.button(box, text, app.opens(way))
                    for box, (text, way) in zip(boxes, ways, strict=True)
                ],
            )
        )

    app.layout = lambda column: [
        app.button(column.next(44), "Avatar", app.opens(sources)),
        app.text(column.next(24), "1 photo" if "photo" in app.values else "No photo"),
    ]
    for _ in twice(
        trial, """[{intent: Upload cat.png to Avatar, assert: 'page contains "1 photo"'}]"""
    ):
        assert app.values["photo"] == own and not phone.media


def orders(app, names, name="orders", inset=0, footer=()):
    def row(order, box):
        drop = lambda: names.remove(order)  # noqa: E731
        first, second, third = across(box.grown(0, -8), 3)
        price = f"${int(order.split()[1]) + 10}.00"
        parts = [app.text(first, order), app.text(second, price), app.button(third, "Remove", drop)]
        return app.group(box, parts, "LinearLayout Cell", tap=lambda: None)

    return app.rows(CONTENT, name, [*(partial(row, each) for each in names), *footer], inset=inset)


def test_checks_on_a_list_read_all_its_rows_and_leave_it_where_it_was(trial):
    app, names = trial.app, []

    def screen(_):
        return app.screen_of("Orders", orders(app, names))

    app.layout = screen
    trial.start_on(
        "home", lambda: names.__setitem__(slice(None), [f"Fern {n}" for n in range(1, 26)])
    )
    steps = """
- intent: Tap Remove for Fern 2
  assert:
    - the list has 24 rows
    - '"Fern 2" is not in the list'
    - the list contains "Fern 25"
    - the "Fern 24" row shows "$34.00"
    - the last row contains "Fern 25"
    - {type: order, value: [Fern 3, Fern 20]}
    - {type: sorted, by: price, value: ascending}
    - {type: text, value: Fern 25, mode: absent}
"""
    for _ in twice(trial, steps):
        assert app.offsets["orders"] == 0 and app.log == []
    for wrong in (
        "the list has 13 rows",
        '"Fern 25" is not in the list',
        '"Fern 25" is no longer listed',
        'the "Fern 25" row is gone',
    ):
        trial.fails(f"[{{assert: '{wrong}'}}]", mode="agent")


@only_android
@pytest.mark.parametrize(("rows", "floats"), [(3, False), (16, True)])
def test_a_list_has_not_ended_at_a_button_that_brings_more(trial, rows, floats):
    app = trial.app

    def more(box):
        return app.button(box, "Load more", lambda: app.log.append("more"))

    def screen(_):
        names = [f"Fern {n}" for n in range(rows)]
        page = app.screen_of("Orders", orders(app, names, footer=[] if floats else [more]))
        page.children += [more(Box(100, 770, 290, 810))] * floats
        return page

    app.layout = screen
    trial.passes(f"""[{{assert: [the list has {rows} rows, 'the list contains "Fern 2"']}}]""")
    wrong = [
        f"there are {rows} orders",
        '"Fern 40" is not in the list',
        'the "Fern 40" row is gone',
    ]
    checks = trial.fails(json.dumps([{"assert": wrong}]), mode="agent")["steps"][0]["assertions"]
    assert ['"Load more"' in each["actual"] for each in checks] == [True] * 3
    assert app.log == []


def test_a_screen_left_under_the_new_one_and_a_collapsing_header_hide_no_row_and_add_none(trial):
    app, names = trial.app, [f"Fern {n}" for n in range(1, 19)]

    def screen(_):
        under = app.screen_of("Archive", orders(app, [f"Moss {n}" for n in range(30)], "archive"))
        listed = orders(app, names, inset=280)
        tall = max(0, 280 - app.offsets["orders"])
        title = app.text(Box(16, 54 + tall, 200, 84 + tall), "Orders")
        kinds = "LinearLayout NavigationBar"
        header = app.group(Box(0, 44, 390, 92 + tall), [title], kinds, key="app_bar")
        return app.group(SCREEN, [under, app.group(SCREEN, [listed, header])])

    app.layout = screen
    steps = """
- intent: Tap Remove for Fern 17
  assert: [the list has 17 rows, '"Moss 3" is not in the list', page title is "Orders"]
- intent: Tap Remove for Fern 1
  assert: {type: count, target: rows, value: 16}
"""
    trial.passes(steps)
    assert "Fern 17" not in names and "Fern 1" not in names and app.log == []


@only_android
def test_a_web_view_has_its_fields_links_and_table(trial):
    app = trial.app

    def page(_):
        def plain(box, text="", children=(), **more):
            kinds = "android.view.View StaticText" if text else "android.view.View Other"
            return app.view(box, kinds, text, children=list(children), **more)

        def line(top, *texts):
            box = Box(8, top, 382, top + 40)
            cells = [
                plain(at, children=[plain(at, text)]) if not app.android else plain(at, text)
                for at, text in zip(across(box, 3), texts, strict=True)
            ]
            return plain(box, children=cells)

        lines = [
            ("Plant", "Stock", "Price"),
            *((f"Fern {n}", str(n), f"${n}.50") for n in range(1, 21)),
        ]
        table = [line(260 + 40 * at, *texts) for at, texts in enumerate(lines)]
        help_ = Box(8, 200, 90, 224)
        content = [
            plain(Box(8, 110, 100, 130), "Coupon"),
            plain(Box(100, 200, 300, 224), "Free from $30" * len(app.log)),
            app._field(Box(8, 134, 300, 170), "coupon"),
            app.view(
                help_,
                "android.view.View Link",
                said="Delivery",
                children=[app.text(help_, "Delivery")],
                tap=partial(app.log.append, "delivery"),
            ),
            app.group(Box(8, 260, 382, 1100), table, "GridView Other"),
        ]
        return app.screen_of(
            "Stock", app.scroller(CONTENT, "page", content, "android.webkit.WebView WebView")
        )

    app.layout = page
    steps = """
- intent: Type "FERN10" into Coupon
- intent: Tap Delivery
  assert:
    - the table has 20 rows
    - the price of Fern 19 is $19.50
    - {type: row, value: [Fern 20, {Stock: 20}]}
"""
    for _ in twice(trial, steps):
        assert app.values["coupon"] == "FERN10" and app.log == ["delivery"]
