"""Lays a suite's cases out over devices and workers."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace

from trodden.client import Client
from trodden.options import RunOptions
from trodden.suite import Entry
from trodden_core.enums import PLATFORMS
from trodden_core.placement import BROWSER, Need, offered_as
from trodden_core.v1 import pool_pb2
from trodden_core.v1.device_pb2 import ListDevicesRequest
from trodden_core.v1.pool_pb2 import PoolDevice

MAX_WORKERS = 64
"""Unless --workers asks for more."""
_IN_SERVICE = (pool_pb2.DEVICE_STATE_FREE, pool_pb2.DEVICE_STATE_BUSY)


@dataclass(frozen=True)
class Turn:
    """One case to run, on one of its entry's devices."""

    entry: Entry
    pinned: str = ""
    """The one device of a deployed pool that will do, by its id."""


def lay_out(
    client: Client, entries: Sequence[Entry], options: RunOptions
) -> tuple[list[Turn], int]:
    """The turns in the report's order, and how many run at once."""
    entries = [_one_browser(entry, number) for number, entry in enumerate(entries)]
    if client.stack.server:
        turns, room = _over_the_pool(client.pool(), entries, options.every_device)
    else:
        turns, room = _over_own_devices(client, entries, options)
    return turns, max(1, min(options.workers or min(room, MAX_WORKERS), len(turns)))


def side_by_side(
    client: Client, turns: Sequence[Turn], workers: int, take: Callable[[int], None]
) -> None:
    """Calls `take` with each turn's index, P0 first. Ctrl-C stops all that have begun."""
    order = sorted(range(len(turns)), key=lambda i: turns[i].entry.file.case.priority or "P1")
    waiting, choosing = deque(order), threading.Lock()
    busy: list[object] = []

    def place(index: int) -> object:
        return turns[index].pinned or turns[index].entry.devices

    def work() -> None:
        while True:
            with choosing:
                if not waiting:
                    return
                # Workers must not all queue for one device while another has nothing to do.
                index = min(_first_of_each(waiting, place), key=lambda i: busy.count(place(i)))
                waiting.remove(index)
                busy.append(place(index))
            take(index)
            with choosing:
                busy.remove(place(index))

    with ThreadPoolExecutor(workers, "trodden-worker") as threads:
        try:
            for ended in as_completed([threads.submit(work) for _ in range(workers)]):
                ended.result()
        except BaseException:
            with choosing:
                waiting.clear()
            client.stop()
            raise


def _first_of_each(waiting: Sequence[int], place: Callable[[int], object]) -> list[int]:
    firsts: dict[object, int] = {}
    for index in waiting:
        firsts.setdefault(place(index), index)
    return list(firsts.values())


def _one_browser(entry: Entry, number: int) -> Entry:
    """Browsers of several kinds take the cases in turn, so that a rerun is like the run."""
    if offered_as(entry.device) != BROWSER:
        return entry
    return replace(entry, devices=(entry.devices[number % len(entry.devices)],))


def _over_the_pool(
    pool: Sequence[PoolDevice], entries: Sequence[Entry], every_device: bool
) -> tuple[list[Turn], int]:
    turns: list[Turn] = []
    slots: dict[str, int] = {}
    for entry in entries:
        labels = tuple(entry.file.case.labels)
        needs = [Need(offered_as(url), labels=labels) for url in entry.devices]
        suited = [d for d in pool if any(need.suits(d.agent, d.device) for need in needs)]
        suited = [each for each in suited if each.state in _IN_SERVICE]
        slots |= {each.id: each.device.slots for each in suited}
        if every_device and suited and offered_as(entry.device) != BROWSER:
            turns += [Turn(replace(entry, devices=(each.device.url,)), each.id) for each in suited]
        else:
            turns.append(Turn(entry))
    return turns, sum(slots.values())


def _over_own_devices(
    client: Client, entries: Sequence[Entry], options: RunOptions
) -> tuple[list[Turn], int]:
    attached: dict[str, tuple[str, ...]] = {}

    def phones(entry: Entry) -> Iterator[str]:
        for url in entry.devices:
            several = options.every_device or (options.workers or 1) > 1 or len(options.devices) > 1
            if url == BROWSER or url != f"{entry.platform}://" or not several:
                yield url
                continue
            if url not in attached:
                request = ListDevicesRequest(platform=PLATFORMS.values[entry.platform])
                found = client.stack.device.ListDevices(request).devices
                attached[url] = tuple(each.url for each in found if not each.problem)
            yield from attached[url] or [url]

    turns: list[Turn] = []
    for entry in entries:
        urls = tuple(dict.fromkeys(phones(entry)))
        groups = [(url,) for url in urls] if options.every_device else [urls]
        turns += [Turn(replace(entry, devices=group)) for group in groups]
    return turns, len({url for turn in turns for url in turn.entry.devices})
