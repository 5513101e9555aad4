"""Gives every served call a span, a latency sample and a meaningful status code."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from typing import Any

import grpc
from opentelemetry.trace import SpanKind, StatusCode

from trodden_core.telemetry import RPC_SECONDS, caller_context, tracer

_log = logging.getLogger(__name__)
# Details travel in a header, and gRPC drops a call whose headers pass 8 KiB.
_MAX_DETAILS = 800


class ServiceError(Exception):
    """Ends a call with this status."""

    def __init__(self, code: grpc.StatusCode, details: str) -> None:
        super().__init__(details)
        self.code = code


class CallInterceptor(grpc.aio.ServerInterceptor):
    def __init__(self, service: str) -> None:
        self._service = service

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        handler = await continuation(handler_call_details)
        method = handler_call_details.method.removeprefix("/")
        if handler is None or not method.startswith("trodden_core."):
            return handler

        async def reply(request: Any, context: Any) -> Any:
            async with self._call(method, context):
                return await (handler.unary_unary or handler.stream_unary)(request, context)

        async def stream(request: Any, context: Any) -> None:
            async with (
                self._call(method, context),
                aclosing(handler.unary_stream(request, context)) as responses,
            ):
                async for response in responses:
                    await context.write(response)

        codecs = (handler.request_deserializer, handler.response_serializer)
        if handler.response_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        if handler.request_streaming:
            return grpc.stream_unary_rpc_method_handler(reply, *codecs)
        return grpc.unary_unary_rpc_method_handler(reply, *codecs)

    @asynccontextmanager
    async def _call(self, method: str, context: Any) -> AsyncIterator[None]:
        started, code, details = time.perf_counter(), grpc.StatusCode.OK, ""
        parent = caller_context(context.invocation_metadata())
        with tracer(self._service).start_as_current_span(method, parent, SpanKind.SERVER) as span:
            try:
                yield
            except ServiceError as error:
                code, details = error.code, str(error)
            except asyncio.CancelledError:
                code = grpc.StatusCode.CANCELLED
                raise
            except Exception as error:
                _log.exception("%s failed", method)
                code, details = grpc.StatusCode.INTERNAL, f"{method} raised {type(error).__name__}"
            finally:
                labels = (self._service, method.rpartition("/")[2], code.name)
                RPC_SECONDS.labels(*labels).observe(time.perf_counter() - started)
                span.set_attribute("rpc.grpc.status_code", code.value[0])
                if code is not grpc.StatusCode.OK:
                    span.set_status(StatusCode.ERROR)
        if code is not grpc.StatusCode.OK:
            await context.abort(code, details[:_MAX_DETAILS])
