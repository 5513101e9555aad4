"""Asks a model for the next action of a step."""

from planner_svc.model import prompts, schemas
from planner_svc.model.client import Answer, Model, Question
from planner_svc.model.next_target import PendingTask
from planner_svc.model.options import NONE, Option, options
from planner_svc.model.price_ranking import is_ranked
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain
from trodden_core.v1.planner_pb2 import Proposal, Usage


async def choose(model: Model, step: StepContext, pending: PendingTask, usage: Usage) -> Decision:
    offered = options(step, pending)
    if is_ranked(pending):
        offered = {name: option for name, option in offered.items() if option.may_lead}
    only_ways = is_ranked(pending) or not any(option.may_finish for option in offered.values())
    if not offered or (only_ways and step.request.budget == 1):
        return abstain("no control is safe to offer to the model")
    controls, reasons = [*offered, NONE], [prompts.IS_IT, prompts.LEADS, prompts.NOTHING]
    # A goal's first turn is harmless and can be taken back, and a weak model would never take one.
    if step.request.goal and only_ways and not step.opened and not step.request.replay_failure:
        controls, reasons = list(offered), [prompts.LEADS]
    schema = schemas.record(control=schemas.one_of(controls), reason=schemas.one_of(reasons))
    text = prompts.situation(step.request, pending.text, offered)
    question = Question(prompts.INSTRUCTIONS, prompts.EXAMPLES, text, schema, max_tokens=160)
    return decision_for(await model.ask(question, usage), offered, pending, model, only_ways)


def decision_for(
    answer: Answer, offered: dict[str, Option], pending: PendingTask, model: Model, only_ways: bool
) -> Decision:
    name, reason = answer.fields["control"], answer.fields["reason"]
    if name == NONE or reason == prompts.NOTHING:
        return abstain("the model found nothing that fits")
    option = offered[name]
    may_finish = option.may_finish and not only_ways
    finishes = may_finish and (reason == prompts.IS_IT or not option.may_lead)
    confidence = answer.confidence("control", "reason", [*offered, NONE])
    if finishes and (confidence < model.settings.model_confidence or reason != prompts.IS_IT):
        return abstain(f'the model is not sure of "{name}"')
    proposal = Proposal(
        action=option.action,
        element=option.element,
        reveals=not finishes,
        last=finishes and pending.last,
    )
    relation = "fits" if finishes else "may lead to"
    return Decision(
        proposal=proposal, reason=f'"{name}" {relation} "{pending.words}" (p = {confidence:.2f})'
    )
