"""TLS, tokens and limits, between a real server and real channels."""

import asyncio
import logging
import os
import re
from contextlib import asynccontextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from tests.support.certificates import Authority
from trodden_core.rpc import channels, security
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.rpc.security import Security, SettingError
from trodden_core.rpc.serving import AddressError, Exposure, serving
from trodden_core.v1 import executor_pb2, executor_pb2_grpc, planner_pb2_grpc, pool_pb2
from trodden_core.v1 import planner_pb2 as pb

TOKEN, ANOTHER = "first-token-of-some-length", "second-token-of-some-length"


class Planner(planner_pb2_grpc.PlannerServiceServicer):
    name = "planner"

    def __init__(self):
        self.calls, self.error, self.closed = 0, None, False

    def register(self, server):
        planner_pb2_grpc.add_PlannerServiceServicer_to_server(self, server)

    async def close(self):
        self.closed = True

    async def SplitGoal(self, request, context):
        self.calls += 1
        if self.error:
            raise self.error
        return pb.SplitGoalResponse()


@asynccontextmanager
async def served(settings, planner=None, **more):
    exposure = Exposure(Security({name: str(value) for name, value in settings.items()}), **more)
    async with serving(planner or Planner(), "127.0.0.1:0", exposure=exposure) as address:
        yield address


def connect(address, settings):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, str(value))
        return channels.connect(address)


async def outcome(channel, goal="", **options):
    try:
        stub = planner_pb2_grpc.PlannerServiceStub(channel)
        await stub.SplitGoal(pb.SplitGoalRequest(goal=goal), timeout=20, **options)
    except grpc.RpcError as error:
        return f"{error.code().name}: {channels.explain(error)}"
    return "OK"


async def calling(address, settings, **options):
    async with connect(address, settings) as channel:
        return await outcome(channel, **options)


async def health_of(channel):
    try:
        reply = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    except grpc.RpcError as error:
        return channels.explain(error)
    return health_pb2.HealthCheckResponse.ServingStatus.Name(reply.status)


@pytest.fixture
def ca(tmp_path):
    return Authority(tmp_path)


@pytest.fixture
def quick_reload(monkeypatch):
    monkeypatch.setattr(security, "RELOAD_SECONDS", 0)


async def test_only_the_right_token_reaches_the_service(ca):
    planner, trust = Planner(), {"TRODDEN_TLS_CA": ca.path}
    async with served(ca.issue("server") | {"TRODDEN_TOKEN": TOKEN}, planner) as address:
        assert re.match("UNAUTHENTICATED: .* none was sent", await calling(address, trust))
        for wrong in (ANOTHER, TOKEN[:-1], TOKEN + "x", TOKEN.upper()):
            said = await calling(address, trust | {"TRODDEN_TOKEN": wrong})
            assert re.match("UNAUTHENTICATED: the planner .* token is wrong", said)
        basic = [("authorization", f"Basic {TOKEN}")]
        assert "Bearer TOKEN" in await calling(address, trust, metadata=basic)
        assert planner.calls == 0
        assert await calling(address, trust | {"TRODDEN_TOKEN": TOKEN}) == "OK"


async def test_a_users_token_runs_cases_and_does_nothing_else():
    class Executor(Planner, executor_pb2_grpc.ExecutorServiceServicer):
        name = "executor"

        def register(self, server):
            executor_pb2_grpc.add_ExecutorServiceServicer_to_server(self, server)

        async def Validate(self, request, context):
            return executor_pb2.ValidateResponse()

    both, user = {"TRODDEN_TOKEN": TOKEN, "TRODDEN_USER_TOKEN": ANOTHER}, {"TRODDEN_TOKEN": ANOTHER}
    async with served(both) as address:
        assert "a user's token is not enough" in await calling(address, user)
    async with served(both, Executor()) as address, connect(address, user) as channel:
        executor = executor_pb2_grpc.ExecutorServiceStub(channel)
        await executor.Validate(executor_pb2.ValidateRequest())
        registering = executor.Heartbeat(pool_pb2.HeartbeatRequest())
        assert await registering.code() is grpc.StatusCode.UNAUTHENTICATED


async def test_health_needs_no_token_but_reflection_does():
    async with served({"TRODDEN_TOKEN": TOKEN}) as address, connect(address, {}) as channel:
        assert await health_of(channel) == "SERVING"
        asked = iter([reflection_pb2.ServerReflectionRequest(list_services="")])
        call = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(asked)
        assert await call.code() is grpc.StatusCode.UNAUTHENTICATED


