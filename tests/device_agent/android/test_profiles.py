"""What makers and versions of Android do differently, each on the stand-in's profile of it."""

import pytest

from device_agent.driver import Refused, TargetMoved
from perception_svc.screen import perceive
from tests.support.standins.android_profiles import PROFILES
from tests.support.standins.driving import rig_for
from tests.support.standins.phone import SCALE
from trodden_core.v1.action_pb2 import DIRECTION_DOWN


@pytest.mark.parametrize("profile", PROFILES)
async def test_only_the_app_is_read_and_only_the_app_is_touched(profile):
    async with rig_for("android", profile) as rig:
        await rig.open()
        screen = perceive(rig.snapshot.tree)
        labels = [element.label for element in screen.elements]
        assert not screen.HasField("dialog") and not rig.snapshot.foreign_app
        assert (labels.count("Log in"), labels.count("Home"), labels.count("Back")) == (1, 1, 0)
        await rig.tap("Account")
        await rig.act(scroll={"direction": DIRECTION_DOWN})
        assert rig.phone.app.log == [("tab", "account")] and rig.phone.app.offset

        await rig.open("lab")
        await rig.tap("Scan")
        screen = perceive(rig.snapshot.tree)
        assert screen.dialog.owner == PROFILES[profile].prompt.owner and len(screen.elements) == 3
        assert (screen.width / SCALE, screen.height / SCALE) == rig.phone.size


async def test_a_makers_password_keyboard_is_a_keyboard_and_can_be_hidden():
    async with rig_for("android", "xiaomi") as rig:
        await rig.open("login")
        await rig.type("password", "walrus")
        screen = perceive(rig.snapshot.tree)
        assert screen.keyboard and not screen.HasField("dialog")
        rig.phone.inject("empty", "dump", times=2)
        await rig.act(hide_keyboard={})
        assert (rig.phone.keyboard, rig.phone.app.screen) == (False, "login")


async def test_what_lies_under_a_list_of_accounts_is_covered_until_the_keyboard_is_hidden():
    async with rig_for("android", "buttons") as rig:
        await rig.open("login")
        await rig.type("username", "ada")
        screen = perceive(rig.snapshot.tree)
        assert "Password" in [element.label for element in screen.covered_elements]
        assert "Log in" in screen.lines and "someone else" not in screen.lines
        with pytest.raises(TargetMoved):
            await rig.type("password", "walrus")
        await rig.act(hide_keyboard={})
        await rig.type("password", "walrus")
        assert rig.phone.app.values == {"username": "ada", "password": "walrus"}


async def test_a_tablet_turns_from_its_natural_landscape():
    async with rig_for("android", "tablet") as rig:
        await rig.open()
        await rig.act(rotate={"landscape": False})
        assert (rig.snapshot.tree.width, rig.snapshot.tree.height) == (600 * SCALE, 860 * SCALE)


@pytest.mark.parametrize("profile", ["xiaomi", "samsung"])
async def test_a_secure_screen_has_no_picture_whether_it_is_withheld_or_blacked_out(profile):
    async with rig_for("android", profile) as rig:
        await rig.open()
        assert await rig.driver.screenshot()
        rig.phone.secure = True
        assert await rig.driver.screenshot() is None


async def test_an_old_android_keeps_and_revokes_grants_and_says_once_what_it_cannot_reset():
    async with rig_for("android", "old") as rig:
        rig.phone.permissions = {"CAMERA": True}
        await rig.open(keep_permissions=True)
        assert (rig.phone.permissions, rig.driver.missing_capabilities) == ({"CAMERA": True}, [])
        rig.phone.permissions["POST_NOTIFICATIONS"] = False
        await rig.open(keep_data=True)
        (warning,) = rig.driver.missing_capabilities
        assert "may stay denied" in warning and not any(rig.phone.permissions.values())
        with pytest.raises(Refused, match="only with the app's data"):
            await rig.act(set_permissions={"answer": "reset", "only": ["camera"]})


async def test_an_old_android_never_takes_a_hint_for_what_was_typed():
    async with rig_for("android", "old") as rig:
        await rig.open()
        assert await rig.type("query", "mug", clear_first=False) == "mug"
        assert await rig.type("query", "s", clear_first=False) == "mugs"
        assert await rig.type("query", "") == ""


async def test_the_apps_first_lines_outlast_a_small_log_buffer():
    async with rig_for("android", "old") as rig:
        await rig.open()
        for number in range(50):
            rig.phone.write_log(f"another app's line {number}", pid=77)
        rig.server.cut_connections()
        await rig.observe()
        rig.phone.write_log("last")
        log = await rig.driver.close()
        assert [line.rpartition(": ")[2] for line in log] == ["started", "last"]
