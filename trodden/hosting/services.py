"""Builds each of the four services."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from trodden.errors import InputError
from trodden.home import home
from trodden_core.lexicon import LexiconError, lexicon

if TYPE_CHECKING:
    from executor_svc.runs.setup import Setup
    from planner_svc.model.planner import ModelPlanner
    from planner_svc.settings import ModelSettings
    from trodden_core.rpc.serving import Service

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Wiring:
    """What the services need to find: the executor its peers, the planner its model."""

    peers: Mapping[str, str] = field(default_factory=dict)
    """The addresses of "device", "perception" and "planner"."""
    model_url: str | None = None
    model: str | None = None
    embedded: "Setup | None" = None
    """Given to an executor inside a command, which takes no deployment's settings."""


def build(name: str, wiring: Wiring) -> "Service":
    """Imports only the service that is asked for."""
    if name == "device":
        return _device_agent()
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
            model_planner(wiring.model_url, wiring.model) if wiring.model_url else None
        )
    return _executor(wiring)


def model_planner(url: str, name: str | None = None) -> "ModelPlanner":
    from planner_svc.model.planner import ModelPlanner

    return ModelPlanner(model_settings(url, name))


def model_settings(url: str, name: str | None) -> "ModelSettings":
    from planner_svc.settings import ModelSettings

    given: dict[str, Any] = {"model_url": url, **({"model": name} if name else {})}
    return read_settings(lambda: ModelSettings(**given))


def _device_agent() -> "Service":
    from device_agent.service import DeviceService
    from device_agent.settings import AgentSettings

    settings = read_settings(AgentSettings)
    return DeviceService(settings.offer(), settings.membership())


def _executor(wiring: Wiring) -> "Service":
    from executor_svc.peers import Addresses
    from executor_svc.service import ExecutorService

    peers = Addresses(**wiring.peers)
    if wiring.embedded:
        return ExecutorService(peers, wiring.embedded)
    from executor_svc.runs.settings import ExecutorSettings

    return ExecutorService(peers, read_settings(ExecutorSettings).setup(home()))


def read_settings(read: Callable[[], Settings]) -> Settings:
    """A bad one is named without its value, which may be a secret."""
    from pydantic import ValidationError

    try:
        return read()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        raise InputError(f"TRODDEN_{str(problem['loc'][0]).upper()}: {cause}") from None
