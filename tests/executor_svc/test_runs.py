"""Durable runs and the pool. tests/deployment runs these again on PostgreSQL and S3."""

import asyncio
import hashlib
import re
from contextlib import suppress

import pytest
import sqlalchemy as sa

from benchmarks.pool.counters import PICTURE_BYTES, counting_job
from device_agent.driver import Unreachable
from executor_svc.store.artifacts import UPLOADS, evidence_of
from executor_svc.store.bucket import artifacts_at
from executor_svc.store.database import Database
from executor_svc.store.models import StoreError
from executor_svc.store.rows import RunRow
from executor_svc.store.tables import metadata, runs
from tests.support.pool import KEY, Pool, code_of, until
from trodden_core.rpc import blobs
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import pool_pb2, run_pb2
from trodden_core.v1.device_pb2 import OpenRequest
from trodden_core.v1.result_pb2 import STATUS_BLOCKED, STATUS_FAILED, STATUS_PASSED, STATUS_SKIPPED


@pytest.fixture
def stores(tmp_path):
    return tmp_path / "store.db", tmp_path / "evidence"


@pytest.fixture
async def pool(stores):
    async with Pool(*stores) as pool:
        yield pool


def everything_stored(pool):
    database = Database(pool.setup.database)
    with database.transaction(write=False) as tx:
        rows = [repr(tx.execute(sa.select(table)).all()) for table in metadata.sorted_tables]
    database.close()
    return "".join(rows)


async def test_any_replica_serves_a_run_its_events_and_its_artifacts(pool):
    worker, other = await asyncio.gather(pool.executor(), pool.executor(max_runs=0))
    await pool.agent(worker)
    run = await other.submit(counting_job("tin", 2, tags=["smoke"]))
    whole = await other.watch(run)
    result = whole[-1].event.result

    assert result.status == STATUS_PASSED and pool.seen("tap") == ["tin", "tin"]
    assert [reply.sequence for reply in whole] == list(range(1, len(whole) + 1))
    assert await worker.watch(run, after=3) == whole[3:]
    assert await worker.watch(run, after=10**6) == whole[-1:]
    got = await other.api.GetRun(pb.GetRunRequest(run_id=run))
    assert (got.result, got.run.agent, got.run.device) == (result, "lab", "android://a")
    picture = result.steps[1].picture
    fetch = pb.FetchArtifactRequest(run_id=run, sha256=picture.sha256)
    data = b"".join([part.chunk.data async for part in other.api.FetchArtifact(fetch)])
    assert hashlib.sha256(data).hexdigest() == picture.sha256
    sent = [r.event.chunk.data for r in await other.watch(run, artifacts=True) if not r.sequence]
    # The first screen, and one after each step.
    assert len(sent) == 3 and data in sent and len(data) == PICTURE_BYTES


async def test_a_file_sent_to_one_replica_reaches_the_device_through_another(pool):
    worker, other = await pool.executor(), await pool.executor(max_runs=0)
    await pool.agent(worker)
    job, content = counting_job("tin", 1), b"0123456789" * 60_000
    job.files["list.txt"].CopyFrom(blob := blobs.describe(content, "text/plain"))

    assert (await code_of(other.submit(job)))[0] == "FAILED_PRECONDITION"
    await other.api.PutFile(pb.PutFileRequest(chunk=part) for part in blobs.chunks(blob, content))
    assert (await other.run(job)).status == STATUS_PASSED
    assert pool.seen("open", "files") == [{"list.txt": content.decode()}]


async def test_one_key_runs_once_and_is_refused_for_another_job(pool):
    one, two = await pool.executor(), await pool.executor()
    await pool.agent(one)
    job = counting_job("tin", 1)
    (run,) = set(await asyncio.gather(*(each.submit(job, "k") for each in (one, two) * 3)))
    await one.result(run)

    assert await two.submit(job, "k") == run and pool.seen("tap") == ["tin"]
    job.variables.add(name="other", value="data")
    assert (await code_of(one.submit(job, "k")))[0] == "ALREADY_EXISTS"


