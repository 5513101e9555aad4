"""Describes cases and steps as in report.json, from which the other reports are written."""

from pathlib import Path
from typing import Any, NamedTuple

from trodden.files.actions import exact_step
from trodden.reports.evidence import Evidence
from trodden.reports.screens import describe_rect, describe_screen
from trodden.results import GREEN, CaseRun, RecordedTarget, first_change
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


class _LastGreen(NamedTuple):
    """A step's screens in the last green run."""

    start: Path | None = None
    end: Path | None = None
    target: RecordedTarget | None = None


def describe_step(step: StepResult) -> Document:
    """One step outside any report, so without its pictures."""
    return _step(step, None, _LastGreen(), Evidence())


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
        "awaits_review": bool(case.result.script_to_review),
        "script": {
            "path": _path(case.script_path),
            "state": str(case.script_state),
            "diff": case.diff,
        },
        "proposed_baselines": [path.as_posix() for path in case.baselines],
        **_attempt(case.result, case, evidence),
        "suggested_assertions": [
            {"intent": step.intent, "assertion": describe_check(check)}
            for step in case.result.script
            for check in step.suggestions
        ],
        "attempts": [_attempt(red, case, evidence) for red in case.attempts],
    }


def _attempt(result: CaseResult, case: CaseRun, evidence: Evidence) -> Document:
    status = CaseRun(result).status
    triage = {
        "blame": BLAMES.word(result.triage.blame),
        "reason": result.triage.reason,
        "evidence": list(result.triage.evidence),
    }
    steps: list[Document] = []
    for index, step in enumerate(result.steps):
        start = next((s["picture"] for s in reversed(steps) if s["status"] != "skipped"), None)
        ends = case.recorded_pictures.get(index - 1), case.recorded_pictures.get(index)
        green = _LastGreen(*ends, case.recorded_targets.get(index))
        steps.append(_step(step, start, green, evidence))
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


def _step(step: StepResult, start: str | None, green: _LastGreen, evidence: Evidence) -> Document:
    status = STATUSES.word(step.status) or "skipped"
    actions = _actions(step, start, evidence)
    ran_red = status not in (*GREEN, "skipped")
    return {
        "intent": step.intent,
        "status": status,
        "error": step.error,
        "file": step.file or None,
        "line": step.line or None,
        "actor": step.actor or None,
        "within": list(step.within),
        "note": step.note,
        "passed_over": step.passed_over,
        "duration_ms": step.duration_ms,
        "phases": {name: step.phases.get(name, 0) for name in PHASES},
        **describe_usage(step.usage),
        "actions": actions,
        "assertions": [_assertion(check, evidence) for check in step.checks],
        "heal": _heal(step, actions, green, evidence) if step.heal.reason else None,
        "successor": _successor(step, green, evidence) if step.successor.new else None,
        "interruptions": list(step.interruptions),
        "warnings": list(step.warnings),
        "candidates": list(step.candidates),
        "exact_steps": list(map(exact_step, step.exact_steps)),
        "visual_summary": step.visual_summary,
        "picture": evidence.add_blob(step.picture),
        "recorded_picture": evidence.add_picture(green.end) if ran_red else None,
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
        **_place(action),
        "picture": picture,
    }


def _place(action: ActionResult) -> Document:
    return {
        "bounds": describe_rect(action.bounds) if action.HasField("bounds") else None,
        "viewport": describe_rect(action.viewport) if action.HasField("viewport") else None,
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
    step: StepResult, actions: list[Document], green: _LastGreen, evidence: Evidence
) -> Document:
    """Shows the old and the new control before each was used, or else how the step ended."""
    heal = step.heal
    old, new = first_change(heal.before, heal.after)
    now = _shown(evidence.add_blob(heal.picture))
    if old or new:
        then, wanted = _recorded_control(green, evidence), new and describe_action(new)
        taken = (each for each in actions if each["description"] == wanted and each["picture"])
        now = next(({key: each[key] for key in now} for each in taken), now)
    else:
        then = _shown(evidence.add_picture(green.end))
        now = _shown(evidence.add_blob(step.picture) or now["picture"])
    return {
        "reason": heal.reason,
        "before": {"actions": _script_actions(heal.before), **then},
        "after": {"actions": _script_actions(heal.after), **now},
    }


def _recorded_control(green: _LastGreen, evidence: Evidence) -> Document:
    if green.target and (picture := evidence.add_picture(green.target.picture)):
        return {"picture": picture, **_place(green.target.action)}
    return _shown(evidence.add_picture(green.start))


def _shown(picture: str | None) -> Document:
    """With no control marked on it."""
    return {"picture": picture, **_place(ActionResult())}


def _successor(step: StepResult, green: _LastGreen, evidence: Evidence) -> Document:
    successor, recorded = step.successor, _recorded_control(green, evidence)
    return {
        "old": successor.old,
        "new": successor.new,
        "reason": successor.reason,
        "bounds": describe_rect(successor.bounds),
        "viewport": describe_rect(successor.viewport),
        "picture": evidence.add_blob(successor.picture),
        "recorded_picture": recorded["picture"],
        "recorded_bounds": recorded["bounds"],
        "recorded_viewport": recorded["viewport"],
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
