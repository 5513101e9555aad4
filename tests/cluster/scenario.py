"""One release's life on a real cluster, in order. `make test-cluster` runs it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import grpc
import pytest

from tests.support.cluster import (
    PATIENCE,
    ROOT,
    for_pods,
    get,
    helm,
    kubectl,
    metric,
    pods,
    secret,
    until,
)
from tests.support.stores import postgres, seaweedfs
from trodden.demo.shop import Shop
from trodden_core.rpc.channels import connect_blocking
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import pool_pb2, result_pb2, run_pb2
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub

CASES = ROOT / "trodden/demo/cases"
SLOW_CASE = """
case: {name}
restartable: {restartable}
steps:
  - intent: Search for "mug"
  - intent: Wait 20 seconds
  - intent: Open the first result
    assert: the Add to cart button is visible
"""
VOLUME = """
apiVersion: v1
kind: PersistentVolume
metadata: {name: runs}
spec:
  capacity: {storage: 20Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/runs}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node]}]
"""


class Release:
    def __init__(self, folder, shop):
        self.folder, self.shop, self.values = folder, shop, {}

    def change(self, **values):
        self.values |= values
        helm("upgrade", "--install", "--wait", f"--timeout={PATIENCE}s", values=self.values)

    def sign_in(self):
        """Once, so that everything after it shows that upgrades keep the token and certificates."""
        os.environ["TRODDEN_TOKEN"] = secret("trodden-keys", "user-token")
        os.environ["TRODDEN_TLS_SERVER_NAME"] = "trodden"
        self.use_certificate(CA="ca.crt")
        self.address = f"{get('service', 'trodden-executor')['spec']['clusterIP']}:50051"

    def use_certificate(self, **files):
        for part, name in files.items():
            (self.folder / name).write_text(secret("trodden-tls", name))
            os.environ[f"TRODDEN_TLS_{part}"] = str(self.folder / name)

    def ask(self, method, request):
        with connect_blocking(self.address) as channel:
            call = getattr(ExecutorServiceStub(channel), method)
            return call(request, timeout=120, wait_for_ready=True)

    def runs(self, name):
        listed = self.ask("ListRuns", pb.ListRunsRequest()).runs
        return [run for run in listed if run.name.startswith(name)]

    def has_browser(self):
        devices = self.ask("ListPool", pool_pb2.ListPoolRequest()).devices
        free = {each.agent for each in devices if each.state == pool_pb2.DEVICE_STATE_FREE}
        return free & set(pods("device"))

    @contextmanager
    def running(self, cases, out, language="en"):
        """`trodden run --server`, which must pass."""
        until(self.has_browser)
        command = [sys.executable, "-m", "trodden", "run", cases, "--server", self.address]
        command += ["--app", for_pods(self.shop.url(language)), "--mode", "agent"]
        command += ["--out", out, "--scripts", out, "--timeout", "120", "--workers", "4"]
        with subprocess.Popen(command) as client:
            try:
                yield client
                assert client.wait(PATIENCE) == 0
            finally:
                client.kill()

    def search(self, out, language="en"):
        with self.running(CASES / language / "search.yaml", out, language):
            pass
        assert statuses(out) == ["passed"]


def statuses(out):
    return [case["status"] for case in json.loads((out / "report.json").read_text())["cases"]]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    # It must never reach a cluster of the user's.
    assert os.environ.get("KUBECONFIG") == "/run/node/kubeconfig", "run `make test-cluster`"
    kubectl("create", "namespace", "trodden")
    rules = [f"pod-security.kubernetes.io/{mode}=restricted" for mode in ("enforce", "warn")]
    kubectl("label", "namespace", "trodden", *rules)
    with Shop() as shop, mock.patch.dict(os.environ):
        yield Release(tmp_path_factory.mktemp("client"), shop)


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """The values that name them."""
    folder = tmp_path_factory.mktemp("stores")
    with postgres(folder) as url, seaweedfs(folder) as s3:
        keys = {"url": for_pods(url)} | {key: s3[key] for key in s3 if "ACCESS_KEY" in key}
        literals = [f"--from-literal={key}={value}" for key, value in keys.items()]
        kubectl("create", "secret", "generic", "stores", *literals)
        bucket = {"url": s3["TRODDEN_EVIDENCE"], "endpoint": for_pods(s3["AWS_ENDPOINT_URL"])}
        yield {"database": {"secret": {"name": "stores"}}, "s3": bucket | {"secretName": "stores"}}


def test_the_api_server_accepts_the_gpu_pod_and_the_metric_targets(release):
    model = {"vllm": {"enabled": True, "autoscaling": {"enabled": True}}}
    planner = {"autoscaling": {"callsInFlight": 2.5, "modelQueue": 4}}
    manifests = helm("template", values={"model": model, "planner": planner})
    dry_run = ("apply", "--dry-run=server", "--warnings-as-errors", "--filename=-")
    assert "deployment.apps/trodden-model created" in kubectl(*dry_run, stdin=manifests)


def test_the_chart_installs_and_a_case_passes(release, tmp_path):
    os.mkdir("/var/lib/runs")  # noqa: PTH102
    kubectl("apply", "--filename=-", stdin=VOLUME)
    release.change()
    release.sign_in()
    release.search(tmp_path, "zh")
    fonts = kubectl("exec", "deployment/trodden-device", "--", "fc-list", ":lang=zh")
    assert "Noto Sans CJK" in fonts


def test_a_caller_without_the_token_is_refused(release, monkeypatch):
    monkeypatch.delenv("TRODDEN_TOKEN")
    with pytest.raises(grpc.RpcError) as caught:
        release.runs("")
    assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED


def test_a_lone_executors_runs_outlast_its_pod(release):
    before = release.runs("")
    kubectl("delete", "pod", *pods("executor"))
    until(lambda: pods("executor"))
    assert len(before) == 1 and release.runs("") == before


def test_it_grows_to_two_executors_on_postgresql_and_s3_with_mutual_tls(release, stores, tmp_path):
    release.change(store=stores, executor={"replicas": 2}, tls={"mutual": True})
    until(lambda: len(get("pods")["items"]) == 5)
    release.use_certificate(CERT="tls.crt", KEY="tls.key")
    release.search(tmp_path)
    assert len(pods("executor")) == 2


def test_the_planner_scales_from_one_to_three_and_all_serve_calls(release, tmp_path):
    executors = pods("executor")
    assert len(pods("planner")) == 1
    release.change(planner={"autoscaling": {"minReplicas": 3}})
    until(lambda: len(pods("planner")) == 3)

    def served():
        release.search(tmp_path)
        calls = [
            metric(address, "trodden_rpc_seconds_count", method="PlanNext", code="OK")
            for address in pods("planner").values()
        ]
        print("PlanNext calls by pod:", calls)
        return len(calls) == 3 and all(calls)

    until(served, seconds=20)
    assert pods("executor") == executors


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
def test_deleting_a_planner_and_an_executor_mid_suite_loses_no_run(release, tmp_path, killed):
    """A stopped executor finishes its runs. A killed one's start again, if their cases allow it."""
    name, suite = f"Killed {killed}", tmp_path / "suite"
    suite.mkdir()
    for number in range(4):
        text = SLOW_CASE.format(name=f"{name} {number}", restartable=str(killed).lower())
        (suite / f"{number}.yaml").write_text(text)
    until(lambda: len(pods("planner")) == 3 and len(pods("executor")) == 2)
    executors, planners = pods("executor"), pods("planner")

    def actions(pod):
        return metric(executors[pod], "trodden_actions_total")

    before = {pod: actions(pod) for pod in executors}
    with release.running(suite, tmp_path) as client:
        busy = until(lambda: [pod for pod in executors if actions(pod) > before[pod]], 1)[0]
        assert client.poll() is None and metric(executors[busy], "trodden_runs_active")
        how = ["--grace-period=1"] if killed else []
        kubectl("delete", "pod", busy, min(planners), "--wait=false", *how)

    runs = release.runs(name)
    print("Starts of each run:", [run.starts for run in runs])
    assert statuses(tmp_path) == ["passed"] * 4
    assert [(run.state, run.status) for run in runs] == [
        (run_pb2.RUN_STATE_FINISHED, result_pb2.STATUS_PASSED)
    ] * 4
    assert max(run.starts for run in runs) == (2 if killed else 1)
    assert busy not in pods("executor") and min(planners) not in pods("planner")


def test_the_image_reads_a_canvas_with_no_download(release, tmp_path):
    with release.running(CASES / "en-pixels/cafe.yaml", tmp_path):
        pass
    assert statuses(tmp_path) == ["passed"]
