"""Runs each case of a suite, with retries and --verify, and saves its script and baselines."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from trodden.errors import InputError, Unreachable
from trodden.files.script_edits import Edit
from trodden.home import RunEvidence, key_of
from trodden.reports.run_result import RunResult
from trodden.results import CaseRun, ScriptState
from trodden.running.baselines import propose_baselines
from trodden.running.client import INTERRUPTED, Client, Stopped, blocked
from trodden.running.hooks import AFTER, prepared
from trodden.running.logins import kept_logins
from trodden.running.progress import BufferedProgress, Progress
from trodden.running.scheduling import ScheduledCase, run_in_parallel, schedule_cases
from trodden.running.script_updates import edit_for, keep_script, propose_for_review
from trodden.suites.loading import Entry, Suite
from trodden.suites.options import RunOptions
from trodden_core.datamodel.placement import BROWSER, shares_the_browser
from trodden_core.text.urls import without_credentials
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.result_pb2 import CaseResult, Heal
from trodden_core.v1.run_pb2 import RUN_STATE_FINISHED

if TYPE_CHECKING:
    from trodden.hosting.stack import Stack

_KNOWN_HEALS = 200


@contextmanager
def connect(
    suite: Suite, options: RunOptions, stack: "Stack | None", *, to_run: bool = False
) -> Iterator[Client]:
    """A client, once every job is known to be good. A given stack is left open."""
    if not suite.entries:
        suite.problems.raise_any()
    with ExitStack() as closing:
        if stack is None:
            from trodden.hosting.stack import Stack

            first_device = suite.entries[0].device if to_run and suite.entries else ""
            stack = Stack.of(options, first_device)
            try:
                closing.enter_context(stack)
            except OSError as error:
                raise Unreachable(f"The services could not be started: {error}") from None
        client = Client(stack)
        try:
            client.validate(suite, options.seed, options.mode)
        except Unreachable:
            suite.problems.raise_any()
            raise
        suite.problems.raise_any()
        yield client


def next_seed(seed: int, purpose: str) -> int:
    return Random(f"{seed}/{purpose}").randrange(10**9)


class SuiteRun:
    def __init__(self, suite: Suite, options: RunOptions, progress: Progress) -> None:
        self._suite = suite
        self._options = options
        self._progress = progress
        self._evidence = RunEvidence()
        self._heals: list[Heal] = []
        self._cases = [ScheduledCase(entry) for entry in suite.entries]
        self._runs: dict[int, CaseRun] = {}
        self._written: dict[str, Edit] = {}
        """The edits that have been made or proposed, by the section of a script."""
        self._passed: set[str] = set()
        self._saving = threading.Lock()
        self._borrowing = threading.Lock()
        """Two cases that each need several devices could wait for each other's."""

    def run(self, stack: "Stack | None") -> RunResult:
        result = RunResult([], self._evidence.blobs)
        hooks, leftovers = self._suite.shared.hooks, list[str]()
        try:
            with (
                connect(self._suite, self._options, stack, to_run=True) as client,
                prepared(hooks, self._options.seed, self._progress.note, leftovers.append),
            ):
                schedule = schedule_cases(client, self._suite.entries, self._options)
                self._cases = schedule.cases
                for note in schedule.notes:
                    self._progress.note(note)
                if schedule.workers == 1:
                    for index in range(len(self._cases)):
                        self._run_case(client, index, self._progress)
                else:
                    self._run_in_parallel(client, schedule.workers)
        except Unreachable as error:
            for index, case in enumerate(self._cases):
                self._report_start(index, self._progress)
                self._runs[index] = self._case_run(case, blocked(case.entry, str(error)))
                self._progress.case_finished(self._runs[index])
        except KeyboardInterrupt:
            result.interrupted = True
        for index, case in enumerate(self._cases):
            result.cases.append(self._runs.get(index) or self._case_run(case, _skipped(case.entry)))
        for failure in leftovers:
            result.cases.append(self._failed_clean_up(failure))
        self._evidence.prune()
        return result

    def _failed_clean_up(self, failure: str) -> CaseRun:
        """Reported like a case, so that the run is red."""
        result = CaseResult(name=AFTER, status=result_pb2.STATUS_FAILED, error=failure)
        self._progress.case_started(AFTER, 1, 1)
        self._progress.case_finished(run := CaseRun(result, seed=self._options.seed))
        return run

    def _run_in_parallel(self, client: Client, workers: int) -> None:
        self._progress.note(f"{workers} cases run at once, and each is shown when it has ended")
        lock, reported = threading.Lock(), set[str]()

        def run_case(index: int) -> None:
            self._run_case(client, index, BufferedProgress(self._progress, lock, reported))

        run_in_parallel(client, self._cases, workers, run_case)

    def _report_start(self, index: int, progress: Progress) -> None:
        case = self._cases[index]
        where = f" on {case.pinned or case.entry.device}" if self._options.every_device else ""
        progress.case_started(case.entry.file.case.name + where, index + 1, len(self._cases))

    def _run_case(self, client: Client, index: int, progress: Progress) -> None:
        case = self._cases[index]
        run = self._runs[index] = self._case_run(case, blocked(case.entry, INTERRUPTED))
        self._report_start(index, progress)
        try:
            self._run_with_retries(client, case, run, progress)
        except Stopped as stopped:
            run.result = stopped.result
            raise
        with self._saving:
            self._save(case.entry, run)
        progress.case_finished(run)

    def _case_run(self, case: ScheduledCase, result: CaseResult) -> CaseRun:
        entry = case.entry
        return CaseRun(
            result,
            path=entry.file.path,
            script_path=entry.script_path,
            seed=self._options.seed,
            device=case.pinned or entry.device,
            app=without_credentials(entry.app.id),
            mode=self._options.mode,
            priority=entry.file.case.priority,
            tags=list(entry.file.case.tags),
        )

    def _run_with_retries(
        self, client: Client, case: ScheduledCase, run: CaseRun, progress: Progress
    ) -> None:
        entry, options = case.entry, self._options
        states = [RUN_STATE_FINISHED]

        def on_event(event: RunEvent) -> None:
            if event.HasField("run"):
                states.append(event.run.state)
            if event.run.device not in ("", BROWSER) and not case.pinned:
                run.device = event.run.device
            progress.event(event)

        def send(job: Job) -> CaseResult:
            job.among.extend([case.pinned] if case.pinned else [])
            with ExitStack() as exits:
                if any(not shares_the_browser(job.device, a.device) for a in job.actors[1:]):
                    exits.enter_context(self._borrowing)
                keep = None
                if options.reuse_sessions:
                    keep = exits.enter_context(kept_logins(job, client.raise_if_stopped))

                def watch(event: RunEvent) -> None:
                    if keep and event.HasField("login"):
                        keep(event.login)
                    on_event(event)

                return client.run(entry, job, self._evidence.blobs, watch)

        if options.mode == "auto":
            with self._saving, suppress(InputError):
                entry.join_scripts()  # An earlier case may have recorded a sub-flow.

        seed, failure = options.seed, None
        for retry in range(options.retries + 1):
            if retry:
                progress.note(f"{run.status}; retry {retry} of {options.retries}")
                run.attempts.append(run.result)
                run.seed = seed = next_seed(seed, "retry")
            job = entry.job(seed, options.mode)
            job.known_heals.extend(self._heals[-_KNOWN_HEALS:])
            run.result = send(job)
            edit = edit_for(entry, run.result, options.mode)
            if run.green and options.verify and not edit.empty:
                progress.note("verifying the script from a clean start")
                fresh = next_seed(seed, "verify")
                _verify(run, send(entry.job(fresh, "replay", edit.after)), fresh)
            if run.status == "failed":
                failure = run.result, run.seed
            # No retry after a run that someone has cancelled, nor beside one that may be going on.
            if run.green or states[-1] != RUN_STATE_FINISHED:
                break
        if failure and run.status == "blocked":  # It says nothing about the app, and that one did.
            run.attempts = [each for each in (*run.attempts, run.result) if each is not failure[0]]
            run.result, run.seed = failure

    def _save(self, entry: Entry, run: CaseRun) -> None:
        key = key_of(entry.script_path, entry.platform)
        run.recorded_pictures = self._evidence.recorded_pictures(key, run.result)
        run.recorded_targets = self._evidence.recorded_targets(key, run.result)
        run.baselines = propose_baselines(entry, run.result, self._evidence.blobs)
        # Where another run of this case has passed, the script is not what is wrong.
        if run.status == "failed" and key not in self._passed:
            propose_for_review(run, entry, self._options.mode)
        if not run.green:
            return
        self._passed.add(key)
        heals = (step.heal for step in run.result.steps if step.HasField("heal"))
        self._heals += [Heal(before=h.before, after=h.after, reason=h.reason) for h in heals]
        edit = edit_for(entry, run.result, self._options.mode)
        # Several runs of one case share a script. The first that changes it decides.
        if (first := self._written.get(key)) is None:
            keep_script(run, entry, edit, self._options.mode, update=self._options.update)
            saved = run.script_state == ScriptState.UPDATED
            self._evidence.keep_pictures(key, run.result, healed_too=saved)
            if run.script_state not in (ScriptState.UNCHANGED, ScriptState.NOT_SAVED):
                self._written[key] = edit
        elif edit.empty or replace(edit, before=first.after).empty:
            run.script_state = ScriptState.UNCHANGED
        else:
            why = "Another run of this case went differently, and its script was kept."
            run.result.warnings.append(f"The script was not saved. {why}")


def _verify(run: CaseRun, replayed: CaseResult, seed: int) -> None:
    if not CaseRun(replayed).green:
        replayed.error = f"The new script did not replay, so it was not saved: {replayed.error}"
        replayed.usage.CopyFrom(run.result.usage)
        run.result, run.seed = replayed, seed


def _skipped(entry: Entry) -> CaseResult:
    result = blocked(entry, "The run was interrupted before this case")
    result.status = result_pb2.STATUS_SKIPPED
    result.ClearField("triage")
    return result
