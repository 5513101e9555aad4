"""Whatever goes wrong on the wire, an action lands at most once and every call returns."""

import asyncio
import threading
from unittest import mock

import pytest

from device_agent.driver import ReplyLost, TargetMoved, Unreachable
from device_agent.phone.command_queue import CommandQueue


@pytest.mark.parametrize("fault", ["error", "drop", "cut", "slow", "false"])
async def test_a_tap_whose_reply_is_spoilt_lands_once_and_the_phone_goes_on(
    rig, fault, monkeypatch
):
    if fault == "slow":
        monkeypatch.setenv("TRODDEN_PHONE_COMMAND_SECONDS", "0.6")
    await rig.open()
    rig.phone.inject(fault, "tap")
    with pytest.raises(ReplyLost):
        await rig.tap("Orders")
    await rig.tap("Account")
    assert rig.phone.delivered == [("tap", "Orders"), ("tap", "Account")]


async def test_typing_whose_reply_is_lost_is_not_typed_again(rig):
    await rig.open()
    rig.phone.inject("drop", "write")
    with pytest.raises(ReplyLost):
        await rig.type("query", "mug", clear_first=False)
    assert rig.field("query").value == "mug"


async def test_a_tap_that_met_a_lost_session_is_known_not_to_have_landed(rig, monkeypatch):
    monkeypatch.setattr("device_agent.phone.watcher.FRESH_SECONDS", 600)
    await rig.open()
    if rig.phone.platform == "android":
        rig.server.automator.kill()
    else:
        rig.server.session = "another client's"
    with pytest.raises(TargetMoved, match="nothing was sent"):
        await rig.tap("Orders")
    await rig.tap("Orders")
    assert rig.phone.delivered == [("tap", "Orders")]


async def test_a_read_is_retried_through_every_fault(rig):
    await rig.open()
    for fault in ("error", "drop", "cut", "lost_session", "empty", "corrupt"):
        rig.phone.inject(fault, "dump")
        assert (await rig.observe()).tree.nodes, fault
        assert "Log in" in rig.words and not rig.snapshot.incidents and not rig.snapshot.appeared


async def test_dumps_that_stay_broken_give_an_empty_loading_tree_and_never_the_old_one(rig):
    await rig.open()
    button = rig.node("Log in")
    for fault in ("empty", "corrupt"):
        rig.phone.faults.clear()
        rig.phone.inject(fault, "dump", times=10**6)
        tree = (await rig.observe(0.01)).tree
        assert tree.loading and not tree.nodes
    with pytest.raises(TargetMoved):
        await rig.tap(button)
    assert rig.phone.delivered == []


async def test_a_lost_phone_is_unreachable_and_its_evidence_remains(rig):
    await rig.open(video_seconds=10)
    await rig.driver.picture(rig.snapshot.tree)
    rig.server.unplug()
    with pytest.raises(Unreachable, match="cannot be reached"):
        await rig.observe()
    assert len(await rig.driver.recent_frames()) == 1
    with pytest.raises(Unreachable):
        await rig.backend.prepare(rig.url)


async def test_the_heartbeat_reconnects_an_idle_phone(rig, monkeypatch):
    monkeypatch.setenv("TRODDEN_PHONE_HEARTBEAT_SECONDS", "0.02")
    await rig.backend.prepare(rig.url)
    holder, name = (
        (rig.server.automator, "owner")
        if rig.phone.platform == "android"
        else (rig.server, "session")
    )
    setattr(holder, name, None)
    for _ in range(500):
        await asyncio.sleep(0.02)
        if getattr(holder, name):
            break
    assert getattr(holder, name)


async def test_commands_go_one_at_a_time_even_when_a_caller_gives_up():
    queue, done = CommandQueue(mock.Mock(), heartbeat=3600), []
    begun, may_end = threading.Event(), threading.Event()

    def slow():
        begun.set()
        may_end.wait()
        done.append("slow")

    first = asyncio.create_task(queue.run(slow))
    await asyncio.to_thread(begun.wait)
    first.cancel()
    second = asyncio.create_task(queue.run(lambda: done.append("next")))
    await asyncio.wait([second], timeout=0.05)
    may_end.set()
    await second
    await queue.close()
    assert done == ["slow", "next"]


async def test_a_tap_that_never_arrived_is_not_credited_with_the_toast_of_the_one_before(rig):
    await rig.open("product")
    await rig.tap("Add to cart")
    rig.phone.inject("unheard", "tap")
    with pytest.raises(ReplyLost):
        await rig.tap("Add to cart")
    assert (len(rig.phone.delivered), rig.snapshot.appeared) == (1, [])


async def test_a_screenshot_that_fails_costs_nothing_but_the_picture(rig):
    await rig.open()
    rig.phone.inject("refused", "screenshot", times=10**6)
    await rig.tap("Log in", pictured=True)
    assert "Password" in rig.words and await rig.driver.picture(rig.snapshot.tree) is None
