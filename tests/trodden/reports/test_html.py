import io
import shutil
from pathlib import Path

import av
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.runs import DIFF, png, result, step, tap
from trodden.reports.html import media
from trodden.results import CaseRun, ScriptState


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(offline=True, viewport={"width": 360, "height": 700})


@pytest.fixture
def show(tab, written, tmp_path):
    """Opens a run's report.html, away from its folder. The page may fetch and log nothing."""
    alone, complaints = tmp_path / "alone.html", []

    def complain(event):
        if not getattr(event, "url", "").startswith(("data:", alone.as_uri())):
            complaints.append(event)

    def open_report(run):
        shutil.copy(written(run) / "report.html", alone)
        tab.goto(alone.as_uri())
        return tab

    events = ("console", "pageerror", "request")
    for event in events:
        tab.on(event, complain)
    yield open_report
    for event in events:
        tab.remove_listener(event, complain)
    assert complaints == []


def clip(container, codec):
    file = io.BytesIO()
    with av.open(file, "w", container) as video:
        stream = video.add_stream(codec, 5, width=64, height=128)
        for colour in ("red", "blue"):
            video.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 128), colour))))
        video.mux(stream.encode())
    return file.getvalue()


def names(page):
    return page.locator(".case:visible .name").all_text_contents()


def open_all(page):
    page.locator(".case").evaluate_all("cases => cases.forEach(each => each.open = true)")
    expect(page.locator(".case:not(:has(.body))")).to_have_count(0)
    page.locator(".fold").evaluate_all("folds => folds.forEach(each => each.open = true)")


def test_a_failure_and_a_heal_are_explained_without_a_click(runs, show):
    page = show(runs.mixed())
    failed, healed = page.locator(".case.failed"), page.locator(".case.healed")
    for part in (
        *("The app is at fault", "Reserve it", "the message Reserved", "Out of order"),
        *("its label is the intent", "Try again", "button@retry"),
    ):
        assert part in failed.inner_text()
    expect(failed.get_by_alt_text("Stopped here")).to_have_js_property("naturalWidth", 400)
    failed.get_by_text("Go to step 2").click()
    expect(failed.locator(".step.failed")).to_be_focused()
    assert healed.locator(".heal pre").all_inner_texts() == [
        "tap button[name=Renew]",
        "tap button[name=Extend]",
    ]
    expect(healed.get_by_alt_text("When last green")).to_have_js_property("naturalWidth", 400)
    assert "name=Extend" in healed.locator(".diff .added").inner_text()
    assert "trodden accept 'my cases/renew.yaml'" in healed.inner_text()


def test_a_target_is_drawn_where_it_was_and_only_if_the_picture_shows_it(runs, show):
    below = {"left": 0, "top": 500, "right": 50, "bottom": 520}
    picture = runs.picture("white")
    actions = [tap("Seen", picture=picture), tap("Unseen", picture=picture, bounds=below)]
    page = show(runs.of(CaseRun(result("A", steps=[step("Tap both", actions=actions)]))))
    expect(page.locator("img")).to_have_js_property("naturalWidth", 400)
    image, target = page.locator("img").bounding_box(), page.locator(".target").bounding_box()
    scale = image["width"] / 200
    drawn = [target["x"] - image["x"], target["y"] - image["y"], target["width"], target["height"]]
    assert drawn == pytest.approx([side * scale for side in (20, 100, 100, 40)], abs=2.5)


def test_a_screenshot_that_the_case_asked_for_is_shown(runs, show):
    asked = {"action": {"screenshot": {}}, "picture": runs.picture("blue")}
    page = show(runs.of(CaseRun(result("A", steps=[step("Keep it", actions=[asked])]))))
    expect(page.get_by_alt_text("Screenshot")).to_have_js_property("naturalWidth", 400)


def test_a_green_case_shows_that_a_soft_assertion_did_not_hold(runs, show, written):
    soft = {"check": {"text": {"value": "Due"}, "soft": True}, "actual": "Overdue"}
    run = runs.of(CaseRun(result("A", steps=[step("Look", checks=[soft])])))
    assert "1 soft failure" in show(run).inner_text(".case > summary")
    assert "Overdue" in (written(run) / "report.md").read_text(encoding="utf-8")


