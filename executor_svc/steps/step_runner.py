"""Runs one step at a time, and collects each one's result and script step."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress

from executor_svc.actors import Actors
from executor_svc.compiled_case import RECORD
from executor_svc.consequences.review import Objection, Review
from executor_svc.context import Attempt, Mark, Run
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.outcome.phases import counted_into
from executor_svc.outcome.step_metrics import measured
from executor_svc.outcome.triage import find_outage, triage
from executor_svc.steps.environment import CUT_SHORT
from executor_svc.steps.exact_suggestions import exact_steps_for
from executor_svc.steps.successors import propose_for_a_check
from executor_svc.tasks import Task
from executor_svc.written_selectors import targets_of_check
from trodden_core.cases import digests
from trodden_core.cases.step_titles import heading
from trodden_core.datamodel.outcomes import GREEN
from trodden_core.datamodel.selectors import is_node, targets_in
from trodden_core.secrecy.passwords import may_type, veiled
from trodden_core.text import templates
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CaseResult, StepResult, Triage
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptStep

Work = Callable[[Run, Attempt], Awaitable[ScriptStep | None]]
"""Gives the step as the script should hold it, or None if the script has nothing to learn."""


class StepRunner:
    def __init__(self, actors: Actors, result: CaseResult) -> None:
        self.actors, self.result = actors, result
        self.actor = actors.first
        """Who has taken the last step, or has failed."""
        self.attempts: list[Attempt] = []
        self.rounds: list[str] = []
        """Of the loops that are under way."""
        self.awaits_baseline: set[Task] = set()
        """Red steps that left the app as they should, so that the next may be taken."""
        self.objected = False
        """The review after the last step has turned it red, or an earlier one."""
        self.knows_what_follows = True
        """False while a caller gives the steps one by one, since the next may check an error."""
        self._amended: Attempt | None = None
        self._kept: dict[Task, ScriptStep] = {}
        self._first_recorded: dict[Task, ScriptStep] = {}

    @property
    def run(self) -> Run:
        return self.actor.run

    @property
    def review(self) -> Review:
        return self.actor.review

    async def objection(self, *, final: bool) -> Objection | None:
        """The first that any actor's review has."""
        for actor in self.actors:
            if objection := await actor.review.objection(final):
                return objection
        return None

    async def take(self, task: Task, ahead: Sequence[Task], work: Work) -> StepResult:
        switched = self._switch_to(task)
        run = self.run
        if task in self._kept:  # A later round replays the earlier one.
            task.recorded, task.unchecked = self._kept[task], {}
            task.checks = list(ScriptStep(checks=task.recorded.checks).checks)
        self.awaits_baseline.discard(task)
        self.objected = False
        result = self.skip(task)
        continues = self.attempts and not (task.step.intent or task.step.HasField("session"))
        attempt = Attempt(
            task=task,
            step=run.values.enter(task.step, task.source),
            ahead=ahead,
            start=self.attempts[-1].start if continues and not switched else Mark.now(run.app),
            result=result,
            checks=list(ScriptStep(checks=task.checks).checks),
            previous=self.attempts[-1] if self.attempts and not switched else None,
            continues=bool(continues)
            and any(
                each.performed for each in self.attempts if task.logs_in or not each.task.logs_in
            ),
        )
        if task.recorded is not None and task.recorded.errors_recorded:
            attempt.known_errors = list(task.recorded.errors)
        if earlier := self._amended:
            self._amended = None
            _carry_over(earlier, attempt)
        self.attempts.append(attempt)
        number = len(self.result.steps)
        run.emit(RunEvent(step_started=RunEvent.StepStarted(number=number, intent=result.intent)))
        started = time.monotonic()
        with measured(result, number):
            try:
                self._require_read_values(attempt)
                run.may_leave_app |= any(is_node(each.selector) for each in _targets([task]))
                if switched:
                    await self._catch_up(attempt)
                await run.app.query(_targets([task, *ahead]))
                self._pass(attempt, await work(run, attempt))
                await self._review(attempt, apart=switched)
            except StepFailure as failure:
                with suppress(Blocked):  # The step has failed with or without a successor.
                    await propose_for_a_check(run, attempt, failure)
                    result.exact_steps.extend(await exact_steps_for(run, attempt, failure))
                if attempt.cut_short:
                    attempt.warn(CUT_SHORT)
                self.review.close()
                self.fail(attempt, failure)
                with suppress(Blocked):
                    result.screen.CopyFrom(await run.app.with_selectors())
            except Blocked as blocked:
                self.block(str(blocked), result)
            if result.status != result_pb2.STATUS_PASSED or not run.job.options.few_pictures:
                run.evidence.picture(result.picture)
        result.intent = self._intent(task, result)
        result.duration_ms = round((time.monotonic() - started) * 1000)
        run.emit(RunEvent(step=result))
        return result

    def take_back(self, *, to_amend: bool) -> None:
        """Forgets the last step. With `to_amend`, the next one takes over its actions."""
        last = self.attempts.pop()
        self._amended = last if to_amend else None
        self._kept.pop(last.task, None)
        self.actors.of(last.task).review.drop(last)
        steps = self.result.steps
        del steps[next(at for at, step in enumerate(steps) if step is last.result) :]
        self.result.error = next((step.error for step in reversed(steps) if step.error), "")
        if not self.result.error:
            self.result.ClearField("triage")

    def pass_over(self, first_step: int, first_attempt: int, why: str) -> None:
        """Keeps the steps of a failed try in the report, and out of the verdict."""
        self.result.warnings.append(f"{why}, and was tried again: {self.result.error}")
        for step in self.result.steps[first_step:]:
            step.passed_over = step.passed_over or ": ".join(filter(None, [why, step.error]))
            step.status, step.error = result_pb2.STATUS_SKIPPED, ""
        for attempt in reversed(self.attempts[first_attempt:]):
            self._kept.pop(attempt.task, None)
            self._first_recorded.pop(attempt.task, None)
            # The steps before the try stay under review, since their writes may yet fail.
            review = self.actors.of(attempt.task).review
            review.drop(attempt)
            if attempt.performed:
                review.close()
        del self.attempts[first_attempt:]
        self.result.error, self.objected = "", False
        self.result.ClearField("triage")

    def skip(self, task: Task, passed_over: str = "") -> StepResult:
        """Notes a step that is not taken: it was not reached, unless a reason is given."""
        step = task.step
        return self.result.steps.add(
            intent=self._intent(task, StepResult()),
            file=step.file,
            line=step.line,
            within=filter(None, [task.stage, *step.within, *self.rounds]),
            actor=self.actors.of(task).name,
            status=result_pb2.STATUS_SKIPPED,
            passed_over=passed_over,
            script_step=task.number,
        )

    def script_step(self, task: Task) -> ScriptStep:
        """A step that was not taken keeps what an earlier run recorded."""
        if (kept := self._kept.get(task, task.recorded)) is not None:
            return kept
        intent = self.run.values.enter(task.step, task.source).intent or heading(task.step)
        return ScriptStep(intent=intent, digest=task.digest, untried=True)

    def fail(self, attempt: Attempt, failure: StepFailure) -> None:
        step, self.actor = attempt.result, self.actors.of(attempt.task)
        own = [each for each in self.attempts if self.actors.of(each.task) is self.actor]
        if failure.cause is Cause.NO_BASELINE:
            self.awaits_baseline.add(attempt.task)
        step.screen.CopyFrom(self.run.app.screen)
        step.candidates.extend(failure.candidates)
        if outage := find_outage(self.run, own):
            self.block(f"{outage}: {failure}", step)
            return
        step.status, step.error = result_pb2.STATUS_FAILED, str(failure)
        self.result.error = step.error
        self.result.triage.CopyFrom(triage(self.run, own, attempt, failure))

    async def _review(self, attempt: Attempt, *, apart: bool) -> None:
        """Once no further step can check what an action did. An earlier step may turn red."""
        if attempt.result.passed_over:
            return
        self.review.note(attempt, apart=apart)
        continued = any(not task.step.intent for task in attempt.ahead[:1]) or attempt.task.looped
        if continued or not self.knows_what_follows:
            return
        with counted_into(attempt.result):
            objection = await self.review.objection()
        if objection:
            self.objected = True
            self.review.forget()
            self.fail(*objection)
            if objection[0] is not attempt:
                self.run.emit(RunEvent(step=objection[0].result))

    def block(self, why: str, step: StepResult | None = None) -> None:
        if step is not None:
            step.status, step.error = result_pb2.STATUS_BLOCKED, why
        self.result.error = why
        self.result.triage.CopyFrom(Triage(blame=result_pb2.BLAME_ENVIRONMENT, reason=why))

    def _switch_to(self, task: Task) -> bool:
        """Whether another actor has taken the last step."""
        last = self.actors.of(self.attempts[-1].task) if self.attempts else self.actor
        self.actor = self.actors.of(task)
        if self.actor is not last:
            last.review.close()
            # What the other has done may take as long to show here as an action of one's own.
            self.run.app.acted_at = max(self.run.app.acted_at, last.run.app.acted_at)
        return self.actor is not last

    async def _catch_up(self, attempt: Attempt) -> None:
        """What has come meanwhile is news to a step that only asserts, and old to one that acts."""
        await self.run.app.look()
        if attempt.step.intent:
            attempt.start = Mark.now(self.run.app)

    def _intent(self, task: Task, result: StepResult) -> str:
        """Text that has yet to be typed may turn out to be a password, so it is not shown."""
        values = self.run.values
        words = values.enter(task.step, task.source).intent or heading(task.step)
        if result.status in GREEN or result.checks or not may_type(task.source and words):
            return values.shown(words)
        known = [task.recorded.intent if task.recorded else "", result.error]
        return veiled(words, "\n".join([*known, *(done.description for done in result.actions)]))

    def _require_read_values(self, attempt: Attempt) -> None:
        task, values = attempt.task, self.run.values
        if unread := values.undefined("".join(map(templates.placeholder, task.reads))):
            message = f"{templates.placeholder(unread[0])} has not been read in this run"
            raise StepFailure(Cause.NOT_PLANNED, message)
        recorded = task.recorded if task.reads else None
        if recorded and not digests.fits_the_data(recorded, attempt.step, values):
            if not self.run.may_plan:
                raise Blocked(
                    f"this step was recorded for another value of what was read; {RECORD}"
                )
            task.recorded = None

    def _pass(self, attempt: Attempt, script: ScriptStep | None) -> None:
        task, result = attempt.task, attempt.result
        if result.passed_over:
            self.attempts.pop()
            return
        result.status = result_pb2.STATUS_PASSED
        if script is None:
            return
        script.intent = script.intent or heading(task.step)
        if task.recorded is None or not task.recorded.actions:
            attempt.recording = script
        self._kept[task] = script
        self.run.finished.append(attempt.step.intent)
        before = self._first_recorded.setdefault(task, task.recorded or script)
        if attempt.heals:
            result.status = result_pb2.STATUS_HEALED
            heal = result_pb2.Heal(before=before, after=script, reason="; ".join(attempt.heals))
            result.heal.MergeFrom(heal)


def _carry_over(earlier: Attempt, attempt: Attempt) -> None:
    attempt.pending = earlier.pending
    if earlier.performed:
        attempt.start, attempt.performed = earlier.start, earlier.performed
        attempt.acting, attempt.proofs_needed = earlier.acting, earlier.proofs_needed
        attempt.result.actions.extend(earlier.result.actions)


def _targets(tasks: Sequence[Task]) -> Iterator[Target]:
    """Those of later steps too, whose checks compare with the screen before this one."""
    for task in tasks:
        yield from (target for entry in task.actions for target in targets_in(entry.action))
        yield from (target for check in task.checks for target in targets_of_check(check))
