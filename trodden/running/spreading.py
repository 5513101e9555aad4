"""Lays a suite's cases out over devices and workers."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from functools import cache

from trodden.running.client import Client
from trodden.suites.loading import Entry
from trodden.suites.options import RunOptions
from trodden_core.cases.priorities import USUAL
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.placement import BROWSER, DEVICE_STATES, Need, offered_as, platform_of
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


@dataclass
class Layout:
    turns: list[Turn] = field(default_factory=list)
    """In the report's order."""
    workers: int = 1
    notes: list[str] = field(default_factory=list)


def lay_out(client: Client, entries: Sequence[Entry], options: RunOptions) -> Layout:
    entries = [_one_browser(entry, number) for number, entry in enumerate(entries)]
    if client.stack.server:
        layout = _over_the_pool(client.pool(), entries, options.every_device)
    else:
        layout = _over_own_devices(client, entries, options)
    workers = options.workers or min(layout.workers, MAX_WORKERS)
    layout.workers = max(1, min(workers, len(layout.turns)))
    layout.notes = list(dict.fromkeys(layout.notes))
    return layout


def side_by_side(
    client: Client, turns: Sequence[Turn], workers: int, take: Callable[[int], None]
) -> None:
    """Calls `take` with each turn's index, P0 first. Ctrl-C stops all that have begun."""
    order = sorted(range(len(turns)), key=lambda i: turns[i].entry.file.case.priority or USUAL)
    choosing = threading.Lock()
    waiting: dict[object, deque[tuple[int, int]]] = {}
    for rank, index in enumerate(order):
        place = turns[index].pinned or turns[index].entry.devices
        waiting.setdefault(place, deque()).append((rank, index))
    busy: Counter[object] = Counter()

    def work() -> None:
        while True:
            with choosing:
                if not (places := [place for place in waiting if waiting[place]]):
                    return
                # Workers must not all queue for one device while another has nothing to do.
                place = min(places, key=lambda place: (busy[place], waiting[place][0]))
                _, index = waiting[place].popleft()
                busy[place] += 1
            take(index)
            with choosing:
                busy[place] -= 1

    with ThreadPoolExecutor(workers, "trodden-worker") as threads:
        try:
            for ended in as_completed([threads.submit(work) for _ in range(workers)]):
                ended.result()
        except BaseException:
            with choosing:
                waiting.clear()
            client.stop()
            raise


def _one_browser(entry: Entry, number: int) -> Entry:
    """Browsers of several kinds take the cases in turn, so that a rerun is like the run."""
    if offered_as(entry.device) != BROWSER:
        return entry
    return replace(entry, devices=(entry.devices[number % len(entry.devices)],))


def _over_the_pool(pool: Sequence[PoolDevice], entries: Sequence[Entry], every: bool) -> Layout:
    layout = Layout()
    slots: dict[str, int] = {}
    for entry in entries:
        needs = [Need(offered_as(url), (), tuple(entry.file.case.labels)) for url in entry.devices]
        suited = [d for d in pool if any(need.suits(d.agent, d.device) for need in needs)]
        ready = [each for each in suited if each.state in _IN_SERVICE]
        slots |= {each.id: each.device.slots for each in ready}
        if not (every and ready) or offered_as(entry.device) == BROWSER:
            layout.turns.append(Turn(entry))
            continue
        for each in suited:
            if each.state in _IN_SERVICE:
                layout.turns.append(Turn(replace(entry, devices=(each.device.url,)), each.id))
            else:
                layout.notes.append(
                    f"{each.id} is left out: it is {DEVICE_STATES.word(each.state)}"
                )
    layout.workers = sum(slots.values())
    return layout


def _over_own_devices(client: Client, entries: Sequence[Entry], options: RunOptions) -> Layout:
    layout = Layout()
    several = options.every_device or (options.workers or 1) > 1 or len(options.devices) > 1

    @cache
    def phones(url: str) -> list[str]:
        """Where several may be meant, a bare "android://" stands for all that are attached."""
        if not several or url not in ("android://", "ios://"):
            return [url]
        request = ListDevicesRequest(platform=PLATFORMS.values[platform_of(url)])
        found = client.stack.device.ListDevices(request).devices
        layout.notes += [
            f"{each.url} is left out. {each.problem}" for each in found if each.problem
        ]
        return [each.url for each in found if not each.problem] or [url]

    for entry in entries:
        urls = tuple(dict.fromkeys(phone for url in entry.devices for phone in phones(url)))
        groups = [(url,) for url in urls] if options.every_device else [urls]
        layout.turns += [Turn(replace(entry, devices=group)) for group in groups]
    if options.labels:
        layout.notes.append("--label is not used: labels choose among the devices of a --server")
    layout.workers = len({url for turn in layout.turns for url in turn.entry.devices})
    return layout
