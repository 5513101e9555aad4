"""The planner service's gRPC methods."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

import grpc

from planner_svc import rules
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.masked_text import MAX_LENGTH
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import planner_pb2_grpc

if TYPE_CHECKING:
    from planner_svc.fallback import FallbackPlanner

Reply = TypeVar("Reply")


class PlannerService(planner_pb2_grpc.PlannerServiceServicer):
    """Without a `FallbackPlanner`, only the rules plan."""

    name = "planner"

    def __init__(self, planner: "FallbackPlanner | None" = None) -> None:
        self._planner = planner

    def register(self, server: grpc.aio.Server) -> None:
        planner_pb2_grpc.add_PlannerServiceServicer_to_server(self, server)

    async def close(self) -> None:
        if self._planner:
            await self._planner.close()

    async def PlanNext(self, request: pb.PlanNextRequest, context: object) -> pb.PlanNextResponse:
        if self._planner:
            return await _or_unavailable(self._planner.plan_next(request))
        return rules.plan_next(request)

    async def Locate(self, request: pb.LocateRequest, context: object) -> pb.LocateResponse:
        # What an assertion is about decides a verdict, so no model has a say in it.
        return rules.locate(request)

    async def Compile(self, request: pb.CompileRequest, context: object) -> pb.CompileResponse:
        if self._planner:
            return await _or_unavailable(self._planner.compile_sentence(request))
        return rules.compile_sentence(request)

    async def SplitGoal(
        self, request: pb.SplitGoalRequest, context: object
    ) -> pb.SplitGoalResponse:
        if self._planner:
            reply = await _or_unavailable(self._planner.split_goal(request))
        else:
            reply = rules.split_goal(request)
        if not reply.steps and len(request.goal) <= MAX_LENGTH:
            reply.clauses.extend(clauses.split(request.goal))
        return reply

    async def DraftCase(
        self, request: pb.DraftCaseRequest, context: object
    ) -> pb.DraftCaseResponse:
        from planner_svc.model.drafts import Undraftable

        if not self._planner:
            return pb.DraftCaseResponse(problem="drafting needs a model")
        try:
            draft = self._planner.draft_case(request.requirement, request.data, pb.Usage())
            return pb.DraftCaseResponse(case=await _or_unavailable(draft))
        except Undraftable as problem:
            return pb.DraftCaseResponse(problem=str(problem))

    async def Suggest(self, request: pb.SuggestRequest, context: object) -> pb.SuggestResponse:
        if self._planner:
            return await _or_unavailable(self._planner.suggest(request))
        return pb.SuggestResponse()


async def _or_unavailable(reply: Awaitable[Reply]) -> Reply:
    from planner_svc.model.client import ModelError

    try:
        return await reply
    except ModelError as error:
        raise ServiceError(grpc.StatusCode.UNAVAILABLE, str(error)) from None
