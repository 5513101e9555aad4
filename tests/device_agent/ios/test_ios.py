"""What only iOS has: WebDriverAgent's session, its gaps, and Xcode's tools to fill them."""

import os
import zipfile

import pytest

from device_agent.driver import DeviceError, Refused, Unreachable
from device_agent.ios.xcode import Xcode
from tests.support.standins.driving import rig_for
from tests.support.standins.phone import APP
from trodden_core.v1.tree_pb2 import WINDOW_KEYBOARD

DATA, BUNDLE = "Containers/Data/Application/1", "Containers/Bundle/Application/2/Pebble.app"


@pytest.fixture
async def rig():
    async with rig_for("ios") as rig:
        yield rig


@pytest.fixture
def xcrun(tmp_path, monkeypatch):
    """A stand-in that notes its arguments and what it installs, and names the app's folders."""
    data, app = tmp_path / DATA, tmp_path / BUNDLE
    for file in (data / "Documents/user.db", app / "Info.plist"):
        file.parent.mkdir(parents=True)
        file.touch()
    tool = tmp_path / "xcrun"
    tool.write_text(f"""#!/bin/sh
echo "$@" >> "{tmp_path}/calls"
for last; do :; done
case "$*" in
    *com.apple*" app") echo /RuntimeRoot/Applications/Preferences.app ;;
    *" app") echo "{app}" ;;
    *" data") echo "{data}" ;;
    *" install "*) ls "$last" > "{tmp_path}/installed" ;;
esac
""")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with zipfile.ZipFile(tmp_path / "shop.ipa", "w") as archive:
        archive.writestr("Payload/Pebble.app/Info.plist", "")
    return tmp_path


async def test_without_xcode_permissions_are_reset_and_the_rest_is_reported(rig):
    rig.phone.permissions["CAMERA"] = True
    await rig.open(grant=["photos"], activity=".Main")
    activity, data, grant = rig.driver.missing_capabilities
    assert "no activities" in activity and "data was not cleared" in data and "photos" in grant
    assert rig.phone.permissions == {} and rig.phone.front == APP


async def test_a_prompt_at_launch_does_not_keep_other_permissions_from_being_reset(rig):
    rig.phone.permissions, rig.phone.asks_at_launch = {"CAMERA": True, "HEALTH": True}, "PUSH"
    await rig.open(keep_data=True)
    assert (rig.phone.permissions, rig.driver.missing_capabilities) == ({}, [])
    assert rig.server.settings["defaultActiveApplication"] == "auto"


async def test_a_simulator_is_cleared_by_installing_a_copy_of_its_app(rig, xcrun):
    rig.server.simulator, rig.url = True, f"{rig.url}?udid=SIM-1"
    await rig.open(grant=["photos"])
    reset, _, uninstall, install, grant = (xcrun / "calls").read_text().splitlines()
    assert (reset, uninstall, grant) == (
        f"simctl privacy SIM-1 reset all {APP}",
        f"simctl uninstall SIM-1 {APP}",
        f"simctl privacy SIM-1 grant photos {APP}",
    )
    assert install.startswith("simctl install SIM-1") and BUNDLE not in install
    assert (xcrun / "installed").read_text() == "Info.plist\n"
    assert rig.driver.missing_capabilities == []


async def test_an_app_is_not_uninstalled_if_it_is_built_in_or_keeps_its_permissions(rig, xcrun):
    rig.server.simulator, rig.url = True, f"{rig.url}?udid=SIM-1"
    await rig.open(keep_permissions=True)
    assert rig.driver.missing_capabilities == [] and not list(xcrun.rglob("user.db"))
    with pytest.raises(DeviceError, match="built in"):
        Xcode("SIM-1", {"os": {}, "ios": {"simulatorVersion": "18"}}).clear_data("com.apple.Maps")
    assert "uninstall" not in (xcrun / "calls").read_text()


async def test_a_fresh_install_keeps_its_names_and_its_first_launch(rig, xcrun):
    archive, name = xcrun / "shop.ipa", "卵石".encode()
    with zipfile.ZipFile(archive, "a") as zipped:
        zipped.writestr("Payload/Pebble.app/NAMED!", "")
    archive.write_bytes(archive.read_bytes().replace(b"NAMED!", name))  # Unmarked, as on macOS.
    rig.url += "?udid=PHONE-1"
    await rig.open(install="shop.ipa", files={"shop.ipa": archive})
    assert name in (xcrun / "installed").read_bytes()
    assert rig.phone.requests.count("POST /wda/apps/launch") == 1
    rig.server.version = "16.7"
    with pytest.raises(Unreachable, match=r"needs iOS 17, and this iPhone has 16\.7"):
        await rig.open(install="shop.ipa", files={"shop.ipa": archive})


async def test_a_build_that_cannot_be_installed_is_not_replaced_by_the_one_there(rig, xcrun):
    with pytest.raises(Unreachable, match="udid"):
        await rig.open(install="shop.ipa", files={"shop.ipa": xcrun / "shop.ipa"})
    rig.url += "?udid=PHONE-1"
    with pytest.raises(Unreachable, match="nor a zipped"):
        await rig.open(install="shop.ipa", files={"shop.ipa": xcrun / "xcrun"})
    await rig.open(install="shop.ipa", files={"shop.ipa": xcrun / "shop.ipa"})
    uninstall, install = (xcrun / "calls").read_text().splitlines()
    assert uninstall == f"devicectl device uninstall app --device PHONE-1 {APP}"
    assert install.startswith("devicectl device install app") and install.endswith("/Pebble.app")
    assert rig.driver.missing_capabilities == []


async def test_a_missing_app_a_locked_phone_and_a_bad_url_each_say_so(rig):
    with pytest.raises(Unreachable, match="is it installed"):
        await rig.open(id="com.example.other")
    rig.server.locked = True
    with pytest.raises(Unreachable, match="Unlock"):
        await rig.open()
    for url in ("ios://", "ios://127.0.0.1:99999", f"{rig.url}/status", f"{rig.url}?udid=--help"):
        with pytest.raises(ValueError, match="ios://HOST:PORT"):
            await rig.backend.prepare(url)


async def test_listing_leaves_another_client_its_session(rig):
    rig.server.session = "another client's"
    (device,) = await rig.backend.devices()
    assert (device.url, device.name, device.problem) == (rig.url, "iOS 17.5", "")
    assert rig.server.session == "another client's"


async def test_a_keyboard_with_no_done_button_is_never_dismissed_by_its_return_key(rig):
    rig.phone.has_done_button = False
    await rig.open("login")
    await rig.type("username", "demo")
    with pytest.raises(Refused, match="stays up"):
        await rig.act(hide_keyboard={})
    assert rig.phone.app.log == [] and rig.phone.app.values == {"username": "demo"}


async def test_the_done_bar_belongs_to_the_keyboard_and_not_to_the_form(rig):
    await rig.open("login")
    await rig.type("username", "demo")
    assert rig.row("Done").window == WINDOW_KEYBOARD
