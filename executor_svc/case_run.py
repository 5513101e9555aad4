"""One case from opening the app to its verdict."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from opentelemetry import trace
from opentelemetry.context import Context

from executor_svc import verdict
from executor_svc.agenda import Agenda, Task
from executor_svc.context import Attempt, Mark, Run, add_usage
from executor_svc.errors import Blocked, StepFailure
from executor_svc.evidence import Evidence
from executor_svc.limits import Limits
from executor_svc.memory import Memory
from executor_svc.peers import Peers, call
from executor_svc.scene import Scene
from executor_svc.steps.step import run_step
from executor_svc.steps.sub_goals import apply_picks
from executor_svc.triage import find_outage, triage
from executor_svc.values import Values
from trodden_core.enums import RUNGS
from trodden_core.telemetry import tracer
from trodden_core.v1 import device_pb2, result_pb2
from trodden_core.v1.executor_pb2 import Job, RunResponse
from trodden_core.v1.result_pb2 import CaseResult, Triage
from trodden_core.v1.script_pb2 import ScriptStep

_PREPARE_SECONDS = 120


class CaseRun:
    def __init__(
        self,
        job: Job,
        agenda: Agenda,
        peers: Peers,
        memory: Memory,
        send: Callable[[RunResponse], None],
    ) -> None:
        values, limits = Values(job.variables), Limits.of(job.options)
        scene = Scene(peers, values, limits)
        evidence = Evidence(peers, scene, send)
        self._run = Run(job, peers, values, limits, scene, evidence, self._emit, memory)
        self._run.open_goal = any(task.step.HasField("sub_goal") for task in agenda.tasks)
        self._send, self._tasks = send, agenda.tasks
        self._attempts: list[Attempt] = []
        self._script: list[ScriptStep] = []
        self._result = CaseResult(name=job.case.name, warnings=agenda.warnings)
        for usage in agenda.usage:
            add_usage(self._result.usage, usage)
        for task in self._tasks:
            intent = values.enter(task.step, task.source).intent
            skipped = result_pb2.STATUS_SKIPPED
            self._result.steps.add(intent=values.shown(intent), line=task.step.line, status=skipped)

    async def run(self) -> None:
        """Send the run's events, the last of which is its result."""
        run, result = self._run, self._result
        try:
            try:
                await self._open_and_run()
            except Blocked as blocked:
                self._block(str(blocked))
            result.status = verdict.case_status(result.steps)
            result.platform = run.scene.screen.platform
            if result.status in verdict.GREEN:
                result.script.extend(self._script)
            elif run.scene.session and run.limits.video_seconds:
                run.evidence.video(result.video)
            await run.evidence.collect()
            await run.memory.settle(result.status, run.values.redactor)
        finally:
            run.evidence.cancel()
            if run.scene.session:
                with suppress(Blocked):
                    result.log.extend(await asyncio.shield(run.scene.close()))
        for step in result.steps:
            add_usage(result.usage, step.usage)
        if all(check.soft for task in self._tasks for check in task.checks):
            result.warnings.append("the case has no strict assertion, so it proves little")
        self._emit(RunResponse(result=result))

    def _emit(self, event: RunResponse) -> None:
        if self._run.values.redactor.finds_any(event):
            self._run.values.redactor.message(event)
        self._send(event)

    async def _open_and_run(self) -> None:
        run, job = self._run, self._run.job
        prepare = device_pb2.PrepareRequest(device=job.device)
        await call(run.peers.device.Prepare, prepare, _PREPARE_SECONDS)
        started = time.monotonic()
        try:
            self._result.warnings.extend(await run.scene.open(job.device, job.app, job.files))
            for number in range(len(self._tasks)):
                if not self._is_cut_off(number):
                    await self._step(number)
            green = verdict.case_status(self._result.steps) in verdict.GREEN
            if green and (objection := verdict.objection(self._attempts, job.options.strict)):
                self._fail(*objection)
        finally:
            self._result.duration_ms = round((time.monotonic() - started) * 1000)

    def _is_cut_off(self, index: int) -> bool:
        """A step needs all before it to have passed; one of an open goal, those that it names."""
        steps, step = self._result.steps, self._tasks[index].step
        if not step.HasField("sub_goal") or any(
            s.status == result_pb2.STATUS_BLOCKED for s in steps
        ):
            return index > 0 and steps[index - 1].status not in verdict.GREEN
        unmet = [need for need in step.sub_goal.needs if steps[need].status not in verdict.GREEN]
        if unmet:
            steps[index].warnings.append(f"it depends on step {unmet[0] + 1}, which did not pass")
        return bool(unmet)

    async def _step(self, index: int) -> None:
        run, task, result = self._run, self._tasks[index], self._result.steps[index]
        if run.picks:
            apply_picks(task, run.picks)
            result.intent = run.values.shown(task.step.intent)
        continues = self._attempts and not task.step.intent
        attempt = Attempt(
            task=task,
            step=run.values.enter(task.step, task.source),
            ahead=_up_to_the_next_action(self._tasks[index + 1 :]),
            start=self._attempts[-1].start if continues else Mark.now(run.scene),
            result=result,
            checks=list(ScriptStep(checks=task.checks).checks),
            continues=bool(continues) and any(each.performed for each in self._attempts),
        )
        self._attempts.append(attempt)
        self._emit(
            RunResponse(
                step_started=RunResponse.StepStarted(number=index + 1, intent=result.intent)
            )
        )
        started, case = time.monotonic(), trace.Link(trace.get_current_span().get_span_context())
        # Each step is a trace of its own, linked to the case's. Its words may hold data.
        with tracer("executor").start_as_current_span("step", Context(), links=[case]) as span:
            span.set_attribute("trodden.step", index + 1)
            if span.get_span_context().is_valid:
                result.trace_id = trace.format_trace_id(span.get_span_context().trace_id)
            try:
                self._pass(attempt, await run_step(run, attempt))
            except StepFailure as failure:
                self._fail(attempt, failure)
            except Blocked as blocked:
                result.status, result.error = result_pb2.STATUS_BLOCKED, str(blocked)
                self._block(str(blocked))
            span.set_attribute("trodden.rungs", [RUNGS.word(a.rung) for a in result.actions])
            span.set_attribute("trodden.model_calls", result.usage.model_calls)
            if result.status != result_pb2.STATUS_PASSED or not run.job.options.few_pictures:
                run.evidence.picture(result.picture)
        result.duration_ms = round((time.monotonic() - started) * 1000)
        self._emit(RunResponse(step=result))

    def _pass(self, attempt: Attempt, script: ScriptStep) -> None:
        self._script.append(script)
        self._run.finished.append(attempt.step.intent)
        attempt.result.status = result_pb2.STATUS_PASSED
        if attempt.heals:
            attempt.result.status = result_pb2.STATUS_HEALED
            heal = result_pb2.Heal(
                before=attempt.task.recorded, after=script, reason="; ".join(attempt.heals)
            )
            attempt.result.heal.MergeFrom(heal)

    def _fail(self, attempt: Attempt, failure: StepFailure) -> None:
        step = attempt.result
        step.screen.CopyFrom(self._run.scene.screen)
        step.candidates.extend(failure.candidates)
        if outage := find_outage(self._run, self._attempts):
            step.status, step.error = result_pb2.STATUS_BLOCKED, f"{outage}: {failure}"
            self._block(step.error)
            return
        step.status, step.error = result_pb2.STATUS_FAILED, str(failure)
        self._result.error = step.error
        self._result.triage.CopyFrom(triage(self._run, self._attempts, attempt, failure))

    def _block(self, why: str) -> None:
        self._result.error = why
        self._result.triage.CopyFrom(Triage(blame=result_pb2.BLAME_ENVIRONMENT, reason=why))


def _up_to_the_next_action(tasks: Sequence[Task]) -> list[Task]:
    first = next((index for index, task in enumerate(tasks) if task.step.intent), len(tasks))
    return list(tasks[: first + 1])
