"""Runs a step through the executor, the planner and perception on a screen that stands still."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from types import SimpleNamespace
from typing import Any, cast

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import compile_case
from executor_svc.errors import Blocked
from executor_svc.peers import Peers
from executor_svc.steps.cached_plans import Answer, CachedPlans
from perception_svc.service import PerceptionService
from trodden.errors import InputError
from trodden.inspector.views import View
from trodden.suites.options import RunOptions
from trodden.suites.visit import planner_for
from trodden_core.rpc import blobs
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.executor_pb2 import Job, Options, RunEvent
from trodden_core.v1.perception_pb2 import (
    PerceiveRequest,
    PerceiveResponse,
    SeeRequest,
    SeeResponse,
)
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.tree_pb2 import Tree

_BRIEF = Options(timeout_ms=20, few_pictures=True, video_seconds=-1)


def rehearse(job: Job, view: View, options: RunOptions) -> StepResult:
    """The job's one step up to its first action, which reaches no device."""

    async def run() -> StepResult:
        planner = planner_for(options)
        peers = SimpleNamespace(
            device=_Still(view.picture),
            perception=_Local(_Seeing(view.screen)),
            planner=_Local(planner),
        )
        try:
            return await _first_action_or_verdict(job, cast(Peers, peers))
        finally:
            await planner.close()

    job.options.MergeFrom(_BRIEF)
    return asyncio.run(run())


async def _first_action_or_verdict(job: Job, peers: Peers) -> StepResult:
    cached_plans = _NoCachedPlans(cast(Any, None))
    compiled = await compile_case(job, peers, cached_plans)
    if compiled.problems:
        raise InputError(compiled.problems[0].message)
    outcome = StepResult()

    def watch(event: RunEvent) -> None:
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

    await CaseRun(job, compiled, peers, cached_plans, watch).run()
    return outcome


class _NoCachedPlans(CachedPlans):
    """A rehearsal proves nothing, so it leaves the plan cache alone."""

    async def get(self, key: str, kind: type[Answer]) -> None:
        return None

    async def save(self, *_: object) -> None:
        return None


class _Local:
    """A servicer, called as its stub would be."""

    def __init__(self, servicer: object) -> None:
        self._servicer = servicer

    def __getattr__(self, name: str) -> Callable[..., Awaitable[object]]:
        async def call(request: object, **_: object) -> object:
            try:
                return await getattr(self._servicer, name)(request, None)
            except ServiceError as error:
                raise Blocked(str(error)) from None

        return call


class _Seeing(PerceptionService):
    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen

    async def Perceive(self, request: PerceiveRequest, context: object) -> PerceiveResponse:
        return PerceiveResponse(screen=self._screen)

    async def See(self, request: SeeRequest, context: object) -> SeeResponse:
        if self._screen.seen:
            return SeeResponse(screen=self._screen)
        return await super().See(request, context)


class _Still:
    """A device agent whose screen takes any action and stays as it is."""

    def __init__(self, picture: bytes | None) -> None:
        self._picture = picture or b""

    async def Prepare(self, request: object, **_: object) -> pb.PrepareResponse:
        return pb.PrepareResponse()

    async def Open(self, request: object, **_: object) -> pb.OpenResponse:
        return pb.OpenResponse(session="still", observation=pb.Observation(revision=1, tree=Tree()))

    async def Observe(self, request: pb.ObserveRequest, **_: object) -> pb.ObserveResponse:
        await asyncio.sleep(request.wait_ms / 1000)
        return pb.ObserveResponse(observation=pb.Observation(revision=1))

    async def Act(self, request: object, **_: object) -> pb.ActResponse:
        still = pb.Observation(revision=1)
        return pb.ActResponse(delivery=pb.DELIVERY_DELIVERED, observation=still)

    async def Capture(self, request: object, **_: object) -> AsyncIterator[pb.CaptureResponse]:
        blob = blobs.describe(self._picture, "image/png")
        for chunk in blobs.chunks(blob, self._picture) if self._picture else ():
            yield pb.CaptureResponse(chunk=chunk)

    async def Close(self, request: object, **_: object) -> pb.CloseResponse:
        return pb.CloseResponse()
