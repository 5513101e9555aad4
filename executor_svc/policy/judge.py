"""The policy's entry point: allows or refuses each action before it is sent."""

from executor_svc.context import Attempt, Run
from executor_svc.policy import healing
from executor_svc.policy.judged import beyond_the_step, left_undone, only_looks_as_told
from executor_svc.policy.plans import unasked_for, unfinished
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.policy.questions import another_question
from executor_svc.policy.secrets import misplaced_secret
from executor_svc.policy.step_words import StepWords
from executor_svc.policy.usability import unusable
from executor_svc.steps.environment import outside_the_app
from trodden_core.cases.checks import describe_check
from trodden_core.cases.flow import MAIN
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.identity import Clause
from trodden_core.lexicon import lexicon
from trodden_core.text import templates
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Element


def refusal(run: Run, attempt: Attempt, proposed: ProposedAction) -> str | None:
    """Why the action must not be carried out on the present screen, or None."""
    action, element = proposed.action, proposed.element
    aimed = element is not None or proposed.planned
    if aimed and not has_trait(action, Trait.WORKS_OUTSIDE_APP) and (why := outside_the_app(run)):
        return why
    if element is not None and (why := unusable(action, element)):
        return why
    if proposed.planned and (why := _not_asked_for(run, attempt, proposed)):
        return why
    if why := misplaced_secret(run, attempt, action, element):
        return why
    if element is None:
        return None
    if why := _another_question(run, attempt, proposed, element):
        return why
    if not proposed.replaces:
        return None
    if proposed.judged and proposed.reveals and (why := healing.bad_detour(run, proposed, element)):
        return why
    return healing.bad_substitute(
        proposed.replaces, element, run, attempt, reveals=proposed.reveals, by_model=proposed.judged
    )


def too_early(run: Run, attempt: Attempt, *, judged: bool, healing: bool) -> str | None:
    """Why a step cannot be done yet, whatever a planner says."""
    asked = situation(run, attempt)
    asked.replay_failure = "a heal" * healing
    if judged and not healing and (why := still_to_do(run, attempt)):
        return why
    return None if judged and attempt.performed else unfinished(asked)


def needs_proof(run: Run, attempt: Attempt, proposed: ProposedAction) -> bool:
    """Whether a model's action counts only if an assertion bears it out."""
    if has_trait(proposed.action, Trait.CHANGES_NOTHING):
        return False
    step = _step_words(attempt, situation(run, attempt))
    first_run = not (proposed.replaces or proposed.recording)
    return not (first_run and proposed.element and only_looks_as_told(step, proposed.element))


def still_to_do(run: Run, attempt: Attempt) -> str | None:
    """What the step's words give, and none of its actions has used."""
    return left_undone(_step_words(attempt, situation(run, attempt)))


def _not_asked_for(run: Run, attempt: Attempt, proposed: ProposedAction) -> str | None:
    targets = [each for each in (proposed.element, proposed.to) if each is not None]
    asked = situation(run, attempt)
    asked.replay_failure = "a heal" if proposed.replaces else ""
    if not proposed.judged:
        return unasked_for(asked, proposed.action, targets, reveals=proposed.reveals)
    if any(each.id in attempt.excluded for each in targets):
        return "that has led nowhere before"
    if proposed.recording:
        asked.recording.CopyFrom(proposed.recording)
        if why := healing.added_action(run, attempt, proposed):
            return why
    step = _step_words(attempt, asked)
    return beyond_the_step(step, proposed.action, targets, reveals=proposed.reveals)


def _step_words(attempt: Attempt, asked: PlanNextRequest) -> StepWords:
    checks = [*attempt.checks, *(check for task in attempt.ahead for check in task.checks)]
    expected = templates.names(" ".join(map(describe_check, checks)))
    return StepWords(asked, [done.before.screen for done in attempt.performed], expected)


def _another_question(
    run: Run, attempt: Attempt, proposed: ProposedAction, element: Element
) -> str | None:
    recorded = proposed.replaces or ([] if proposed.planned else [proposed.action.target])
    if not (recorded and run.app.screen.HasField("dialog")):
        return None
    shown = (run.values.shown_target(target) for target in recorded)
    question = " ".join(target.fingerprint.question for target in shown).strip()
    context = [run.values.shown(attempt.step.intent), run.last_target.label, *run.last_target.row]
    # A script of version 1 knows only the title of the dialog that an action opened.
    asked = question or run.recorded_dialog
    return another_question(asked, element, run.app.screen, context, whole=bool(question))


def situation(run: Run, attempt: Attempt) -> PlanNextRequest:
    """The step's words, what it has done, and the screen."""
    return PlanNextRequest(
        intent=attempt.step.intent,
        data=attempt.step.data,
        variables=run.values.for_planner(),
        screen=run.app.screen,
        history=[performed.move for performed in attempt.performed],
        finished=run.finished,
        next_intent=_next_intent(run, attempt),
        goal=run.values.redactor.text(run.job.case.goal) if attempt.task.stage == MAIN else "",
    )


def _next_intent(run: Run, attempt: Attempt) -> str:
    """Without what it types, which may be a password, and none that waits for an outcome."""
    intent = next((task.step.intent for task in attempt.ahead if task.step.intent), "")
    may_give_away = Clause.of(intent).says("wait", "type", "set", "becomes")
    if may_give_away or lexicon().means(intent, "log_in"):
        return ""
    return run.values.redactor.text(intent)
