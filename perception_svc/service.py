"""The perception service's gRPC methods."""

import asyncio

import grpc

from perception_svc.building.views import TreeError
from perception_svc.locating.relocate import relocate
from perception_svc.locating.selectors import describe, describe_all, find
from perception_svc.screen import perceive
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import perception_pb2 as pb
from trodden_core.v1 import perception_pb2_grpc
from trodden_core.v1.visual_pb2 import CompareRequest, CompareResponse


class PerceptionService(perception_pb2_grpc.PerceptionServiceServicer):
    name = "perception"

    def register(self, server: grpc.aio.Server) -> None:
        perception_pb2_grpc.add_PerceptionServiceServicer_to_server(self, server)

    async def close(self) -> None:
        pass

    async def Perceive(self, request: pb.PerceiveRequest, context: object) -> pb.PerceiveResponse:
        try:
            return pb.PerceiveResponse(screen=perceive(request.tree))
        except TreeError as error:
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, str(error)) from None

    async def Mark(self, request: pb.MarkRequest, context: object) -> pb.MarkResponse:
        from perception_svc.pixels.model_screenshot import mark

        return await asyncio.to_thread(mark, request)

    async def See(self, request: pb.SeeRequest, context: object) -> pb.SeeResponse:
        return await asyncio.to_thread(_see, request)

    async def Measure(self, request: pb.MeasureRequest, context: object) -> pb.MeasureResponse:
        return await asyncio.to_thread(_measure, request.shot)

    async def ReadNewText(
        self, request: pb.ReadNewTextRequest, context: object
    ) -> pb.ReadNewTextResponse:
        return await asyncio.to_thread(_read_new_text, request)

    async def Compare(self, request: CompareRequest, context: object) -> CompareResponse:
        from perception_svc.comparing.comparison import compare

        return await asyncio.to_thread(compare, request)

    async def Find(self, request: pb.FindRequest, context: object) -> pb.FindResponse:
        return find(request)

    async def Describe(self, request: pb.DescribeRequest, context: object) -> pb.DescribeResponse:
        if request.HasField("region"):
            if not 0 <= request.region < len(request.screen.regions):
                raise ServiceError(
                    grpc.StatusCode.INVALID_ARGUMENT, "the screen has no such region"
                )
        elif not 0 <= request.element < len(request.screen.elements):
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, "the screen has no such element")
        return pb.DescribeResponse(target=describe(request))

    async def DescribeAll(
        self, request: pb.DescribeAllRequest, context: object
    ) -> pb.DescribeAllResponse:
        return describe_all(request.screen)

    async def Nearest(self, request: pb.NearestRequest, context: object) -> pb.NearestResponse:
        from perception_svc.locating.nearest import nearest

        return pb.NearestResponse(selectors=nearest(request))

    async def Relocate(self, request: pb.RelocateRequest, context: object) -> pb.RelocateResponse:
        return relocate(request)


def _see(request: pb.SeeRequest) -> pb.SeeResponse:
    from perception_svc.pixels.gap_filling import fill_gaps
    from perception_svc.pixels.screenshot import ScreenshotError

    plain = request.shot.screen
    if plain.seen or not (plain.width > 0 and plain.height > 0):
        raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, "the screen must be one of Perceive")
    try:
        return pb.SeeResponse(
            screen=fill_gaps(plain, request.shot.screenshot, restless=request.restless)
        )
    except ScreenshotError as error:
        return pb.SeeResponse(screen=plain, problem=str(error))


def _measure(shot: pb.Shot) -> pb.MeasureResponse:
    from perception_svc.pixels.screenshot import Screenshot, ScreenshotError

    try:
        box = Screenshot.of(shot.screenshot, shot.screen).box
    except ScreenshotError as error:
        return pb.MeasureResponse(problem=str(error))
    return pb.MeasureResponse(width=box.right, height=box.bottom)


def _read_new_text(request: pb.ReadNewTextRequest) -> pb.ReadNewTextResponse:
    from perception_svc.pixels.new_text import read_new_text
    from perception_svc.pixels.screenshot import ScreenshotError

    try:
        return pb.ReadNewTextResponse(lines=read_new_text(request.before, request.after))
    except ScreenshotError as error:
        return pb.ReadNewTextResponse(problem=str(error))
