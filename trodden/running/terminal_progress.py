"""Prints a run's progress to the terminal: each step's actions, assertions and verdict."""

import shlex
from pathlib import Path

from trodden.files.actions import exact_step
from trodden.reports.run_result import RunResult
from trodden.results import CaseRun, ScriptState, format_duration
from trodden.running.progress import Progress, queue_reason
from trodden.terminal import Terminal, print_exact_steps
from trodden_core.cases.checks import describe_check
from trodden_core.datamodel.enums import BLAMES, STATUSES
from trodden_core.datamodel.placement import LOCAL, device_id
from trodden_core.text import shorten
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CaseResult, CheckResult, StepResult
from trodden_core.v1.run_pb2 import RUN_STATE_RUNNING

STYLES = {"passed": "green", "healed": "yellow", "failed": "red", "blocked": "magenta"}
_RED = ("failed", "blocked")
_LONGEST_TEXT = 300


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._out = Terminal()
        self._first = True

    def note(self, text: str) -> None:
        self._out.line(("note: ", "cyan"), text)

    def case_started(self, name: str, number: int, total: int) -> None:
        if not self._first:
            self._out.line()
        self._first = False
        self._out.line((f"[{number}/{total}] " if total > 1 else "", "dim"), (name, "bold"))

    def event(self, event: RunEvent) -> None:
        match event.WhichOneof("event"):
            case "run" if why := queue_reason(event):
                self._detail("queued", why, "yellow")
            case "run" if event.run.state == RUN_STATE_RUNNING and event.run.agent != LOCAL:
                run = event.run
                self._detail(f"run {run.id}", device_id(run.agent, run.device))
            case "step_started":
                step = event.step_started
                self._out.line(f"{step.number:>3}. ", step.intent or "(check)")
            case "action":
                reason = f"  {event.action.reason}" if event.action.reason else ""
                self._out.line("→ ", event.action.description, (reason, "dim"), indent=5)
            case "check":
                self._check(event.check)
            case "step":
                self._step(event.step)

    def _check(self, result: CheckResult) -> None:
        soft = result.check.soft
        mark = ("✓ ", "green") if result.held else ("✗ ", "yellow" if soft else "red")
        remark = "  soft" if soft else ""
        self._out.line(mark, describe_check(result.check), (remark, "dim"), indent=5)
        if result.weak:
            self._detail("weak", result.weak, "yellow", indent=7)
        if not result.held:
            for label in ("expected", "actual", "suggestion", "note"):
                self._detail(label, shorten(getattr(result, label), _LONGEST_TEXT), indent=7)

    def _step(self, step: StepResult) -> None:
        self._detail("actor", step.actor, indent=5)
        self._detail("within", " > ".join(step.within), indent=5)
        self._detail("result", step.note, indent=5)
        self._detail("passed over", step.passed_over, indent=5)
        for interruption in step.interruptions:
            self._detail("interruption", interruption, indent=5)
        for warning in step.warnings:
            self._detail("warning", warning, "yellow", indent=5)
        if step.HasField("heal"):
            self._detail("healed", step.heal.reason, "yellow", indent=5)

    def case_finished(self, run: CaseRun) -> None:
        result = run.result
        facts = [format_duration(result.duration_ms), *["draft"] * result.draft]
        if result.usage.model_calls:
            facts.append(f"{result.usage.model_calls} model calls")
        if run.flaky:
            facts.append(f"flaky: green on attempt {len(run.attempts) + 1}")
        self._out.line(_status(run.status), (f"  {', '.join(facts)}", "dim"), indent=2)
        if not run.green:
            self._explain(run)
        for warning in result.warnings:
            self._detail("warning", warning, "yellow")
        self._script(run)

    def _explain(self, run: CaseRun) -> None:
        result = run.result
        if red := _red_step(result):
            number, step = red
            file = step.file or run.path
            place = f" ({file}:{step.line})" if file and step.line else ""
            self._detail(f"step {number}", f"{step.intent or '(check)'}{place}")
        self._detail("error", result.error or (red[1].error if red else ""), "red")
        for candidate in red[1].candidates if red else ():
            self._detail("nearest", candidate)
        print_exact_steps(self._out, map(exact_step, red[1].exact_steps if red else ()))
        if red and red[1].HasField("successor"):
            successor = red[1].successor
            self._detail("recorded", successor.old, "yellow")
            self._detail("likely successor", f"{successor.new} ({successor.reason})", "yellow")
        if result.HasField("triage"):
            reason = result.triage.reason
            said = f", {reason}" if reason and reason != result.error else ""
            self._detail("blame", BLAMES.word(result.triage.blame) + said)
        shown = {check.suggestion for step in result.steps for check in step.checks}
        for evidence in result.triage.evidence:
            if evidence not in result.error and evidence not in shown:
                self._detail("evidence", shorten(evidence, _LONGEST_TEXT))
        if run.status == "failed":
            self._detail("seed", str(run.seed))

    def _script(self, run: CaseRun) -> None:
        if run.script_state in (ScriptState.RECORDED, ScriptState.UPDATED):
            self._detail(f"script {run.script_state}", str(run.script_path))
        if run.status == "healed" or run.script_state == ScriptState.PROPOSED:
            self._out.diff(run.diff, indent=4)
        if run.script_state == ScriptState.PROPOSED:
            command = shlex.join(["trodden", "accept", str(run.path or run.script_path)])
            label = "to keep this heal" if run.green else "if it is the same control"
            self._detail(label, command, "yellow")
        if run.baselines:
            command = shlex.join(["trodden", "accept", *([str(run.path)] if run.path else [])])
            self._detail("if the report's pictures are right", command, "yellow")

    def _detail(self, label: str, text: str, style: str = "dim", indent: int = 2) -> None:
        if text:
            self._out.line((f"{label}: ", style), text, indent=indent)

    def run_finished(self, result: RunResult, out: Path) -> None:
        self._out.line()
        if len(result.cases) > 1 or result.interrupted:
            for run in result.cases:
                if run.status in _RED:
                    self._out.line(_status(run.status), f"  {run.name}: {run.result.error}")
        self._out.line((result.summary(), f"bold {STYLES[result.status]}"))
        if result.report_error:
            self._detail("error", result.report_error, "red", indent=0)
        else:
            self._out.line(f"Report: {out / 'report.html'}")


def _status(word: str) -> tuple[str, str]:
    return word, f"bold {STYLES.get(word, '')}"


def _red_step(result: CaseResult) -> tuple[int, StepResult] | None:
    numbered = enumerate(result.steps, start=1)
    return next(((n, step) for n, step in numbered if STATUSES.word(step.status) in _RED), None)
