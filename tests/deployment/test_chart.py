import base64
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from cryptography import x509

from tests.support.cluster import CHART
from tests.support.programs import program
from trodden.hosting.vllm import serve_model

SERVICES = ("executor", "device", "perception", "planner")
POSTGRES = {"database": {"secret": {"name": "db"}}}
S3 = {"s3": {"url": "s3://bucket/runs", "secretName": "s3"}}
OWN_TLS = {"tls": {"secretName": "own-tls"}}


def helm(*command, values):
    arguments = [program("helm"), *command, CHART, "--kube-version=1.34.0", "--values=-"]
    return subprocess.run(arguments, input=json.dumps(values), capture_output=True, text=True)


class Manifests(dict):
    """By kind and name, without the release's prefix."""

    def __init__(self, **values):
        done = helm("template", "trodden", values=values)
        assert done.returncode == 0, done.stderr
        for each in filter(None, yaml.safe_load_all(done.stdout)):
            self[each["kind"], each["metadata"]["name"].removeprefix("trodden-")] = each

    def names(self, kind):
        return {name for each, name in self if each == kind}

    def pod(self, name):
        return self["Deployment", name]["spec"]["template"]["spec"]

    def env(self, name):
        listed = self.pod(name)["containers"][0]["env"]
        found = {each["name"]: each.get("value", each.get("valueFrom")) for each in listed}
        assert len(found) == len(listed)
        return found


@pytest.fixture(scope="module")
def default():
    return Manifests()


@pytest.fixture(scope="module")
def full():
    return Manifests(
        tls={"mutual": True, "extraNames": ["ui.example.com", "192.0.2.7"]},
        store=POSTGRES | S3,
        executor={"replicas": 3},
        planner={"autoscaling": {"callsInFlight": 2.5, "modelQueue": 4}},
        model={"vllm": {"enabled": True, "autoscaling": {"enabled": True}}},
        observability={
            "otlpEndpoint": "http://collector.monitoring:4317",
            "prometheusOperator": {"enabled": True, "labels": {"release": "main"}},
        },
    )


def test_it_lints():
    done = helm("lint", "--strict", values={})
    assert done.returncode == 0, done.stdout


