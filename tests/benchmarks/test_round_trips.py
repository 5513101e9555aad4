"""A tap replayed through the whole stack, against the plain library's find-and-click."""

import pytest

from benchmarks.round_trips import plain, replayed
from tests.support.standins.devices import stand_in


@pytest.fixture(autouse=True)
def _no_dump_grows_old(monkeypatch):
    """However slow the machine is, a tap follows its snapshot at once."""
    monkeypatch.setattr("device_agent.phone.watcher.FRESH_SECONDS", 600)


def test_on_android_a_tap_with_its_picture_costs_what_the_plain_click_does(stack, tmp_path):
    with stand_in("android") as server:
        (ours,) = replayed(server, stack, tmp_path, rounds=1).taps
        assert len(ours) == len(plain(server)) == 3, ours


def test_on_ios_only_the_picture_is_added_and_no_dump_has_to_follow_it(stack, tmp_path):
    with stand_in("ios") as server:
        (ours,) = replayed(server, stack, tmp_path, rounds=1).taps
        assert ours == ["POST /wda/tap", "GET /source", "GET /screenshot", "GET /source"]
        (ours,) = replayed(server, stack, tmp_path, rounds=1, pictures="few").taps
        assert len(ours) == len(plain(server)) == 3, ours
