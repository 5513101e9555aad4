"""The demo's cases on stand-ins as awkward as real phones. `make test-phones` takes them all."""

from pathlib import Path

import pytest

import trodden
from tests.support.standins.devices import profiles, stand_in
from tests.support.standins.phone import APP
from trodden.demo.shop import DEMO_ACCOUNT

pytestmark = pytest.mark.slow

CASES = Path(trodden.__file__).with_name("demo") / "cases"
DONE = {"register": "account.register", "login": "login", "search": "search"}


@pytest.fixture
def run(stack, tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SHOP_PASSWORD", DEMO_ACCOUNT.password)

    def run(server, names, **options):
        """What the app did."""
        server.phone.app.log.clear()
        cases = [CASES / server.phone.language / f"{name}.yaml" for name in names]
        options |= {"scripts": tmp_path, "stack": stack, "pictures": "few", "video": 0}
        result = trodden.Runner(case_path=cases, app=APP, device=server.url, **options).run()
        assert [case.result.error for case in result.cases if not case.green] == []
        return sorted(what for what, _ in server.phone.app.log)

    return run


@pytest.mark.parametrize(
    ("platform", "profile", "language"),
    [(*each, "en") for each in profiles("buttons", "swiftui")]
    + [(*each, "zh") for each in profiles()],
)
def test_the_cases_record_past_a_prompt_and_replay(run, platform, profile, language):
    with stand_in(platform, language, profile) as server:
        server.phone.asks_at_launch = "CAMERA"
        for mode in ("auto", "replay"):
            assert run(server, DONE, mode=mode) == sorted(DONE.values())
        assert server.phone.permissions == {"CAMERA": True}
        assert platform == "android" or not server.phone.keychain


@pytest.mark.parametrize(("platform", "profile"), profiles("gestures"))
def test_no_fault_makes_an_action_land_twice(run, platform, profile):
    with stand_in(platform, profile=profile) as server:
        phone = server.phone
        run(server, ["login"])
        faults = [(kind, "tap") for kind in ("error", "drop", "cut", "slow", "false")]
        faults += [
            ("drop", "write"),
            *((kind, "dump") for kind in ("lost_session", "empty", "corrupt")),
        ]
        for kind, command in faults:
            phone.delivered.clear()
            # Of the taps, the one that sends the form.
            phone.inject(kind, command, skip={"tap": 3, "write": 1, "dump": 9}[command])
            assert run(server, ["login"]) == ["login"], kind
            sent = [each for each in phone.delivered if each[0] != "key"]
            if ("tap", "Not Now") in sent:  # To iOS's offer to save the password.
                sent.remove(("tap", "Not Now"))
            assert len(sent) == 6 and not phone.faults[-1].times, (kind, sent)
