"""Sessions in which a caller gives a case's steps one at a time, and sees the screen between."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import grpc

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import CompiledCase, compile_case
from executor_svc.errors import Blocked
from executor_svc.flow.walker import Walker
from executor_svc.peers import Peers
from executor_svc.scripts import digests
from executor_svc.steps.cached_plans import CachedPlans
from trodden_core.cases.flow import MAIN, descend
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import live_pb2_grpc
from trodden_core.v1.case_pb2 import Case, Step
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.live_pb2 import DriveRequest, DriveResponse, Sight
from trodden_core.v1.script_pb2 import ScriptStep


class LiveService(live_pb2_grpc.LiveServiceServicer):
    def __init__(self, peers: Callable[[], Peers], cached_plans: Callable[[], CachedPlans]) -> None:
        self._peers, self._cached_plans = peers, cached_plans
        self._sessions: dict[str, _Session] = {}

    def register(self, server: grpc.aio.Server) -> None:
        live_pb2_grpc.add_LiveServiceServicer_to_server(self, server)

    async def close(self) -> None:
        while self._sessions:
            await self._sessions.popitem()[1].close()

    async def Drive(self, request: DriveRequest, context: object) -> AsyncIterator[DriveResponse]:
        if request.HasField("open") and request.session not in self._sessions:
            self._sessions[request.session] = _Session(
                request.open, self._peers(), self._cached_plans()
            )
        if (session := self._sessions.get(request.session)) is None:
            raise ServiceError(grpc.StatusCode.NOT_FOUND, "the app is not open")
        try:
            parts = await session.obey(request)
        except Blocked as blocked:
            raise ServiceError(grpc.StatusCode.UNAVAILABLE, str(blocked)) from None
        finally:
            if session.closed:
                self._sessions.pop(request.session, None)
        for part in parts:
            yield part


class _Session:
    def __init__(self, job: Job, peers: Peers, cached_plans: CachedPlans) -> None:
        self.closed = False
        self._compiled = CompiledCase()
        self._case = CaseRun(job, self._compiled, peers, cached_plans, self._hear)
        self._case.runner.knows_what_follows = False
        self._run = self._case.runner.run
        self._script = list(job.script)
        """What is left of it."""
        self._exits, self._turn = AsyncExitStack(), asyncio.Lock()
        self._unsent: list[DriveResponse] = []
        self._incidents = self._appeared = 0

    async def obey(self, request: DriveRequest) -> list[DriveResponse]:
        async with self._turn:
            sight = Sight()
            match request.WhichOneof("command"):
                case "open":
                    if not await self._exits.enter_async_context(self._case.opened()):
                        await self._leave()
                case "take":
                    await self._take(request.take, sight)
                case "look" if request.look.picture:
                    self._run.evidence.picture(sight.picture)
                    await self._run.evidence.collect()
                case "look":
                    self._run.app.ocr.on |= self._run.may_plan  # As a planned step would.
                    await self._run.app.look()
                case "close":
                    await self.close()
            if not self.closed:
                sight = sight if request.look.picture else self._completed(sight)
                self._unsent.append(DriveResponse(sight=sight))
            parts, self._unsent = self._unsent, []
            return parts

    async def close(self) -> None:
        await self._case.judge()
        with suppress(Blocked):
            await self._leave()

    async def _leave(self) -> None:
        self.closed = True
        await self._exits.aclose()

    async def _take(self, take: DriveRequest.Take, sight: Sight) -> None:
        run, results = self._run, self._case.runner.result.steps
        run.values.define(take.variables)
        run.job.files.MergeFrom(take.files)
        script, rest = self._recorded(take.step)
        case = Case(steps=[take.step])
        job = Job(case=case, variables=run.values.shared, script=script, mode=run.job.mode)
        compiled = await compile_case(job, run.peers, run.cached_plans)
        sight.problems.extend(compiled.problems)
        if compiled.problems:
            return
        self._script = rest
        self._compiled.stages[MAIN] += compiled.stages[MAIN]
        self._compiled.usage += compiled.usage
        self._compiled.warnings += compiled.warnings
        first, limits = len(results), run.limits
        run.limits = replace(limits, timeout=take.timeout_ms / 1000 or limits.timeout)
        walker = Walker(self._case.runner, compiled.tasks)
        try:
            await run.app.look()  # The caller may have changed the app's data meanwhile.
        except Blocked as blocked:
            self._case.runner.block(str(blocked))
            walker.leave(compiled.stages[MAIN])
            raise
        else:
            await walker.walk(compiled.stages[MAIN])
        finally:
            run.limits = limits
        sight.steps.extend(results[first:])

    def _recorded(self, step: Step) -> tuple[list[ScriptStep], list[ScriptStep]]:
        """The step's next recording with the steps that people added around it, and the rest."""
        script, digest = self._script, digests.step_digest(step)
        at = next((i for i, s in enumerate(script) if digests.text_part(s.digest) == digest), None)
        if at is None:
            return [], script
        # A branch or a loop has the recordings of the steps that it holds behind it.
        held = Counter(map(digests.step_digest, list(descend([step]))[1:]))
        end = at + 1
        while end < len(script):
            if own := digests.text_part(script[end].digest):
                if not held[own]:
                    break
                held[own] -= 1
            end += 1
        added = [each for each in script[:at] if not each.digest]
        return [*added, *script[at:end]], [*(s for s in script[:at] if s.digest), *script[end:]]

    def _completed(self, sight: Sight) -> Sight:
        app = self._run.app
        sight.screen.CopyFrom(app.screen)
        sight.foreign_app = app.foreign_app
        sight.incidents.extend(app.incidents[self._incidents :])
        sight.appeared.extend(filter(None, app.appeared[self._appeared :]))
        self._incidents, self._appeared = len(app.incidents), len(app.appeared)
        self._run.values.redactor.message(sight)
        return sight

    def _hear(self, event: RunEvent) -> None:
        if event.HasField("chunk"):
            self._unsent.append(DriveResponse(chunk=event.chunk))
        elif event.HasField("result"):
            self._unsent.append(DriveResponse(result=event.result))
