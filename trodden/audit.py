"""`trodden audit`: runs cases to find weak assertions and steps that no assertion needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from trodden.home import RunEvidence
from trodden.results import CaseRun
from trodden.running.client import Client
from trodden.running.suite_run import connect, next_seed
from trodden.suites.loading import Entry, Suite
from trodden.suites.options import RunOptions
from trodden_core.cases.checks import describe_check
from trodden_core.cases.flow import TEARDOWN, left_out
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.v1.result_pb2 import CaseResult, StepResult
from trodden_core.v1.script_pb2 import ScriptStep

if TYPE_CHECKING:
    from trodden.hosting.stack import Stack


@dataclass(frozen=True)
class Weakness:
    text: str
    line: int = 0
    """In the case file."""


@dataclass
class CaseAudit:
    run: CaseRun
    findings: list[Weakness] = field(default_factory=list)
    unfinished: str = ""
    """Why steps could not be left out to see what happens."""


def audit_suite(
    suite: Suite, options: RunOptions, *, skip_steps: bool, stack: "Stack | None" = None
) -> Iterator[CaseAudit]:
    evidence = RunEvidence()
    with connect(suite, options, stack) as client:
        for entry in suite.entries:
            yield _Auditor(client, entry, options.seed, evidence).audit(options.mode, skip_steps)
    evidence.prune()


@dataclass
class _Auditor:
    client: Client
    entry: Entry
    seed: int
    evidence: RunEvidence

    def audit(self, mode: str, skip_steps: bool) -> CaseAudit:
        audit = CaseAudit(self._run(mode))
        if audit.run.green:
            audit.findings += _weaknesses(audit.run.result)
            if skip_steps:
                self._leave_out_each_step(audit)
        return audit

    def _leave_out_each_step(self, audit: CaseAudit) -> None:
        result = audit.run.result
        script = list(result.script)
        # A case that cannot run twice would turn red for that reason, whatever was left out.
        if not (control := self._run("replay", script)).green:
            audit.unfinished = f"a second, complete run is not green: {control.result.error}"
            return
        for index, step in enumerate(script):
            if all(has_trait(a.action, Trait.ONLY_OBSERVES) for a in step.actions):
                continue
            if (ran := _taken(index, result)) is None:
                continue
            run = self._run("replay", [*script[:index], left_out(step), *script[index + 1 :]])
            if run.status == "blocked":
                audit.unfinished = run.result.error
                return
            if run.green:
                text = f'step {index + 1}, "{ran.intent}", can be left out and the case stays green'
                audit.findings.append(Weakness(text, ran.line))

    def _run(self, mode: str, script: list[ScriptStep] | None = None) -> CaseRun:
        job = self.entry.job(self.seed, mode, script)
        job.options.few_pictures, job.options.video_seconds = True, -1
        result = self.client.run(self.entry, job, self.evidence.blobs, lambda event: None)
        run = CaseRun(result, path=self.entry.file.path, seed=self.seed)
        self.seed = next_seed(self.seed, "audit")
        return run


def _taken(index: int, result: CaseResult) -> StepResult | None:
    """None for a step of the tear-down, or one that the run passed over."""
    taken = (
        each for each in result.steps if each.script_step == index + 1 and not each.passed_over
    )
    return next((each for each in taken if each.within[:1] != [TEARDOWN]), None)


def _weaknesses(result: CaseResult) -> Iterator[Weakness]:
    strict = []
    for number, step in enumerate(result.steps, start=1):
        for checked in step.checks:
            if not checked.check.soft:
                strict.append(checked)
            if checked.weak:
                text = f"step {number}, {describe_check(checked.check)}, is weak: {checked.weak}"
                yield Weakness(text, step.line)
    if not strict:
        yield Weakness(
            'the case has no strict assertion; add an "assert" of what it should achieve'
        )
    elif all(checked.weak for checked in strict):
        yield Weakness(
            "every strict assertion is weak; assert something that the steps bring about"
        )
