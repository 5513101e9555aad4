"""Pairs a case with its script and compiles its assertions, before any device is touched."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from executor_svc.beside.problems import needs_a_browser
from executor_svc.checks.vocabulary import record_synonyms
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.masked_sentence import MaskedSentence
from executor_svc.planner_questions import Questions, ask
from executor_svc.scripts.pairing import pair
from executor_svc.tasks import Task, descend, insert, tasks_of
from executor_svc.written_selectors import (
    action_problems,
    bind_targets,
    platform_for,
    selector_in_words,
)
from trodden_core.cases import digests
from trodden_core.cases.checks import describe_check, kind_of
from trodden_core.cases.exactness import is_exact, needs_no_script
from trodden_core.cases.flow import MAIN, SETUP, TEARDOWN
from trodden_core.cases.values import Values
from trodden_core.datamodel.selectors import SelectorError
from trodden_core.language.page_parts import restore_part
from trodden_core.text import templates
from trodden_core.v1 import executor_pb2, planner_pb2
from trodden_core.v1.case_pb2 import Assertion, Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.executor_pb2 import Job, Problem
from trodden_core.v1.script_pb2 import ScriptStep

if TYPE_CHECKING:
    from executor_svc.steps.cached_plans import CachedPlans
    from trodden_core.v1.planner_pb2_grpc import PlannerServiceAsyncStub

RECORD = "run once without --mode replay to record it"
_ALTERED = (
    "one of the case's assertions was changed or removed here; "
    "change it in the case, or record again with --mode agent"
)


@dataclass
class CompiledCase:
    stages: dict[str, list[Task]] = field(
        default_factory=lambda: {SETUP: [], MAIN: [], TEARDOWN: []}
    )
    problems: list[Problem] = field(default_factory=list)
    usage: list[planner_pb2.Usage] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def tasks(self) -> list[Task]:
        """All of them, in the script's order."""
        return [task for stage in self.stages.values() for task in descend(stage)]


async def compile_case(
    job: Job, planner: "PlannerServiceAsyncStub", cached_plans: "CachedPlans | None" = None
) -> CompiledCase:
    """Without `cached_plans` no model is asked, and what only a model can read is no error."""
    return await _Compiler(job, planner, cached_plans).compile()


def register_secrets(tasks: Sequence[Task], values: Values) -> None:
    """Registers every step's secrets, so that they are redacted from the first step on."""
    for task in tasks:
        values.enter(task.step, task.source)
        if task.recorded:
            values.recall(task.recorded)


