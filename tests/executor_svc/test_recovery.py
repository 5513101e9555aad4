"""What must neither start a run again nor rest a device."""

import pytest

from benchmarks.pool.counters import Counters, counting_job
from device_agent.driver import Unreachable
from tests.support.pool import Pool
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.pool_pb2 import DEVICE_STATE_FREE
from trodden_core.v1.result_pb2 import STATUS_BLOCKED, STATUS_FAILED


@pytest.fixture
async def pool(tmp_path):
    async with Pool(tmp_path / "store.db", tmp_path / "evidence") as pool:
        yield pool


async def test_a_failure_that_only_the_verdict_finds_outlasts_its_executor(pool):
    lost = await pool.executor(lease_seconds=2)
    await pool.agent(lost)
    job = counting_job("tin", 1, restartable=True)
    job.script.extend((await lost.run(job)).script)
    job.script[0].actions[0].action.target.selector.key = "old_add"
    job.options.strict = True
    job.case.teardown.add(intent="Tap Poetry")
    await lost.service._dispatcher.writing.stop()
    first, second = pool.hold("tap"), pool.hold("tap")
    first.opened.set()
    run = await lost.submit(job)
    await second.wait()
    lost.cut_off()
    survivor = await pool.executor()
    result = await survivor.result(run)

    assert [step.status for step in result.steps] == [STATUS_FAILED, STATUS_BLOCKED]
    assert "strict" in result.steps[0].error and (await survivor.info(run)).starts == 1


async def test_options_that_no_browser_can_meet_rest_none(pool, monkeypatch):
    async def a_browser(_):
        return [Device(url="web://")]

    monkeypatch.setattr(Counters, "devices", a_browser)
    replica = await pool.executor()
    for name in ("lab", "other lab"):
        await pool.agent(replica, "web://", name)
    job = counting_job("tin", 1)
    job.device = "web://?headed=1"
    pool.failures[job.device] = Unreachable("a window needs a display")

    assert (await replica.run(job)).error == "a window needs a display"
    assert [each.state for each in await replica.devices()] == [DEVICE_STATE_FREE] * 2
