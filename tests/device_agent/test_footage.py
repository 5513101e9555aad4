from typing import NamedTuple

import pytest

from device_agent import footage
from device_agent.footage import Footage


class Shot(NamedTuple):
    time: float
    shows: str


@pytest.fixture
def film(monkeypatch):
    """Each scene is an action: what the screen then shows, for how long, and in how many frames."""

    def film(seconds, *scenes):
        kept, now = Footage(seconds), 100.0
        for shows, length, frames in scenes:
            monkeypatch.setattr(footage.time, "monotonic", lambda now=now: now)
            kept.note_action()
            for number in range(frames):
                kept.add(Shot(now + 0.01 + length * number / frames, shows))
            now += length
        return kept.cut()

    return film


@pytest.mark.parametrize("frames", [1, 20, 3000], ids=["still", "caret", "spinner"])
def test_a_long_wait_leaves_room_for_the_actions_before_it(film, frames):
    cut = film(10, ("form", 0.05, 2), ("menu", 40, frames), ("list", 0.05, 1), ("end", 300, frames))

    first = {shot.shows: at for at, shot in reversed(cut)}
    assert sorted(first, key=first.get) == ["form", "menu", "list", "end"]
    assert first["form"] == 0 and first["end"] - first["list"] > 0.5
    assert cut[-1][1].time == pytest.approx(140.11 + 300 * (frames - 1) / frames)


def test_only_the_last_actions_that_fit_are_kept(film):
    scenes = [(str(number), 0.05, 1) for number in range(500)]

    assert [shot.shows for _, shot in film(2, *scenes)] == ["496", "497", "498", "499"]
    assert film(0, *scenes) == []
