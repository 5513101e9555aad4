"""No stage of a step compares every element of a screen with every other."""

import cProfile
import pstats

import pytest

from benchmarks.large_screens.shapes import SHAPES
from benchmarks.large_screens.stages import stages


def calls(shape, size):
    """Function calls, which unlike seconds are the same on every machine."""
    counts = []
    for name, stage in stages(shape, size):
        with cProfile.Profile() as profile:
            stage()
        counts.append((name, pstats.Stats(profile).total_calls))
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_work_grows_no_faster_than_the_screen(shape):
    calls(shape, 52)  # The lexicon and the patterns load once.
    for (name, usual), (_, large) in zip(calls(shape, 260), calls(shape, 780), strict=True):
        assert large < 3.4 * usual, name
