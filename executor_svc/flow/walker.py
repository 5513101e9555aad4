"""Takes a compiled case's steps in order, through branches and loops."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from executor_svc.checks.visual import only_lacks_baselines
from executor_svc.context import Attempt, Run
from executor_svc.errors import StepFailure
from executor_svc.flow import sessions
from executor_svc.flow.conditions import condition_holds, data_allows, wait_of
from executor_svc.flow.optional import run_optional_step
from executor_svc.flow.read_value import keep_value, read_value
from executor_svc.scripts.recording import record
from executor_svc.steps.environment import FATAL
from executor_svc.steps.performing import shows_an_effect
from executor_svc.steps.step import faults, run_step
from executor_svc.steps.step_runner import StepRunner, Work
from executor_svc.tasks import Task, descend
from trodden_core.cases.flow import TEARDOWN
from trodden_core.cases.step_titles import condition
from trodden_core.datamodel.outcomes import GREEN
from trodden_core.v1 import action_pb2, result_pb2
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.script_pb2 import ScriptStep

MAX_TAKEN = 5000
"""Steps in one run, which loops within loops could otherwise multiply."""
_YES, _NO, _NOT_YET = "yes", "no", "not yet"


class Walker:
    def __init__(self, runner: StepRunner, tasks: Sequence[Task]) -> None:
        """`tasks` are all that may come, in the script's order."""
        self._runner, self._tasks = runner, tasks
        self._positions = {task: position for position, task in enumerate(tasks)}

    async def walk(self, block: Sequence[Task]) -> bool:
        """Whether all went through. What lies behind a red step is noted as not reached."""
        green: list[bool] = []
        for task in block:
            needs = task.step.sub_goal.needs
            goes_on = task.step.HasField("sub_goal") and not self._blocked()
            if all(green[need] for need in needs) if goes_on else all(green):
                green.append(await self._go(task))
            else:
                self.skip([task])
                green.append(False)
        return all(green)

    def skip(self, block: Sequence[Task], passed_over: str = "") -> None:
        for task in descend(block):
            self._runner.skip(task, passed_over)

    def _blocked(self) -> bool:
        return any(s.status == result_pb2.STATUS_BLOCKED for s in self._runner.result.steps)

    async def _go(self, task: Task) -> bool:
        match task.step.WhichOneof("control"):
            case "branch":
                return await self._branch(task)
            case "loop" if task.step.loop.retries:
                return await self._retry(task)
            case "loop":
                return await self._loop(task)
            case "session":
                return await self._session(task)
            case "read":
                work: Work = keep_value if task.step.data else read_value
            case _:
                work = run_optional_step if task.step.optional else run_step
        result = await self._take(task, work)
        if self._runner.objected:
            return False
        harmless = bool(result.passed_over) or task in self._runner.awaits_baseline
        return result.status in GREEN or harmless or only_lacks_baselines(result)

    async def _take(self, task: Task, work: Work) -> StepResult:
        run = self._runner.actors.of(task).run
        usual = run.limits
        run.limits = usual.for_step(task.step.timeout_ms)
        try:
            return await self._runner.take(task, self._ahead(task), work)
        finally:
            run.limits = usual

    def _ahead(self, task: Task) -> Sequence[Task]:
        """The steps that may meet the screen which this one leaves."""
        start = self._positions[task] + 1
        for end in range(start, len(self._tasks)):
            step = self._tasks[end].step
            if step.actor != task.step.actor or step.HasField("session"):
                return self._tasks[start:end]
            if self._tasks[end].step.intent and not self._tasks[end].conditional:
                return self._tasks[start : end + 1]
        return self._tasks[start:]

    async def _branch(self, task: Task) -> bool:
        result = await self._take(task, _decide)
        if result.status not in GREEN or self._runner.objected:
            self.skip([*task.body, *task.otherwise])
            return False
        said = self._runner.run.values.shown(condition(task.step))
        if result.note == _NO:
            self.skip(task.body, f"the condition does not hold: {said}")
            return await self.walk(task.otherwise)
        green = await self.walk(task.body)
        self.skip(task.otherwise, f"the condition holds: {said}")
        return green

    async def _retry(self, task: Task) -> bool:
        runner = self._runner
        for number in count(1):
            first_step, first_attempt = len(runner.result.steps), len(runner.attempts)
            runner.rounds.append(f"try {number}" if number > 1 else "")
            try:
                if await self.walk(task.body):
                    return (await self._take(task, _note)).status in GREEN and not runner.objected
            finally:
                runner.rounds.pop()
            crashed = any(i.kind in FATAL for each in runner.actors for i in each.run.app.incidents)
            red_before = any(each.error for each in runner.result.steps[:first_step])
            # A tear-down may follow a red step. Anywhere else, the review has turned that one red.
            earlier_fault = red_before and task.stage != TEARDOWN
            if number >= task.step.loop.most or crashed or earlier_fault or self._blocked():
                break
            runner.pass_over(first_step, first_attempt, f"try {number} failed")
        runner.skip(task)
        return False

    async def _session(self, task: Task) -> bool:
        actors = self._runner.actors
        result = await self._take(task, partial(sessions.resume, actors.of(task), actors.logins))
        if result.status not in GREEN or self._runner.objected:
            self.skip(task.body)
            return False
        if result.note == sessions.REUSED:
            self.skip(task.body, result.note)
            return True
        if not await self.walk(task.body):
            return False
        result = await self._take(task, partial(sessions.keep, actors.of(task), actors.logins))
        return result.status in GREEN and not self._runner.objected

    async def _loop(self, task: Task) -> bool:
        """There is always a first round: a step is not skipped because its assertion holds."""
        runner = self._runner
        for number in count(1):
            runner.rounds.append(f"round {number}")
            try:
                first = len(runner.attempts)
                if not await self.walk(task.body):
                    runner.skip(task)
                    return False
                result = await self._take(task, partial(self._end_round, number, first))
            finally:
                runner.rounds.pop()
            if result.status not in GREEN or result.note != _NOT_YET or runner.objected:
                break
        return result.status in GREEN and not runner.objected

    async def _end_round(
        self, number: int, first: int, run: Run, attempt: Attempt
    ) -> ScriptStep | None:
        if attempt.task.obstacle:
            raise attempt.task.obstacle
        why_the_last = partial(self._why_to_stop, number, attempt, self._runner.attempts[first:])
        last = why_the_last()
        if not last and not await condition_holds(run, attempt, wait_of(attempt.step, 0)):
            last = why_the_last()  # A slow request may have failed meanwhile.
            if not last:
                attempt.result.note = _NOT_YET
                return _recorded(run, attempt) if attempt.heals else None
        try:
            script = await run_step(run, attempt)
        except StepFailure as failure:
            message = f"{last}: {failure}" if last else str(failure)
            raise StepFailure(failure.cause, message) from None
        attempt.result.note = _YES
        return script

    def _why_to_stop(self, number: int, attempt: Attempt, taken: Sequence[Attempt]) -> str:
        """An action that met an error may have landed, and one that did nothing is not repeated."""
        moves = [done.move for each in taken for done in each.performed]
        seen = [move.effect.change for move in moves if shows_an_effect(move.action)]
        if any(faults(self._runner.actors.of(each.task).run, each) for each in taken):
            return f"round {number} met an error, so it is not repeated"
        if seen and all(change == action_pb2.CHANGE_NONE for change in seen):
            return f"round {number} changed nothing, so it is not repeated"
        if len(self._runner.result.steps) > MAX_TAKEN:
            return f"the run has passed the limit of {MAX_TAKEN:,} steps"
        if number >= attempt.step.loop.most:
            return f"round {number} is the last that is allowed"
        return ""


async def _decide(run: Run, attempt: Attempt) -> ScriptStep | None:
    if not data_allows(run, attempt.step.branch):
        attempt.result.note = _NO
    elif attempt.task.obstacle:
        raise attempt.task.obstacle
    else:
        held = await condition_holds(run, attempt, wait_of(attempt.step, run.limits.short_timeout))
        attempt.result.note = _YES if held else _NO
    return None if attempt.task.obstacle else _recorded(run, attempt)


async def _note(run: Run, attempt: Attempt) -> ScriptStep:
    return _recorded(run, attempt)


def _recorded(run: Run, attempt: Attempt) -> ScriptStep:
    return record(attempt, [], run.app.screen, run.values)
