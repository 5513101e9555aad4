"""Plans by the rules, and falls back to the small, the large and the vision model in turn."""

from collections.abc import Sequence
from contextlib import suppress

from planner_svc import rules
from planner_svc.goals.reading import split_goal
from planner_svc.model import actions, drafts, price_ranking, sentences, suggestions, vision
from planner_svc.model.client import Model, ModelError
from planner_svc.model.next_target import PendingTask, is_ruled_out, pending_task
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain
from planner_svc.settings import ModelSettings
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.case_pb2 import Case

_KEPT_FOR_THE_MODEL = 3
"""Actions of a step's budget that the rules may not spend on looking around."""


class FallbackPlanner:
    """The planner when it has a model. Its methods raise `ModelError`."""

    def __init__(self, settings: ModelSettings) -> None:
        self._rules = settings.rules
        self._large = Model(str(settings.model_url), settings.model, pb.RUNG_MODEL, settings)
        self._small: Model | None = None
        if settings.small_model or settings.small_model_url:
            url = str(settings.small_model_url or settings.model_url)
            self._small = Model(url, settings.small_model, pb.RUNG_SMALL_MODEL, settings)
        self._vision: Model | None = None
        if settings.vision_model or settings.vision_model_url:
            url = str(settings.vision_model_url or settings.model_url)
            self._vision = Model(url, settings.vision_model, pb.RUNG_SCREENSHOT, settings)

    async def close(self) -> None:
        for model in filter(None, (self._small, self._large, self._vision)):
            await model.close()

    async def plan_next(self, request: pb.PlanNextRequest) -> Decision:
        decision, step = rules.plan_next(request), StepContext(request)
        pending = pending_task(step)
        if pending is None:
            return decision
        if price_ranking.is_ranked(pending):
            decision = price_ranking.rank(step, pending)
            decision.rung = pb.RUNG_RULES
        elif not self._rules and not decision.HasField("done"):
            decision = abstain("the rules are off")
        elif decision.proposal.reveals and request.budget <= _KEPT_FOR_THE_MODEL:
            decision = abstain(f'nothing that was looked at surely fits "{pending.words}"')
        if not decision.HasField("abstain") or decision.abstain.ambiguous:
            return decision
        if request.screen.blank or request.screen.loading or is_ruled_out(step, pending):
            return decision
        if not request.ask_model:
            decision.abstain.model_may_know = True
            return decision
        chosen = await self._choose(step, pending)
        if chosen.HasField("abstain"):
            chosen.abstain.CopyFrom(decision.abstain)
            chosen.abstain.wants_picture = bool(self._vision) and not request.HasField("picture")
            chosen.reason = f"{decision.reason}, and {chosen.reason}"
        return chosen

    async def _choose(self, step: StepContext, pending: PendingTask) -> Decision:
        usage, request = pb.Usage(), step.request
        vision_first = bool(self._vision) and vision.is_mostly_unknown(step.screen)
        if self._vision and request.picture:
            decision = await vision.choose(self._vision, step, pending, usage)
            decision.rung = self._vision.rung
        elif vision_first == request.HasField("picture"):
            # Names are read once: first, or else when no picture was to be had.
            decision = await self._by_names(step, pending, usage)
        else:
            decision = abstain("there is no screenshot for the model")
        decision.usage.CopyFrom(usage)
        return decision

    async def _by_names(self, step: StepContext, pending: PendingTask, usage: pb.Usage) -> Decision:
        decision, model = Decision(), self._small
        if model:
            with suppress(ModelError):
                decision = await actions.choose(model, step, pending, usage)
        if not model or not decision.HasField("proposal"):
            model = self._large
            decision = await actions.choose(model, step, pending, usage)
        decision.rung = model.rung
        return decision

    async def compile_sentence(self, request: pb.CompileRequest) -> pb.CompileResponse:
        response = rules.compile_sentence(request)
        if response.problem and request.ask_model:
            return await sentences.compile_sentence(self._large, request.sentence)
        response.model_may_know = bool(response.problem)
        return response

    async def split_goal(self, request: pb.SplitGoalRequest) -> pb.SplitGoalResponse:
        response = rules.split_goal(request)
        if response.problem and request.ask_model:
            return await split_goal(self._large, request)
        response.model_may_know = bool(response.problem)
        return response

    async def draft_case(self, requirement: str, data: Sequence[str], usage: pb.Usage) -> Case:
        return await drafts.draft_case(self._large, requirement, data, usage)

    async def suggest(self, request: pb.SuggestRequest) -> pb.SuggestResponse:
        return await suggestions.suggest(self._small or self._large, request)
