"""What the drivers report: settled trees, toasts, crashes, prompts, pictures and logs."""

import asyncio
import io

from PIL import Image

from device_agent.phone.nodes import box_of
from tests.support.standins.phone import APP
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.device_pb2 import Incident


async def test_an_unchanged_screen_is_the_same_tree_for_one_dump_and_no_parse(rig, monkeypatch):
    await rig.open()
    tree = rig.snapshot.tree
    monkeypatch.setattr(f"device_agent.{rig.phone.platform}.controller.parse_dump", None)
    rig.phone.requests.clear()
    assert (await rig.observe()).tree is tree
    assert len(rig.phone.requests) == 1


async def test_a_screen_is_reported_once_it_has_slid_into_place(rig, monkeypatch):
    monkeypatch.setenv("TRODDEN_PHONE_MOTION_SECONDS", "600")
    await rig.open("login")
    at_rest = rig.field("username").bounds
    await rig.act(back={})
    rig.phone.slide_dumps = 3
    await rig.tap("Log in")
    assert rig.field("username").bounds == at_rest


async def test_an_action_gets_time_to_show_its_first_effect(rig, monkeypatch):
    monkeypatch.setenv("TRODDEN_PHONE_REACTION_SECONDS", "600")
    monkeypatch.setenv("TRODDEN_PHONE_MOTION_SECONDS", "600")
    await rig.open()
    next_dump, due = rig.phone.next_dump, rig.phone.dumps + 6

    def late():
        if rig.phone.dumps == due:
            rig.phone.app.go("login")
        return next_dump()

    monkeypatch.setattr(rig.phone, "next_dump", late)
    await rig.tap("Orders")
    assert "Password" in rig.words


async def test_neither_a_clock_nor_an_endless_animation_holds_a_run_up(rig):
    rig.phone.ticking_clock = rig.phone.endless_animation = True
    await rig.open()
    before = rig.phone.dumps
    await rig.tap("Orders")
    assert rig.phone.app.log == [("tab", "orders")]
    assert rig.phone.dumps - before == 3


async def test_waiting_ends_when_the_screen_changes(rig):
    await rig.open()
    waiting = asyncio.create_task(rig.driver.wait_for_change(600))
    await asyncio.sleep(0)
    with rig.phone.lock:
        rig.phone.app.go("login")
    await asyncio.wait_for(waiting, 10)
    await rig.observe()
    assert "Password" in rig.words


async def test_a_toast_is_reported_once_for_each_action_that_raised_it(rig):
    await rig.open("product")
    for _ in range(2):
        await rig.tap("Add to cart")
        assert rig.snapshot.appeared == ["Added to cart"] and "Added to cart" not in rig.words
        assert (await rig.observe()).appeared == []


async def test_a_toast_from_before_an_action_is_not_its_effect(rig, monkeypatch):
    monkeypatch.setattr("device_agent.phone.watcher.FRESH_SECONDS", 0)
    await rig.open()
    rig.phone.show_toast("Saved")
    await rig.act(refresh={})
    assert rig.snapshot.appeared == []


async def test_a_permission_prompt_and_the_keyboard_are_not_foreign_but_the_launcher_is(rig):
    await rig.open("lab")
    await rig.type("code", "1")
    assert rig.snapshot.foreign_app == ""
    await rig.tap("Scan")
    assert rig.snapshot.foreign_app == ""
    assert pb.WINDOW_SYSTEM_DIALOG in {node.window for node in rig.nodes}
    await rig.tap("Don’t allow" if rig.phone.platform == "android" else "Don’t Allow")
    await rig.act(press_key={"key": "home"})
    assert rig.snapshot.foreign_app not in ("", APP) and not rig.snapshot.incidents


async def test_a_crash_is_reported_once_and_never_to_the_next_case(rig):
    await rig.open()
    rig.phone.inject("crash", "tap")
    await rig.tap("Orders")
    assert [incident.kind for incident in rig.snapshot.incidents] == [Incident.KIND_CRASH]
    assert not (await rig.observe()).incidents
    await asyncio.sleep(0.002)  # The log's clock counts milliseconds.
    await rig.open()
    assert not rig.snapshot.incidents and not rig.snapshot.foreign_app


async def test_a_secret_is_painted_over_where_the_picture_shows_it(rig):
    await rig.open("login")
    rig.driver.conceal(["s3cret"])
    await rig.type("username", "my s3cret")
    picture = Image.open(io.BytesIO((await rig.driver.picture(rig.snapshot.tree)).image))
    scale = picture.width / rig.snapshot.tree.width

    def shades(key):
        left, top, right, bottom = (side * scale for side in box_of(rig.field(key)))
        return picture.convert("L").crop((left + 8, top + 8, right - 8, bottom - 8)).getextrema()

    assert 55 < min(shades("username")) <= max(shades("username")) < 80
    assert min(shades("password")) > 240


async def test_a_picture_stays_with_its_screen_and_goes_into_the_video(rig):
    await rig.open(video_seconds=10)
    home = rig.snapshot.tree
    first = await rig.driver.picture(home)
    await rig.tap("Log in")
    assert await rig.driver.picture(home) is first
    earlier, last = await rig.driver.recent_frames()
    assert earlier.image == first.image != last.image and last.time > earlier.time


async def test_a_screen_that_went_unpictured_never_gets_the_picture_of_the_next(rig):
    await rig.open()
    home = rig.snapshot.tree
    await rig.tap("Log in")
    assert await rig.driver.picture(home) is None


async def test_a_picture_taken_while_settling_shows_the_screen_at_rest_and_serves_once(
    rig, monkeypatch
):
    monkeypatch.setenv("TRODDEN_PHONE_MOTION_SECONDS", "600")
    await rig.open()
    rig.driver.conceal(["s3cret"])
    rig.phone.slide_dumps = 2
    await rig.tap("Log in", pictured=True)
    rig.phone.requests.clear()
    prefetched = await rig.driver.picture(rig.snapshot.tree)
    assert rig.phone.requests == []
    again = await rig.driver.picture(rig.snapshot.tree)
    assert rig.phone.requests and again.image == prefetched.image
