"""Starting and stopping the app, and the phone's own state."""

import pytest

from device_agent.driver import Refused
from tests.support.standins.phone import APP


async def test_a_stopped_app_is_no_crash_and_starts_again_with_its_arguments(rig):
    await rig.open()
    first = rig.phone.pid
    await rig.act(background_app={})
    assert rig.snapshot.foreign_app
    await rig.act(launch_app={"restart": False})
    assert (rig.phone.pid, rig.snapshot.foreign_app) == (first, "")
    await rig.act(stop_app={})
    assert (rig.phone.pid, list(rig.snapshot.incidents)) == (0, [])
    await rig.act(launch_app={"restart": True, "arguments": ["who=a b; c", "on:bool=true"]})
    assert rig.phone.front == APP and rig.phone.pid != first
    assert rig.phone.arguments in (
        ["--es", "who", "a b; c", "--ez", "on", "true"],
        ["-who", "a b; c", "-on", "true"],
    )
    rig.phone.crash()
    assert (await rig.observe()).incidents


async def test_the_state_is_changed_for_one_case_and_then_put_back(rig):
    rig.server.simulator, before = True, dict(rig.phone.state)
    await rig.open(locale="de-DE")
    for _ in range(2):
        await rig.act(set_appearance={"dark": True})
        await rig.act(set_location={"place": "59.91, -10.75"})
    await rig.act(set_clipboard={"content": "绿萝"})
    assert await rig.driver.clipboard() == "绿萝"
    changed = {"dark": True, "place": (59.91, -10.75), "clipboard": "绿萝"}
    if rig.phone.platform == "android":
        await rig.act(set_time_zone={"zone": "Asia/Tokyo"})
        await rig.act(launch_app={"clear_data": True})
        changed |= {"zone": "Asia/Tokyo", "locale": "de-DE"}
    else:
        assert rig.phone.arguments == ["-AppleLanguages", "(de-DE)", "-AppleLocale", "de_DE"]
    assert rig.phone.state == before | changed
    await rig.open()
    assert rig.phone.state == before


async def test_what_a_phone_cannot_do_is_refused(rig):
    await rig.open()
    refused = [{"set_time_zone": {"zone": "Mars/Olympus"}}, {"set_location": {"place": "north"}}]
    refused += [{"set_permissions": {"answer": "allow", "only": ["telepathy"]}}]
    if rig.phone.platform == "ios":
        refused += [{"set_clipboard": {"content": "a"}}, {"stop_app": {"clear_data": True}}]
    else:
        await rig.act(set_permissions={"answer": "allow", "only": ["camera"]})
        await rig.act(set_permissions={"answer": "deny"})
        assert rig.phone.permissions == {"CAMERA": False}
    for action in refused:
        with pytest.raises(Refused):
            await rig.act(**action)
