"""Serves one service with health checks, reflection and a graceful stop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from trodden_core.channels import OPTIONS
from trodden_core.interceptor import CallInterceptor
from trodden_core.telemetry import MODEL_CALLS


class Service(Protocol):
    name: str
    """"device", "perception", "planner" or "executor"."""

    def register(self, server: grpc.aio.Server) -> None: ...

    async def close(self) -> None: ...


class AddressError(OSError):
    """A service cannot listen where it was told to."""


@asynccontextmanager
async def serving(service: Service, address: str, grace: float = 0) -> AsyncIterator[str]:
    """Serve until the block ends, then give calls in flight `grace` seconds. Yields the address."""
    server = grpc.aio.server(
        interceptors=[CallInterceptor(service.name)], options=[*OPTIONS, ("grpc.so_reuseport", 0)]
    )
    service.register(server)
    contract = f"trodden_core.v1.{service.name.title()}Service"
    status = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    reflection.enable_server_reflection(
        [contract, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    MODEL_CALLS.labels(service.name)
    try:
        port = server.add_insecure_port(address)
    except RuntimeError as error:
        await service.close()
        raise AddressError(f"cannot listen on {address}: it is taken or malformed") from error
    await server.start()
    await status.set(contract, health_pb2.HealthCheckResponse.SERVING)
    try:
        yield address if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"
    finally:
        await status.enter_graceful_shutdown()
        await server.stop(grace)
        await service.close()