async def test_probes_get_a_plain_port_that_serves_nothing_else(ca, caplog):
    mutual = ca.issue("server") | {"TRODDEN_TLS_CLIENT_CA": ca.path}
    caplog.set_level(logging.INFO)
    async with served(mutual, health="127.0.0.1:0"):
        address = re.search(r"on (\S+:\d+)", caplog.text)[1]
        async with connect(address, {}) as channel:
            assert await health_of(channel) == "SERVING"
            assert (await outcome(channel)).startswith("UNIMPLEMENTED")


async def test_each_mistake_with_tls_is_named(ca, tmp_path):
    trust, stranger = {"TRODDEN_TLS_CA": ca.path}, Authority(tmp_path, "stranger")
    server, client = ca.issue("server"), ca.issue("client")
    mutual = server | {"TRODDEN_TLS_CLIENT_CA": ca.path}
    renamed = ca.issue("renamed", ["planner.test"])
    for serves, calls, said in [
        (server, trust, "SERVING"),
        (mutual, trust | client, "SERVING"),
        (renamed, trust | {"TRODDEN_TLS_SERVER_NAME": "planner.test"}, "SERVING"),
        ({}, trust, "it speaks no TLS"),
        (server, {}, "If it serves TLS, set TRODDEN_TLS_CA"),
        (server, {"TRODDEN_TLS_CA": stranger.path}, "not signed by a trusted CA"),
        (renamed, trust, "for another name"),
        (ca.issue("old", days=-1), trust, "has expired"),
        (mutual, trust, "client's certificate"),
        (mutual, trust | stranger.issue("impostor"), "client's certificate"),
    ]:
        async with served(serves) as address, connect(address, calls) as channel:
            assert said in await health_of(channel)


async def test_an_address_can_ask_for_tls_and_has_no_other_scheme(ca):
    async with served(ca.issue("server")) as address, connect(f"tls://{address}", {}) as channel:
        assert "not signed by a trusted CA" in await health_of(channel)
    with pytest.raises(SettingError, match="HOST:PORT or tls://HOST:PORT"):
        channels.connect("https://127.0.0.1:1")


async def test_tokens_are_replaced_without_a_restart(tmp_path, quick_reload):
    accepted, sent = tmp_path / "accepted", tmp_path / "sent"
    accepted.write_text(f"{TOKEN}\n{ANOTHER}\n")
    sent.write_text(ANOTHER)
    async with (
        served({"TRODDEN_TOKEN_FILE": accepted}) as address,
        connect(address, {"TRODDEN_TOKEN_FILE": sent}) as channel,
    ):
        assert await outcome(channel) == "OK"
        accepted.write_text(TOKEN)
        assert "token is wrong" in await outcome(channel)
        accepted.write_text("")
        assert "token is wrong" in await outcome(channel)
        sent.write_text(TOKEN)
        assert await outcome(channel) == "OK"


def test_emptying_the_users_file_shuts_the_last_user_out(tmp_path, quick_reload):
    users = tmp_path / "users"
    users.write_text(ANOTHER)
    guard = Security({"TRODDEN_TOKEN": TOKEN, "TRODDEN_USER_TOKEN_FILE": str(users)})
    assert not guard.objection(f"Bearer {ANOTHER}", for_users=True)
    users.write_text("")
    assert guard.objection(f"Bearer {ANOTHER}", for_users=True)


async def test_certificates_are_replaced_without_a_restart(ca, tmp_path, quick_reload):
    trust = {"TRODDEN_TLS_CA": ca.path}
    async with (
        served(ca.issue("server") | {"TRODDEN_TLS_CLIENT_CA": ca.path}) as address,
        connect(address, trust | ca.issue("client")) as channel,
    ):
        stub = planner_pb2_grpc.PlannerServiceStub(channel)
        await stub.SplitGoal(pb.SplitGoalRequest())
        before = channel.present()
        renewed = Authority(tmp_path)
        renewed.issue("server")
        renewed.issue("client")
        await stub.SplitGoal(pb.SplitGoalRequest())
        assert channel.present() is not before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "tokens"
    path.write_bytes(f"# 部署\r\n {TOKEN}\t\r\n\r\n{ANOTHER}".encode(encoding))
    assert Security({"TRODDEN_TOKEN_FILE": str(path)}).tokens() == (TOKEN, ANOTHER)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_certificates_work_as_windows_saves_them(ca, tmp_path, encoding):
    both = ca.issue("both") | {"TRODDEN_TLS_CA": ca.path, "TRODDEN_TLS_CLIENT_CA": ca.path}
    for path in tmp_path.iterdir():
        path.write_text(path.read_text(), encoding, newline="\r\n")
    async with served(both) as address:
        assert await calling(address, both) == "OK"


