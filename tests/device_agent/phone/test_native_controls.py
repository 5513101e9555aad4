"""The driver on wheels, calendars, selects, sliders, pickers of files and long lists."""

from datetime import datetime
from functools import partial

import pytest

from device_agent.driver import Refused
from device_agent.phone import whole_lists
from device_agent.phone.nodes import box_of
from tests.support.standins.driving import rig_for
from tests.support.standins.native.app import CONTENT, NativeApp
from tests.support.standins.native.file_pickers import document_picker, photo_picker, picture
from tests.support.standins.native.pickers import TODAY, wheel_of
from trodden_core.screens.geometry import Box
from trodden_core.v1.action_pb2 import DIRECTION_DOWN
from trodden_core.v1.tree_pb2 import ROLE_SELECT, ROLE_SLIDER

TOWNS = [f"Town {number}" for number in range(20)]


async def showing(rig, layout, **launch):
    app = NativeApp(rig.phone)
    app.layout = partial(layout, app)
    await rig.open(**launch)
    return app


def first(rig, role):
    return next(node for node in rig.nodes if node.role == role)


def asking(*style):
    def layout(app, column):
        shown = f"{app.values['due']:%a, %b %d %H:%M}" if "due" in app.values else "None"
        return [app.row(column.next(44), "Due", shown, app.asks_for("due", *style))]

    return layout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "language", "style", "text", "moment"),
    [
        ("android", "en", ("calendar", "android"), "3 Feb 2028", datetime(2028, 2, 3, 9, 30)),
        ("android", "en", ("calendar", "compose"), "2025-12-31", datetime(2025, 12, 31, 9, 30)),
        ("android", "en", ("clock", "material"), "12:07 am", datetime(2026, 5, 8, 0, 7)),
        ("android", "en", ("time_wheels",), "23:58", datetime(2026, 5, 8, 23, 58)),
        ("android", "zh", ("date_wheels",), "2024年1月31日", datetime(2024, 1, 31, 9, 30)),
        ("ios", "zh", ("date_wheels",), "2024-02-29", datetime(2024, 2, 29, 9, 30)),
    ],
)
async def test_each_style_of_picker_is_opened_set_and_confirmed(
    platform, language, style, text, moment
):
    async with rig_for(platform) as rig:
        rig.phone.language = language
        app = await showing(rig, asking(*style))
        assert await rig.act(rig.row("Due"), select={"option": text}) == text
        assert app.values == {"due": moment} and app.popup is None


async def test_a_compact_picker_gets_its_date_and_its_time():
    async with rig_for("ios") as rig:
        app = await showing(rig, lambda app, column: [app.compact_picker(column.next(40), "Start")])
        assert first(rig, ROLE_SELECT).value == "2026-05-08 09:30"
        await rig.act("Start", input_text={"text": "2031-12-24 18:05", "clear_first": True})
        assert app.values["Start"] == datetime(2031, 12, 24, 18, 5) and app.popup is None


async def test_a_date_that_cannot_be_had_is_refused_and_never_confirmed(rig):
    toolkit = "material" if rig.phone.platform == "android" else "ios"
    app = await showing(rig, asking("calendar", toolkit))
    for text, why in (
        ("2026-05-09", "does not offer 2026-05-09"),
        ("04/09/2026", "may be 2026-04-09 or 2026-09-04"),
        ("tomorrow", "no date and no time"),
        ("6:30 pm", "takes no hour or minute"),
    ):
        app.popup, app.picker("due").closed_days = None, {9}
        await rig.observe()
        with pytest.raises(Refused, match=why):
            await rig.act(rig.row("Due"), select={"option": text})
    assert app.values == {} and app.picker("due").moment == TODAY


async def test_an_app_that_keeps_another_day_is_read_back_as_that(rig):
    app = await showing(rig, asking("date_wheels"))
    app.keep = lambda key, day: NativeApp.keep(app, key, day.replace(day=day.day - 1))
    assert await rig.act(rig.row("Due"), select={"option": "2026-05-10"}) == "Sat, May 09 09:30"


