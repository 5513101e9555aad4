"""The benchmark's processes: real executors, perception and planner, and agents of stand-ins."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.support.stores import free_ports

LEASE_SECONDS = 15
HEARTBEAT_SECONDS = 5
PHONES_AN_AGENT = 10


@dataclass
class Member:
    """A process that is started again, at the same address, when it has been killed."""

    name: str
    command: Sequence[str]
    env: dict[str, str]
    log: Path
    address: str
    process: psutil.Popen = field(init=False)

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", *self.command],
                env=os.environ | self.env,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def freeze(self, seconds: float) -> None:
        self.process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        self.process.send_signal(signal.SIGCONT)

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss) / 2**20


class Fleet:
    def __init__(self, folder: Path, database: str, executors: int, phones: int) -> None:
        self._folder = folder
        counts = [min(PHONES_AN_AGENT, phones - n) for n in range(0, phones, PHONES_AN_AGENT)]
        self._addresses = (f"127.0.0.1:{p}" for p in free_ports(2 + executors + len(counts)))
        self.perception, self.planner = self._serve("perception"), self._serve("planner")
        settings = {
            "TRODDEN_DATABASE_URL": database,
            "TRODDEN_STORE_KEY": secrets.token_hex(32),
            "TRODDEN_EVIDENCE": str(folder / "evidence"),
            "TRODDEN_DEVICE_AGENT": "none",
            "TRODDEN_PERCEPTION": self.perception.address,
            "TRODDEN_PLANNER": self.planner.address,
            "TRODDEN_LEASE_SECONDS": str(LEASE_SECONDS),
            "TRODDEN_POOL_HEARTBEAT_SECONDS": str(HEARTBEAT_SECONDS),
            # Or the replica that is never killed would end up with nearly every run.
            "TRODDEN_MAX_RUNS": str(-(-phones * 6 // (executors * 5))),
        }
        self.executors = [self._serve("executor", str(n), settings) for n in range(executors)]
        self.server = ",".join(executor.address for executor in self.executors)
        self.agents = [self._agent(f"lab{n}", count) for n, count in enumerate(counts)]
        self.members = [self.perception, self.planner, *self.executors, *self.agents]

    def __enter__(self) -> "Fleet":
        for member in self.members:
            member.start()
        return self

    def __exit__(self, *exception: object) -> None:
        for member in self.members:
            if member.process.poll() is None:
                member.kill()

    def _serve(self, service: str, number: str = "", env: dict[str, str] | None = None) -> Member:
        name, address = service + number, next(self._addresses)
        command = ["trodden", "serve", service, "--listen", address, "--metrics", "127.0.0.1:0"]
        env = {"TRODDEN_HOME": str(self._folder / "home"), **(env or {})}
        return Member(name, command, env, self._folder / f"{name}.log", address)

    def _agent(self, name: str, phones: int) -> Member:
        address = next(self._addresses)
        command = ["benchmarks.pool.counters", name, address, self.server, str(phones)]
        return Member(
            name, [*command, str(self._folder)], {}, self._folder / f"{name}.log", address
        )


def postgres_cpu_seconds() -> float:
    """Of the server that this process has started, and of all that the server has."""
    (server,) = (child for child in psutil.Process().children() if child.name() == "postgres")
    seconds = 0.0
    for backend in server.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(backend.cpu_times()[:2])
    return seconds + sum(server.cpu_times()[:4])
