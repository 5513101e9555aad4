"""Runs one case: opens the app, takes set-up, steps and tear-down, and gives the verdict."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from copy import deepcopy

from executor_svc.actors import Actor, Actors
from executor_svc.beside.network import restore_network, unused_stubs
from executor_svc.beside.problems import watches_requests
from executor_svc.compiled_case import CompiledCase, register_secrets
from executor_svc.context import add_usage
from executor_svc.errors import Blocked, Cause
from executor_svc.flow.walker import Walker
from executor_svc.outcome import verdict
from executor_svc.peers import Peers
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.steps.environment import FATAL
from executor_svc.steps.step_runner import StepRunner
from trodden_core.cases.flow import MAIN, SETUP, TEARDOWN
from trodden_core.datamodel.outcomes import GREEN
from trodden_core.text.urls import without_credentials
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.result_pb2 import CaseResult, Triage


class CaseRun:
    def __init__(
        self,
        job: Job,
        compiled: CompiledCase,
        peers: Peers,
        cached_plans: CachedPlans,
        send: Callable[[RunEvent], None],
    ) -> None:
        self._actors = Actors(job, peers, cached_plans, send)
        register_secrets(compiled.tasks, self._actors.values)
        self._run, self._emit, self._compiled = self._actors.first.run, self._actors.emit, compiled
        for actor in self._actors:
            actor.run.app.traffic.watch_requests = watches_requests(compiled.tasks)
        self._result = CaseResult(name=job.case.name, draft=job.case.draft)
        self._started = time.monotonic()
        self._awaits_review = False
        self.runner = StepRunner(self._actors, self._result)

    async def run(self) -> None:
        """Send the run's events, the last of which is its result."""
        stages, walker = self._compiled.stages, Walker(self.runner, self._compiled.tasks)
        async with self.opened() as is_open:
            if not is_open:
                walker.skip([task for stage in stages.values() for task in stage])
                return
            if await walker.walk(stages[SETUP]):
                await walker.walk(stages[MAIN])
            else:
                walker.skip(stages[MAIN])
            await self.judge()
            if stages[TEARDOWN]:
                await self._tear_down(walker)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[bool]:
        """Whether the app could be opened. On leaving, it is closed and the result is sent."""
        run, result = self._run, self._result
        try:
            yield await self._open()
            result.duration_ms = round((time.monotonic() - self._started) * 1000)
            result.status = result.status or result_pb2.STATUS_BLOCKED
            result.platform = run.app.screen.platform
            if result.status in GREEN:
                result.script.extend(map(self.runner.script_step, self._compiled.tasks))
                result.proved = verdict.proves_something(self.runner.attempts)
            elif self._awaits_review:
                result.script_to_review.extend(map(self.runner.script_step, self._compiled.tasks))
            await self._actors.collect_evidence()
            await run.cached_plans.save(result.status, run.values.redactor)
        finally:
            result.log.extend(await asyncio.shield(self._actors.close()))
        for usage in (*self._compiled.usage, *(step.usage for step in result.steps)):
            add_usage(result.usage, usage)
        result.warnings.extend(self._compiled.warnings)
        result.warnings.extend(each for actor in self._actors for each in unused_stubs(actor.run))
        if not any(
            task.asserts or task.unchecked for task in self._compiled.tasks if task.stage == MAIN
        ):
            result.warnings.append("the case has no strict assertion, so it proves little")
        self._emit(RunEvent(result=result))

    async def judge(self) -> None:
        """Gives the verdict on the steps so far. Tear-down can only make it worse."""
        result = self._result
        if not result.error:
            await self._fail_for(0)
        if not result.error:
            self._check_skipped_steps()
        result.status = verdict.case_status(result.steps)
        if result.status not in GREEN and self._run.limits.video_seconds:
            self.runner.run.evidence.video(result.video)

    async def _open(self) -> bool:
        try:
            await self._actors.prepare()
            self._started = time.monotonic()
            self._result.warnings.extend(await self._actors.open(self._compiled.tasks))
        except Blocked as blocked:
            self.runner.block(without_credentials(str(blocked)))
            return False
        return True

    async def _fail_for(self, first: int) -> None:
        attempts, strict = self.runner.attempts[first:], self._run.job.options.strict
        try:
            objection = await self.runner.objection(final=True)
        except Blocked as blocked:
            self.runner.block(str(blocked), attempts[-1].result)
            return
        if objection := objection or verdict.objection(attempts, strict):
            self._awaits_review = objection[1].cause is Cause.UNREVIEWED and not first
            self.runner.fail(*objection)
            self._emit(RunEvent(step=objection[0].result))

    def _check_skipped_steps(self) -> None:
        result, main = self._result, [task for task in self._compiled.tasks if task.stage == MAIN]
        taken = {attempt.task for attempt in self.runner.attempts}
        if why := verdict.why_unproved(main, taken):
            step = next(step for step in reversed(result.steps) if step.passed_over)
            result.error = step.error = f"{why}: {step.passed_over}"
            step.status, step.passed_over = result_pb2.STATUS_FAILED, ""
            step.screen.CopyFrom(self._run.app.screen)
            result.triage.CopyFrom(Triage(reason=why, evidence=[step.error]))
            self._emit(RunEvent(step=step))
        elif skipped := [task for task in main if task.asserts and task not in taken]:
            places = ", ".join(f"{t.step.file or 'line'} {t.step.line}" for t in skipped[:5])
            result.warnings.append(f"steps with a strict assertion were passed over: {places}")

    async def _tear_down(self, walker: Walker) -> None:
        """It can turn a green case red, and changes nothing about a red one."""
        result, first = self._result, len(self.runner.attempts)
        earlier = CaseResult(status=result.status, error=result.error, triage=result.triage)
        await self._actors.collect_evidence()  # Before the screen moves on.
        result.error = ""
        for actor in self._actors:
            actor.review.forget()
            with suppress(Blocked):  # The next step will tell of that.
                await restore_network(actor.run)
        if not all([await self._reopened(actor) for actor in self._actors]):
            walker.skip(self._compiled.stages[TEARDOWN])
        elif await walker.walk(self._compiled.stages[TEARDOWN]):
            await self._fail_for(first)
        if earlier.status in GREEN:
            result.error = result.error and f"the tear-down did not go through: {result.error}"
            result.status = verdict.case_status(result.steps)
            if result.error and self._run.limits.video_seconds:
                self.runner.run.evidence.video(result.video)
            return
        if result.error:
            self._awaits_review = False
            result.warnings.append(f"the tear-down did not go through either: {result.error}")
        result.error = earlier.error
        result.triage.CopyFrom(earlier.triage)

    async def _reopened(self, actor: Actor) -> bool:
        """Starts an app that has crashed again, with its data. Returns whether it is running."""
        run, app = actor.run, deepcopy(actor.run.job.app)
        if run.app.session and not any(incident.kind in FATAL for incident in run.app.incidents):
            return True
        app.keep_data = app.keep_permissions = True
        try:
            run.app.incidents.clear()
            await actor.restart(app=app)
        except Blocked as blocked:
            self.runner.block(str(blocked))
            return False
        return True
