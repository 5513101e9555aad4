"""Runs a step on a given screen, with no device, to show what a run would do there."""

import asyncio
from collections.abc import AsyncIterator

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import compile_case
from executor_svc.peers import Peers
from executor_svc.steps.cached_plans import Answer, CachedPlans
from trodden_core.rpc import blobs
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.executor_pb2 import Options, RunEvent
from trodden_core.v1.live_pb2 import DryRunRequest, DryRunResponse
from trodden_core.v1.result_pb2 import StepResult

_NO_WAITING = Options(timeout_ms=20, few_pictures=True, video_seconds=-1)
_UNCHANGED = pb.Observation(revision=1)


async def dry_run(request: DryRunRequest, peers: Peers) -> DryRunResponse:
    job, cached_plans, outcome = request.job, _NoCachedPlans(), StepResult()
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


class _NoCachedPlans(CachedPlans):
    """A dry run proves nothing, so it leaves the plan cache alone."""

    def __init__(self) -> None:
        self._followed, self._failed, self._proved = {}, set(), set()

    async def get(self, key: str, kind: type[Answer]) -> None:
        return None

    async def save(self, *_: object) -> None:
        return None


class FrozenDevice:
    """A device agent that accepts any action and never reports a new screen."""

    def __init__(self, picture: bytes) -> None:
        self._picture = picture

    async def Prepare(self, request: object, **_: object) -> pb.PrepareResponse:
        return pb.PrepareResponse()

    async def Open(self, request: object, **_: object) -> pb.OpenResponse:
        return pb.OpenResponse(session="frozen", observation=_UNCHANGED)

    async def Observe(self, request: pb.ObserveRequest, **_: object) -> pb.ObserveResponse:
        await asyncio.sleep(request.wait_ms / 1000)
        return pb.ObserveResponse(observation=_UNCHANGED)

    async def Act(self, request: object, **_: object) -> pb.ActResponse:
        return pb.ActResponse(delivery=pb.DELIVERY_DELIVERED, observation=_UNCHANGED)

    async def Capture(self, request: object, **_: object) -> AsyncIterator[pb.CaptureResponse]:
        blob = blobs.describe(self._picture, "image/png")
        for chunk in blobs.chunks(blob, self._picture) if self._picture else ():
            yield pb.CaptureResponse(chunk=chunk)

    async def Close(self, request: object, **_: object) -> pb.CloseResponse:
        return pb.CloseResponse()
