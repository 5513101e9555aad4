"""Runs one service as a process of its own."""

import asyncio
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from prometheus_client import start_http_server

from trodden.errors import InputError
from trodden.hosting.services import Wiring, build
from trodden.hosting.vllm import serve_model
from trodden_core.rpc.logs import start_logging
from trodden_core.rpc.security import Security, SettingError
from trodden_core.rpc.serving import Exposure, is_loopback, serving
from trodden_core.rpc.telemetry import CERTIFICATE_EXPIRY, flush_traces, start_tracing


@dataclass(frozen=True)
class Listening:
    address: str
    metrics: str
    health: str | None
    allow_unauthenticated: bool
    max_connection_age: float
    grace: float


def serve_alone(name: str, wiring: Wiring, how: Listening) -> None:
    async def serve(exposure: Exposure, scrape: str) -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with serving(build(name, wiring), how.address, how.grace, exposure) as address:
            print(f"{name} listens on {address}; metrics at {scrape}", flush=True)
            await stop.wait()

    try:
        start_logging(name)
        start_tracing(name)
        if name == "device":
            from trodden_core.allowed_hosts import AllowedHosts

            AllowedHosts.from_environment()  # Or a mistake in it would show only at the first run.
        exposure = Exposure(
            Security(), how.allow_unauthenticated, how.health, how.max_connection_age
        )
        if exposure.security.certificates().chain:
            CERTIFICATE_EXPIRY.labels(name).set_function(lambda: _expiry(exposure.security))
        with _metrics_served(how.metrics) as scrape:
            asyncio.run(serve(exposure, scrape))
    except (SettingError, OSError) as error:
        raise InputError(str(error)) from None
    finally:
        flush_traces()


def serve_vllm(model: str | None, address: str, allow_unauthenticated: bool) -> NoReturn:
    keyed = os.environ.get("TRODDEN_MODEL_API_KEY") or os.environ.get("VLLM_API_KEY")
    named = address.rpartition(":")[0]
    if named and not (keyed or allow_unauthenticated or is_loopback(address)):
        raise InputError(
            f"will not serve a model on {address} with no authentication. "
            "Set TRODDEN_MODEL_API_KEY, or give --allow-unauthenticated"
        )
    serve_model(model, address)


def _expiry(security: Security) -> float:
    from cryptography.x509 import load_pem_x509_certificate

    return load_pem_x509_certificate(security.certificates().chain).not_valid_after_utc.timestamp()


@contextmanager
def _metrics_served(address: str) -> Iterator[str]:
    host, _, port = address.rpartition(":")
    try:
        exporter, _ = start_http_server(int(port), host.strip("[]") or "127.0.0.1")
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(f"cannot serve metrics on {address}: {error}") from None
    try:
        yield f"http://{host or '127.0.0.1'}:{exporter.server_port}/metrics"
    finally:
        exporter.shutdown()
