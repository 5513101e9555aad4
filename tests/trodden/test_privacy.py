"""What a machine's other users, and the pages that the browser opens, are kept from."""

import os
import stat
import sys

import grpc
import pytest

import trodden
from device_agent.driver import Unreachable
from device_agent.web import browser
from device_agent.web.options import Options
from trodden.home import home
from trodden.hosting import stack as stacks
from trodden_core.rpc import channels
from trodden_core.v1.device_pb2 import CloseRequest
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def test_a_new_or_existing_home_is_closed_to_others(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    (tmp_path / "old").chmod(0o775)
    for name in ("old", "deep/new"):
        monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / name))
        assert mode(home()) == 0o700


def test_of_a_shared_home_only_troddens_entries_are_closed(tmp_path, monkeypatch):
    tmp_path.chmod(0o1777)
    (tmp_path / "pictures").mkdir(0o755)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path))
    assert mode(home()) == 0o1777
    assert {mode(entry) for entry in tmp_path.iterdir()} == {0o600, 0o700}


def test_on_windows_the_home_is_granted_to_its_user_alone(tmp_path, monkeypatch):
    program(tmp_path / "icacls", f'echo "$@" >> {tmp_path}/calls')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LOGNAME", "ada")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert home() == home()
    (call,) = (tmp_path / "calls").read_text().splitlines()
    assert call.startswith(f"{tmp_path}/home /inheritance:r /grant:r ada:(OI)(CI)F /remove:g ")


def test_embedded_services_on_loopback_ports_answer_only_their_own_process(monkeypatch):
    monkeypatch.setattr(stacks, "_holds_sockets", lambda folder: False)
    others = set(channels.embedded)
    with trodden.Stack() as stack:
        addresses = channels.embedded - others
        assert len(addresses) == 4 and all(each.startswith("127.0.0.1:") for each in addresses)
        with pytest.raises(grpc.RpcError) as own:
            stack.device.Close(CloseRequest(session="none"))
        with (
            grpc.insecure_channel(stack._beat.address, channels.OPTIONS) as channel,
            pytest.raises(grpc.RpcError) as strange,
        ):
            DeviceServiceStub(channel).Close(CloseRequest(session="none"))
    assert own.value.code() is grpc.StatusCode.NOT_FOUND
    assert strange.value.code() is grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("root", "container", "starts"),
    [(True, False, ["without"]), (False, True, ["with", "without"]), (False, False, ["with"])],
)
async def test_the_browser_does_without_its_sandbox_only_as_root_or_in_a_container(
    tmp_path, monkeypatch, root, container, starts
):
    launcher = browser.Chromium()
    real = await launcher.executable()
    body = f"""case "$*" in
    *--no-sandbox*) echo without >> {tmp_path}/starts; exec "{real}" "$@";;
    *) echo with >> {tmp_path}/starts; echo 'No usable sandbox!' >&2; exit 1;;
    esac"""
    monkeypatch.setenv("TRODDEN_BROWSER", program(tmp_path / "browser", body))
    monkeypatch.setattr(browser, "_is_root", lambda: root)
    monkeypatch.setattr(browser, "_is_in_a_container", lambda: container)
    try:
        if starts == ["with"]:
            with pytest.raises(Unreachable, match="cannot start its sandbox"):
                await launcher.new_context(Options.parse("web://"))
        else:
            await launcher.new_context(Options.parse("web://"))
    finally:
        await launcher.close()
    assert (tmp_path / "starts").read_text().split() == starts
