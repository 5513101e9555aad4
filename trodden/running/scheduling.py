"""Assigns a suite's cases to devices, and runs them on parallel workers."""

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
class ScheduledCase:
    """One case to run, on one of its entry's devices."""

    entry: Entry
    pinned: str = ""
    """The one device of a deployed pool that will do, by its id."""


@dataclass
class Schedule:
    cases: list[ScheduledCase] = field(default_factory=list)
    """In the report's order."""
    workers: int = 1
    notes: list[str] = field(default_factory=list)


def schedule_cases(client: Client, entries: Sequence[Entry], options: RunOptions) -> Schedule:
    entries = [_one_browser(entry, number) for number, entry in enumerate(entries)]
    if client.stack.server:
        schedule = _schedule_on_pool(client.pool(), entries, options.every_device)
    else:
        schedule = _schedule_locally(client, entries, options)
    workers = options.workers or min(schedule.workers, MAX_WORKERS)
    schedule.workers = max(1, min(workers, len(schedule.cases)))
    schedule.notes = list(dict.fromkeys(schedule.notes))
    return schedule


def run_in_parallel(
    client: Client, cases: Sequence[ScheduledCase], workers: int, run_case: Callable[[int], None]
) -> None:
    """Calls `run_case` with each case's index, P0 first. Ctrl-C stops all that have begun."""
    order = sorted(range(len(cases)), key=lambda i: cases[i].entry.file.case.priority or USUAL)
    choosing = threading.Lock()
    waiting: dict[object, deque[tuple[int, int]]] = {}
    for rank, index in enumerate(order):
        place = cases[index].pinned or cases[index].entry.devices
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
            run_case(index)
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


def _schedule_on_pool(
    pool: Sequence[PoolDevice], entries: Sequence[Entry], every: bool
) -> Schedule:
    schedule = Schedule()
    slots: dict[str, int] = {}
    for entry in entries:
        needs = [Need(offered_as(url), (), tuple(entry.file.case.labels)) for url in entry.devices]
        suited = [d for d in pool if any(need.suits(d.agent, d.device) for need in needs)]
        ready = [each for each in suited if each.state in _IN_SERVICE]
        slots |= {each.id: each.device.slots for each in ready}
        if not (every and ready) or offered_as(entry.device) == BROWSER:
            schedule.cases.append(ScheduledCase(entry))
            continue
        for each in suited:
            if each.state in _IN_SERVICE:
                schedule.cases.append(
                    ScheduledCase(replace(entry, devices=(each.device.url,)), each.id)
                )
            else:
                schedule.notes.append(
                    f"{each.id} is left out: it is {DEVICE_STATES.word(each.state)}"
                )
    schedule.workers = sum(slots.values())
    return schedule


def _schedule_locally(client: Client, entries: Sequence[Entry], options: RunOptions) -> Schedule:
    schedule = Schedule()
    several = options.every_device or (options.workers or 1) > 1 or len(options.devices) > 1

    @cache
    def phones(url: str) -> list[str]:
        """Where several may be meant, a bare "android://" stands for all that are attached."""
        if not several or url not in ("android://", "ios://"):
            return [url]
        request = ListDevicesRequest(platform=PLATFORMS.values[platform_of(url)])
        found = client.stack.device.ListDevices(request).devices
        schedule.notes += [
            f"{each.url} is left out. {each.problem}" for each in found if each.problem
        ]
        return [each.url for each in found if not each.problem] or [url]

    for entry in entries:
        urls = tuple(dict.fromkeys(phone for url in entry.devices for phone in phones(url)))
        groups = [(url,) for url in urls] if options.every_device else [urls]
        schedule.cases += [ScheduledCase(replace(entry, devices=group)) for group in groups]
    if options.labels:
        schedule.notes.append("--label is not used: labels choose among the devices of a --server")
    schedule.workers = len({url for case in schedule.cases for url in case.entry.devices})
    return schedule
