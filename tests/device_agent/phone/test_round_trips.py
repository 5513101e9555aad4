"""A tap, with the settled screen after it, against the plain library's find-and-click."""

import asyncio


def plain_click(server, label):
    if server.phone.platform == "ios":
        import wda

        client = wda.Client(f"http://127.0.0.1:{server.port}", _session_id=server.session)
        return lambda: client(label=label).click()
    import adbutils
    import uiautomator2

    device = uiautomator2.connect(adbutils.AdbClient("127.0.0.1", server.port).device("standin-1"))
    return lambda: device(text=label).click()


async def test_a_tap_costs_no_more_round_trips_than_the_plain_library(rig, monkeypatch):
    # However slow the machine is, the tap follows its snapshot at once.
    monkeypatch.setattr("device_agent.phone.watcher.FRESH_SECONDS", 600)
    await rig.open()
    rig.phone.requests.clear()
    await rig.tap("Log in")
    ours = list(rig.phone.requests)
    click = await asyncio.to_thread(plain_click, rig.server, "Register")
    rig.phone.requests.clear()
    await asyncio.to_thread(click)
    assert rig.phone.app.screen == "register"
    assert len(ours) == len(rig.phone.requests) == 3, (ours, rig.phone.requests)
