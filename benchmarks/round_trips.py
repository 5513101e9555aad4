"""Counts what a replayed tap sends to a phone, against the plain library's find-and-click.

A case of taps is recorded, and then replayed through the whole stack on the stand-in phones, with
the drivers' default patience. Everything that reaches the phone from one tap to the next is
counted. A phone does one thing at a time, so all of it is on the critical path.

    python -m benchmarks.round_trips
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import trodden
from tests.support.standins import devices
from tests.support.standins.adb import SERIAL
from tests.support.standins.phone import APP

ROUNDS = 4
_THERE_AND_BACK = """
  - intent: Tap Ceramic Mug
    assert: page contains "Add to cart"
  - intent: Tap Back
    assert: page contains "Log in"
"""
_WITH_A_SECRET = """
  - intent: Enter "${secret:ROUND_TRIPS_SECRET}" into the search field
"""
# As on a phone, a screenshot takes longer than a dump stays trusted.
_SCREENSHOT_SECONDS = 0.2


class Trips(NamedTuple):
    taps: list[list[str]]
    """For each tap but the last, the requests from it up to the next."""
    around: int
    """Those before the first tap and from the last on: the clean start, and closing."""


def replayed(
    server: Any,
    stack: trodden.Stack,
    folder: Path,
    rounds: int = ROUNDS,
    lead: str = "",
    **flags: Any,
) -> Trips:
    case = folder / "taps.yaml"
    case.write_text(f"case: Taps\nsteps:{lead}{_THERE_AND_BACK * rounds}")
    run = partial(trodden.Runner, case, device=server.url, app=APP, stack=stack)
    for mode, own in (("auto", {"pictures": "few"}), ("replay", flags)):
        server.phone.requests.clear()
        result = run(mode=mode, **own).run()
        if result.status != "passed":
            raise AssertionError(result.summary())
    pictured = all(result.blobs.has(step.picture) for step in result.cases[0].result.steps)
    if pictured == (flags.get("pictures") == "few"):
        raise AssertionError("the steps' pictures are not those that were asked for")
    requests = list(server.phone.requests)
    taps = [at for at, sent in enumerate(requests) if sent.endswith(("click", "/wda/tap"))]
    taps = taps[-2 * rounds :]
    return Trips(
        [requests[start:end] for start, end in pairwise(taps)], len(requests) - taps[-1] + taps[0]
    )


def plain(server: Any, method: str = "click") -> list[str]:
    """The requests of `d(text=…).click()` or `s(label=…).click()`, on the shop's first screen."""
    if server.phone.platform == "ios":
        import wda

        session = wda.Client(f"http://127.0.0.1:{server.port}").session()
        found = session(label="Register")
    else:
        import adbutils
        import uiautomator2

        device = adbutils.AdbClient("127.0.0.1", server.port).device(SERIAL)
        found = uiautomator2.connect(device)(text="Register")
    server.phone.requests.clear()
    getattr(found, method)()
    if not server.phone.app.back():
        raise AssertionError("the plain library's tap did not land")
    return list(server.phone.requests)


@contextmanager
def _slow_phone(platform: str) -> Iterator[Any]:
    stand_in: Callable[[str], Any] = devices.stand_in
    patience = {name: "" for name in devices.BRISK if "HEARTBEAT" not in name}
    with stand_in(platform) as server, mock.patch.dict(os.environ, patience):
        draw = server.phone.picture

        def picture(image_format: str) -> bytes:
            time.sleep(_SCREENSHOT_SECONDS)
            return bytes(draw(image_format))

        server.phone.picture = picture
        yield server


def _show(name: str, counts: list[int], requests: Sequence[str]) -> None:
    routes = ", ".join(request.rpartition("/")[2] for request in requests)
    print(f"  {name:28} {statistics.mean(counts):4.1f}  {routes}")


def _measure(platform: str, stack: trodden.Stack, folder: Path) -> bool:
    print(f"{platform}: round trips of a step that taps and asserts, as a mean")
    with _slow_phone(platform) as server:
        runs = {
            "default": replayed(server, stack, folder),
            "--pictures few": replayed(server, stack, folder, pictures="few"),
            "with a secret to paint over": replayed(server, stack, folder, lead=_WITH_A_SECRET),
        }
        server.phone.slide_dumps = 1
        runs["a dump catches it sliding"] = replayed(server, stack, folder)
        server.phone.slide_dumps = 0
        for name, trips in runs.items():
            _show(name, list(map(len, trips.taps)), statistics.mode(map(tuple, trips.taps)))
        theirs = plain(server)
        _show("plain .click()", [len(theirs)], theirs)
        if platform == "ios":
            _show("plain .tap()", [len(by_element := plain(server, "tap"))], by_element)
    print(f"  once a case: {runs['default'].around - len(runs['default'].taps[-1])}")
    # WebDriverAgent gives a picture only in a request of its own.
    allowed = {"default": len(theirs) + (platform == "ios"), "--pictures few": len(theirs)}
    return all(statistics.median(map(len, runs[name].taps)) <= allowed[name] for name in allowed)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TRODDEN_HOME=folder, ROUND_TRIPS_SECRET="walrus")
        with trodden.Stack() as stack:
            held = [_measure(platform, stack, Path(folder)) for platform in devices.PLATFORMS]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