def test_flow_control_drafts_and_devices_show_in_every_report(runs, show, written):
    steps = [
        step("Log in", within=["set-up", "Enter"], visual_summary="A card with two fields"),
        step("Close the tip", "skipped", passed_over="it is optional, and no tip came"),
        step("Read the shelf mark", note="QK 524"),
        step("Log out", "failed", within=["tear-down"], file="flows/leave.yaml", line=4),
    ]
    case = result("Borrow [row 2]", "failed", steps=steps, draft=True)
    run = runs.of(*(CaseRun(case, device=f"android://{serial}") for serial in ("A1", "B2")))
    page, out = show(run), written(run)
    page.select_option("#label", "android://B2")
    shown = page.inner_text(".case:visible")
    for part in ("set-up › Enter", "passed over", "no tip came", "QK 524", "two fields", "Draft"):
        assert part in shown
    markdown = (out / "report.md").read_text(encoding="utf-8")
    assert "tear-down › Log out (flows/leave.yaml:4)" in markdown
    assert "(draft) on android" in markdown
    assert 'name="Borrow [row 2] on android://A1"' in (out / "junit.xml").read_text("utf-8")


def test_a_visual_check_shows_its_three_pictures_side_by_side(runs, show, written):
    colours = {"baseline": "white", "actual": "grey", "difference": "red"}
    visual = {name: runs.picture(colour) for name, colour in colours.items()}
    looks = step("Look", "failed", checks=[{"visual": {**visual, "similarity": 0.5}}])
    run = runs.of(CaseRun(result("A", "failed", steps=[looks]), baselines=[Path("a.png")]))
    page = show(run)
    expect(page.get_by_alt_text("Difference")).to_have_js_property("naturalWidth", 400)
    boxes = [image.bounding_box() for image in page.locator(".comparison img").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 3
    assert "1 new baseline proposed" in page.inner_text(".case")
    assert list((written(runs.of()) / "evidence").iterdir()) == []


def test_filters_narrow_the_list(runs, show):
    page = show(runs.mixed())
    assert names(page)[:3] == ["Reserve a book", "Join the library", "Renew a loan"]
    page.select_option("#label", "loans")
    assert names(page) == ["Renew a loan", "借一本书"]
    page.fill("#search", "书架")
    assert names(page) == ["借一本书"]
    assert page.inner_text("#shown") == "Showing 1 of 5"
    page.fill("#search", "")
    page.select_option("#label", "")
    page.click("[data-status=flaky]")
    assert names(page) == ["Pay a fine"]


def test_a_soft_failure_is_found_by_search_and_filter_and_a_link_outranks_both(runs, show):
    soft = {"check": {"text": {"value": "Due today"}, "soft": True}, "actual": "Overdue"}
    steps = [step("Open"), step("Look", checks=[soft])]
    page = show(runs.of(CaseRun(result("Late", steps=steps)), runs.passed(), runs.failed()))
    for words in ("overdue", "due today", "soft failure"):
        page.fill("#search", words)
        assert names(page) == ["Late"]
    page.click("#case-2 > summary")
    page.get_by_text("Go to step 2: Look").click()
    expect(page.locator("#case-2 .step").last).to_be_focused()
    page.fill("#search", "")
    page.click("[data-status=soft]")
    assert names(page) == ["Late"]

    page.evaluate("location.hash = '#case-3'")
    expect(page.get_by_role("heading", name="打开书架")).to_be_in_viewport()
    assert len(names(page)) == 3


def test_a_review_is_no_fault_and_each_action_says_who_decided_it(runs, show, written):
    actions = [tap("Menu", rung="RUNG_SCRIPT"), tap("Extend", rung="RUNG_MODEL")]
    steps = [step("Renew it", "failed", actions=actions)]
    triage = {"blame": "BLAME_CASE", "reason": "it waits"}
    red = result("Renew", "failed", steps=steps, triage=triage, script_to_review=[{}])
    run = runs.of(CaseRun(red, Path("a.yaml"), None, ScriptState.PROPOSED, DIFF), runs.failed())
    page = show(run)
    page.click("[data-status=judged]")
    shown, markdown = page.inner_text(".case:visible"), (written(run) / "report.md").read_text()
    for part in ("waits for your review", "If the model has judged rightly", "accept a.yaml"):
        assert part in shown and part in markdown
    assert "script 1, model 1" in shown and "at fault" not in shown
    assert page.locator(".actions .judged").all_text_contents() == ["model"]


def test_a_chinese_browser_gets_chinese_and_the_apps_own_words(runs, tab, written):
    failed = runs.failed()
    failed.result.name = "Close"
    with tab.context.browser.new_page(locale="zh-CN") as page:
        page.goto((written(runs.of(failed, runs.healed())) / "report.html").as_uri())
        assert (page.inner_text("h1"), names(page)[0]) == ("失败", "Close")
        assert "应用有问题" in page.inner_text(".case.failed")
        expect(page.get_by_role("searchbox", name="搜索")).to_be_visible()


def test_the_keyboard_alone_finds_a_case_and_enlarges_its_picture(runs, show):
    page = show(runs.mixed())
    page.keyboard.type("/borrow")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("借阅第一本书", exact=True)).to_have_attribute("lang", "zh")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("dialog img")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("button.shot:focus")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(runs, show):
    page = show(runs.of())
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", light)
    page.emulate_media(color_scheme="light")


