"""An action with its target and its source, as it is given to the policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from trodden_core.v1 import planner_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element, Target


@dataclass(frozen=True)
class ProposedAction:
    """Its texts are templates."""

    action: Action
    rung: planner_pb2.Rung.ValueType
    reason: str
    element: Element | None = None
    to: Element | None = None
    reveals: bool = False
    ends_step: bool = False
    replaces: Sequence[Target] = ()
    """In a heal, the recorded targets that its own may stand for."""
    planned: bool = False
    """A planner proposed it, so the step's words have to allow it."""
    judged: bool = False
    """The executor had asked for a model's answer."""
    recording: planner_pb2.Recording | None = None
    """In a model's heal, what is left of the recorded step."""
