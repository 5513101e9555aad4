"""Live sessions against the four services as processes, with tokens and allowed hosts."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import trodden
from tests.support.lab import Lab
from tests.support.served import Served
from trodden_core.v1.pool_pb2 import ListPoolRequest

pytestmark = pytest.mark.slow

USERS = "the-token-for-the-users-of-this-test"
SHARED = {"TRODDEN_TOKEN": "the-token-of-the-services-of-this-test"}
HOLDER = """import sys, trodden
with trodden.LiveApp(sys.argv[1], server=sys.argv[2]):
    print("open", flush=True)
    input()"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    def start(name, **env):
        return exits.enter_context(Served(name, folder / f"{name}.log", SHARED | env))

    folder = tmp_path_factory.mktemp("served")
    with ExitStack() as exits:
        peers = {
            "TRODDEN_DEVICE_AGENT": start("device", TRODDEN_ALLOWED_HOSTS="127.0.0.1"),
            "TRODDEN_PERCEPTION": start("perception"),
            "TRODDEN_PLANNER": start("planner"),
        }
        env = {name: served.ready().address for name, served in peers.items()}
        executor = start("executor", TRODDEN_HOME=str(folder), TRODDEN_USER_TOKEN=USERS, **env)
        yield executor.ready().address


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_TOKEN", USERS)
    lab = Lab(tmp_path, None)
    lab.pages["/"] = "<h1>Post</h1><button onclick=\"did('send');say('Posted')\">Send</button>"
    yield lab
    lab.close()


def test_a_session_needs_the_token_and_an_allowed_host(server, lab, monkeypatch):
    with trodden.LiveApp(lab.url, server=server) as app:
        app.step("Tap Send", expect='page contains "Posted"')
    assert (app.close().status, lab.did) == ("passed", ["send"])
    with pytest.raises(trodden.Unreachable, match="TRODDEN_ALLOWED_HOSTS"):
        trodden.LiveApp(lab.url.replace("127.0.0.1", "localhost"), server=server).__enter__()
    monkeypatch.delenv("TRODDEN_TOKEN")
    with pytest.raises(trodden.Unreachable, match="refused the call"):
        trodden.LiveApp(lab.url, server=server).__enter__()


def test_the_inspector_and_the_explorer_work_on_a_server(server, lab, tmp_path):
    def command(*words):
        words = [sys.executable, "-m", "trodden", *words, "--app", lab.url, "--server", server]
        return subprocess.check_output(words, text=True)

    assert "tap button[name=Send]" in command("inspect", "--intent", "Tap Send")
    assert lab.did == []
    assert "0 findings on 1 screen" in command("explore", "--allow", "Send", "--out", tmp_path)
    assert lab.did


def test_a_client_that_is_killed_frees_its_device(server, lab):
    def holders():
        return [
            run for each in stack.executor.ListPool(ListPoolRequest()).devices for run in each.runs
        ]

    command = [sys.executable, "-c", HOLDER, lab.url, server]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with trodden.Stack(server) as stack, subprocess.Popen(command, **pipes) as client:
        assert client.stdout.readline() and len(holders()) == 1
        client.kill()
        deadline = time.monotonic() + 20
        while holders():
            assert time.monotonic() < deadline
            time.sleep(0.1)
