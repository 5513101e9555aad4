"""The command and the Python API over a pool: deployed, and of the command's own devices."""

# ruff: noqa: ASYNC240

import asyncio
import json
import signal
import sys
from pathlib import Path

import pytest

from benchmarks.pool.counters import Counters
from tests.support.pool import Pool, until
from trodden import Runner
from trodden.cli import main
from trodden.hosting.stack import Stack
from trodden.running.progress import Progress
from trodden_core.rpc.serving import Exposure
from trodden_core.v1.executor_pb2 import CancelRunRequest, ListRunsRequest

CASE = """\
case: {name}
app: {{android: {name}}}
restartable: true
steps:
  - {{intent: Tap Add, assert: page contains "1 in the tin"}}
  - {{intent: Tap Add, assert: page contains "2 in the tin"}}
"""
TWO = ["android://a", "android://b"]


@pytest.fixture
async def pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / ".home"))
    for name in ("red", "green", "blue"):
        Path(f"{name}.yaml").write_text(CASE.format(name=name))
    async with Pool(tmp_path / ".store.db", tmp_path / ".evidence") as pool:
        yield pool


@pytest.fixture
def own_phones(pool, monkeypatch):
    """Gives the embedded agent two stand-ins. A tap on one waits until the other is open too."""
    log, both = [], []

    async def witness(note):
        log.append(note)
        if not both:
            both.append(asyncio.Event())
        if len({each["device"] for each in log if each["what"] == "open"}) == 2:
            both[0].set()
        if note["what"] == "tap" and note["app"] != "alone":
            await asyncio.wait_for(both[0].wait(), 60)

    monkeypatch.setattr("device_agent.service.Backends", lambda: Counters("ab", witness))
    return log


@pytest.fixture
def trodden(monkeypatch, capsys):
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def command():
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    async def trodden(*words):
        monkeypatch.setattr(sys, "argv", ["trodden", *words])
        return await asyncio.to_thread(command)

    return trodden


def run(cases=".", **options):
    return asyncio.create_task(asyncio.to_thread(Runner(cases, **options).run))


class Heard(Progress):
    def __init__(self):
        self.steps = []

    def event(self, event):
        if event.HasField("step_started"):
            self.steps.append(event.step_started.number)


@pytest.mark.parametrize("options", [{"device": TWO}, {"device": "android://", "workers": 2}])
async def test_a_suite_is_spread_over_the_commands_own_phones(own_phones, options):
    result = await run(**options)

    assert [case.name for case in result.cases] == ["blue", "green", "red"]
    assert result.status == "passed"
    opened = {note["app"]: note["device"] for note in own_phones if note["what"] == "open"}
    assert {case.name: case.device for case in result.cases} == opened


async def test_every_device_runs_the_case_and_one_script_is_written(own_phones):
    first = await run("red.yaml", device=TWO, every_device=True)
    script = Path("red.script.yaml").read_text()

    assert [(case.device, case.status) for case in first.cases] == [(d, "passed") for d in TWO]
    assert sorted(case.script_state for case in first.cases) == ["recorded", "unchanged"]
    assert script.count("intent: Tap Add") == 2
    assert (await run("red.yaml", device=TWO, every_device=True, mode="replay")).status == "passed"


async def test_a_local_run_is_remembered_and_needs_no_home(own_phones, trodden, monkeypatch):
    await run("red.yaml", device="android://a", app="alone")
    listed = (await trodden("runs"))[1]
    assert "passed" in listed and "android://a" in listed
    assert "Tap Add" in (await trodden("runs", "show", listed.split()[0]))[1]
    assert (await trodden("runs", "report", listed.split()[0], "--out", ".out"))[0] == 0
    assert json.loads(Path(".out/report.json").read_text())["cases"][0]["steps"][0]["picture"]

    monkeypatch.setenv("TRODDEN_HOME", "red.yaml/home")
    (case,) = (await run("red.yaml", device="android://a", app="alone")).cases
    assert (case.status, list(case.result.warnings)) == ("passed", [])


async def test_a_suite_runs_side_by_side_on_the_pools_phones_that_have_its_labels(pool):
    replica = await pool.executor()
    await pool.agent(replica, "android://a#new, android://b#new, android://c")
    gates = [pool.hold("tap", device=device) for device in TWO]
    running = run(server=replica.address, device="android://", labels=["new"])
    await asyncio.gather(*(gate.wait() for gate in gates))
    for gate in gates:
        gate.opened.set()

    assert (await running).status == "passed" and set(pool.seen("open", "device")) == set(TWO)
    everywhere = await run(
        "red.yaml", server=replica.address, device="android://", every_device=True
    )
    assert [case.device for case in everywhere.cases] == [f"lab/android://{s}" for s in "abc"]
    assert sorted(pool.seen("open", "device")[3:]) == [*TWO, "android://c"]


