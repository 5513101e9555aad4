"""Keeps the frames for a video of the last actions, and cuts the waiting between them."""

import time
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Generic, Protocol, TypeVar

_FRAME_SECONDS = 0.1
_HELD_SECONDS = 0.6
"""The longest that a frame shows, as the last one before each action does."""
_ANSWER_SECONDS = 1.5
"""How long after an action every frame is kept. What comes later is waiting."""
_WAITING_FRAMES, _WAITING_FRAME_SECONDS = 6, 0.3
_SPARE_FRAMES = 30


class Timed(Protocol):
    @property
    def time(self) -> float:
        """By `time.monotonic`."""


Shot = TypeVar("Shot", bound=Timed)


class Footage(Generic[Shot]):
    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds
        self._shots: list[Shot] = []
        self._actions: list[float] = []
        self._cut_at = _SPARE_FRAMES

    def note_action(self) -> None:
        if self.seconds:
            self._actions.append(time.monotonic())

    def add(self, shot: Shot) -> None:
        if self.seconds:
            self._shots.append(shot)
        if len(self._shots) > self._cut_at:
            self._shots = [kept for _, kept in self.cut()]
            self._cut_at = len(self._shots) + _SPARE_FRAMES

    def cut(self) -> list[tuple[float, Shot]]:
        """At most `seconds` of video: each frame with its time in it, the newest last."""
        kept: list[tuple[float, Shot]] = []
        length = 0.0
        for shot, seconds in reversed(list(self._durations())):
            length += seconds if kept else 0
            if length > self.seconds:
                break
            kept.append((length, shot))
        return [(kept[-1][0] - before_end, shot) for before_end, shot in reversed(kept)]

    def _durations(self) -> Iterator[tuple[Shot, float]]:
        for count, group in groupby(self._shots, lambda s: bisect_right(self._actions, s.time)):
            shots = list(group)
            answered = (self._actions[count - 1] if count else shots[0].time) + _ANSWER_SECONDS
            waited = shots[-1].time - answered
            kept = [
                *_one_each(_FRAME_SECONDS, [s for s in shots if s.time <= answered]),
                *_one_each(waited / _WAITING_FRAMES, [s for s in shots if s.time > answered]),
            ]
            for shot, following in pairwise(kept):
                longest = _HELD_SECONDS if shot.time <= answered else _WAITING_FRAME_SECONDS
                yield shot, max(_FRAME_SECONDS, min(following.time - shot.time, longest))
            yield kept[-1], _HELD_SECONDS


def _one_each(seconds: float, shots: list[Shot]) -> list[Shot]:
    """The last of each span of that length."""
    return list({shot.time // seconds: shot for shot in shots}.values())