async def test_a_wheel_is_left_as_it_was_by_a_value_that_it_lacks_and_by_a_scroll(rig):
    def layout(app, column):
        wheel = wheel_of(app, Box(0, 560, 390, 800), ["5 kg", "10 kg", "15 kg"], app.values, "load")
        return [wheel, app.text(Box(0, 1200, 390, 1240), "End")]

    app = await showing(rig, layout)
    rig.phone.inject("drop", "tap")
    await rig.act(first(rig, ROLE_SELECT), select={"option": "10"})
    with pytest.raises(Refused, match=r'no "15 lb"; it showed .*15 kg'):
        await rig.act(first(rig, ROLE_SELECT), select={"option": "15 lb"})
    await rig.act(scroll={"direction": DIRECTION_DOWN})
    assert app.values == {"load": "10 kg"} and app.offsets["page"] and app.log == []


async def test_a_select_is_scrolled_confirmed_and_not_taken_for_chosen_while_it_stays_open(rig):
    def layout(app, column):
        decoy = app.button(column.next(44), "Town 19", partial(app.log.append, "decoy"))
        return [decoy, app.select(column.next(44), "Town", TOWNS, confirmed=True)]

    app = await showing(rig, layout)
    assert "Town 19" in await rig.act(first(rig, ROLE_SELECT), select={"option": "town 19"})
    assert app.values == {"Town": "Town 19"} and "decoy" not in app.log
    app.keep = lambda *_: None
    with pytest.raises(Refused, match="stays open"):
        await rig.act(first(rig, ROLE_SELECT), select={"option": "Town 18"})


async def test_what_an_inline_picker_pushes_down_is_neither_its_option_nor_its_button(rig):
    def layout(app, column):
        row = app.row(
            column.next(44), "Size", app.values.get("size", "S"), partial(opened.append, 1)
        )
        wheels = [
            wheel_of(app, column.next(150), ["S", "M"], app.values, "size") for _ in opened[:1]
        ]
        hint = app.button(column.next(44), "Help", partial(opened.insert, 0, 2))
        gap = [app.view(column.next(60)) for each in opened if each == 2]
        own = [app.button(column.next(44), t, partial(app.log.append, t)) for t in ("Done", "XL")]
        return [row, *wheels, hint, *gap, *own]

    opened = []
    app = await showing(rig, layout)
    assert "M" in await rig.act(rig.row("Size"), select={"option": "M"})
    with pytest.raises(Refused, match='offers no "XL"'):
        await rig.act("Help", select={"option": "XL"})
    assert app.values == {"size": "M"} and app.log == []


async def test_a_code_counts_as_typed_though_the_app_empties_its_boxes_for_a_wrong_one(rig):
    def layout(app, column):
        def refuse(code):
            app.log.append(code)
            app.values.clear()

        return [app.code_boxes(column.next(80), 4, refuse)]

    app = await showing(rig, layout)
    assert await rig.type("box0", "4410") == "4410" and app.log == ["4410"]


async def test_an_upright_slider_is_set_and_a_percentage_needs_a_slider_that_has_one(rig):
    app = await showing(rig, lambda app, _: [app.slider(Box(40, 200, 80, 600), "Bass", 30, " dB")])
    await rig.act(first(rig, ROLE_SLIDER), set_slider={"value": "23"})
    assert app.values == {"Bass": 23}
    with pytest.raises(Refused, match="does not count in percent"):
        await rig.act(first(rig, ROLE_SLIDER), set_slider={"value": "20%"})


async def test_android_ticks_a_box_beside_the_links_in_its_text():
    def layout(app, column):
        lines = [["I accept the ", ("Terms and Conditions of Sale", "terms")]]
        box = app.prose(column.next(24), lines, "CheckBox -", partial(app.log.append, "ticked"))
        return [box]

    async with rig_for("android") as rig:
        app = await showing(rig, layout)
        await rig.tap("I accept the Terms and Conditions of Sale")
        assert app.log == ["ticked"]


