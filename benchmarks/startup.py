"""Whole processes against their plain counterparts, and the memory of the embedded stack.

`trodden --help` is set against `python -c pass`, and the replay of a one-step case, reports
included, against the same Playwright script. Medians of rounds in rotating order.

    python -m benchmarks.startup [-n ROUNDS]
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.speed import chromium
from trodden.demo.shop import Shop

TRODDEN = [sys.executable, str(Path(sys.executable).with_name("trodden"))]
CASE = """\
case: Put off the offer
steps:
  - intent: Tap "Not now"
    assert: page does not contain "Not now"
"""
SCRIPT = """\
import sys
from playwright.sync_api import expect, sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=sys.argv[1])
    page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    page.goto(sys.argv[2])
    page.get_by_role("button", name="Not now").click()
    expect(page.get_by_text("Not now")).to_be_hidden()
    browser.close()
"""


def timed(command: Sequence[str]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU in the process and all that it waited for."""

    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    cpu, start = spent(), time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)} does not count:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start, spent() - cpu


def compare(commands: Mapping[str, Sequence[str]], target: float, rounds: int) -> None:
    """The first command is the plain one."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for number in range(rounds + 1):
        for name in list(commands)[:: 1 if number % 2 else -1]:
            times[name].append(timed(commands[name]))
    clocks = []
    for name, (_warm_up, *counted) in times.items():
        clock, cpu = map(statistics.median, zip(*counted, strict=True))
        clocks.append(clock)
        print(f"{name:<22}{clock * 1000:>7.0f} ms{cpu * 1000:>7.0f} ms of CPU")
    print(f"{'ratio':<22}{clocks[1] / clocks[0]:>7.2f}    target {target}\n")


def peak_megabytes(command: Sequence[str]) -> float:
    """Of the process itself. The browser and Playwright's driver for it are others."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    for name in ("PYTHONDONTWRITEBYTECODE", "TRODDEN_MODEL_URL"):
        os.environ.pop(name, None)
    bare = [sys.executable, "-c", "pass"]
    compare({"python -c pass": bare, "trodden --help": [*TRODDEN, "--help"]}, 5, rounds * 5)
    with tempfile.TemporaryDirectory(prefix="trodden-startup-") as folder, Shop() as shop:
        os.chdir(folder)
        os.environ["TRODDEN_HOME"] = str(Path(folder, "home"))
        Path("case.yaml").write_text(CASE, encoding="utf-8")
        Path("script.py").write_text(SCRIPT, encoding="utf-8")
        script = [sys.executable, "script.py", chromium(), shop.url("en")]
        run = [*TRODDEN, "run", "case.yaml", "--app", shop.url("en")]
        compare({"Playwright script": script, "trodden run": run}, 1.5, rounds)
        print(f"peak memory of trodden run: {peak_megabytes(run):.0f} MB, target 250")


if __name__ == "__main__":
    main()
