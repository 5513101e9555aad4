"""Finds where on its track a slider has a value, from what it has shown at other places."""

MOST_MOVES = 8


def next_place(
    seen: dict[float, float], wanted: float, slope: float | None, length: float
) -> float | None:
    """The place to try next, in pixels along the track. None if no other would come closer.

    `seen` gives the value at each place tried, and `slope` the expected change for a pixel.
    """
    if wanted in seen.values():
        return None
    below = [each for each in seen.items() if each[1] < wanted]
    above = [each for each in seen.items() if each[1] > wanted]
    by_value = sorted(seen.items(), key=lambda each: each[::-1])
    if below and above:
        (start, low), (end, high) = by_value[len(below) - 1], by_value[len(below)]
    else:
        (start, low), (end, high) = by_value[0], by_value[-1]
    if low != high:
        place = start + (wanted - low) * (end - start) / (high - low)
    elif len(seen) == 1:
        place = start + ((wanted - low) / slope if slope else length / 5 * (1 if below else -1))
    else:  # Nothing has moved yet: its steps are wide, or it is at the end that was tried.
        first, *_, last = seen
        place = first - 2 * (last - first)
    fresh = all(abs(place - tried) >= 0.5 for tried in seen)
    return place if fresh and abs(place - next(iter(seen))) <= 1.2 * length else None