async def test_the_most_urgent_run_that_suits_a_device_gets_it_alone(pool):
    replica = await pool.executor()
    await pool.executor()
    jobs = [counting_job(f"plain {p}", 1, priority=p) for p in ("P2", "", "P0", "P1")]
    jobs.append(counting_job("wide", 1, priority="P0", labels=["tablet"]))
    *plain, wide = [await replica.submit(job) for job in jobs]
    await pool.agent(replica)
    await asyncio.gather(*map(replica.result, plain))

    assert pool.seen("open") == ["plain P0", "plain ", "plain P1", "plain P2"]
    assert [note["what"] for note in pool.log] == ["prepare", "open", "tap", "close"] * 4
    assert "suits android:// with the labels tablet" in (await replica.info(wide)).detail
    await pool.agent(replica, "android://b#tablet+os=14", "other lab")
    assert (await replica.result(wide)).status == STATUS_PASSED
    assert pool.seen("open", "device")[-1] == "android://b"


async def test_a_run_that_no_device_suits_ends_and_says_why(pool):
    replica = await pool.executor(device_wait_seconds=0)
    await pool.agent(replica)
    job = counting_job("tin", 2)
    job.device = "android://elsewhere"
    result = await replica.run(job)

    assert result.status == STATUS_BLOCKED and "suits android://elsewhere" in result.error
    assert [(step.intent, step.status) for step in result.steps] == [
        ("Tap Add", STATUS_SKIPPED)
    ] * 2


async def test_a_full_queue_refuses_and_runs_are_listed_by_the_page(pool):
    replica = await pool.executor(queue_limit=3)
    runs = [await replica.submit(counting_job("tin", 1), str(n)) for n in range(3)]
    code, details = await code_of(replica.submit(counting_job("tin", 1)))

    assert code == "RESOURCE_EXHAUSTED" and "limit of 3 runs" in details
    assert await replica.submit(counting_job("tin", 1), "0") == runs[0]
    await replica.api.CancelRun(pb.CancelRunRequest(run_id=runs[1]))
    runs.append(await replica.submit(counting_job("tin", 1)))
    asked = pb.ListRunsRequest(states=[run_pb2.RUN_STATE_QUEUED], page_size=2)
    first = await replica.api.ListRuns(asked)
    asked.page_token = first.next_page_token
    last = await replica.api.ListRuns(asked)
    assert [run.id for run in (*first.runs, *last.runs)] == [runs[3], runs[2], runs[0]]
    assert not last.next_page_token


async def test_a_run_is_cancelled_through_another_replica_and_frees_its_phone(pool):
    worker, other = await pool.executor(), await pool.executor(max_runs=0)
    await pool.agent(worker)
    job = counting_job("tin", 2)
    job.case.steps[0].assertions[0].sentence = 'page contains "what never comes"'
    job.options.timeout_ms, tapped = 600_000, pool.hold("tap")
    run = await other.submit(job)
    await tapped.wait()
    tapped.opened.set()
    await other.api.CancelRun(pb.CancelRunRequest(run_id=run))

    result = await other.result(run)
    assert [step.status for step in result.steps] == [STATUS_BLOCKED, STATUS_SKIPPED]
    assert (await other.info(run)).state == run_pb2.RUN_STATE_CANCELLED
    assert (await other.run(counting_job("next", 1))).status == STATUS_PASSED


