"""Describes cases and steps as in report.json, from which the other reports are written."""

from pathlib import Path
from typing import Any

from trodden.files.actions import exact_step
from trodden.reports.evidence import Evidence
from trodden.reports.screens import describe_rect, describe_screen
from trodden.results import GREEN, CaseRun
from trodden_core.cases.checks import describe_check
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.enums import BLAMES, CHANGES, PLATFORMS, RUNGS, STATUSES
from trodden_core.text.urls import without_credentials
from trodden_core.v1.action_pb2 import CHANGE_DIALOG, CHANGE_SCREEN
from trodden_core.v1.planner_pb2 import Usage
from trodden_core.v1.result_pb2 import ActionResult, CaseResult, CheckResult, StepResult
from trodden_core.v1.script_pb2 import ScriptStep
from trodden_core.v1.visual_pb2 import VisualResult

VERSION = 1
"""Raised only when a key is removed or changes its meaning."""

Document = dict[str, Any]

PHASES = ("perceive", "plan", "act", "wait", "check")


def describe_step(step: StepResult) -> Document:
    """One step outside any report, so without its pictures."""
    return _step(step, None, (None, None), Evidence())


def describe_case(case: CaseRun, evidence: Evidence) -> Document:
    return {
        "name": case.name,
        "path": _path(case.path),
        "priority": case.priority,
        "tags": list(case.tags),
        "platform": PLATFORMS.word(case.result.platform),
        "device": without_credentials(case.device),
        "app": without_credentials(case.app),
        "mode": case.mode,
        "seed": case.seed,
        "flaky": case.flaky,
        "draft": case.result.draft,
        "proved": case.result.proved,
        "script": {
            "path": _path(case.script_path),
            "state": str(case.script_state),
            "diff": case.diff,
        },
        "proposed_baselines": [path.as_posix() for path in case.baselines],
        **_attempt(case.result, case.recorded_pictures, evidence),
        "suggested_assertions": [
            {"intent": step.intent, "assertion": describe_check(check)}
            for step in case.result.script
            for check in step.suggestions
        ],
        "attempts": [_attempt(red, case.recorded_pictures, evidence) for red in case.attempts],
    }


def _attempt(result: CaseResult, recorded: dict[int, Path], evidence: Evidence) -> Document:
    status = CaseRun(result).status
    triage = {
        "blame": BLAMES.word(result.triage.blame),
        "reason": result.triage.reason,
        "evidence": list(result.triage.evidence),
    }
    steps: list[Document] = []
    for index, step in enumerate(result.steps):
        start = next((s["picture"] for s in reversed(steps) if s["status"] != "skipped"), None)
        pictures = recorded.get(index - 1), recorded.get(index)
        steps.append(_step(step, start, pictures, evidence))
    return {
        "status": status,
        "error": result.error,
        "triage": triage if status in ("failed", "blocked") else None,
        "duration_ms": result.duration_ms,
        **describe_usage(result.usage),
        "warnings": list(result.warnings),
        "video": evidence.add_blob(result.video),
        "log": evidence.add_log(result.log),
        "trace_id": result.trace_id,
        "steps": steps,
    }


def _step(
    step: StepResult,
    start: str | None,
    recorded: tuple[Path | None, Path | None],
    evidence: Evidence,
) -> Document:
    """`recorded` holds the screens before and after this step in the last green run."""
    status = STATUSES.word(step.status) or "skipped"
    ran_red = status not in (*GREEN, "skipped")
    return {
        "intent": step.intent,
        "status": status,
        "error": step.error,
        "file": step.file or None,
        "line": step.line or None,
        "within": list(step.within),
        "note": step.note,
        "passed_over": step.passed_over,
        "duration_ms": step.duration_ms,
        "phases": {name: step.phases.get(name, 0) for name in PHASES},
        **describe_usage(step.usage),
        "actions": _actions(step, start, evidence),
        "assertions": [_assertion(check, evidence) for check in step.checks],
        "heal": _heal(step, recorded, evidence) if step.heal.reason else None,
        "successor": _successor(step, recorded[0], evidence) if step.successor.new else None,
        "interruptions": list(step.interruptions),
        "warnings": list(step.warnings),
        "candidates": list(step.candidates),
        "exact_steps": list(map(exact_step, step.exact_steps)),
        "visual_summary": step.visual_summary,
        "picture": evidence.add_blob(step.picture),
        "recorded_picture": evidence.add_picture(recorded[1]) if ran_red else None,
        "screen": describe_screen(step.screen) if step.HasField("screen") else None,
        "span_id": step.span_id,
    }


