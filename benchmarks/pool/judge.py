"""Judges the pool by what the phones themselves have logged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from benchmarks.pool.counters import Note


@dataclass(frozen=True)
class Ending:
    """What a run's submitter was told."""

    status: str
    restartable: bool


def faults(logs: Mapping[str, list[Note]], endings: Mapping[str, Ending], taps: int) -> list[str]:
    """`logs` are by agent, and `endings` by app, of which each run has its own."""
    found = [fault for log in logs.values() for fault in _sharing(log)]
    sessions: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for note in (note for log in logs.values() for note in log if note["what"] == "tap"):
        sessions[note["app"]][note["session"]].append(note["at"])
    for app, ending in endings.items():
        found += _repeats(app, ending, sorted(sessions[app].values()), taps)
    return found


def most_at_once(logs: Iterable[list[Note]]) -> int:
    """How many phones were between an open and its close at one time."""
    notes = [note for log in logs for note in log if note["what"] in ("open", "close")]
    ends = Counter(note["session"] for note in notes)
    now = most = 0
    for note in sorted(notes, key=lambda note: note["at"]):
        if ends[note["session"]] == 2:
            now += 1 if note["what"] == "open" else -1
            most = max(most, now)
    return most


def _sharing(log: list[Note]) -> Iterator[str]:
    holders: dict[str, str] = {}
    for note in log:
        match note["what"]:
            case "boot":
                holders.clear()
            case "open":
                if note["device"] in holders:
                    yield f"{note['app']} opened on {note['device']} while another run had it"
                holders[note["device"]] = note["session"]
            case "tap" | "close" if holders.get(note["device"]) != note["session"]:
                yield f"{note['app']} touched {note['device']} when it no longer had it"
            case "close":
                del holders[note["device"]]


def _repeats(app: str, ending: Ending, starts: list[list[float]], taps: int) -> Iterator[str]:
    if len(starts) > 1 and not ending.restartable:
        yield f"{app} is not restartable, and acted in {len(starts)} starts"
    if any(len(start) > taps for start in starts):
        yield f"{app} repeated an action within one start"
    if any(earlier[-1] > later[0] for earlier, later in pairwise(starts)):
        yield f"{app} acted on two phones at once"
    if ending.status == "passed" and (not starts or len(starts[-1]) != taps):
        yield f"{app} passed without all its actions"
    if ending.status not in ("passed", "blocked"):
        yield f"{app} ended {ending.status}"