@pytest.mark.parametrize(
    ("moment", "restartable", "status", "taps"),
    [
        ("open", False, STATUS_PASSED, 3),
        ("tap", True, STATUS_PASSED, 4),
        ("tap", False, STATUS_BLOCKED, 1),
    ],
)
async def test_a_lost_executors_run_starts_again_only_if_that_is_safe(
    pool, moment, restartable, status, taps
):
    lost = await pool.executor(lease_seconds=2)
    await pool.agent(lost, "android://a, android://b")
    gate = pool.hold(moment)
    run = await lost.submit(counting_job("tin", 3, restartable=restartable))
    await gate.wait()
    lost.cut_off()
    survivor = await pool.executor()
    result = await survivor.result(run)
    # It wakes up, unaware, in the middle of the run.
    gate.opened.set()
    lost.cut_off(False)
    await lost.service.drain(60)

    assert (result.status, len(pool.seen("tap"))) == (status, taps)
    assert status == STATUS_PASSED or "restartable: true" in result.error
    assert await survivor.result(run) == result


@pytest.mark.parametrize(
    ("restartable", "status"), [(True, STATUS_PASSED), (False, STATUS_BLOCKED)]
)
async def test_a_lost_agents_run_moves_to_another_if_it_may(pool, restartable, status):
    replica = await pool.executor()
    agent, gate = await pool.agent(replica), pool.hold("tap")
    run = await replica.submit(counting_job("tin", 2, restartable=restartable))
    await gate.wait()
    await pool.agent(replica, "android://b", "other lab")
    stopping = asyncio.create_task(agent.stop())
    result = await replica.result(run)
    gate.opened.set()
    await stopping

    assert result.status == status
    assert pool.seen("tap", "device") == ["android://a"] + ["android://b"] * 2 * restartable
    assert (await replica.devices())[0].state == pool_pb2.DEVICE_STATE_OFFLINE


async def test_a_silent_agents_run_is_taken_from_it(pool):
    replica = await pool.executor(heartbeat_seconds=0.5)
    agent, gate = await pool.agent(replica), pool.hold("tap")
    run = await replica.submit(counting_job("tin", 2))
    await gate.wait()
    await agent.service._membership.leave()

    assert "lab fell silent" in (await replica.result(run)).error


async def test_an_agent_closes_a_session_whose_lease_the_pool_has_ended(pool):
    replica = await pool.executor(heartbeat_seconds=0.5)
    agent = await pool.agent(replica)
    await replica.run(counting_job("tin", 1))
    late = OpenRequest(device="android://a", epoch=agent.service._leases._newest["android://a", 0])
    with suppress(ServiceError):  # It may have heard already.
        await agent.service.Open(late, None)

    async def fenced():
        return agent.service._leases.is_stale(("android://a", 0), late.epoch)

    async def closed():
        return len(pool.seen("open")) == len(pool.seen("close"))

    await until(fenced)
    await until(closed)
    with pytest.raises(ServiceError, match="stale"):
        await agent.service.Open(late, None)


async def test_a_verdict_outlasts_an_outage_of_the_database_and_of_the_evidence_store(pool):
    def refuse(*_):
        raise StoreError("the bucket is down")

    replica = await pool.executor()
    await pool.agent(replica)
    tapped, closed = pool.hold("tap"), pool.hold("close")
    run = await replica.submit(counting_job("tin", 2))
    await tapped.wait()
    replica.cut_off()
    replica.service._artifacts.put = refuse
    tapped.opened.set()
    await closed.wait()
    closed.opened.set()
    assert (await code_of(replica.info(run)))[0] == "UNAVAILABLE"
    replica.cut_off(False)
    events = [reply.event for reply in await replica.watch(run)]

    assert sum(event.HasField("step") for event in events) == 2
    assert events[-1].result.status == STATUS_PASSED
    assert "the bucket is down" in events[-1].result.warnings[0]


async def test_an_outage_of_the_database_is_held_against_no_executor_and_no_agent(pool):
    replica = await pool.executor(lease_seconds=1, heartbeat_seconds=0.3)
    await pool.agent(replica)
    gate = pool.hold("tap")
    run = await replica.submit(counting_job("tin", 2))
    await gate.wait()
    replica.cut_off()
    await asyncio.sleep(1.1)
    replica.cut_off(False)
    for task in reversed(replica.service._tasks):  # The others are back before the run is.
        task.wake()
    await asyncio.sleep(0.3)
    gate.opened.set()

    assert (await replica.result(run)).status == STATUS_PASSED


