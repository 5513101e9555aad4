"""The four services as four processes, with a collector for their traces."""

import re
import signal
import subprocess
import sys
import urllib.request
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import environ

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

import trodden
from tests.support.lab import Lab
from trodden_core.v1 import device_pb2, device_pb2_grpc
from trodden_core.v1.action_pb2 import Action

PAGE = "<h1>Post</h1><button onclick=\"did('send');say('Posted')\">Send</button>"
STEPS = 'steps: [{intent: Tap Send, assert: page contains "Posted"}]'


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.services = defaultdict(set)

    def Export(self, request, context):
        for batch in request.resource_spans:
            (name,) = (
                a.value.string_value for a in batch.resource.attributes if a.key == "service.name"
            )
            for span in (span for scope in batch.scope_spans for span in scope.spans):
                self.services[span.trace_id.hex()].add(name)
        return trace_service_pb2.ExportTraceServiceResponse()


@dataclass
class Served:
    process: subprocess.Popen
    address: str = ""
    metrics_url: str = ""

    def ready(self):
        said = self.process.stdout.readline()
        self.address, self.metrics_url = re.search(r"on (\S+); metrics at (\S+)", said).groups()
        return self

    def metrics(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            self.metrics_url
        ) as r:
            return r.read().decode()


@pytest.fixture(scope="module")
def collector():
    collector, server = Collector(), grpc.server(ThreadPoolExecutor(1))
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    collector.url = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield collector
    server.stop(0)


@pytest.fixture(scope="module")
def services(collector):
    def start(name, *more):
        anywhere = ["--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0"]
        command = [sys.executable, "-m", "trodden", "serve", name, *anywhere, *more]
        env = environ | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
        started[name] = Served(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        )

    started = {}
    try:
        for name in ("device", "perception", "planner"):
            start(name)
        device, perception, planner = (served.ready().address for served in started.values())
        start(
            "executor", "--device-agent", device, "--perception", perception, "--planner", planner
        )
        started["executor"].ready()
        yield started
    finally:
        for served in started.values():
            served.process.terminate()
        for served in started.values():
            served.process.communicate()


@pytest.fixture
def lab(tmp_path, services):
    with trodden.Stack(services["executor"].address) as stack:
        lab = Lab(tmp_path, stack)
        yield lab
        lab.close()


def test_each_service_answers_health_checks_and_reflection(services):
    for name, served in services.items():
        contract = f"trodden_core.v1.{name.title()}Service"
        with grpc.insecure_channel(served.address) as channel:
            asked = health_pb2.HealthCheckRequest(service=contract)
            assert health_pb2_grpc.HealthStub(channel).Check(asked).status == 1
            assert contract in ProtoReflectionDescriptorDatabase(channel).get_services()


def test_the_agent_refuses_a_repeated_id_a_stale_lease_and_an_old_screen(services, lab):
    lab.pages["/"] = PAGE
    with grpc.insecure_channel(services["device"].address) as channel:
        agent = device_pb2_grpc.DeviceServiceStub(channel)
        agent.Prepare(device_pb2.PrepareRequest(device="web://"))
        app = device_pb2.App(id=lab.url)
        opened = agent.Open(device_pb2.OpenRequest(device="web://", app=app, lease="mine"))
        seen = opened.observation
        node = next(i for i, node in enumerate(seen.tree.nodes) if node.text == "Send")

        def tap(action_id, lease="mine"):
            request = device_pb2.ActRequest(
                session=opened.session,
                lease=lease,
                action_id=action_id,
                revision=seen.revision,
                action=Action(tap={}),
                node=node,
            )
            try:
                return agent.Act(request).delivery
            except grpc.RpcError as error:
                return error.code()

        assert tap("a", lease="another") == grpc.StatusCode.PERMISSION_DENIED
        assert tap("a") == device_pb2.DELIVERY_DELIVERED
        assert tap("a") == grpc.StatusCode.ALREADY_EXISTS
        assert tap("b") == device_pb2.DELIVERY_STALE
        agent.Close(device_pb2.CloseRequest(session=opened.session))
        assert tap("c") == grpc.StatusCode.NOT_FOUND
    assert lab.did == ["send"]


def test_a_step_is_one_trace_and_replay_needs_no_planner(services, collector, lab):
    trace_id = lab.record(PAGE, STEPS)["steps"][0]["trace_id"]
    for name, served in services.items():
        assert f'trodden_model_calls_total{{service="{name}"}} 0' in served.metrics()
        assert re.search(
            rf'trodden_rpc_seconds_count{{code="OK".*"{name}"}} [1-9]', served.metrics()
        )

    services["planner"].process.send_signal(signal.SIGTERM)
    assert services["planner"].process.wait() == 0
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"
    assert lab.run(mode="auto", timeout=5)["status"] == "passed"
    assert lab.run(mode="agent")["status"] == "blocked"

    for served in services.values():
        served.process.terminate()
    assert [served.process.wait() for served in services.values()] == [0] * 4
    assert collector.services[trace_id] == {f"trodden-{name}" for name in services}
