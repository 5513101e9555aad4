"""What one claim costs in a large pool. Replicas claim one at a time, so this bounds the pool.

Every phone is busy and runs wait. One run ends, and the next is given its phone.

    python -m benchmarks.pool.claims [--phones 1000] [--queued 1000]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.pool.counters import counting_job
from benchmarks.pool.fleet import PHONES_AN_AGENT, postgres_cpu_seconds
from executor_svc.runs.intake import submission
from executor_svc.store.access import Records, Store
from executor_svc.store.encryption import new_key
from executor_svc.store.models import Lease
from tests.support.stores import postgres
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.executor_pb2 import SubmitRunRequest
from trodden_core.v1.pool_pb2 import HeartbeatRequest
from trodden_core.v1.result_pb2 import STATUS_PASSED, CaseResult

ROUNDS = 200
_KINDS = ("small", "large", "tablet", "old", "new")
_LONG = 3600


def _fill(phones: int, queued: int, records: Records) -> list[Lease]:
    for number in range(phones + queued + ROUNDS):
        job = counting_job("tin", 1, labels=[_KINDS[number % len(_KINDS)]])
        records.runs.submit(submission(SubmitRunRequest(job=job)), limit=10**9)
    for first in range(0, phones, PHONES_AN_AGENT):
        devices = [
            Device(url=f"android://{n}", slots=1, labels=[_KINDS[n % len(_KINDS)]])
            for n in range(first, min(phones, first + PHONES_AN_AGENT))
        ]
        records.pool.register(HeartbeatRequest(agent=f"lab{first}", devices=devices), _LONG)
    return records.leases.claim(phones, _LONG)


def _end(lease: Lease, records: Records) -> None:
    records.leases.end(lease, {}, CaseResult(status=STATUS_PASSED))


async def measure(url: str, phones: int, queued: int) -> None:
    store = Store(url, [new_key()])
    leases = await store.write(partial(_fill, phones, queued))
    assert len(leases) == phones
    own, waits, server = [], [], postgres_cpu_seconds()
    for _ in range(ROUNDS):
        await store.write(partial(_end, leases.pop(0)))
        cpu, wall = time.process_time(), time.perf_counter()
        (lease,) = await store.write(lambda r: r.leases.claim(8, _LONG))
        own.append(time.process_time() - cpu)
        waits.append(time.perf_counter() - wall)
        leases.append(lease)
    server = (postgres_cpu_seconds() - server) / ROUNDS
    await store.close()
    print(f"the executor's CPU for a claim: {statistics.mean(own) * 1000:.1f} ms")
    print(f"PostgreSQL's CPU for an end and a claim: {server * 1000:.1f} ms")
    print(f"median time of a claim: {statistics.median(waits) * 1000:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--queued", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, postgres(Path(folder)) as url:
        asyncio.run(measure(url, options.phones, options.queued))


if __name__ == "__main__":
    main()
