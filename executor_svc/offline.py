"""The executor's calls that need no device and no store: Validate, DryRun and CheckPlan."""

from typing import TYPE_CHECKING

from executor_svc.compiled_case import compile_case
from trodden_core.v1.executor_pb2 import Problem, ValidateRequest, ValidateResponse
from trodden_core.v1.live_pb2 import (
    CheckPlanRequest,
    CheckPlanResponse,
    DryRunRequest,
    DryRunResponse,
)
from trodden_core.v1.planner_pb2 import RUNG_RULES

if TYPE_CHECKING:
    from trodden_core.v1.perception_pb2_grpc import PerceptionServiceAsyncStub
    from trodden_core.v1.planner_pb2_grpc import PlannerServiceAsyncStub


class OfflineCalls:
    """Each imports only what it needs, since a short command may make just one of them."""

    def __init__(
        self, perception: "PerceptionServiceAsyncStub", planner: "PlannerServiceAsyncStub"
    ) -> None:
        self._perception, self._planner = perception, planner

    async def Validate(self, request: ValidateRequest, context: object) -> ValidateResponse:
        reply = ValidateResponse()
        for index, job in enumerate(request.jobs):
            compiled = await compile_case(job, self._planner)
            for problem in compiled.problems:
                problem.job = index
            reply.problems.extend(compiled.problems)
            reply.warnings.extend(Problem(message=text, job=index) for text in compiled.warnings)
        return reply

    async def DryRun(self, request: DryRunRequest, context: object) -> DryRunResponse:
        from executor_svc.dry_run import dry_run
        from executor_svc.peers import Peers

        return await dry_run(request, Peers(self._perception, self._planner))

    async def CheckPlan(self, request: CheckPlanRequest, context: object) -> CheckPlanResponse:
        from executor_svc.policy.judged import beyond_the_step
        from executor_svc.policy.plans import unasked_for
        from executor_svc.policy.step_words import StepWords
        from executor_svc.policy.usability import unusable

        step, proposal = request.step, request.plan.proposal
        if not (proposal.HasField("element") and 0 <= proposal.element < len(step.screen.elements)):
            return CheckPlanResponse(refusal="the plan has no target")
        action, element = proposal.action, step.screen.elements[proposal.element]
        if request.plan.rung == RUNG_RULES:
            refusal = unasked_for(step, action, [element], reveals=proposal.reveals)
        else:
            refusal = beyond_the_step(StepWords(step), action, [element])
        return CheckPlanResponse(refusal=unusable(action, element) or refusal or "")
