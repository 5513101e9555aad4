"""Every action, on both platforms, through the real client libraries."""

import asyncio

import pytest

from device_agent.driver import Refused, TargetMoved
from device_agent.phone.geometry import keyboard_box
from device_agent.phone.watcher import FRESH_SECONDS
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_LEFT, DIRECTION_UP


async def test_a_row_is_touched_beside_the_button_over_its_centre(rig):
    await rig.open("lab")
    await rig.tap(rig.row("Note 2"))
    await rig.act(rig.row("Note 3"), long_press={})
    await rig.tap("Pin")
    assert rig.phone.app.log == [("open", "Note 2"), ("hold", "Note 3"), ("pin", "Note 1")]


async def test_rows_are_swiped_dragged_scrolled_and_refreshed(rig):
    await rig.open("lab")
    await rig.act(rig.row("Note 1"), swipe={"direction": DIRECTION_LEFT})
    await rig.act(rig.row("Note 1"), rig.row("Note 4"), drag={})
    await rig.act(refresh={})
    assert rig.phone.app.log == [
        ("swipe left", "Note 1"),
        ("drag", ("Note 1", "Note 4")),
        ("refresh", "lab"),
    ]
    before = {word for word in rig.words if word.startswith("Note")}
    await rig.act(scroll={"direction": DIRECTION_DOWN})
    assert "Note 15" in rig.words and "Note 1" not in rig.words
    assert before & set(rig.words), "a scroll skips no row"
    await rig.act(scroll={"direction": DIRECTION_UP})
    assert "Note 1" in rig.words


async def test_scroll_to_brings_a_cut_off_row_into_full_view(rig):
    await rig.open("lab")
    height = lambda node: node.bounds.bottom - node.bounds.top  # noqa: E731
    whole = height(rig.row("Note 1"))
    await rig.act(rig.row("Note 2"), scroll_to={})
    assert rig.phone.delivered == []
    assert height(rig.row("Note 10")) < whole
    await rig.act(rig.row("Note 10"), scroll_to={})
    assert height(rig.row("Note 10")) == whole


async def test_unicode_is_typed_added_to_cleared_and_read_back(rig):
    await rig.open("login")
    assert await rig.type("username", "张三 😀 'a' $(b)") == "张三 😀 'a' $(b)"
    assert await rig.type("username", "é", clear_first=False) == "张三 😀 'a' $(b)é"
    assert await rig.type("password", "hunter2") == "•••••••"
    assert rig.phone.app.values == {"username": "张三 😀 'a' $(b)é", "password": "hunter2"}
    change = {"old": "$(b)", "text": "c"}
    assert await rig.act(rig.field("username"), replace_text=change) == "张三 😀 'a' cé"
    for old, why in (("'", "more than once"), ("z", "does not hold")):
        with pytest.raises(Refused, match=why):
            await rig.act(rig.field("username"), replace_text={"old": old})
    assert await rig.act(rig.field("username"), clear_text={}) == ""
    rig.phone.max_length = 3
    assert await rig.type("username", "abcdef") == "abc"


async def test_nothing_is_typed_while_another_field_keeps_the_focus(rig, monkeypatch):
    await rig.open("login")
    await rig.type("username", "demo")
    monkeypatch.setattr(rig.phone, "tap", lambda *_, **__: None)
    with pytest.raises(Refused, match="did not take the focus"):
        await rig.type("password", "hunter2")
    assert rig.phone.app.values == {"username": "demo"}


async def test_enter_goes_to_the_field_that_is_named(rig):
    await rig.open()
    await rig.type("query", "mugs")
    await rig.act(press_key={"key": "backspace"})
    await rig.act(hide_keyboard={})
    await rig.act(rig.field("query"), press_key={"key": "enter"})
    assert rig.phone.app.log == [("search", "mug")]


async def test_the_keyboard_is_a_cover_and_hiding_it_never_leaves_the_screen(rig):
    rig.phone.has_done_button = False
    await rig.open("register")
    await rig.type("email", "a@example.com")
    rig.phone.delivered.clear()
    with pytest.raises(TargetMoved, match="under the keyboard"):
        await rig.tap("Register")
    assert rig.phone.delivered == []
    rig.phone.has_done_button = True
    await rig.act(hide_keyboard={})
    await rig.act(hide_keyboard={})
    assert keyboard_box(rig.snapshot.tree) is None
    assert len(rig.phone.delivered) == 1 and rig.phone.app.screen == "register"


async def test_a_row_half_under_the_keyboard_is_tapped_on_its_free_half(rig):
    rig.phone.has_done_button = False
    await rig.open("lab")
    await rig.type("code", "7")
    await rig.tap(rig.row("Note 5"))
    assert rig.phone.app.log == [("open", "Note 5")] and rig.phone.app.values == {"code": "7"}


@pytest.mark.parametrize("screen", ["login", "lab"])
async def test_back_goes_back_one_screen_though_the_keyboard_is_up(rig, screen):
    await rig.open(screen)
    await rig.type("code" if screen == "lab" else "username", "x")
    await rig.act(back={})
    assert (rig.phone.app.screen, rig.snapshot.foreign_app) == ("home", "")


async def test_select_picks_only_an_option_that_the_picker_shows(rig):
    await rig.open("lab")
    await rig.act("Size", select={"option": "large"})
    assert rig.phone.app.values["size"] == "Large"
    with pytest.raises(Refused, match="Huge"):
        await rig.act("Size", select={"option": "Huge"})
    assert rig.phone.app.values["size"] == "Large"


async def test_a_turned_phone_is_driven_in_its_new_shape_and_turned_back_at_the_end(rig):
    await rig.open()
    await rig.act(rotate={"landscape": True})
    assert rig.snapshot.tree.width > rig.snapshot.tree.height
    await rig.tap("Account")
    assert rig.phone.app.log == [("tab", "account")]
    await rig.driver.close()
    assert not rig.phone.landscape


async def test_what_a_phone_cannot_do_is_refused_with_nothing_sent(rig):
    await rig.open()
    for node, kind in (
        (rig.field("query"), {"upload": {"file": "a.png"}}),
        (None, {"open_link": {"url": "/cart"}}),
        (None, {"press_key": {"key": "f13"}}),
        (None, {"tap": {}}),
        (rig.node("Log in"), {"input_text": {"text": "x"}}),
    ):
        with pytest.raises(Refused):
            await rig.act(node, **kind)
    assert rig.phone.delivered == []


@pytest.mark.parametrize("change", ["scrolled", "recycled", "prompt", "advert"])
async def test_a_target_that_changed_since_the_snapshot_is_not_tapped(rig, change):
    await rig.open("lab")
    match change:
        case "scrolled":
            rig.phone.app.offset = 30
        case "recycled":
            del rig.phone.app.notes[0]
        case "prompt":
            rig.phone.ask_permission("CAMERA")
        case "advert":
            rig.phone.advert = True
    await asyncio.sleep(FRESH_SECONDS)
    with pytest.raises(TargetMoved):
        await rig.tap("Pin")
    assert rig.phone.delivered == []


async def test_a_change_elsewhere_does_not_stop_a_tap(rig):
    await rig.open("lab")
    rig.phone.app.notes[4] = "Renamed"
    await asyncio.sleep(FRESH_SECONDS)
    await rig.tap("Pin")
    assert rig.phone.app.log == [("pin", "Note 1")]
