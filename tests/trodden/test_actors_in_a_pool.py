"""Actors on a deployed executor: each phone is leased from the pool, and given back."""

# ruff: noqa: ASYNC240

from asyncio import to_thread
from pathlib import Path

import pytest

from benchmarks.pool.counters import counting_job
from tests.support.pool import Pool
from trodden import Runner
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2 import ListRunsRequest

CASE = """
case: Two tins
app: {android: tin}
actors: [ann, bob]
steps:
  - {intent: Tap Add, assert: page contains "1 in the tin"}
  - {actor: bob, intent: Tap Add, assert: page contains "1 in the tin"}
  - {intent: Tap Add, assert: page contains "2 in the tin"}
"""


@pytest.fixture
async def pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.yaml").write_text(CASE)
    async with Pool(tmp_path / ".store.db", tmp_path / ".evidence") as pool:
        yield pool


async def test_two_actors_take_phones_of_two_agents_and_give_them_back(pool):
    replica = await pool.executor()
    await pool.agent(replica, "android://a", "north")
    await pool.agent(replica, "android://b", "south")

    runner = Runner("two.yaml", device="android://", server=replica.address, video=0)
    [case] = (await to_thread(runner.run)).cases

    assert (case.status, case.result.error) == ("passed", "")
    ann, bob, again = pool.seen("tap", "device")
    assert ann == again != bob
    runs = (await replica.api.ListRuns(ListRunsRequest())).runs
    assert {run.name: run.status for run in runs} == {
        "Two tins": result_pb2.STATUS_PASSED,
        "Two tins [bob]": result_pb2.STATUS_SKIPPED,
    }
    for phone in ("android://a", "android://b"):
        job = counting_job("next", 1)
        job.device = phone
        assert (await replica.run(job)).status == result_pb2.STATUS_PASSED


async def test_a_case_is_blocked_if_the_pool_has_no_phone_for_an_actor(pool):
    replica = await pool.executor(device_wait_seconds=0.2)
    await pool.agent(replica)
    Path("two.yaml").write_text(CASE.replace("[ann, bob]", "{ann: , bob: {device: 'android://z'}}"))

    runner = Runner("two.yaml", device="android://", server=replica.address, video=0)
    [case] = (await to_thread(runner.run)).cases

    assert (case.status, pool.seen("tap")) == ("blocked", [])
    assert "Two tins [bob] got no device" in case.result.error
