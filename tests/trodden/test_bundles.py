"""`trodden doctor --bundle`: what a bundle leaves out, and its replay against the drivers."""

import base64
import json
import zipfile
from pathlib import Path

import pytest

from device_agent.android.adb import Output
from device_agent.bundles.archive import pack
from device_agent.phone.exchanges import Exchange
from tests.support.doctor import command, states
from tests.support.standins.devices import profiles, stand_in
from tests.support.standins.phone import APP
from tests.support.standins.replay import replaying
from tests.support.standins.widgets import Widget
from trodden.doctor.capabilities import SAMPLE
from trodden.errors import InputError
from trodden_core.screens.geometry import Box

REPORTS = sorted(Path(__file__).with_name("bundles").glob("*.zip"))
TYPED, SECRET = "wren <o'hara> 7", "walrus-7-tusk"


def save(server, path, *more):
    words = ("--device", server.url, "--app", APP, "--bundle", str(path))
    return command("doctor", *words, *more)[1]


def replayed(path):
    """What the doctor finds on the replay."""
    with replaying(path) as replay:
        found = states(command("doctor", "--device", replay.url, "--app", replay.app)[1])
    del found["model"]
    return replay, found


def text_of(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.slow
@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_every_check_works_on_the_phone_of_each_report(path):
    replay, found = replayed(path)
    assert found.keys() == replay.states.keys() and "failed" not in found.values()
    assert replay.unrecorded == []


@pytest.mark.slow
@pytest.mark.parametrize(("platform", "profile"), profiles("gestures", "uikit"))
def test_a_bundle_holds_nothing_private_and_replays_as_it_went(
    platform, profile, tmp_path, monkeypatch
):
    (project := tmp_path / "trodden.yaml").write_text("data: {code: '${secret:SHOP_CODE}'}")
    monkeypatch.setenv("SHOP_CODE", SECRET)
    monkeypatch.setenv("SHOP_TOKEN", "heron-4-beak")
    with stand_in(platform, profile=profile) as server:
        phone, restart = server.phone, server.phone.app.restart

        def with_a_draft(screen="home"):
            restart(screen)
            phone.app.values["query"] = TYPED
            phone.write_log("session cookie is otter")

        phone.app.restart = with_a_draft
        phone.slider = Widget("text", Box(0, 96, 40, 100), f"{SECRET}, heron-4-beak, {TYPED}")
        output = save(server, bundle := tmp_path / "phone.zip", "--project", str(project))
    text = text_of(bundle)
    assert states(output)["bundle"] == states(output)["tap and type"] == "ok", output
    assert "Ceramic Mug" in text
    address = server.url.partition("://")[2]
    for private in ("wren", "hara", "walrus", "heron", "otter", "Sam:", "Sam,", SAMPLE, address):
        assert private not in text
    replay, found = replayed(bundle)
    assert found == replay.states and replay.unrecorded == []
    assert SAMPLE in "".join(map(str, replay.sent)).replace("', '", "")


@pytest.mark.slow
@pytest.mark.parametrize("platform", ["android", "ios"])
def test_a_crash_and_a_lost_reply_are_replayed(platform, tmp_path):
    with stand_in(platform) as server:
        server.phone.app.values["note"] = SECRET
        server.phone.inject("drop", "dump", skip=1)
        server.phone.inject("crash", "stroke")
        save(server, bundle := tmp_path / "phone.zip")
    replay, found = replayed(bundle)
    assert found == replay.states and found["scroll"] == "failed"
    assert "no basket" not in text_of(bundle)
    assert platform == "ios" or "at Basket.add(Basket.kt:12)" in text_of(bundle)


def rpc(method, params=(), **reply):
    call = {"id": 0, "method": method, "params": list(params)}
    return Exchange("rpc", [call], json.dumps([{"id": 0} | reply]).encode())


def shell(line, output):
    return Exchange("shell", line.split(), Output(0, output))


def dump(node):
    return rpc("dumpWindowHierarchy", result=f"<hierarchy><node {node}")


def source(*nodes, name="Pebble"):
    root = {"type": "Application", "name": name, "rect": {}, "children": list(nodes)}
    front = Exchange("wda", ("GET", "/wda/activeAppInfo", None), {"bundleId": APP})
    return [Exchange("wda", ("GET", "~/source?format=json", None), root), front]


def wda(path, body=None, reply=None):
    return [Exchange("wda", ("POST", path, body), reply)]


_HEAD = "01-02 03:04:05.678  4001  4001 I"
_BASE64 = base64.b64encode(SECRET.encode()).decode()
ON_ANDROID = [
    rpc("setClipboard", [None, SECRET], result=None),
    rpc("getLastToast", result=f"Copied {SECRET}"),
    rpc("setText", error={"message": f"java.lang.IllegalStateException: {SECRET}", "data": SECRET}),
    rpc("takeScreenshot", result=_BASE64),
    Exchange("rpc", [], f'[{{"result": "{SECRET}'.encode()),
    dump(f'package="{APP}" class="android.view.View" password="true" text="{SECRET}"/>'),
    dump(f'package="{APP}" class="EditText" content-desc="Is {SECRET}" text="{SECRET}"/>'),
    dump(f'package="com.example.typist" tooltip-text="{SECRET}"/>'),
    dump(f'text="{SECRET}'),
    shell(f"am start --es key {SECRET}", f"Starting: {SECRET}"),
    shell(f"am start -d shop://{SECRET}", f"Starting: Intent {{ dat=shop://{SECRET} }}"),
    shell("dumpsys input_method", f"mInputShown=true mInitialSurroundingText={SECRET}"),
    shell("getprop", SECRET),
    shell("logcat -d", f"{_HEAD} Other: {SECRET}\n{_HEAD} Shop: {APP} {SECRET}\n{SECRET}"),
    Exchange("log", [], [f"{_HEAD} am_crash: [0,1,{APP},9,java.lang.Error,{SECRET},A.kt,1]"]),
]
ON_IOS = [
    wda("~/element/1/value", {"value": list(SECRET)}),
    wda("~/wda/setPasteboard", {"content": _BASE64}),
    wda("~/wda/getPasteboard", reply=_BASE64),
    wda("~/wda/apps/launch", {"arguments": ["-key", SECRET]}),
    wda("/wda/activeAppInfo", reply={"processArguments": {"env": {"KEY": SECRET}}}),
    wda("~/wda/tap", reply={"error": "unknown error", "message": f"No field, value: '{SECRET}"}),
    source({"type": "TextView", "label": SECRET, "name": SECRET}),
    source({"type": "Keyboard", "children": [{"type": "Other", "label": SECRET}]}),
    source({"name": "inputView", "children": [{"type": "Button", "label": SECRET}]}),
    source({"type": "Alert", "children": [{"type": "StaticText", "value": SECRET}]}, name=" "),
]


@pytest.mark.parametrize(
    ("platform", "exchanges"),
    [*(("android", [each]) for each in ON_ANDROID), *(("ios", each) for each in ON_IOS)],
)
def test_text_is_removed_wherever_it_hides(platform, exchanges, tmp_path):
    (path := tmp_path / "a.zip").write_bytes(
        pack(exchanges, {"platform": platform, "app": APP}, [], {})
    )
    text = "".join(filter(str.isalnum, text_of(path)))
    assert "walrus" not in text and _BASE64[:8] not in text


def test_a_bundle_needs_one_phone_and_overwrites_no_other_kind_of_file(tmp_path):
    with pytest.raises(InputError, match="one phone and its app"):
        command("doctor", "--device", "web://", "--bundle", str(tmp_path / "a.zip"))
    with stand_in("ios") as server, pytest.raises(InputError, match=r"ends in \.zip"):
        save(server, tmp_path / "case.yaml")