def test_videos_of_both_kinds_load(runs, show):
    kinds = {"mp4": "libx264", "webm": "libvpx"}
    videos = [runs.blob(clip(kind, codec), f"video/{kind}") for kind, codec in kinds.items()]
    page = show(runs.of(*(runs.failed(video=video) for video in videos)))
    for index in range(2):
        expect(page.locator("video").nth(index)).to_have_js_property("videoWidth", 64)
    assert page.locator("video[poster^='data:image/png']").count() == 2


def test_text_from_outside_stays_text_and_fits_a_phone(runs, show):
    text = "'\"></noscript></script></title><marquee onfocus=alert(1)>{{7*7}}" + "长W" * 80
    page = show(runs.saying(text))
    open_all(page)
    assert page.locator("marquee, [onfocus]").count() == 0
    shown = page.locator(".name, h3 bdi, .diff").all_text_contents()
    assert set(shown) == {text, text + "\n", f"as {text}"}
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_policy_lets_no_other_script_run(runs, tab, written):
    report = written(runs.of()) / "report.html"
    report.write_bytes(report.read_bytes() + b"<script>document.title = 'ran'</script>")
    tab.goto(report.as_uri())
    assert tab.title() == "Trodden: blocked, 0 cases"


def test_a_large_suite_holds_each_picture_once_and_builds_only_what_is_open(runs, show):
    page = show(runs.of(*[runs.failed()] * 30))
    assert page.locator(".case").count() == 30
    assert page.locator("script[id^=evidence]").count() == 2
    assert page.locator(".steps").count() == 3


def test_past_a_budget_pictures_shrink_and_then_lie_beside_the_file(
    runs, tab, written, monkeypatch
):
    budget = len(png("white")) + len(png("red"))
    monkeypatch.setattr(media, "FULL_SIZE_BYTES", budget)
    monkeypatch.setattr(media, "MOST_BYTES", budget + 1)
    late = CaseRun(result("Late", steps=[step("Look", picture=runs.picture("blue"))]))
    out = written(runs.of(runs.passed(), late, runs.failed()))
    tab.goto((out / "report.html").as_uri())
    open_all(tab)
    urgent, shrunk, beside = (tab.locator(f"#case-{number} img").last for number in (1, 2, 3))
    for image, width in ((urgent, 400), (shrunk, 105), (beside, 400)):
        expect(image).to_have_js_property("naturalWidth", width)
    shrunk.click()
    expect(tab.locator("dialog img")).to_have_js_property("naturalWidth", 400)

    shutil.copy(out / "report.html", alone := out.with_name("alone.html"))
    tab.goto(f"{alone.as_uri()}#case-3")
    expect(tab.locator("#case-3")).to_contain_text("Not in this file: evidence/")


def test_where_scripts_are_forbidden_it_still_says_what_failed(runs, tab, written):
    with tab.context.browser.new_page(java_script_enabled=False) as page:
        page.goto((written(runs.of(runs.failed(error="<b>Gone"))) / "report.html").as_uri())
        assert "failed: Reserve a book: <b>Gone" in page.inner_text("body")
