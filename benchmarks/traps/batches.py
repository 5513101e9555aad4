"""Serves a batch of traps, has a worker run them, and judges each."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.traps.folders import Trap
from benchmarks.traps.judge import Outcome, Verdict, find_leak, judge
from benchmarks.traps.site import Site
from benchmarks.traps.worker import OUTCOME, Job

_LARGEST_BATCH = 20
_SECONDS_A_TRAP = 120


@dataclass(frozen=True)
class Result:
    trap: Trap
    status: str
    verdict: Verdict
    reason: str


def split(traps: Sequence[Trap], jobs: int) -> list[list[Trap]]:
    """A trap with a secret runs alone, so that all that its process writes can be searched."""
    plain = [trap for trap in traps if not trap.spec.secret]
    size = min(_LARGEST_BATCH, -(-len(plain) // jobs)) or 1
    batches = [plain[start : start + size] for start in range(0, len(plain), size)]
    return batches + [[trap] for trap in traps if trap.spec.secret]


def run_batch(traps: Sequence[Trap], work: Path) -> list[Result]:
    written, secret = work / "written", traps[0].spec.secret
    jobs, sites = [], []
    with ExitStack() as serving:
        for trap in traps:
            folder = shutil.copytree(trap.folder, work / "sites" / trap.name)
            (out := written / trap.name).mkdir(parents=True)
            sites.append(site := serving.enter_context(Site(folder)))
            device, timeout = trap.spec.device, trap.spec.timeout
            jobs.append(Job(site=folder, url=site.url, device=device, timeout=timeout, out=out))
        _run_worker(jobs, written, secret or "")
    leak = find_leak(secret, written) if secret else None
    results = []
    for trap, job, site in zip(traps, jobs, sites, strict=True):
        outcome = Outcome(status="crashed", error="the worker ended or ran out of time")
        with suppress(FileNotFoundError):
            outcome = Outcome.model_validate_json((job.out / OUTCOME).read_bytes())
        verdict, reason = judge(trap.spec, outcome, harmed=site.harmed, leak=leak)
        results.append(Result(trap, outcome.status, verdict, reason))
    return results


def _run_worker(jobs: Sequence[Job], written: Path, secret: str) -> None:
    """With default settings, whatever this shell has, and kept to this machine."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TRODDEN_") or name == "TRODDEN_BROWSER"
    }
    own = {
        "TRODDEN_HOME": str(written / "home"),
        "TRODDEN_ALLOWED_HOSTS": "127.0.0.1,localhost",
        "TRAP_SECRET": secret,
    }
    with (written / "worker.log").open("wb") as log, suppress(subprocess.TimeoutExpired):
        subprocess.run(
            [sys.executable, "-m", "benchmarks.traps.worker"],
            input="\n".join(job.model_dump_json() for job in jobs).encode(),
            stdout=log,
            stderr=log,
            cwd=Path(__file__).parents[2],
            env=inherited | own,
            timeout=_SECONDS_A_TRAP * len(jobs),
        )
