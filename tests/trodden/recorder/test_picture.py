"""`trodden record` on the stand-in phones, through the inspector's picture."""

import pytest

from tests.support.person import Command, browser_tab, point_at, press
from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.phone import APP
from trodden.demo.shop import DEMO_ACCOUNT

pytestmark = pytest.mark.slow

STEPS = """\
steps:
  - intent: Tap "Log in"
  - intent: Log in
    data:
      Username: demo
      Password: ${secret:PASSWORD}
    assert: page contains "Welcome, demo"
"""


def enter(tab, label, text):
    point_at(tab, label, "field")
    tab.fill("#text", text)
    press(tab, "#entry button")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_pointing_at_the_picture_records_a_case_that_replays(tmp_path, platform):
    with (
        stand_in(platform) as phone,
        Command(tmp_path, "record", "in.yaml", "--app", APP, "--device", phone.url) as command,
        browser_tab() as tab,
    ):
        tab.goto(command.page_url())
        point_at(tab, "Log in")
        enter(tab, "Username", "demo")
        enter(tab, "Password", DEMO_ACCOUNT.password)
        point_at(tab, "Log in", "button")
        point_at(tab, "Welcome, demo")
        tab.locator("#elements button").first.click(modifiers=["Alt"])
        press(tab, "#forget")
        assert DEMO_ACCOUNT.password not in tab.content()
        press(tab, "#finish")
        assert command.wait() == 0, command.said
        assert [what for what, _ in phone.phone.app.log] == ["login"] * 3
    assert (tmp_path / "in.yaml").read_text().endswith(STEPS)
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    secret = DEMO_ACCOUNT.password.encode()
    assert not any(secret in data for data in [*written, command.said.encode()])
