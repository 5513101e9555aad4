"""A case's steps, however deep they stand in branches and loops."""

from collections.abc import Iterable, Iterator

from trodden_core.v1.case_pb2 import Case, Step


def walk(case: Case) -> Iterator[Step]:
    """Every step in the order in which it is written, which is also its script's."""
    return descend([*case.setup, *case.steps, *case.teardown])


def descend(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.WhichOneof("control"):
            yield from descend([*step.branch.then, *step.branch.otherwise, *step.loop.steps])
