"""`trodden serve`: runs one service by itself, or vLLM."""

from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, Option

from trodden.cli.flags import flags


class Name(StrEnum):
    EXECUTOR = "executor"
    DEVICE = "device"
    PERCEPTION = "perception"
    PLANNER = "planner"
    MODEL = "model"


@flags("model_url model_name")
def serve(
    name: Annotated[Name, Argument(metavar="executor|device|perception|planner|model")],
    listen: Annotated[
        str | None,
        Option(
            metavar="HOST:PORT",
            envvar="TRODDEN_LISTEN",
            help="Default: 127.0.0.1, ports 50051 to 50054 in the order above; 8000 for model.",
        ),
    ] = None,
    metrics: Annotated[
        str | None,
        Option(
            metavar="HOST:PORT",
            envvar="TRODDEN_METRICS",
            help="Where Prometheus scrapes. Default: 127.0.0.1, ports 9461 to 9464.",
        ),
    ] = None,
    health: Annotated[
        str | None,
        Option(
            metavar="HOST:PORT",
            envvar="TRODDEN_HEALTH",
            help="Also answer health checks here, without TLS, as Kubernetes's probes need.",
        ),
    ] = None,
    allow_unauthenticated: Annotated[
        bool,
        Option(
            "--allow-unauthenticated",
            envvar="TRODDEN_ALLOW_UNAUTHENTICATED",
            help="Listen beyond loopback although neither a token nor a client CA is set.",
        ),
    ] = False,
    max_connection_age: Annotated[
        float,
        Option(
            metavar="SECONDS",
            envvar="TRODDEN_MAX_CONNECTION_AGE",
            min=0.1,
            max=86400,
            help="How soon the callers of a planner or perception service find new replicas.",
        ),
    ] = 30,
    device_agent: Annotated[
        str, Option(metavar="HOST:PORT", envvar="TRODDEN_DEVICE_AGENT", help="For the executor.")
    ] = "127.0.0.1:50052",
    perception: Annotated[
        str, Option(metavar="HOST:PORT", envvar="TRODDEN_PERCEPTION", help="For the executor.")
    ] = "127.0.0.1:50053",
    planner: Annotated[
        str, Option(metavar="HOST:PORT", envvar="TRODDEN_PLANNER", help="For the executor.")
    ] = "127.0.0.1:50054",
    grace: Annotated[
        float, Option(metavar="SECONDS", help="How long calls in flight may go on after SIGTERM.")
    ] = 25,
    **given: Any,
) -> None:
    """Run one service by itself, until SIGTERM or Ctrl-C. `model` starts vLLM.

    TRODDEN_TOKEN and TRODDEN_TLS_CERT with TRODDEN_TLS_KEY protect it; see docs/security.md.
    """
    from trodden.hosting import server

    model_url, model = given["model_url"], given["model_name"]
    if name is Name.MODEL:
        server.serve_vllm(model, listen or "127.0.0.1:8000", allow_unauthenticated)
    from trodden.hosting.services import Wiring

    position = list(Name).index(name)
    server.serve_alone(
        name,
        Wiring(
            {"device": device_agent, "perception": perception, "planner": planner}, model_url, model
        ),
        server.Listening(
            address=listen or f"127.0.0.1:{50051 + position}",
            metrics=metrics or f"127.0.0.1:{9461 + position}",
            health=health,
            allow_unauthenticated=allow_unauthenticated,
            max_connection_age=max_connection_age,
            grace=grace,
        ),
    )
