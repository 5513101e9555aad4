"""Builds each of the four services, and runs one as a process of its own."""

import asyncio
import signal
from dataclasses import dataclass

from prometheus_client import start_http_server

from executor_svc.peers import Addresses
from trodden.errors import InputError
from trodden.home import home
from trodden.models import ladder_for
from trodden_core.lexicon import LexiconError, lexicon
from trodden_core.serving import AddressError, Service, serving
from trodden_core.telemetry import flush_traces


@dataclass(frozen=True)
class Wiring:
    """What the services need to find: the executor its peers, the planner its model."""

    peers: Addresses | None = None
    model_url: str | None = None
    model: str | None = None


def build(name: str, wiring: Wiring) -> Service:
    """Imports only the service that is asked for."""
    if name == "device":
        from device_agent.service import DeviceService

        return DeviceService()
    try:
        lexicon()
    except LexiconError as error:
        raise InputError(str(error)) from None
    if name == "perception":
        from perception_svc.service import PerceptionService

        return PerceptionService()
    if name == "planner":
        from planner_svc.service import PlannerService

        return PlannerService(
            ladder_for(wiring.model_url, wiring.model) if wiring.model_url else None
        )
    from executor_svc.service import ExecutorService

    assert wiring.peers is not None
    return ExecutorService(wiring.peers, home() / "store.db")  # type: ignore[abstract]


def serve_alone(name: str, wiring: Wiring, listen: str, metrics: str, grace: float) -> None:
    host, _, port = metrics.rpartition(":")
    try:
        exporter, _ = start_http_server(int(port), host.strip("[]") or "127.0.0.1")
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(f"cannot serve metrics on {metrics}: {error}") from None

    async def serve() -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with serving(build(name, wiring), listen, grace) as address:
            scrape = f"http://{host or '127.0.0.1'}:{exporter.server_port}/metrics"
            print(f"{name} listens on {address}; metrics at {scrape}", flush=True)
            await stop.wait()

    try:
        asyncio.run(serve())
    except AddressError as error:
        raise InputError(str(error)) from None
    finally:
        exporter.shutdown()
        flush_traces()