async def test_a_run_that_has_seen_a_failure_is_not_started_again(pool):
    replica = await pool.executor()
    agent, job = await pool.agent(replica), counting_job("tin", 1, restartable=True)
    job.case.teardown.add(intent="Tap Poetry")
    job.case.steps[0].assertions[0].sentence = 'page contains "what never comes"'
    job.options.timeout_ms, first, second = 1, pool.hold("tap"), pool.hold("tap")
    first.opened.set()
    run = await replica.submit(job)
    await second.wait()
    stopping = asyncio.create_task(agent.stop())
    result = await replica.result(run)
    second.opened.set()
    await stopping

    assert [step.status for step in result.steps] == [STATUS_FAILED, STATUS_BLOCKED]
    assert result.status != STATUS_PASSED and (await replica.info(run)).starts == 1


async def test_a_phone_that_cannot_be_prepared_does_not_swallow_the_queue(pool):
    replica = await pool.executor()
    await pool.agent(replica, "android://a, android://b")
    pool.failures["android://a"] = Unreachable("its cable is loose")
    results = await asyncio.gather(*(replica.run(counting_job("tin", 1)) for _ in range(3)))
    assert {result.status for result in results} == {STATUS_PASSED}

    pool.failures["android://b"] = Unreachable("its battery is flat")
    assert (await replica.run(counting_job("tin", 1))).error == "its battery is flat"


@pytest.mark.parametrize("stopping", ["executor", "agent"])
async def test_a_service_that_is_told_to_stop_finishes_its_run_and_takes_no_more(pool, stopping):
    worker, other = await pool.executor(grace=60), await pool.executor(max_runs=0)
    agent, gate = await pool.agent(other, grace=60), pool.hold("tap")
    first, second = [await other.submit(counting_job(app, 2)) for app in ("first", "second")]
    await gate.wait()
    stopped = asyncio.create_task((worker if stopping == "executor" else agent).stop())

    async def known():
        return stopping == "executor" or (await other.devices())[0].device.problem

    await until(known)
    gate.opened.set()
    await stopped

    assert (await other.result(first)).status == STATUS_PASSED
    assert (await other.info(second)).starts == 0


async def test_an_agent_that_does_not_register_is_asked(pool):
    agent = await pool.agent(None)
    replica = await pool.executor(asks=agent.address)

    assert (await replica.run(counting_job("tin", 1))).status == STATUS_PASSED


async def test_no_secret_is_stored_and_only_the_right_key_opens_a_job(pool):
    def stored():
        return re.findall("Heron|Plover|Curlew|Avocet|tin.test", everything_stored(pool))

    job = counting_job("tin", 1)
    job.variables.add(name="secret:TOKEN", value="Heron-41", secret=True)
    job.app.id = "https://ann:Plover-7@tin.test/?token=Heron-41"
    job.case.steps.add(intent='Type "Curlew-93" into Combination')
    job.case.steps.add(intent='Type "Avocet-58" as the password')
    old = await pool.executor(max_runs=0)
    run = await old.submit(job)
    assert set(stored()) == {"tin.test"}

    rotated = await pool.executor(keys=["a newer key, which is also long enough", KEY])
    await pool.agent(old)
    assert (await old.result(run)).status == STATUS_PASSED
    assert set(stored()) == {"tin.test"}

    await rotated.stop()
    await pool.executor(keys=["a key that has sealed nothing at all"])
    assert "TRODDEN_STORE_KEY" in (await old.run(job)).error
    with Database(pool.setup.database).transaction(write=False) as tx:
        assert set(tx.execute(sa.select(runs.c.sealed, runs.c.outline))) == {(None, None)}


