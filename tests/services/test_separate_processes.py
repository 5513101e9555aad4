"""The four services as four processes, with a collector for their traces."""

import signal
from contextlib import ExitStack

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

import trodden
from tests.support.collector import Collector
from tests.support.lab import Lab
from tests.support.served import Served
from trodden_core.v1 import device_pb2, device_pb2_grpc
from trodden_core.v1.action_pb2 import Action

PAGE = "<h1>Post</h1><button onclick=\"did('send');say('Posted')\">Send</button>"
STEPS = 'steps: [{intent: Tap Send, assert: page contains "Posted"}]'


@pytest.fixture(scope="module")
def collector():
    with Collector() as collector:
        yield collector


@pytest.fixture(scope="module")
def services(collector, tmp_path_factory):
    def start(name, env):
        return exits.enter_context(Served(name, folder / f"{name}.log", collector.env | env))

    folder = tmp_path_factory.mktemp("served")
    with ExitStack() as exits:
        started = {name: start(name, {}) for name in ("device", "perception", "planner")}
        names = ("TRODDEN_DEVICE_AGENT", "TRODDEN_PERCEPTION", "TRODDEN_PLANNER")
        peers = dict(zip(names, (each.ready().address for each in started.values()), strict=True))
        started["executor"] = start("executor", peers | {"TRODDEN_HOME": str(folder)}).ready()
        yield started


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


def test_a_case_is_one_trace_and_replay_needs_no_planner(services, collector, lab):
    trace_id = lab.record(PAGE, STEPS)["trace_id"]
    for name, served in services.items():
        assert served.total("trodden_model_calls_total", service=name) == 0
        assert served.total("trodden_rpc_seconds_count", service=name, code="OK") > 0

    services["planner"].process.send_signal(signal.SIGTERM)
    assert services["planner"].process.wait() == 0
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"
    assert lab.run(mode="auto", timeout=5)["status"] == "passed"
    assert lab.run(mode="agent")["status"] == "blocked"

    for served in services.values():
        served.process.terminate()
    assert [served.process.wait() for served in services.values()] == [0] * 4
    assert collector.trace(trace_id, services)
