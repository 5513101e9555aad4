import pytest
from playwright.sync_api import expect

from tests.support.cases import read_case
from tests.support.lab import CLOSE, dialog
from tests.support.person import point_at, press, settled

LATER = "The assertion is judged after the action"
NASTY = "<img src=x onerror=alert(1)></script>'" + "长W" * 60


def test_a_tester_picks_an_element_tries_a_step_and_adds_it(tab, serve, dump, tmp_path):
    path, case = dump("Save", "Log out", NASTY), tmp_path / "seeds.yaml"
    case.write_bytes(old := b"# mine\r\ncase: Seeds\r\ndata: {what: bank}\r\nsteps:\r\n")
    tab.goto(serve(path, path.with_suffix(".png"), case=case).url)
    picture = tab.locator("#screen image").bounding_box()
    tab.mouse.click(picture["x"] + picture["width"] / 2, picture["y"] + picture["height"] * 0.28)
    settled(tab)
    expect(tab.locator("#intent")).to_have_value('Tap "Save"')
    tab.fill("#assertion", 'page contains "Seed ${what}"')
    tab.press("#assertion", "Enter")
    settled(tab)
    expect(tab.locator("#outcome h2")).to_have_text(["A run would begin with this", LATER])
    expect(tab.locator("#outcome")).to_contain_text("It holds already")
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
    settled(tab)
    expect(tab.locator("#outcome h2").last).to_have_text(LATER)
    assert lab.did == []
    tab.dblclick("#perform")
    expect(tab.locator("#outcome h2")).to_have_text(["The step passed", "✓ Holds"], timeout=20_000)
    expect(tab.locator("tbody button").last).to_have_text("Hot")
    assert lab.did == ["fire"]


def boxes(tab):
    return [tab.input_value(f"#{name}") for name in ("intent", "data", "assertion")]


def test_pointing_keeps_the_rest_of_the_step_and_each_add_counts_once(tab, serve, dump, tmp_path):
    server = serve(dump("Save"), case=(case := tmp_path / "new.yaml"))
    tab.goto(server.url)
    tab.fill("#data", "ivy@example.com")
    point_at(tab, "Seed bank")
    with server.turn:  # The answer to the pointing is held back.
        tab.click("#elements tr:has-text('field')")
        tab.click("#add")
        tab.click("#add")
    settled(tab)
    press(tab, "#add")
    assert boxes(tab) == ["", "", ""]
    assert case.read_text().endswith(
        'steps:\n  - intent: Fill in "Seed bank"\n    data: ivy@example.com\n'
        '    assert: page contains "Seed bank"\n'
    )


def test_steps_are_edited_moved_removed_and_restored(tab, serve, dump, tmp_path):
    sow, reap = "  # first\n  - intent: Sow  # early\n", "  - intent: Reap\n"
    (case := tmp_path / "seeds.yaml").write_text(old := f"case: Seeds\nsteps:\n{sow}{reap}")
    tab.goto(serve(dump("Save"), case=case).url)
    press(tab, "[aria-label='Move step 1 down']")
    assert case.read_text() == f"case: Seeds\nsteps:\n{reap}{sow}"
    press(tab, "[aria-label='Edit step 1']")
    tab.fill("#steps textarea", "- intnet: Mow")
    press(tab, "#steps button:text('Save')")
    expect(tab.locator("#outcome")).to_contain_text('seeds.yaml:3: unknown key "intnet"')
    tab.fill("#steps textarea", "- intent: Mow")
    press(tab, "#steps button:text('Save')")
    press(tab, "[aria-label='Remove step 2']")
    assert case.read_text() == "case: Seeds\nsteps:\n  - intent: Mow\n"
    for _ in range(3):
        press(tab, "#undo")
    assert (case.read_text(), tab.is_disabled("#undo")) == (old, True)

    press(tab, "[aria-label='Remove step 2']")
    case.write_text(elsewhere := f"case: Seeds\nsteps:\n{reap}")
    for selector in ("[aria-label='Remove step 1']", "#undo"):
        press(tab, selector)
        assert (case.read_text(), tab.inner_text("#outcome h2")) == (elsewhere, "Not done")


def test_it_speaks_chinese_to_a_chinese_browser(tab, serve, dump):
    with tab.context.browser.new_page(locale="zh-CN") as chinese:
        chinese.goto(serve(dump("保存")).url)
        point_at(chinese, "保存")
        press(chinese, "button:text('试一试')")
        assert chinese.input_value("#intent") == "点击“保存”"
        assert chinese.inner_text("#outcome h2") == "运行时会先这样操作"


@pytest.mark.slow
def test_an_advert_is_seen_through_and_an_app_that_is_down_is_red(tab, serve, lab, stack):
    advert = dialog(f'<p>Special offer: 50% off</p><button onclick="{CLOSE}">Not now</button>')
    lab.pages["/"] = f"<button onclick=\"did('fire'); say('Hot')\">Fire</button>{advert}"
    tab.goto(serve(app=lab.url, stack=stack, timeout=2).url)
    tab.fill("#intent", "Tap Fire")
    press(tab, "#try")
    assert tab.inner_text("#outcome h2") == "A run would close the dialog, then do this"
    lab.close()
    press(tab, "#perform")
    assert tab.inner_text("#outcome h2") in ("The step failed", "The step was blocked")
    expect(tab.locator("#outcome")).to_contain_text("/did/fire")
