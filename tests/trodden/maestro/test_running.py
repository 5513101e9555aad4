"""Imported flows, with Maestro's commonest commands, on the stand-in phones and in a browser."""

from pathlib import Path

import pytest

import trodden
from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.phone import APP
from tests.support.web import HEAD, Pages
from trodden.demo.shop import DEMO_ACCOUNT
from trodden.maestro.importing import import_flows

pytestmark = pytest.mark.slow

PAGE = """<p id=visit></p><p id=said></p>
<form onsubmit="said.textContent = 'Hello ' + who.value; return false">
<input id=who placeholder="Your name"></form>
<button id=more onclick="count.textContent = 'Count ' + ++taps">More</button><p id=count></p>
<div id=card style="height: 80px; touch-action: none; user-select: none">Card</div>
<div style="height: 1500px"></div><a href=/second>The end</a><script>
let taps = 0, down;
visit.textContent = "Visit " + (localStorage.visits = +(localStorage.visits ?? 0) + 1);
setTimeout(() => said.textContent = "Loaded late", 900);
card.onpointerdown = event => down = event;
card.onpointerup = event => said.textContent =
  event.x < down.x - 50 ? "Swiped" : event.timeStamp > down.timeStamp + 400 ? "Held" : "Tapped";
</script>"""


@pytest.fixture(scope="module")
def stack():
    with trodden.Stack() as stack:
        yield stack


@pytest.fixture
def run(stack, tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MAESTRO_PASSWORD", DEMO_ACCOUNT.password)
    report = import_flows(Path(__file__).with_name("flows"), tmp_path)
    assert [flow.problems for flow in report.flows] == [[], [], []]
    (tmp_path / "data.yaml").write_text(f"USER: {DEMO_ACCOUNT.username}")

    def run(name, **options):
        options |= {"data_path": tmp_path / "data.yaml", "timeout": 4, "video": 0, "stack": stack}
        (case,) = trodden.Runner(case_path=tmp_path / name, pictures="few", **options).run().cases
        return case

    return run


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_flow_does_on_a_phone_what_maestro_would(run, platform, tmp_path):
    with stand_in(platform) as server:
        for mode in ("auto", "replay"):
            server.phone.app.log.clear()
            server.phone.permissions.clear()
            case = run("phone.yaml", device=server.url, app=APP, mode=mode)
            assert case.status == "passed", case.result.error
            assert server.phone.app.log == [
                ("search", "mug"),
                ("login", DEMO_ACCOUNT.username),
                ("hold", "Note 1"),
                ("swipe left", "Note 2"),
                *(("pin", f"Note {number}") for number in (1, 3, 5)),
                ("open", "Note 1"),
                *[("pin", "Note 2")] * 2,
                ("open", "Note 30"),
            ]
            assert not server.phone.pid
            assert DEMO_ACCOUNT.password not in str(case.result)
    assert DEMO_ACCOUNT.password not in (tmp_path / "phone.script.yaml").read_text()


def test_a_flow_does_in_a_browser_what_maestro_would(run):
    pages = Pages()
    pages.bodies = {"/": HEAD + PAGE, "/second": HEAD + "Second page"}
    try:
        case = run("web.yaml", app=pages.url + "/")
    finally:
        pages.shutdown()
    assert case.status == "passed", case.result.error
    assert any("try 1 failed" in each for each in case.result.warnings)


def test_a_step_that_fails_in_every_try_fails_its_case(run, tmp_path):
    (tmp_path / "never.yaml").write_text("""
case: Never
steps:
  - retry: 2
    timeout: 0.1
    steps:
      - tap: node[id=tab_cart]
      - assert: {type: state, target: "node[text=Nowhere]", value: visible}
""")
    with stand_in("android") as server:
        case = run("never.yaml", device=server.url, app=APP)
    assert case.status == "failed" and "Nowhere" in case.result.error
    assert server.phone.app.log == [("tab", "cart")] * 3
