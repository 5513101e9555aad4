"""The policy's entry point: allows or refuses each action before it is sent."""

from executor_svc.context import Attempt, Run
from executor_svc.policy import healing
from executor_svc.policy.plans import unasked_for
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.policy.questions import another_question
from executor_svc.policy.secrets import misplaced_secret
from executor_svc.policy.usability import unusable
from executor_svc.steps.environment import outside_the_app
from trodden_core.cases.flow import MAIN
from trodden_core.datamodel.actions import Trait, has_trait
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
    if proposed.planned:
        targets = [each for each in (element, proposed.to) if each is not None]
        asked = situation(run, attempt)
        asked.replay_failure = "a heal" if proposed.replaces else ""
        if why := unasked_for(
            asked, action, targets, reveals=proposed.reveals, judged=proposed.judged
        ):
            return why
    if why := misplaced_secret(run, attempt, action, element):
        return why
    if element is None:
        return None
    if why := _another_question(run, attempt, proposed, element):
        return why
    if not proposed.replaces:
        return None
    return healing.bad_substitute(
        proposed.replaces, element, run, attempt, reveals=proposed.reveals, by_model=proposed.judged
    )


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
        goal=run.values.redactor.text(run.job.case.goal) if attempt.task.stage == MAIN else "",
    )
