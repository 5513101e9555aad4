"""Runs over stand-in phones and several executors on PostgreSQL, which are killed at random.

Every run is submitted twice with one key, and followed by the client of `trodden run`. Half of
them are restartable. One executor and one agent are spared, so that their memory can be watched.
Exits 1 if a run is lost or doubled, a phone is shared, an action is repeated, or memory grows.

    python -m benchmarks.pool [--runs 1000] [--steps 3] [--phones 50] [--executors 3] [--calm]
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import grpc

from benchmarks.pool import judge
from benchmarks.pool.counters import counting_job
from benchmarks.pool.fleet import LEASE_SECONDS, Fleet, Member, postgres_cpu_seconds
from tests.support.stores import postgres
from trodden.hosting.stack import Stack
from trodden.running.connection import Connection, watch_run
from trodden.running.history import RunHistory
from trodden_core.datamodel.enums import STATUSES
from trodden_core.rpc.channels import connect_blocking
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1.pool_pb2 import ListPoolRequest
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.script_pb2 import ScriptStep

RUNS_BETWEEN_MISHAPS = 60
MAX_GROWTH = 0.05
"""Of the memory of a spared process, from the second quarter of the runs to the last."""


class Trial:
    def __init__(self, fleet: Fleet, stack: Stack, options: argparse.Namespace) -> None:
        self._fleet, self._stack, self._options = fleet, stack, options
        self._connection = Connection(fleet.server)
        self._script: list[ScriptStep] = []
        self._progress = threading.Condition()
        self._over = False
        self.results: dict[str, CaseResult] = {}
        self.endings: dict[str, judge.Ending] = {}
        self.mishaps: Counter[str] = Counter()
        self.faults: list[str] = []
        self.memory: dict[str, list[float]] = {"executor": [], "agent": []}

    def prepare(self) -> None:
        """Wait for every process and every phone, and record the script that the runs replay."""
        for member in self._fleet.members:
            _wait_for(member)
        while len(self._stack.executor.ListPool(ListPoolRequest()).devices) < self._options.phones:
            time.sleep(0.5)
        self._connection.mark_reachable()
        recording = counting_job("recording", self._options.steps)
        self._script = list(self._follow("recording", recording)[1].script)
        if not self._script:
            sys.exit("the first run did not pass")

    def run(self) -> None:
        with ThreadPoolExecutor(1) as vandal, ThreadPoolExecutor(2 * self._options.phones) as users:
            mischief = None if self._options.calm else vandal.submit(self._do_mischief)
            try:
                list(users.map(self._one_run, range(self._options.runs)))
            finally:
                with self._progress:
                    self._over = True
                    self._progress.notify_all()
            if mischief:
                mischief.result()

    def account(self) -> Counter[int]:
        """Compare the store with what the submitters were told. Returns runs by their starts."""
        history = RunHistory(self._stack, self._connection)
        listed = self._connection.retry(lambda: history.newest(None, 2 * self._options.runs + 1))
        runs = [run for run in listed if run.key != "recording"]
        told = Counter((run, result.status) for run, result in self.results.items())
        if Counter((run.id, run.status) for run in runs) != told or len(told) != self._options.runs:
            self.faults.append("the store's runs are not those that the submitters were told of")
        return Counter(run.starts for run in runs)

    def _one_run(self, number: int) -> None:
        app, restartable = f"tin-{number}", number % 2 == 0
        job = counting_job(
            app, self._options.steps, restartable=restartable, priority=f"P{number % 3}"
        )
        job.mode = pb.MODE_REPLAY
        job.script.extend(self._script)
        run, result = self._follow(app, job)
        with self._progress:
            self.results[run] = result
            self.endings[app] = judge.Ending(STATUSES.word(result.status), restartable)
            self.memory["executor"].append(self._fleet.executors[0].megabytes())
            self.memory["agent"].append(self._fleet.agents[0].megabytes())
            self._progress.notify_all()
            if len(self.results) % 100 == 0:
                print(f"{len(self.results)} runs have ended", file=sys.stderr)

    def _follow(self, key: str, job: pb.Job) -> tuple[str, CaseResult]:
        executor, request = self._stack.executor, pb.SubmitRunRequest(job=job, key=key)
        run, again = (
            self._connection.retry(lambda: executor.SubmitRun(request, timeout=60)).run.id
            for _ in range(2)
        )
        heard: list[pb.RunEvent] = []
        result = watch_run(executor, self._connection, run, None, heard.append)
        if run != again or sum(event.HasField("result") for event in heard) != 1:
            self.faults.append(f"{key} was queued twice, or ended twice")
        return run, result

    def _do_mischief(self) -> None:
        dice = Random(self._options.seed)
        kinds = ["executor killed", "agent killed"] * 2 + ["executor frozen"]
        while True:
            for kind in dice.sample(kinds, len(kinds)):
                if not self._let_run(round(RUNS_BETWEEN_MISHAPS * dice.uniform(0.5, 1.2))):
                    return
                fleet = self._fleet
                victim = dice.choice((fleet.agents if "agent" in kind else fleet.executors)[1:])
                if "frozen" in kind:
                    victim.freeze(1.5 * LEASE_SECONDS)
                else:
                    victim.kill()
                    victim.start()
                self.mishaps[kind] += 1

    def _let_run(self, runs: int) -> bool:
        with self._progress:
            goal = len(self.results) + runs
            self._progress.wait_for(lambda: self._over or len(self.results) >= goal)
            return not self._over


def _wait_for(member: Member) -> None:
    with connect_blocking(member.address) as channel:
        grpc.channel_ready_future(channel).result(300)


def _cpu_seconds(fleet: Fleet) -> dict[str, float]:
    return {
        "executor": sum(executor.cpu_seconds() for executor in fleet.executors),
        "perception": fleet.perception.cpu_seconds(),
        "postgres": postgres_cpu_seconds(),
    }


def _by_quarter(samples: list[float]) -> list[float]:
    size = len(samples) // 4
    return [round(statistics.median(samples[n * size : (n + 1) * size]), 1) for n in range(4)]


def measure(options: argparse.Namespace, folder: Path) -> dict[str, Any]:
    with (
        postgres(folder) as database,
        Fleet(folder, database, options.executors, options.phones) as fleet,
        Stack(fleet.server) as stack,
    ):
        trial = Trial(fleet, stack, options)
        trial.prepare()
        before, began = _cpu_seconds(fleet), time.monotonic()
        trial.run()
        seconds = time.monotonic() - began
        spent = {name: cpu - before[name] for name, cpu in _cpu_seconds(fleet).items()}
        starts = trial.account()
    logs = {
        path.stem: [json.loads(line) for line in path.read_text().splitlines()]
        for path in folder.glob("*.jsonl")
    }
    trial.faults += judge.faults(logs, trial.endings, options.steps)
    memory = {name: _by_quarter(samples) for name, samples in trial.memory.items()}
    for name, (_, early, _, late) in memory.items():
        if late > early * (1 + MAX_GROWTH):
            trial.faults.append(f"the spared {name} grew from {early} MiB to {late} MiB")
    steps = sum(note["what"] == "tap" for log in logs.values() for note in log) - options.steps
    endings = Counter((e.status, e.restartable) for e in trial.endings.values())
    figures = {
        "runs": {f"{status}{', restartable' * r}": n for (status, r), n in sorted(endings.items())},
        "why blocked": Counter(r.error[:56] for r in trial.results.values() if r.error),
        "runs by starts": dict(sorted(starts.items())),
        "mishaps": trial.mishaps,
        "most phones busy at once": judge.most_at_once(logs.values()),
        "MiB by quarter": memory,
        "steps": steps,
        "seconds": round(seconds),
        "load": round(os.getloadavg()[0], 1),
        "faults": trial.faults,
    }
    if options.calm:
        figures["steps a CPU-second"] = {name: round(steps / cpu) for name, cpu in spent.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--steps", type=int, default=3, help="of each run")
    parser.add_argument("--phones", type=int, default=50)
    parser.add_argument("--executors", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--calm", action="store_true", help="kill nothing, and measure CPU time")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the logs")
    options = parser.parse_args()
    if options.runs < 4 or not (options.calm or (options.executors > 1 and options.phones > 10)):
        parser.error("it takes 4 runs, and unless --calm 2 executors and 11 phones")
    with tempfile.TemporaryDirectory(prefix="trodden-pool-") as scratch:
        if options.keep:
            options.keep.mkdir(parents=True)
        figures = measure(options, options.keep or Path(scratch))
    for name, figure in figures.items():
        print(f"{name}: {json.dumps(figure)}")
    sys.exit(1 if figures["faults"] else 0)


if __name__ == "__main__":
    main()