def test_a_bad_setting_is_named_and_no_secret_is_shown(ca, tmp_path):
    pair, other, notes = ca.issue("one"), ca.issue("other"), tmp_path / "notes"
    notes.write_text(f"{TOKEN}\n{TOKEN} for Ann\n")
    for settings, complaint in [
        ({"TRODDEN_TOKEN": "short"}, "at least 16"),
        ({"TRODDEN_USER_TOKEN": TOKEN}, "needs TRODDEN_TOKEN"),
        ({"TRODDEN_TOKEN": TOKEN, "TRODDEN_TOKEN_FILE": str(notes)}, "not both"),
        ({"TRODDEN_TOKEN_FILE": TOKEN}, "must name a file"),
        ({"TRODDEN_TOKEN_FILE": str(notes)}, "notes:2: a token has"),
        ({"TRODDEN_TOKEN_FILE": os.devnull}, "holds no token"),
        ({"TRODDEN_TLS_CLIENT_CA": os.devnull}, "holds no certificate"),
        ({"TRODDEN_TLS_CERT": pair["TRODDEN_TLS_CERT"]}, "go together"),
        (pair | {"TRODDEN_TLS_KEY": other["TRODDEN_TLS_KEY"]}, "is not the key of"),
        (pair | {"TRODDEN_TLS_KEY": str(notes)}, "holds no unencrypted key"),
        (pair | {"TRODDEN_TLS_CERT": str(notes)}, "TRODDEN_TLS_CERT: .* holds no certificate"),
        ({"TRODDEN_TLS_CA": str(notes)}, "TRODDEN_TLS_CA: .* holds no certificate"),
    ]:
        with pytest.raises(SettingError, match=complaint) as raised:
            Security(settings)
        assert TOKEN not in str(raised.value)


async def test_a_client_ca_without_tls_is_refused(ca):
    with pytest.raises(SettingError, match="needs TRODDEN_TLS_CERT"):
        async with served({"TRODDEN_TLS_CLIENT_CA": ca.path}):
            pass


@pytest.mark.parametrize("address", ["0.0.0.0:0", "[::]:0", ":0"])
async def test_no_door_beyond_loopback_is_left_open(ca, address, monkeypatch):
    def listen(*_):
        raise InterruptedError

    monkeypatch.setattr("trodden_core.rpc.serving._listen", listen)
    tls = ca.issue("server")
    for exposure, error in [
        (None, AddressError),
        (Exposure(Security({})), AddressError),
        (Exposure(Security(tls)), AddressError),
        (Exposure(Security({}), allow_unauthenticated=True), InterruptedError),
        (Exposure(Security({"TRODDEN_TOKEN": TOKEN})), InterruptedError),
        (Exposure(Security(tls | {"TRODDEN_TLS_CLIENT_CA": str(ca.path)})), InterruptedError),
    ]:
        planner = Planner()
        with pytest.raises(error):
            async with serving(planner, address, exposure=exposure):
                pass
        assert planner.closed


async def test_embedded_services_ignore_the_settings_meant_for_a_server():
    async with serving(Planner(), "127.0.0.1:0") as address:
        assert await calling(address, {"TRODDEN_TLS_CA": "missing.pem"}) == "OK"


async def test_a_message_past_the_limit_is_refused_by_either_end():
    huge, planner = "x" * channels.MAX_MESSAGE_BYTES, Planner()
    async with served({}, planner) as address:
        unlimited = grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
        for channel in (connect(address, {}), unlimited):
            async with channel:
                said = await outcome(channel, huge)
            assert re.fullmatch("RESOURCE_EXHAUSTED: .* over the limit of 32 MiB", said)
    assert planner.calls == 0


async def test_a_services_own_answer_is_not_asked_for_again():
    planner = Planner()
    planner.error = ServiceError(grpc.StatusCode.UNAVAILABLE, "the model is down")
    async with served({}, planner) as address:
        assert await calling(address, {}) == "UNAVAILABLE: the model is down"
    assert planner.calls == 1


async def test_a_busy_service_is_started_before_calls_and_drained_while_they_still_come():
    class Busy(Planner):
        async def start(self, address):
            self.channel = connect(address, {})
            self.early = asyncio.ensure_future(outcome(self.channel))
            await asyncio.wait([self.early], timeout=0.1)
            assert self.calls == 0

        async def drain(self, grace):
            self.draining = await health_of(self.channel), await outcome(self.channel)
            await self.channel.close()

    planner = Busy()
    async with served({}, planner):
        assert await planner.early == "OK"
    assert planner.draining == ("NOT_SERVING", "OK")