def test_every_service_is_locked_down_probed_and_budgeted(default):
    for kind in ("Deployment", "PodDisruptionBudget", "NetworkPolicy"):
        assert default.names(kind) == set(SERVICES)
    for name in SERVICES:
        pod, env = default.pod(name), default.env(name)
        (container,) = pod["containers"]
        assert pod["securityContext"]["runAsNonRoot"] and not pod["automountServiceAccountToken"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert env.keys() >= {"TRODDEN_TOKEN_FILE", "TRODDEN_TLS_CERT", "TRODDEN_TLS_CA"}
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            assert env["TRODDEN_HEALTH"].endswith(f":{container[probe]['grpc']['port']}")
        assert pod["terminationGracePeriodSeconds"] > int(container["args"][-1])
        assert container["resources"]["requests"]["cpu"]


def test_each_secret_reaches_only_the_pods_that_need_it(full):
    def holders(text):
        return {name for name in full.names("Deployment") if text in json.dumps(full.pod(name))}

    for text in ("store-key", "user-token", '"db"', "AWS_SECRET_ACCESS_KEY"):
        assert holders(text) == {"executor"}
    assert holders("model-api-key") == {"planner", "model"}
    assert holders("trodden-authority") == set()


def test_keys_are_random_and_none_is_made_where_the_user_has_one(default, full):
    keys = [*default["Secret", "keys"]["data"].values(), *full["Secret", "keys"]["data"].values()]
    assert len(set(keys)) == 7 and all(len(base64.b64decode(key)) >= 32 for key in keys)
    own = {"secret": {"name": "own"}}
    manifests = Manifests(
        tokens={"services": own, "users": own}, store={"encryptionKey": own}, **OWN_TLS
    )
    assert not manifests.names("Secret") and "trodden-keys" not in str(manifests)


def test_the_certificate_has_every_name_that_callers_use(full):
    data = full["Secret", "tls"]["data"]
    own, authority = (
        x509.load_pem_x509_certificate(base64.b64decode(data[key])) for key in ("tls.crt", "ca.crt")
    )
    own.verify_directly_issued_by(authority)
    names = own.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    expected = {full.env("executor")["TRODDEN_TLS_SERVER_NAME"], "localhost", "ui.example.com"}
    assert expected <= set(names.get_values_for_type(x509.DNSName))
    assert "192.0.2.7" in map(str, names.get_values_for_type(x509.IPAddress))


def test_the_executor_calls_headless_services(default):
    for name in ("planner", "perception"):
        assert default["Service", name]["spec"]["clusterIP"] == "None"
        assert default.env("executor")[f"TRODDEN_{name.upper()}"] == f"trodden-{name}:50051"


def test_only_a_lone_executor_has_a_volume(default, full):
    assert default.names("PersistentVolumeClaim") and not full.names("PersistentVolumeClaim")
    assert default["Deployment", "executor"]["spec"]["strategy"] == {"type": "Recreate"}
    assert full["Deployment", "executor"]["spec"]["replicas"] == 3


def test_the_planner_scales_alone_by_cpu_or_by_its_load(default, full):
    def sources(manifests):
        metrics = manifests["HorizontalPodAutoscaler", "planner"]["spec"]["metrics"]
        return [each["type"] for each in metrics]

    assert default.names("HorizontalPodAutoscaler") == {"planner"}
    assert "replicas" not in default["Deployment", "planner"]["spec"]
    assert (sources(default), sources(full)) == (["Resource"], ["Resource", "Pods", "External"])


def test_vllm_starts_on_a_gpu_as_the_command_starts_it(full, monkeypatch):
    started = []
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(os, "execv", lambda _, arguments: started.extend(arguments))
    serve_model(None, "0.0.0.0:8000")
    (container,) = full.pod("model")["containers"]
    assert container["command"] + container["args"] == started
    assert container["resources"]["limits"]["nvidia.com/gpu"] == 1
    assert full.env("planner")["TRODDEN_MODEL_URL"] == "http://trodden-model:8000/v1"


def test_an_outside_model_and_a_users_variable_are_passed_on():
    manifests = Manifests(
        model={"url": "https://llm.example.com/v1", "name": 'a "b": c'},
        planner={"env": [{"name": "TRODDEN_LOG_LEVEL", "value": "debug"}]},
        **OWN_TLS,
    )
    env = manifests.env("planner")
    assert env["TRODDEN_MODEL_URL"] == "https://llm.example.com/v1"
    assert (env["TRODDEN_MODEL"], env["TRODDEN_LOG_LEVEL"]) == ('a "b": c', "debug")
    assert "TRODDEN_MODEL_API_KEY" not in env and "model" not in manifests.names("Deployment")


def test_the_browser_reaches_pods_and_both_kinds_of_address(default):
    *blocks, pods = default["NetworkPolicy", "device"]["spec"]["egress"][-1]["to"]
    assert [peer["ipBlock"]["cidr"] for peer in blocks] == ["0.0.0.0/0", "::/0"]
    assert all(peer["ipBlock"]["except"] for peer in blocks) and pods == {"namespaceSelector": {}}


def test_an_empty_list_of_peers_admits_nobody():
    manifests = Manifests(networkPolicy={"scrapers": [], "apps": []}, **OWN_TLS)
    for name in SERVICES:
        (rule,) = manifests["NetworkPolicy", name]["spec"]["ingress"]
        assert rule["from"] and rule["ports"] == [{"port": 50051}]
    assert all(rule["ports"] for rule in manifests["NetworkPolicy", "device"]["spec"]["egress"])


def test_the_dashboards_and_alerts_are_the_tested_ones(full):
    source = Path(CHART, "../../observability")
    dashboards = {f"trodden-{p.name}": p.read_text() for p in source.glob("dashboards/*.json")}
    assert dashboards and full["ConfigMap", "dashboards"]["data"] == dashboards
    rules = full["PrometheusRule", "alerts"]
    assert rules["spec"] == yaml.safe_load((source / "alerts.yaml").read_text())
    assert rules["metadata"]["labels"]["release"] == "main"


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"executor": {"replicas": 2}}, "Several executors must share"),
        ({"executor": {"replicas": 2}, "store": POSTGRES}, "store.s3.url"),
        ({"executor": {"replicas": 2}, "store": S3}, "PostgreSQL"),
        ({"executor": {"replica": 2}}, "replica"),
        ({"executor": {"service": {"type": "LoadBalancer"}}}, "networkPolicy.clients"),
        ({"executor": {"service": {"type": "NodePort"}}, "tls": {"enabled": False}}, "the clear"),
        ({"tls": {"enabled": False, "mutual": True}}, "tls.mutual needs"),
        ({"model": {"url": "http://a/v1", "vllm": {"enabled": True}}}, "not both"),
        ({"store": {"s3": {"url": "bucket"}}}, "s3://"),
        ({"planner": {"autoscaling": {"cpu": 0}}}, "needs a target"),
        ({"planner": {"autoscaling": {"minReplicas": 9}}}, "above maxReplicas"),
    ],
)
def test_values_that_cannot_work_are_refused(values, words):
    done = helm("template", "trodden", values=OWN_TLS | values)
    assert done.returncode and words in done.stderr