@pytest.mark.slow
async def test_android_chooses_the_pushed_file_and_no_namesake_or_other_photo(tmp_path):
    def layout(app, column):
        def files():
            pushed = {p.partition("/Download/")[2]: data for p, data in app.phone.media.items()}
            return document_picker(app, {"cv.pdf": b"private"} | pushed, partial(app.keep, "file"))

        def photos():
            return photo_picker(
                app, [picture(200), *extra], partial(app.keep, "photo"), several=True
            )

        opens = {"Attach": files, "Photo": photos}
        return [app.button(column.next(44), text, app.opens(way)) for text, way in opens.items()]

    files, extra = {"in/cv.pdf": tmp_path / "a", "cat.png": tmp_path / "b"}, []
    files["in/cv.pdf"].write_bytes(b"%PDF")
    files["cat.png"].write_bytes(picture(90))
    async with rig_for("android") as rig:
        app = await showing(rig, layout, files=files)
        await rig.act("Attach", upload={"file": "in/cv.pdf"})
        with pytest.raises(Refused, match=r"does not show cat\.png"):
            await rig.act("Photo", upload={"file": "cat.png"})
        assert app.values == {"file": b"%PDF"} and "ticked" not in app.offsets
        app.popup, extra[:] = None, [picture(90)]
        await rig.observe()
        await rig.act("Photo", upload={"file": "cat.png"})
        assert app.values["photo"] == picture(90)


def listing(names, *extras):
    def layout(app, _):
        rows = [partial(lambda name, box: app.row(box, name, "Open"), name) for name in names]
        listed = app.rows(CONTENT, "list", rows)
        listed.children += [extra(app) for extra in extras]
        return app.screen_of("Notes", listed)

    return layout


async def whole(rig):
    await rig.act(scroll={"through": True})
    found = rig.snapshot.whole_list
    nodes = sorted(found.tree.nodes, key=lambda node: box_of(node).top)
    return [node.text for node in nodes if node.text.startswith("Note ")], found.problem


async def test_a_list_is_read_from_its_middle_with_each_row_once_though_names_repeat(rig):
    names = [f"Note {number}" for number in (*range(12), 3, 3, 3, *range(12, 18))]
    sticky = lambda app: app.text(Box(0, 92, 390, 116), "Today")  # noqa: E731
    floating = lambda app: app.button(Box(300, 640, 370, 690), "New", None)  # noqa: E731
    app = await showing(rig, listing(names, sticky, floating))
    app.offsets["list"] = 150
    await rig.observe()
    assert await whole(rig) == (names, "")
    assert abs(app.offsets["list"] - 150) < 25 and app.log == []
    assert not rig.snapshot.appeared, "a row that was scrolled past is no message"


async def test_a_list_is_not_called_whole_if_its_rows_are_alike_or_it_keeps_loading(rig):
    await showing(rig, listing(["Note 1"] * 20))
    assert "look alike" in (await whole(rig))[1]
    spinner = lambda app: app.view(Box(180, 780, 210, 810), "ProgressBar ActivityIndicator")  # noqa: E731
    await showing(rig, listing([f"Note {number}" for number in range(20)], spinner), timeout=0)
    assert (await whole(rig))[1] == "it is still loading"


async def test_a_swipe_that_the_app_misses_is_not_the_end_of_the_list(rig):
    names = [f"Note {number}" for number in range(22)]
    await showing(rig, listing(names))
    strokes, stroke = iter(range(100)), rig.phone.stroke
    rig.phone.stroke = lambda *ends, **how: next(strokes) == 3 or stroke(*ends, **how)
    assert await whole(rig) == (names, "")


async def test_rows_that_come_late_and_unannounced_are_waited_for(rig, monkeypatch):
    names, late, waits = [f"Note {number}" for number in range(14)], ["Note 14", "Note 15"], []

    def wait(seconds):
        waits.append(seconds)
        names.extend(late)
        late.clear()

    monkeypatch.setattr(whole_lists, "sleep", wait)
    await showing(rig, listing(names), timeout=7)
    assert await whole(rig) == ([f"Note {number}" for number in range(16)], "")
    assert waits[1:] == [7]


async def test_a_list_has_not_ended_while_a_spinner_lies_over_it(rig):
    def layout(app, column):
        page = listing([f"Note {number}" for number in range(14)])(app, column)
        page.children.append(app.view(Box(180, 770, 210, 800), "ProgressBar ActivityIndicator"))
        return page

    await showing(rig, layout, timeout=0.1)
    assert (await whole(rig))[1] == "it is still loading"