def _actions(step: StepResult, start: str | None, evidence: Evidence) -> list[Document]:
    """An action with no picture of its own has the last one, while that still shows its screen."""
    picture = None if step.interruptions else start
    actions = []
    for action in step.actions:
        picture = evidence.add_blob(action.picture) or picture
        actions.append(_action(action, picture))
        moved = action.effect.change in (CHANGE_DIALOG, CHANGE_SCREEN)
        if moved or not has_trait(action.action, Trait.CONFIRMED_BY_VALUE | Trait.ONLY_OBSERVES):
            picture = None
    return actions


def _action(action: ActionResult, picture: str | None) -> Document:
    return {
        "kind": action.action.WhichOneof("kind") or "",
        "description": action.description or describe_action(action.action),
        "reason": action.reason,
        "rung": RUNGS.word(action.rung),
        "effect": {"change": CHANGES.word(action.effect.change), "title": action.effect.title},
        "duration_ms": action.duration_ms,
        "bounds": describe_rect(action.bounds) if action.HasField("bounds") else None,
        "viewport": describe_rect(action.viewport) if action.HasField("viewport") else None,
        "picture": picture,
    }


def _assertion(check: CheckResult, evidence: Evidence) -> Document:
    return {
        "description": check.check.sentence or describe_check(check.check),
        "held": check.held,
        "soft": check.check.soft,
        "expected": check.expected,
        "actual": check.actual,
        "weak": check.weak,
        "suggestion": check.suggestion,
        "note": check.note,
        "pixels": check.pixels,
        "visual": _visual(check.visual, evidence) if check.HasField("visual") else None,
    }


def _visual(visual: VisualResult, evidence: Evidence) -> Document:
    return {
        "similarity": round(visual.similarity, 4) if visual.HasField("similarity") else None,
        "baseline": visual.baseline_name,
        "variant": visual.variant,
        "baseline_picture": evidence.add_blob(visual.baseline),
        "actual_picture": evidence.add_blob(visual.actual),
        "difference_picture": evidence.add_blob(visual.difference),
    }


def _heal(
    step: StepResult, recorded: tuple[Path | None, Path | None], evidence: Evidence
) -> Document:
    """Pairs like with like: the screens that the step starts on if both exist, else its ends."""
    now = evidence.add_blob(step.heal.picture)
    then = evidence.add_picture(recorded[0]) if now else None
    if not then and (end := evidence.add_picture(recorded[1])):
        then, now = end, evidence.add_blob(step.picture) or now
    return {
        "reason": step.heal.reason,
        "before": {"actions": _script_actions(step.heal.before), "picture": then},
        "after": {"actions": _script_actions(step.heal.after), "picture": now},
    }


def _successor(step: StepResult, recorded: Path | None, evidence: Evidence) -> Document:
    successor = step.successor
    return {
        "old": successor.old,
        "new": successor.new,
        "reason": successor.reason,
        "bounds": describe_rect(successor.bounds),
        "viewport": describe_rect(successor.viewport),
        "picture": evidence.add_blob(successor.picture),
        "recorded_picture": evidence.add_picture(recorded),
    }


def _script_actions(step: ScriptStep) -> list[str]:
    return [describe_action(recorded.action) for recorded in step.actions]


def describe_usage(usage: Usage) -> Document:
    return {
        "model_calls": usage.model_calls,
        "prompt_tokens": usage.prompt_tokens,
        "completion_tokens": usage.completion_tokens,
        "model_ms": usage.model_ms,
    }


def _path(path: Path | None) -> str | None:
    return path.as_posix() if path else None
