"""The planner that asks models: the small one first, and one that can see when it is needed."""

from contextlib import suppress

from planner_svc.endpoint import Model, ModelError, Models, PicturesRefused
from planner_svc.model import goals, pointing, sentences
from planner_svc.model.acting import Question
from planner_svc.settings import ModelSettings
from trodden_core.v1 import planner_pb2 as pb


class ModelPlanner:
    """Its methods raise `ModelError`."""

    def __init__(self, settings: ModelSettings) -> None:
        self.after_rules = settings.rules
        self._models = Models(settings)
        self._seeing: Model | None = self._models.vision or self._models.large
        if not settings.model_pictures:
            self._seeing = None

    async def close(self) -> None:
        await self._models.close()

    async def plan(self, request: pb.PlanNextRequest) -> pb.ModelPlan:
        usage, question = pb.Usage(), Question(request, offers_picture=bool(self._seeing))
        plan = await self._answer(question, request, usage) if request.ask_model else pb.ModelPlan()
        plan.digest = question.digest
        plan.usage.CopyFrom(usage)
        return plan

    async def _answer(
        self, question: Question, request: pb.PlanNextRequest, usage: pb.Usage
    ) -> pb.ModelPlan:
        small, large = self._models.small, self._models.large
        if request.picture and self._seeing:
            try:
                plan = await question.put_to(self._seeing, usage)
                plan.rung = pb.RUNG_SCREENSHOT
                return plan
            except PicturesRefused:
                self._seeing = None
        if request.picture:
            request.picture = b""
        if small and not (request.refusals or request.HasField("picture")):
            with suppress(ModelError):
                if (plan := await question.put_to(small, usage)).proposals:
                    return plan
        return await question.put_to(large, usage)

    async def locate(self, request: pb.LocateRequest) -> pb.LocateResponse:
        return await pointing.locate(self._models.large, request)

    async def suggest(self, request: pb.SuggestRequest) -> pb.SuggestResponse:
        return await pointing.suggest(self._models.large, request)

    async def compile_sentence(self, request: pb.CompileRequest) -> pb.CompileResponse:
        return await sentences.compile_sentence(self._models.large, request.sentence)

    async def split_goal(self, request: pb.SplitGoalRequest) -> pb.SplitGoalResponse:
        response = pb.SplitGoalResponse()
        names = [variable.name for variable in request.variables if ":" not in variable.name]
        case = await goals.split_goal(self._models.large, request.goal, names, response.usage)
        response.steps.extend(case.steps)
        return response

    async def draft_case(self, request: pb.DraftCaseRequest) -> pb.DraftCaseResponse:
        model = self._models.large
        case = await goals.split_goal(model, request.requirement, request.data, pb.Usage())
        if not any(step.assertions for step in case.steps):
            return pb.DraftCaseResponse(problem="it says nothing that could be checked")
        case.draft = True
        return pb.DraftCaseResponse(case=case)
