"""A live session: a run whose caller sends its steps one at a time, and sees the screen between."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import CompiledCase, compile_case
from executor_svc.context import Attempt, Run
from executor_svc.errors import Blocked
from executor_svc.flow.walker import Walker
from executor_svc.peers import Peers
from executor_svc.runs.execution import Execution, Resources
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.store.models import CANCELLED, Lease
from executor_svc.tasks import Task
from trodden_core.cases import digests
from trodden_core.cases.flow import MAIN, descend
from trodden_core.v1.case_pb2 import Case, Step
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.live_pb2 import AppState, DriveRequest, DriveResponse
from trodden_core.v1.screen_pb2 import Selector, Target
from trodden_core.v1.script_pb2 import ScriptStep


class LiveExecution(Execution):
    """Runs the caller's commands in place of the case's steps."""

    def __init__(
        self,
        lease: Lease,
        resources: Resources,
        on_event: Callable[[], None],
        commands: AsyncIterator[DriveRequest],
    ) -> None:
        super().__init__(lease, resources, on_event)
        self.replies: asyncio.Queue[DriveResponse | None] = asyncio.Queue()
        """None ends them. The result is not among them, but in the store."""
        self._commands = commands

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self.replies.put_nowait(None)

    def _call_for_command(self, event: RunEvent) -> None:
        self.replies.put_nowait(DriveResponse(command=event.command))

    async def _run_case(self, job: Job, peers: Peers, cached_plans: CachedPlans) -> None:
        def send(event: RunEvent) -> None:
            self._take(event)
            if event.HasField("chunk"):
                self.replies.put_nowait(DriveResponse(chunk=event.chunk))

        session = _Session(job, peers, cached_plans, send)
        async with session.case.opened() as is_open:
            if not is_open:
                return
            self.replies.put_nowait(DriveResponse(state=session.with_screen(AppState())))
            async for command in self._commands:
                if command.HasField("close"):
                    await session.case.judge()
                    return
                self.replies.put_nowait(DriveResponse(state=await session.answer(command)))
            raise Blocked(CANCELLED)


class _Session:
    def __init__(
        self, job: Job, peers: Peers, cached_plans: CachedPlans, send: Callable[[RunEvent], None]
    ) -> None:
        self._compiled = CompiledCase()
        self.case = CaseRun(job, self._compiled, peers, cached_plans, send)
        self.case.runner.knows_what_follows = False
        self._script = list(job.script)
        """What is left of it."""
        self._numbered = 0
        self._reported: dict[str, tuple[int, int]] = {}
        """How many of each actor's incidents and new texts the caller has."""

    @property
    def _run(self) -> Run:
        """Of the actor who has taken the last step."""
        return self.case.runner.run

    async def answer(self, command: DriveRequest) -> AppState:
        run, state = self._run, AppState()
        try:
            if command.HasField("perform"):
                await self._perform(command.perform, state)
            elif command.HasField("forget"):
                if (last := self._last()) and last.result.error and not last.performed:
                    self._take_back(to_amend=False)
                else:
                    state.problems.add(message="only a red step that has not acted is forgotten")
            elif command.HasField("review"):
                await self._review(command.review.final, state)
            elif command.look.HasField("watch_ms"):
                await run.app.look(command.look.watch_ms / 1000)
                gestures, run.app.gestures = run.app.gestures, []
                return AppState(gestures=gestures)
            elif command.look.picture:
                run.evidence.picture(state.picture)
                await run.evidence.collect()
                return state
            else:
                await run.app.query(Target(selector=Selector(css=c)) for c in command.look.css)
                run.app.ocr.on |= run.may_plan  # As a planned step would.
                await run.app.look()
        except Blocked as blocked:
            return AppState(blocked=run.values.redactor.text(str(blocked)))
        return self.with_screen(state)

    async def _perform(self, command: DriveRequest.Perform, state: AppState) -> None:
        run = self.case.runner.actors.named(command.step.actor).run
        results = self.case.runner.result.steps
        run.may_search = not command.no_searching
        run.values.define(command.variables)
        run.job.files.MergeFrom(command.files)
        if problem := self._why_not(command):
            state.problems.add(message=problem)
            return
        script, rest = ([], self._script) if command.amends else self._recorded(command.step)
        case = Case(steps=[command.step])
        job = Job(case=case, variables=run.values.shared, script=script, mode=run.job.mode)
        compiled = await compile_case(job, run.peers.planner, run.cached_plans)
        state.problems.extend(compiled.problems)
        if compiled.problems:
            return
        self._script = rest
        if command.amends:
            earlier, task = self._take_back(to_amend=True), compiled.tasks[0]
            if earlier.digest == task.digest:  # People may have added checks to its recording.
                task.checks = earlier.checks
        if command.pointed:
            task = next(task for task in compiled.tasks if task.digest)
            task.pointed, task.recorded = command.pointed, None
        for task in compiled.tasks:
            task.number += self._numbered
        self._numbered += len(compiled.tasks)
        self._compiled.stages[MAIN] += compiled.stages[MAIN]
        self._compiled.usage += compiled.usage
        self._compiled.warnings += compiled.warnings
        first, limits = len(results), run.limits
        run.limits = limits.for_step(command.timeout_ms)
        walker = Walker(self.case.runner, compiled.tasks)
        try:
            if run is self._run:  # Another actor's step looks by itself.
                await run.app.look()  # The caller may have changed the app's data meanwhile.
        except Blocked as blocked:
            self.case.runner.block(str(blocked))
            walker.skip(compiled.stages[MAIN])
            raise
        else:
            await walker.walk(compiled.stages[MAIN])
        finally:
            run.limits = limits
        state.steps.extend(results[first:])

    def _why_not(self, command: DriveRequest.Perform) -> str | None:
        step, last = command.step, self._last()
        if command.pointed and (
            step.actions or step.optional or step.HasField("beside") or not step.intent
        ):
            return "actions can be pointed out only for a plain step with an intent"
        if not command.amends:
            return None
        if last is None or step.WhichOneof("control") or step.HasField("beside"):
            return "only a plain step can be amended, and only just after it was taken"
        was = last.task.step
        now = (step.intent, step.data[: len(was.data)], step.actions)
        same = now == (last.task.source, was.data[:], was.actions)
        if last.performed and not (same and not (step.actions and last.acting)):
            return "the last step has acted, so its words and its data can no longer change"
        return None

    def _last(self) -> Attempt | None:
        """The last step, unless it is or lies in a condition, a loop or a reading."""
        for last in self.case.runner.attempts[-1:]:
            if last.task in self._compiled.stages[MAIN][-1:]:
                return None if last.task.step.WhichOneof("control") else last
        return None

    def _take_back(self, *, to_amend: bool) -> Task:
        self.case.runner.take_back(to_amend=to_amend)
        self._numbered -= 1
        return self._compiled.stages[MAIN].pop()

    async def _review(self, final: bool, state: AppState) -> None:
        runner = self.case.runner
        while objection := await runner.objection(final=final):
            runner.fail(*objection)
            runner.review.drop(objection[0])
            state.steps.append(objection[0].result)
        state.script.extend(map(runner.script_step, self._compiled.tasks))
        state.script_ahead.extend(self._script)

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

    def with_screen(self, state: AppState) -> AppState:
        app = self._run.app
        state.screen.CopyFrom(app.screen)
        state.foreign_app = app.foreign_app
        actor = self.case.runner.actor.name
        incidents, appeared = self._reported.get(actor, (0, 0))
        state.incidents.extend(app.incidents[incidents:])
        state.appeared.extend(filter(None, app.appeared[appeared:]))
        self._reported[actor] = len(app.incidents), len(app.appeared)
        self._run.values.redactor.message(state)
        return state
