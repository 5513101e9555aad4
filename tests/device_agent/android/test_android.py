"""What only Android has: adb, the clean start, logcat and the uiautomator2 server."""

import asyncio
import subprocess

import pytest

from device_agent.driver import Refused, Unreachable
from tests.support.standins.driving import rig_for
from tests.support.standins.phone import APP
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Incident


@pytest.fixture
async def rig():
    async with rig_for("android") as rig:
        yield rig


async def test_a_bare_url_means_the_only_device_and_a_new_one_gets_the_server(rig):
    rig.server.files.clear()
    rig.url = "android://"
    await rig.open()
    assert list(rig.server.files) == ["/data/local/tmp/u2.jar"]
    earlier = rig.driver
    rig.url, rig.driver = rig.server.url, None
    await rig.open()
    with pytest.raises(Unreachable, match="Another run"):
        await earlier.perform(Action(back={}), None, None)
    rig.server.others["spare"] = "unauthorized"
    with pytest.raises(ValueError, match="android://standin-1, android://spare"):
        await rig.backend.prepare("android://")
    ready, spare = await rig.backend.devices()
    assert (ready.name, ready.problem) == ("Stand in", "") and "Accept" in spare.problem
    with pytest.raises(Unreachable, match="unauthorized"):
        await rig.backend.prepare("android://spare")
    with pytest.raises(ValueError, match="android://SERIAL"):
        await rig.backend.prepare("android://a b")


async def test_no_adb_server_is_started_in_place_of_the_one_that_was_named(rig, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("adb was run"))
    await rig.open()
    rig.server.stop()
    (device,) = await rig.backend.devices()
    assert f"127.0.0.1:{rig.server.port}" in device.problem
    monkeypatch.setenv("PATH", "")
    assert "Install Android's platform-tools" in (await rig.backend.devices())[0].problem
    with monkeypatch.context() as later, pytest.raises(Unreachable):
        later.delenv("ANDROID_ADB_SERVER_HOST")
        later.delenv("ANDROID_ADB_SERVER_PORT")
        await rig.observe()


async def test_a_dead_server_left_by_another_client_is_replaced(rig):
    rig.server.automator.owner, rig.server.automator.dead = "another client", True
    await rig.open()
    assert "Log in" in rig.words


async def test_each_part_of_the_clean_start_can_be_kept(rig):
    phone = rig.phone

    async def after(**app):
        phone.app.accounts["ada"], phone.permissions, pid = "data", {"CAMERA": True}, phone.pid
        await rig.open(**app)
        assert rig.driver.missing_capabilities == []
        return phone.pid == pid, phone.app.accounts.get("ada"), phone.permissions

    assert await after() == (False, None, {})
    assert await after(keep_data=True) == (False, "data", {})
    assert await after(keep_permissions=True) == (False, None, {"CAMERA": True})
    assert await after(grant=["post_notifications"]) == (False, None, {"POST_NOTIFICATIONS": True})
    everything = {"keep_running": True, "keep_data": True, "keep_permissions": True}
    assert await after(**everything) == (True, "data", {"CAMERA": True})


async def test_what_the_device_refuses_is_a_missing_capability(rig):
    rig.server.shell.forbids_clear, rig.phone.permissions = True, {"CAMERA": False}
    await rig.open(grant=["a.b; reboot"])
    data, grant = rig.driver.missing_capabilities
    assert "CLEAR_APP_USER_DATA" in data and "Unknown permission: a.b; reboot" in grant
    assert rig.phone.permissions == {}


async def test_a_named_activity_has_to_come_to_the_front(rig):
    await rig.open(activity=".LoginActivity")
    assert rig.phone.app.screen == "login"
    await rig.open(activity="SplashActivity")  # It is the launcher's, and may forward.
    with pytest.raises(Unreachable, match="LoginActivity came to the front"):
        await rig.open(activity="AccountActivity")
    with pytest.raises(Unreachable, match="does not exist"):
        await rig.open(activity=".Gone$Inner")


async def test_an_apk_is_installed_first_and_its_failure_stops_the_launch(rig, tmp_path):
    rig.phone.installed = False
    with pytest.raises(Unreachable, match="not installed"):
        await rig.open()
    apk = tmp_path / "shop.apk"
    apk.write_bytes(b"not a zip")
    with pytest.raises(Unreachable, match="INSTALL_PARSE_FAILED_NOT_APK"):
        await rig.open(install="shop.apk", files={"shop.apk": apk})
    apk.write_bytes(b"PK\x03\x04")
    await rig.open(install="shop.apk", files={"shop.apk": apk})
    assert rig.phone.front == APP and len(rig.server.files) == 1


