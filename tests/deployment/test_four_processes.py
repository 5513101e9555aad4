"""`trodden run --server` against the four services, each a process with TLS and a token."""

import json
import shutil
from pathlib import Path

import pytest

import trodden.demo
from tests.support.endpoint import Raw, pick
from tests.support.served import Served, fetch
from trodden_core.rpc.channels import connect_blocking
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import result_pb2
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub

CASES = Path(trodden.demo.__file__).parent / "cases/en"
SERVICES = ["executor", "device", "perception", "planner"]
HARBOUR = """<h1>Harbour</h1><label>Berth code <input type=password></label>
<a href=/tides>Tides</a><a href=/moorings>Moorings</a>"""
STEPS = """
steps:
  - {intent: Enter the berth code, data: "${secret:BERTH}"}
  - {intent: See when the water is high, assert: page contains "High at noon"}
"""
SECRET = "kestrel-4471"


@pytest.fixture
def search(tmp_path):
    return shutil.copy(CASES / "search.yaml", tmp_path)


def report_in(folder):
    (case,) = json.loads((folder / "report.json").read_text())["cases"]
    return case


def test_a_case_passes(deployment, search, tmp_path):
    done = deployment.run(search, "--app", deployment.app, "--out", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert report_in(tmp_path)["status"] == "passed"


def test_a_wrong_token_blocks_the_run_and_says_why(deployment, search):
    done = deployment.run(search, "--app", deployment.app, TRODDEN_TOKEN="not-the-one-that-is-set")
    assert done.returncode == 3
    assert "the token is wrong" in " ".join(done.stdout.split())


def test_a_client_without_tls_is_told_to_use_it(deployment, search):
    done = deployment.run(search, "--app", deployment.app, TRODDEN_TLS_CA="")
    assert done.returncode == 3
    assert "If it serves TLS, set TRODDEN_TLS_CA" in " ".join(done.stdout.split())


def test_one_trace_reaches_from_the_client_to_the_model_and_tells_nothing_of_the_case(
    deployment, lab, tmp_path
):
    lab.pages |= {"/": HARBOUR, "/tides": "<h1>Tides</h1><p>High at noon</p>"}
    lab.write(STEPS)
    # A model's error may quote the prompt.
    deployment.model.script(Raw(400, '{"error": "Harbour"}'))
    arguments = (lab.case_file, "--app", lab.url, "--out", tmp_path)
    assert deployment.run(*arguments, BERTH=SECRET).returncode == 3
    deployment.collector.trace(report_in(tmp_path)["trace_id"], ["client", *SERVICES])

    deployment.model.script(pick("Tides"))
    done = deployment.run(*arguments, BERTH=SECRET)
    assert done.returncode == 0, done.stdout + done.stderr
    case = report_in(tmp_path)
    spans = deployment.collector.trace(case["trace_id"], ["client", *SERVICES])
    by_id = {span.span_id: span for _, span in spans}
    lineage = [span for _, span in spans if span.name == "chat"]
    while lineage[-1].parent_span_id:
        lineage.append(by_id[lineage[-1].parent_span_id])
    names = [span.name.rpartition("/")[2] for span in reversed(lineage)]
    assert names == ["case", "SubmitRun", "run", "step", "PlanWithModel", "chat"]
    assert lineage[2].span_id.hex() == case["steps"][1]["span_id"]
    assert f"{case['trace_id']}-{lineage[0].span_id.hex()}" in deployment.model.traces[-1]

    told = str(deployment.collector.spans)
    for served in deployment.services.values():
        assert case["trace_id"] in {line.get("trace_id") for line in served.logged()}
        told += served.log.read_text() + fetch(served.metrics_url)
    for private in (
        SECRET,
        deployment.token,
        "Trial",
        "Berth",
        "water",
        "noon",
        "Harbour",
        lab.url,
    ):
        assert private.lower() not in told.lower()


def test_the_trace_goes_on_when_another_replica_takes_the_run(deployment, lab, tmp_path):
    lab.pages["/"] = "<h1>Harbour</h1>"
    step = {"assertions": [{"sentence": 'page contains "Harbour"'}]}
    job = pb.Job(case={"name": "Moved", "steps": [step]}, device="web://", app={"id": lab.url})
    only_answers = deployment.settings["executor"] | {"TRODDEN_MAX_RUNS": "0", "TRODDEN_TOKEN": ""}
    with (
        Served("executor", tmp_path / "log", only_answers) as replica,
        connect_blocking(replica.ready().address) as channel,
    ):
        run = ExecutorServiceStub(channel).SubmitRun(pb.SubmitRunRequest(job=job)).run.id
    *_, last = lab.stack.executor.WatchRun(pb.WatchRunRequest(run_id=run), timeout=120)
    result = last.event.result
    assert result.status == result_pb2.STATUS_PASSED, result.error

    def said(served):
        lines = (line for line in served.logged() if line.get("trace_id") == result.trace_id)
        return {line.get("method", line["message"]) for line in lines}

    assert said(replica) == {"SubmitRun"}
    assert said(deployment.services["executor"]) >= {"run started"}
    spans = deployment.collector.trace(result.trace_id, ["executor", "device", "perception"])
    (root,) = (span for _, span in spans if not span.parent_span_id)
    assert root.name.endswith("/SubmitRun")


def test_a_remote_caller_gets_no_local_file_and_no_other_host(lab, tmp_path):
    (tmp_path / "private.html").write_text("<h1>Payroll</h1>")
    lab.pages["/"] = "<h1>Payroll</h1>"
    lab.write('steps: [{assert: page contains "Payroll"}]')
    for app, refusal in [
        ((tmp_path / "private.html").as_uri(), "opens no file: address"),
        (lab.url.replace("127.0.0.1", "localhost"), "TRODDEN_ALLOWED_HOSTS"),
    ]:
        lab.url = app
        case = lab.run()
        assert case["status"] == "blocked"
        assert refusal in case["error"]


def test_a_link_to_another_host_passes_nothing(lab):
    elsewhere = lab.url.replace("127.0.0.1", "localhost")
    steps = "steps: [{intent: Tap Partners, assert: {type: text, value: Harbour, mode: absent}}]"
    case = lab.run(f"<h1>Harbour</h1><a href={elsewhere}>Partners</a>", steps, timeout=5)
    assert case["status"] == "failed"
    assert "TRODDEN_ALLOWED_HOSTS" in case["error"]
