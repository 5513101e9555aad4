from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from trodden.cli import flags


class Name(StrEnum):
    EXECUTOR = "executor"
    DEVICE = "device"
    PERCEPTION = "perception"
    PLANNER = "planner"
    MODEL = "model"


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
    model_url: flags.ModelUrl = None,
    model: flags.Model = None,
) -> None:
    """Run one service by itself, until SIGTERM or Ctrl-C. `model` starts vLLM."""
    if name is Name.MODEL:
        from trodden.models import serve_model

        serve_model(model, listen or "127.0.0.1:8000")
    from executor_svc.peers import Addresses
    from trodden.services import Wiring, serve_alone

    position = list(Name).index(name)
    serve_alone(
        name,
        Wiring(Addresses(device_agent, perception, planner), model_url, model),
        listen or f"127.0.0.1:{50051 + position}",
        metrics or f"127.0.0.1:{9461 + position}",
        grace,
    )
