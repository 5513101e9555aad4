"""Whole runs on the stand-in phones, with the demo shop's own case files."""

from pathlib import Path

import pytest

import trodden
from tests.support.standins.devices import PLATFORMS, stand_in, stand_ins
from tests.support.standins.phone import APP
from trodden.demo.shop import DEMO_ACCOUNT, Shop

pytestmark = pytest.mark.slow

CASES = Path(trodden.__file__).with_name("demo") / "cases"
ADD_TO_CART = """
case: Add one
steps:
  - intent: Tap Ceramic Mug
  - intent: Tap Add to cart
    assert: {type: text, value: Ceramic Mug}
"""


@pytest.fixture(scope="module")
def stack():
    with trodden.Stack() as stack:
        yield stack


@pytest.fixture
def run(stack, tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SHOP_PASSWORD", DEMO_ACCOUNT.password)

    def run(case, device, app=APP, **options):
        if isinstance(case, str):
            (tmp_path / "case.yaml").write_text(case)
            case = tmp_path / "case.yaml"
        options = {"scripts": tmp_path, "timeout": 5, "stack": stack} | options
        return trodden.Runner(case_path=case, app=app, device=device, **options).run()

    return run


@pytest.fixture(params=PLATFORMS)
def device(request):
    with stand_in(request.param) as server:
        yield server


def errors(result):
    return [(case.name, case.status, case.result.error) for case in result.cases if not case.green]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_same_cases_record_and_replay_on_web_android_and_ios(run, language):
    cases = [CASES / language / f"{name}.yaml" for name in ("register", "login", "search")]
    with Shop() as shop, stand_ins(language) as phones:
        targets = [(phone.url, APP) for phone in phones.values()] + [("web://", shop.url(language))]
        for mode in ("auto", "replay"):
            for device, app in targets:
                result = run(cases, device, app, mode=mode, pictures="few", video=0)
                assert (result.status, errors(result)) == ("passed", []), (mode, device)
        for server in phones.values():
            done = sorted(what for what, _ in server.phone.app.log)
            assert done == sorted(["account.register", "login", "search"] * 2)
            assert server.phone.unknown == []


def test_exact_steps_need_no_script_on_a_phone(run, device):
    case = """
case: Add one
steps:
  - tap: element[name*=Ceramic Mug]
  - tap: button[name=Add to cart][at=10%,50%]
    assert: {type: text, value: Ceramic Mug}
"""
    assert errors(run(case, device.url, mode="replay")) == []
    assert [what for what, _ in device.phone.app.log] == ["cart.add"]


def test_no_fault_makes_a_run_tap_twice_or_hang(run, device, monkeypatch):
    monkeypatch.setenv("TRODDEN_PHONE_COMMAND_SECONDS", "0.6")
    phone = device.phone
    faults = [(kind, "tap", 1) for kind in ("error", "drop", "cut", "slow", "false")]
    faults += [(kind, "dump", 3) for kind in ("lost_session", "empty", "corrupt")]
    for kind, command, skip in faults:
        phone.app.log.clear()
        phone.inject(kind, command, skip=skip)
        result = run(ADD_TO_CART, device.url, pictures="few")
        assert result.status == "passed", (kind, errors(result))
        assert phone.app.log == [("cart.add", "mug")] and not phone.faults[-1].times, kind


def test_a_lost_phone_is_blocked(run, device):
    device.phone.inject("unplug", "tap", skip=1)
    result = run(ADD_TO_CART, device.url)
    assert (result.status, result.exit_code) == ("blocked", 3)
    assert "cannot be reached" in result.cases[0].result.error


def test_a_crash_is_failed_with_its_log_and_a_video(run, device):
    device.phone.inject("crash", "tap", skip=1)
    result = run(ADD_TO_CART, device.url)
    case = result.cases[0].result
    assert result.status == "failed" and "crashed" in case.error
    sign = "Basket.kt:12" if device.phone.platform == "android" else "no longer running"
    assert sign in "\n".join(case.log)
    assert case.video.media_type.startswith("video/") and result.blobs.has(case.video)
    assert all(result.blobs.has(step.picture) for step in case.steps)


def test_a_heal_in_the_first_step_is_pictured_before_the_tap(run, device, tmp_path):
    case = 'case: Enter\nsteps: [{intent: Tap Log in, assert: page contains "Password"}]'
    [recorded] = run(case, device.url).to_dict()["cases"][0]["steps"]
    script = tmp_path / "case.script.yaml"
    script.write_text(script.read_text().replace("name=Log in", "name=Sign in"))

    [step] = run(case, device.url).to_dict()["cases"][0]["steps"]

    before_the_tap = recorded["actions"][0]["picture"]
    assert step["heal"]["after"]["picture"] == before_the_tap not in (None, step["picture"])


def test_a_permission_prompt_is_answered_by_the_policy(run, device):
    phone = device.phone
    phone.asks_at_launch = "CAMERA"
    for phone.language, policy, granted in (("en", "allow", True), ("zh", "deny", False)):
        label = "Log in" if phone.language == "en" else "登录"
        case = f"case: Prompt\nsteps:\n  - intent: Tap {label}\n"
        result = run(case, device.url, permissions=policy, mode="agent", pictures="few")
        assert (errors(result), phone.permissions) == ([], {"CAMERA": granted})
        assert phone.app.screen == "login"
