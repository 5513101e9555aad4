"""Lists, shows and cancels the runs in an executor's store, deployed or local."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path

import grpc

from trodden.errors import InputError, Unreachable
from trodden.home import RunEvidence
from trodden.hosting.stack import Stack
from trodden.reports.run_result import RunResult
from trodden.reports.writing import write_reports
from trodden.results import CaseRun
from trodden.running.connection import Connection, watch_run
from trodden.running.progress import Progress
from trodden_core.datamodel.enums import STATUSES, Words
from trodden_core.datamodel.placement import LOCAL, device_id
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import run_pb2
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.run_pb2 import RunInfo

_STATES = Words(run_pb2.RunState)
_CALL_SECONDS = 60
_MAX_PAGE = 1000


def status_of(run: RunInfo) -> str:
    """Its verdict, or its state if it has none of its own."""
    finished = run.state == run_pb2.RUN_STATE_FINISHED
    return STATUSES.word(run.status) if finished else _STATES.word(run.state)


@contextmanager
def open_history(server: str | None) -> Iterator["RunHistory"]:
    """Within it an unknown run raises InputError, and any other failed call Unreachable."""
    connection = Connection(server)
    with Stack(server, past_runs=True) as stack:
        try:
            yield RunHistory(stack, connection)
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.NOT_FOUND:
                hint = "" if server else ", or be on a --server"
                raise InputError(f"{error.details()}{hint}") from None
            raise Unreachable(connection.explain(error)) from None


class RunHistory:
    def __init__(self, stack: Stack, connection: Connection) -> None:
        self._executor, self._connection = stack.executor, connection

    def newest(self, only: str | None, limit: int) -> list[RunInfo]:
        request = pb.ListRunsRequest(page_size=min(limit, _MAX_PAGE))
        if only and only in _STATES.values:
            request.states.append(_STATES.values[only])
        elif only and only in STATUSES.values:
            request.states.append(run_pb2.RUN_STATE_FINISHED)
            request.statuses.append(STATUSES.values[only])
        elif only:
            words = ", ".join([*_STATES.values, "passed", "healed", "failed", "blocked"])
            raise InputError(f'--only cannot be "{only}"; use {words}')
        runs: list[RunInfo] = []
        while True:
            page = self._executor.ListRuns(request, timeout=_CALL_SECONDS)
            runs += page.runs
            request.page_token = page.next_page_token
            if len(runs) >= limit or not page.next_page_token:
                return runs[:limit]

    def cancel(self, run: str) -> RunInfo:
        return self._executor.CancelRun(pb.CancelRunRequest(run_id=run), timeout=_CALL_SECONDS).run

    def show(self, run: str, progress: Progress, *, follow: bool) -> None:
        found = self._get(run)
        info, result = found.run, found.result
        progress.case_started(info.name, 1, 1)
        if found.HasField("result"):
            for event in _events_of(result):
                progress.event(event)
        elif follow:
            result = watch_run(self._executor, self._connection, run, None, progress.event)
        else:
            where = f" on {_device(info)}" if info.state == run_pb2.RUN_STATE_RUNNING else ""
            return progress.note(": ".join(filter(None, [status_of(info) + where, info.detail])))
        return progress.case_finished(CaseRun(result))

    def report(self, runs: Sequence[str], out: Path) -> RunResult:
        evidence = RunEvidence()
        submitted = [self._get(run).run.submitted_at.ToDatetime(UTC) for run in runs]
        result = RunResult([], evidence.blobs, started=min(submitted))
        for run in dict.fromkeys(runs):
            ended = watch_run(self._executor, self._connection, run, evidence.blobs, lambda _: None)
            info = self._get(run).run
            case = CaseRun(ended, device=_device(info), app=info.app, priority=info.priority)
            case.tags += info.tags
            result.cases.append(case)
        write_reports(result, out)
        evidence.prune()
        return result

    def _get(self, run: str) -> pb.GetRunResponse:
        request = pb.GetRunRequest(run_id=run)
        return self._connection.retry(lambda: self._executor.GetRun(request, timeout=_CALL_SECONDS))


def _device(run: RunInfo) -> str:
    return run.device if run.agent in ("", LOCAL) else device_id(run.agent, run.device)


def _events_of(result: CaseResult) -> Iterator[pb.RunEvent]:
    for number, step in enumerate(result.steps, start=1):
        if STATUSES.word(step.status) != "skipped":
            started = pb.RunEvent.StepStarted(number=number, intent=step.intent)
            yield pb.RunEvent(step_started=started)
            yield from (pb.RunEvent(action=action) for action in step.actions)
            yield from (pb.RunEvent(check=check) for check in step.checks)
            yield pb.RunEvent(step=step)
