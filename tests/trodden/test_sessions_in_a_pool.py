"""Live sessions on deployed executors: they queue, hold a lease and give it back like any run."""

from asyncio import to_thread

import pytest

from benchmarks.pool.counters import counting_job
from tests.support.pool import Pool, until
from trodden import LiveApp, Unreachable
from trodden.authoring.session import Session
from trodden.authoring.workspace import Workspace
from trodden_core.rpc.channels import connect
from trodden_core.v1 import result_pb2, run_pb2
from trodden_core.v1.executor_pb2 import CancelRunRequest, ListRunsRequest
from trodden_core.v1.live_pb2 import DriveRequest
from trodden_core.v1.live_pb2_grpc import LiveServiceStub


@pytest.fixture
async def pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Pool(tmp_path / ".store.db", tmp_path / ".evidence") as pool:
        yield pool


async def opened(replica, **options):
    app = LiveApp("tin", device="android://", server=replica.address, video=0, **options)
    return await to_thread(app.__enter__)


async def runs_in(replica, state):
    async def listed():
        return (await replica.api.ListRuns(ListRunsRequest(states=[state]))).runs

    return await until(listed)


async def test_it_holds_its_phone_against_runs_whichever_replica_gave_it(pool, tmp_path):
    worker, front = await pool.executor(), await pool.executor(max_runs=0)
    await pool.agent(worker)
    (note := tmp_path / "note.txt").write_text("Oolong")
    app = await opened(front, files=[note])
    queued = await worker.submit(counting_job("red", 1))
    step = await to_thread(app.step, "Tap Add", expect='page contains "1 in the tin"')

    assert (step.error, pool.seen("open")) == ("", ["tin"])
    assert pool.seen("open", "files") == [{str(note): "Oolong"}]
    assert await to_thread(app.picture)
    assert (await to_thread(app.close)).status == "passed"
    assert (await worker.result(queued)).status == result_pb2.STATUS_PASSED


async def test_a_client_that_goes_away_frees_its_phone_or_its_place_in_the_queue(pool):
    replica = await pool.executor()
    await pool.agent(replica)
    async with connect(replica.address) as channel:
        holding, waiting = (LiveServiceStub(channel).Drive() for _ in range(2))
        await holding.write(DriveRequest(open=counting_job("first", 0)))
        await holding.read()
        await waiting.write(DriveRequest(open=counting_job("second", 0)))
        await runs_in(replica, run_pb2.RUN_STATE_QUEUED)
        waiting.cancel()
        await runs_in(replica, run_pb2.RUN_STATE_CANCELLED)
        holding.cancel()

        assert (await replica.run(counting_job("third", 1))).status == result_pb2.STATUS_PASSED
    assert pool.seen("open") == pool.seen("close") == ["first", "third"]


@pytest.mark.parametrize("why", ["was cancelled", "cut short, since its executor was stopped"])
async def test_one_that_is_cut_short_is_blocked_and_never_started_again(pool, why):
    replica, other = await pool.executor(), await pool.executor()
    await pool.agent(other)
    app = await opened(replica)
    await to_thread(app.step, "Tap Add", expect='page contains "1 in the tin"')
    (run,) = await runs_in(other, run_pb2.RUN_STATE_RUNNING)
    if why == "was cancelled":
        await other.api.CancelRun(CancelRunRequest(run_id=run.id))
    else:
        await replica.stop()

    assert why in (await other.result(run.id)).error
    with pytest.raises(Unreachable):
        await to_thread(app.step, "Tap Add")
    closed = await to_thread(app.close)
    assert (closed.status, len(closed.result.steps), pool.seen("open")) == ("blocked", 1, ["tin"])


async def test_the_lease_of_a_dead_replicas_session_runs_out(pool):
    replica, other = (await pool.executor(lease_seconds=1), await pool.executor(lease_seconds=1))
    await pool.agent(other)
    app = await opened(replica)
    replica.cut_off()

    assert (await other.run(counting_job("red", 1))).status == result_pb2.STATUS_PASSED
    replica.cut_off(False)
    assert (await to_thread(app.close)).status == "blocked"


async def test_a_case_is_tried_performed_appended_and_verified_without_a_secret_kept(
    pool, tmp_path, monkeypatch
):
    def author():
        case = tmp_path / "tin.yaml"
        flags = {"app": "tin", "device": "android://", "server": replica.address}
        with Session(Workspace.for_tool(case, **flags)) as session:
            assert "0 in the tin" in session.look().lines
            step = {"intent": "Tap Add", "assert": 'page contains "1 in the tin"'}
            assert session.try_step(step).to_dict()["actions"][0]["description"].endswith("Add]")
            assert pool.seen("tap") == []
            typing = {"intent": "Enter the combination", "data": "${secret:TIN}"}
            assert "hunter-1789" not in str(session.perform(typing).to_dict())
            assert session.perform({"intent": "Tap Add"}).status == "passed"
            assert session.check(step["assert"]).status == "passed"
            session.append(step)
            return session.verify().status

    monkeypatch.setenv("TIN", "hunter-1789")
    replica = await pool.executor()
    await pool.agent(replica)

    assert await to_thread(author) == "passed"
    kept = await to_thread(lambda: [p.read_bytes() for p in tmp_path.rglob("*") if p.is_file()])
    assert not any(b"hunter-1789" in content for content in kept)