async def test_a_build_with_another_key_is_replaced_only_if_its_data_may_go(rig, tmp_path):
    (apk := tmp_path / "shop.apk").write_bytes(b"PK\x03\x04")
    shell, build = rig.server.shell, {"install": "shop.apk", "files": {"shop.apk": apk}}
    clash = "INSTALL_FAILED_UPDATE_INCOMPATIBLE: Package {} signatures do not match"
    for shell.install_failure, kept, remedy in (
        ("INSTALL_FAILED_USER_RESTRICTED: Install canceled by user", {}, "Install via USB"),
        (clash.format(APP), {"keep_data": True}, "another key"),
        (clash.format(f"{APP}.beta"), {}, "another key"),
    ):
        with pytest.raises(Unreachable, match=remedy):
            await rig.open(**build, **kept)
    assert ["pm", "uninstall", APP] not in shell.history
    shell.install_failure, rig.phone.permissions = clash.format(APP), {"CAMERA": True}
    await rig.open(**build, keep_permissions=True)
    assert (rig.phone.front, rig.phone.permissions) == (APP, {"CAMERA": True})


async def test_an_install_that_gives_no_answer_is_not_sent_again(rig, tmp_path, monkeypatch):
    (apk := tmp_path / "shop.apk").write_bytes(b"PK\x03\x04")
    run, installs = rig.server.shell.run, []

    def cut_short(line):
        return installs.append(line) or "" if line.startswith("pm install") else run(line)

    monkeypatch.setattr(rig.server.shell, "run", cut_short)
    with pytest.raises(Unreachable, match="ask on the screen"):
        await rig.open(install="shop.apk", files={"shop.apk": apk})
    assert len(installs) == 1


async def test_a_native_crash_has_its_frames_and_none_of_the_systems_lines(rig):
    await rig.open()
    rig.phone.crash_natively()
    (crash,) = (await rig.observe()).incidents
    log = "\n".join(await rig.driver.close())
    assert "Segmentation fault" in crash.detail and "basket_add" in crash.detail
    assert "basket_add" in log and "Battery" not in log


async def test_text_never_becomes_shell_syntax(rig):
    with pytest.raises(ValueError, match="not an Android package"):
        await rig.open(id="com.example; reboot")
    await rig.open()
    link = "pebble://lab?a=1&b='$(reboot)'; reboot"
    await rig.act(open_link={"url": link})
    assert rig.phone.delivered == [("link", link)]
    with pytest.raises(Refused, match="unable to resolve"):
        await rig.act(open_link={"url": "other://page"})


async def test_a_crash_is_seen_though_the_app_restarts_and_has_no_typed_text_in_it(rig):
    await rig.open("login")
    await rig.type("username", "walrus")
    await rig.type("password", "p@ss 密码")
    await rig.tap("Log in")
    rig.phone.write_log("another app's line", pid=77)
    rig.phone.crash(restart=True)
    (crash,) = (await rig.observe()).incidents
    log = "\n".join(await rig.driver.close())
    assert "Basket.kt:12" in crash.detail and "logging in with" in log and "FATAL" in log
    for private in ("walrus", "p@ss", "UIAutomatorStub", "another app", "Hidden offer"):
        assert private not in log + crash.detail


async def test_a_freeze_while_the_log_was_disconnected_is_still_seen(rig):
    await rig.open()
    rig.server.cut_connections()
    rig.phone.hang()
    kinds = [i.kind for _ in range(2) for i in (await rig.observe()).incidents]
    assert kinds == [Incident.KIND_NOT_RESPONDING]


async def test_losing_the_network_is_noticed_while_waiting(rig, monkeypatch):
    monkeypatch.setattr("device_agent.phone.watcher._NETWORK_SECONDS", 0)
    await rig.open()
    assert not rig.snapshot.offline
    rig.phone.online = False
    await asyncio.wait_for(rig.driver.wait_for_change(600), 10)
    assert (await rig.observe()).offline


async def test_a_secure_screen_gives_no_picture_and_forbidden_input_names_the_switch(rig):
    await rig.open()
    rig.phone.secure = True
    assert await rig.driver.picture(rig.snapshot.tree) is None
    rig.phone.inject("forbidden", "tap")
    with pytest.raises(Unreachable, match="developer options"):
        await rig.tap("Log in")


async def test_auto_rotation_is_left_as_it_was_found(rig):
    await rig.open()
    await rig.act(rotate={"landscape": True})
    await rig.driver.close()
    assert rig.server.shell.auto_rotate
