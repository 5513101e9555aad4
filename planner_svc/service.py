"""The planner service's gRPC face."""

import grpc

from planner_svc import rules
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import planner_pb2_grpc


class PlannerService(planner_pb2_grpc.PlannerServiceServicer):
    name = "planner"

    def register(self, server: grpc.aio.Server) -> None:
        planner_pb2_grpc.add_PlannerServiceServicer_to_server(self, server)

    async def close(self) -> None:
        pass

    async def PlanNext(self, request: pb.PlanNextRequest, context: object) -> pb.PlanNextResponse:
        return rules.plan_next(request)

    async def Locate(self, request: pb.LocateRequest, context: object) -> pb.LocateResponse:
        return rules.locate(request)

    async def Compile(self, request: pb.CompileRequest, context: object) -> pb.CompileResponse:
        return rules.compile_sentence(request)

    async def SplitGoal(
        self, request: pb.SplitGoalRequest, context: object
    ) -> pb.SplitGoalResponse:
        return rules.split_goal(request)
