"""`trodden devices` and `trodden doctor`, against the stand-ins."""

import re

import pytest

from tests.support.doctor import command, states
from tests.support.standins.devices import PLATFORMS, stand_ins
from tests.support.standins.phone import APP
from trodden.errors import InputError


@pytest.fixture
def phones(monkeypatch):
    monkeypatch.delenv("TRODDEN_MODEL_URL", raising=False)
    with stand_ins() as servers:
        yield servers


def test_devices_lists_what_is_ready_and_why_the_rest_is_not(phones):
    phones["android"].others["spare"] = "unauthorized"
    code, output = command("devices")
    assert code == 0
    assert re.search(r"ready +android://standin-1 +Stand in", output)
    assert re.search(rf"ready +{phones['ios'].url} +iOS 17.5", output)
    assert re.search(r"unusable +android://spare +.*USB debugging prompt", output)


def test_doctor_checks_what_the_project_names(phones, tmp_path):
    (project := tmp_path / "trodden.yaml").write_text(
        f"devices: android://standin-1\nenvironments:\n  lab: {{devices: '{phones['ios'].url}'}}\n"
    )
    _, output = command("doctor", "--project", str(project))
    assert states(output) == {"adb": "ok", "model": "skipped"}
    _, output = command("doctor", "--project", str(project), "--env", "lab")
    assert states(output) == {"WebDriverAgent": "ok", "model": "skipped"}


def test_a_platform_that_is_absent_fails_only_when_it_is_asked_for(phones):
    phones["ios"].stop()
    code, output = command("doctor")
    expected = {"adb": "ok", "WebDriverAgent": "absent", "browser": "ok", "model": "skipped"}
    assert (code, states(output)) == (0, expected)
    code, output = command("doctor", "--device", phones["ios"].url)
    assert (code, states(output)["WebDriverAgent"]) == (3, "failed") and "iproxy" in output
    with pytest.raises(InputError, match="--device"):
        command("doctor", "--app", APP)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_capability_is_tried_and_the_app_is_left_as_it_was(phones, platform):
    phone = phones[platform].phone
    phone.app.accounts["ada"], phone.permissions["CAMERA"] = "data", True
    code, output = command("doctor", "--device", phones[platform].url, "--app", APP)
    worked = {subject for subject, state in states(output).items() if state == "ok"}
    tried = {"launch", "screen", "picture", "tap and type", "hide keyboard", "scroll", "rotate"}
    assert code == 0 and worked >= tried | {"video", "log"}, output
    assert (phone.app.accounts["ada"], phone.permissions) == ("data", {"CAMERA": True})
    assert not (phone.app.values["query"] or phone.landscape)
    assert {what for what, _ in phone.app.log} <= {"refresh"}


def test_a_capability_that_does_not_work_fails_with_a_remedy(phones):
    phone = phones["android"].phone
    phone.secure, phone.online, phone.max_length = True, False, 3
    code, output = command("doctor", "--device", "android://", "--app", APP)
    failed = {subject for subject, state in states(output).items() if state == "failed"}
    assert (code, failed) == (3, {"network", "picture", "tap and type", "video"})
    assert "allows screenshots" in output
