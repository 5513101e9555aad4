"""Gives every served call a check of its token, a span, a log line, metrics and a status code."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, nullcontext
from typing import Any

import grpc
from opentelemetry.trace import INVALID_SPAN, SpanKind, StatusCode

from trodden_core.rpc.security import EMBEDDED, Security, remote_caller
from trodden_core.rpc.telemetry import RPC_IN_FLIGHT, RPC_SECONDS, span

_log = logging.getLogger("trodden_core.interceptor")  # Users filter their logs by this name.
# Details travel in a header, and gRPC drops a call whose headers pass 8 KiB.
_MAX_DETAILS = 800
# The service has answered, say that its model is down, so asking again would only repeat its work.
_DO_NOT_RETRY = (("grpc-retry-pushback-ms", "-1"),)
_ROUTINE = ("/Heartbeat", "/ListDevices")
"""The pool makes these every few seconds, which would drown the traces and the log."""

ErrorCodes = dict[type[Exception], grpc.StatusCode]
"""A service's own exceptions, and the status with which each ends a call."""


class ServiceError(Exception):
    """Ends a call with this status."""

    def __init__(self, code: grpc.StatusCode, details: str) -> None:
        super().__init__(details)
        self.code = code


class CallInterceptor(grpc.aio.ServerInterceptor):
    def __init__(self, service: str, security: Security | None, codes: ErrorCodes) -> None:
        """An embedded service has no `security`, and answers only its own process."""
        self._service, self._deployed, self._codes = service, security is not None, codes
        self._security = security or Security(EMBEDDED)
        self._in_flight = RPC_IN_FLIGHT.labels(service)

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        handler = await continuation(handler_call_details)
        method = handler_call_details.method.removeprefix("/")
        if handler is None or method.startswith("grpc.health."):
            return handler
        metadata = dict(handler_call_details.invocation_metadata or ())
        # Whoever registers a device agent is sent the services' token and other users' secrets.
        for_users = self._service == "executor" and not method.endswith("/Heartbeat")
        if why := self._security.objection(metadata.get("authorization", ""), for_users=for_users):
            return self._refusal(method, why)
        if not method.startswith("trodden_core."):
            return handler
        parent = metadata.get("traceparent", "")

        async def reply(request: Any, context: Any) -> Any:
            async with self._call(method, context, parent):
                return await (handler.unary_unary or handler.stream_unary)(request, context)

        async def stream(request: Any, context: Any) -> None:
            answer = handler.unary_stream or handler.stream_stream
            async with (
                self._call(method, context, parent),
                aclosing(answer(request, context)) as responses,
            ):
                async for response in responses:
                    await context.write(response)

        codecs = (handler.request_deserializer, handler.response_serializer)
        if handler.response_streaming and handler.request_streaming:
            return grpc.stream_stream_rpc_method_handler(stream, *codecs)
        if handler.response_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        if handler.request_streaming:
            return grpc.stream_unary_rpc_method_handler(reply, *codecs)
        return grpc.unary_unary_rpc_method_handler(reply, *codecs)

    def _refusal(self, method: str, why: str) -> Any:
        async def refuse(requests: Any, context: Any) -> None:
            code = grpc.StatusCode.UNAUTHENTICATED
            self._note(method, code, 0, peer=context.peer())
            await context.abort(code, f"the {self._service} service refused the call: {why}")

        # As a stream, so that a stranger's message is never read.
        return grpc.stream_stream_rpc_method_handler(refuse)

    @asynccontextmanager
    async def _call(self, method: str, context: Any, parent: str) -> AsyncIterator[None]:
        started, code, details = time.perf_counter(), grpc.StatusCode.OK, ""
        remote_caller.set(self._deployed)
        traced = span(self._service, method, parent, SpanKind.SERVER)
        with (
            nullcontext(INVALID_SPAN) if method.endswith(_ROUTINE) else traced as served,
            self._in_flight.track_inprogress(),
        ):
            try:
                yield
            except ServiceError as error:
                code, details = error.code, str(error)
            except tuple(self._codes) as error:
                code = next(self._codes[kind] for kind in self._codes if isinstance(error, kind))
                details = str(error)
            except asyncio.CancelledError:
                code = grpc.StatusCode.CANCELLED
                raise
            except Exception as error:
                _log.exception("%s failed", method)
                code, details = grpc.StatusCode.INTERNAL, f"{method} raised {type(error).__name__}"
            finally:
                self._note(method, code, time.perf_counter() - started)
                served.set_attributes(
                    {
                        "rpc.system.name": "grpc",
                        "rpc.method": method.lstrip("/"),
                        "rpc.status_code": code.name,
                        "rpc.grpc.status_code": code.value[0],
                    }
                )
                if code is not grpc.StatusCode.OK:
                    served.set_status(StatusCode.ERROR)
        if code is not grpc.StatusCode.OK:
            await context.abort(code, details[:_MAX_DETAILS], _DO_NOT_RETRY)

    def _note(self, method: str, code: grpc.StatusCode, seconds: float, **more: str) -> None:
        """A status's details may quote the case, so only its code is kept."""
        name = method.rpartition("/")[2]
        RPC_SECONDS.labels(self._service, name, code.name).observe(seconds)
        if self._deployed:
            fields = {"method": name, "code": code.name, "ms": round(seconds * 1000, 1), **more}
            level = logging.DEBUG if method.endswith(_ROUTINE) else logging.INFO
            if code not in (grpc.StatusCode.OK, grpc.StatusCode.CANCELLED):
                level = logging.WARNING
            _log.log(level, "call", extra={"fields": fields})
