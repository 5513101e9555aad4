"""The planner service's gRPC methods: the rules answer first, and a model on request."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

import grpc

from planner_svc import rules
from planner_svc.rules.checking import certainty
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.masked_text import MAX_LENGTH
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import planner_pb2_grpc

if TYPE_CHECKING:
    from planner_svc.model.planner import ModelPlanner

Reply = TypeVar("Reply")


class PlannerService(planner_pb2_grpc.PlannerServiceServicer):
    """Without a `ModelPlanner`, only the rules plan."""

    name = "planner"

    def __init__(self, model: "ModelPlanner | None" = None) -> None:
        self._model = model

    def register(self, server: grpc.aio.Server) -> None:
        planner_pb2_grpc.add_PlannerServiceServicer_to_server(self, server)

    async def close(self) -> None:
        if self._model:
            await self._model.close()

    async def PlanNext(self, request: pb.PlanNextRequest, context: object) -> pb.PlanNextResponse:
        decision = rules.plan_next(request)
        if self._model and len(request.intent) <= MAX_LENGTH:
            decision.model_may_know = True
            if not (self._model.after_rules and certainty.is_sure(request, decision.proposal)):
                decision.abstain.SetInParent()
                decision.reason = "the rules are not sure of the step"
        return decision

    async def PlanWithModel(self, request: pb.PlanNextRequest, context: object) -> pb.ModelPlan:
        if not self._model:
            raise ServiceError(grpc.StatusCode.UNAVAILABLE, "the planner has no model")
        return await _or_unavailable(self._model.plan(request))

    async def Locate(self, request: pb.LocateRequest, context: object) -> pb.LocateResponse:
        if self._model and request.ask_model:
            return await _or_unavailable(self._model.locate(request))
        reply = rules.locate(request)
        reply.model_may_know = bool(self._model)
        reply.guess = reply.model_may_know and not certainty.is_literal_subject(request, reply)
        return reply

    async def Compile(self, request: pb.CompileRequest, context: object) -> pb.CompileResponse:
        if self._model and request.ask_model:
            return await _or_unavailable(self._model.compile_sentence(request))
        reply = rules.compile_sentence(request)
        if self._model and not (reply.checks and certainty.is_literal_sentence(request.sentence)):
            reply.model_may_know = True
        return reply

    async def SplitGoal(
        self, request: pb.SplitGoalRequest, context: object
    ) -> pb.SplitGoalResponse:
        reply = rules.split_goal(request)
        if len(request.goal) > MAX_LENGTH:
            return reply
        if self._model and not (
            reply.steps and certainty.is_literal_split(request.goal, reply.steps)
        ):
            if request.ask_model:
                return await _or_unavailable(self._model.split_goal(request))
            reply.model_may_know = True
        if not reply.steps:
            reply.clauses.extend(clauses.split(request.goal))
        return reply

    async def DraftCase(
        self, request: pb.DraftCaseRequest, context: object
    ) -> pb.DraftCaseResponse:
        if not self._model:
            return pb.DraftCaseResponse(problem="drafting needs a model")
        from planner_svc.endpoint import UnusableAnswer

        try:
            return await _or_unavailable(self._model.draft_case(request), but=UnusableAnswer)
        except UnusableAnswer as error:
            return pb.DraftCaseResponse(problem=str(error))

    async def Suggest(self, request: pb.SuggestRequest, context: object) -> pb.SuggestResponse:
        if not self._model:
            return pb.SuggestResponse()
        return await _or_unavailable(self._model.suggest(request))


async def _or_unavailable(reply: Awaitable[Reply], but: type[Exception] | tuple[()] = ()) -> Reply:
    from planner_svc.endpoint import ModelError

    try:
        return await reply
    except ModelError as error:
        if isinstance(error, but):
            raise
        raise ServiceError(grpc.StatusCode.UNAVAILABLE, str(error)) from None