class _Compiler:
    def __init__(
        self, job: Job, planner: "PlannerServiceAsyncStub", cached_plans: "CachedPlans | None"
    ) -> None:
        self._case = job.case
        self._planner = planner
        self._values = Values(job.variables, job.app.id)
        self._script = [] if job.mode == executor_pb2.MODE_AGENT else list(job.script)
        self._may_plan = job.mode != executor_pb2.MODE_REPLAY
        self._compiled = CompiledCase()
        self._questions = Questions(cached_plans, self._compiled.usage)
        self._devices = {actor.name: actor.device for actor in job.actors[1:]}
        self._device = job.device
        self._unscripted = not self._script and needs_no_script(job.case)
        self._file = self._script_file = ""
        self._read: dict[str, None] = {}

    async def compile(self) -> CompiledCase:
        if not (self._may_plan or self._script or self._unscripted):
            self._add_problem(f"the case has no script for this platform; {RECORD}")
            return self._compiled
        case, stages = self._case, self._compiled.stages
        for stage, steps in {SETUP: case.setup, MAIN: case.steps, TEARDOWN: case.teardown}.items():
            stages[stage] = tasks_of([] if stage == MAIN and case.goal else steps, stage)
        if case.goal:
            await self._pair_around_the_goal()
        else:
            self._pair(self._script)
        if not stages[MAIN] and not self._compiled.problems:
            self._add_problem("the case has no steps")
        register_secrets(self._compiled.tasks, self._values)
        for number, task in enumerate(self._compiled.tasks, start=1):
            task.number = number
            await self._complete(task)
        return self._compiled

    def _add_problem(self, message: str, line: int = 0, in_script: bool = False) -> None:
        message = self._values.redactor.text(message)
        problem = Problem(message=message, line=line, in_script=in_script)
        problem.file = self._script_file if in_script else self._file
        self._compiled.problems.append(problem)

    def _pair(self, script: Sequence[ScriptStep]) -> None:
        """Gives the case's steps their recordings, and takes in the steps that people added."""
        tasks = self._compiled.tasks
        pairing = pair(script, [task.digest for task in tasks])
        for index, recorded in pairing.recorded.items():
            tasks[index].recorded = None if recorded.untried else recorded
            tasks[index].untried = recorded.untried and tasks[index].conditional
        for gone in [] if self._may_plan else pairing.dropped:
            self._add_problem(f"the case no longer has this step; {RECORD}", gone.line, True)
        neighbours = [None, *tasks, None]
        for index, step in pairing.added:
            task = Task(Step(intent=step.intent), step.intent, "", step)
            insert(task, neighbours[index], neighbours[index + 1], self._compiled.stages)

    async def _pair_around_the_goal(self) -> None:
        digest = digests.goal_digest(self._case.goal)
        script, start, end = self._script, 0, len(self._script)
        if self._case.setup or self._case.teardown:
            own = [i for i, step in enumerate(script) if digests.text_part(step.digest) == digest]
            start, end = (own[0], own[-1] + 1) if own else (0, 0)
        self._pair([*script[:start], *script[end:]])
        self._compiled.stages[MAIN] += await self._goal_tasks(script[start:end])

    async def _goal_tasks(self, script: Sequence[ScriptStep]) -> list[Task]:
        goal, line = self._case.goal, self._case.goal_line
        digest = digests.goal_digest(goal)
        count = max((digests.steps_of_its_goal(step.digest) for step in script), default=0)
        tasks = [
            Task(
                Step(intent=step.intent, line=line), goal, digests.one_of(step.digest, count), step
            )
            for step in script
        ]
        own = [task for task in tasks if task.digest]
        fits = own and all(
            digests.text_part(t.digest) == digest and self._data_is_as_recorded(t) for t in own
        )
        if fits and len(own) < count:
            self._cannot_replay("one of the goal's steps has been removed", script[0].line)
        if fits and (len(own) < count or any(map(self._is_emptied, own))):
            if not self._may_plan:
                return []
        elif fits:
            if all(check.soft for step in script for check in step.checks):
                self._add_problem(
                    "the goal's script has lost its assertions", script[-1].line, True
                )
            return tasks
        if not self._may_plan:
            self._add_problem(f"the goal has changed since its script was recorded; {RECORD}", line)
            return []
        if problem := selector_in_words(goal):
            self._add_problem(problem, line)
            return []
        hidden = self._values.enter(Step(intent=goal), goal).intent
        request = planner_pb2.SplitGoalRequest(goal=hidden, variables=self._values.for_planner())
        split = await ask(self._planner.SplitGoal, request)
        if split.model_may_know:
            whole, request.ask_model = Task(Step(intent=goal, line=line), goal, digest), True
            asked = ("goal", hidden, [(v.name, v.secret) for v in request.variables])
            split = await self._questions.consult(
                whole, asked, self._planner.SplitGoal, request, split
            )
            if not split.steps:
                return [whole]
        elif split.problem:
            self._add_problem(split.problem, line)
        for step in split.steps:
            step.line = line
        tasks = [Task(step, goal, digests.one_of(digest, len(split.steps))) for step in split.steps]
        if any(step.HasField("sub_goal") for step in split.steps):
            self._compiled.warnings.append("a model split the goal; review its steps in the script")
        if tasks and not any(step.assertions for step in split.steps):
            tasks[-1].unchecked[""] = "the goal checks nothing"
        return tasks

    def _data_is_as_recorded(self, task: Task) -> bool:
        entered = self._values.enter(task.step, task.source)
        if task.recorded is None or task.reads:
            return True
        return digests.fits_the_data(task.recorded, entered, self._values)

    def _reads_of(self, task: Task) -> list[str]:
        step = task.step
        parts = [*step.data, *step.actions, *step.assertions, *step.branch.comparisons]
        written = b"".join(p.SerializeToString() for p in (*parts, task.recorded or ScriptStep()))
        written += step.intent.encode() + step.beside.SerializeToString()
        return [name for name in self._read if templates.placeholder(name).encode() in written]

    async def _complete(self, task: Task) -> None:
        self._file, task.reads = task.step.file, self._reads_of(task) if self._read else []
        self._script_file = task.recorded.file if task.recorded else ""
        for name in filter(None, [task.step.read.name, *(s.name for s in task.step.beside.saves)]):
            self._read[name] = None
            self._values.learn(name, f"[{name}]")
        if not self._data_is_as_recorded(task):
            task.recorded = None
        if self._is_emptied(task):
            task.recorded = None
            if not self._may_plan:
                return
        platform = platform_for(task, self._devices.get(task.step.actor, self._device))
        for lack in needs_a_browser(task, platform):
            self._add_problem(lack, task.step.line)
        planned = task.recorded is None and not (task.step.actions or task.step.HasField("beside"))
        words = task.source if planned else ""
        if problem := selector_in_words(words):
            self._add_problem(problem, task.step.line)
        for problem, line in action_problems(task.step.actions, self._values, platform):
            self._add_problem(problem, line or task.step.line)
        as_written = (self._unscripted or task.untried) and is_exact(task.step)
        if task.recorded is None and not (self._may_plan or as_written):
            if task.untried:
                task.obstacle = Blocked(f"no run has taken this step yet; {RECORD}")
            else:
                line = task.step.line
                self._add_problem(
                    f"this step has changed since the script was recorded; {RECORD}", line
                )
            return
        if task.recorded and not digests.expectations_hold(task.recorded):
            self._add_problem(_ALTERED, task.recorded.line, in_script=True)
            return
        unclaimed = list(task.recorded.checks) if task.recorded else []
        for assertion in map(self._hidden, task.step.assertions):
            line = assertion.line or task.step.line
            claimed = _claim(assertion, unclaimed)
            for check in claimed or await self._compile(task, assertion):
                check.soft = assertion.soft or assertion.check.soft
                task.checks.append(check)
                if problem := bind_targets(check, platform):
                    self._add_problem(problem, line)
                restore_part(check)
                if not claimed and self._may_plan:
                    record_synonyms(check, self._values.shown)
                if task.conditional and (empty := kind_of(check).empty_datum(self._values)):
                    # The condition may be there to skip the rows that lack this datum.
                    task.obstacle = StepFailure(Cause.NOT_PLANNED, empty)
                elif problem := kind_of(check).problem(self._values):
                    self._add_problem(problem, line)
        if task.recorded:
            task.checks += unclaimed
            for check in unclaimed:
                if problem := bind_targets(check, platform) or kind_of(check).problem(self._values):
                    self._add_problem(problem, task.recorded.line, in_script=True)
            for problem, line in action_problems(task.recorded.actions, self._values, platform):
                self._add_problem(problem, line or task.recorded.line, in_script=True)

    def _is_emptied(self, task: Task) -> bool:
        if not (task.recorded and digests.lost_its_actions(task.recorded, task.step)):
            return False
        self._cannot_replay("this step's actions have been removed", task.recorded.line)
        return True

    def _cannot_replay(self, why: str, line: int) -> None:
        if self._may_plan:
            self._compiled.warnings.append(
                f"line {line} of the script: {why}, so it is planned again"
            )
        else:
            self._add_problem(f"{why}; {RECORD}", line, in_script=True)

    def _hidden(self, written: Assertion) -> Assertion:
        """As the planner and the script may have it."""
        if not self._values.redactor.finds_any(written):
            return written
        assertion = deepcopy(written)
        if assertion.HasField("check"):
            kind_of(assertion.check).change_texts(self._values.hidden)
        else:
            assertion.sentence = self._values.hidden(assertion.sentence)
        return assertion

    async def _compile(self, task: Task, assertion: Assertion) -> Sequence[Check]:
        line = assertion.line or task.step.line
        if assertion.HasField("check"):
            return [deepcopy(assertion.check)]
        if not self._may_plan:
            self._add_problem(
                f"the script lacks this assertion, or expects another; {RECORD}", line
            )
            return []
        try:
            sentence = MaskedSentence(assertion.sentence)
            checks = await self._compile_sentence(task, sentence, line)
            sentence.restore(checks)
        except SelectorError as error:
            self._add_problem(str(error), line)
            return []
        for check in checks:
            check.sentence = assertion.sentence
        return checks

    async def _compile_sentence(
        self, task: Task, sentence: MaskedSentence, line: int
    ) -> Sequence[Check]:
        request = planner_pb2.CompileRequest(sentence=sentence.words)
        compiled = await ask(self._planner.Compile, request)
        if compiled.model_may_know:
            asked, request.ask_model = ("sentence", request.sentence), True
            compiled = await self._questions.consult(
                task, asked, self._planner.Compile, request, compiled
            )
            if compiled.review and task.step.WhichOneof("control"):
                task.obstacle = StepFailure(Cause.NOT_PLANNED, compiled.review)
            elif compiled.review:
                task.unchecked[sentence.written] = compiled.review
            if compiled.checks and not compiled.model_may_know:
                checks = " and ".join(map(describe_check, compiled.checks))
                note = f'a model read "{request.sentence}" as: {checks}; review it in the script'
                self._compiled.warnings.append(sentence.unmasked(note))
        elif compiled.problem or not compiled.checks:
            problem = sentence.unmasked(compiled.problem)
            self._add_problem(problem or "this sentence gives no check", line)
        return compiled.checks


def _claim(assertion: Assertion, recorded: list[Check]) -> list[Check]:
    """Take an assertion's own checks out of those that a script holds."""
    if assertion.HasField("check"):
        wanted = kind_of(assertion.check).expectation()
        own = [c for c in recorded if not c.sentence and kind_of(c).expectation() == wanted][:1]
    else:
        own = [check for check in recorded if check.sentence == assertion.sentence]
    for check in own:
        recorded.remove(check)
    return own
