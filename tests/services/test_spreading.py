"""One channel, and planners that come and go behind one DNS name."""

import socket
import socketserver
import struct
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest

from tests.support.certificates import Authority
from tests.support.served import Served
from trodden_core.rpc.channels import connect_blocking
from trodden_core.v1 import device_pb2, device_pb2_grpc, planner_pb2, planner_pb2_grpc

QUESTION = planner_pb2.SplitGoalRequest(goal="Tap Send")


@contextmanager
def name_server(hosts):
    """Answers each question for IPv4 addresses with `hosts` as they are then."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            query, connection = self.request
            question = query[12 : query.index(0, 12) + 5]
            found = list(hosts) if question[-4:-2] == b"\0\1" else []
            head = query[:2] + struct.pack(">5H", 0x8180, 1, len(found), 0, 0)
            record = struct.pack(">3HIH", 0xC00C, 1, 1, 0, 4)
            records = b"".join(record + socket.inet_aton(host) for host in found)
            connection.sendto(head + question + records, self.client_address)

    with socketserver.UDPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


@contextmanager
def steady_calls(planner):
    """Yields how many have ended with each status."""
    ended, stop = Counter(), threading.Event()

    def call():
        while not stop.wait(0.01):
            ended[planner.SplitGoal.future(QUESTION, timeout=60).code().name] += 1

    with ThreadPoolExecutor(2) as threads:
        callers = [threads.submit(call) for _ in range(2)]
        try:
            yield ended
        finally:
            stop.set()
    for caller in callers:
        caller.result()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def calls_to(served):
    return served.total("trodden_rpc_seconds_count", method="SplitGoal") or 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs several loopback addresses")
def test_calls_spread_over_new_planners_and_none_is_lost_when_two_die(tmp_path, monkeypatch):
    authority, hosts = Authority(tmp_path), ["127.0.0.1"]
    env = authority.issue("planner", ["planner.test"]) | {"TRODDEN_MAX_CONNECTION_AGE": "1"}
    monkeypatch.setenv("TRODDEN_TLS_CA", str(authority.path))
    monkeypatch.setenv("TRODDEN_TOKEN", "a-token-for-every-replica")
    with ExitStack() as exits:

        def start(address):
            return exits.enter_context(Served("planner", tmp_path / "log", env, address))

        first = start("127.0.0.1:0").ready()
        port = first.address.rpartition(":")[2]
        second, third = start(f"127.0.0.2:{port}"), start(f"127.0.0.3:{port}")
        dns = exits.enter_context(name_server(hosts))
        channel = exits.enter_context(connect_blocking(f"dns://{dns}/planner.test:{port}"))
        planners = [first, second.ready(), third.ready()]
        with steady_calls(planner_pb2_grpc.PlannerServiceStub(channel)) as ended:
            until(lambda: calls_to(first) > 10)
            assert calls_to(second) == 0
            hosts += ["127.0.0.2", "127.0.0.3"]
            until(lambda: calls_to(second) and calls_to(third))
            before = [calls_to(each) for each in planners]
            until(lambda: sum(map(calls_to, planners)) > sum(before) + 150)
            shares = [calls_to(each) - had for each, had in zip(planners, before, strict=True)]
            assert min(shares) > sum(shares) / 6

            first.process.terminate()
            second.process.kill()
            assert first.process.wait() == 0
            had = calls_to(third)
            until(lambda: calls_to(third) > had + 30)
    assert set(ended) == {"OK"}


class Flaky(planner_pb2_grpc.PlannerServiceServicer, device_pb2_grpc.DeviceServiceServicer):
    """Takes each call, and loses the first reply."""

    def __init__(self):
        self.calls = Counter()

    def SplitGoal(self, request, context):
        return self._take("SplitGoal", context) or planner_pb2.SplitGoalResponse()

    def Act(self, request, context):
        return self._take("Act", context) or device_pb2.ActResponse()

    def _take(self, method, context):
        self.calls[method] += 1
        if self.calls[method] == 1:
            context.abort(grpc.StatusCode.UNAVAILABLE, "lost")


def test_a_question_is_asked_again_but_an_action_never():
    flaky, server = Flaky(), grpc.server(ThreadPoolExecutor(1))
    planner_pb2_grpc.add_PlannerServiceServicer_to_server(flaky, server)
    device_pb2_grpc.add_DeviceServiceServicer_to_server(flaky, server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    try:
        with connect_blocking(f"{address},{address}") as channel:
            large = planner_pb2.SplitGoalRequest(goal="x" * 1024**2)
            planner_pb2_grpc.PlannerServiceStub(channel).SplitGoal(large)
            with pytest.raises(grpc.RpcError, match="lost"):
                device_pb2_grpc.DeviceServiceStub(channel).Act(device_pb2.ActRequest())
    finally:
        server.stop(0)
    assert flaky.calls == {"SplitGoal": 2, "Act": 1}
