"""Runs a step on a given screen, with no device, to show what a run would do there."""

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import compile_case
from executor_svc.frozen_device import FrozenDevice
from executor_svc.peers import Peers
from executor_svc.steps.cached_plans import CachedPlans
from trodden_core.v1.executor_pb2 import Options, RunEvent
from trodden_core.v1.live_pb2 import DryRunRequest, DryRunResponse
from trodden_core.v1.result_pb2 import StepResult

_NO_WAITING = Options(timeout_ms=20, few_pictures=True, video_seconds=-1)


async def dry_run(request: DryRunRequest, peers: Peers) -> DryRunResponse:
    # A dry run proves nothing, so it leaves the plan cache alone.
    job, cached_plans, outcome = request.job, CachedPlans(None), StepResult()
    job.options.MergeFrom(_NO_WAITING)
    compiled = await compile_case(job, peers.planner, cached_plans)
    if compiled.problems:
        return DryRunResponse(problems=compiled.problems)

    def keep_first(event: RunEvent) -> None:
        if event.HasField("action") and not outcome.actions:
            outcome.actions.append(event.action)
        elif event.HasField("result"):
            step = event.result.steps[0]
            outcome.interruptions.extend(step.interruptions[:1])
            outcome.usage.CopyFrom(event.result.usage)
            if not outcome.actions:
                outcome.CopyFrom(step)
                outcome.error = step.error or event.result.error
                del outcome.interruptions[1:]

    peers = peers.with_device(FrozenDevice(request.screenshot))
    case = CaseRun(job, compiled, peers, cached_plans, keep_first)
    case.runner.run.app.plain = request.screen
    await case.run()
    return DryRunResponse(step=outcome)
