"""The devices that agents offer, and which of their slots are free."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from executor_svc.store.database import Lock, Transaction
from executor_svc.store.rows import RUNNING
from executor_svc.store.tables import agents, devices, runs
from trodden_core.datamodel.placement import Need, device_id
from trodden_core.v1 import pool_pb2
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.pool_pb2 import Fence, HeartbeatRequest, PoolDevice

_REST_SECONDS = 60
_REMEMBERED_SECONDS = 3600
"""How long a device that has gone is still listed, as offline."""

_OFFERED = devices.c.withdrawn_at.is_(None)
_ALL = sa.select(devices, agents).join_from(devices, agents, agents.c.name == devices.c.agent)
_READY = _ALL.where(
    agents.c.alive_until > sa.bindparam("now"), ~agents.c.draining, devices.c.usable, _OFFERED
)
_HOLDERS = sa.select(sa.func.count()).where(runs.c.device == devices.c.id).scalar_subquery()
_FREE = _READY.where(devices.c.resting_until <= sa.bindparam("now"), devices.c.slots > _HOLDERS)


@dataclass
class FreeDevice:
    """A device with at least one free slot."""

    id: str
    agent: str
    address: str
    device: Device
    epoch: int
    held: set[int]

    @property
    def slot(self) -> int | None:
        if len(self.held) >= self.device.slots:
            return None
        return next(slot for slot in range(self.device.slots) if slot not in self.held)


class Pool:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def register(self, beat: HeartbeatRequest, seconds: float) -> list[Fence]:
        """Registers an agent's devices, for so many seconds."""
        tx, mine = self._tx, agents.c.name == beat.agent
        offers = {device_id(beat.agent, device.url): device for device in beat.devices}
        state = {
            "address": beat.address,
            "draining": beat.draining,
            "alive_until": tx.now + seconds,
        }
        known = sa.select(devices).where(devices.c.agent == beat.agent, _OFFERED)
        unchanged = {row.id: Device.FromString(row.offer) for row in tx.execute(known)} == offers
        if not (unchanged and tx.execute(sa.update(agents).where(mine), state).rowcount):
            tx.lock(Lock.LEASING)
            if not tx.execute(sa.update(agents).where(mine), state).rowcount:
                tx.execute(sa.insert(agents), {"name": beat.agent, **state})
            self._replace(beat.agent, offers)
        return self._fences(beat.agent)

    def listing(self) -> list[PoolDevice]:
        holders = defaultdict(list)
        for device, run in self._tx.execute(sa.select(runs.c.device, runs.c.id).where(RUNNING)):
            holders[device].append(run)
        rows = self._tx.execute(_ALL.order_by(devices.c.id)).all()
        return [self._describe(row, holders[row.id]) for row in rows]

    def free_devices(self) -> list[FreeDevice]:
        found = {
            row.id: FreeDevice(
                row.id, row.agent, row.address, Device.FromString(row.offer), row.epoch, set()
            )
            for row in self._tx.execute(_FREE, {"now": self._tx.now})
        }
        if shared := [name for name, free_device in found.items() if free_device.device.slots > 1]:
            held = sa.select(runs.c.device, runs.c.slot).where(runs.c.device.in_(shared))
            for device, slot in self._tx.execute(held):
                found[device].held.add(slot)
        return list(found.values())

    def next_epoch(self, free_device: FreeDevice) -> int:
        # From the clock, so that epochs go on rising for an agent when the database starts afresh.
        free_device.epoch = max(free_device.epoch + 1, round(self._tx.now * 1000))
        this = devices.c.id == free_device.id
        self._tx.execute(sa.update(devices).where(this), {"epoch": free_device.epoch})
        return free_device.epoch

    def lack(self, need: Need) -> str:
        """Why no device could take such a run, even once it is free. Empty if one could."""
        if any(self._ready(need)):
            return ""
        for each in self.listing():
            if need.suits(each.agent, each.device):
                why = each.device.problem or "it is offline."
                return f"no device that suits {need} can be used; {each.id}: {why}".rstrip(".")
        return f"no device in the pool suits {need}"

    def rest(self, device: str, need: Need) -> bool:
        """Skips a device for a while, provided that another could take its run."""
        others = (row for row in self._ready(need) if row.id != device)
        if not any(row.resting_until <= self._tx.now for row in others):
            return False
        until = {"resting_until": self._tx.now + _REST_SECONDS}
        self._tx.execute(sa.update(devices).where(devices.c.id == device), until)
        return True

    def mark_offline(self, agent: str) -> None:
        """Marks it offline until its next heartbeat."""
        silent = {"alive_until": self._tx.now}
        self._tx.execute(sa.update(agents).where(agents.c.name == agent), silent)

    def silent(self, names: set[str], since: float) -> set[str]:
        alive = sa.select(agents.c.name).where(agents.c.alive_until > since)
        return names - set(self._tx.execute(alive.where(agents.c.name.in_(names))).scalars())

    def forget_gone(self) -> None:
        tx = self._tx
        tx.lock(Lock.LEASING)
        long_ago = tx.now - _REMEMBERED_SECONDS
        tx.execute(sa.delete(agents).where(agents.c.alive_until < long_ago))
        orphaned = devices.c.agent.not_in(sa.select(agents.c.name))
        tx.execute(sa.delete(devices).where(orphaned | (devices.c.withdrawn_at < long_ago)))

    @cached_property
    def _in_service(self) -> list[tuple[sa.Row[Any], Device]]:
        rows = self._tx.execute(_READY, {"now": self._tx.now})
        return [(row, Device.FromString(row.offer)) for row in rows]

    def _ready(self, need: Need) -> Iterator[sa.Row[Any]]:
        return (row for row, device in self._in_service if need.suits(row.agent, device))

    def _replace(self, agent: str, offers: dict[str, Device]) -> None:
        tx = self._tx
        gone = (devices.c.agent == agent) & devices.c.id.not_in(offers)
        tx.execute(sa.update(devices).where(gone, _OFFERED).values(withdrawn_at=tx.now))
        for name, device in offers.items():
            columns = {
                "offer": device.SerializeToString(),
                "slots": device.slots,
                "usable": not device.problem,
                "withdrawn_at": None,
            }
            if not tx.execute(sa.update(devices).where(devices.c.id == name), columns).rowcount:
                tx.execute(sa.insert(devices), {"id": name, "agent": agent, **columns})

    def _fences(self, agent: str) -> list[Fence]:
        # One statement, so that a device's epoch and its leases are of the same moment.
        query = sa.select(devices.c.offer, devices.c.epoch, runs.c.epoch)
        query = query.outerjoin(runs, runs.c.device == devices.c.id).where(devices.c.agent == agent)
        fences: dict[str, Fence] = {}
        for offer, newest, epoch in self._tx.execute(query).all():
            url = Device.FromString(offer).url
            fence = fences.setdefault(url, Fence(device=url, epoch=newest))
            if epoch is not None:
                fence.held.append(epoch)
        return list(fences.values())

    def _describe(self, row: sa.Row[Any], holders: list[str]) -> PoolDevice:
        device, now = Device.FromString(row.offer), self._tx.now
        if row.alive_until <= now or row.withdrawn_at is not None:
            state = pool_pb2.DEVICE_STATE_OFFLINE
            device.ClearField("problem")
        elif row.draining or device.problem or row.resting_until > now:
            state = pool_pb2.DEVICE_STATE_UNUSABLE
            why = "Its agent is stopping." if row.draining else "A run could not start on it."
            device.problem = device.problem or why
        else:
            busy = len(holders) >= device.slots
            state = pool_pb2.DEVICE_STATE_BUSY if busy else pool_pb2.DEVICE_STATE_FREE
        return PoolDevice(id=row.id, agent=row.agent, device=device, state=state, runs=holders)
