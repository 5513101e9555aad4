"""Executors and agents in this process, behind real gRPC, over stand-in phones."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import grpc

from benchmarks.pool.counters import Counters
from device_agent.membership import Membership
from device_agent.offered_devices import OfferedDevices, parse_devices
from device_agent.service import DeviceService
from executor_svc.peers import Addresses
from executor_svc.runs.setup import Setup
from executor_svc.service import ExecutorService
from executor_svc.store.models import StoreError
from perception_svc.service import PerceptionService
from planner_svc.service import PlannerService
from trodden_core.rpc.channels import connect
from trodden_core.rpc.serving import serving
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
from trodden_core.v1.pool_pb2 import ListPoolRequest

KEY = "a key for the tests of the run store"


async def until(condition):
    async with asyncio.timeout(60):
        while not (answer := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return answer


async def code_of(call):
    try:
        await call
    except grpc.aio.AioRpcError as error:
        return error.code().name, error.details()
    return "OK", ""


class Process:
    """A served service that can stop by itself."""

    async def start(self, service, grace=0, address="127.0.0.1:0", exposure=None):
        self.service, self._exits = service, AsyncExitStack()
        served = serving(service, address, grace, exposure)
        self.address = await self._exits.enter_async_context(served)
        return self

    async def stop(self):
        await self._exits.aclose()


class Replica(Process):
    async def start(self, service, grace, address, exposure):
        await super().start(service, grace, address, exposure)
        self.channel = connect(self.address)
        self.api = ExecutorServiceStub(self.channel)
        return self

    def cut_off(self, cut=True):
        """From its store. To the others that is what a dead or frozen replica looks like."""

        def refuse(*_):
            raise StoreError("cut off")

        store = self.service._store
        store.__dict__.pop("_transact", None)
        if cut:
            store._transact = refuse

    async def submit(self, job, key=""):
        return (await self.api.SubmitRun(pb.SubmitRunRequest(job=job, key=key))).run.id

    async def watch(self, run, **options):
        request = pb.WatchRunRequest(run_id=run, **options)
        return [reply async for reply in self.api.WatchRun(request, timeout=60)]

    async def result(self, run):
        return (await self.watch(run))[-1].event.result

    async def run(self, job):
        return await self.result(await self.submit(job))

    async def info(self, run):
        return (await self.api.GetRun(pb.GetRunRequest(run_id=run))).run

    async def devices(self):
        return (await self.api.ListPool(ListPoolRequest())).devices


class Gate:
    """Holds a phone in the middle of something, once."""

    def __init__(self, what, match):
        self.wanted = {"what": what, **match}
        self.reached, self.opened = asyncio.Event(), asyncio.Event()

    async def wait(self):
        await asyncio.wait_for(self.reached.wait(), 60)


class Pool:
    def __init__(self, database, evidence):
        self.setup = Setup(
            database=database,
            evidence=evidence,
            keys=[KEY],
            keep_seconds=3600,
            queue_limit=100,
            max_runs=10,
            lease_seconds=600,
            heartbeat_seconds=600,
            device_wait_seconds=600,
            poll_seconds=0.2,
        )
        self.log, self.failures = [], {}
        """What the phones saw, and what they raise: by a URL when prepared, or by an event."""
        self._processes, self._gates = [], []

    async def __aenter__(self):
        services = PerceptionService(), PlannerService(None)
        self._processes += [await Process().start(service) for service in services]
        self._peers = [process.address for process in self._processes]
        return self

    async def __aexit__(self, *exception):
        for gate in self._gates:
            gate.opened.set()
        for process in reversed(self._processes):
            if isinstance(process, Replica):
                process.cut_off(False)
                await process.channel.close()
            await process.stop()

    async def executor(
        self, grace=0, asks="none", address="127.0.0.1:0", exposure=None, **settings
    ):
        """Only with an `exposure` does it answer other processes."""
        service = ExecutorService(Addresses(asks, *self._peers), replace(self.setup, **settings))
        self._processes.append(replica := await Replica().start(service, grace, address, exposure))
        return replica

    async def agent(self, replica, devices="android://a", name="lab", grace=0):
        """Returns once its phones are in the pool. With no replica, it waits to be asked."""
        offer = OfferedDevices(parse_devices(devices))
        counters = Counters([url.partition("://")[2] for url in offer.devices], self._witness)
        membership = Membership(replica.address, name=name) if replica else None
        agent = await Process().start(DeviceService(offer, membership, counters), grace)
        self._processes.append(agent)

        async def joined():
            return any(each.agent == name for each in await replica.devices())

        if replica:
            await until(joined)
        return agent

    def hold(self, what, **match):
        self._gates.append(gate := Gate(what, match))
        return gate

    def seen(self, what, field="app"):
        return [note[field] for note in self.log if note["what"] == what]

    async def _witness(self, note):
        if note["what"] == "prepare" and note["device"] in self.failures:
            raise self.failures[note["device"]]
        if note["what"] in self.failures:
            raise self.failures[note["what"]]
        self.log.append(note)
        for gate in self._gates:
            if gate.wanted.items() <= note.items() and not gate.reached.is_set():
                gate.reached.set()
                await gate.opened.wait()
                return
