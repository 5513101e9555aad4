"""How time and memory grow with a case of ten times the steps, and a suite of ten times the cases.

Each size has a process of its own, with the real embedded services and a stand-in phone that costs
next to nothing. Starting is left out, since it would flatter the ratios.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import trodden
from benchmarks.pool.counters import Counters, Note
from trodden.checking import check_suite
from trodden.reports.writing import write_reports
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions

DEVICE = "android://tin"
Usage = dict[str, float]


def case_of(name: str, steps: int) -> str:
    """Each step has a datum of its own."""
    numbers = range(1, steps + 1)
    data = "".join(f"  total{n}: {n} in the tin\n" for n in numbers)
    body = "".join(f'- intent: Tap Add\n  assert: page contains "${{total{n}}}"\n' for n in numbers)
    return f"case: {name}\napp: test.tin\ndata:\n{data}steps:\n{body}"


class Trial:
    def __init__(self, folder: Path, stack: trodden.Stack) -> None:
        self.cases, self.out, self._stack = folder / "cases", folder / "out", stack
        self.usage: Usage = {}
        self.cases.mkdir(parents=True)

    def timed(self, stage: str, work: Callable[[], object]) -> None:
        started = time.process_time()
        work()
        self.usage[stage] = time.process_time() - started

    def run(self) -> None:
        self._result = trodden.Runner(self.cases, device=DEVICE, stack=self._stack).run()
        if self._result.status != "passed":
            sys.exit(self._result.summary())

    def check(self) -> None:
        options = RunOptions(cases=(self.cases,), device=(DEVICE,))
        check_suite(load_suite(options), options)

    def report(self) -> None:
        write_reports(self._result, self.out)


def long_case(trial: Trial, steps: int) -> None:
    text = case_of("Count", steps)
    (path := trial.cases / "count.yaml").write_text(text)
    trial.timed("record and save", trial.run)
    trial.timed("check", trial.check)
    trial.timed("replay", trial.run)
    path.write_text(text.replace("Tap Add", "Press Add", 1))
    trial.timed("edit a step, run and save", trial.run)
    trial.timed("reports", trial.report)


def large_suite(trial: Trial, cases: int) -> None:
    (trial.cases / "0.yaml").write_text(case_of("Count 0", 1))
    trial.run()
    script = (trial.cases / "0.script.yaml").read_text()
    for number in range(1, cases):
        (trial.cases / f"{number}.yaml").write_text(case_of(f"Count {number}", 1))
        if number % 2 == 0:
            own = script.replace("Count 0", f"Count {number}")
            (trial.cases / f"{number}.script.yaml").write_text(own)
    trial.timed("check", trial.check)
    trial.timed("replay half, record half", trial.run)
    trial.timed("reports", trial.report)


KINDS = {"steps": (long_case, 30), "cases": (large_suite, 300)}


def measure(kind: str, size: int, folder: Path) -> Usage:
    async def ignore(note: Note) -> None: ...

    def megabytes() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    os.environ["TRODDEN_HOME"] = str(folder / "home")
    phones = patch("device_agent.service.Backends", lambda: Counters(["tin"], ignore))
    with phones, trodden.Stack() as stack:
        KINDS[kind][0](Trial(folder / "warm-up", stack), 2)
        warm = megabytes()
        KINDS[kind][0](trial := Trial(folder, stack), size)
    return trial.usage | {"MB more than when warm": megabytes() - warm, "MB in all": megabytes()}


def in_a_process(kind: str, size: int) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.scale", kind, "--one", str(size), folder]
        return dict(json.loads(subprocess.check_output(command)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=KINDS, help="default: both")
    parser.add_argument("--usual", type=int, help="the smaller size; default: 30 steps, 300 cases")
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one:
        print(json.dumps(measure(arguments.kind, int(arguments.one[0]), Path(arguments.one[1]))))
        return
    for kind in [arguments.kind] if arguments.kind else KINDS:
        usual = arguments.usual or KINDS[kind][1]
        small, large = in_a_process(kind, usual), in_a_process(kind, 10 * usual)
        print(f"{'seconds of CPU':26}{f'{usual} {kind}':>12}{f'{10 * usual:,} {kind}':>14}   ratio")
        for stage, cost in small.items():
            ratio = f"{large[stage] / cost:8.1f}" if cost else ""
            print(f"{stage:26}{cost:12.3f}{large[stage]:14.3f}{ratio}", flush=True)


if __name__ == "__main__":
    main()