async def test_a_watch_is_taken_up_on_another_replica_where_it_broke_off(pool):
    worker, front = await pool.executor(), await pool.executor(max_runs=0)
    await pool.agent(worker)
    first, second, heard = pool.hold("tap"), pool.hold("tap"), Heard()
    first.opened.set()
    running = run("red.yaml", server=front.address, device="android://", progress=heard)

    async def told():
        return heard.steps == [1, 2]

    await until(told)
    await front.stop()
    second.opened.set()
    await pool.executor(max_runs=0, address=front.address)
    result = await running

    assert (result.status, heard.steps, pool.seen("tap")) == ("passed", [1, 2], ["red", "red"])
    assert result.blobs.has(result.cases[0].result.steps[1].picture)


async def test_a_run_that_was_cancelled_is_not_retried(pool):
    replica = await pool.executor()
    await pool.agent(replica)
    gate = pool.hold("tap")
    running = run("red.yaml", server=replica.address, device="android://", retries=1)
    await gate.wait()
    (name,) = (await replica.devices())[0].runs
    await replica.api.CancelRun(CancelRunRequest(run_id=name))
    gate.opened.set()

    assert ((await running).status, pool.seen("open")) == ("blocked", ["red"])


async def test_ctrl_c_before_the_submission_submits_nothing(pool, trodden, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    replica = await pool.executor()
    monkeypatch.setattr("trodden.running.client.Client._place", interrupt)

    command = "run", "red.yaml", "--device", "android://", "--server", replica.address
    assert (await trodden(*command))[0] == 3
    assert not (await replica.api.ListRuns(ListRunsRequest())).runs


@pytest.mark.parametrize("name", ["long" * 25, "临时 #1?"])
def test_the_embedded_services_are_private_whatever_the_temporary_folder(
    tmp_path_factory, monkeypatch, name
):
    (folder := tmp_path_factory.getbasetemp() / name).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    with Stack() as stack:
        socket = Path(stack._beat.address.removeprefix("unix:"))
        assert socket.is_socket() and socket.parent.stat().st_mode & 0o077 == 0


@pytest.mark.slow
async def test_ctrl_c_cancels_every_run_that_has_begun(pool):
    replica = await pool.executor(exposure=Exposure())
    await pool.agent(replica, ", ".join(TWO))
    gates = [pool.hold("tap", device=device) for device in TWO]
    command = ["-m", "trodden", "run", ".", "--device", "android://", "--server", replica.address]
    process = await asyncio.create_subprocess_exec(sys.executable, *command)
    await asyncio.gather(*(gate.wait() for gate in gates))
    runs = [run for device in await replica.devices() for run in device.runs]
    process.send_signal(signal.SIGINT)

    assert await process.wait() == 3
    for gate in gates:
        gate.opened.set()
    assert [(await replica.result(run)).error for run in runs] == ["The run was cancelled"] * 2
    report = json.loads(Path("trodden-report/report.json").read_text())
    assert [case["status"] for case in report["cases"]] == ["blocked", "blocked", "skipped"]


async def test_the_commands_show_the_pool_and_its_runs(pool, trodden):
    replica = await pool.executor()
    await pool.agent(replica, "android://a#tablet")
    server, gate = ("--server", replica.address), pool.hold("tap")
    running = run("red.yaml", server=replica.address, device="android://")
    await gate.wait()
    name = (await trodden("runs", "list", "--only", "running", *server))[1].split()[0]

    pooled = (await trodden("devices", *server))[1].split()
    assert pooled == ["busy", "lab/android://a", "Counter", "[tablet]", "run", name]
    assert "running on lab/android://a" in (await trodden("runs", *server, "show", name))[1]
    assert await trodden("runs", "cancel", name, *server) == (0, f"{name} is stopping\n")
    gate.opened.set()
    assert (await running).status == "blocked"
    assert (await trodden("runs", "report", name, *server))[0] == 3
    assert (await trodden("runs", "show", "nothing", *server))[0] == 2
    await replica.stop()
    assert (await trodden("runs", *server))[0] == 3
