import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.cases import read_case

NASTY = "<img src=x onerror=alert(1)></script>'" + "长W" * 60


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 360, "height": 740})


def test_a_tester_picks_an_element_tries_a_step_and_adds_it(tab, serve, dump, tmp_path):
    path, case = dump("Save", "Log out", NASTY), tmp_path / "seeds.yaml"
    case.write_bytes(old := b"# mine\r\ncase: Seeds\r\ndata: {what: bank}\r\nsteps:\r\n")
    tab.goto(serve(path, path.with_suffix(".png"), case=case).url)
    picture = tab.locator("#screen image").bounding_box()
    tab.mouse.click(picture["x"] + picture["width"] / 2, picture["y"] + picture["height"] * 0.28)
    expect(tab.locator("#intent")).to_have_value('Tap "Save"')
    tab.fill("#assertion", 'page contains "Seed ${what}"')
    tab.press("#assertion", "Enter")
    expect(tab.locator("#outcome h2")).to_have_text(["A run would begin with this", "✓ Holds"])
    expect(tab.locator("tr.chosen button")).to_have_text("Save")
    tab.dblclick("#add")
    expect(tab.locator("#outcome")).to_contain_text("Added to")
    assert case.read_bytes().startswith(old)
    assert [step.intent for step in read_case(case).case.steps] == ['Tap "Save"']

    tab.locator("tbody button").last.press("Enter")
    expect(tab.locator("#outcome h2")).to_contain_text("<img src=x")
    assert tab.locator("img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_another_page_can_neither_frame_it_nor_ask_it(tab, serve, dump, lab, tmp_path):
    server = serve(dump("Save"), case=tmp_path / "new.yaml")
    lab.pages["/"] = f'<iframe src="{server.url}"></iframe>'
    tab.goto(lab.url)
    assert tab.frame_locator("iframe").locator("#elements").count() == 0
    outcomes = tab.evaluate(
        """([url, token]) => Promise.allSettled([
          fetch(url + "add", {method: "POST", mode: "no-cors", body: '{"intent": "Tap Save"}'}),
          fetch(url + "look", {method: "POST", headers: {Authorization: "Bearer " + token}}),
        ]).then((all) => all.map((each) => each.status))""",
        server.url.split("#"),
    )
    assert outcomes == ["rejected", "rejected"]
    assert not (tmp_path / "new.yaml").exists()


@pytest.mark.slow
def test_on_a_live_app_trying_changes_nothing_and_performing_acts_once(tab, serve, lab, stack):
    lab.pages["/"] = "<h1>Kiln</h1><button onclick=\"did('fire'); say('Hot')\">Fire</button>"
    tab.goto(serve(app=lab.url, stack=stack).url)
    expect(tab.locator("#screen image")).to_be_visible(timeout=20_000)
    tab.fill("#intent", "Tap Fire")
    tab.fill("#assertion", 'page contains "Hot"')
    tab.click("#try")
    expect(tab.locator("#outcome h2").last).to_have_text("✗ Does not hold")
    assert lab.did == []
    tab.dblclick("#perform")
    expect(tab.locator("#outcome h2")).to_have_text(["The step passed", "✓ Holds"], timeout=20_000)
    expect(tab.locator("tbody button").last).to_have_text("Hot")
    assert lab.did == ["fire"]
