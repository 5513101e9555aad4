"""What only iOS has: WebDriverAgent's session, its gaps, and Xcode's tools to fill them."""

import os
import zipfile

import pytest

from device_agent.driver import Refused, Unreachable
from tests.support.standins.driving import rig_for
from tests.support.standins.phone import APP
from trodden_core.v1.tree_pb2 import WINDOW_KEYBOARD


@pytest.fixture
async def rig():
    async with rig_for("ios") as rig:
        yield rig


@pytest.fixture
def xcrun(tmp_path, monkeypatch):
    """A stand-in that notes its arguments, and names the app's data folder."""
    data = tmp_path / "Containers/Data/Application/1"
    (data / "Documents").mkdir(parents=True)
    (data / "Documents/user.db").touch()
    tool = tmp_path / "xcrun"
    tool.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\necho "{data}"\n')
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


async def test_a_simulator_is_cleared_and_granted_through_simctl(rig, xcrun):
    rig.server.simulator, rig.url = True, f"{rig.url}?udid=SIM-1"
    await rig.open(grant=["photos"])
    assert (xcrun / "calls").read_text().splitlines() == [
        f"simctl privacy SIM-1 reset all {APP}",
        f"simctl get_app_container SIM-1 {APP} data",
        f"simctl privacy SIM-1 grant photos {APP}",
    ]
    assert rig.driver.missing_capabilities == [] and not list(xcrun.rglob("user.db"))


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
