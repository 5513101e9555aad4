"""Asks the planner to read a sentence or a goal, and remembers what a model made of it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.tasks import Task
from trodden_core.v1 import planner_pb2

if TYPE_CHECKING:
    from executor_svc.steps.cached_plans import CachedPlans

Reading = TypeVar("Reading", planner_pb2.CompileResponse, planner_pb2.SplitGoalResponse)


class Questions:
    """Those for a model. What each costs is added to `usage`."""

    def __init__(self, cached_plans: "CachedPlans | None", usage: list[planner_pb2.Usage]) -> None:
        self._cached_plans, self._usage = cached_plans, usage

    async def consult(
        self,
        task: Task,
        question: tuple[object, ...],
        method: Callable[..., Awaitable[Reading]],
        request: object,
        reading: Reading,
    ) -> Reading:
        """The cache's reading or a model's, else the rules' guess, else the task's obstacle."""
        from executor_svc.peers import PLANNING_SECONDS
        from executor_svc.steps.cached_plans import key_of

        if self._cached_plans is None:
            return reading
        key, has_a_guess = key_of(*question), _is_usable(reading)
        try:
            recalled = await self._cached_plans.get(key, type(reading))
            answer = recalled or await ask(method, request, PLANNING_SECONDS)
        except Blocked as blocked:
            if not has_a_guess:
                task.obstacle = blocked
            return reading
        self._usage.append(answer.usage)
        if not answer.problem:
            self._cached_plans.add(key, answer)
        elif not has_a_guess:
            task.obstacle = StepFailure(Cause.NOT_PLANNED, answer.problem)
        return answer if _is_usable(answer) or not has_a_guess else reading


def _is_usable(reading: Reading) -> bool:
    if isinstance(reading, planner_pb2.CompileResponse):
        return bool(reading.checks)
    return any(step.assertions for step in reading.steps)


async def ask(
    method: Callable[..., Awaitable[Reading]], request: object, wait: float = 0
) -> Reading:
    """gRPC is loaded late, since checking cases against their scripts has no need of it."""
    from executor_svc.peers import call

    return await call(method, request, wait)
