"""Leases a further device for an actor, by a run of its own that takes no step."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from executor_svc.errors import Blocked
from executor_svc.peers import Peers
from executor_svc.runs.execution import Execution, Resources
from executor_svc.runs.leased_device import LeasedDevice
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.store.models import Lease
from trodden_core.cases.priorities import PRIORITIES
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.result_pb2 import STATUS_SKIPPED, CaseResult

WAIT_SECONDS = 600
"""Two runs may each hold the device that the other waits for."""


class Loan(Execution):
    """Holds its device until it is given back. It has no verdict, and so ends as skipped."""

    def __init__(
        self, lease: Lease, resources: Resources, on_event: Callable[[], None], to: Execution
    ) -> None:
        super().__init__(lease, resources, on_event)
        self.ready, self.given_back, self.ended = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.device: LeasedDevice | None = None
        self._borrower = to

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self.ready.set()
            self.ended.set()

    async def _run_case(self, job: Job, peers: Peers, cached_plans: CachedPlans) -> None:
        self.device = self._device
        self.ready.set()
        await self.given_back.wait()
        self._take(RunEvent(result=CaseResult(name=self.lease.info.name, status=STATUS_SKIPPED)))

    async def _ask_permission(self) -> bool:
        """The borrower has acted then too, and must not be started again."""
        return await self._borrower._ask_permission() and await super()._ask_permission()

    def _conceal(self, secrets: Mapping[str, str]) -> None:
        self._borrower._conceal(secrets)


@asynccontextmanager
async def borrowed(
    job: Job, actor: str, name: str, lease: Callable[[Job], Awaitable[Loan]]
) -> AsyncIterator[tuple[LeasedDevice, str]]:
    """The actor's device and its URL. `job` is the actor's, and `name` the case's as shown."""
    # It goes first, since its borrower already keeps a device from others.
    case = Case(name=f"{name} [{actor}]", priority=PRIORITIES[0])
    own = Job(case=case, device=job.device, among=job.among, app=job.app, files=job.files)
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            loan = await lease(own)
    except TimeoutError:
        raise Blocked(f"no device came free for {actor} in {WAIT_SECONDS} s") from None
    try:
        await loan.ready.wait()
        if loan.device is None:
            raise Blocked(f"the device for {actor} could not be used")
        yield loan.device, job.device if job.device.startswith("web:") else loan.lease.info.device
    finally:
        loan.given_back.set()
        await loan.ended.wait()
