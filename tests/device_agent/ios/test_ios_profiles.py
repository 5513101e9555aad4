"""What UIKit, SwiftUI and the system add to a screen, and a screen too large to read in full."""

import itertools

import pytest
import wda
from wda.usbmux.exceptions import HTTPError

from device_agent.driver import Unreachable
from device_agent.ios import source
from perception_svc.building.views import Page
from tests.support.standins.devices import stand_in
from tests.support.standins.driving import rig_for
from tests.support.standins.ios_profiles import PROFILES
from tests.support.standins.native.app import NativeApp
from tests.support.standins.trial import Trial
from trodden_core.v1.tree_pb2 import ROLE_SWITCH


@pytest.fixture(params=PROFILES)
async def rig(request):
    async with rig_for("ios", request.param) as rig:
        yield rig


@pytest.fixture
async def long_list():
    async with rig_for("ios", "uikit") as rig:
        await rig.open("lab")
        rig.phone.app.notes += [f"Later note {number}" for number in range(30)]
        await rig.observe()
        yield rig


async def test_a_switch_is_tapped_on_its_knob(rig):
    await rig.open("register")
    (switch,) = (node for node in rig.nodes if node.role == ROLE_SWITCH)
    await rig.tap(switch)
    assert rig.phone.app.values == {"terms": True} and switch.key == "terms"


async def test_nothing_of_the_keyboard_is_the_apps_and_the_field_outlasts_it(rig):
    await rig.open()
    await rig.type("query", "kettle")
    while "“kettle”" not in rig.words:
        await rig.observe()
    shown = {view.text or view.name for view in Page(rig.snapshot.tree).views if not view.covered}
    assert "Search" in shown and not shown & {"“kettle”", "Continue", "Dictate", "Done"}
    await rig.act(hide_keyboard={})
    assert rig.field("query").value == "kettle" and not rig.phone.keyboard


async def test_a_large_screen_that_is_slow_is_judged_by_its_layout(long_list, monkeypatch):
    rig, words = long_list, set(long_list.words)
    monkeypatch.setattr(source, "monotonic", itertools.count(step=10).__next__)
    for _ in range(2):
        await rig.observe()
    assert set(rig.words) == words | {"chevron"}
    await rig.act(back={})
    assert "Log in" in rig.words and "chevron" not in rig.words
    assert "too large" in (await rig.driver.close())[0]


async def test_a_source_that_times_out_is_asked_for_with_less(long_list, monkeypatch):
    send, hopeless = wda.httpdo, []

    def slow(url, *arguments):
        if "/source" in url and (hopeless or "excluded" not in url):
            raise HTTPError(TimeoutError())
        return send(url, *arguments)

    monkeypatch.setattr(wda, "httpdo", slow)
    await long_list.observe()
    assert "Note 1" in long_list.words
    hopeless.append(True)
    with pytest.raises(Unreachable, match="too large"):
        await long_list.observe()


@pytest.mark.slow
def test_a_check_does_not_pass_on_what_only_the_layout_says_is_shown(tmp_path, stack, monkeypatch):
    send, hopeless = wda.httpdo, []

    def slow(url, *arguments):
        if hopeless and "/source" in url and "excluded" not in url:
            raise HTTPError(TimeoutError())
        return send(url, *arguments)

    def page(column):
        paid, hidden = (app.text(column.next(30), text) for text in ("Paid", "Refunded"))
        hidden.raw["isVisible"] = "0"
        pay = app.button(column.next(44), "Pay", lambda: app.log.append("paid"))
        return [paid, hidden, pay]

    monkeypatch.setattr(wda, "httpdo", slow)
    monkeypatch.setattr(source, "_LARGE", 1)
    monkeypatch.setattr(source, "monotonic", itertools.count(step=10).__next__)
    with stand_in("ios") as server:
        app = NativeApp(server.phone)
        app.layout, trial = page, Trial(server, tmp_path, stack)
        steps = """[{assert: 'page contains "%s"'}, {tap: 'button[name=Pay]'}]"""
        trial.passes(steps % "Paid")
        assert app.log == ["paid"]
        trial.fails(steps % "Refunded", mode="agent")
        hopeless.append(True)
        assert "too large" in trial.fails(steps % "Paid", mode="agent")["error"]
