"""Runs several traps in one process, with one set of services and one browser.

It reads a job from each line of its standard input, and leaves an outcome in each job's folder.
"""

import sys
import traceback
from pathlib import Path

from pydantic import BaseModel

from benchmarks.traps.judge import Outcome
from trodden import InputError, Runner, Stack
from trodden.cli.accept import Kind, accept
from trodden.running.terminal_progress import TerminalProgress

OUTCOME = "outcome.json"


class Job(BaseModel):
    site: Path
    url: str
    device: str
    timeout: float
    out: Path


def _run(job: Job, stack: Stack, phase: str) -> tuple[Outcome, bool]:
    """And whether it proposed a baseline."""
    progress = TerminalProgress()
    try:
        result = Runner(
            job.site / "case.yaml",
            device=job.device,
            app=job.url,
            project="none",
            scripts=job.out / "scripts",
            out=job.out / phase,
            timeout=job.timeout,
            launch_wait=30,
            stack=stack,
            progress=progress,
        ).run()
    except InputError as error:
        return Outcome(status="refused", error=str(error)), False
    progress.run_finished(result, job.out / phase)
    cause = next((case.result.error for case in result.cases if not case.green), "")
    return Outcome(status=result.status, error=cause), any(c.baselines for c in result.cases)


def _run_phases(job: Job, stack: Stack) -> Outcome:
    outcome, proposed = _run(job, stack, "first")
    if not (after := job.site / "after.html").exists():
        return outcome
    if proposed:
        accept([job.site / "case.yaml"], only=Kind.BASELINES)
        outcome, _ = _run(job, stack, "accepted")
    if outcome.status != "passed":
        return outcome.model_copy(update={"recorded": False})
    after.replace(job.site / "index.html")
    return _run(job, stack, "after")[0]


def main() -> None:
    jobs = [Job.model_validate_json(line) for line in sys.stdin.buffer]
    with Stack() as stack:
        for job in jobs:
            try:
                outcome = _run_phases(job, stack)
            except Exception as error:  # The other traps still run.
                traceback.print_exc()
                outcome = Outcome(status="crashed", error=repr(error))
            (job.out / OUTCOME).write_text(outcome.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
