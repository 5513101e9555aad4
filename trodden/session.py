"""Runs a suite's cases one after another: attempts, verification, and what is kept of each."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import TYPE_CHECKING

from trodden.client import Client, Stopped, Unreachable, blocked
from trodden.home import Evidence, key_of
from trodden.options import RunOptions
from trodden.progress import Progress
from trodden.recording import edit_for, keep_script
from trodden.results import CaseRun, RunResult, ScriptState
from trodden.suite import Entry, Suite
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.result_pb2 import CaseResult, Heal

if TYPE_CHECKING:
    from trodden.stack import Stack

_KNOWN_HEALS = 200


@contextmanager
def connect(suite: Suite, options: RunOptions, stack: "Stack | None") -> Iterator[Client]:
    """A client, once every job is known to be good. A given stack is left open."""
    if not suite.entries:
        suite.problems.raise_any()
    with ExitStack() as closing:
        if stack is None:
            from trodden.stack import Stack

            stack = Stack(options.server, model_url=options.model_url, model=options.model_name)
            try:
                closing.enter_context(stack)
            except OSError as error:
                raise Unreachable(f"The services could not be started: {error}") from None
        client = Client(stack.executor, options.server)
        try:
            for entry in suite.entries:
                with suite.problems.caught():
                    suite.problems.add(
                        client.validate(entry, entry.job(options.seed, options.mode))
                    )
        except Unreachable:
            suite.problems.raise_any()
            raise
        suite.problems.raise_any()
        yield client


def next_seed(seed: int, purpose: str) -> int:
    return Random(f"{seed}/{purpose}").randrange(10**9)


class Session:
    def __init__(self, suite: Suite, options: RunOptions, progress: Progress) -> None:
        self._suite = suite
        self._options = options
        self._progress = progress
        self._evidence = Evidence()
        self._heals: list[Heal] = []
        self._result = RunResult([], self._evidence.blobs)

    def run(self, stack: "Stack | None") -> RunResult:
        runs, entries = self._result.cases, self._suite.entries
        try:
            with connect(self._suite, self._options, stack) as client:
                for number, entry in enumerate(entries, start=1):
                    self._progress.case_started(entry.file.case.name, number, len(entries))
                    runs.append(self._case_run(entry, blocked(entry, "The run was interrupted")))
                    self._run_case(client, entry, runs[-1])
                    self._progress.case_finished(runs[-1])
        except Unreachable as error:
            for number, entry in enumerate(entries, start=1):
                self._progress.case_started(entry.file.case.name, number, len(entries))
                runs.append(self._case_run(entry, blocked(entry, str(error))))
                self._progress.case_finished(runs[-1])
        except KeyboardInterrupt as interrupt:
            self._result.interrupted = True
            if isinstance(interrupt, Stopped):
                runs[-1].result = interrupt.result
            for entry in entries[len(runs) :]:
                result = blocked(entry, "The run was interrupted before this case")
                result.status = result_pb2.STATUS_SKIPPED
                result.ClearField("triage")
                runs.append(self._case_run(entry, result))
        self._evidence.prune()
        return self._result

    def _case_run(self, entry: Entry, result: CaseResult) -> CaseRun:
        return CaseRun(
            result,
            path=entry.file.path,
            script_path=entry.script_path,
            seed=self._options.seed,
            device=entry.device,
            app=re.sub(r"//[^/]*@", "//", entry.app.id),  # Without a password in the address.
            mode=self._options.mode,
            priority=entry.file.case.priority,
            tags=list(entry.file.case.tags),
        )

    def _run_case(self, client: Client, entry: Entry, run: CaseRun) -> None:
        options = self._options
        seed = options.seed
        for retry in range(options.retries + 1):
            if retry:
                self._progress.note(f"{run.status}; retry {retry} of {options.retries}")
                run.attempts.append(run.result)
                run.seed = seed = next_seed(seed, "retry")
            job = entry.job(seed, options.mode)
            job.known_heals.extend(self._heals[-_KNOWN_HEALS:])
            run.result = self._send(client, entry, job)
            if run.green and options.verify:
                self._verify(client, entry, run, next_seed(seed, "verify"))
            if run.green:
                break
        key = key_of(entry.script_path, entry.platform)
        run.recorded_pictures = self._evidence.recorded_pictures(key, run.result)
        if run.green:
            self._heals += [
                _portable(step.heal) for step in run.result.steps if step.HasField("heal")
            ]
            keep_script(run, edit_for(entry, run.result, options.mode), update=options.update)
            saved = run.script_state == ScriptState.UPDATED
            self._evidence.keep_pictures(key, run.result, healed_too=saved)

    def _verify(self, client: Client, entry: Entry, run: CaseRun, seed: int) -> None:
        edit = edit_for(entry, run.result, self._options.mode)
        if edit.empty:
            return
        self._progress.note("verifying the script from a clean start")
        replayed = CaseRun(self._send(client, entry, entry.job(seed, "replay", edit.after)))
        if not replayed.green:
            result = replayed.result
            result.error = f"The new script did not replay, so it was not saved: {result.error}"
            result.usage.CopyFrom(run.result.usage)
            run.result, run.seed = result, seed

    def _send(self, client: Client, entry: Entry, job: Job) -> CaseResult:
        return client.run(entry, job, self._evidence.blobs, self._progress.event)


def _portable(heal: Heal) -> Heal:
    return Heal(before=heal.before, after=heal.after, reason=heal.reason)
