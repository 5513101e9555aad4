"""Words the results of steps and runs for an agent, in few lines."""

import re
from collections.abc import Iterator, Sequence

from trodden.files.actions import write_action
from trodden.reports.shared_text import BLAMES
from trodden.results import CaseRun, ScriptState
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.enums import BLAMES as BLAME_WORDS
from trodden_core.screen_outline import Outline
from trodden_core.text import has_phrase, shorten
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import RUNG_POINTED, RUNG_RULES, RUNG_SCRIPT
from trodden_core.v1.result_pb2 import STATUS_BLOCKED, STATUS_FAILED, StepResult
from trodden_core.v1.script_pb2 import ScriptAction

_MOST_DONE = 4
_FOR_A_PERSON = re.compile(r"; this is a step for a model.*")
_LONGEST, _LONGEST_DIFF, _SCREEN = 500, 2000, 2400


def remarks(results: Sequence[StepResult], *, is_new: bool) -> Iterator[str]:
    """On green steps: what the rules did beyond the words, and what an agent should think about."""
    chosen = [
        action.description
        for result in results
        for action in result.actions
        if action.rung in (RUNG_RULES, RUNG_SCRIPT) and not _is_said(action.action, result.intent)
    ]
    if chosen and is_new:
        yield f" ({shorten('; '.join(chosen), 300)})"
    for result in results:
        notes = [
            result.heal.reason,
            result.passed_over,
            *result.interruptions,
            *result.warnings[:2],
        ]
        notes += [result.note and f"gave {result.note}"]
        for check in result.checks:
            if not check.held:
                notes.append(f"soft, and not so: {check.expected}")
            elif check.weak:
                notes.append(f"weak: {check.expected}: {check.weak}")
        yield from (f"\n  {shorten(note, 200)}" for note in notes if note)


def _is_said(action: Action, intent: str) -> bool:
    name = action.target.selector.name or text_of(action)
    if action.input_text.text.startswith("${secret:"):
        return True
    keyed = name and has_phrase(text_of(action).replace(".", " "), name)
    return bool(keyed or (name and has_phrase(intent, name)))


def failure_lines(result: StepResult) -> list[str]:
    failed = [each for each in result.checks if not (each.held or each.check.soft)]
    lines = [
        _FOR_A_PERSON.sub("", result.error),
        *(f"also expected that {c.expected}, but {c.actual}" for c in failed[1:]),
    ]
    if done := [a.description for a in result.actions if not (failed and a.rung == RUNG_POINTED)]:
        lines.append(
            "it did: "
            + "…; " * (len(done) > _MOST_DONE)
            + "; ".join(shorten(each) for each in done[-_MOST_DONE:])
        )
    lines += [check.suggestion for check in failed]
    fitting = [write_action(ScriptAction(action=each)) for each in result.exact_steps[:3]]
    selectors = [str(next(iter(action.values()))) for action in fitting]
    if nearest := [each for each in selectors if each not in result.error]:
        lines.append("nearest: " + ", ".join(nearest))
    return [shorten(line, _LONGEST) for line in lines if line] or ["it did not go through"]


def red_step(run: CaseRun) -> StepResult | None:
    return next((s for s in run.result.steps if s.status in (STATUS_FAILED, STATUS_BLOCKED)), None)


def verdict_line(run: CaseRun) -> str:
    line = f"{run.status} {run.path}" + f" {run.name}" * run.name.endswith("]")
    if not run.green:
        step = red_step(run)
        return f"{line}{f':{step.line}' if step else ''}: {shorten(run.result.error, 200)}"
    return line + " (no assertion, or only weak ones)" * (not run.result.proved)


def explanation(run: CaseRun) -> Iterator[str]:
    result, step = run.result, red_step(run)
    yield f"{run.status} {run.path}"
    for healed in (each for each in result.steps if each.HasField("heal")):
        yield f'line {healed.line}, "{healed.intent}", healed: {healed.heal.reason}'
    if step:
        yield f'{step.file or "line"} {step.line}, "{step.intent or "assert"}":'
        yield from failure_lines(step)
        if step.HasField("successor"):
            yield f"{step.successor.new} may have replaced {step.successor.old}"
    elif result.error:
        yield result.error
    if result.triage.reason:
        yield f"{BLAMES[BLAME_WORDS.word(result.triage.blame)]}: {result.triage.reason}"
    facts = [*result.triage.evidence, *result.warnings]
    yield from (shorten(fact, 200) for fact in facts[:6] if fact != result.error)
    if run.script_state == ScriptState.PROPOSED or run.baselines:
        yield run.diff[:_LONGEST_DIFF].rstrip()
        yield f"Only a person accepts this, with: trodden accept {run.path}"
    if step and step.screen.elements:
        yield Outline(step.screen, f"{step.intent} {step.error}", numbers={}).text(_SCREEN)
