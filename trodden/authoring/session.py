"""An authoring session: look at an app, try, perform and check steps, append them, and verify."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from trodden.authoring.stream import DriveStream, unreachable_on_error
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError, Problems
from trodden.files.case_edits import append_step
from trodden.files.emit import item_lines
from trodden.files.nodes import node_of
from trodden.files.steps import StepReader
from trodden.home import RunEvidence
from trodden.hosting.in_process import InProcess
from trodden.hosting.stack import Stack
from trodden.reports.json_report import Document, describe_step
from trodden.results import CaseRun
from trodden.running.baselines import propose_baselines
from trodden.running.hooks import prepared
from trodden.running.script_updates import edit_for, keep_script
from trodden.screens import Screen, read_picture, read_screen
from trodden.suites.loading import Entry, find_baselines, load_suite
from trodden.suites.options import new_seed
from trodden_core.cases.exactness import written_selectors
from trodden_core.cases.flow import descend, walk
from trodden_core.datamodel.enums import STATUSES
from trodden_core.datamodel.queries import queries_of
from trodden_core.datamodel.selectors import rewrite_texts
from trodden_core.text import templates
from trodden_core.v1.case_pb2 import Case, Step, Variable
from trodden_core.v1.device_pb2 import Gesture
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.live_pb2 import AppState, DriveRequest, DryRunRequest, Pointed
from trodden_core.v1.result_pb2 import STATUS_SKIPPED, CaseResult, StepResult

if TYPE_CHECKING:
    from trodden_core.v1.live_pb2_grpc import LiveServiceStub

WrittenStep = Mapping[str, Any]
"""A step with the keys of a case file."""


@dataclass(frozen=True)
class StepOutcome:
    """How a step went. `message` is the full `trodden_core.v1.StepResult`."""

    status: str
    error: str
    message: StepResult = field(repr=False, compare=False)

    @classmethod
    def of(cls, result: StepResult) -> Self:
        return cls(STATUSES.word(result.status), result.error, result)

    @property
    def red(self) -> bool:
        return self.status in ("failed", "blocked")

    def to_dict(self) -> Document:
        """As a step of report.json."""
        return describe_step(self.message)


class Session:
    """On a live app, embedded or on the workspace's server, or else on a saved `dump`.

    A red step raises nothing. Bad input raises `InputError`, and a device or service that gives no
    answer `Unreachable`. Call one method at a time.
    """

    def __init__(
        self,
        workspace: Workspace,
        stack: Stack | None = None,
        dump: Path | None = None,
        screenshot: Path | None = None,
    ) -> None:
        self.workspace, self.dump, self.screenshot = workspace, dump, screenshot
        self.state = AppState()
        """The screen after the last call, and the incidents and toasts since the one before."""
        self.evidence = RunEvidence()
        self._options, self._stack = workspace.options, stack
        self._stream: DriveStream | None = None
        self._live: LiveServiceStub | None = None
        self._exits = ExitStack()
        self._sent: dict[str, Variable] = {}
        self.actor = ""
        """Whose screen `state` shows: the one who has taken the last step, or else the first."""
        self.taken = 0
        """How many of the case's `steps` have gone through."""
        self.results: dict[int, StepResult] = {}
        """The latest of each step, by its place in the script."""
        self._run = CaseRun(
            CaseResult(name=workspace.name),
            script_path=workspace.script,
            seed=self._options.seed,
            mode=self._options.mode,
        )

    @cached_property
    def entry(self) -> Entry:
        """The case that the steps on a live app add up to."""
        return self.workspace.entry()

    @cached_property
    def steps(self) -> list[Step]:
        """Those of a case to replay, from set-up to tear-down, with its sub-flows written out."""
        case = self.entry.file.case
        return [*case.setup, *case.steps, *case.teardown] if self.workspace.replays else []

    def __enter__(self) -> Self:
        options = self._options
        with ExitStack() as exits:
            if self.dump:
                self.workspace.blank_case()
                self.state = AppState(screen=read_screen(self.dump, self.screenshot).message)
                live = exits.enter_context(InProcess(options.model_url, options.model_name)).live
            else:
                entry = self.entry
                exits.enter_context(self._prepared())
                job = entry.job(options.seed, options.mode)
                for stage in (job.case.setup, job.case.steps, job.case.teardown):
                    del stage[:]
                self._run.device = job.device
                stack = self._stack or exits.enter_context(Stack.of(options, job.device))
                folder = self.workspace.case.parent if self.workspace.case else Path()
                stream, live = DriveStream(stack, self.evidence.blobs, folder), stack.live
                self._sent = {variable.name: variable for variable in job.variables}
                try:
                    self.state = stream.open(job, self.entry.files)
                finally:
                    self._run.result = stream.result or self._run.result
                self._stream = stream
            self._live, self._exits = live, exits.pop_all()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.close(keep=kind is None)

    def look(self) -> Screen:
        """Observe the screen again."""
        if not self.dump:
            self.state = self._app().send(DriveRequest(look=DriveRequest.Look()))
        return Screen.of(self.state.screen)

    def picture(self) -> bytes | None:
        """Of the screen as it was last observed, as JPEG or PNG."""
        if self.dump:
            return read_picture(self.screenshot) if self.screenshot else None
        blob = self._app().send(DriveRequest(look=DriveRequest.Look(picture=True))).picture
        folder = self.evidence.blobs
        return folder.path(blob).read_bytes() if folder.has(blob) else None

    def watch(self, seconds: float) -> list[Gesture]:
        """What a person has done in a watched browser since the last call. Waits for a change."""
        look = DriveRequest.Look(watch_ms=round(seconds * 1000))
        return list(self._app().send(DriveRequest(look=look)).gestures)

    def try_step(self, step: WrittenStep) -> StepOutcome:
        """What a run would do first, or how it would judge the screen, without acting."""
        if self._live is None:
            raise InputError('the app is not open; use it inside "with"')
        job = self.compile(step)
        if not self.dump and (css := _queries(job)):
            self.state = self._app().send(DriveRequest(look=DriveRequest.Look(css=css)))
        request = DryRunRequest(job=job, screen=self.state.screen, screenshot=self.picture() or b"")
        with unreachable_on_error():
            reply = self._live.DryRun(request)
        if reply.problems:
            raise InputError(reply.problems[0].message)
        return StepOutcome.of(reply.step)

    def perform(
        self,
        step: WrittenStep,
        timeout: float | None = None,
        *,
        pointed: Sequence[Pointed] = (),
        amends: bool = False,
    ) -> StepOutcome:
        """Run a step as a case would. Of a sub-flow's steps, it gives the red one or the first.

        `pointed` actions carry out its intent in place of a planner. A step that `amends` the last
        one takes its place and keeps what it has done, to add actions or to change its assertions.
        """
        self._app()
        wait = replace(self._options, timeout=timeout).timeout or 0  # Refuses one out of range.
        reader = StepReader(
            self.entry.file.data, self.workspace.shared.flows, self.entry.file.actors
        )
        steps = reader.steps(node_of([step]), "a step")
        if len(steps) > 1 and (pointed or amends):
            raise InputError("only a single step can be pointed out or amended")
        commands = [
            DriveRequest.Perform(
                step=each, timeout_ms=round(wait * 1000), pointed=pointed, amends=amends
            )
            for each in steps
        ]
        return self._take(commands)

    def replay(self, count: int | None = None) -> StepOutcome | None:
        """Go on with the case until `count` of its `steps` are taken, or all. Gives a red one."""
        for step in self.steps[self.taken : count]:
            if (outcome := self._take([DriveRequest.Perform(step=step)])).red:
                return outcome
            self.taken += 1
        return None

    def mend(self, pointed: Sequence[Pointed]) -> StepOutcome:
        """Carry out the case's next step by these actions, or what is left of it if it was red."""
        if self.taken >= len(self.steps):
            raise InputError("the case has no step left to mend")
        step, last = self.steps[self.taken], self.results.get(max(self.results, default=0))
        begun = (
            last and StepOutcome.of(last).red and (last.file, last.line) == (step.file, step.line)
        )
        outcome = self._take([DriveRequest.Perform(step=step, pointed=pointed, amends=bool(begun))])
        self.taken += not outcome.red
        return outcome

    def forget(self) -> None:
        """Take out the last step, which is red and has not acted."""
        self.state = self._app().send(DriveRequest(forget=DriveRequest.Forget()))
        for problem in self.state.problems:
            raise InputError(problem.message)
        del self.results[max(self.results)]

    def review(self, *, final: bool = False) -> list[StepOutcome]:
        """The steps that a failed write or an unchecked error turns red after all.

        `state.script` then has each step's recording, at the place that its `script_step` names.
        """
        self.state = self._app().send(DriveRequest(review=DriveRequest.Review(final=final)))
        self.results |= {step.script_step: step for step in self.state.steps}
        return list(map(StepOutcome.of, self.state.steps))

    def save_script(self) -> CaseRun:
        """Save what the replayed case's steps did, if all so far are green. Heals are proposed."""
        self.review(final=True)
        entry, results = self.entry, list(self.results.values())
        if red := next((each for each in map(StepOutcome.of, results) if each.red), None):
            raise InputError(f"the script was not saved, since a step is red: {red.error}")
        ahead = self.state.script_ahead if self.taken < len(self.steps) else ()
        result = CaseResult(steps=results, script=[*self.state.script, *ahead])
        run = CaseRun(result, entry.file.path, entry.script_path)
        keep_script(run, entry, edit_for(entry, result, "auto"), "auto", update=False)
        return run

    def check(self, *assertions: object, timeout: float | None = None) -> StepOutcome:
        """Assert something about the last step."""
        return self.perform({"assert": list(assertions)}, timeout)

    def define(self, values: Mapping[str, object]) -> None:
        """Data for later steps. It is never read as a template, and no script spells it out."""
        for name, value in values.items():
            self.entry.file.data.assign(name, templates.escape(str(value)))
            self._sent.pop(name, None)

    def append(self, step: WrittenStep) -> str:
        """Add a step to the workspace's case file, and give the lines that were added."""
        if (case := self.workspace.case) is None:
            raise InputError("give --case FILE to add steps to that file")
        self.compile(step)
        if "assert" in step:  # Only the executor refuses a sentence that gives no check.
            self.try_step({"assert": step["assert"]})
        append_step(case, dict(step), self.workspace.heading, self._options.encoding)
        return "\n".join(item_lines(dict(step)))

    def verify(self) -> CaseRun:
        """Close the app, and run the case file from a clean start, as `trodden run` would."""
        from trodden.running import suite_run
        from trodden.running.progress import Progress

        if (case := self.workspace.case) is None:
            raise InputError("give --case FILE to run that file")
        self.close(keep=False)
        device = self.workspace.place.devices[:1]
        options = replace(self._options, cases=(case,), device=device, retries=0, seed=new_seed())
        ran = suite_run.SuiteRun(load_suite(options), options, Progress()).run(self._stack)
        if ran.interrupted:
            raise KeyboardInterrupt
        return ran.cases[0]

    def close(self, *, keep: bool = True) -> CaseRun:
        """The verdict on all the steps. If it is green, and with `keep`, the script is saved."""
        run, options = self._run, self._options
        stream, self._stream, self._live = self._stream, None, None
        with self._exits:
            if stream is None:
                return run
            run.result = stream.close()
        run.baselines = propose_baselines(self.entry, run.result, self.evidence.blobs)
        if keep and run.green and run.script_path:
            edit = edit_for(self.entry, run.result, options.mode)
            keep_script(run, self.entry, edit, options.mode, update=options.update)
        self.evidence.prune()
        return run

    def compile(self, step: WrittenStep) -> Job:
        """A job with this step alone. Raises `InputError` for what a case file could not hold."""
        file, flows = self.workspace.blank_case(), self.workspace.shared.flows
        return Job(
            case=Case(
                steps=StepReader(file.data, flows, file.actors).steps(node_of([step]), "a step")
            ),
            variables=file.data.draw(str(self._options.seed)),
            options=self._options.for_executor(),
        )

    def _prepared(self) -> AbstractContextManager[None]:
        def warn(failure: str) -> None:
            self._run.result.warnings.append(failure)

        return prepared(self.workspace.hooks, self._options.seed, lambda _: None, warn)

    def _take(self, commands: Sequence[DriveRequest.Perform]) -> StepOutcome:
        app, entry = self._app(), self.entry
        results: list[StepResult] = []
        for command in commands:
            command.no_searching = not self.workspace.searches
            command.variables.extend(self._new_variables())
            if has_visual_check(command.step):
                entry.file.case.steps.append(command.step)
                for name, path in find_baselines(entry).items():
                    command.files[name].CopyFrom(app.upload(path))
            self.state = app.send(DriveRequest(perform=command))
            problems = Problems()
            problems.add(entry.errors(self.state.problems))
            problems.raise_any()
            results += self.state.steps
            self.actor = next(
                (s.actor for s in reversed(results) if s.status != STATUS_SKIPPED), self.actor
            )
            self.results |= {step.script_step: step for step in self.state.steps}
            for outcome in map(StepOutcome.of, self.state.steps):
                if outcome.red:
                    return outcome
        taken = [result for result in results if not result.passed_over]
        return StepOutcome.of(next((r for r in taken if r.intent), (taken or results)[0]))

    def _app(self) -> DriveStream:
        if self.dump:
            raise InputError("a saved screen cannot be acted on")
        if self._stream is None:
            raise InputError('the app is not open; use it inside "with"')
        return self._stream

    def _new_variables(self) -> list[Variable]:
        """Those too that are made of one that has been defined again."""
        new = [v for v in self.entry.variables(self._options.seed) if self._sent.get(v.name) != v]
        self._sent |= {variable.name: variable for variable in new}
        return new


def has_visual_check(step: Step) -> bool:
    return any(a.check.HasField("visual") for each in descend([step]) for a in each.assertions)


def _queries(job: Job) -> list[str]:
    """The CSS and the test ids of its selectors, which only the live page can resolve."""
    values = {variable.name: variable.value for variable in job.variables if not variable.secret}
    selectors = [deepcopy(each) for step in walk(job.case) for each in written_selectors(step)]
    for selector in selectors:
        rewrite_texts(selector, partial(templates.render, values=values))
    return [css for selector in selectors for css in queries_of(selector)]
