"""The users of a case: each has an app of its own, and all share the run's values."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from copy import deepcopy

from executor_svc.consequences.review import Review
from executor_svc.context import Run
from executor_svc.errors import Blocked
from executor_svc.kept_logins import KeptLogins
from executor_svc.limits import Limits
from executor_svc.observation.app_session import AppSession
from executor_svc.observation.evidence import Evidence
from executor_svc.peers import Peers, call
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.tasks import Task
from trodden_core.cases.values import Values
from trodden_core.datamodel.placement import shares_the_browser
from trodden_core.v1.device_pb2 import App, Login, PrepareRequest
from trodden_core.v1.executor_pb2 import Job, RunEvent

_PREPARE_SECONDS = 120


class Actor:
    def __init__(self, name: str, run: Run, *, extra_profile: bool) -> None:
        self.name, self.run, self.review = name, run, Review(run)
        self.extra_profile = extra_profile
        """It is a further profile of the first actor's browser."""
        self.opened_for: Task | None = None
        """The session step whose log-in the app was opened with, until that step is taken."""
        self.lacking: list[str] = []
        """What the device could not do at the last start, such as to clear the app's data."""
        self.log: list[str] = []

    async def open(self, login: Login | None = None, app: App | None = None) -> None:
        job = self.run.job
        self.lacking = await self.run.app.open(
            job.device, app or job.app, job.files, login, extra_profile=self.extra_profile
        )

    async def restart(self, login: Login | None = None, app: App | None = None) -> None:
        await self.run.evidence.restart()
        await self.close()
        self.review.forget()
        app = deepcopy(app or self.run.job.app)
        app.keep_running, app.install = False, ""
        await self.open(login, app)

    async def close(self) -> None:
        if self.run.app.session:
            lines = await self.run.app.close()
            self.log += [f"{self.name}: {line}" if self.name else line for line in lines]


class Actors:
    """A case that names none has one, with no name."""

    def __init__(
        self,
        job: Job,
        peers: Peers,
        cached_plans: CachedPlans,
        send: Callable[[RunEvent], None],
    ) -> None:
        self.values = values = Values(job.variables, job.app.id)
        self.logins = KeptLogins(job, values, send)
        self._job, self._peers, self._send = job, peers, send
        self._borrowed = AsyncExitStack()
        limits = Limits.of(job.options)

        def actor(name: str, own: Job) -> Actor:
            its = peers.with_device(peers.device)
            app = AppSession(its, values, limits)
            evidence = Evidence(its, app, send)
            run = Run(own, its, values, limits, app, evidence, self.emit, cached_plans)
            extra = own is not job and shares_the_browser(job.device, own.device)
            return Actor(name, run, extra_profile=extra)

        self.first = actor(job.actors[0].name if job.actors else "", job)
        self._others: dict[str, Actor] = {}
        for each in job.actors[1:]:
            own = deepcopy(job)
            own.device, own.among[:] = each.device, each.among
            own.app.CopyFrom(each.app)
            values.add_app(each.app.id)
            self._others[each.name] = actor(each.name, own)

    def __iter__(self) -> Iterator[Actor]:
        return iter([self.first, *self._others.values()])

    def of(self, task: Task) -> Actor:
        return self.named(task.step.actor)

    def named(self, name: str) -> Actor:
        return self._others.get(name, self.first)

    def emit(self, event: RunEvent) -> None:
        self.values.redactor.message(event)
        self._send(event)

    async def prepare(self) -> None:
        for actor in self:
            job, peers = actor.run.job, actor.run.peers
            if actor is not self.first and not actor.extra_profile:
                lent = self._peers.borrow(job, actor.name)
                peers.device, job.device = await self._borrowed.enter_async_context(lent)
            await call(peers.device.Prepare, PrepareRequest(device=job.device), _PREPARE_SECONDS)

    async def open(self, tasks: Sequence[Task]) -> list[str]:
        """One whose first step is a session starts from that log-in. Returns what devices lack."""
        for actor in self:
            first = next((task for task in tasks if self.of(task) is actor), None)
            actor.opened_for = first if first and first.step.HasField("session") else None
            await actor.open(self.logins.find(actor.opened_for) if actor.opened_for else None)
        return list(dict.fromkeys(each for actor in self for each in actor.lacking))

    async def collect_evidence(self) -> None:
        await asyncio.gather(*(actor.run.evidence.collect() for actor in self))

    async def close(self) -> list[str]:
        """Returns the apps' logs."""
        async with self._borrowed:
            for actor in self:
                actor.run.evidence.cancel()
                with suppress(Blocked):
                    await actor.close()
        return [line for actor in self for line in actor.log]