async def test_text_that_turns_out_to_be_a_password_is_never_stored(pool, monkeypatch):
    written, record = [], RunRow.record
    monkeypatch.setattr(RunRow, "record", lambda row, new: written.append(new) or record(row, new))
    monkeypatch.setattr("executor_svc.runs.dispatcher._BATCH_SECONDS", 0)
    replica = await pool.executor()
    await pool.agent(replica)
    job, first, second = counting_job("tin", 0), pool.hold("tap"), pool.hold("tap")
    job.variables.add(name="code", value="Curlew-93")
    for intent in ('Type "Curlew-93" into Combination', "Enter ${code} into Combination") * 2:
        job.case.steps.add(intent=intent)
    first.opened.set()
    run = await replica.submit(job)
    await second.wait()
    await replica.api.CancelRun(pb.CancelRunRequest(run_id=run))
    second.opened.set()
    steps = (await replica.result(run)).steps

    assert [step.status for step in steps[:3]] == [STATUS_PASSED, STATUS_BLOCKED, STATUS_SKIPPED]
    assert len(steps) == 4 and "into Combination" in str(written)
    assert "Curlew" not in str(written)


async def test_an_error_that_quotes_the_apps_address_leaves_out_its_password(pool):
    replica = await pool.executor()
    await pool.agent(replica)
    job = counting_job("tin", 1)
    job.app.id = "https://ann:Plover%407@tin.test/"
    pool.failures["open"] = Unreachable(f"{job.app.id} cannot be opened")

    assert "tin.test/ cannot be opened" in (await replica.run(job)).error
    assert "Plover" not in everything_stored(pool)


async def test_a_file_that_the_evidence_store_has_lost_is_asked_for_again(pool):
    replica = await pool.executor()
    await pool.agent(replica)
    job = counting_job("tin", 1)
    job.files["list.txt"].CopyFrom(blob := blobs.describe(b"nails", "text/plain"))
    await replica.api.PutFile(pb.PutFileRequest(chunk=c) for c in blobs.chunks(blob, b"nails"))
    artifacts_at(pool.setup.evidence).remove(UPLOADS, blob.sha256)

    assert (await code_of(replica.submit(job)))[0] == "FAILED_PRECONDITION"


async def test_old_runs_are_pruned_with_their_evidence(pool):
    replica = await pool.executor()
    await pool.agent(replica)
    run = await replica.submit(counting_job("tin", 1))
    picture = (await replica.result(run)).steps[0].picture
    waiting = await replica.submit(counting_job("tin", 1, labels=["rare"]))
    await pool.executor(keep_seconds=0.001)

    async def forgotten():
        return (await code_of(replica.info(run)))[0] == "NOT_FOUND"

    await until(forgotten)
    assert artifacts_at(pool.setup.evidence).get(evidence_of(run), picture.sha256) is None
    assert run not in everything_stored(pool) and waiting in everything_stored(pool)


async def test_malformed_requests_get_a_clear_status(pool):
    replica = await pool.executor()
    api, toaster = replica.api, counting_job("tin", 1)
    toaster.device = "toaster://"
    phone = {"url": "android://a", "slots": 2}
    calls = [
        replica.submit(toaster),
        replica.submit(counting_job("tin", 0)),
        replica.submit(counting_job("tin", 1, priority="urgent")),
        replica.submit(counting_job("tin", 1), "k" * 201),
        api.ListRuns(pb.ListRunsRequest(page_token="next")),
        api.Heartbeat(pool_pb2.HeartbeatRequest(agent="a\0", address="a:1")),
        api.Heartbeat(pool_pb2.HeartbeatRequest(agent="a", address="a:1", devices=[phone])),
    ]
    assert {(await code_of(call))[0] for call in calls} == {"INVALID_ARGUMENT"}
    for run in ("0" * 16, "../\0"):
        calls = [
            replica.info(run),
            replica.watch(run),
            api.CancelRun(pb.CancelRunRequest(run_id=run)),
        ]
        assert {(await code_of(call))[0] for call in calls} == {"NOT_FOUND"}
    odd = await replica.submit(counting_job("a\0b", 1, labels=["'\0"]), "\0")
    assert (await replica.info(odd)).name == "a\0b"
