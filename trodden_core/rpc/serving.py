"""Serves one service with TLS, authentication, health checks, reflection and a graceful stop."""

import ipaddress
import logging
import socket
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from trodden_core.rpc import channels
from trodden_core.rpc.interceptor import CallInterceptor
from trodden_core.rpc.security import Security, SettingError
from trodden_core.rpc.telemetry import MODEL_CALLS

_log = logging.getLogger(__name__)
_OPTIONS = (*channels.OPTIONS, ("grpc.so_reuseport", 0))


class Service(Protocol):
    name: str
    """"device", "perception", "planner" or "executor"."""

    def register(self, server: grpc.aio.Server) -> None: ...

    async def close(self) -> None: ...


@runtime_checkable
class HasBackgroundWork(Protocol):
    """A service with work of its own, beside answering calls."""

    async def start(self, address: str) -> None:
        """Called once the port is bound, and before any call. May raise `OSError`."""

    async def drain(self, grace: float) -> None:
        """Finish that work within `grace` seconds. Calls still come meanwhile."""


class AddressError(OSError):
    """A service cannot listen where it was told to."""


@dataclass(frozen=True)
class Exposure:
    """How a service meets callers from other processes."""

    security: Security = field(default_factory=Security)
    allow_unauthenticated: bool = False
    health: str | None = None
    """A second address, with health checks alone and no TLS: Kubernetes's probes speak none."""
    max_connection_age: float = 30
    """Seconds after which a stateless service's callers reconnect, and so find new replicas."""


@asynccontextmanager
async def serving(
    service: Service, address: str, grace: float = 0, exposure: Exposure | None = None
) -> AsyncIterator[str]:
    """Serve until the block ends, then give calls in flight `grace` seconds. Yields the address.

    Without an exposure the service is embedded: it serves this process alone.
    """
    async with AsyncExitStack() as exits:
        exits.push_async_callback(service.close)
        _require_authentication(address, exposure)
        security = exposure.security if exposure else None
        codes = getattr(service, "error_codes", {})
        server = grpc.aio.server(
            interceptors=[CallInterceptor(service.name, security, codes)],
            options=[*_OPTIONS, *(_network_options(service, exposure) if exposure else ())],
        )
        service.register(server)
        contract = f"trodden_core.v1.{service.name.title()}Service"
        status = health.aio.HealthServicer()
        await status.set("", health_pb2.HealthCheckResponse.NOT_SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(status, server)
        reflection.enable_server_reflection(
            [contract, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )
        MODEL_CALLS.labels(service.name)
        address = _listen(server, address, _credentials(security) if security else None)
        if exposure is None:
            channels.embedded.add(address)
            exits.callback(channels.embedded.discard, address)
        elif exposure.health:
            # It outlives the grace period, or a liveness probe would cut that short.
            await exits.enter_async_context(_answering_probes(status, exposure.health))
        exits.push_async_callback(server.stop, 0)
        if isinstance(service, HasBackgroundWork):
            await service.start(address)
        await server.start()
        for name in ("", contract):
            await status.set(name, health_pb2.HealthCheckResponse.SERVING)
        try:
            yield address
        finally:
            deadline = time.monotonic() + grace
            await status.enter_graceful_shutdown()
            if isinstance(service, HasBackgroundWork):
                await service.drain(grace)
            await server.stop(max(0, deadline - time.monotonic()))


@asynccontextmanager
async def _answering_probes(status: health.aio.HealthServicer, address: str) -> AsyncIterator[None]:
    server = grpc.aio.server(
        options=[("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", 1024)]
    )
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    _log.info("health checks are answered on %s", _listen(server, address))
    await server.start()
    try:
        yield
    finally:
        await server.stop(0)


def is_loopback(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    try:
        found = socket.getaddrinfo(address.rpartition(":")[0].strip("[]"), None)
    except (OSError, UnicodeError):
        return False
    return all(ipaddress.ip_address(entry[4][0]).is_loopback for entry in found)


def _require_authentication(address: str, exposure: Exposure | None) -> None:
    if not address.startswith("unix:") and not address.rpartition(":")[2].isdecimal():
        raise AddressError(f'cannot listen on "{address}": write HOST:PORT')
    if is_loopback(address):
        return
    if not exposure or not (exposure.security.authenticates or exposure.allow_unauthenticated):
        raise AddressError(
            f"will not listen on {address} with no authentication, since anyone who reaches it "
            "could use it. Set TRODDEN_TOKEN or TRODDEN_TLS_CLIENT_CA, or give "
            "--allow-unauthenticated"
        )
    if not exposure.security.certificates().chain:
        _log.warning("%s has no TLS, so tokens and cases' secrets travel in the clear", address)


def _network_options(service: Service, exposure: Exposure) -> list[tuple[str, int]]:
    options = [
        *channels.KEEPALIVE,
        ("grpc.http2.min_ping_interval_without_data_ms", channels.PING_MS // 3),
    ]
    if service.name in channels.STATELESS:
        options.append(("grpc.max_connection_age_ms", round(exposure.max_connection_age * 1000)))
    return options


def _credentials(security: Security) -> grpc.ServerCredentials | None:
    served = security.certificates()
    if served.client_ca and not served.chain:
        raise SettingError("TRODDEN_TLS_CLIENT_CA needs TRODDEN_TLS_CERT and TRODDEN_TLS_KEY")
    if not served.chain:
        return None

    def configuration() -> grpc.ServerCertificateConfiguration:
        return grpc.ssl_server_certificate_configuration(
            [(served.key, served.chain)], served.client_ca or None
        )

    def renewed() -> grpc.ServerCertificateConfiguration | None:
        nonlocal served
        before, served = served, security.certificates()
        return None if served == before else configuration()

    mutual = bool(served.client_ca)
    return grpc.dynamic_ssl_server_credentials(configuration(), renewed, mutual)  # type: ignore[arg-type]


def _listen(
    server: grpc.aio.Server, address: str, credentials: grpc.ServerCredentials | None = None
) -> str:
    try:
        if credentials:
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
    except RuntimeError as error:
        raise AddressError(f"cannot listen on {address}: it is taken or malformed") from error
    return address if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"
