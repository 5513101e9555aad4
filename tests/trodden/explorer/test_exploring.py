import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

import trodden
from tests.support.endpoint import NOTHING, Endpoint, look, split
from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.phone import APP
from trodden.authoring.workspace import Workspace
from trodden.demo.shop import DEMO_ACCOUNT
from trodden.explorer import exploration
from trodden.explorer.exploration import ExploreSettings, explore
from trodden.explorer.report import write

NASTY = "Beds &lt;/text&gt;&lt;script&gt;alert(1)&lt;/script&gt;"
SOUND = {
    "/": """<h1>Garden</h1><a href=/shed>Shed</a><a href=/beds>Beds</a>
        <button onclick="did('delete')">Delete the garden</button>""",
    "/shed": """<h1>Shed</h1>
        <button onclick="sessionStorage.can = 1; say('Added')">Add a can</button>""",
    "/beds": f"""<h1>{NASTY}</h1><script>if (sessionStorage.can)
        document.write("<button onclick=water()>Water</button>")</script>
        <script>water = () => say("Wet")</script>""",
}


def titles(found):
    return [place.title for place in found.places]


@pytest.mark.slow
def test_a_fault_behind_a_write_gets_a_case_that_fails_only_while_it_is_there(lab, stack, tmp_path):
    lab.pages = {**SOUND, "/beds": SOUND["/beds"].replace('say("Wet")', "0")}
    found = explore(ExploreSettings(Workspace.for_tool(app=lab.url, timeout=2)), stack)
    write(found, out := tmp_path / "out")
    document = json.loads((out / "exploration.json").read_text(encoding="utf-8"))
    [finding] = document["findings"]
    assert (document["version"], document["stopped"], finding["kind"]) == (1, "nothing_new", "dead")
    assert finding["steps"] == [
        'Tap "Shed"',
        'Tap "Add a can"',
        "Go back",
        'Tap "Beds"',
        'Tap "Water"',
    ]
    assert (lab.did, found.exit_code) == ([], 1)
    lab.pages = SOUND
    assert trodden.Runner(out / finding["case"], stack=stack).run().status == "passed"

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True, viewport={"width": 360, "height": 700})
        page.goto((out / "map.html").as_uri())
        assert (page.locator("svg image").count(), page.locator("script").count()) == (3, 1)
        assert "<script>" in page.inner_text(".findings h3")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_each_kind_of_breakdown_is_told_apart_and_verified(lab, stack):
    lab.statuses["/pond"] = 500
    lab.pages = {
        "/": """<h1>Garden</h1><button onclick="rake()">Rake</button>
            <a href=/pond>Pond</a><a href=/lawn>Lawn</a><a href=/hedge>Hedge</a>""",
        "/pond": "<h1>Pond</h1>",
        "/hedge": "<h1>哎呀，出错了</h1>",
    }
    found = explore(ExploreSettings(Workspace.for_tool(app=lab.url, timeout=1)), stack)
    assert [(f.found.fault.kind, f.intents, f.verified) for f in found.findings] == [
        ("crash", ['Tap "Rake"'], True),
        ("error", ['Tap "Pond"'], True),
        ("blank", ['Tap "Lawn"'], True),
        ("error", ['Tap "Hedge"'], True),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_on_a_phone_it_logs_in_and_finds_a_crash(platform, tmp_path, monkeypatch):
    data = tmp_path / "account.yaml"
    data.write_text(f"username: demo\npassword: {DEMO_ACCOUNT.password}\n")
    with stand_in(platform) as server:
        app = server.phone.app
        monkeypatch.setattr(app, "_add_to_cart", server.phone.crash)
        monkeypatch.setattr(
            app,
            "_footer",
            lambda box, own=app._footer: own(box) if app.screen == "product" else None,
        )
        found = explore(
            ExploreSettings(
                Workspace.for_tool(app=APP, device=server.url, data=data, timeout=1), budget=60
            )
        )
    write(found, tmp_path / "out")
    assert [(f.found.fault.kind, len(f.intents), f.verified) for f in found.findings] == [
        ("crash", 2, True)
    ]
    assert ("login", "demo") in app.log
    written = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*.*"))
    assert DEMO_ACCOUNT.password.encode() not in written


def test_a_model_leads_to_the_goal_but_never_to_harm_and_the_budget_holds(lab, stack):
    lab.pages = SOUND
    endpoint = Endpoint()
    try:
        endpoint.script(split("Find the flowers"), look("Beds"), NOTHING)
        workspace = Workspace.for_tool(app=lab.url, model_url=endpoint.url, model_name="any")
        found = explore(ExploreSettings(workspace, budget=2, goal="see the flowers"), stack)
    finally:
        endpoint.close()
    assert (found.stopped, found.actions) == ("budget", 2), found.error
    assert titles(found)[1].startswith("Beds")
    assert not lab.did


@pytest.mark.slow
def test_a_way_too_long_for_a_case_costs_no_finding(lab, stack, monkeypatch):
    lab.pages["/"], lab.statuses["/pond"] = "<h1>Gate</h1><a href=/pond>Pond</a>", 500
    monkeypatch.setattr(exploration, "shortest_path", lambda *_: ['Tap "Pond"'] * 5000)
    found = explore(ExploreSettings(Workspace.for_tool(app=lab.url)), stack)
    assert [(f.found.fault.kind, f.verified) for f in found.findings] == [("error", False)]


def test_an_app_that_cannot_be_reached_blocks(lab, stack):
    lab.close()
    found = explore(ExploreSettings(Workspace.for_tool(app=lab.url)), stack)
    assert (found.stopped, found.exit_code) == ("blocked", 3)
    assert "cannot be reached" in found.error


def members_only(lab, tmp_path, password):
    """Its log-in is behind a menu, past more links than the budget allows, and has two screens."""
    names = ("Roses", "Ferns", "Herbs", "Trees", "Bulbs", "Moss", "Vines", "Cacti", "Reeds")
    lab.pages = {f"/{name}": f"<h1>{name}</h1>" for name in names}
    lab.pages["/"] = f"""<h1>Garden</h1>{"".join(f"<a href=/{n}>{n}</a>" for n in names)}
        <button onclick="m.hidden = false">☰</button>
        <nav id=m hidden><a href=/join>Register</a><a href=/gate>Sign in</a></nav>"""
    lab.pages["/gate"] = """<h1>Gate</h1><form action=/key><label>Login <input name=who></label>
        <button>Next</button></form>"""
    lab.pages["/key"] = """<h1>Key</h1><label>Password <input type=password id=p></label>
        <a href=# onclick="did('try'); if (p.value + location.search == 'thyme-42?who=ann')
        location = '/plot'; else say('Wrong password'); return false">Sign in</a>"""
    lab.pages["/plot"], lab.statuses["/pond"] = "<h1>My plot</h1><a href=/pond>Pond</a>", 500
    data = tmp_path / "account.yaml"
    data.write_text(f"member: {{login: ann, password: {password}}}\n")
    return Workspace.for_tool(app=lab.url, data=data)


@pytest.mark.slow
def test_it_logs_in_first_and_finds_what_only_a_member_meets(lab, stack, tmp_path):
    found = explore(ExploreSettings(members_only(lab, tmp_path, "thyme-42"), budget=8), stack)
    document = write(found, tmp_path / "out")
    assert (document["logged_in_at"], document["stayed_outside"]) == (7, "")
    assert [(f.found.fault.kind, f.verified) for f in found.findings] == [("error", True)]


@pytest.mark.slow
def test_a_refused_account_is_said_plainly_and_is_no_success(lab, stack, tmp_path):
    found = explore(ExploreSettings(members_only(lab, tmp_path, "sage-17"), budget=9), stack)
    document = write(found, tmp_path / "out")
    assert (found.exit_code, found.findings, lab.did) == (3, [], ["try"])
    assert "not logged in" in document["summary"] and "Wrong password" in document["stayed_outside"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True, locale="zh-CN")
        page.goto((tmp_path / "out/map.html").as_uri())
        assert page.inner_text("h1") == "0 个发现"
        assert "没有登录" in page.inner_text(".outside")
