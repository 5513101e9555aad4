"""The two exceptions that end a step: a failure, and an unreachable device or service."""

from collections.abc import Sequence
from enum import Enum, auto

from trodden_core.v1.action_pb2 import Action


class Cause(Enum):
    """What kind of thing went wrong, for triage."""

    CRASH = auto()
    LEFT_THE_APP = auto()
    CHECK = auto()
    NO_BASELINE = auto()
    NOT_PLANNED = auto()
    BAD_SELECTOR = auto()
    TARGET_GONE = auto()
    TARGET_UNUSABLE = auto()
    NO_EFFECT = auto()
    OTHER_EFFECT = auto()
    WRONG_VALUE = auto()
    HEALED = auto()
    UNREVIEWED = auto()
    REPLY = auto()


class StepFailure(Exception):
    """The step could not be carried out, or what it asserts did not hold."""

    def __init__(self, cause: Cause, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.cause = cause
        self.candidates = candidates
        self.exact_steps: Sequence[Action] = ()
        """What a person might write in the step's place."""


class NeedsJudgement(StepFailure):
    """The step may well be right, and takes more than reading its names off one screen."""

    def __init__(self, reason: str, candidates: Sequence[str] = ()) -> None:
        advice = "this is a step for a model (--model-url), or write it as exact steps"
        super().__init__(Cause.NOT_PLANNED, f"{reason}; {advice}", candidates)


class Blocked(Exception):
    """A device, app address, service or model could not be reached."""
