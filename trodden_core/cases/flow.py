"""Walks a case's nested steps, names its stages, and marks recorded steps that need no action."""

from collections.abc import Iterable, Iterator

from trodden_core.v1.case_pb2 import Case, Step
from trodden_core.v1.script_pb2 import ScriptStep

SETUP, MAIN, TEARDOWN = "set-up", "", "tear-down"
DIGEST_LENGTH = 8
"""Of the part of a script step's digest that stands for the step's text."""
IDLE = "/idle"
"""Marks an intent that needed no action, as opening the page that already shows does."""


def walk(case: Case) -> Iterator[Step]:
    """Every step in the order in which it is written, which is also its script's."""
    return descend([*case.setup, *case.steps, *case.teardown])


def descend(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.WhichOneof("control"):
            yield from descend([*body_of(step), *step.branch.otherwise])


def body_of(step: Step) -> list[Step]:
    return [*step.branch.then, *step.loop.steps, *step.session.steps]


def left_out(recorded: ScriptStep) -> ScriptStep:
    """The step without its actions, in a form that is replayed all the same."""
    digest = recorded.digest and recorded.digest[:DIGEST_LENGTH] + IDLE
    return ScriptStep(intent=recorded.intent, digest=digest, checks=recorded.checks)
